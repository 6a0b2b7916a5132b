"""Tables of TOML or JSON: parsing them, laying them out, and taking typed values from them.

Every error names its place.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import tomli_w

from ggt.errors import InputError
from ggt.formats.keys import PORTUGUESE, meaning, spellings
from ggt.text.catalogue import ENGLISH, N_, _, language
from ggt.text.names import is_whole, nearest, short, suggestion

LONGEST_LIST = 1000
#: The longest line of TOML that we write, where it can be broken.
WIDTH = 100
MOST_VALUES = 50_000

#: What TOML takes as it stands: a string of each of the four kinds, or a comment.
_VERBATIM = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+(?:\s++#[^\n]*+)*+"
)
_STRINGS = re.compile(_VERBATIM, re.DOTALL)
#: What people type and TOML forbids: a no-break space, or a bare key, which may have an accent.
_TYPED = re.compile(
    rf"{_VERBATIM}|(?P<space>\xa0++)|(?<![\w-])(?P<key>[\w-]++)(?=\s*+[.=\]])", re.DOTALL
)
#: A key of very many parts, or a number of very many digits. Python is slow to read either.
_ENDLESS = re.compile(r"(?:\.[ \t]*+[\w-]++[ \t]*+){20}|\b[0-9][0-9a-fA-Fxo_]{100}")

#: What to say, by a part of the parser's own message.
_ADVICE = {
    "twice|overwrite|duplicate|mutate|redefine": N_("This key or table is given twice."),
    "unclosed array": N_("A list needs a comma between its items, and a ] at its end."),
    "unclosed inline": N_("A table in braces stays on one line, with a comma between its keys."),
    "invalid value": N_("Text goes in double quotes, and true and false are in lower case."),
    "unescaped|hex value": N_("A backslash in text is typed twice."),
    "illegal character|unterminated|expected \"'": N_("A quote is not closed on this line."),
    "": N_('A line reads like turn = "Bia". A key with a space in it goes in quotes.'),
}


class PlacedError(InputError):
    """An error that already says where it is."""


class LaterFormat(PlacedError):
    """A file that a later version wrote."""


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
        return read_word(given, known, _("Unknown key {name}."))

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
            raise self.error(key, str(error)) from None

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
        return self._as_text(key, self.values.get(key, default))

    def _as_text(self, key: str, value: object) -> str:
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
            return read_word(self.values[key], choices, _("Unknown value {name}."))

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
        return [self._as_text(key, item) for item in self.items(key, most)]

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
        return [
            Fields(item, self._place(f"{key} {n}"), keys, self._top)
            for n, item in enumerate(items, 1)
        ]


def read_word(given: object, words: Iterable[str], complaint: str) -> str:
    """The word that a value spells in either language. `complaint` has a ``{name}`` in it."""
    words = list(words)
    if isinstance(given, str) and given in words:
        return given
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


def check_format(data: object, place: str, known: int) -> None:
    """Refuse a newer format before its keys are complained about."""
    fields = Fields(data, place)
    for key in fields.values:
        if meaning(key, ["format"]) and (found := fields.number(key, known, least=1)) > known:
            message = _(
                "{file}: has format {found}, and this ggt reads up to {known}. Upgrade ggt."
            )
            raise LaterFormat(message.format(file=place, found=found, known=known))


def parse_toml(text: str, name: str) -> dict[str, Any]:
    """The table that a TOML text holds. A key with an accent needs no quotes."""
    _check_limits(_STRINGS.sub("s", text), name)
    try:
        return tomllib.loads(text if text.isascii() else _TYPED.sub(_mend, text))
    except RecursionError:
        raise InputError(_("{file}: its lists are nested too deeply.").format(file=name)) from None
    except ValueError as error:
        raise InputError(_explain(str(error), text, name)) from None


def _check_limits(bare: str, name: str) -> None:
    """Refuse what would take long to parse, from a text without its strings and comments."""
    if sum(map(bare.count, ",=[.")) > MOST_VALUES:
        message = _("{file}: holds more than {most} keys and values.")
        raise InputError(message.format(file=name, most=MOST_VALUES))
    if _ENDLESS.search(bare):
        raise InputError(_("{file}: a key or a number is far too long.").format(file=name))


def _mend(found: re.Match[str]) -> str:
    if found["space"]:
        return " "
    return f'"{found[0]}"' if found["key"] and not found[0].isascii() else found[0]


def _explain(cause: str, text: str, name: str) -> str:
    """The parser's complaint as the line at fault, with advice on mending it."""
    lines = text.rstrip().split("\n")
    place = re.search(r"at line (\d+), column \d+\)$", cause)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = lines[number - 1].strip()
    if re.search("[“”‘’„«»]", _STRINGS.sub("", line)) or (line.count('"') % 2 and "”" in line):
        advice = _('It has curly quotes, as a word processor types them. Use straight ones: ".')
    else:
        advice = _(next(say for key, say in _ADVICE.items() if re.search(key, cause.lower())))
    message = _("{file}, line {number}: {line} is not valid TOML. {advice}")
    return message.format(file=name, number=number, line=short(line), advice=advice)


def toml_text(table: Mapping[str, Any]) -> str:
    """A table as TOML. It has no ``[headers]``, which would swallow a key added below them."""
    return "".join(f"{line}\n" for line in _lines(table, ""))


def _lines(table: Mapping[str, Any], prefix: str) -> Iterator[str]:
    for key, value in table.items():
        if value is None:
            continue
        name = prefix + _written_key(key)
        line = f"{name} = {_inline(value)}"
        fits = len(line) <= WIDTH
        if isinstance(value, Mapping) and value and not (fits and (prefix or key == "chance")):
            yield from _lines(value, f"{name}.")
        elif isinstance(value, list | tuple) and not fits:
            yield from (f"{name} = [", *_rows(value, one_a_line=key == "moves"), "]")
        else:
            yield line


def _rows(items: list[Any] | tuple[Any, ...], one_a_line: bool) -> list[str]:
    rows: list[str] = []
    for text in map(_inline, items):
        if one_a_line or not rows or len(f"{rows[-1]} {text},") > WIDTH:
            rows.append(f"  {text},")
        else:
            rows[-1] += f" {text},"
    return rows


def _written_key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _inline(value: object) -> str:
    if isinstance(value, Mapping):
        pairs = [
            f"{_written_key(key)} = {_inline(inner)}"
            for key, inner in value.items()
            if inner is not None
        ]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"value": value}).removeprefix("value = ").removesuffix("\n")
