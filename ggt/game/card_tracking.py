"""Following cards and claims from event to event, for each seat as it saw them.

A card counts as known only while it is certain, so an unseen discard or theft costs all that was
known of that hand but its duplicates.
"""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from typing import NamedTuple, TypeVar

from ggt.rules import referee, setup
from ggt.rules.box import Box
from ggt.rules.cards import BLANK_SIDE, CLUES, QUICK, Card, Deck, Face, Side, index_of
from ggt.rules.mesa import face_of
from ggt.rules.moves import Target
from ggt.rules.position import all_cards
from ggt.rules.referee import Handling
from ggt.rules.rounds import StartRound
from ggt.rules.state import Event, State
from ggt.rules.terms import Effect, EventKind

T = TypeVar("T")
Cards = tuple[Card, ...]

#: How many openings of the Mesa are remembered.
MESAS_KEPT = 12


class Claim(NamedTuple):
    """That a player said they had a face-down teen. It may be a lie."""

    who: Target
    teen: str
    #: When it was last said, how often in all, and whether it then fell to a challenge.
    round: int
    times: int = 1
    fell: bool = False


class PastMesa(NamedTuple):
    """The cards of one Mesa as they were opened, and the seats that placed one, once for each."""

    round: int
    faces: tuple[Face, ...]
    placers: tuple[int, ...]


class Held(NamedTuple):
    """What is known of another player's hand."""

    cards: tuple[Card, ...] = ()
    #: Cards that are in it too, unless they went face down to the Mesa this round.
    unsure: tuple[Card, ...] = ()
    #: Who placed each card that may have been one of those.
    placers: tuple[int, ...] = ()


UNKNOWN_HAND = Held()


class Placed(NamedTuple):
    """A card that is known to lie face down on the Mesa. Only its placer knows its end."""

    #: Who placed it, if that is known.
    seat: int | None
    card: Card
    end: int | None = None


def without(items: Iterable[T], gone: Iterable[T]) -> tuple[T, ...]:
    """The items, less one for each of those that are gone."""
    left = list(items)
    for item in gone:
        if item in left:
            left.remove(item)
    return tuple(left)


def _with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def _held_without(held: Held, cards: Cards) -> Held:
    """What is known of a hand once these cards have left it."""
    unsure = without(held.unsure, without(cards, held.cards))
    left = list(held.cards)
    for card in cards:
        if card in left:
            del left[index_of(left, card)]
    return Held(tuple(left), unsure, held.placers)


