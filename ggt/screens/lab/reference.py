"""The reference: a button for each thing in the game, and its page."""

from functools import partial

from htpy import Node, div, p

from ggt.analysis.probes.interactions import Proof
from ggt.draw.findings import heading
from ggt.draw.pages import page_html
from ggt.files.scenarios import Scenario
from ggt.screens.controls import Controls, row
from ggt.screens.lab.part import LabScreen
from ggt.screens.proofs import CaseReplay, ProofReplay, replay_of
from ggt.search.pages import Page, page
from ggt.search.topics import GROUPS, Topic, topics
from ggt.words.catalogue import _
from ggt.words.names import rulings_of
from ggt.words.narration import listed
from ggt.words.rulebook import Rule


class Reader(LabScreen):
    """A screen that can open a page of the reference, and replay a case or a proof."""

    opened: Page | None = None
    replay: CaseReplay | ProofReplay | None = None

    def open(self, thing: Rule | Scenario | Proof | Topic | None) -> None:
        """Follow a link. None closes the page."""
        self.replay = replay_of(thing) if isinstance(thing, Scenario | Proof) else None
        if self.replay is None:
            rulings = rulings_of(self.saved_rulings())
            self.opened = page(thing, rulings) if isinstance(thing, Topic) else None

    def follow(self) -> None:
        """The page under the new house rules."""
        self.open(self.opened.topic if self.opened else None)

    def link(self, ui: Controls, thing: Rule | Scenario | Proof | Topic, words: Node) -> Node:
        """Words that open a thing. A case or a proof has none of its own."""
        name = thing.name if isinstance(thing, Topic | Rule) else thing.title
        button = ui.pressable(f"open {name}", partial(self.open, thing), class_="link inline")
        return button[words or _("Replay")]

    def page_button(self, ui: Controls, topic: Topic) -> Node:
        """The way to one thing's page."""
        return ui.button(topic.name, partial(self.open, topic), art=topic.emblems[0])

    def page_body(self, ui: Controls, back: str) -> Node:
        """The page that is open, under the button that closes it."""
        assert self.opened
        close = ui.button(back, partial(self.open, None), data_sight=self.opened.topic.key)
        return row(close), page_html(self.opened, partial(self.link, ui))

    def replayed(self, ui: Controls) -> Node:
        """The case or the proof that was asked for."""
        return self.replay.body(ui) if self.replay else None


class Reference(Reader):
    """The list of pages, or one of them."""

    def __init__(self, topic: Topic | None = None) -> None:
        super().__init__()
        self.open(topic)

    def body(self, ui: Controls) -> Node:
        """The list or the page, and any replay."""
        shown = self.page_body(ui, _("← Everything")) if self.opened else self._list(ui)
        return div(".ggt-reference")[self.trouble(ui), shown, self.replayed(ui)]

    def _list(self, ui: Controls) -> Node:
        return [
            (heading(title), row([self.page_button(ui, it) for it in members]))
            for title, members in _groups().items()
        ]

    def still(self) -> Node:
        """The page, or the names of all."""
        if self.opened:
            return page_html(self.opened)
        return [
            (heading(title), p[listed(it.name for it in members)])
            for title, members in _groups().items()
        ]


def _groups() -> dict[str, list[Topic]]:
    return {
        _(title): [it for it in topics().values() if it.group == group]
        for group, title in GROUPS.items()
    }
