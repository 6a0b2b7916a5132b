"""Painting a view: as columns of boxes with an arrow for each edge, or as a matrix."""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from statistics import fmean

from matplotlib.patches import PathPatch, Polygon
from matplotlib.path import Path

from ggt.graphs.canvas import (
    LEADING,
    MARGIN,
    PENS,
    SKINS,
    WIDTH,
    Canvas,
    Hotspot,
    Point,
    badge,
    double_sign,
    fitted_text,
    legend,
    outline,
    shortened,
    text_width,
    wrap,
)
from ggt.graphs.views import Arrow, Flow, Grid, Mark, NodeBox, Place
from ggt.ui.plots import CARD_BACK, CHALK, INK, INK_SOFT, PAPER, plain_style

# A flow, in pixels.
#: The sizes of the letters.
_TEXT, _NOTE, _HEADING = 12.5, 11.5, 11.5
#: The room around a box's text, between two arrows at its side, and for an arrow's head.
_PADDING, _PORT, _ARROW = 8, 9, 7
#: The widest box, and the room between two columns.
_WIDEST, _LEAST_GAP, _MOST_GAP = 215, 62, 330
#: The room between two boxes of a column.
_ROW_GAP = 7
#: How many times the columns are sorted, in search of few crossings.
_SWEEPS = 8

# A grid.
_RULED = "#e9dfc9"
#: From this many columns on, the matrix is set small.
_CROWDED = 28
#: From this many rows on, the rows are set closer together.
_LONG = 16
#: A column that is narrower than this has no room for the note on two monsters.
_NARROW = 26
#: The room for a name, in ems.
_LONGEST = 22


def paint(view: Flow | Grid) -> Canvas:
    """Paint a view on a canvas of its own."""
    with plain_style():
        return _draw_flow(view) if isinstance(view, Flow) else _draw_grid(view)


@dataclass
class _Shape:
    """A box that has been measured."""

    box: NodeBox
    heading: list[str]
    label: list[str]
    note: list[str]
    width: float
    height: float
    x: float = 0
    y: float = 0

    @property
    def text_height(self) -> float:
        note = len(self.note) * _NOTE * LEADING + 5 * bool(self.note)
        return len(self.label) * _TEXT * LEADING + note

    @property
    def above(self) -> float:
        """The room that its heading needs over it."""
        return len(self.heading) * _HEADING * LEADING + 14 * bool(self.heading)


def _draw_flow(flow: Flow) -> Canvas:
    canvas = Canvas(flow.captions)
    # How many arrows meet each side of each box.
    load = Counter(_side(link, end) for link in flow.links for end in (link.tail, link.head))
    shapes = _arrange(flow, canvas.bottom, load) if flow.columns else {}
    for shape in shapes.values():
        _paint_box(canvas, shape)
    ports = _ports(flow, shapes)
    for link in flow.links:
        near_tail = load[_side(link, link.tail)] <= load[_side(link, link.head)]
        _paint_link(canvas, link, ports[link, link.tail], ports[link, link.head], near_tail)
    lowest = max((shape.y + shape.height for shape in shapes.values()), default=canvas.bottom)
    canvas.bottom = lowest + 18
    legend(canvas, [shape.box for shape in shapes.values()], arrows=True)
    return canvas.finish()


def _side(link: Arrow, end: Place) -> tuple[Place, bool]:
    """The box at one end of a link, and whether the link meets its right side."""
    return end, end.column == min(link.tail.column, link.head.column)


def _arrange(flow: Flow, top: float, load: Counter[tuple[Place, bool]]) -> dict[Place, _Shape]:
    """Measure each box, and give it its place on the canvas."""
    columns = _ordered(flow)
    gaps, span = len(columns) - 1, WIDTH - 2 * MARGIN
    room = min(_WIDEST, (span - gaps * _LEAST_GAP) / len(columns))
    shapes: dict[Place, _Shape] = {}
    widths = []
    for places, sections in zip(columns, flow.columns, strict=True):
        boxes = {(heading, box.node): box for heading, each in sections for box in each}
        for index, place in enumerate(places):
            first = index == 0 or places[index - 1].heading != place.heading
            shape = _measure(boxes[place.heading, place.node], place.heading * first, room)
            arrows = max(load[place, True], load[place, False])
            shape.height = max(shape.height, _PORT * arrows + 14)
            shapes[place] = shape
        widths.append(max(shapes[place].width for place in places))

    gap = min(_MOST_GAP, (span - sum(widths)) / max(gaps, 1))
    left = (WIDTH - sum(widths) - gap * gaps) / 2
    for place, y in _tops(flow, columns, shapes).items():
        shape = shapes[place]
        shape.x = left + sum(widths[: place.column]) + gap * place.column
        shape.y, shape.width = top + y, widths[place.column]
    return shapes


