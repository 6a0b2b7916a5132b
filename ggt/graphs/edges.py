"""Finding the edges: play each probe with and without each other thing, and compare.

docs/graphs.md describes the method. Each edge keeps its probe as a scenario that checks itself.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import dropwhile
from typing import Any, NamedTuple

from ggt.formats.decks import card_rows
from ggt.formats.positions import box_keys, scenario_text
from ggt.graphs import nodes
from ggt.graphs.edge_kinds import (
    CAUSES,
    MONSTER_HIT,
    PIERCES,
    PIERCING_RULES,
    WEAKENS,
    interference,
    is_result,
    prohibition,
    results,
)
from ggt.graphs.nodes import GraphNode
from ggt.graphs.probes import (
    ANA,
    BIA,
    CAIO,
    Mechanic,
    Plan,
    Probe,
    ProbeRun,
    card_of,
    mechanics,
    play_probe,
    playing,
    spelled,
)
from ggt.rules import MANUAL
from ggt.rules.box import BLANK_MONSTER, BLANK_TEEN, READINGS, Box, Rulings
from ggt.rules.cards import ACCUSATORY, CLUES, MESA_TIMINGS, QUICK, Card
from ggt.rules.hooks import MESA_REACTION, PASSIVE
from ggt.rules.moves import Move
from ggt.rules.state import LIT, SPENT, Event
from ggt.rules.terms import EventKind, Verb
from ggt.text.rulebook import Rule

#: What trying a pair showed, from the least to the most.
NO_EFFECT, KNOCK_ON, EDGE = VERDICTS = ("no effect", "knock-on", "edge")

_FACE_UP_MONSTER = f"{BLANK_MONSTER} revealed"


class ProbeRecord(NamedTuple):
    """A run as plain data, in the words of a scenario."""

    #: Its position and its moves.
    scenario: dict[str, Any]
    #: How it ended.
    facts: dict[str, Any]
    refused: dict[str, str]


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


class Meeting(NamedTuple):
    """A probe with a thing in it, and the same probe without."""

    probe: Probe
    control: Probe
    #: Whether the thing is a card that is itself played, and so has results of its own.
    acts: bool = False


class Edge(NamedTuple):
    """The rule that makes an edge, the run that shows it, and the run that it was compared with."""

    rule: str
    run: ProbeRun
    control: ProbeRun

    @property
    def remoteness(self) -> tuple[bool, bool]:
        """How far it is from an ordinary game: whether it takes two monsters, or a ruling."""
        return self.run.game.state.double, Rule(self.rule).ours


class Trial(NamedTuple):
    """What one node did to another when they met."""

    verdict: str
    run: ProbeRun
    control: ProbeRun
    #: Of the trials of one pair, the first of the greatest weight is kept.
    weight: int


class EdgeSearch:
    """Plays the probes of one box under one set of rulings, and holds what they show.

    A pair of nodes is tried only if one of the two is in `about`.
    """

    def __init__(
        self, every: Mapping[str, GraphNode], box: Box, rulings: Rulings, about: Container[str]
    ) -> None:
        self.nodes, self.box, self.rulings = every, box, rulings
        self._about = about
        self.edges: dict[tuple[str, str, str], Edge] = {}
        self.trials: dict[tuple[str, str], Trial] = {}
        #: The trials of only those probes in which the mechanic would kill.
        self.deadly_trials: dict[tuple[str, str], Trial] = {}
        self._contested: set[str] = set()
        self._runs: dict[str, ProbeRun | None] = {}
        for mechanic in mechanics(every, box):
            self._probe(mechanic._replace(probe=replace(mechanic.probe, box=self.box)))
        self._wake_passive_monsters()

    def results(self) -> list[dict[tuple[str, ...], Result]]:
        """The edges, the trials and the deadly trials, as plain data."""
        edges: dict[tuple[str, ...], Result] = {}
        for (source, kind, target), edge in self.edges.items():
            ruling = self._ruling_behind(edge, self.nodes[source], self.nodes[target])
            runs = record(edge.run), record(edge.control)
            edges[source, kind, target] = Result(kind, edge.rule, ruling, *runs)
        return [edges, self._recorded(self.trials), self._recorded(self.deadly_trials)]

    def _recorded(self, trials: Mapping[tuple[str, str], Trial]) -> dict[tuple[str, ...], Result]:
        recorded: dict[tuple[str, ...], Result] = {}
        for (thing, node), trial in trials.items():
            ruling = nodes.uncited_ruling(self.nodes[thing], self.nodes[node])
            runs = record(trial.run), record(trial.control)
            recorded[thing, node] = Result(trial.verdict, None, ruling, *runs)
        return recorded

    def _ruling_behind(self, edge: Edge, source: GraphNode, target: GraphNode) -> str | None:
        """The ruling of ours that an edge rests on: its rule, or a switch that would undo it."""
        if Rule(edge.rule).ours:
            return edge.rule
        for rule in (*source.rules, *target.rules):
            switch = rule.removeprefix("ruling.")
            for reading in READINGS.get(switch, ()):
                run = play_probe(edge.run.probe, self.rulings._replace(**{switch: reading}))
                if run and not run.cites(edge.rule):
                    return rule
        return nodes.uncited_ruling(source, target)

    def _play(self, probe: Probe) -> ProbeRun | None:
        key = repr(probe)
        if key not in self._runs:
            self._runs[key] = play_probe(replace(probe, box=self.box), self.rulings)
        return self._runs[key]

    def _add(self, source: str, kind: str, target: str, edge: Edge) -> None:
        """Keep the first witness of an edge, unless a later one is plainer."""
        old = self.edges.get((source, kind, target))
        if old is None or edge.remoteness < old.remoteness:
            self.edges[source, kind, target] = edge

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
            self._add(mechanic.trigger, CAUSES, node.id, Edge(done[0].rule, run, before))
        if not mechanic.contested or (mechanic.spare and node.id in self._contested):
            return
        self._contested.add(node.id)
        if _kills(done):
            rules.add(MONSTER_HIT)
        looks = any(event.kind == EventKind.LOOKED for event in done)
        for thing in self.nodes.values():
            if thing is not node and (thing.id in self._about or node.id in self._about):
                for meeting in _meetings(thing, mechanic.probe, looks):
                    self._meet(thing, mechanic, meeting, rules)
                self._pierce(thing, mechanic, rules)

    def _add_results(
        self, node: GraphNode, events: list[Event], run: ProbeRun, control: ProbeRun
    ) -> None:
        for event in events:
            for kind, state in results(event):
                self._add(node.id, kind, state, Edge(event.rule, run, control))

    def _meet(
        self, thing: GraphNode, mechanic: Mechanic, meeting: Meeting, rules: set[str]
    ) -> None:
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
                    links.append((WEAKENS, instead[0].rule))
            for kind, rule in links[:1]:
                self._add(thing.id, kind, node.id, Edge(rule, run, control))
                verdict = EDGE
        # A probe in which the mechanic never had its occasion says the least about the pair.
        trial = Trial(verdict, run, control, weight=1 + VERDICTS.index(verdict) if cued else 0)
        for trials in (self.trials, self.deadly_trials) if _kills(expected) else (self.trials,):
            old = trials.get((thing.id, node.id))
            if old is None or trial.weight > old.weight:
                trials[thing.id, node.id] = trial

    def _pierce(self, thing: GraphNode, mechanic: Mechanic, rules: set[str]) -> None:
        """See whether a card's mark takes it past a thing that stops the same card unmarked."""
        if mechanic.unmarked is None or thing.group != nodes.STATE:
            return
        node = mechanic.node
        pairs = zip(
            _meetings(thing, mechanic.probe), _meetings(thing, mechanic.unmarked), strict=True
        )
        for marked, unmarked in pairs:
            run, control = self._play(marked.probe), self._play(unmarked.probe)
            if run and control and _surplus(_done(run, node, rules), _done(control, node, rules)):
                for rule in filter(run.cites, PIERCING_RULES):
                    self._add(node.id, PIERCES, thing.id, Edge(rule, run, control))

    def _wake_passive_monsters(self) -> None:
        """Add that the reveal causes a passive ability, if that does not work face down."""
        for (source, _kind, _target), edge in list(self.edges.items()):
            node = self.nodes[source]
            monster = self.box.monsters[node.names[0]] if node.group == nodes.MONSTER else None
            if monster is None or monster.timing != PASSIVE:
                continue
            probe = edge.run.probe
            if probe.characters.get((BIA, 1)) != f"{monster.name} revealed":
                continue
            hidden = self._play(probe.seat(BIA, 1, monster.name))
            if hidden and not hidden.cites(monster.rule):
                self._add(nodes.REVEALED, CAUSES, node.id, Edge(monster.rule, edge.run, hidden))


