"""The host that shows screens on the site. It runs in Pyodide, started by data/site/worker.js."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from functools import partial
from types import SimpleNamespace
from typing import Any

from ggt.formats.store import MemoryStorage, in_memory
from ggt.text.catalogue import set_language
from ggt.ui.screen import Screen

#: A link from one of the course's notebooks to another. Users' quotes are escaped, so cannot match.
_NOTEBOOK_LINK = re.compile(r'(?<= href=")([\w-]+)\.ipynb(?=["#])')

Post = Callable[..., object]


class BrowserHost:
    """The base of `Panel` on the site. It only holds a screen: `BrowserPage` carries messages."""

    screen: Screen
    #: As on a widget, where it is None once the page has closed. Here that never happens.
    comm: object = True


class _Mirrored(MemoryStorage):
    """A copy of the browser's storage, which a worker cannot reach. Each change is sent back."""

    def __init__(self, post: Post) -> None:
        super().__init__()
        self._post = post

    def write(self, name: str, content: str) -> None:
        super().write(name, content)
        self._post(store=name, entry=self.texts[name])

    def delete(self, name: str) -> None:
        super().delete(name)
        self._post(store=name, entry=None)

    def take(self, changes: Mapping[str, tuple[str, float] | None]) -> None:
        """Follow what the browser has: at the start, and when another tab changes it."""
        for name, entry in changes.items():
            self.texts.pop(name, None)
            if entry:
                self.texts[name] = entry[0], entry[1]


class BrowserPage(ExitStack):
    """One page of the site, with a screen in each slot. While open, it is the reader's storage."""

    def __init__(self, send: Callable[[str], object]) -> None:
        super().__init__()
        self._post: Post = lambda **message: send(json.dumps(message))
        self._stored = _Mirrored(self._post)
        self._screens: dict[int, Screen] = {}
        self.enter_context(in_memory(self._stored))

    def receive(self, text: str, files: Iterable[bytes] = ()) -> None:
        """Act on a message from data/site/site.js."""
        message = json.loads(text)
        self._stored.take(message.get("stored", {}))
        if "cells" in message:
            set_language(message["language"])
            Screen.address = message["address"]
            self._run(message["cells"])
        if fragment := message.get("fragment"):
            for screen in self._screens.values():
                screen.open_link(fragment)
        if event := message.get("event"):
            values = [*event["values"], *files]
            self._screens[message["slot"]].handle(event | {"values": values})

    def _run(self, cells: list[dict[str, Any]]) -> None:
        if sys.platform == "emscripten":
            sys.modules["IPython.display"] = SimpleNamespace(Markdown=str, display=_nothing)
        # Whatever is not a screen is on the page already, from the notebook.
        names: dict[str, Any] = {"display": _nothing, "print": _nothing}
        for cell in cells:
            if "drawings" in cell:
                from ggt.graphs.explorer_screen import open_drawn

                self._show(cell["slot"], open_drawn(cell["drawings"]))
                continue
            exec(cell["steps"], names)
            if "slot" in cell:
                self._show(cell["slot"], eval(cell["last"], names).screen)

    def _show(self, slot: int, screen: Screen) -> None:
        self._screens[slot] = screen
        screen.host = partial(self._carry, slot)
        screen.repaint()

    def _carry(self, slot: int, message: dict[str, Any]) -> None:
        if "html" in message:
            message["html"] = _NOTEBOOK_LINK.sub(r"\1.html", message["html"])
        self._post(slot=slot, message=message)


def _nothing(*_things: object, **_options: object) -> None:
    pass
