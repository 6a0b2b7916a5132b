"""Small helpers for writing SVG: safe text, text that fits, and whole documents.

Measure and cut plain text first; `text` escapes it last.
"""

import html
import math
import re
import unicodedata
from typing import Literal
from urllib.parse import quote

from ggt.draw import palette

_ELLIPSIS = "…"
_SHRINK_STEP = 0.5
_SMALLEST_SHARE = 0.75  # how far text shrinks when the caller sets no `min_size`

_TAG = re.compile("<[^>]*>")
_ILLEGAL_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

# The reader's font is unknown, so each width (in ems) allows for the widest of
# DejaVu Sans, Verdana and Arial.
_WIDTH_GROUPS = {
    "il'": 0.30,
    " .,fj·": 0.38,
    "rt!": 0.43,
    'I-:;()[]/\\|"‘’': 0.48,
    "cszJ?": 0.56,
    "abdeghknopquvxy0123456789FL$*_`–ªº“”": 0.64,
    "ABCEKPRSTVXYZ{}": 0.73,
    "DGHNOQU&": 0.79,
    "wM#+<=>^~×": 0.89,
    "mW…—": 1.0,
}
_WIDTHS = {letter: width for group, width in _WIDTH_GROUPS.items() for letter in group}
_OTHER_WIDTH = 1.1
_IDEOGRAPH_WIDTH = 1.3  # emoji too
_BOLD_FACTOR = 1.16


def escape(content: str) -> str:
    """Make text safe in an element or a quoted attribute, in SVG and in HTML.

    A character that XML forbids becomes U+FFFD, the replacement character.
    """
    return html.escape(_legal(content))


def text(
    content: str,
    x: float,
    y: float,
    size: float,
    *,
    fill: str = palette.INK,
    anchor: Literal["start", "middle", "end"] = "start",
    bold: bool = False,
    font: str | None = None,
) -> str:
    """Write one line with its baseline at `y`, in the document's font unless given one."""
    attributes = f'x="{x:g}" y="{y:g}" font-size="{size:g}" fill="{escape(fill)}"'
    if anchor != "start":
        attributes += f' text-anchor="{anchor}"'
    if bold:
        attributes += ' font-weight="bold"'
    if font is not None:
        attributes += f' font-family="{escape(font)}"'
    return f"<text {attributes}>{escape(content)}</text>"


def text_width(content: str, size: float, *, bold: bool = False) -> float:
    """Estimate the width of a line, erring on the wide side."""
    # The plain `sum` of floats rounds differently from Python 3.12 on.
    ems = math.fsum(map(_letter_width, unicodedata.normalize("NFD", content)))
    return ems * size * (_BOLD_FACTOR if bold else 1)


def fit(
    content: str, width: float, size: float, *, min_size: float | None = None, bold: bool = False
) -> tuple[str, float]:
    """Fit text on one line, as `wrap` would. Return the line and its font size."""
    lines, size = wrap(content, width, size, max_lines=1, min_size=min_size, bold=bold)
    return "".join(lines), size


def wrap(
    content: str,
    width: float,
    size: float,
    *,
    max_lines: int,
    min_size: float | None = None,
    bold: bool = False,
) -> tuple[list[str], float]:
    """Break text into at most `max_lines` lines. Return them and their font size.

    Text that does not fit first shrinks, down to `min_size` (by default, three
    quarters of `size`). Only then are long words split and the end cut, with an ellipsis.
    """
    if max_lines < 1:
        raise ValueError(f"max_lines must be at least 1, not {max_lines}")
    if min_size is None:
        min_size = size * _SMALLEST_SHARE
    content = " ".join(_legal(content).split())
    while True:
        room = width / (size * (_BOLD_FACTOR if bold else 1))
        lines, whole = _break_lines(content, room, max_lines)
        if whole or size <= min_size:
            return lines, size
        size = max(min_size, size - _SHRINK_STEP)


def document(width: float, height: float, body: str, title: str, font: str = palette.FONT) -> str:
    """Make a whole SVG picture of `body`, which is markup; `title` is plain text."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}"'
        f' viewBox="0 0 {width:g} {height:g}" font-family="{font}"'
        f' text-rendering="geometricPrecision"><title>{escape(title)}</title>{body}</svg>'
    )


def img(svg: str, alt: str) -> str:
    """Put a picture in an ``<img>``, which even an untrusted notebook shows."""
    if "'" not in svg:
        svg = _TAG.sub(lambda tag: tag[0].replace('"', "'"), svg)
    data = quote(svg, safe=" '=/:;,()<>")  # far shorter than base64
    return (
        f'<img src="data:image/svg+xml,{data}" alt="{escape(alt)}"'
        ' style="max-width:100%;height:auto">'
    )


def _legal(content: str) -> str:
    """Replace the characters that no XML document may hold."""
    return _ILLEGAL_IN_XML.sub("\N{REPLACEMENT CHARACTER}", content)


def _letter_width(letter: str) -> float:
    """Give the width of one character, in ems. An accent adds nothing to its letter."""
    if letter in _WIDTHS:
        return _WIDTHS[letter]
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in ("W", "F"):
        return _IDEOGRAPH_WIDTH
    return _OTHER_WIDTH


def _head(content: str, room: float) -> str:
    """Give the longest start of `content` that fits in `room` ems."""
    for index, letter in enumerate(content):
        room -= text_width(letter, 1)
        if room < 0:
            return content[:index]
    return content


def _break_lines(content: str, room: float, max_lines: int) -> tuple[list[str], bool]:
    """Fill lines of `room` ems. Also tell whether all of `content` fits, in whole words."""
    lines: list[str] = []
    whole = True
    while content:
        line = _head(content, room)
        if line != content:
            if len(lines) == max_lines - 1:
                return [*lines, _with_ellipsis(content, room)], False
            space = content.rfind(" ", 0, len(line) + 1)
            if space > 0:
                line = content[:space]
            else:
                whole = False
        lines.append(line)
        content = content[len(line) :].lstrip()
    return lines, whole


def _with_ellipsis(content: str, room: float) -> str:
    """Cut `content` so that it fits in `room` ems with an ellipsis, if even that fits."""
    room -= text_width(_ELLIPSIS, 1)
    return _head(content, room).rstrip() + _ELLIPSIS if room >= 0 else ""
