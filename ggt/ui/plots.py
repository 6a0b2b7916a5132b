"""What every matplotlib figure shares. The table's colours are in ``data/screens/table.css``."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib.style
from matplotlib.figure import Figure
from PIL import Image

# Grounds.
CHALK = "#fffaf0"
PAPER = "#f6ecd6"
PAPER_SHADE = "#e2d3b4"
FELT_EDGE = "#140e29"
FELT_RAISED = "#352863"
CARD_BACK = "#4a2f8c"
CHARACTER_BACK = "#12474f"

# Text and lines on the light grounds.
INK = "#1d1433"
INK_SOFT = "#5a5175"

#: It comes with matplotlib, so labels measure the same on every machine.
#: A browser that lacks it sets the text in its own sans-serif, which is narrower.
FONT = "DejaVu Sans"

#: What an SVG from matplotlib can do without: ids, rotations by 0, and decimals after the second.
_NEEDLESS = re.compile(
    r'( id="(text|patch|line2d)_\d+"| transform="rotate\(-0 [^"]*"|(?<=\d\.\d\d)\d+)(?=[^<>]*>)'
)
_COLOURS = 160


@contextmanager
def plain_style() -> Iterator[None]:
    """Keep chance and a reader's own settings out of a picture, and letters at their true width."""
    settings = {"svg.hashsalt": "ggt", "text.hinting": "no_hinting", "svg.fonttype": "none"}
    settings["font.sans-serif"] = FONT
    with matplotlib.style.context(["default", settings]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a browser has more letters
        yield


def figure_svg(figure: Figure, title: str) -> str:
    """A figure as an SVG document whose letters are text, the same each time."""
    file = io.BytesIO()
    with plain_style():
        figure.savefig(file, format="svg", metadata={"Title": title, "Date": None, "Creator": None})
    return _NEEDLESS.sub("", file.getvalue().decode("utf-8"))


def figure_png(figure: Figure, dpi: float) -> bytes:
    """A figure as a PNG, in few enough colours to be small."""
    raw, file = io.BytesIO(), io.BytesIO()
    with plain_style():
        figure.savefig(raw, format="tiff", dpi=dpi)
    with Image.open(raw) as image:
        small = image.convert("RGB").quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    small.save(file, "png", optimize=True)
    return file.getvalue()
