"""Three kinds of chart: estimates with their intervals, a grid of numbers, and exact curves."""

import base64
import textwrap
from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from itertools import cycle
from numbers import Number
from types import NoneType
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ggt.errors import InputError
from ggt.rules.box import Box
from ggt.study.estimates import POINTS, ROUNDS, SHARE, Estimate, number
from ggt.study.results import caveat
from ggt.text.catalogue import N_, _
from ggt.text.names import short
from ggt.ui.plots import CHALK, INK, INK_SOFT, PAPER_SHADE, figure_png, figure_svg

WIDTH = 8.6
_DPI, _SHOWN_DPI = 150, 96
_TITLE_LETTERS, _NOTE_LETTERS = 76, 130
#: The letters that fit across a grid, for its columns' headings to share.
_HEADING_LETTERS = 72

_INKS = ["#4a2f8c", "#0b6e66", "#b3213f", "#7d5f00", "#ad2470", "#a34408"]
_MARKERS = "os^Dv*"
#: Light enough at both ends for dark text.
_TWO_SIDES = LinearSegmentedColormap.from_list("sides", ["#ec9aa6", CHALK, "#7cc7bf"])
_MORE = LinearSegmentedColormap.from_list("more", [CHALK, "#b9a5ea"])

_AXES = {SHARE: N_("Share of games"), POINTS: N_("Percentage points"), ROUNDS: N_("Rounds")}


class Chart:
    """A chart that shows itself in a notebook. `figure` is matplotlib's, to save or to change."""

    def __init__(self, title: str, note: str, height: float) -> None:
        self.title, self.note = title, note
        #: The plotted numbers in words, for a screen reader and for comparing runs.
        self.lines: list[str] = []
        heading, footing = _plain(title, _TITLE_LETTERS), _plain(note, _NOTE_LETTERS)
        height += 1.3 + 0.2 * (heading + footing).count("\n")
        self.figure = Figure(figsize=(WIDTH, height), facecolor=CHALK)
        self.figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.08)
        self.figure.suptitle(heading, x=0.012, ha="left", color=INK, size=12.5, weight="bold")
        self.figure.supxlabel(footing, x=0.012, ha="left", color=INK_SOFT, size=8.5)
        self.axes: Axes = self.figure.add_subplot(facecolor=CHALK)
        self.axes.spines[:].set_visible(False)
        self.axes.tick_params(colors=INK, length=0, pad=7, labelsize=9.5, grid_color=PAPER_SHADE)
        self.axes.set_axisbelow(True)

    def __repr__(self) -> str:
        return "\n".join([self.title, *self.lines, self.note])

    def svg(self) -> str:
        """The chart as an SVG document."""
        return figure_svg(self.figure, self.title)

    def png(self) -> bytes:
        """The chart as a PNG."""
        return figure_png(self.figure, _DPI)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/png": base64.b64encode(self.png()).decode(), "text/plain": repr(self)}
        return data, {"image/png": {"width": round(WIDTH * _SHOWN_DPI), "alt": self.title}}


def intervals(title: str, rows: Mapping[str, Estimate], *, deck: Box | str | None = None) -> Chart:
    """Draw each estimate as a dot on its 95% interval, beside its numbers and its sample.

    `deck` is the box that was played, as in ``results.box``. Left out, it is our loud deck.
    """
    _check_labelled("rows", rows, Estimate, '{"A": results.teens_win}')
    labels = [_plain(label, 44) for label in rows]
    row_height = 0.24 + 0.09 * max(label.count("\n") + 1 for label in labels)
    note = " ".join([caveat(deck), _("Lines are 95% intervals.")])
    chart = Chart(title, note, row_height * len(rows))
    axes, unit = chart.axes, next(iter(rows.values())).unit
    beside = partial(axes.text, 1.03, transform=axes.get_yaxis_transform())
    for place, (label, estimate) in enumerate(rows.items()):
        unclear = unit == POINTS and estimate.low <= 0 <= estimate.high
        ink = "#8d86a6" if unclear else _INKS[0]
        axes.plot([estimate.low, estimate.high], [place, place], color=ink, linewidth=2.2)
        axes.plot(estimate.value, place, "o", color=ink, markersize=7, clip_on=False)
        numbers = f"{estimate.figure} ({estimate.interval})"
        beside(place, numbers, va="bottom", color=INK, size=9)
        beside(place + 0.05, estimate.sample, va="top", color=INK_SOFT, size=7.5)
        chart.lines.append(f"{' '.join(str(label).split())}: {estimate}")
    axes.set_yticks(range(len(rows)), labels, size=9)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.set_xlabel(_(_AXES[unit]), color=INK_SOFT, size=9)
    axes.grid(axis="x")
    axes.xaxis.set_major_formatter(lambda value, _place: _tick(value, unit))
    if unit == SHARE:
        axes.set_xlim(0, 1)
    else:
        axes.axvline(0, color=INK_SOFT, linewidth=1)
        axes.xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10]))
    return chart


