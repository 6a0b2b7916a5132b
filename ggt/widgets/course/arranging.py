"""The same Mesa, turned and reordered by clicking."""

from collections.abc import Sequence
from functools import partial

import ipywidgets

from ggt.draw.cards import card_svg
from ggt.draw.display import block, log_html
from ggt.draw.svg import escape, img
from ggt.errors import InputError
from ggt.game import Game
from ggt.game.idle import obliging
from ggt.rules.cards import Face
from ggt.rules.mesa import OPEN, face_of
from ggt.widgets import exercise_parts as parts
from ggt.widgets.base import Panel
from ggt.words.cards import character_name, face_name
from ggt.words.catalogue import _
from ggt.words.narration import listed
from ggt.words.notation import read_move

_CARD_WIDTH = 140
_BOOKKEEPING = ("threatened", "discarded", "mesa_cleared", "lupa", "round", "turn")


def arrange(game: Game, choices: Sequence[str] = ()) -> "Arranger":
    """The cards of a Mesa, to turn and to reorder, with what opening them leads to.

    Args:
        game: A game that is about to open its Mesa.
        choices: The moves that players make when they must choose, such as "Ana: lose Kurt".
    """
    if not isinstance(game, Game) or OPEN not in game.moves():
        raise InputError(_("This needs a game that is about to open its Mesa."))
    lines = [choices] if isinstance(choices, str) else list(choices)
    for line in lines:
        read_move(str(line), game.state, game.menu())
    return Arranger(game.copy(), lines)


class Arranger(Panel):
    """A row of cards in the order in which they open, beside the outcome."""

    def __init__(self, game: Game, choices: list[str]) -> None:
        super().__init__()
        self.add_class("ggt-arranger")
        self._game, self._choices = game, choices
        self.faces = list(game.state.mesa)
        self._cards = [ipywidgets.HTML() for _face in self.faces]
        self._turners = [
            parts.button(_("Turn it"), partial(self.turn, place), self)
            for place in range(len(self.faces))
        ]
        self.outcome = parts.html()
        self.outcome.layout.flex = "1 1 300px"
        self.children = (parts.row([*map(self._column, range(len(self.faces))), self.outcome]),)
        self._update()

    def _column(self, place: int) -> ipywidgets.VBox:
        earlier = parts.button(_("Open earlier"), partial(self.move_up, place), self)
        earlier.disabled = place == 0
        children = [self._cards[place], self._turners[place], earlier]
        return ipywidgets.VBox(children, layout={"flex": "0 0 auto", "margin": "0 6px 0 0"})

    def turn(self, place: int) -> None:
        """Have the other end of a card count."""
        card, end, owner = self.faces[place]
        self.faces[place] = face_of(card, card.ends[end - 1], owner or 0)
        self._update()

    def move_up(self, place: int) -> None:
        """Have a card open one place earlier."""
        self.faces.insert(max(place - 1, 0), self.faces.pop(place))
        self._update()

    def opened(self) -> Game:
        """The game once the cards have been opened as they lie."""
        state = self._game.state.copy()
        state.mesa, state.fixed_order = tuple(self.faces), True
        game = Game(state)
        while not game.over and game.round == self._game.round:
            game.push(obliging(game, self._choices))
        return game

    def _card(self, place: int, face: Face) -> str:
        picture = img(card_svg(face.card, face.end, counts=True), face_name(face))
        style = f"width:{_CARD_WIDTH}px;text-align:center;margin:auto"
        return f'<div style="{style}"><b>{place + 1}</b><br>{picture}</div>'

    def _outcome(self) -> str:
        log = self.opened().log
        dead = [character_name(event.name or "") for event in log if event.kind == "died"]
        summary = _("Dead: {names}.").format(names=listed(dead)) if dead else _("Nobody dies.")
        told = log_html(event for event in log if event.kind not in _BOOKKEEPING)
        return f'<b class="ggt-toll">{escape(summary)}</b>{told}'

    def _update(self) -> None:
        for place, face in enumerate(self.faces):
            self._cards[place].value = block(self._card(place, face))
            self._turners[place].disabled = len(face.card.ends) == 1
        self.outcome.value = parts.box("box", self._outcome())

    def still(self) -> str:
        """The cards as they lie, and the outcome."""
        cards = (self._card(place, face) for place, face in enumerate(self.faces))
        cells = "".join(f'<div style="display:inline-block;margin:4px">{it}</div>' for it in cards)
        return f"<div>{cells}</div>{self._outcome()}"
