"""Our emblems as matplotlib's paths, so that a figure stays sharp at any size."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple
from xml.etree import ElementTree

from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from fontTools.svgLib.path.shapes import PathBuilder
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from ggt.ui.pictures import emblem_svg

#: An emblem is drawn in a square of this side.
_SIDE = 64
_CODES = {
    "moveTo": Path.MOVETO,
    "lineTo": Path.LINETO,
    "qCurveTo": Path.CURVE3,
    "curveTo": Path.CURVE4,
}


class _Shape(NamedTuple):
    #: In a square of side 1 about the origin, with y upwards.
    path: Path
    fill: str
    stroke: str
    width: float


def emblem_artist(name: str, size: float, **placing: Any) -> PathCollection:
    """An emblem of so many points across, at the `offsets` of an `offset_transform`."""
    paths, fills, strokes, widths = zip(*_shapes(name), strict=True)
    return PathCollection(
        paths,
        sizes=[size**2],
        facecolors=fills,
        edgecolors=strokes,
        linewidths=[width * size / _SIDE for width in widths],
        joinstyle="round",
        capstyle="round",
        transform=Affine2D(),
        zorder=4,
        **placing,
    )


@cache
def _shapes(name: str) -> list[_Shape]:
    place = Affine2D().translate(-_SIDE / 2, -_SIDE / 2).scale(1 / _SIDE, -1 / _SIDE)
    return list(_walk(ElementTree.fromstring(emblem_svg(name)), {}, place))


def _walk(
    element: ElementTree.Element, inherited: Mapping[str, str], place: Any
) -> Iterator[_Shape]:
    style = {**inherited, **element.attrib}
    for verb, text in re.findall(r"(\w+)\(([^)]*)\)", element.attrib.pop("transform", "")):
        a, b, c = [*map(float, text.replace(",", " ").split()), 0, 0][:3]
        moves = {
            "rotate": Affine2D().rotate_deg_around(b, c, a),
            "translate": Affine2D().translate(a, b),
        }
        place = moves.get(verb, Affine2D().scale(a, b or a)) + place
    (builder := PathBuilder()).add_path_from_element(element)
    for outline in builder.paths:
        parse_path(outline, pen := RecordingPen())
        points, codes = list[tuple[float, float]](), []
        for verb, corners in pen.value:
            corners = [(0, 0)] if verb == "closePath" else corners
            points += corners
            codes += [_CODES.get(verb, Path.CLOSEPOLY)] * len(corners)
        path = Path(points, codes).transformed(place)
        yield _Shape(path, style["fill"], style["stroke"], float(style["stroke-width"]))
    for child in element:
        yield from _walk(child, style, place)
