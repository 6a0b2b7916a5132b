"""Whether the mistakes that a review names are real: both moves are played to the game's end.

    python tests/benchmarks/review_verdicts.py

One seat plays sensibly but for a random move now and then. Each mistake of its review is tried
again in fresh guessed games, which sensible bots finish, so that no fitted weight is the judge.
"""

import argparse
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import process_time

import ggt
from ggt.bots.reviews import review
from ggt.bots.thinking_bot import guesses

SLIPS = 0.2


def careless_game(seed):
    game, rng = ggt.new_game(4, seed, deck=ggt.our_deck(["loud", "quiet"][seed % 2])), Random(seed)

    def policy(game):
        slips = game.to_move == 0 and rng.random() < SLIPS
        return rng.choice(game.moves()) if slips else ggt.bots.sensible(game.view(game.to_move))

    game.play_until(policy, lambda game: game.round > 40)
    return game


def real_loss(game, mistake, tries):
    then = ggt.Game(game.start.copy())
    for move in game.history()[: mistake.index]:
        then.play(move)
    side, wins = "monsters" if 0 in game.state.monster_seats else "teens", 0
    for state in islice(guesses(then.view(0), seed=-1), tries):
        for move, sign in ((mistake.better, 1), (mistake.played, -1)):
            trial = ggt.Game(state.copy())
            trial.play(move)
            wins += sign * (ggt.bots.play_out(trial).winner == side)
    return wins / tries


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--tries", type=int, default=30)
    args = parser.parse_args()
    said, real, seconds = [], [], []
    for seed in range(6_000_000, 6_000_000 + args.games):
        game, start = careless_game(seed), process_time()
        mistakes = review(game, 0).mistakes
        seconds.append(process_time() - start)
        said += [mistake.loss for mistake in mistakes]
        real += [real_loss(game, mistake, args.tries) for mistake in mistakes]
    print(f"a review takes {fmean(seconds):.1f} s, and {max(seconds):.1f} s at most")
    print(f"{len(said)} mistakes in {args.games} games, said to cost {fmean(said):.1%} each")
    print(f"played out: {fmean(real):.1%} ± {1.96 * stdev(real) / sqrt(len(real)):.1%}")


if __name__ == "__main__":
    main()
