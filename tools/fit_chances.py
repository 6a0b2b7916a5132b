"""Fit the weights of the win chance on self-play, and measure it on other games.

    python tools/fit_chances.py

It writes ggt/data/chances.json, in about ten minutes on one core. Run it after a change to the
rules, to the sensible bot or to the signs.
"""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

import ggt
from ggt.bots import features
from ggt.bots.features import features_of
from ggt.bots.players import MOST_ROUNDS, sensible
from ggt.bots.thinking_bot import outlook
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
#: How hard a weight is pulled to zero, and to the same sign's weight in the other phases.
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


class Positions(NamedTuple):
    """Positions of many games, in the order in which they came up."""

    signs: list[str]
    #: For each position: how often it has each sign, its phase, whether the teens went on to win,
    #: and how many positions of its game follow it.
    counts: np.ndarray
    phases: np.ndarray
    won: np.ndarray
    left: np.ndarray


def gather(games: int) -> Positions:
    """Some of the positions of self-play."""
    rows, phases, won, left = [], [], [], []
    for seed in range(FITTED_SEEDS, FITTED_SEEDS + games):
        game, rng, first = deal(seed), Random(seed), len(rows)
        for _move in self_play(game, SLIPS):
            if game.resting and rng.random() < KEPT:
                rows.append(tuple(map(sys.intern, features_of(game.state))))
                phases.append(features.phase_of(game.state))
        won += [{"teens": 1, "monsters": 0, None: 0.5}[game.winner]] * (len(rows) - first)
        left += reversed(range(len(rows) - first))
    columns = {sign: at for at, sign in enumerate(sorted(set().union(*rows)))}
    counts = np.zeros((len(rows), len(columns)), np.int8)
    for at, row in enumerate(rows):
        counts[at] = np.bincount([columns[sign] for sign in row], minlength=len(columns))
    return Positions(list(columns), counts, np.array(phases), np.array(won, float), np.array(left))


def fit(seen: Positions) -> dict[str, list[int]]:
    """Each sign's weights: logistic regression on TD(lambda) targets, by Newton's method."""
    size, n = len(seen.signs), features.PHASES
    masks = [seen.phases == phase for phase in range(n)]
    parts = [(mask, seen.counts[mask].astype(float)) for mask in masks]
    pull = np.kron(TOGETHER * (n * np.eye(n) - 1) / (n - 1) + TO_ZERO * np.eye(n), np.eye(size))
    backwards = [np.flatnonzero(seen.left == steps) for steps in range(1, seen.left.max() + 1)]
    weights, target, chance = np.zeros((n, size)), seen.won.copy(), np.zeros(len(seen.won))
    for step in range(24):
        for (mask, x), row in zip(parts, weights, strict=True):
            chance[mask] = 1 / (1 + np.exp(-x @ row))
        for at in backwards if step > 2 else ():
            target[at] = (1 - LAMBDA) * chance[at + 1] + LAMBDA * target[at + 1]
        if step < 4 or step % 6 == 0:  # it is slow, and changes little
            curvature = pull + sum(
                np.kron(np.diag(one), (x.T * (chance * (1 - chance))[mask]) @ x)
                for (mask, x), one in zip(parts, np.eye(n), strict=True)
            )
        slope = np.concatenate([x.T @ (target - chance)[mask] for mask, x in parts])
        weights += np.linalg.solve(curvature, slope - pull @ weights.ravel()).reshape(n, size)
    whole = np.rint(features.WEIGHT * weights.T).astype(int).tolist()
    return dict(zip(seen.signs, whole, strict=True))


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
    data = features.fitted()
    data["command"] = f"python tools/fit_chances.py --games {args.games} --held-out {args.held_out}"
    data["weights"] = fit(gather(args.games))
    features.weights.cache_clear()
    data |= calibrate(args.held_out)
    text = json.dumps(data, indent=1, sort_keys=True)
    one_row_a_line = re.sub(r"\[[^\[\]]*\]", lambda row: json.dumps(json.loads(row[0])), text)
    (DATA / "chances.json").write_text(one_row_a_line + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
