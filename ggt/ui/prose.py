"""Events, rules, cards and chances as HTML, with inline styles that a stored notebook keeps."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction

from htpy import Node, b, br, details, div, em, img, li, p, span, summary, ul

from ggt.game.deduction import StatedFact, Suspects, claim_text
from ggt.rules import MANUAL
from ggt.rules.box import Box, Rulings
from ggt.rules.cards import Card
from ggt.rules.state import Event
from ggt.shown import HTML_OF, load
from ggt.text.card_text import box_notes, card_name, side_name, side_rules, side_text, source_text
from ggt.text.catalogue import _
from ggt.text.narration import Log
from ggt.text.rulebook import Rule, cite
from ggt.ui.card_faces import card_svg
from ggt.ui.pictures import emblem_address, has_emblem, image

#: The style of words that matter less, such as a source.
SOFT = "opacity:0.8;font-size:90%"
#: The colours of an `edged_box`.
GREEN, AMBER, VIOLET, BLUE = "#1fa463", "#e09a12", "#7a5cd6", "#2f80d0"
_SUSPECT_COLOUR = "#8d62e0"
_TINT = "background-color:rgba(128,110,190,0.14);border-radius:12px"


def bundle(thing: object) -> dict[str, str]:
    """The forms of a thing that a notebook stores, by MIME type."""
    if isinstance(thing, Event):
        thing = Log([thing])
    draw = load(HTML_OF[type(thing).__name__])
    return {"text/plain": repr(thing), "text/html": block(draw(thing))}


def block(html: Node) -> str:
    """HTML for an output, in which a name such as ``$x$`` is not typeset as mathematics."""
    return "".join(div(".mathjax_ignore.tex2jax_ignore")[html].iter_chunks())


def manual_pages(rules: Iterable[Rule]) -> str:
    """The pages of those rules that are the manual's, in one citation, or nothing."""
    pages = sorted({page for rule in rules if not rule.ours for page in rule.pages})
    return cite(tuple(pages)) if pages else ""


def rule_source(rule: Rule) -> Node:
    """Where a rule comes from, to follow its text."""
    where = b[rule.source] if rule.marked else _("manual, {pages}").format(pages=rule.source)
    return span(style=SOFT)["(", where, ")"]


def rule_html(rule: Rule) -> Node:
    """A rule with its source and, for a ruling of ours, our reason."""
    names = [name for name, own in MANUAL.rules.items() if own == rule.name and has_emblem(name)]
    portraits = [img(src=emblem_address(name), alt="", width=42, height=42) for name in names]
    style = f"border-left:4px solid {VIOLET};padding:4px 10px;margin:4px 0;max-width:46em"
    return div(style=f"{style};line-height:1.5;overflow:hidden")[
        portraits and div(style="float:left;margin-right:10px")[portraits],
        (b[rule.title], " ", _source(rule), br, rule.text),
        rule.reason and (br, em[reason_text(rule)]),
    ]


def reason_text(rule: Rule) -> str:
    """Why we ruled so, with the pages that bear on it."""
    if rule.pages:
        return _("Why: {reason} See {pages}.").format(reason=rule.reason, pages=cite(rule.pages))
    return _("Why: {reason}").format(reason=rule.reason)


def our_reason(rule: Rule) -> str:
    """Why we ruled so, or nothing if the rule is the manual's or an owner's."""
    return reason_text(rule) if rule.ours and not rule.own else ""


def _source(rule: Rule) -> Node:
    return span(style=SOFT)["(", b[rule.source] if rule.marked else rule.source, ")"]


def card_html(card: Card) -> Node:
    """A picture of a card, beside what each end does and whose it is."""
    texts = []
    for side in dict.fromkeys(card.sides):
        rules = side_rules(side)
        ruling = next((rule.source for rule in rules if rule.ours), "")
        whose = "; ".join(filter(None, [source_text(side), manual_pages(rules), ruling]))
        lines = b[side_name(side)], br, side_text(side), br, span(style=SOFT)[f"({whose})"]
        texts.append(p(style="margin:6px 0")[lines])
    column = "display:inline-block;vertical-align:middle"
    return (
        div(style=f"{column};margin-right:14px")[image(card_svg(card), card_name(card))],
        div(style=f"{column};max-width:30em")[texts],
    )


def heading(text: str) -> Node:
    """The words over a part of a page."""
    return p(style="margin:10px 0 2px")[b[text]]


def edged_box(colour: str, content: Node) -> Node:
    """A block with a coloured line down its left side."""
    return div(style=f"border-left:4px solid {colour};padding:4px 10px;margin:6px 0")[content]


