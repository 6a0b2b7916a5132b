"""The chance of winning from a position, by weights that `tools/fit_chances.py` has fitted."""

import json
from collections import defaultdict
from functools import cache
from math import exp
from typing import Any

from ggt.analysis.bots.signs import signs
from ggt.data import DATA
from ggt.rules.state import State

#: Chances are whole millionths, and weights whole thousandths, so that every Python adds alike.
CERTAIN, WEIGHT = 1_000_000, 1000


@cache
def fitted() -> dict[str, Any]:
    """The shipped weights, with how they were made and how well they do."""
    data: dict[str, Any] = json.loads((DATA / "chances.json").read_text(encoding="utf-8"))
    return data


@cache
def weights(hunted: bool) -> dict[str, int]:
    """What each sign adds to the teens' log odds. One that was never met adds nothing."""
    return defaultdict(int, {sign: pair[hunted] for sign, pair in fitted()["weights"].items()})


def hunted(s: State) -> bool:
    """Whether every monster has been found, after which the signs weigh differently."""
    return len(s.unmasked) + len(s.captured) == len(s.monster_seats)


def chance(s: State, seat: int) -> int:
    """The chance, out of `CERTAIN`, that a seat's side wins a game whose secrets are all known."""
    if s.winner:
        teens = CERTAIN * (s.winner == "teens")
    else:
        odds = sum(map(weights(hunted(s)).__getitem__, signs(s)))
        teens = round(CERTAIN / (1 + exp(-odds / WEIGHT)))
    return CERTAIN - teens if seat in s.monster_seats else teens
