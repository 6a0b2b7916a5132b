"""A notebook's cells, run in this process, for the things that they end with."""

import ast
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from unittest.mock import patch

from matplotlib import pyplot
from matplotlib.figure import Figure


class Ran(NamedTuple):
    """A code cell that has been run."""

    cell: Any
    #: What its last line gave, or None if that is no expression.
    value: Any
    #: The figures of pyplot that a notebook would show under it.
    figures: list[Figure]


def run_cells(cells: Iterable[Any]) -> Iterator[Ran]:
    """Run the code cells among some of nbformat's, each only when it is asked for."""
    pyplot.switch_backend("agg")
    names: dict[str, object] = {"__name__": "__main__"}
    with pyplot.rc_context():  # one notebook's settings must not reach the next
        yield from (_run(cell, names) for cell in cells if cell.cell_type == "code")


def steps_and_last(source: str) -> tuple[str, str]:
    """A cell's code, as what is only run and the expression whose value it shows."""
    steps = ast.parse(source).body
    last = steps.pop() if steps and isinstance(steps[-1], ast.Expr) else ast.Constant(None)
    return "\n".join(map(ast.unparse, steps)), ast.unparse(last)


def _run(cell: Any, names: dict[str, object]) -> Ran:
    figures: list[Figure] = []

    def show(**_options: object) -> None:
        figures.extend(map(pyplot.figure, pyplot.get_fignums()))
        pyplot.close("all")

    steps, last = steps_and_last(cell.source)
    with patch.object(pyplot, "show", show):
        exec(compile(steps, "<cell>", "exec"), names)
        value = eval(last, names)
    show()
    return Ran(cell, value, figures)