def grid(
    title: str,
    rows: Mapping[str, Mapping[str, Estimate | int | None]],
    *,
    note: str | None = None,
    deck: Box | str | None = None,
) -> Chart:
    """Draw a table whose cells are shaded by their numbers. A cell of None stays empty."""
    example = '{"A": {"B": results.teens_win}}'
    _check_labelled("rows", rows, Mapping, example)
    for row in filter(None, rows.values()):
        _check_labelled("rows", row, (Estimate, Number, NoneType), example)
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    cells = [cell for row in rows.values() for cell in row.values() if cell is not None]
    _check_not_empty(cells)
    measured = [cell for cell in cells if isinstance(cell, Estimate)]
    if note is None:
        key = _("Under each number: its 95% interval, and n = finished games + unfinished ones.")
        note = f"{caveat(deck)}\n{key}" if measured else ""
    headings = [
        _plain(column, min(18, max(6, _HEADING_LETTERS // len(columns)))) for column in columns
    ]
    above = 0.16 * max(heading.count("\n") for heading in headings)
    chart = Chart(title, note, above + (0.43 if measured else 0.36) * len(rows))
    shares = bool(measured) and measured[0].unit == SHARE
    values = [[_value(row.get(column)) for column in columns] for row in rows.values()]
    colours, most = (_TWO_SIDES, 1) if shares else (_MORE, None)
    axes = chart.axes
    axes.pcolormesh(values, cmap=colours, vmin=0, vmax=most, edgecolors=CHALK, linewidth=2)
    for y, (label, row) in enumerate(rows.items()):
        for column, cell in row.items():
            if cell is not None:
                _write_cell(axes, columns.index(column) + 0.5, y + 0.5, cell)
                chart.lines.append(f"{label}, {column}: {cell}")
    axes.set_xticks([x + 0.5 for x in range(len(columns))], headings)
    axes.set_yticks([y + 0.5 for y in range(len(rows))], [_plain(row, 30) for row in rows])
    axes.xaxis.tick_top()
    axes.tick_params(length=0)
    axes.invert_yaxis()
    return chart


def curves(
    title: str, lines: Mapping[str, Mapping[int, Fraction | float]], *, across: str, note: str
) -> Chart:
    """Draw exact chances, one line for each label. `across` names the horizontal axis."""
    example = '{"A": {1: 0.25, 2: 0.5}}'
    _check_labelled("lines", lines, Mapping, example)
    for points in filter(None, lines.values()):
        _check_labelled("lines", points, Number, example)
    chart = Chart(title, note, 2.8)
    axes = chart.axes
    for (label, points), ink, marker in zip(lines.items(), cycle(_INKS), cycle(_MARKERS)):
        chances = [float(chance) for chance in points.values()]
        style = {"color": ink, "marker": marker, "markersize": 4.5, "clip_on": False}
        axes.plot(list(points), chances, label=_plain(label, 30), **style)  # type: ignore[arg-type]
        figures = (f"{x}: {number(y, '.0%')}" for x, y in zip(points, chances, strict=True))
        chart.lines.append(f"{label}: {'; '.join(figures)}")
    axes.set_ylim(0, 1)
    axes.set_xlabel(_plain(across), color=INK_SOFT, size=9)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(lambda value, _place: _tick(value, SHARE))
    axes.grid()
    axes.legend(
        loc="center left", bbox_to_anchor=(1.02, 0.5), frameon=False, fontsize=9, labelcolor=INK
    )
    return chart


def _plain(text: object, letters: int = 200) -> str:
    """Text that matplotlib will not read as mathematics, in lines of so many letters."""
    lines = (textwrap.fill(line, letters) for line in str(text).splitlines())
    return "\n".join(lines).replace("$", r"\$")


def _check_labelled(name: str, given: object, kind: type | tuple[type, ...], example: str) -> None:
    """Refuse an argument that is not a dict with some values, all of this kind."""
    if not isinstance(given, Mapping) or not all(isinstance(cell, kind) for cell in given.values()):
        message = _("{name} is a dict such as {example}, not {value}.")
        raise InputError(message.format(name=name, example=example, value=short(given)))
    _check_not_empty(given)


def _check_not_empty(numbers: object) -> None:
    if not numbers:
        raise InputError(_("There is nothing to draw."))


def _value(cell: Estimate | int | None) -> float:
    return float("nan") if cell is None else cell.value if isinstance(cell, Estimate) else cell


def _write_cell(axes: Axes, x: float, y: float, cell: Estimate | int) -> None:
    write = partial(axes.text, ha="center", va="center", color=INK)
    if isinstance(cell, Estimate):
        sample = f"n = {cell.games}" + (f" + {cell.unfinished}" if cell.unfinished else "")
        write(x, y - 0.17, cell.figure, size=10, weight="bold")
        write(x, y + 0.24, f"{cell.interval}; {sample}", size=7)
    else:
        write(x, y, number(cell), size=11, weight="bold")


def _tick(value: float, unit: str) -> str:
    if unit == SHARE:
        return number(value, ".0%")
    return number(round(100 * value, 6), "+g") if unit == POINTS else number(value, "g")
