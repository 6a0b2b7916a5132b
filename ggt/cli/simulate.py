"""``ggt simulate``: games between bots, and what they came to."""

import argparse
import json
import os

from tqdm import tqdm

from ggt.analysis.bots.players import BOTS
from ggt.analysis.simulation import simulate
from ggt.cli import INTERRUPTED
from ggt.errors import InputError
from ggt.rules.setup import DOUBLE_PLAYERS
from ggt.words.catalogue import _
from ggt.words.names import short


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
    add("--deck", metavar=_("FILE"), help=_("your own deck, instead of our reconstruction"))
    add(
        "--ruling",
        action="append",
        default=[],
        metavar=_("SWITCH=READING"),
        help=_("read a ruling differently, as in troca=one_card"),
    )
    add("--teen-bot", choices=BOTS, default="sensible", help=_("who plays the teens"))
    add("--monster-bot", choices=BOTS, default="sensible", help=_("who plays the monster"))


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
            deck=args.deck,
            rulings=dict(map(_ruling, args.ruling)),
            teen_bot=BOTS[args.teen_bot],
            monster_bot=BOTS[args.monster_bot],
            jobs=args.jobs,
            progress=show,
        )
    print(json.dumps(results.to_dict(), indent=2) if args.json else results)
    return INTERRUPTED if results.games < results.planned else 0


def _ruling(text: str) -> tuple[str, str]:
    switch, equals, reading = text.partition("=")
    if not equals:
        message = _("Write a ruling as in {example}, not {value}.")
        raise InputError(message.format(example="--ruling troca=one_card", value=short(text)))
    return switch, reading
