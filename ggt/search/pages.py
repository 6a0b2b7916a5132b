"""The reference: all that the rulebook, the probes and the casebook say of one thing."""

from typing import NamedTuple

from ggt.analysis.probes.interactions import Proof, interactions
from ggt.analysis.probes.kinds import CAUSES
from ggt.errors import InputError
from ggt.files.decks import box_of
from ggt.files.scenarios import Scenario
from ggt.rules.cards import BOMB, Card, Side
from ggt.rules.rulings import Rulings
from ggt.search.examples import cases_of, cases_with
from ggt.search.question import read
from ggt.search.topics import Topic, topics
from ggt.words.catalogue import _
from ggt.words.names import find, lookup, short
from ggt.words.rulebook import Rule


class Page(NamedTuple):
    """One thing, as a table with some rulings plays it."""

    topic: Topic
    rulings: Rulings
    rules: tuple[Rule, ...]
    #: A card of our deck that bears it, and at which end.
    card: tuple[Card, int] | None
    beaten_by: tuple[Proof, ...]
    beats: tuple[Proof, ...]
    cases: tuple[Scenario, ...]


def page(topic: Topic, rulings: Rulings) -> Page:
    """Gather a thing's page."""
    rules = tuple(Rule(name).under(rulings) for name in topic.rules)
    found = interactions(box_of(None), rulings if topic.nodes else Rulings(), tuple(topic.nodes))
    against = [key for key in found.edges if key[1] != CAUSES]
    beaten_by = [key for key in against if key[-1] in topic.nodes]
    beats = [key for key in against if key[0] in topic.nodes and key not in beaten_by]
    tagged = cases_with(topic.key, rulings)
    cases = {case.id: case for case in cases_of(rules[:1] if tagged else rules, rulings) + tagged}
    ends = ((card, end) for card in box_of(None).deck for end in card.ends)
    return Page(
        topic,
        rulings,
        rules,
        next((it for it in ends if topic in topics_of(it[0].actions(it[1])[0])[:1]), None),
        tuple(found.statement(*key) for key in beaten_by),
        tuple(found.statement(*key) for key in beats),
        tuple(cases.values()),
    )


def topics_of(side: Side) -> list[Topic]:
    """The pages that explain a side of a card, the most particular first."""
    marks = [mark for mark in ("piercing", "strong", "secret") if getattr(side, mark)]
    keys = [*[BOMB] * (side.timing == BOMB), *marks, side.effect]
    return [it for key in keys if (it := topic_shown(key))]


def topic_shown(key: str) -> Topic | None:
    """The topic with this key or, failing that, the first with this emblem."""
    known = topics()
    return known.get(key) or next((it for it in known.values() if key in it.emblems), None)


def topic_at(slug: str) -> Topic:
    """The topic whose page a link names."""
    known = {topic.slug: topic for topic in topics().values()}
    if slug not in known:
        raise InputError(_("The reference has no page {name}.").format(name=short(slug)))
    return known[slug]


def topic_called(name: object) -> Topic:
    """The topic that a reader means by a name, in either language."""
    known = {topic.name: topic for topic in topics().values()}
    if isinstance(name, str) and not find(name, known) and len(name) < 80:
        question = read(name)
        if len(question.topics) == 1 and not question.unknown:
            return question.topics[0]
    return known[lookup(name, known, _("The reference has no page {name}."))]
