"""The points at which card effects and monsters plug into the rules.

Defining a subclass registers it. The definitions are in `effects` and `monsters`.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import ClassVar, NamedTuple

from ggt.rules.cards import Face, Side
from ggt.rules.cast import BLANK_MONSTER
from ggt.rules.moves import Target
from ggt.rules.state import State

Targets = tuple[Target, ...]


def aims(s: State, aim: str, seats: Iterable[int]) -> list[Targets]:
    """Every way of aiming at "nothing", or at a "player", "character" or "pair" of these seats."""
    if aim == "player":
        return [(s.players[seat],) for seat in seats]
    if aim == "character":
        return [(spot,) for seat in seats for spot in s.spots(seat)]
    if aim == "pair":
        return list(combinations([s.players[seat] for seat in seats], 2))
    return [()]


class Use(NamedTuple):
    """One side of a card being carried out."""

    side: Side
    #: Who aims it: whoever played it or, on the Mesa, the Investigator.
    user: int
    #: Whom "self" means.
    owner: int | None
    broken: bool = False
    #: The claim that it answers, if it is a challenge.
    claimed: str | None = None


EFFECTS: dict[str, "Effect"] = {}


class Effect:
    """What one word of the card vocabulary does."""

    name: ClassVar[str]
    rule: ClassVar[str]
    aim: ClassVar[str] = "player"
    #: Whether it can be aimed at a player who is out.
    reaches_out: ClassVar[bool] = False
    #: Whether the Investigator orders it when it hits several players.
    ordered: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        EFFECTS[cls.name] = cls()

    def bar(self, s: State, use: Use, *targets: Target) -> str | None:
        """The rule that keeps the effect from these targets, by public facts alone."""
        return None

    def apply(self, s: State, use: Use, *targets: Target) -> None:
        """Carry the effect out."""


MONSTERS: dict[str, "Monster"] = {}

#: When a monster's ability works (pp. 29, 34-35). The first three may also be used on the reveal.
ACTION, TURN_START, ON_REVEAL = "action", "turn_start", "on_reveal"
MESA_REACTION, PASSIVE = "mesa_reaction", "passive"


class Monster:
    """A monster's ability. Hooks are only called while it is face up and in play."""

    name: ClassVar[str] = BLANK_MONSTER
    rule: ClassVar[str] = "monster.ability"
    timing: ClassVar[str] = PASSIVE
    aim: ClassVar[str] = "nothing"

    def __init_subclass__(cls) -> None:
        MONSTERS[cls.name] = cls()

    def bar(self, s: State, seat: int, *targets: Target) -> str | None:
        """The rule that keeps the ability from these targets, by public facts alone."""
        return None

    def bar_on_turn(self, s: State) -> str | None:
        """The rule that keeps the ability from being used again after the reveal."""
        return None

    def act(self, s: State, seat: int, *targets: Target) -> None:
        """Carry the ability out."""

    def resists(self, side: Side) -> bool:
        """Whether this side of a card does nothing to the monster's player."""
        return False

    def converts(self, face: Face) -> bool:
        """Whether this end of a card is a Death card that the monster aims."""
        return False

    def eludes(self, s: State, seat: int, captor: int) -> bool:
        """Whether that player cannot capture the monster."""
        return False


_BLANK = Monster()


def monster_at(s: State, seat: int) -> Monster:
    """The face-up monster of a seat. Every other seat gets one with no ability."""
    return MONSTERS.get(s.unmasked.get(seat, BLANK_MONSTER), _BLANK)


def immunity(s: State, seat: int, side: Side) -> str | None:
    """The rule by which a seat is immune to this side of a card."""
    if seat in s.unmasked and (monster := monster_at(s, seat)).resists(side):
        return monster.rule
    return None


def converters(s: State, face: Face) -> Iterator[int]:
    """The seats whose monsters turn this end of a card into a Death card."""
    return (seat for seat in s.unmasked if monster_at(s, seat).converts(face))
