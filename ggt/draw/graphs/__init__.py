"""The interaction graph in pictures.

`views` and `monsters` choose what a picture shows, as a `Flow` or a `Grid`; `draw` paints it.
"""

from ggt.draw.graphs.canvas import Canvas, plain_style
from ggt.draw.graphs.flow import draw_flow
from ggt.draw.graphs.grid import draw_grid
from ggt.draw.graphs.parts import Flow, Grid


def draw(view: Flow | Grid) -> Canvas:
    """Paint a view."""
    with plain_style():
        return draw_flow(view) if isinstance(view, Flow) else draw_grid(view)
