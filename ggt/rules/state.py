"""A game as plain data: its events, the steps that are waiting, and its chance."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache, lru_cache
from hashlib import blake2b
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar, dataclass_transform

from ggt.rules.box import Box, Character, Rulings
from ggt.rules.cards import Card, Face
from ggt.rules.moves import Menu, Move, Target
from ggt.rules.terms import Decision, EventKind
from ggt.shown import Shown, load

T = TypeVar("T")

#: The faces of a lantern token: about to cost a turn, or flipped and protecting its holder.
LIT, SPENT = "lit", "spent"

#: What the rules roll for.
PURPOSES = ("monsters", "teens", "characters", "deck", "pile", "mesa", "blind")
_HASH = blake2b(digest_size=8)


@dataclass(slots=True)
class Event(Shown):
    """One thing that happened.

    Everyone sees an event. Only the seats in `seen_by` see its `cards`, `face` and `names`;
    None means the whole table, and an empty tuple nobody but a referee. Of its `cast`, a seat sees
    its own characters and those that are face up.
    """

    kind: EventKind
    rule: str
    who: Target | None = None
    whom: Target | None = None
    #: A character or another word that is said aloud.
    name: str | None = None
    count: int | None = None
    cards: tuple[Card, ...] = ()
    face: Face | None = None
    names: tuple[str, ...] = ()
    seen_by: tuple[int, ...] | None = None
    #: The characters that `who` and `whom` point at, so that a sentence can name them.
    cast: tuple[tuple[Target, Character], ...] = field(default=(), compare=False)

    def for_seat(self, seat: int | None) -> "Event":
        """The event as that seat saw it. None is the referee, who sees everything."""
        if seat is None:
            return self
        cast = tuple(
            (spot, character)
            for spot, character in self.cast
            if character.revealed or spot.seat == seat
        )
        if self.seen_by is None or seat in self.seen_by:
            return self if cast == self.cast else replace(self, cast=cast)
        return replace(self, cards=(), face=None, names=(), cast=cast)

    def to_dict(self) -> dict[str, Any]:
        """The event as JSON-ready data, without its empty fields."""
        data = {
            "kind": self.kind,
            "rule": self.rule,
            "who": self.who and [self.who.seat, self.who.slot],
            "whom": self.whom and [self.whom.seat, self.whom.slot],
            "name": self.name,
            "count": self.count,
            "cards": [card.text for card in self.cards] or None,
            "face": self.face and str(self.face),
            "names": list(self.names) or None,
            "seen_by": None if self.seen_by is None else list(self.seen_by),
        }
        return {key: value for key, value in data.items() if value is not None}

    def __str__(self) -> str:
        return str(load("ggt.text.narration:sentence")(self))


class Bomb(NamedTuple):
    """A bomb beside the Mesa. It has no hourglasses until its first round ends."""

    face: Face
    hourglasses: int | None = None


class Terror(NamedTuple):
    """One Terror clock: the monster's seat, the marked seat and the hourglasses left."""

    monster: int
    prey: int
    hourglasses: int


class TurnState(NamedTuple):
    """Whose turn it is, and what they have used of it."""

    seat: int
    action: bool = False
    ability: bool = False
    refused_by: tuple[int, ...] = ()
    tried: tuple[str, ...] = ()  # the sets of clues that were played

    @cache  # noqa: B019 - there are few
    def after(self, action: bool = False, ability: bool = False) -> "TurnState":
        """The same turn once its action, or its ability, has been used."""
        return TurnState(self.seat, self.action or action, self.ability or ability, *self[3:])


class Sighting(NamedTuple):
    """Cards that a seat knows went to, or were in, a hand. No holder means the pile's top."""

    round: int
    holder: int | None
    cards: tuple[Card, ...]
    rule: str


