"""Help during a game against bots, from nothing but the reader's own view."""

from functools import partial

from htpy import Node, b, div, li, ul

from ggt.analysis.bots.hints import Hint, hint
from ggt.draw.suspects import suspects_html
from ggt.game.deduction import suspects
from ggt.rules.knowledge import PastMesa
from ggt.rules.view import View
from ggt.screens.controls import Controls, folded, note, quiet
from ggt.screens.table.timeline import Frame, Timeline
from ggt.words.cards import face_name
from ggt.words.catalogue import _
from ggt.words.narration import listed
from ggt.words.prompts import move_text


class Adviser:
    """Works nothing out until it is asked: the panel while it is open, a hint for one decision."""

    def __init__(self) -> None:
        self._open = False
        self._hint: tuple[Frame, Hint] | None = None

    def buttons(self, ui: Controls, line: Timeline) -> Node:
        """The button that opens the panel, and the one that asks for a hint."""
        toggle = partial(setattr, self, "_open", not self._open)
        ask = partial(self._ask, line.frame, line.seat) if line.acts else None
        return (
            ui.button(_("Who is the monster?"), toggle, on=self._open, occasion=self._open),
            ui.button(_("Hint"), ask, occasion=line.frame.game.latest),
        )

    def body(self, line: Timeline) -> Node:
        """The hint, while its decision is shown, and the panel, while it is open."""
        advice = None
        if self._hint and self._hint[0] is line.frame:
            move, reason = self._hint[1]
            advice = b[move_text(move), ". "], reason, " ", quiet(_("(A bot's opinion.)"))
        panel = self._open and _panel(line.frame.view(line.seat))
        return div[note(advice, role="status", data_sight=True)], div[panel]

    def _ask(self, frame: Frame, seat: int | None) -> None:
        self._hint = frame, hint(frame.view(seat))


def _panel(view: View) -> Node:
    if not all(player.characters for player in view.players):
        return note(_("The characters have not been dealt yet."))
    mesas = [li[_mesa(it, view)] for it in reversed(view.knowledge.mesas)]
    return div(".advice")[
        suspects_html(suspects(view)),
        folded(_("What each Mesa held"), ul[mesas] if mesas else _("None has been opened yet.")),
    ]


def _mesa(mesa: PastMesa, view: View) -> Node:
    cards = " ".join(f"[{face_name(face)}]" for face in mesa.faces)
    names = [view.players[seat].name for seat in dict.fromkeys(mesa.placers)]
    placers = bool(names) and quiet(_("Put in by {players}.").format(players=listed(names)))
    return b[_("Round {round}:").format(round=mesa.round)], f" {cards} ", placers
