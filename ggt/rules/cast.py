"""The character cards, and who the teens are (p. 26). The monsters are in `monsters`."""

from typing import NamedTuple

#: Each teen and their ability. An ability's rule is ``"teen.<ability>"``.
TEENS = {
    "Susan": "draw",
    "Sam": "draw",
    "Victor": "extort",
    "Violet": "extort",
    "Kimmy": "sift",
    "Kurt": "sift",
    "Leon": "resist",
    "Lilo": "resist",
    "Mina": "sacrifice",
    "Murray": "sacrifice",
    "Dora": "paralyse",
    "Drew": "paralyse",
}

#: Stand-ins without abilities, for the characters that a scenario does not name.
BLANK_TEEN, BLANK_MONSTER = "teen", "monster"


def teens_who(*abilities: str) -> tuple[str, ...]:
    """The teens who have one of these abilities."""
    return tuple(teen for teen, ability in TEENS.items() if ability in abilities)


class Character(NamedTuple):
    """A character card in front of a player."""

    name: str
    monster: bool = False
    revealed: bool = False
    alive: bool = True
    #: The round at whose end a temporary revival runs out.
    until: int | None = None
