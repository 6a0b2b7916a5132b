"""A view as a matplotlib figure, for paper and for a stored notebook."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from math import sqrt
from typing import Any

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch, Patch, Polygon
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from ggt.graphs.edge_kinds import SHARED
from ggt.graphs.emblem_paths import emblem_artist
from ggt.graphs.nodes import GraphNode
from ggt.graphs.pens import PENS, SKINS, legend, signs
from ggt.graphs.views import Group, Mark, Picture, Star
from ggt.ui.plots import (
    CARD_BACK,
    CHALK,
    FONT,
    INK,
    INK_SOFT,
    PAPER,
    figure_png,
    figure_svg,
    plain_style,
)

# In pixels, which are matplotlib's points.
_DPI, _MARGIN, _LEADING = 72, 20, 1.25
#: The width of a star's hub, and of the arrows on each side of it.
_HUB, _ARROW = 150, 44


def paint(picture: Picture) -> "Canvas":
    """Paint a view on a canvas of its own."""
    with plain_style():
        canvas = Canvas(picture.alt)
        canvas.paragraph(picture.title, 20, bold=True)
        canvas.paragraph(picture.finding, 13.5)
        for heading, stars in groupby(picture.stars, lambda star: star.heading):
            canvas.paragraph(heading, 15, CARD_BACK, bold=True)
            for star in stars:
                _paint_star(canvas, star)
        _paint_grid(canvas, picture)
        _paint_legend(canvas, picture)
        canvas.paragraph(picture.note, 11, INK_SOFT)
        return canvas.finish()


@cache
def text_width(text: str, size: float, bold: bool = False) -> float:
    """The width of one line."""
    font = FontProperties(family=FONT, size=size, weight="bold" if bold else "normal")
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0])


def _shortened(text: str, size: float, room: float, bold: bool = False) -> str:
    """One line that fits its room, if need be without its middle."""
    line, kept = text, min(len(text) // 2, int(room / size))
    while kept and text_width(line, size, bold) > room:
        line, kept = f"{text[:kept]}…{text[-kept:]}", kept - 1
    return line


def wrap(text: str, size: float, room: float, bold: bool = False) -> list[str]:
    """The lines of a text that has so much room. A word is broken after a slash, or shortened."""
    lines: list[str] = []
    for word in text.replace("/", "/\0").replace(" ", " \0").split("\0"):
        if lines and text_width((lines[-1] + word).strip(), size, bold) <= room:
            lines[-1] += word
        else:
            lines.append(word)
    return [_shortened(line.strip(), size, room, bold) for line in lines if line]


class Canvas:
    """A figure in pixels from its top left corner. `bottom` is where the next part goes."""

    width = 900

    def __init__(self, words: str = "") -> None:
        self.figure = Figure(dpi=_DPI, facecolor=CHALK)
        self.bottom, self._words = 10.0, words
        self._flip = Affine2D()
        self._transform = self._flip + self.figure.dpi_scale_trans

    def finish(self) -> "Canvas":
        """Cut it under what has been painted."""
        self.bottom = round(self.bottom + _MARGIN / 2)
        self.figure.set_size_inches(self.width / _DPI, self.bottom / _DPI)
        self._flip.scale(1, -1).translate(0, self.bottom).scale(1 / _DPI)
        return self

    def paragraph(self, text: str, size: float, colour: str = INK, bold: bool = False) -> None:
        """Write across it."""
        if lines := wrap(text, size, self.width - 2 * _MARGIN - 10, bold):
            self.bottom = self.lines(_MARGIN, self.bottom + 6, lines, size, colour, bold=bold) + 4

    def lines(
        self,
        x: float,
        top: float,
        lines: Sequence[str],
        size: float,
        colour: str = INK,
        **style: Any,
    ) -> float:
        """Write lines downwards, and give the place under them."""
        style |= {
            "weight": "bold" if style.pop("bold", False) else "normal",
            "family": "sans-serif",
        }
        for number, line in enumerate(lines):
            y = top + (number * _LEADING + 0.98) * size
            self.add(Text(x, y, line, size=size, color=colour, zorder=5, parse_math=False, **style))
        return top + len(lines) * _LEADING * size

    def box(self, x: float, y: float, width: float, height: float, fill: str, **style: Any) -> None:
        """Paint a rectangle with round corners."""
        style = {"boxstyle": "round,pad=0,rounding_size=7", "linewidth": 0, **style}
        self.add(FancyBboxPatch((x, y), width, height, facecolor=fill, **style))

    def emblem(self, name: str, x: float, y: float, size: float) -> None:
        """Paint an emblem about a point."""
        self.figure.add_artist(
            emblem_artist(name, size, offsets=[(x, y)], offset_transform=self._transform)
        )

    def badge(self, mark: Mark, x: float, y: float, radius: float = 7) -> None:
        """Paint a mark about a point. It is hollow for a ruling of ours."""
        pen, fill = PENS[mark.kind], CHALK if mark.ours else PENS[mark.kind].colour
        radius = max(8, 7 * sqrt(min(mark.copies, 8))) if mark.copies else radius
        corners = [(x + radius * dx, y + radius * dy) for dx, dy in pen.badge]
        self.add(Polygon(corners, facecolor=fill, edgecolor=pen.colour, linewidth=1.3, zorder=4))
        if mark.kind == SHARED and mark.copies:
            self.lines(x, y - 7, [str(mark.copies)], 11, CHALK, bold=True, ha="center")
        elif signs(mark):
            self.lines(x + radius + 1, y - 12, [signs(mark)], 9, bold=True)

    def add(self, artist: Patch | Line2D | Text) -> None:
        """Paint anything whose coordinates are pixels."""
        artist.set_transform(self._transform)
        self.figure.add_artist(artist)

    def svg(self) -> str:
        """The picture as an SVG document."""
        return figure_svg(self.figure, self._words)

    def png(self) -> bytes:
        """The picture as a PNG, half as large again as it is shown."""
        return figure_png(self.figure, _DPI * 1.5)


def _paint_star(canvas: Canvas, star: Star) -> None:
    """The groups that point at the hub on its left, and those that it points at on its right."""
    sides = [side for side in (star.before, star.after) if side]
    full = any(group.heading for side in sides for group in side)
    room = (canvas.width - 2 * _MARGIN - _HUB) / max(len(sides), 1) - _ARROW
    left = _MARGIN + (room + _ARROW) * bool(star.before)
    size, letters = (76, 15.0) if full else (30, 12.0)
    name = wrap(star.hub.starred, letters, _HUB - 10 if full else _HUB - 46, True)
    note = wrap(star.note, 11, _HUB - 20)
    words = (len(name) * letters + len(note) * 11) * _LEADING
    tall = size + words + 20 if full else max(words, size) + 8
    heights = [
        [_paint_group(None, group, 0, 0, room) for group in side]
        for side in (star.before, star.after)
    ]
    height = max(tall, *(sum(side) + 8 * (len(side) - 1) for side in heights))
    middle = canvas.bottom + height / 2
    canvas.box(left, top := middle - tall / 2, _HUB, tall, "#241a45")
    if full:
        canvas.emblem(star.hub.emblem, x := left + _HUB / 2, top + 8 + size / 2, size)
        under = canvas.lines(x, top + size + 10, name, letters, "#ffc933", bold=True, ha="center")
        canvas.lines(x, under + 2, note, 11, CHALK, ha="center")
    else:
        canvas.emblem(star.hub.emblem, left + 20, middle, size)
        canvas.lines(left + 40, middle - words / 2, name, letters, CHALK, bold=True)
    for after, (groups, sizes) in enumerate(zip((star.before, star.after), heights, strict=True)):
        x, y = (
            left + _HUB + _ARROW if after else _MARGIN,
            middle - (sum(sizes) + 8 * (len(sizes) - 1)) / 2,
        )
        for group, own in zip(groups, sizes, strict=True):
            _paint_group(canvas, group, x, y, room)
            near = middle + max(-tall / 3, min(tall / 3, (y + own / 2 - middle) / 4))
            ends = (
                [(left + _HUB, near), (x, y + own / 2)]
                if after
                else [(x + room, y + own / 2), (left, near)]
            )
            colour, width = PENS[group.members[0][1].kind].colour, 3.5 if group.bold else 1.6
            canvas.add(
                FancyArrowPatch(
                    *ends, arrowstyle="-|>", mutation_scale=16, color=colour, linewidth=width
                )
            )
            y += own + 8
    canvas.bottom += height + (14 if full else 6)


def _paint_group(
    canvas: Canvas | None, group: Group, left: float, top: float, room: float
) -> float:
    """Paint a group's members in rows, or with no canvas only measure them. Gives its height."""
    large = group.bold and bool(group.heading)
    size, step = (13.0, 36) if large else (11.0, 27)
    heading = wrap(group.heading, size + 1.5, room - 20, True)
    y = top + 5 + len(heading) * (size + 1.5) * _LEADING + 4 * bool(heading)
    for kind, members in group.by_kind().items():
        before = group.verb(kind)
        x = left + 10 + (text_width(before, 11) + 6 if before else 0)
        if canvas and before:
            canvas.lines(left + 10, y + step / 2 - 8, [before], 11, INK_SOFT)
        for node, mark in members:
            name = _shortened(node.starred, size, room - step - 60)
            badge = 20 + 6 * len(signs(mark))
            width = text_width(name, size) + step + badge + 10
            if x + width > left + room - 5:
                x, y = left + 10, y + step
            if canvas:
                canvas.box(
                    x,
                    y + 1,
                    width,
                    step - 3,
                    SKINS[node.group],
                    edgecolor="#d9c9a8",
                    linewidth=0.8,
                    zorder=2,
                )
                canvas.badge(mark, x + 11, y + step / 2, 6)
                canvas.emblem(node.emblem, x + badge + step / 2, y + step / 2 - 0.5, step - 7)
                canvas.lines(x + badge + 2 + step, y + step / 2 - size * 0.66, [name], size)
            x += width + 4
        y += step
    if canvas:
        colour = PENS[group.members[0][1].kind].colour
        canvas.box(
            left, top, room, y + 4 - top, PAPER, edgecolor=colour, linewidth=2.5 * large, zorder=1
        )
        canvas.lines(left + 10, top + 5, heading, size + 1.5, INK if large else INK_SOFT, bold=True)
    return y + 4 - top


