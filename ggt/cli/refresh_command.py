"""``ggt refresh``: rerun notebooks and store outputs that strict nbval accepts."""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ggt.errors import InputError
from ggt.formats.files import write_atomically
from ggt.formats.store import in_memory
from ggt.hosts.copying import visible_files
from ggt.hosts.running import CellFailed, load_notebook, rerun
from ggt.text.catalogue import _

_MEMORY_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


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
        load_notebook(path)
    status = 0
    for path in paths:
        try:
            print(_refresh(path, args.timeout), flush=True)
        except CellFailed as failure:
            print(failure, file=sys.stderr)
            status = 1
    return status


def _refresh(path: Path, timeout: int) -> str:
    """Rerun a notebook in its own folder, store its outputs and say what happened."""
    before = path.read_bytes()
    notebook = load_notebook(path)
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


def _nbval_warnings(notebook: NotebookNode) -> Iterator[str]:
    """Point out the cells that are known to fail nbval even with fresh outputs."""
    for number, cell in enumerate(notebook.cells, start=1):
        if cell.cell_type != "code":
            continue
        if cell.source.rstrip().endswith(";"):
            message = _("Cell {number} ends with a semicolon, which hides nothing from nbval.")
            yield message.format(number=number)
        if _MEMORY_ADDRESS.search(json.dumps(cell.outputs)):
            message = _("Cell {number} shows a memory address, which nbval will find changed.")
            yield message.format(number=number)
