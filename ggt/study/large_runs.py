"""The large runs that ship as data: how one is described, made and read back."""

import json
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from hashlib import blake2b
from typing import Any

from ggt.bots.players import BOTS, check_bot, play_out, sensible
from ggt.data import DATA
from ggt.errors import InputError
from ggt.formats.decks import our_deck
from ggt.game.dealing import new_game, variant
from ggt.game.game import Game
from ggt.game.view import Bot, View
from ggt.rules.box import READINGS, Box
from ggt.rules.moves import Move
from ggt.rules.setup import DOUBLE_PLAYERS, PLAYERS
from ggt.rules.terms import Verb
from ggt.study.results import Results, results_from
from ggt.study.simulation import seeds_of, settings_of, simulate
from ggt.text.card_text import LOUD
from ggt.text.catalogue import _

PATH = DATA / "large-runs.json"
COMMAND = "python tools/large_runs.py"

#: The games of each run that are replayed, to notice that the data has gone stale. Of a run
#: with the thinking bot, which is slow, only one is.
SAMPLES = 4

_DOUBLE: dict[str, Any] = {"players": DOUBLE_PLAYERS, "double": True}

#: The rulings that can matter at some tables only, and such a table.
TABLE_FOR: dict[str, dict[str, Any]] = {
    "rei_kills": {"players": 4, "monsters": ["Rei de Amarelo"]},
    "double_terror": _DOUBLE,
}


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
    #: Whether to play deals that no choice among runs was made on.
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
        """Runs at one table pair up, and the tables are unrelated."""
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

    def box(self) -> Box:
        """What is played with."""
        swaps = {
            old: [new for swapped, new in self.swaps if swapped == old] for old, _new in self.swaps
        }
        return variant(our_deck(self.deck), add=self.add, replace=swaps, **self.numbers)

    def deals(self, games: int) -> Iterator[Game]:
        """Its first games, as they are dealt."""
        table = self._table()
        return (new_game(seed=seed, **table) for seed in seeds_of(self.seed, games))

    def samples(self, most: int = SAMPLES) -> list[str]:
        """How its first games end: the winner, the round, and a digest of where the cards are."""
        found = []
        for dealt in self.deals(1 if "thinking" in self.teen_bot else most):
            game = play_out(dealt, **self._bots())
            cards = [
                [card.text for card in place] for place in (*game.state.hands, game.state.pile)
            ]
            digest = blake2b(repr(cards).encode(), digest_size=4).hexdigest()
            found.append(f"{game.winner} {game.round} {digest}")
        return found

    def make(self, jobs: int | None = None) -> dict[str, Any]:
        """Play it, and give what is stored of it."""
        rows: list[Any] = []
        arguments = self._table() | self._bots()
        record = {"games": rows.extend}
        results = simulate(self.games, seed=self.seed, record=record, jobs=jobs, **arguments)
        if results.games < results.planned:
            raise KeyboardInterrupt
        kept = {"command": self.command, "samples": self.samples()}
        if not self.brief:
            return kept | results.to_dict()
        kept["winners"] = results.winners
        kept["reveals"] = "".join(chr(ord("0") + (row.reveal_round or 0)) for row in rows)
        if self.swaps:
            pairs = zip(
                self.deals(self.games), replace(self, swaps=()).deals(self.games), strict=True
            )
            paired = "".join(str(int(self._alike(*pair))) for pair in pairs)
            kept |= {"paired": paired} if "0" in paired else {}
        return kept

    def _alike(self, changed: Game, plain: Game) -> bool:
        """Whether two deals have the same cards in the same places, but for the swaps."""
        ours, theirs = (
            [card.text for place in (*game.state.hands, game.state.pile) for card in place]
            for game in (changed, plain)
        )
        pairs = zip(theirs, ours, strict=True)
        return len(ours) == len(theirs) and all(a == b or (a, b) in self.swaps for a, b in pairs)

    def _table(self) -> dict[str, Any]:
        table = {"players": self.players, "monsters": self.monsters, "double": self.double}
        return table | {"deck": self.box(), "rulings": self.rulings}

    def _bots(self) -> dict[str, Any]:
        return {"teen_bot": NAMED_BOTS[self.teen_bot], "monster_bot": NAMED_BOTS[self.monster_bot]}


def planned_runs() -> Iterator[Run]:
    """The runs that `shipped` gives. Those of the sweeps are in `sweeps.plan`."""
    for players in PLAYERS:
        yield Run(1200, players)
    for table in TABLE_FOR.values():
        yield Run(500, **table)
    yield Run(300, 4, teen_bot="random")
    yield Run(300, 4, monster_bot="random")
    for switch, (_ours, *others) in READINGS.items():
        table = TABLE_FOR.get(switch, {"players": 4})
        for reading in others:
            yield Run(500, **table, rulings={switch: reading})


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
    ours = teen_bot in BOTS.values() and monster_bot in BOTS.values()
    for results in (results_from(run) for run in stored().values() if "settings" in run):
        if ours and results.settings == wanted:
            return results
    raise InputError(_("No large run has these settings. Make your own with ggt.simulate."))
