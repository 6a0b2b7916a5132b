"""Running a notebook: in a kernel, to store outputs that nbval accepts, or here, for its values."""

import ast
import json
import os
import subprocess
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.manager import AsyncKernelManager
from matplotlib import pyplot
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from ggt.errors import InputError
from ggt.hosts.kernels import ThisPython, keep_stills
from ggt.text.catalogue import _

_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


class CellFailed(Exception):
    """A notebook stopped at one of its cells. The message says where and why."""


class _Runner(NotebookClient):
    """Records outputs as nbval does: none is cleared, updated or captured by a widget."""

    #: The cell being run, counted from 1.
    number = 0

    def process_message(self, msg: dict[str, Any], cell: NotebookNode, cell_index: int) -> Any:
        """Record a message from the kernel, unless nbval would ignore it."""
        if msg["msg_type"].startswith(("comm", "clear_output", "update_display_data")):
            return None
        msg["content"].pop("transient", None)
        return super().process_message(msg, cell, cell_index)

    def note_cell(self, cell: NotebookNode, cell_index: int) -> None:
        """Remember which cell is about to run."""
        self.number = cell_index + 1


def rerun(notebook: NotebookNode, path: Path, timeout: int, **variables: str) -> None:
    """Give a notebook fresh outputs. The `variables` are added to its kernel's environment."""
    runner = _Runner(
        notebook,
        km=AsyncKernelManager(kernel_spec_manager=ThisPython()),
        resources={"metadata": {"path": str(path.resolve().parent)}},
        timeout=timeout,
        startup_timeout=120,
        record_timing=False,
        coalesce_streams=True,
        skip_cells_with_tag="nbval-skip",
    )
    runner.on_cell_execute = runner.note_cell
    runner.log.disabled = True  # it would repeat, in English, what we report below
    try:
        runner.execute(cleanup_kc=True, stderr=subprocess.DEVNULL, env=os.environ | variables)
    except CellExecutionError as error:
        cause = f"{error.ename}: {error.evalue}"
    except CellTimeoutError:
        cause = _("It took longer than the timeout of {seconds} s.").format(seconds=timeout)
    except DeadKernelError:
        cause = _("Python stopped while running it.")
    else:
        return _tidy(notebook)
    message = _("{path}: cell {number} failed, so the file is left as it was.")
    source = notebook.cells[max(runner.number, 1) - 1].source
    lines = [f"  | {line}" for line in source.splitlines()[:8]]
    raise CellFailed("\n".join([message.format(path=path, number=runner.number), *lines, cause]))


def _tidy(notebook: NotebookNode) -> None:
    """Remove what differs from one run or one machine to the next."""
    keep_stills(notebook)
    notebook.metadata["kernelspec"] = _KERNEL
    notebook.metadata.get("language_info", {}).pop("version", None)
    for cell in notebook.cells:
        for timings in ("execution", "ExecuteTime"):
            cell.metadata.pop(timings, None)


def run_cells(cells: Iterable[Any]) -> Iterator[Any]:
    """Run the code cells among some of nbformat's, one at a time, and give what each ends with."""
    pyplot.switch_backend("agg")
    names: dict[str, object] = {"__name__": "__main__"}
    with pyplot.rc_context():  # one notebook's settings must not reach the next
        for cell in cells:
            if cell.cell_type != "code":
                continue
            steps, last = steps_and_last(cell.source)
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", ".*non-interactive")  # of pyplot.show()
                exec(compile(steps, "<cell>", "exec"), names)
                value = eval(last, names)
            pyplot.close("all")
            yield value


def steps_and_last(source: str) -> tuple[str, str]:
    """A cell's code, as what is only run and the expression whose value it shows."""
    try:
        steps = ast.parse(source).body
    except SyntaxError:  # such as IPython's %magics
        return source, "None"
    last = steps.pop() if steps and isinstance(steps[-1], ast.Expr) else ast.Constant(None)
    return "\n".join(map(ast.unparse, steps)), ast.unparse(last)


def load_notebook(path: Path) -> NotebookNode:
    """Read a notebook, giving an id to each cell that has none."""
    content = path.read_bytes()
    try:
        data = json.loads(content)
        for number, cell in enumerate(data["cells"], start=1):
            cell.setdefault("id", f"cell-{number}")
        data["nbformat_minor"] = max(5, data["nbformat_minor"])
        with warnings.catch_warnings(action="ignore"):  # about the repeated ids that it mends
            nbformat.validate(data, version=4)
        notebook: NotebookNode = nbformat.reads(json.dumps(data), as_version=4)
    except (ValueError, LookupError, TypeError, AttributeError, nbformat.ValidationError) as error:
        message = _("{path} is not a Jupyter notebook, or it is damaged ({problem}).")
        problem = str(error).partition("\n")[0][:100]
        raise InputError(message.format(path=path, problem=problem)) from error
    return notebook