def _done(run: ProbeRun, node: GraphNode, rules: set[str]) -> list[Event]:
    """The changes that these rules made in a run.

    An owner's character works by the rules of a card, which are its own only once it has been used.
    """
    events: Iterable[Event] = run.events
    if node.side:
        rules = rules | {*nodes.rules_of((node.side,))}
        uses = (EventKind.CLAIMED, EventKind.USED)
        events = dropwhile(
            lambda event: event.kind not in uses or event.name not in node.names, events
        )
    return [event for event in events if event.rule in rules and is_result(event)]


def _kills(events: list[Event]) -> bool:
    return any(event.kind == EventKind.DIED for event in events)


def _cue(run: ProbeRun, mechanic: Mechanic) -> str | None:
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


def _links(thing: GraphNode, run: ProbeRun, control: ProbeRun) -> Iterator[tuple[str, str]]:
    """The kind and the rule of each event or refusal in which a thing got in the way."""
    anyway = {(event.kind, event.rule) for event in control.events}
    for event in run.events:
        new = event.rule in thing.rules and (event.kind, event.rule) not in anyway
        if new and (kind := interference(event, run.game.box)):
            yield kind, event.rule
    if run.refusal and (rule := run.refusal.rule) in thing.rules:
        yield prohibition(thing.rules[0] if thing.names else rule, run.game.box), rule


