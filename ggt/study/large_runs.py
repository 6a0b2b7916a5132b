"""The large runs that ship as data, and the bots that they name. tools/large_runs.py plays them."""

import json
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from ggt.bots.players import BOTS, check_bot, sensible
from ggt.data import DATA
from ggt.errors import InputError
from ggt.game.dealing import new_game
from ggt.game.view import Bot, View
from ggt.rules.moves import Move
from ggt.rules.terms import Verb
from ggt.study.results import Results, results_from
from ggt.study.simulation import settings_of
from ggt.text.card_text import LOUD
from ggt.text.catalogue import _

PATH = DATA / "large-runs.json"


def honest(bot: Bot) -> Bot:
    """The same bot, never offered a claim to a teen that it does not hold."""
    check_bot(bot)

    def without_bluffs(view: View) -> Move:
        assert view.seat is not None
        mine = [character.name for character in view.players[view.seat].characters if character]
        moves = tuple(move for move in view.moves if move.verb != Verb.CLAIM or move.word in mine)
        return bot(replace(view, moves=moves or view.moves))

    without_bluffs.__name__ = f"honest_{getattr(bot, '__name__', 'bot')}"
    return without_bluffs


#: Each of our bots by name, and its honest twin.
NAMED_BOTS = BOTS | {f"honest_{name}": honest(bot) for name, bot in BOTS.items()}


@dataclass(frozen=True)
class Run:
    """What to play, with the deck and the bots by name. Its command is what it is stored under."""

    games: int
    players: int
    #: Whether to play other deals than those on which a sweep picks its best changes.
    fresh: bool = False
    monsters: Sequence[str] = ()
    double: bool = False
    rulings: Mapping[str, str] = field(default_factory=dict)
    teen_bot: str = "sensible"
    monster_bot: str = "sensible"
    deck: str = LOUD
    add: Sequence[str] = ()
    swaps: Sequence[tuple[str, str]] = ()
    numbers: Mapping[str, Any] = field(default_factory=dict)
    #: Whether to store only a letter or two for each game, which is all that a sweep reads.
    brief: bool = False

    @property
    def seed(self) -> int:
        """Runs with as many players share their deals, so that they compare game by game."""
        return self.players + 100 * self.fresh

    @property
    def command(self) -> str:
        """The command line that gives this run's results."""
        words = f"ggt simulate --games {self.games} --players {self.players} --seed {self.seed}"
        options = {
            "--monster": self.monsters,
            "--ruling": map("=".join, self.rulings.items()),
            "--deck": [self.deck] * (self.deck != LOUD),
            "--add": self.add,
            "--replace": map("=".join, self.swaps),
            "--number": [f"{name}={value}" for name, value in self.numbers.items()],
            "--teen-bot": [self.teen_bot],
            "--monster-bot": [self.monster_bot],
        }
        rest = [
            word for flag, values in options.items() for value in values for word in (flag, value)
        ]
        line = shlex.join([*words.split(), *["--double"] * self.double, *rest, "--json"])
        return line.replace("'", '"')


@cache
def stored() -> dict[str, dict[str, Any]]:
    """The large runs as they are stored, by command."""
    return {run["command"]: run for run in json.loads(PATH.read_text(encoding="utf-8"))["runs"]}


def shipped(
    players: int = 4,
    *,
    monsters: Sequence[str] | str | None = None,
    double: bool = False,
    rulings: Mapping[str, str] | None = None,
    teen_bot: Bot = sensible,
    monster_bot: Bot = sensible,
) -> Results:
    """The results of a stored run of `ggt.simulate` with these arguments and our loud deck."""
    sample = new_game(players, 0, monsters=monsters, double=double, rulings=rulings)
    wanted = settings_of(sample, len(sample.players), monsters, teen_bot, monster_bot)
    # Settings hold only a bot's name, which somebody else's bot may have too.
    ours = teen_bot in BOTS.values() and monster_bot in BOTS.values()
    for results in (results_from(run) for run in stored().values() if "settings" in run):
        if ours and results.settings == wanted:
            return results
    raise InputError(_("No large run has these settings. Make your own with ggt.simulate."))
