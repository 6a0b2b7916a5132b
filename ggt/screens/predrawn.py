"""An explorer's drawings as files, for the site, where nothing can draw them.

The index is written and read by one build, so it is not a stored format.
"""

import hashlib
import json
from functools import partial
from itertools import product

from ggt.analysis.probes.interactions import Proof
from ggt.screens.graphs import Drawing, Explorer, Setting, Spot

INDEX = "index.json"


def drawn_files(explorer: Explorer, folder_url: str) -> dict[str, bytes]:
    """The index, and a picture for every choice of the menus, named by its content."""
    files: dict[str, bytes] = {}
    proofs: dict[Proof, int] = {}
    drawings = []
    for values in product(*(setting.options for setting in explorer.settings)):
        picture, *about, spots = explorer.draw(*values)
        name = hashlib.sha256(picture.encode()).hexdigest()[:12] + ".svg"
        files[name] = picture.encode()
        marks = [(proofs.setdefault(it.proof(), len(proofs)), it.points) for it in spots]
        drawings.append((values, name, about, marks))
    index = {
        "folder": folder_url,
        "settings": explorer.settings,
        "drawings": drawings,
        "proofs": list(proofs),
    }
    return files | {INDEX: json.dumps(index, ensure_ascii=False, separators=(",", ":")).encode()}


def open_drawn(text: str) -> Explorer:
    """The explorer whose index this is."""
    index = json.loads(text)
    drawings = {tuple(values): rest for values, *rest in index["drawings"]}
    proofs = index["proofs"]

    def draw(*values: str) -> Drawing:
        name, about, marks = drawings[values]
        spots = [Spot(proofs[n][0], points, partial(Proof, *proofs[n])) for n, points in marks]
        return Drawing(name, *about)._replace(spots=spots)

    settings = [Setting(*it) for it in index["settings"]]
    return Explorer(draw, settings, None, lambda name: index["folder"] + name)
