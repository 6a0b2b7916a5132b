"""Emblems, and stills: cards and tables as SVG, which a notebook, a README or a file can hold.

Each emblem is one small file in ``ggt/data/art``. A page holds it once, in its style sheet, however
often it shows it. A still is the very HTML of the live table, with its style, inside an SVG.
"""

import re
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import quote

from htpy import Node, div, i, style, svg, title
from markupsafe import Markup

from ggt.data import DATA
from ggt.text.names import fold

_ILLEGAL_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_IMAGE = Markup('<img src="{}" alt="{}" style="{}">')
_RULE = re.compile(r"([^{}]+)\{[^{}]*\}")
_FOREIGN = Markup('<foreignObject width="100%" height="100%">{}</foreignObject>')


@lru_cache(maxsize=1024)
def emblem(name: str) -> Markup:
    """An emblem, or nothing if there is none. "Rei de Amarelo" finds ``rei-de-amarelo.svg``."""
    return Markup(i(class_=f"art-{_key(name)}")) if has_emblem(name) else Markup()


def has_emblem(name: str) -> bool:
    """Whether there is an emblem of that name. Case, accents and separators do not count."""
    return _key(name) in _files()


def emblem_svg(name: str) -> str:
    """An emblem as an SVG document."""
    return _files()[_key(name)].read_text(encoding="utf-8")


def emblem_address(name: str) -> str:
    """An emblem as the address of a picture."""
    return data_address(emblem_svg(name).replace('"', "'"))


def emblems_css(html: str | None = None) -> str:
    """The style rules for the emblems that some HTML shows, or for all of them."""
    keys = [key for key in _files() if html is None or emblem(key) in html]
    return "".join(f'.art-{key}{{background-image:url("{emblem_address(key)}")}}' for key in keys)


def data_address(svg: str) -> str:
    """An address that holds a whole SVG picture. It is far shorter than base64."""
    return "data:image/svg+xml," + quote(" ".join(svg.split()), safe=" '=/:;,(){}<>")


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name))


@cache
def _files() -> dict[str, Path]:
    return {_key(path.stem): path for path in sorted((DATA / "art").glob("*.svg"))}


@cache
def table_css() -> str:
    """The style of cards and of the table, without its comments and indentation."""
    css = (DATA / "screens" / "table.css").read_text(encoding="utf-8")
    return re.sub(r"\s*(?:([{};,])|/\*.*?\*/)\s*", r"\1", css).replace(": ", ":")


def still_svg(content: Node, width: int | None, height: int, name: str) -> str:
    """A picture of some cards, or of a table. With no width, it is laid out in the room it gets."""
    page = Markup(div(".ggt.still", xmlns="http://www.w3.org/1999/xhtml")[content])
    classes = set(re.findall(r"[\w-]+", page))
    rules = _RULE.sub(lambda rule: rule[0] if _may_apply(rule[1], classes) else "", table_css())
    css = Markup(f"<![CDATA[{rules}{emblems_css(page)}]]>")
    size = {"width": str(width or "100%"), "height": str(height)}
    picture = svg(
        size, viewBox=width and f"0 0 {width} {height}", xmlns="http://www.w3.org/2000/svg"
    )
    foreign = _FOREIGN.format(Markup(str.replace(page, '"', "'")))  # Markup's own would escape
    text = str(picture[title[name], style[css], foreign])
    return _ILLEGAL_IN_XML.sub("\N{REPLACEMENT CHARACTER}", text)


def image(picture: str, alt: str, css: str = "max-width:100%;height:auto") -> Markup:
    """An SVG picture in an ``<img>``."""
    return _IMAGE.format(Markup(data_address(picture)), alt, css)  # "<" is safe between quotes


def _may_apply(selectors: str, classes: set[str]) -> bool:
    """Whether a style rule could matter to a page. Leaving out the rest keeps notebooks small."""
    needed = re.sub(r"\(.*?\)", "", selectors).split(",")
    return any(classes.issuperset(re.findall(r"\.([\w-]+)", selector)) for selector in needed)
