"""Reducing a text in either language to terms, so that different wordings meet."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from ggt.data import DATA
from ggt.search.topics import topics
from ggt.words.names import DEFAULT_PLAYERS, fold

STEM = 5
LONGEST_PHRASE = 4


@cache
def _vocabulary() -> dict[str, Any]:
    return tomllib.loads((DATA / "vocabulary.toml").read_text(encoding="utf-8"))


@cache
def phrases() -> dict[str, str]:
    """Each listed word or phrase, with the key of its topic or the first of its synonyms."""
    meanings = [(line.split(",")[0] + "=", line) for line in _vocabulary()["synonyms"]]
    meanings += [(key, topic.words) for key, topic in topics().items()]
    meanings += _vocabulary()["nicknames"].items()
    return {fold(word): meaning for meaning, words in meanings for word in words.split(",")}


@cache
def _phrase_starts() -> frozenset[str]:
    return frozenset(phrase.split()[0] for phrase in phrases() if " " in phrase)


@cache
def fillers() -> frozenset[str]:
    """The words that mean nothing alone, the names of the casebook's players among them."""
    return frozenset([*_vocabulary()["fillers"].split(), *map(fold, DEFAULT_PLAYERS)])


def articles() -> list[str]:
    """The words that go before the name of a thing."""
    return str(_vocabulary()["articles"]).split()


def words_of(text: str) -> list[str]:
    """The words of a text, without case or accents."""
    return [fold(word) for word in re.findall(r"(?:[^\W_][\u0300-\u036f]*)+", text)]


@lru_cache(maxsize=16384)
def meaning_of(word: str) -> str | None:
    """What the vocabulary makes of one word."""
    known = phrases()
    starts = (f"{word[:n]}*" for n in range(len(word), 2, -1))
    return known.get(word) or next((known[it] for it in starts if it in known), None)


def meanings(words: Sequence[str]) -> Iterator[str]:
    """The key of each topic that is named, and a synonym or a stem for each other word."""
    index = 0
    while index < len(words):
        word, size, meaning = words[index], 1, meaning_of(words[index])
        for length in range(2, LONGEST_PHRASE + 1) if word in _phrase_starts() else ():
            phrase = " ".join(words[index : index + length])
            if index + length <= len(words) and phrase in phrases():
                size, meaning = length, phrases()[phrase]
        index += size
        if size > 1 or word not in fillers():
            yield meaning or word.removesuffix("s")[:STEM] + "-"


def is_stem(meaning: str) -> bool:
    """Whether a meaning stands for a word that the vocabulary does not list."""
    return meaning.endswith("-")


def terms(words: Sequence[str]) -> set[str]:
    """What some words count as when texts are compared."""
    known = topics()
    return {known[it].term if it in known else it for it in meanings(words)}
