"""Exercises on the page: predict what happens, find the move, or follow a guided game."""

from collections.abc import Callable
from functools import partial

from htpy import Node, b, div, li, ol, ul

from ggt.cases.exercises import Choice, Exercise, Prediction, Puzzle, Walkthrough
from ggt.draw.table import Board, table_image
from ggt.game import Game, idle
from ggt.game.game import Policy
from ggt.screens.controls import Controls, folded, note, quiet, row
from ggt.screens.course import parts
from ggt.screens.screen import Screen
from ggt.screens.table.table import Table
from ggt.words.catalogue import _


def screen_of(loaded: Exercise) -> "ExerciseScreen":
    """The screen for an exercise of any kind."""
    if isinstance(loaded, Prediction):
        return PredictionScreen(loaded)
    if isinstance(loaded, Puzzle):
        return PuzzleScreen(loaded)
    assert isinstance(loaded, Walkthrough)
    return WalkthroughScreen(loaded)


class ExerciseScreen(Screen):
    """What the three kinds share: a verdict, and a memory of the first one."""

    public = ("first_try",)

    def __init__(self, loaded: Exercise) -> None:
        super().__init__()
        self.exercise = loaded
        #: Whether the first answer was right, or None until there is one.
        self.first_try: bool | None = None
        self.on_first_try: Callable[[], object] = lambda: None
        #: It takes the question's place, so that the table stays on a small screen.
        self._verdict: Node = None

    def frame(self, *content: Node) -> Node:
        """An exercise's box."""
        return div(".ggt-exercise", data_exercise=self.exercise.written.id)[content]

    def tell(self, kind: str, opening: str, text: Node, outcome: Game) -> None:
        """Give a verdict, with the way back to the lesson if it is a bad one."""
        loaded = self.exercise
        happened = parts.story(outcome.log[len(loaded.game.log) :], loaded.seat)
        more = folded(_("The question, and what happened"), (loaded.question, happened))
        review = kind == "bad" and loaded.section and parts.link(loaded.section)
        content = b[opening], " ", text, more, review
        self._verdict = note(content, kind, role="status", data_sight=True)

    def mark(self, right: bool, text: Node, outcome: Game) -> None:
        """Mark an answer."""
        kind, opening = ("good", _("Right!")) if right else ("bad", _("Not quite."))
        self.tell(kind, opening, text, outcome)
        self.count(right)

    def count(self, right: bool) -> None:
        """Remember an answer, if it is the first."""
        if self.first_try is None:
            self.first_try = right
            self.on_first_try()

    def seated_table(self, game: Game, others: Policy) -> Table:
        """A table on which the reader plays one seat, and a policy plays the rest."""
        seat = self.exercise.seat
        bots = {other: others for other in range(len(game.players)) if other != seat}
        return Table(game, seat, bots=bots)

    def __repr__(self) -> str:
        return f"<Exercise: {self.exercise.title}>"


class PredictionScreen(ExerciseScreen):
    """A question and its choices. The table comes alive once the reader has answered."""

    exercise: Prediction
    table: Table | None = None
    _chosen: Choice | None = None

    def body(self, ui: Controls) -> Node:
        """The question or the verdict, the choices and the position."""
        loaded, buttons = self.exercise, []
        for choice in loaded.choices:
            right, wrong = self._chosen and choice.right, choice is self._chosen
            label = f"✓ {choice.title}" if right else choice.title
            style = "right" if right else "wrong" if wrong else ""
            buttons.append(ui.button(label, partial(self._choose, choice), style, key=choice.title))
        position = (
            self.table.body(ui) if self.table else Board(loaded.game.view(loaded.seat)).html()
        )
        asked = self._verdict or note(parts.question(loaded, _("Predict")))
        return self.frame(asked, row(buttons), position)

    def still(self) -> Node:
        """The question, the choices and the position, without the answer."""
        loaded = self.exercise
        asked, choices = (
            parts.question(loaded, _("Predict")),
            [li[it.title] for it in loaded.choices],
        )
        return div[asked], ul[choices], table_image(loaded.game.view(loaded.seat))

    def _choose(self, choice: Choice) -> None:
        loaded, self._chosen = self.exercise, choice
        why = not choice.right and f"{choice.explanation} "
        self.mark(choice.right, (why, parts.answer(loaded)), loaded.outcome)
        if self.table is None:
            self.table = Table(loaded.outcome, loaded.seat)
            parts.show_the_point(self.table)


