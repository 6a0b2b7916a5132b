"""What every screen shares: events in, HTML out, and errors where the reader can see them."""

import logging
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, ClassVar

from htpy import Node, em, fragment, p

from ggt.data import DATA
from ggt.draw.display import block
from ggt.draw.emblems import emblems_css
from ggt.draw.stills import table_css
from ggt.errors import InputError
from ggt.screens.controls import Controls, Message, Offer
from ggt.words.catalogue import _

_log = logging.getLogger(__name__)


@cache
def front_end() -> tuple[str, str]:
    """The script and the style that show any screen."""
    script, css = ((DATA / "screens" / it).read_text("utf-8") for it in ("screen.js", "screen.css"))
    return script, table_css() + css + emblems_css()


def still_hint() -> Node:
    """What follows a screen's still in a notebook. The site knows a screen by it."""
    hint = _("A still picture. Choose Run all, above, to make it live.")
    return p(style="font-size:12px")[em[hint]]


class Screen:
    """A subclass gives `body` and `still`. One screen holds another by calling its `body`."""

    #: What is public of it, and so is reached through its host.
    public: tuple[str, ...] = ()
    #: The address of the page that shows screens, if the host has one that can be shared.
    address: ClassVar[str] = ""

    def __init__(self) -> None:
        #: Takes each new page, and each request to the browser. Only the outermost screen has one.
        self.host: Callable[[dict[str, Any]], object] | None = None
        #: The number of the page that was rendered last.
        self.page = 0
        self._offers: dict[str, tuple[Offer, int]] = {}
        self._pressed = ""
        self._message: Message | None = None

    def body(self, ui: Controls) -> Node:
        """All that it shows now, with its controls made by `ui`."""
        raise NotImplementedError

    def still(self) -> Node:
        """What a notebook shows in its place until it is run."""
        raise NotImplementedError

    def open_link(self, fragment: str) -> None:
        """Show what the page's address holds after its ``#``, if that is meant for this screen."""

    def stored_forms(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """What a notebook stores for it by MIME type, and the metadata of that."""
        return {"text/html": block([self.still(), still_hint()])}, {}

    def render(self) -> str:
        """The next page. Each control is kept with the first page that it had its meaning on."""
        ui = Controls(self._message)
        html = "".join(fragment[self.body(ui), ui.unplaced()].iter_chunks())
        self.page += 1
        before, self._offers = self._offers, {}
        for key, offer in ui.offers.items():
            old, since = before.get(key, (None, 0))
            self._offers[key] = (
                offer,
                since if old and old.occasion == offer.occasion else self.page,
            )
        return html

    def handle(self, event: Mapping[str, Any]) -> None:
        """Do what a control offered on the `page` that the reader saw, if it offers that still.

        That is the one rule for clicks that come faster than pages: Forward twice moves two
        steps, but nothing is done that the reader has not seen offered.
        """
        offer, since = self._offers.get(event["key"], (None, 0))
        if offer and since <= event["page"]:
            self._pressed, self._message = event["key"], None
            self._guarded(lambda: offer.action(*event.get("values", ())))
            self.repaint()

    def repaint(self) -> None:
        """Give the host, if there is one, the page as it is now."""
        if self.host and not self._guarded(
            lambda: self.request(html=self.render(), page=self.page)
        ):
            self.request(html=str(fragment[Controls(self._message).unplaced()]), page=self.page)

    def request(self, **message: object) -> None:
        """Ask the browser to "download" or "print" a text, or to "scroll" to this screen.

        A download has a "name", and may be bytes. A scroll to "hand" goes on to the reader's cards.
        """
        if isinstance(content := message.get("download"), bytes):
            message["download"] = list(content)  # a message is JSON
        if self.host:
            self.host(message)

    def say(self, text: str, kind: str = "note") -> None:
        """Show a message beside the control that was used last, until the next one is."""
        self._message = Message(self._pressed, text, kind) if text else None

    def _guarded(self, work: Callable[[], object]) -> bool:
        """Bad input gets a plain message. Anything else is a fault, and is logged as well."""
        try:
            work()
        except InputError as error:
            self.say(str(error), "bad")
        except Exception as error:
            _log.exception("A screen failed")
            text = _("Something went wrong: {error}")
            self.say(text.format(error=f"{type(error).__name__}: {error}"), "bad ggt-error")
        else:
            return True
        return False

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"
