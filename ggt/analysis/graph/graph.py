"""The findings of a search, as a networkx graph."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import networkx as nx

from ggt.analysis.graph.kinds import KINDS
from ggt.analysis.graph.mechanics import playing
from ggt.analysis.graph.nodes import Node, all_nodes, card_id
from ggt.analysis.graph.probe import ANA, Plan, Probe, play
from ggt.analysis.graph.search import Search
from ggt.analysis.graph.witness import witness
from ggt.cases.scenario import scenario
from ggt.errors import InputError
from ggt.files.decks import DeckSource, box_of
from ggt.game import Game
from ggt.rules.box import Box
from ggt.rules.cards import Card, Deck
from ggt.rules.rulings import Rulings
from ggt.rules.terms import Effect, Verb
from ggt.words.catalogue import _
from ggt.words.names import lookup, rulings_of

if TYPE_CHECKING:
    _Base = nx.MultiDiGraph[str]
else:
    _Base = nx.MultiDiGraph


class Proof(NamedTuple):
    """A statement, and the scenarios that show it: one with the thing, and one without."""

    title: str
    witness: str
    control: str | None = None
    rule: str | None = None
    #: The ruling of ours that it rests on.
    ruling: str | None = None


class InteractionGraph(_Base):
    """What each card effect, teen, monster and state of the game does to the others.

    Nodes have "label", "group" and "ours". Edges are keyed by their kind, and have "label",
    "kind", "rule", "ours", "ruling", "double", and the scenarios "witness" and "control".

    `search`, `deck`, `label`, `find`, `replay` and the proofs serve the rest of the library, and
    are not public. Neither they nor `tried` and `shared` pass on to copies.
    """

    search: Search
    deck: Deck

    @property
    def tried(self) -> dict[tuple[str, str], str]:
        """What the first of each pair did to the second: "edge", "knock-on" or "no effect"."""
        return {pair: trial.verdict for pair, trial in self.search.trials.items()}

    @property
    def shared(self) -> list[tuple[str, str]]:
        """The two nodes at the ends of each card that makes its player choose between them."""
        return [pair for card in self.deck if (pair := _ends(card))]

    def replay(self, witness: str, **keys: object) -> Game:
        """The game that one of its scenarios leads to."""
        return scenario(witness, deck=self.search.box, **keys)

    def label(self, node: str) -> str:
        """The name of a node."""
        return str(self.nodes[node]["label"])

    def find(self, name: object) -> str:
        """The node with this id or label, or that stands for this character."""
        known = {alias: node.id for node in self.search.nodes.values() for alias in node.names}
        known |= {self.label(node): node for node in self}
        known |= {node: node for node in self}
        return known[lookup(name, known, _("The graph has no node {name}."))]

    def edge_proof(self, source: str, target: str, kind: str) -> Proof:
        """The proof of an edge."""
        edge = self.get_edge_data(source, target, kind)
        ruling = edge["ruling"] or None
        return Proof(edge["label"], edge["witness"], edge["control"], edge["rule"], ruling)

    def trial_proof(self, source: str, target: str, title: str, deadly: bool = False) -> Proof:
        """The proof that a pair was tried, in any probe or in one where the target would kill."""
        trials = self.search.deadly_trials if deadly else self.search.trials
        _verdict, run, control, _weight = trials[source, target]
        return Proof(title, witness(run, control, title), witness(control, run, _control(title)))

    def shared_proof(self, one: str, other: str, title: str) -> Proof:
        """The proof that placing a card for one of its ends gives up the other."""
        card = next(card for card in self.deck if _ends(card) == (one, other))
        held = Probe().deal(ANA, card.text)
        placing = Plan(ANA, playing(card.text)._replace(verb=Verb.PLACE), on_turn=True)
        run, control = (play(it, self.search.rulings) for it in (held.plan(placing), held))
        assert run
        assert control
        return Proof(title, witness(run, control, title), rule="card.two_ends")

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
    every = all_nodes(box)
    graph = InteractionGraph()
    graph.deck = box.deck
    graph.search = search = _search(tuple(every.values()), box.without_deck, rulings_of(rulings))
    for node in every.values():
        graph.add_node(node.id, label=node.label, group=node.group, ours=node.ours)
    for edge in search.edges.values():
        source, kind, target, rule, run, control = edge
        title = _(KINDS[kind]).format(source=every[source].label, target=every[target].label)
        ruling = search.ruling_behind(edge)
        graph.add_edge(
            source,
            target,
            key=kind,
            label=title,
            kind=kind,
            rule=rule,
            ours=ruling is not None,
            ruling=ruling or "",
            double=edge.double,
            witness=witness(run, control, title, rule),
            control=witness(control, run, _control(title)),
        )
    return graph


def probed(graph: object) -> InteractionGraph:
    """An argument that has to be a whole interaction graph."""
    if isinstance(graph, InteractionGraph) and hasattr(graph, "search"):
        return graph
    raise InputError(_("This needs the whole graph, as ggt.interaction_graph() gives it."))


@lru_cache(maxsize=4)
def _search(every: tuple[Node, ...], box: Box, rulings: Rulings) -> Search:
    """A search, kept for as long as the nodes, the box and the rulings are the same."""
    return Search({node.id: node for node in every}, box, rulings)


def _control(title: str) -> str:
    return _("For comparison: {title}").format(title=title)


def _ends(card: Card) -> tuple[str, str] | None:
    if len(card.ends) == 1 or any(side.effect == Effect.BLANK for side in card.sides):
        return None
    return card_id(card.actions(0)), card_id(card.actions(1))
