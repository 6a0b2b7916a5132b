"""Reading a question: its slips, the things that it names, and the rule that it is about.

The ranking is multinomial naive Bayes, learnt from example questions.
"""

import json
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import accumulate, combinations, pairwise
from math import log, sqrt
from string import ascii_lowercase
from typing import Any, NamedTuple

from ggt.data import DATA
from ggt.game.casebook import ODDITY, casebook
from ggt.rules import MANUAL
from ggt.text.catalogue import LANGUAGES, _, using
from ggt.text.names import nearest
from ggt.text.rulebook import rulebook
from ggt.text.topics import (
    STEM,
    Printed,
    Topic,
    fillers,
    is_stem,
    meaning_of,
    meanings,
    phrases,
    terms,
    topics,
    word_list,
    words_of,
)

#: The label of the questions that no rule answers.
NONE = "none"
#: What a feature counts for in a rule whose examples never have it.
SMOOTHING = 0.03
#: What each kind of feature counts for: terms, pairs of terms, neighbouring words, letter runs.
WEIGHTS = (1, 0.4, 0.3, 0.2)
#: Where a copy of the package that must start quickly, such as the site's, keeps what was learnt.
LEARNT = DATA / "learnt.json"
#: The character that stands for a gap of nothing. JSON would escape those before it.
_ZERO = ord("#")

#: A shorter word is mended only by swapping two letters. From `LONG` on, any slip is mended.
SHORTEST_SLIP, LONG = 5, 7
#: With this many terms of the game, or this many words, a question is clear whatever else it names.
CLEAR, WORDY = 3, 9

_SOUNDS = {
    r"(.)\1+(?<![eo])": r"\1",
    "ph": "f",
    "[ck]+(?![ei])|qu?": "k",
    "[cz]": "s",
    "h": "",
    "ee|[ey]": "i",
    "oo|[ow]": "u",
    "m(?![aiu])": "n",
    "(?<=...[^aiu])i$": "",
}
_JOINING = {"and", "e", "vs", "versus", "x", "de", "do", "das", "o", "the", "a"}
#: A word that is no longer than this, or that one of these follows, is taken for a player's name.
NICKNAME = 3
_AFTER_A_PLAYER = {"me", "disse", "falou", "jogou", "quer", "ta", "said", "says", "played", "wants"}
#: These show that a question is in English, where "do" and "no" are not articles.
_ENGLISH = {"the", "what", "wat", "can", "does", "is", "my", "we", "i", "how"}
_ENGLISH_ARTICLES = frozenset({"the", "a", "an"})
#: These ask nothing in particular of a thing.
_GENERAL = {"card=", "monster", "teen", "ability=", "play="}


FoldedWords = Sequence[str]


class Question(NamedTuple):
    """A question as the search understands it."""

    words: tuple[str, ...]
    topics: tuple[Topic, ...]
    #: Whether it only lists things, and asks nothing of them.
    bare: bool = True
    #: The words, as typed, that seem to name a card or a character that the manual lacks.
    unknown: tuple[str, ...] = ()
    respelled: tuple[tuple[str, str], ...] = ()
    #: What it names of an owner's box. In `words` and `topics`, each stands as what it does.
    printed: tuple[Printed, ...] = ()
    #: Whether it only asks what one of those is.
    general: bool = False
    #: Whether its things were picked from lists, to see how they meet.
    picked: bool = False


def read_question(text: str, printed: Sequence[Printed] = ()) -> Question:
    """Mend a text's slips, and find the things that it names, those `printed` in a box too."""
    typed, own, rest = _without_printed(words_of(text), printed)
    capitalised = [word for word in re.findall(r"(?<=[\w,] )\w+", text) if word.istitle()]
    names = set() if text.istitle() else set(words_of(" ".join(capitalised)))
    words, slips = _mended(typed, names)
    meant = list(dict.fromkeys(meanings(words)))
    named = tuple(topics()[key] for key in meant if key in topics())
    bare = len(named) == len(meant) and not fillers().intersection(words) - _JOINING
    as_typed = {folded: word for word in re.findall(r"\w+", text) for folded in words_of(word)}
    opening = set(words_of(" ".join(re.findall(r"[.,;:!?]\s*(\w+)", text))))
    strange = (word for word in _strange(words, names) if word not in opening)
    unknown = tuple(as_typed.get(word, word) for word in dict.fromkeys(strange))
    general = len(own) == 1 and set(meanings(rest)) <= _GENERAL
    return Question(tuple(words), named, bare, unknown, tuple(slips.items()), own, general)


