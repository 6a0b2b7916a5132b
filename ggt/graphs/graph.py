"""The findings of a search, as a networkx graph."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import networkx as nx

from ggt.formats.decks import DeckSource, box_of
from ggt.graphs.edge_kinds import sign_of
from ggt.graphs.interactions import Interactions, interactions
from ggt.text.names import rulings_of

if TYPE_CHECKING:
    _Base = nx.MultiDiGraph[str]
else:
    _Base = nx.MultiDiGraph


class InteractionGraph(_Base):
    """What each card effect, teen, monster and state of the game does to the others.

    Edges are keyed by their kind. docs/graphs.md lists the attributes of nodes and edges.
    `found` is not public. Neither it nor `tried` and `shared` pass on to copies.
    """

    found: Interactions

    @property
    def tried(self) -> dict[tuple[str, ...], str]:
        """What the first of each pair did to the second: "edge", "knock-on" or "no effect"."""
        return {pair: trial.verdict for pair, trial in self.found.trials.items()}

    @property
    def shared(self) -> list[tuple[str, str]]:
        """The two nodes at the ends of each card that makes its player choose between them."""
        return self.found.shared

    def __repr__(self) -> str:
        return f"<InteractionGraph: {len(self)} nodes, {self.number_of_edges()} edges>"


def interaction_graph(
    deck: DeckSource = None, rulings: Mapping[str, str] | None = None
) -> InteractionGraph:
    """Find out by experiment what each thing in the game does to each other thing.

    Args:
        deck: A box, or its file. Left out, it is our reconstruction.
        rulings: The switches to read differently, such as ``{"vest_stops": "all"}``.
    """
    graph = InteractionGraph()
    graph.found = found = interactions(box_of(deck), rulings_of(rulings))
    graph.graph |= {"note": found.note, "triples": found.triples}
    graph.add_nodes_from((node.id, node.attributes) for node in found.nodes.values())
    for (source, kind, target), edge in found.edges.items():
        proof = found.proof(edge, found.sentence(source, kind, target))
        graph.add_edge(
            source,
            target,
            key=kind,
            label=proof.title,
            kind=kind,
            sign=sign_of(kind),
            rule=edge.rule,
            ours=edge.ruling is not None,
            ruling=edge.ruling or "",
            double=edge.double,
            unless="; ".join(found.thirds(source, kind, target)),
            witness=proof.witness,
            control=proof.control,
        )
    return graph
