"""Any part of the interaction graph, as nodes and arrows on matplotlib's axes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any

import networkx as nx
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.offsetbox import AnnotationBbox, DrawingArea
from matplotlib.patches import FancyArrowPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from ggt.errors import InputError
from ggt.formats.decks import box_of
from ggt.graphs import nodes
from ggt.graphs.edge_kinds import CAUSES
from ggt.graphs.emblem_paths import emblem_artist
from ggt.graphs.interactions import interactions
from ggt.graphs.painting import wrap
from ggt.graphs.pens import PENS, SKINS, legend, signs
from ggt.graphs.views import Mark, edges
from ggt.rules.box import Rulings
from ggt.text.catalogue import _
from ggt.text.names import short
from ggt.ui.pictures import has_emblem
from ggt.ui.plots import CHALK, INK, INK_SOFT

Places = Mapping[Any, Sequence[float]]
#: In points: a node's disc, and the letters under it.
_DISC, _LETTERS = 36, 9


def draw(graph: Any, ax: Axes | None = None, *, pos: Places | None = None) -> Axes:
    """Draw the graph or any part of it, with our emblems and marks and a legend of what is there.

    Args:
        graph: A view, a subgraph, an ego graph, or any networkx graph of such nodes.
        ax: The axes to draw on. Left out, they are those of a new figure that fits the graph.
        pos: Each node's x and y. Left out, the arrows run from left to right where they can.
    """
    if not isinstance(graph, nx.Graph) or not isinstance(ax, Axes | None):
        raise InputError(_("draw takes a networkx graph, and then matplotlib's axes or nothing."))
    pos = layered(graph) if pos is None else pos
    if missing := [node for node in graph if node not in pos]:
        raise InputError(_("pos has no place for {name}.").format(name=short(missing[0])))
    if ax is None:
        columns = Counter(round(pos[node][0], 6) for node in graph)
        size = (
            min(max(1.7 * len(columns), 6), 16),
            min(0.85 * max(columns.values(), default=0) + 1.6, 24),
        )
        ax = pyplot.figure(figsize=size, facecolor=CHALK, layout="constrained").add_subplot()
    about = {node: {**_our_node(node), **data} for node, data in graph.nodes(data=True)}
    for node, data in about.items():
        _draw_node(ax, data, *pos[node])
    marks, drawn = list(_marks(graph)), Counter[object]()
    for mark in marks:
        bend = 0.15 * (drawn[mark[:2]] + (graph.is_directed() and graph.has_edge(*mark[1::-1])))
        _draw_edge(ax, mark, pos[mark.source], pos[mark.target], bend, graph.is_directed())
        drawn[mark[:2]] += 1
    entries = list(legend(marks, any(data["ours"] for data in about.values())))
    samples = [
        Line2D([], [], linestyle="", **(_badge(mark) if mark else {})) for mark, _words in entries
    ]
    footing = "\n".join(
        wrap(graph.graph.get("note", ""), 8, 0.9 * ax.bbox.width * 72 / ax.figure.dpi)
    )
    ax.set_xlabel(
        footing, size=8, color=INK_SOFT, parse_math=False, labelpad=14 * -(-len(entries) // 3) + 8
    )
    if entries:
        where: dict[str, Any] = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "ncols": 3}
        ax.legend(samples, [words for _mark, words in entries], frameon=False, fontsize=8, **where)
    ax.set(xticks=[], yticks=[], frame_on=False)
    ax.margins(*(0.6 / max(len({place[n] for place in pos.values()}) - 1, 1) for n in (0, 1)))
    return ax


def layered(graph: Any) -> dict[Any, tuple[float, float]]:
    """Columns by the shortest way from a source, each sorted by where its neighbours stand."""
    directed: Any = nx.DiGraph(graph)
    if nx.is_directed_acyclic_graph(directed):
        layers = [*nx.topological_generations(directed)]
    else:
        parts = nx.condensation(directed)
        first = [parts.nodes[part]["members"] for part in parts if not parts.in_degree(part)]
        starts = [next(node for node in graph if node in members) for members in first]
        layers = [*nx.bfs_layers(directed, starts)]
    heights: dict[Any, float] = {}
    for layer in [*layers, *layers[::-1], *layers]:
        wishes = {
            node: fmean(
                [heights[other] for other in nx.all_neighbors(directed, node) if other in heights]
                or [0]
            )
            for node in layer
        }
        for row, node in enumerate(sorted(layer, key=wishes.__getitem__)):
            heights[node] = row - (len(layer) - 1) / 2
    return {node: (x, -heights[node]) for x, layer in enumerate(layers) for node in layer}


def _our_node(node: Any) -> dict[str, Any]:
    """The attributes of a node in a graph that has lost them, as by ``nx.add_path``."""
    known = nodes.all_nodes(box_of(None)).get(node) or nodes.GraphNode(str(node), nodes.STATE, ())
    return known.attributes


def _marks(graph: Any) -> Iterator[Mark]:
    ours = {mark[:2]: mark for mark in reversed(edges(interactions(box_of(None), Rulings())))}
    for source, target, data in graph.edges(data=True):
        if data.get("kind") in PENS:
            unless = tuple(filter(None, [data.get("unless")]))
            yield Mark(
                source,
                target,
                data["kind"],
                data.get("ours", False),
                data.get("double", False),
                unless,
            )
        else:
            yield ours.get((source, target), Mark(source, target, CAUSES))


def _draw_node(ax: Axes, data: Mapping[str, Any], x: float, y: float) -> None:
    fill = SKINS.get(data["group"], SKINS[nodes.STATE])
    ax.scatter(
        [x], [y], _DISC**2, fill, edgecolors=INK_SOFT, linewidths=0.8, zorder=3, clip_on=False
    )
    if has_emblem(data["emblem"]):
        ax.add_artist(
            emblem_artist(
                data["emblem"],
                _DISC * 0.72,
                offsets=[(x, y)],
                offset_transform=ax.transData,
                clip_on=False,
            )
        )
    name = "\n".join(wrap(f"{data['label']}{'*' * data['ours']}", _LETTERS, 105))
    style: dict[str, Any] = {
        "ha": "center",
        "va": "top",
        "size": _LETTERS,
        "color": INK,
        "zorder": 5,
    }
    ground = {"facecolor": CHALK, "alpha": 0.8, "linewidth": 0, "pad": 0.5}
    ax.annotate(
        name,
        (x, y),
        (0, -_DISC / 2 - 2),
        textcoords="offset points",
        bbox=ground,
        parse_math=False,
        **style,
    )


def _draw_edge(
    ax: Axes, mark: Mark, tail: Sequence[float], head: Sequence[float], bend: float, arrow: bool
) -> None:
    """An arrow, with its badge in the middle. One that works against its target is dashed."""
    (x0, y0), (x1, y1), gap = tail, head, _DISC / 2 + 2
    bend = bend or 0.25 * (x0 == x1)  # or it would run through the nodes between
    ax.add_patch(
        FancyArrowPatch(
            (x0, y0),
            (x1, y1),
            arrowstyle="-|>" if arrow else "-",
            connectionstyle=f"arc3,rad={bend}",
            linestyle="-" if mark.kind == CAUSES else (0, (4, 1.5)),
            color=PENS[mark.kind].colour,
            linewidth=1.4,
            mutation_scale=12,
            shrinkA=gap,
            shrinkB=gap,
        )
    )

    def middle(_renderer: object) -> Any:
        """Where the curve's middle is on the screen, which depends on the axes' final size."""
        (a, b), (c, d) = ax.transData.transform([(x0, y0), (x1, y1)])
        return Affine2D().translate((a + c + bend * (d - b)) / 2, (b + d - bend * (c - a)) / 2)

    badge = DrawingArea(0, 0)
    badge.add_artist(Line2D([0], [0], **_badge(mark)))
    badge.add_artist(Text(5, 3, signs(mark), size=7, weight="bold"))
    ax.add_artist(
        AnnotationBbox(badge, (0, 0), xycoords=middle, frameon=False, annotation_clip=False)
    )


def _badge(mark: Mark) -> dict[str, Any]:
    pen = PENS[mark.kind]
    corners = [(x, -y) for x, y in (*pen.badge, pen.badge[0])]
    return {
        "marker": Path(corners, closed=True),
        "markersize": 7 if mark.kind == CAUSES else 9,
        "markerfacecolor": CHALK if mark.ours else pen.colour,
        "markeredgecolor": pen.colour,
    }