def _paint_grid(canvas: Canvas, picture: Picture) -> None:
    columns, left = picture.columns, _MARGIN + 200
    width = min(130, (canvas.width - _MARGIN - left) / max(len(columns), 1))
    height = 42 if any(mark.copies for mark in picture.marks()) else 26
    for heading, rows in groupby(picture.rows, lambda row: row.heading):
        canvas.paragraph(heading, 15, CARD_BACK, bold=True)
        heads = [
            _paint_head(canvas, node, left + (n + 0.5) * width, width)
            for n, node in enumerate(columns)
        ]
        canvas.bottom = max(heads) + 4
        for number, row in enumerate(rows):
            middle = canvas.bottom + height / 2
            if number % 2 == 0:
                canvas.box(
                    _MARGIN, canvas.bottom, left - _MARGIN + width * len(columns), height, PAPER
                )
            canvas.emblem(row.node.emblem, _MARGIN + 14, middle, 22)
            canvas.lines(_MARGIN + 30, middle - 7, [_shortened(row.node.starred, 11, 170)], 11)
            for column, marks in enumerate(row.cells):
                for n, mark in enumerate(marks):
                    canvas.badge(mark, left + (column + (n + 0.5) / len(marks)) * width, middle)
            canvas.bottom += height
        canvas.bottom += 8


def _paint_head(canvas: Canvas, node: GraphNode, x: float, width: float) -> float:
    size = 11 if width > 70 else 9.5
    canvas.emblem(node.emblem, x, canvas.bottom + 20, min(34, width - 4))
    return canvas.lines(
        x, canvas.bottom + 39, wrap(node.starred, size, width - 2), size, ha="center"
    )


def _paint_legend(canvas: Canvas, picture: Picture) -> None:
    x, y = float(_MARGIN), canvas.bottom + 10
    for mark, words in legend(picture.marks(), picture.starred):
        width = text_width(words, 11) + 18 * bool(mark)
        if x + width > canvas.width - _MARGIN:
            x, y = _MARGIN, y + 20
        if mark:
            canvas.badge(mark, x + 7, y, 6)
        canvas.lines(x + 18 * bool(mark), y - 7, [words], 11)
        x += width + 18
    canvas.bottom = y + 6
