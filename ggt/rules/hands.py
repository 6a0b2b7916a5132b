"""Cards entering and leaving hands, and the hand limit (pp. 9, 35)."""

from collections.abc import Collection
from functools import lru_cache

from ggt.rules.cards import Card, CardKey, index_of
from ggt.rules.endings import check_survivors
from ggt.rules.moves import Menu, Move
from ggt.rules.state import Pending, State, Step, roll, step
from ggt.rules.terms import Decision, EventKind, PileEnd, Verb


def choices(s: State, seat: int) -> Collection[Card]:
    """The different cards in a hand, in order."""
    cards: dict[str, Card] = {}
    for card in s.hands[seat]:
        cards.setdefault(card.text, card)
    return cards.values()


def take(s: State, seat: int, card: Card | None) -> Card:
    """Take the card of a move out of a hand.

    Of twins, the first one's place is emptied, so that no later blind pick depends on a title.
    """
    assert card
    hand = list(s.hands[seat])
    first = hand.index(card)
    if hand[first].printing != card.printing:
        meant = index_of(hand, card)
        hand[first], hand[meant] = hand[meant], hand[first]
    taken = hand.pop(first)
    s.hands[seat] = tuple(hand)
    return taken


def take_blind(s: State, seat: int) -> Card:
    """Take a card out of a hand without looking. Of twins it is the first, as saves have it."""
    hand = s.hands[seat]
    card = hand[roll(s, "blind", len(hand))]
    if s.picks and s.picks[0] in hand:
        card = s.picks[0]
    s.picks, s.picked_from = s.picks[1:], (*s.picked_from, hand)
    return take(s, seat, hand[hand.index(card)])


def hand_over(s: State, giver: int, taker: int, cards: tuple[Card, ...], rule: str) -> None:
    """Put cards that left one hand into another. The giver remembers where they went."""
    s.hands[taker] += cards
    s.remember(giver, taker, cards, rule)
    who, whom = s.players[taker], s.players[giver]
    s.tell(EventKind.TOOK, rule, who, whom, count=len(cards), cards=cards, seen_by=(giver, taker))


def show_hand(s: State, seat: int, viewer: int, rule: str) -> None:
    """Let one player look at another's hand."""
    hand = s.hands[seat]
    s.remember(viewer, seat, hand, rule)
    who, whom = s.players[viewer], s.players[seat]
    s.tell(EventKind.LOOKED, rule, who, whom, count=len(hand), cards=hand, seen_by=(seat, viewer))


def draw(s: State, seat: int, count: int, rule: str) -> int:
    """Draw as many of `count` cards as the pile has, and say how many that was."""
    cards = tuple(s.pile[:count])
    del s.pile[:count]
    s.hands[seat] += cards
    if cards:
        s.tell(
            EventKind.DREW,
            rule,
            s.players[seat],
            count=len(cards),
            cards=cards,
            seen_by=(seat,),
        )
    if len(cards) < count:
        s.tell(EventKind.PILE_EMPTY, "pile.empty", s.players[seat])
    return len(cards)


def discard(s: State, seat: int, cards: tuple[Card, ...], rule: str) -> None:
    """Put cards from a hand under the pile, face down."""
    if cards:
        s.pile += [take(s, seat, card) for card in cards]
        who = s.players[seat]
        s.tell(EventKind.DISCARDED, rule, who, count=len(cards), cards=cards, seen_by=(seat,))


@step
class Discard(Step):
    """A player discards cards of their choice, or the whole hand if it is no larger."""

    seat: int
    count: int
    rule: str

    def asks(self, s: State) -> int | None:
        return self.seat if len(s.hands[self.seat]) > self.count else None

    def offer(self, s: State, menu: Menu) -> None:
        menu.moves += [Move(Verb.DISCARD, card) for card in choices(s, self.seat)]

    def apply(self, s: State, move: Move) -> None:
        assert move.card
        discard(s, self.seat, (move.card,), self.rule)
        if self.count > 1:
            s.push(Discard(self.seat, self.count - 1, self.rule))

    def run(self, s: State) -> None:
        discard(s, self.seat, s.hands[self.seat], self.rule)

    def pending(self, s: State) -> Pending:
        return Pending(Decision.DISCARD, self.rule, s.players[self.seat])


@step
class Return(Step):
    """A player puts cards from their hand back, each on the top or the bottom of the pile."""

    seat: int
    count: int
    rule: str

    def asks(self, s: State) -> int | None:
        return self.seat if self.count else None

    def offer(self, s: State, menu: Menu) -> None:
        for card in choices(s, self.seat):
            menu.moves += _returns(card.key)

    def apply(self, s: State, move: Move) -> None:
        card = take(s, self.seat, move.card)
        if move.pile_end == PileEnd.TOP:
            s.pile.insert(0, card)
            s.remember(self.seat, None, (card,), self.rule)
        else:
            s.pile.append(card)
        who = s.players[self.seat]
        s.tell(
            EventKind.RETURNED,
            self.rule,
            who,
            name=move.word,
            cards=(card,),
            seen_by=(self.seat,),
        )
        s.push(Return(self.seat, self.count - 1, self.rule))

    def pending(self, s: State) -> Pending:
        return Pending(Decision.RETURN, self.rule, s.players[self.seat])


@lru_cache(maxsize=1024)
def _returns(key: CardKey) -> list[Move]:
    return [Move(Verb.RETURN, key.card, word=end) for end in PileEnd]


def draw_and_return(s: State, seat: int, drawn: int, returned: int, rule: str) -> None:
    """Draw some cards, then give some back, but never more than were drawn."""
    s.push(Return(seat, min(returned, draw(s, seat, drawn, rule)), rule))


@step
class Settle(Step):
    """An action is complete: see who is left, and apply the hand limit."""

    def run(self, s: State) -> None:
        if s.out or s.lone_since:
            check_survivors(s)
        limit = s.box.numbers.hand_limit
        if max(map(len, s.hands)) <= limit:
            return
        for seat in reversed(s.seats_from(s.investigator)):  # the last one pushed goes first
            if len(s.hands[seat]) > limit:
                s.push(Discard(seat, len(s.hands[seat]) - limit, "hand.limit"))


SETTLE = Settle()
