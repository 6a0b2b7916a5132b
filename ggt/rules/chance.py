"""Chance that belongs to the game: a fixed hash of seed, purpose and a counter.

Each purpose counts its own rolls, so choosing the monsters leaves the rest of the deal alone.
"""

from collections.abc import Iterable
from hashlib import blake2b
from typing import TypeVar

from ggt.rules.state import State

T = TypeVar("T")


def roll(s: State, purpose: str, sides: int) -> int:
    """A number from 0 up to, but not including, `sides`."""
    count = s.rolls.get(purpose, 0)
    s.rolls[purpose] = count + 1
    digest = blake2b(f"{s.seed}/{purpose}/{count}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big") % sides


def shuffled(s: State, purpose: str, items: Iterable[T]) -> list[T]:
    """The items in a random order."""
    left = list(items)
    return [left.pop(roll(s, purpose, size)) for size in range(len(left), 0, -1)]
