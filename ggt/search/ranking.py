"""Which rule a question is about: multinomial naive Bayes, learnt from example questions."""

import json
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate, combinations, pairwise
from math import log, sqrt
from typing import Any

from ggt.cases.casebook import casebook
from ggt.data import DATA
from ggt.search.topics import topics
from ggt.search.words import STEM, is_stem, terms, words_of
from ggt.words.catalogue import LANGUAGES, _, using
from ggt.words.rulebook import rulebook

#: The label of the questions that no rule answers.
NONE = "none"
#: What a feature counts for in a rule whose examples never have it.
SMOOTHING = 0.03
#: A copy of the package that must start quickly, as the site's does, has what is learnt here.
LEARNT = DATA / "learnt.json"
#: The character that stands for a gap of nothing. JSON would escape those before it.
_ZERO = ord("#")

Words = Sequence[str]


def _features(words: Words) -> tuple[set[str], ...]:
    """A text seen in the ways that `WEIGHTS` lists."""
    meant = terms(words)
    listed = sorted(it for it in meant if not is_stem(it))
    return (
        meant,
        {f"{one} {other}" for one, other in combinations(listed, 2)},
        {f"{one[:STEM]} {other[:STEM]}" for one, other in pairwise(words)},
        set().union(*map(_runs_of_letters, words)),
    )


#: The say that each has: terms, pairs of terms, neighbouring words, and runs of four letters.
WEIGHTS = (1, 0.4, 0.3, 0.2)


@lru_cache(maxsize=16384)
def _runs_of_letters(word: str) -> list[str]:
    return [f" {word} "[n : n + 4] for n in range(len(word) - 1)]


class _Model:
    """The counts of one kind of feature. Each example has the same length, however wordy."""

    def __init__(self, labels: Sequence[str], sizes: Sequence[int], found: dict[str, str]) -> None:
        self._found = found
        self._shares = [(it, 1 / sqrt(size or 1)) for it, size in zip(labels, sizes, strict=True)]
        self._totals: defaultdict[str, float] = defaultdict(float)
        for label, size in zip(labels, sizes, strict=True):
            self._totals[label] += sqrt(size)

    def log_likelihoods(self, features: set[str]) -> dict[str, float]:
        """For each label. Features that no example has are left out."""
        known = sorted(features & self._found.keys())
        unseen = SMOOTHING * len(self._found)
        scores = {it: -len(known) * log(total + unseen) for it, total in self._totals.items()}
        for feature in known:
            counts: defaultdict[str, float] = defaultdict(float)
            for number in accumulate(ord(gap) - _ZERO for gap in self._found[feature]):
                label, share = self._shares[number]
                counts[label] += share
            for label, count in counts.items():
                scores[label] += log(1 + count / SMOOTHING)
        return scores


def learn(examples: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """What a `Ranker` needs, as JSON values, of texts that each have a rule's name or `NONE`."""
    labels, texts = zip(*((label, words_of(text)) for label, text in examples), strict=True)
    kinds = zip(*map(_features, texts), strict=True)
    answered = (text for label, text in zip(labels, texts, strict=True) if label != NONE)
    return {
        "labels": labels,
        "kinds": [([*map(len, kind)], _index(kind)) for kind in kinds],
        "words": Counter(word for text in answered for word in text),
    }


def _index(examples: Iterable[set[str]]) -> dict[str, str]:
    """The examples that have each feature, as a character for the gap from each to the next.

    That packs small, and loads much faster than lists of numbers.
    """
    found: defaultdict[str, str] = defaultdict(str)
    last: dict[str, int] = {}
    for number, features in enumerate(examples):
        for feature in features:
            found[feature] += chr(_ZERO + number - last.get(feature, 0))
            last[feature] = number
    return dict(found)


class Ranker:
    """Ranks by what `learn` gave."""

    def __init__(self, learnt: Mapping[str, Any]) -> None:
        self._models = [_Model(learnt["labels"], *kind) for kind in learnt["kinds"]]
        #: How often each word is used of this game.
        self.words: dict[str, int] = learnt["words"]

    def rank(self, words: Words) -> list[str]:
        """Every label, the likeliest first."""
        scores: defaultdict[str, float] = defaultdict(float)
        for model, features, weight in zip(self._models, _features(words), WEIGHTS, strict=True):
            for label, score in model.log_likelihoods(features).items():
                scores[label] += weight * score
        return sorted(scores, key=lambda label: -scores[label])


def examples() -> Iterator[tuple[str, str]]:
    """The example questions and, in each language, the words of the rules, cases and topics."""
    for path in sorted((DATA / "questions").glob("*.toml")):
        for label, lines in tomllib.loads(path.read_text(encoding="utf-8")).items():
            yield from ((label, line) for line in lines.splitlines())
    for code in LANGUAGES:
        with using(code):
            texts = [(it.name, text) for it in rulebook() for text in (it.title, it.text)]
            texts += [(case.rules[0].name, _(case.question)) for case in casebook()]
            asked = _("What does {name} do?"), _("How does {name} work?")
            for topic in topics().values():
                texts += [(topic.rules[0], it.format(name=topic.name)) for it in asked]
        yield from texts


@cache
def ranker() -> Ranker:
    """The ranker that has learnt from all the examples."""
    return Ranker(json.loads(LEARNT.read_bytes()) if LEARNT.exists() else learn(examples()))


def learnt_text() -> str:
    """What to put in `LEARNT`. The same examples give the same text."""
    return json.dumps(learn(examples()), ensure_ascii=False, separators=(",", ":"), sort_keys=True)
