"""`ggt.discover` against 200 sensible games: ``python -m tests.benchmarks.discovery [SEEDS]``.

The goal is a capture in the round of the reveal. A time is of the whole call, shrinking included.
"""

import sys
from statistics import median

import ggt
from tests.benchmarks.mesa_odds import timed

GOAL = {"in_order": ["terror.start", "end.capture"]}


def main(seeds):
    ggt.simulate(5, jobs=1)
    _results, games = timed(ggt.simulate, 200, jobs=1, progress=lambda *_done: None)
    ratios = []
    for seed in seeds:
        found, seconds = timed(ggt.discover, GOAL, seed=seed)
        ratios.append(seconds / games)
        print(f"seed {seed}: {len(found.lines)} ways, in {ratios[-1]:.2f} of the games' time")
    print(f"median {median(ratios):.2f}, and {sum(ratio <= 1 for ratio in ratios)} at 1 or less")


if __name__ == "__main__":
    main([int(seed) for seed in sys.argv[1:]] or [0, *range(100, 120)])
