"""What the search found: the answer first, then its source."""

from ggt.cases.search import Finding
from ggt.draw.display import block, reason_text
from ggt.draw.svg import escape
from ggt.words.catalogue import _
from ggt.words.rulebook import Rule


def finding_html(finding: Finding) -> str:
    """The answer under the question that it answers, any cautions, and the rules."""
    parts = []
    if finding.question:
        asked = _("From the casebook: {question}").format(question=finding.question)
        parts.append(f'<div style="opacity:0.8">{escape(asked)}</div>')
    elif len(finding.rules) == 1:
        title = _("From the rulebook: {title}").format(title=finding.rules[0].title)
        parts.append(f'<div style="opacity:0.8">{escape(title)}</div>')
    if finding.answer:
        parts.append(f'<div style="font-size:118%"><b>{escape(finding.answer)}</b></div>')
    html = _box("#1fa463", parts) + _box("#e09a12", [*map(escape, finding.cautions())], " ")
    sources = [_source(rule, finding) for rule in finding.rules]
    if sources:
        html += f'<ul style="margin:4px 0;font-size:93%">{"".join(sources)}</ul>'
    return block(f'<div style="line-height:1.45">{html}</div>')


def _box(colour: str, parts: list[str], between: str = "") -> str:
    style = f"border-left:4px solid {colour};padding:4px 10px;margin:6px 0"
    return f'<div style="{style}">{between.join(parts)}</div>' if parts else ""


def _source(rule: Rule, finding: Finding) -> str:
    """A rule's title, page and text, less whatever stands above it already."""
    where = rule.source if rule.ours else _("manual, {pages}").format(pages=rule.source)
    text = escape(rule.text) if finding.from_case else ""
    reason = f" <em>{escape(reason_text(rule))}</em>" if rule.ours else ""
    if len(finding.rules) == 1 and not finding.from_case:
        source = _("Source: {where}.").format(where=where)
        return f'<li style="list-style:none">{escape(source)}{reason}</li>'
    return f"<li><b>{escape(rule.title)}</b> ({escape(where)}). {text}{reason}</li>"
