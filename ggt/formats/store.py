"""What is remembered for the reader: progress, games, positions and house rules.

Give each thing a `Record` of its own, and change only the keys that the reader changed. Then two
tabs do not erase each other. A record never raises: put its `problem` on the page instead.

    record = Record("lessons/04")
    done = record.read(lambda fields: fields.texts("done")) or []
    record.update(done=[*done, "first-mesa"], table=table.bookmark())
    note(record.problem, "bad")
    record.clear()

Reading costs no more than a look at a file's date until it changes, so read on every repaint.
`Watched` does the same for anything else in the `Storage`, such as the list of saved games.
"""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from time import time
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from ggt.errors import InputError
from ggt.formats.fields import Fields, LaterFormat
from ggt.formats.files import MEGABYTE, read_text, unwritable, write_atomically
from ggt.text.catalogue import _

#: As the value of ``GGT_COURSE``, this keeps everything in memory.
MEMORY = ":memory:"

FORMAT = 1
FOLDER = "remembered"
_LARGEST = 20 * MEGABYTE

_SECONDS_FOR_LOCK = 10
#: The stamp of what has not been read yet. No storage gives it.
_NEVER = object()

T = TypeVar("T")


class Storage(Protocol):
    """Texts under names such as ``saved-games/Friday.json``. A failure is an `InputError`."""

    def read(self, name: str, limit: int = MEGABYTE) -> str | None:
        """The text, or None if there is none."""

    def write(self, name: str, content: str) -> None:
        """Add or replace a text, whole or not at all."""

    def rename(self, name: str, new: str) -> None:
        """Give a text, even one that cannot be read, a name that is free."""

    def delete(self, name: str) -> None:
        """Remove a text, if it is there."""

    def dates(self, folder: str) -> dict[str, float]:
        """When each text in a folder was written, by the last part of its name."""

    def stamp(self, name: str) -> object:
        """Something cheap that changes when a text or a folder does. None if there is none."""

    def locked(self) -> AbstractContextManager[object]:
        """Keep other processes from writing, between a read and the write that follows it."""


class Folder:
    """Files in a folder, which is made when it is first needed."""

    #: A file system's clock is coarse, so what this process changes is counted as well.
    _changes: ClassVar[Counter[Path]] = Counter()

    def __init__(self, root: Path) -> None:
        self.root = root

    def read(self, name: str, limit: int = MEGABYTE) -> str | None:
        path = self.root / name
        return read_text(path, limit) if self.stamp(name) else None

    def write(self, name: str, content: str) -> None:
        with self._changing(name) as path:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, content, overwrite=True)

    def rename(self, name: str, new: str) -> None:
        with self._changing(name) as path:
            path.rename(self.root / new)

    def delete(self, name: str) -> None:
        with self._changing(name) as path:
            path.unlink(missing_ok=True)

    def dates(self, folder: str) -> dict[str, float]:
        found = {}
        with suppress(OSError):
            for path in (self.root / folder).iterdir():
                with suppress(OSError):  # another tab has just deleted it
                    if path.is_file() and not path.name.startswith("."):
                        found[path.name] = path.stat().st_mtime
        return found

    def stamp(self, name: str) -> object:
        try:
            found = (self.root / name).stat()
        except OSError:
            return None
        return found.st_mtime_ns, found.st_size, found.st_ino, self._changes[self.root / name]

    @contextmanager
    def locked(self) -> Iterator[None]:
        from filelock import FileLock  # the site has no folder, and does not carry it

        with self._changing(".ggt-lock") as path, FileLock(path, timeout=_SECONDS_FOR_LOCK):
            yield

    @contextmanager
    def _changing(self, name: str) -> Iterator[Path]:
        path = self.root / name
        self._changes.update((path, path.parent))
        try:
            yield path
        except OSError as error:
            raise unwritable(path, error) from None


class MemoryStorage:
    """Texts that last as long as the process."""

    def __init__(self) -> None:
        #: Each text, with the time that it was written at.
        self.texts: dict[str, tuple[str, float]] = {}

    def read(self, name: str, limit: int = MEGABYTE) -> str | None:
        return self.texts[name][0] if name in self.texts else None

    def write(self, name: str, content: str) -> None:
        self.texts[name] = content, time()

    def rename(self, name: str, new: str) -> None:
        self.write(new, self.texts[name][0])
        self.delete(name)

    def delete(self, name: str) -> None:
        self.texts.pop(name, None)

    def dates(self, folder: str) -> dict[str, float]:
        parts = ((name.rpartition("/"), date) for name, (_text, date) in self.texts.items())
        return {last: date for (parent, _slash, last), date in parts if parent == folder}

    def stamp(self, name: str) -> object:
        return self.texts.get(name) or self.dates(name) or None

    def locked(self) -> AbstractContextManager[object]:
        return nullcontext()


_memory = MemoryStorage()


def current_storage() -> Storage:
    """The reader's storage, which both languages share.

    That is the folder named by ``GGT_COURSE``, else the course that we are working inside, else
    the one that the `ggt` command makes by default.
    """
    named = os.environ.get("GGT_COURSE")
    if named == MEMORY:
        return _memory
    if named:
        return Folder(Path(named))
    here = Path.cwd()
    around = (path for path in (here, *here.parents) if (path / "notebooks" / "en").is_dir())
    return Folder(next(around, None) or Path.home() / "ggt-course")


