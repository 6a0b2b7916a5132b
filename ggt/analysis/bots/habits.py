"""The sensible bot's habits: what it does at each kind of decision, without looking ahead."""

from collections.abc import Callable
from dataclasses import replace

from ggt.analysis.bots import answers, turn
from ggt.analysis.bots.beliefs import Beliefs
from ggt.analysis.bots.choosing import best, cost
from ggt.rules.moves import PASS, Move
from ggt.rules.terms import Decision, Verb
from ggt.rules.view import View

#: The cards that a bot plays in one round, at most. The rules set no limit on Quick cards, and
#: those that draw can bring one another back for ever. Nothing else can be repeated at will.
MOST_PLAYS = 10

#: What the sensible bot does at each kind of waiting step.
_DECISIONS: dict[Decision, Callable[[Beliefs], Move | None]] = {
    Decision.TURN: turn.take_turn,
    Decision.ABILITY: turn.use_monster,
    Decision.EXTRA_CARD: turn.place,
    Decision.RUMMAGE: turn.place,
    Decision.QUICK: turn.come_out,
    Decision.CHALLENGE: answers.challenge,
    Decision.ACCUSATION: answers.show,
    Decision.VICTIM: answers.lose,
    Decision.SACRIFICE: answers.lose,
    Decision.RESCUE: answers.rescue,
    Decision.EXTORTION: answers.resist,
    Decision.CAPTURE: answers.mask,
    Decision.OPENED: answers.invert,
    Decision.OFFER: answers.answer_offer,
    Decision.RETURN: answers.put_back,
    Decision.AIM: answers.aim,
    Decision.PARALYSE: answers.aim,
    Decision.CONVERTED: answers.aim,
    Decision.DEFUSAL: answers.defuse,
}


def within_limit(view: View) -> View:
    """The view that a bot decides from: it applies nothing by hand, and plays only its share."""
    if view.waiting[0].kind == Decision.BY_HAND:
        return replace(view, moves=(PASS,))
    if view.plays < MOST_PLAYS:
        return view
    return replace(view, moves=tuple(move for move in view.moves if move.verb != Verb.PLAY))


def habit(mind: Beliefs) -> Move:
    """The move that a sensible player makes."""
    view = mind.view
    decide = _DECISIONS.get(view.waiting[0].kind)
    if decide and (move := decide(mind)):
        return move
    # With nothing worth doing, let it pass if that is allowed, or part with as little as possible.
    if PASS in view.moves:
        return PASS
    return best(mind, view.moves, lambda move: -cost(mind, move)) or view.moves[0]
