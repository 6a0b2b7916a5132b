"""The three bots. A bot is a function from one seat's view to one of that view's moves."""

from collections.abc import Callable

from ggt.analysis.bots.beliefs import Beliefs
from ggt.analysis.bots.habits import habit, within_limit
from ggt.analysis.bots.luck import roll
from ggt.analysis.bots.thought import think
from ggt.errors import InputError
from ggt.rules.moves import Move
from ggt.rules.view import View
from ggt.words.arguments import check_type
from ggt.words.catalogue import _

Bot = Callable[[View], Move]


def random(view: View) -> Move:
    """Play any legal move, each as likely as the next."""
    view = deciding(view)
    return view.moves[roll(view, len(view.moves))]


def sensible(view: View) -> Move:
    """Play as a sensible person does.

    It gathers one colour, keeps its Máscara, bluffs only what could be true, calls a claim that it
    knows is false, and does not aim a kill at its own side. It neither talks nor plans ahead.
    """
    return habit(Beliefs(deciding(view)))


def thinking(view: View) -> Move:
    """Deduce, weigh the claims, and look ahead.

    It tries its moves in games that it could not tell from this one, and plays the move that leaves
    its side the best chance. Its work is counted, not timed, so a view always gets the same move.
    """
    return think(Beliefs(deciding(view)))


def deciding(view: View) -> View:
    """The view with the moves that a bot may choose from. Any other argument is refused."""
    check_type("view", view, View, "game.view(game.to_move)")
    if view.seat is None or not view.moves:
        raise InputError(_("A bot needs the view of the seat that must decide."))
    return within_limit(view)


#: The bots by name, the weakest first.
BOTS: dict[str, Bot] = {"random": random, "sensible": sensible, "thinking": thinking}