def _without_printed(
    typed: list[str], printed: Sequence[Printed]
) -> tuple[list[str], tuple[Printed, ...], list[str]]:
    """Replace each printed name by words for what the thing does.

    Returns all the words, the things that were named, and the words that named none.
    """
    names = {tuple(words_of(thing.title)): thing for thing in reversed(printed)}
    names = {name: thing for name, thing in names.items() if name and _can_mean(name, thing, typed)}
    uses = Counter(word for name in names for word in set(name))
    # A word that one title alone has, and that means nothing else, is enough to name it.
    own_words = {
        (word,): thing
        for name, thing in names.items()
        for word in name
        if uses[word] == 1 and not _known(word)
    }
    names = own_words | names
    single = [name[0] for name in names if len(name) == 1 and len(name[0]) >= SHORTEST_SLIP]
    left = [word if _known(word) or word in uses else _slip_for(word, single) for word in typed]
    words, found, rest = [], {}, []
    while left:
        starting = (name for name in names if tuple(left[: len(name)]) == name)
        name = max(starting, key=len, default=())
        if name:
            found[names[name]] = True
            words += words_of(names[name].words)
        else:
            words.append(left[0])
            rest.append(left[0])
        del left[: len(name) or 1]
    return words, tuple(found), rest


def _slip_for(word: str, names: list[str]) -> str:
    """The name that a word is a slip for, or else the word."""
    return nearest(word, [name for name in names if abs(len(name) - len(word)) <= 2]) or word


def _can_mean(name: tuple[str, ...], thing: Printed, typed: list[str]) -> bool:
    """A title such as "No!" or "Mesa" is a card's only if it stands alone, or is called a card."""
    meant = [topics().get(key) for key in meanings(name)]
    everyday = all(topic and topic.group == "themes" for topic in meant)
    called = {("carta", *name), (*name, "card")}
    spans = {tuple(typed[n : n + len(name) + 1]) for n in range(len(typed))}
    return not everyday or bool(thing.character or called & spans) or tuple(typed) == name


def _known(word: str) -> bool:
    return word in ranker().words or word in fillers() or word.isdigit() or bool(meaning_of(word))


def _mended(typed: list[str], names: set[str]) -> tuple[list[str], dict[str, str]]:
    """The words without their slips, and each slip with its word. Dictation may split a name."""
    words, slips, left = [], {}, list(typed)
    while left:
        for parts in (left[:2], left[:3]):
            if parts[1:] and (right := _split_name(parts)):
                slips[" ".join(parts)], left[: len(parts)] = right, [right]
                break
        if _known(word := left[0]):
            right = None if meaning_of(word) else _sounds_near(word, 1)
        else:
            right = _sounds_like(word) or _respelled(word, word in names) or _sounds_near(word)
        if right and right != word:
            slips[word] = left[0] = right
        words.append(left.pop(0))
    return words, slips


def _split_name(parts: list[str]) -> str | None:
    """The name that some words make when they are said together, if none means anything alone."""
    if any(meaning_of(part) or _sounds_like(part) for part in parts):
        return None
    said, ordinary = "".join(parts), all(map(_known, parts))
    return _sounds_near(said, 0.93 if ordinary else 0.85) or (
        None if ordinary else _sounds_like(said)
    )


def _sound(word: str) -> str:
    """A word without the differences of spelling that neither language hears."""
    for letters, sound in _SOUNDS.items():
        word = re.sub(letters, sound, word)
    return word


@cache
def _sounds(monsters: bool = False) -> dict[str, str]:
    """The words of the monsters' names, or all the words of the game, by their sound."""
    words = words_of(" ".join(MANUAL.monsters))
    if not monsters:
        words += [*phrases(), *filter(meaning_of, ranker().words)]
    return {_sound(word): word for word in reversed(words) if word.isalpha() and word[NICKNAME:]}


def _sounds_like(word: str) -> str | None:
    """The word of the game that sounds just as a word does."""
    return _sounds().get(_sound(word)) if len(word) > NICKNAME else None


def _sounds_near(word: str, likeness: float = 0.78) -> str | None:
    """The monster's name that sounds nearly as a word does."""
    names = _sounds(monsters=True)
    long = [sound for sound in names if len(sound) > SHORTEST_SLIP or likeness > 0.9]
    return next(map(names.get, get_close_matches(_sound(word), long, 1, likeness)), None)


def _respelled(word: str, is_a_name: bool) -> str | None:
    """The word that a word is one slip away from. A name can only be a slip for another."""
    if not NICKNAME < len(word) <= LONG * 4:
        return None
    cuts = [(word[:n], word[n:]) for n in range(len(word) < LONG, len(word) + 1)]
    edits = {a + b[1:2] + b[:1] + b[2:] for a, b in cuts}
    if len(word) >= SHORTEST_SLIP:
        edits |= {a + c + b[n:] for a, b in cuts for c in ("", *ascii_lowercase) for n in (0, 1)}
    used = sorted(edits & ranker().words.keys())
    if is_a_name:
        named = words_of(" ".join(topic.title for topic in topics().values()))
        used = [word for word in used if word in named]
    elif len(word) < LONG:
        used = [word for word in used if meaning_of(word)]
    return max(used, key=ranker().words.__getitem__, default=None)


