"""TOML as people type it, and as a person would lay it out."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

import tomli_w

from ggt.errors import InputError
from ggt.words.catalogue import N_, _
from ggt.words.names import short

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
_LETTER = r"[\w\u0300-\u036f-]"
_TYPED = re.compile(
    rf"{_VERBATIM}|(?P<space>[\xa0\u200b]++)|(?<!{_LETTER})(?P<key>{_LETTER}++)(?=\s*+[.=\]])",
    re.DOTALL,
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
        name = prefix + _key(key)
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


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _inline(value: object) -> str:
    if isinstance(value, Mapping):
        pairs = [f"{_key(key)} = {_inline(it)}" for key, it in value.items() if it is not None]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"value": value}).removeprefix("value = ").removesuffix("\n")