def _ordered(flow: Flow) -> list[list[Place]]:
    """The places of each column from top to bottom, section by section, with few arrows crossing.

    Each column in turn is sorted by where its boxes' neighbours stand, and the best round is kept.
    """
    columns = [
        [Place(number, heading, box.node) for heading, boxes in column for box in boxes]
        for number, column in enumerate(flow.columns)
    ]
    around, tried = _neighbours(flow), []
    for sweep in range(_SWEEPS):
        for column in columns[:: -1 if sweep % 2 else 1]:
            heights, headings = _heights(columns), [place.heading for place in column]
            wishes = {
                place: (
                    headings.index(place.heading),
                    fmean(map(heights.__getitem__, around.get(place, [place]))),
                )
                for place in column
            }
            column.sort(key=wishes.__getitem__)
        tried.append(deepcopy(columns))
    return min(tried, key=partial(_crossings, flow))


def _crossings(flow: Flow, columns: list[list[Place]]) -> int:
    """How many pairs of arrows between the same two columns cross."""
    heights = _heights(columns)
    arrows = [sorted((link.tail, link.head)) for link in flow.links]
    return sum(
        (a.column, b.column) == (c.column, d.column)
        and (heights[a] - heights[c]) * (heights[b] - heights[d]) < 0
        for (a, b), (c, d) in combinations(arrows, 2)
    )


def _heights(columns: list[list[Place]]) -> dict[Place, float]:
    """How far down its column each place is, from 0 to 1."""
    return {
        place: (row + 0.5) / len(column) for column in columns for row, place in enumerate(column)
    }


def _tops(
    flow: Flow, columns: list[list[Place]], shapes: dict[Place, _Shape]
) -> dict[Place, float]:
    """The top of each box, as near to its neighbours as it can be.

    The tallest column is packed from 0, and the others follow it outwards.
    """
    needs = [
        [shapes[place].above + shapes[place].height + _ROW_GAP for place in column]
        for column in columns
    ]
    tallest = max(range(len(columns)), key=lambda number: sum(needs[number]))
    room, around = sum(needs[tallest]), _neighbours(flow)
    middles: dict[Place, float] = {}
    for number in sorted(range(len(columns)), key=lambda number: abs(number - tallest)):
        offsets = [shapes[place].above + shapes[place].height / 2 for place in columns[number]]
        wishes = []
        for place, offset in zip(columns[number], offsets, strict=True):
            known = [middles[other] for other in around.get(place, ()) if other in middles]
            wishes.append(fmean(known) - offset if known else None)
        starts = _pack(wishes, needs[number], room)
        for place, start, offset in zip(columns[number], starts, offsets, strict=True):
            middles[place] = start + offset
    return {place: middle - shapes[place].height / 2 for place, middle in middles.items()}


def _neighbours(flow: Flow) -> dict[Place, list[Place]]:
    around: dict[Place, list[Place]] = {}
    for _mark, tail, head in flow.links:
        around.setdefault(tail, []).append(head)
        around.setdefault(head, []).append(tail)
    return around


def _pack(wishes: Sequence[float | None], needs: Sequence[float], room: float) -> list[float]:
    """Starts for things in a row, in order and as near to their wishes as they fit.

    Things that would overlap are pooled into a block, which sits at the mean of their wishes.
    One without a wish stays with the one before it.
    """
    before = [sum(needs[:index]) for index in range(len(needs))]
    slack = room - sum(needs)
    blocks: list[list[float]] = []
    for wish, taken in zip(wishes, before, strict=True):
        unwished = fmean(blocks[-1]) if blocks else slack / 2
        blocks.append([unwished if wish is None else wish - taken])
        while len(blocks) > 1 and fmean(blocks[-2]) >= fmean(blocks[-1]):
            blocks[-2:] = [blocks[-2] + blocks[-1]]
    shifts = [min(max(fmean(block), 0), slack) for block in blocks for _member in block]
    return [shift + taken for shift, taken in zip(shifts, before, strict=True)]


