"""A game as plain data, with a stack of the steps that are still waiting."""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import ClassVar, NamedTuple

from ggt.rules.cards import Card, Deck, Face
from ggt.rules.cast import Character
from ggt.rules.events import Event
from ggt.rules.moves import Menu, Move, Target
from ggt.rules.rulings import Rulings

#: The faces of a lantern token: about to cost a turn, or flipped and protecting its holder.
LIT, SPENT = "lit", "spent"


class Bomb(NamedTuple):
    """A bomb beside the Mesa. It has no hourglasses until its first round ends."""

    face: Face
    hourglasses: int | None = None


class Terror(NamedTuple):
    """One Terror clock: the monster's seat, the marked seat and the hourglasses left."""

    monster: int
    prey: int
    hourglasses: int


class Progress(NamedTuple):
    """Whose turn it is, and what they have used of it."""

    seat: int
    action: bool = False
    ability: bool = False
    refused_by: tuple[int, ...] = ()
    tried: tuple[str, ...] = ()  # the sets of clues that were played


class Sighting(NamedTuple):
    """Cards that a seat knows went to, or were in, a hand. No holder means the pile's top."""

    round: int
    holder: int | None
    cards: tuple[Card, ...]
    rule: str


class Pending(NamedTuple):
    """The public description of a waiting step."""

    kind: str
    rule: str
    who: Target | None = None
    whom: Target | None = None
    name: str | None = None
    #: What happens next if this one goes through, as an ability does once its claim stands.
    then: "Pending | None" = None


class Step:
    """Something that is still to happen. Steps are immutable, so copies of a game share them.

    The engine looks at the top step. If it `asks` a seat, that seat picks from what the step
    `offer`s, and the step is popped and `apply`s the move. Otherwise it is popped and `run`.
    """

    __slots__ = ()

    #: Whether the step is a resting point of the game, which a script never plays by itself.
    resting: ClassVar[bool] = False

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

    def pending(self, s: "State") -> Pending | None:
        """What the table knows of this step. Its rule also refuses moves that are out of place."""
        return None


@dataclass
class State:
    """Everything about a game at one moment. Lists are indexed by seat, or run top to bottom."""

    players: tuple[Target, ...]
    deck: Deck
    rulings: Rulings
    seed: int
    double: bool = False
    roster: frozenset[str] = frozenset()
    round: int = 1
    investigator: int = 0
    turn: Progress | None = None  # None during the Mesa opening and the round's end
    to_move: int | None = None
    winner: str | None = None

    characters: list[tuple[Character, ...]] = field(default_factory=list)
    hands: list[tuple[Card, ...]] = field(default_factory=list)
    lanterns: list[str | None] = field(default_factory=list)
    pile: list[Card] = field(default_factory=list)
    held_back: tuple[Card, ...] = ()
    mesa: tuple[Face, ...] = ()
    fixed_order: bool = False  # a scenario may have the Mesa open first to last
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

    rolls: dict[str, int] = field(default_factory=dict)
    stack: list[Step] = field(default_factory=list)

    # Worked out from the characters by `recount`, and replaced rather than changed.
    out: frozenset[int] = frozenset()
    face_up: dict[str, Target] = field(default_factory=dict)
    unmasked: dict[int, str] = field(default_factory=dict)  # face-up monsters still in play
    hiding: frozenset[int] = frozenset()  # seats in play that have a face-down card

    # What the last move produced, for the caller to collect.
    events: list[Event] = field(default_factory=list, compare=False)
    round_starts: tuple["State", ...] = field(default=(), compare=False)

    @classmethod
    def seated(cls, names: tuple[str, ...], deck: Deck, rulings: Rulings, seed: int) -> "State":
        """Players around an empty table."""
        s = cls(tuple(Target(seat, name) for seat, name in enumerate(names)), deck, rulings, seed)
        s.characters = [() for _ in names]
        s.hands = [() for _ in names]
        s.lanterns = [None for _ in names]
        s.placed = [() for _ in names]
        s.claims = [() for _ in names]
        s.sightings = [() for _ in names]
        return s

    def copy(self) -> "State":
        """An independent state. Only the containers that change in place need copying."""
        s = object.__new__(State)
        s.__dict__ = self.__dict__.copy()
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
        s.round_starts = ()
        return s

    def push(self, *steps: Step) -> None:
        """Have these steps happen next, in the order given."""
        self.stack.extend(steps[::-1])

    def tell(self, event: Event) -> None:
        """Record an event."""
        for target in event.who, event.whom:
            if target and target.slot is not None:
                event.cast += ((target, self.at(target)),)
        self.events.append(event)

    def seats_from(self, first: int) -> tuple[int, ...]:
        """The seats in play, going left from `first`."""
        return _seats_from(first, len(self.players), self.out)

    def spots(self, seat: int) -> tuple[Target, Target]:
        """The places of a seat's two characters."""
        return _spots(self.players[seat])

    def at(self, spot: Target) -> Character:
        """The character in that place."""
        assert spot.slot is not None
        return self.characters[spot.seat][spot.slot]

    def find(self, name: str) -> Target | None:
        """The place of the character with that name, face up or not."""
        spots = (spot for seat in range(len(self.players)) for spot in self.spots(seat))
        return next((spot for spot in spots if self.at(spot).name == name), None)

    def put(self, spot: Target, character: Character) -> None:
        """Change the character in that place."""
        left, right = self.characters[spot.seat]
        self.characters[spot.seat] = (character, right) if spot.slot == 0 else (left, character)
        self.recount()

    def recount(self) -> None:
        """Work out who is in play, and which characters the table can see."""
        seats = range(len(self.players))
        cast = [(spot, self.at(spot)) for seat in seats for spot in self.spots(seat)]
        living = {spot.seat for spot, character in cast if character.alive}
        self.out = frozenset(seats) - living | self.captured
        self.face_up = {character.name: spot for spot, character in cast if character.revealed}
        playing = [(spot.seat, character) for spot, character in cast if spot.seat not in self.out]
        self.unmasked = {seat: it.name for seat, it in playing if it.monster and it.revealed}
        self.hiding = frozenset(seat for seat, character in playing if not character.revealed)

    def is_monster(self, seat: int) -> bool:
        """Whether that seat holds a monster card. This is a secret until the reveal."""
        left, right = self.characters[seat]
        return left.monster or right.monster

    def remember(self, seat: int, holder: int | None, cards: tuple[Card, ...], rule: str) -> None:
        """Let a seat remember cards, in place of what it last saw there by the same rule."""
        kept = (old for old in self.sightings[seat] if (old.holder, old.rule) != (holder, rule))
        self.sightings[seat] = (*kept, Sighting(self.round, holder, cards, rule))


@cache
def _seats_from(first: int, count: int, out: frozenset[int]) -> tuple[int, ...]:
    return tuple(seat for seat in (*range(first, count), *range(first)) if seat not in out)


@lru_cache(maxsize=64)
def _spots(player: Target) -> tuple[Target, Target]:
    return player._replace(slot=0), player._replace(slot=1)
