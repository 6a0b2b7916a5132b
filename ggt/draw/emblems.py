"""The emblems of teens, monsters, effects and tokens, as SVG fragments.

Each is one file in ``ggt/data/art``, drawn inside ``viewBox="0 0 64 64"`` with no
ids, styles or text, so that any number of them can share a page.
"""

import re
import unicodedata
from functools import cache, lru_cache
from importlib import resources
from importlib.resources.abc import Traversable
from xml.etree import ElementTree

_SIDE = 64


def emblem(name: str, x: float, y: float, size: float) -> str:
    """Draw an emblem in the square of side `size` whose top left corner is (x, y).

    Case, accents and separators do not count: "Rei de Amarelo" finds
    ``rei-de-amarelo.svg``. An unknown name raises KeyError.
    """
    if not has_emblem(name):
        raise KeyError(name)
    place = f"translate({x:g} {y:g}) scale({size / _SIDE:g})"
    return f'<g transform="{place}">{_drawing(_key(name))}</g>'


def has_emblem(name: str) -> bool:
    """Tell whether `emblem` knows this name."""
    return _key(name) in _files()


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    """Reduce a name to its bare lower-case letters and digits."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())


@cache
def _files() -> dict[str, Traversable]:
    """Find the art files, by key."""
    folder = resources.files("ggt") / "data" / "art"
    return {
        _key(file.name.removesuffix(".svg")): file
        for file in folder.iterdir()
        if file.name.endswith(".svg")
    }


@cache
def _drawing(key: str) -> str:
    """Read a file as a group, which keeps the fill and stroke set on its root."""
    root = ElementTree.fromstring(_files()[key].read_bytes())
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.text = element.tail = None
    root.tag = "g"
    del root.attrib["viewBox"]
    return ElementTree.tostring(root, encoding="unicode")
