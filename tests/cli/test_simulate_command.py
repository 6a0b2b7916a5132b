"""`ggt simulate`, as a user runs it."""

import json
import os
import signal
import subprocess
import sys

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


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_keeps_what_has_finished(jobs):
    arguments = ["simulate", "--games", "100000", "--players", "3", "--jobs", jobs, "--json"]
    with subprocess.Popen(
        [sys.executable, "-c", ANNOUNCING, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run in the background may have been told to ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        for _batch in range(4):
            process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does: to the workers too
        out, err = process.communicate(timeout=120)
    results = json.loads(out)
    assert (process.returncode, results["planned"]) == (130, 100000)
    assert 40 <= results["games"] < 100000
    assert results["winners"].startswith(ggt.simulate(10, 3).winners)
    assert err.strip() == b""
