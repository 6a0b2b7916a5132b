"""The table as the editor has it: every card can be selected, and each zone has a "+"."""

from collections.abc import Iterator

from htpy import Node

from ggt.draw.emblems import emblem
from ggt.draw.spots import PICKED, Spot, Thing, hourglasses
from ggt.draw.table import Focus
from ggt.rules.state import State
from ggt.rules.view import view
from ggt.screens.lab import draft
from ggt.screens.table.live import LiveBoard
from ggt.words.catalogue import _, ngettext

PILE_SHOWN = 4


class DraftBoard(LiveBoard):
    """Draws a state, which need not be a possible one."""

    def __init__(self, s: State, selected: Spot | None) -> None:
        turn = draft.turn_of(s)
        marks = {selected: PICKED} if selected else {}
        super().__init__(view(s, None, ()), Focus(turn.seat if turn else None), marks)
        self.s = s

    def in_tab_order(self, spot: Spot) -> bool:
        """Anything can be changed."""
        return True

    def hand(self, seat: int) -> list[Node]:
        """The cards, and room for one more."""
        label = _("Add a card to {player}'s hand").format(player=self.s.players[seat].player)
        return [*self._cards(Spot("card", seat)), self._add(Spot("card", seat), label)]

    def zones(self) -> Iterator[Node]:
        """Every zone, the empty ones too."""
        s = self.s
        pile = ngettext("Pile, {n} card", "Pile, {n} cards", len(s.pile)).format(n=len(s.pile))
        top = self._add(Spot("top"), _("Add a card on top of the pile"))
        yield self.zone("pile", pile, top, self._cards(Spot("top"), PILE_SHOWN))
        order = _("Mesa, opened in this order") if s.fixed_order else _("Mesa, shuffled")
        yield self.mesa(order, self._add(Spot("placed"), _("Add a card to the Mesa")))
        yield self.zone("bombs", _("Bombs"), self.bombs(), self._add(Spot("bomb"), _("Add a bomb")))
        more = len(s.terrors) <= s.double and self._add(Spot("terror"), _("Start Terror"))
        yield self.zone("terrors", _("Terror"), list(self._terrors()), more)
        aside = self._add(Spot("aside"), _("Add a held-back clue"))
        yield self.zone("held", _("Set aside"), self._cards(Spot("aside")), aside)

    def _cards(self, zone: Spot, most: int | None = None) -> list[Node]:
        faces = draft.faces_in(self.s, zone)[:most]
        while most and faces and faces[-1].card.filler:
            faces.pop()
        return [self.card(zone._replace(at=index), face) for index, face in enumerate(faces)]

    def _add(self, zone: Spot, label: str) -> Node:
        return self.spot(Thing(zone, label), ["card", "slot", "add"], "+")

    def _terrors(self) -> Iterator[Node]:
        for index, clock in enumerate(self.s.terrors):
            prey = _("Prey: {player}").format(player=self.s.players[clock.prey].player)
            left = hourglasses(clock.hourglasses, "terror.clock")
            thing = Thing(Spot("terror", at=index), prey, tokens=(left,))
            yield self.spot(thing, ["card", "slot"], (emblem("terror"), left.label))
