"""The casebook and the rulebook as terms, in every language at once."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property
from math import log

from ggt.cases.casebook import casebook
from ggt.cases.search.words import (
    STEM,
    fillers,
    meaning_of,
    phrases,
    terms,
    things,
    wordings,
    words_of,
)
from ggt.files.positions import read_rulings
from ggt.files.scenarios import Scenario
from ggt.rules.manual import MANUAL
from ggt.words.catalogue import LANGUAGES, _, using
from ggt.words.rulebook import Rule, rulebook

SHORTEST_TYPO = 4
LIKENESS = 0.82

_ASIDE = re.compile(r"\([^)]*\)")

#: Tags that count as another thing, and things that come with a term.
_TAGS = {"protect": "vest", "revive_all": "revive"}
_IMPLIED = {
    "teen.sacrifice": "SACRIFICE",
    "SACRIFICE": "teen.sacrifice",
    "teen.extort": "EXTORT",
    "JOKER": "CLUES",
    **dict.fromkeys(MANUAL.monsters, "MONSTER"),
    **{f"teen.{ability}": "teen=" for ability in ("draw", "sift", "resist", "paralyse")},
}


@dataclass(frozen=True)
class Indexed:
    """A case or a rule, with the terms of what it is about and of all that it says."""

    source: Scenario | Rule
    #: The terms of each text that states its whole subject: title, question or the rule itself.
    headings: tuple[frozenset[str], ...]
    about: frozenset[str]
    says: frozenset[str]
    #: The special things that it is about, and without which it may not hold.
    conditions: frozenset[str]
    #: The questions that the vocabulary lists it as settling.
    wordings: tuple[frozenset[str], ...] = ()

    @cached_property
    def by_our_rulings(self) -> bool:
        """Whether it holds at a table that has switched no ruling."""
        return isinstance(self.source, Rule) or not read_rulings(self.source.fields).changed()

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The rules that it rests on."""
        return (self.source,) if isinstance(self.source, Rule) else self.source.rules


def _texts(source: Scenario | Rule) -> list[tuple[str, str, str]]:
    """The title, the question and the answer of a case or a rule, in each language."""
    texts = []
    for code in LANGUAGES:
        with using(code):
            if isinstance(source, Rule):
                texts.append((source.title, "", source.text))
            else:
                question = _ASIDE.sub("", _(source.question))
                texts.append((_(source.title), question, _(source.answer)))
    return texts


def with_implied(found: Iterable[str]) -> frozenset[str]:
    """Some terms, and those that come with them."""
    return frozenset(it for term in found for it in (term, _IMPLIED.get(term, term)))


def _entry(source: Scenario | Rule) -> Indexed:
    texts = [[*map(terms, three)] for three in _texts(source)]
    special = frozenset(thing.term for thing in things().values() if thing.special)
    conditions = special.intersection(*(title | question for title, question, _answer in texts))
    headings = [text for title, question, _answer in texts for text in (title, question)]
    answers = [answer for _title, _question, answer in texts]
    if isinstance(source, Rule):
        listed = wordings(source.name)
        about = with_implied(frozenset().union(*headings, *listed))
        says = about.union(*answers)
        return Indexed(source, (*headings, *listed, *answers), about, says, conditions, listed)
    about = with_implied(frozenset().union(*headings))
    keys = [_TAGS.get(tag, tag) for tag in source.tags]
    tagged = {things()[key].term for key in keys if key in things()}
    says = about | with_implied(tagged.union(*answers))
    return Indexed(source, tuple(headings), about, says, conditions)


@cache
def entries() -> list[Indexed]:
    """Every case, then every rule."""
    return [*map(_entry, casebook()), *map(_entry, rulebook())]


@cache
def _counts() -> Counter[str]:
    return Counter(term for entry in entries() for term in entry.says)


@cache
def weight(term: str) -> float:
    """How much a term tells: the rarer, the more."""
    return log(1 + len(entries()) / (1 + _counts()[term]))


@cache
def _spellings() -> list[str]:
    """Every word that a typo could stand for."""
    texts = [*phrases(), *(" ".join(it) for entry in entries() for it in _texts(entry.source))]
    return sorted({word for text in texts for word in words_of(text) if is_known(word)})


@cache
def _phrase_words() -> frozenset[str]:
    return frozenset(word for phrase in phrases() for word in phrase.split())


def is_known(word: str) -> bool:
    """Whether a word is in the vocabulary, or some text has one with the same stem."""
    in_texts = word.removesuffix("s")[:STEM] + "-" in _counts()
    return word in fillers() or in_texts or word in _phrase_words() or bool(meaning_of(word))


def respelled(word: str) -> str | None:
    """The known word that a word is, or is a slip for."""
    if word.isdigit() or word in fillers() or meaning_of(word):
        return word
    alike = [it for it in _spellings() if it[0] == word[0] and abs(len(it) - len(word)) <= 2]
    # A slip may share its stem with the name that was meant, so the game's own words come first.
    if word not in alike and (slip := _closest(word, [it for it in alike if meaning_of(it)])):
        return slip
    if is_known(word):
        return word
    return _closest(word, alike) if len(word) > STEM else None


def _closest(word: str, known: list[str]) -> str | None:
    """The word that is most alike, or else one with two neighbouring letters swapped."""
    if len(word) < SHORTEST_TYPO:
        return None
    close = get_close_matches(word, known, n=1, cutoff=LIKENESS)
    swaps = (word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(len(word) - 1))
    return next(iter(close + [it for it in swaps if it in known]), None)
