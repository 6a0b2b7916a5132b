"""Random games over every player count, monster and reading.

The property tests play a few. To play many and count how they end:

    python tools/random_play.py 100000
"""

import random
import statistics
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import product

import ggt
from ggt.rules import MANUAL
from ggt.rules.box import READINGS
from ggt.rules.cards import BLANK_SIDE, BOMB, Card, Deck, Side
from ggt.rules.effects import VOCABULARY
from ggt.rules.moves import Move

#: The rules set no round limit, so a game is cut off, unfinished, after this many moves.
MOST_MOVES = 20_000

TABLES = [(3, False), (4, False), (5, False), (6, False), (6, True)]
SETUPS = list(product(MANUAL.monsters, TABLES))


def wild_deck(rng: random.Random) -> Deck:
    """A deck drawn from the whole vocabulary, with combinations that ours does not have."""
    marks = random.Random(repr(rng.getstate()))

    def side(timing: str | None = None) -> Side:
        effects = [it for it, term in VOCABULARY.items() if timing in (None, *term.timings)]
        effects.remove("by_hand")  # random moves by hand would drown the rest
        effect = rng.choice([it for it in effects if not (timing and it in ("mask", "invert"))])
        term = VOCABULARY[effect]
        timing = timing or rng.choice(term.timings)
        return Side(
            effect,
            timing,
            rng.choice(term.targets),
            rng.randint(1, term.most),
            fuse=2 if timing == BOMB else 0,
            piercing=effect == "kill" and rng.random() < 0.3,
            strong=effect == "paralyse" and rng.random() < 0.3,
            secret=marks.random() < 0.3,
        )

    named = [Card((Side("kill", target=teen), side())) for teen in MANUAL.teens]
    broken = [Card((first := side(), side(first.timing)), broken=True) for _ in range(8)]
    accusations = [Card((Side("accuse", "accusatory", "chosen"), BLANK_SIDE))] * 3
    return Deck((*named, *broken, *accusations, *(Card((side(), side())) for _ in range(22))))


def dealt(seed: int, wild: bool = False) -> ggt.Game:
    """The game of that number. Every other run through the setups has random readings."""
    rng = random.Random(seed)
    run, index = divmod(seed, len(SETUPS))
    monster, (players, double) = SETUPS[index]
    rulings = {key: rng.choice(readings) for key, readings in READINGS.items() if run % 2}
    deck = wild_deck(rng) if wild else None
    return ggt.new_game(
        players, seed, monsters=[monster], double=double, rulings=rulings, deck=deck
    )


def playing(game: ggt.Game, most: int = MOST_MOVES) -> Iterator[Move]:
    """Play at random, yielding each move just before it is played."""
    rng = random.Random(game.seed)
    for _ in range(most):
        if game.over:
            return
        move = rng.choice(game.moves())
        yield move
        game.play(move)


def main(games: int) -> None:
    """Play that many games, and print their endings and lengths."""
    endings: Counter[str] = Counter()
    rounds, moves = [], []
    for seed in range(games):
        game = dealt(seed)
        moves.append(sum(1 for _ in playing(game)))
        rounds.append(game.round)
        endings[game.latest.events[-1].rule if game.over else "unfinished"] += 1
    print(f"{games} games: {dict(endings)}")
    for name, lengths in (("rounds", rounds), ("moves", moves)):
        percentiles = statistics.quantiles(lengths, n=100)
        print(
            f"{name}: least {min(lengths)}, median {percentiles[49]:.0f},"
            f" mean {statistics.mean(lengths):.1f}, 99th percentile {percentiles[98]:.0f},"
            f" most {max(lengths)}"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]))
