"""What a picture of the graph holds, before anything is measured or painted."""

from typing import NamedTuple

from ggt.analysis.graph import InteractionGraph
from ggt.analysis.probes.interactions import Proof
from ggt.analysis.probes.kinds import KINDS
from ggt.analysis.probes.search import EDGE, KNOCK_ON, NO_EFFECT
from ggt.words.catalogue import N_, _

#: Two kinds of mark that are no edge, besides the verdicts of a trial.
SHARED, STILL_WORKS = "shared", "still works"

_SENTENCES = {
    SHARED: N_("{source} and {target} share a card"),
    STILL_WORKS: N_("{source} still works against {target}"),
    NO_EFFECT: N_("{source} does nothing to {target}"),
    KNOCK_ON: N_("{source} makes a difference to {target}, but no rule names the two"),
}


class NodeBox(NamedTuple):
    """A node."""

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


class Link(NamedTuple):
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
    """A layered graph."""

    captions: Captions
    columns: tuple[tuple[Section, ...], ...]
    links: tuple[Link, ...]


class Band(NamedTuple):
    """The rows of a grid under one heading, each with the marks of each of its cells."""

    heading: str
    rows: tuple[tuple[NodeBox, tuple[tuple[Mark, ...], ...]], ...]


class Grid(NamedTuple):
    """A matrix."""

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
        (unknown if graph.nodes[it]["by_hand"] else alone).format(name=graph.label(it))
        for it in dict.fromkeys(subjects)
        if not graph.degree[it]
    )
    return " ".join(sentences) or _("Each arrow points from what acts to what it acts on.")


def box(graph: InteractionGraph, node: str) -> NodeBox:
    """The box of a node."""
    data = graph.nodes[node]
    return NodeBox(node, data["label"], data["group"], data["ours"])


def edges(graph: InteractionGraph) -> list[Mark]:
    """Every edge."""
    found = graph.edges(data=True)
    return [
        Mark(source, target, it["kind"], it["ours"], it["double"]) for source, target, it in found
    ]


def between(graph: InteractionGraph, source: str, target: str) -> tuple[Mark, ...]:
    """The edges from one node to another."""
    found = graph[source][target].values() if graph.has_edge(source, target) else ()
    return tuple(Mark(source, target, it["kind"], it["ours"], it["double"]) for it in found)


def tried(graph: InteractionGraph, source: str, target: str) -> tuple[Mark, ...]:
    """The mark of a pair that was tried and made no edge, if it is one."""
    trial = graph.found.trials.get((source, target))
    if trial is None or trial.verdict == EDGE:
        return ()
    return (Mark(source, target, trial.verdict, ours=trial.ruling is not None),)


class FlowBuilder:
    """Gathers the boxes and links of a flow. Sections keep the order in which they are begun."""

    def __init__(self, graph: InteractionGraph) -> None:
        self.graph = graph
        self.boxes: dict[Place, NodeBox] = {}
        self.links: list[Link] = []

    def put(self, column: int, heading: str, node: str, note: str = "") -> Place:
        """Stand a node in a section, unless it is there already."""
        place = Place(column, heading, node)
        self.boxes.setdefault(place, box(self.graph, node)._replace(note=note))
        return place

    def attach(self, hub: Place, marks: list[Mark], column: int, heading: str) -> list[Place]:
        """Stand the far end of each mark in a section, and link it to the hub."""
        places = []
        for mark in marks:
            outward = mark.source == hub.node
            far = self.put(column, heading, mark.target if outward else mark.source)
            self.links.append(Link(mark, hub, far) if outward else Link(mark, far, hub))
            places.append(far)
        return places

    def flow(self, title: str, subtitle: str) -> Flow:
        """The flow, without its empty columns."""
        numbers = sorted({place.column for place in self.boxes})

        def moved(place: Place) -> Place:
            return place._replace(column=numbers.index(place.column))

        columns: list[dict[str, list[NodeBox]]] = [{} for _number in numbers]
        for place, it in self.boxes.items():
            columns[moved(place).column].setdefault(place.heading, []).append(it)
        return Flow(
            captions(self.graph, title, subtitle),
            tuple(
                tuple(Section(heading, tuple(boxes)) for heading, boxes in column.items())
                for column in columns
            ),
            tuple(Link(mark, moved(tail), moved(head)) for mark, tail, head in self.links),
        )
