"""The course's notebooks, and a place in one that an exercise can send its reader back to."""

from typing import NamedTuple
from urllib.parse import quote

from ggt.formats.fields import Fields
from ggt.formats.scenario_files import Scenario
from ggt.text.catalogue import N_, _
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


LESSONS = {
    1: Lesson(N_("Start here"), 10),
    2: Lesson(N_("Setup"), 4),
    3: Lesson(N_("Your turn"), 7),
    4: Lesson(N_("The Mesa"), 7),
    5: Lesson(N_("Bluffs and death"), 7),
    6: Lesson(N_("The capture"), 7),
    7: Lesson(N_("The monsters"), 10),
    8: Lesson(N_("The referee's exam"), 8),
    17: Lesson(N_("Who is the monster?"), 10),
}
#: The course proper ends with its exam. A later lesson is for those who want more.
EXAM = 8


def lesson_of(written: Scenario) -> int:
    """The lesson of one of our exercises: the number of the file that it is in."""
    return int(written.fields.place[:2])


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
