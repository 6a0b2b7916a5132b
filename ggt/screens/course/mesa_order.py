"""The same Mesa, turned and reordered by clicking."""

from functools import partial

from htpy import Node, b, br, div

from ggt.draw.cards import FULL, card_svg, whole_card
from ggt.draw.prose import log_html
from ggt.draw.stills import image
from ggt.game import Game, idle
from ggt.rules.mesa import face_of
from ggt.rules.terms import EventKind
from ggt.screens.controls import Controls, note
from ggt.screens.course.parts import ROUTINE
from ggt.screens.screen import Screen
from ggt.words.cards import character_name, face_name
from ggt.words.catalogue import _
from ggt.words.narration import listed

_BOOKKEEPING = (*ROUTINE, EventKind.THREATENED, EventKind.DISCARDED, EventKind.ROUND)


class MesaOrder(Screen):
    """A row of cards in the order in which they open, beside the outcome."""

    def __init__(self, game: Game, choices: list[str]) -> None:
        super().__init__()
        self._game, self._choices = game, choices
        self._faces = list(game.state.mesa)

    def body(self, ui: Controls) -> Node:
        """Each card with its two buttons, and the outcome."""
        columns = [
            div[
                b[place + 1],
                whole_card(face, FULL, counts=True),
                ui.button(_("Turn it"), partial(self._turn, place) if face.card.ends[1:] else None),
                ui.button(_("Open earlier"), partial(self._move_up, place) if place else None),
            ]
            for place, face in enumerate(self._faces)
        ]
        return div(".ggt-mesa-order")[columns, note(self._outcome(), aria_live="polite")]

    def still(self) -> Node:
        """The cards as they lie, and the outcome."""
        column = div(style="display:inline-block;width:150px;margin:4px;text-align:center")
        cards = [
            column[b[place], br, image(card_svg(face.card, face.end, counts=True), face_name(face))]
            for place, face in enumerate(self._faces, 1)
        ]
        return div[cards], self._outcome()

    def _turn(self, place: int) -> None:
        card, end, owner = self._faces[place]
        self._faces[place] = face_of(card, card.ends[end - 1], owner or 0)

    def _move_up(self, place: int) -> None:
        self._faces.insert(place - 1, self._faces.pop(place))

    def _outcome(self) -> Node:
        state = self._game.state.copy()
        state.mesa, state.fixed_order = tuple(self._faces), True
        policy = partial(idle.obliging, lines=self._choices)
        log = Game(state).play_until(policy, lambda game: game.round != self._game.round)
        dead = [character_name(event.name or "") for event in log if event.kind == EventKind.DIED]
        summary = _("Dead: {names}.").format(names=listed(dead)) if dead else _("Nobody dies.")
        return b(".toll")[summary], log_html(it for it in log if it.kind not in _BOOKKEEPING)
