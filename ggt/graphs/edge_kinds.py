"""The kinds of edge, and how the engine's events and refusals are read as one of them."""

from ggt.graphs import nodes
from ggt.graphs.probes import ANA
from ggt.rules.box import Box
from ggt.rules.cards import CLUES, EFFECTS, JOKER
from ggt.rules.hooks import Monster
from ggt.rules.state import Event
from ggt.rules.terms import EventKind
from ggt.text.catalogue import N_

CAUSES, CANCELS, BLOCKS, PIERCES = N_("causes"), N_("cancels"), N_("blocks"), N_("pierces")
REDIRECTS, CONVERTS, WEAKENS = N_("redirects"), N_("converts"), N_("weakens")
IMMUNE = N_("is immune to")
#: Two kinds of mark that are no edge, besides the verdicts of a trial.
SHARED, STILL_WORKS = N_("shares cards with"), N_("still works against")

#: Each kind, with the sentence that says an edge of that kind.
KINDS = {
    CAUSES: N_("{source} causes {target}"),
    CANCELS: N_("{source} cancels {target}"),
    BLOCKS: N_("{source} blocks {target}"),
    PIERCES: N_("{source} pierces {target}"),
    REDIRECTS: N_("{source} redirects {target}"),
    CONVERTS: N_("{source} converts {target}"),
    WEAKENS: N_("{source} weakens {target}"),
    IMMUNE: N_("{source} is immune to {target}"),
}

#: The rules by which a mark on a card gets it past a defence.
PIERCING_RULES = ("vest.piercing", "lantern.strong")
#: The rule by which a kill reveals the monster that it cannot harm.
MONSTER_HIT = "monster.hit"

_TRACES = [record.trace for record in EFFECTS.values() if record.trace]
#: What each kind of event does to a state of the game. The effects' records say most of it.
_RESULTS = {
    **{trace.event: (CANCELS if trace.undoes else CAUSES, trace.node) for trace in _TRACES},
    EventKind.SKIPPED: (CAUSES, nodes.FLIPPED),
    EventKind.UNMASKED: (CAUSES, nodes.REVEALED),
    EventKind.TERROR: (CAUSES, nodes.TERROR),
    EventKind.CLUES_ADDED: (CAUSES, nodes.CLUES),
    EventKind.CAPTURE_TRIED: (CAUSES, nodes.CAPTURE),
    EventKind.WON: (CAUSES, nodes.WIN),
    EventKind.PLACED: (CAUSES, nodes.EXTRA),
}
_BOMB_RESULTS = {EventKind.BOMB_SET: CAUSES, EventKind.BOMB_DEFUSED: CANCELS}

_INTERFERENCE = {
    EventKind.VEST_SAVED: BLOCKS,
    EventKind.SKIPPED: BLOCKS,
    EventKind.SACRIFICED: REDIRECTS,
    EventKind.RESISTED: IMMUNE,
    EventKind.SURVIVED: IMMUNE,
    EventKind.UNMASKED: IMMUNE,
    EventKind.RESISTED_PARTLY: WEAKENS,
    EventKind.CONVERTED: CONVERTS,
    EventKind.INVERTED: CONVERTS,
    EventKind.CAPTURE_FAILED: CANCELS,
    EventKind.BOMB_DEFUSED: CANCELS,
    EventKind.CLAIM_FELL: CANCELS,
}
#: The events that say that a rule forbade something which was already under way.
_LAPSES = (EventKind.LAPSED, EventKind.ABILITY_LAPSED, EventKind.NOTHING_TAKEN)


def results(event: Event) -> list[tuple[str, str]]:
    """What an event does to states of the game, as pairs of a kind and a node."""
    if event.kind in _BOMB_RESULTS and event.face:
        action = event.face.card.actions(event.face.end)
        return [(_BOMB_RESULTS[event.kind], nodes.effect_id(action))]
    if event.kind == EventKind.DISCARDED and event.who and event.who.player == ANA:
        return [(CAUSES, nodes.SPENT)]
    found = [_RESULTS[event.kind]] if event.kind in _RESULTS else []
    if event.kind == EventKind.PLACED and event.whom:  # from somebody else's hand
        found.append((CAUSES, nodes.LOST))
    if event.kind == EventKind.CLUES_ADDED and CLUES[JOKER] in event.cards:
        found.append((CAUSES, nodes.JOKER))
    if event.kind == EventKind.REVIVED and event.count:
        found.append((CAUSES, nodes.REVIVAL))
    return found


def is_result(event: Event) -> bool:
    """Whether an event changes a state of the game."""
    return event.kind in _RESULTS or event.kind in _BOMB_RESULTS


def interference(event: Event, box: Box) -> str | None:
    """How an event got in the way of something else, if it did."""
    return prohibition(event.rule, box) if event.kind in _LAPSES else _INTERFERENCE.get(event.kind)


def prohibition(rule: str, box: Box) -> str:
    """The kind of edge that a rule makes when it forbids something."""
    for monster in box.monsters.values():
        if monster.rule == rule and type(monster).resists is not Monster.resists:
            return IMMUNE
        if monster.rule == rule and type(monster).converts is not Monster.converts:
            return CONVERTS
    return IMMUNE if rule == "monster.immortal" else BLOCKS


def sign_of(kind: str) -> int:
    """1 if an edge of a kind brings its target about, and -1 if it works against it."""
    return 1 if kind == CAUSES else -1
