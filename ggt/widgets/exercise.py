"""Exercises on the page: predict what happens, find the move, or follow a guided game."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets
import traitlets

from ggt.cases.exercises import (
    Exercise,
    Prediction,
    Puzzle,
    Source,
    Walkthrough,
    load_exercise,
)
from ggt.draw.svg import escape
from ggt.game import Game
from ggt.game.idle import obliging
from ggt.rules.moves import Move
from ggt.rules.view import View
from ggt.widgets import exercise_parts as parts
from ggt.widgets.base import Panel
from ggt.widgets.table import Table, table
from ggt.words.catalogue import _


def exercise(source: Source = None, /, **keys: Any) -> "ExercisePanel":
    """A position, a question and a goal, which the engine marks.

    Args:
        source: The id of one of the course's exercises, or your own as TOML text, as the path of
            a file or as a dict. docs/exercises.md describes the format.
        **keys: Keys of that format, which add to those of the source or replace them.
    """
    loaded = load_exercise(source, **keys)
    if isinstance(loaded, Prediction):
        return PredictionPanel(loaded)
    if isinstance(loaded, Puzzle):
        return PuzzlePanel(loaded)
    assert isinstance(loaded, Walkthrough)
    return WalkthroughPanel(loaded)


class ExercisePanel(Panel):
    """What the three kinds share: a verdict, and a memory of the first one."""

    #: Whether the first answer was right, or None until there is one.
    first_try = traitlets.Bool(None, allow_none=True)

    def __init__(self, loaded: Exercise) -> None:
        super().__init__()
        self.add_class("ggt-exercise")
        if loaded.written.id.isascii() and loaded.written.id.replace("-", "").isalnum():
            self.add_class(f"ggt-exercise-{loaded.written.id}")
        self.exercise = loaded
        self.asked = parts.html()
        self.verdict = parts.html()
        self.review = parts.Links()

    def tell(self, kind: str, opening: str, text: str, outcome: Game) -> None:
        """Show a verdict in the question's place, so that the table stays on a small screen."""
        loaded = self.exercise
        happened = parts.story(parts.since(loaded.game, outcome), loaded.seat)
        more = parts.folded(
            _("The question, and what happened"), escape(loaded.question) + happened
        )
        self.verdict.value = parts.box(kind, f"<b>{escape(opening)}</b> {text}{more}")
        parts.show(self.asked, False)
        parts.show(self.verdict, True)

    def mark(self, right: bool, text: str, outcome: Game) -> None:
        """Mark an answer, with the way back to the lesson if it is a wrong one."""
        kind, opening = ("good", _("Right!")) if right else ("bad", _("Not quite."))
        self.tell(kind, opening, text, outcome)
        section = self.exercise.section
        self.review.set(parts.link(section) if section and not right else "")
        if self.first_try is None:
            self.first_try = right

    def unmark(self) -> None:
        """Take the verdict away, and bring the question back."""
        self.verdict.value = ""
        parts.show(self.verdict, False)
        parts.show(self.asked, True)
        self.review.set("")

    def seated_table(self, others: Callable[[View], Move]) -> Table:
        """A table on which the reader plays one seat, and a function plays the rest."""
        game, seat = self.exercise.game, self.exercise.seat
        bots = {other: others for other in range(len(game.players)) if other != seat}
        return table(game, seat, bots=bots)

    def __repr__(self) -> str:
        return f"<Exercise: {self.exercise.title}>"


class PredictionPanel(ExercisePanel):
    """A question and its choices. The table comes alive once the reader has answered."""

    exercise: Prediction

    def __init__(self, loaded: Prediction) -> None:
        super().__init__(loaded)
        self.table: Table | None = None
        self.buttons = [
            parts.button(choice.title, partial(self.choose, number), self)
            for number, choice in enumerate(loaded.choices)
        ]
        self.asked.value = parts.box("box", self._question() + parts.hint(loaded))
        self.unmark()
        self._top = (self.asked, self.verdict, parts.row([*self.buttons, self.review]))
        self.children = (*self._top, parts.html(parts.picture(loaded.game, loaded.seat)))

    def _question(self) -> str:
        return parts.question(self.exercise, _("Predict"))

    def choose(self, number: int) -> None:
        """Answer with one of the choices, and have the position played out."""
        loaded, choice = self.exercise, self.exercise.choices[number]
        for button, each in zip(self.buttons, loaded.choices, strict=True):
            button.button_style = "success" if each.right else "danger" if each is choice else ""
            button.description = f"✓ {each.title}" if each.right else each.title
        why = "" if choice.right else escape(choice.explanation)
        self.mark(choice.right, f"{why} {parts.answer(loaded)}", loaded.outcome)
        if self.table is None:
            self.table = table(loaded.outcome, loaded.seat)
            parts.show_the_point(self.table)
            self.children = (*self._top, self.table)

    def still(self) -> str:
        """The question, the choices and the position, without the answer."""
        loaded = self.exercise
        choices = "".join(f"<li>{escape(choice.title)}</li>" for choice in loaded.choices)
        picture = parts.picture(loaded.game, loaded.seat)
        return f"<p>{self._question()}</p><ul>{choices}</ul>{parts.hint(loaded)}{picture}"


