"""Checking the arguments of public functions, so that a wrong type is bad input like any other."""

from collections.abc import Iterable
from typing import TypeVar

from ggt.errors import InputError
from ggt.words.catalogue import _
from ggt.words.names import is_whole, short

T = TypeVar("T")


def whole(name: str, value: object, least: int, most: int) -> int:
    """A whole number within bounds, as a plain `int`."""
    if not is_whole(value) or not least <= int(value) <= most:
        message = _("{name} is a whole number from {least} to {most}, not {value}.")
        raise InputError(message.format(name=name, least=least, most=most, value=short(value)))
    return int(value)


def check_type(name: str, value: object, kind: type, source: str) -> None:
    """Refuse what is not one of our own objects. `source` is a call that gives one."""
    if not isinstance(value, kind):
        message = _("{name} takes what {source} gives, not {value}.")
        raise InputError(
            message.format(
                name=name,
                source=source,
                value=short(value if isinstance(value, str) else repr(value)),
            )
        )


def listed(name: str, values: object, kind: type[T], source: str) -> list[T]:
    """Any collection of our own objects, as a list. `source` is a call that gives one of them."""
    items = list(values) if isinstance(values, Iterable) else None
    if items is None or not all(isinstance(item, kind) for item in items):
        message = _("{name} takes a list of what {source} gives, not {value}.")
        raise InputError(message.format(name=name, source=source, value=short(repr(values))))
    return items


def check_progress(progress: object) -> None:
    """Refuse a ``progress=`` that cannot be called."""
    if progress is not None and not callable(progress):
        message = _("progress is a function that is told how much is done, not {value}.")
        raise InputError(message.format(value=short(repr(progress))))
