"""Aids for a lesson: games on one table, answers to guess, and a Mesa to turn and reorder."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from htpy import Node, b, br, div, em, p, small, span

from ggt.errors import InputError
from ggt.game import idle
from ggt.game.game import Game
from ggt.rules.mesa import face_of
from ggt.rules.terms import Decision, EventKind
from ggt.text.card_text import character_name, face_name
from ggt.text.catalogue import _
from ggt.text.narration import Log, listed
from ggt.text.notation import read_move
from ggt.text.rulebook import Rule
from ggt.text.spelling import card
from ggt.ui.card_faces import FULL, card_svg, whole_card
from ggt.ui.controls import Controls, note
from ggt.ui.pictures import emblem, image
from ggt.ui.prose import Leaflet, drawer, rule_source
from ggt.ui.screen import Screen, hosted
from ggt.ui.story import CLOCKWORK, log_html, stored_emblem, weight
from ggt.ui.table import Table
from ggt.ui.timeline import At


def pick(
    games: Mapping[str, Game], *, at: At = None, notes: Mapping[str, str] | None = None
) -> Any:
    """A table with a button for each game.

    Args:
        games: Each game, by its label.
        at: Where each opens, as for `ggt.table`.
        notes: A line for each label. The buttons are then cards, and one whose label names
            characters has their portraits and their power.
    """
    given = games.values() if isinstance(games, Mapping) else ()
    if not given or not all(isinstance(game, Game) for game in given):
        raise InputError(_("Give the games as a dict, from each button's label to its game."))
    if not isinstance(notes, Mapping | None):
        raise InputError(_("Give the notes as a dict, from each button's label to a line."))
    lines = {str(label): str(line) for label, line in (notes or {}).items()}
    return hosted(Gallery({str(label): game.copy() for label, game in games.items()}, at, lines))


class Gallery(Screen):
    """A table, under a button for each game that it can show."""

    def __init__(self, games: dict[str, Game], at: At, notes: dict[str, str]) -> None:
        super().__init__()
        self._games, self._at, self._notes, self._chosen = games, at, notes, next(iter(games))
        self._picks = 0
        self.table = Table(games[self._chosen], at=at, branches=not notes)

    def body(self, ui: Controls) -> Node:
        """The buttons and the table."""
        labels = {label: label for label in self._games}
        if not self._notes:
            buttons = ui.choice("", labels, self._chosen, self._choose)
            return div(".ggt-gallery")[buttons, self.table.body(ui)]
        cards = [
            ui.pressable(
                label, partial(self._choose, label), aria_pressed=str(label == self._chosen).lower()
            )[self._card(label)]
            for label in labels
        ]
        table = div(data_sight=self._picks and f"pick {self._picks}")[self.table.body(ui)]
        return div(".ggt-gallery")[div(".ggt-cast")[cards], table]

    def still(self) -> Node:
        """The labels, and the table."""
        if self._notes:
            cards = [div[self._card(label)] for label in self._games]
            return div(".ggt-cast")[cards], self.table.still()
        button = "display:inline-block;margin:0 6px 4px 0;padding:11px 10px;border:1px solid #8886"
        labels = [span(style=f"{button};border-radius:8px")[label] for label in self._games]
        lines = div(style="margin-top:4px;font-size:14px;line-height:20px")
        return lines[labels], self.table.still()

    def _card(self, label: str) -> Node:
        game = self._games[label]
        names = [name for name in game.box.cast if name in label]
        powers = [game.rule(game.box.rules[name]) for name in names[:1]]
        return (
            span(".who")[map(emblem, sorted(names, key=label.index)), b[label]],
            (" ", em[self._notes.get(label)], " "),
            [span[rule.text, " ", small[rule.source]] for rule in powers],
            span(".go")[" ", _("Have a go"), " ›"],
        )

    def _choose(self, label: str) -> None:
        self.table.show(self._games[label], at=self._at)
        self._chosen, self._picks = label, self._picks + 1


def guess(answers: Mapping[str, Rule | Log | None]) -> Leaflet:
    """Questions whose answers stay folded until they are tapped.

    An answer is what `why_not` or `script` gave. A question that lists clues gets their emblems.
    """
    kinds = Rule | Log | None
    if not isinstance(answers, Mapping) or not all(isinstance(a, kinds) for a in answers.values()):
        raise InputError(_("Give a dict, from each question to what why_not or script gave."))

    def row(question: str, answer: Rule | Log | None) -> Node:
        told: Node = p[b["✓ ", _("Yes.")]]
        if isinstance(answer, Rule):
            told = p[b["✗ ", _("No.")], " ", answer.text, " ", rule_source(answer)]
        elif answer is not None:
            told = log_html(answer)
        clues = [stored_emblem(clue, 32) for clue in _clues_in(question)]
        return drawer(None, clues, question, told)

    return Leaflet("Guess", lambda: [row(str(asked), told) for asked, told in answers.items()])


def _clues_in(text: str) -> list[str]:
    """The colours of a text that is nothing but a list of clues."""
    with suppress(InputError):
        colours = [card(word).clue for word in text.split(", ")]
        if all(colours):
            return [*map(str, colours)]
    return []


def arrange(game: Game, choices: Sequence[str] = ()) -> Any:
    """The cards of a Mesa, to turn and to reorder, with what opening them leads to.

    Args:
        game: A game that is about to open its Mesa.
        choices: The moves that players make when they must choose, such as "Ana: lose Kurt".
    """
    if not isinstance(game, Game) or game.decision != Decision.OPENING:
        raise InputError(_("This needs a game that is about to open its Mesa."))
    lines = (
        list(choices)
        if isinstance(choices, Iterable) and not isinstance(choices, str)
        else [choices]
    )
    for line in lines:
        read_move(str(line), game.state, game.menu())
    return hosted(MesaOrder(game.copy(), lines))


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
        state = self._game.state.replaced(mesa=tuple(self._faces), fixed_order=True)
        policy = partial(idle.obliging, lines=self._choices)
        log = Game(state).play_until(policy, lambda game: game.round != self._game.round)
        dead = [character_name(event.name or "") for event in log if event.kind == EventKind.DIED]
        summary = _("Dead: {names}.").format(names=listed(dead)) if dead else _("Nobody dies.")
        story = log.with_events(event for event in log if weight(event) > CLOCKWORK)
        return b(".toll")[summary], log_html(story)
