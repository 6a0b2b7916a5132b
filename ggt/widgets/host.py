"""The host that shows any screen as an ipywidgets widget."""

from typing import Any

import anywidget
import traitlets

from ggt.data import DATA
from ggt.screens.screen import Screen, front_end


class Panel(anywidget.AnyWidget):
    """A screen in a notebook. What is `public` of the screen can be reached through it."""

    _esm = front_end()[0] + (DATA / "screens" / "jupyter.js").read_text(encoding="utf-8")
    _css = front_end()[1]
    #: The latest page, which a view that is opened later needs too.
    shown = traitlets.Dict().tag(sync=True)

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        super().__init__(shown={"html": screen.render(), "page": screen.page})
        screen.host = self._carry
        self.on_msg(self._receive)

    def _carry(self, message: dict[str, Any]) -> None:
        if "html" in message:
            self.shown = message
        else:
            self.send(message)

    def _receive(self, _panel: "Panel", event: dict[str, Any], files: list[bytes]) -> None:
        self.screen.handle(event | {"values": [*event["values"], *map(bytes, files)]})

    def __getattr__(self, name: str) -> Any:
        if name != "screen" and name in self.screen.public:
            return getattr(self.screen, name)
        return object.__getattribute__(self, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.screen.public]

    def _repr_mimebundle_(self, **options: Any) -> Any:
        live, _metadata = super()._repr_mimebundle_(**options) or ({}, {})
        forms, metadata = self.screen.stored_forms()
        return {**live, "text/plain": repr(self), **forms}, metadata

    def __repr__(self) -> str:
        return repr(self.screen)
