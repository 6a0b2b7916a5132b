"""Cards as data: a small vocabulary of effects, targets and timings (pp. 12-22, 34-35)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

NORMAL, BOMB, VISIBLE, QUICK, ACCUSATORY = "normal", "bomb", "visible", "quick", "accusatory"
MESA_TIMINGS = (NORMAL, BOMB)
ANY_TIMING = (NORMAL, BOMB, VISIBLE, QUICK)

#: Whom a side can be aimed at, besides a named teen. Left and right are the Investigator's.
TARGETS = ("chosen", "investigator", "left", "right", "everyone", "self")

#: How much of a side is the manual's. "printed" is for cards copied from a real box.
SOURCES = ("described", "named", "ours", "printed")


class Term(NamedTuple):
    """What one effect allows. The first timing and the first target are its defaults."""

    name: str
    timings: tuple[str, ...]
    targets: tuple[str, ...] = ("",)
    most: int = 1


_OPENLY = (VISIBLE, QUICK, NORMAL, BOMB)
_ACCUSING = (ACCUSATORY, VISIBLE, NORMAL, BOMB)
_ANOTHER = ("chosen", "investigator", "left", "right")

VOCABULARY = {
    "kill": Term("Death", ANY_TIMING, TARGETS, most=2),  # 2: all of that player's teens
    "defuse": Term("Kit de Desarme", (NORMAL, VISIBLE, QUICK)),
    "draw": Term("Draw", ANY_TIMING, TARGETS, most=5),
    "discard": Term("Discard", ANY_TIMING, TARGETS, most=5),
    "paralyse": Term("Lanterna", _OPENLY, TARGETS),
    "protect": Term("Proteção", _OPENLY, (*_ANOTHER, "self")),
    "revive": Term("Reviver", _OPENLY, TARGETS),
    "revive_all": Term("Mass Revive", _OPENLY, most=4),  # the rounds that it lasts
    "phone": Term("Telefone", _OPENLY, ("chosen",)),
    "swap": Term("Troca", _OPENLY, _ANOTHER),
    "extort": Term("Extort", _OPENLY, _ANOTHER, most=5),
    "accuse": Term("Acusação", _ACCUSING, TARGETS),
    "threaten": Term("Ameaça", _ACCUSING, ("chosen",)),
    "mask": Term("Máscara", (QUICK,)),
    "invert": Term("Invert", (QUICK,)),
    "blank": Term("Blank", (NORMAL,)),
}

COLOURS = ("red", "green", "blue")
JOKER = "joker"


class Drawn:
    """Draws itself at the end of a notebook cell."""

    __slots__ = ()

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        from ggt.draw.display import bundle

        return bundle(self)


@dataclass(frozen=True, slots=True)
class Side:
    """One action printed on a card. A clue is a side whose effect is its colour."""

    effect: str
    timing: str = NORMAL
    target: str = ""
    amount: int = 1
    fuse: int = 0
    piercing: bool = False
    strong: bool = False
    secret: bool = False
    title: str = field(default="", compare=False)
    source: str = field(default="ours", compare=False)

    def __str__(self) -> str:
        """Spell the side out, leaving off whatever is the default for its effect."""
        term = VOCABULARY.get(self.effect)
        if term is None:
            return self.effect
        words = []
        if self.timing == BOMB:
            words.append(f"Bomb {self.fuse}")
        elif self.timing != term.timings[0]:
            words.append(self.timing.capitalize())
        words.append(term.name)
        if self.amount != 1:
            words.append(str(self.amount))
        if self.target != term.targets[0]:
            words.append("Investigator" if self.target == "investigator" else self.target)
        words += [mark for mark in ("piercing", "strong", "secret") if getattr(self, mark)]
        return " ".join(words)

    @property
    def named_teen(self) -> str | None:
        """The teen that this side kills by name, if any."""
        return self.target if self.target and self.target not in TARGETS else None


BLANK_SIDE = Side("blank")


def _print_order(side: Side) -> tuple[bool, bool, str]:
    return side.effect == "blank", side.timing not in MESA_TIMINGS, str(side)


@dataclass(frozen=True, slots=True, repr=False)
class Card(Drawn):
    """A card: two ends to choose between, two halves of a Broken card, or one clue.

    Cards that do the same are equal, and nothing in the game can tell them apart.
    """

    sides: tuple[Side, ...] = field(compare=False)
    broken: bool = field(default=False, compare=False)
    text: str = field(init=False)
    #: The ways in which the card can be turned, as indexes into `sides`.
    ends: tuple[int, ...] = field(init=False, compare=False)
    #: The colour of a clue, or None for an ability card.
    clue: str | None = field(init=False, compare=False)

    def __post_init__(self) -> None:
        if not self.broken:
            object.__setattr__(self, "sides", tuple(sorted(self.sides, key=_print_order)))
        one_way = self.broken or self.sides[0] == self.sides[-1]
        object.__setattr__(self, "ends", (0,) if one_way else (0, 1))
        object.__setattr__(self, "clue", self.sides[0].effect if len(self.sides) == 1 else None)
        object.__setattr__(self, "text", self.spell(0))

    def spell(self, end: int) -> str:
        """The card in words, with the given end first. A blank far end is left off."""
        if self.broken:
            return " + ".join(map(str, self.sides))
        if self.clue or self.sides[1 - end].effect == "blank":
            return str(self.sides[end])
        return f"{self.sides[end]} / {self.sides[1 - end]}"

    def actions(self, end: int) -> tuple[Side, ...]:
        """What happens when this end counts: one side, or both halves of a Broken card."""
        return self.sides if self.broken else (self.sides[end],)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Card {self.text}>"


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

    def __str__(self) -> str:
        return self.card.spell(self.end)


BLANK = Card((BLANK_SIDE, BLANK_SIDE))
CLUES = {colour: Card((Side(colour, source="described"),)) for colour in (*COLOURS, JOKER)}


@dataclass(frozen=True, repr=False)
class Deck:
    """The ability cards of a game. Clues are not part of it."""

    cards: tuple[Card, ...]
    name: str = field(default="", compare=False)
    #: The effects that can be played out of turn. Everyone knows what the deck holds.
    reactions: frozenset[str] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        sides = (card.sides[end] for card in self.cards for end in card.ends)
        effects = frozenset(side.effect for side in sides if side.timing in (QUICK, ACCUSATORY))
        object.__setattr__(self, "reactions", effects)

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __repr__(self) -> str:
        return f"<Deck of {len(self.cards)} cards>"
