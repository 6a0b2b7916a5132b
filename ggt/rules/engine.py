"""Running a state: what may be done now, why not, and doing it."""

from ggt.rules import effects  # noqa: F401  (importing it registers them)
from ggt.rules.moves import Menu, Move, Refusals
from ggt.rules.plays import ANSWERS, play_forbidden_by
from ggt.rules.state import Pending, State
from ggt.rules.terms import Decision, Verb
from ggt.rules.witness import MOST_UNREAD, WATCHED, memory_of, witness


def advance(s: State) -> None:
    """Run the waiting steps until someone must decide, or the game is over."""
    stack, events, s.to_move = s.stack, s.events, None
    if s.memory is None:
        s.memory = memory_of(s)
    elif len(s.memory.unread) > MOST_UNREAD:
        memory_of(s)
    while s.winner is None:
        if (seat := stack[-1].asks(s)) is not None:
            s.to_move = seat
            return
        if type(step := stack.pop()) in WATCHED:
            told = len(events)
            step.run(s)
            witness(s, step, None, events[told:])
        else:
            step.run(s)
    stack.clear()


def menu(s: State) -> Menu:
    """What the seat that must decide may do."""
    result = Menu()
    if s.winner is None:
        s.stack[-1].offer(s, result)
    return result


def refusals(s: State) -> Refusals:
    """What the seat that must decide may not do, and by which rules."""
    result = Refusals()
    if s.winner is None:
        s.stack[-1].offer(s, result)
    return result


def waiting(s: State) -> Pending | None:
    """What is being decided, or None if the game is over."""
    return s.stack[-1].pending(s) if s.winner is None else None


def apply(s: State, move: Move) -> None:
    """Play a move from the menu."""
    step, told = s.stack.pop(), len(s.events)
    step.apply(s, move)
    if type(step) in WATCHED:
        witness(s, step, move, s.events[told:])
    advance(s)


def refusal(s: State, seat: int | None, move: Move) -> str:
    """The rule against a move that is not on the menu."""
    pending = waiting(s)
    if s.to_move is None or pending is None:
        return "end.over"
    if seat is not None and seat != s.to_move:
        return _out_of_turn(s, seat, move, pending.kind)
    if found := refusals(s).against(move):
        return found[0]
    if move.card and move.verb == Verb.OPEN:
        return "mesa.shuffle"
    if move.card and move.card not in s.hands[s.to_move]:
        return "hand.own_cards"
    return _wrong_moment(s, move) or pending.rule


def _out_of_turn(s: State, seat: int, move: Move, decision: Decision) -> str:
    if seat in s.out:
        return "double.captured" if seat in s.captured else "death.out"
    if move.verb == Verb.CAPTURE:
        return "capture.free"
    if move.verb == Verb.USE:
        return "monster.ability"
    if move.verb == Verb.REVEAL and decision.resting:
        return "ruling.self_reveal"
    return _wrong_moment(s, move) or ("turn.order" if s.turn else "mesa.open")


def _wrong_moment(s: State, move: Move) -> str | None:
    """The rule that says when a card is played, for one that was tried at some other time."""
    if move.verb != Verb.PLAY or move.card is None:
        return None
    end = move.end or 0
    side = move.card.sides[end]
    timings = {"quick": "card.windows", "accusatory": "bluff.window"}
    by_timing = timings.get(side.timing, "card.visible")
    return play_forbidden_by(s, move.card, end) or ANSWERS.get(side.effect) or by_timing
