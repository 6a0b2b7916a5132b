"""The shipped runs are still what the engine, the deck and the bots give."""

import json
import shlex

import pytest

import ggt
from ggt.analysis import large_runs
from ggt.analysis.results import results_from
from ggt.cli import main

STALE = f"the large runs are stale: remake them with `{large_runs.COMMAND}`"


def test_every_planned_run_is_stored():
    planned = list(large_runs.plan())
    assert len(planned) == len(large_runs.stored()), STALE
    for arguments in planned:
        games = arguments.pop("games")
        assert ggt.study.shipped(**arguments).games == games, STALE


@pytest.mark.parametrize("run", large_runs.stored(), ids=lambda run: run["command"][13:])
def test_the_first_games_replay(run):
    assert large_runs.samples(results_from(run).settings) == run["samples"], STALE
    winners = [{"teens": "t", "monsters": "m"}.get(it.split()[0], "-") for it in run["samples"]]
    assert run["winners"].startswith("".join(winners))


def test_a_stored_command_gives_its_run(capsys):
    run = next(it for it in large_runs.stored() if "rei_kills" in it["command"])
    assert main([*shlex.split(run["command"])[1:], "--games", "20"]) == 0
    again = json.loads(capsys.readouterr().out)
    assert (again["settings"], again["winners"]) == (run["settings"], run["winners"][:20]), STALE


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
