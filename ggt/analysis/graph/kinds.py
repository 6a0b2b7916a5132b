"""The kinds of edge, and how the engine's events and refusals are read as one of them."""

from ggt.analysis.graph import nodes
from ggt.analysis.graph.probe import ANA
from ggt.rules.cards import CLUES, JOKER
from ggt.rules.events import Event
from ggt.rules.hooks import MONSTERS, Monster
from ggt.words.catalogue import N_

CAUSES, CANCELS, BLOCKS, PIERCES = N_("causes"), N_("cancels"), N_("blocks"), N_("pierces")
REDIRECTS, CONVERTS, WEAKENS = N_("redirects"), N_("converts"), N_("weakens")
IMMUNE = N_("is immune to")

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

_RESULTS = {
    "died": (CAUSES, nodes.DEATH),
    "revived": (CANCELS, nodes.DEATH),
    "vest_given": (CAUSES, nodes.VEST),
    "paralysed": (CAUSES, nodes.PARALYSIS),
    "skipped": (CAUSES, nodes.FLIPPED),
    "revealed": (CAUSES, nodes.FACE_UP),
    "unmasked": (CAUSES, nodes.REVEALED),
    "terror": (CAUSES, nodes.TERROR),
    "clues_added": (CAUSES, nodes.CLUES),
    "capture_tried": (CAUSES, nodes.CAPTURE),
    "capture_failed": (CANCELS, nodes.CAPTURE),
    "won": (CAUSES, nodes.WIN),
    "drew": (CAUSES, nodes.DRAWN),
    "discarded": (CAUSES, nodes.LOST),
    "took": (CAUSES, nodes.LOST),
    "looked": (CAUSES, nodes.SEEN),
    "placed": (CAUSES, nodes.EXTRA),
    "inverted": (CAUSES, nodes.TURNED),
}
_BOMB_RESULTS = {"bomb_set": CAUSES, "bomb_defused": CANCELS}

_INTERFERENCE = {
    "vest_saved": BLOCKS,
    "skipped": BLOCKS,
    "sacrificed": REDIRECTS,
    "resisted": IMMUNE,
    "survived": IMMUNE,
    "unmasked": IMMUNE,
    "resisted_partly": WEAKENS,
    "converted": CONVERTS,
    "inverted": CONVERTS,
    "capture_failed": CANCELS,
    "bomb_defused": CANCELS,
    "claim_fell": CANCELS,
}
#: The events that say that a rule forbade something which was already under way.
_LAPSES = ("lapsed", "ability_lapsed", "nothing_taken")


def results(event: Event) -> list[tuple[str, str]]:
    """What an event does to states of the game, as pairs of a kind and a node."""
    if event.kind in _BOMB_RESULTS and event.face:
        action = event.face.card.actions(event.face.end)
        return [(_BOMB_RESULTS[event.kind], nodes.effect_id(action))]
    if event.kind == "discarded" and event.who and event.who.player == ANA:
        return [(CAUSES, nodes.SPENT)]
    found = [_RESULTS[event.kind]] if event.kind in _RESULTS else []
    if event.kind == "placed" and event.whom:  # from somebody else's hand
        found.append((CAUSES, nodes.LOST))
    if event.kind == "clues_added" and CLUES[JOKER] in event.cards:
        found.append((CAUSES, nodes.JOKER))
    if event.kind == "revived" and event.count:
        found.append((CAUSES, nodes.REVIVAL))
    return found


def is_result(event: Event) -> bool:
    """Whether an event changes a state of the game."""
    return event.kind in _RESULTS or event.kind in _BOMB_RESULTS


def interference(event: Event) -> str | None:
    """How an event got in the way of something else, if it did."""
    return prohibition(event.rule) if event.kind in _LAPSES else _INTERFERENCE.get(event.kind)


def prohibition(rule: str) -> str:
    """The kind of edge that a rule makes when it forbids something."""
    for monster in MONSTERS.values():
        if monster.rule == rule and type(monster).resists is not Monster.resists:
            return IMMUNE
        if monster.rule == rule and type(monster).converts is not Monster.converts:
            return CONVERTS
    return IMMUNE if rule == "monster.immortal" else BLOCKS
