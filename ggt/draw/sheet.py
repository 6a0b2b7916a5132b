"""A picture being drawn: its shared emblems, its text, and the spots that can be clicked."""

import zlib
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from ggt.draw import palette, svg
from ggt.draw.emblems import emblem
from ggt.rules.cards import Card
from ggt.rules.cast import Character
from ggt.words.rulebook import Rule

#: How a spot stands out, from the weakest signal to the strongest.
CHANGED, LIT, PICKED = "changed", "lit", "picked"

_RINGS = {CHANGED: palette.CHANGED, LIT: palette.LIT, PICKED: palette.CHALK}
_EMBLEM_SIZE = 64
_LEADING = 1.12
#: The cards' font is this much narrower than the one that `svg.text_width` allows for.
_NARROWER = 0.89


class Spot(NamedTuple):
    """A thing on the table, such as ``Spot("character", seat, slot)``."""

    kind: str
    number: int | None = None
    part: int | None = None

    def __str__(self) -> str:
        return ":".join(str(field) for field in self if field is not None)


class Thing(NamedTuple):
    """What lies at a spot: its name, and the card, character or rules that explain it."""

    spot: Spot
    label: str
    about: Card | Character | tuple[Rule, ...] = ()


class Box(NamedTuple):
    """A rectangle, from its top left corner."""

    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> float:
        """The middle, from left to right."""
        return self.x + self.width / 2

    def grown(self, by: float) -> "Box":
        """The same box with a margin all round."""
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


class Sheet:
    """Collects a picture. A live one marks its spots for the widget; a still one stays small."""

    def __init__(self, marks: Mapping[Spot, str] | None = None, *, live: bool = False) -> None:
        self.marks = marks or {}
        self.live = live
        #: Everything that was drawn at a spot, by the spot's text.
        self.things: dict[str, Thing] = {}
        #: Whether a card was drawn that is our invention.
        self.has_ours = False
        self._shared: dict[str, str] = {}

    def emblem(self, name: str, x: float, y: float, size: float) -> str:
        """An emblem, which the picture holds once however often it is shown."""
        key, drawing = _shared_emblem(name)
        self._shared[key] = drawing
        place = f"translate({number(x)} {number(y)})scale({size / _EMBLEM_SIZE:.2g})"
        return f'<use href="#{key}" transform="{place}"/>'

    def include(self, other: "Sheet") -> None:
        """Take over what the markup that was drawn on another sheet needs."""
        self._shared |= other._shared
        self.has_ours |= other.has_ours

    def place(self, markup: str, x: float, y: float) -> str:
        """Move markup that was drawn at the origin. A still holds equal pieces once."""
        if self.live:
            return f'<g transform="translate({number(x)} {number(y)})">{markup}</g>'
        key = _key(markup)
        self._shared[key] = f'<g id="{key}">{markup}</g>'
        return f'<use href="#{key}" x="{number(x)}" y="{number(y)}"/>'

    def spot(
        self, thing: Thing, box: Box, markup: str = "", radius: float = 6, *, ringed: bool = True
    ) -> str:
        """Markup that fills a box, with a ring if it is marked. On a live sheet it is a button."""
        self.things[str(thing.spot)] = thing
        mark = self.marks.get(thing.spot)
        outline = ring(box, mark if ringed else None, radius)
        if not self.live:
            return markup + outline if mark else markup
        return (
            f'<g data-spot="{thing.spot}" class="ggt-spot ggt-{mark or "plain"}" role="button"'
            f' tabindex="{0 if mark in (LIT, PICKED) else -1}">'
            f"<title>{svg.escape(thing.label)}</title>{markup}{outline}</g>"
        )

    def document(self, width: float, height: float, body: str, title: str) -> str:
        """The whole picture."""
        shared = "".join(drawing for _id, drawing in sorted(self._shared.items()))
        body = f'<defs>{shared}</defs><g text-anchor="middle">{body}</g>'
        return svg.document(width, height, body, title, palette.CARD_FONT)


@lru_cache(maxsize=4096)
def number(value: float) -> str:
    """A coordinate, no longer than the eye needs."""
    return f"{round(value, 1) or 0:g}"


@lru_cache(maxsize=4096)
def rect(box: Box, fill: str, radius: float = 0, more: str = "") -> str:
    """A rectangle. `more` is markup for further attributes."""
    corner = f' x="{number(box.x)}" y="{number(box.y)}"' if box.x or box.y else ""
    size = f'width="{number(box.width)}" height="{number(box.height)}"'
    return f'<rect{corner} {size} rx="{radius:g}" fill="{fill}"{" " + more if more else ""}/>'


def ring(box: Box, mark: str | None, radius: float = 6) -> str:
    """The line around a marked box. What has changed is dashed, so as not to rest on colour."""
    stroke = f'stroke="{_RINGS[mark]}" stroke-width="2.5"' if mark else ""
    dashes = ' stroke-dasharray="6 3"' if mark == CHANGED else ""
    return rect(box.grown(1), "none", radius, stroke + dashes)


def disc(x: float, y: float, radius: float, fill: str) -> str:
    """A filled circle around a point."""
    return f'<circle cx="{number(x)}" cy="{number(y)}" r="{radius:g}" fill="{fill}"/>'


@lru_cache(maxsize=4096)
def fits(text: str, width: float, size: float) -> bool:
    """Whether a line fits without shrinking."""
    return svg.text_width(text, size) * _NARROWER <= width


@lru_cache(maxsize=4096)
def label(
    text: str,
    box: Box,
    size: float,
    fill: str,
    *,
    lines: int = 1,
    bold: bool = False,
    left: bool = False,
) -> str:
    """Text in the middle of a box, or at its left, wrapped and shrunk until it fits."""
    rows, size = svg.wrap(text, box.width / _NARROWER, size, max_lines=lines, bold=bold)
    size = min(size, round(box.height / max(len(rows), 1) / _LEADING, 1))
    leading = size * _LEADING
    top = box.y + (box.height - leading * (len(rows) - 1)) / 2 + size * 0.35
    style = f'font-size="{size:g}" fill="{fill}"'
    style += ' font-weight="bold"' * bold + ' text-anchor="start"' * left
    x = number(box.x if left else box.centre)
    return "".join(
        f'<text x="{x}" y="{number(top + index * leading)}" {style}>{svg.escape(row)}</text>'
        for index, row in enumerate(rows)
    )


def spread(count: int, area: Box, widest: float, narrowest: float, gap: float) -> list[Box]:
    """Places for a row of cards, centred in an area. They narrow to fit, and then overlap."""
    if not count:
        return []
    width = int(max(narrowest, min(widest, (area.width + gap) / count - gap)))
    step = min(width + gap, (area.width - width) / max(count - 1, 1))
    left = area.centre - (width + step * (count - 1)) / 2
    return [Box(left + step * index, area.y, width, area.height) for index in range(count)]


def _key(markup: str) -> str:
    """An id that depends on the drawing alone, so that pictures can share a page."""
    return f"ggt-{zlib.crc32(markup.encode()):x}"


@cache
def _shared_emblem(name: str) -> tuple[str, str]:
    drawing = emblem(name, 0, 0, _EMBLEM_SIZE).partition(">")[2].removesuffix("</g>")
    key = _key(drawing)
    return key, drawing.replace("<g", f'<g id="{key}"', 1)
