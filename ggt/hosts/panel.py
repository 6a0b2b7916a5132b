"""`Panel`, which is what a cell ends with to show a screen: in Jupyter, or on the site."""

import sys
from typing import Any

from ggt.ui.screen import Screen

if sys.platform == "emscripten":
    from ggt.hosts.site.browser import BrowserHost as Host
else:
    from ggt.hosts.widget import WidgetHost as Host


class Panel(Host):
    """A screen in a notebook. What is `public` of the screen can be reached through it."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        super().__init__()

    def __getattr__(self, name: str) -> Any:
        if name != "screen" and name in self.screen.public:
            return getattr(self.screen, name)
        return object.__getattribute__(self, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.screen.public]

    def __repr__(self) -> str:
        return repr(self.screen)
