"""Remake the large runs that notebooks 14 and 18 read: python tools/large_runs.py [--jobs 2].

Only the runs that are missing, or whose first games now end otherwise, are played. Each is stored
as it ends, so Ctrl-C loses little. Then `ggt refresh` both notebooks and reread their findings.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import replace
from hashlib import blake2b

from tqdm import tqdm

from ggt.bots.players import play_out
from ggt.formats.decks import our_deck
from ggt.formats.files import write_atomically
from ggt.game.dealing import new_game, variant
from ggt.game.game import Game
from ggt.rules.box import READINGS
from ggt.rules.setup import DOUBLE_PLAYERS, PLAYERS
from ggt.study import sweeps
from ggt.study.large_runs import NAMED_BOTS, PATH, Run, stored
from ggt.study.simulation import seeds_of, simulate

COMMAND = "python tools/large_runs.py"

#: The games of each run that are replayed, to notice that the data has gone stale. Of a run
#: with the thinking bot, which is slow, only one is.
SAMPLES = 4

#: The rulings that can matter at some tables only, and such a table.
TABLE_FOR = {
    "rei_kills": {"players": 4, "monsters": ["Rei de Amarelo"]},
    "double_terror": {"players": DOUBLE_PLAYERS, "double": True},
}


def main() -> None:
    """Play what is stale or missing, and drop what is no longer planned."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=1, help="how many processes (default: 1)")
    parser.add_argument("--all", action="store_true", help="play every run again")
    args = parser.parse_args()
    runs, planned = stored(), {}  # the sweeps read this same dict, to plan their next runs
    for run in tqdm(planned_runs(), unit="run", disable=None):
        if run.command in planned:
            continue
        if args.all or run.command not in runs or samples(run) != runs[run.command]["samples"]:
            runs[run.command] = play(run, args.jobs)
            write(runs)
        planned[run.command] = runs[run.command]
    write(planned)


def planned_runs() -> Iterator[Run]:
    """Every run that ships, in the order in which to play them."""
    yield from single_runs()
    for name in sweeps.SWEEPS:
        yield from (run for _change, run in sweeps.trials(name))


def single_runs() -> Iterator[Run]:
    """The runs that `ggt.study.shipped` gives, which are part of no sweep."""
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


def play(run: Run, jobs: int) -> dict:
    """Play a run, and give what is stored of it."""
    rows = []
    arguments = _table(run) | _bots(run)
    record = {"games": rows.extend}
    results = simulate(run.games, seed=run.seed, record=record, jobs=jobs, **arguments)
    if results.games < results.planned:
        raise KeyboardInterrupt
    kept = {"command": run.command, "samples": samples(run)}
    if not run.brief:
        return kept | results.to_dict()
    kept["winners"] = results.winners
    kept["reveals"] = "".join(chr(ord("0") + (row.reveal_round or 0)) for row in rows)
    if run.swaps:
        pairs = zip(deals(run, run.games), deals(replace(run, swaps=()), run.games), strict=True)
        paired = "".join("1" if _alike(run, *pair) else "0" for pair in pairs)
        if "0" in paired:
            kept["paired"] = paired
    return kept


def samples(run: Run, most: int = SAMPLES) -> list[str]:
    """How a run's first games end: the winner, the round, and a digest of where the cards are."""
    endings = []
    for dealt in deals(run, 1 if "thinking" in run.teen_bot else most):
        game = play_out(dealt, **_bots(run))
        cards = [[card.text for card in place] for place in (*game.state.hands, game.state.pile)]
        digest = blake2b(repr(cards).encode(), digest_size=4).hexdigest()
        endings.append(f"{game.winner} {game.round} {digest}")
    return endings


def deals(run: Run, games: int) -> Iterator[Game]:
    """A run's first games, as they are dealt."""
    table = _table(run)
    return (new_game(seed=seed, **table) for seed in seeds_of(run.seed, games))


def _alike(run: Run, changed: Game, plain: Game) -> bool:
    """Whether two deals have the same cards in the same places, but for the run's swaps."""
    after, before = (
        [card.text for place in (*game.state.hands, game.state.pile) for card in place]
        for game in (changed, plain)
    )
    return len(after) == len(before) and all(
        old == new or (old, new) in run.swaps for old, new in zip(before, after, strict=True)
    )


def _table(run: Run) -> dict:
    """The arguments of `new_game` that deal a run's games."""
    swaps = {}
    for old, new in run.swaps:
        swaps.setdefault(old, []).append(new)
    box = variant(our_deck(run.deck), add=run.add, replace=swaps, **run.numbers)
    table = {"players": run.players, "monsters": run.monsters, "double": run.double}
    return table | {"deck": box, "rulings": run.rulings}


def _bots(run: Run) -> dict:
    return {"teen_bot": NAMED_BOTS[run.teen_bot], "monster_bot": NAMED_BOTS[run.monster_bot]}


def write(runs: dict[str, dict]) -> None:
    """Store the runs, one to a line."""
    lines = ",\n".join(map(json.dumps, runs.values()))
    text = f'{{"made_by": {json.dumps(COMMAND)}, "runs": [\n{lines}\n]}}\n'
    write_atomically(PATH, text, overwrite=True)


if __name__ == "__main__":
    main()
