"""Random play, and simulating with sensible bots: this checkout against another, in one run.

    git worktree add ../released main
    python tests/benchmarks/against_release.py ../released

Both play the same games and take turns game by game, so that a busy machine slows them alike.
Give it this checkout itself to see how far from 1 chance alone leads.
"""

import argparse
import gc
import importlib
import random
import statistics
import sys
from pathlib import Path
from time import process_time


def load(checkout):
    """The functions of a checkout's ggt, beside any that was loaded before."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "ggt"]:
        del sys.modules[name]
    sys.path.insert(0, str(checkout))
    ggt = importlib.import_module("ggt")
    assert Path(ggt.__file__).is_relative_to(checkout), f"{checkout} holds no ggt"
    engine = ggt.new_game, ggt.simulate
    for play in (at_random, simulating):  # whatever is imported late must be this checkout's too
        for seed in range(5):
            play(*engine, seed)
    return engine


def at_random(new_game, _simulate, seed):
    game, chance = new_game(4, seed), random.Random(seed)
    while moves := game.moves():
        game.play(chance.choice(moves))
    return game.winner


def simulating(_new_game, simulate, seed):
    return simulate(2, 3 + seed % 4, seed).winners


def ratio(play, engines, seeds):
    """How many times as fast the second engine is."""
    spent = [0, 0]
    for seed in seeds:
        results = set()
        for index in (0, 1) if seed % 2 else (1, 0):
            start = process_time()
            results.add(play(*engines[index], seed))
            spent[index] += process_time() - start
            gc.freeze()  # or one would pay for walking through what the other has cached
        assert len(results) == 1, f"the two play other games from seed {seed}"
    return spent[0] / spent[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path)
    engines = [load(parser.parse_args().checkout.resolve()), load(Path(__file__).parents[2])]
    gc.freeze()
    for play, games in ((at_random, 100), (simulating, 12)):
        found = [ratio(play, engines, range(games * n, games * (n + 1))) for n in range(7)]
        spread = f"{min(found):.2f} to {max(found):.2f}"
        print(f"{play.__name__}: {statistics.median(found):.2f} times as fast ({spread})")


if __name__ == "__main__":
    main()
