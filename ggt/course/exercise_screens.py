"""Exercises on the page: predictions, puzzles and guided games."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from htpy import Node, a, b, div, em, li, ol, p, span, sup, ul

from ggt.course.exercises import (
    Choice,
    Exercise,
    Prediction,
    Progress,
    Puzzle,
    Source,
    Standing,
    Walkthrough,
    load_exercise,
    progress_of,
)
from ggt.course.explanations import Account, fact, refused_lines
from ggt.course.lessons import LessonPart
from ggt.game import idle
from ggt.game.deduction import suspects
from ggt.game.expectations import Check
from ggt.game.game import Game, Policy
from ggt.game.scenarios import compare_expected
from ggt.text.catalogue import _
from ggt.ui.controls import Controls, note, quiet, row
from ggt.ui.dock import Extras, caption, sheet
from ggt.ui.prose import folded, suspects_html
from ggt.ui.screen import Screen, hosted
from ggt.ui.story import CLOCKWORK, log_html, weight
from ggt.ui.table import Table


class Marking(NamedTuple):
    """What came of an answer: "good", "note" or "bad", in a line, and then at length."""

    kind: str
    line: Node
    why: Node


def exercise(source: Source = None, /, **keys: Any) -> Any:
    """A position, a question and a goal, which the engine marks.

    Args:
        source: The id of one of the course's exercises, or your own as TOML text, as the path of
            a file or as a dict. docs/exercises.md describes the format. A game gives the position.
        **keys: Keys of that format, which add to those of the source or replace them.
    """
    return hosted(screen_of(load_exercise(source, **keys)))


def screen_of(loaded: Exercise, in_exam: bool = False) -> "ExerciseScreen":
    """The screen for an exercise of any kind, as the reader left it."""
    progress = progress_of(loaded, in_exam)
    if isinstance(loaded, Prediction):
        return PredictionScreen(loaded, progress)
    if isinstance(loaded, Puzzle):
        return PuzzleScreen(loaded, progress)
    assert isinstance(loaded, Walkthrough)
    return WalkthroughScreen(loaded, progress)


class ExerciseScreen(Screen):
    """What the three kinds share: a verdict, and a record that they keep in step with.

    A subclass gives `content` and `restore`, and calls `remember` after each change.
    """

    public = ("first_try",)

    def __init__(self, loaded: Exercise, progress: Progress) -> None:
        super().__init__()
        self.exercise, self.progress = loaded, progress
        self.on_answer: Callable[[], object] = lambda: None
        #: In an exam, takes the reader to the first question that is left.
        self.onward: Callable[[], object] | None = None
        #: What stands before its title in place of its kind, such as its number in an exam.
        self.label = ""
        #: The verdict takes the question's place. The sheet holds the hint, or the reasons.
        self._verdict: Marking | None = None
        self._sheet_open = False
        self._standing = progress.standing
        self.restore(self._standing)

    @property
    def first_try(self) -> bool | None:
        """Whether the first answer was right, or None until there is one."""
        return self.progress.standing.first_try

    def content(self, ui: Controls) -> Node:
        """What is in the exercise's box."""
        raise NotImplementedError

    def restore(self, standing: Standing) -> None:
        """Take up what was remembered, or as much of it as still fits the exercise."""
        raise NotImplementedError

    def remember(self, right: bool | None = None, done: bool = False, **state: object) -> None:
        """Store what is shown. No tab overwrites a first answer, or undoes being done."""
        if right is not None and self.first_try is None:
            state["first_try"] = right
        self.progress.update(**state, **({"done": True} if done else {}))
        self._standing = self.progress.standing
        if right is not None:
            self.on_answer()

    def body(self, ui: Controls) -> Node:
        """The exercise's box, after any change that another tab or a reset has made."""
        if (standing := self.progress.standing) != self._standing:
            self._standing = standing
            self.restore(standing)
        name = self.exercise.written.id
        box = div(".ggt-exercise", id=self.exercise.shipped and name, data_exercise=name)
        return box[self.content(ui), note(self.progress.problem, "bad")]

    def handle(self, event: Mapping[str, Any]) -> None:
        """Catch up first, so that a tab which was left behind cannot undo what another did."""
        if self.progress.standing != self._standing:
            self.repaint()
            self.on_answer()
        super().handle(event)

    def tell(self, kind: str, opening: str, line: Node, why: Node, outcome: Game) -> None:
        """Give a verdict. A "bad" one links back to the lesson."""
        loaded = self.exercise
        happened = bool(events := list(loaded.events(outcome))) and log_html(events)
        review = kind == "bad" and loaded.section and lesson_link(loaded.section)
        reasons = p(".quiet")[loaded.question], why, happened, review
        self._verdict, self._sheet_open = Marking(kind, (b[opening], " ", line), reasons), False

    def mark(self, right: bool, line: Node, why: Node, outcome: Game) -> None:
        """Give the verdict that an answer is right, or that it is wrong."""
        kind, opening = ("good", _("Right!")) if right else ("bad", _("Not quite."))
        self.tell(kind, opening, line, why, outcome)

    def extras(self, ui: Controls, asked: Node, tool: Node = None) -> Extras:
        """For the table: the question with its hint, or the verdict with its reasons."""
        verdict, toggle = self._verdict, partial(setattr, self, "_sheet_open", not self._sheet_open)
        label, more = (_("Why?"), verdict.why) if verdict else (_("Hint"), self.exercise.hint)
        return Extras(
            caption(verdict.line, verdict.kind) if verdict else caption(asked),
            tools=(more and ui.button(label, toggle), tool),
            sheet=self._sheet_open and more and sheet(ui, label, more, toggle),
        )

    def way_on(self, ui: Controls) -> Node:
        """In an exam, the button that follows an answer."""
        answered = self.onward and self.first_try is not None
        return answered and ui.button(_("Go on"), self.onward, "main")

    def seated_table(self, game: Game, others: Policy) -> Table:
        """A table on which the reader plays one seat, and a policy plays the rest."""
        seat = self.exercise.seat
        bots = {other: others for other in range(len(game.players)) if other != seat}
        return Table(game, seat, bots=bots, branches=False)

    def __repr__(self) -> str:
        return f"<Exercise: {self.exercise.title}>"


