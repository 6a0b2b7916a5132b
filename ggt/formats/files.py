"""Reading a text file however it was saved, and writing one without losing another."""

import errno
import os
import re
import secrets
import shutil
import unicodedata
from contextlib import suppress
from math import inf
from os import PathLike
from pathlib import Path
from time import time

import charset_normalizer

from ggt.errors import InputError
from ggt.text.catalogue import N_, _
from ggt.text.names import short

MEGABYTE = 1_000_000

#: With more to choose from, Windows-1252 would be taken for its neighbours.
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
#: No write takes so long, so an older draft was left by a process that was killed.
_SECONDS_FOR_A_DRAFT = 60

#: How a .xls begins. A .xlsx begins as any zip archive does.
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
OFFICE_FILES = (b"PK\x03\x04", OLD_OFFICE)
_LOOSE_ACCENTS = re.compile("[A-Za-z][\u0300-\u036f]{1,3}")
_CAUSES = {
    errno.ENOENT: N_("there is no such file or folder"),
    errno.EACCES: N_("permission was denied"),
    errno.EPERM: N_("permission was denied"),
    errno.EEXIST: N_("a file of that name is in the way"),
    errno.EISDIR: N_("it is a folder, not a file"),
    errno.ENOTDIR: N_("part of that path is a file, not a folder"),
    errno.ENOSPC: N_("the disk is full"),
    errno.EROFS: N_("the disk is read-only"),
}


def path_of(given: object) -> Path:
    """The path that an argument names. A leading ``~`` is the home folder."""
    name = os.fspath(given) if isinstance(given, str | PathLike) else None
    if not isinstance(name, str) or not name or "\0" in name:
        message = _("Expected the name of a file, not {value}.")
        raise InputError(message.format(value=short(repr(given))))
    return Path(os.path.expanduser(name))  # noqa: PTH111 - Path's raises on "~$deck.csv"


def read_bytes(path: str | PathLike[str], limit: int = MEGABYTE) -> bytes:
    """The start of a file: all of it, or just enough for `decode` to see that it is too large."""
    try:
        with path_of(path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        message = _("{file}: cannot be read: {cause}.")
        raise InputError(message.format(file=path, cause=_system_reason(error))) from None


def read_text(path: str | PathLike[str], limit: int = MEGABYTE) -> str:
    """The text of a file of at most `limit` bytes."""
    return decode(read_bytes(path, limit), str(path), limit)


def check_size(size: int, name: str, limit: int = MEGABYTE) -> None:
    """Refuse a file of more than `limit` bytes."""
    if size > limit:
        message = _("{file}: is larger than the limit of {limit} MB.")
        raise InputError(message.format(file=name, limit=limit // MEGABYTE))


def decode(data: bytes, name: str, limit: int = MEGABYTE) -> str:
    """The text of a file's bytes, with one form of each accent and of the line end."""
    check_size(len(data), name, limit)
    data = bytes(data)  # an upload widget gives a memoryview
    if data.startswith(OFFICE_FILES):
        message = _(
            "{file}: is a workbook, a document or an archive, not plain text. "
            "Save a deck as CSV, and a scenario as plain text."
        )
        raise InputError(message.format(file=name))
    found = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf).best()
    if found is not None and "\0" not in str(found):
        return tidy(str(found))
    message = _("{file}: is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.")
    raise InputError(message.format(file=name))


def tidy(text: str) -> str:
    """Text without the differences that editors bring in unseen."""
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    return _LOOSE_ACCENTS.sub(lambda found: unicodedata.normalize("NFC", found[0]), text)


def write_atomically(path: str | PathLike[str], text: str | bytes, overwrite: bool = False) -> Path:
    """Write bytes, or UTF-8, whole or not at all. One that exists is replaced only if asked."""
    given = path_of(path)
    if not isinstance(overwrite, bool):
        message = _("overwrite is True or False, not {value}.")
        raise InputError(message.format(value=short(overwrite)))
    target = Path(os.path.realpath(given))
    draft = target.parent / f".ggt-{secrets.token_hex(8)}.tmp"
    _remove_old_drafts(target.parent)
    try:
        if target.is_dir():
            raise IsADirectoryError(errno.EISDIR, "")
        if target.exists() and not (overwrite and target.is_file()):
            raise FileExistsError
        with draft.open("xb") as file:
            file.write(text if isinstance(text, bytes) else text.encode("utf-8"))
            file.flush()
            os.fsync(file.fileno())
        if overwrite:
            with suppress(OSError):
                shutil.copymode(target, draft)
            draft.replace(target)
        else:
            _create(draft, target)
    except FileExistsError:
        message = _("{file}: already exists, and was left as it is. Choose another name.")
        raise InputError(message.format(file=path)) from None
    except OSError as error:
        raise unwritable(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    return given


def unwritable(path: object, error: OSError) -> InputError:
    """The error for a file that the system would not let us change."""
    message = _("{file}: cannot be written: {cause}.")
    return InputError(message.format(file=path, cause=_system_reason(error)))


def _remove_old_drafts(folder: Path) -> None:
    with suppress(OSError):
        for draft in folder.glob(".ggt-*.tmp"):
            if draft.stat().st_mtime < time() - _SECONDS_FOR_A_DRAFT:
                draft.unlink()


def _create(draft: Path, target: Path) -> None:
    """Give the draft its name, unless another program has taken that name in the meantime."""
    try:
        os.link(draft, target)
    except FileExistsError:
        raise
    except (OSError, AttributeError):  # no hard links, as on a memory stick
        target.touch(exist_ok=False)
        draft.replace(target)


def _system_reason(error: OSError) -> str:
    """Why the system refused something."""
    return _(_CAUSES[error.errno]) if error.errno in _CAUSES else error.strerror or str(error)


def system_error(error: OSError) -> str:
    """Say which file the system refused, and why."""
    return f"{error.filename}: {_system_reason(error)}" if error.filename else _system_reason(error)