def in_force_html(rulings: Rulings, besides: str = "") -> Node:
    """The rulings that differ from the course's own, leaving out the switch `besides`."""
    label = _("Other rulings in force:") if besides else _("Rulings in force:")
    changed = [(switch, key) for switch, key in rulings.changed().items() if switch != besides]
    others = [(br, "• ", Rule(f"ruling.{switch}", key).text) for switch, key in changed]
    line = p(".in-force", style="margin:6px 0")
    if not others:
        return line[span(style=SOFT)[label, " ", _("the course's own.")]]
    return line[b[label], " ", _("the course's own, but for:"), others]


def box_html(box: Box | None) -> Node:
    """Whose deck a result is for, what is played by hand, and what is a variant."""
    notes = [] if box is None else box_notes(box)
    return bool(notes) and p(".box-notes", style=f"margin:6px 0;{SOFT}")[" ".join(notes)]


def percent(chance: Fraction | float) -> str:
    """A rounded chance. Only an exact one, a `Fraction`, can pass for impossible or for certain."""
    whole = round(chance * 100)
    if whole in (0, 100) and not (isinstance(chance, Fraction) and chance in (0, 1)):
        return ">99%" if whole else "<1%"
    return f"{whole}%"


def bar(chance: Fraction, colour: str) -> Node:
    """A bar of that length. Whatever is possible is long enough to be seen."""
    width = max(float(chance), 0.005) if chance else 0
    return span(style="display:block;background-color:rgba(128,128,128,0.18)")[
        span(style=f"display:block;height:10px;width:{width:.1%};background-color:{colour}")
    ]


def suspects_html(suspects: Suspects) -> Node:
    """Each player's chance, the facts that it rests on and, apart from those, the claims."""
    panel = div(".ggt-suspects", style="max-width:46em;line-height:1.5;text-align:left")
    claims: list[Node] = [*map(claim_text, suspects.claims)]
    if _knows_as_monster(suspects):
        return panel[
            b[_("You hold a monster, so you have nobody left to find.")],
            _list(_("What has been claimed, truly or not"), claims or [_("Nothing yet.")]),
        ]
    return panel[
        b[_("The chance of holding a monster")],
        [_suspect(name, chance) for name, chance in suspects.items()],
        _list(_("What is certain"), [_fact(fact) for fact in suspects.facts]),
        _list(_("Claims, which may be lies and are not counted"), claims),
    ]


def _knows_as_monster(suspects: Suspects) -> bool:
    """Whether the viewer holds the match's only monster."""
    view = suspects.view
    return view.seat is not None and not view.double and suspects[view.players[view.seat].name] == 1


def _suspect(name: str, chance: Fraction) -> Node:
    """A player's chance: a fraction, or just a percentage if that is whole or hard to read."""
    exact = b[str(chance)], span(style=SOFT)[f" ({percent(chance)})"]
    return div(style="padding:3px 0")[
        (name, ": ", exact if 1 < chance.denominator < 1000 else b[percent(chance)]),
        bar(chance, _SUSPECT_COLOUR),
    ]


def _fact(fact: StatedFact) -> Node:
    when = fact.round and _("round {number}").format(number=fact.round) + "; "
    source = b[fact.rule.source] if fact.rule.marked else fact.rule.source
    cited = span(style=f"{SOFT};display:inline-block", title=fact.rule.title)
    return fact.text, " ", cited["(", when, source, ")"]


def _list(heading: str, items: list[Node]) -> Node:
    lines = ul(style="margin:2px 0;padding-left:20px")[[li[item] for item in items]]
    return bool(items) and div(style="margin-top:8px")[b[heading], lines]


def folded(label: str, content: Node) -> Node:
    """What shows only when its label is clicked."""
    return details(".folded")[summary(style="cursor:pointer")[label], content]


@dataclass(repr=False)
class Leaflet:
    """Something to read, which a cell ends with."""

    name: str
    draw: Callable[[], Node]

    def _repr_html_(self) -> str:
        return block(self.draw())

    def __repr__(self) -> str:
        return f"<{self.name}>"


def drawer(group: str | None, picture: Node, title: str, content: Node) -> Node:
    """A row that opens when it is tapped, and closes the others of its group."""
    return details(name=group, style=f"max-width:46em;margin:4px 0;{_TINT}")[
        summary(style="padding:8px 12px;line-height:32px;cursor:pointer")[picture, " ", b[title]],
        div(style="padding:0 10px 8px")[content],
    ]
