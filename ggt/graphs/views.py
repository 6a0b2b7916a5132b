"""The views of card interactions: what each picture holds, before anything is measured or painted.

Each answers one question that a player asks.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ggt.graphs import nodes
from ggt.graphs.edge_kinds import CAUSES, KINDS, PIERCES
from ggt.graphs.edges import EDGE, KNOCK_ON, NO_EFFECT
from ggt.graphs.graph import InteractionGraph
from ggt.graphs.interactions import Proof
from ggt.text.catalogue import N_, _

#: Two kinds of mark that are no edge, besides the verdicts of a trial.
SHARED, STILL_WORKS = "shared", "still works"

_SENTENCES = {
    SHARED: N_("{source} and {target} share a card"),
    STILL_WORKS: N_("{source} still works against {target}"),
    NO_EFFECT: N_("{source} does nothing to {target}"),
    KNOCK_ON: N_("{source} makes a difference to {target}, but no rule names the two"),
}

#: The states that a card leaves on the table to act for it. So does a waiting bomb.
_TOKENS = (nodes.VEST, nodes.PARALYSIS, nodes.CAPTURE)


class NodeBox(NamedTuple):
    """A node as a picture shows it."""

    node: str
    label: str
    group: str
    ours: bool
    #: A sentence under the label.
    note: str = ""

    @property
    def text(self) -> str:
        """The label, starred if the card is ours."""
        return self.label + "*" * self.ours


class Mark(NamedTuple):
    """An edge, a pair that was tried, or a shared card: whatever has a proof."""

    source: str
    target: str
    kind: str
    ours: bool = False
    #: Whether it takes two monsters.
    double: bool = False
    copies: int = 0
    #: Whether it is only about the probes in which its target would kill.
    deadly: bool = False

    @property
    def causes(self) -> bool:
        """Whether its source brings its target about, rather than getting in its way."""
        return self.kind == CAUSES

    def far_end(self, node: str) -> str:
        """The end that is not this node."""
        return self.target if self.source == node else self.source

    def title(self, graph: InteractionGraph) -> str:
        """What it says, in a sentence."""
        sentence = _({**KINDS, **_SENTENCES}[self.kind])
        if self.deadly and self.kind == NO_EFFECT:
            sentence = _("{source} does not stop a death by {target}")
        return sentence.format(source=graph.label(self.source), target=graph.label(self.target))

    def proof(self, graph: InteractionGraph) -> Proof:
        """The scenarios behind it."""
        found, title = graph.found, self.title(graph)
        if self.kind == SHARED:
            return graph.shared_proof(self.source, self.target, title)
        if self.kind == STILL_WORKS:
            return found.proof(found.trials[self.target, self.source], title)
        if self.kind in (NO_EFFECT, KNOCK_ON):
            trials = found.deadly_trials if self.deadly else found.trials
            return found.proof(trials[self.source, self.target], title)
        return found.proof(found.edges[self.source, self.kind, self.target], title)


class Section(NamedTuple):
    """Boxes under one heading."""

    heading: str
    boxes: tuple[NodeBox, ...]


class Place(NamedTuple):
    """Where a node stands in a flow. The same node may stand in several places."""

    column: int
    heading: str
    node: str


class Arrow(NamedTuple):
    """An arrow between boxes of neighbouring columns."""

    mark: Mark
    tail: Place
    head: Place


class Captions(NamedTuple):
    """The words around a picture."""

    title: str
    subtitle: str
    footer: str


class Flow(NamedTuple):
    """A picture of boxes in columns, with arrows between them."""

    captions: Captions
    columns: tuple[tuple[Section, ...], ...]
    links: tuple[Arrow, ...]


class Band(NamedTuple):
    """The rows of a grid under one heading, each with the marks of each of its cells."""

    heading: str
    rows: tuple[tuple[NodeBox, tuple[tuple[Mark, ...], ...]], ...]


class Grid(NamedTuple):
    """A picture of marks in the cells of a matrix."""

    captions: Captions
    columns: tuple[NodeBox, ...]
    bands: tuple[Band, ...]


def captions(graph: InteractionGraph, title: str, subtitle: str) -> Captions:
    """A title and a subtitle, with a footer that says whose deck and rulings were probed."""
    return Captions(title, subtitle, graph.graph["note"])


def arrows_subtitle(graph: InteractionGraph, *subjects: str) -> str:
    """How to read the arrows around some nodes, or why one of them has none."""
    unknown = _("{name}: no probe can play it, so its arrows are unknown.")
    alone = _("{name}: no probe found an arrow with this box.")
    sentences = (
        (unknown if graph.nodes[node]["by_hand"] else alone).format(name=graph.label(node))
        for node in dict.fromkeys(subjects)
        if not graph.degree[node]
    )
    return " ".join(sentences) or _("Each arrow points from what acts to what it acts on.")


def node_box(graph: InteractionGraph, node: str) -> NodeBox:
    """The box of a node."""
    data = graph.nodes[node]
    return NodeBox(node, data["label"], data["group"], data["ours"])


def edges(graph: InteractionGraph) -> list[Mark]:
    """Every edge."""
    return [
        Mark(source, target, edge["kind"], edge["ours"], edge["double"])
        for source, target, edge in graph.edges(data=True)
    ]


def into(graph: InteractionGraph, node: str, *, causes: bool) -> list[Mark]:
    """The edges that end at a node: those that cause it, or all the others."""
    return [mark for mark in edges(graph) if mark.target == node and mark.causes == causes]


def out_of(graph: InteractionGraph, node: str, *, causes: bool) -> list[Mark]:
    """The edges that start at a node: what it causes, or all the others."""
    return [mark for mark in edges(graph) if mark.source == node and mark.causes == causes]


def between(graph: InteractionGraph, source: str, target: str, *, causes: bool) -> tuple[Mark, ...]:
    """The edges from one node to another: those of the kind "causes", or all the others."""
    return tuple(
        Mark(source, target, kind, edge["ours"], edge["double"])
        for kind, edge in graph[source].get(target, {}).items()
        if (kind == CAUSES) == causes
    )


def tried(graph: InteractionGraph, source: str, target: str) -> tuple[Mark, ...]:
    """The mark of a pair that was tried and made no edge, if it is one."""
    trial = graph.found.trials.get((source, target))
    if trial is None or trial.verdict == EDGE:
        return ()
    return (Mark(source, target, trial.verdict, ours=trial.ruling is not None),)


def in_order(graph: InteractionGraph, some: Iterable[str]) -> list[str]:
    """Some nodes, each once and in the graph's order."""
    wanted = set(some)
    return [node for node in graph if node in wanted]