class PredictionScreen(ExerciseScreen):
    """A question and its choices. Once the reader has answered, the table plays it out."""

    exercise: Prediction

    def __init__(self, loaded: Prediction, progress: Progress) -> None:
        self.table = Table(loaded.game, loaded.seat)
        self.table.on_change(self._moved)
        super().__init__(loaded, progress)

    def content(self, ui: Controls) -> Node:
        """The question or the verdict, the choices and the position."""
        loaded, verdict, buttons = self.exercise, self._verdict, []
        for choice in loaded.choices:
            right, wrong = self._chosen and choice.right, choice is self._chosen
            label = f"✓ {choice.title}" if right else choice.title
            style = "right" if right else "wrong" if wrong else "" if self._chosen else "choice"
            buttons.append(ui.button(label, partial(self._choose, choice), style, key=choice.title))
        after = self.way_on(ui) or (
            self._chosen and ui.button(_("Ask me again"), partial(self._choose, None))
        )
        if loaded.on_table:
            extras = self.extras(ui, self._asked(), after)
            choices = None if self._explored else buttons
            return self.table.body(ui, extras._replace(choices=choices, frozen=not self._chosen))
        if verdict:
            said = note((verdict.line, folded(_("Why?"), verdict.why)), verdict.kind, role="status")
        else:
            said = note((self._asked(), loaded.hint and folded(_("Hint"), loaded.hint)))
        return said, row(buttons, after)

    def still(self) -> Node:
        """The question, the choices and the position, without the answer."""
        loaded, titles = self.exercise, [choice.title for choice in self.exercise.choices]
        if not loaded.on_table:
            return div[self._asked()], ul[[li[title] for title in titles]]
        choices = div(".prompt")[div(".row")[[span(".button.choice")[title] for title in titles]]]
        dock = caption(self._asked()), div(".news"), choices
        return Table(loaded.game, loaded.seat).still(f"{loaded.question} {'; '.join(titles)}", dock)

    def restore(self, standing: Standing) -> None:
        """Show the choice that was picked, if it is still offered, and the table as it was left."""
        picked = (choice for choice in self.exercise.choices if choice.id == standing.choice)
        self._show(next(picked, None))
        self._explored = bool(self._chosen) and self.table.reopen(standing.table)

    def _asked(self) -> Node:
        kind = _("Question") if self.exercise.plain else _("Predict")
        return _question_html(self.exercise, self.label or kind)

    def _choose(self, choice: Choice | None) -> None:
        self._show(choice)
        if choice:
            self.remember(choice.right, done=True, choice=choice.id, table=None)
        else:
            self.remember(choice=None, table=None)

    def _moved(self, _game: Game) -> None:
        self._explored = True
        self.remember(table=self.table.stored())

    def _show(self, choice: Choice | None) -> None:
        loaded, table = self.exercise, self.table
        self._chosen, self._verdict, self._explored = choice, None, False
        self._sheet_open = False
        if choice is None:
            table.show(loaded.game)
            return
        (right,) = (other for other in loaded.choices if other.right)
        refused = dict(refused_lines(loaded.outcome, [*choice.checks, *right.checks]))
        line = ("" if choice.right else choice.explanation) or loaded.answer
        why: list[Node] = [p[_answer_html(loaded)]]
        if choice.checks and not line:
            told = loaded.account(choice.checks)
            line, why = told.found, [*why, _account_html(told, _("You expected:"))]
        else:
            why += [div[_("{0} is not allowed.").format(move)] for move in refused]
        why.append(_deduction_html(loaded.outcome, right.checks))
        self.mark(choice.right, line, why, loaded.outcome)
        table.show(loaded.outcome)
        if refused and not choice.right:
            table.show_refusal(next(iter(refused.values())))
        else:
            _show_the_point(table)


