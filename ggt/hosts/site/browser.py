"""The host that shows screens on the site. It runs in Pyodide, started by data/site/worker.js."""

import gc
import json
import re
import sys
from base64 import b64decode
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from ggt.formats.links import link_kind
from ggt.formats.store import MemoryStorage, in_memory
from ggt.text.catalogue import set_language
from ggt.ui.screen import Screen

#: A link from one of the course's notebooks to another. Users' quotes are escaped, so cannot match.
_NOTEBOOK_LINK = re.compile(r'(?<= href=")(?:[^":#]*/)?([^":#/]+)\.ipynb(?=["#])')

Post = Callable[..., object]


class BrowserHost:
    """The base of `Panel` on the site. It only holds a screen: `BrowserVisit` carries messages."""

    screen: Screen
    #: As on a widget whose page has closed: here nothing need look at the storage by itself.
    comm: object = None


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


class BrowserVisit(ExitStack):
    """One page of the site after another. While it is open, it is the reader's storage."""

    def __init__(self, send: Callable[[str], object]) -> None:
        super().__init__()
        self._post: Post = lambda **message: send(json.dumps({"visit": self._visit, **message}))
        self._stored = _Mirrored(self._post)
        self._visit = 0
        self._screens: dict[str, Screen] = {}
        self.enter_context(in_memory(self._stored))

    def receive(self, text: str, files: Iterable[bytes] = ()) -> None:
        """Act on a message from data/site/site.js."""
        message = json.loads(text)
        self._stored.take(message.get("stored", {}))
        if "cells" in message:
            self._open(message)
        for screen in self._screens.values():
            if message.get("stored"):
                screen.refresh()
            if link_kind(fragment := message.get("fragment", "")) is not None:
                screen.open_link(fragment)
            elif "fragment" in message and screen.fragment():  # the reader went back from an answer
                screen.leave_link()
        if event := message.get("event"):
            screen = self._screens[message["slot"]]
            before = screen.fragment()
            screen.handle(event | {"values": [*event["values"], *files]})
            if (now := screen.fragment()) != before:
                self._post(link=now)

    def _open(self, page: dict[str, Any]) -> None:
        self._visit, self._screens = page.get("visit", 0), {}
        gc.collect()
        sys.path_importer_cache.clear()  # a bundle may have been added
        set_language(page["language"])
        Screen.address, Screen.added_lessons = page["address"], page.get("lessons", {})
        for name, content in page.get("beside", {}).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(b64decode(content))
        # Whatever is not a screen is on the page already, from the notebook.
        shown: list[object] = []
        names: dict[str, Any] = {"print": lambda *_things, **_options: None}
        names["display"] = lambda *things, **_options: shown.extend(things)
        if sys.platform == "emscripten":
            stand_in = SimpleNamespace(Markdown=str, HTML=str, display=names["display"])
            sys.modules["IPython"] = sys.modules["IPython.display"] = stand_in
        for cell in page["cells"]:
            shown.clear()
            try:
                for slot, screen in zip(cell["slots"], _run(cell, names, shown), strict=False):
                    self._screens[slot], screen.host = screen, partial(self._carry, slot)
                    screen.repaint()
            except Exception as error:  # a teacher's cell, which must not stop the others
                cause = f"{type(error).__name__}: {error}"
                self._post(cell=cell["number"], cause=cause)
                for slot in cell["slots"]:
                    self._post(slot=slot, broken=cause)

    def _carry(self, slot: str, message: dict[str, Any]) -> None:
        if "html" in message:
            message["html"] = _NOTEBOOK_LINK.sub(r"\1.html", message["html"])
        self._post(slot=slot, message=message)


def _run(cell: dict[str, Any], names: dict[str, Any], shown: list[Any]) -> list[Screen]:
    """The screens that a cell displays, and the one that it ends with."""
    if "drawn" in cell:
        from ggt.hosts.site.drawn import drawn_screen  # few pages need it

        return [drawn_screen(cell["drawn"])]
    exec(cell["steps"], names)
    shown.append(eval(cell["last"], names))
    return [thing.screen for thing in shown if isinstance(getattr(thing, "screen", None), Screen)]
