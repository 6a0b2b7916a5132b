"""``ggt simulate``: games between bots, and what they came to."""

import argparse
import json
import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from tqdm import tqdm

from ggt.cli import INTERRUPTED
from ggt.errors import InputError
from ggt.formats.decks import box_of, our_deck
from ggt.formats.files import path_of, unwritable, write_atomically
from ggt.formats.sheets import sheet_text
from ggt.game.dealing import variant
from ggt.game.view import Bot
from ggt.rules.box import Box
from ggt.rules.setup import DOUBLE_PLAYERS
from ggt.study.large_runs import NAMED_BOTS
from ggt.study.results import TABLES, TableRow
from ggt.study.simulation import simulate
from ggt.text.card_text import OUR_DECKS
from ggt.text.catalogue import _
from ggt.text.names import lookup, short
from ggt.text.rulebook import changed_numbers


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    add = parser.add_argument
    add("--games", type=int, default=100, metavar="N", help=_("how many games (default: 100)"))
    add("--players", type=int, metavar="P", help=_("how many players, 3 to 6 (default: 4)"))
    add("--seed", type=int, default=0, metavar="S", help=_("which deals to play (default: 0)"))
    add("--jobs", type=int, default=1, metavar="J", help=_("how many processes (default: 1)"))
    add("--json", action="store_true", help=_("print the results as JSON"))
    add("--double", action="store_true", help=_("Assombro em Dobro: six players, two monsters"))
    add("--monster", action="append", metavar=_("NAME"), help=_("always deal this monster"))
    deck = _("loud or quiet, which are ours, or your own workbook or CSV file")
    add("--deck", metavar=_("DECK"), help=deck)
    several = partial(add, action="append", default=[])
    several(
        "--ruling",
        metavar=_("SWITCH=READING"),
        help=_("read a ruling differently, as in troca=one_card"),
    )
    several("--number", metavar=_("NAME=N"), help=_("change a number, as in hand_limit=6"))
    several("--add", metavar=_("CARD"), help=_("add a card to the deck"))
    several("--remove", metavar=_("CARD"), help=_("take a card out of the deck"))
    several("--replace", metavar=_("OLD=NEW"), help=_("put one card in the place of another"))
    add("--teen-bot", choices=NAMED_BOTS, default="sensible", help=_("who plays the teens"))
    add("--monster-bot", choices=NAMED_BOTS, default="sensible", help=_("who plays the monster"))
    several("--bot", metavar=_("PLAYER=BOT"), help=_("who plays one seat, as in Ana=random"))
    add("--csv-games", metavar=_("FILE"), help=_("write a row for each game"))
    add("--csv-events", metavar=_("FILE"), help=_("write a row for each event"))
    add("--overwrite", action="store_true", help=_("replace those files if they exist"))


def run(args: argparse.Namespace) -> int:
    """Play the games and print the results, or as many of them as finished before Ctrl-C."""
    usual_players = DOUBLE_PLAYERS if args.double else 4
    # After Ctrl-C, a helper process of joblib's may complain of a lock that is gone already.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    layout = "{percentage:3.0f}% |{bar}| {n}/{total} [{elapsed}<{remaining}]"
    # The bar shows only on a terminal, and only once the settings have been accepted.
    with tqdm(disable=None, leave=False, delay=0.5, bar_format=layout, total=1) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        results = simulate(
            args.games,
            usual_players if args.players is None else args.players,
            args.seed,
            monsters=args.monster,
            double=args.double,
            deck=_box(args),
            rulings=dict(_pairs(args.ruling, "--ruling troca=one_card")),
            teen_bot=NAMED_BOTS[args.teen_bot],
            monster_bot=NAMED_BOTS[args.monster_bot],
            bots={who: _bot(name) for who, name in _pairs(args.bot, "--bot Ana=random")},
            record=_csv_files(args),
            jobs=args.jobs,
            progress=show,
        )
    print(json.dumps(results.to_dict(), indent=2) if args.json else results)
    return INTERRUPTED if results.games < results.planned else 0


def _pairs(texts: list[str], example: str) -> Iterator[tuple[str, str]]:
    for text in texts:
        left, equals, right = text.partition("=")
        if not equals:
            message = _("Write it as in {example}, not {value}.")
            raise InputError(message.format(example=example, value=short(text)))
        yield left, right


def _bot(name: str) -> Bot:
    return NAMED_BOTS[lookup(name, NAMED_BOTS, _("There is no bot {name}."))]


def _box(args: argparse.Namespace) -> Box:
    ours = args.deck in OUR_DECKS and not Path(args.deck).is_file()
    swaps: dict[str, list[str]] = {}
    for old, new in _pairs(args.replace, '--replace "Lanterna / Troca=Blank"'):
        swaps.setdefault(old, []).append(new)
    box = box_of(our_deck(args.deck) if ours else args.deck)
    typed = _pairs(args.number, "--number hand_limit=6")
    numbers = {
        name: int(value) if re.fullmatch("[0-9]{1,9}", value) else value for name, value in typed
    }
    checked = changed_numbers(numbers, box.numbers)._asdict()
    return variant(box, add=args.add, remove=args.remove, replace=swaps, **checked)


def _csv_files(args: argparse.Namespace) -> dict[str, "CsvFile"]:
    given = {"games": args.csv_games, "events": args.csv_events}
    files = {
        table: CsvFile(path, TABLES[table].columns, args.overwrite)
        for table, path in given.items()
        if path is not None
    }
    if len({os.path.realpath(file.path) for file in files.values()}) < len(files):
        raise InputError(_("The games and the events need a file each."))
    return files


class CsvFile:
    """A file that takes rows as they come. It is not touched until the first of them."""

    def __init__(self, path: str, columns: tuple[str, ...], overwrite: bool) -> None:
        self.path, self._columns, self._overwrite = path_of(path), columns, overwrite
        self._begun = False
        if os.path.lexists(self.path) and not overwrite:
            message = _("{file}: already exists. Choose another name, or add --overwrite.")
            raise InputError(message.format(file=path))

    def __call__(self, rows: list[TableRow]) -> None:
        """Add rows to the file."""
        if not self._begun:
            write_atomically(self.path, sheet_text([self._columns], ","), self._overwrite)
            self._begun = True
        try:
            with self.path.open("a", encoding="utf-8", newline="") as file:
                file.write(sheet_text(rows, ",").removeprefix("\ufeff"))
        except OSError as error:
            raise unwritable(self.path, error) from None
