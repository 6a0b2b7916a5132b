"""Record what a release does, so that the tests can hold every later one to it.

    python tools/pin_release.py tests/releases/NAME

Run it at the release, on a new folder that holds some files as people have them, in `decks`,
`scenarios`, `exercises` and `house-rules`. It adds seeded games, their saves, a course folder as a
reader leaves it, and what each of these was read as. It uses the public interface only, and the
controls of its pages. Never run it again on a recorded folder.

Three files are added by hand: `links.txt`, with links copied from the site; `addresses.txt`, with
the files of a built site whose names hold no digest; and `browser.json`, with its `localStorage`.
"""

import json
import os
import random
import sys
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any

import ggt
from tests.pages import click, keys, page, skip, use
from tests.table_clicks import keys_for

GAMES, MOST_MOVES, SAVED_EVERY = 36, 220, 4
#: The switches that every release has. A later one starts at the reading that they all played by.
FIRST_SWITCHES = 10
RECORD = "record.json"
VARIANTS = [
    {"hand_limit": 6, "opening_hand": 5, "terror": 1},
    {"add": ["Reviver", "Death everyone / Lanterna"], "clues_with_four": 4},
    {"replace": {"Death Susan / Acusação": "Blank"}, "remove": "Death Sam / Lanterna", "terror": 0},
]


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
    rulings = dict(islice(game.rulings.items(), FIRST_SWITCHES))
    return {
        "round": game.round,
        "winner": game.winner,
        "events": digest([event.to_dict() | {"rule": None} for event in game.log]),
        "table": digest([game.players, rulings, seats, [str(it) for it in view.pile]]),
        "moves": digest([str(move) for move in game.moves()]),
    }


def cards(deck: Any) -> str:
    """A fingerprint of a deck, with its titles and sources."""
    return digest([[str(card), [[it.title, it.source] for it in card.sides]] for card in deck])


def dealt(folder: Path, deal: dict[str, Any]) -> ggt.Game:
    """The game that a record's arguments deal."""
    deal = deal | {"deck": deal["deck"] and folder / deal["deck"]}
    if changes := deal.pop("variant", None):
        deal["deck"] = ggt.variant(**changes)
    return ggt.new_game(**deal)


def _deal(folder: Path, seed: int) -> dict[str, Any]:
    chance, decks = random.Random(seed), sorted((folder / "decks").iterdir())
    switches = {it: list(ggt.rule(f"ruling.{it}").readings) for it in ggt.new_game().rulings}
    return {
        "players": ["Zé Maria", 'a "b"', "<i>Lia</i>"] if seed % 8 == 0 else 3 + seed % 4,
        "seed": seed,
        "double": seed % 8 == 7,
        "rulings": {it: chance.choice(keys) for it, keys in switches.items() if seed % 3 == 1},
        "deck": f"decks/{decks[seed % len(decks)].name}" if seed % 5 in (1, 4) else None,
        "variant": VARIANTS[seed % len(VARIANTS)] if seed % 5 == 2 else None,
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


def _pages() -> dict[str, Any]:
    """The pages that remember something, opened as a notebook opens them."""
    return {
        "against bots": ggt.play(role="monster", seed=3),
        "refereed": ggt.play(role="referee", seed=4),
        "table": ggt.table(ggt.new_game(seed=5), remember="friday"),
        "editor": ggt.lab.Bench().editor,
        "guided game": ggt.exercise("first-game"),
        "puzzle": ggt.exercise("capture-take-the-mask"),
        "prediction": ggt.exercise("mesa-investigator-icon"),
    }


def _visit(workbook: Path) -> None:
    """Leave something on every page that remembers."""
    lab, chooser = ggt.lab.Bench(), ggt.box.chooser()
    use(chooser, "Upload a workbook or a CSV file", workbook.name, workbook.read_bytes())
    click(chooser, "Use this box")
    click(lab.house_rules, ggt.rule("ruling.troca").readings["one_card"].text)
    click(lab.house_rules, "Save our house rules")
    use(lab.house_rules, "Your group's name", "Sexta à noite")
    pages = _pages()
    use(pages["against bots"], "Bots", "random")
    for name in ("against bots", "refereed", "table"):
        for _decision in range(6):
            if name == "against bots":
                skip(pages[name])
            game = pages[name].game
            move = ggt.bots.sensible(game.view(game.to_move))
            click(pages[name], *keys_for(game, move, referee=name != "against bots"))
    for name in ("against bots", "refereed"):
        use(pages[name], "Save as", name)
        click(pages[name], "Save", "back")
    click(pages["editor"], "Later round", "Play on", "mesa")
    for _step in range(5):
        click(pages["guided game"], *keys(pages["guided game"], ".coach "))
    click(pages["puzzle"], "pile")
    click(pages["prediction"], keys(pages["prediction"], ".choice")[0])


def remembered() -> dict[str, Any]:
    """What a reader who comes back finds on each page."""
    found = {"box": cards(ggt.my_box()), "house rules": dict(ggt.house_rules())}
    found["group"] = page(ggt.lab.Bench().house_rules).select_one("label input")["value"]
    for name, panel in _pages().items():
        lists = (f"select[data-key='{key}'] [selected]" for key in ("Bots", "See as"))
        found[name] = {
            "shown": standing(panel.screen.table.game),
            "lists": [option["value"] for found in lists for option in page(panel).select(found)],
            "first try": getattr(panel, "first_try", None),
        }
    return found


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
    os.environ["GGT_COURSE"] = str(folder / "course")
    _visit(min(folder.glob("decks/*.xlsx")))
    head = json.dumps({"files": files, "course": remembered()}, indent=1).removesuffix("\n}")
    lines = ",\n".join(json.dumps(game, ensure_ascii=False) for game in games)
    text = f'{head},\n"games": [\n{lines}\n]}}\n'
    (folder / RECORD).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
