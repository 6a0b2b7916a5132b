"""Finding the case or the rule that settles a question, or saying that none does."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ggt.cases.search_index import Entry, entries, respelled, weight
from ggt.cases.search_words import (
    Thing,
    meaning_of,
    meanings,
    named_words,
    term_of,
    things,
    words_of,
)
from ggt.errors import InputError
from ggt.files.scenarios import Scenario
from ggt.words.catalogue import _
from ggt.words.names import short
from ggt.words.narration import listed
from ggt.words.rulebook import Rule
from ggt.words.spelling import card

LONGEST_QUESTION = 300
MOST_RELATED = 5

#: The share of a question's weight that an answer must speak of.
ENOUGH = 0.8
#: What a term is worth when an entry only mentions it, and is not about it.
IN_PASSING = 0.6


@dataclass(frozen=True, repr=False)
class Finding:
    """What the search found. With no `answer`, nothing in the casebook or rulebook settles it."""

    #: The rules that the answer rests on.
    rules: tuple[Rule, ...] = ()
    #: The case that gives the answer or, if the rules give it, one that shows them at work.
    case: Scenario | None = None
    from_case: bool = False
    #: Cases and rules that come close. They are never the answer.
    related: tuple[Scenario | Rule, ...] = ()
    things: tuple[Thing, ...] = ()
    unknown: tuple[str, ...] = ()
    respelled: tuple[tuple[str, str], ...] = ()

    @property
    def question(self) -> str | None:
        """The casebook's question, if it is a case that answers."""
        return _(self.case.question) if self.case and self.from_case else None

    @property
    def answer(self) -> str | None:
        """The answer, in the reader's language."""
        if self.case and self.from_case:
            return _(self.case.answer)
        return " ".join(rule.text for rule in self.rules) or None

    def cautions(self) -> list[str]:
        """What the reader must know about the limits of this finding."""
        doubt = Rule("mesa.ambiguity").source
        told = []
        if self.unknown:
            text = _(
                "Nothing in our rulebook or casebook is called {words}. If that is a card, the "
                "manual does not describe it: do what the printed card says, and let the "
                "Investigator settle any doubt ({page})."
            )
            told.append(text.format(words=listed(map(short, self.unknown)), page=doubt))
        elif self.answer is None:
            text = _(
                "No case or rule answers exactly this. At the table, the Investigator settles "
                "doubts about order and targets ({page})."
            )
            told.append(text.format(page=doubt))
        for name in (name for thing in self.things for name in thing.hand):
            if card(name).sides[0].source == "named":
                text = _(
                    "The manual names the card {card} but does not describe it. The printed card "
                    "comes before our reading, and the Investigator settles any doubt ({page})."
                )
                told.append(text.format(card=name, page=doubt))
        return told

    def __repr__(self) -> str:
        sources = [f"{rule.title} ({rule.source})" for rule in self.rules]
        return "\n".join(filter(None, [self.question, self.answer, *sources, *self.cautions()]))

    def _repr_mimebundle_(self, **_options: object) -> dict[str, Any]:
        from ggt.draw.findings import finding_html

        return {"text/plain": repr(self), "text/html": finding_html(self)}


def find(question: str) -> Finding:
    """Search the casebook and the rulebook, in English or Portuguese, typos allowed."""
    if not isinstance(question, str) or len(question) > LONGEST_QUESTION:
        message = _("A question is text of at most {most} characters.")
        raise InputError(message.format(most=LONGEST_QUESTION))
    names = _strange_names(question)
    spellings = {word: respelled(word) for word in words_of(question)}
    spellings = {
        word: None if word in names and not meaning_of(to or "") else to
        for word, to in spellings.items()
    }
    meant = list(dict.fromkeys(meanings([spellings[it] or "" for it in words_of(question)])))
    as_typed = {words[0]: it for it in question.split() if len(words := words_of(it)) == 1}
    unknown = [as_typed.get(it, it).strip("?!.,;:\"'") for it, to in spellings.items() if not to]
    slips = tuple((word, to) for word, to in spellings.items() if to and to != word)
    return _find([it for it in meant if it != "-"], tuple(unknown), slips)


def _strange_names(question: str) -> set[str]:
    """The words that a capital marks as names, such as "the Shield card", and that we lack."""
    if question.isupper() or question.istitle():
        return set()
    capitalised = (it for it in re.findall(r"(?<=[\w,] )\w+", question) if it.istitle())
    return set(words_of(" ".join(capitalised))) - named_words()


def find_things(*keys: str) -> Finding:
    """What is known about things that were picked from a list."""
    return _find(list(dict.fromkeys(keys)), (), ())


def finding_of(source: Scenario | Rule) -> Finding:
    """One case or rule, as the answer to its own question."""
    if isinstance(source, Rule):
        return Finding((source,), _case_showing(source))
    return Finding(source.rules, source, from_case=True)


def _find(
    meant: list[str], unknown: tuple[str, ...], slips: tuple[tuple[str, str], ...]
) -> Finding:
    named = tuple(things()[it] for it in meant if it in things())
    asked = frozenset(map(term_of, meant))
    if len(asked) > 1:
        asked -= {"card=", "player="}
    ranked = sorted(entries(), key=lambda entry: -_score(entry, asked))
    ranked = [entry for entry in ranked if entry.says & asked]
    best = Finding()
    if not unknown and len(named) == 1 and asked <= {named[0].term, "play=", "ability="}:
        rules = tuple(map(Rule, named[0].rules))
        best = Finding(rules, _case_showing(rules[0]))
    elif not unknown and (named or len(asked) > 1):
        settling = (it for it in ranked[:MOST_RELATED] if _settles(it, asked, named))
        best = next((finding_of(entry.source) for entry in settling), best)
    shown = [best.case] if best.from_case else [*best.rules]
    related = [entry.source for entry in ranked if entry.source not in shown][:MOST_RELATED]
    return Finding(best.rules, best.case, best.from_case, tuple(related), named, unknown, slips)


def _share(part: Iterable[str], whole: Iterable[str]) -> float:
    return sum(map(weight, sorted(part))) / (sum(map(weight, sorted(whole))) or 1)


def _unasked(entry: Entry, asked: frozenset[str]) -> set[str]:
    """The special things that an entry is about, and the question is not."""
    special = {it.term for it in things().values() if it.special}
    return {term for heading in entry.headings for term in heading & special} - asked


def _score(entry: Entry, asked: frozenset[str]) -> float:
    """How much of the question an entry covers, and how little else it is about."""
    covered = IN_PASSING * _share(asked & entry.says, asked)
    covered += (1 - IN_PASSING) * _share(asked & entry.about, asked)
    focus = max(_share(asked & heading, heading) for heading in entry.headings)
    asides = len(_unasked(entry, asked)) + (not entry.by_our_rulings)
    return covered * (1 + focus / 2) * 0.75**asides


def _settles(entry: Entry, asked: frozenset[str], named: tuple[Thing, ...]) -> bool:
    return (
        entry.by_our_rulings
        and all(thing.term in entry.says for thing in named)
        and bool(asked & entry.about)
        and not _unasked(entry, asked)
        and _share(asked & entry.says, asked) >= ENOUGH
    )


def _case_showing(rule: Rule) -> Scenario | None:
    """The case in which a rule comes earliest among those cited."""
    citing = (it.source for it in entries() if it.by_our_rulings and rule in it.rules)
    cases = [source for source in citing if isinstance(source, Scenario)]
    return min(cases, key=lambda case: case.rules.index(rule), default=None)