class FlowBuilder:
    """Gathers the boxes and links of a flow. Sections keep the order in which they are begun."""

    def __init__(self, graph: InteractionGraph) -> None:
        self.graph = graph
        self.boxes: dict[Place, NodeBox] = {}
        self.links: list[Arrow] = []

    def put(self, column: int, heading: str, node: str, note: str = "") -> Place:
        """Stand a node in a section, unless it is there already."""
        place = Place(column, heading, node)
        self.boxes.setdefault(place, node_box(self.graph, node)._replace(note=note))
        return place

    def attach(self, hub: Place, marks: list[Mark], column: int, heading: str) -> list[Place]:
        """Stand the far end of each mark in a section, and link it to the hub."""
        places = []
        for mark in marks:
            far = self.put(column, heading, mark.far_end(hub.node))
            outward = mark.source == hub.node
            self.links.append(Arrow(mark, hub, far) if outward else Arrow(mark, far, hub))
            places.append(far)
        return places

    def flow(self, title: str, subtitle: str) -> Flow:
        """The flow, without its empty columns."""
        numbers = sorted({place.column for place in self.boxes})

        def moved(place: Place) -> Place:
            return place._replace(column=numbers.index(place.column))

        columns: list[dict[str, list[NodeBox]]] = [{} for _number in numbers]
        for place, box in self.boxes.items():
            columns[moved(place).column].setdefault(place.heading, []).append(box)
        return Flow(
            captions(self.graph, title, subtitle),
            tuple(
                tuple(Section(heading, tuple(boxes)) for heading, boxes in column.items())
                for column in columns
            ),
            tuple(Arrow(mark, moved(tail), moved(head)) for mark, tail, head in self.links),
        )


def neighbourhood_view(graph: InteractionGraph, node: str) -> Flow:
    """What beats a node and what it beats, by itself or through a token that it leaves."""
    flow = FlowBuilder(graph)
    hub = flow.put(1, "", node)
    flow.attach(hub, into(graph, node, causes=True), 0, _("What brings it about"))
    flow.attach(hub, into(graph, node, causes=False), 0, _("What beats it"))
    made = flow.attach(hub, out_of(graph, node, causes=True), 2, _("What it brings about"))
    flow.attach(hub, out_of(graph, node, causes=False), 2, _("What it beats"))
    for token in made if graph.nodes[node]["group"] != nodes.STATE else ():
        if token.node in _TOKENS or graph.found.nodes[token.node].actions:
            flow.attach(token, into(graph, token.node, causes=False), 3, _("What beats that"))
            flow.attach(token, out_of(graph, token.node, causes=False), 3, _("What that beats"))
    title = _("{name}: what beats it, and what does it beat?").format(name=graph.label(node))
    return flow.flow(title, arrows_subtitle(graph, node))


