"""What a seat has learnt, as plain data of bounded size. `witness` keeps it up to date."""

from dataclasses import dataclass, field
from enum import auto
from typing import TYPE_CHECKING, NamedTuple

from ggt.rules.box import Box
from ggt.rules.cards import Card, Deck, Face
from ggt.rules.cast import BLANK_MONSTER
from ggt.rules.events import Event
from ggt.rules.moves import Target
from ggt.rules.terms import Word

if TYPE_CHECKING:
    from ggt.rules.state import Step

#: How many openings of the Mesa are remembered.
MESAS_KEPT = 12


class Says(Word):
    """What a fact says of a player's two cards or, given a slot, of one."""

    #: The teen is there.
    HOLDS = auto()
    #: None of the teens is there.
    LACKS = auto()
    #: No monster is there.
    TEEN = auto()
    #: It is a monster, or else one of the teens.
    MONSTER = auto()
    #: The first teen is there, or else none of the others.
    HOLDS_OR_LACKS = auto()
    #: Of no player: the teen is in the match, or is not.
    PRESENT = auto()
    ABSENT = auto()


class Fact(NamedTuple):
    """Something certain about face-down characters, and the rule that made it public."""

    says: Says
    rule: str
    who: Target | None = None
    teens: tuple[str, ...] = ()
    round: int = 0

    def allows(self, pair: tuple[str, ...]) -> bool:
        """Whether its player could have these characters. Any monster is `BLANK_MONSTER`."""
        assert self.who
        there = pair if self.who.slot is None else (pair[self.who.slot],)
        if self.says == Says.TEEN:
            return BLANK_MONSTER not in there
        if self.says == Says.MONSTER:
            return any(name in there for name in (BLANK_MONSTER, *self.teens))
        lacks = not any(name in there for name in self.teens)
        if self.says == Says.LACKS:
            return lacks
        return self.teens[0] in there or (lacks and self.says == Says.HOLDS_OR_LACKS)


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

    seat: int
    card: Card
    end: int | None = None


class Knowledge(NamedTuple):
    """What one seat has seen and can deduce, beyond what lies on the table."""

    facts: tuple[Fact, ...]
    claims: tuple[Claim, ...]
    #: The latest last, which may still be being opened.
    mesas: tuple[PastMesa, ...]
    #: For each seat, how many of its cards at least are no clues, as none of an opening hand is.
    plain: tuple[int, ...]
    hands: tuple[Held, ...]
    mesa: tuple[Placed, ...]
    #: From the top, with None for each card that is not known.
    pile: tuple[Card | None, ...]
    #: With a secret roster, the teens who must be in the match because their Death card is.
    named: tuple[str, ...]
    #: Of the opened cards that act on whoever placed them, those that this seat placed.
    own: tuple[Card, ...]
    #: Whether the cards in play are those that the setup takes from the box. A scenario's are not.
    dealt: bool
    # The rest lets a game be rebuilt from the view.
    box: Box
    reacted: frozenset[int]
    steps: tuple["Step", ...]


#: In the view of a bot that is known not to look, since reading the events takes time.
NO_KNOWLEDGE = Knowledge(
    (), (), (), (), (), (), (), (), (), False, Box(Deck(()), ()), frozenset(), ()
)


@dataclass(slots=True)
class Memory:
    """A whole table's knowledge: what everyone knows, then lists by seat of what each does."""

    box: Box
    dealt: bool
    facts: tuple[Fact, ...]
    claims: tuple[Claim, ...]
    mesas: tuple[PastMesa, ...]
    plain: tuple[int, ...]
    hands: list[tuple[Held, ...]]
    mesa: list[tuple[Placed, ...]]
    pile: list[tuple[Card | None, ...]]
    named: list[tuple[str, ...]]
    own: list[tuple[Card, ...]]
    # Where the reading of the events has got to.
    round: int
    placers: tuple[int, ...]
    face_down: int
    shown: tuple[Card, ...] = ()  # the clues of the latest capture
    crossing: bool = False  # between the two events of a Troca
    unread: list[Event] = field(default_factory=list)

    def copy(self) -> "Memory":
        """An independent memory."""
        shared = self.box, self.dealt, self.facts, self.claims, self.mesas, self.plain
        own = self.hands[:], self.mesa[:], self.pile[:], self.named[:], self.own[:]
        place = self.round, self.placers, self.face_down, self.shown, self.crossing
        return Memory(*shared, *own, *place, self.unread[:])

    def of(self, seat: int | None, reacted: frozenset[int], steps: tuple["Step", ...]) -> Knowledge:
        """One seat's share. A referee, who sees every card, gets only what all seats know."""
        if seat is None:
            own: tuple[object, ...] = (UNKNOWN_HAND,) * len(self.plain), (), (), (), ()
        else:
            own = (
                self.hands[seat],
                self.mesa[seat],
                self.pile[seat],
                self.named[seat],
                self.own[seat],
            )
        shared = self.facts, self.claims, self.mesas, self.plain
        return tuple.__new__(Knowledge, shared + own + (self.dealt, self.box, reacted, steps))
