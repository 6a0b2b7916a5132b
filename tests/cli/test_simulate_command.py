"""`ggt simulate`, as a user runs it."""

import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import ggt
from ggt.cli import main
from ggt.cli.simulate_command import CsvFile
from ggt.study.results import TABLES

#: The real command, which also says on stderr when its first games have finished.
ANNOUNCING = """
import sys, tqdm
from ggt.cli import main
tqdm.tqdm.update = lambda *_: print(file=sys.stderr, flush=True)
sys.exit(main(sys.argv[1:]))
"""


def test_another_process_prints_the_same_json():
    command = [sys.executable, "-m", "ggt", "simulate", "--games", "12", "--players", "3", "--json"]
    env = {**os.environ, "PYTHONHASHSEED": "123"}
    done = subprocess.run(command, capture_output=True, check=True, env=env)
    assert json.loads(done.stdout) == ggt.simulate(12, 3).to_dict()
    assert done.stderr == b""


def test_double_mode_needs_no_count_of_players(capsys):
    assert main(["simulate", "--games", "1", "--double", "--lang", "pt"]) == 0
    assert "Os adolescentes vencem" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--games", "-1"], "games is a whole number"),
        (["--players", "0"], "3 to 6 players"),
        (["--ruling", "troca"], "troca=one_card"),
        (["--ruling", "troca=onecard"], "one_card"),
        (["--number", "hand_limit=2"], "a capture takes 3 clues"),
        (["--number", "terror=long"], "terror is a whole number"),
        (["--number", "deck=3"], "no number"),
        (["--remove", "Death Kurt"], "Death Kurt / Lanterna"),
        (["--bot", "Ana=clever"], "no bot"),
        (["--csv-games", "same.csv", "--csv-events", "./same.csv"], "a file each"),
        (["--csv-games", "no/such/folder.csv"], "cannot be written"),
        (["--deck", "no-such-deck.csv"], "no-such-deck.csv"),
    ],
)
def test_bad_input_gets_one_message(arguments, message, capsys):
    assert main(["simulate", "--lang", "en", *arguments]) == 2
    printed = capsys.readouterr()
    assert message in printed.err and printed.out == ""


def test_the_files_hold_the_recorded_rows_and_are_not_replaced_unasked(tmp_path, capsys):
    games, events = tmp_path / "games.csv", tmp_path / "events.csv"
    command = ["simulate", "--games", "12", "--players", "3", "--deck", "quiet", "--lang", "en"]
    command += ["--number", "terror=1", "--csv-games", str(games), "--csv-events", str(events)]
    events.write_text("mine")
    assert main(command) == main([*command, "--overwrite", "--players", "9"]) == 2
    assert events.read_text() == "mine" and not games.exists()
    assert main([*command, "--overwrite"]) == 0
    printed = capsys.readouterr().out
    assert "our quiet deck" in printed and "Variant" in printed
    run = ggt.simulate(12, 3, deck=ggt.variant(ggt.our_deck("quiet"), terror=1), record=True)
    for path in (games, events):
        expected = pd.read_csv(io.StringIO(pd.DataFrame(run.rows(path.stem)).to_csv(index=False)))
        pd.testing.assert_frame_equal(pd.read_csv(path), expected)


def test_a_name_stays_text_in_a_spreadsheet(tmp_path):
    file = CsvFile(tmp_path / "events.csv", TABLES["events"].columns, overwrite=False)
    ggt.simulate(1, ["=1+1", "@Bia", 'Ca,"io'], record={"events": file})
    assert set(pd.read_csv(file.path).player.dropna()) == {"'=1+1", "'@Bia", 'Ca,"io'}


posix = pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")


def endless(*python, jobs="2", env=None, more=()):
    arguments = ["simulate", "--games", "100000", "--players", "3", "--jobs", jobs, "--json"]
    return subprocess.Popen(
        [sys.executable, *python, *arguments, *more],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=env,
        start_new_session=True,
        # A test run in the background may have been told to ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )


def ending(process):
    """Its status, output and errors, once every process that shares its pipes has ended."""
    try:
        out, err = process.communicate(timeout=120)
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        raise
    return process.returncode, out, err.decode().strip()


@posix
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_keeps_what_has_finished(jobs, tmp_path):
    more = ["--csv-games", tmp_path / "games.csv", "--csv-events", tmp_path / "events.csv"]
    with endless("-c", ANNOUNCING, jobs=jobs, more=more) as process:
        for _batch in range(4):
            process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does: to the workers too
        status, out, err = ending(process)
    results = json.loads(out)
    assert (status, err, results["planned"]) == (130, "", 100000)
    assert 40 <= results["games"] < 100000
    assert results["winners"].startswith(ggt.simulate(10, 3).winners)
    games, events = (pd.read_csv(path) for path in more[1::2])
    assert list(games.game) == list(events.game.unique()) == list(range(results["games"]))
    assert list(events.groupby("game").kind.last() == "won") == list(games.winner.notna())


#: Run by each new interpreter: presses Ctrl-C at one exact moment.
PRESSING = """
import os, signal, sys
def watch(event, args):
    if not pressed and ({moment}):
        pressed.append(True)
        os.killpg(0, signal.SIGINT)
pressed, parent = [], "ggt" in sys.orig_argv
sys.addaudithook(watch)
"""
MOMENTS = {
    "the first imports": "parent and event == 'import' and args[0] == 'ggt.text.catalogue'",
    "the command's imports": "parent and event == 'import' and args[0] == 'joblib'",
    "starting a worker": "parent and event == 'import' and args[0].endswith('.fork_exec')",
    "a worker's first instant": "'LokyProcess-1' in sys.orig_argv",
}


@posix
@pytest.mark.parametrize("moment", MOMENTS)
def test_an_early_ctrl_c_is_quiet_and_is_not_lost(moment, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(PRESSING.format(moment=MOMENTS[moment]))
    path = os.pathsep.join([str(tmp_path), str(Path(ggt.__file__).parents[1])])
    with endless("-m", "ggt", env={**os.environ, "PYTHONPATH": path}) as process:
        status, _out, err = ending(process)
    assert (status, err) == (130, "")


@posix
def test_workers_end_with_a_parent_that_is_killed():
    with endless("-c", ANNOUNCING) as process:
        process.stderr.readline()
        process.kill()
        assert ending(process)[0] == -signal.SIGKILL
