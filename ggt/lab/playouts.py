"""Playing towards a goal: one move in each way that chance allows, at random, or by a plan."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from random import Random
from typing import NamedTuple

from ggt.game import idle
from ggt.game.game import Game
from ggt.lab.goals import Goal, Headway
from ggt.rules.cards import Card
from ggt.rules.mesa import OPEN, fixed_openings
from ggt.rules.moves import PASS, Move
from ggt.rules.state import Event, State
from ggt.rules.terms import Verb

#: The moves of one playout, in a game that need never end.
_LONGEST = 400
#: How keen random play is on each verb. For any other it is 1.
_KEENNESS = {
    Verb.CAPTURE: 30,
    Verb.USE: 6,
    Verb.PLAY: 3,
    Verb.CLAIM: 1.5,
    Verb.PASS: 2,
    Verb.DRAW: 0.5,
    Verb.OFFER: 0.1,
}

#: Moves that seats mean to make, in order. Each is made as soon as it can be.
Plan = tuple[tuple[int | None, Move], ...]


class Attempt:
    """A copy of a game on its way to a goal, which is looked for at every decision."""

    __slots__ = ("ended", "events", "game", "goal", "headway", "met", "moves", "start")

    def __init__(self, game: Game, goal: Goal, start: State, headway: Headway) -> None:
        self.game, self.goal, self.start, self.headway = game.copy(), goal, start, headway
        #: What has been played since the copy was made, and what came of it.
        self.moves: list[Move] = []
        self.events: list[Event] = []
        self.met = self.ended = False

    @classmethod
    def begin(cls, game: Game, goal: Goal) -> "Attempt":
        """An attempt whose time counts from where a game stands."""
        attempt = cls(game, goal, game.state.copy(), goal.after(Headway(), game.log))
        attempt.met = goal.met(game, attempt.headway)
        attempt.ended = attempt.met or game.over
        attempt.play()
        return attempt

    def branch(self) -> "Attempt":
        """Another that goes on from here."""
        return Attempt(self.game, self.goal, self.start, self.headway)

    def play(self, *moves: Move) -> "Attempt":
        """Play some legal moves and then the forced passes, unless the attempt ends first."""
        game, goal, waiting = self.game, self.goal, list(moves)
        while not self.ended and (move := waiting.pop(0) if waiting else idle.forced_pass(game)):
            events = game.apply(move)
            self.moves.append(move)
            self.events += events
            self.headway = goal.after(self.headway, events)
            self.met = move.verb != Verb.BLIND and goal.met(game, self.headway)
            over = game.over or goal.too_late(self.start, game.state)
            self.ended = self.met or over or goal.spoilt(self.headway)
        return self

    def play_on(self, policy: Callable[[Game], Move]) -> "Attempt":
        """Play by a policy until the attempt ends."""
        while not self.ended and len(self.moves) < _LONGEST:
            self.play(policy(self.game))
        return self


class Fall(NamedTuple):
    """One way in which a move can turn out."""

    chance: Fraction
    attempt: Attempt


_SURE = Fraction(1)


def falls(attempt: Attempt, move: Move) -> list[Fall]:
    """What a move may lead to, over every Mesa card that may come up and every blind pick."""
    if move != OPEN:
        return list(_picking(attempt, move, (), _SURE))
    cards = Counter(fixed_openings(attempt.game.state))
    shares = {opening: Fraction(copies, cards.total()) for opening, copies in cards.items()}
    return [fall for card, share in shares.items() for fall in _picking(attempt, card, (), share)]


def _picking(
    attempt: Attempt, move: Move, picks: tuple[Card, ...], chance: Fraction
) -> Iterator[Fall]:
    """The ways in which a move goes on, when its first blind picks are these."""
    later = attempt.branch().play(*[Move(Verb.BLIND, card) for card in picks], move)
    hands = later.game.state.picked_from[len(attempt.game.state.picks) + len(picks) :]
    if all(len(set(hand)) == 1 for hand in hands):
        yield Fall(chance, later)
        return
    for card, copies in Counter(hands[0]).items():
        yield from _picking(attempt, move, (*picks, card), chance * copies / len(hands[0]))


def follow(game: Game, goal: Goal, plan: Plan, dice: Random | None = None) -> tuple[Attempt, Plan]:
    """Play a plan, and give the plan that plays the same again.

    Where it has no move, play is idle or, with `dice`, random.
    """
    left, used = list(plan), []

    def choose(game: Game) -> Move:
        seat, moves = game.to_move, fixed_openings(game.state) or game.menu().moves
        if planned := next((step for step in left if step[0] == seat and step[1] in moves), None):
            left.remove(planned)
        elif dice is None:
            return idle.harmless(game) or idle.obliging(game)
        else:  # the verb comes first, so that one capture is not lost among twenty swaps
            verbs = list(dict.fromkeys([move.verb for move in moves]))
            (verb,) = dice.choices(verbs, [_KEENNESS.get(verb, 1) for verb in verbs])
            moves = [move for move in moves if move.verb == verb]
            monsters = [move for move in moves if move.word in game.box.monsters]
            planned = seat, dice.choice(moves + monsters * 2)
        used.append(planned)
        return planned[1]

    return Attempt.begin(game, goal).play_on(choose), tuple(used)


def shorter_plans(plan: Plan) -> Iterator[Plan]:
    """The plan without its passes, then without each move or swap, the last first."""
    if (bare := tuple(step for step in plan if step[1] != PASS)) != plan:
        yield bare
    for number in reversed(range(len(plan))):
        yield plan[:number] + plan[number + 1 + (plan[number][1].verb == Verb.OFFER) :]
