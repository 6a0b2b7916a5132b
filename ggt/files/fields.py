"""Taking typed values out of a TOML or JSON table, with errors that name the place."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ggt.errors import InputError
from ggt.files.synonyms import PORTUGUESE, meaning, spellings
from ggt.words.catalogue import ENGLISH, _, language
from ggt.words.names import is_whole, nearest, short, suggestion

LONGEST_LIST = 1000


class PlacedError(InputError):
    """An error that already says where it is."""


def choose(given: object, words: Iterable[str], complaint: str) -> str:
    """The word that a value spells in either language. `complaint` has a ``{name}`` in it."""
    words = list(words)
    if word := meaning(given, words):
        return word
    # A near miss may be in either language, but a list of choices is in the reader's.
    text, every = str(given)[:80], spellings(words)
    if nearest(text, every):
        words = list(every)
    elif language() != ENGLISH:
        words = [PORTUGUESE.get(word, word).split(", ")[0] for word in words]
    raise InputError(f"{complaint.format(name=short(given))} {suggestion(text, words)}")


def swallowed(key: object) -> str:
    """What to say of a key of the file's top level that is found inside a table."""
    message = _(
        "{name} does not belong in this table. TOML puts a key in the last [table] above it, "
        "so move this line above the first [table] of the scenario."
    )
    return message.format(name=short(key))


class Fields:
    """A table whose keys are all known. A misspelt one is an error, and is never ignored.

    Keys may be in Portuguese; `values` has them in English. `outer` are the keys of the top
    level, if this table is inside it.
    """

    def __init__(
        self, data: object, place: str, keys: Iterable[str] | None = None, outer: Iterable[str] = ()
    ) -> None:
        self.place = place
        self.values: dict[str, Any] = {}
        known = None if keys is None else list(keys)
        self._outer = list(outer)
        self._top = self._outer or known or []
        with self.at():
            if not isinstance(data, Mapping):
                raise InputError(_("Expected a table, not {value}.").format(value=short(data)))
            if len(data) > LONGEST_LIST:
                message = _("This table has {count} keys, and the limit is {most}.")
                raise InputError(message.format(count=len(data), most=LONGEST_LIST))
            for given, value in data.items():
                key = self._key(given, known)
                if key in self.values:
                    raise InputError(_("The key {name} is given twice.").format(name=short(key)))
                self.values[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def _key(self, given: object, known: list[str] | None) -> str:
        if isinstance(given, str) and (known is None or given in known):
            return given
        if known is None:
            raise InputError(_("Expected text, not {value}.").format(value=short(given)))
        if meaning(given, self._outer) and not meaning(given, known):
            raise InputError(f"{swallowed(given)} {suggestion(str(given), known)}")
        return choose(given, known, _("Unknown key {name}."))

    def _place(self, key: str | None) -> str:
        return self.place if key is None else f"{self.place}, {key}"

    @contextmanager
    def at(self, key: str | None = None) -> Iterator[None]:
        """Put this table's place, and the key's, in front of any error that is raised inside."""
        try:
            yield
        except PlacedError:
            raise
        except InputError as error:
            raise PlacedError(f"{self._place(key)}: {error}") from None

    def error(self, key: str | None, message: str) -> InputError:
        """An error about one key, or about the whole table."""
        return PlacedError(f"{self._place(key)}: {message}")

    def require(self, *keys: str) -> None:
        """Refuse a table that lacks one of these keys."""
        for key in keys:
            if key not in self:
                raise self.error(None, _("The key {name} is missing.").format(name=short(key)))

    def text(self, key: str, default: str = "") -> str:
        """A piece of text."""
        value = self.values.get(key, default)
        if not isinstance(value, str):
            raise self.error(key, _("Expected text, not {value}.").format(value=short(value)))
        return value

    def flag(self, key: str) -> bool:
        """True or false; false if it is left out."""
        value = self.values.get(key, False)
        if isinstance(value, str) and value.lower() in ("true", "false"):
            message = _("Expected true or false without quotes, not the text {value}.")
            raise self.error(key, message.format(value=short(value)))
        if not isinstance(value, bool):
            message = _("Expected true or false, not {value}.")
            raise self.error(key, message.format(value=short(value)))
        return value

    def number(self, key: str, default: int, least: int = 0, most: int = 10**9) -> int:
        """A whole number within bounds."""
        value = self.values.get(key, default)
        if isinstance(value, str) and value.isdecimal():
            message = _("Expected a number without quotes, not the text {value}.")
            raise self.error(key, message.format(value=short(value)))
        if not is_whole(value) or not least <= int(value) <= most:
            message = _("Expected a whole number from {least} to {most}, not {value}.")
            raise self.error(key, message.format(least=least, most=most, value=short(value)))
        return int(value)

    def word(self, key: str, choices: Iterable[str], default: str) -> str:
        """One of a few words."""
        if key not in self:
            return default
        with self.at(key):
            return choose(self.values[key], choices, _("Unknown value {name}."))

    def items(self, key: str, most: int = LONGEST_LIST) -> list[Any]:
        """A list. One value alone is a list of one."""
        value = self.values.get(key, [])
        items = list(value) if isinstance(value, list | tuple) else [value]
        if len(items) > most:
            message = _("This list has {count} items, and the limit is {most}.")
            raise self.error(key, message.format(count=len(items), most=most))
        return items

    def texts(self, key: str, most: int = LONGEST_LIST) -> list[str]:
        """A list of pieces of text."""
        items = self.items(key, most)
        for item in items:
            if not isinstance(item, str):
                raise self.error(key, _("Expected text, not {value}.").format(value=short(item)))
        return items

    def table(self, key: str, keys: Iterable[str] | None = None) -> "Fields":
        """A table inside this one. With no `keys`, any are allowed."""
        return Fields(self.values.get(key, {}), self._place(key), keys, self._top)

    def tables(
        self, key: str, keys: Iterable[str], text_as: str | None = None, most: int = LONGEST_LIST
    ) -> list["Fields"]:
        """A list of tables. Text alone may stand for a table with only the key `text_as`."""
        items = [
            {text_as: item} if text_as and isinstance(item, str) else item
            for item in self.items(key, most)
        ]
        places = (self._place(f"{key} {n}") for n in range(1, len(items) + 1))
        return [Fields(it, place, keys, self._top) for it, place in zip(items, places, strict=True)]
