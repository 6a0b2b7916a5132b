"""Finding the case or the rule that settles a question, or saying that none does."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from ggt.cases.search.index import Indexed, entries, respelled, with_implied
from ggt.cases.search.ranking import focus, offers, ranked, share
from ggt.cases.search.words import (
    Topic,
    deeds,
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
from ggt.rules.manual import MANUAL
from ggt.shown import Shown
from ggt.words.catalogue import _
from ggt.words.names import fold, short
from ggt.words.narration import listed
from ggt.words.rulebook import Rule
from ggt.words.spelling import card

LONGEST_QUESTION = 300
MOST_RELATED = 4

#: The share of a question's weight that an answer must speak of.
ENOUGH = 0.8
#: How well the question must agree with a heading of the rule, or the case, that answers it.
RULE_FOCUS, CASE_FOCUS = 0.45, 0.55
#: The same for a bare list of things, which asks only for a case in which they meet, and for a
#: question of so many terms that a case which has them all is no accident.
LOOSE_FOCUS, DETAILED = 0.3, 3
#: The same for a question that names no thing of the game, and so could be about anything.
VAGUE_FOCUS = 0.7
_JOINING = {"and", "e", "vs", "versus", "x", "de", "do", "das", "o"}


@dataclass(frozen=True, repr=False)
class Finding(Shown):
    """What the search found. With no `answer`, nothing in the casebook or rulebook settles it."""

    #: The rules that the answer rests on.
    rules: tuple[Rule, ...] = ()
    #: The case that gives the answer or, if the rules give it, one that shows them at work.
    case: Scenario | None = None
    from_case: bool = False
    #: Cases and rules that come close. They are never the answer.
    related: tuple[Scenario | Rule, ...] = ()
    things: tuple[Topic, ...] = ()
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
                "The search does not know {words}, so it gives no exact answer. Try other words. "
                "If you mean a card, the manual does not describe it: do what the printed card "
                "says, and let the Investigator settle any doubt ({page})."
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


def find(question: str) -> Finding:
    """Search the casebook and the rulebook, in English or Portuguese, typos allowed."""
    if not isinstance(question, str) or len(question) > LONGEST_QUESTION:
        message = _("A question is text of at most {most} characters.")
        raise InputError(message.format(most=LONGEST_QUESTION))
    question = _without_players(question)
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


def _without_players(question: str) -> str:
    """Leave out the names of the people at the table, known by what only a person can do."""
    names = _strange_names(f", {question}")
    players = {
        name
        for name, verb in pairwise(words_of(question))
        if name in names and verb in deeds() and respelled(name) is None
    }
    return re.sub(r"\w+", lambda word: "" if fold(word[0]) in players else word[0], question)


def _strange_names(question: str) -> set[str]:
    """The words that a capital marks as names, such as "the Shield card", and that we lack."""
    if question.isupper() or question.istitle():
        return set()
    capitalised = (it for it in re.findall(r"(?<=[\w,] )\w+", question) if it.istitle())
    return set(words_of(" ".join(capitalised))) - named_words(question)


def find_things(*keys: str) -> Finding:
    """What is known about things that were picked from a list."""
    return _find(list(dict.fromkeys(keys)), answerable=True, bare=True)


def finding_of(source: Scenario | Rule, nearest: Sequence[Indexed] = ()) -> Finding:
    """One case or rule as the answer. A rule is shown by the `nearest` case that cites it."""
    if isinstance(source, Rule):
        shown = next(iter(_cases_citing(source, nearest)), None)
        return Finding((source,), shown or _case_showing(source))
    return Finding(source.rules, source, from_case=True)


def _find(meant: list[str], answerable: bool, bare: bool) -> Finding:
    """`bare` means that the words were only listed, and not made into a question."""
    named = tuple(things()[it] for it in meant if it in things())
    asked = frozenset(map(term_of, meant))
    only_a_name = len(named) == 1 and asked <= _asking_what_it_does(named[0])
    asked = asked - {"card="} or asked
    nearest = ranked(asked)
    best = Finding()
    if answerable and only_a_name:
        rules = tuple(map(Rule, named[0].rules))
        best = Finding(rules, _case_showing(rules[0]))
    elif answerable and (named or any(term.endswith("=") for term in asked - {"card="})):
        best = _best(nearest, asked, named, listed_only=bare and len(named) == len(meant))
    related = [it for it in offers(nearest, asked) if it not in (best.case, *best.rules)]
    own_rules = [] if best.answer else [Rule(thing.rules[0]) for thing in named[:MOST_RELATED]]
    related = list(dict.fromkeys([*related[:MOST_RELATED], *own_rules]))
    return replace(best, related=tuple(related), things=named)


def _asking_what_it_does(thing: Topic) -> set[str]:
    """The terms that ask only what a thing does. Nothing but a character has an ability."""
    character = thing.key in MANUAL.teens or thing.key in MANUAL.monsters or thing.key == "monster"
    return {thing.term, "card=", "play=", *(["ability="] if character else [])}


def _best(
    nearest: list[Indexed], asked: frozenset[str], named: tuple[Topic, ...], listed_only: bool
) -> Finding:
    """The entry that settles a question, an exact fit first. Exact rules answer together."""
    settling = [it for it in nearest[:MOST_RELATED] if _settles(it, asked, named, listed_only)]
    settling += [it for it in nearest if asked in it.wordings and it not in settling]
    settling.sort(key=lambda it: (asked not in it.wordings, asked not in it.headings))
    if not settling:
        return Finding()
    fullest = sorted(nearest, key=lambda it: sum(thing.term not in it.about for thing in named))
    best = finding_of(settling[0].source, fullest)
    exact = [it.source for it in settling if asked in it.headings]
    rules = tuple(source for source in exact if isinstance(source, Rule))
    return replace(best, rules=rules) if settling[0].source in rules else best


def _settles(
    entry: Indexed, asked: frozenset[str], named: tuple[Topic, ...], listed_only: bool
) -> bool:
    """A rule holds wherever it applies. A case has its circumstances, so it must agree better."""
    general = isinstance(entry.source, Rule)
    if not named:
        needed = VAGUE_FOCUS
    elif general:
        needed = RULE_FOCUS
    elif listed_only:
        needed = LOOSE_FOCUS
    else:
        detailed = len(asked) >= DETAILED and asked <= entry.about
        needed = LOOSE_FOCUS if detailed and not _unasked(entry, asked) else CASE_FOCUS
    return (
        entry.by_our_rulings
        and entry.conditions <= asked
        and all(thing.term in (entry.says if general else entry.about) for thing in named)
        and share(asked & entry.says, asked) >= ENOUGH
        and focus(entry, asked) >= needed
    )


def _unasked(entry: Indexed, asked: frozenset[str]) -> frozenset[str]:
    """The things of a case that a question does not name, and on which its answer may turn."""
    return entry.about.intersection(it.term for it in things().values()) - with_implied(asked)


def _cases_citing(rule: Rule, among: Sequence[Indexed]) -> list[Scenario]:
    citing = (it.source for it in among if it.by_our_rulings and rule in it.rules)
    return [source for source in citing if isinstance(source, Scenario)]


def _case_showing(rule: Rule) -> Scenario | None:
    """The case in which a rule comes earliest among those cited."""
    cases = _cases_citing(rule, entries())
    return min(cases, key=lambda case: case.rules.index(rule), default=None)
