"""What the search found: the rule first, then what shows it, then the rules that come next."""

from collections.abc import Callable

from htpy import Node, b, br, div, em, li, p, span, ul

from ggt.analysis.probes.interactions import Proof
from ggt.draw.prose import SOFT, manual_pages, reason_text
from ggt.files.scenarios import Scenario
from ggt.rules.rulings import Rulings
from ggt.search.examples import overruled
from ggt.search.finding import Finding
from ggt.search.topics import Topic
from ggt.words.catalogue import _
from ggt.words.rulebook import Rule

#: Gives the words of something that a live page lets the reader open.
Link = Callable[[Rule | Scenario | Proof | Topic, Node], Node]

GREEN, AMBER, VIOLET, BLUE = "#1fa463", "#e09a12", "#7a5cd6", "#2f80d0"


def unlinked(_thing: object, words: Node) -> Node:
    """The `Link` of a page that cannot be clicked."""
    return words


def finding_html(finding: Finding, link: Link = unlinked) -> Node:
    """Every sentence is true by itself, whatever the question was."""
    cautions = " ".join(finding.cautions())
    others = _("If that is not your question:") if finding.rules else _("The closest rules:")
    return div(style="line-height:1.45;max-width:52em")[
        [box(BLUE, stated(rule, finding.rulings)) for rule in finding.printed],
        bool(finding.rules) and box(GREEN, _answer(finding)),
        cautions and box(AMBER, cautions),
        bool(finding.proofs) and listing(_("What the engine finds"), [*finding.proofs], link),
        listing(_("A worked example"), [finding.case], link) if finding.case else None,
        bool(finding.related) and heading(others),
        [box(VIOLET, stated(rule, finding.rulings, link)) for rule in finding.related],
    ]


def _answer(finding: Finding) -> Node:
    first, *more = finding.rules

    def role(rule: Rule) -> str:
        if rule.reading:
            return _("Your house rule:")
        if rule.readings:
            return _("The reading in force:")
        return _("It comes before this rule:") if first.reading else _("Also:")

    return (
        div[bool(first.reading) and f"{role(first)} ", b[first.title], " ", _source(first)],
        div(style="font-size:118%")[b[first.text]],
        first.ours and div(style=SOFT)[em[reason_text(first)]],
        [p(style="margin:6px 0 0")[role(it), " ", it.text, " ", _source(it)] for it in more],
    )


def stated(rule: Rule, rulings: Rulings, link: Link = unlinked) -> Node:
    """A rule in full."""
    warning = overruled(rule, rulings) and (" ", b[_("Your house rules change this.")])
    return link(rule, b[rule.title]), br, rule.text, " ", _source(rule), warning


def heading(text: str) -> Node:
    """The words over a part of a page."""
    return p(style="margin:10px 0 2px")[b[text]]


def listing(title: str, shown: list[Scenario | Proof], link: Link) -> Node:
    """Cases or proofs, each as the statement that it shows, and the rules that it rests on."""
    items = []
    for it in shown:
        if isinstance(it, Proof):
            words, rules = it.title, [Rule(name) for name in (it.rule, it.ruling) if name]
        else:
            words, rules = _(it.answer), [*it.rules]
        pages = manual_pages(rules)
        ruling = next((b[rule.source] for rule in rules if rule.ours), None)
        source = span(style=SOFT)["(", pages, bool(pages and ruling) and "; ", ruling, ")"]
        items.append(
            li(style="margin:4px 0")[words, " ", bool(rules) and source, " ", link(it, None)]
        )
    return heading(title), ul(style="margin:2px 0;padding-left:20px")[items]


def box(colour: str, content: Node) -> Node:
    """Something with a coloured edge."""
    return div(style=f"border-left:4px solid {colour};padding:4px 10px;margin:6px 0")[content]


def _source(rule: Rule) -> Node:
    where = b[rule.source] if rule.marked else _("manual, {pages}").format(pages=rule.source)
    return span(style=SOFT)["(", where, ")"]
