"""Widgets for writing lessons, beside `ggt.table` and `ggt.exercise`."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from ggt.cases.exercises import Source, load_exercise
from ggt.errors import InputError
from ggt.game import Game
from ggt.rules.terms import Decision
from ggt.screens.course.contents import Contents
from ggt.screens.course.exam import Exam
from ggt.screens.course.gallery import Gallery
from ggt.screens.course.mesa_order import MesaOrder
from ggt.screens.table.timeline import At
from ggt.widgets.host import Panel
from ggt.words.catalogue import _
from ggt.words.notation import read_move

__all__ = ["arrange", "contents", "exam", "pick"]

_SECONDS_BETWEEN_LOOKS = 2


def contents() -> Panel:
    """The lessons, with what the reader has done in each and a way to reset it."""
    screen = Contents()
    panel = Panel(screen)

    def keep_up() -> None:
        """Lessons run in other kernels, so only the store can tell that one has been done."""
        if panel.comm is not None:
            screen.refresh()
            asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_LOOKS, keep_up)

    with suppress(RuntimeError):  # outside a kernel there is no loop, and nobody to show
        keep_up()
    return panel


def arrange(game: Game, choices: Sequence[str] = ()) -> Panel:
    """The cards of a Mesa, to turn and to reorder, with what opening them leads to.

    Args:
        game: A game that is about to open its Mesa.
        choices: The moves that players make when they must choose, such as "Ana: lose Kurt".
    """
    if not isinstance(game, Game) or game.decision != Decision.OPENING:
        raise InputError(_("This needs a game that is about to open its Mesa."))
    lines = (
        list(choices)
        if isinstance(choices, Iterable) and not isinstance(choices, str)
        else [choices]
    )
    for line in lines:
        read_move(str(line), game.state, game.menu())
    return Panel(MesaOrder(game.copy(), lines))


def pick(games: Mapping[str, Game], *, at: At = None) -> Panel:
    """A table with a button for each game. `at` is where each opens, as for `ggt.table`."""
    given = games.values() if isinstance(games, Mapping) else ()
    if not given or not all(isinstance(game, Game) for game in given):
        raise InputError(_("Give the games as a dict, from each button's label to its game."))
    return Panel(Gallery({str(label): game.copy() for label, game in games.items()}, at))


class ExamPanel(Panel):
    """An exam's score."""

    screen: Exam

    def ask(self, source: Source = None, /, **keys: Any) -> Panel:
        """An exercise, as from `ggt.exercise`, whose first answer counts."""
        return Panel(self.screen.add(load_exercise(source, **keys)))


def exam() -> ExamPanel:
    """An exam with no questions yet. `ask` adds one, and the exam itself shows the score."""
    return ExamPanel(Exam())
