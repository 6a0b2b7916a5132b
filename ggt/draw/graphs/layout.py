"""Where the boxes of a flow stand. Graphviz's `dot` orders each column, for few crossings."""

from collections.abc import Mapping, Sequence
from statistics import fmean

import pygraphviz

from ggt.draw.graphs.parts import Flow, Place

GAP = 7


def ordered(flow: Flow) -> list[list[Place]]:
    """The places of each column from top to bottom, section by section."""
    columns = [
        [Place(number, heading, box.node) for heading, boxes in column for box in boxes]
        for number, column in enumerate(flow.columns)
    ]
    names = {place: f"n{n}" for n, place in enumerate(it for column in columns for it in column)}
    dot = pygraphviz.AGraph(directed=True, strict=False)
    dot.node_attr.update(label="", shape="point")
    dot.add_nodes_from(names.values())
    for column in columns:
        dot.add_subgraph([names[place] for place in column], rank="same")
    for link in flow.links:
        left, right = sorted((link.tail, link.head))
        dot.add_edge(names[left], names[right])
    dot.layout(prog="dot")
    across = {it: float(dot.get_node(name).attr["pos"].split(",")[0]) for it, name in names.items()}
    dot.close()

    def sort(column: list[Place], key: Mapping[Place, float]) -> None:
        headings = [place.heading for place in column]
        column.sort(key=lambda place: (headings.index(place.heading), key[place]))

    for column in columns:
        sort(column, across)
    # Keeping sections together undoes some of dot's order, so the neighbours follow suit.
    around = _neighbours(flow)
    for column in columns:
        if any(len(other) > 1 for other in flow.columns):
            rank = {it: n / len(each) for each in columns for n, it in enumerate(each)}
            sort(column, {it: fmean(rank[n] for n in around.get(it, [it])) for it in column})
    return columns


def tops(
    flow: Flow,
    columns: list[list[Place]],
    heights: Mapping[Place, float],
    above: Mapping[Place, float],
) -> dict[Place, float]:
    """The top of each box, as near to its neighbours as it can be.

    `above` is the room that a box needs over it, for a heading. The tallest column is packed
    from 0, and the others follow it outwards.
    """
    needs = [[above[place] + heights[place] + GAP for place in column] for column in columns]
    tallest = max(range(len(columns)), key=lambda number: sum(needs[number]))
    room, around = sum(needs[tallest]), _neighbours(flow)
    middles: dict[Place, float] = {}
    for number in sorted(range(len(columns)), key=lambda number: abs(number - tallest)):
        offsets = [above[place] + heights[place] / 2 for place in columns[number]]
        wishes = []
        for place, offset in zip(columns[number], offsets, strict=True):
            known = [middles[it] for it in around.get(place, ()) if it in middles]
            wishes.append(fmean(known) - offset if known else None)
        starts = _pack(wishes, needs[number], room)
        for place, start, offset in zip(columns[number], starts, offsets, strict=True):
            middles[place] = start + offset
    return {place: middle - heights[place] / 2 for place, middle in middles.items()}


def _neighbours(flow: Flow) -> dict[Place, list[Place]]:
    around: dict[Place, list[Place]] = {}
    for _mark, tail, head in flow.links:
        around.setdefault(tail, []).append(head)
        around.setdefault(head, []).append(tail)
    return around


def _pack(wishes: Sequence[float | None], needs: Sequence[float], room: float) -> list[float]:
    """Starts for things in a row, in order and as near to their wishes as they fit.

    Things that would overlap are pooled into a block, which sits at the mean of their wishes.
    One without a wish stays with the one before it.
    """
    before = [sum(needs[:index]) for index in range(len(needs))]
    slack = room - sum(needs)
    blocks: list[list[float]] = []
    for wish, taken in zip(wishes, before, strict=True):
        unwished = fmean(blocks[-1]) if blocks else slack / 2
        blocks.append([unwished if wish is None else wish - taken])
        while len(blocks) > 1 and fmean(blocks[-2]) >= fmean(blocks[-1]):
            blocks[-2:] = [blocks[-2] + blocks[-1]]
    shifts = [min(max(fmean(block), 0), slack) for block in blocks for _member in block]
    return [shift + taken for shift, taken in zip(shifts, before, strict=True)]
