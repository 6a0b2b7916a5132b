"""How games, views, cards, rules and events show themselves at the end of a notebook cell.

The HTML has inline styles and ``<img>`` pictures only, so that an untrusted notebook shows it too.
"""

from collections.abc import Iterable

from ggt.analysis.compare import Comparison
from ggt.analysis.odds import Odds
from ggt.draw.cards import card_svg, is_ours
from ggt.draw.emblems import emblem, has_emblem
from ggt.draw.svg import document, escape, img
from ggt.draw.table import table_svg, title
from ggt.game import Game
from ggt.rules.cards import Card
from ggt.rules.events import Event
from ggt.rules.manual import MANUAL
from ggt.rules.view import View
from ggt.words.cards import card_name, character_rule, side_name, side_rules, side_text, source_text
from ggt.words.catalogue import _
from ggt.words.narration import Log, sentence
from ggt.words.prompts import waiting_text
from ggt.words.rulebook import Rule, cite

_SOFT = "opacity:0.75;font-size:85%"
_PORTRAIT = 42


def bundle(thing: object) -> dict[str, str]:
    """The forms of a thing that a notebook stores, by MIME type."""
    match thing:
        case Log():
            html = log_html(thing)
        case Event():
            return {"text/plain": repr(Log([thing])), "text/html": block(log_html([thing]))}
        case Rule():
            html = rule_html(thing)
        case Card():
            html = card_html(thing)
        case Game():
            html = view_html(thing.view())
        case View():
            html = view_html(thing)
        case Odds():
            from ggt.draw.odds import odds_html

            return {"text/plain": repr(thing), "text/html": odds_html(thing, thing.mesa)}
        case Comparison():
            from ggt.draw.readings import comparison_html

            return {"text/plain": repr(thing), "text/html": comparison_html(thing)}
        case _:
            from ggt.draw.findings import finding_html

            return {"text/plain": repr(thing), "text/html": finding_html(thing)}
    return {"text/plain": repr(thing), "text/html": block(html)}


def block(html: str) -> str:
    """Wrap HTML so that a name such as ``$x$`` is not typeset as mathematics."""
    return f'<div class="mathjax_ignore tex2jax_ignore">{html}</div>'


def view_html(view: View) -> str:
    """A picture of the table, and what it is waiting for."""
    html = img(table_svg(view), title(view))
    if view.waiting:
        html += f'<div style="margin:4px 0">{escape(waiting_text(view.waiting[0]))}</div>'
    return html


def card_html(card: Card) -> str:
    """A picture of a card, beside what each end does and whose it is."""
    text = ""
    for side in dict.fromkeys(card.sides):
        rules = side_rules(side)
        ruling = next((rule.source for rule in rules if rule.ours), "")
        small = escape("; ".join(filter(None, [source_text(side), manual_pages(rules), ruling])))
        text += f'<p style="margin:6px 0"><b>{escape(side_name(side))}</b><br>'
        text += f'{escape(side_text(side))}<br><span style="{_SOFT}">({small})</span></p>'
    column = "display:inline-block;vertical-align:middle"
    return (
        f'<div style="{column};margin-right:14px">{img(card_svg(card), card_name(card))}</div>'
        f'<div style="{column};max-width:30em">{text}</div>'
    )


def card_mark(event: Event) -> str:
    """A warning, if an event is about the end of a card that is not all the manual's."""
    sides = event.face.card.actions(event.face.end) if event.face else ()
    sources = {side.source for side in sides if is_ours(side)}
    return _("our card") if "ours" in sources else _("details guessed by us") if sources else ""


def manual_pages(rules: Iterable[Rule]) -> str:
    """The pages of those rules that are the manual's, in one citation, or nothing."""
    pages = sorted({page for rule in rules if not rule.ours for page in rule.pages})
    return cite(tuple(pages)) if pages else ""


def log_html(events: Iterable[Event]) -> str:
    """A list of sentences, each with its page or "our ruling"."""
    items = [f"<li>{escape(sentence(it))} {_source(Rule(it.rule), it)}</li>" for it in events]
    if not items:
        nothing = _("Nothing happens.")
        return f"<p><em>{escape(nothing)}</em></p>"
    return f'<ul style="margin:4px 0;line-height:1.5">{"".join(items)}</ul>'


def rule_html(rule: Rule) -> str:
    """A rule with its source and, for a ruling of ours, our reason."""
    html = f"{_portraits(rule)}<b>{escape(rule.title)}</b> {_source(rule)}<br>{escape(rule.text)}"
    if rule.reason:
        html += f"<br><em>{escape(reason_text(rule))}</em>"
    style = "border-left:4px solid #7a5cd6;padding:4px 10px;margin:4px 0;max-width:46em"
    return f'<div style="{style};line-height:1.5;overflow:hidden">{html}</div>'


def _portraits(rule: Rule) -> str:
    """The characters whose ability a rule is, if it is anyone's."""
    names = [it for it in MANUAL.rules if character_rule(it, MANUAL) == rule and has_emblem(it)]
    if not names:
        return ""
    art = "".join(emblem(name, _PORTRAIT * n, 0, _PORTRAIT) for n, name in enumerate(names))
    picture = document(_PORTRAIT * len(names), _PORTRAIT, art, rule.title)
    return f'<div style="float:left;margin-right:10px">{img(picture, "")}</div>'


def reason_text(rule: Rule) -> str:
    """Why we ruled so, with the pages that bear on it."""
    if rule.pages:
        return _("Why: {reason} See {pages}.").format(reason=rule.reason, pages=cite(rule.pages))
    return _("Why: {reason}").format(reason=rule.reason)


def _source(rule: Rule, event: Event | None = None) -> str:
    text = f"<b>{escape(rule.source)}</b>" if rule.ours else escape(rule.source)
    if event and (mark := card_mark(event)):
        text += f"; <b>{escape(mark)}</b>"
    return f'<span style="{_SOFT}">({text})</span>'
