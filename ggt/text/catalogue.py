"""The reader's language, and every text in it.

English is the message id. Each other language is a folder of gettext ``.po`` files, which are
merged when that language is first needed; a reader of English never loads them.
"""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TypeVar

from ggt.errors import InputError

ENGLISH = "en"
_LOCALES = Path(__file__).resolve().parent.parent / "data" / "locale"

#: The folder of catalogues for each language but English.
CATALOGUES = {"pt": _LOCALES / "pt_BR"}
LANGUAGES = (ENGLISH, *CATALOGUES)

T = TypeVar("T")

_current: str | None = None


def language() -> str:
    """Return the language in use: ``"en"`` or ``"pt"``."""
    global _current
    if _current is None:
        _current = default_language()
    return _current


def set_language(code: str) -> None:
    """Show every text in English (``"en"``) or Portuguese (``"pt"``) from now on."""
    global _current
    chosen = _supported(str(code))
    if chosen is None:
        message = _("There is no language {code}. Choose one of: {choices}.")
        raise InputError(message.format(code=repr(code), choices=", ".join(LANGUAGES)))
    _current = chosen


@contextmanager
def using(code: str) -> Iterator[None]:
    """Use a language inside a ``with`` block, then go back to the previous one."""
    previous = language()
    set_language(code)
    try:
        yield
    finally:
        set_language(previous)


def default_language() -> str:
    """Return the language that ``GGT_LANG`` names, else the system's, else English."""
    for name in (os.environ.get("GGT_LANG", ""), *_system_locales()):
        if code := _supported(name):
            return code
    return ENGLISH


def _(message: str) -> str:
    """Translate a message."""
    return _forms(None, message)[0]


def N_(message: str) -> str:  # noqa: N802 - gettext's own name
    """Mark a message for translation, and leave it as it is for a later ``_()``."""
    return message


def pgettext(context: str, message: str) -> str:
    """Translate a message whose translation depends on a context, such as a gender."""
    return _forms(context, message)[0]


def ngettext(singular: str, plural: str, n: int) -> str:
    """Translate a message that counts. In both languages only 1 is singular: "0 cartas"."""
    forms = _forms(None, singular)
    if n == 1:
        return forms[0]
    return forms[1] if len(forms) > 1 else plural


def for_language(english: T, portuguese: T) -> T:
    """Choose between two forms that files may hold, and that the catalogues must not change."""
    return english if language() == ENGLISH else portuguese


def _forms(context: str | None, message: str) -> tuple[str, ...]:
    """Return a message's translation, singular first, or the message itself if it has none."""
    code = language()
    if code == ENGLISH:
        return (message,)
    return _translations(code).get((context, message), (message,))


def compiled(code: str) -> str:
    """Return a language's table as the site stores it, since a browser has no Babel."""
    return json.dumps([[*key, *forms] for key, forms in _translations(code).items()])


@cache
def _translations(code: str) -> dict[tuple[str | None, str], tuple[str, ...]]:
    """Merge a language's catalogues into one table, by context and English message."""
    if (ready := CATALOGUES[code].with_suffix(".json")).is_file():
        return {(row[0], row[1]): tuple(row[2:]) for row in json.loads(ready.read_bytes())}
    from babel.messages.pofile import read_po

    table = {}
    for path in sorted(CATALOGUES[code].glob("*.po")):
        with path.open("rb") as file:
            catalogue = read_po(file, charset="utf-8")
        for entry in catalogue:
            english, forms = _as_tuple(entry.id)[0], _as_tuple(entry.string or "")
            if english and all(forms) and not entry.fuzzy:
                table[entry.context, english] = forms
    return table


def _as_tuple(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    """Return a text's one form, or its singular and plural."""
    return (text,) if isinstance(text, str) else tuple(text[:2])


def _supported(locale_name: str) -> str | None:
    """Return our code for a name such as ``pt``, ``pt-BR`` or ``en_GB.UTF-8``, if we have one."""
    code = locale_name.strip().lower().replace("-", "_").split(".")[0].split("_")[0]
    return code if code in LANGUAGES else None


def _system_locales() -> list[str]:
    """Return the locales that the system prefers, the favourite first."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value.split(":")
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []
