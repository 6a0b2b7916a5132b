"""Running a notebook: in a kernel, to store outputs that nbval accepts, or here, for its values."""

import ast
import io
import os
import subprocess
import warnings
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from jupyter_client.manager import AsyncKernelManager
from matplotlib import pyplot
from matplotlib.figure import Figure
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from PIL import Image

from ggt.hosts.kernels import ThisPython, keep_stills
from ggt.text.catalogue import _

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}

_COLOURS = 128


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
    """Remove what differs from one run or one machine to the next, and lighten the pictures."""
    keep_stills(notebook)
    notebook.metadata["kernelspec"] = KERNEL
    notebook.metadata.get("language_info", {}).pop("version", None)
    for cell in notebook.cells:
        for timings in ("execution", "ExecuteTime"):
            cell.metadata.pop(timings, None)
        for forms in (output.get("data", {}) for output in cell.get("outputs", ())):
            if "image/png" in forms:
                forms["image/png"] = b64encode(_lighter(b64decode(forms["image/png"]))).decode()


def _lighter(png: bytes) -> bytes:
    """A chart or a graph in a palette of its own colours, which takes a third of the room."""
    picture = (
        Image.open(io.BytesIO(png)).convert("RGBA").quantize(_COLOURS, dither=Image.Dither.NONE)
    )
    picture.save(file := io.BytesIO(), "png", optimize=True)
    return file.getvalue()


class Ran(NamedTuple):
    """A code cell that has been run."""

    cell: Any
    #: What its last line gave, or None if that is no expression.
    value: Any
    #: The figures of pyplot that a notebook would show under it.
    figures: list[Figure]


def run_cells(cells: Iterable[Any]) -> Iterator[Ran]:
    """Run the code cells among some of nbformat's, each only when it is asked for."""
    pyplot.switch_backend("agg")
    names: dict[str, object] = {"__name__": "__main__"}
    with pyplot.rc_context():  # one notebook's settings must not reach the next
        yield from (_run(cell, names) for cell in cells if cell.cell_type == "code")


def steps_and_last(source: str) -> tuple[str, str]:
    """A cell's code, as what is only run and the expression whose value it shows."""
    steps = ast.parse(source).body
    last = steps.pop() if steps and isinstance(steps[-1], ast.Expr) else ast.Constant(None)
    return "\n".join(map(ast.unparse, steps)), ast.unparse(last)


def _run(cell: Any, names: dict[str, object]) -> Ran:
    steps, last = steps_and_last(cell.source)
    exec(compile(steps, "<cell>", "exec"), names)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*non-interactive")  # of pyplot.show()
        value = eval(last, names)
    figures = [pyplot.figure(number) for number in pyplot.get_fignums()]
    pyplot.close("all")
    return Ran(cell, value, figures)
