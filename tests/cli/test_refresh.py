"""`ggt refresh` stores what strict nbval will see, or leaves the file alone."""

import json
import subprocess
import sys

import nbformat
import pytest

from ggt.cli import main

WIDGET = """
import ipywidgets

class Table(ipywidgets.VBox):
    def _repr_mimebundle_(self, **options):
        still = {"text/plain": "<table>", "text/html": '<img src="data:image/svg+xml,x">'}
        return super()._repr_mimebundle_(**options) | still

Table()
"""
# Outputs that a front end would clear, update or move into a widget, and that nbval would not.
RESTLESS = """
from IPython.display import clear_output
print("gone")
clear_output()
display("first", display_id=True).update("second")
with ipywidgets.Output():
    print("captured")
"""


def write(path, *sources):
    """Write a notebook as an older Jupyter would: no cell ids, and somebody else's kernel."""
    cells = [
        {"cell_type": "code", "source": s, "metadata": {}, "outputs": [], "execution_count": None}
        for s in sources
    ]
    cells.insert(0, {"cell_type": "markdown", "source": "# Lição", "metadata": {}})
    metadata = {"kernelspec": {"name": "conda-env-school", "display_name": "School"}}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook, ensure_ascii=False), encoding="utf-8-sig")
    return path


def nbval(path):
    command = [sys.executable, "-m", "pytest", "-q", "--nbval", "--nbval-current-env", path.name]
    return subprocess.run(command, cwd=path.parent, capture_output=True, check=False).stdout


def test_a_refreshed_notebook_is_still_stable_and_strictly_checked(tmp_path, monkeypatch, capsys):
    folder = tmp_path / "notebooks" / "aula de ação"
    path = write(folder / "a.ipynb", "print(open('limit.txt').read())", WIDGET, RESTLESS)
    (folder / "limit.txt").write_text("5", encoding="utf-8")
    (folder / ".ipynb_checkpoints").mkdir()
    (folder / ".ipynb_checkpoints" / "a.ipynb").touch()
    monkeypatch.chdir(tmp_path)

    assert main(["refresh"]) == 0
    stored = path.read_bytes()
    notebook = nbformat.read(path, 4)
    assert [cell.id for cell in notebook.cells] == ["cell-1", "cell-2", "cell-3", "cell-4"]
    assert notebook.cells[1].outputs[0].text == "5\n"
    assert set(notebook.cells[2].outputs[0].data) == {"text/plain", "text/html"}
    assert set(notebook.metadata) == {"kernelspec", "language_info"}
    assert not any(cell.metadata for cell in notebook.cells)

    assert main(["refresh", str(path)]) == 0
    assert path.read_bytes() == stored
    said = [line.rpartition(": ")[2] for line in capsys.readouterr().out.splitlines()]
    assert said == ["refreshed", "up to date"]

    (folder / "limit.txt").write_text("6", encoding="utf-8")
    report = nbval(path)
    assert b"1 failed, 2 passed" in report
    assert b"FAILED a.ipynb::Cell 0" in report


@pytest.mark.parametrize(
    ("source", "timeout", "cause"),
    [
        ("1 / 0", 300, "ZeroDivisionError: division by zero"),
        ("import time; time.sleep(600)", 1, "It took longer than the timeout of 1 s."),
        ("import os; os._exit(1)", 300, "Python stopped while running it."),
    ],
)
def test_a_failing_cell_is_named_and_nothing_is_written(tmp_path, capsys, source, timeout, cause):
    path = write(tmp_path / "a.ipynb", source)
    before = path.read_bytes()
    assert main(["refresh", str(path), f"--timeout={timeout}"]) == 1
    assert capsys.readouterr().err.splitlines() == [
        f"{path}: cell 2 failed, so the file is left as it was.",
        f"  | {source}",
        cause,
    ]
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_an_edit_made_while_it_runs_is_kept(tmp_path, capsys):
    path = write(tmp_path / "a.ipynb", "import pathlib; pathlib.Path('a.ipynb').write_text('mine')")
    assert main(["refresh", str(path)]) == 2
    assert "was edited while it ran" in capsys.readouterr().err
    assert path.read_text(encoding="utf-8") == "mine"


def test_cells_that_nbval_would_fail_are_pointed_out(tmp_path, capsys):
    assert main(["refresh", str(write(tmp_path / "a.ipynb", "1;", "object()"))]) == 0
    said = capsys.readouterr().out
    assert "Cell 2 ends with a semicolon" in said
    assert "Cell 3 shows a memory address" in said


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\x00", b"[]", b'{"cells": [1]}', b'{"cells": [{}], "nbformat_minor": 5}'],
)
def test_a_file_that_is_no_notebook_is_refused(tmp_path, capsys, content):
    path = tmp_path / "a.ipynb"
    path.write_bytes(content)
    assert main(["refresh", str(path)]) == 2
    assert capsys.readouterr().err.startswith(f"ggt: {path} is not a Jupyter notebook")
    assert path.read_bytes() == content


def test_an_empty_folder_is_refused(tmp_path, capsys):
    assert main(["refresh", str(tmp_path)]) == 2
    assert "holds no notebook" in capsys.readouterr().err
