"""Finding the edges: play each mechanic with and without each thing, and compare."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import dropwhile
from typing import NamedTuple

from ggt.analysis.probes import kinds, nodes
from ggt.analysis.probes.mechanics import Mechanic, mechanics
from ggt.analysis.probes.meetings import Meeting, meetings
from ggt.analysis.probes.nodes import Node
from ggt.analysis.probes.probe import BIA, Probe, Run, play
from ggt.rules.box import Box
from ggt.rules.events import Event
from ggt.rules.hooks import PASSIVE
from ggt.rules.rulings import READINGS, Rulings
from ggt.rules.terms import EventKind
from ggt.words.rulebook import Rule

#: What trying a pair showed, from the least to the most.
NO_EFFECT, KNOCK_ON, EDGE = VERDICTS = ("no effect", "knock-on", "edge")


class Edge(NamedTuple):
    """An edge, the run that shows it, and the run that it was compared with."""

    source: str
    kind: str
    target: str
    rule: str
    run: Run
    control: Run

    @property
    def double(self) -> bool:
        """Whether its probe took two monsters."""
        return self.run.game.state.double

    @property
    def remoteness(self) -> tuple[bool, bool]:
        """How far it is from an ordinary game by the manual alone."""
        return self.double, Rule(self.rule).ours


class Trial(NamedTuple):
    """What one node did to another when they met."""

    verdict: str
    run: Run
    control: Run
    #: Of the trials of one pair, the first of the greatest weight is kept.
    weight: int


class Search:
    """The probes of one box under one set of rulings, as far as they are `about` some nodes."""

    def __init__(
        self, every: Mapping[str, Node], box: Box, rulings: Rulings, about: Container[str]
    ) -> None:
        self.nodes, self.box, self.rulings = every, box, rulings
        self._about = about
        self.edges: dict[tuple[str, str, str], Edge] = {}
        self.trials: dict[tuple[str, str], Trial] = {}
        #: The same, from only those probes in which the mechanic would kill.
        self.deadly_trials: dict[tuple[str, str], Trial] = {}
        self._contested: set[str] = set()
        self._runs: dict[str, Run | None] = {}
        for mechanic in mechanics(every, box):
            self._probe(mechanic._replace(probe=replace(mechanic.probe, box=self.box)))
        self._wake_passive_monsters()
        self._runs.clear()

    def ruling_behind(self, edge: Edge) -> str | None:
        """The ruling of ours that an edge rests on: its rule, or a switch that would undo it."""
        if Rule(edge.rule).ours:
            return edge.rule
        for rule in (*self.nodes[edge.source].rules, *self.nodes[edge.target].rules):
            switch = rule.removeprefix("ruling.")
            for reading in READINGS.get(switch, ()):
                run = play(edge.run.probe, self.rulings._replace(**{switch: reading}))
                if run and not run.cites(edge.rule):
                    return rule
        return nodes.uncited_ruling(self.nodes[edge.source], self.nodes[edge.target])

    def _play(self, probe: Probe) -> Run | None:
        key = repr(probe)
        if key not in self._runs:
            self._runs[key] = play(replace(probe, box=self.box), self.rulings)
        return self._runs[key]

    def _add(self, edge: Edge) -> None:
        """Keep the first witness of an edge, unless a later one is plainer."""
        key = edge.source, edge.kind, edge.target
        old = self.edges.get(key)
        if old is None or edge.remoteness < old.remoteness:
            self.edges[key] = edge

    def _probe(self, mechanic: Mechanic) -> None:
        """Find what a mechanic does by itself, and then what each thing does to it."""
        node = mechanic.node
        run, control = self._play(mechanic.probe), self._play(mechanic.control)
        if run is None or control is None:
            return
        rules = {*node.rules, *mechanic.borrowed}
        done = _done(run, node, rules)
        if not _surplus(done, _done(control, node, rules)):
            return
        if not mechanic.borrowed:
            self._add_results(node, done, run, control)
        if mechanic.trigger and (before := self._play(replace(mechanic.probe, frozen=True))):
            self._add(Edge(mechanic.trigger, kinds.CAUSES, node.id, done[0].rule, run, before))
        if not mechanic.contested or (mechanic.spare and node.id in self._contested):
            return
        self._contested.add(node.id)
        if _kills(done):
            rules.add(kinds.MONSTER_HIT)
        looks = any(event.kind == EventKind.LOOKED for event in done)
        for thing in self.nodes.values():
            if thing is not node and (thing.id in self._about or node.id in self._about):
                for meeting in meetings(thing, mechanic.probe, looks):
                    self._meet(thing, mechanic, meeting, rules)
                self._pierce(thing, mechanic, rules)

    def _add_results(self, node: Node, events: list[Event], run: Run, control: Run) -> None:
        for event in events:
            for kind, state in kinds.results(event):
                self._add(Edge(node.id, kind, state, event.rule, run, control))

    def _meet(self, thing: Node, mechanic: Mechanic, meeting: Meeting, rules: set[str]) -> None:
        """Judge what a thing does to a mechanic. An edge needs a difference and a rule."""
        run, control = self._play(meeting.probe), self._play(meeting.control)
        node = mechanic.node
        if run is None or control is None or not (expected := _done(control, node, rules)):
            return
        done = _done(run, node, rules)
        verdict = KNOCK_ON if _surplus(expected, done) else NO_EFFECT
        cued = _cue(run, mechanic) == _cue(control, mechanic)
        if verdict == KNOCK_ON and cued:
            links = list(_links(thing, run, control))
            kinds_expected = {event.kind for event in expected}
            instead = [event for event in done if event.kind not in kinds_expected]
            if instead and not meeting.acts:
                self._add_results(node, instead, run, control)
                if thing.group == nodes.CARD:  # the mechanic's own rule took note of the card
                    links.append((kinds.WEAKENS, instead[0].rule))
            for kind, rule in links[:1]:
                self._add(Edge(thing.id, kind, node.id, rule, run, control))
                verdict = EDGE
        # A probe in which the mechanic never had its occasion says the least about the pair.
        trial = Trial(verdict, run, control, weight=1 + VERDICTS.index(verdict) if cued else 0)
        for trials in (self.trials, self.deadly_trials) if _kills(expected) else (self.trials,):
            old = trials.get((thing.id, node.id))
            if old is None or trial.weight > old.weight:
                trials[thing.id, node.id] = trial

    def _pierce(self, thing: Node, mechanic: Mechanic, rules: set[str]) -> None:
        """See whether a card's mark takes it past a thing that stops the same card unmarked."""
        if mechanic.unmarked is None or thing.group != nodes.STATE:
            return
        node, marked = mechanic.node, meetings(thing, mechanic.probe, False)
        for one, other in zip(marked, meetings(thing, mechanic.unmarked, False), strict=True):
            run, control = self._play(one.probe), self._play(other.probe)
            if run and control and _surplus(_done(run, node, rules), _done(control, node, rules)):
                for rule in filter(run.cites, kinds.PIERCING_RULES):
                    self._add(Edge(node.id, kinds.PIERCES, thing.id, rule, run, control))

    def _wake_passive_monsters(self) -> None:
        """An ability that is always at work is set off by the reveal, if it fails face down."""
        for edge in list(self.edges.values()):
            node = self.nodes[edge.source]
            monster = self.box.monsters[node.names[0]] if node.group == nodes.MONSTER else None
            if monster is None or monster.timing != PASSIVE:
                continue
            probe = edge.run.probe
            if probe.characters.get((BIA, 1)) != f"{monster.name} revealed":
                continue
            hidden = self._play(probe.seat(BIA, 1, monster.name))
            if hidden and not hidden.cites(monster.rule):
                ends = nodes.REVEALED, kinds.CAUSES, node.id
                self._add(Edge(*ends, monster.rule, edge.run, hidden))


