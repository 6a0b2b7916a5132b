"""What a search found, as plain data. That of our deck and rulings ships with the package."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import NamedTuple

from ggt.data import DATA
from ggt.formats.decks import box_of
from ggt.formats.scenario_files import parse_scenarios
from ggt.game.game import Game
from ggt.graphs.edge_kinds import KINDS
from ggt.graphs.edges import (
    NO_EFFECT,
    EdgeSearch,
    ProbeRecord,
    Result,
    record,
    with_box,
    witness_scenario,
)
from ggt.graphs.nodes import MONSTER, GraphNode, all_nodes, card_id
from ggt.graphs.probes import ANA, Plan, Probe, play_probe
from ggt.rules import MANUAL
from ggt.rules.box import Box, Rulings
from ggt.rules.cards import Card
from ggt.rules.moves import Move
from ggt.rules.terms import Effect, Verb
from ggt.text.card_text import box_notes
from ggt.text.catalogue import N_, _
from ggt.text.names import lookup
from ggt.text.narration import line_text, listed

SHIPPED, UNLESS = DATA / "interactions.json", DATA / "unless.json"
#: The fields of `Interactions` that the file holds. tools/probe_deck.py writes it.
TABLES = ("edges", "trials", "deadly_trials")

#: By rule, the condition without which an edge's sentence would claim too much.
_CONDITIONS = {
    "lantern.skip": N_("by taking its player's turn away"),
    "lantern.no_stacking": N_("on a player who is paralysed already"),
    "death.no_ability": N_("if it is the one who died"),
    **dict.fromkeys(
        ("terror.no_paralysis", "terror.no_extortion", "terror.no_troca"),
        N_("when it is aimed at the monster"),
    ),
}


class Proof(NamedTuple):
    """A statement, and the scenarios that show it: one with the thing, and one without."""

    title: str
    witness: str
    control: str | None = None
    rule: str | None = None
    #: The ruling of ours that it rests on.
    ruling: str | None = None
    #: What the witness has and the control lacks.
    thing: str = ""
    #: The proof of each third thing that overturns it.
    unless: tuple["Proof", ...] = ()


@dataclass(frozen=True)
class Interactions:
    """Every result of one box under one set of rulings."""

    nodes: Mapping[str, GraphNode]
    box: Box
    rulings: Rulings
    #: By source, kind and target.
    edges: Mapping[tuple[str, ...], Result]
    #: By what was brought in, and what it was tried against.
    trials: Mapping[tuple[str, ...], Result]
    #: The trials of only those probes in which the second would kill.
    deadly_trials: Mapping[tuple[str, ...], Result]

    #: By an edge's key and then the things that overturn it. Only our deck has these.
    overturned: Mapping[tuple[str, ...], Result] = field(default_factory=dict)
    #: How many triples were tried to find those.
    triples: int = 0
    #: The box with its deck.
    whole: Box = MANUAL

    @property
    def note(self) -> str:
        """Whose deck it is, and the house rules."""
        notes = box_notes(self.whole)
        if changed := self.rulings.changed():
            readings = ", ".join(f"{switch} = {reading}" for switch, reading in changed.items())
            notes.append(_("House rules: {readings}.").format(readings=readings))
        return " ".join(notes)

    @property
    def shared(self) -> list[tuple[str, str]]:
        """The two nodes at the ends of each card that makes its player choose between them."""
        return [pair for card in self.whole.deck if (pair := _ends(card))]

    def find(self, name: object) -> str:
        """The node with this id or label, or that stands for this character or title."""
        every = self.nodes.values()
        known = {word: node.id for node in every for word in node.titles + node.names}
        known |= {node.label: node.id for node in every} | {node.id: node.id for node in every}
        return known[lookup(name, known, _("The graph has no node {name}."))]

    def thirds(self, *edge: str) -> tuple[str, ...]:
        """What overturns an edge."""
        return tuple(" + ".join(key[3:]) for key in self.overturned if key[:3] == edge)

    def proof(self, result: Result, title: str, *things: str) -> Proof:
        """The two scenarios of a result, which differ in the first of some nodes."""
        run, control = (with_box(run, self.box, self.nodes) for run in (result.run, result.control))
        other = witness_scenario(control, run, _("For comparison: {title}").format(title=title))
        witness, thing = (
            witness_scenario(run, control, title, result.rule),
            things and self.nodes[things[0]].label,
        )
        return Proof(
            title,
            witness,
            None if run == control else other,
            result.rule,
            result.ruling,
            thing or "",
        )

    def edge_proof(self, source: str, kind: str, target: str, title: str) -> Proof:
        """The proof of an edge, with those of its exceptions."""
        unless = tuple(
            self.proof(
                result,
                _("Unless: {things}").format(
                    things=listed(self.nodes[one].label for one in key[3:])
                ),
                key[3],
            )
            for key, result in self.overturned.items()
            if key[:3] == (source, kind, target)
        )
        return self.proof(self.edges[source, kind, target], title, source)._replace(unless=unless)

    def shared_proof(self, one: str, other: str, title: str) -> Proof:
        """The proof that placing a card for one of its ends gives up the other."""
        card = next(card for card in self.whole.deck if _ends(card) == (one, other))
        held = Probe(box=self.box).deal(ANA, card.text)
        placing = Plan(ANA, Move(Verb.PLACE, card, 0), on_turn=True)
        run, control = (play_probe(each, self.rulings) for each in (held.plan(placing), held))
        assert run
        assert control
        placed = with_box(record(run), self.box, self.nodes, card)
        return Proof(title, witness_scenario(placed, record(control), title), rule="card.two_ends")

    def sentence(self, source: str, kind: str, target: str) -> str:
        """An edge in a few words."""
        labels = {"source": self.nodes[source].label, "target": self.nodes[target].label}
        return _(KINDS[kind]).format_map(labels)

    def statement(self, *key: str) -> Proof:
        """An edge, or a pair that came to nothing, in a sentence that has its conditions."""
        source, target = self.nodes[key[0]], self.nodes[key[-1]]
        if key in self.edges:
            result, words = self.edges[key], self.sentence(*key)
        else:
            words = _("Tried, no effect: {target} works the same with or without {source}")
            result, words = self.trials[key], words.format(source=source.label, target=target.label)
        conditions = [_(_CONDITIONS[result.rule])] if result.rule in _CONDITIONS else []
        if MONSTER in (source.group, target.group):
            conditions.append(_("with the monster face up"))
        if result.double:
            conditions.append(_("in a game with two monsters"))
        title = ", ".join([words, *conditions]) + "."
        if key in self.edges:
            return self.edge_proof(source.id, key[1], target.id, title)
        return self.proof(result, title, source.id)

    def between(self, some: Sequence[str], others: Sequence[str]) -> list[tuple[str, ...]]:
        """The edges that join two sets of nodes or, with none, the pairs that came to nothing."""
        pairs = [pair for a in some for b in others for pair in ((a, b), (b, a))]
        found = [key for pair in pairs for key in self.edges if key[::2] == pair]
        verdicts = {pair: self.trials[pair].verdict for pair in pairs if pair in self.trials}
        return found or (list(verdicts) if set(verdicts.values()) == {NO_EFFECT} else [])


def refused_moves(witness: str, game: Game) -> list[str]:
    """A sentence for each move that a witness expects its game to refuse: no table shows that."""
    (written,) = parse_scenarios(witness, "witness")
    sentence = _("Refused: {move}")
    moves = written.fields.table("expect").table("refused").values
    return [sentence.format(move=f"“{line_text(line, game.state, game.menu())}”") for line in moves]


def interactions(box: Box, rulings: Rulings, about: tuple[str, ...] = ()) -> Interactions:
    """What probing a box shows. Where that takes a search, `about` limits it to some nodes."""
    nodes, bare, found = all_nodes(box), box.without_deck, _shipped()
    every = tuple(nodes.values())
    if (every, bare, rulings) != (tuple(found.nodes.values()), found.box, found.rulings):
        found = probe_afresh(every, bare, rulings, about)
    return replace(
        found, nodes=nodes, whole=box
    )  # boxes that play alike may differ in their titles


@lru_cache(maxsize=8)
def probe_afresh(
    every: tuple[GraphNode, ...], box: Box, rulings: Rulings, about: tuple[str, ...] = ()
) -> Interactions:
    """Search a box, whether or not its results ship."""
    nodes = {node.id: node for node in every}
    search = EdgeSearch(nodes, box, rulings, about or nodes)
    edges, trials, deadly = search.results()
    return Interactions(nodes, box, rulings, edges, trials, deadly)


@cache
def _shipped() -> Interactions:
    data = json.loads(SHIPPED.read_text(encoding="utf-8"))
    runs = [
        ProbeRecord(keys, data["facts"][facts], refused) for keys, facts, refused in data["runs"]
    ]
    tables = (
        {
            tuple(key): Result(verdict, rule, ruling, runs[run], runs[control])
            for key, verdict, rule, ruling, run, control in data[name]
        }
        for name in TABLES
    )
    unless = json.loads(UNLESS.read_text(encoding="utf-8"))
    overturned = {
        tuple(key): Result(key[1], None, None, ProbeRecord(*pair[0]), ProbeRecord(*pair[-1]))
        for key, *pair in unless["found"]
    }
    box, (edges, trials, deadly) = box_of(None), tables
    every = all_nodes(box), box.without_deck, Rulings()
    return Interactions(*every, edges, trials, deadly, overturned, unless["tried"])


def _ends(card: Card) -> tuple[str, str] | None:
    empty = any(side.effect == Effect.BLANK and not side.by_hand for side in card.sides)
    if empty or len(card.ends) == 1:
        return None
    return card_id(card.actions(0)), card_id(card.actions(1))
