"""What a search found, as plain data. That of our deck and rulings ships with the package."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ggt.data import DATA
from ggt.formats.decks import box_of
from ggt.formats.scenario_files import parse_scenarios
from ggt.game.game import Game
from ggt.game.scenarios import scenario
from ggt.graphs.edge_kinds import KINDS
from ggt.graphs.edges import (
    NO_EFFECT,
    EdgeSearch,
    ProbeRecord,
    Trial,
    record,
    with_box,
    witness_scenario,
)
from ggt.graphs.nodes import MONSTER, GraphNode, all_nodes, uncited_ruling
from ggt.rules.box import Box, Rulings
from ggt.text.catalogue import N_, _
from ggt.text.narration import line_text

SHIPPED = DATA / "interactions.json"
_TABLES = ("edges", "trials", "deadly_trials")

#: What the edges of some rules would seem to say more widely than they do.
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


class Result(NamedTuple):
    """An edge, or a pair that was tried."""

    #: The kind of the edge, or the verdict of the trial.
    verdict: str
    rule: str | None
    ruling: str | None
    run: ProbeRecord
    control: ProbeRecord

    @property
    def double(self) -> bool:
        """Whether its probe took two monsters."""
        return "double" in self.run.scenario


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
    #: The same, from only those probes in which the second would kill.
    deadly_trials: Mapping[tuple[str, ...], Result]

    def replay(self, text: str, **keys: object) -> Game:
        """The game that one of its scenarios leads to."""
        return scenario(text, deck=self.box, **keys)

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

    def to_json(self) -> str:
        """The results, a line each. Many share a run, and many runs their facts."""
        runs: dict[str, int] = {}
        facts: dict[str, int] = {}

        def number(pool: dict[str, int], value: object) -> int:
            return pool.setdefault(json.dumps(value, ensure_ascii=False), len(pool))

        def rows(table: Mapping[tuple[str, ...], Result]) -> Iterator[str]:
            for key, (*words, run, control) in table.items():
                both = [
                    (record.scenario, number(facts, record.facts), record.refused)
                    for record in (run, control)
                ]
                row = [key, *words, *(number(runs, record) for record in both)]
                yield json.dumps(row, ensure_ascii=False)

        parts: dict[str, Any] = {name: [*rows(getattr(self, name))] for name in _TABLES}
        parts |= {"runs": runs, "facts": facts}
        blocks = (f'"{name}": [\n' + ",\n".join(lines) + "\n]" for name, lines in parts.items())
        return "{" + ",\n".join(blocks) + "}\n"


def refused_moves(witness: str, game: Game) -> list[str]:
    """A sentence for each move that a witness expects its game to refuse: no table shows that."""
    (written,) = parse_scenarios(witness, "witness")
    sentence = _("The table stops where this move is refused: {move}")
    moves = written.fields.table("expect").table("refused").values
    return [sentence.format(move=f"“{line_text(line, game.state, game.menu())}”") for line in moves]


def interactions(box: Box, rulings: Rulings, about: tuple[str, ...] = ()) -> Interactions:
    """What probing a box shows. If that takes a search, it may be only `about` some nodes."""
    nodes, bare, found = all_nodes(box), box.without_deck, _shipped()
    every = tuple(nodes.values())
    if (every, bare, rulings) != (tuple(found.nodes.values()), found.box, found.rulings):
        found = probe_afresh(every, bare, rulings, about)
    return replace(found, nodes=nodes)  # boxes that play alike may differ in their titles


@lru_cache(maxsize=8)
def probe_afresh(
    every: tuple[GraphNode, ...], box: Box, rulings: Rulings, about: tuple[str, ...] = ()
) -> Interactions:
    """Play every probe."""
    nodes = {node.id: node for node in every}
    search = EdgeSearch(nodes, box, rulings, about or nodes)

    def tried(trials: Mapping[tuple[str, str], Trial]) -> dict[tuple[str, ...], Result]:
        return {
            (one, other): Result(
                trial.verdict,
                None,
                uncited_ruling(nodes[one], nodes[other]),
                record(trial.run),
                record(trial.control),
            )
            for (one, other), trial in trials.items()
        }

    edges: dict[tuple[str, ...], Result] = {
        key: Result(
            edge.kind, edge.rule, search.ruling_behind(edge), record(edge.run), record(edge.control)
        )
        for key, edge in search.edges.items()
    }
    return Interactions(
        nodes, box, rulings, edges, tried(search.trials), tried(search.deadly_trials)
    )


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
        for name in _TABLES
    )
    box = box_of(None)
    return Interactions(all_nodes(box), box.without_deck, Rulings(), *tables)
