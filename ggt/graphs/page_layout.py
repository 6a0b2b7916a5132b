"""A view as HTML. Its style lays it out from left to right or, on a phone, from top to bottom."""

from collections.abc import Callable
from functools import cache
from itertools import groupby
from math import sqrt
from typing import NamedTuple

from htpy import (
    Element,
    Node,
    b,
    col,
    details,
    div,
    p,
    polygon,
    small,
    span,
    summary,
    svg,
    table,
    td,
    th,
    tr,
)
from markupsafe import Markup

from ggt.graphs.edge_kinds import SHARED
from ggt.graphs.nodes import GraphNode
from ggt.graphs.pens import PENS, SKINS, legend, signs
from ggt.graphs.views import GridRow, Group, Mark, Picture, Star, kind_name
from ggt.ui.pictures import emblem

#: A group that is not the answer is folded from so many members on.
_CROWD = 9
#: A grid with more columns than this gives a phone its rows one at a time.
MOST_COLUMNS = 3


class Layout(NamedTuple):
    """Lays out a picture. `node` and `mark` give the element that holds each, such as a button."""

    picture: Picture
    node: Callable[[GraphNode], Element]
    mark: Callable[[Mark], Element]

    def stars(self) -> Node:
        """Its stars, under their headings."""
        return [
            (heading and p(".band")[heading], [*map(self._star, stars)])
            for heading, stars in groupby(self.picture.stars, lambda star: star.heading)
        ]

    def grid(self) -> Node:
        """Its whole grid."""
        columns, body = self.picture.columns, list[Node]()
        heads = tr[td, [th[self.node(node)[emblem(node.emblem), node.starred]] for node in columns]]
        for heading, rows in groupby(self.picture.rows, lambda row: row.heading):
            body += [heading and tr[th(".band", colspan=len(columns) + 1)[heading]], heads]
            body += [
                tr[
                    th(scope="row")[self._name(row.node)],
                    [td[map(self._badge, cell)] for cell in row.cells],
                ]
                for row in rows
            ]
        return (
            bool(body)
            and table(class_=["matrix", len(columns) > MOST_COLUMNS and "wide"])[col, body]
        )

    def row(self, row: GridRow) -> Node:
        """One row of its grid, as a star."""
        group = self.picture.members(row)._replace(bold=True)
        outward = any(mark.source == row.node.id for _node, mark in group.members)
        return row.heading and p(".band")[row.heading], self._star(
            Star(row.node, (), (group,)), outward
        )

    def legend(self) -> Node:
        """What each look that it has means."""
        entries = legend(self.picture.marks(), self.picture.starred)
        return p(".key")[
            [span[mark and _shape(mark.kind, mark.ours), words] for mark, words in entries]
        ]

    def _star(self, star: Star, outward: bool = True) -> Node:
        hub = star.hub
        full = any(group.heading for group in (*star.before, *star.after))
        return div(class_=["star", not full and "slim", not outward and "inward"])[
            bool(star.before) and div(".before")[map(self._group, star.before)],
            div(".hub")[
                self.node(hub)[emblem(hub.emblem), b[hub.starred]], star.note and small[star.note]
            ],
            bool(star.after) and div(".after")[map(self._group, star.after)],
        ]

    def _group(self, group: Group) -> Node:
        kinds = [
            div(".kind")[
                group.verb(kind) and small[group.verb(kind)],
                [span(".member")[self._badge(mark), self._name(node)] for node, mark in members],
            ]
            for kind, members in group.by_kind().items()
        ]
        first = group.members[0][1].kind
        colour = f"--pen:{PENS[first].colour}"
        if not group.bold and len(group.members) >= _CROWD:
            emblems = [emblem(node.emblem) for node, _mark in group.members]
            title = summary[
                b[f"{group.heading or kind_name(first)} ({len(emblems)})"], div[emblems]
            ]
            return div(".group", style=colour)[details[title, kinds]]
        heading = group.heading and b[group.heading]
        return div(class_=["group", group.bold and "bold"], style=colour)[heading, kinds]

    def _name(self, node: GraphNode) -> Node:
        skin = f"background:{SKINS[node.group]}"
        return span(".name-tag", style=skin)[self.node(node)[emblem(node.emblem), node.starred]]

    def _badge(self, mark: Mark) -> Node:
        if mark.kind == SHARED:  # the disc's area is the number of cards
            size = max(18, round(15 * sqrt(mark.copies)))
            return self.mark(mark)[
                span(".copies", style=f"width:{size}px;line-height:{size}px")[mark.copies]
            ]
        return self.mark(mark)[_shape(mark.kind, mark.ours), signs(mark)]


@cache
def _shape(kind: str, hollow: bool) -> Markup:
    colour, points = PENS[kind].colour, " ".join(f"{x},{y}" for x, y in PENS[kind].badge)
    shape = polygon(points=points, fill="none" if hollow else colour, stroke=colour)
    return Markup(svg(viewBox="-1.3 -1.3 2.6 2.6", aria_hidden="true")[shape])