def _strange(words: list[str], names: set[str]) -> Iterator[str]:
    """The words for things that this game lacks: called a card, or what a question hangs on."""
    meant = {meaning for meaning in meanings(words) if not is_stem(meaning)} - {"card="}
    characters = meant & MANUAL.cast.keys()
    clear = len(meant) >= CLEAR or len(words) >= WORDY or len(characters) > 1
    english = not _ENGLISH.isdisjoint(words)
    articles = _ENGLISH_ARTICLES if english else word_list("articles")
    for n, word in enumerate(words):
        before, after = words[max(n - 1, 0) : n], words[n + 1 : n + 3]
        a_noun = not articles.isdisjoint(before)
        a_card = before == ["carta"] or (
            after[:1] == ["card"] and (a_noun or not n or word in names)
        )
        a_player = len(word) <= NICKNAME or not _AFTER_A_PLAYER.isdisjoint(after)
        hangs_on = not meant - _GENERAL or (a_noun and (not clear or (english and word in names)))
        if word in word_list("foreign") or (
            not _known(word) and (a_card or (hangs_on and not a_player))
        ):
            yield word


def example_questions() -> Iterator[tuple[str, str]]:
    """The example questions and, in each language, the words of the rules, cases and topics."""
    for path in sorted((DATA / "questions").glob("*.toml")):
        for label, lines in tomllib.loads(path.read_text(encoding="utf-8")).items():
            yield from ((label, line) for line in lines.splitlines())
    for code in LANGUAGES:
        with using(code):
            texts = [(rule.name, text) for rule in rulebook() for text in (rule.title, rule.text)]
            texts += [
                (case.id if ODDITY in case.tags else case.rules[0].name, _(case.question))
                for case in casebook()
            ]
            asked = _("What does {name} do?"), _("How does {name} work?")
            for topic in topics().values():
                texts += [(topic.rules[0], question.format(name=topic.name)) for question in asked]
        yield from texts


@cache
def ranker() -> "Ranker":
    """The ranker that has learnt from all the examples."""
    learnt = json.loads(LEARNT.read_bytes()) if LEARNT.exists() else learn(example_questions())
    return Ranker(learnt)


def learnt_text() -> str:
    """What to put in `LEARNT`. The same examples give the same text."""
    learnt = learn(example_questions())
    return json.dumps(learnt, ensure_ascii=False, separators=(",", ":"), sort_keys=True)


class Ranker:
    """Ranks the rules for a question, by the counts that `learn` gave."""

    def __init__(self, learnt: Mapping[str, Any]) -> None:
        self._models = [_Model(learnt["labels"], *kind) for kind in learnt["kinds"]]
        #: How often each word occurs in the examples that a rule answers.
        self.words: dict[str, int] = learnt["words"]

    def rank(self, words: FoldedWords) -> dict[str, float]:
        """Every label, the likeliest first, with how far its log-likelihood is behind."""
        scores: defaultdict[str, float] = defaultdict(float)
        for model, features, weight in zip(self._models, _features(words), WEIGHTS, strict=True):
            for label, score in model.log_likelihoods(features).items():
                scores[label] += weight * score
        best = max(scores.values())
        return {
            label: best - scores[label] for label in sorted(scores, key=lambda name: -scores[name])
        }


class _Model:
    """The counts of one kind of feature. Each example has the same length, however wordy."""

    def __init__(self, labels: Sequence[str], sizes: Sequence[int], found: dict[str, str]) -> None:
        self._found = found
        self._shares: list[tuple[str, float]] = []
        self._totals: defaultdict[str, float] = defaultdict(float)
        for label, size in zip(labels, sizes, strict=True):
            self._shares.append((label, 1 / sqrt(size or 1)))
            self._totals[label] += sqrt(size)

    def log_likelihoods(self, features: set[str]) -> dict[str, float]:
        """Each label's log-likelihood of some features, leaving out those that no example has."""
        known = sorted(features & self._found.keys())
        unseen = SMOOTHING * len(self._found)
        scores = {label: -len(known) * log(total + unseen) for label, total in self._totals.items()}
        for feature in known:
            counts: defaultdict[str, float] = defaultdict(float)
            for number in accumulate(ord(gap) - _ZERO for gap in self._found[feature]):
                label, share = self._shares[number]
                counts[label] += share
            for label, count in counts.items():
                scores[label] += log(1 + count / SMOOTHING)
        return scores


def learn(examples: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """The counts for a `Ranker`, as JSON values, from pairs of a label and a text."""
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


def _features(words: FoldedWords) -> tuple[set[str], ...]:
    """A text's features of each kind, in the order of `WEIGHTS`."""
    meant = terms(words)
    listed = sorted(meaning for meaning in meant if not is_stem(meaning))
    return (
        meant,
        {f"{one} {other}" for one, other in combinations(listed, 2)},
        {f"{one[:STEM]} {other[:STEM]}" for one, other in pairwise(words)},
        set().union(*map(_runs_of_letters, words)),
    )


@lru_cache(maxsize=16384)
def _runs_of_letters(word: str) -> list[str]:
    return [f" {word} "[n : n + 4] for n in range(len(word) - 1)]
