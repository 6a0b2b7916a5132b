"""Fit the weights of the win chance on self-play, and measure it on other games.

    python tools/fit_chances.py

It writes ggt/data/chances.json, in about ten minutes on one core. Run it after a change to the
rules, to the sensible bot or to the signs.
"""

import argparse
import json
import re
from collections.abc import Iterator
from random import Random
from statistics import fmean

import numpy as np

import ggt
from ggt.analysis.bots import chances, sensible
from ggt.analysis.bots.guesses import outlook
from ggt.analysis.bots.playing import MOST_ROUNDS
from ggt.analysis.bots.signs import signs
from ggt.data import DATA

#: The tables that are dealt in turn, as players and double mode. The two decks alternate too.
TABLES = [(players, False) for players in (4, 4, 4, 4, 3, 5, 6, 4, 3, 5)] + [(6, True)]
FITTED_SEEDS, HELD_OUT_SEEDS = 1_000_000, 2_000_000
#: How often a player slips into a random move, so that the fit sees what bad moves lead to.
SLIPS = 0.04
#: The share of positions that are kept.
KEPT = 0.2
#: A position's target is this much of the next one's target, and the rest the next one's chance.
LAMBDA = 0.7
#: How hard a weight is pulled to zero, and to the same sign's weight in the other phase.
TO_ZERO, TOGETHER = 5, 40


def deal(seed: int) -> ggt.Game:
    """The game of a seed."""
    players, double = TABLES[seed % len(TABLES)]
    deck = ggt.our_deck("quiet" if seed % 2 else "loud")
    return ggt.new_game(players, seed, double=double, deck=deck)


def self_play(game: ggt.Game, slips: float) -> Iterator[None]:
    """Let sensible bots play, and pause before each move."""
    rng = Random(game.seed)
    while not game.over and game.round <= MOST_ROUNDS:
        yield
        moves = game.moves()
        if len(moves) == 1:
            game.play(moves[0])
        elif rng.random() < slips:
            verb = rng.choice(sorted({move.verb for move in moves}))
            game.play(rng.choice([move for move in moves if move.verb == verb]))
        else:
            game.play(sensible(game.view(game.to_move)))


def fit(games: int) -> dict[str, list[int]]:
    """Each sign's two weights: logistic regression on TD(lambda) targets, by Newton's method."""
    columns: dict[str, int] = {}
    rows, hunted, won, left = [], [], [], []
    for seed in range(FITTED_SEEDS, FITTED_SEEDS + games):
        game, rng, first = deal(seed), Random(seed), len(rows)
        for _move in self_play(game, SLIPS):
            if game.resting and rng.random() < KEPT:
                found = [columns.setdefault(sign, len(columns)) for sign in signs(game.state)]
                rows.append(np.array(found, np.int16))
                hunted.append(chances.hunted(game.state))
        won += [{"teens": 1, "monsters": 0, None: 0.5}[game.winner]] * (len(rows) - first)
        left += reversed(range(len(rows) - first))

    size, phase, to_end = len(columns), np.array(hunted), np.array(left)
    x = np.zeros((len(rows), 2 * size), np.float32)
    for at, row in enumerate(rows):
        x[at] = np.bincount(row + size * phase[at], minlength=2 * size)
    pull = np.kron(TOGETHER * np.array([[1, -1], [-1, 1]]) + TO_ZERO * np.eye(2), np.eye(size))
    weights, target = np.zeros(2 * size), np.array(won, float)
    backwards = [np.flatnonzero(to_end == steps) for steps in range(1, max(left) + 1)]
    for step in range(24):
        chance = 1 / (1 + np.exp(-(x @ weights.astype(np.float32))))
        for at in backwards if step > 2 else ():
            target[at] = (1 - LAMBDA) * chance[at + 1] + LAMBDA * target[at + 1]
        if step < 4 or step % 6 == 0:  # it is slow, and changes little
            curvature = (x.T * (chance * (1 - chance))) @ x + pull
        slope = x.T @ (target - chance).astype(np.float32) - pull @ weights
        weights += np.linalg.solve(curvature, slope)
    pairs = np.rint(chances.WEIGHT * weights).astype(int).reshape(2, size).T
    return {sign: pairs[column].tolist() for sign, column in sorted(columns.items())}


def calibrate(games: int) -> dict[str, object]:
    """Set the chance that a review gives one seat, as each round begins, against who then won."""
    points = []
    for seed in range(HELD_OUT_SEEDS, HELD_OUT_SEEDS + games):
        game, by_round = deal(seed), {}
        seat = Random(seed).randrange(len(game.players))
        for _move in self_play(game, slips=0):
            if game.round not in by_round:
                by_round[game.round] = outlook(game.view(seat))
        won = (game.winner == "monsters") == (seat in game.state.monster_seats)
        points += [(chance, won, seed) for chance in by_round.values() if game.over]
    bins = []
    for tenth in range(10):
        if near := [it for it in points if min(int(10 * it[0]), 9) == tenth]:
            predicted, observed, seeds = zip(*near, strict=True)
            means = round(fmean(predicted), 3), round(fmean(observed), 3)
            bins.append([*means, len(near), len(set(seeds))])
    brier = fmean((chance - won) ** 2 for chance, won, _seed in points)
    return {"held_out_games": games, "brier": round(brier, 3), "calibration": bins}


def main() -> None:
    """Fit, measure and write."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=9000)
    parser.add_argument("--held-out", type=int, default=1000)
    args = parser.parse_args()
    data = chances.fitted()
    data["command"] = f"python tools/fit_chances.py --games {args.games} --held-out {args.held_out}"
    data["weights"] = fit(args.games)
    chances.weights.cache_clear()
    data |= calibrate(args.held_out)
    text = json.dumps(data, indent=1, sort_keys=True)
    one_row_a_line = re.sub(r"\[[^\[\]]*\]", lambda row: json.dumps(json.loads(row[0])), text)
    (DATA / "chances.json").write_text(one_row_a_line + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
