"""The findings of a search, as a networkx graph."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import networkx as nx

from ggt.analysis.probes.interactions import Interactions, Proof, interactions
from ggt.analysis.probes.mechanics import playing
from ggt.analysis.probes.nodes import all_nodes, card_id
from ggt.analysis.probes.probe import ANA, Plan, Probe, play
from ggt.analysis.probes.witness import record, witness
from ggt.errors import InputError
from ggt.files.decks import DeckSource, box_of
from ggt.rules.cards import Card, Deck
from ggt.rules.terms import Effect, Verb
from ggt.words.catalogue import _
from ggt.words.names import lookup, rulings_of

if TYPE_CHECKING:
    _Base = nx.MultiDiGraph[str]
else:
    _Base = nx.MultiDiGraph


class InteractionGraph(_Base):
    """What each card effect, teen, monster and state of the game does to the others.

    Nodes have "label", "group" and "ours". Edges are keyed by their kind, and have "label",
    "kind", "rule", "ours", "ruling", "double", and the scenarios "witness" and "control".

    `found`, `deck`, `label`, `find` and `shared_proof` serve the rest of the library, and
    are not public. Neither they nor `tried` and `shared` pass on to copies.
    """

    found: Interactions
    deck: Deck

    @property
    def tried(self) -> dict[tuple[str, ...], str]:
        """What the first of each pair did to the second: "edge", "knock-on" or "no effect"."""
        return {pair: trial.verdict for pair, trial in self.found.trials.items()}

    @property
    def shared(self) -> list[tuple[str, str]]:
        """The two nodes at the ends of each card that makes its player choose between them."""
        return [pair for card in self.deck if (pair := _ends(card))]

    def label(self, node: str) -> str:
        """The name of a node."""
        return str(self.nodes[node]["label"])

    def find(self, name: object) -> str:
        """The node with this id or label, or that stands for this character."""
        known = {alias: node.id for node in self.found.nodes.values() for alias in node.names}
        known |= {self.label(node): node for node in self}
        known |= {node: node for node in self}
        return known[lookup(name, known, _("The graph has no node {name}."))]

    def shared_proof(self, one: str, other: str, title: str) -> Proof:
        """The proof that placing a card for one of its ends gives up the other."""
        card = next(card for card in self.deck if _ends(card) == (one, other))
        held = Probe().deal(ANA, card.text)
        placing = Plan(ANA, playing(card.text)._replace(verb=Verb.PLACE), on_turn=True)
        run, control = (play(it, self.found.rulings) for it in (held.plan(placing), held))
        assert run
        assert control
        return Proof(title, witness(record(run), record(control), title), rule="card.two_ends")

    def __repr__(self) -> str:
        return f"<InteractionGraph: {len(self)} nodes, {self.number_of_edges()} edges>"


def interaction_graph(
    deck: DeckSource = None, rulings: Mapping[str, str] | None = None
) -> InteractionGraph:
    """Find out by experiment what each thing in the game does to each other thing.

    Args:
        deck: The ability cards, or their file. Left out, they are our reconstruction.
        rulings: The switches to read differently, such as ``{"vest_stops": "all"}``.
    """
    box = box_of(deck)
    graph = InteractionGraph()
    graph.deck = box.deck
    graph.found = found = interactions(box, rulings_of(rulings))
    for node in all_nodes(box).values():
        graph.add_node(node.id, label=node.label, group=node.group, ours=node.ours)
    for (source, kind, target), edge in found.edges.items():
        proof = edge.proof(found.sentence(source, kind, target))
        graph.add_edge(
            source,
            target,
            key=kind,
            label=proof.title,
            kind=kind,
            rule=edge.rule,
            ours=edge.ruling is not None,
            ruling=edge.ruling or "",
            double=edge.double,
            witness=proof.witness,
            control=proof.control,
        )
    return graph


def probed(graph: object) -> InteractionGraph:
    """An argument that has to be a whole interaction graph."""
    if isinstance(graph, InteractionGraph) and hasattr(graph, "found"):
        return graph
    raise InputError(_("This needs the whole graph, as ggt.interaction_graph() gives it."))


def _ends(card: Card) -> tuple[str, str] | None:
    if len(card.ends) == 1 or any(side.effect == Effect.BLANK for side in card.sides):
        return None
    return card_id(card.actions(0)), card_id(card.actions(1))
