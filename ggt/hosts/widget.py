"""The host that shows a screen as an ipywidgets widget."""

from typing import Any

import anywidget
import traitlets

from ggt.data import DATA
from ggt.ui.screen import Screen, front_end


class WidgetHost(anywidget.AnyWidget):
    """Carries pages to the notebook, and clicks back."""

    screen: Screen
    _esm = front_end()[0] + (DATA / "screens" / "jupyter.js").read_text(encoding="utf-8")
    _css = front_end()[1]
    #: The latest page, which a view that is opened later needs too.
    shown = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__(shown={"html": self.screen.render(), "page": self.screen.page})
        self.screen.host = self._carry
        self.on_msg(self._receive)

    def _carry(self, message: dict[str, Any]) -> None:
        if "html" in message:
            self.shown = message
        else:
            self.send(message)

    def _receive(self, _host: "WidgetHost", event: dict[str, Any], files: list[bytes]) -> None:
        self.screen.handle(event | {"values": [*event["values"], *map(bytes, files)]})

    def _repr_mimebundle_(self, **options: Any) -> Any:
        live, _metadata = super()._repr_mimebundle_(**options) or ({}, {})
        forms, metadata = self.screen.stored_forms()
        return {**live, "text/plain": repr(self), **forms}, metadata
