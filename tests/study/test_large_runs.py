"""The shipped runs are still what the engine, the deck and the bots give."""

import json
import shlex

import large_runs as tool
import pytest

import ggt
from ggt.cli import main
from ggt.study import large_runs, sweeps

STALE = f"the large runs are stale: remake them with `{tool.COMMAND}`"


def test_every_planned_run_is_stored():
    planned = {run.command for run in tool.planned_runs()}
    assert planned == set(large_runs.stored()), STALE


def replays(run, games):
    stored = large_runs.stored()[run.command]
    assert tool.samples(run, games) == stored["samples"][:games], f"{run.command}: {STALE}"
    letters = {"teens": "t", "monsters": "m"}
    winners = [letters.get(sample.split()[0], "-") for sample in stored["samples"]]
    assert stored["winners"].startswith("".join(winners))


@pytest.mark.parametrize("run", list(tool.single_runs()), ids=lambda run: run.command[13:])
def test_the_first_games_replay(run):
    replays(run, 2)


@pytest.mark.parametrize("name", sweeps.SWEEPS)
def test_so_do_those_of_a_sweep(name):
    """Its runs share an engine, so a few stand for all. The tool looks at every one."""
    runs = [run for _change, run in sweeps.trials(name)]
    for run in [run for run in runs if "thinking" not in run.command][::4]:
        replays(run, 1)
    for run in [run for run in runs if "thinking" in run.command][:1]:
        replays(run, 1)


@pytest.mark.parametrize("words", ["rei_kills", "quiet --replace", "--add", "--number", "honest_s"])
def test_a_stored_command_gives_its_run(words, capsys):
    run = next(run for command, run in large_runs.stored().items() if words in command)
    assert main([*shlex.split(run["command"])[1:], "--games", "8"]) == 0
    assert json.loads(capsys.readouterr().out)["winners"] == run["winners"][:8], STALE


def test_a_sweep_keeps_only_the_deals_that_pair():
    rows = [row for row in ggt.study.sweep("cards") if not row["fresh"]]
    kept = {row["game"] for row in rows if row["change"] == "Death Kurt / Lanterna"}
    deals = enumerate(tool.deals(large_runs.Run(1, 4), sweeps.CARDS))
    assert kept == {number for number, game in deals if "Kurt" in game.view().roster}
    assert sum(row["change"] == "Lanterna / Troca" for row in rows) == sweeps.CARDS


def test_a_sweeps_rows_are_those_of_a_recorded_run():
    rows = [row for row in ggt.study.sweep("kinds") if row["change"] == "none"][:8]
    for row, live in zip(rows, ggt.simulate(8, 4, 4, record=True).rows("games"), strict=True):
        assert all(row[key] == live[key] for key in ("game", "players", "winner", "reveal_round"))


@pytest.mark.parametrize(("role", "side"), [("teen_bot", "teens"), ("monster_bot", "monsters")])
def test_good_sense_is_worth_twenty_points_in_either_role(role, side):
    at_random = ggt.study.shipped(**{role: ggt.bots.random})
    assert ggt.study.shipped().gain_over(at_random, side).low > 0.20


def test_our_deck_is_not_one_sided_overall():
    overall = ggt.study.average([ggt.study.shipped(players).teens_win for players in (3, 4, 5, 6)])
    assert 0.40 < overall.value < 0.60


def test_a_run_that_was_not_made_is_refused():
    def sensible(view):
        return view.moves[0]

    for arguments in ({"monsters": "Noriko"}, {"teen_bot": sensible}):
        with pytest.raises(ggt.InputError, match="No large run"):
            ggt.study.shipped(**arguments)