def _done(run: Run, node: Node, rules: set[str]) -> list[Event]:
    """The changes that these rules made in a run.

    An owner's character works by the rules of a card, which are its own only once it has been used.
    """
    events: Iterable[Event] = run.events
    if node.side:
        rules = rules | {*nodes.rules_of((node.side,))}
        uses = (EventKind.CLAIMED, EventKind.USED)
        events = dropwhile(lambda it: it.kind not in uses or it.name not in node.names, events)
    return [event for event in events if event.rule in rules and kinds.is_result(event)]


def _kills(events: list[Event]) -> bool:
    return any(event.kind == EventKind.DIED for event in events)


def _cue(run: Run, mechanic: Mechanic) -> str | None:
    """The rule of the event that a mechanic answers, if it came."""
    return next((event.rule for event in run.events if event.kind == mechanic.cue), None)


def _surplus(events: list[Event], others: list[Event]) -> bool:
    """Whether the first events did anything that the second did not."""
    return bool(_tally(events) - _tally(others))


def _tally(events: list[Event]) -> Counter[object]:
    tally: Counter[object] = Counter()
    for event in events:
        tally[event.kind, event.who] += event.count or 1
    return tally


def _links(thing: Node, run: Run, control: Run) -> Iterator[tuple[str, str]]:
    """The kind and the rule of each event or refusal in which a thing got in the way."""
    anyway = {(event.kind, event.rule) for event in control.events}
    for event in run.events:
        new = event.rule in thing.rules and (event.kind, event.rule) not in anyway
        if new and (kind := kinds.interference(event, run.game.box)):
            yield kind, event.rule
    if run.refusal and run.refusal.rule in thing.rules:
        yield kinds.prohibition(run.refusal.rule, run.game.box), run.refusal.rule
