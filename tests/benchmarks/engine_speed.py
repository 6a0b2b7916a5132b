"""Random play and mid-game copies: ggt beside three published engines, in one run.

    pip install ".[benchmarks]"
    python tests/benchmarks/engine_speed.py

A decision is: list the legal moves, pick one at random, play it. Only decisions with two or more
options are counted, but the time is all the CPU time, dealing and forced moves included. The
engines take turns in short slices, so that a busy machine slows them alike.
"""

import argparse
import importlib
import random
import statistics
from itertools import count
from time import process_time

import ggt


class Ggt:
    name = "ggt, 4 players"

    def __init__(self, seed):
        self.game = ggt.new_game(4, seed)

    def options(self):
        return self.game.moves()

    def play(self, move):
        self.game.play(move)

    def copy(self):
        return self.game.copy()


class UnoEnvironment:
    name = "RLCard UNO environment"
    env = None

    def __init__(self, seed):
        if UnoEnvironment.env is None:
            UnoEnvironment.env = importlib.import_module("rlcard").make("uno")
        self.env.game.np_random.seed(seed)
        self.state, _ = self.env.reset()

    def options(self):
        return [] if self.env.is_over() else list(self.state["legal_actions"])

    def play(self, action):
        self.state, _ = self.env.step(action)


class UnoRules:
    name = "RLCard UNO rules class, 4 players"
    game = None

    def __init__(self, seed):
        if UnoRules.game is None:
            UnoRules.game = importlib.import_module("rlcard.games.uno.game").UnoGame(num_players=4)
        self.game.np_random.seed(seed)
        self.state, _ = self.game.init_game()

    def options(self):
        return [] if self.game.is_over() else self.state["legal_actions"]

    def play(self, action):
        self.state, _ = self.game.step(action)


class Catan:
    name = "Catanatron, 4 players"

    def __init__(self, seed):
        catanatron = importlib.import_module("catanatron")
        self.limit = catanatron.game.TURNS_LIMIT
        players = [catanatron.RandomPlayer(colour) for colour in catanatron.Color]
        self.game = catanatron.Game(players, seed=seed + 1)

    def options(self):
        over = self.game.winning_color() or self.game.state.num_turns >= self.limit
        return [] if over else self.game.state.playable_actions

    def play(self, action):
        self.game.execute(action)

    def copy(self):
        return self.game.copy()


class Dominoes:
    name = "OpenSpiel block dominoes (Python)"
    rules = None

    def __init__(self, seed):
        if Dominoes.rules is None:
            importlib.import_module("open_spiel.python.games.block_dominoes")
            Dominoes.rules = importlib.import_module("pyspiel").load_game("python_block_dominoes")
        self.state, self.rng = self.rules.new_initial_state(), random.Random(seed)

    def options(self):
        while self.state.is_chance_node():
            actions, weights = zip(*self.state.chance_outcomes(), strict=True)
            self.state.apply_action(self.rng.choices(actions, weights)[0])
        return [] if self.state.is_terminal() else self.state.legal_actions()

    def play(self, action):
        self.state.apply_action(action)


def play(engine, seed, most=None):
    """Play a game, or its first moves. Returns it, its length and its real decisions."""
    game, rng, moves, real = engine(seed), random.Random(seed), 0, 0
    while moves != most and (options := game.options()):
        game.play(rng.choice(options))
        moves += 1
        real += len(options) > 1
    return game, moves, real


def decisions_per_second(engine, seeds, seconds):
    start, decisions = process_time(), 0
    while process_time() - start < seconds:
        decisions += play(engine, next(seeds))[2]
    return decisions / (process_time() - start)


def copy_microseconds(engine, share, games=20, copies=2000):
    """The median cost of a copy, that far through a game."""
    costs = []
    for seed in range(games):
        game = play(engine, seed, int(share * play(engine, seed)[1]))[0]
        start = process_time()
        for _ in range(copies):
            game.copy()
        costs.append(1e6 * (process_time() - start) / copies)
    return statistics.median(costs)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--slices", type=int, default=15, help="one-second slices for each engine")
    slices = parser.parse_args().slices
    seeds = {engine: count() for engine in (Ggt, UnoEnvironment, UnoRules, Catan, Dominoes)}
    rates = {engine: [] for engine in seeds}
    for engine in seeds:
        play(engine, 0)  # imports and caches
    for _ in range(slices):
        for engine in seeds:
            rates[engine].append(decisions_per_second(engine, seeds[engine], 1))
    for engine, measured in rates.items():
        ratios = [ours / theirs for ours, theirs in zip(rates[Ggt], measured, strict=True)]
        print(
            f"{engine.name:36}{statistics.median(measured):9,.0f} decisions/s   "
            f"ggt is {statistics.median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})"
        )
    middle, late = copy_microseconds(Ggt, 0.5), copy_microseconds(Ggt, 0.95)
    catan = copy_microseconds(Catan, 0.5)
    print(f"copy() half way: {middle:.1f} us, {middle / catan:.2f} of Catanatron's {catan:.1f} us")
    print(f"copy() at 95%:   {late:.1f} us, {late / middle:.2f} of half way")


if __name__ == "__main__":
    main()
