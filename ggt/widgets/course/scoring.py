"""An exam: exercises that share a score."""

from typing import Any

from ggt.cases.exercises import Source
from ggt.draw.svg import escape
from ggt.widgets import exercise_parts as parts
from ggt.widgets.base import Panel
from ggt.widgets.exercise import ExercisePanel, exercise
from ggt.words.catalogue import _


def exam() -> "Exam":
    """An exam with no questions yet. `ask` adds one, and the exam itself shows the score."""
    return Exam()


class Exam(Panel):
    """The score so far. Only the first answer to a question counts."""

    def __init__(self) -> None:
        self._questions: dict[tuple[str, str], ExercisePanel] = {}
        self.total, self.review = parts.html(), parts.Links()
        super().__init__([self.total, self.review])
        self.add_class("ggt-exam")
        self._update()

    def ask(self, source: Source = None, /, **keys: Any) -> ExercisePanel:
        """An exercise, as from `ggt.exercise`, that counts. Asked again, it starts afresh."""
        panel = exercise(source, **keys)
        self._questions[panel.exercise.title, panel.exercise.question] = panel
        panel.observe(self.guard(lambda _change: self._update()), "first_try")
        self._update()
        return panel

    def _update(self) -> None:
        panels = self._questions.values()
        right = sum(panel.first_try is True for panel in panels)
        left = sum(panel.first_try is None for panel in panels)
        score = _("Score: {right} of {total}.").format(right=right, total=len(panels))
        if left or not panels:
            kind, remark = "box", _("Still to answer: {count}.").format(count=left)
        elif right == len(panels):
            kind, remark = "good", _("A clean sheet. The table is in good hands.")
        else:
            kind, remark = "box", _("Each one that you missed leads back to its lesson.")
        self.total.value = parts.box(kind, f"<b>{escape(score)}</b> {escape(remark)}")
        missed = [panel.exercise for panel in panels if panel.first_try is False]
        items = [
            f"<li>{escape(it.title)} {parts.link(it.section) if it.section else ''}</li>"
            for it in missed
        ]
        self.review.set(f"<ul>{''.join(items)}</ul>" if items else "")

    def still(self) -> str:
        """The score, which has nothing to show until there are answers."""
        text = escape(_("Your score appears here as you answer."))
        return f"<p>{text}</p>"