class PuzzlePanel(ExercisePanel):
    """A goal, and a table on which the other seats answer at once."""

    exercise: Puzzle

    def __init__(self, loaded: Puzzle) -> None:
        super().__init__(loaded)
        self.table = self.seated_table(lambda _view: obliging(self.table.game, loaded.opponents))
        self.again = parts.button(_("Try again"), self.restart, self)
        self.give_up = parts.button(_("Show a solution"), self.show_solution, self)
        self.nudge = ipywidgets.Label(_("Not there yet: play on."))
        self.asked.value = parts.box("box", self._question() + parts.hint(loaded))
        side = {"flex": "0 0 12.5em", "justify_content": "center"}
        buttons = ipywidgets.VBox([self.nudge, self.again, self.give_up], layout=side)
        top = ipywidgets.HBox([self.asked, self.verdict, buttons])
        self.children = (top, self.review, self.table)
        self.restart()
        self.table.on_change(self.guard(self._moved))

    def _question(self) -> str:
        return parts.question(self.exercise, _("Find the move"))

    def restart(self) -> None:
        """Go back to the question."""
        self._put(self.exercise.attempt())

    def show_solution(self) -> None:
        """Play one line that reaches the goal."""
        loaded = self.exercise
        if self.first_try is None:
            self.first_try = False
        self._put(loaded.solution)
        parts.show_the_point(self.table)
        self.tell("box", _("One solution."), parts.answer(loaded), loaded.solution)

    def _put(self, game: Game) -> None:
        self._attempt = game
        self.unmark()
        begun, finished = game != self.exercise.attempt(), self.exercise.finished(game)
        parts.show(self.nudge, begun and not finished)
        parts.show(self.again, begun)
        parts.show(self.give_up, begun and not self.exercise.solved(game))
        if game.history() != self.table.game.history():
            self.table.show(game)

    def _moved(self, game: Game) -> None:
        loaded, now, before = self.exercise, game.history(), self._attempt.history()
        looking_back = now == before[: len(now)]
        playing_on = now[: len(before)] == before and loaded.finished(self._attempt)
        if looking_back or playing_on:
            return
        answered = loaded.respond(game)
        self._put(answered)
        why = escape(loaded.explain(answered))
        if loaded.solved(answered):
            self.mark(True, parts.answer(loaded), answered)
        elif loaded.finished(answered):
            self.mark(False, why or escape(_("That did not reach the goal.")), answered)
        else:
            if why:  # the goal may be lost already, so do not wait for the turn's end to say so
                self.tell("box", _("Careful."), why, answered)
                parts.show(self.nudge, False)
            return
        parts.show_the_point(self.table)

    def still(self) -> str:
        """The goal and the position, without a solution."""
        loaded = self.exercise
        picture = parts.picture(loaded.attempt(), loaded.seat)
        return f"<p>{self._question()}</p>{parts.hint(loaded)}{picture}"


class WalkthroughPanel(ExercisePanel):
    """A table with a coach, who keeps the game on its one line."""

    exercise: Walkthrough

    def __init__(self, loaded: Walkthrough) -> None:
        super().__init__(loaded)
        self.table = self.seated_table(lambda _view: loaded.next_move(self.table.game))
        self.table.add_class("ggt-coached")
        self.coach = parts.html()
        self.onward = parts.button("", self.advance, self)
        self.onward.add_class("ggt-onward")
        self.onward.layout.flex = "0 0 9em"
        bar = {"align_items": "center", "min_height": "66px"}
        self.children = (ipywidgets.HBox([self.coach, self.onward], layout=bar), self.table)
        self._moved(self.table.game)
        self.table.on_change(self.guard(self._moved))

    def advance(self) -> None:
        """Play the step that the coach has announced or, at the end, start again."""
        self._go(self.exercise.steps_done(self.table.game) + 1)

    def _go(self, done: int) -> None:
        loaded = self.exercise
        game = loaded.steps[done - 1].after if 0 < done <= len(loaded.steps) else loaded.game
        self.table.show(game)
        self._moved(game)

    def _moved(self, game: Game) -> None:
        loaded = self.exercise
        done = loaded.steps_done(game)
        if done == len(loaded.steps):
            self.coach.value = parts.box("good", escape(loaded.answer or _("Right!")))
            self.onward.description, self.onward.button_style = _("Play again"), ""
            self.first_try = True
        elif loaded.follows(game):
            self._coach(done, "box", loaded.question if done == 0 else "")
        else:
            self._go(done)
            self._coach(done, "bad", _("That is legal, but this story goes another way."))

    def _coach(self, done: int, kind: str, opening: str) -> None:
        steps = self.exercise.steps
        count = f'<span class="ggt-soft">{done + 1}/{len(steps)}</span>'
        text = f"{count} <b>{escape(opening)}</b> {escape(steps[done].note)}"
        self.coach.value = parts.box(kind, text)
        self.onward.description = _("Do it for me") if steps[done].mine else _("Continue")
        self.onward.button_style = "" if steps[done].mine else "primary"

    def still(self) -> str:
        """The opening position, and the coach's lines to read."""
        loaded = self.exercise
        notes = "".join(f"<li>{escape(step.note)}</li>" for step in loaded.steps)
        asked = parts.question(loaded, _("Guided game"))
        story = parts.folded(
            _("Read the story instead (it gives the game away)"), f"<ol>{notes}</ol>"
        )
        return f"<p>{asked}</p>{parts.picture(loaded.game, loaded.seat)}{story}"
