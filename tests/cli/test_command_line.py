"""What every command shares: help, language, errors and awkward terminals."""

import os
import subprocess
import sys

import pytest

from ggt.cli import main
from ggt.cli.commands import COMMANDS
from ggt.text.catalogue import language


def ggt(*arguments, **env):
    command = [sys.executable, "-m", "ggt", *arguments]
    return subprocess.run(command, capture_output=True, env={**os.environ, **env}, check=False)


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(("code", "usage"), [("en", "usage"), ("pt", "uso")])
def test_every_command_has_help(capsys, command, code, usage):
    with pytest.raises(SystemExit) as stop:
        main([command, "--help", "--lang", code])
    assert stop.value.code == 0
    assert capsys.readouterr().out.startswith(f"{usage}: ggt {command} ")


def test_help_lists_the_commands_without_importing_them():
    result = ggt("--help", PYTHONPROFILEIMPORTTIME="1")
    for command in COMMANDS:
        assert f"\n  {command} ".encode() in result.stdout
    for heavy in (b"jupyterlab", b"voila", b"nbclient", b"matplotlib", b"ipywidgets"):
        assert heavy not in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["--lang", "pt", "refresh", "x"],
        ["refresh", "--lang=pt", "x"],
        ["refresh", "x", "--lang=pt"],
    ],
)
def test_the_language_goes_anywhere_and_does_not_outlast_the_command(capsys, arguments):
    assert main(arguments) == 2
    assert capsys.readouterr().err == "ggt: x: esse arquivo ou pasta não existe\n"
    assert language() == "en"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["chek"], "There is no command 'chek'. Did you mean 'check'?"),
        (["zzz"], f"There is no command 'zzz'. Choose one of: {', '.join(COMMANDS)}."),
        (["--lang", "fr"], "There is no language 'fr'. Choose one of: en, pt."),
        (["--port", "70000"], "A port is a number from 0 to 65535, not 70000."),
        (["refresh", "--timeout", "0"], "The timeout must be at least 1 second."),
    ],
)
def test_bad_input_gets_one_line(capsys, arguments, message):
    assert main(arguments) == 2
    assert capsys.readouterr() == ("", f"ggt: {message}\n")


def test_argparse_complains_in_portuguese(capsys):
    with pytest.raises(SystemExit) as stop:
        main(["--lang", "pt", "app", "--port"])
    assert stop.value.code == 2
    assert "ggt app: erro: argumento --port: falta o valor" in capsys.readouterr().err


def test_ctrl_c_is_quiet(monkeypatch, capsys):
    def interrupted(args):
        raise KeyboardInterrupt

    monkeypatch.setattr("ggt.cli.refresh_command.run", interrupted)
    assert main(["refresh"]) == 130
    assert capsys.readouterr() == ("", "")


def test_the_c_locale_gets_portuguese_without_accents():
    plain_c = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = ggt("--lang", "pt", "--help", **plain_c, PYTHONIOENCODING="ascii")
    assert result.returncode == 0
    assert b"copia das licoes" in result.stdout


def test_a_windows_code_page_keeps_what_it_can():
    result = ggt("ação→", "--lang", "pt", PYTHONIOENCODING="cp1252")
    assert result.returncode == 2
    assert "O comando 'ação?' não existe".encode("cp1252") in result.stderr
