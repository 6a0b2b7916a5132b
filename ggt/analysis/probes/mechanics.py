"""The mechanics: for each node that can act, the probes in which it might.

Characters are tried in every setting. The search keeps those in which they do something.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from ggt.analysis.probes import nodes
from ggt.analysis.probes.nodes import Action, Node
from ggt.analysis.probes.probe import ANA, BIA, CAIO, DUDA, Plan, Probe
from ggt.rules.box import Box
from ggt.rules.cards import ACCUSATORY, BLANK_SIDE, MESA_TIMINGS, Card, Side
from ggt.rules.cast import Ability
from ggt.rules.hooks import ACTION, ON_REVEAL, Monster
from ggt.rules.moves import Move
from ggt.rules.state import LIT
from ggt.rules.terms import Effect, EventKind, Verb
from ggt.words.spelling import read_side

_EMPTY = Probe()
_RED = ("red", "red", "red")
#: The Investigator who makes a card with this printed target land on Bia.
_INVESTIGATOR = {"investigator": BIA, "left": ANA, "right": CAIO}


class Mechanic(NamedTuple):
    """One way in which a node acts."""

    node: Node
    probe: Probe
    #: The same probe without the node.
    control: Probe
    #: The kind of event that it answers. Whatever prevents that event is a knock-on.
    cue: str | None = None
    #: The node that sets it off.
    trigger: str | None = None
    #: The same probe without the card's piercing or strong mark.
    unmarked: Probe | None = None
    #: Whether other nodes are tried against it here, or in a later node's probe.
    contested: bool = True
    #: Whether they are tried here only if no earlier probe of the same node came to anything.
    spare: bool = False
    #: The rules of an ability that it only borrows, and whose results are not its own.
    borrowed: tuple[str, ...] = ()


def card_of(action: Action) -> Card:
    """A card that bears this action, at its first end, and nothing else."""
    return Card(action, broken=True) if len(action) > 1 else Card((*action, BLANK_SIDE))


def spelled(action: Action) -> str:
    """That card in words."""
    return card_of(action).text


def playing(action: Action) -> Move:
    """The move that plays it."""
    return Move(Verb.PLAY, card_of(action), 0)


def mechanics(every: Mapping[str, Node], box: Box) -> Iterator[Mechanic]:
    """The probes of every node."""
    every = {name: node for name, node in every.items() if not node.by_hand}
    cards = [node for node in every.values() if node.group == nodes.CARD]
    actions = [action for node in cards for action in node.actions]
    for node in every.values():
        if node.side:
            yield from _own(node, node.side, box, actions)
        elif node.group == nodes.TEEN:
            yield from _teen(node)
        elif node.group == nodes.MONSTER:
            yield from _monster(node, box.monsters[node.names[0]], actions)
        for action in node.actions:
            yield from _card(node, action, actions)
    yield from _states(every)


def _mesa(*cards: str) -> Probe:
    return Probe().set(phase="mesa", mesa=list(cards))


def _death_of_kurt() -> Probe:
    return _mesa("Death Kurt").seat(BIA, 0, "Kurt")


def _capture(*clues: str) -> Probe:
    probe = Probe().seat(BIA, 1, "monster revealed").deal(ANA, *clues)
    return probe.plan(Plan(ANA, Move(Verb.CAPTURE), on_turn=True))


def _bluff(player: str) -> Probe:
    probe = Probe().seat(CAIO, 0, "Susan")
    return probe.plan(Plan(player, Move(Verb.CLAIM, word="Susan"), on_turn=True))


def _accusation(monster: str, probe: Probe = _EMPTY) -> Probe:
    """Caio makes Ana reveal her last face-down card."""
    first = probe.characters.get((ANA, 0), "teen revealed")
    probe = probe.seat(ANA, 0, first).seat(ANA, 1, monster).set(turn=CAIO)
    return probe.deal(CAIO, "Acusação").plan(
        Plan(CAIO, playing((read_side("Acusação"),)), True, at=ANA)
    )


def _card(node: Node, action: Action, actions: list[Action]) -> Iterator[Mechanic]:
    plain = tuple(replace(side, piercing=False, strong=False) for side in action)
    settings: list[tuple[Probe, str, str | None]] = []
    match action[0].effect if node.id != nodes.BOMB_CARD else None:
        case Effect.MASK:
            settings.append((_capture(*_RED), BIA, EventKind.CAPTURE_TRIED))
        case Effect.INVERT:
            settings.append((_death_of_kurt(), ANA, EventKind.OPENED))
        case Effect.DEFUSE:
            for bomb in filter(nodes.is_bomb, actions):
                settings.append((_needs(action).set(bombs=[spelled(bomb)]), ANA, None))
        case _:
            settings.append((_needs(action), ANA, None))
    if action[0].timing == ACCUSATORY:
        # With a second answer in her hand, Ana is still asked where this one is refused.
        settings.append((_bluff(BIA).set(turn=BIA).deal(ANA, "Acusação"), ANA, EventKind.CLAIMED))
    for setting, player, cue in settings:
        probe = _using(node, action, setting, player, cue)
        unmarked = _using(node, plain, setting, player, cue) if plain != action else None
        control = setting
        if action[0].timing in MESA_TIMINGS:
            control = setting.set(phase="mesa", mesa=["Blank"])
        yield Mechanic(node, probe, control, cue, unmarked=unmarked)


def _needs(action: Action, probe: Probe = _EMPTY) -> Probe:
    """A position in which an action has someone to act on: Bia, wherever that can be."""
    for side in reversed(action):
        player = ANA if side.target == "self" else BIA
        if side.named_teen:
            probe = probe.seat(BIA, int((BIA, 0) in probe.characters), side.named_teen)
        if side.effect in (Effect.REVIVE, Effect.REVIVE_ALL):
            probe = probe.seat(player, int((player, 0) in probe.characters), "teen dead")
        if side.target in _INVESTIGATOR:
            probe = probe.set(investigator=_INVESTIGATOR[side.target])
    openly = action[0].timing not in MESA_TIMINGS
    return probe.set(turn=ANA) if openly and "investigator" in probe.keys else probe


def _using(node: Node, action: Action, setting: Probe, player: str, cue: str | None) -> Probe:
    """A setting with a card in it: about to go off, on the Mesa, or in a player's hand."""
    text = spelled(action)
    if node.group == nodes.STATE:
        bombs = [*setting.keys.get("bombs", ()), {"card": text, "hourglasses": 1}]
        return setting.set(phase="mesa", mesa=["Blank"], bombs=bombs)
    if action[0].timing in MESA_TIMINGS:
        return setting.set(phase="mesa", mesa=[text])
    return setting.deal(player, text).plan(Plan(player, playing(action), on_turn=cue is None))


