"""A page of the reference, for a screen or as a file of its own."""

from collections.abc import Callable

from htpy import Node, a, b, div, em, img, p, span

from ggt.draw.cards import card_svg
from ggt.draw.emblems import emblem_address
from ggt.draw.findings import BLUE, GREEN, VIOLET, Link, box, heading, listing, stated, unlinked
from ggt.draw.icons import ICONS
from ggt.draw.prose import SOFT, reason_text
from ggt.draw.stills import image
from ggt.files.scenarios import Scenario
from ggt.rules.box import Box
from ggt.rules.rulings import Rulings
from ggt.search.pages import Page, page
from ggt.search.printed import Printed, topics_in
from ggt.search.topics import Topic
from ggt.words.cards import card_name
from ggt.words.catalogue import _
from ggt.words.rulebook import Rule


def static_pages(
    box: Box, href: Callable[[Topic | Scenario], str], rulings: Rulings | None = None
) -> dict[Topic, Node]:
    """Every page of a box, with plain links. `href` gives the address of a page or of a case."""

    def link(thing: object, words: Node) -> Node:
        address = isinstance(thing, Topic | Scenario) and href(thing)
        return a(href=address)[words or _("Replay")] if address else words

    every = topics_in(box).values()
    return {it: page_html(page(it, rulings or Rulings(), box), link) for it in every}


def page_html(page: Page, link: Link = unlinked) -> Node:
    """Its picture, its rules, our rulings, what it beats and is beaten by, and its cases."""
    topic, (own, *rest) = page.topic, page.rules
    printed = topic.statements() if isinstance(topic, Printed) else []
    see = [(", " if n else " ", link(it, it.name)) for n, it in enumerate(page.see)]
    manual, ours = ([it for it in rest if it.ours == whose] for whose in (False, True))
    lists = {_("What beats it"): page.beaten_by, _("What it beats"): page.beats}
    probed = _("These were found by playing our reconstruction of the deck.")
    return div(style="line-height:1.45;max-width:52em;display:flow-root")[
        p(style="font-size:150%;margin:6px 0", role="heading", aria_level="3")[
            [_picture(name, 48) for name in topic.emblems], b[topic.name]
        ],
        [box(BLUE, stated(rule, page.rulings)) for rule in printed],
        box(GREEN, _reasoned(own, page)),
        page.card and _card(page),
        bool(see) and p[b[_("See also:") if printed else _("In your box:")], see],
        [_icon(it.emblem, _(it.name), _(it.meaning)) for it in ICONS if it.emblem in topic.emblems],
        bool(manual) and heading(_("What the manual says")),
        [p[stated(rule, page.rulings)] for rule in manual],
        bool(ours) and heading(_("Our rulings")),
        [box(VIOLET, _reasoned(rule, page)) for rule in ours],
        [listing(title, [*proofs], link) for title, proofs in lists.items() if proofs],
        any(lists.values()) and p(style=SOFT)[probed],
        bool(page.cases) and listing(_("Cases"), [*page.cases], link),
    ]


def _reasoned(rule: Rule, page: Page) -> Node:
    return stated(rule, page.rulings), rule.ours and (" ", em(style=SOFT)[reason_text(rule)])


def _card(page: Page) -> Node:
    assert page.card
    card, end, _owner = page.card
    picture = image(card_svg(card, end, counts=True), card_name(card))
    own = any(side.source == "printed" or side.title for side in card.sides)
    whose = (
        _("A card of your box, as we draw it.")
        if own
        else _("A card of our deck, not a printed one.")
    )
    caption = div(style=SOFT)[whose]
    return div(style="float:right;width:150px;margin:0 0 6px 10px")[picture, caption]


def _icon(emblem: str, name: str, meaning: str) -> Node:
    words = _("The icon {name}: {meaning}.").format(name=name, meaning=meaning)
    source = _("(manual, pp. 34, 35; the drawing is ours)")
    return p[_picture(emblem, 26), words, " ", span(style=SOFT)[source]]


def _picture(emblem: str, size: int) -> Node:
    style = "vertical-align:middle;margin-right:8px;background:#fffaf0;border-radius:6px"
    return img(src=emblem_address(emblem), alt="", width=size, height=size, style=style)
