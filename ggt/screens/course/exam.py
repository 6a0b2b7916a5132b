"""An exam: exercises that share a score."""

from functools import partial

from htpy import Node, b, div, p

from ggt.cases.exercises import Exercise
from ggt.screens.controls import Confirmation, Controls, note, row
from ggt.screens.course import parts
from ggt.screens.course.exercises import ExerciseScreen, screen_of
from ggt.screens.screen import Screen
from ggt.words.catalogue import _


class Exam(Screen):
    """The score so far. Only the first answer to a question counts."""

    def __init__(self) -> None:
        super().__init__()
        self._questions: dict[tuple[str, str], ExerciseScreen] = {}
        self._confirmation = Confirmation()

    def add(self, loaded: Exercise) -> ExerciseScreen:
        """The screen of an exercise that counts. Added again, it still counts once."""
        screen = self._questions[loaded.title, loaded.question] = screen_of(loaded, in_exam=True)
        screen.on_answer, screen.onward = self.repaint, self._go_on
        self.repaint()
        return screen

    def body(self, ui: Controls) -> Node:
        """The score, and the way back to the lesson of each question that was missed."""
        answers = [screen.first_try for screen in self._questions.values()]
        right, left = answers.count(True), answers.count(None)
        score = _("Score: {right} of {total}.").format(right=right, total=len(answers))
        if left or not answers:
            kind, remark = "note", _("Still to answer: {count}.").format(count=left)
        elif right == len(answers):
            kind, remark = "good", _("A clean sheet. The table is in good hands.")
        else:
            kind, remark = "note", _("Each one that you missed leads back to its lesson.")
        items = map(_missed, self._questions.values())
        question, ways = _("Forget your answers, and your score?"), {_("Forget them"): self._reset}
        ask = partial(self._confirmation.ask, question, ways)
        return div(".ggt-exam")[
            note((b[score], " ", remark), kind),
            div[[div[it] for it in items]],
            left < len(answers) and row(ui.button(_("Take the exam again"), ask)),
            self._confirmation.body(ui),
        ]

    def still(self) -> Node:
        """The score, which has nothing to show until there are answers."""
        return p[_("Your score appears here as you answer.")]

    def _go_on(self) -> None:
        left = (screen for screen in self._questions.values() if screen.first_try is None)
        next(left, self).request(scroll=True)

    def _reset(self) -> None:
        for screen in self._questions.values():
            screen.progress.clear()
            screen.repaint()


def _missed(screen: ExerciseScreen) -> Node:
    title, section = screen.exercise.title, screen.exercise.section
    return screen.first_try is False and p[title, " ", section and parts.link(section)]
