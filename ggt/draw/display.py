"""How games, views, cards, rules and events show themselves at the end of a notebook cell.

The HTML has inline styles and ``<img>`` pictures only, so that an untrusted notebook shows it too.
"""

from collections.abc import Iterable

from ggt.draw.svg import escape
from ggt.rules.events import Event
from ggt.words.catalogue import _
from ggt.words.narration import Log, sentence
from ggt.words.rulebook import Rule, cite

_SOFT = "opacity:0.75;font-size:85%"


def bundle(thing: object) -> dict[str, str]:
    """The forms of a thing that a notebook stores, by MIME type."""
    match thing:
        case Log():
            html = log_html(thing)
        case Event():
            return {"text/plain": repr(Log([thing])), "text/html": block(log_html([thing]))}
        case Rule():
            html = rule_html(thing)
        case _:
            return {"text/plain": repr(thing)}
    return {"text/plain": repr(thing), "text/html": block(html)}


def block(html: str) -> str:
    """Wrap HTML so that a name such as ``$x$`` is not typeset as mathematics."""
    return f'<div class="mathjax_ignore tex2jax_ignore">{html}</div>'


def log_html(events: Iterable[Event]) -> str:
    """A list of sentences, each with its page or "our ruling"."""
    items = [f"<li>{escape(sentence(it))} {_source(Rule(it.rule))}</li>" for it in events]
    if not items:
        return f"<p><em>{escape(_('Nothing happens.'))}</em></p>"
    return f'<ul style="margin:4px 0;line-height:1.5">{"".join(items)}</ul>'


def rule_html(rule: Rule) -> str:
    """A rule with its source and, for a ruling of ours, our reason."""
    html = f"<b>{escape(rule.title)}</b> {_source(rule)}<br>{escape(rule.text)}"
    if rule.reason:
        html += f"<br><em>{escape(reason_text(rule))}</em>"
    style = "border-left:4px solid #7a5cd6;padding:4px 10px;margin:4px 0;max-width:46em"
    return f'<div style="{style};line-height:1.5">{html}</div>'


def reason_text(rule: Rule) -> str:
    """Why we ruled so, with the pages that bear on it."""
    if rule.pages:
        return _("Why: {reason} See {pages}.").format(reason=rule.reason, pages=cite(rule.pages))
    return _("Why: {reason}").format(reason=rule.reason)


def _source(rule: Rule) -> str:
    text = f"({escape(rule.source)})"
    return f'<span style="{_SOFT}">{f"<b>{text}</b>" if rule.ours else text}</span>'
