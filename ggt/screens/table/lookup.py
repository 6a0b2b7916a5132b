"""From a thing on the table to its page of the reference."""

from collections.abc import Iterable
from functools import partial

from htpy import Node, p, small

from ggt.draw.pages import page_html
from ggt.rules.view import View
from ggt.screens.controls import Controls
from ggt.search.pages import Page, page
from ggt.search.topics import Topic
from ggt.words.catalogue import _


class Lookup:
    """The page that is open under a table, if any."""

    def __init__(self) -> None:
        self._page: Page | None = None

    def buttons(self, ui: Controls, topics: Iterable[Topic], view: View) -> Node:
        """A small button for each page."""
        return [
            ui.button(
                "",
                partial(self._open, it, view),
                "lookup",
                art=it.emblems[0],
                aria_label=_label(it),
                title=_label(it),
            )
            for it in topics
        ]

    def body(self, ui: Controls) -> Node:
        """The page."""
        if self._page is None:
            return None
        return (
            p(".claim", data_sight=True)[small[_label(self._page.topic)]],
            ui.button(_("Close the page"), self._close),
            page_html(self._page),
        )

    def _open(self, topic: Topic, view: View) -> None:
        self._page = page(topic, view.rulings, view.box)

    def _close(self) -> None:
        self._page = None


def _label(topic: Topic) -> str:
    return _("Look up {name}").format(name=topic.name)
