"""Views of the interaction graph. In each, clicking an edge or a cell plays its proof.

Every function takes the graph that ``ggt.interaction_graph()`` gives.
"""

from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from htpy import Node, b, div, li, p, ul

from ggt.graphs import monster_views, views
from ggt.graphs.canvas import WIDTH
from ggt.graphs.edge_kinds import KINDS
from ggt.graphs.explorer_screen import ClickArea, Drawing, Explorer, Setting
from ggt.graphs.graph import InteractionGraph, probed
from ggt.graphs.painting import paint
from ggt.graphs.views import Flow, Grid
from ggt.text.catalogue import _
from ggt.text.names import fold, lookup
from ggt.ui.board import Board
from ggt.ui.controls import note
from ggt.ui.screen import hosted

_EVERY_KIND = ""


def neighbourhood(graph: InteractionGraph, name: str) -> Any:
    """What beats a card, a character or a state of the game, and what it beats."""
    first = probed(graph).find(name)
    alphabetical = sorted(graph, key=lambda node: fold(graph.label(node)))
    choice = Setting(_("Pick:"), {node: graph.label(node) for node in alphabetical}, first)
    return hosted(LiveExplorer(graph, views.neighbourhood_view, [choice]))


def ways_to_die(graph: InteractionGraph) -> Any:
    """All the ways to die, and what stops each."""
    return hosted(LiveExplorer(graph, views.ways_to_die_view))


def road_to_capture(graph: InteractionGraph) -> Any:
    """What leads to a capture, and everything that can block it."""
    return hosted(LiveExplorer(graph, views.capture_view))


def shared_cards(graph: InteractionGraph) -> Any:
    """Which effects are the two ends of one card."""
    return hosted(LiveExplorer(graph, views.shared_cards_view))


def whole_map(graph: InteractionGraph, kind: str | None = None) -> Any:
    """Every edge, or those of one kind, such as "blocks"."""
    probed(graph)

    def view(graph: InteractionGraph, kind: str) -> Flow | Grid:
        return views.whole_map_view(graph) if kind == _EVERY_KIND else views.one_kind(graph, kind)

    known = {name: kind for kind in KINDS for name in (kind, _(kind))}
    complaint = _("There is no kind of edge called {name}.")
    first = _EVERY_KIND if kind is None else known[lookup(kind, known, complaint)]
    options = {_EVERY_KIND: _("every kind"), **{kind: _(kind) for kind in KINDS}}
    return hosted(LiveExplorer(graph, view, [Setting(_("Kind of edge:"), options, first)]))


def monster(graph: InteractionGraph, name: str) -> Any:
    """One monster's graph, how to read it, and the table before and after its ability."""
    choice = _monster_setting(graph, _("Monster:"), name)
    return hosted(LiveExplorer(graph, monster_views.monster_view, [choice], _monster_notes))


def monster_matrix(graph: InteractionGraph) -> Any:
    """Every monster against every mechanic."""
    return hosted(LiveExplorer(graph, monster_views.matrix))


def compare(graph: InteractionGraph, one: str, other: str) -> Any:
    """Two monsters side by side."""
    choices = [
        _monster_setting(graph, _("Left:"), one),
        _monster_setting(graph, _("Right:"), other),
    ]
    return hosted(LiveExplorer(graph, monster_views.comparison, choices))


def _monster_setting(graph: InteractionGraph, label: str, name: str) -> Setting:
    known = {graph.found.nodes[node].names[0]: node for node in monster_views.names(probed(graph))}
    first = known[lookup(name, known, _("There is no monster {name}."))]
    return Setting(label, {node: graph.label(node) for node in known.values()}, first)


def _monster_notes(graph: InteractionGraph, name: str) -> Node:
    """How to read a monster's graph, and the table before and after its ability."""
    reading = b[_("How to read it")], ul[[li[line] for line in monster_views.reading(graph, name)]]
    return note(reading), [
        (p[b[caption]], Board(game.view()).html(), ul[[li[line] for line in story]])
        for caption, game, story in monster_views.scenes(graph, name)
    ]


class LiveExplorer(Explorer):
    """An explorer that paints on demand. `view` and `notes` get the graph and the menus' values."""

    def __init__(
        self,
        graph: InteractionGraph,
        view: Callable[..., Flow | Grid],
        settings: Sequence[Setting] = (),
        notes: Callable[..., Node] | None = None,
    ) -> None:
        self._graph, self._view, self._notes = probed(graph), view, notes
        super().__init__(self._paint, settings, graph.found.box)

    def stored_forms(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """A PNG, because nbval would compare the bytes of a picture inside HTML."""
        picture = b64encode(paint(self._view(self._graph, *self.values)).png()).decode("ascii")
        return {"image/png": picture}, {"image/png": {"width": WIDTH, "alt": self.drawing.alt}}

    def _paint(self, *values: str) -> Drawing:
        canvas = paint(self._view(self._graph, *values))
        spots = [
            ClickArea(
                mark.title(self._graph),
                [round(coordinate) for point in points for coordinate in point],
                partial(mark.proof, self._graph),
            )
            for mark, points in canvas.hotspots
        ]
        notes = str(div[self._notes(self._graph, *values)]) if self._notes else ""
        return Drawing(canvas.svg(), canvas.captions.title, WIDTH, int(canvas.bottom), notes, spots)
