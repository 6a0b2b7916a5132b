"""How each kind of mark and each group of nodes looks, on a page and on paper, and their legend."""

from collections.abc import Iterable, Iterator
from math import cos, pi, sin
from typing import NamedTuple

from ggt.graphs import edge_kinds as kinds
from ggt.graphs import nodes
from ggt.graphs.edges import KNOCK_ON, NO_EFFECT
from ggt.graphs.views import Mark, kind_name
from ggt.text.catalogue import _

Shape = tuple[tuple[float, float], ...]


class Pen(NamedTuple):
    """The look of one kind of mark. Its badge fits between -1 and 1, with y downwards."""

    colour: str
    badge: Shape


def _polygon(sides: int, radius: float = 1, turn: float = 0) -> Shape:
    angles = [2 * pi * (corner + turn) / sides for corner in range(sides)]
    return tuple((round(radius * sin(a), 2), round(-radius * cos(a), 2)) for a in angles)


def _cross(turn: float) -> Shape:
    arms = zip(
        *(_polygon(4, r, turn + t) for r, t in ((1, -0.2), (1, 0.2), (0.44, 0.5))), strict=True
    )
    return tuple(corner for arm in arms for corner in arm)


_FAINT = "#9a93ad"
_TICK = ((-1, 0.1), (-0.6, -0.3), (-0.25, 0.1), (0.6, -0.9), (1, -0.5), (-0.25, 0.9))
PENS = {
    kinds.CAUSES: Pen("#857ba8", _polygon(14, 0.75)),
    kinds.CANCELS: Pen("#1a80c4", _cross(0.5)),
    kinds.BLOCKS: Pen("#d55e00", _polygon(4, 1.05, 0.5)),
    kinds.PIERCES: Pen("#e2343f", _polygon(3)),
    kinds.REDIRECTS: Pen("#009e73", _cross(0)),
    kinds.CONVERTS: Pen("#cc79a7", _polygon(4)),
    kinds.WEAKENS: Pen("#e69f00", _polygon(3, 1, 0.5)),
    kinds.IMMUNE: Pen("#3aa3df", _polygon(5)),
    kinds.STILL_WORKS: Pen("#1fa463", _TICK),
    kinds.SHARED: Pen("#7a5cd6", _polygon(18)),
    NO_EFFECT: Pen(_FAINT, _polygon(8, 0.25)),
    KNOCK_ON: Pen(
        _FAINT,
        ((-0.7, -0.1), (0.7, -0.1), (0.7, 0.1), (-0.7, 0.1)),
    ),
}
#: The colour of each group of nodes.
SKINS = {
    nodes.CARD: "#ffffff",
    nodes.TEEN: "#d3ece6",
    nodes.MONSTER: "#f8d3d8",
    nodes.STATE: "#fbe5b0",
}


def signs(mark: Mark) -> str:
    """What stands beside a badge: 2 if it takes two monsters, and ! if it has an "unless"."""
    return "2" * mark.double + "!" * bool(mark.unless)


def legend(marks: Iterable[Mark], starred: bool) -> Iterator[tuple[Mark | None, str]]:
    """The words for each look that some marks have, with a sample of it if it is a badge."""
    marks = list(marks)
    for kind in PENS:
        if any(mark.kind == kind for mark in marks):
            yield Mark("", "", kind), kind_name(kind)
    if ruled := [mark.kind for mark in marks if mark.ours]:
        yield Mark("", "", ruled[0], ours=True), _("hollow: rests on our ruling")
    if any(mark.double for mark in marks):
        yield None, "2 " + _("with two monsters (Assombro em Dobro)")
    if any(mark.unless for mark in marks):
        yield None, "! " + _("unless a third thing gets in")
    if starred:
        yield None, _("* a card that we invented or filled in")
