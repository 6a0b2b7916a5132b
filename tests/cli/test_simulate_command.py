"""`ggt simulate`, as a user runs it."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import ggt
from ggt.cli import main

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
        (["--deck", "no-such-deck.csv"], "no-such-deck.csv"),
    ],
)
def test_bad_input_gets_one_message(arguments, message, capsys):
    assert main(["simulate", "--lang", "en", *arguments]) == 2
    printed = capsys.readouterr()
    assert message in printed.err and printed.out == ""


posix = pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")


def endless(*python, jobs="2", env=None):
    arguments = ["simulate", "--games", "100000", "--players", "3", "--jobs", jobs, "--json"]
    return subprocess.Popen(
        [sys.executable, *python, *arguments],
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
def test_ctrl_c_keeps_what_has_finished(jobs):
    with endless("-c", ANNOUNCING, jobs=jobs) as process:
        for _batch in range(4):
            process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does: to the workers too
        status, out, err = ending(process)
    results = json.loads(out)
    assert (status, err, results["planned"]) == (130, "", 100000)
    assert 40 <= results["games"] < 100000
    assert results["winners"].startswith(ggt.simulate(10, 3).winners)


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
    "the first imports": "parent and event == 'import' and args[0] == 'ggt.words.catalogue'",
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
