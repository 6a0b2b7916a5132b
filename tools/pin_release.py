"""Record what a release does, so that the tests can hold every later one to it.

    python tools/pin_release.py tests/releases/NAME

Run it at the release, on a new folder that holds some files as people have them, in `decks`,
`scenarios`, `exercises` and `house-rules`. It adds seeded games, their saves, and what each file
was read as. It uses the public interface only. Never run it again on a recorded folder.
"""

import json
import random
import sys
from hashlib import sha256
from pathlib import Path
from typing import Any

import ggt

GAMES, MOST_MOVES, SAVED_EVERY = 36, 220, 4
RECORD = "record.json"


def digest(data: object) -> str:
    """A short fingerprint of JSON-ready data."""
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:12]


def standing(game: ggt.Game) -> dict[str, Any]:
    """What has happened in a game and how it stands. The rules that it cites may be corrected."""
    view = game.view()
    seats = [
        [
            [str(it) for it in seat.hand],
            [[it.name, it.revealed, it.alive] for it in seat.characters],
        ]
        for seat in view.players
    ]
    return {
        "round": game.round,
        "winner": game.winner,
        "events": digest([event.to_dict() | {"rule": None} for event in game.log]),
        "table": digest([game.players, game.rulings, seats, [str(it) for it in view.pile]]),
        "moves": digest([str(move) for move in game.moves()]),
    }


def cards(deck: Any) -> str:
    """A fingerprint of a deck, with its titles and sources."""
    return digest([[str(card), [[it.title, it.source] for it in card.sides]] for card in deck])


def dealt(folder: Path, deal: dict[str, Any]) -> ggt.Game:
    """The game that a record's arguments deal."""
    return ggt.new_game(**deal | {"deck": deal["deck"] and folder / deal["deck"]})


def _deal(folder: Path, seed: int) -> dict[str, Any]:
    chance, decks = random.Random(seed), sorted((folder / "decks").iterdir())
    switches = {it: list(ggt.rule(f"ruling.{it}").readings) for it in ggt.new_game().rulings}
    return {
        "players": ["Zé Maria", 'a "b"', "<i>Lia</i>"] if seed % 8 == 0 else 3 + seed % 4,
        "seed": seed,
        "double": seed % 8 == 7,
        "rulings": {it: chance.choice(keys) for it, keys in switches.items() if seed % 3 == 1},
        "deck": f"decks/{decks[seed % len(decks)].name}" if seed % 5 == 4 else None,
    }


def _game(folder: Path, seed: int) -> dict[str, Any]:
    """Play a game, mostly sensibly, and save every few."""
    deal, chance, moves = _deal(folder, seed), random.Random(seed), []
    game = dealt(folder, deal)
    while not game.over and len(moves) < MOST_MOVES:
        if len(moves) == 20 + seed and seed % SAVED_EVERY == 0:
            game.save(folder / "saves" / f"{seed}-under-way.json")
        wild = chance.random() < 0.3
        move = chance.choice(game.moves()) if wild else ggt.bots.sensible(game.view(game.to_move))
        moves.append(str(move))
        game.play(move)
    if seed in (2, 7):
        game.save(folder / "saves" / f"{seed}-played.json")
    return {"deal": deal, "moves": moves, "end": standing(game)}


READERS = {
    "decks": lambda path: cards(ggt.load_deck(path)),
    "scenarios": lambda path: standing(ggt.scenario(path)),
    "saves": lambda path: standing(ggt.load_game(path)),
    "house-rules": ggt.house_rules,
    "exercises": lambda path: repr(ggt.exercise(path)),
}


def main(folder: Path) -> None:
    """Record a release into a folder."""
    (folder / "saves").mkdir()
    games = [_game(folder, seed) for seed in range(GAMES)]
    for path in sorted((folder / "scenarios").iterdir()):
        ggt.scenario(path).save(folder / "saves" / f"{path.stem}.json")
    files = {
        f"{kind}/{path.name}": read(path)
        for kind, read in READERS.items()
        for path in sorted((folder / kind).iterdir())
    }
    lines = ",\n".join(json.dumps(game, ensure_ascii=False) for game in games)
    text = f'{{"files": {json.dumps(files, indent=1)},\n"games": [\n{lines}\n]}}\n'
    (folder / RECORD).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
