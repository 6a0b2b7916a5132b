"""What every screen shares: events in, HTML out, and errors where the reader can see them."""

import logging
from base64 import b64encode
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, ClassVar

from htpy import Node, div, em, fragment, p

from ggt.data import DATA
from ggt.errors import InputError
from ggt.formats.links import Link, fragment_of, link_kind, read_link
from ggt.shown import load
from ggt.text.catalogue import _
from ggt.ui.controls import Controls, Message, Offer, copyable, note
from ggt.ui.pictures import emblems_css, table_css
from ggt.ui.prose import block

_log = logging.getLogger(__name__)

#: The key of a message that came of opening a link, rather than of using a control.
_LINK = "#"


class Screen:
    """A subclass gives `body` and `still`. One screen holds another by calling its `body`."""

    #: The names of the attributes that a notebook can reach through its `Panel`.
    public: tuple[str, ...] = ()
    #: The address of the page that shows screens, if the host has one that can be shared.
    address: ClassVar[str] = ""
    #: The title of each lesson that a teacher added, by its address, if the host has no folder.
    added_lessons: ClassVar[dict[str, str] | None] = None

    def __init__(self) -> None:
        #: Takes each new page, and each request to the browser. Only the outermost screen has one.
        self.host: Callable[[dict[str, Any]], object] | None = None
        #: The screen whose page holds this one, and which repaints, speaks and asks for it.
        self.holder: Screen | None = None
        #: The number of the page that was rendered last.
        self.page = 0
        #: By key: what each control does, and the first page on which it meant that.
        self._offers: dict[str, tuple[Offer, int]] = {}
        self._pressed = ""
        self._message: Message | None = None

    def body(self, ui: Controls) -> Node:
        """All that it shows now, with its controls made by `ui`."""
        raise NotImplementedError

    def still(self) -> Node:
        """What a notebook shows in its place until it is run."""
        raise NotImplementedError

    def opens(self, kind: str) -> bool:
        """Whether a link that claims to be of this kind is for this screen."""
        return False

    def take(self, link: Link) -> None:
        """Show what such a link holds, or raise `InputError` and change nothing."""
        raise NotImplementedError

    def link(self) -> Link | None:
        """A link to what it shows, if the page's address is to follow that."""
        return None

    def leave_link(self) -> None:
        """Show again what it did before it had a `link`."""

    def refresh(self) -> None:
        """Catch up with what another tab has stored, if that cannot wait for the next tap."""

    def fragment(self) -> str:
        """Its `link` as text, or nothing."""
        with suppress(InputError):  # it is too large for one
            if link := self.link():
                return fragment_of(link)
        return ""

    def open_link(self, fragment: str) -> None:
        """Show what the page's address holds after its ``#``, if that is meant for this screen."""
        kind = link_kind(fragment)
        if kind is not None and self.opens(kind) and fragment != self.fragment():
            self._pressed, self._message = _LINK, None
            self._guarded(lambda: self.take(read_link(fragment)))
            self.come_into_view()

    def link_problem(self, ui: Controls) -> Node:
        """What was wrong with the link, for the top of the page."""
        return ui.unplaced() if self._pressed == _LINK else None

    def come_into_view(self) -> None:
        """Repaint, and scroll here."""
        self.repaint()
        self.request(scroll=True)

    def stored_forms(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """What a notebook stores for it by MIME type, and the metadata of that."""
        return {"text/html": block([self.still(), still_hint()])}, {}

    def render(self) -> str:
        """The HTML of the next page, whose controls `handle` will then answer to."""
        ui = Controls(self._message, self.request)
        html = "".join(fragment[self.body(ui), ui.unplaced()].iter_chunks())
        self.page += 1
        before, self._offers = self._offers, {}
        for key, offer in ui.offers.items():
            old, since = before.get(key, (None, 0))
            unchanged = old and old.occasion == offer.occasion
            self._offers[key] = offer, (since if unchanged else self.page)
        return html

    def handle(self, event: Mapping[str, Any]) -> None:
        """Do what a control offered on the `page` that the reader saw, if it offers that still.

        That is the one rule for clicks that come faster than pages: Next twice moves two
        steps, but nothing is done that the reader has not seen offered.
        """
        offer, since = self._offers.get(event["key"], (None, 0))
        if offer and since <= event["page"]:
            self._pressed, self._message = event["key"], None
            self._guarded(lambda: offer.action(*event.get("values", ())))
            self.repaint()

    def repaint(self) -> None:
        """Give the host, if there is one, the page as it is now."""
        if self.holder:
            self.holder.repaint()
        if not self.host:
            return
        if not self._guarded(lambda: self.request(html=self.render(), page=self.page)):
            self.request(html=str(fragment[Controls(self._message).unplaced()]), page=self.page)

    def request(self, **message: object) -> None:
        """Ask the browser to "download" or "print" a text, or to "scroll" to this screen.

        A download has a "name", and may be bytes.
        """
        if isinstance(content := message.get("download"), bytes):
            message["download"] = list(content)  # a message is JSON
        if host := (self.holder or self).host:
            host(message)

    def say(self, text: str, kind: str = "note") -> None:
        """Show a message beside the control that was used last, until the next one is."""
        speaker = self.holder or self
        speaker._message = Message(speaker._pressed, text, kind) if text else None

    def _guarded(self, work: Callable[[], object]) -> bool:
        """Say whether `work` succeeds. Any error becomes a message, and a fault is logged too."""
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


@cache
def front_end() -> tuple[str, str]:
    """The script and the style that show any screen."""
    script, telling, css, graphs = (
        (DATA / "screens" / name).read_text("utf-8")
        for name in ("screen.js", "telling.js", "screen.css", "graphs.css")
    )
    return telling + script, table_css() + css + graphs + look_css()


@cache
def look_css() -> str:
    """The style of the course's pages, with its typeface and the emblems."""
    font = b64encode((DATA / "screens" / "lilita-one.woff2").read_bytes()).decode()
    face = f'@font-face{{font-family:"Lilita One";src:url(data:font/woff2;base64,{font})}}'
    return face + (DATA / "screens" / "look.css").read_text("utf-8") + emblems_css()


def still_hint() -> Node:
    """The line under a screen's stored picture. The site's builder finds screens by it."""
    hint = _("A still picture. Choose Run all, above, to make it live.")
    return p(style="font-size:12px")[em[hint]]


def hosted(screen: Screen) -> Any:
    """The widget that shows a screen at the end of a cell, in Jupyter or on the site."""
    return load("ggt.hosts.panel:Panel")(screen)


def copyable_link(label: str, link: Link | None) -> Node:
    """The address of a link, to be copied, on a host that has addresses."""
    if not (Screen.address and link):
        return None
    try:
        shown = copyable(label, f"{Screen.address}#{fragment_of(link)}")
    except InputError as error:
        shown = note(str(error))
    return div(style="margin:6px 0")[shown]