class Pending(NamedTuple):
    """The public description of a waiting step."""

    kind: Decision
    rule: str
    who: Target | None = None
    whom: Target | None = None
    name: str | None = None
    #: What happens next if this one goes through, as an ability does once its claim stands.
    then: "Pending | None" = None


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def step(cls: type[T]) -> type[T]:
    """Declare a step's fields. mypy keeps them from changing: `frozen` would slow every move."""
    return dataclass(slots=True, unsafe_hash=True)(cls)


class Step:
    """Something that is still to happen. Steps are immutable, so copies of a game share them.

    The engine looks at the top step. If it `asks` a seat, that seat picks from what the step
    `offer`s, and the step is popped and `apply`s the move. Otherwise it is popped and `run`.
    """

    __slots__ = ()

    def asks(self, s: "State") -> int | None:
        """The seat that must decide. This may depend on public facts only."""
        return None

    def offer(self, s: "State", menu: Menu) -> None:
        """Fill the menu of the seat that was asked."""
        raise NotImplementedError

    def apply(self, s: "State", move: Move) -> None:
        """Carry out a move from the menu."""
        raise NotImplementedError

    def run(self, s: "State") -> None:
        """Carry out the step when there is nobody to ask."""

    def held(self) -> Iterable["Step"]:
        """The steps that this one stands for: itself, or those that it will set going."""
        return (self,)

    def cards(self, s: "State") -> Sequence[Card]:
        """The cards that the seat which was asked picks from."""
        return s.hands[s.to_move or 0]

    def pending(self, s: "State") -> Pending | None:
        """What the table knows of this step. Its rule also refuses moves that are out of place."""
        return None


