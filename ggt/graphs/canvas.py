"""A matplotlib figure measured in pixels, how each edge and node looks on it, and its legend."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch, Patch
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from ggt.graphs import nodes
from ggt.graphs.edge_kinds import (
    BLOCKS,
    CANCELS,
    CAUSES,
    CONVERTS,
    IMMUNE,
    PIERCES,
    REDIRECTS,
    WEAKENS,
)
from ggt.graphs.edges import KNOCK_ON, NO_EFFECT
from ggt.graphs.views import SHARED, STILL_WORKS, Captions, Mark, NodeBox
from ggt.text.catalogue import N_, _
from ggt.ui.plots import (
    CARD_BACK,
    CHALK,
    CHARACTER_BACK,
    FELT_EDGE,
    FELT_RAISED,
    FONT,
    INK,
    INK_SOFT,
    PAPER_SHADE,
    figure_png,
    figure_svg,
)

WIDTH, MARGIN = 900, 20
LEADING = 1.25
#: One of matplotlib's points is one pixel of the picture at the size at which it is shown.
_DPI = 72
#: The size of the legend's letters, and the height of its rows.
_TEXT, _ROW = 11, 20

Point = tuple[float, float]


class Pen(NamedTuple):
    """The look of one kind of mark."""

    name: str
    colour: str
    dashes: tuple[float, ...]
    badge: str
    size: float = 1

    @property
    def line(self) -> dict[str, Any]:
        """The keywords with which matplotlib draws its line."""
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
    CAUSES: Pen(CAUSES, "#6b6480", (), "o", 0.85),
    CANCELS: Pen(CANCELS, "#0072b2", (8, 2), "X", 1.15),
    BLOCKS: Pen(BLOCKS, "#d55e00", (3.5, 1.5), "s", 0.9),
    PIERCES: Pen(PIERCES, "#000000", (7, 1.5, 1, 1.5), "^", 1.1),
    REDIRECTS: Pen(REDIRECTS, "#009e73", (1, 1.3), "P", 1.15),
    CONVERTS: Pen(CONVERTS, "#cc79a7", (5, 1.3, 1, 1.3, 1, 1.3), "D", 0.85),
    WEAKENS: Pen(WEAKENS, "#e69f00", (2, 3), "v", 1.1),
    IMMUNE: Pen(IMMUNE, "#56b4e9", (6, 1.3, 2.5, 1.3), "p", 1.15),
    STILL_WORKS: Pen(N_("still works against"), _FAINT, (0.7, 2.4), "o", 0.4),
    NO_EFFECT: Pen(N_("tried, no effect"), _FAINT, (), "o", 0.25),
    KNOCK_ON: Pen(N_("a difference, but no rule names the two"), _FAINT, (), "_", 0.8),
    SHARED: Pen(N_("cards with these two ends"), CARD_BACK, (), "o", 1.7),
}
SKINS = {
    nodes.CARD: Skin(N_("card effect"), "#ffffff", INK, CARD_BACK, 2),
    nodes.TEEN: Skin(N_("teens"), "#d3ece6", INK, CHARACTER_BACK, 6),
    nodes.MONSTER: Skin(N_("monster"), FELT_RAISED, CHALK, FELT_EDGE, 6),
    nodes.STATE: Skin(N_("state of the game"), "#fbe5b0", INK, "#a07a1c", 12),
}


class Hotspot(NamedTuple):
    """Where a mark can be clicked: along a cubic curve, or between two corners."""

    mark: Mark
    points: tuple[Point, ...]


@cache
def text_width(text: str, size: float, bold: bool = False) -> float:
    """The width of one line."""
    font = FontProperties(family=FONT, size=size, weight="bold" if bold else "normal")
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0])


def shortened(text: str, size: float, room: float, bold: bool = False) -> str:
    """One line that fits its room, if need be without its middle."""
    line, kept = text, min(len(text) // 2, int(room / size))
    while kept and text_width(line, size, bold) > room:
        line, kept = f"{text[:kept]}…{text[-kept:]}", kept - 1
    return line


def wrap(text: str, size: float, room: float, bold: bool = False) -> list[str]:
    """The lines of a text that has so much room. A word is only broken after a slash."""
    lines: list[str] = []
    for word in text.replace("/", "/\0").replace(" ", " \0").split("\0"):
        if lines and text_width((lines[-1] + word).strip(), size, bold) <= room:
            lines[-1] += word
        else:
            lines.append(word)
    return [line.strip() for line in lines if line]


def fitted_text(text: str, size: float, room: float, bold: bool = False) -> list[str]:
    """A text wrapped to its room, with any word that is too long for a line shortened."""
    return [shortened(line, size, room, bold) for line in wrap(text, size, room, bold)]


class Canvas:
    """A picture of one width, which grows downwards. `bottom` is where the next part goes."""

    def __init__(self, captions: Captions) -> None:
        self.captions = captions
        self.figure = Figure(dpi=_DPI, facecolor=CHALK)
        self.hotspots: list[Hotspot] = []
        self.bottom = float(MARGIN)
        self._flip = Affine2D()
        self._transform = self._flip + self.figure.dpi_scale_trans
        self.paragraph(captions.title, 19, INK, bold=True)
        self.bottom += 3
        self.paragraph(captions.subtitle, 12.5, INK_SOFT)
        self.bottom += 12

    def finish(self) -> "Canvas":
        """Write the footer, and cut the canvas under it."""
        self.paragraph(self.captions.footer, 10.5, INK_SOFT)
        self.bottom = round(self.bottom + MARGIN - 6)
        self.figure.set_size_inches(WIDTH / _DPI, self.bottom / _DPI)
        self._flip.scale(1, -1).translate(0, self.bottom).scale(1 / _DPI)
        return self

    def paragraph(self, text: str, size: float, colour: str, bold: bool = False) -> None:
        """Write across the canvas."""
        lines = fitted_text(text, size, WIDTH - 2 * MARGIN - 10, bold)
        self.bottom = self.lines(MARGIN, self.bottom, lines, size, colour, bold=bold)

    def lines(
        self, x: float, top: float, lines: Sequence[str], size: float, colour: str, **style: Any
    ) -> float:
        """Write lines downwards, and give the place under them."""
        for number, line in enumerate(lines):
            self.text(x, top + (number * LEADING + 0.98) * size, line, size, colour, **style)
        return top + len(lines) * LEADING * size

    def text(self, x: float, y: float, text: str, size: float, colour: str, **style: Any) -> None:
        """Write one line on a baseline."""
        weight = "bold" if style.pop("bold", False) else "normal"
        style |= {"weight": weight, "family": "sans-serif"}
        style |= {"parse_math": False, "usetex": False, "rotation_mode": "anchor"}
        self.add(Text(x, y, text, size=size, color=colour, zorder=5, **style))

    def rectangle(
        self, x: float, y: float, width: float, height: float, radius: float = 0, **style: Any
    ) -> None:
        """Paint a rectangle with round corners."""
        shape = f"round,pad=0,rounding_size={radius}"
        self.add(FancyBboxPatch((x, y), width, height, boxstyle=shape, **style))

    def line(self, points: Sequence[Point], **style: Any) -> None:
        """Paint a line, or markers."""
        self.add(Line2D([x for x, _y in points], [y for _x, y in points], **style))

    def add(self, artist: Patch | Line2D | Text) -> None:
        """Paint anything whose coordinates are pixels from the top left corner."""
        artist.set_transform(self._transform)
        self.figure.add_artist(artist)

    def svg(self) -> str:
        """The picture as an SVG document."""
        return figure_svg(self.figure, self.captions.title)

    def png(self) -> bytes:
        """The picture as a PNG, half as large again as it is shown."""
        return figure_png(self.figure, _DPI * 1.5)


def badge(canvas: Canvas, points: list[Point], kind: str, ours: bool, size: float = 10) -> None:
    """Paint the badge of a kind at some points. It is hollow for a ruling of ours."""
    pen = PENS[kind]
    canvas.line(
        points,
        linestyle="",
        marker=pen.badge,
        markersize=size * max(pen.size, 0.7 * ours),  # a dot must be seen to be hollow
        markerfacecolor=CHALK if ours else pen.colour,
        markeredgecolor=pen.colour,
        markeredgewidth=1.5 if ours or kind == KNOCK_ON else 0.8,
        zorder=4,
    )


def double_sign(canvas: Canvas, point: Point) -> None:
    """Note beside a badge that its edge takes two monsters."""
    canvas.text(point[0], point[1], "2", 8.5, INK, bold=True, ha="center")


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


def legend(canvas: Canvas, boxes: list[NodeBox], *, arrows: bool) -> None:
    """Explain every look that a picture uses, in rows across the canvas."""
    canvas.line([(MARGIN, canvas.bottom), (WIDTH - MARGIN, canvas.bottom)], color=PAPER_SHADE)
    x, y, sample = float(MARGIN), canvas.bottom + _ROW - 4, 44 if arrows else 20
    for text, paint in _entries(canvas, boxes, arrows):
        width = sample + 7 + text_width(text, _TEXT)
        if x + width > WIDTH - MARGIN:
            x, y = MARGIN, y + _ROW
        paint((x + sample / 2, y))
        canvas.text(x + sample + 6, y + 4, text, _TEXT, INK)
        x += width + 16
    canvas.bottom = y + _ROW - 6


def _entries(
    canvas: Canvas, boxes: list[NodeBox], arrows: bool
) -> Iterator[tuple[str, Callable[[Point], None]]]:
    """Each text of the legend, with the function that paints its sample around a point."""

    def edge(kind: str, ours: bool, middle: Point) -> None:
        x, y = middle
        if arrows:
            canvas.line([(x - 22, y), (x + 22, y)], color=PENS[kind].colour, **PENS[kind].line)
        badge(canvas, [(x + 14 * arrows, y)], kind, ours, 9)

    def double(middle: Point) -> None:
        double_sign(canvas, (middle[0] + (16 if arrows else 4), middle[1] + 3))

    def node(group: str, ours: bool, middle: Point) -> None:
        outline(canvas, (middle[0] - 16, middle[1] - 7), 36, 14, group, ours)

    marks = [hotspot.mark for hotspot in canvas.hotspots]
    for kind, pen in PENS.items():
        if any(mark.kind == kind for mark in marks):
            yield _(pen.name), partial(edge, kind, False)
    if ruled := [mark.kind for mark in marks if mark.ours]:
        yield _("hollow: rests on our ruling"), partial(edge, ruled[0], True)
    if any(mark.double for mark in marks):
        yield _("with two monsters (Assombro em Dobro)"), double
    for group, skin in SKINS.items():
        if arrows and any(box.group == group for box in boxes):
            yield _(skin.name), partial(node, group, False)
    if any(box.ours for box in boxes):
        text = _("* a card that we invented or filled in")
        yield text, partial(node, nodes.CARD, True) if arrows else lambda _middle: None
