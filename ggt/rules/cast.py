"""The character cards, and the teens' abilities (p. 26). The monsters' are in `monsters`."""

from enum import auto
from typing import NamedTuple

from ggt.rules.cards import Side
from ggt.rules.terms import Word

#: Stand-ins without abilities, for the characters that a scenario does not name.
BLANK_TEEN, BLANK_MONSTER = "teen", "monster"


class Ability(Word):
    """What a teen can do."""

    DRAW = auto()
    EXTORT = auto()
    SIFT = auto()
    RESIST = auto()
    SACRIFICE = auto()
    PARALYSE = auto()
    #: A teen that the manual does not describe does what a side says: on its turn, or as it dies.
    ON_TURN = auto()
    ON_DEATH = auto()


class Teen(NamedTuple):
    """A teen of the box."""

    name: str
    ability: Ability
    #: The words that are printed on the card, if an owner typed them in.
    text: str = ""
    #: What an ability that is not one of the manual's does.
    side: Side | None = None

    @property
    def rule(self) -> str:
        """The rule of their ability."""
        return "teen.own" if self.side else f"teen.{self.ability}"


class Character(NamedTuple):
    """A character card in front of a player."""

    name: str
    monster: bool = False
    revealed: bool = False
    alive: bool = True
    #: The round at whose end a temporary revival runs out.
    until: int | None = None
