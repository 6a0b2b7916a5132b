"""The two bots. A bot is a function from one seat's view to one of that view's moves."""

from collections.abc import Callable
from dataclasses import replace

from ggt.analysis.bots import answers, turn
from ggt.analysis.bots.beliefs import Beliefs
from ggt.analysis.bots.choosing import best, cost
from ggt.analysis.bots.luck import roll
from ggt.errors import InputError
from ggt.rules.moves import PASS, Move
from ggt.rules.terms import Decision, Verb
from ggt.rules.view import View
from ggt.words.arguments import check_type
from ggt.words.catalogue import _

Bot = Callable[[View], Move]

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


def random(view: View) -> Move:
    """Play any legal move, each as likely as the next."""
    view = _within_limit(view)
    return view.moves[roll(view, len(view.moves))]


def sensible(view: View) -> Move:
    """Play as a sensible person does.

    It gathers one colour, keeps its Máscara, bluffs only what could be true, calls a claim that it
    knows is false, and does not aim a kill at its own side. It neither talks nor plans ahead.
    """
    view = _within_limit(view)
    mind = Beliefs(view)
    decide = _DECISIONS.get(view.waiting[0].kind)
    if decide and (move := decide(mind)):
        return move
    # With nothing worth doing, let it pass if that is allowed, or part with as little as possible.
    if PASS in view.moves:
        return PASS
    return best(mind, view.moves, lambda move: -cost(mind, move)) or view.moves[0]


def _within_limit(view: View) -> View:
    """The view that a bot decides from: it applies nothing by hand, and plays only its share."""
    check_type("view", view, View, "game.view(game.to_move)")
    if view.seat is None or not view.moves:
        raise InputError(_("A bot needs the view of the seat that must decide."))
    if view.waiting[0].kind == Decision.BY_HAND:
        return replace(view, moves=(PASS,))
    if view.plays < MOST_PLAYS:
        return view
    return replace(view, moves=tuple(move for move in view.moves if move.verb != Verb.PLAY))


#: The bots by name, for the command line.
BOTS: dict[str, Bot] = {"random": random, "sensible": sensible}
