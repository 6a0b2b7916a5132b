"""Painting a matrix: a row and a column for each node, and a badge wherever two meet."""

from collections.abc import Sequence

from ggt.draw import palette
from ggt.draw.graphs.canvas import (
    LEADING,
    MARGIN,
    WIDTH,
    Canvas,
    Hotspot,
    Point,
    shortened,
    text_width,
    wrap,
)
from ggt.draw.graphs.legend import badge, legend, twice
from ggt.draw.graphs.parts import Grid, Mark, NodeBox

_RULED = "#e9dfc9"
#: From this many columns on, the matrix is set small.
_CROWDED = 28
#: From this many rows on, the rows are set closer together.
_LONG = 16
_NARROW = 26
#: The room for a name, in ems.
_LONGEST = 22


def draw_grid(grid: Grid) -> Canvas:
    """Paint a grid."""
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
            canvas.paragraph(heading, 13, palette.CARD_BACK, bold=True)
            canvas.bottom += 4
        _paint_heads(canvas, grid.columns, left, width)
        top = canvas.bottom
        for number, (box, cells) in enumerate(rows):
            y = top + number * height
            if number % 2 == 0:
                canvas.rectangle(
                    MARGIN, y, right - MARGIN, height, color=palette.PAPER, linewidth=0
                )
            canvas.text(
                left - 8, y + height / 2 + size * 0.35, names[box], size, palette.INK, ha="right"
            )
            for column, marks in enumerate(cells):
                if width < _NARROW:  # no room for the note on two monsters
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
    legend(canvas, (spot.mark for spot in canvas.hotspots), [*boxes, *grid.columns], False)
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
            canvas.text(middle[0], middle[1] + 4, number, 11, palette.CHALK, bold=True, ha="center")
        if mark.double:
            twice(canvas, (middle[0] + 10.5, middle[1] - 1))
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
                canvas.lines(x, top, lines, size, palette.INK, ha="center")
            canvas.bottom = foot + 5
            return
    size = min(12, width * 0.78)
    names = [shortened(box.text, size, _LONGEST * size) for box in columns]
    foot = canvas.bottom + max(text_width(name, size) for name in names) + 2
    for x, name in zip(middles, names, strict=True):
        canvas.text(x + size * 0.3, foot, name, size, palette.INK, rotation=90)
    canvas.bottom = foot + 6