def _meetings(thing: GraphNode, probe: Probe, looks_at_hands: bool = False) -> Iterator[Meeting]:
    """Every way of bringing a thing into a probe. There is none if they cannot meet."""
    if thing.by_hand:
        return
    if thing.group == nodes.CARD:
        yield from _card(thing, probe, looks_at_hands)
    elif thing.group == nodes.TEEN:
        yield from _teen(thing, probe)
    elif thing.group == nodes.MONSTER:
        yield from _monster(thing.names[0], probe)
    else:
        yield from _state(thing.id, probe)


def _card(thing: GraphNode, probe: Probe, looks_at_hands: bool) -> Iterator[Meeting]:
    """A card answers from Bia's hand, is opened first from the same Mesa, or is found on her."""
    by_timing = {action[0].timing: action for action in thing.actions}
    for timing, action in by_timing.items():
        text = spelled(action)
        if timing in (QUICK, ACCUSATORY):
            answer = Plan(BIA, playing(action), at=None, insists=False)
            yield Meeting(probe.deal(BIA, text).plan(answer), probe, acts=True)
        if timing in MESA_TIMINGS and "mesa" in probe.keys:
            yield Meeting(probe.set(mesa=[text, *probe.keys["mesa"]]), probe, acts=True)
        if looks_at_hands:
            yield Meeting(probe.deal(BIA, text), probe)


def _teen(thing: GraphNode, probe: Probe) -> Iterator[Meeting]:
    """A teen sits with Bia or, if she has no room, with Caio, and is claimed when that can be."""
    player = CAIO if (BIA, 1) in probe.characters else BIA
    for name in [name for name in thing.names if name not in probe.characters.values()][:1]:
        claim = Plan(player, Move(Verb.CLAIM, word=name), at=None, insists=False)
        yield Meeting(probe.seat(player, 1, name).plan(claim), probe)


def _monster(name: str, probe: Probe) -> Iterator[Meeting]:
    """A monster sits face up with Bia, who uses it on Caio when she can."""
    if control := _beside_a_monster(probe):
        use = Plan(BIA, Move(Verb.USE, word=name), at=CAIO, insists=False)
        face_up = control.seat(BIA, 1, f"{name} revealed")
        yield Meeting(face_up.plan(use), control)
        if probe.box.monsters[name].timing == MESA_REACTION:  # which may take the cue away
            yield Meeting(face_up, control)


