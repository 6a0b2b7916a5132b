"""Running a state: what may be done now, why not, and doing it."""

from ggt.rules import effects, monsters  # noqa: F401  (importing them registers them)
from ggt.rules.moves import Menu, Move
from ggt.rules.plays import ANSWERS, bar_in_the_open
from ggt.rules.state import State


def advance(s: State) -> None:
    """Run the waiting steps until someone must decide, or the game is over."""
    while s.winner is None:
        s.to_move = s.stack[-1].asks(s)
        if s.to_move is not None:
            return
        s.stack.pop().run(s)
    s.to_move = None
    s.stack.clear()


def menu(s: State) -> Menu:
    """What the seat that must decide may do, and what bars the rest."""
    result = Menu()
    if s.winner is None:
        s.stack[-1].offer(s, result)
    return result


def apply(s: State, move: Move) -> None:
    """Play a move from the menu."""
    s.stack.pop().apply(s, move)
    advance(s)


def refusal(s: State, offered: Menu, seat: int | None, move: Move) -> str:
    """The rule against a move that is not on the menu."""
    if s.to_move is None:
        return "end.over"
    if seat is not None and seat != s.to_move:
        return _out_of_turn(s, seat, move)
    if rule := offered.bar(move):
        return rule
    if move.card and move.verb == "open":
        return "mesa.shuffle"
    if move.card and move.card not in s.hands[s.to_move]:
        return "hand.own_cards"
    pending = s.stack[-1].pending(s)
    assert pending
    return _wrong_moment(s, move) or pending.rule


def _out_of_turn(s: State, seat: int, move: Move) -> str:
    if seat in s.out:
        return "double.captured" if seat in s.captured else "death.out"
    if move.verb == "capture":
        return "capture.free"
    if move.verb == "use":
        return "monster.ability"
    if move.verb == "reveal" and s.stack[-1].resting:
        return "ruling.self_reveal"
    return _wrong_moment(s, move) or ("turn.order" if s.turn else "mesa.open")


def _wrong_moment(s: State, move: Move) -> str | None:
    """The rule that says when a card is played, for one that was tried at some other time."""
    if move.verb != "play" or move.card is None:
        return None
    end = move.end or 0
    side = move.card.sides[end]
    timings = {"quick": "card.windows", "accusatory": "bluff.window"}
    by_timing = timings.get(side.timing, "card.visible")
    return bar_in_the_open(s, move.card, end) or ANSWERS.get(side.effect) or by_timing
