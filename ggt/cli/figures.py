"""``ggt figures``: redraw the graphs, in every language."""

import argparse
import json
from pathlib import Path

from ggt.analysis.graph import interaction_graph
from ggt.cli.copying import write_atomically
from ggt.draw.graphs import album
from ggt.words.catalogue import LANGUAGES, _, ngettext, using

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


def run(args: argparse.Namespace) -> int:
    """Draw every figure into a folder for each language."""
    for code in LANGUAGES:
        folder = args.folder / code
        with using(code):
            count = _redraw(folder)
        message = ngettext("{folder}: {n} file drawn", "{folder}: {n} files drawn", count)
        print(message.format(folder=folder, n=count), flush=True)
    return 0


def _redraw(folder: Path) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    subjects = album.subjects(interaction_graph())
    count = 0
    for name, subject in subjects.items():
        for file, content in album.files(name, subject):
            write_atomically(folder / file, content)
            count += 1
    digests = {name: album.digest(subject) for name, subject in subjects.items()}
    write_atomically(folder / FINGERPRINTS, (json.dumps(digests, indent=1) + "\n").encode())
    return count
