"""``ggt figures``: redraw the graphs and charts, in every language."""

import argparse
import json
from pathlib import Path

import nbformat

from ggt.analysis.graph import interaction_graph
from ggt.cli.copying import shipped_course
from ggt.draw.graphs import album
from ggt.draw.study.chart_frame import Chart
from ggt.files.decks import load_deck
from ggt.files.storage import in_memory
from ggt.files.text import write_atomically
from ggt.rules.box import Box
from ggt.widgets.cells import run_cells
from ggt.words.catalogue import LANGUAGES, _, language, ngettext, using

#: The file that holds a fingerprint of the data behind each figure.
FINGERPRINTS = "fingerprints.json"


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("figures"),
        metavar=_("FOLDER"),
        help=_(
            "where to draw them, replacing the earlier ones (default: the folder figures, here)"
        ),
    )
    parser.add_argument(
        "--deck",
        metavar=_("FILE"),
        help=_("draw the graphs of your own box, without the charts, which are of our deck"),
    )


def run(args: argparse.Namespace) -> int:
    """Draw every figure into a folder for each language."""
    box = None if args.deck is None else load_deck(args.deck)
    for code in LANGUAGES:
        folder = args.folder / code
        with using(code), in_memory():
            count = _redraw(folder, box)
        message = ngettext("{folder}: {n} file drawn", "{folder}: {n} files drawn", count)
        print(message.format(folder=folder, n=count), flush=True)
    return 0


def analysis_charts() -> dict[str, Chart]:
    """Run our analysis lesson as far as its last cell whose metadata names a "figure"."""
    [lesson] = (shipped_course() / "notebooks" / language()).glob("14-*.ipynb")
    cells = nbformat.read(lesson, as_version=4).cells
    last = max(number for number, cell in enumerate(cells) if "figure" in cell.metadata)
    return {
        cell.metadata["figure"]: getattr(shown, "chart", shown)  # a form holds one
        for cell, shown, _figures in run_cells(cells[: last + 1])
        if "figure" in cell.metadata
    }


def _redraw(folder: Path, box: Box | None) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    subjects = album.subjects(interaction_graph(box), analysis_charts() if box is None else {})
    count = 0
    for name, subject in subjects.items():
        for file, content in album.files(name, subject):
            write_atomically(folder / file, content, overwrite=True)
            count += 1
    digests = {name: album.digest(subject) for name, subject in subjects.items()}
    write_atomically(folder / FINGERPRINTS, json.dumps(digests, indent=1) + "\n", overwrite=True)
    return count
