"""Bringing one node into the probe of another, wherever the two can meet."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ggt.analysis.probes import nodes
from ggt.analysis.probes.mechanics import playing, spelled
from ggt.analysis.probes.nodes import Node
from ggt.analysis.probes.probe import ANA, BIA, CAIO, Plan, Probe
from ggt.rules.cards import ACCUSATORY, CLUES, MESA_TIMINGS, QUICK
from ggt.rules.cast import BLANK_MONSTER, BLANK_TEEN
from ggt.rules.hooks import MESA_REACTION
from ggt.rules.moves import Move
from ggt.rules.state import LIT, SPENT
from ggt.rules.terms import Verb

_FACE_UP_MONSTER = f"{BLANK_MONSTER} revealed"


class Meeting(NamedTuple):
    """A probe with a thing in it, and the same probe without."""

    probe: Probe
    control: Probe
    #: Whether the thing is a card that is itself played, and so has results of its own.
    acts: bool = False


def meetings(thing: Node, probe: Probe, looks_at_hands: bool) -> Iterator[Meeting]:
    """Every way of bringing a thing into a probe. There is none if they cannot meet."""
    if thing.by_hand:
        return
    if thing.group == nodes.CARD:
        yield from _card(thing, probe, looks_at_hands)
    elif thing.group == nodes.TEEN:
        yield from _teen(thing, probe)
    elif thing.group == nodes.MONSTER:
        name = thing.names[0]
        for control in _beside_a_monster(probe):
            use = Plan(BIA, Move(Verb.USE, word=name), at=CAIO, insists=False)
            face_up = control.seat(BIA, 1, f"{name} revealed")
            yield Meeting(face_up.plan(use), control)
            if probe.box.monsters[name].timing == MESA_REACTION:  # which may take the cue away
                yield Meeting(face_up, control)
    elif thing.id in _STATES:
        yield from _STATES[thing.id](probe)


def _card(thing: Node, probe: Probe, looks_at_hands: bool) -> Iterator[Meeting]:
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


def _teen(thing: Node, probe: Probe) -> Iterator[Meeting]:
    """A teen sits with Bia or, if she has no room, with Caio, and is claimed when that can be."""
    player = CAIO if (BIA, 1) in probe.characters else BIA
    for name in [name for name in thing.names if name not in probe.characters.values()][:1]:
        claim = Plan(player, Move(Verb.CLAIM, word=name), at=None, insists=False)
        yield Meeting(probe.seat(player, 1, name).plan(claim), probe)


def _beside_a_monster(probe: Probe) -> Iterator[Probe]:
    """The probe with a face-up monster that has no ability in front of Bia."""
    if probe.characters.get((BIA, 1), _FACE_UP_MONSTER) == _FACE_UP_MONSTER:
        yield probe.seat(BIA, 1, _FACE_UP_MONSTER)


def _vest(probe: Probe) -> Iterator[Meeting]:
    for player in (BIA, ANA):
        wearer = probe.characters.get((player, 0), BLANK_TEEN)
        yield Meeting(probe.seat(player, 0, f"{wearer} vest"), probe)


def _paralysis(probe: Probe) -> Iterator[Meeting]:
    yield Meeting(probe.early().light(ANA, LIT), probe.early())
    yield Meeting(probe.light(BIA, LIT), probe)


def _flipped(probe: Probe) -> Iterator[Meeting]:
    yield Meeting(probe.light(BIA, SPENT), probe)


def _terror(probe: Probe) -> Iterator[Meeting]:
    for control in _beside_a_monster(probe):
        yield Meeting(control.set(terror={"monster": BIA, "prey": CAIO}), control)


def _dead(probe: Probe) -> Iterator[Meeting]:
    if (name := probe.characters.get((ANA, 0))) in probe.box.teens:
        yield Meeting(probe.seat(ANA, 0, f"{name} dead"), probe)


def _face_up(probe: Probe) -> Iterator[Meeting]:
    for (player, slot), name in probe.characters.items():
        if name in probe.box.teens:
            yield Meeting(probe.seat(player, slot, f"{name} revealed"), probe)


def _lone_monster(probe: Probe, monster: str, teen: str) -> Iterator[Meeting]:
    """Bia has a monster and no teen to lose, where the control has a teen."""
    if not any(player == BIA for player, _slot in probe.characters):
        bereft = probe.seat(BIA, 1, f"{BLANK_TEEN} dead")
        yield Meeting(bereft.seat(BIA, 0, monster), bereft.seat(BIA, 0, teen))


def _revealed(probe: Probe) -> Iterator[Meeting]:
    yield from _lone_monster(probe, _FACE_UP_MONSTER, f"{BLANK_TEEN} revealed")


def _hidden(probe: Probe) -> Iterator[Meeting]:
    if probe.is_monster(probe.characters.get((BIA, 1), BLANK_TEEN)):
        yield Meeting(probe.seat(BIA, 1, BLANK_MONSTER), probe)
    yield from _lone_monster(probe, BLANK_MONSTER, BLANK_TEEN)


def _lost(probe: Probe) -> Iterator[Meeting]:
    hand = probe.hands.get(ANA, ())
    if hand and hand[-1] in CLUES:
        yield Meeting(replace(probe, hands={**probe.hands, ANA: hand[:-1]}), probe)


_STATES: dict[str, Callable[[Probe], Iterator[Meeting]]] = {
    nodes.VEST: _vest,
    nodes.PARALYSIS: _paralysis,
    nodes.FLIPPED: _flipped,
    nodes.TERROR: _terror,
    nodes.DEATH: _dead,
    nodes.FACE_UP: _face_up,
    nodes.REVEALED: _revealed,
    nodes.HIDDEN: _hidden,
    nodes.LOST: _lost,
}
