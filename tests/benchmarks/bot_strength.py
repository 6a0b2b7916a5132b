"""The thinking bot against the sensible one: each deal is played three times, in one run.

    python tests/benchmarks/bot_strength.py --players 4 --deck quiet --games 300

Sensible bots play both sides, and then the thinking bot takes each side in turn. A game that is
cut off counts as lost. The default seeds were not used to fit or to tune anything.
"""

import argparse
from collections import Counter
from math import inf
from statistics import median
from time import process_time

import ggt
from ggt.bots.players import bluffs
from ggt.study.estimates import paired_difference, share


class Timed:
    """The thinking bot, with a count of its decisions and their CPU time."""

    decisions, seconds = 0, 0.0

    def __call__(self, view):
        start = process_time()
        move = ggt.bots.thinking(view)
        self.seconds += process_time() - start
        self.decisions += 1
        return move


def reveal_round(game):
    number = 1
    for event in game.log:
        if event.kind == "round":
            number = event.count
        elif event.kind == "unmasked":
            return number
    return inf


def habits(game, side):
    """How often one side hid, bluffed and helped."""
    seats = {
        seat
        for seat in range(len(game.players))
        if (seat in game.state.monster_seats) == (side == "monsters")
    }
    counts = Counter()
    for bluff in bluffs(game):
        if game.players.index(bluff.player) in seats:
            counts.update(bluffs=1, challenged=bluff.challenged)
    left_by = None
    for entry in game.entries()[1:]:
        if side == "monsters" and entry.seat in seats and entry.move.verb == "reveal":
            counts["showed its monster" if entry.move.word in game.deck.monsters else "hid"] += 1
        for event in entry.events if side == "teens" else ():
            if event.kind == "returned" and event.name == "top":
                left_by = event.who.seat if event.cards[0].clue else None
            elif event.kind == "drew":
                if left_by != event.who.seat and {left_by, event.who.seat} <= seats:
                    counts["clues passed on"] += 1
                left_by = None
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--double", action="store_true")
    parser.add_argument("--deck", default="quiet")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seed", type=int, default=5_000_000)
    parser.add_argument("--sides", nargs="*", default=["teens", "monsters"])
    args = parser.parse_args()
    print(args)

    def play(**bots):
        for seed in range(args.seed, args.seed + args.games):
            deck = ggt.our_deck(args.deck)
            game = ggt.new_game(args.players, seed, double=args.double, deck=deck)
            yield ggt.bots.play_out(game, **bots)

    def summary(game):
        counts = {side: habits(game, side) for side in args.sides}
        return game.winner, reveal_round(game), counts

    def timed(games):
        """The summaries of some games, and the mean time that it took to play one."""
        summaries, seconds, start = [], 0, process_time()
        for game in games:
            seconds += process_time() - start
            summaries.append(summary(game))
            start = process_time()
        return *zip(*summaries, strict=True), seconds / args.games

    before, reveals, old_counts, sensible_game = timed(play())
    teens = share(before.count("teens"), args.games - before.count(None), before.count(None))
    print(f"sensible: teens win {teens}; median reveal in round {median(reveals)}")
    print(f"  {1000 * sensible_game:.0f} ms a game")
    for side in args.sides:
        bot = Timed()
        after, reveals, counts, seconds = timed(play(**{f"{side[:-1]}_bot": bot}))
        pairs = Counter((old == side, new == side) for old, new in zip(before, after, strict=True))
        gain = paired_difference(pairs[False, True], pairs[True, False], args.games)
        rates = [f"{winners.count(side) / args.games:.1%}" for winners in (before, after)]
        print(f"thinking {side}: {rates[0]} -> {rates[1]}, {gain}; {after.count(None)} cut off")
        each = bot.seconds / bot.decisions
        print(f"  {seconds:.2f} s a game; {1000 * each:.1f} ms a decision,", end=" ")
        print(f"{each / sensible_game:.2f} sensible games; median reveal {median(reveals)}")
        for name, each_game in (("sensible", old_counts), ("thinking", counts)):
            print(f"  {name}:", dict(sum((it[side] for it in each_game), Counter())), flush=True)


if __name__ == "__main__":
    main()
