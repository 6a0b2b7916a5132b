"""Where the reader's things lie: the course folder, or memory. `store` is the way to use them."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import time
from typing import ClassVar, Protocol

from ggt.files import text

#: As the value of ``GGT_COURSE``, this keeps everything in memory.
MEMORY = ":memory:"


class Storage(Protocol):
    """Texts under names such as ``saved-games/Friday.json``. A failure is an `InputError`."""

    def read(self, name: str, limit: int = text.MEGABYTE) -> str | None:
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


class Folder:
    """Files in a folder, which is made when it is first needed."""

    #: A file system's clock is coarse, so what this process changes is counted as well.
    _changes: ClassVar[Counter[Path]] = Counter()

    def __init__(self, root: Path) -> None:
        self.root = root

    def read(self, name: str, limit: int = text.MEGABYTE) -> str | None:
        path = self.root / name
        return text.read_text(path, limit) if self.stamp(name) else None

    def write(self, name: str, content: str) -> None:
        with self._changing(name) as path:
            path.parent.mkdir(parents=True, exist_ok=True)
            text.write_atomically(path, content, overwrite=True)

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
    def _changing(self, name: str) -> Iterator[Path]:
        path = self.root / name
        self._changes.update((path, path.parent))
        try:
            yield path
        except OSError as error:
            raise text.unwritable(path, error) from None


class Memory:
    """Texts that last as long as the process."""

    def __init__(self) -> None:
        #: Each text, with the time that it was written at.
        self.texts: dict[str, tuple[str, float]] = {}

    def read(self, name: str, limit: int = text.MEGABYTE) -> str | None:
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


_memory = Memory()


def current() -> Storage:
    """The reader's storage, which both languages share.

    That is the folder named by ``GGT_COURSE``, else the course that we are working inside, else
    the one that the `ggt` command makes by default. A notebook that nbval runs gets memory.
    """
    named = os.environ.get("GGT_COURSE")
    if named == MEMORY or ".ipynb::" in os.environ.get("PYTEST_CURRENT_TEST", ""):
        return _memory
    if named:
        return Folder(Path(named))
    here = Path.cwd()
    around = (it for it in (here, *here.parents) if (it / "notebooks" / "en").is_dir())
    return Folder(next(around, None) or Path.home() / "ggt-course")


@contextmanager
def in_memory(memory: Memory | None = None) -> Iterator[None]:
    """Leave the reader's folder alone for a while, here and in any process started meanwhile."""
    global _memory
    before, named = _memory, os.environ.get("GGT_COURSE", "")
    _memory, os.environ["GGT_COURSE"] = memory or Memory(), MEMORY
    try:
        yield
    finally:
        _memory, os.environ["GGT_COURSE"] = before, named
