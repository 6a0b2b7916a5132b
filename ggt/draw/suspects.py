"""Who may be the monster, as bars with their reasons. It is HTML with inline styles."""

from fractions import Fraction

from htpy import Node, b, div, li, span, ul

from ggt.draw.bars import bar, percent
from ggt.draw.prose import SOFT
from ggt.game.deduction import Suspects
from ggt.words.catalogue import _
from ggt.words.deduction import Reason, claim_text

_VIOLET = "#8d62e0"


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
        [_bar(name, chance) for name, chance in suspects.items()],
        _list(_("What is certain"), [_reason(it) for it in suspects.facts]),
        _list(_("Claims, which may be lies and are not counted"), claims),
    ]


def _knows_as_monster(suspects: Suspects) -> bool:
    """Whether the viewer holds the match's only monster."""
    view = suspects.view
    return view.seat is not None and not view.double and suspects[view.players[view.seat].name] == 1


def _bar(name: str, chance: Fraction) -> Node:
    """A fraction that is whole, or hard to read, gives way to a percentage."""
    exact = b[str(chance)], span(style=SOFT)[f" ({percent(chance)})"]
    return div(style="padding:3px 0")[
        (name, ": ", exact if 1 < chance.denominator < 1000 else b[percent(chance)]),
        bar(chance, _VIOLET),
    ]


def _reason(reason: Reason) -> Node:
    when = reason.round and _("round {number}").format(number=reason.round) + "; "
    source = b[reason.rule.source] if reason.rule.marked else reason.rule.source
    return (
        reason.text,
        " ",
        span(style=f"{SOFT};display:inline-block", title=reason.rule.title)["(", when, source, ")"],
    )


def _list(heading: str, items: list[Node]) -> Node:
    lines = ul(style="margin:2px 0;padding-left:20px")[[li[it] for it in items]]
    return bool(items) and div(style="margin-top:8px")[b[heading], lines]
