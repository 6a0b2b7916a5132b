"""The Mesa's odds as a bar chart. It is HTML with inline styles, so that long outcomes wrap."""

from collections import Counter
from fractions import Fraction

from htpy import Node, b, div, p, span

from ggt.analysis.odds import Odds
from ggt.analysis.odds.outcome import Outcome
from ggt.draw.bars import bar, percent
from ggt.draw.prose import SOFT
from ggt.draw.readings import in_force_html
from ggt.words.cards import face_name
from ggt.words.catalogue import _
from ggt.words.narration import listed

_SAFE, _DEADLY, _LOST = "#2a9d8f", "#d9536b", "#8d62e0"


def odds_html(odds: Odds) -> Node:
    """The chart, which cards' order matters, and what the numbers rest on."""
    policy = _("Policy: {sentences}").format(sentences=" ".join(odds.policy))
    notes = p(style=f"margin:6px 0;{SOFT}")[f"{policy} {ours_text(odds)}"]
    chart = [bar_html(outcome, chance) for outcome, chance in odds.items()]
    cautions = bool(odds.cautions) and _line(" ".join(odds.cautions), "")
    return div(style="max-width:60em")[
        cautions, chart, order_html(odds), notes, in_force_html(odds.rulings)
    ]


def bar_html(outcome: Outcome, chance: Fraction) -> Node:
    """An outcome and its chance, over a bar of that length."""
    colour = _LOST if outcome.winner else _DEADLY if outcome.dies else _SAFE
    return span(style="display:block;padding:4px 0;line-height:1.5;text-align:left")[
        (b[str(chance)], " ", span(style=SOFT)[f"({percent(chance)})"], f" {outcome}"),
        bar(chance, colour),
    ]


def _deaths_html(odds: Odds) -> Node:
    """Each character's own chance of dying, where no single bar shows it."""
    if all(len(outcome.dies) < 2 for outcome in odds) or len(odds) == 1:
        return ""
    victims = Counter(who for outcome in odds for who in outcome.dies)
    chances = {who: sum(it for end, it in odds.items() if who in end.dies) for who in victims}
    ranked = sorted(chances, key=lambda who: -chances[who])
    shown = {who: _("always") if chances[who] == 1 else chances[who] for who in ranked}
    return _line(_("Chance of dying:"), "; ".join(f"{who} {it}" for who, it in shown.items()))


def order_html(odds: Odds) -> Node:
    """The pairs of cards whose order can change the outcome."""
    partners: dict[str, list[str]] = {}
    for one, other in odds.order_matters:
        partners.setdefault(one, []).append(f"[{other}]")
    if not partners:
        return _line(_("The order of these cards makes no difference."), "")
    against = _("[{card}] against {others}")
    pairs = (against.format(card=one, others=listed(others)) for one, others in partners.items())
    return _deaths_html(odds), _line(_("Order matters for:"), "; ".join(pairs))


def ours_text(odds: Odds) -> str:
    """Which cards of a Mesa the manual does not vouch for, if any."""
    names = dict.fromkeys(f"[{face_name(face)}]" for face in odds.mesa if face.ours)
    if not names:
        return ""
    text = _(
        "These numbers rest on our own version of {cards}, which the manual does not spell out."
    )
    return text.format(cards=listed(names))


def _line(label: str, text: str) -> Node:
    return p(style="margin:6px 0")[b[label], " ", text]
