"""Probes: small positions in which a node might act, what their players mean to do, and the result.

Ana acts and Bia is aimed at. Every choice that a probe does not care about is declined or, if it
must be made, is the first on the menu. Characters are tried in every setting.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ggt.errors import InputError
from ggt.formats.fields import Fields
from ggt.formats.positions import BLANK_HAND, read_position
from ggt.game import idle
from ggt.game.game import Game
from ggt.graphs import nodes
from ggt.graphs.nodes import CardAction, GraphNode
from ggt.rules import MANUAL
from ggt.rules.box import BLANK_MONSTER, BLANK_TEEN, Ability, Box, Rulings
from ggt.rules.cards import ACCUSATORY, BLANK_SIDE, EFFECTS, MESA_TIMINGS, Card, Side
from ggt.rules.effects import BLANK
from ggt.rules.engine import refusals
from ggt.rules.hooks import ACTION, ON_REVEAL, Monster
from ggt.rules.mesa import OPEN
from ggt.rules.moves import PASS, Move
from ggt.rules.state import LIT, Event
from ggt.rules.terms import EventKind, Verb
from ggt.text.names import DEFAULT_PLAYERS
from ggt.text.spelling import read_side

ANA, BIA, CAIO, DUDA = DEFAULT_PLAYERS[:4]
MOST_MOVES = 200
_RED_SET = ("red", "red", "red")
#: The Investigator who makes a card with this printed target land on Bia.
_INVESTIGATOR = {"investigator": BIA, "left": ANA, "right": CAIO}

#: A player, and which of their two characters.
CharacterPlace = tuple[str, int]


class Plan(NamedTuple):
    """A move that a player makes at the first chance. It may leave details out."""

    player: str
    move: Move
    on_turn: bool = False
    #: The player to aim it at, if it takes aim. None leaves that open.
    at: str | None = BIA
    #: Whether the probe ends, with a refusal, where a rule forbids it.
    insists: bool = True


@dataclass(frozen=True)
class Probe:
    """A position in the words of a scenario, and the plans of its players."""

    characters: Mapping[CharacterPlace, str] = field(default_factory=dict)
    hands: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    lanterns: Mapping[str, str] = field(default_factory=dict)
    #: The other keys of the position.
    keys: Mapping[str, Any] = field(default_factory=dict)
    plans: tuple[Plan, ...] = ()
    #: Whether the position is only looked at, and no move is made.
    frozen: bool = False
    #: The box gives the characters and the numbers. The only cards are those that the probe names.
    box: Box = field(default=MANUAL, repr=False)

    def seat(self, player: str, slot: int, character: str) -> "Probe":
        """The same probe with this character in front of a player."""
        return replace(self, characters={**self.characters, (player, slot): character})

    def deal(self, player: str, *cards: str) -> "Probe":
        """The same probe with these cards in a hand, in the place of blanks."""
        return replace(self, hands={**self.hands, player: (*self.hands.get(player, ()), *cards)})

    def light(self, player: str, lantern: str) -> "Probe":
        """The same probe with a lantern in front of a player."""
        return replace(self, lanterns={**self.lanterns, player: lantern})

    def set(self, **keys: Any) -> "Probe":
        """The same probe with more keys in its position."""
        return replace(self, keys={**self.keys, **keys})

    def plan(self, plan: Plan) -> "Probe":
        """The same probe with one more plan."""
        return replace(self, plans=(*self.plans, plan))

    def early(self) -> "Probe":
        """The same probe from the turn before Ana's, so that hers is seen to start."""
        fixed = self.keys.keys() & {"turn", "phase", "investigator"}
        return self if fixed else self.set(investigator=DUDA)

    def position(self, rulings: Rulings) -> dict[str, Any]:
        """The position as a scenario writes it. Two monsters make it Assombro em Dobro."""
        seats = {player: seat for player in (ANA, BIA, CAIO) if (seat := self._seat(player))}
        double = sum(map(self.is_monster, self.characters.values())) > 1
        position = {"double": double, "rulings": rulings.changed(), **self.keys, "seats": seats}
        return {key: value for key, value in position.items() if value}

    def is_monster(self, character: str) -> bool:
        """Whether a character, as a position writes it, is a monster."""
        return character.removesuffix(" revealed") in (BLANK_MONSTER, *self.box.monsters)

    def _seat(self, player: str) -> dict[str, Any]:
        seat: dict[str, Any] = {}
        pair = [self.characters.get((player, slot)) for slot in (0, 1)]
        if any(pair):
            seat["characters"] = [character or BLANK_TEEN for character in pair]
        if hand := self.hands.get(player):
            seat |= {"hand": list(hand), "hand_size": max(BLANK_HAND, len(hand))}
        if player in self.lanterns:
            seat["lantern"] = self.lanterns[player]
        return seat


class RefusedPlan(NamedTuple):
    """A move that a probe wanted, and the rule that forbade it."""

    line: str
    rule: str


