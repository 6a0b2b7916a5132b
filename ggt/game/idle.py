"""Policies for `Game.play_until` that change as little as they can. None means "stop here"."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ggt.rules.cards import MESA_TIMINGS
from ggt.rules.effects import BLANK
from ggt.rules.hooks import converter
from ggt.rules.mesa import OPEN
from ggt.rules.moves import PASS, Move
from ggt.rules.terms import Effect, Verb
from ggt.rules.turn import DRAW, END, REFUSE

if TYPE_CHECKING:
    from ggt.game.game import Game


#: The moves that take a turn or the Mesa onward and do nothing else.
_ONWARD = (OPEN, END, Move(Verb.PLACE, BLANK, 0))


def first_legal(game: "Game", wanted: Iterable[Move]) -> Move | None:
    """The first of some moves that is on the menu."""
    moves = game.moves()
    return next((move for move in wanted if move in moves), None)


def forced_pass(game: "Game") -> Move | None:
    """The pass of a seat that was asked only so that the question would give nothing away."""
    return PASS if game.moves() == (PASS,) else None


def unwritten(game: "Game") -> Move | None:
    """The move that goes without saying: declining a reaction, or the only way out of a step."""
    if game.resting:
        return None
    moves = game.moves()
    return PASS if PASS in moves else moves[0] if len(moves) == 1 else None


def harmless(game: "Game") -> Move | None:
    """A move that does nothing to anyone. Blanks are spent before the cards that matter."""
    if not game.resting:
        return unwritten(game)
    draws = [DRAW] if game.state.pile[:1] == [BLANK] else []
    places = [move for move in game.moves() if move.verb == Verb.PLACE and _inert(game, move)]
    return first_legal(game, [*_ONWARD, *draws, *places])


def obliging(game: "Game", lines: Iterable[str] = ()) -> Move:
    """The first of the lines that is legal now. Otherwise it declines, or makes any move at all."""
    for line in lines:
        if game.why_not(line) is None:
            return game.resolve(line)
    places = [move for move in game.moves() if move.verb == Verb.PLACE]
    return first_legal(game, [PASS, *_ONWARD, REFUSE, *places]) or game.moves()[0]


def _inert(game: "Game", place: Move) -> bool:
    """Whether a card that is placed this way will do nothing when it is opened."""
    card, end, _owner = place.face
    acts = place.side.timing in MESA_TIMINGS and place.side.effect != Effect.BLANK
    return bool(card.clue) or not (acts or converter(game.state, card, end) is not None)
