"""A drawing, with menus to change it, and the proof of whatever is clicked in it.

Nothing is drawn here. The drawings come from matplotlib in a notebook, and from files on the site.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from htpy import Node, div, img, path, rect, svg, title
from markupsafe import Markup

from ggt.analysis.probes.interactions import Proof
from ggt.draw.emblems import data_address
from ggt.rules.box import Box
from ggt.screens.controls import Controls, row
from ggt.screens.proofs import ProofReplay
from ggt.screens.screen import Screen
from ggt.words.catalogue import _


class Setting(NamedTuple):
    """A menu over a drawing. Its options map each value to its label."""

    name: str
    options: Mapping[str, str]
    value: str


class Spot(NamedTuple):
    """What can be clicked in a picture."""

    title: str
    #: The x and y of two corners, or of the four points of a cubic curve.
    points: Sequence[float]
    proof: Callable[[], Proof]


class Drawing(NamedTuple):
    """What one choice of the menus shows."""

    picture: str
    #: What the picture shows, in words.
    alt: str
    width: int
    height: int
    #: The HTML that goes under it.
    notes: str = ""
    spots: Sequence[Spot] = ()


class Explorer(Screen):
    """Shows what `draw` gives for the menus' values, and plays its proofs with `box`.

    `address_of` gives the address of a picture, which by default is a whole SVG document.
    """

    def __init__(
        self,
        draw: Callable[..., Drawing],
        settings: Sequence[Setting] = (),
        box: Box | None = None,
        address_of: Callable[[str], str] = data_address,
    ) -> None:
        super().__init__()
        self.draw, self.settings, self.box = draw, list(settings), box
        self._address_of, self._enlarged = address_of, False
        self._redraw()

    @property
    def values(self) -> list[str]:
        """What the menus say."""
        return [setting.value for setting in self.settings]

    def body(self, ui: Controls) -> Node:
        """The menus, the picture, the list of its spots, and a proof."""
        menus = [ui.select(*it, partial(self._set, n)) for n, it in enumerate(self.settings)]
        listed: dict[int | None, str] = {None: ""}
        listed |= sorted(enumerate(it.title for it in self.drawing.spots), key=lambda it: it[1])
        words = _("Click an arrow or a cell to see its proof, or pick one here:")
        return div(".ggt-graph")[
            row(menus, ui.button(_("Enlarge"), self._enlarge, "enlarge", on=self._enlarged)),
            div(style="overflow-x:auto", data_centre=self._enlarged)[self._picture(ui)],
            len(listed) > 1 and row(ui.select(words, listed, self._chosen, self._prove)),
            div(".proof")[self.replay.body(ui) if self.replay else None],
            Markup(self.drawing.notes),
        ]

    def _picture(self, ui: Controls) -> Node:
        _picture, alt, width, height, _notes, spots = self.drawing
        shapes = [self._spot(ui, *it) for it in enumerate(spots)]
        return div(".picture", style=self._enlarged and f"width:{width}px")[
            img(src=self._source, alt=alt, style=f"aspect-ratio:{width}/{height}"),
            svg(viewBox=f"0 0 {width} {height}", aria_hidden="true")[shapes],
        ]

    def _spot(self, ui: Controls, number: int, spot: Spot) -> Node:
        key = ui.offer(spot.title, partial(self._prove, number), self.values)
        both = {"data-key": key, "class": number == self._chosen and "chosen"}
        x, y, *rest = spot.points
        if len(rest) == 2:
            sides = {"x": x, "y": y, "width": rest[0] - x, "height": rest[1] - y}
            shape = rect(both, {name: f"{value:g}" for name, value in sides.items()})
        else:
            shape = path(both, d=f"M{x} {y} C{' '.join(map(str, rest))}")
        return shape[title[spot.title]]

    def _redraw(self) -> None:
        self.drawing = self.draw(*self.values)
        self._source = self._address_of(self.drawing.picture)
        self._prove(None)

    def _set(self, number: int, value: str) -> None:
        self.settings[number] = self.settings[number]._replace(value=value)
        self._redraw()

    def _enlarge(self) -> None:
        self._enlarged = not self._enlarged

    def _prove(self, number: int | None) -> None:
        self._chosen = number
        self.replay: ProofReplay | None = None
        if number is not None:
            self.replay = ProofReplay(self.drawing.spots[number].proof(), self.box)

    def __repr__(self) -> str:
        return f"<Explorer: {self.drawing.alt} ({len(self.drawing.spots)})>"
