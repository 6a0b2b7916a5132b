"""Cards as data: a small vocabulary of effects, targets and timings (pp. 12-22, 34-35)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ggt.rules.terms import Clue, Effect, Timing
from ggt.shown import Shown

if TYPE_CHECKING:
    from ggt.rules.hooks import EffectRecord

NORMAL, BOMB, VISIBLE, QUICK, ACCUSATORY = Timing

#: The timings of the sides that act only from the Mesa.
MESA_TIMINGS = (NORMAL, BOMB)


COLOURS = (Clue.RED, Clue.GREEN, Clue.BLUE)
JOKER = Clue.JOKER

#: Whom a side can be aimed at, besides a named teen. Left and right are the Investigator's.
TARGETS = ("chosen", "investigator", "left", "right", "everyone", "self")

#: How much of a side is the manual's. "printed" is for cards copied from a real box.
SOURCES = ("described", "named", "ours", "printed")

#: The record of each effect. `effects` fills it in.
EFFECTS: dict[str, "EffectRecord"] = {}


#: The flags of a `Side` that are spelled out after its target.
MARKS = ("piercing", "strong", "secret", "kills")


def in_quotes(text: str) -> str:
    """Text between quotes, with its own quotes doubled."""
    return '"' + text.replace('"', '""') + '"'


@dataclass(frozen=True, slots=True)
class Side:
    """One action printed on a card. A clue is a side whose effect is its colour."""

    effect: Effect | Clue
    timing: Timing = NORMAL
    target: str = ""
    amount: int = 1
    fuse: int = 0
    piercing: bool = False
    strong: bool = False
    secret: bool = False
    title: str = field(default="", compare=False)
    source: str = field(default="ours", compare=False)
    #: The words that are printed on it.
    text: str = field(default="", compare=False)
    #: Whether a side that is played by hand is one that kills, which Florentino looks for.
    kills: bool = False
    #: Whether it is a character's ability, and so no card.
    innate: bool = False
    #: Whether it does nothing without a person: it is by hand, or a Blank with words on it.
    by_hand: bool = field(init=False, repr=False, compare=False)
    #: The title and the words of a side that is played by hand, which are all that set it apart.
    _quoted: str = field(init=False, repr=False)

    def __post_init__(self) -> None:
        labelled = bool(self.title or self.text)
        by_hand = self.effect == Effect.BY_HAND or (self.effect == Effect.BLANK and labelled)
        quoted = ""
        if self.effect == Effect.BY_HAND and labelled:
            words = (self.title, self.text) if self.text else (self.title,)
            quoted = "".join(f" {in_quotes(word)}" for word in words)
        object.__setattr__(self, "by_hand", by_hand)
        object.__setattr__(self, "_quoted", quoted)

    def __str__(self) -> str:
        return self.bare + self._quoted

    @property
    def bare(self) -> str:
        """The side in the vocabulary alone, leaving off whatever is the default for its effect."""
        if isinstance(self.effect, Clue):
            return self.effect
        term, words = EFFECTS[self.effect].term, []
        if self.timing == BOMB:
            words.append(f"Bomb {self.fuse}")
        elif self.timing != term.timings[0]:
            words.append(self.timing.capitalize())
        words.append(term.name)
        if self.amount != 1:
            words.append(str(self.amount))
        if self.target != term.targets[0]:
            words.append("Investigator" if self.target == "investigator" else self.target)
        words += [mark for mark in MARKS if getattr(self, mark)]
        return " ".join(words)

    @property
    def spelled(self) -> "Spelled":
        """Its spelling, for an event or a waiting step to name it by."""
        spelled = Spelled(self)
        spelled.side = self
        return spelled

    @property
    def idle_marks(self) -> tuple[str, ...]:
        """The marks that it has and that change nothing, as "secret" on an Acusação."""
        return tuple(
            mark
            for mark in MARKS
            if getattr(self, mark) and mark not in EFFECTS[self.effect].term.marks
        )

    @property
    def reacts_as(self) -> Effect | Clue:
        """The effect whose occasions it answers: whatever is Accusatory answers a claim."""
        return Effect.ACCUSE if self.timing == ACCUSATORY else self.effect

    @property
    def ours(self) -> bool:
        """Whether we made up this side or its details. A scenario's blank stands for any card."""
        return self.source in ("ours", "named") and self.effect != Effect.BLANK

    @property
    def named_teen(self) -> str | None:
        """The teen that this side kills by name, if any."""
        return self.target if self.target and self.target not in TARGETS else None


class Spelled(str):
    """The spelling of a side, which still knows the `side` itself, with its title and words."""

    side: Side


BLANK_SIDE = Side(Effect.BLANK)


def _as_spelled(end: Side) -> Side:
    """A blank end is left out of its card's text, so no mark may set it apart from another."""
    return replace(end, secret=False) if end.secret and end.effect == Effect.BLANK else end


