"""What is remembered of each exercise, in a record of its own that both languages share."""

from hashlib import sha256
from typing import Any, NamedTuple

from ggt.cases.exercises import Exercise, shipped
from ggt.cases.lessons import EXAM, lesson_of
from ggt.files.fields import Fields
from ggt.files.store import Record, record_names
from ggt.game.game import MOST_MOVES

_OURS, _OWN = "course", "exercises"


class Standing(NamedTuple):
    """How far the reader has got with an exercise."""

    #: Whether the first answer was right, or None until there is one.
    first_try: bool | None = None
    #: Whether it was ever taken to its end.
    done: bool = False
    #: The id of the choice that is picked.
    choice: str = ""
    #: Whether the table shows our solution, and not an attempt.
    solution: bool = False
    #: The table's bookmark.
    table: dict[str, Any] | None = None


class Progress(Record):
    """The record of one exercise."""

    @property
    def standing(self) -> Standing:
        """What it holds now, whichever tab wrote that."""
        return self.read(_standing) or Standing()

    @property
    def begun(self) -> bool:
        """Whether there is anything to forget."""
        return self.standing != Standing() or bool(self.problem)


def progress_of(loaded: Exercise, in_exam: bool) -> Progress:
    """An exercise's record. One of ours that is changed, or set in another exam, is not ours."""
    written = loaded.written
    if written is shipped().get(written.id) and in_exam == (lesson_of(written) == EXAM):
        return Progress(f"{_OURS}/{written.id}")
    identity = written.id if written.id and written.id not in shipped() else written.fields.values
    return Progress(f"{_OWN}/{sha256(ascii((identity, in_exam)).encode()).hexdigest()[:20]}")


def lesson_progress(lesson: int) -> list[Progress]:
    """The records of a lesson's exercises."""
    names = (name for name, written in shipped().items() if lesson_of(written) == lesson)
    return [Progress(f"{_OURS}/{name}") for name in names]


def other_progress() -> list[Progress]:
    """The records of the exercises that readers and teachers wrote."""
    return [Progress(name) for name in record_names(_OWN)]


def _standing(fields: Fields) -> Standing:
    table = fields.table("table")
    bookmark = {"moves": table.texts("moves", MOST_MOVES), "at": table.number("at", 0)}
    return Standing(
        fields.flag("first_try") if "first_try" in fields else None,
        fields.flag("done"),
        fields.text("choice"),
        fields.flag("solution"),
        bookmark if "table" in fields else None,
    )
