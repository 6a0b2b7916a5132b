"""The reference: all that the rulebook, the probes and the casebook say of one thing."""

from typing import NamedTuple

from ggt.analysis.probes.interactions import Proof, interactions
from ggt.analysis.probes.kinds import CAUSES
from ggt.errors import InputError
from ggt.files.decks import box_of
from ggt.files.scenarios import Scenario
from ggt.rules.box import Box
from ggt.rules.cards import Face
from ggt.rules.manual import MANUAL
from ggt.rules.rulings import Rulings
from ggt.search.examples import cases_of, cases_with
from ggt.search.printed import Printed, printed_topics, topics_in
from ggt.search.question import read
from ggt.search.topics import Topic, topics_of
from ggt.words.catalogue import _
from ggt.words.names import find, lookup, short
from ggt.words.rulebook import Rule


class Page(NamedTuple):
    """One thing, as a table with some rulings plays it."""

    topic: Topic
    rulings: Rulings
    rules: tuple[Rule, ...]
    #: A card that bears it: one of the box, or else one of our deck.
    card: Face | None
    beaten_by: tuple[Proof, ...]
    beats: tuple[Proof, ...]
    cases: tuple[Scenario, ...]
    #: The pages that explain a printed thing, or the printed things that this page explains.
    see: tuple[Topic, ...]


def page(topic: Topic, rulings: Rulings, box: Box = MANUAL) -> Page:
    """Gather a thing's page."""
    rules = tuple(Rule(name).under(rulings, box.numbers) for name in topic.rules)
    if isinstance(topic, Printed):
        return Page(topic, rulings, rules, topic.face, (), (), (), tuple(topic.like))
    found = interactions(box_of(None), rulings if topic.nodes else Rulings(), tuple(topic.nodes))
    against = [key for key in found.edges if key[1] != CAUSES]
    beaten_by = [key for key in against if key[-1] in topic.nodes]
    beats = [key for key in against if key[0] in topic.nodes and key not in beaten_by]
    tagged = cases_with(topic.key, rulings)
    cases = {case.id: case for case in cases_of(rules[:1] if tagged else rules, rulings) + tagged}
    faces = (Face(card, end) for card in (*box.deck, *box_of(None).deck) for end in card.ends)
    return Page(
        topic,
        rulings,
        rules,
        next((it for it in faces if topic in topics_of(it.side)[:1]), None),
        tuple(found.statement(*key) for key in beaten_by),
        tuple(found.statement(*key) for key in beats),
        tuple(cases.values()),
        tuple(it for it in printed_topics(box) if topic in it.like),
    )


def topic_at(slug: str, box: Box) -> Topic:
    """The topic whose page a link names."""
    known = topics_in(box)
    if slug not in known:
        raise InputError(_("The reference has no page {name}.").format(name=short(slug)))
    return known[slug]


def topic_called(name: object, box: Box = MANUAL) -> Topic:
    """The topic that a reader means by a name, in either language. A printed name comes first."""
    known = {topic.name: topic for topic in reversed(topics_in(box).values())}
    if isinstance(name, str) and not find(name, known) and len(name) < 80:
        question = read(name, printed_topics(box))
        named = question.printed or question.topics
        if len(named) == 1 and not question.unknown:
            return named[0]
    return known[lookup(name, known, _("The reference has no page {name}."))]
