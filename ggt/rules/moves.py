"""Moves, and the menu that decides which of them are legal."""

from typing import Any, NamedTuple

from ggt.rules.box import BLANK_MONSTER, BLANK_TEEN
from ggt.rules.cards import Card, Face, Side, in_quotes
from ggt.rules.terms import Clue, PileEnd, Verb

SLOTS = ("left", "right")


def quoted(name: str) -> str:
    """A player's name as it stands in a move: in quotes unless it is one plain word."""
    return name if name.isalnum() else in_quotes(name)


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

    verb: Verb
    card: Card | None = None
    end: int | None = None
    #: What else the move names, as text. The properties below give each kind of it a type.
    word: str | None = None
    targets: tuple[Target, ...] = ()

    @property
    def side(self) -> Side:
        """The side that counts, of a move that has a card."""
        assert self.card
        return self.card.sides[self.end or 0]

    @property
    def face(self) -> Face:
        """The card as it is turned, of a move that has one."""
        assert self.card
        return Face(self.card, self.end or 0)

    @property
    def character(self) -> str | None:
        """The character who is claimed, used, revealed or lost."""
        return self.word if self.verb in (Verb.CLAIM, Verb.USE, Verb.REVEAL, Verb.LOSE) else None

    @property
    def clues(self) -> tuple[Clue, ...]:
        """The clues of a capture."""
        return (
            tuple(map(Clue, self.word.split())) if self.word and self.verb == Verb.CAPTURE else ()
        )

    @property
    def pile_end(self) -> PileEnd | None:
        """Where a card is returned to."""
        return PileEnd(self.word) if self.word and self.verb == Verb.RETURN else None

    @property
    def bomb(self) -> int | None:
        """The place among the waiting bombs, from 0, of the one that is chosen."""
        return int(self.word.split()[1]) - 1 if self.word and self.verb == Verb.CHOOSE else None

    def __str__(self) -> str:
        if self.verb == Verb.REFEREE:
            return f"{self.verb}: {self.word}"
        targets = " and ".join(map(str, self.targets))
        if self.verb == Verb.CAPTURE:
            parts = [targets, self.word and f"with {self.word}"]
        elif self.verb in (Verb.REVEAL, Verb.LOSE):
            parts = [targets if self.word in (None, BLANK_TEEN, BLANK_MONSTER) else self.word]
        elif self.verb == Verb.CHOOSE:
            parts = [self.word, targets]
        elif self.verb in (Verb.OFFER, Verb.RETURN):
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
    """Whether two fields of a move could mean the same. None stands for anything."""
    return one is None or other is None or one == other


PASS = Move(Verb.PASS)


def choose_bomb(index: int) -> Move:
    """The move that chooses a waiting bomb."""
    return Move(Verb.CHOOSE, word=f"bomb {index + 1}")


class Menu:
    """The one test of legality: a step lists here what the deciding seat may do.

    It also says which rule forbids each of the other moves, but only `Refusals` listens.
    """

    __slots__ = ("moves",)

    #: Whether it is worth working out why a move that cannot be legal is not.
    explains = False

    def __init__(self) -> None:
        self.moves: list[Move] = []

    def add(self, move: Move, unless: str | None = None) -> None:
        """List a move, unless a rule forbids it."""
        if unless is None:
            self.moves.append(move)

    def forbid(
        self,
        rule: str,
        verb: Verb,
        card: Card | None = None,
        end: int | None = None,
        word: str | None = None,
        targets: tuple[Target, ...] = (),
    ) -> None:
        """Say that a rule forbids a move. Fields that are left empty stand for anything."""

    def completions(self, partial: Move) -> list[Move]:
        """The legal moves that a partly given move could mean."""
        found = [move for move in self.moves if _fills(move, partial)]
        if partial.card:  # the menu lists one card for all its twins
            found = [move._replace(card=partial.card) for move in found]
        if partial.verb == Verb.APPLY and partial.word and partial.targets:
            # By hand, a player and one of that player's characters are different aims.
            exact = [move for move in found if set(move.targets) == set(partial.targets)]
            return exact or [move for move in found if partial.targets[0].slot is None]
        return found


class Refusals(Menu):
    """A menu that keeps what is forbidden instead, for when somebody asks why."""

    __slots__ = ("forbidden",)

    explains = True

    def __init__(self) -> None:
        super().__init__()
        self.forbidden: list[tuple[str, Move]] = []

    def add(self, move: Move, unless: str | None = None) -> None:
        if unless is not None:
            self.forbidden.append((unless, move))

    def forbid(self, rule: str, *fields: Any, **named: Any) -> None:
        self.add(Move(*fields, **named), rule)

    def against(self, move: Move) -> tuple[str, Move] | None:
        """The first rule that was set against this move, and the moves that it was set against."""
        return next((refusal for refusal in self.forbidden if refusal[1].overlaps(move)), None)


def _fills(move: Move, partial: Move) -> bool:
    """Whether a whole move has all that a partly given one says."""
    says_no_more = (
        len(partial.targets) <= len(move.targets)
        and (partial.card is None or move.card is not None)
        and (partial.word is None or move.word is not None)
    )
    return says_no_more and partial.overlaps(move)
