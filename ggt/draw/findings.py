"""What the search found: the answer first, then its source."""

from htpy import Node, b, div, em, li, ul

from ggt.cases.search import Finding
from ggt.draw.prose import reason_text
from ggt.words.catalogue import _
from ggt.words.rulebook import Rule


def finding_html(finding: Finding) -> Node:
    """The answer under the question that it answers, any cautions, and the rules."""
    origin = ""
    if finding.question:
        origin = _("From the casebook: {question}").format(question=finding.question)
    elif len(finding.rules) == 1:
        origin = _("From the rulebook: {title}").format(title=finding.rules[0].title)
    answer = div(style="opacity:0.8")[origin], div(style="font-size:118%")[b[finding.answer]]
    cautions, sources = finding.cautions(), [_source(rule, finding) for rule in finding.rules]
    return div(style="line-height:1.45")[
        finding.answer and _box("#1fa463", answer),
        cautions and _box("#e09a12", " ".join(cautions)),
        sources and ul(style="margin:4px 0;font-size:93%")[sources],
    ]


def _box(colour: str, content: Node) -> Node:
    return div(style=f"border-left:4px solid {colour};padding:4px 10px;margin:6px 0")[content]


def _source(rule: Rule, finding: Finding) -> Node:
    """A rule's title, page and text, less whatever stands above it already."""
    where = rule.source if rule.ours else _("manual, {pages}").format(pages=rule.source)
    reason = rule.ours and (" ", em[reason_text(rule)])
    if len(finding.rules) == 1 and not finding.from_case:
        return li(style="list-style:none")[_("Source: {where}.").format(where=where), reason]
    return li[b[rule.title], f" ({where}). ", finding.from_case and rule.text, reason]
