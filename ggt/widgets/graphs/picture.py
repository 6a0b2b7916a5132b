"""A painted graph whose edges and cells can be clicked."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ggt.draw.graphs.canvas import WIDTH, Canvas, Hotspot
from ggt.draw.svg import escape, img

_HERE = Path(__file__).parent
NONE = -1


class Picture(anywidget.AnyWidget):
    """Sends back each click, with the number of the picture that it was made on."""

    _esm = (_HERE / "picture.js").read_text(encoding="utf-8")
    _css = (_HERE / "picture.css").read_text(encoding="utf-8")

    picture: Any = traitlets.Dict({"number": 0, "html": ""}).tag(sync=True)
    selected = traitlets.Int(NONE).tag(sync=True)

    def show(self, sheet: Canvas, titles: Sequence[str]) -> None:
        """Show a sheet, with a title for each of its hotspots."""
        spots = "".join(map(_spot, range(len(titles)), sheet.hotspots, titles))
        layer = f'<svg viewBox="0 0 {WIDTH} {sheet.bottom}" aria-hidden="true">{spots}</svg>'
        html = f"<div>{img(sheet.svg(), sheet.captions.title)}{layer}</div>"
        self.selected = NONE
        self.picture = {"number": self.picture["number"] + 1, "html": html}


def _spot(number: int, spot: Hotspot, title: str) -> str:
    tooltip = f"<title>{escape(title)}</title>"
    if len(spot.points) == 2:
        (left, top), (right, bottom) = spot.points
        size = (
            f'x="{left:.1f}" y="{top:.1f}" width="{right - left:.1f}" height="{bottom - top:.1f}"'
        )
        return f'<rect data-mark="{number}" {size}>{tooltip}</rect>'
    start, *rest = (f"{x:.1f} {y:.1f}" for x, y in spot.points)
    return f'<path data-mark="{number}" d="M{start} C{" ".join(rest)}">{tooltip}</path>'