def _measure(box: NodeBox, heading: str, room: float) -> _Shape:
    inner, bold = room - 2 * _PADDING, bool(box.note)
    label, note = fitted_text(box.text, _TEXT, inner, bold), fitted_text(box.note, _NOTE, inner)
    headings = fitted_text(heading, _HEADING, room, True)
    widths = [
        *(text_width(line, _TEXT, bold) + 2 * _PADDING for line in label),
        *(text_width(line, _NOTE) + 2 * _PADDING for line in note),
        *(text_width(line, _HEADING, True) for line in headings),
    ]
    shape = _Shape(box, headings, label, note, max(*widths, 80), 0)
    shape.height = shape.text_height + (22 if note else 9)
    return shape


def _ports(flow: Flow, shapes: dict[Place, _Shape]) -> dict[tuple[Arrow, Place], Point]:
    """Where each link meets each of its boxes: spread along the side, so that none cross there."""
    sides: dict[tuple[Place, bool], list[tuple[float, Arrow]]] = {}
    for link in flow.links:
        for end, far in ((link.tail, link.head), (link.head, link.tail)):
            sides.setdefault(_side(link, end), []).append((shapes[far].y, link))
    ports = {}
    for (place, right), links in sides.items():
        shape = shapes[place]
        step = min(1.5 * _PORT, (shape.height - 14) / len(links))
        for index, (_y, link) in enumerate(sorted(links)):
            y = shape.y + shape.height / 2 + (index - (len(links) - 1) / 2) * step
            ports[link, place] = shape.x + shape.width * right, y
    return ports


def _paint_box(canvas: Canvas, shape: _Shape) -> None:
    box, middle = shape.box, shape.x + shape.width / 2
    outline(canvas, (shape.x, shape.y), shape.width, shape.height, box.group, box.ours)
    top = shape.y - shape.above + 9
    canvas.lines(middle, top, shape.heading, _HEADING, INK_SOFT, bold=True, ha="center")
    ink, top = SKINS[box.group].ink, shape.y + (shape.height - shape.text_height) / 2
    top = canvas.lines(middle, top, shape.label, _TEXT, ink, bold=bool(shape.note), ha="center")
    canvas.lines(middle, top + 5, shape.note, _NOTE, ink, ha="center")


def _paint_link(canvas: Canvas, link: Arrow, tail: Point, head: Point, near_tail: bool) -> None:
    """Paint an arrow, with its badge at the end where there is more room."""
    pen = PENS[link.mark.kind]
    way = 1 if head[0] > tail[0] else -1
    neck = head[0] - way * _ARROW, head[1]
    middle = (tail[0] + neck[0]) / 2
    curve = (tail, (middle, tail[1]), (middle, neck[1]), neck)
    path = Path(curve, [Path.MOVETO, Path.CURVE4, Path.CURVE4, Path.CURVE4])
    canvas.add(PathPatch(path, fill=False, edgecolor=pen.colour, zorder=2, **pen.line))
    corners = [head, (neck[0], neck[1] - 3.6), (neck[0], neck[1] + 3.6)]
    canvas.add(Polygon(corners, facecolor=pen.colour, linewidth=0, zorder=2))
    share = 9 / abs(tail[0] - neck[0])
    x, y = _along(curve, share if near_tail else 1 - share)
    badge(canvas, [(x, y)], link.mark.kind, link.mark.ours, 8.5)
    if link.mark.double:
        double_sign(canvas, (x + (10 if near_tail else -10) * way, y - 3))
    canvas.hotspots.append(Hotspot(link.mark, curve))


def _along(curve: tuple[Point, ...], t: float) -> Point:
    """The point of a cubic Bézier curve at `t`, from 0 to 1."""
    weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3)
    pairs = list(zip(weights, curve, strict=True))
    return sum(w * x for w, (x, _y) in pairs), sum(w * y for w, (_x, y) in pairs)


