"""Swapping one card by consent (p. 8)."""

from collections.abc import Iterable
from functools import lru_cache

from ggt.rules import hands
from ggt.rules.cards import Card, CardKey
from ggt.rules.moves import Menu, Move, Target
from ggt.rules.state import Pending, Progress, State, Step, step
from ggt.rules.terms import Decision, EventKind, Verb

REFUSE = Move(Verb.REFUSE)


def _partner_forbidden_by(s: State, turn: Progress, seat: int) -> str | None:
    if seat == turn.seat:
        return "negotiate.swap"
    if seat in s.out:
        return "death.out"
    return "negotiate.details" if seat in turn.refused_by or not s.hands[seat] else None


def offer(s: State, turn: Progress, cards: Iterable[Card], menu: Menu) -> None:
    """List each card that the seat could offer to each partner."""
    partners: tuple[Target, ...] = ()
    for player in s.players:
        if (rule := _partner_forbidden_by(s, turn, player.seat)) is None:
            partners += (player,)
        elif menu.explains:
            menu.forbid(rule, Verb.OFFER, targets=(player,))
    for card in cards:
        if card.clue:
            menu.forbid("negotiate.no_clues", Verb.OFFER, card)
        else:
            menu.moves += _offers(card.key, partners)


@lru_cache(maxsize=4096)
def _offers(key: CardKey, partners: tuple[Target, ...]) -> list[Move]:
    return [Move(Verb.OFFER, key.card, targets=(partner,)) for partner in partners]


def propose(s: State, seat: int, move: Move) -> None:
    """Offer a card, face down."""
    assert move.card
    who, whom = s.players[seat], move.targets[0]
    s.tell(EventKind.OFFERED, "negotiate.swap", who, whom, cards=(move.card,), seen_by=(seat,))
    s.push(Answer(whom.seat, seat, move.card))


@step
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
            menu.add(Move(Verb.ACCEPT, card), unless="negotiate.no_clues" if card.clue else None)

    def apply(self, s: State, move: Move) -> None:
        assert s.turn
        if move.verb == Verb.REFUSE:
            s.turn = s.turn._replace(refused_by=(*s.turn.refused_by, self.seat))
            who, whom = s.players[self.seat], s.players[self.proposer]
            s.tell(EventKind.REFUSED, "negotiate.refusal", who, whom)
            return
        s.turn = s.turn.after(action=True)
        offered, given = (
            hands.take(s, self.proposer, self.card),
            hands.take(s, self.seat, move.card),
        )
        hands.hand_over(s, self.proposer, self.seat, (offered,), "negotiate.swap")
        hands.hand_over(s, self.seat, self.proposer, (given,), "negotiate.swap")

    def pending(self, s: State) -> Pending:
        return Pending(
            Decision.OFFER, "negotiate.swap", s.players[self.proposer], s.players[self.seat]
        )
