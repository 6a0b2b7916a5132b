"""The order of play: turns go left, the Mesa opens, and the Lupa goes right (p. 10)."""

from ggt.rules import paralysis, terror
from ggt.rules.death import Expire
from ggt.rules.endings import check_deadline
from ggt.rules.hands import SETTLE
from ggt.rules.hooks import TURN_START, monster_at
from ggt.rules.mesa import Opening
from ggt.rules.plays import OneByOne, Window, anytime_plays
from ggt.rules.reveal import MonsterAbility
from ggt.rules.state import State, Step, TurnState, step
from ggt.rules.terms import EventKind
from ggt.rules.turn import TURN

#: The seats that still play this round, if a referee has changed the order or moved the Lupa.
Order = tuple[int, ...] | None


@step
class StartRound(Step):
    """A round begins with the Investigator. A saved game can be taken up again from here."""

    def run(self, s: State) -> None:
        rule = "setup.investigator" if s.round == 1 else "round.order"
        s.tell(EventKind.ROUND, rule, s.players[s.investigator], count=s.round)
        s.round_starts += (s.copy(),)
        s.push(StartTurn(s.investigator))


@step
class StartTurn(Step):
    """A seat's turn comes, and is skipped if the seat is out or paralysed."""

    seat: int
    rest: Order = None

    def run(self, s: State) -> None:
        seat, rest = self.seat, self.rest
        if seat in s.out:
            terror.tick(s, seat, "terror.clock_edges")
            _next_turn(s, seat, rest)
        elif paralysis.skips_turn(s, seat):
            terror.tick(s, seat, "terror.clock")
            _next_turn(s, seat, rest)
        else:
            s.tell(EventKind.TURN, "turn.order", s.players[seat])
            continue_turn(s, TurnState(seat), rest=rest)
            if anytime_plays(s):
                s.push(Window(waiting=s.seats_from(seat)[1:]))
            if seat in s.unmasked and monster_at(s, seat).timing == TURN_START:
                s.push(MonsterAbility(seat, optional=False), SETTLE)


def continue_turn(s: State, turn: TurnState, placed: int = 0, rest: Order = None) -> None:
    """Let a seat take the actions that it has left, in a turn that has `placed` cards so far."""
    s.turn = turn
    s.push(TURN, EndTurn(turn.seat, len(s.placed[turn.seat]) - placed, rest))


@step
class EndTurn(Step):
    """A turn that was played is over."""

    seat: int
    placed_before: int
    rest: Order = None

    def run(self, s: State) -> None:
        if len(s.placed[self.seat]) == self.placed_before:
            terror.tick(s, self.seat, "terror.clock_edges")
        paralysis.end_immunity(s, self.seat)
        _next_turn(s, self.seat, self.rest)


def _next_turn(s: State, seat: int, rest: Order) -> None:
    if rest is None:
        following = (seat + 1) % len(s.players)
        s.push(StartMesa() if following == s.investigator else StartTurn(following))
    else:
        s.push(StartTurn(rest[0], rest[1:]) if rest else StartMesa())


def seats_after(s: State, seat: int) -> tuple[int, ...]:
    """The seats that follow this one in an ordinary round, in or out."""
    count = len(s.players)
    return tuple(
        (seat + step) % count for step in range(1, (s.investigator - seat - 1) % count + 1)
    )


@step
class StartMesa(Step):
    """Everyone has had their turn, and the Investigator shuffles the Mesa."""

    def run(self, s: State) -> None:
        s.turn = None
        s.tell(EventKind.MESA, "mesa.shuffle", s.players[s.investigator], count=len(s.mesa))
        s.push(*REST_OF_THE_ROUND)


@step
class EndRevivals(Step):
    """The temporary revivals that were to last until this round's end run out."""

    def run(self, s: State) -> None:
        due = [
            s.spots(seat)[slot]
            for seat in s.seats_from(0)
            for slot in (0, 1)
            if s.characters[seat][slot].until == s.round
        ]
        if due:
            s.push(OneByOne(tuple(((spot,), Expire(spot)) for spot in due)))


@step
class EndRound(Step):
    """Unless the last survivor's time is up, the Lupa passes to the right."""

    def run(self, s: State) -> None:
        check_deadline(s)
        if s.winner:
            return
        old, s.investigator = s.investigator, s.seats_from(s.investigator)[-1]
        s.tell(EventKind.LUPA, "round.lupa", s.players[old], s.players[s.investigator])
        s.round += 1
        s.last_placer = None
        s.reacted = frozenset()
        s.placed = [()] * len(s.players)
        s.plays = {}
        s.push(StartRound())


REST_OF_THE_ROUND = (Opening(), EndRevivals(), SETTLE, EndRound())
