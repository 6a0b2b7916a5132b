import pytest

from ggt.cli import check_command, main
from ggt.formats.scenario_files import parse_scenarios
from ggt.game.casebook import casebook

RIGHT = 'title = "One draw"\nmoves = ["Ana: draw"]\nexpect.hands.Ana = 4\n'
WRONG = 'title = "Two draws"\nmoves = ["Ana: draw"]\nexpect.hands.Ana = 5\nexpect.round = 1\n'


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Write files by name, check them, and give the exit status and the lines printed."""
    monkeypatch.chdir(tmp_path)

    def run(lang="en", **files):
        for name, text in files.items():
            if text is not None:
                (tmp_path / name).write_text(text, encoding="utf-8")
        status = main(["check", "--lang", lang, *files])
        return status, [line.strip() for line in capsys.readouterr().out.splitlines() if line]

    return run


def test_with_no_file_it_runs_the_casebook(run):
    assert run() == (0, [f"{len(casebook())} passed, 0 failed"])


def test_of_the_casebook_it_shows_only_what_failed(run, monkeypatch):
    cases = [*parse_scenarios(RIGHT, "a"), *parse_scenarios(WRONG, "b")]
    monkeypatch.setattr(check_command, "casebook", lambda: cases)
    lines = ["FAILED b: Two draws", "WRONG  hands.Ana: expected 5, got 4", "1 passed, 1 failed"]
    assert run() == (1, lines)


def test_of_a_file_it_shows_what_passed_too(run):
    lines = ["PASSED a: One draw", "ok     hands.Ana: expected 4, got 4", "1 passed, 0 failed"]
    assert run(a=RIGHT) == (0, lines)


def test_it_shows_expected_beside_actual(run):
    status, lines = run(a=WRONG)
    assert status == 1
    assert lines[1:3] == ["WRONG  hands.Ana: expected 5, got 4", "ok     round: expected 1, got 1"]


@pytest.mark.parametrize(
    "bad", [None, "", "title = ", "case = []", "format = 99", "expect.winer = 1", "players = 9"]
)
def test_it_goes_on_after_a_bad_file(run, bad):
    status, lines = run(bad=bad, good=RIGHT)
    assert status == 1
    assert lines[0] == "FAILED bad"
    assert lines[-1] == "1 passed, 1 failed"


def test_it_goes_on_after_an_impossible_case(run):
    twins = 'seats.Ana.characters = ["Susan", "Susan"]'
    status, lines = run(a=f"[[case]]\n{twins}\n[[case]]\n{RIGHT}")
    assert (status, lines[-1]) == (1, "1 passed, 1 failed")
    assert "Susan" in lines[1]


def test_a_scenario_without_expectations_is_pointed_out(run):
    status, lines = run(a='moves = ["Ana: draw"]')
    assert status == 0
    assert "expects nothing" in lines[1]


def test_a_title_cannot_steer_the_terminal(run):
    _status, lines = run(a=RIGHT.replace("One draw", r"x\u001b[2J\n9 passed"))
    assert lines[0] == "PASSED a: x [2J 9 passed"


def test_in_portuguese(run):
    status, lines = run("pt", a=RIGHT, b=WRONG, c=WRONG)
    assert (status, lines[-1]) == (1, "1 passou, 2 falharam")
    assert "ERRO   hands.Ana: esperado 5, obtido 4" in lines
