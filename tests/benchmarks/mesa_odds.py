"""The Mesa's odds against plain enumeration: ``python -m tests.benchmarks.mesa_odds [CARDS...]``.

Plain enumeration walks the tree of orders, so it opens their shared first cards only once.
Times are CPU seconds, and both sides use the same engine and policy.
"""

import sys
from time import process_time

import ggt
from ggt.lab.odds import OddsPolicy
from tests.plain_odds import plain_odds

MOST_FOR_PLAIN = 8

#: Different cards of our deck that all act on the Mesa. Each size takes the first so many.
CARDS = [
    *("Death Kurt", "Death Investigator", "Bomb 1 Death Investigator", "Kit de Desarme"),
    *("Death Dora", "Draw everyone", "Death left", "Normal Lanterna strong", "Death right"),
    *("Death Susan", "Draw 2 Investigator", "Death Investigator piercing"),
]
SEATS = {
    "Ana": ["Kurt vest", "Susan"],
    "Bia": ["Dora", "Leon"],
    "Caio": ["Murray", "Sam"],
    "Duda": ["Victor", "Kimmy"],
    "Enzo": ["Violet", "Drew"],
    "Flor": ["Lilo", "Rei de Amarelo"],
}


def timed(function, *arguments, **options):
    began = process_time()
    return function(*arguments, **options), process_time() - began


def main(sizes):
    seats = {name: {"characters": pair} for name, pair in SEATS.items()}
    for size in sizes:
        game = ggt.scenario(phase="mesa", mesa=CARDS[:size], seats=seats)
        odds, merged = timed(ggt.mesa_odds, game, sacrifice="always", progress=lambda share: None)
        line = f"{size:2} cards, {len(odds):3} outcomes: merged {merged:6.2f} s"
        if size <= MOST_FOR_PLAIN:
            expected, plain = timed(plain_odds, game, OddsPolicy("always"))
            assert odds == expected
            line += f", plain {plain:6.2f} s, {plain / merged:4.1f} times as fast"
        print(line, flush=True)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [6, 8, 9])
