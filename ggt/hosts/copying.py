"""The reader's own copy of the course, which an upgrade renews and never overwrites."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path

from ggt.formats.files import write_atomically

_PACKAGE = Path(__file__).resolve().parent.parent

#: The lessons, and the folders that they link to.
PARTS = ("notebooks", "docs", "figures")

#: In the reader's folder: the fingerprint of each file as we last copied it.
RECORD = ".ggt-copied.json"


@dataclass
class Copied:
    """What a copy did, as paths inside the reader's folder."""

    added: list[str] = field(default_factory=list)
    renewed: list[str] = field(default_factory=list)
    #: Files that the reader changed, and of which we have a newer version.
    outdated: list[str] = field(default_factory=list)


def shipped_course() -> Path:
    """Return the folder that holds the originals: inside the package, or else the checkout."""
    packaged = _PACKAGE / "data" / "course"
    return packaged if packaged.is_dir() else _PACKAGE.parent


def copy_course(source: Path, folder: Path) -> Copied:
    """Add the files that a folder lacks, and renew those that the reader has not changed."""
    copied = Copied()
    if source.resolve() == folder.resolve():
        return copied
    folder.mkdir(parents=True, exist_ok=True)
    record = _read_record(folder)
    originals = [file for part in PARTS for file in visible_files(source / part)]
    for original in originals:
        name = original.relative_to(source).as_posix()
        content, copy = original.read_bytes(), folder / name
        ours = _fingerprint(content)
        theirs = _fingerprint(copy.read_bytes()) if copy.exists() else None
        if theirs == ours:
            record[name] = ours
        elif theirs is None or theirs == record.get(name):
            copy.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(copy, content, overwrite=True)
            record[name] = ours
            (copied.renewed if theirs else copied.added).append(name)
        elif record.get(name) != ours:
            copied.outdated.append(name)
    write_atomically(folder / RECORD, json.dumps(record, indent=1), overwrite=True)
    return copied


def changed_by_reader(folder: Path, name: str) -> bool:
    """Whether a reader's copy of one of our files is neither as we copied it nor as it is now."""
    copy, ours = folder / name, _fingerprint((shipped_course() / name).read_bytes())
    return copy.is_file() and _fingerprint(copy.read_bytes()) not in (
        ours,
        _read_record(folder).get(name),
    )


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_record(folder: Path) -> dict[str, str]:
    """Read the record. Without one, every file that differs from ours counts as the reader's."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    return record if isinstance(record, dict) else {}


def visible_files(folder: Path, pattern: str = "*") -> list[Path]:
    """Return a folder's files at any depth, leaving out checkpoints and other hidden ones."""
    return [
        path
        for path in sorted(folder.rglob(pattern))
        if path.is_file()
        and not any(part.startswith((".", "__")) for part in path.relative_to(folder).parts)
    ]