def ways_to_die_view(graph: InteractionGraph) -> Grid:
    """Whatever kills a teen, against whatever gets in the way of any of them."""
    deaths = into(graph, nodes.DEATH, causes=True)
    against = (mark for death in deaths for mark in into(graph, death.source, causes=False))
    counts = Counter(mark.source for mark in against)
    stoppers = sorted(in_order(graph, counts), key=lambda node: -counts[node])

    def cell(stopper: str, killer: str) -> tuple[Mark, ...]:
        trial = graph.found.deadly_trials.get((stopper, killer))
        if trial and trial.verdict == EDGE:
            return between(graph, stopper, killer, causes=False)
        answers = between(graph, killer, stopper, causes=False)
        pierces = tuple(mark for mark in answers if mark.kind == PIERCES)
        tried = (Mark(stopper, killer, trial.verdict, deadly=True),) if trial else ()
        return pierces or tried

    rows = tuple(
        (
            node_box(graph, death.source),
            ((death,), *(cell(stopper, death.source) for stopper in stoppers)),
        )
        for death in deaths
    )
    subtitle = _(
        "Each row is a way to die, and each column may get in its way. "
        "An empty cell: the two meet in no probe."
    )
    kills = node_box(graph, nodes.DEATH)._replace(label=_("Kills"))
    return Grid(
        captions(graph, _("All the ways to die, and what stops each"), subtitle),
        (kills, *(node_box(graph, stopper) for stopper in stoppers)),
        (Band("", rows),),
    )


def capture_view(graph: InteractionGraph) -> Flow:
    """What a capture needs and what blocks it, and where each of those comes from."""
    flow = FlowBuilder(graph)
    capture = flow.put(3, "", nodes.CAPTURE)
    flow.attach(capture, out_of(graph, nodes.CAPTURE, causes=True), 4, "")
    needs = flow.attach(capture, into(graph, nodes.CAPTURE, causes=True), 2, _("2. Gather clues"))
    blocks = flow.attach(
        capture, into(graph, nodes.CAPTURE, causes=False), 2, _("3. Get past all this")
    )
    reveal = flow.put(1, "", nodes.REVEALED)
    revealers = [mark for mark in into(graph, nodes.REVEALED, causes=True) if not mark.double]
    flow.attach(reveal, revealers, 0, _("1. Reveal the monster"))
    for place in (*needs, *blocks):
        for mark in into(graph, place.node, causes=True):
            heading = "" if mark.source == nodes.REVEALED else _("Where trouble comes from")
            flow.attach(place, [mark], 1, heading)
    subtitle = _("A game with one monster, read from the left.")
    return flow.flow(_("The road to a capture"), subtitle)


def shared_cards_view(graph: InteractionGraph) -> Grid:
    """How many cards have each pair of effects at their two ends."""
    marks = [Mark(*ends, SHARED, copies=count) for ends, count in Counter(graph.shared).items()]
    subtitle = _(
        "A row is one end of a card, and a column the other. "
        "The manual does not say which effects are paired."
    )
    return _matrix(graph, marks, _("Which effects share a card?"), subtitle)


def whole_map_view(graph: InteractionGraph) -> Grid:
    """Every edge, as a matrix."""
    subtitle = _("Each badge says what its row does to its column.")
    return _matrix(graph, edges(graph), _("The whole map"), subtitle)


def one_kind(graph: InteractionGraph, kind: str) -> Flow | Grid:
    """Every edge of one kind: as arrows while they are few, and as a matrix beyond that."""
    marks = [mark for mark in edges(graph) if mark.kind == kind]
    sources, targets = {mark.source for mark in marks}, {mark.target for mark in marks}
    title = _("The whole map: “{kind}”").format(kind=_(kind))
    if len(marks) > 1.25 * max(len(sources), len(targets)):
        return _matrix(graph, marks, title, _("Each badge says what its row does to its column."))
    flow = FlowBuilder(graph)
    for mark in marks:
        flow.attach(flow.put(0, "", mark.source), [mark], 1, "")
    subtitle = arrows_subtitle(graph) if marks else _("There is no edge of this kind.")
    return flow.flow(title, subtitle)


def _matrix(graph: InteractionGraph, marks: list[Mark], title: str, subtitle: str) -> Grid:
    """Some marks, with a row for each of their sources and a column for each of their targets."""
    cells: dict[tuple[str, str], list[Mark]] = defaultdict(list)
    for mark in marks:
        cells[mark.source, mark.target].append(mark)
    targets = in_order(graph, (mark.target for mark in marks))
    rows = tuple(
        (node_box(graph, source), tuple(tuple(cells[source, target]) for target in targets))
        for source in in_order(graph, (mark.source for mark in marks))
    )
    columns = tuple(node_box(graph, target) for target in targets)
    return Grid(captions(graph, title, subtitle), columns, (Band("", rows),))
