"""The course's notebooks, those that a teacher added, and a place in one to send a reader to."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from ggt.formats.fields import Fields
from ggt.formats.scenario_files import Scenario
from ggt.text.catalogue import LANGUAGES, N_, _, using
from ggt.text.names import short

#: The file of each notebook, by its number.
NOTEBOOKS = (
    N_("00-contents.ipynb"),
    N_("01-start-here.ipynb"),
    N_("02-setup.ipynb"),
    N_("03-your-turn.ipynb"),
    N_("04-the-mesa.ipynb"),
    N_("05-bluffs-and-death.ipynb"),
    N_("06-the-capture.ipynb"),
    N_("07-monsters.ipynb"),
    N_("08-referee-exam.ipynb"),
    N_("09-make-your-own.ipynb"),
    N_("10-lab.ipynb"),
    N_("11-card-interactions.ipynb"),
    N_("12-monster-effects.ipynb"),
    N_("13-play-against-bots.ipynb"),
    N_("14-analysis.ipynb"),
    N_("15-reference.ipynb"),
    N_("16-your-box.ipynb"),
    N_("17-who-is-the-monster.ipynb"),
    N_("18-change-the-game.ipynb"),
    N_("19-strange-but-legal.ipynb"),
    N_("20-tonight.ipynb"),
)


class Lesson(NamedTuple):
    """One of the lessons that have our exercises."""

    title: str
    minutes: int
    emblem: str


LESSONS = {
    1: Lesson(N_("Start here"), 10, "susan"),
    2: Lesson(N_("Setup"), 4, "pile"),
    3: Lesson(N_("Your turn"), 7, "draw"),
    4: Lesson(N_("The Mesa"), 7, "kill"),
    5: Lesson(N_("Bluffs and death"), 7, "accuse"),
    6: Lesson(N_("The capture"), 7, "red"),
    7: Lesson(N_("The monsters"), 10, "gargula"),
    8: Lesson(N_("The referee's exam"), 8, "lupa"),
    17: Lesson(N_("Who is the monster?"), 10, "character-back"),
}
#: The course proper ends with its exam. A later lesson is for those who want more.
EXAM = 8
TONIGHT = 20


def lesson_of(written: Scenario) -> int:
    """The lesson of one of our exercises: the number of the file that it is in."""
    return int(written.fields.place[:2])


def own_notebooks(course: Path) -> list[Path]:
    """The notebooks that were added to a course's folder, beside ours or in a folder of theirs."""
    ours = set()
    for code in LANGUAGES:
        with using(code):
            ours |= {course / "notebooks" / code / _(name) for name in NOTEBOOKS}
    found = (
        path for place in ("", "*/", "notebooks/*/") for path in course.glob(f"{place}*.ipynb")
    )
    hidden = (".", "__")
    return sorted(
        path
        for path in {*found} - ours
        if not path.parent.name.startswith(hidden) or path.parent == course
    )


def subject_of(path: Path) -> str:
    """What a notebook shares with its translation: the number that it starts with, or its name."""
    return found[0] if (found := re.match(r"\d+", path.stem)) else path.stem


def own_lessons(here: Path, code: str) -> dict[str, str]:
    """The title of each added lesson, by its path from one language's folder of notebooks.

    One that was written in another language alone is listed too.
    """
    if here.parts[-2:] != ("notebooks", code):
        return {}
    paths = own_notebooks(here.parents[1])
    translated = {subject_of(path) for path in paths if path.parent == here}
    return {
        Path(os.path.relpath(path, here)).as_posix(): _title(path)
        for path in paths
        if path.parent.name not in set(LANGUAGES) - {code} or subject_of(path) not in translated
    }


def _title(path: Path) -> str:
    """A notebook's first heading, or else its file's name."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        for cell in json.loads(path.read_bytes())["cells"]:
            found = re.search(r"(?m)^#+ +(.+)", "".join(cell["source"]))
            if found and cell["cell_type"] == "markdown":
                return found[1].strip()
    return path.stem


class LessonPart(NamedTuple):
    """A notebook, or a heading in it."""

    #: Its path, from the notebook that links to it.
    notebook: str
    heading: str = ""
    #: Its number, if it is one of the course's.
    lesson: int | None = None

    @property
    def address(self) -> str:
        """The relative address of the notebook, with the heading's anchor."""
        anchor = self.heading and "#" + quote(self.heading.replace(" ", "-"))
        return quote(self.notebook) + anchor


def read_part(fields: Fields, heading: str) -> LessonPart:
    """The place that an exercise's `lesson` table names."""
    if ("number" in fields) == ("notebook" in fields):
        raise fields.error(None, _("Give either a lesson's number or a notebook's file."))
    if "number" in fields:
        number = fields.number("number", 0, most=len(NOTEBOOKS) - 1)
        return LessonPart(_(NOTEBOOKS[number]), heading, number)
    path = fields.text("notebook").replace("\\", "/")
    if not path.endswith(".ipynb") or path.startswith("/") or ":" in path:
        message = _("Expected a notebook's path from this one, such as {example}, not {value}.")
        raise fields.error("notebook", message.format(example='"mine.ipynb"', value=short(path)))
    return LessonPart(path, heading)
