"""The reference: a button for each thing in the game, and its page."""

from functools import partial

from htpy import Node, div, p

from ggt.analysis.probes.interactions import Proof
from ggt.draw.findings import heading
from ggt.draw.pages import page_html
from ggt.files.fields import Fields
from ggt.files.links import Kind, Link
from ggt.files.positions import read_rulings
from ggt.files.scenarios import Scenario
from ggt.rules.rulings import Rulings
from ggt.screens.controls import Controls, row
from ggt.screens.lab.part import LinkScreen, SentRulings
from ggt.screens.proofs import CaseReplay, ProofReplay, replay_of
from ggt.search.examples import case_called
from ggt.search.pages import Page, page, topic_at
from ggt.search.topics import GROUPS, Topic, topics
from ggt.words.catalogue import _
from ggt.words.names import rulings_of
from ggt.words.narration import listed
from ggt.words.rulebook import Rule


class Reader(LinkScreen):
    """A screen that can open a page of the reference, and replay a case or a proof."""

    opened: Page | None = None
    replay: CaseReplay | ProofReplay | None = None
    #: The rulings of the link that led to what is showing.
    sent: SentRulings | None = None

    @property
    def rulings(self) -> Rulings:
        """The rulings that everything is shown by."""
        return self.sent or rulings_of(self.saved_rulings())

    def open(self, thing: Rule | Scenario | Proof | Topic | None) -> None:
        """Follow a link. None closes the page."""
        self.replay = replay_of(thing) if isinstance(thing, Scenario | Proof) else None
        if self.replay is None:
            self.opened = page(thing, self.rulings) if isinstance(thing, Topic) else None

    def follow(self) -> None:
        """The page under the new house rules."""
        self.open(self.opened.topic if self.opened else None)

    def take(self, link: Link) -> None:
        """Show a page or a case."""
        sent = sent_in(Fields(link.data, _("Link"), ["rulings"]))
        rulings = sent or rulings_of(self.saved_rulings())
        thing = topic_at(link.name) if link.kind == Kind.PAGE else case_called(link.name, rulings)
        self.clear()
        self.sent = sent
        self.open(thing)

    def clear(self) -> None:
        """Show nothing that was opened."""
        self.opened = self.replay = self.sent = None

    def notices(self, ui: Controls) -> Node:
        """What is wrong with a link or the house rules, and whose rulings these are."""
        sent = self.sent_note(ui, self.sent, self._use_own_rulings)
        return div[self.link_problem(ui), self.trouble(ui), sent]

    def _use_own_rulings(self) -> None:
        self.sent, replay = None, self.replay
        self.follow()
        if isinstance(replay, CaseReplay):
            self.open(case_called(replay.case.id, self.rulings))

    def shared(self, label: str, kind: Kind, name: str = "", **data: object) -> Node:
        """The address of something, with the rulings that it is shown by."""
        return self.share(label, Link(kind, name, data | {"rulings": self.rulings.changed()}))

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
        address = self.shared(_("Copy a link to this page"), Kind.PAGE, self.opened.topic.slug)
        return row(close), page_html(self.opened, partial(self.link, ui)), address

    def replayed(self, ui: Controls) -> Node:
        """The case or the proof that was asked for."""
        if isinstance(self.replay, CaseReplay):
            address = self.shared(_("Copy a link to this case"), Kind.CASE, self.replay.case.id)
            return self.replay.body(ui), address
        return self.replay.body(ui) if self.replay else None


def sent_in(fields: Fields) -> SentRulings | None:
    """The rulings of a link. One that has none is shown by the reader's."""
    return SentRulings(*read_rulings(fields)) if "rulings" in fields else None


class Reference(Reader):
    """The list of pages, or one of them."""

    def __init__(self, topic: Topic | None = None) -> None:
        super().__init__()
        self._whole = topic is None
        self.open(topic)

    def opens(self, kind: str) -> bool:
        """One that was made for a single page leaves links to the whole reference."""
        return self._whole and kind not in (Kind.SEARCH, Kind.POSITION)

    def body(self, ui: Controls) -> Node:
        """The list or the page, and any replay."""
        notices = self.notices(ui)
        shown = self.page_body(ui, _("← Everything")) if self.opened else self._list(ui)
        parts = (shown, self.replayed(ui)) if self.opened else (self.replayed(ui), shown)
        return div(".ggt-reference")[notices, parts]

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