def _print_order(side: Side) -> tuple[bool, bool, str]:
    """The order of a card's ends: those for the Mesa first, and a blank last."""
    return side.effect == Effect.BLANK, side.timing not in MESA_TIMINGS, str(side)


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Card(Shown):
    """A card: two ends to choose between, two halves of a Broken card, or one clue.

    Cards that do the same are equal, and nothing in the game can tell them apart. What a side
    that is played by hand does is in its title and its words.
    """

    sides: tuple[Side, ...]
    broken: bool = False
    text: str = field(init=False)
    #: The ways in which the card can be turned, as indexes into `sides`.
    ends: tuple[int, ...] = field(init=False)
    #: The colour of a clue, or None for an ability card.
    clue: str | None = field(init=False)
    #: The ends that are played for all to see, and the teens that its sides name.
    open_ends: tuple[int, ...] = field(init=False)
    named_teens: frozenset[str] = field(init=False)
    #: What the rules do not look at: each side's title, source and words. Twins differ only here.
    printing: tuple[tuple[str, str, str], ...] = field(init=False)
    key: "CardKey" = field(init=False)

    def __post_init__(self) -> None:
        fix = partial(object.__setattr__, self)
        sides = self.sides
        if not self.broken:
            sides = tuple(sorted(map(_as_spelled, sides), key=_print_order))
        fix("sides", sides)
        fix("ends", (0,) if self.broken or sides[0] == sides[-1] else (0, 1))
        fix("clue", sides[0].effect if len(sides) == 1 else None)
        fix("text", self.spell(0))
        fix("printing", tuple((side.title, side.source, side.text) for side in sides))
        fix("key", CardKey(self))
        fix("open_ends", tuple(end for end in self.ends if sides[end].timing not in MESA_TIMINGS))
        fix("named_teens", frozenset(side.target for side in sides if side.named_teen))

    def spell(self, end: int) -> str:
        """The card in words, with the given end first. A blank far end is left off."""
        if self.broken:
            return " + ".join(map(str, self.sides))
        if self.clue or self.sides[1 - end].effect == Effect.BLANK:
            return str(self.sides[end])
        return f"{self.sides[end]} / {self.sides[1 - end]}"

    @property
    def filler(self) -> bool:
        """Whether it only takes up a place. A Blank with a title stands for a real card."""
        return (
            self.sides == (BLANK_SIDE, BLANK_SIDE)
            and not self.broken
            and not any(side.by_hand for side in self.sides)
        )

    def actions(self, end: int) -> tuple[Side, ...]:
        """What happens when this end counts: one side, or both halves of a Broken card."""
        return self.sides if self.broken else (self.sides[end],)

    def __eq__(self, other: object) -> bool:
        return self.text == other.text if isinstance(other, Card) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.text)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Card {self.text}>"


@dataclass(eq=False, slots=True)
class CardKey:
    """What to cache a card's moves under. Equal cards may differ in title, so each has its own."""

    card: Card


def index_of(cards: Sequence[Card], card: Card) -> int:
    """Where a card is among others: the very printing if it is there, or else its first twin."""
    twins = [index for index, other in enumerate(cards) if other == card]
    return min(twins, key=lambda index: cards[index].printing != card.printing)


class Face(NamedTuple):
    """A card turned so that one end counts."""

    card: Card
    end: int
    #: Who placed it, kept only for a card that acts on its own player.
    owner: int | None = None

    @property
    def side(self) -> Side:
        """The side that counts; the first half of a Broken card."""
        return self.card.sides[self.end]

    @property
    def public(self) -> "Face":
        """The same face as the table sees it, without its owner."""
        return self if self.owner is None else Face(self.card, self.end)

    @property
    def turned(self) -> "Face":
        """The same card with its other end counting, if it has one."""
        return self._replace(end=self.card.ends[-1] - self.end)

    @property
    def ours(self) -> bool:
        """Whether we made up what happens when this end counts, wholly or in its details."""
        return any(side.ours for side in self.card.actions(self.end))

    def __str__(self) -> str:
        return self.card.spell(self.end)


CLUES: dict[str, Card] = {clue: Card((Side(clue, source="described"),)) for clue in Clue}


@dataclass(frozen=True, repr=False)
class Deck:
    """The ability cards of a game. Clues are not part of it."""

    cards: tuple[Card, ...]
    name: str = field(default="", compare=False)
    #: The effects that can be played out of turn. Everyone knows what the deck holds.
    reactions: frozenset[str] = field(init=False, compare=False)
    #: Whether any of them can be played whenever players may react.
    interrupts: bool = field(init=False, compare=False)

    def __post_init__(self) -> None:
        sides = (card.sides[end] for card in self.cards for end in card.ends)
        effects = frozenset(side.reacts_as for side in sides if side.timing in (QUICK, ACCUSATORY))
        object.__setattr__(self, "reactions", effects)
        answers = [EFFECTS[effect].term.timings[0] in (QUICK, ACCUSATORY) for effect in effects]
        object.__setattr__(self, "interrupts", not all(answers))

    @property
    def answers_cards(self) -> bool:
        """Whether a Quick side is played by hand, and so may be one that answers another card."""
        return Effect.BY_HAND in self.reactions

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __repr__(self) -> str:
        return f"<Deck of {len(self.cards)} cards>"
