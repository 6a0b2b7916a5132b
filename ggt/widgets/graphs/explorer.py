"""A view of the graph, with menus to change it, and the proof of whatever is clicked."""

from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import ipywidgets

from ggt.analysis.graph import InteractionGraph
from ggt.draw.display import block
from ggt.draw.graphs import draw
from ggt.draw.graphs.canvas import WIDTH
from ggt.draw.graphs.parts import Flow, Grid
from ggt.draw.svg import escape
from ggt.widgets.base import Panel
from ggt.widgets.graphs.picture import NONE, Picture
from ggt.widgets.graphs.proofs import ProofBox
from ggt.words.catalogue import _

_WIDE_LABEL = {"description_width": "initial"}


class Choice(NamedTuple):
    """A menu over a view. Its options map each value to its label."""

    name: str
    options: Mapping[str, str]
    value: str


class Explorer(Panel):
    """A view that can be clicked. `view` and `notes` are called with the menus' values."""

    def __init__(
        self,
        graph: InteractionGraph,
        view: Callable[..., Flow | Grid],
        choices: Sequence[Choice] = (),
        notes: Callable[..., str] | None = None,
    ) -> None:
        super().__init__()
        self._graph, self._view, self._notes = graph, view, notes
        self._menus = [
            ipywidgets.Dropdown(
                description=name,
                options=[(label, option) for option, label in options.items()],
                value=value,
                style=_WIDE_LABEL,
            )
            for name, options, value in choices
        ]
        self._picture, self._proof, self._under = Picture(), ProofBox(self), ipywidgets.HTML()
        self._marks = ipywidgets.Dropdown(
            description=_("Click an arrow or a cell to see its proof, or pick one here:"),
            style=_WIDE_LABEL,
            layout={"width": "auto", "max_width": f"{WIDTH}px"},
        )
        row = ipywidgets.HBox(self._menus, layout={"flex_flow": "row wrap"})
        self.children = (row, self._picture, self._marks, self._proof, self._under)
        self._paint()
        for menu in self._menus:
            menu.observe(self.guard(lambda _change: self._paint()), "value")
        self._marks.observe(self.guard(lambda _change: self._prove()), "value")
        self._picture.on_msg(self.guard(self._receive))

    def _paint(self) -> None:
        values = [menu.value for menu in self._menus]
        self._marks.value = NONE if self._marks.options else None
        self._sheet = draw(self._view(*values))
        titles = [spot.mark.title(self._graph) for spot in self._sheet.hotspots]
        self._picture.show(self._sheet, titles)
        listed = sorted((title, number) for number, title in enumerate(titles))
        self._marks.options = [("", NONE), *listed]
        self._marks.value = NONE
        self._under.value = block(self._notes(*values)) if self._notes else ""

    def _receive(self, picture: Picture, message: dict[str, Any], buffers: object) -> None:
        if message.get("picture") == picture.picture["number"]:
            self._marks.value = message.get("spot")
            picture.send({"shown": True})

    def _prove(self) -> None:
        number = NONE if self._marks.value is None else self._marks.value
        self._picture.selected = number
        spot = None if number == NONE else self._sheet.hotspots[number]
        self._proof.show(spot.mark.proof(self._graph) if spot else None)

    def still(self) -> str:
        """The picture's title. A stored notebook shows the picture itself in its place."""
        return escape(self._sheet.captions.title)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        # A PNG, because nbval would compare the bytes of a picture inside HTML.
        bundle = super()._repr_mimebundle_(**options)
        del bundle["text/html"]
        bundle["image/png"] = b64encode(self._sheet.png()).decode("ascii")
        return bundle, {"image/png": {"width": WIDTH}}

    def __repr__(self) -> str:
        marks = len(self._sheet.hotspots)
        return f"<{type(self).__name__}: {self._sheet.captions.title} ({marks})>"
