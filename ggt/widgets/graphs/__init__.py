"""Views of the interaction graph. In each, clicking an edge or a cell plays its proof.

Every function takes the graph that ``ggt.interaction_graph()`` gives.
"""

from collections.abc import Iterable
from functools import partial

from ggt.analysis.graph import InteractionGraph, probed
from ggt.analysis.graph.kinds import KINDS
from ggt.draw.graphs import monsters, views
from ggt.draw.graphs.parts import Flow, Grid
from ggt.draw.svg import escape, img
from ggt.draw.table import table_svg
from ggt.widgets.base import Panel
from ggt.widgets.graphs.explorer import Choice, Explorer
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
    return Explorer(graph, partial(views.neighbourhood, graph), [Choice(_("Pick:"), options, node)])


def ways_to_die(graph: InteractionGraph) -> Panel:
    """All the ways to die, and what stops each."""
    return Explorer(graph, partial(views.ways_to_die, probed(graph)))


def road_to_capture(graph: InteractionGraph) -> Panel:
    """What leads to a capture, and everything that can block it."""
    return Explorer(graph, partial(views.road_to_capture, probed(graph)))


def shared_cards(graph: InteractionGraph) -> Panel:
    """Which effects are the two ends of one card."""
    return Explorer(graph, partial(views.shared_cards, probed(graph)))


def whole_map(graph: InteractionGraph, kind: str | None = None) -> Panel:
    """Every edge, or those of one kind, such as "blocks"."""
    probed(graph)

    def view(kind: str) -> Flow | Grid:
        return views.whole_map(graph) if kind == _EVERY_KIND else views.one_kind(graph, kind)

    known = {name: kind for kind in KINDS for name in (kind, _(kind))}
    complaint = _("There is no kind of edge called {name}.")
    first = _EVERY_KIND if kind is None else known[lookup(kind, known, complaint)]
    options = {_EVERY_KIND: _("every kind"), **{kind: _(kind) for kind in KINDS}}
    return Explorer(graph, view, [Choice(_("Kind of edge:"), options, first)])


def monster(graph: InteractionGraph, name: str) -> Panel:
    """One monster's graph, how to read it, and the table before and after its ability."""
    choice = _monster_choice(graph, _("Monster:"), name)
    return Explorer(graph, partial(monsters.portrait, graph), [choice], partial(_notes, graph))


def monster_matrix(graph: InteractionGraph) -> Panel:
    """Every monster against every mechanic."""
    return Explorer(graph, partial(monsters.matrix, probed(graph)))


def compare(graph: InteractionGraph, one: str, other: str) -> Panel:
    """Two monsters side by side."""
    choices = [_monster_choice(graph, _("Left:"), one), _monster_choice(graph, _("Right:"), other)]
    return Explorer(graph, partial(monsters.comparison, graph), choices)


def _monster_choice(graph: InteractionGraph, label: str, name: str) -> Choice:
    names = monsters.names(probed(graph))
    first = lookup(name, names, _("There is no monster {name}."))
    return Choice(label, {name: name for name in names}, first)


def _notes(graph: InteractionGraph, name: str) -> str:
    lines = _list(monsters.reading(graph, name))
    heading = escape(_("How to read it"))
    html = f'<div class="ggt-box"><b>{heading}</b>{lines}</div>'
    for caption, game, story in monsters.scenes(graph, name):
        html += f"<p><b>{escape(caption)}</b></p>"
        html += img(table_svg(game.view()), caption) + _list(story)
    return f'<div style="max-width:900px">{html}</div>'


def _list(lines: Iterable[str]) -> str:
    return "<ul>" + "".join(f"<li>{escape(line)}</li>" for line in lines) + "</ul>"


def __dir__() -> list[str]:
    return __all__
