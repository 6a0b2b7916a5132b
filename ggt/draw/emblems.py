"""The emblems of teens, monsters, effects and tokens. Each is one small file in ``ggt/data/art``.

A page holds an emblem once, in its style sheet, however often it shows it.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import quote

from htpy import i
from markupsafe import Markup

from ggt.data import DATA
from ggt.words.names import fold


@lru_cache(maxsize=1024)
def emblem(name: str) -> Markup:
    """An emblem, or nothing if there is none. "Rei de Amarelo" finds ``rei-de-amarelo.svg``."""
    return Markup(i(class_=f"art-{_key(name)}")) if has_emblem(name) else Markup()


def has_emblem(name: str) -> bool:
    """Whether there is an emblem of that name. Case, accents and separators do not count."""
    return _key(name) in _files()


def emblem_address(name: str) -> str:
    """An emblem as the address of a picture."""
    return data_address(_files()[_key(name)].read_text(encoding="utf-8").replace('"', "'"))


def emblems_css(html: str | None = None) -> str:
    """The style rules for the emblems that some HTML shows, or for all of them."""
    keys: Iterable[str] = (
        _files() if html is None else [it for it in _files() if emblem(it) in html]
    )
    return "".join(f'.art-{key}{{background-image:url("{emblem_address(key)}")}}' for key in keys)


def data_address(svg: str) -> str:
    """An address that holds a whole SVG picture. It is far shorter than base64."""
    return "data:image/svg+xml," + quote(" ".join(svg.split()), safe=" '=/:;,(){}<>")


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name))


@cache
def _files() -> dict[str, Path]:
    return {_key(path.stem): path for path in sorted((DATA / "art").glob("*.svg"))}
