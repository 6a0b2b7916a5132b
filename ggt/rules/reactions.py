"""Windows in which players may react out of turn (pp. 15, 34).

Who is asked depends on public facts only, or the question would give a secret away. So a seat
that might react is asked even when all that it can do is pass.
"""

from collections.abc import Iterable
from dataclasses import field
from typing import Any, ClassVar

from ggt.rules import plays, reveal
from ggt.rules.cards import ACCUSATORY, QUICK
from ggt.rules.hands import choices
from ggt.rules.moves import PASS, Menu, Move
from ggt.rules.state import Pending, State, Step, step
from ggt.rules.terms import Decision, Effect, Verb


def anytime_plays(s: State) -> bool:
    """Whether this game has anything that can be done in every window."""
    return s.rulings.self_reveal == "any_time" or s.box.deck.interrupts


@step
class Window(Step):
    """Asks the `waiting` seats in order, and is `run` once all have passed.

    A subclass adds the answers that belong to its occasion.
    """

    waiting: tuple[int, ...] = field(kw_only=True)

    #: The card effects that answer this occasion.
    answers: ClassVar[tuple[Effect, ...]] = ()

    def might_answer(self, s: State, seat: int) -> bool:
        """Whether, for all the table knows, the seat could answer this occasion."""
        return bool(s.hands[seat]) and not s.box.deck.reactions.isdisjoint(self.answers)

    def offer_answers(self, s: State, seat: int, menu: Menu) -> None:
        """List the answers that are not cards."""

    def offer_card(self, s: State, seat: int, move: Move, menu: Menu) -> None:
        """List a card that answers this occasion."""
        menu.add(move)

    def answer(self, s: State, seat: int, move: Move) -> None:
        """Carry out an answer. The window is closed unless this pushes it again."""
        raise NotImplementedError

    def after(self, seat: int) -> "Window":
        """The window once that seat has had its say."""
        occasion: Iterable[Any] = map(self.__getattribute__, self.__match_args__)
        return type(self)(*occasion, waiting=self.waiting[self.waiting.index(seat) + 1 :])

    def asks(self, s: State) -> int | None:
        anytime = anytime_plays(s)
        for seat in self.waiting:
            if seat not in s.out and (
                self.might_answer(s, seat) or (anytime and _might_interrupt(s, seat))
            ):
                return seat
        return None

    def offer(self, s: State, menu: Menu) -> None:
        seat = s.to_move
        assert seat is not None
        menu.add(PASS)
        self.offer_answers(s, seat, menu)
        for card in choices(s, seat):
            for end in card.open_ends:
                side = card.sides[end]
                if side.timing in (QUICK, ACCUSATORY) and side.reacts_as in self.answers:
                    self.offer_card(s, seat, Move(Verb.PLAY, card, end), menu)
                elif side.timing == QUICK:
                    rule = plays.ANSWERS.get(side.effect) or plays.play_forbidden_by(s, card, end)
                    if rule:
                        menu.forbid(rule, Verb.PLAY, card, end)
                    else:
                        plays.offer_play(s, seat, card, end, menu)
        if s.rulings.self_reveal == "any_time":
            reveal.offer_self_reveal(s, seat, menu)

    def apply(self, s: State, move: Move) -> None:
        seat = s.to_move
        assert seat is not None
        if move.verb == Verb.PASS:
            s.push(self.after(seat))
        elif move.verb == Verb.REVEAL:
            s.push(self)
            reveal.reveal_self(s, move)
        elif move.card and move.card.sides[move.end or 0].reacts_as not in self.answers:
            s.push(self)
            plays.play(s, seat, move, "card.quick")
        else:
            self.answer(s, seat, move)

    def pending(self, s: State) -> Pending:
        return Pending(Decision.QUICK, "card.windows")


def _might_interrupt(s: State, seat: int) -> bool:
    if s.hands[seat] and s.box.deck.interrupts:
        return True
    return s.rulings.self_reveal == "any_time" and reveal.might_hide_monster(s, seat)
