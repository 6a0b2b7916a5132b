"""Reading a text file however it was saved."""

import codecs
from os import PathLike
from pathlib import Path

from ggt.errors import InputError
from ggt.words.catalogue import _

MEGABYTE = 1_000_000


def read_text(path: str | PathLike[str], limit: int = MEGABYTE) -> str:
    """The text of a file of at most `limit` bytes."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        message = _("{file}: cannot be read: {cause}")
        raise InputError(message.format(file=path, cause=error.strerror)) from None
    return decode(data, str(path), limit)


def decode(data: bytes, name: str, limit: int = MEGABYTE) -> str:
    """The text of a file's bytes."""
    if len(data) > limit:
        message = _("{file}: is larger than the limit of {limit} MB.")
        raise InputError(message.format(file=name, limit=limit // MEGABYTE))
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252")