@dataclass(slots=True)
class State:
    """Everything about a game at one moment. Lists are indexed by seat, or run top to bottom.

    Only the rules change one. Others describe a position with `seated` and `replaced`.
    """

    players: tuple[Target, ...]
    box: Box
    rulings: Rulings
    seed: int
    double: bool = False
    roster: frozenset[str] = frozenset()
    round: int = 1
    investigator: int = 0
    turn: TurnState | None = None  # None during the Mesa opening and the round's end
    to_move: int | None = None
    winner: str | None = None

    characters: list[tuple[Character, ...]] = field(default_factory=list)
    hands: list[tuple[Card, ...]] = field(default_factory=list)
    lanterns: list[str | None] = field(default_factory=list)
    pile: list[Card] = field(default_factory=list)
    held_back: tuple[Card, ...] = ()
    mesa: tuple[Face, ...] = ()
    fixed_order: bool = False  # a scenario may have the Mesa open first to last
    stacked: int = 0  # so many of its first cards do, because a referee put them there
    opened: tuple[Face, ...] = ()
    resolving: tuple[Card, ...] = ()
    bombs: tuple[Bomb, ...] = ()
    vest: Target | None = None
    terrors: tuple[Terror, ...] = ()
    captured: frozenset[int] = frozenset()
    last_placer: int | None = None
    reacted: frozenset[int] = frozenset()  # monsters that used a once-a-round ability
    lone_since: int | None = None

    # What people remember, kept short so that long games cost no more per move.
    placed: list[tuple[Face, ...]] = field(default_factory=list)  # this round
    claims: list[tuple[str, ...]] = field(default_factory=list)
    sightings: list[tuple[Sighting, ...]] = field(default_factory=list)
    # How many cards each seat has played this round. No rule reads it, and no position stores it.
    plays: dict[int, int] = field(default_factory=dict, compare=False)  # replaced, not changed

    rolls: dict[str, int] = field(default_factory=dict)
    picks: tuple[Card, ...] = ()  # what the next blind picks take, if a script has said
    holding: bool = False  # whether the next card that is played waits for answers
    stack: list[Step] = field(default_factory=list)

    # Worked out from the characters by `recount`, and replaced rather than changed.
    out: frozenset[int] = frozenset()
    face_up: dict[str, Target] = field(default_factory=dict)
    unmasked: dict[int, str] = field(default_factory=dict)  # face-up monsters still in play
    hiding: frozenset[int] = frozenset()  # seats in play that have a face-down card
    monster_seats: frozenset[int] = frozenset()  # a secret until the reveal
    orders: tuple[tuple[int, ...], ...] = ()  # see `seats_from`
    places: tuple[tuple[Target, Target], ...] = ()  # see `spots`

    # What the last move produced, for the caller to `collect`.
    events: list[Event] = field(default_factory=list, compare=False)
    round_starts: tuple["State", ...] = field(default=(), compare=False)
    #: The hand that each blind pick was made from, since this state was copied.
    picked_from: tuple[tuple[Card, ...], ...] = field(default=(), compare=False)

    @classmethod
    def seated(
        cls, names: tuple[str, ...], box: Box, rulings: Rulings, seed: int, **given: Any
    ) -> "State":
        """Players around a table that is empty, but for the fields that are `given`."""
        s = cls(_seats(names), box, rulings, seed)
        s.places = _spots(s.players)
        s.characters = [()] * len(names)
        s.hands = [()] * len(names)
        s.lanterns = [None] * len(names)
        s.placed = [()] * len(names)
        s.claims = [()] * len(names)
        s.sightings = [()] * len(names)
        return s._set_fields(given)

    def replaced(self, **given: Any) -> "State":
        """A copy with other values in some fields."""
        return self.copy()._set_fields(given)

    def _set_fields(self, values: dict[str, Any]) -> "State":
        for name, value in values.items():
            setattr(self, name, value)
        if "characters" in values:
            self.recount()
        return self

    def copy(self) -> "State":
        """An independent state. Only the containers that change in place need copying."""
        s = State(*_field_values(self))
        s.characters = self.characters[:]
        s.hands = self.hands[:]
        s.lanterns = self.lanterns[:]
        s.pile = self.pile[:]
        s.placed = self.placed[:]
        s.claims = self.claims[:]
        s.sightings = self.sightings[:]
        s.rolls = self.rolls.copy()
        s.stack = self.stack[:]
        s.events = []
        s.round_starts = s.picked_from = ()
        return s

    def key(self, cards: bool = False) -> tuple[object, ...]:
        """What two moments of one opening of the Mesa must share to have the same future.

        Of the hands and the pile it holds only the sizes, unless the `cards` matter too.
        """
        table = (*self.characters, *self.lanterns, self.vest, self.bombs, self.terrors)
        clocks = (self.last_placer, self.reacted, self.lone_since, self.stacked)
        sizes = tuple(map(len, (*self.hands, self.pile, self.opened, self.held_back)))
        key = (frozenset(Counter(self.mesa).items()), table, clocks, sizes)
        return (*key, *self.hands, *self.pile, frozenset(self.rolls.items())) if cards else key

    def push(self, *steps: Step) -> None:
        """Have these steps happen next, in the order given."""
        self.stack += steps[::-1]

    def tell(
        self,
        kind: EventKind,
        rule: str,
        who: Target | None = None,
        whom: Target | None = None,
        name: str | None = None,
        count: int | None = None,
        cards: tuple[Card, ...] = (),
        face: Face | None = None,
        names: tuple[str, ...] = (),
        seen_by: tuple[int, ...] | None = None,
    ) -> None:
        """Record an event, with the characters that it points at."""
        event = Event(kind, rule, who, whom, name, count, cards, face, names, seen_by)
        if who and who.slot is not None:
            event.cast = ((who, self.at(who)),)
        if whom and whom.slot is not None:
            event.cast += ((whom, self.at(whom)),)
        self.events.append(event)

    def collect(self) -> tuple[list[Event], tuple["State", ...]]:
        """Hand over the events, and the starts of rounds, that have come since the last time."""
        news = self.events, self.round_starts
        self.events, self.round_starts = [], ()
        return news

    def seats_from(self, first: int) -> tuple[int, ...]:
        """The seats in play, going left from `first`."""
        return self.orders[first]

    def spots(self, seat: int) -> tuple[Target, Target]:
        """The places of a seat's two characters."""
        return self.places[seat]

    def face_down(self, seat: int) -> list[Target]:
        """The places of a seat's characters that have not been revealed."""
        return [spot for spot in self.spots(seat) if not self.at(spot).revealed]

    def at(self, spot: Target) -> Character:
        """The character in that place."""
        assert spot.slot is not None
        return self.characters[spot.seat][spot.slot]

    def find(self, name: str) -> Target | None:
        """The place of the character with that name, face up or not."""
        for seat, (left, right) in enumerate(self.characters):
            if name in (left.name, right.name):
                return self.spots(seat)[name != left.name]
        return None

    def put(self, spot: Target, character: Character) -> None:
        """Change the character in that place."""
        left, right = self.characters[spot.seat]
        self.characters[spot.seat] = (character, right) if spot.slot == 0 else (left, character)
        self.recount()

    def recount(self) -> None:
        """Work out who is in play, and which characters the table can see."""
        self.places, self.face_up, self.unmasked = _spots(self.players), {}, {}
        out, hiding, monsters = set(self.captured), set(), set()
        for spots, pair in zip(self.places, self.characters, strict=True):
            seat = spots[0].seat
            if not (pair[0].alive or pair[1].alive):
                out.add(seat)
            for slot, character in enumerate(pair):
                if character.monster:
                    monsters.add(seat)
                if not character.revealed:
                    hiding.add(seat)
                    continue
                self.face_up[character.name] = spots[slot]
                if character.monster and seat not in out:
                    self.unmasked[seat] = character.name
        self.out, self.hiding = frozenset(out), frozenset(hiding - out)
        self.monster_seats = frozenset(monsters)
        self.orders = _orders(len(self.players), self.out)

    def remember(self, seat: int, holder: int | None, cards: tuple[Card, ...], rule: str) -> None:
        """Let a seat remember cards, in place of what it last saw there by the same rule."""
        kept = (old for old in self.sightings[seat] if (old.holder, old.rule) != (holder, rule))
        self.sightings[seat] = (*kept, Sighting(self.round, holder, cards, rule))


