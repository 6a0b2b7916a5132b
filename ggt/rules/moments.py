"""The moments at which a game can be written down or set going, and what its steps are then."""

from enum import auto
from typing import NamedTuple

from ggt.rules import rounds
from ggt.rules.mesa import Opening
from ggt.rules.state import Progress, State
from ggt.rules.terms import Word
from ggt.rules.turn import Turn


class Phase(Word):
    """The start of a round, the start of a turn, the middle of one, or the opening of the Mesa."""

    ROUND = auto()
    TURN = auto()
    ACTIONS = auto()
    MESA = auto()


class Moment(NamedTuple):
    """Where a game stands when no reaction or choice is in the air."""

    phase: Phase
    #: Whose turn it is or is about to be, and what they have used of it.
    turn: Progress | None = None
    #: How many cards that turn has put on the Mesa so far.
    placed: int = 0


def moment_of(s: State) -> Moment | None:
    """The moment of a state, or None if the game is over or something is half done."""
    match s.stack[-1] if s.stack else None:
        case None | rounds.StartRound() if s.winner is None:
            return Moment(Phase.ROUND, Progress(s.investigator))
        case rounds.StartTurn(seat):
            return Moment(Phase.TURN, Progress(seat))
        case Turn():
            end = next(step for step in s.stack if isinstance(step, rounds.EndTurn))
            return Moment(Phase.ACTIONS, s.turn, len(s.placed[end.seat]) - end.placed_before)
        case rounds.StartMesa() | Opening():
            return Moment(Phase.MESA)
    return None


def go_to(s: State, moment: Moment) -> None:
    """Have a state go on from this moment, whatever it was waiting for."""
    phase, turn, placed = moment
    s.stack, s.turn, s.memory = [], None, None
    if phase == Phase.ROUND:
        s.push(rounds.StartRound())
    elif turn is None:
        s.push(rounds.StartMesa())
    elif phase == Phase.TURN:
        s.push(rounds.StartTurn(turn.seat))
    else:
        rounds.continue_turn(s, turn, placed)


def mesa_is_opening(s: State) -> bool:
    """Whether the cards that were opened this round have yet to go under the pile."""
    return any(isinstance(step, Opening) for step in s.stack)