def _draw_grid(grid: Grid) -> Canvas:
    canvas = Canvas(grid.captions)
    boxes = [box for band in grid.bands for box, _cells in band.rows]
    crowded = len(grid.columns) >= _CROWDED
    size, height = (10.0, 15) if crowded else (12.0, 20 if len(boxes) >= _LONG else 28)
    names = {box: shortened(box.text, size, _LONGEST * size) for box in boxes}
    left = MARGIN + 14 + max((text_width(name, size) for name in names.values()), default=0)
    width = min(110, (WIDTH - MARGIN - left) / max(len(grid.columns), 1))
    right = left + width * len(grid.columns)

    badges: dict[tuple[str, bool, int], list[Point]] = {}
    for heading, rows in (band for band in grid.bands if band.rows):
        if heading:
            canvas.paragraph(heading, 13, CARD_BACK, bold=True)
            canvas.bottom += 4
        _paint_heads(canvas, grid.columns, left, width)
        top = canvas.bottom
        for number, (box, cells) in enumerate(rows):
            y = top + number * height
            if number % 2 == 0:
                canvas.rectangle(MARGIN, y, right - MARGIN, height, color=PAPER, linewidth=0)
            canvas.text(left - 8, y + height / 2 + size * 0.35, names[box], size, INK, ha="right")
            for column, marks in enumerate(cells):
                if width < _NARROW:
                    marks = tuple(mark._replace(double=False) for mark in marks)
                for mark, middle in _cell(canvas, marks, (left + column * width, y), width, height):
                    badges.setdefault((mark.kind, mark.ours, len(marks)), []).append(middle)
        canvas.bottom = top + len(rows) * height
        for column in range(len(grid.columns) + 1):
            x = left + column * width
            canvas.line([(x, top), (x, canvas.bottom)], color=_RULED, linewidth=0.8)
        canvas.bottom += 16
    for (kind, ours, sharing), points in badges.items():
        badge(canvas, points, kind, ours, min(width * 0.7 / sharing, height * 0.55, 13))
    legend(canvas, [*boxes, *grid.columns], arrows=False)
    return canvas.finish()


def _cell(
    canvas: Canvas, marks: Sequence[Mark], corner: Point, width: float, height: float
) -> list[tuple[Mark, Point]]:
    """Share a cell among its marks, side by side, and give the middle of each."""
    middles = []
    for index, mark in enumerate(marks):
        x, y = corner[0] + index * width / len(marks), corner[1]
        far = x + width / len(marks), y + height
        canvas.hotspots.append(Hotspot(mark, ((x, y), far)))
        middle = (x + far[0]) / 2, y + height / 2
        if mark.copies:
            number = str(mark.copies)
            canvas.text(middle[0], middle[1] + 4, number, 11, CHALK, bold=True, ha="center")
        if mark.double:
            double_sign(canvas, (middle[0] + 10.5, middle[1] - 1))
        middles.append((mark, middle))
    return middles


def _paint_heads(canvas: Canvas, columns: Sequence[NodeBox], left: float, width: float) -> None:
    """Write the columns' names level if they fit, and upright if they do not."""
    middles = [left + (number + 0.5) * width for number in range(len(columns))]
    for size in (12, 11, 10, 9.5):
        heads = [wrap(box.text, size, width - 3) for box in columns]
        if all(text_width(line, size) <= width - 3 for lines in heads for line in lines):
            foot = canvas.bottom + max(map(len, heads), default=0) * size * LEADING
            for x, lines in zip(middles, heads, strict=True):
                top = foot - len(lines) * size * LEADING
                canvas.lines(x, top, lines, size, INK, ha="center")
            canvas.bottom = foot + 5
            return
    size = min(12, width * 0.78)
    names = [shortened(box.text, size, _LONGEST * size) for box in columns]
    foot = canvas.bottom + max(text_width(name, size) for name in names) + 2
    for x, name in zip(middles, names, strict=True):
        canvas.text(x + size * 0.3, foot, name, size, INK, rotation=90)
    canvas.bottom = foot + 6
