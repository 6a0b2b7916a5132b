"""Every line of every puzzle that is marked right does what its question asks, in plain words."""

import pytest

from ggt.course.exercises import Puzzle, load_exercise, shipped_exercises
from ggt.lab.goals import Goal
from ggt.lab.playouts import Attempt, falls
from ggt.rules.position import essence


def hand(game, seat=0):
    return [str(card) for card in game.state.hands[seat]]


def happened(game, kind):
    return [event for event in game.log if event.kind == kind]


def nobody_dies(game):
    return not happened(game, "died")


def wins_this_turn(game):
    return game.winner == "teens" and len(happened(game, "turn")) == 1


#: Each question as a test of the game, written without looking at the puzzle's own goal.
ASKED = {
    "start-safe-card": nobody_dies,
    "setup-no-spare-deaths": nobody_dies,
    "turn-two-actions": lambda game: "red" in hand(game) and game.state.lanterns[3] == "lit",
    "turn-take-a-clue": lambda game: hand(game).count("red") == 3,
    "mesa-defuse": lambda game: nobody_dies(game) and happened(game, "bomb_defused"),
    "bluff-threatened": nobody_dies,
    "death-pick-the-vest": nobody_dies,
    "death-sacrifice": lambda game: 1 not in game.state.out,
    "capture-which-clues": lambda game: (
        happened(game, "capture_failed") and len(hand(game)) == 5 and "joker" in hand(game)
    ),
    "capture-take-the-mask": wins_this_turn,
    "capture-o-pneu": wins_this_turn,
    "monster-which-to-show": lambda game: 1 in game.state.out and not happened(game, "placed"),
    "monster-loira": nobody_dies,
    "suspects-one-accusation": lambda game: any(
        event.whom.player == "Caio" for event in happened(game, "played")
    ),
}
PUZZLES = [name for name, written in shipped_exercises().items() if "goal" in written.fields]


def right_answers(puzzle):
    """The games that are marked right, over all of the reader's moves and blind picks."""
    waiting, seen = [puzzle.attempt()], set()
    while waiting:
        game = waiting.pop()
        key = essence(game.state), *game.state.pile, frozenset(event.kind for event in game.log)
        if key in seen:
            continue
        seen.add(key)
        if puzzle.solved(game):
            yield game
        elif not puzzle.finished(game):
            here = Attempt.begin(game, Goal(lambda _game: False, "game", game))
            for move in game.moves():
                waiting += [puzzle.respond(fall.attempt.game) for fall in falls(here, move)]


@pytest.mark.parametrize("name", PUZZLES)
def test_no_line_passes_that_should_not(name):
    puzzle = load_exercise(name)
    assert isinstance(puzzle, Puzzle)
    passed = list(right_answers(puzzle))
    assert passed
    assert [[*map(str, game.history())] for game in passed if not ASKED[name](game)] == []
