"""How each thing shows itself at the end of a notebook cell.

The HTML has inline styles and ``<img>`` pictures only, so that an untrusted notebook shows it too.
"""

from collections.abc import Callable
from typing import Any

from htpy import Node, b, br, div, p, span

from ggt.analysis.compare import Comparison
from ggt.analysis.odds import Odds
from ggt.draw.cards import card_svg
from ggt.draw.findings import finding_html
from ggt.draw.odds import odds_html
from ggt.draw.prose import SOFT, log_html, manual_pages, rule_html
from ggt.draw.readings import comparison_html
from ggt.draw.stills import image
from ggt.draw.suspects import suspects_html
from ggt.draw.table import table_image
from ggt.game import Game
from ggt.game.deduction import Suspects
from ggt.rules.cards import Card
from ggt.rules.events import Event
from ggt.rules.view import View
from ggt.search.finding import Finding
from ggt.words.cards import card_name, side_name, side_rules, side_text, source_text
from ggt.words.narration import Log
from ggt.words.prompts import waiting_text
from ggt.words.rulebook import Rule


def bundle(thing: object) -> dict[str, str]:
    """The forms of a thing that a notebook stores, by MIME type."""
    if isinstance(thing, Event):
        thing = Log([thing])
    draw = next(draw for kind, draw in _DRAWERS.items() if isinstance(thing, kind))
    return {"text/plain": repr(thing), "text/html": block(draw(thing))}


def block(html: Node) -> str:
    """HTML for an output, in which a name such as ``$x$`` is not typeset as mathematics."""
    return "".join(div(".mathjax_ignore.tex2jax_ignore")[html].iter_chunks())


def _view_html(view: View) -> Node:
    """A picture of the table, and what it is waiting for."""
    waiting = view.waiting and div(style="margin:4px 0")[waiting_text(view.waiting[0])]
    return table_image(view), waiting


def _card_html(card: Card) -> Node:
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


_DRAWERS: dict[type, Callable[[Any], Node]] = {
    Log: log_html,
    Rule: rule_html,
    Card: _card_html,
    Game: lambda game: _view_html(game.view()),
    View: _view_html,
    Odds: odds_html,
    Comparison: comparison_html,
    Finding: finding_html,
    Suspects: suspects_html,
}
