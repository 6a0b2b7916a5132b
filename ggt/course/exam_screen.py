"""The exam: one numbered question at a time, and then a result. Only first answers count."""

from functools import partial
from typing import Any

from htpy import Node, b, div, p, span

from ggt.course.exercise_screens import ExerciseScreen, lesson_link, screen_of
from ggt.course.exercises import Source, load_exercise
from ggt.text.catalogue import N_, _
from ggt.ui.controls import Confirmation, Controls, note, row
from ggt.ui.pictures import emblem
from ggt.ui.prose import heading
from ggt.ui.screen import Screen, hosted

#: For each least share of right answers: an emblem, a title and a line.
_RANKS = {
    1: ("capture", N_("Master referee"), N_("Not one mistake. Your friends are in good hands.")),
    0.75: ("lupa", N_("Referee"), N_("You can settle tonight's arguments.")),
    0.5: ("lantern", N_("Apprentice referee"), N_("You know the game. The traps still get you.")),
    0: ("terror", N_("Monster bait"), N_("Everyone starts here. The links below will help.")),
}


def exam(*questions: Source) -> Any:
    """An exam that asks these exercises in turn. `ask` adds one that has a cell of its own."""
    return hosted(Exam(*questions))


class Exam(Screen):
    """The question that is being asked, or else the score."""

    public = ("ask",)

    def __init__(self, *questions: Source) -> None:
        super().__init__()
        self._confirmation = Confirmation()
        self._held = [screen_of(load_exercise(source), in_exam=True) for source in questions]
        self._apart: dict[tuple[str, str], ExerciseScreen] = {}
        for number, screen in enumerate(self._held, 1):
            screen.holder, screen.onward = self, self._go_on
            screen.label = _("Question {n} of {total}").format(n=number, total=len(questions))
        self._asked = self._first_left(self._held)

    def ask(self, source: Source = None, /, **keys: Any) -> Any:
        """An exercise, as from `ggt.exercise`, whose first answer counts, and only once."""
        loaded = load_exercise(source, **keys)
        screen = self._apart[loaded.title, loaded.question] = screen_of(loaded, in_exam=True)
        screen.on_answer, screen.onward = self.repaint, self._go_on
        self.repaint()
        return hosted(screen)

    @property
    def _questions(self) -> list[ExerciseScreen]:
        return [*self._held, *self._apart.values()]

    def body(self, ui: Controls) -> Node:
        """The question under its progress bar, or the result and what to review."""
        if asked := self._asked or self._first_left(self._held):
            self._asked = asked
            sight = f"question {self._held.index(asked)}"
            return div(".ggt-exam", data_sight=sight)[self._steps(), asked.body(ui)]
        missed = [screen.exercise for screen in self._questions if screen.first_try is False]
        review = [
            div[b[loaded.title], " ", loaded.section and lesson_link(loaded.section)]
            for loaded in missed
        ]
        question, ways = _("Forget your answers, and your score?"), {_("Forget them"): self._reset}
        ask = partial(self._confirmation.ask, question, ways)
        begun = any(screen.first_try is not None for screen in self._questions)
        return div(".ggt-exam")[
            self._result(),
            bool(review) and (heading(_("Worth another look")), review),
            begun and row(ui.button(_("Take the exam again"), ask)),
            self._confirmation.body(ui),
        ]

    def still(self) -> Node:
        """The first question."""
        if self._held:
            return div(style="height:12px"), self._held[0].still()
        return p[_("Your score appears here as you answer.")]

    def _steps(self) -> Node:
        marks = {True: "passed", False: "missed", None: ""}
        answers = [screen.first_try for screen in self._questions]
        done = str(len(answers) - answers.count(None))
        numbers: dict[str, Any] = {"aria-valuenow": done, "aria-valuemax": len(answers)}
        return div(".ggt-steps", numbers, role="progressbar", aria_label=_("Answered"))[
            [
                span(class_=marks[answer] or (screen is self._asked and "asked"))
                for screen, answer in zip(self._questions, answers, strict=True)
            ]
        ]

    def _result(self) -> Node:
        answers = [screen.first_try for screen in self._questions]
        right, left = answers.count(True), answers.count(None)
        score = _("Score: {right} of {total}.").format(right=right, total=len(answers))
        if left or not answers:
            return note((b[score], " ", _("Still to answer: {count}.").format(count=left)))
        art, title, line = _RANKS[max(least for least in _RANKS if right >= least * len(answers))]
        return div(".ggt-result", data_sight="result")[
            emblem(art), b[_(title)], p[score, " ", _(line)], self._steps()
        ]

    def _first_left(self, screens: list[ExerciseScreen]) -> ExerciseScreen | None:
        return next((screen for screen in screens if screen.first_try is None), None)

    def _go_on(self) -> None:
        self._asked = None
        if not self._held:
            (self._first_left(self._questions) or self).request(scroll=True)

    def _reset(self) -> None:
        for screen in self._questions:
            screen.progress.clear()
        for screen in self._apart.values():
            screen.repaint()
