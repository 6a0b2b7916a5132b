"""How long the worst files take to refuse, and how large the saves of real games are.

Run: python tests/benchmarks/file_limits.py
"""

import random
import time

import ggt
from ggt.formats.decks import parse_deck
from ggt.formats.save_files import LARGEST_SAVE
from ggt.game.saving import loads, saved_text

GAMES = 200

DECKS = {
    "blank lines": "\n" * 999_000,
    "blank rows": "side 1\n" + ",\n" * 499_000,
    "spaces": " " * 999_000,
    "rows": "side 1\n" + "x\n" * 499_000,
    "wide rows": "side 1\n" + ("x," * 200 + "\n") * 2400,
    "titles above": ("word,;" * 3000 + "\n") * 50,
    "misspelt": "side 1,side 2\n" + "".join(f"Lantrena {n},Teleport {n}\n" for n in range(999)),
    "accents": "side 1\na" + "\u0301\u0323" * 30_000,
}
SCENARIOS = {
    "values": "pile = [" + "1," * 499_000 + "]",
    "values under the limit": "pile = [" + "1," * 49_000 + "]",
    "tables": "".join(f"[t{n}]\n" for n in range(49_000)),
    "seats": "".join(f"seats.p{n}.hand = []\n" for n in range(12_000)),
    "expectations": "".join(f"expect.hands.p{n} = 1\n" for n in range(12_000)) + "round = 0",
    "strings": "a = " + '"" ' * 330_000,
    "comments": "#\n" * 499_000 + "round = 0",
    "blank lines": "\n" * 999_000 + "round = 0",
    "escapes": 'a = "' + "\\n" * 499_000 + '"',
    "dotted key": "a" + ".a" * 40_000 + " = 1",
    "long word": f'seats.Ana.lantern = "{"é" * 499_000}"',
    "long ruling": f'rulings.troca = "{"é" * 499_000}"',
    "accents": 'turn = "a' + "\u0301\u0323" * 240_000 + '"',
    "seen cards": "seats.Ana.seen = [" + '{ cards = ["Troca", "red"] },' * 999 + "1]",
}


def refusal_time(read, text):
    start = time.process_time()
    try:
        read(text)
    except ggt.InputError:
        return time.process_time() - start
    raise AssertionError("It was accepted.")


def main():
    for name, text in DECKS.items():
        seconds = refusal_time(lambda it: parse_deck(it.encode(), "deck.csv"), text)
        print(f"{seconds:5.2f} s  deck: {name}")
    for name, text in SCENARIOS.items():
        print(f"{refusal_time(ggt.scenario, text):5.2f} s  scenario: {name}")

    saves = []
    for seed in range(GAMES):
        game, rng = ggt.new_game(6, seed, double=seed % 2 == 0), random.Random(seed)
        while not game.over:
            game.push(rng.choice(game.moves()))
        saves.append((len(data := saved_text(game).encode()), game.round, data))
    size, rounds, data = max(saves)
    start = time.process_time()
    loads(data, "game.json")
    print(f"The largest save of {GAMES} random six-player games: {size} bytes, {rounds} rounds.")
    print(f"It opens in {time.process_time() - start:.2f} s.")
    print(f"The limit is {LARGEST_SAVE / size:.0f} times its size.")


if __name__ == "__main__":
    main()
