"""The pages of the reference, and the answers of the search, as HTML.

A page has all that the rulebook, the probes and the casebook say of one thing.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from htpy import Node, a, b, br, div, em, img, li, p, span, ul

from ggt.course.guide import ICONS, Icon
from ggt.errors import InputError
from ggt.formats.decks import box_of
from ggt.formats.scenario_files import Scenario
from ggt.game.casebook import ODDITY, SUBJECTS, cases_of, cases_with, overruled
from ggt.graphs.edge_kinds import CAUSES
from ggt.graphs.interactions import Proof, interactions
from ggt.lab.answering import in_play
from ggt.lab.finding import Finding
from ggt.lab.question import read_question
from ggt.rules import MANUAL
from ggt.rules.box import Box, Rulings
from ggt.rules.cards import Face
from ggt.text.card_text import card_name
from ggt.text.catalogue import _
from ggt.text.names import find, lookup, short
from ggt.text.rulebook import Rule
from ggt.text.topics import Printed, Topic, printed_topics, topics, topics_in, topics_of
from ggt.ui.card_faces import card_svg
from ggt.ui.pictures import emblem_address, image
from ggt.ui.prose import (
    AMBER,
    BLUE,
    GREEN,
    SOFT,
    VIOLET,
    edged_box,
    folded,
    heading,
    manual_pages,
    reason_text,
    rule_source,
)
from ggt.ui.story import stored_emblem

#: Makes some words into a link to a thing. A case or a proof is given no words.
Linker = Callable[[Rule | Scenario | Proof | Topic, Node], Node]


class Page(NamedTuple):
    """All that the reference says of one thing, under some rulings."""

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


def page_of(topic: Topic, rulings: Rulings, box: Box = MANUAL) -> Page:
    """Gather a thing's page."""
    rules = tuple(Rule(name).under(rulings, box.numbers) for name in topic.rules)
    if isinstance(topic, Printed):
        return Page(topic, rulings, rules, topic.face, (), (), (), tuple(topic.like))
    found = interactions(box_of(None), rulings if topic.nodes else Rulings(), tuple(topic.nodes))
    against = [key for key in found.edges if key[1] != CAUSES]
    # A thing and the tokens that it leaves are one topic, and do not beat themselves.
    beaten_by = [key for key in against if key[-1] in topic.nodes and key[0] not in topic.nodes]
    beats = [key for key in against if key[0] in topic.nodes and key not in beaten_by]
    tagged = cases_with(topic.key, rulings)
    cases = {case.id: case for case in cases_of(rules[:1] if tagged else rules, rulings) + tagged}
    faces = (Face(card, end) for card in (*box.deck, *box_of(None).deck) for end in card.ends)
    return Page(
        topic,
        rulings,
        rules,
        next((face for face in faces if topic in topics_of(face.side)[:1]), None),
        tuple(found.statement(*key) for key in beaten_by),
        tuple(found.statement(*key) for key in beats),
        tuple(cases.values()),
        tuple(printed for printed in printed_topics(box) if topic in printed.like),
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
        question = read_question(name, printed_topics(box))
        named = question.printed or question.topics
        if len(named) == 1 and not question.unknown:
            return named[0]
    return known[lookup(name, known, _("The reference has no page {name}."))]


def _unlinked(_thing: object, words: Node) -> Node:
    """The `Linker` of a page that cannot be clicked."""
    return words


def static_pages(box: Box, href: Callable[[Topic | Scenario], str]) -> dict[Topic, Node]:
    """Every page of a box, with plain links. `href` gives the address of a page or of a case."""

    def link(thing: object, words: Node) -> Node:
        address = isinstance(thing, Topic | Scenario) and href(thing)
        return a(href=address)[words or _("Replay")] if address else words

    every = topics_in(box).values()
    return {topic: page_html(page_of(topic, Rulings(), box), link) for topic in every}


def topic_html(topic: Topic, rulings: Rulings, box: Box) -> Node:
    """A thing's page without links, to be shown under a table."""
    return page_html(page_of(topic, rulings, box))


def page_html(page: Page, link: Linker = _unlinked) -> Node:
    """A thing's picture, rules and rulings, what it beats and is beaten by, and its cases."""
    topic, (own, *rest) = page.topic, page.rules
    printed = topic.statements() if isinstance(topic, Printed) else []
    see = [(", " if n else " ", link(other, other.name)) for n, other in enumerate(page.see)]
    manual, ours = ([rule for rule in rest if rule.ours == whose] for whose in (False, True))
    lists = {_("What beats it"): page.beaten_by, _("What it beats"): page.beats}
    probed = _("These were found by playing our reconstruction of the deck.")
    return div(style="line-height:1.45;max-width:52em;display:flow-root")[
        p(style="font-size:150%;margin:6px 0", role="heading", aria_level="3")[
            [_picture(name, 48) for name in topic.emblems], b[topic.name]
        ],
        [edged_box(BLUE, _stated(rule, page.rulings)) for rule in printed],
        edged_box(GREEN, _reasoned(own, page)),
        page.card and _card(page.card),
        bool(see) and p[b[_("See also:") if printed else _("In your box:")], see],
        [_icon(icon) for icon in ICONS if icon.emblem in topic.emblems],
        bool(manual) and heading(_("What the manual says")),
        [p[_stated(rule, page.rulings)] for rule in manual],
        bool(ours) and heading(_("Our rulings")),
        [edged_box(VIOLET, _reasoned(rule, page)) for rule in ours],
        [_listing(title, proofs, link) for title, proofs in lists.items() if proofs],
        any(lists.values()) and p(style=SOFT)[probed],
        bool(page.cases) and _listing(_("Cases"), page.cases, link),
    ]


def _reasoned(rule: Rule, page: Page) -> Node:
    return _stated(rule, page.rulings), rule.ours and (" ", em(style=SOFT)[reason_text(rule)])


def _card(face: Face) -> Node:
    card, end, _owner = face
    picture = image(card_svg(card, end, counts=True), card_name(card))
    if any(side.source == "printed" or side.title for side in card.sides):
        whose = _("A card of your box, as we draw it.")
    else:
        whose = _("A card of our deck, not a printed one.")
    caption = div(style=SOFT)[whose]
    return div(style="float:right;width:150px;margin:0 0 6px 10px")[picture, caption]


def _icon(icon: Icon) -> Node:
    words = _("The icon {name}: {meaning}.").format(name=_(icon.name), meaning=_(icon.meaning))
    source = _("(manual, pp. 34, 35; the drawing is ours)")
    return p[_picture(icon.emblem, 26), words, " ", span(style=SOFT)[source]]


def _picture(emblem: str, size: int) -> Node:
    style = "vertical-align:middle;margin-right:8px;background:#fffaf0;border-radius:6px"
    return img(src=emblem_address(emblem), alt="", width=size, height=size, style=style)


def finding_html(finding: Finding, link: Linker = _unlinked) -> Node:
    """An answer of the search. It never says yes or no, in case the question was misread."""
    cautions = " ".join(finding.cautions())
    others = _("If that is not your question") if finding.rules else _("The closest rules:")
    label = _(SUBJECTS[ODDITY])
    related = [edged_box(VIOLET, _stated(rule, finding.rulings, link)) for rule in finding.related]
    case = finding.oddity
    odd = edged_box(AMBER, (f"{label}: ", case_html(case, link))) if case else None
    return div(style="line-height:1.45;max-width:52em")[
        [edged_box(BLUE, _stated(rule, finding.rulings)) for rule in finding.printed],
        finding.oddity_leads and odd,
        bool(finding.leading) and _answer(finding, link),
        not finding.oddity_leads and odd,
        cautions and edged_box(AMBER, cautions),
        bool(finding.proofs) and _listing(_("What the engine finds"), finding.proofs, link),
        _listing(_("A worked example"), [finding.case], link) if finding.case else None,
        bool(related)
        and (folded(others, related) if finding.rules else (heading(others), related)),
    ]


def _answer(finding: Finding, link: Linker) -> Node:
    """The rules that it states, each with what it is to the first, and the rest of their links."""
    stated, rulings = finding.leading, finding.rulings
    boxes = [
        edged_box(GREEN, (n > 0 and em[_("Or, if you meant:"), " "], _lead(rule)))
        for n, rule in enumerate(stated[: finding.equals])
    ]
    more = [
        p(style="margin:6px 0")[b[_role(rule, stated[:n])], " ", _plainly(rule, rulings)]
        for n, rule in enumerate(stated)
        if n >= finding.equals
    ]
    main = next((rule for rule in stated if not rule.reading), stated[0])
    lists = {_("More exceptions"): main.unless, _("What comes next"): main.then}
    folds = []
    for label, rules in lists.items():
        if rest := [rule for rule in rules if rule not in stated and in_play(rule)]:
            items = [p[_stated(rule.under(rulings), rulings, link)] for rule in rest]
            folds.append(folded(f"{label} ({len(rest)})", items))
    return boxes, more, folds


def _lead(rule: Rule) -> Node:
    return (
        (bool(rule.reading) and _("Your house rule:") + " ", b[rule.title], " ", rule_source(rule)),
        div(style="font-size:112%")[rule.text],
        rule.ours and div(style=SOFT)[em[reason_text(rule)]],
    )


def _role(rule: Rule, earlier: Sequence[Rule]) -> str:
    """What a rule is to those that were stated before it."""
    if rule.reading:
        return _("Your house rule:")
    if earlier[0].reading and not earlier[1:]:
        return _("It comes before this rule:")
    if earlier[0] in rule.unless:
        return _("The general rule:")
    if any(rule in other.then for other in earlier):
        return _("Then:")
    return _("But:") if any(rule in other.unless for other in earlier) else _("Also:")


def _stated(rule: Rule, rulings: Rulings, link: Linker = _unlinked) -> Node:
    """A rule in full."""
    return link(rule, b[rule.title]), br, _plainly(rule, rulings)


def _plainly(rule: Rule, rulings: Rulings) -> Node:
    warning = overruled(rule, rulings) and (" ", b[_("Your house rules change this.")])
    return rule.text, " ", rule_source(rule), warning


def case_html(case: Scenario, link: Linker = _unlinked) -> Node:
    """A case's title and answer and, for an oddity, why a table should care."""
    why = ODDITY in case.tags and (br, em[_(case.note)])
    shown = sorted(
        filter(None, map(topics().get, case.tags)), key=lambda one: one.group != "monsters"
    )
    return (
        span(style="float:right")[[stored_emblem(topic.emblems[0], 36) for topic in shown[:2]]],
        b[_(case.title)],
        br,
        _(case.answer),
        " ",
        _sources(case.rules),
        why,
        " ",
        link(case, None),
    )


def _listing(title: str, shown: Sequence[Scenario | Proof], link: Linker) -> Node:
    """Cases or proofs, each as the statement that it shows, and the rules that it rests on."""
    items = []
    for proof in shown:
        if isinstance(proof, Proof):
            words, rules = proof.title, [Rule(name) for name in (proof.rule, proof.ruling) if name]
        else:
            words, rules = _(proof.answer), [*proof.rules]
        items.append(li(style="margin:4px 0")[words, " ", _sources(rules), " ", link(proof, None)])
    return heading(title), ul(style="margin:2px 0;padding-left:20px")[items]


def _sources(rules: Sequence[Rule]) -> Node:
    pages, ruling = manual_pages(rules), next((b[rule.source] for rule in rules if rule.ours), None)
    return (
        bool(rules) and span(style=SOFT)["(", pages, bool(pages and ruling) and "; ", ruling, ")"]
    )
