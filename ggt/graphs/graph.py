"""The findings of a search, as a networkx graph."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import networkx as nx

from ggt.errors import InputError
from ggt.formats.decks import DeckSource, box_of
from ggt.graphs.edges import record, with_box, witness_scenario
from ggt.graphs.interactions import Interactions, Proof, interactions
from ggt.graphs.nodes import card_id
from ggt.graphs.probes import ANA, Plan, Probe, play_probe
from ggt.rules.box import Box, Rulings
from ggt.rules.cards import Card, Deck
from ggt.rules.moves import Move
from ggt.rules.terms import Effect, Verb
from ggt.text.card_text import box_notes
from ggt.text.catalogue import _
from ggt.text.names import lookup, rulings_of

if TYPE_CHECKING:
    _Base = nx.MultiDiGraph[str]
else:
    _Base = nx.MultiDiGraph


class InteractionGraph(_Base):
    """What each card effect, teen, monster and state of the game does to the others.

    Nodes have "label", "group", "ours" and "by_hand". Edges are keyed by their kind, and have
    "label", "kind", "rule", "ours", "ruling", "double", and the scenarios "witness" and "control".
    The graph has a "note" on the box and the rulings that it was found with.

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
        """The node with this id or label, or that stands for this character or title."""
        known = {
            name: node.id for node in self.found.nodes.values() for name in node.titles + node.names
        }
        known |= {self.label(node): node for node in self}
        known |= {node: node for node in self}
        return known[lookup(name, known, _("The graph has no node {name}."))]

    def shared_proof(self, one: str, other: str, title: str) -> Proof:
        """The proof that placing a card for one of its ends gives up the other."""
        card = next(card for card in self.deck if _ends(card) == (one, other))
        held = Probe(box=self.found.box).deal(ANA, card.text)
        placing = Plan(ANA, Move(Verb.PLACE, card, 0), on_turn=True)
        run, control = (play_probe(each, self.found.rulings) for each in (held.plan(placing), held))
        assert run
        assert control
        placed = with_box(record(run), self.found.box, self.found.nodes, card)
        text = witness_scenario(placed, record(control), title)
        return Proof(title, text, rule="card.two_ends")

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
    box = box_of(deck)
    graph = InteractionGraph()
    graph.deck = box.deck
    graph.found = found = interactions(box, rulings_of(rulings))
    graph.graph["note"] = _note(box, found.rulings)
    for node in found.nodes.values():
        graph.add_node(
            node.id, label=node.label, group=node.group, ours=node.ours, by_hand=node.by_hand
        )
    for (source, kind, target), edge in found.edges.items():
        proof = found.proof(edge, found.sentence(source, kind, target))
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


def _note(box: Box, rulings: Rulings) -> str:
    notes = box_notes(box)
    if changed := rulings.changed():
        readings = ", ".join(f"{switch} = {reading}" for switch, reading in changed.items())
        notes.append(_("House rules: {readings}.").format(readings=readings))
    return " ".join(notes)


def _ends(card: Card) -> tuple[str, str] | None:
    empty = any(side.effect == Effect.BLANK and not side.by_hand for side in card.sides)
    if empty or len(card.ends) == 1:
        return None
    return card_id(card.actions(0)), card_id(card.actions(1))
