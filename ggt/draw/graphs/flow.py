"""Painting a layered graph: columns of boxes, and an arrow with a badge for each edge."""

from collections import Counter
from dataclasses import dataclass

from matplotlib.patches import PathPatch, Polygon
from matplotlib.path import Path

from ggt.draw import palette
from ggt.draw.graphs import layout
from ggt.draw.graphs.canvas import (
    LEADING,
    MARGIN,
    WIDTH,
    Canvas,
    Hotspot,
    Point,
    fitted,
    text_width,
)
from ggt.draw.graphs.legend import PENS, SKINS, badge, legend, outline, twice
from ggt.draw.graphs.parts import Flow, Link, NodeBox, Place

_TEXT, _NOTE, _HEADING = 12.5, 11.5, 11.5
_PADDING, _PORT, _ARROW = 8, 9, 7
_WIDEST, _LEAST_GAP, _MOST_GAP = 215, 62, 330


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
        return len(self.heading) * _HEADING * LEADING + 14 * bool(self.heading)


def draw_flow(flow: Flow) -> Canvas:
    """Paint a flow."""
    canvas = Canvas(flow.captions)
    shapes = _arrange(flow, canvas.bottom) if flow.columns else {}
    for shape in shapes.values():
        _paint_box(canvas, shape)
    ports = _ports(flow, shapes)
    load = Counter(_side(link, end) for link in flow.links for end in (link.tail, link.head))
    for link in flow.links:
        near_tail = load[_side(link, link.tail)] <= load[_side(link, link.head)]
        _paint_link(canvas, link, ports[link, link.tail], ports[link, link.head], near_tail)
    canvas.bottom = max((it.y + it.height for it in shapes.values()), default=canvas.bottom) + 18
    legend(canvas, (link.mark for link in flow.links), (it.box for it in shapes.values()), True)
    return canvas.finish()


def _side(link: Link, end: Place) -> tuple[Place, bool]:
    """The box at one end of a link, and whether the link meets its right side."""
    return end, end.column == min(link.tail.column, link.head.column)


def _arrange(flow: Flow, top: float) -> dict[Place, _Shape]:
    columns = layout.ordered(flow)
    gaps, span = len(columns) - 1, WIDTH - 2 * MARGIN
    room = min(_WIDEST, (span - gaps * _LEAST_GAP) / len(columns))
    load = Counter(_side(link, end) for link in flow.links for end in (link.tail, link.head))
    shapes: dict[Place, _Shape] = {}
    widths = []
    for places, sections in zip(columns, flow.columns, strict=True):
        boxes = {(heading, box.node): box for heading, each in sections for box in each}
        for index, place in enumerate(places):
            first = index == 0 or places[index - 1].heading != place.heading
            shape = _measure(boxes[place.heading, place.node], place.heading * first, room)
            shape.height = max(
                shape.height, _PORT * max(load[place, True], load[place, False]) + 14
            )
            shapes[place] = shape
        widths.append(max(shapes[place].width for place in places))

    gap = min(_MOST_GAP, (span - sum(widths)) / max(gaps, 1))
    left = (WIDTH - sum(widths) - gap * gaps) / 2
    heights = {place: shape.height for place, shape in shapes.items()}
    above = {place: shape.above for place, shape in shapes.items()}
    for place, y in layout.tops(flow, columns, heights, above).items():
        shape = shapes[place]
        shape.x = left + sum(widths[: place.column]) + gap * place.column
        shape.y, shape.width = top + y, widths[place.column]
    return shapes


def _measure(box: NodeBox, heading: str, room: float) -> _Shape:
    inner, bold = room - 2 * _PADDING, bool(box.note)
    label, note = fitted(box.text, _TEXT, inner, bold), fitted(box.note, _NOTE, inner)
    headings = fitted(heading, _HEADING, room, True)
    widths = [
        *(text_width(line, _TEXT, bold) + 2 * _PADDING for line in label),
        *(text_width(line, _NOTE) + 2 * _PADDING for line in note),
        *(text_width(line, _HEADING, True) for line in headings),
    ]
    shape = _Shape(box, headings, label, note, max(*widths, 80), 0)
    shape.height = shape.text_height + (22 if note else 9)
    return shape


def _ports(flow: Flow, shapes: dict[Place, _Shape]) -> dict[tuple[Link, Place], Point]:
    """Where each link meets each of its boxes: spread along the side, so that none cross there."""
    sides: dict[tuple[Place, bool], list[tuple[float, Link]]] = {}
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
    canvas.lines(middle, top, shape.heading, _HEADING, palette.INK_SOFT, bold=True, ha="center")
    ink, top = SKINS[box.group].ink, shape.y + (shape.height - shape.text_height) / 2
    top = canvas.lines(middle, top, shape.label, _TEXT, ink, bold=bool(shape.note), ha="center")
    canvas.lines(middle, top + 5, shape.note, _NOTE, ink, ha="center")


def _paint_link(canvas: Canvas, link: Link, tail: Point, head: Point, near_tail: bool) -> None:
    """Paint an arrow, with its badge at the end where there is more room."""
    pen = PENS[link.mark.kind]
    way = 1 if head[0] > tail[0] else -1
    neck = head[0] - way * _ARROW, head[1]
    middle = (tail[0] + neck[0]) / 2
    curve = (tail, (middle, tail[1]), (middle, neck[1]), neck)
    path = Path(curve, [Path.MOVETO, Path.CURVE4, Path.CURVE4, Path.CURVE4])
    canvas.patch(PathPatch(path, fill=False, edgecolor=pen.colour, zorder=2, **pen.line))
    corners = [head, (neck[0], neck[1] - 3.6), (neck[0], neck[1] + 3.6)]
    canvas.patch(Polygon(corners, facecolor=pen.colour, linewidth=0, zorder=2))
    share = 9 / abs(tail[0] - neck[0])
    x, y = _along(curve, share if near_tail else 1 - share)
    badge(canvas, [(x, y)], link.mark.kind, link.mark.ours, 8.5)
    if link.mark.double:
        twice(canvas, (x + (10 if near_tail else -10) * way, y - 3))
    canvas.hotspots.append(Hotspot(link.mark, curve))


def _along(curve: tuple[Point, ...], t: float) -> Point:
    weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3)
    pairs = list(zip(weights, curve, strict=True))
    return sum(w * x for w, (x, _y) in pairs), sum(w * y for w, (_x, y) in pairs)
