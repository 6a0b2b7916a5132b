"""Finding the case or the rule that settles a question, or saying that none does."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ggt.cases.search.index import Entry, entries, respelled, weight
from ggt.cases.search.words import (
    Thing,
    fillers,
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
MOST_RELATED = 4

#: The share of a question's weight that an answer must speak of.
ENOUGH = 0.8
#: What a term is worth when an entry only mentions it, and is not about it.
IN_PASSING = 0.6
#: What is left of an entry's score for each circumstance of it that was not asked about.
ASIDE = 0.75
#: How well the question must agree with a heading of the rule, or the case, that answers it.
RULE_FOCUS, CASE_FOCUS = 0.45, 0.55
#: The same for a bare list of things, which asks only for a case in which they meet, and for a
#: question of so many terms that a case which has them all is no accident.
LOOSE_FOCUS, DETAILED = 0.3, 3
_JOINING = {"and", "e", "vs", "versus", "x", "de", "do", "das", "o"}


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
                "The search found no exact answer. Where the rules leave a doubt about order "
                "or targets, the Investigator decides ({page})."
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
    bare = all(word in _JOINING or word not in fillers() for word in spellings)
    found = _find([it for it in meant if it != "-"], answerable=not unknown, bare=bare)
    return replace(found, unknown=tuple(unknown), respelled=slips)


def _strange_names(question: str) -> set[str]:
    """The words that a capital marks as names, such as "the Shield card", and that we lack."""
    if question.isupper() or question.istitle():
        return set()
    capitalised = (it for it in re.findall(r"(?<=[\w,] )\w+", question) if it.istitle())
    return set(words_of(" ".join(capitalised))) - named_words(question)


def find_things(*keys: str) -> Finding:
    """What is known about things that were picked from a list."""
    return _find(list(dict.fromkeys(keys)), answerable=True, bare=True)


def finding_of(source: Scenario | Rule, ranked: Sequence[Entry] = ()) -> Finding:
    """One case or rule as the answer. A rule is shown by the first `ranked` case that cites it."""
    if isinstance(source, Rule):
        shown = next(iter(_cases_citing(source, ranked)), None)
        return Finding((source,), shown or _case_showing(source))
    return Finding(source.rules, source, from_case=True)


def _find(meant: list[str], answerable: bool, bare: bool) -> Finding:
    """`bare` means that the words were only listed, and not made into a question."""
    named = tuple(things()[it] for it in meant if it in things())
    asked = frozenset(map(term_of, meant))
    only_a_name = len(named) == 1 and asked <= {named[0].term, "card=", "play=", "ability="}
    asked = asked - {"card="} or asked
    ranked = sorted((it for it in entries() if it.says & asked), key=lambda it: -_score(it, asked))
    best = Finding()
    if answerable and only_a_name:
        rules = tuple(map(Rule, named[0].rules))
        best = Finding(rules, _case_showing(rules[0]))
    elif answerable and (named or any(term.endswith("=") for term in asked - {"card="})):
        best = _best(ranked, asked, named, listed_only=bare and len(named) == len(meant))
    related = [it.source for it in ranked if it.source not in (best.case, *best.rules)]
    own_rules = [] if best.answer else [Rule(thing.rules[0]) for thing in named[:MOST_RELATED]]
    related = list(dict.fromkeys([*related[:MOST_RELATED], *own_rules]))
    return replace(best, related=tuple(related), things=named)


def _best(
    ranked: list[Entry], asked: frozenset[str], named: tuple[Thing, ...], listed_only: bool
) -> Finding:
    """The first entry that settles a question. Rules that all fit it exactly answer together."""
    settling = [it for it in ranked[:MOST_RELATED] if _settles(it, asked, named, listed_only)]
    if not settling:
        return Finding()
    fullest = sorted(ranked, key=lambda it: sum(thing.term not in it.about for thing in named))
    best = finding_of(settling[0].source, fullest)
    exact = [it.source for it in settling if asked in it.headings]
    rules = tuple(source for source in exact if isinstance(source, Rule))
    return replace(best, rules=rules) if settling[0].source in rules else best


def _share(part: Iterable[str], whole: Iterable[str]) -> float:
    return sum(map(weight, sorted(part))) / (sum(map(weight, sorted(whole))) or 1)


def _focus(entry: Entry, asked: frozenset[str]) -> float:
    """How well one of an entry's headings and the question agree: 1 if they have the same terms."""
    return max(_share(asked & heading, asked | heading) for heading in entry.headings)


def _score(entry: Entry, asked: frozenset[str]) -> float:
    """How much of the question an entry covers, and how little else it is about."""
    covered = IN_PASSING * _share(asked & entry.says, asked)
    covered += (1 - IN_PASSING) * _share(asked & entry.about, asked)
    asides = len(entry.conditions - asked) + (not entry.by_our_rulings)
    return covered * (1 + _focus(entry, asked)) * ASIDE**asides


def _settles(
    entry: Entry, asked: frozenset[str], named: tuple[Thing, ...], listed_only: bool
) -> bool:
    """A rule holds wherever it applies. A case has its circumstances, so it must agree better."""
    general = isinstance(entry.source, Rule)
    detailed = len(asked) >= DETAILED and asked <= entry.about
    needed = RULE_FOCUS if general else LOOSE_FOCUS if listed_only or detailed else CASE_FOCUS
    return (
        entry.by_our_rulings
        and entry.conditions <= asked
        and all(thing.term in (entry.says if general else entry.about) for thing in named)
        and _share(asked & entry.says, asked) >= ENOUGH
        and _focus(entry, asked) >= needed
    )


def _cases_citing(rule: Rule, among: Sequence[Entry]) -> list[Scenario]:
    citing = (it.source for it in among if it.by_our_rulings and rule in it.rules)
    return [source for source in citing if isinstance(source, Scenario)]


def _case_showing(rule: Rule) -> Scenario | None:
    """The case in which a rule comes earliest among those cited."""
    cases = _cases_citing(rule, entries())
    return min(cases, key=lambda case: case.rules.index(rule), default=None)
