"""What is remembered for the reader: progress, games, positions and house rules.

Give each thing a `Record` of its own, and change only the keys that the reader changed. Then two
tabs do not erase each other. A record never raises: put its `problem` on the page instead.

    record = Record("lessons/04")
    done = record.read(lambda fields: fields.texts("done")) or []
    record.update(done=[*done, "first-mesa"], table=table.bookmark())
    note(record.problem, "bad")
    record.clear()

Reading costs no more than a look at a file's date until it changes, so read on every repaint.
`Watched` does the same for anything else in the `storage`, such as the list of saved games.
"""

import json
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from ggt.errors import InputError
from ggt.files import storage
from ggt.files.fields import Fields
from ggt.files.storage import Storage
from ggt.files.text import MEGABYTE
from ggt.words.catalogue import _

T = TypeVar("T")

FORMAT = 1
FOLDER = "remembered"
_LARGEST = 20 * MEGABYTE
_NEVER = object()


class Watched(Generic[T]):
    """Call it for what `read` makes of a text or a folder. It reads again only after a change."""

    def __init__(self, name: str, read: Callable[[Storage], T]) -> None:
        self.storage = storage.current()
        self._name, self._read = name, read
        self._stamp = _NEVER

    def __call__(self) -> T:
        """The value as it is now."""
        if (stamp := self.storage.stamp(self._name)) != self._stamp:
            self._value, self._stamp = self._read(self.storage), stamp
        return self._value


class Record:
    """A small table of JSON values, under a name of ours such as ``"lessons/04"``.

    A damaged one reads as empty, and is set aside by the next change. One from a later version
    is never touched. Changes that cannot be written last as long as this object.
    """

    def __init__(self, name: str) -> None:
        self._name = f"{FOLDER}/{name}.json"
        self._stored = Watched(self._name, self._load)
        self._unwritten: dict[str, Any] = {}
        self._damage = self._news = ""
        self._later = False

    @property
    def problem(self) -> str:
        """What to tell the reader, or "" if all is well."""
        self._stored()
        if self._later:
            text = _(
                "{file} is from a later ggt, and is left as it is. "
                "What you do here is not remembered until you upgrade."
            )
            return text.format(file=self._name)
        if self._damage and not self._unwritten:
            text = _("{problem} This starts afresh, and that file is kept.")
            return text.format(problem=self._damage)
        return self._news

    def read(self, parse: Callable[[Fields], T]) -> T | None:
        """What `parse` makes of the values. If it raises `InputError`, the record is damaged."""
        stored = self._stored()
        values = ({} if self._damage else stored) | self._unwritten
        try:
            return parse(Fields(_given(values), self._name))
        except InputError as error:
            if stored:
                self._damage = str(error)
            return None

    def update(self, **changes: object) -> None:
        """Set some keys, and leave the rest as they are stored now. None removes a key."""
        self._unwritten |= changes
        stored, kept = self._stored(), self._stored.storage
        if self._later:
            return
        values = _given(({} if self._damage else stored) | self._unwritten)
        try:
            self._news = set_aside(kept, self._name) if self._damage else ""
            if not values:
                kept.delete(self._name)
            elif values != self._stored():
                kept.write(self._name, json.dumps({"format": FORMAT, "values": values}))
            self._unwritten = {}
        except InputError as error:
            text = _("{problem} You can go on, but this will not be remembered.")
            self._news = text.format(problem=error)

    def clear(self) -> None:
        """Forget all of it."""
        self.update(**dict.fromkeys(self._stored() | self._unwritten))

    def _load(self, kept: Storage) -> dict[str, Any]:
        self._damage, self._later = "", False
        try:
            if (text := kept.read(self._name, _LARGEST)) is None:
                return {}
            fields = Fields(json.loads(text), self._name)
            self._later = fields.number("format", 0, least=1) > FORMAT
            return {} if self._later else fields.table("values").values
        except InputError as error:
            self._damage = str(error)
        except (ValueError, RecursionError):
            self._damage = _("{file}: is damaged or cut short.").format(file=self._name)
        return {}


def record_names(folder: str) -> list[str]:
    """The names of the records in a folder, such as ``"lessons"``, the newest first."""
    return list(watched_records(folder)())


def watched_records(folder: str) -> Watched[dict[str, float]]:
    """When each record in a folder was written, by its name, the newest first."""
    place = f"{FOLDER}/{folder}"
    return Watched(
        place, lambda kept: {f"{folder}/{it}": at for it, at in newest_first(kept, place).items()}
    )


def newest_first(kept: Storage, folder: str) -> dict[str, float]:
    """When each JSON file in a folder was written, by its name without the suffix."""
    dates = sorted(kept.dates(folder).items(), key=lambda it: it[::-1], reverse=True)
    return {name.removesuffix(".json"): date for name, date in dates if name.endswith(".json")}


def set_aside(kept: Storage, name: str) -> str:
    """Move a damaged text out of the way, and say where to."""
    new, number = f"{name}.damaged", 1
    while kept.stamp(new):
        new = f"{name}.damaged-{(number := number + 1)}"
    kept.rename(name, new)
    return _("The damaged file is kept, as {file}.").format(file=new)


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}
