"""From ranked rules to an answer: what leads, its exceptions, and what follows it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from ggt.lab.question import Question
from ggt.text.catalogue import ENGLISH, using
from ggt.text.rulebook import Rule
from ggt.text.topics import Topic, terms, topics, words_of

#: How far a rule's log-likelihood may be behind the first's, to be its equal or to be stated.
CLOSE, NEAR = 2, 16
#: An exception or a named thing is looked for among so many of the likeliest rules.
AMONG = 8
#: An answer gets a runner-up only within so many words, and a next step within so many.
WORDS, MOST_WORDS = 110, 135

#: The rules about an owner's box, and ggt's own, each with the topic that asks for it.
_APART = {"card.by_hand": "by_hand", "teen.own": "own", "monster.own": "own", "move.unclear": ""}
_APART |= dict.fromkeys(["referee.hands", "referee.moment", "referee.limits"], "")
NOTHING = Question((), ())
_WHAT_NEXT = "now what="
#: A question with one of these may be looking for a card that it cannot name.
_SEEKING = {"which", "who", "whos", "qual", "quais", "quem"}


def in_play(rule: Rule, question: Question = NOTHING) -> bool:
    """Whether a rule is of the ordinary game, or of a part that the question asks about."""
    named, said = {topic.key for topic in question.topics}, terms(question.words)
    if rule.name in topics()["double"].rules:
        return "double" in named or ("monster" in said and bool({"two=", "other=", "six="} & said))
    return _APART.get(rule.name, "") in named or rule.name not in _APART


@cache
def _homes(rule: Rule) -> list[Topic]:
    """The topics on whose pages a rule stands."""
    return [topic for topic in topics().values() if rule.name in topic.rules]


def _particular(topic: Topic) -> bool:
    """Whether it is one card or character, and not a part of every game."""
    return not topic.common and topic.group != "themes" and topic.key != "investigator"


def _is_named(rule: Rule, question: Question) -> bool:
    """False for a rule that is only about cards or characters which the question does not name."""
    homes, groups = _homes(rule), {topic.group for topic in question.topics}
    if rule.name.startswith("monster.") and "teens" in groups:
        return not {topics()["monster"], *homes}.isdisjoint(question.topics) or "monsters" in groups
    general = not homes or not all(map(_particular, homes))
    return general or any(topic in homes for topic in question.topics)


@cache
def _mentions(rule: Rule) -> set[str]:
    """The terms of the things that a rule deals with."""
    with using(ENGLISH):
        return terms(words_of(rule.text)) | {
            topic.term for topic in _homes(rule) if topic.rule == rule
        }


def answer(question: Question, behind: Mapping[Rule, float]) -> tuple[list[Rule], int]:
    """The rules to state, in order, and how many of the first are equals.

    `behind` has the rules that are in play, the likeliest first.
    """
    best, seeking = next(iter(behind)), not _SEEKING.isdisjoint(question.words)
    likely = [rule for rule in behind if _is_named(rule, question) or (seeking and rule == best)]
    first, *others = likely = likely[:AMONG]
    near = [rule for rule in others[:2] if behind[rule] - behind[first] < NEAR]
    exceptions = _named_exceptions(question, first, others)[:1]
    equals = [rule for rule in near[:1] if behind[rule] - behind[first] < CLOSE and not exceptions]
    stated = sorted([first, *equals, *exceptions], key=lambda rule: rule not in first.unless)

    def add(rules: Iterable[Rule], most: int) -> None:
        for rule in rules:
            if rule not in stated and sum(map(_length, (*stated, rule))) <= most:
                stated.append(rule)

    if _WHAT_NEXT in terms(question.words):
        add([*near[:1], *(rule for rule in first.then if not rule.readings)], MOST_WORDS)
    linked = {*first.unless, *first.then}
    add([best] if best in linked and best.name.startswith("card.") else [], MOST_WORDS)
    add([*near, *(rule for rule in others if rule in linked)], WORDS)
    for topic in filter(_particular, question.topics):
        if not any(topic.term in _mentions(rule) for rule in stated):
            stated.append(
                next((rule for rule in others if topic.term in _mentions(rule)), topic.rule)
            )
    return stated, 1 + len(equals)


def _named_exceptions(question: Question, rule: Rule, likely: Sequence[Rule]) -> list[Rule]:
    """The likely exceptions to a rule that are about something else which the question names."""
    others = {topic for topic in question.topics if not topic.common} - {*_homes(rule)}
    others = {topic for topic in others if topic.term not in _mentions(rule)}
    return [
        other for other in likely if other in rule.unless and others.intersection(_homes(other))
    ]


@cache
def _length(rule: Rule) -> int:
    with using(ENGLISH):
        return len(rule.text.split())
