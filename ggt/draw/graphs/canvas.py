"""A matplotlib figure that is measured in pixels from its top left corner."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch, Patch
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from PIL import Image

from ggt.draw import palette
from ggt.draw.graphs.parts import Captions, Mark

WIDTH, MARGIN = 900, 20
LEADING = 1.25
#: One of matplotlib's points is one pixel of the picture at the size at which it is shown.
_DPI = 72
#: It comes with matplotlib, so labels measure the same on every machine.
#: A browser that lacks it sets the text in its own sans-serif, which is narrower.
_FAMILY = "DejaVu Sans"
#: What matplotlib puts in tags for nothing: names, turns of no angle, and specks of a pixel.
_NEEDLESS = re.compile(
    r'( id="(text|patch|line2d)_\d+"| transform="rotate\(-0 [^"]*"|(?<=\d\.\d\d)\d+)(?=[^<>]*>)'
)

Point = tuple[float, float]


class Hotspot(NamedTuple):
    """Where a mark can be clicked: along a cubic curve, or between two corners."""

    mark: Mark
    points: tuple[Point, ...]


@cache
def text_width(text: str, size: float, bold: bool = False) -> float:
    """The width of one line."""
    font = FontProperties(family=_FAMILY, size=size, weight="bold" if bold else "normal")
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


def fitted(text: str, size: float, room: float, bold: bool = False) -> list[str]:
    """The same, with any word that is too long for a line shortened."""
    return [shortened(line, size, room, bold) for line in wrap(text, size, room, bold)]


@contextmanager
def plain_style(letters: str = "path") -> Iterator[None]:
    """Keep chance and a reader's own settings out of a picture, and letters at their true width."""
    settings = {"svg.hashsalt": "ggt", "text.hinting": "no_hinting", "svg.fonttype": letters}
    settings["font.sans-serif"] = _FAMILY
    with matplotlib.style.context(["default", settings]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a browser has more letters
        yield


def figure_svg(figure: Figure, title: str, as_text: bool = False) -> str:
    """A figure as an SVG document, the same each time. Its letters are shapes, or else text."""
    file = io.BytesIO()
    with plain_style("none" if as_text else "path"):
        figure.savefig(file, format="svg", metadata={"Title": title, "Date": None, "Creator": None})
    return file.getvalue().decode("utf-8")


class Canvas:
    """A picture of one width, which grows downwards. `bottom` is where the next part goes."""

    def __init__(self, captions: Captions) -> None:
        self.captions = captions
        self.figure = Figure(dpi=_DPI, facecolor=palette.CHALK)
        self.hotspots: list[Hotspot] = []
        self.bottom = float(MARGIN)
        self._flip = Affine2D()
        self._transform = self._flip + self.figure.dpi_scale_trans
        self.paragraph(captions.title, 19, palette.INK, bold=True)
        self.bottom += 3
        self.paragraph(captions.subtitle, 12.5, palette.INK_SOFT)
        self.bottom += 12

    def finish(self) -> "Canvas":
        """Write the footer, and cut the canvas under it."""
        self.paragraph(self.captions.footer, 10.5, palette.INK_SOFT)
        self.bottom = round(self.bottom + MARGIN - 6)
        self.figure.set_size_inches(WIDTH / _DPI, self.bottom / _DPI)
        self._flip.scale(1, -1).translate(0, self.bottom).scale(1 / _DPI)
        return self

    def paragraph(self, text: str, size: float, colour: str, bold: bool = False) -> None:
        """Write across the canvas."""
        lines = fitted(text, size, WIDTH - 2 * MARGIN - 10, bold)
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
        style |= {
            "weight": "bold" if style.pop("bold", False) else "normal",
            "family": "sans-serif",
        }
        style |= {"parse_math": False, "usetex": False, "rotation_mode": "anchor"}
        self._add(Text(x, y, text, size=size, color=colour, zorder=5, **style))

    def rectangle(
        self, x: float, y: float, width: float, height: float, radius: float = 0, **style: Any
    ) -> None:
        """Paint a rectangle with round corners."""
        shape = f"round,pad=0,rounding_size={radius}"
        self.patch(FancyBboxPatch((x, y), width, height, boxstyle=shape, **style))

    def patch(self, patch: Patch) -> None:
        """Paint a shape."""
        self._add(patch)

    def line(self, points: Sequence[Point], **style: Any) -> None:
        """Paint a line, or markers."""
        self._add(Line2D([x for x, _y in points], [y for _x, y in points], **style))

    def _add(self, artist: Patch | Line2D | Text) -> None:
        artist.set_transform(self._transform)
        self.figure.add_artist(artist)

    def svg(self) -> str:
        """The picture as an SVG document."""
        return _NEEDLESS.sub("", figure_svg(self.figure, self.captions.title, as_text=True))

    def png(self, scale: float = 1.5) -> bytes:
        """The picture as a PNG, in few enough colours to be small."""
        raw, file = io.BytesIO(), io.BytesIO()
        with plain_style():
            self.figure.savefig(raw, format="tiff", dpi=_DPI * scale)
        with Image.open(raw) as image:
            small = image.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE)
        small.save(file, "png")
        return file.getvalue()
