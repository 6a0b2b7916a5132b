"""One probe: a small position, what its players mean to do, and what came of it.

Ana acts and Bia is aimed at. Every choice that the probe does not care about is declined or,
if it must be made, is the first on the menu.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ggt.errors import InputError
from ggt.files.fields import Fields
from ggt.files.positions import BLANK_HAND, read_position
from ggt.game import Game, idle
from ggt.rules.box import Box
from ggt.rules.cards import BLANK
from ggt.rules.cast import BLANK_MONSTER, BLANK_TEEN
from ggt.rules.engine import refusals
from ggt.rules.events import Event
from ggt.rules.manual import MANUAL
from ggt.rules.mesa import OPEN
from ggt.rules.moves import PASS, Move
from ggt.rules.rulings import Rulings
from ggt.rules.terms import Verb
from ggt.words.names import DEFAULT_PLAYERS

ANA, BIA, CAIO, DUDA = DEFAULT_PLAYERS[:4]
MOST_MOVES = 200

#: A player, and which of their two characters.
Spot = tuple[str, int]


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

    characters: Mapping[Spot, str] = field(default_factory=dict)
    hands: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    lanterns: Mapping[str, str] = field(default_factory=dict)
    #: The other keys of the position.
    keys: Mapping[str, Any] = field(default_factory=dict)
    plans: tuple[Plan, ...] = ()
    #: Whether the position is only looked at, and no move is made.
    frozen: bool = False
    #: The characters and the numbers. Its cards are those that it names.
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
class Run:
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


def play(probe: Probe, rulings: Rulings) -> Run | None:
    """Play a probe until its plans are spent. None if no game could reach its position."""
    position = probe.position(rulings)
    try:
        game = Game(read_position(Fields(position, "probe"), probe.box))
    except InputError:
        return None
    run = Run(probe, position, game, events=list(game.latest.events))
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
