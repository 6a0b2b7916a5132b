"""Set ggt up in a private environment, the folder .venv beside this file, and run it.

    python run.py                 open the course
    python run.py test [ARGS]     run the tests, the notebooks included (ARGS go to pytest)
    python run.py lint            check style, types and layers
    python run.py COMMAND [ARGS]  any other ggt command, such as: app --lang pt

This runs before anything is installed, so it uses only the standard library, and says its few
sentences in both languages.
"""

from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")

LINTERS = [
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "."],
    ["mypy", "--strict", "ggt"],
    ["lint-imports", "--no-logo"],
]

TOO_OLD = """\
ggt needs Python 3.11 or later, and this is {version}. See https://www.python.org/downloads/
O ggt precisa do Python 3.11 ou mais novo, e este é o {version}."""
INSTALLING = """\
Installing into {folder}. This needs the internet and a few minutes, only this once.
Instalando em {folder}. Isso precisa de internet e de alguns minutos, só desta vez."""
NO_ENVIRONMENT = """\
Python could not create {folder}. Move this project to a folder that you can write to.
O Python não conseguiu criar {folder}. Mova este projeto para uma pasta em que você possa gravar."""
NOT_INSTALLED = """\
The installation failed: pip's reason is above. Run this again, or see docs/using.md.
A instalação falhou: o motivo dado pelo pip está acima. Rode de novo, ou veja docs/using.md."""


def succeeds(*command: str | Path) -> bool:
    """Run a command quietly, and return whether it worked."""
    try:
        return subprocess.run(command, capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def make_environment() -> None:
    """Create the environment, without a pip of its own where Python has none to give it."""
    venv = [sys.executable, "-m", "venv", str(VENV)]
    if not (succeeds(*venv) or succeeds(*venv, "--without-pip")):
        sys.exit(NO_ENVIRONMENT.format(folder=VENV))


def pip() -> list[str]:
    """Return the command of a pip that installs into the environment, never into the system."""
    if succeeds(PYTHON, "-m", "pip", "--version"):
        return [str(PYTHON), "-m", "pip"]
    return [sys.executable, "-m", "pip", "--python", str(PYTHON)]


def install(extra: str | None) -> None:
    """Install the project, unless it has neither changed nor moved since the last time."""
    state = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    fingerprint = hashlib.sha256(state).hexdigest()[:16]
    stamp = f"ggt-{fingerprint}-{extra or ''}"
    if PYTHON.exists() and any(VENV.glob(f"{stamp}*")):
        return
    print(INSTALLING.format(folder=VENV), flush=True)
    if not PYTHON.exists():
        make_environment()
    project = f".[{extra}]" if extra else "."
    command = [*pip(), "install", "--quiet", "--disable-pip-version-check", "--editable", project]
    if subprocess.call(command, cwd=ROOT) != 0:
        sys.exit(NOT_INSTALLED)
    link_by_relative_path()
    (VENV / stamp).touch()


def link_by_relative_path() -> None:
    """Keep accents out of pip's link to this folder, which Python 3.11 misreads on Windows."""
    for link in VENV.rglob("_*ggt.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent) + "\n", encoding="ascii")


def hand_over(*arguments: str) -> int:
    """Let the environment's Python take over, Ctrl-C included."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda _number, _frame: None)
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    """Install what the command needs, and run it."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(TOO_OLD.format(version=sys.version.split()[0]))
    if arguments[:1] == ["test"]:
        install("test")
        os.chdir(ROOT)
        return hand_over("-m", "pytest", "-n", "auto", "--maxprocesses=4", *arguments[1:])
    if arguments[:1] == ["lint"]:
        install("lint")
        commands = [[str(PROGRAMS / name), *options] for name, *options in LINTERS]
        statuses = [subprocess.call(command, cwd=ROOT) for command in commands]
        return int(any(statuses))
    install(None)
    return hand_over("-m", "ggt", *arguments)


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="replace")
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
