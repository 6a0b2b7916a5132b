"""The course's front page: the lessons, what is done, and where to go on."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from htpy import Node, a, b, div, li, span, ul

from ggt.course.exercises import Progress, Standing, lesson_progress, other_progress
from ggt.course.lessons import EXAM, LESSONS, NOTEBOOKS
from ggt.text.catalogue import _
from ggt.ui.controls import Confirmation, Controls, note, quiet, row
from ggt.ui.screen import Screen, hosted

_LINE = "display:flex;gap:8px;align-items:center;min-height:52px;border-top:1px solid var(--line)"
_ONWARD = "margin-bottom:8px;padding:0 20px;color:#fff;font-size:15px;text-decoration:none"
_LINK = "flex:1;padding:12px 0;font-size:15px"
_SECONDS_BETWEEN_LOOKS = 2


def contents() -> Any:
    """The lessons, with what the reader has done in each and a way to reset it."""
    screen = Contents()
    panel = hosted(screen)

    def keep_up() -> None:
        """Lessons run in other kernels, so only the store can tell that one has been done."""
        if panel.comm is not None:
            screen.refresh()
            asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_LOOKS, keep_up)

    with suppress(RuntimeError):  # outside a kernel there is no loop, and nobody to show
        keep_up()
    return panel


class _Lesson(NamedTuple):
    number: int
    records: list[Progress]

    @property
    def title(self) -> str:
        """A lesson after the exam goes without its number, which would look like a gap."""
        title = _(LESSONS[self.number].title)
        if self.number > EXAM:
            return _("Extra: {title}").format(title=title)
        return f"{self.number}. {title}"

    @property
    def address(self) -> str:
        return _(NOTEBOOKS[self.number])

    @property
    def minutes(self) -> str:
        return _("{minutes} min").format(minutes=LESSONS[self.number].minutes)

    @property
    def done(self) -> int:
        return sum(record.standing.done for record in self.records)

    @property
    def finished(self) -> bool:
        return self.done == len(self.records)

    @property
    def begun(self) -> bool:
        return any(record.begun for record in self.records)

    @property
    def status(self) -> str:
        total = len(self.records)
        if self.number == EXAM and self.finished:
            right = sum(bool(record.standing.first_try) for record in self.records)
            return "✓ " + _("Score: {right} of {total}.").format(right=right, total=total)
        if self.finished:
            return "✓ " + _("Done")
        if self.done:
            return _("{done} of {total} done").format(done=self.done, total=total)
        return _("Begun") if self.begun else self.minutes


class Contents(Screen):
    """A line for each lesson, under a link to the one to do next."""

    def __init__(self) -> None:
        super().__init__()
        self._lessons = [_Lesson(number, lesson_progress(number)) for number in LESSONS]
        self._confirmation = Confirmation()
        self._shown: list[Standing] = []

    def refresh(self) -> None:
        """Repaint, if the reader has got further in another tab."""
        if self._standings() != self._shown:
            self.repaint()

    def body(self, ui: Controls) -> Node:
        """Where to go on, each lesson with its state, and the ways to start afresh."""
        self._shown = self._standings()
        ours = [record for lesson in self._lessons for record in lesson.records]
        own = other_progress()
        question = _("Forget your answers in every lesson? Saved games and house rules are kept.")
        others = _("Forget your answers in lesson 9, and to any exercise that is not ours?")
        ways = (
            any(record.begun for record in [*ours, *own])
            and ui.button(_("Reset everything"), partial(self._ask, question, [*ours, *own])),
            bool(own)
            and ui.button(_("Reset the other exercises"), partial(self._ask, others, own)),
        )
        problems = dict.fromkeys(record.problem for record in ours)
        return div(".ggt-contents", style="max-width:640px")[
            self._onward(),
            [self._line(ui, lesson) for lesson in self._lessons],
            row(ways),
            self._confirmation.body(ui),
            [note(problem, "bad") for problem in problems],
        ]

    def still(self) -> Node:
        """The lessons, each with its length."""
        items = [
            li[a(href=lesson.address)[lesson.title], f" ({lesson.minutes})"]
            for lesson in self._lessons
        ]
        return ul(style="list-style:none;padding-left:0")[items]

    def _standings(self) -> list[Standing]:
        return [record.standing for lesson in self._lessons for record in lesson.records]

    def _onward(self) -> Node:
        """A link to the first unfinished lesson, counting from the furthest that was begun."""
        furthest = max((lesson.number for lesson in self._lessons if lesson.begun), default=0)
        left = [lesson for lesson in self._lessons if not lesson.finished]
        praise = all(lesson.number > EXAM for lesson in left) and note(
            _("You have finished the course. The table is in good hands."), "good"
        )
        if not left:
            return praise
        lesson = next((lesson for lesson in left if lesson.number >= furthest), left[0])
        label = _("Go on with lesson {number}") if furthest else _("Start with lesson {number}")
        link = a(".button.main", href=lesson.address, style=_ONWARD)
        label = lesson.title if lesson.number > EXAM else label.format(number=lesson.number)
        return praise, div[link[label]]

    def _line(self, ui: Controls, lesson: _Lesson) -> Node:
        question = _("Forget your answers in lesson {number}?").format(number=lesson.number)
        reset = lesson.begun and ui.button(
            _("Reset"),
            partial(self._ask, question, lesson.records),
            aria_label=_("Reset lesson {number}").format(number=lesson.number),
        )
        return div(style=_LINE, data_lesson=lesson.number)[
            a(href=lesson.address, style=_LINK)[lesson.title],
            span[b[lesson.status] if lesson.finished else quiet(lesson.status)],
            reset,
        ]

    def _ask(self, question: str, records: list[Progress]) -> None:
        def forget() -> None:
            for record in records:
                record.clear()

        self._confirmation.ask(question, {_("Forget them"): forget})
