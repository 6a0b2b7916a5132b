"""Running a state: what may be done now, why not, and doing it."""

from collections.abc import Sequence
from typing import Protocol

from ggt.rules import referee
from ggt.rules.cards import Card
from ggt.rules.moves import Menu, Move, Refusals
from ggt.rules.plays import only_in_answer, play_forbidden_by
from ggt.rules.state import Pending, State, Step
from ggt.rules.terms import Decision, Verb


class Onlooker(Protocol):
    """Learns from some kinds of step, which give away more than their events tell."""

    watched: frozenset[type]

    def saw(self, s: State, step: Step, move: Move | None, first_event: int) -> None:
        """A step has happened, and the state's events from that index on are its own."""


def advance(s: State, onlooker: Onlooker) -> None:
    """Run the waiting steps until someone must decide, or the game is over."""
    s.to_move = None
    stack, watched = s.stack, onlooker.watched
    while s.winner is None:
        if (seat := stack[-1].asks(s)) is not None:
            s.to_move = seat
            return
        step = stack.pop()
        if type(step) in watched:
            told = len(s.events)
            step.run(s)
            onlooker.saw(s, step, None, told)
        else:
            step.run(s)
    stack.clear()


def apply(s: State, move: Move, onlooker: Onlooker) -> None:
    """Play a move from the menu, one that fixes chance, or a change by hand."""
    if move.verb is Verb.BLIND and move.card:
        s.picks += (move.card,)
        return
    told = len(s.events)
    if move.verb is Verb.REFEREE:
        referee.carry_out(s, move)
        onlooker.saw(s, Step(), move, told)
    else:
        step = s.stack.pop()
        step.apply(s, move)
        if type(step) in onlooker.watched:
            onlooker.saw(s, step, move, told)
    advance(s, onlooker)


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


def cards_at_hand(s: State) -> Sequence[Card]:
    """The cards that the deciding seat picks from: its hand, unless the step says otherwise."""
    return s.stack[-1].cards(s) if s.winner is None else ()


def refusal(s: State, seat: int | None, move: Move) -> str:
    """The rule against a move that is not on the menu."""
    pending = waiting(s)
    if s.to_move is None or pending is None:
        return "end.over"
    if isinstance(move.word, referee.ChangeText):
        return referee.forbidden_by(s, move) or referee.RULE
    if seat is not None and seat != s.to_move:
        return _out_of_turn(s, seat, move, pending.kind)
    if found := refusals(s).against(move):
        return found[0]
    if move.verb == Verb.BLIND:
        return "card.extort"
    if move.card and move.verb == Verb.OPEN:
        return "mesa.shuffle"
    if move.card and move.card not in s.hands[s.to_move]:
        return "hand.own_cards"
    return _wrong_moment(s, move) or pending.rule


def _out_of_turn(s: State, seat: int, move: Move, decision: Decision) -> str:
    """The rule against a move by a seat that is not the one to decide."""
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
    return play_forbidden_by(s, move.card, end) or only_in_answer(side) or by_timing
