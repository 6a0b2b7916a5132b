"""How each kind of edge and each group of node looks, and the legend that says so.

The colours are Okabe and Ito's, which stay apart for colour-blind readers. No kind is told by
its colour alone: each has its own line and its own badge.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from ggt.analysis.probes import kinds, nodes
from ggt.analysis.probes.search import KNOCK_ON, NO_EFFECT
from ggt.draw import palette
from ggt.draw.graphs.canvas import MARGIN, WIDTH, Canvas, Point, text_width
from ggt.draw.graphs.parts import SHARED, STILL_WORKS, Mark, NodeBox
from ggt.words.catalogue import N_, _


class Pen(NamedTuple):
    """The look of one kind of mark."""

    name: str
    colour: str
    dashes: tuple[float, ...]
    badge: str
    size: float = 1

    @property
    def line(self) -> dict[str, Any]:
        """The settings of its line."""
        return {"linestyle": (0, self.dashes) if self.dashes else "-", "linewidth": 1.6}


class Skin(NamedTuple):
    """The look of one group of nodes."""

    name: str
    fill: str
    ink: str
    edge: str
    radius: float


_FAINT = "#9a93ad"
PENS = {
    kinds.CAUSES: Pen(kinds.CAUSES, "#6b6480", (), "o", 0.85),
    kinds.CANCELS: Pen(kinds.CANCELS, "#0072b2", (8, 2), "X", 1.15),
    kinds.BLOCKS: Pen(kinds.BLOCKS, "#d55e00", (3.5, 1.5), "s", 0.9),
    kinds.PIERCES: Pen(kinds.PIERCES, "#000000", (7, 1.5, 1, 1.5), "^", 1.1),
    kinds.REDIRECTS: Pen(kinds.REDIRECTS, "#009e73", (1, 1.3), "P", 1.15),
    kinds.CONVERTS: Pen(kinds.CONVERTS, "#cc79a7", (5, 1.3, 1, 1.3, 1, 1.3), "D", 0.85),
    kinds.WEAKENS: Pen(kinds.WEAKENS, "#e69f00", (2, 3), "v", 1.1),
    kinds.IMMUNE: Pen(kinds.IMMUNE, "#56b4e9", (6, 1.3, 2.5, 1.3), "p", 1.15),
    STILL_WORKS: Pen(N_("still works against"), _FAINT, (0.7, 2.4), "o", 0.4),
    NO_EFFECT: Pen(N_("tried, no effect"), _FAINT, (), "o", 0.25),
    KNOCK_ON: Pen(N_("a difference, but no rule names the two"), _FAINT, (), "_", 0.8),
    SHARED: Pen(N_("cards with these two ends"), palette.CARD_BACK, (), "o", 1.7),
}
SKINS = {
    nodes.CARD: Skin(N_("card effect"), "#ffffff", palette.INK, palette.CARD_BACK, 2),
    nodes.TEEN: Skin(N_("teens"), "#d3ece6", palette.INK, palette.CHARACTER_BACK, 6),
    nodes.MONSTER: Skin(N_("monster"), palette.FELT_RAISED, palette.CHALK, palette.FELT_EDGE, 6),
    nodes.STATE: Skin(N_("state of the game"), "#fbe5b0", palette.INK, "#a07a1c", 12),
}
_TEXT, _ROW = 11, 20


def badge(canvas: Canvas, points: list[Point], kind: str, ours: bool, size: float = 10) -> None:
    """Paint the badge of a kind at some points. It is hollow for a ruling of ours."""
    pen = PENS[kind]
    canvas.line(
        points,
        linestyle="",
        marker=pen.badge,
        markersize=size * max(pen.size, 0.7 * ours),  # a dot must be seen to be hollow
        markerfacecolor=palette.CHALK if ours else pen.colour,
        markeredgecolor=pen.colour,
        markeredgewidth=1.5 if ours or kind == KNOCK_ON else 0.8,
        zorder=4,
    )


def twice(canvas: Canvas, point: Point) -> None:
    """Note beside a badge that its edge takes two monsters."""
    canvas.text(point[0], point[1], "2", 8.5, palette.INK, bold=True, ha="center")


def outline(
    canvas: Canvas, corner: Point, width: float, height: float, group: str, ours: bool
) -> None:
    """Paint the shape of a node. Its border is dashed for a card of ours."""
    skin = SKINS[group]
    canvas.rectangle(
        *corner,
        width,
        height,
        min(skin.radius, height / 2),
        facecolor=skin.fill,
        edgecolor=skin.edge,
        linewidth=1.2,
        linestyle=(0, (3, 2)) if ours else "-",
        zorder=3,
    )


def legend(canvas: Canvas, marks: Iterable[Mark], boxes: Iterable[NodeBox], arrows: bool) -> None:
    """Explain every look that a picture uses, in rows across the canvas."""
    canvas.line(
        [(MARGIN, canvas.bottom), (WIDTH - MARGIN, canvas.bottom)], color=palette.PAPER_SHADE
    )
    x, y, sample = float(MARGIN), canvas.bottom + _ROW - 4, 44 if arrows else 20
    for text, paint in _entries(canvas, list(marks), list(boxes), arrows):
        width = sample + 7 + text_width(text, _TEXT)
        if x + width > WIDTH - MARGIN:
            x, y = MARGIN, y + _ROW
        paint((x + sample / 2, y))
        canvas.text(x + sample + 6, y + 4, text, _TEXT, palette.INK)
        x += width + 16
    canvas.bottom = y + _ROW - 6


def _entries(
    canvas: Canvas, marks: list[Mark], boxes: list[NodeBox], arrows: bool
) -> Iterator[tuple[str, Callable[[Point], None]]]:
    def edge(kind: str, ours: bool, middle: Point) -> None:
        x, y = middle
        if arrows:
            canvas.line([(x - 22, y), (x + 22, y)], color=PENS[kind].colour, **PENS[kind].line)
        badge(canvas, [(x + 14 * arrows, y)], kind, ours, 9)

    def node(group: str, ours: bool, middle: Point) -> None:
        outline(canvas, (middle[0] - 16, middle[1] - 7), 36, 14, group, ours)

    for kind, pen in PENS.items():
        if any(mark.kind == kind for mark in marks):
            yield _(pen.name), partial(edge, kind, False)
    if ruled := [mark.kind for mark in marks if mark.ours]:
        yield _("hollow: rests on our ruling"), partial(edge, ruled[0], True)
    if any(mark.double for mark in marks):
        text = _("with two monsters (Assombro em Dobro)")
        yield text, lambda middle: twice(canvas, (middle[0] + (16 if arrows else 4), middle[1] + 3))
    for group, skin in SKINS.items():
        if arrows and any(box.group == group for box in boxes):
            yield _(skin.name), partial(node, group, False)
    if any(box.ours for box in boxes):
        text = _("* a card that we invented or filled in")
        yield text, partial(node, nodes.CARD, True) if arrows else lambda _middle: None
