"""The views of card interactions. Each answers one question that a player asks."""

from collections import Counter
from collections.abc import Iterable

from ggt.analysis.graph import InteractionGraph
from ggt.analysis.probes import kinds, nodes
from ggt.analysis.probes.search import EDGE
from ggt.draw.graphs.parts import (
    SHARED,
    Band,
    Flow,
    FlowBuilder,
    Grid,
    Mark,
    arrows_subtitle,
    between,
    box,
    captions,
    edges,
)
from ggt.words.catalogue import _

#: The states that a card leaves on the table to act for it. So does a waiting bomb.
_TOKENS = (nodes.VEST, nodes.PARALYSIS, nodes.CAPTURE)


def into(graph: InteractionGraph, node: str, causes: bool) -> list[Mark]:
    """The edges that end at a node: those that cause it, or all the others."""
    return [it for it in edges(graph) if it.target == node and (it.kind == kinds.CAUSES) == causes]


def out_of(graph: InteractionGraph, node: str, causes: bool) -> list[Mark]:
    """The edges that start at a node: what it causes, or all the others."""
    return [it for it in edges(graph) if it.source == node and (it.kind == kinds.CAUSES) == causes]


def in_order(graph: InteractionGraph, some: Iterable[str]) -> list[str]:
    """Some nodes, each once and in the graph's order."""
    wanted = set(some)
    return [node for node in graph if node in wanted]


def neighbourhood(graph: InteractionGraph, node: str) -> Flow:
    """What beats a node and what it beats, by itself or through a token that it leaves."""
    flow = FlowBuilder(graph)
    hub = flow.put(1, "", node)
    flow.attach(hub, into(graph, node, True), 0, _("What brings it about"))
    flow.attach(hub, into(graph, node, False), 0, _("What beats it"))
    made = flow.attach(hub, out_of(graph, node, True), 2, _("What it brings about"))
    flow.attach(hub, out_of(graph, node, False), 2, _("What it beats"))
    for token in made if graph.nodes[node]["group"] != nodes.STATE else ():
        if token.node in _TOKENS or graph.found.nodes[token.node].actions:
            flow.attach(token, into(graph, token.node, False), 3, _("What beats that"))
            flow.attach(token, out_of(graph, token.node, False), 3, _("What that beats"))
    title = _("{name}: what beats it, and what does it beat?").format(name=graph.label(node))
    return flow.flow(title, arrows_subtitle(graph, node))


def ways_to_die(graph: InteractionGraph) -> Grid:
    """Whatever kills a teen, against whatever gets in the way of any of them."""
    deaths = into(graph, nodes.DEATH, True)
    against = (mark for death in deaths for mark in into(graph, death.source, False))
    counts = Counter(mark.source for mark in against)
    stoppers = sorted(in_order(graph, counts), key=lambda node: -counts[node])

    def cell(stopper: str, killer: str) -> tuple[Mark, ...]:
        pierces = (it for it in between(graph, killer, stopper) if it.kind == kinds.PIERCES)
        trial = graph.found.deadly_trials.get((stopper, killer))
        if trial and trial.verdict == EDGE:
            return tuple(it for it in between(graph, stopper, killer) if it.kind != kinds.CAUSES)
        tried = (Mark(stopper, killer, trial.verdict, deadly=True),) if trial else ()
        return tuple(pierces) or tried

    rows = tuple(
        (box(graph, death.source), ((death,), *(cell(it, death.source) for it in stoppers)))
        for death in deaths
    )
    subtitle = _(
        "Each row is a way to die, and each column may get in its way. "
        "An empty cell: the two meet in no probe."
    )
    kills = box(graph, nodes.DEATH)._replace(label=_("Kills"))
    return Grid(
        captions(graph, _("All the ways to die, and what stops each"), subtitle),
        (kills, *(box(graph, it) for it in stoppers)),
        (Band("", rows),),
    )


def road_to_capture(graph: InteractionGraph) -> Flow:
    """What a capture needs and what blocks it, and where each of those comes from."""
    flow = FlowBuilder(graph)
    capture = flow.put(3, "", nodes.CAPTURE)
    flow.attach(capture, out_of(graph, nodes.CAPTURE, True), 4, "")
    needs = flow.attach(capture, into(graph, nodes.CAPTURE, True), 2, _("2. Gather clues"))
    blocks = flow.attach(capture, into(graph, nodes.CAPTURE, False), 2, _("3. Get past all this"))
    reveal = flow.put(1, "", nodes.REVEALED)
    revealers = [mark for mark in into(graph, nodes.REVEALED, True) if not mark.double]
    flow.attach(reveal, revealers, 0, _("1. Reveal the monster"))
    for place in (*needs, *blocks):
        for mark in into(graph, place.node, True):
            heading = "" if mark.source == nodes.REVEALED else _("Where trouble comes from")
            flow.attach(place, [mark], 1, heading)
    subtitle = _("A game with one monster, read from the left.")
    return flow.flow(_("The road to a capture"), subtitle)


def shared_cards(graph: InteractionGraph) -> Grid:
    """How many cards have each pair of effects at their two ends."""
    counts = Counter(graph.shared)
    ones, others = (in_order(graph, (pair[end] for pair in counts)) for end in (0, 1))

    def cell(one: str, other: str) -> tuple[Mark, ...]:
        count = counts[one, other]
        return (Mark(one, other, SHARED, copies=count),) if count else ()

    rows = tuple((box(graph, one), tuple(cell(one, other) for other in others)) for one in ones)
    subtitle = _(
        "A row is one end of a card, and a column the other. "
        "The manual does not say which effects are paired."
    )
    return Grid(
        captions(graph, _("Which effects share a card?"), subtitle),
        tuple(box(graph, other) for other in others),
        (Band("", rows),),
    )


def whole_map(graph: InteractionGraph) -> Grid:
    """Every edge, as a matrix."""
    every = edges(graph)
    sources = in_order(graph, (mark.source for mark in every))
    targets = in_order(graph, (mark.target for mark in every))
    rows = tuple(
        (box(graph, source), tuple(between(graph, source, target) for target in targets))
        for source in sources
    )
    subtitle = _("Each badge says what its row does to its column.")
    columns = tuple(box(graph, target) for target in targets)
    return Grid(captions(graph, _("The whole map"), subtitle), columns, (Band("", rows),))


def one_kind(graph: InteractionGraph, kind: str) -> Flow | Grid:
    """Every edge of one kind: as arrows while they are few, and as a matrix beyond that."""
    marks = [mark for mark in edges(graph) if mark.kind == kind]
    sources = in_order(graph, (mark.source for mark in marks))
    targets = in_order(graph, (mark.target for mark in marks))
    title = _("The whole map: “{kind}”").format(kind=_(kind))
    if len(marks) > 1.25 * max(len(sources), len(targets)):

        def cell(source: str, target: str) -> tuple[Mark, ...]:
            return tuple(mark for mark in marks if (mark.source, mark.target) == (source, target))

        rows = tuple((box(graph, it), tuple(cell(it, to) for to in targets)) for it in sources)
        subtitle = _("Each badge says what its row does to its column.")
        columns = tuple(box(graph, target) for target in targets)
        return Grid(captions(graph, title, subtitle), columns, (Band("", rows),))
    flow = FlowBuilder(graph)
    for mark in marks:
        flow.attach(flow.put(0, "", mark.source), [mark], 1, "")
    subtitle = arrows_subtitle(graph) if marks else _("There is no edge of this kind.")
    return flow.flow(title, subtitle)
