"""Cards entering and leaving hands, and the hand limit (pp. 9, 35)."""

from dataclasses import dataclass

from ggt.rules.cards import Card
from ggt.rules.chance import roll
from ggt.rules.endings import check_survivors
from ggt.rules.events import Event
from ggt.rules.moves import Menu, Move
from ggt.rules.state import Pending, State, Step

HAND_LIMIT = 5


def choices(s: State, seat: int) -> dict[Card, None]:
    """The different cards in a hand, in order."""
    return dict.fromkeys(s.hands[seat])


def take(s: State, seat: int, card: Card | None) -> Card:
    """Take the card of a move out of a hand."""
    hand = s.hands[seat]
    index = hand.index(card)
    s.hands[seat] = hand[:index] + hand[index + 1 :]
    return hand[index]


def take_blind(s: State, seat: int) -> Card:
    """Take a card out of a hand without looking."""
    hand = s.hands[seat]
    return take(s, seat, hand[roll(s, "blind", len(hand))])


def hand_over(s: State, giver: int, taker: int, cards: tuple[Card, ...], rule: str) -> None:
    """Put cards that left one hand into another. The giver remembers where they went."""
    s.hands[taker] += cards
    s.remember(giver, taker, cards, rule)
    who, whom = s.players[taker], s.players[giver]
    s.tell(Event("took", rule, who, whom, count=len(cards), cards=cards, seen_by=(giver, taker)))


def show_hand(s: State, seat: int, viewer: int, rule: str) -> None:
    """Let one player look at another's hand."""
    hand = s.hands[seat]
    s.remember(viewer, seat, hand, rule)
    who, whom = s.players[viewer], s.players[seat]
    s.tell(Event("looked", rule, who, whom, count=len(hand), cards=hand, seen_by=(seat, viewer)))


def draw(s: State, seat: int, count: int, rule: str) -> int:
    """Draw as many of `count` cards as the pile has, and say how many that was."""
    cards = tuple(s.pile[:count])
    del s.pile[:count]
    s.hands[seat] += cards
    if cards:
        s.tell(Event("drew", rule, s.players[seat], count=len(cards), cards=cards, seen_by=(seat,)))
    if len(cards) < count:
        s.tell(Event("pile_empty", "pile.empty", s.players[seat]))
    return len(cards)


def discard(s: State, seat: int, cards: tuple[Card, ...], rule: str) -> None:
    """Put cards from a hand under the pile, face down."""
    if cards:
        s.pile += [take(s, seat, card) for card in cards]
        who = s.players[seat]
        s.tell(Event("discarded", rule, who, count=len(cards), cards=cards, seen_by=(seat,)))


@dataclass(frozen=True, slots=True)
class Discard(Step):
    """A player discards cards of their choice, or the whole hand if it is no larger."""

    seat: int
    count: int
    rule: str

    def asks(self, s: State) -> int | None:
        return self.seat if len(s.hands[self.seat]) > self.count else None

    def offer(self, s: State, menu: Menu) -> None:
        menu.moves += [Move("discard", card) for card in choices(s, self.seat)]

    def apply(self, s: State, move: Move) -> None:
        assert move.card
        discard(s, self.seat, (move.card,), self.rule)
        if self.count > 1:
            s.push(Discard(self.seat, self.count - 1, self.rule))

    def run(self, s: State) -> None:
        discard(s, self.seat, s.hands[self.seat], self.rule)

    def pending(self, s: State) -> Pending:
        return Pending("discard", self.rule, s.players[self.seat])


@dataclass(frozen=True, slots=True)
class Return(Step):
    """A player puts cards from their hand back, each on the top or the bottom of the pile."""

    seat: int
    count: int
    rule: str

    def asks(self, s: State) -> int | None:
        return self.seat if self.count else None

    def offer(self, s: State, menu: Menu) -> None:
        for card in choices(s, self.seat):
            menu.moves += [Move("return", card, None, "top"), Move("return", card, None, "bottom")]

    def apply(self, s: State, move: Move) -> None:
        card = take(s, self.seat, move.card)
        if move.word == "top":
            s.pile.insert(0, card)
            s.remember(self.seat, None, (card,), self.rule)
        else:
            s.pile.append(card)
        who = s.players[self.seat]
        s.tell(
            Event("returned", self.rule, who, name=move.word, cards=(card,), seen_by=(self.seat,))
        )
        s.push(Return(self.seat, self.count - 1, self.rule))

    def pending(self, s: State) -> Pending:
        return Pending("return", self.rule, s.players[self.seat])


def draw_and_return(s: State, seat: int, drawn: int, returned: int, rule: str) -> None:
    """Draw some cards, then give some back, but never more than were drawn."""
    s.push(Return(seat, min(returned, draw(s, seat, drawn, rule)), rule))


@dataclass(frozen=True, slots=True)
class Settle(Step):
    """An action is complete: see who is left, and apply the hand limit."""

    def run(self, s: State) -> None:
        if s.out or s.lone_since:
            check_survivors(s)
        if max(map(len, s.hands)) > HAND_LIMIT:
            excess = {
                seat: len(s.hands[seat]) - HAND_LIMIT for seat in s.seats_from(s.investigator)
            }
            s.push(
                *(Discard(seat, over, "hand.limit") for seat, over in excess.items() if over > 0)
            )


SETTLE = Settle()
