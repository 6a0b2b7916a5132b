"""Chance that belongs to the game: a fixed hash of seed, purpose and a counter.

Each purpose counts its own rolls, so choosing the monsters leaves the rest of the deal alone.
"""

from collections.abc import Iterable
from hashlib import blake2b
from typing import TypeVar

from ggt.rules.state import State

T = TypeVar("T")
_HASH = blake2b(digest_size=8)


def roll(s: State, purpose: str, sides: int) -> int:
    """A number from 0 up to, but not including, `sides`."""
    count = s.rolls.get(purpose, 0)
    s.rolls[purpose] = count + 1
    return _number(f"{s.seed}/{purpose}/{count}") % sides if sides > 1 else 0


def shuffled(s: State, purpose: str, items: Iterable[T], most: int | None = None) -> list[T]:
    """The items in a random order, which takes a roll for each, or only the first `most`."""
    left, first = list(items), s.rolls.get(purpose, 0)
    s.rolls[purpose], prefix = first + len(left), f"{s.seed}/{purpose}/"
    counts = range(first, first + len(left))[:most]
    return [left.pop(_number(f"{prefix}{count}") % len(left)) for count in counts]


def _number(text: str) -> int:
    digest = _HASH.copy()
    digest.update(text.encode())
    return int.from_bytes(digest.digest())
