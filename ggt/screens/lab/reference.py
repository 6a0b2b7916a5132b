"""The reference: a button for each thing in the game, and its page."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from htpy import Node, div, p

from ggt.analysis.probes.interactions import Proof
from ggt.draw.findings import heading
from ggt.draw.pages import page_html
from ggt.draw.readings import box_html
from ggt.files.fields import Fields
from ggt.files.links import Kind, Link
from ggt.files.positions import read_rulings
from ggt.files.scenarios import Scenario
from ggt.files.stored_cards import BOX_KEYS, box_data, read_box
from ggt.rules.box import Box
from ggt.rules.rulings import Rulings
from ggt.screens.controls import Controls, note, row
from ggt.screens.lab.part import LinkScreen, SentRulings
from ggt.screens.proofs import CaseReplay, ProofReplay, replay_of
from ggt.search.examples import case_called
from ggt.search.pages import Page, page, topic_at
from ggt.search.printed import box_for, grouped, topics_in
from ggt.search.topics import Topic
from ggt.words.catalogue import _
from ggt.words.names import rulings_of
from ggt.words.narration import listed
from ggt.words.rulebook import Rule


class Sent(NamedTuple):
    """What a link brought of its sender's. Where it has None, the reader's own holds."""

    rulings: SentRulings | None = None
    box: Box | None = None

    @classmethod
    def read(cls, fields: Fields) -> "Sent":
        """From the data of a link."""
        return cls(
            SentRulings(*read_rulings(fields)) if "rulings" in fields else None,
            read_box(fields.table("box", BOX_KEYS)) if "box" in fields else None,
        )


class Reader(LinkScreen):
    """A screen that can open a page of the reference, and replay a case or a proof."""

    opened: Page | None = None
    replay: CaseReplay | ProofReplay | None = None
    #: What came with the link that led to what is showing.
    sent = Sent()

    def under(self, sent: Sent) -> tuple[Rulings, Box]:
        """The rulings and the box that things are shown by."""
        rulings = sent.rulings or rulings_of(self.saved_rulings())
        return rulings, self.box if sent.box is None else sent.box

    def open(self, thing: Rule | Scenario | Proof | Topic | None) -> None:
        """Follow a link. None closes the page."""
        self.replay = replay_of(thing) if isinstance(thing, Scenario | Proof) else None
        if self.replay is None:
            self.opened = page(thing, *self.under(self.sent)) if isinstance(thing, Topic) else None

    def follow(self) -> None:
        """The page under the new house rules, if the box still has it."""
        known = topics_in(self.under(self.sent)[1])
        self.open(known.get(self.opened.topic.slug) if self.opened else None)

    def take(self, link: Link) -> None:
        """Show a page or a case."""
        sent = Sent.read(Fields(link.data, _("Link"), Sent._fields))
        (rulings, box), name = self.under(sent), link.name
        thing = topic_at(name, box) if link.kind == Kind.PAGE else case_called(name, rulings)
        self.clear()
        self.sent = sent
        self.open(thing)

    def clear(self) -> None:
        """Show nothing that was opened."""
        self.opened, self.replay, self.sent = None, None, Sent()

    def notices(self, ui: Controls) -> Node:
        """What is wrong with a link or the house rules, and whose rulings these are."""
        rulings = self.sent_note(ui, self.sent.rulings, self._use_own_rulings)
        box = self.sent.box is not None and note(_("Here “your box” is the sender's."))
        return div[self.link_problem(ui), self.trouble(ui), rulings, box]

    def _use_own_rulings(self) -> None:
        self.sent, replay = self.sent._replace(rulings=None), self.replay
        self.follow()
        if isinstance(replay, CaseReplay):
            self.open(case_called(replay.case.id, self.under(self.sent)[0]))

    def shared(self, label: str, link: Link, things: Sequence[Topic] = ()) -> Node:
        """The address of a link, with the rulings, and what some things need of the box."""
        rulings, box = self.under(self.sent)
        needed = box_for(things, box) if things else None
        data = {"rulings": rulings.changed(), "box": None if needed is None else box_data(needed)}
        return self.share(label, link._replace(data={**link.data, **data}))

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
        topic = self.opened.topic
        address = self.shared(_("Copy a link to this page"), Link(Kind.PAGE, topic.slug), [topic])
        return row(close), page_html(self.opened, partial(self.link, ui)), address

    def replayed(self, ui: Controls) -> Node:
        """The case or the proof that was asked for."""
        if isinstance(self.replay, CaseReplay):
            link = Link(Kind.CASE, self.replay.case.id)
            return self.replay.body(ui), self.shared(_("Copy a link to this case"), link)
        return self.replay.body(ui) if self.replay else None


class Reference(Reader):
    """The list of pages, or one of them."""

    def __init__(self, topic: Topic | None = None, box: Box | None = None) -> None:
        super().__init__(box)
        self._whole = topic is None
        self.open(topic)

    def opens(self, kind: str) -> bool:
        """One that was made for a single page leaves links to the whole reference."""
        return self._whole and kind not in (Kind.SEARCH, Kind.POSITION)

    def open(self, thing: Rule | Scenario | Proof | Topic | None) -> None:
        """The list is always the reader's own."""
        self.sent = self.sent if thing else Sent()
        super().open(thing)

    def body(self, ui: Controls) -> Node:
        """The list or the page, and any replay."""
        notices = self.notices(ui)
        shown = self.page_body(ui, _("← Everything")) if self.opened else self._list(ui)
        parts = (shown, self.replayed(ui)) if self.opened else (self.replayed(ui), shown)
        return div(".ggt-reference")[notices, parts, box_html(self.own_box)]

    def _list(self, ui: Controls) -> Node:
        return [
            (heading(title), row([self.page_button(ui, it) for it in members]))
            for title, members in grouped(self.box).items()
        ]

    def still(self) -> Node:
        """The page, or the names of all."""
        if self.opened:
            return page_html(self.opened)
        return [
            (heading(title), p[listed(it.name for it in members)])
            for title, members in grouped(self.box).items()
        ]
