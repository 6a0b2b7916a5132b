"""The large runs that ship as data: which they are, how they are made, and reading them back."""

import json
import shlex
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from hashlib import blake2b
from typing import Any

from ggt.analysis.bots.players import BOTS, Bot, sensible
from ggt.analysis.bots.playing import play_out
from ggt.analysis.results import Results, Settings, results_from
from ggt.analysis.simulation import seeds_of, settings_of, simulate
from ggt.data import DATA
from ggt.errors import InputError
from ggt.game import new_game
from ggt.rules.rulings import READINGS
from ggt.rules.setup import DOUBLE_PLAYERS, PLAYERS
from ggt.words.catalogue import _

PATH = DATA / "large-runs.json"
COMMAND = "python tools/large_runs.py"

#: The games of each run that a test replays, to notice that the data has gone stale.
SAMPLES = 4

_DOUBLE: dict[str, Any] = {"players": DOUBLE_PLAYERS, "double": True}

#: The rulings that can matter at some tables only, and such a table.
TABLE_FOR: dict[str, dict[str, Any]] = {
    "rei_kills": {"players": 4, "monsters": ["Rei de Amarelo"]},
    "double_terror": _DOUBLE,
}


def plan() -> Iterator[dict[str, Any]]:
    """The arguments of `simulate` for each large run, but for its seed."""
    for players in PLAYERS:
        yield {"games": 1200, "players": players}
    for table in TABLE_FOR.values():
        yield {"games": 500, **table}
    for role in ("teen_bot", "monster_bot"):
        yield {"games": 300, "players": 4, role: BOTS["random"]}
    for switch, (_ours, *others) in READINGS.items():
        table = TABLE_FOR.get(switch, {"players": 4})
        for reading in others:
            yield {"games": 500, **table, "rulings": {switch: reading}}


def make(arguments: Mapping[str, Any], jobs: int | None = None) -> dict[str, Any]:
    """Play one large run, and give what is stored of it."""
    # The seed is the number of players: runs at one table pair up, and the tables are unrelated.
    results = simulate(**arguments, seed=arguments["players"], jobs=jobs)
    if results.games < results.planned:
        raise KeyboardInterrupt
    return {"command": command(results), "samples": samples(results.settings), **results.to_dict()}


def command(results: Results) -> str:
    """The command line that gives these results."""
    it = results.settings
    words = (
        f"ggt simulate --games {results.planned} --players {it.players} --seed {it.seed}".split()
    )
    words += ["--double"] * it.double
    for monster in it.monsters:
        words += ["--monster", monster]
    for switch, reading in it.rulings.items():
        words += ["--ruling", f"{switch}={reading}"]
    words += ["--teen-bot", it.teen_bot, "--monster-bot", it.monster_bot, "--json"]
    return shlex.join(words).replace("'", '"')


def samples(it: Settings) -> list[str]:
    """How a run's first games end: the winner, the round, and a digest of where the cards are."""
    found = []
    for seed in seeds_of(it.seed, SAMPLES):
        game = new_game(
            it.players, seed, monsters=it.monsters, double=it.double, rulings=it.rulings
        )
        game = play_out(game, teen_bot=BOTS[it.teen_bot], monster_bot=BOTS[it.monster_bot])
        cards = [[card.text for card in place] for place in (*game.state.hands, game.state.pile)]
        digest = blake2b(repr(cards).encode(), digest_size=4).hexdigest()
        found.append(f"{game.winner} {game.round} {digest}")
    return found


@cache
def stored() -> list[dict[str, Any]]:
    """The large runs as they are stored."""
    runs: list[dict[str, Any]] = json.loads(PATH.read_text(encoding="utf-8"))["runs"]
    return runs


def shipped(
    players: int = 4,
    *,
    monsters: Sequence[str] | str | None = None,
    double: bool = False,
    rulings: Mapping[str, str] | None = None,
    teen_bot: Bot = sensible,
    monster_bot: Bot = sensible,
) -> Results:
    """The stored results of a large run of `ggt.simulate` with these arguments, on our deck."""
    sample = new_game(players, 0, monsters=monsters, double=double, rulings=rulings)
    wanted = settings_of(sample, len(sample.players), monsters, teen_bot, monster_bot)
    ours = teen_bot in BOTS.values() and monster_bot in BOTS.values()
    for results in map(results_from, stored()):
        if ours and results.settings == wanted:
            return results
    raise InputError(_("No large run has these settings. Make your own with ggt.simulate."))
