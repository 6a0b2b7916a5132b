"""How near an entry comes to a question, and what to offer when none answers it."""

from collections.abc import Iterable
from itertools import zip_longest

from ggt.cases.search.index import Indexed, entries, weight
from ggt.cases.search.words import is_stem
from ggt.files.scenarios import Scenario
from ggt.words.rulebook import Rule

#: What a term is worth when an entry only mentions it, and is not about it.
IN_PASSING = 0.6
#: What is left of an entry's score for each circumstance of it that was not asked about.
ASIDE = 0.75
#: What a word outside the vocabulary is worth in ranking. It is often rare only by accident.
INCIDENTAL = 0.5
#: How much of a case's score goes to the first rule that it cites. The next gets half as much.
CITED = 0.5


def share(part: Iterable[str], whole: Iterable[str], incidental: float = 1) -> float:
    """How much of the weight of some terms lies in a part of them."""

    def total(terms: Iterable[str]) -> float:
        return sum(weight(it) * (incidental if is_stem(it) else 1) for it in sorted(terms))

    return total(part) / (total(whole) or 1)


def focus(entry: Indexed, asked: frozenset[str], incidental: float = 1) -> float:
    """How well one of an entry's headings and the question agree: 1 if they have the same terms."""
    return max(share(asked & it, asked | it, incidental) for it in entry.headings)


def _score(entry: Indexed, asked: frozenset[str]) -> float:
    """How much of the question an entry covers, and how little else it is about."""
    covered = IN_PASSING * share(asked & entry.says, asked, INCIDENTAL)
    covered += (1 - IN_PASSING) * share(asked & entry.about, asked, INCIDENTAL)
    asides = len(entry.conditions - asked) + (not entry.by_our_rulings)
    return covered * (1 + focus(entry, asked, INCIDENTAL)) * ASIDE**asides


def ranked(asked: frozenset[str]) -> list[Indexed]:
    """The entries that have any of the terms, the nearest first."""
    return sorted((it for it in entries() if it.says & asked), key=lambda it: -_score(it, asked))


def offers(nearest: list[Indexed], asked: frozenset[str]) -> list[Scenario | Rule]:
    """Rules and cases by turns, since narrow cases would crowd out the rule that covers them all.

    A rule gains from the nearest case that cites it, which may be in words closer to a player's.
    """
    own = {it.source: _score(it, asked) for it in nearest if isinstance(it.source, Rule)}
    cases = [it for it in nearest if isinstance(it.source, Scenario)]
    lent: dict[Rule, float] = {}
    for case in cases:
        score = CITED * _score(case, asked)
        for place, rule in enumerate(case.rules, 1):
            lent[rule] = max(lent.get(rule, 0), score / place)
    rules = sorted(own | lent, key=lambda it: -own.get(it, 0) - lent.get(it, 0))
    pairs = zip_longest(rules, (it.source for it in cases))
    return [source for pair in pairs for source in pair if source is not None]
