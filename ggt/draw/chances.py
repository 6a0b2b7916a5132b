"""A side's chances through a game, and how well such chances come true. It needs no matplotlib."""

from collections.abc import Iterable, Sequence

from htpy import Node, b, circle, div, li, line, p, polyline, svg, table, td, text, th, tr, ul

from ggt.analysis.review import Bin
from ggt.draw.bars import percent
from ggt.rules.events import Event
from ggt.rules.terms import EventKind
from ggt.words.catalogue import _
from ggt.words.narration import sentence

_WIDTH, _HEIGHT = 340, 150
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 324, 10, 126
_MOST_LABELS = 8
#: A fall that is worth a word, and the events that are told of its round.
_STEEP = 0.15
_TELLING = (
    EventKind.REVEALED,
    EventKind.DIED,
    EventKind.OUT,
    EventKind.CAPTURE_FAILED,
    EventKind.CAPTURED,
    EventKind.WON,
)


def chances_svg(chances: Sequence[tuple[int, float]], won: bool) -> Node:
    """A line from the start of each round to the game's end."""
    names = [*(str(number) for number, _chance in chances), _("end")]
    values = [*(chance for _number, chance in chances), float(won)]
    step = (_RIGHT - _LEFT) / max(len(chances), 1)
    points = [(f"{_LEFT + n * step:.0f}", _height(it)) for n, it in enumerate(values)]
    every = 1 + len(chances) // _MOST_LABELS
    labelled = [*range(0, len(chances) - every + 1, every), len(chances)]
    return svg(".chances", viewBox=f"0 0 {_WIDTH} {_HEIGHT}", aria_hidden="true")[
        [
            (
                line(x1=_LEFT, x2=_RIGHT, y1=_height(it), y2=_height(it)),
                text(x=_LEFT - 6, y=_height(it) + 4, text_anchor="end")[f"{it:.0%}"],
            )
            for it in (0, 0.5, 1)
        ],
        [text(x=points[n][0], y=_HEIGHT - 6, text_anchor="middle")[names[n]] for n in labelled],
        polyline(points=" ".join(f"{x},{y}" for x, y in points)),
        [circle(cx=x, cy=y, r=3) for x, y in points],
    ]


def chances_html(chances: Sequence[tuple[int, float]], won: bool) -> Node:
    """The same in words."""
    rounds = [li[_("Round {round}:").format(round=n), " ", percent(it)] for n, it in chances]
    end = li[_("Your side won.") if won else _("Your side lost.")]
    return p[_("At the start of each round, as you could judge it then:")], ul[rounds, end]


def fall_html(chances: Sequence[tuple[int, float]], won: bool, log: Iterable[Event]) -> Node:
    """What happened in the round of the largest fall, if that was a steep one."""
    after = [*(chance for _number, chance in chances), float(won)][1:]
    falls = [(chance - then, n) for (n, chance), then in zip(chances, after, strict=True)]
    fall, worst = max(falls, default=(0, 0))
    if fall < _STEEP:
        return None
    number, told = chances[0][0], []
    for event in log:
        if event.kind == EventKind.ROUND:
            number = event.count or number
        elif number == worst and event.kind in _TELLING:
            told.append(sentence(event))
    heading = _("The largest fall was in round {round}.").format(round=worst)
    return p[b[heading], " ", " ".join(told) or _("Nobody died or was revealed in it.")]


def _height(chance: float) -> int:
    return round(_BOTTOM - chance * (_BOTTOM - _TOP))


def calibration_html(bins: Sequence[Bin]) -> Node:
    """What was foretold beside what happened."""
    words = _(
        "The estimate was tried on games between sensible bots that it had not learnt from. "
        "The closer the first two columns are, the better it is."
    )
    heads = _("It said"), _("That side won"), _("Games")
    rows = [(percent(it.predicted), percent(it.observed), it.games) for it in bins]
    return div[
        p[words], table[tr[[th[it] for it in heads]], [tr[[td[x] for x in it]] for it in rows]]
    ]
