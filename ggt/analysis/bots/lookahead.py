"""Trying a move in a guessed game. Whoever has to decide after it does so by habit."""

from collections.abc import Callable

from ggt.analysis.bots.beliefs import Beliefs
from ggt.analysis.bots.habits import habit, within_limit
from ggt.rules import engine, mesa
from ggt.rules.cards import BLANK, Face
from ggt.rules.moments import Moment, Phase, go_to
from ggt.rules.moves import Move
from ggt.rules.state import State
from ggt.rules.terms import Decision, Verb
from ggt.rules.view import view


def after(guess: State, move: Move | None) -> State:
    """The game once a move has run its course. None stands for leaving the ability unused."""
    s, seat = guess.copy(), guess.to_move
    assert seat is not None
    if move is None:
        s.turn = s.turn and s.turn.after(ability=True)
    elif move.verb == Verb.PLACE:
        _open_at_once(s, seat, move)
    else:
        engine.apply(s, move)
    return _play_on(s, _resting)


def after_round(guess: State, move: Move) -> State:
    """The game once a move has been made, and the rest of its round has been played."""
    s = guess.copy()
    engine.apply(s, move)
    return _play_on(s, lambda s: s.round > guess.round and _resting(s))


def _play_on(s: State, stop: Callable[[State], bool]) -> State:
    """Let every seat follow its habits, on its own view, until it is time to stop."""
    while s.winner is None and not stop(s):
        moves = engine.menu(s).moves
        if len(moves) > 1:
            seen = view(s, s.to_move, tuple(moves), knowing=False)
            moves = [habit(Beliefs(within_limit(seen)))]
        engine.apply(s, moves[0])
    return s


def _resting(s: State) -> bool:
    waiting = engine.waiting(s)
    return waiting is None or waiting.kind.resting


def _open_at_once(s: State, seat: int, move: Move) -> None:
    """Place a card, skip the turns that are left, and open it. A blank keeps the round going."""
    step = engine.waiting(s)
    assert step
    holder = step.whom.seat if step.kind == Decision.RUMMAGE and step.whom else None
    mesa.place(s, seat, move, step.rule, holder)
    s.mesa, s.fixed_order = (s.mesa[-1], Face(BLANK, 0)), True
    go_to(s, Moment(Phase.MESA))
    engine.advance(s)
    engine.apply(s, mesa.OPEN)
