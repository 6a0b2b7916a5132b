"""The ways in: run.py, the wheel and environment.yml."""

import importlib.util
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from ggt.hosts.copying import PARTS, visible_files

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """run.py in a project of its own, where pip is only written down, in `run.installs`."""
    folder = tmp_path / "meus jogos de ação"
    folder.mkdir()
    for name in ("run.py", "pyproject.toml"):
        (folder / name).write_bytes((ROOT / name).read_bytes())
    spec = importlib.util.spec_from_file_location("run", folder / "run.py")
    run = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(run)
    run.installs = []
    run.pip_status = 0

    def call(command, cwd):
        run.installs.append(command)
        return run.pip_status

    # As on a Debian without python3-venv: an environment can be made, but not given a pip.
    succeeds = run.succeeds
    monkeypatch.setattr(run, "succeeds", lambda *c: "--without-pip" in c and succeeds(*c))
    monkeypatch.setattr(run.subprocess, "call", call)
    monkeypatch.setattr(run, "hand_over", lambda *arguments: arguments)
    monkeypatch.chdir(tmp_path)
    return run


def test_run_py_installs_into_its_own_environment_and_only_when_needed(run):
    assert run.main(["app", "--lang", "pt"]) == ("-m", "ggt", "app", "--lang", "pt")
    assert run.PYTHON.exists()
    assert run.installs[0][:5] == [sys.executable, "-m", "pip", "--python", str(run.PYTHON)]
    run.main([])
    assert run.main(["test", "-x"])[:2] == ("-m", "pytest")
    run.main(["test"])
    assert [command[-1] for command in run.installs] == [".", ".[test]"]

    (run.ROOT / "pyproject.toml").write_text("# a new dependency", encoding="utf-8")
    run.main([])
    assert len(run.installs) == 3


def test_run_py_links_the_project_in_a_way_that_any_locale_reads(run):
    run.make_environment()
    (packages,) = {path.resolve() for path in run.VENV.rglob("site-packages")}
    link = packages / "_ggt.pth"
    link.write_text(str(run.ROOT), encoding="utf-8")
    run.main([])
    assert link.read_bytes().isascii()
    found = subprocess.run([run.PYTHON, "-I", "-c", "import run"], check=False)
    assert found.returncode == 0


def test_run_py_tries_again_after_a_failed_installation(run):
    run.pip_status = 1
    with pytest.raises(SystemExit, match="The installation failed"):
        run.main([])
    run.pip_status = 0
    run.main([])
    assert len(run.installs) == 2


def test_run_py_turns_away_an_old_python(run, monkeypatch):
    assert PROJECT["requires-python"] == ">={}.{}".format(*run.OLDEST_PYTHON)
    monkeypatch.setattr(run, "OLDEST_PYTHON", (99, 0))
    with pytest.raises(SystemExit, match="needs Python"):
        run.main([])
    assert not run.VENV.exists()


def test_the_wheel_holds_the_package_and_the_course(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        shipped = set(archive.namelist())
    for part, prefix in {"ggt": "", **dict.fromkeys(PARTS, "ggt/data/course/")}.items():
        for path in visible_files(ROOT / part):
            left_out = part == "figures" and path.suffix == ".png"  # nothing links to them
            assert (prefix + path.relative_to(ROOT).as_posix() in shipped) != left_out


def test_the_conda_environment_asks_for_the_same_versions():
    text = (ROOT / "environment.yml").read_text(encoding="utf-8").replace("-base", "")
    listed = set(re.findall(r"(?m)^  - (\S+>=\S+)$", text))
    wanted = {*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["test"]}
    assert listed - wanted == {"python" + PROJECT["requires-python"]}
