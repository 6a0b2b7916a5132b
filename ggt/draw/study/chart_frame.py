"""The paper that every chart is drawn on: a title, a plot and what it has to be read with."""

import base64
import io
import textwrap
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ggt.draw.graphs.canvas import figure_svg
from ggt.draw.palette import CHALK, INK, INK_SOFT, PAPER_SHADE

WIDTH = 8.6
_DPI, _SHOWN_DPI = 150, 96
_TITLE_LETTERS, _NOTE_LETTERS = 76, 130


def plain(text: object, letters: int = 200) -> str:
    """Text that matplotlib will not read as mathematics, in lines of so many letters."""
    lines = (textwrap.fill(line, letters) for line in str(text).splitlines())
    return "\n".join(lines).replace("$", r"\$")


class Chart:
    """A chart that shows itself in a notebook. `figure` is matplotlib's, to save or to change."""

    def __init__(self, title: str, note: str, height: float) -> None:
        self.title, self.note = title, note
        #: The plotted numbers in words, for a screen reader and for comparing runs.
        self.lines: list[str] = []
        heading, footing = plain(title, _TITLE_LETTERS), plain(note, _NOTE_LETTERS)
        height += 1.3 + 0.2 * (heading + footing).count("\n")
        self.figure = Figure(figsize=(WIDTH, height), facecolor=CHALK)
        self.figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.08)
        self.figure.suptitle(heading, x=0.012, ha="left", color=INK, size=12.5, weight="bold")
        self.figure.supxlabel(footing, x=0.012, ha="left", color=INK_SOFT, size=8.5)
        self.axes: Axes = self.figure.add_subplot(facecolor=CHALK)
        self.axes.spines[:].set_visible(False)
        self.axes.tick_params(colors=INK, length=0, pad=7, labelsize=9.5, grid_color=PAPER_SHADE)
        self.axes.set_axisbelow(True)

    def __repr__(self) -> str:
        return "\n".join([self.title, *self.lines, self.note])

    def svg(self) -> str:
        """The chart as an SVG document."""
        return figure_svg(self.figure, self.title)

    def png(self) -> bytes:
        """The chart as a PNG."""
        file = io.BytesIO()
        self.figure.savefig(file, format="png", dpi=_DPI, metadata={"Software": None})
        return file.getvalue()

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/png": base64.b64encode(self.png()).decode(), "text/plain": repr(self)}
        return data, {"image/png": {"width": round(WIDTH * _SHOWN_DPI), "alt": self.title}}
