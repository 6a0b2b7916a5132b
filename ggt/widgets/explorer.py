"""The explorer of a notebook, which draws each view of the graph when it is asked for."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from htpy import Node, b, div, li, p, ul

from ggt.analysis.graph import InteractionGraph
from ggt.draw.graphs import draw, monsters
from ggt.draw.graphs.canvas import WIDTH
from ggt.draw.graphs.parts import Flow, Grid
from ggt.draw.table import Board
from ggt.screens.controls import note
from ggt.screens.graphs import Drawing, Explorer, Setting, Spot
from ggt.words.catalogue import _


class LiveExplorer(Explorer):
    """`view` and `notes` are called with the menus' values."""

    def __init__(
        self,
        graph: InteractionGraph,
        view: Callable[..., Flow | Grid],
        settings: Sequence[Setting] = (),
        notes: Callable[..., Node] | None = None,
    ) -> None:
        self._graph, self._view, self._notes = graph, view, notes
        super().__init__(self._paint, settings, graph.found.box)

    def stored_forms(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """A PNG, because nbval would compare the bytes of a picture inside HTML."""
        picture = b64encode(draw(self._view(*self.values)).png()).decode("ascii")
        return {"image/png": picture}, {"image/png": {"width": WIDTH, "alt": self.drawing.alt}}

    def _paint(self, *values: str) -> Drawing:
        canvas = draw(self._view(*values))
        spots = [
            Spot(
                mark.title(self._graph),
                [round(it) for point in points for it in point],
                partial(mark.proof, self._graph),
            )
            for mark, points in canvas.hotspots
        ]
        notes = str(div[self._notes(*values)]) if self._notes else ""
        return Drawing(canvas.svg(), canvas.captions.title, WIDTH, int(canvas.bottom), notes, spots)


def monster_notes(graph: InteractionGraph, name: str) -> Node:
    """How to read a monster's graph, and the table before and after its ability."""
    reading = b[_("How to read it")], ul[[li[line] for line in monsters.reading(graph, name)]]
    return note(reading), [
        (p[b[caption]], Board(game.view()).html(), ul[[li[line] for line in story]])
        for caption, game, story in monsters.scenes(graph, name)
    ]