def _teen(node: Node) -> Iterator[Mechanic]:
    name = node.names[0]
    claim = Move(Verb.CLAIM, word=name)
    settings = [
        (Probe().plan(Plan(ANA, claim, on_turn=True)), None, None),
        (_mesa("Death Investigator"), EventKind.DIED, nodes.DEATH),
        (_death_of_kurt().plan(Plan(ANA, claim, insists=False)), EventKind.THREATENED, None),
    ]
    for setting, cue, trigger in settings:
        control = replace(setting, plans=())
        yield Mechanic(node, setting.seat(ANA, 0, name), control, cue, trigger)


def _monster(node: Node, monster: Monster, actions: list[Action]) -> Iterator[Mechanic]:
    name = monster.name
    use = Plan(ANA, Move(Verb.USE, word=name))
    probe = _accusation(name).plan(use)
    own_turn = Probe().early().plan(use._replace(on_turn=monster.timing == ACTION))
    settings: list[tuple[Probe, str | None, str]] = [
        (own_turn, None, nodes.OWN_TURN),
        (_death_of_kurt().plan(use._replace(insists=False)), EventKind.OPENED, nodes.OPENING),
    ]
    for action in actions:
        if monster.converts(card_of(action), 0):
            settings.append((_mesa(spelled(action)), EventKind.CONVERTED, nodes.OPENING))
    for setting, cue, trigger in settings:
        control = replace(setting.seat(ANA, 1, "monster revealed"), plans=())
        face_up = setting.seat(ANA, 1, f"{name} revealed")
        yield Mechanic(node, face_up, control, cue, trigger, spare=cue == EventKind.CONVERTED)
    yield Mechanic(
        node, probe, _accusation("monster"), EventKind.UNMASKED, nodes.REVEALED, spare=True
    )


