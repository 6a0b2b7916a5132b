"""``ggt refresh``: rerun notebooks and store outputs that strict nbval accepts."""

import argparse
import json
import os
import re
import subprocess
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from ggt.cli.copying import visible_files
from ggt.cli.kernels import ThisPython
from ggt.cli.stills import keep_stills
from ggt.errors import InputError
from ggt.files.storage import in_memory
from ggt.files.text import write_atomically
from ggt.words.catalogue import _

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
MEMORY_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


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


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument(
        "notebooks",
        nargs="*",
        type=Path,
        metavar="NOTEBOOK",
        help=_("notebooks, or folders of them (default: the folder notebooks, here)"),
    )
    parser.add_argument(
        "--timeout",
        type=int,
        default=300,
        metavar=_("SECONDS"),
        help=_("how long one cell may take (default: 300)"),
    )


def run(args: argparse.Namespace) -> int:
    """Refresh each notebook. Return 1 if any of them failed."""
    if args.timeout < 1:
        raise InputError(_("The timeout must be at least 1 second."))
    paths = _find(args.notebooks or [Path("notebooks")])
    for path in paths:  # refuse a bad file before spending time on the good ones
        _read(path)
    status = 0
    for path in paths:
        try:
            print(refresh(path, args.timeout), flush=True)
        except CellFailed as failure:
            print(failure, file=sys.stderr)
            status = 1
    return status


def refresh(path: Path, timeout: int) -> str:
    """Rerun a notebook in its own folder, store its outputs and say what happened."""
    before = path.read_bytes()
    notebook = _read(path)
    with in_memory():  # stored outputs owe nothing to a reader's progress or house rules
        rerun(notebook, path, timeout)
    after = (nbformat.writes(notebook) + "\n").encode("utf-8")
    if path.read_bytes() != before:
        message = _("{path} was edited while it ran, so it is left as it is. Try again.")
        raise InputError(message.format(path=path))
    if after == before:
        outcome = _("{path}: up to date")
    else:
        write_atomically(path, after, overwrite=True)
        outcome = _("{path}: refreshed")
    return "\n  ".join([outcome.format(path=path), *_nbval_warnings(notebook)])


def _find(places: list[Path]) -> list[Path]:
    paths = []
    for place in places:
        found = visible_files(place, "*.ipynb") if place.is_dir() else [place]
        if not found:
            raise InputError(_("{path} holds no notebook.").format(path=place))
        paths += found
    return list(dict.fromkeys(paths))


def _read(path: Path) -> NotebookNode:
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
    notebook.metadata["kernelspec"] = KERNEL
    notebook.metadata.get("language_info", {}).pop("version", None)
    for cell in notebook.cells:
        for timings in ("execution", "ExecuteTime"):
            cell.metadata.pop(timings, None)


def _nbval_warnings(notebook: NotebookNode) -> Iterator[str]:
    """Point out the cells that are known to fail nbval even with fresh outputs."""
    for number, cell in enumerate(notebook.cells, start=1):
        if cell.cell_type != "code":
            continue
        if cell.source.rstrip().endswith(";"):
            message = _("Cell {number} ends with a semicolon, which hides nothing from nbval.")
            yield message.format(number=number)
        if MEMORY_ADDRESS.search(json.dumps(cell.outputs)):
            message = _("Cell {number} shows a memory address, which nbval will find changed.")
            yield message.format(number=number)
