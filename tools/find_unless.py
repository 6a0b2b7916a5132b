"""Find where a third thing overturns an edge, and store it: python tools/find_unless.py.

docs/graphs.md has the method. Run it after probe_deck.py, or when an "unless" no longer holds.
"""

import json
from collections.abc import Iterator
from dataclasses import replace

import ggt
from ggt.formats.decks import box_of
from ggt.formats.files import write_atomically
from ggt.formats.positions import scenario_of
from ggt.game.lines import script_of
from ggt.graphs import nodes
from ggt.graphs.edge_kinds import CAUSES, CONVERTS
from ggt.graphs.edges import NO_EFFECT, EdgeSearch, ProbeRecord, _done, _kills, _meetings, record
from ggt.graphs.interactions import UNLESS
from ggt.graphs.probes import Probe, ProbeRun, play_probe
from ggt.rules.box import Rulings

Key = tuple[str, ...]
BOX = box_of(None)
NODES = nodes.all_nodes(BOX)


def with_and_without(third: str, run: ProbeRun) -> Iterator[tuple[ProbeRun, ProbeRun]]:
    """A probe with a third thing in it and without, in each way that it can be brought in."""
    for meeting in _meetings(NODES[third], run.probe):
        pair = (
            play_probe(replace(probe, box=BOX.without_deck), Rulings()) for probe in meeting[:2]
        )
        one, other = pair
        if one and other:
            yield one, other


def probed() -> tuple[int, dict[Key, tuple[ProbeRecord, ...]]]:
    """The number of triples that could meet, and those in which the third overturns the edge."""
    pairs = EdgeSearch(NODES, BOX.without_deck, Rulings(), NODES)
    against = {key[::2] for key in pairs.edges if key[1] != CAUSES}
    tried, found = 0, {}
    # One thing stops another, unless a third stops the first and leaves the second alone.
    for (source, kind, target), edge in pairs.edges.items():
        for third in NODES if kind != CAUSES else ():
            same = third in (source, target) or third == nodes.HIDDEN  # which is a monster's state
            if same or not (runs := [*with_and_without(third, edge.run)]):
                continue
            tried += 1
            acts = bool(_done(edge.control, NODES[target], {*NODES[target].rules}))
            for run, control in runs:
                undone = control.cites(edge.rule) and not run.cites(edge.rule)
                goes_on = not acts or _done(run, NODES[target], {*NODES[target].rules})
                named = (third, source) in against or (
                    acts and record(run).facts != record(control).facts
                )
                if undone and goes_on and named and (third, target) not in against:
                    found.setdefault((source, kind, target, third), (run, control))
    # A thing kills whatever card it meets, unless a monster changes what that card is.
    for (card, killer), trial in pairs.deadly_trials.items():
        if trial.verdict != NO_EFFECT or NODES[card].group != nodes.CARD:
            continue
        for third in (node.id for node in NODES.values() if node.group == nodes.MONSTER):
            if third == killer or not (runs := [*with_and_without(third, trial.run)]):
                continue
            tried += 1
            for run, control in runs if (third, CONVERTS, card) in pairs.edges else ():
                if _kills(control.events) and not _kills(run.events):
                    found.setdefault((killer, CAUSES, nodes.DEATH, third, card), (run, control))
    return tried, {key: tuple(map(record, runs)) for key, runs in found.items()}


def defied_pneu(game):
    """O Pneu is captured by someone whom it barred when the turn began."""
    first = game.beginning()
    tries = (f"capture {name}" for name in first.players)
    rules = (rule.name for rule in map(first.why_not, tries) if rule)
    return game.winner == "teens" and "monster.o_pneu" in rules and "monster.o_pneu capture"


def defied_vest(game):
    """An ordinary Death card kills whoever wore the vest when the round began."""
    wearer, died = game.start.vest, [event for event in game.log if event.kind == "died"]
    hit = any(event.who == wearer and event.rule == "card.death" for event in died)
    cited = {event.rule for event in game.log}
    return hit and cited.isdisjoint(("vest.piercing", "vest.blocks")) and "vest dead"


def defied_kit(game):
    """The one bomb goes off in a round in which a Kit is opened."""
    opened = [event.face.side.effect for event in game.log if event.kind == "opened"]
    fired = any(event.kind == "bomb_fired" for event in game.log)
    return fired and "defuse" in opened and len(game.start.bombs) == 1 and "bomb defuse"


#: The edges whose exceptions may take several moves, each with its goal and the time for it.
#: A goal ends with some words, which `ggt.discover` favours when it makes positions up.
GOALS = {
    ("O Pneu", "blocks", "Capture"): (defied_pneu, "turn"),
    ("Vest", "blocks", "Death"): (defied_vest, "round"),
    ("Kit de Desarme", "cancels", "Waiting bomb: Death"): (defied_kit, "round"),
}


def discovered() -> Iterator[tuple[Key, tuple[ProbeRecord, ...]]]:
    """The ways that `ggt.discover` finds in which just one more thing takes part."""
    for edge, (goal, within) in GOALS.items():
        for line in (
            line
            for seed in range(3)
            for line in ggt.discover(goal, within, seed=seed, limit=60_000).lines
        ):
            names = {one.name for pair in line.start.characters for one in pair if one.monster}
            used = (
                event for event in line.log if event.kind in ("played", "opened") and event.face
            )
            names |= {nodes.card_id(event.face.card.actions(event.face.end)) for event in used}
            if len(thirds := (names & NODES.keys()) - {*edge}) == 1:
                scenario = scenario_of(line.start) | {"moves": list(script_of(line))}
                facts = record(ProbeRun(Probe(), {}, line)).facts
                yield (*edge, *thirds), (ProbeRecord(scenario, facts, {}),)


def fresh() -> str:
    """The text that the shipped file should hold."""
    tried, found = probed()
    for key, runs in discovered():
        found.setdefault(key, runs)
    lines = ",\n".join(json.dumps([key, *runs], ensure_ascii=False) for key, runs in found.items())
    return f'{{"tried": {tried}, "found": [\n{lines}\n]}}\n'


if __name__ == "__main__":
    write_atomically(UNLESS, fresh(), overwrite=True)