def _own(node: Node, side: Side, box: Box, actions: list[Action]) -> Iterator[Mechanic]:
    """A character whose ability is a side, with what that side needs, when its timing comes."""
    name = node.names[0]
    stage = _needs((side,), Probe().seat(ANA, 0, name) if name in box.teens else Probe())
    if side.effect == Effect.DEFUSE:
        stage = stage.set(bombs=[*map(spelled, filter(nodes.is_bomb, actions))][:1])
    # From the turn before Ana's, so that hers is seen to start. She cannot come first, then.
    leader = stage.keys.get("investigator", ANA)
    early = stage.set(investigator=DUDA if leader == ANA else leader, turn=DUDA)
    if box.teens.get(name) == Ability.ON_TURN:
        claim = Plan(ANA, Move(Verb.CLAIM, word=name), on_turn=True)
        yield Mechanic(node, early.plan(claim), early)
    elif name in box.teens:
        keys = {key: value for key, value in stage.keys.items() if key != "turn"}
        calm = replace(stage, keys=keys).set(phase="mesa", mesa=["Blank"])
        yield Mechanic(node, calm.set(mesa=[f"Death {name}"]), calm, EventKind.DIED, nodes.DEATH)
    else:
        use, timing = Plan(ANA, Move(Verb.USE, word=name)), box.monsters[name].timing
        if timing != ON_REVEAL:
            face_up = early.seat(ANA, 1, f"{name} revealed")
            probe = face_up.plan(use._replace(on_turn=timing == ACTION))
            yield Mechanic(
                node, probe, early.seat(ANA, 1, "monster revealed"), None, nodes.OWN_TURN
            )
        probe, control = _accusation(name, stage).plan(use), _accusation("monster", stage)
        yield Mechanic(node, probe, control, EventKind.UNMASKED, nodes.REVEALED, spare=True)


def _states(every: Mapping[str, Node]) -> Iterator[Mechanic]:
    for name, clues in ((nodes.CLUES, _RED), (nodes.JOKER, ("red", "red", "joker"))):
        yield Mechanic(every[name], _capture(*clues), _capture(*clues[:2]), contested=False)
    for capture in (_capture(*_RED), _capture(*_RED).seat(ANA, 1, "teen dead")):
        yield Mechanic(every[nodes.CAPTURE], capture, replace(capture, plans=()))

    reveal = _accusation("monster").set(held_back=["red", "joker"])
    yield Mechanic(every[nodes.REVEALED], reveal, replace(reveal, plans=()), EventKind.UNMASKED)

    bluff = _bluff(ANA).seat(ANA, 1, "teen revealed")
    yield Mechanic(every[nodes.BLUFF], bluff, replace(bluff, plans=()), borrowed=("teen.draw",))

    idle = Probe().early()
    yield Mechanic(every[nodes.PARALYSIS], idle.light(ANA, LIT), idle, contested=False)

    revived = _mesa("Blank").seat(BIA, 0, "teen until 1")
    yield Mechanic(every[nodes.REVIVAL], revived, revived.seat(BIA, 0, "teen revealed"))