class CardTracker:
    """What the seats know of the cards. Each list has an item for each seat."""

    def __init__(self, s: State, box: Box | None = None, dealt: bool | None = None) -> None:
        """Start from what a position shows. A resample says what its view knew of the deck."""
        seats = range(len(s.players))
        self.rulings = s.rulings
        self.dealt = _is_dealt(s) if dealt is None else dealt
        self.box = box if box is not None else s.box if self.dealt else _stand_in(s.box)
        new_bombs = (face for face, hourglasses in s.bombs if hourglasses is None)
        opened = tuple(face.public for face in (*s.opened, *new_bombs))
        self.round, self.face_down = s.round, len(s.mesa)
        self.placers = tuple(seat for seat in seats for _face in s.placed[seat])
        self.mesas: tuple[PastMesa, ...] = (PastMesa(s.round, opened, self.placers),) * bool(opened)
        self.claims = tuple(
            Claim(who, teen, s.round) for who in s.players for teen in s.claims[who.seat]
        )
        # The clues are added once the hands are dealt (p. 7).
        untouched = self.dealt and s.round == 1 and s.stack == [StartRound()]
        untouched = untouched and not any(card.clue for hand in s.hands for card in hand)
        #: How many cards of each hand at least are no clues.
        self.plain = tuple(len(hand) * untouched for hand in s.hands)
        #: The clues of the latest capture.
        self.shown = (
            tuple(CLUES[clue] for clue in s.turn.tried[-1].split())
            if s.turn and s.turn.tried
            else ()
        )
        #: Whether the first of a Troca's two events has been read, and the second has not.
        self.crossing = False

        down = {face.public for face in s.mesa}
        unopened = (without([face.public for face in faces], opened) for faces in s.placed)
        self.mesa = [
            tuple(Placed(seat, face.card, face.end) for face in faces if face in down)
            for seat, faces in enumerate(unopened)
        ]
        self.hands = [(UNKNOWN_HAND,) * len(seats)] * len(seats)
        self.pile: list[tuple[Card | None, ...]] = [(None,) * len(s.pile)] * len(seats)
        self.named: list[tuple[str, ...]] = [()] * len(seats)
        self.own: list[Cards] = [()] * len(seats)
        #: The cards that a referee has put in the box, and the face-down characters that were seen.
        self.boxed: list[tuple[Card | None, ...]] = [()] * len(seats)
        self.peeked: list[frozenset[Target]] = [frozenset()] * len(seats)
        if self.dealt and s.rulings.roster == "secret":
            face_up = (*s.opened, *(bomb.face for bomb in s.bombs))
            for seat in seats:
                seen = [card for sighting in s.sightings[seat] for card in sighting.cards]
                faces = [face.card for face in (*face_up, *s.placed[seat])]
                self._notice(seat, (*s.resolving, *seen, *faces, *s.hands[seat]))

    def after(self, events: Sequence[Event]) -> "CardTracker":
        """What is known once these have happened. This one is unchanged, so games share it."""
        later = copy(self)
        later.hands, later.mesa, later.pile = self.hands[:], self.mesa[:], self.pile[:]
        later.named, later.own = self.named[:], self.own[:]
        for event in events:
            if event.kind in _READERS:
                _READERS[event.kind](later, event)
            if later.dealt and self.rulings.roster == "secret":
                for seat in range(len(self.plain)) if event.seen_by is None else event.seen_by:
                    later._notice(seat, (event.face.card,) if event.face else event.cards)
        return later

    def _know(self, seat: int, holder: int, held: Held) -> None:
        """Note what a seat knows of a hand, unless the hand is its own."""
        known = held if seat != holder and (held.cards or held.unsure) else UNKNOWN_HAND
        self.hands[seat] = _with_item(self.hands[seat], holder, known)

    def _enter(self, seat: int, holder: int, cards: Cards) -> None:
        """A seat sees cards go into a hand."""
        old = self.hands[seat][holder]
        if seat != holder:
            self._know(seat, holder, Held(old.cards + cards, old.unsure, old.placers))

    def _spend_plain(self, holder: int, count: int) -> None:
        """Cards leave a hand, and may have been those that were known to be no clues."""
        if self.plain[holder]:
            self.plain = _with_item(self.plain, holder, max(0, self.plain[holder] - count))

    def _leave(
        self, holder: int, cards: Cards, seen_by: tuple[int, ...] | None, swap: bool = False
    ) -> None:
        """Cards leave a hand. Those who do not see which must doubt each, but in a swap no clue."""
        if not swap:
            self._spend_plain(holder, len(cards))
        for seat, hands in enumerate(self.hands):
            held = hands[holder]
            if held is UNKNOWN_HAND:
                continue
            if seen_by is None or seat in seen_by:
                gone = cards
            else:
                doubted = dict.fromkeys((*held.cards, *held.unsure))
                gone = tuple([card for card in doubted if not (swap and card.clue)]) * len(cards)
            self._know(seat, holder, _held_without(held, gone))

    def _see_hand(self, seat: int, holder: int, hand: Cards) -> None:
        """A seat sees a whole hand. The unsure cards that it lacks must be on the Mesa."""
        old = self.hands[seat][holder]
        gone = without(old.unsure, without(hand, old.cards))
        for card, placer in zip(gone, old.placers, strict=False):
            self.mesa[seat] += (Placed(placer, card),)
        self._know(seat, holder, Held(hand))

    def _bury(self, cards: Cards, seen_by: tuple[int, ...] | None = None) -> None:
        """Cards go under the pile."""
        unseen = (None,) * len(cards)
        for seat in range(len(self.pile)):
            self.pile[seat] += cards if seen_by is None or seat in seen_by else unseen

    def _notice(self, seat: int, cards: tuple[Card, ...]) -> None:
        """A Death card that is in the match shows that its teen is."""
        if teens := {teen for card in cards for teen in card.named_teens}:
            self.named[seat] = tuple(sorted({*teens, *self.named[seat]}))

    def _drew(self, event: Event) -> None:
        assert event.who
        count = len(event.cards)
        for seat, pile in enumerate(self.pile):
            self.pile[seat] = pile[count:]
            if any(pile[:count]):
                self._enter(seat, event.who.seat, tuple(filter(None, pile[:count])))

    def _discarded(self, event: Event) -> None:
        assert event.who
        self._leave(event.who.seat, event.cards, event.seen_by)
        if event.name == "top":
            seen_by, card = event.seen_by or (), event.cards[0]
            self.pile = [
                (card if seat in seen_by else None, *pile) for seat, pile in enumerate(self.pile)
            ]
        else:
            self._bury(event.cards, event.seen_by)

    def _took(self, event: Event) -> None:
        assert event.who and event.whom
        taker, giver = event.who.seat, event.whom.seat
        if event.rule != "ruling.troca" or self.rulings.troca != "hands":
            self._leave(giver, event.cards, event.seen_by, swap=event.rule == "negotiate.swap")
            self._enter(giver, taker, event.cards)
            return
        # Two whole hands change places, which is told as two events.
        self.crossing = not self.crossing
        if self.crossing:
            order = list(range(len(self.plain)))
            order[taker], order[giver] = giver, taker
            self.plain = tuple([self.plain[seat] for seat in order])
            self.hands = [tuple([hands[seat] for seat in order]) for hands in self.hands]
        for seat in (taker, giver):
            self._see_hand(seat, taker, event.cards)

    def _looked(self, event: Event) -> None:
        assert event.who and event.whom
        self._see_hand(event.who.seat, event.whom.seat, event.cards)

    def _offered(self, event: Event) -> None:
        """A clue cannot be offered, so the hand has at least one card that is no clue."""
        assert event.who
        self.plain = _with_item(self.plain, event.who.seat, max(1, self.plain[event.who.seat]))

    def _played(self, event: Event) -> None:
        assert event.who and event.face
        self._leave(event.who.seat, (event.face.card,), None)

    def _showed_clues(self, event: Event) -> None:
        assert event.who
        holder, self.shown = event.who.seat, event.cards
        for seat, hands in enumerate(self.hands):
            held = _held_without(hands[holder], event.cards)
            self._know(seat, holder, held._replace(cards=held.cards + event.cards))

    def _placed(self, event: Event) -> None:
        assert event.who and event.face
        placer, holder, card = event.who.seat, (event.whom or event.who).seat, event.face.card
        self._spend_plain(holder, 1)
        self.placers, self.face_down = (*self.placers, placer), self.face_down + 1
        self.mesa[placer] += (Placed(placer, card, event.face.end),)
        if holder != placer:  # the holder sees which card their hand has lost
            self.mesa[holder] += (Placed(placer, card),)
        for seat, hands in enumerate(self.hands):
            held = hands[holder]
            if held is not UNKNOWN_HAND:
                unsure = Held((), held.unsure + held.cards, (*held.placers, placer))
                self._know(seat, holder, _held_without(held, (card,)) if seat == placer else unsure)

    def _opened(self, event: Event) -> None:
        face = event.face
        assert face
        self.face_down -= 1
        faces = self.mesas[-1].faces if self.mesas and self.mesas[-1].round == self.round else ()
        earlier = self.mesas[:-1] if faces else self.mesas[1 - MESAS_KEPT :]
        self.mesas = (*earlier, PastMesa(self.round, (*faces, face), tuple(sorted(self.placers))))
        if face_of(face.card, face.end, 0).owner is not None:
            for seat, known in enumerate(self.mesa):
                mine = (face.card,) * (Placed(seat, face.card, face.end) in known)
                self.own[seat] = without(self.own[seat], (face.card,)) + mine
        # It may be a twin of a card that is known, but then that one is no longer certain.
        text = face.card.text  # which is quicker to compare than the card
        for seat, known in enumerate(self.mesa):
            if twins := [placed for placed in known if placed.card.text == text]:
                alike = {twin for twin in twins if twin.end in (None, face.end)}
                self.mesa[seat] = without(known, alike)
        for seat, hands in enumerate(self.hands):
            for holder, held in enumerate(hands):
                if held is not UNKNOWN_HAND and held.unsure:
                    unsure = without(held.unsure, (face.card,))
                    if not self.face_down:
                        self._know(seat, holder, Held(held.cards + unsure))
                    elif len(unsure) < len(held.unsure):
                        self._know(seat, holder, Held(held.cards, unsure, held.placers))

    def _began_round(self, event: Event) -> None:
        self.round, self.placers = event.count or self.round, ()

    def _captured(self, event: Event) -> None:
        assert event.who
        self._leave(event.who.seat, self.shown, None)
        self._bury(self.shown)

    def _put_under(self, event: Event) -> None:
        self._bury((event.face.card,) if event.face else event.cards)

    def _shuffled(self, event: Event) -> None:
        if event.name is None or Handling.of(event.name).zone == referee.PILE:
            self.pile = [(None,) * (len(pile) + len(event.cards)) for pile in self.pile]

    def _claimed(self, event: Event) -> None:
        assert event.who and event.name
        old = [claim for claim in self.claims if (claim.who, claim.teen) == (event.who, event.name)]
        claim = Claim(event.who, event.name, self.round, old[0].times + 1 if old else 1)
        self.claims = (*without(self.claims, old), claim)

    def _claim_fell(self, event: Event) -> None:
        fallen = event.who, event.name
        self.claims = tuple(
            claim._replace(fell=True) if (claim.who, claim.teen) == fallen else claim
            for claim in self.claims
        )

    # The referee's changes.

    def _seen(self, seat: int, event: Event) -> tuple[Card | None, ...]:
        """A change's cards as a seat knows them: by sight, or by their place in the pile."""
        zone, start, _place = Handling.of(event.name)
        if event.seen_by is None or seat in event.seen_by:
            return event.cards
        size = len(event.cards)
        return self.pile[seat][start : start + size] if zone == referee.PILE else (None,) * size

    def _drop_doubts(self, seat: int) -> None:
        """Give up following the cards that may have gone from a hand to the Mesa."""
        for holder, held in enumerate(self.hands[seat]):
            self._know(seat, holder, Held(held.cards))

    def _shown(self, event: Event) -> None:
        zone, start, _place = Handling.of(event.name)
        for seat, pile in enumerate(self.pile):
            cards = tuple(filter(None, self._seen(seat, event)))
            if cards and zone == referee.PILE and len(cards) == len(event.cards):
                self.pile[seat] = (*pile[:start], *cards, *pile[start + len(cards) :])
            elif cards and zone == referee.MESA:
                new = without(cards, [placed.card for placed in self.mesa[seat]])
                self.mesa[seat] += tuple(Placed(None, card) for card in new)
                self._drop_doubts(seat)
            elif cards and event.whom:
                known = self.hands[seat][event.whom.seat].cards
                self._know(seat, event.whom.seat, Held(known + without(cards, known)))

    def _moved(self, event: Event) -> None:
        (zone, start, place), size = Handling.of(event.name), len(event.cards)
        self.boxed = self.boxed[:]
        self.dealt &= zone != referee.BOX  # the cards in play are no longer the setup's
        self.face_down += size * ((place in (referee.MESA, referee.NEXT)) - (zone == referee.MESA))
        if event.whom:
            self._leave(event.whom.seat, event.cards, event.seen_by)
        for seat, pile in enumerate(self.pile):
            seen = self._seen(seat, event)
            cards = tuple(filter(None, seen))
            if zone == referee.PILE:
                self.pile[seat] = pile[:start] + pile[start + size :]
            elif zone == referee.MESA:
                # Any card that it knew there may be one of those that left, unless it saw which.
                known = dict.fromkeys(self.mesa[seat])
                doubted = [placed for placed in known if not cards or placed.card in cards]
                self.mesa[seat] = without(self.mesa[seat], doubted * size)
                self._drop_doubts(seat)
            if event.who:
                self._enter(seat, event.who.seat, cards)
            elif place in (referee.TOP, referee.BOTTOM):
                self.pile[seat] = (
                    seen + self.pile[seat] if place == referee.TOP else self.pile[seat] + seen
                )
            elif place == referee.BOX:
                self.boxed[seat] += seen
            else:
                self.mesa[seat] += tuple(Placed(None, card) for card in cards)

    def _turned(self, event: Event) -> None:
        self.mesa = [tuple(placed._replace(end=None) for placed in known) for known in self.mesa]

    def _peeked(self, event: Event) -> None:
        """A face-down character is looked at, or one that all have seen is turned face down."""
        spot = event.whom or event.who
        assert spot
        self.peeked = [
            spots | {spot} if event.seen_by is None or seat in event.seen_by else spots
            for seat, spots in enumerate(self.peeked)
        ]

    def _exchanged(self, event: Event) -> None:
        assert event.who and event.whom
        now = {event.who: event.whom, event.whom: event.who}
        self.peeked = [
            frozenset(
                now.get(spot, spot) for spot in (*spots, *(own for own in now if own.seat == seat))
            )
            for seat, spots in enumerate(self.peeked)
        ]