def _state(state: str, probe: Probe) -> Iterator[Meeting]:
    """A state of the game is set up in the position. Some states have no such meeting."""
    match state:
        case nodes.VEST:
            for player in (BIA, ANA):
                wearer = probe.characters.get((player, 0), BLANK_TEEN)
                yield Meeting(probe.seat(player, 0, f"{wearer} vest"), probe)
        case nodes.PARALYSIS:
            yield Meeting(probe.early().light(ANA, LIT), probe.early())
            yield Meeting(probe.light(BIA, LIT), probe)
        case nodes.FLIPPED:
            yield Meeting(probe.light(BIA, SPENT), probe)
        case nodes.TERROR:
            if control := _beside_a_monster(probe):
                yield Meeting(control.set(terror={"monster": BIA, "prey": CAIO}), control)
        case nodes.DEATH:
            if (name := probe.characters.get((ANA, 0))) in probe.box.teens:
                yield Meeting(probe.seat(ANA, 0, f"{name} dead"), probe)
        case nodes.FACE_UP:
            for (player, slot), name in probe.characters.items():
                if name in probe.box.teens:
                    yield Meeting(probe.seat(player, slot, f"{name} revealed"), probe)
        case nodes.REVEALED:
            yield from _lone_monster(probe, _FACE_UP_MONSTER, f"{BLANK_TEEN} revealed")
        case nodes.HIDDEN:
            if probe.is_monster(probe.characters.get((BIA, 1), BLANK_TEEN)):
                yield Meeting(probe.seat(BIA, 1, BLANK_MONSTER), probe)
            yield from _lone_monster(probe, BLANK_MONSTER, BLANK_TEEN)
        case nodes.LOST:
            hand = probe.hands.get(ANA, ())
            if hand and hand[-1] in CLUES:
                yield Meeting(replace(probe, hands={**probe.hands, ANA: hand[:-1]}), probe)


def _beside_a_monster(probe: Probe) -> Probe | None:
    """The probe with a face-up monster that has no ability in front of Bia, if she has room."""
    free = probe.characters.get((BIA, 1), _FACE_UP_MONSTER) == _FACE_UP_MONSTER
    return probe.seat(BIA, 1, _FACE_UP_MONSTER) if free else None


def _lone_monster(probe: Probe, monster: str, teen: str) -> Iterator[Meeting]:
    """Bia has a monster and no teen to lose, where the control has a teen."""
    if not any(player == BIA for player, _slot in probe.characters):
        bereft = probe.seat(BIA, 1, f"{BLANK_TEEN} dead")
        yield Meeting(bereft.seat(BIA, 0, monster), bereft.seat(BIA, 0, teen))


def record(run: ProbeRun) -> ProbeRecord:
    """A run as plain data. A refusal that ends it is kept with the line that was refused."""
    moves = [*run.lines, *["wait"] * bool(run.refusal and not run.game.resting)]
    refused = dict([run.refusal] if run.refusal else [])
    return ProbeRecord({**run.position, "moves": moves}, _facts(run), refused)


def with_box(
    run: ProbeRecord, box: Box, every: Mapping[str, GraphNode], *cards: Card
) -> ProbeRecord:
    """A run whose scenario carries the numbers, and the characters and titles that it names."""
    words = repr(run.scenario)
    named = [character.side.named_teen for character in box.characters if character.side]
    # An ability that a program wrote has no spelling, so its witnesses need the box itself.
    spellable = (
        character
        for character in box.characters
        if character.side or character.rule in MANUAL.rules.values()
    )
    cast = tuple(
        character for character in spellable if character.name in words or character.name in named
    )
    probed = (card_of(action) for node in every.values() if node.titles for action in node.actions)
    held = dict.fromkeys(card for card in (*cards, *probed) if repr(card.text) in words)
    keys = box_keys(replace(box, characters=cast))
    if titled := [card for card in held if any(side.title for side in card.sides)]:
        keys["cards"] = card_rows(titled)
    return run._replace(scenario=run.scenario | keys)


def witness_scenario(
    run: ProbeRecord, other: ProbeRecord, title: str, rule: str | None = None
) -> str:
    """The scenario of a run. It expects its rule, and whatever sets it apart from the other."""
    expect = {key: value for key, value in run.facts.items() if value != other.facts[key]}
    if rule and rule not in run.refused.values():
        expect["cited"] = [rule]
    if run.refused:
        expect["refused"] = run.refused
    about = {"title": title, "rules": [rule] if rule else []}
    scenario = {**about, **run.scenario, "expect": expect or run.facts}
    return scenario_text({key: value for key, value in scenario.items() if value})


def _facts(run: ProbeRun) -> dict[str, Any]:
    s, players = run.game.state, run.game.players
    cast = [character for pair in s.characters for character in pair]
    return {
        "dead": [character.name for character in cast if not character.alive],
        "revealed": [
            character.name for character in cast if character.alive and character.revealed
        ],
        "paralysed": [
            name for name, lantern in zip(players, s.lanterns, strict=True) if lantern == LIT
        ],
        "vest": str(s.vest) if s.vest else "none",
        "bombs": [bomb.hourglasses or 0 for bomb in s.bombs],
        "terror": [terror.hourglasses for terror in s.terrors],
        "hands": {name: len(hand) for name, hand in zip(players, s.hands, strict=True)},
        "winner": s.winner or "none",
    }
