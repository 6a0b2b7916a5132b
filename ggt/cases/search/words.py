"""Reducing a text in either language to terms, so that different wordings meet."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from ggt.data import DATA
from ggt.rules.manual import MANUAL
from ggt.words.names import DEFAULT_PLAYERS, fold

STEM = 5
LONGEST_PHRASE = 4

#: Whose name can follow "kill" or "save" as a mere example, since dying sets nothing off for them.
_PLAIN_VICTIMS = {
    fold(teen) for teen, ability in MANUAL.teens.items() if ability not in ("sacrifice", "paralyse")
}


@dataclass(frozen=True)
class Topic:
    """A character, card, token or theme that can be asked about."""

    key: str
    #: What it counts as in a text. Two teens with one ability have one term.
    term: str
    rules: tuple[str, ...]
    hand: tuple[str, ...] = ()
    mesa: tuple[str, ...] = ()
    #: Whether it changes other rules, so that a case about it says nothing of games without it.
    special: bool = False


@cache
def _vocabulary() -> dict[str, Any]:
    return tomllib.loads((DATA / "vocabulary.toml").read_text(encoding="utf-8"))


def _listed(value: str | list[str]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)


@cache
def things() -> dict[str, Topic]:
    """Every thing, by its key."""
    monsters = [Topic(name, name, (it.rule,), special=True) for name, it in MANUAL.monsters.items()]
    teens = [Topic(name, f"teen.{does}", (f"teen.{does}",)) for name, does in MANUAL.teens.items()]
    others = [
        Topic(
            key,
            key.upper(),
            tuple(entry["rules"]),
            _listed(entry.get("card", [])),
            _listed(entry.get("mesa", [])),
            entry.get("special", False),
        )
        for key, entry in _vocabulary()["things"].items()
    ]
    return {thing.key: thing for thing in (*monsters, *teens, *others)}


@cache
def phrases() -> dict[str, str]:
    """Each listed word or phrase, with the key of its thing or the first of its synonyms."""
    vocabulary = _vocabulary()
    meanings = [(line.split(",")[0] + "=", line) for line in vocabulary["synonyms"]]
    meanings += [(key, entry["words"]) for key, entry in vocabulary["things"].items()]
    meanings += [(name, name) for name in MANUAL.rules]
    meanings += vocabulary["nicknames"].items()
    return {fold(word): meaning for meaning, words in meanings for word in words.split(",")}


@cache
def fillers() -> frozenset[str]:
    """The words that are passed over, the names of the casebook's players among them."""
    return frozenset([*_vocabulary()["fillers"].split(), *map(fold, DEFAULT_PLAYERS)])


def deeds() -> list[str]:
    """The verbs that mark the name before them as a player's, and not a card's."""
    return str(_vocabulary()["deeds"]).split()


def named_words(text: str) -> frozenset[str]:
    """The words of a text that may bear a capital without naming a card that we do not know."""
    padded = f" {' '.join(words_of(text))} "
    present = [phrase for phrase in phrases() if f" {phrase} " in padded]
    return fillers().union(words_of(" ".join([*present, "Normal"])))


def words_of(text: str) -> list[str]:
    """The words of a text, without case or accents."""
    return re.findall(r"[^\W_]+", fold(text))


def meaning_of(phrase: str) -> str | None:
    """What the vocabulary makes of a word or phrase."""
    known = phrases()
    starts = () if " " in phrase else (f"{phrase[:n]}*" for n in range(len(phrase), 2, -1))
    return known.get(phrase) or next((known[it] for it in starts if it in known), None)


def meanings(words: list[str]) -> Iterator[str]:
    """The key of each thing that is named, and a stem or a synonym for each other word."""
    index, previous = 0, ""
    while index < len(words):
        word, size, meaning = words[index], 1, None
        for length in range(min(LONGEST_PHRASE, len(words) - index), 0, -1):
            if meaning := meaning_of(" ".join(words[index : index + length])):
                size = length
                break
        index += size
        if word in _PLAIN_VICTIMS and previous in ("kill", "save="):
            meaning = "teen="
        if size > 1 or word not in fillers():
            previous = meaning or word.removesuffix("s")[:STEM] + "-"
            yield previous


def is_stem(term: str) -> bool:
    """Whether a term stands for a word that the vocabulary does not list."""
    return term.endswith("-")


def term_of(meaning: str) -> str:
    """What a meaning counts as when texts are compared."""
    return things()[meaning].term if meaning in things() else meaning


def terms(text: str) -> frozenset[str]:
    """The terms of a text."""
    return frozenset(map(term_of, meanings(words_of(text))))


def wordings(rule: str) -> tuple[frozenset[str], ...]:
    """The terms of each question that the vocabulary lists a rule as settling."""
    return tuple(terms(text) - {"card="} for text in _vocabulary()["settles"].get(rule, []))
