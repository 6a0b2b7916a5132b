"""What people type or pass to a function: matching names, and refusing what makes no sense.

Names match without regard to case or accents, and a near miss gets a "did you mean".
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from numbers import Integral
from typing import SupportsInt, TypeGuard, TypeVar

from ggt.errors import InputError
from ggt.rules.box import READINGS, Rulings
from ggt.rules.setup import PLAYERS
from ggt.text.catalogue import _

DEFAULT_PLAYERS = ("Ana", "Bia", "Caio", "Duda", "Enzo", "Flor")
LONGEST_NAME = 40

#: What copying and pasting brings in unseen: soft hyphens, marks of direction, joiners, fillers,
#: variation selectors, byte-order marks and tags.
INVISIBLE = re.compile(
    r"[\xad\u034f\u061c\u115f\u1160\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    r"\ufe00-\ufe0f\ufeff\uffa0\U000e0000-\U000e0fff]"
)

_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")

T = TypeVar("T")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Text without its case, accents, extra spaces and invisible characters."""
    plain = INVISIBLE.sub("", text).translate(_STRAIGHT_QUOTES).casefold()
    # Letter by letter, because normalising a long run of accents at once takes quadratic time.
    letters = "".join(unicodedata.normalize("NFKD", letter) for letter in plain)
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def short(text: object) -> str:
    """A user's text in quotes, cut to a length that suits an error message."""
    shown = str(text)
    return f'"{shown}"' if len(shown) <= 80 else f'"{shown[:77]}..."'


def nearest(text: str, known: Iterable[str]) -> str | None:
    """The known word that the text is probably a slip for. It is never the text itself."""
    typed, by_fold = fold(text[:80]), {fold(word): word for word in known}
    if typed in by_fold:
        return None
    alike = get_close_matches(typed, by_fold, n=len(by_fold) or 1, cutoff=0.5)
    return next((by_fold[word] for word in alike if _is_slip(typed, word)), None)


def _is_slip(typed: str, word: str) -> bool:
    """Whether a word was mistyped, cut short or run on. Rhyming, as "clue" does, is not enough."""
    if sorted(typed) == sorted(word) or word.startswith(typed) or typed.startswith(word):
        return True
    likeness = SequenceMatcher(None, word, typed).ratio()
    return likeness >= (0.65 if typed[0] == word[0] else 0.8)


def suggestion(text: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word or, failing that, all the others."""
    by_fold = {fold(word): word for word in known}
    if word := nearest(text, by_fold.values()):
        return _("Did you mean {word}?").format(word=short(word))
    by_fold.pop(fold(text[:80]), None)
    return _("Choose from: {words}.").format(words=", ".join(by_fold.values()))


def find(text: str, known: Iterable[str]) -> str | None:
    """The known word that matches the text, case and accents aside. An exact match comes first."""
    wanted = fold(text)
    alike = [word for word in known if fold(word) == wanted]
    return text if text in alike else next(iter(alike), None)


def lookup(text: object, known: Iterable[str], complaint: str) -> str:
    """The known word that the text spells. `complaint` is the error, with a ``{name}`` in it."""
    words = list(known)
    if isinstance(text, str) and (word := find(text, words)):
        return word
    raise InputError(f"{complaint.format(name=short(text))} {suggestion(str(text), words)}")


def is_whole(value: object) -> TypeGuard[SupportsInt]:
    """Whether it is a whole number: Python's or NumPy's, but not True or False."""
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def seat_of(who: object, players: tuple[str, ...]) -> int:
    """The seat of a player who is given by name or by number, from 0."""
    if is_whole(who):
        if 0 <= int(who) < len(players):
            return int(who)
        message = _("There is no seat {seat}. The seats are 0 to {last}.")
        raise InputError(message.format(seat=who, last=len(players) - 1))
    return players.index(lookup(who, players, _("There is no player {name}.")))


def player_names(players: object, stored: bool = False) -> tuple[str, ...]:
    """The names at a table, from a number of players or from a list of names.

    Names that were `stored` in a file may differ by invisible characters alone, as in old saves.
    """

    def shown(name: str) -> tuple[str, ...]:
        return (fold(name), *INVISIBLE.findall(name)) if stored else (fold(name),)

    if is_whole(players):
        players = int(players)
    elif not isinstance(players, list | tuple):
        message = _("The players are a number or a list of names, not {value}.")
        raise InputError(message.format(value=short(players)))
    count = players if isinstance(players, int) else len(players)
    if count not in PLAYERS:
        message = _("The game takes {fewest} to {most} players, not {count}.")
        raise InputError(message.format(fewest=PLAYERS[0], most=PLAYERS[-1], count=count))
    if isinstance(players, int):
        return DEFAULT_PLAYERS[:count]
    names: list[str] = []
    for given in players:
        # A name is kept in the form in which it would come back from a file.
        name = " ".join(given.replace("\ufeff", "").split()) if isinstance(given, str) else ""
        name = unicodedata.normalize("NFC", name[: 10 * LONGEST_NAME])
        if len(name) > LONGEST_NAME or not any(shown(name)) or has_controls(name):
            message = _("A player's name is text of 1 to {most} characters, not {value}.")
            raise InputError(message.format(most=LONGEST_NAME, value=short(repr(given))))
        if twin := next((other for other in names if shown(other) == shown(name)), None):
            message = _("{one} and {other} are the same name: case and accents do not count.")
            raise InputError(message.format(one=short(twin), other=short(name)))
        names.append(name)
    return tuple(names)


def has_controls(text: str) -> bool:
    """Whether a text has line breaks, tabs or other things that are not writing."""
    return any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text)


def rulings_of(chosen: object) -> Rulings:
    """Rulings from a mapping of switch to reading. The switches left out keep our reading."""
    if chosen is None or isinstance(chosen, Rulings):
        chosen = chosen._asdict() if chosen else {}
    if not isinstance(chosen, Mapping):
        message = _("Rulings pair each switch with a reading, as in {example}, not {value}.")
        raise InputError(message.format(example='{"troca": "one_card"}', value=short(chosen)))
    readings = {}
    for key, value in chosen.items():
        switch = lookup(key, READINGS, _("There is no ruling {name}."))
        complaint = _("The ruling {switch} has no reading {name}.")
        complaint = complaint.format(switch=switch, name="{name}")
        readings[switch] = lookup(value, READINGS[switch], complaint)
    return Rulings(**readings)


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
        shown = value if isinstance(value, str) else repr(value)
        raise InputError(message.format(name=name, source=source, value=short(shown)))


def check_list(name: str, values: object, kind: type[T], source: str) -> list[T]:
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