class PuzzleScreen(ExerciseScreen):
    """A goal, and a table on which the other seats answer at once."""

    exercise: Puzzle

    def __init__(self, loaded: Puzzle, progress: Progress) -> None:
        self.exercise, self._start = loaded, loaded.attempt()
        self.table = self.seated_table(self._start, partial(idle.obliging, lines=loaded.opponents))
        self.table.on_change(self._moved)
        super().__init__(loaded, progress)

    def content(self, ui: Controls) -> Node:
        """The table, with the goal or the verdict, and the ways out of an attempt."""
        loaded, game = self.exercise, self._attempt
        solved, tried = loaded.solved(game), game != self._start
        ended = loaded.finished(game) and self.table.line.end == game
        again = partial(self._play, self._start) if tried else None
        retry = ui.button(_("Try again"), again, "move" if ended and not solved else "")
        give_up = partial(self._play, loaded.solution, True)
        if solved and self.onward:
            retry = self.way_on(ui)
        ways = tried and not solved and (ui.button(_("Show a solution"), give_up), self.way_on(ui))
        extras = self.extras(ui, self._asked(), (solved or not ended) and retry)
        if ended and not solved:
            return self.table.body(ui, extras._replace(choices=(retry, ways)))
        return self.table.body(ui, extras._replace(menu=ways))

    def still(self) -> Node:
        """The goal and the position, without a solution."""
        loaded = self.exercise
        return Table(self._start, loaded.seat).still(loaded.question, caption(self._asked()))

    def restore(self, standing: Standing) -> None:
        """Judge the stored attempt again or, if its moves do not fit, go to the start."""
        loaded, table = self.exercise, self.table
        if not (table.reopen(standing.table) and self._start.leads_to(table.line.end)):
            table.go_on(self._start)
        marked = (frame.game for frame in table.line.frames if loaded.finished(frame.game))
        self._judge(next(marked, table.line.end), standing.solution)

    def _asked(self) -> Node:
        return _question_html(self.exercise, self.label or _("Find the move"))

    def _moved(self, _game: Game) -> None:
        loaded, end = self.exercise, self.table.line.end
        if self._attempt.leads_to(end) and (end == self._attempt or loaded.finished(self._attempt)):
            self.remember(table=self.table.stored())  # looking back, or playing on
        else:
            self._play(loaded.respond(end))

    def _play(self, game: Game, solution: bool = False) -> None:
        loaded, right = self.exercise, None
        if game.history() != self.table.game.history() or game != self.table.line.end:
            self.table.go_on(game)
        self._judge(game, solution)
        if loaded.finished(game):
            _show_the_point(self.table)
            right = loaded.solved(game) and not solution
        self.remember(right, bool(right), solution=solution, table=self.table.stored())

    def _judge(self, game: Game, solution: bool) -> None:
        loaded = self.exercise
        self._attempt, self._verdict, self._sheet_open = game, None, False
        why = loaded.explain(game)
        counted = _deduction_html(game, compare_expected(game, loaded.goal))
        if solution and loaded.solved(game):
            self.tell(
                "note", _("One solution."), loaded.answer, (_answer_html(loaded), counted), game
            )
        elif loaded.solved(game):
            self.mark(True, loaded.answer, (_answer_html(loaded), counted), game)
        elif loaded.finished(game):
            failed = next(check for check in compare_expected(game, loaded.goal) if not check.met)
            line = fact(game, failed, failed.actual)
            told = _account_html(loaded.account(game), _("The goal, not reached:"))
            if failed.key == "suspects":  # the goal itself would say who it is
                line, told = _("You cannot be sure of it yet."), None
            self.mark(False, why or line, (told, counted), game)
        elif why:  # the goal may be lost already, so do not wait for the turn's end to say so
            self.tell("note", _("Careful."), why, None, game)


class WalkthroughScreen(ExerciseScreen):
    """A table with a coach, who keeps the game on its one line."""

    exercise: Walkthrough

    def __init__(self, loaded: Walkthrough, progress: Progress) -> None:
        self.exercise = loaded
        self.table = self.seated_table(loaded.game, loaded.next_move)
        self.table.on_change(self._moved)
        super().__init__(loaded, progress)

    def content(self, ui: Controls) -> Node:
        """The table, with the coach's note. Next goes on, where it is not the reader's move."""
        loaded, game = self.exercise, self.table.game
        done, total = loaded.steps_done(game), len(loaded.steps)
        if done == total:
            again = ui.button(_("Play again"), partial(self._go, 0))
            return self.table.body(ui, Extras(caption(loaded.answer or _("Right!"), "good"), again))
        step, opening = loaded.steps[done], loaded.question if done == 0 else ""
        if self._strayed:
            opening = _("That is legal, but this story goes another way.")
        text = (
            quiet(f"{done + 1}/{total}"),
            " ",
            b[opening] if self._strayed else opening,
            " ",
            _with_quiet_pages(step.note),
        )
        advance = partial(self._go, done + 1)
        extras = Extras(
            caption(text, "bad" if self._strayed else ""),
            tools=ui.button(_("Do it for me"), advance if step.mine else None, occasion=done),
            asked=loaded.next_move(game) if step.mine else None,
            onward=None if step.mine else advance,
        )
        return self.table.body(ui, extras)

    def body(self, ui: Controls) -> Node:
        """The guided game, over its coach's lines."""
        return super().body(ui), self._script()

    def _script(self) -> Node:
        notes = ol[[li[step.note] for step in self.exercise.steps]]
        return folded(_("Read the story instead (it gives the game away)"), notes)

    def still(self) -> Node:
        """The opening position, and the coach's lines to read."""
        loaded = self.exercise
        asked = caption(_question_html(loaded, _("Guided game")))
        return Table(loaded.game, loaded.seat).still(loaded.question, asked), self._script()

    def restore(self, standing: Standing) -> None:
        """Go back to where the reader was or, if the story changed, to the last step in common."""
        loaded, self._strayed = self.exercise, False
        if not self.table.reopen(standing.table) or self._off_the_line(self.table.line.end):
            played = [*standing.table.moves] if standing.table else []
            lines = ([*map(str, step.after.history())] for step in loaded.steps)
            self.table.show(loaded.after(sum(line == played[: len(line)] for line in lines)))

    def _off_the_line(self, game: Game) -> bool:
        loaded = self.exercise
        return loaded.steps_done(game) < len(loaded.steps) and not loaded.follows(game)

    def _go(self, done: int) -> None:
        self.table.show(self.exercise.after(done))
        self._moved(self.table.game)

    def _moved(self, game: Game) -> None:
        loaded = self.exercise
        done, self._strayed = loaded.steps_done(game), self._off_the_line(game)
        if self._strayed:
            self.table.show(loaded.after(done))
        over = done == len(loaded.steps)
        self.remember(over or None, over, table=self.table.stored())