_field_values = attrgetter(*(part.name for part in fields(State)))


@cache
def _orders(count: int, out: frozenset[int]) -> tuple[tuple[int, ...], ...]:
    """For each seat, and once more for the first, the seats in play going left from it."""
    ring = [*range(count)] * 2
    laps = (ring[first : first + count] for first in range(count + 1))
    return tuple(tuple(seat for seat in lap if seat not in out) for lap in laps)


@lru_cache(maxsize=64)
def _seats(names: tuple[str, ...]) -> tuple[Target, ...]:
    return tuple(Target(seat, name) for seat, name in enumerate(names))


@lru_cache(maxsize=64)
def _spots(players: tuple[Target, ...]) -> tuple[tuple[Target, Target], ...]:
    return tuple((player._replace(slot=0), player._replace(slot=1)) for player in players)


def roll(s: State, purpose: str, sides: int) -> int:
    """A number from 0 up to, but not including, `sides`: a hash of seed, purpose and a counter.

    Each purpose counts its own rolls, so choosing the monsters leaves the rest of the deal alone.
    """
    count = s.rolls.get(purpose, 0)
    s.rolls[purpose] = count + 1
    return _hashed(f"{s.seed}/{purpose}/{count}") % sides if sides > 1 else 0


def shuffled(s: State, purpose: str, items: Iterable[T], most: int | None = None) -> list[T]:
    """The items in a random order, which takes a roll for each, or only the first `most`."""
    left, first = list(items), s.rolls.get(purpose, 0)
    s.rolls[purpose], prefix = first + len(left), f"{s.seed}/{purpose}/"
    counts = range(first, first + len(left))[:most]
    return [left.pop(_hashed(f"{prefix}{count}") % len(left)) for count in counts]


def _hashed(text: str) -> int:
    digest = _HASH.copy()
    digest.update(text.encode())
    return int.from_bytes(digest.digest())
