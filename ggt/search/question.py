"""Reading a question: its slips, the things that it names, and the names that we lack."""

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

from ggt.search.printed import Printed
from ggt.search.ranking import ranker
from ggt.search.topics import Topic, topics
from ggt.search.words import articles, fillers, is_stem, meaning_of, meanings, words_of
from ggt.words.names import nearest

#: A shorter word is too often one letter away from another. From `LONG` on, any slip is mended.
SHORTEST_SLIP, LONG = 5, 7
#: With this many terms of the game, or this many words, a question is clear whatever else it names.
CLEAR, WORDY = 3, 9

_JOINING = {"and", "e", "vs", "versus", "x", "de", "do", "das", "o", "the", "a"}
#: These ask nothing in particular of a thing.
_GENERAL = {"card=", "monster", "teen", "ability=", "play="}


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


def read(text: str, printed: Sequence[Printed] = ()) -> Question:
    """Make what we can of a text."""
    typed, own, rest = _without_printed(words_of(text), printed)
    capitalised = [it for it in re.findall(r"(?<=[\w,] )\w+", text) if it.istitle()]
    names = set() if text.istitle() else set(words_of(" ".join(capitalised)))
    slips = {it: right for it in typed if not _known(it) and (right := _respelled(it, it in names))}
    words = [slips.get(word, word) for word in typed]
    meant = list(dict.fromkeys(meanings(words)))
    named = tuple(topics()[it] for it in meant if it in topics())
    bare = len(named) == len(meant) and not fillers().intersection(words) - _JOINING
    as_typed = {it: word for word in re.findall(r"\w+", text) for it in words_of(word)}
    unknown = tuple(as_typed.get(it, it) for it in dict.fromkeys(_strange(words, names)))
    general = len(own) == 1 and set(meanings(rest)) <= _GENERAL
    return Question(tuple(words), named, bare, unknown, tuple(slips.items()), own, general)


def _without_printed(
    typed: list[str], printed: Sequence[Printed]
) -> tuple[list[str], tuple[Printed, ...], list[str]]:
    """The words with each printed name put as what it does, those things, and the other words."""
    names = {tuple(words_of(it.title)): it for it in reversed(printed)}
    names = {name: it for name, it in names.items() if name and _can_mean(name, it, typed)}
    uses = Counter(word for name in names for word in set(name))
    # A word that one title alone has, and that means nothing else, is enough to name it.
    own_words = {
        (word,): it
        for name, it in names.items()
        for word in name
        if uses[word] == 1 and not _known(word)
    }
    names = own_words | names
    single = [name[0] for name in names if len(name) == 1 and len(name[0]) >= SHORTEST_SLIP]
    left = [it if _known(it) or it in uses else _slip_for(it, single) for it in typed]
    words, found, rest = [], {}, []
    while left:
        name = max((it for it in names if tuple(left[: len(it)]) == it), key=len, default=())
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
    return nearest(word, [it for it in names if abs(len(it) - len(word)) <= 2]) or word


def _can_mean(name: tuple[str, ...], thing: Printed, typed: list[str]) -> bool:
    """A title such as "No!" or "Mesa" is a card's only if it stands alone, or is called a card."""
    meant = [topics().get(it) for it in meanings(name)]
    everyday = all(it and it.group == "themes" for it in meant)
    called = {("carta", *name), (*name, "card")}
    spans = {tuple(typed[n : n + len(name) + 1]) for n in range(len(typed))}
    return not everyday or bool(thing.character or called & spans) or tuple(typed) == name


def _known(word: str) -> bool:
    return word in ranker().words or word in fillers() or word.isdigit() or bool(meaning_of(word))


def _respelled(word: str, is_a_name: bool) -> str | None:
    """The word that a word is one slip away from. A name can only be a slip for another."""
    if not SHORTEST_SLIP <= len(word) <= LONG * 4:
        return None
    cuts = [(word[:n], word[n:]) for n in range(len(word) < LONG, len(word) + 1)]
    edits = {a + b[1:2] + b[:1] + b[2:] for a, b in cuts}
    edits |= {a + c + b[n:] for a, b in cuts for c in ("", *ascii_lowercase) for n in (0, 1)}
    used = sorted(edits & ranker().words.keys())
    if is_a_name:
        named = words_of(" ".join(topic.title for topic in topics().values()))
        used = [it for it in used if it in named]
    elif len(word) < LONG:
        used = [it for it in used if meaning_of(it)]
    return max(used, key=ranker().words.__getitem__, default=None)


def _strange(words: list[str], names: set[str]) -> list[str]:
    """The unknown words that are called a card, or that a short question hangs on."""
    meant = {it for it in meanings(words) if not is_stem(it)} - {"card="}
    clear = len(meant) >= CLEAR or len(words) >= WORDY
    strange = []
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        a_noun = before in articles()
        a_card = before == "carta" or (after == "card" and (a_noun or not before or word in names))
        alone = not meant - _GENERAL
        if not _known(word) and (a_card or alone or (a_noun and not clear)):
            strange.append(word)
    return strange
