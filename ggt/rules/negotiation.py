"""Swapping one card by consent (p. 8)."""

from dataclasses import dataclass

from ggt.rules import hands
from ggt.rules.cards import Card
from ggt.rules.events import Event
from ggt.rules.moves import Menu, Move
from ggt.rules.state import Pending, Progress, State, Step

REFUSE = Move("refuse")


def _bar_partner(s: State, turn: Progress, seat: int) -> str | None:
    if seat == turn.seat:
        return "negotiate.swap"
    if seat in s.out:
        return "death.out"
    return "negotiate.details" if seat in turn.refused_by or not s.hands[seat] else None


def offer(s: State, turn: Progress, menu: Menu) -> None:
    """List each card that the seat could offer to each partner."""
    partners = []
    for player in s.players:
        if rule := _bar_partner(s, turn, player.seat):
            menu.add(Move("offer", None, None, None, (player,)), unless=rule)
        else:
            partners.append((player,))
    for card in hands.choices(s, turn.seat):
        if card.clue:
            menu.add(Move("offer", card), unless="negotiate.no_clues")
        else:
            menu.moves += [Move("offer", card, None, None, partner) for partner in partners]


def propose(s: State, seat: int, move: Move) -> None:
    """Offer a card, face down."""
    assert move.card
    who, whom = s.players[seat], move.targets[0]
    s.tell(Event("offered", "negotiate.swap", who, whom, cards=(move.card,), seen_by=(seat,)))
    s.push(Answer(whom.seat, seat, move.card))


@dataclass(frozen=True, slots=True)
class Answer(Step):
    """The partner refuses, or accepts with a card of their own."""

    seat: int
    proposer: int
    card: Card

    def asks(self, s: State) -> int:
        return self.seat

    def offer(self, s: State, menu: Menu) -> None:
        menu.add(REFUSE)
        for card in hands.choices(s, self.seat):
            menu.add(Move("accept", card), unless="negotiate.no_clues" if card.clue else None)

    def apply(self, s: State, move: Move) -> None:
        assert s.turn
        if move.verb == "refuse":
            s.turn = s.turn._replace(refused_by=(*s.turn.refused_by, self.seat))
            who, whom = s.players[self.seat], s.players[self.proposer]
            s.tell(Event("refused", "negotiate.refusal", who, whom))
            return
        s.turn = s.turn._replace(action=True)
        offered, given = (
            hands.take(s, self.proposer, self.card),
            hands.take(s, self.seat, move.card),
        )
        hands.hand_over(s, self.proposer, self.seat, (offered,), "negotiate.swap")
        hands.hand_over(s, self.seat, self.proposer, (given,), "negotiate.swap")

    def pending(self, s: State) -> Pending:
        return Pending("offer", "negotiate.swap", s.players[self.proposer], s.players[self.seat])
