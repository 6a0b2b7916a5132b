"""The chance of winning from a position, by weights that `tools/fit_chances.py` has fitted."""

import json
from collections import defaultdict
from functools import cache
from math import exp
from typing import Any

from ggt.analysis.bots.signs import signs
from ggt.data import DATA
from ggt.rules.endings import survivors
from ggt.rules.state import State

#: Chances are whole millionths, and weights whole thousandths, so that every Python adds alike.
CERTAIN, WEIGHT = 1_000_000, 1000
#: A sign has a weight for each phase of the game.
PHASES = 4


@cache
def fitted() -> dict[str, Any]:
    """The shipped weights, with how they were made and how well they do."""
    data: dict[str, Any] = json.loads((DATA / "chances.json").read_text(encoding="utf-8"))
    return data


@cache
def weights(phase: int) -> dict[str, int]:
    """What each sign adds to the teens' log odds. One that was never met adds nothing."""
    return defaultdict(int, {sign: row[phase] for sign, row in fitted()["weights"].items()})


def phase_of(s: State) -> int:
    """0 while a monster hides. Then 1, or 2 with two teen players left, or 3 with the last."""
    if len(s.unmasked) + len(s.captured) < len(s.monster_seats):
        return 0
    return {1: 3, 2: 2}.get(len(survivors(s)), 1)


def chance(s: State, seat: int) -> int:
    """The chance, out of `CERTAIN`, that a seat's side wins a game whose secrets are all known."""
    if s.winner:
        teens = CERTAIN * (s.winner == "teens")
    else:
        odds = sum(map(weights(phase_of(s)).__getitem__, signs(s)))
        teens = round(CERTAIN / (1 + exp(-odds / WEIGHT)))
    return CERTAIN - teens if seat in s.monster_seats else teens