#: What each kind of event teaches. The other kinds move no cards.
_READERS: dict[EventKind, Callable[[CardTracker, Event], None]] = {
    EventKind.DREW: CardTracker._drew,
    EventKind.DISCARDED: CardTracker._discarded,
    EventKind.RETURNED: CardTracker._discarded,
    EventKind.JOKER_LOST: CardTracker._discarded,
    EventKind.TOOK: CardTracker._took,
    EventKind.LOOKED: CardTracker._looked,
    EventKind.OFFERED: CardTracker._offered,
    EventKind.PLAYED: CardTracker._played,
    EventKind.CAPTURE_TRIED: CardTracker._showed_clues,
    EventKind.PLACED: CardTracker._placed,
    EventKind.OPENED: CardTracker._opened,
    EventKind.ROUND: CardTracker._began_round,
    EventKind.CAPTURED: CardTracker._captured,
    EventKind.MESA_CLEARED: CardTracker._put_under,
    EventKind.BOMB_DEFUSED: CardTracker._put_under,
    EventKind.CLUES_ADDED: CardTracker._shuffled,
    EventKind.CLAIMED: CardTracker._claimed,
    EventKind.CLAIM_FELL: CardTracker._claim_fell,
    EventKind.SHOWN: CardTracker._shown,
    EventKind.MOVED: CardTracker._moved,
    EventKind.SHUFFLED: CardTracker._shuffled,
    EventKind.TURNED: CardTracker._turned,
    EventKind.PEEKED: CardTracker._peeked,
    EventKind.HIDDEN: CardTracker._peeked,
    EventKind.EXCHANGED: CardTracker._exchanged,
}


def _is_dealt(s: State) -> bool:
    """Whether the cards in play are just those that the setup takes from the box."""
    if len(s.roster) + setup.monster_count(s.double) != 2 * len(s.players):
        return False
    cards = all_cards(s)
    dealt = setup.cards_in_play(s.box, s.roster, len(s.players), s.double)
    return len(cards) == len(dealt) and sorted(map(str, cards)) == sorted(map(str, dealt))


def _stand_in(box: Box) -> Box:
    """A scenario's box with all that is public of its deck: which reactions players are asked."""
    sides = (Side(Effect(effect), QUICK) for effect in sorted(box.deck.reactions))
    return box.with_deck(Deck(tuple(Card((side, BLANK_SIDE)) for side in sides)))