def _show_the_point(table: Table) -> None:
    """Step a table back over the idle moves that ended its game, to what decided it."""
    table.line.rewind(lambda event: weight(event) > CLOCKWORK)


def _with_quiet_pages(text: str) -> Node:
    """A coach's words, with each "(p. 8)" as a small mark."""
    parts = re.split(r" \((pp?\. [\d, ]+)\)(\.?)", text)
    marked = zip(parts[::3], parts[1::3], parts[2::3], strict=False)
    return [(words, stop, " ", sup(".quiet")[page]) for words, page, stop in marked], parts[-1]


def _question_html(exercise: Exercise, kind: str) -> Node:
    """The kind of exercise, its title and its question."""
    return div[b[f"{kind}: {exercise.title}" if exercise.title else kind]], exercise.question


def _answer_html(exercise: Exercise) -> Node:
    """Why the right answer is right. Where its author has not said, its rules speak in full."""
    rules = [rule.under(exercise.game.state.rulings) for rule in exercise.rules]
    if not exercise.answer:
        return " ".join(map(str, rules))
    return exercise.answer, " ", quiet("; ".join(f"{rule.title} ({rule.source})" for rule in rules))


def _account_html(told: Account, wanted: str) -> Node:
    """What was `wanted`, what happened instead, and by which rules."""
    reasons = [
        li[text, " ", em[rule.text], " ", quiet(f"({rule.source})")] for text, rule in told.reasons
    ]
    return div(".account")[
        told.wanted and div[b[wanted], " ", told.wanted],
        div[told.wanted and b[_("Instead:")], " ", told.found],
        reasons and ul(style="margin:2px 0;padding-left:20px")[reasons],
    ]


def _deduction_html(game: Game, checks: Iterable[Check]) -> Node:
    """If the checks are about a player's suspects, all of that player's chances and facts."""
    players = dict.fromkeys(check.about[0] for check in checks if check.key == "suspects")
    label = _("What {player} can work out")
    return [
        folded(label.format(player=player), suspects_html(suspects(game.view(player))))
        for player in players
    ]


def lesson_link(section: LessonPart) -> Node:
    """A link to a notebook, or to a heading in it."""
    if section.lesson is None:
        label = _("Review: {heading}").format(heading=section.heading or section.notebook)
    elif section.heading:
        label = _("Review lesson {number}: {heading}")
        label = label.format(number=section.lesson, heading=section.heading)
    else:
        label = _("Review lesson {number}").format(number=section.lesson)
    return a(href=section.address, target="_blank")[label]