@dataclass
class ProbeRun:
    """A probe that has been played."""

    probe: Probe
    position: dict[str, Any]
    game: Game
    lines: list[str] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    refusal: RefusedPlan | None = None

    def cites(self, rule: str) -> bool:
        """Whether an event or the refusal names this rule."""
        refused = self.refusal is not None and self.refusal.rule == rule
        return refused or any(event.rule == rule for event in self.events)


def play_probe(probe: Probe, rulings: Rulings) -> ProbeRun | None:
    """Play a probe until its plans are spent. None if no game could reach its position."""
    position = probe.position(rulings)
    try:
        game = Game(read_position(Fields(position, "probe"), probe.box))
    except InputError:
        return None
    run = ProbeRun(probe, position, game, events=list(game.latest.events))
    plans = list(probe.plans)

    def follow_plans(game: Game) -> Move | None:
        move = _next_move(game, plans)
        if isinstance(move, RefusedPlan):
            run.refusal = move
            return None
        if move not in (None, PASS):
            run.lines.append(_line(game, move))
        return move

    run.events += game.play_until(follow_plans, most=0 if probe.frozen else MOST_MOVES)
    return run


def _line(game: Game, move: Move) -> str:
    return f"{game.players[game.to_move or 0]}: {move}"


def _next_move(game: Game, plans: list[Plan]) -> Move | RefusedPlan | None:
    """The next move, or the refusal that ends the probe, or None when it is done."""
    s = game.state
    player, resting = game.players[game.to_move or 0], game.resting
    if resting and s.round > game.start.round:
        return None
    if resting and s.turn is None:
        return OPEN
    for plan in plans:
        if (plan.player, plan.on_turn) == (player, resting) and (move := _attempt(game, plan)):
            plans.remove(plan)
            return move
    if resting:
        return None if player in (ANA, BIA, CAIO) else idle.harmless(game)
    harmless = idle.first_legal(game, (PASS, Move(Verb.DISCARD, BLANK)))
    return harmless or _attempt(game, Plan(player, Move(Verb.CHOOSE))) or game.moves()[0]


def _attempt(game: Game, plan: Plan) -> Move | RefusedPlan | None:
    """The legal move that carries a plan out now, or the rule against it, if there is either."""
    menu, wanted = game.menu(), plan.move
    if plan.at:
        wanted = wanted._replace(targets=(game.state.players[game.players.index(plan.at)],))
    for move in menu.completions(plan.move):
        if move.overlaps(wanted):
            return move
    # A scenario never stops where the only move is to pass, so it could not show the refusal.
    if plan.insists and menu.moves != [PASS] and (found := refusals(game.state).against(wanted)):
        rule, forbidden = found
        spelled_out = forbidden.card or forbidden.word or forbidden.targets
        return RefusedPlan(_line(game, forbidden if spelled_out else wanted), rule)
    return None


class Mechanic(NamedTuple):
    """One way in which a node acts."""

    node: GraphNode
    probe: Probe
    #: The probe without the node.
    control: Probe
    #: The kind of event that it answers. Whatever prevents that event is a knock-on.
    cue: str | None = None
    #: The node that sets it off.
    trigger: str | None = None
    #: The same probe without the card's piercing or strong mark.
    unmarked: Probe | None = None
    #: Whether other nodes are tried against it. If not, a later node's probe tries them.
    contested: bool = True
    #: Whether other nodes are tried here only if none of this node's earlier probes worked.
    spare: bool = False
    #: The rules of an ability that it only borrows, and whose results are not its own.
    borrowed: tuple[str, ...] = ()


def card_of(action: CardAction) -> Card:
    """A card that bears this action, at its first end, and nothing else."""
    return Card(action, broken=True) if len(action) > 1 else Card((*action, BLANK_SIDE))


def spelled(action: CardAction) -> str:
    """The spelling of the card that bears an action."""
    return card_of(action).text


def playing(action: CardAction) -> Move:
    """The move that plays the card that bears an action."""
    return Move(Verb.PLAY, card_of(action), 0)


def mechanics(every: Mapping[str, GraphNode], box: Box) -> Iterator[Mechanic]:
    """The probes of every node."""
    every = {name: node for name, node in every.items() if not node.by_hand}
    cards = [node for node in every.values() if node.group == nodes.CARD]
    actions = [action for node in cards for action in node.actions]
    for node in every.values():
        if node.side:
            yield from _owners_character(node, node.side, box, actions)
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


def _accusation(monster: str, probe: Probe) -> Probe:
    """Caio makes Ana reveal her last face-down card."""
    first = probe.characters.get((ANA, 0), "teen revealed")
    probe = probe.seat(ANA, 0, first).seat(ANA, 1, monster).set(turn=CAIO)
    accuse = Plan(CAIO, playing((read_side("Acusação"),)), on_turn=True, at=ANA)
    return probe.deal(CAIO, "Acusação").plan(accuse)


