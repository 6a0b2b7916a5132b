"""The course's front page: three doors, and the lessons as a path with what is done of each."""

import asyncio
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from htpy import Node, a, b, div, span

from ggt.course.exercises import (
    Progress,
    Standing,
    latest_exercise,
    lesson_progress,
    other_progress,
)
from ggt.course.lessons import EXAM, LESSONS, NOTEBOOKS, TONIGHT, lesson_of, own_lessons
from ggt.text.catalogue import _, language
from ggt.ui.controls import Confirmation, Controls, note, row
from ggt.ui.pictures import emblem
from ggt.ui.prose import folded
from ggt.ui.screen import Screen, hosted

_SECONDS_BETWEEN_LOOKS = 2


def doors() -> Any:
    """The three ways in: to learn, or to go on where the reader was; to play tonight; to ask."""
    return _following(Doors())


def contents() -> Any:
    """The lessons, added ones too, with what the reader has done and a way to reset it."""
    return _following(Contents())


def _following(screen: "FrontScreen") -> Any:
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
        return title if self.number > EXAM else f"{self.number}. {title}"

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


def _way(address: str, art: str, title: str, words: str, **attributes: Any) -> Node:
    return a(href=address, **attributes)[emblem(art), span[b[title], words]]


class FrontScreen(Screen):
    """A part of the front page, which follows what is done in other tabs."""

    def __init__(self) -> None:
        super().__init__()
        self._lessons = {number: _Lesson(number, lesson_progress(number)) for number in LESSONS}
        self._records = [record for lesson in self._lessons.values() for record in lesson.records]
        self._shown = self._standings()

    def refresh(self) -> None:
        """Repaint, if the reader has got further."""
        if (standings := self._standings()) != self._shown:
            self._shown = standings
            self.repaint()

    def _standings(self) -> list[Standing]:
        return [record.standing for record in self._records]

    def _place(self) -> tuple[_Lesson | None, str]:
        """The lesson to go on with, and the exercise that the reader last touched in it."""
        latest = latest_exercise()
        last = lesson_of(latest) if latest else 0
        left = [lesson for lesson in self._lessons.values() if not lesson.finished]
        lesson = min(left, key=lambda lesson: lesson.number < last, default=None)
        return (
            lesson,
            f"#{latest.id}" if latest and lesson and lesson.number == last != EXAM else "",
        )


class Doors(FrontScreen):
    """Three links, of which the first follows the reader."""

    def body(self, ui: Controls) -> Node:
        """The doors."""
        lesson, anchor = self._place()
        if not any(record.begun for record in self._records):
            return self.still()
        if lesson is None:
            words = _("You have finished the course.")
            return self._doors(_way(_(NOTEBOOKS[13]), "capture", _("Play against bots"), words))
        title, art = _("Go on where you were"), LESSONS[lesson.number].emblem
        return self._doors(
            _way(lesson.address + anchor, art, title, f"{lesson.title} · {lesson.status}")
        )

    def still(self) -> Node:
        """The doors, for someone new."""
        words = _("Win your first game in ten minutes.")
        return self._doors(_way(_(NOTEBOOKS[1]), "susan", _("Learn to play"), words))

    def _doors(self, first: Node) -> Node:
        asking = f"{_(NOTEBOOKS[0])}#{quote(_('Ask about a rule').replace(' ', '-'))}"
        return div(".ggt-doors")[
            first,
            _way(
                _(NOTEBOOKS[TONIGHT]), "pile", _("Tonight's game"), _("Teach it, deal it, run it.")
            ),
            _way(asking, "lupa", _("Ask about a rule"), _("Settle it, in your own words.")),
        ]


class Contents(FrontScreen):
    """A step of the path for each lesson."""

    def __init__(self) -> None:
        super().__init__()
        self._confirmation = Confirmation()
        found = self.added_lessons or own_lessons(Path.cwd(), language())
        self._added = [_way(quote(path), "by_hand", title, "") for path, title in found.items()]

    def body(self, ui: Controls) -> Node:
        """Each lesson with its state, and the ways to start afresh."""
        here, _anchor = self._place()
        steps = [
            self._step(lesson, lesson.status, {"done": lesson.finished, "here": lesson is here})
            for lesson in self._lessons.values()
        ]
        problems = dict.fromkeys(record.problem for record in self._records)
        resets = self._resets(ui)
        return div(".ggt-contents")[
            div(".ggt-path")[steps, self._added],
            bool(resets) and folded(_("Start again"), row(resets)),
            self._confirmation.body(ui),
            [note(problem, "bad") for problem in problems],
        ]

    def still(self) -> Node:
        """The lessons, each with its length."""
        steps = [self._step(lesson, lesson.minutes, {}) for lesson in self._lessons.values()]
        return div(".ggt-path")[[(step, " ") for step in steps]]

    def _step(self, lesson: _Lesson, words: str, marks: dict[str, bool]) -> Node:
        art, number = LESSONS[lesson.number].emblem, lesson.number
        return _way(
            lesson.address, art, lesson.title, f" {words}", class_=marks, data_lesson=number
        )

    def _resets(self, ui: Controls) -> list[Node]:
        own = other_progress()
        ways = {
            _("Reset lesson {number}").format(number=number): (
                _("Forget your answers in lesson {number}?").format(number=number),
                lesson.records,
            )
            for number, lesson in self._lessons.items()
        }
        others = _("Forget your answers in lesson 9, and to any exercise that is not ours?")
        every = _("Forget your answers in every lesson? Saved games and house rules are kept.")
        ways[_("Reset the other exercises")] = others, own
        ways[_("Reset everything")] = every, [*self._records, *own]
        return [
            ui.button(label, partial(self._ask, question, records))
            for label, (question, records) in ways.items()
            if any(record.begun for record in records)
        ]

    def _ask(self, question: str, records: list[Progress]) -> None:
        def forget() -> None:
            for record in records:
                record.clear()

        self._confirmation.ask(question, {_("Forget them"): forget})
