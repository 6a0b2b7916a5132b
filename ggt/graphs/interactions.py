"""What a search found, as plain data. That of our deck and rulings ships with the package."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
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
    with_box,
    witness_scenario,
)
from ggt.graphs.nodes import MONSTER, GraphNode, all_nodes
from ggt.rules.box import Box, Rulings
from ggt.text.catalogue import N_, _
from ggt.text.narration import line_text

SHIPPED = DATA / "interactions.json"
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

    def proof(self, result: Result, title: str) -> Proof:
        """The two scenarios of a result."""
        run, control = (with_box(run, self.box, self.nodes) for run in (result.run, result.control))
        other = witness_scenario(control, run, _("For comparison: {title}").format(title=title))
        return Proof(
            title,
            witness_scenario(run, control, title, result.rule),
            other,
            result.rule,
            result.ruling,
        )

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
        return self.proof(result, ", ".join([words, *conditions]) + ".")

    def between(self, some: Sequence[str], others: Sequence[str]) -> list[tuple[str, ...]]:
        """The edges that join two sets of nodes or, with none, the pairs that came to nothing."""
        pairs = [pair for a in some for b in others for pair in ((a, b), (b, a))]
        found = [key for pair in pairs for key in self.edges if key[::2] == pair]
        verdicts = {pair: self.trials[pair].verdict for pair in pairs if pair in self.trials}
        return found or (list(verdicts) if set(verdicts.values()) == {NO_EFFECT} else [])


def refused_moves(witness: str, game: Game) -> list[str]:
    """A sentence for each move that a witness expects its game to refuse: no table shows that."""
    (written,) = parse_scenarios(witness, "witness")
    sentence = _("The table stops where this move is refused: {move}")
    moves = written.fields.table("expect").table("refused").values
    return [sentence.format(move=f"“{line_text(line, game.state, game.menu())}”") for line in moves]


def interactions(box: Box, rulings: Rulings, about: tuple[str, ...] = ()) -> Interactions:
    """What probing a box shows. Where that takes a search, `about` limits it to some nodes."""
    nodes, bare, found = all_nodes(box), box.without_deck, _shipped()
    every = tuple(nodes.values())
    if (every, bare, rulings) != (tuple(found.nodes.values()), found.box, found.rulings):
        found = probe_afresh(every, bare, rulings, about)
    return replace(found, nodes=nodes)  # boxes that play alike may differ in their titles


@lru_cache(maxsize=8)
def probe_afresh(
    every: tuple[GraphNode, ...], box: Box, rulings: Rulings, about: tuple[str, ...] = ()
) -> Interactions:
    """Search a box, whether or not its results ship."""
    nodes = {node.id: node for node in every}
    search = EdgeSearch(nodes, box, rulings, about or nodes)
    return Interactions(nodes, box, rulings, *search.results())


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
    box = box_of(None)
    return Interactions(all_nodes(box), box.without_deck, Rulings(), *tables)