@contextmanager
def in_memory(memory: MemoryStorage | None = None) -> Iterator[None]:
    """Leave the reader's folder alone for a while, here and in any process started meanwhile."""
    global _memory
    before, named = _memory, os.environ.get("GGT_COURSE", "")
    _memory, os.environ["GGT_COURSE"] = memory or MemoryStorage(), MEMORY
    try:
        yield
    finally:
        _memory, os.environ["GGT_COURSE"] = before, named


class Watched(Generic[T]):
    """Call it for what `read` makes of a text or a folder. It reads again only after a change."""

    def __init__(self, name: str, read: Callable[[Storage], T]) -> None:
        self.storage = current_storage()
        self._name, self._read = name, read
        self._stamp = _NEVER

    def __call__(self) -> T:
        """The value as it is now."""
        if (stamp := self.storage.stamp(self._name)) != self._stamp:
            self._value, self._stamp = self._read(self.storage), stamp
        return self._value

    def afresh(self) -> T:
        """The value, read even if the stamp is unchanged: two quick writes may share a stamp."""
        self._stamp = _NEVER
        return self()


class Record:
    """A small table of JSON values, under a name of ours such as ``"lessons/04"``.

    A damaged one reads as empty, and is set aside by the next change. One from a later version
    is never touched. Changes that cannot be written last as long as this object.
    """

    def __init__(self, name: str) -> None:
        self._name = f"{FOLDER}/{name}.json"
        self._stored = Watched(self._name, self._load)
        self._unwritten: dict[str, Any] = {}
        #: Why the stored text cannot be read, and what came of the last change.
        self._damage = self._news = ""
        #: Whether a later version of ggt wrote it.
        self._later = False
        #: The text that was read last, and its values.
        self._loaded: tuple[str | None, dict[str, Any]] = None, {}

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
        values = ({} if self._damage or self._later else stored) | self._unwritten
        try:
            return parse(Fields(_without_none(values), self._name))
        except LaterFormat:  # such as a game within it
            self._later = True
            return None
        except InputError as error:
            if stored:
                self._damage = str(error)
            return None

    def update(self, **changes: object) -> None:
        """Set some keys, and leave the rest as they are stored now. None removes a key."""
        self._unwritten |= changes
        try:
            with self._stored.storage.locked():
                self._write(self._stored.afresh(), self._stored.storage)
        except InputError as error:
            text = _("{problem} You can go on, but this will not be remembered.")
            self._news = text.format(problem=error)

    def clear(self) -> None:
        """Forget all of it."""
        self.update(**dict.fromkeys(self._stored() | self._unwritten))

    def _write(self, stored: dict[str, Any], storage: Storage) -> None:
        if self._later:
            return
        values = _without_none(({} if self._damage else stored) | self._unwritten)
        self._news = set_aside(storage, self._name) if self._damage else ""
        if not values:
            storage.delete(self._name)
        elif values != self._stored():
            storage.write(self._name, json.dumps({"format": FORMAT, "values": values}))
        self._unwritten = {}

    def _load(self, storage: Storage) -> dict[str, Any]:
        """The values. What `read` has found wrong with them stands until the text changes."""
        try:
            text = storage.read(self._name, _LARGEST)
            if text is None or text != self._loaded[0]:
                self._damage, self._later, self._loaded = "", False, (text, {})
                fields = Fields({} if text is None else json.loads(text), self._name)
                self._later = text is not None and fields.number("format", 0, least=1) > FORMAT
                self._loaded = text, {} if self._later else fields.table("values").values
        except InputError as error:
            self._damage, self._loaded = str(error), (None, {})
        except (ValueError, RecursionError):
            self._damage = _("{file}: is damaged or cut short.").format(file=self._name)
        return self._loaded[1]


def record_names(folder: str) -> list[str]:
    """The names of the records in a folder, such as ``"lessons"``, the newest first."""
    return list(watched_records(folder)())


def watched_records(folder: str) -> Watched[dict[str, float]]:
    """When each record in a folder was written, by its name, the newest first."""
    place = f"{FOLDER}/{folder}"

    def read(storage: Storage) -> dict[str, float]:
        return {f"{folder}/{name}": date for name, date in newest_first(storage, place).items()}

    return Watched(place, read)


def newest_first(storage: Storage, folder: str) -> dict[str, float]:
    """When each JSON file in a folder was written, by its name without the suffix."""
    dates = sorted(storage.dates(folder).items(), key=lambda dated: dated[::-1], reverse=True)
    return {name.removesuffix(".json"): date for name, date in dates if name.endswith(".json")}


def set_aside(storage: Storage, name: str) -> str:
    """Move a damaged text out of the way, and say where to."""
    new, number = f"{name}.damaged", 1
    while storage.stamp(new):
        number += 1
        new = f"{name}.damaged-{number}"
    storage.rename(name, new)
    return _("The damaged file is kept, as {file}.").format(file=new)


def _without_none(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}
