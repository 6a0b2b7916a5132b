"""Events and rules as HTML, each with its page or "our ruling"."""

from collections.abc import Iterable

from htpy import Node, b, br, div, em, img, li, p, span, ul

from ggt.draw.emblems import emblem_address, has_emblem
from ggt.rules.events import Event
from ggt.rules.manual import MANUAL
from ggt.words.catalogue import _
from ggt.words.narration import Log, sentence
from ggt.words.rulebook import Rule, cite

SOFT = "opacity:0.8;font-size:90%"


def card_mark(event: Event) -> str:
    """A warning, if an event is about the end of a card that is not all the manual's."""
    sides = event.face.card.actions(event.face.end) if event.face else ()
    sources = {side.source for side in sides if side.ours}
    return _("our card") if "ours" in sources else _("details guessed by us") if sources else ""


def manual_pages(rules: Iterable[Rule]) -> str:
    """The pages of those rules that are the manual's, in one citation, or nothing."""
    pages = sorted({page for rule in rules if not rule.ours for page in rule.pages})
    return cite(tuple(pages)) if pages else ""


def log_html(events: Iterable[Event]) -> Node:
    """A list of sentences. In a game's log, one that rests on a changed number says so."""
    log = events if isinstance(events, Log) else Log(events)
    items = [li[sentence(it), " ", _source(log.rule_of(it), card_mark(it))] for it in log]
    return (
        ul(style="margin:4px 0;line-height:1.5")[items] if items else p[em[_("Nothing happens.")]]
    )


def rule_html(rule: Rule) -> Node:
    """A rule with its source and, for a ruling of ours, our reason."""
    names = [name for name, it in MANUAL.rules.items() if it == rule.name and has_emblem(name)]
    portraits = [img(src=emblem_address(name), alt="", width=42, height=42) for name in names]
    style = "border-left:4px solid #7a5cd6;padding:4px 10px;margin:4px 0;max-width:46em"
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


def _source(rule: Rule, mark: str = "") -> Node:
    source = b[rule.source] if rule.marked else rule.source
    return span(style=SOFT)["(", source, mark and ("; ", b[mark]), ")"]
