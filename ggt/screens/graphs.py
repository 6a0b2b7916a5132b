"""A view of the graph, with menus to change it, and the proof of whatever is clicked."""

from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from htpy import Node, b, div, li, p, path, rect, svg, title, ul
from markupsafe import Markup

from ggt.analysis.graph import InteractionGraph
from ggt.draw.graphs import draw, monsters
from ggt.draw.graphs.canvas import WIDTH, Hotspot
from ggt.draw.graphs.parts import Flow, Grid
from ggt.draw.stills import image
from ggt.draw.table import Board
from ggt.screens.controls import Controls, note, row
from ggt.screens.proofs import ProofReplay
from ggt.screens.screen import Screen
from ggt.words.catalogue import _


class Setting(NamedTuple):
    """A menu over a view. Its options map each value to its label."""

    name: str
    options: Mapping[str, str]
    value: str


class Explorer(Screen):
    """A view that can be clicked. `view` and `notes` are called with the menus' values."""

    def __init__(
        self,
        graph: InteractionGraph,
        view: Callable[..., Flow | Grid],
        settings: Sequence[Setting] = (),
        notes: Callable[..., Node] | None = None,
    ) -> None:
        super().__init__()
        self._graph, self._view, self._notes = graph, view, notes
        self._settings = list(settings)
        self._draw()

    def body(self, ui: Controls) -> Node:
        """The menus, the picture, the list of its marks, and a proof."""
        menus = [ui.select(*it, partial(self._set, n)) for n, it in enumerate(self._settings)]
        spots = [self._spot(ui, *it) for it in enumerate(self.canvas.hotspots)]
        layer = svg(viewBox=f"0 0 {WIDTH} {self.canvas.bottom}", aria_hidden="true")[spots]
        listed: dict[int | None, str] = {None: ""}
        listed |= sorted(enumerate(self._titles), key=lambda it: it[1])
        words = _("Click an arrow or a cell to see its proof, or pick one here:")
        return div(".ggt-graph")[
            row(menus),
            div(".picture")[self._picture, layer],
            row(ui.select(words, listed, self._chosen, self._prove)),
            div(".proof")[self.replay.body(ui) if self.replay else None],
            self._under,
        ]

    def stored_forms(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """A PNG, because nbval would compare the bytes of a picture inside HTML."""
        picture = b64encode(self.canvas.png()).decode("ascii")
        return {"image/png": picture}, {"image/png": {"width": WIDTH}}

    def _draw(self) -> None:
        values = [setting.value for setting in self._settings]
        self.canvas = draw(self._view(*values))
        self._picture = image(self.canvas.svg(), self.canvas.captions.title)
        self._titles = [spot.mark.title(self._graph) for spot in self.canvas.hotspots]
        self._under = self._notes and Markup(div[self._notes(*values)])
        self._prove(None)

    def _set(self, number: int, value: str) -> None:
        self._settings[number] = self._settings[number]._replace(value=value)
        self._draw()

    def _spot(self, ui: Controls, number: int, spot: Hotspot) -> Node:
        key = ui.offer(self._titles[number], partial(self._prove, number), self.canvas)
        both = {"data-key": key, "class": number == self._chosen and "chosen"}
        if len(spot.points) == 2:
            (x, y), (right, bottom) = spot.points
            sides = {"x": x, "y": y, "width": right - x, "height": bottom - y}
            shape = rect(both, {name: f"{value:.1f}" for name, value in sides.items()})
        else:
            start, *rest = (f"{x:.1f} {y:.1f}" for x, y in spot.points)
            shape = path(both, d=f"M{start} C{' '.join(rest)}")
        return shape[title[self._titles[number]]]

    def _prove(self, number: int | None) -> None:
        self._chosen = number
        self.replay: ProofReplay | None = None
        if number is not None:
            proof = self.canvas.hotspots[number].mark.proof(self._graph)
            self.replay = ProofReplay(proof, self._graph.found.box)

    def __repr__(self) -> str:
        return f"<Explorer: {self.canvas.captions.title} ({len(self.canvas.hotspots)})>"


def monster_notes(graph: InteractionGraph, name: str) -> Node:
    """How to read a monster's graph, and the table before and after its ability."""
    reading = b[_("How to read it")], ul[[li[line] for line in monsters.reading(graph, name)]]
    return note(reading), [
        (p[b[caption]], Board(game.view()).html(), ul[[li[line] for line in story]])
        for caption, game, story in monsters.scenes(graph, name)
    ]