def _card(node: GraphNode, action: CardAction, actions: list[CardAction]) -> Iterator[Mechanic]:
    plain = tuple(replace(side, piercing=False, strong=False) for side in action)
    settings: list[tuple[Probe, str, str | None]] = []
    match _needed(action[0]) if node.id != nodes.BOMB_CARD else None:
        case "capture":
            settings.append((_capture(*_RED_SET), BIA, EventKind.CAPTURE_TRIED))
        case "opened card":
            settings.append((_death_of_kurt(), ANA, EventKind.OPENED))
        case "bomb":
            for bomb in filter(nodes.is_bomb, actions):
                settings.append(
                    (_with_targets(action, Probe()).set(bombs=[spelled(bomb)]), ANA, None)
                )
        case _:
            settings.append((_with_targets(action, Probe()), ANA, None))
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


def _needed(side: Side) -> str:
    """What the table must have before a side can act."""
    trace = EFFECTS[side.effect].trace
    return trace.needs if trace else ""


def _with_targets(action: CardAction, probe: Probe) -> Probe:
    """A position in which an action has someone to act on: Bia, wherever that can be."""
    for side in reversed(action):
        player = ANA if side.target == "self" else BIA
        if side.named_teen:
            probe = probe.seat(BIA, int((BIA, 0) in probe.characters), side.named_teen)
        if _needed(side) == "dead teen":
            probe = probe.seat(player, int((player, 0) in probe.characters), "teen dead")
        if side.target in _INVESTIGATOR:
            probe = probe.set(investigator=_INVESTIGATOR[side.target])
    openly = action[0].timing not in MESA_TIMINGS
    return probe.set(turn=ANA) if openly and "investigator" in probe.keys else probe


def _using(
    node: GraphNode, action: CardAction, setting: Probe, player: str, cue: str | None
) -> Probe:
    """A setting with a card in it: about to go off, on the Mesa, or in a player's hand."""
    text = spelled(action)
    if node.group == nodes.STATE:
        bombs = [*setting.keys.get("bombs", ()), {"card": text, "hourglasses": 1}]
        return setting.set(phase="mesa", mesa=["Blank"], bombs=bombs)
    if action[0].timing in MESA_TIMINGS:
        return setting.set(phase="mesa", mesa=[text])
    return setting.deal(player, text).plan(Plan(player, playing(action), on_turn=cue is None))


def _teen(node: GraphNode) -> Iterator[Mechanic]:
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


def _monster(node: GraphNode, monster: Monster, actions: list[CardAction]) -> Iterator[Mechanic]:
    name = monster.name
    use = Plan(ANA, Move(Verb.USE, word=name))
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
    yield _on_reveal(node, use, Probe())


def _on_reveal(node: GraphNode, use: Plan, stage: Probe) -> Mechanic:
    """Ana's monster is accused, and she uses it as it is turned face up."""
    probe, control = _accusation(node.names[0], stage).plan(use), _accusation("monster", stage)
    return Mechanic(node, probe, control, EventKind.UNMASKED, nodes.REVEALED, spare=True)


def _owners_character(
    node: GraphNode, side: Side, box: Box, actions: list[CardAction]
) -> Iterator[Mechanic]:
    """An owner's character, whose ability is a card's side: tried at its timing, with targets."""
    name = node.names[0]
    stage = _with_targets((side,), Probe().seat(ANA, 0, name) if name in box.teens else Probe())
    if _needed(side) == "bomb":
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
            control = early.seat(ANA, 1, "monster revealed")
            yield Mechanic(node, probe, control, trigger=nodes.OWN_TURN)
        yield _on_reveal(node, use, stage)


def _states(every: Mapping[str, GraphNode]) -> Iterator[Mechanic]:
    for name, clues in ((nodes.CLUES, _RED_SET), (nodes.JOKER, ("red", "red", "joker"))):
        yield Mechanic(every[name], _capture(*clues), _capture(*clues[:2]), contested=False)
    for capture in (_capture(*_RED_SET), _capture(*_RED_SET).seat(ANA, 1, "teen dead")):
        yield Mechanic(every[nodes.CAPTURE], capture, replace(capture, plans=()))

    reveal = _accusation("monster", Probe()).set(held_back=["red", "joker"])
    yield Mechanic(every[nodes.REVEALED], reveal, replace(reveal, plans=()), EventKind.UNMASKED)

    bluff = _bluff(ANA).seat(ANA, 1, "teen revealed")
    yield Mechanic(every[nodes.BLUFF], bluff, replace(bluff, plans=()), borrowed=("teen.draw",))

    calm = Probe().early()
    yield Mechanic(every[nodes.PARALYSIS], calm.light(ANA, LIT), calm, contested=False)

    revived = _mesa("Blank").seat(BIA, 0, "teen until 1")
    yield Mechanic(every[nodes.REVIVAL], revived, revived.seat(BIA, 0, "teen revealed"))
