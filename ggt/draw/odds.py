"""The Mesa's odds as a bar chart. It is HTML with inline styles, so that long outcomes wrap."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction

from ggt.analysis.odds import Odds
from ggt.analysis.odds.outcome import Outcome
from ggt.draw.display import block
from ggt.draw.svg import escape
from ggt.rules.cards import Face
from ggt.words.cards import face_name
from ggt.words.catalogue import _
from ggt.words.narration import listed

_SAFE, _DEADLY, _LOST = "#2a9d8f", "#d9536b", "#8d62e0"
_SOFT = "opacity:0.8;font-size:90%"


def odds_html(odds: Odds, mesa: Iterable[Face]) -> str:
    """The chart, which cards' order matters, and what the numbers rest on."""
    policy = _("Policy: {sentences}").format(sentences=" ".join(odds.policy))
    notes = f'<p style="margin:6px 0;{_SOFT}">{escape(policy)} {escape(ours_text(mesa))}</p>'
    return block(f'<div style="max-width:60em">{chart_html(odds)}{order_html(odds)}{notes}</div>')


def chart_html(odds: Odds, wrap: Callable[[int, str], str] = lambda _index, row: row) -> str:
    """One bar for each outcome. `wrap` may make something more of each row."""
    return "".join(wrap(index, _row(*item)) for index, item in enumerate(odds.items()))


def _row(outcome: Outcome, chance: Fraction) -> str:
    colour = _LOST if outcome.winner else _DEADLY if outcome.dies else _SAFE
    cell = "display:inline-block;vertical-align:middle"
    bar = f"display:block;height:16px;width:{max(float(chance), 0.005):.1%}"
    return (
        '<span style="display:block;padding:3px 0;line-height:1.35;text-align:left">'
        f'<span style="{cell};width:22%;background-color:rgba(128,128,128,0.18)">'
        f'<span style="{bar};background-color:{colour}"></span></span>'
        f'<span style="{cell};width:10%;text-align:right"><b>{chance}</b></span>'
        f'<span style="{cell};width:7%;text-align:right;{_SOFT}">{_percent(chance)}</span>'
        f'<span style="{cell};width:58%;margin-left:2%">{escape(str(outcome))}</span></span>'
    )


def _percent(chance: Fraction) -> str:
    """A rounded chance that never passes for impossible or for certain."""
    whole = round(chance * 100)
    return "&lt;1%" if whole == 0 else "&gt;99%" if whole == 100 and chance < 1 else f"{whole}%"


def deaths_html(odds: Odds) -> str:
    """Each character's own chance of dying, where no single bar shows it."""
    if all(len(outcome.dies) < 2 for outcome in odds) or len(odds) == 1:
        return ""
    victims = Counter(who for outcome in odds for who in outcome.dies)
    chances = {who: sum(it for end, it in odds.items() if who in end.dies) for who in victims}
    ranked = sorted(chances, key=lambda who: -chances[who])
    shown = {who: _("always") if chances[who] == 1 else chances[who] for who in ranked}
    return _line(_("Chance of dying:"), "; ".join(f"{who} {it}" for who, it in shown.items()))


def order_html(odds: Odds) -> str:
    """The pairs of cards whose order can change the outcome."""
    partners: dict[str, list[str]] = {}
    for one, other in odds.order_matters:
        partners.setdefault(one, []).append(f"[{other}]")
    if not partners:
        return _line(_("The order of these cards makes no difference."), "")
    against = _("[{card}] against {others}")
    pairs = (against.format(card=one, others=listed(others)) for one, others in partners.items())
    return deaths_html(odds) + _line(_("Order matters for:"), "; ".join(pairs))


def ours_text(mesa: Iterable[Face]) -> str:
    """Which cards of a Mesa the manual does not vouch for, if any."""
    names = dict.fromkeys(
        f"[{face_name(face)}]"
        for face in mesa
        if face.side.effect != "blank"
        and any(side.source in ("ours", "named") for side in face.card.actions(face.end))
    )
    if not names:
        return ""
    text = _(
        "These numbers rest on our own version of {cards}, which the manual does not spell out."
    )
    return text.format(cards=listed(names))


def _line(label: str, text: str) -> str:
    return f'<p style="margin:6px 0"><b>{escape(label)}</b> {escape(text)}</p>'
