"""Talking to a terminal: in the reader's language, whatever its encoding."""

import argparse
import codecs
import errno
import io
import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from ggt.words.catalogue import N_, _

_SYSTEM_ERRORS = {
    errno.ENOENT: N_("there is no such file or folder"),
    errno.EACCES: N_("permission was denied"),
    errno.EPERM: N_("permission was denied"),
    errno.EEXIST: N_("a file of that name is in the way"),
    errno.EISDIR: N_("it is a folder, not a file"),
    errno.ENOTDIR: N_("part of that path is a file, not a folder"),
    errno.ENOSPC: N_("the disk is full"),
    errno.EROFS: N_("the disk is read-only"),
}

# Python ships no translation of argparse, so our catalogue holds the texts that users meet.
_ARGPARSE_TEXTS = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("%(prog)s: error: %(message)s\n"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("expected one argument"),
    N_("expected at least one argument"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("not allowed with argument %s"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
)

_PLAIN_PUNCTUATION = str.maketrans({"–": "-", "—": "-", "‘": "'", "’": "'", "“": '"', "”": '"'})


def fail(message: str) -> int:
    """Print an error, and return the exit status of bad input."""
    print(f"ggt: {message}", file=sys.stderr)
    return 2


def reason(error: OSError) -> str:
    """Say why the system refused something."""
    if error.errno in _SYSTEM_ERRORS:
        return _(_SYSTEM_ERRORS[error.errno])
    return error.strerror or str(error)


def describe(error: OSError) -> str:
    """Say which file the system refused, and why."""
    return f"{error.filename}: {reason(error)}" if error.filename else reason(error)


def accept_any_text() -> None:
    """Make a terminal that lacks a character show the nearest one it has, instead of crashing."""
    codecs.register_error("ggt-nearest", _nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="ggt-nearest")


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    text = error.object[error.start : error.end].translate(_PLAIN_PUNCTUATION)
    letters = [c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)]
    return "".join(c if c.isascii() else "?" for c in letters), error.end


def discard_output() -> None:
    """Stop writing to a pipe that nobody reads, so that Python exits without complaint."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def translated_argparse() -> Iterator[None]:
    """Have argparse look its own texts up in our catalogue."""
    names = vars(argparse)
    original = names["_"]
    names["_"] = lambda text: _(text) if text in _ARGPARSE_TEXTS else original(text)
    try:
        yield
    finally:
        names["_"] = original
