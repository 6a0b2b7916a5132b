"""What every matplotlib figure shares. The table's colours are in ``data/screens/table.css``."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib.style
from matplotlib.figure import Figure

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


@contextmanager
def plain_style(letters: str = "path") -> Iterator[None]:
    """Keep chance and a reader's own settings out of a picture, and letters at their true width."""
    settings = {"svg.hashsalt": "ggt", "text.hinting": "no_hinting", "svg.fonttype": letters}
    settings["font.sans-serif"] = FONT
    with matplotlib.style.context(["default", settings]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a browser has more letters
        yield


def figure_svg(figure: Figure, title: str, as_text: bool = False) -> str:
    """A figure as an SVG document, the same each time. Its letters are shapes, or else text."""
    file = io.BytesIO()
    with plain_style("none" if as_text else "path"):
        figure.savefig(file, format="svg", metadata={"Title": title, "Date": None, "Creator": None})
    return file.getvalue().decode("utf-8")