class PuzzleScreen(ExerciseScreen):
    """A goal, and a table on which the other seats answer at once."""

    exercise: Puzzle

    def __init__(self, loaded: Puzzle) -> None:
        super().__init__(loaded)
        self._start = self._attempt = loaded.attempt()
        self.table = self.seated_table(self._start, partial(idle.obliging, lines=loaded.opponents))
        self.table.on_change(self._moved)

    def body(self, ui: Controls) -> Node:
        """The goal or the verdict, the ways out of an attempt, and the table."""
        loaded, game = self.exercise, self._attempt
        ways = game != self._start and row(
            ui.button(_("Try again"), partial(self._put, self._start)),
            not loaded.solved(game) and ui.button(_("Show a solution"), self._show_solution),
            not self._verdict and quiet(_("Not there yet: play on.")),
        )
        asked = self._verdict or note(parts.question(loaded, _("Find the move")))
        return self.frame(div(".beside")[asked, ways or row()], self.table.body(ui))

    def still(self) -> Node:
        """The goal and the position, without a solution."""
        asked = parts.question(self.exercise, _("Find the move"))
        return div[asked], table_image(self._start.view(self.exercise.seat))

    def _show_solution(self) -> None:
        loaded = self.exercise
        self.count(False)
        self._put(loaded.solution)
        parts.show_the_point(self.table)
        self.tell("note", _("One solution."), parts.answer(loaded), loaded.solution)

    def _put(self, game: Game) -> None:
        self._attempt, self._verdict = game, None
        if game.history() != self.table.game.history():
            self.table.show(game)

    def _moved(self, game: Game) -> None:
        loaded = self.exercise
        looking_back = game.leads_to(self._attempt)
        playing_on = self._attempt.leads_to(game) and loaded.finished(self._attempt)
        if looking_back or playing_on:
            return
        answered = loaded.respond(game)
        self._put(answered)
        why = loaded.explain(answered)
        if loaded.finished(answered):
            right = loaded.solved(answered)
            text = parts.answer(loaded) if right else why or _("That did not reach the goal.")
            self.mark(right, text, answered)
            parts.show_the_point(self.table)
        elif why:  # the goal may be lost already, so do not wait for the turn's end to say so
            self.tell("note", _("Careful."), why, answered)


class WalkthroughScreen(ExerciseScreen):
    """A table with a coach, who keeps the game on its one line."""

    exercise: Walkthrough

    def __init__(self, loaded: Walkthrough) -> None:
        super().__init__(loaded)
        self.table = self.seated_table(loaded.game, loaded.next_move)
        self.table.on_change(self._moved)
        self._strayed = False

    def body(self, ui: Controls) -> Node:
        """The coach's note, which stays in sight, over the table."""
        loaded, game, asked = self.exercise, self.table.game, None
        done, total = loaded.steps_done(game), len(loaded.steps)
        if done == total:
            words = note(loaded.answer or _("Right!"), "good")
            onward = ui.button(_("Play again"), partial(self._go, 0))
        else:
            step, opening = loaded.steps[done], loaded.question if done == 0 else ""
            if self._strayed:
                opening = _("That is legal, but this story goes another way.")
            text = quiet(f"{done + 1}/{total}"), " ", b[opening], " ", step.note
            words, advance = (
                note(text, "bad" if self._strayed else "note"),
                partial(self._go, done + 1),
            )
            if step.mine:
                asked, onward = (
                    loaded.next_move(game),
                    ui.button(_("Do it for me"), advance, occasion=done),
                )
            else:
                onward = ui.button(_("Continue"), advance, "main")
        coach = div(".beside.coach", aria_live="polite")[words, row(onward)]
        return self.frame(coach, self.table.body(ui, coached=True, asked=asked))

    def still(self) -> Node:
        """The opening position, and the coach's lines to read."""
        loaded = self.exercise
        notes = ol[[li[step.note] for step in loaded.steps]]
        return (
            div[parts.question(loaded, _("Guided game"))],
            table_image(loaded.game.view(loaded.seat)),
            folded(_("Read the story instead (it gives the game away)"), notes),
        )

    def _go(self, done: int) -> None:
        game = self.exercise.steps[done - 1].after if done else self.exercise.game
        self.table.show(game)
        self._moved(game)

    def _moved(self, game: Game) -> None:
        loaded = self.exercise
        done = loaded.steps_done(game)
        strayed = done < len(loaded.steps) and not loaded.follows(game)
        if strayed:
            self._go(done)
        elif done == len(loaded.steps):
            self.count(True)
        self._strayed = strayed
