"""Moves, and the menu that decides which of them are legal."""

from typing import NamedTuple

from ggt.rules.cards import Card
from ggt.rules.cast import BLANK_MONSTER, BLANK_TEEN

SLOTS = ("left", "right")


def quoted(name: str) -> str:
    """A player's name as it stands in a move: in quotes unless it is one plain word."""
    return name if name.isalnum() else '"' + name.replace('"', '""') + '"'


class Target(NamedTuple):
    """A player or, with a slot, one of that player's two characters."""

    seat: int
    player: str
    slot: int | None = None

    def __str__(self) -> str:
        name = quoted(self.player)
        return name if self.slot is None else f"{name} {SLOTS[self.slot]}"

    def overlaps(self, other: "Target") -> bool:
        """Whether both could mean the same thing."""
        return self.seat == other.seat and _agree(self.slot, other.slot)


class Move(NamedTuple):
    """One decision. ``str(move)`` is text that `Game.play` accepts."""

    verb: str
    card: Card | None = None
    end: int | None = None
    #: A character's name, a set of clues, a bomb's number, "top" or "bottom".
    word: str | None = None
    targets: tuple[Target, ...] = ()

    def __str__(self) -> str:
        targets = " and ".join(map(str, self.targets))
        if self.verb == "capture":
            parts = [targets, self.word and f"with {self.word}"]
        elif self.verb in ("reveal", "lose"):
            parts = [targets if self.word in (None, BLANK_TEEN, BLANK_MONSTER) else self.word]
        elif self.verb == "choose":
            parts = [self.word, targets]
        elif self.verb in ("offer", "return"):
            place = self.word or targets
            parts = [self.card.text if self.card else None, place and f"to {place}"]
        else:
            thing = self.card.spell(self.end or 0) if self.card else self.word
            parts = [thing, targets and f"on {targets}"]
        return " ".join([self.verb, *(part for part in parts if part)])

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def overlaps(self, other: "Move") -> bool:
        """Whether both could mean the same move. A field left empty stands for anything."""
        few, many = sorted((self.targets, other.targets), key=len)
        return (
            self.verb == other.verb
            and _agree(self.card, other.card)
            and _agree(self.end, other.end)
            and _agree(self.word, other.word)
            and all(any(target.overlaps(match) for match in many) for target in few)
        )


def _agree(one: object, other: object) -> bool:
    return one is None or other is None or one == other


PASS = Move("pass")


class Menu:
    """The one test of legality: what the deciding seat may do, and which rule bars the rest.

    A barred move may leave fields empty, and then bars every way of filling them in.
    """

    __slots__ = ("bars", "moves")

    def __init__(self) -> None:
        self.moves: list[Move] = []
        self.bars: list[tuple[str, Move]] = []

    def add(self, move: Move, unless: str | None = None) -> None:
        """List a move, unless a rule forbids it."""
        if unless is None:
            self.moves.append(move)
        else:
            self.bars.append((unless, move))

    def completions(self, partial: Move) -> list[Move]:
        """The legal moves that a partly given move could mean."""
        return [move for move in self.moves if _fills(move, partial)]

    def bar(self, move: Move) -> str | None:
        """The first rule that was set against this move."""
        return next((rule for rule, barred in self.bars if barred.overlaps(move)), None)


def _fills(move: Move, partial: Move) -> bool:
    says_no_more = (
        len(partial.targets) <= len(move.targets)
        and (partial.card is None or move.card is not None)
        and (partial.word is None or move.word is not None)
    )
    return says_no_more and partial.overlaps(move)
