"""Views of the interaction graph. In each, clicking an edge or a cell plays its proof.

Every function takes the graph that ``ggt.interaction_graph()`` gives.
"""

from functools import partial

from ggt.analysis.graph import InteractionGraph, probed
from ggt.analysis.probes.kinds import KINDS
from ggt.draw.graphs import monsters, views
from ggt.draw.graphs.parts import Flow, Grid
from ggt.screens.graphs import Setting
from ggt.widgets.explorer import LiveExplorer, monster_notes
from ggt.widgets.host import Panel
from ggt.words.catalogue import _
from ggt.words.names import fold, lookup

__all__ = [
    "compare",
    "monster",
    "monster_matrix",
    "neighbourhood",
    "road_to_capture",
    "shared_cards",
    "ways_to_die",
    "whole_map",
]

_EVERY_KIND = ""


def neighbourhood(graph: InteractionGraph, name: str) -> Panel:
    """What beats a card, a character or a state of the game, and what it beats."""
    node = probed(graph).find(name)
    options = {it: graph.label(it) for it in sorted(graph, key=lambda it: fold(graph.label(it)))}
    return Panel(
        LiveExplorer(
            graph, partial(views.neighbourhood, graph), [Setting(_("Pick:"), options, node)]
        )
    )


def ways_to_die(graph: InteractionGraph) -> Panel:
    """All the ways to die, and what stops each."""
    return Panel(LiveExplorer(graph, partial(views.ways_to_die, probed(graph))))


def road_to_capture(graph: InteractionGraph) -> Panel:
    """What leads to a capture, and everything that can block it."""
    return Panel(LiveExplorer(graph, partial(views.road_to_capture, probed(graph))))


def shared_cards(graph: InteractionGraph) -> Panel:
    """Which effects are the two ends of one card."""
    return Panel(LiveExplorer(graph, partial(views.shared_cards, probed(graph))))


def whole_map(graph: InteractionGraph, kind: str | None = None) -> Panel:
    """Every edge, or those of one kind, such as "blocks"."""
    probed(graph)

    def view(kind: str) -> Flow | Grid:
        return views.whole_map(graph) if kind == _EVERY_KIND else views.one_kind(graph, kind)

    known = {name: kind for kind in KINDS for name in (kind, _(kind))}
    complaint = _("There is no kind of edge called {name}.")
    first = _EVERY_KIND if kind is None else known[lookup(kind, known, complaint)]
    options = {_EVERY_KIND: _("every kind"), **{kind: _(kind) for kind in KINDS}}
    return Panel(LiveExplorer(graph, view, [Setting(_("Kind of edge:"), options, first)]))


def monster(graph: InteractionGraph, name: str) -> Panel:
    """One monster's graph, how to read it, and the table before and after its ability."""
    choice = _monster_setting(graph, _("Monster:"), name)
    return Panel(
        LiveExplorer(
            graph, partial(monsters.portrait, graph), [choice], partial(monster_notes, graph)
        )
    )


def monster_matrix(graph: InteractionGraph) -> Panel:
    """Every monster against every mechanic."""
    return Panel(LiveExplorer(graph, partial(monsters.matrix, probed(graph))))


def compare(graph: InteractionGraph, one: str, other: str) -> Panel:
    """Two monsters side by side."""
    choices = [
        _monster_setting(graph, _("Left:"), one),
        _monster_setting(graph, _("Right:"), other),
    ]
    return Panel(LiveExplorer(graph, partial(monsters.comparison, graph), choices))


def _monster_setting(graph: InteractionGraph, label: str, name: str) -> Setting:
    known = {graph.found.nodes[it].names[0]: it for it in monsters.names(probed(graph))}
    first = known[lookup(name, known, _("There is no monster {name}."))]
    return Setting(label, {it: graph.label(it) for it in known.values()}, first)


def __dir__() -> list[str]:
    return __all__
