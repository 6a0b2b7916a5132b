"""The points at which card effects and monsters plug into the rules.

The definitions are in `effects`, where defining one registers it, and in `monsters`.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import ClassVar, NamedTuple

from ggt.rules.box import BLANK_MONSTER, Rulings
from ggt.rules.cards import EFFECTS, Card, Side
from ggt.rules.moves import Move, Target
from ggt.rules.state import State
from ggt.rules.terms import Effect, EventKind, Timing, Verb

Targets = tuple[Target, ...]

#: When a monster's ability works (pp. 29, 34-35). The first three may also be used on the reveal.
ACTION, TURN_START, ON_REVEAL = "action", "turn_start", "on_reveal"
MESA_REACTION, PASSIVE = "mesa_reaction", "passive"

#: Each monster's class by its rule, which is how a save names an ability.
MONSTER_CLASSES: dict[str, type["Monster"]] = {}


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


class Term(NamedTuple):
    """What one effect allows. The first timing and the first target are its defaults."""

    name: str
    timings: tuple[Timing, ...]
    targets: tuple[str, ...] = ("",)
    most: int = 1
    #: The marks that make a difference to it.
    marks: tuple[str, ...] = ()


class Words(NamedTuple):
    """What a reader meets of an effect. The catalogue translates `does` and `does_several`."""

    #: Its name in Portuguese, and the other words that people type for it in either language.
    portuguese: str
    typed: str
    #: What it does, and the same with a number over 1. ``{player}`` and ``{n}`` are filled in.
    does: str
    does_several: str = ""


class Worth(NamedTuple):
    """A sensible bot's taste, in points. It plays a card that gains more than a draw's 2."""

    #: What it does for the player whom it reaches. None leaves it all to `beliefs.effect_worth`.
    to_target: float | None
    #: The worth of keeping it in hand.
    kept_by_teen: float = 1
    kept_by_monster: float = 0.5


class Trace(NamedTuple):
    """How a probe of the graph sees an effect at work. The catalogue translates the `node`."""

    #: The event that shows it, and the state of the game that this brings about or `undoes`.
    event: EventKind
    node: str
    undoes: bool = False
    #: What the table must have first: a "dead teen", a "bomb", a "capture" or an "opened card".
    needs: str = ""


class EffectRecord:
    """All that ggt knows of one word of the card vocabulary. Its emblem is ``art/NAME.svg``."""

    name: ClassVar[Effect]
    rule: ClassVar[str]
    term: ClassVar[Term]
    words: ClassVar[Words]
    worth: ClassVar[Worth]
    #: None only for an effect that does nothing by itself.
    trace: ClassVar[Trace | None]
    #: How much of it is the manual's, when it has nothing but its defaults.
    source: ClassVar[str] = "ours"
    aim: ClassVar[str] = "player"
    #: Whether it can be aimed at a player who is out.
    reaches_out: ClassVar[bool] = False
    #: Whether the Investigator orders it when it hits several players.
    ordered: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        EFFECTS[cls.name] = cls()

    def forbidden_by(self, s: State, use: Use, targets: Targets) -> str | None:
        """The rule that keeps the effect from these targets, by public facts alone."""
        return None

    def apply(self, s: State, use: Use, targets: Targets) -> None:
        """Carry the effect out."""


def aim_of(side: Side) -> str:
    """What whoever uses a side aims it at."""
    return EFFECTS[side.effect].aim if side.target == "chosen" else "nothing"


@lru_cache(maxsize=1024)
def aims(aim: str, players: Targets) -> tuple[Targets, ...]:
    """Every way of aiming at "nothing", or at a "player", "character" or "pair" of these."""
    if aim == "character":
        return tuple((player._replace(slot=slot),) for player in players for slot in (0, 1))
    return tuple(combinations(players, {"nothing": 0, "player": 1, "pair": 2}[aim]))


@lru_cache(maxsize=1024)
def moves_naming(verb: Verb, name: str, aim: str = "nothing", players: Targets = ()) -> list[Move]:
    """The moves that name a character: one for each way of aiming. Do not change the list."""
    return [Move(verb, word=name, targets=targets) for targets in aims(aim, players)]


@dataclass(frozen=True)
class Monster:
    """A monster's ability. Hooks are only called while it is face up and in play."""

    name: str
    #: The words that are printed on the card, if an owner typed them in.
    text: str = ""
    #: What an ability that is not one of the manual's does.
    side: Side | None = None
    rule: ClassVar[str] = "monster.ability"
    timing: ClassVar[str] = PASSIVE
    aim: ClassVar[str] = "nothing"
    #: What the ability comes to, in the words of the cards or of a turn. Bots judge it by this.
    does: ClassVar[Effect | Verb | None] = None

    def __init_subclass__(cls) -> None:
        if "rule" in vars(cls):
            MONSTER_CLASSES[cls.rule] = cls

    def forbidden_by(self, s: State, seat: int, targets: Targets) -> str | None:
        """The rule that keeps the ability from these targets, by public facts alone."""
        return None

    def reuse_forbidden_by(self, rulings: Rulings) -> str | None:
        """The rule that keeps the ability from being used again after the reveal."""
        return None

    def act(self, s: State, seat: int, targets: Targets) -> None:
        """Carry the ability out."""

    def resists(self, side: Side) -> bool:
        """Whether this side of a card does nothing to the monster's player."""
        return False

    def converts(self, card: Card, end: int) -> bool:
        """Whether this end of a card is a Death card that the monster aims."""
        return False

    def eludes(self, s: State, seat: int, captor: int) -> bool:
        """Whether that player cannot capture the monster."""
        return False


_NO_ABILITY = Monster(BLANK_MONSTER)


def monster_at(s: State, seat: int) -> Monster:
    """The face-up monster of a seat. Every other seat gets one with no ability."""
    return s.box.monsters.get(s.unmasked[seat], _NO_ABILITY) if seat in s.unmasked else _NO_ABILITY


def immunity(s: State, seat: int, side: Side) -> str | None:
    """The rule by which a seat is immune to this side of a card."""
    if seat not in s.unmasked or not (monster := monster_at(s, seat)).resists(side):
        return None
    if side.strong and side.effect == Effect.PARALYSE:
        return "ruling.strong_paralysis" if s.rulings.strong_paralysis == "lantern" else None
    return monster.rule


def converter(s: State, card: Card, end: int) -> int | None:
    """The seat whose monster turns this end of a card into a Death card."""
    for seat in s.unmasked:
        if monster_at(s, seat).converts(card, end):
            return seat
    return None
