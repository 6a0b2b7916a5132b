"""The question box and the reference, and the pages, cases and proofs that both lead to."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from htpy import Node, div, p

from ggt.formats.decks import BOX_KEYS, DeckSource, box_data, box_of, read_box
from ggt.formats.fields import Fields
from ggt.formats.links import Kind, Link
from ggt.formats.positions import read_rulings
from ggt.formats.preferences import my_box
from ggt.formats.scenario_files import Scenario, read_scenario
from ggt.game.casebook import SUBJECTS, by_subject, case_called
from ggt.graphs.interactions import Proof
from ggt.graphs.proof_screen import CaseReplay, ProofReplay, replay_of
from ggt.lab.finding import LONGEST_QUESTION, Finding, find, find_things, finding_of, position_with
from ggt.lab.pages import Page, case_html, finding_html, page_html, page_of, topic_at, topic_called
from ggt.rules import MANUAL
from ggt.rules.box import Box, Rulings
from ggt.text.catalogue import _
from ggt.text.names import fold, lookup, rulings_of, short
from ggt.text.narration import listed
from ggt.text.rulebook import Rule, rule
from ggt.text.topics import GROUPS, Topic, box_for, grouped, topics_in
from ggt.ui.controls import Controls, note, quiet, row
from ggt.ui.prose import VIOLET, box_html, edged_box, folded, heading
from ggt.ui.screen import Screen, copyable_link, hosted
from ggt.ui.settings import SentRulings, Settings

#: What a click may lead to. None closes what is open.
Openable = Rule | Scenario | Proof | Topic | None


def reference(name: str | None = None, *, deck: DeckSource = None) -> Any:
    """The page of a card, a character, a token or an icon or, with no name, the list of all.

    Args:
        name: In either language, or as it is printed on a card of the box.
        deck: The box whose cards and characters have pages. Left out, it is the one that you chose.
    """
    box = given_box(deck)
    topic = None if name is None else topic_called(name, my_box() if box is None else box)
    return hosted(Reference(Settings(box), topic))


def search_box(*, deck: DeckSource = None) -> Any:
    """The lab's question box alone. With no `deck`, it knows the box that you chose."""
    return hosted(Finder(Settings(given_box(deck))))


def cases(subject: str | None = None) -> Any:
    """The casebook by subject or, with one such as "terror" or "oddity", that subject alone."""
    known = {_(title): key for key, title in SUBJECTS.items()} | {key: key for key in SUBJECTS}
    chosen = subject and known[lookup(subject, known, _("The casebook has no subject {name}."))]
    return hosted(CaseList(Settings(), chosen))


def given_box(deck: DeckSource) -> Box | None:
    """The box of a ``deck=``, or None to follow the one that the reader chose."""
    return None if deck is None else box_of(deck)


class Sent(NamedTuple):
    """The sender's rulings and box, from a link. None stands for the reader's own."""

    rulings: SentRulings | None = None
    box: Box | None = None

    @classmethod
    def read(cls, fields: Fields) -> "Sent":
        """Read them from the data of a link."""
        return cls(
            SentRulings(*read_rulings(fields)) if "rulings" in fields else None,
            read_box(fields.table("box", BOX_KEYS)) if "box" in fields else None,
        )


class Reader:
    """The page of the reference, and the replay of a case or a proof, that a screen has open."""

    def __init__(self, settings: Settings, on_click: Callable[[Openable], None]) -> None:
        self.settings, self._on_click = settings, on_click
        self.opened: Page | None = None
        self.replay: CaseReplay | ProofReplay | None = None
        #: What came with the link that led to what is showing.
        self.sent = Sent()

    def under(self, sent: Sent | None = None) -> tuple[Rulings, Box]:
        """The rulings and the box that things are shown by, or would be if a link had `sent`."""
        sent = self.sent if sent is None else sent
        rulings = sent.rulings or rulings_of(self.settings.house_rules)
        return rulings, self.settings.box if sent.box is None else sent.box

    def open(self, thing: Openable) -> None:
        """Follow a link. None closes the page."""
        self.replay = replay_of(thing) if isinstance(thing, Scenario | Proof) else None
        if self.replay is None:
            self.opened = page_of(thing, *self.under()) if isinstance(thing, Topic) else None

    def follow(self) -> None:
        """Open the same page under the new house rules, if the box still has it."""
        known = topics_in(self.under()[1])
        self.open(known.get(self.opened.topic.slug) if self.opened else None)

    def take(self, link: Link) -> None:
        """Show a page or a case."""
        sent = Sent.read(Fields(link.data, _("Link"), Sent._fields))
        (rulings, box), name = self.under(sent), link.name
        thing = topic_at(name, box) if link.kind == Kind.PAGE else case_called(name, rulings)
        self.opened, self.sent = None, sent
        self.open(thing)

    def notices(self, ui: Controls) -> Node:
        """What is wrong with the house rules, and whose rulings these are."""
        rulings = self.settings.sent_note(ui, self.sent.rulings, self._use_own_rulings)
        box = self.sent.box is not None and note(_("Here “your box” is the sender's."))
        return self.settings.trouble(ui), rulings, box

    def _use_own_rulings(self) -> None:
        self.sent, replay = self.sent._replace(rulings=None), self.replay
        self.settings.on_change()
        if isinstance(replay, CaseReplay):
            self.open(case_called(replay.case.id, self.under()[0]))

    def sendable(self, link: Link, things: Sequence[Topic] = ()) -> Link:
        """A link with the rulings, and with the part of the box that `things` need."""
        rulings, box = self.under()
        needed = box_for(things, box) if things else None
        data = {"rulings": rulings.changed(), "box": None if needed is None else box_data(needed)}
        return link._replace(data={**link.data, **data})

    def page_link(self) -> Link | None:
        """A link to the page that is open."""
        topic = self.opened and self.opened.topic
        return self.sendable(Link(Kind.PAGE, topic.slug), [topic]) if topic else None

    def case_link(self, case: Scenario) -> Node:
        """A link to a case, to be copied."""
        return copyable_link(_("Copy a link to this case"), self.sendable(Link(Kind.CASE, case.id)))

    def link(self, ui: Controls, thing: Rule | Scenario | Proof | Topic, words: Node) -> Node:
        """Words that open a thing when clicked. Without words, it reads "Replay"."""
        name = thing.name if isinstance(thing, Topic | Rule) else thing.title
        button = ui.pressable(f"open {name}", partial(self._on_click, thing), class_="link inline")
        return button[words or _("Replay")]

    def page_button(self, ui: Controls, topic: Topic) -> Node:
        """A button that opens one thing's page."""
        return ui.button(topic.name, partial(self._on_click, topic), art=topic.emblems[0])

    def page_body(self, ui: Controls, back: str) -> Node:
        """The page that is open, under the button that closes it."""
        assert self.opened
        close = ui.button(back, partial(self._on_click, None), data_sight=self.opened.topic.key)
        address = copyable_link(_("Copy a link to this page"), self.page_link())
        return row(close), page_html(self.opened, partial(self.link, ui)), address

    def replayed(self, ui: Controls) -> Node:
        """The case or the proof that was asked for."""
        if isinstance(self.replay, CaseReplay):
            return self.replay.body(ui), self.case_link(self.replay.case)
        return self.replay.body(ui) if self.replay else None


class Reference(Screen):
    """The list of pages, or one of them."""

    def __init__(self, settings: Settings, topic: Topic | None = None) -> None:
        super().__init__()
        self.settings, self.reader = settings, Reader(settings, self.open)
        settings.on_change = self.reader.follow
        self._whole = topic is None
        self.open(topic)

    def opens(self, kind: str) -> bool:
        """Links to a page or a case, unless this screen was made to show one page."""
        return self._whole and kind not in (Kind.SEARCH, Kind.POSITION)

    def take(self, link: Link) -> None:
        """Show a page or a case."""
        self.reader.take(link)

    def link(self) -> Link | None:
        """The page that is open, unless this screen was made to show one page."""
        return self.reader.page_link() if self._whole else None

    def leave_link(self) -> None:
        """Go back to the list."""
        self.open(None)
        self.repaint()

    def open(self, thing: Openable) -> None:
        """Follow a link. Going back to the list drops a sender's rulings and box."""
        if not thing:
            self.reader.sent = Sent()
        self.reader.open(thing)

    def body(self, ui: Controls) -> Node:
        """The list or the page, and any replay."""
        self.settings.catch_up()
        notices = div[self.link_problem(ui), self.reader.notices(ui)]
        if self.reader.opened:
            parts = self.reader.page_body(ui, _("← Everything")), self.reader.replayed(ui)
        else:
            pages = self._list(ui)
            parts = self.reader.replayed(ui), pages
        return div(".ggt-reference")[notices, parts, box_html(self.settings.own_box)]

    def _list(self, ui: Controls) -> Node:
        return [
            (heading(title), row([self.reader.page_button(ui, topic) for topic in members]))
            for title, members in grouped(self.settings.box).items()
        ]

    def still(self) -> Node:
        """The page, or the names of all."""
        if self.reader.opened:
            return page_html(self.reader.opened)
        return [
            (heading(title), p[listed(topic.name for topic in members)])
            for title, members in grouped(self.settings.box).items()
        ]


class CaseList(Screen):
    """The cases of one subject at a time. The one that is replayed has its table under it."""

    def __init__(self, settings: Settings, subject: str | None = None) -> None:
        super().__init__()
        self.reader = Reader(settings, lambda thing: self.reader.open(thing))
        self._subject, self._whole = subject, subject is None

    def opens(self, kind: str) -> bool:
        """A link to a case, on a page that shows one subject. The reference takes the others."""
        return kind == Kind.CASE and not self._whole

    def take(self, link: Link) -> None:
        """Show a case, among those of its subject."""
        self.reader.take(link)
        ids = {case.id: subject for subject, cases in by_subject().items() for case in cases}
        self._subject = ids[link.name]

    def body(self, ui: Controls) -> Node:
        """The subjects, and the cases of the one that is picked."""
        subjects = {"": "…"} | self._subjects()
        pick = ui.select(_("Subject"), subjects, self._subject, partial(setattr, self, "_subject"))
        replay = self.reader.replay
        shown = replay.case.id if isinstance(replay, CaseReplay) else None
        entries = [
            div[
                edged_box(VIOLET, case_html(case, partial(self.reader.link, ui))),
                case.id == shown and self._table(ui),
            ]
            for case in self._cases()
        ]
        return div(".ggt-cases")[div[self.link_problem(ui)], self._whole and row(pick), entries]

    def _table(self, ui: Controls) -> Node:
        replay = self.reader.replay
        assert isinstance(replay, CaseReplay)
        link = self.reader.case_link(replay.case)
        return div(data_sight=replay.case.id)[replay.table.body(ui)], link

    def still(self) -> Node:
        """The cases of its subject, or the names of all subjects."""
        entries = [edged_box(VIOLET, case_html(case)) for case in self._cases()]
        return entries or p[listed(self._subjects().values())]

    def _cases(self) -> list[Scenario]:
        return by_subject()[self._subject] if self._subject else []

    def _subjects(self) -> dict[str, str]:
        return {key: f"{_(SUBJECTS[key])} ({len(cases)})" for key, cases in by_subject().items()}


class Query(NamedTuple):
    """What was asked for: a question, a rule, or the things that were picked from two lists."""

    question: str = ""
    rule: Rule | None = None
    #: The slug of the thing that is picked in each list, or "".
    things: tuple[str, ...] = ("", "")

    def finding(self, rulings: Rulings, box: Box) -> Finding | None:
        """The answer, or None if nothing was asked."""
        if self.rule:
            return finding_of(self.rule, rulings)
        if things := [*filter(None, map(topics_in(box).get, self.things))]:
            return find_things(things, rulings, box)
        return find(self.question, rulings.changed(), deck=box) if self.question else None

    def link(self) -> Link:
        """A link that asks the same."""
        rule, things = self.rule and self.rule.name, [*filter(None, self.things)]
        data = {"question": self.question, "rule": rule, "things": things}
        return Link(Kind.SEARCH, data={key: value for key, value in data.items() if value})


class Finder(Screen):
    """The search box and what it found."""

    def __init__(
        self, settings: Settings, to_editor: Callable[[Scenario, str, Box], None] | None = None
    ) -> None:
        super().__init__()
        self.settings, self.reader = settings, Reader(settings, self.open)
        settings.on_change = self.follow
        self._to_editor = to_editor
        self._query = Query()
        self.finding: Finding | None = None

    @property
    def question(self) -> str:
        """The text in the search box."""
        return self._query.rule.title if self._query.rule else self._query.question

    def still(self) -> Node:
        """A sentence about the search box, with examples of questions."""
        text = _("A search box, for questions such as {examples}.")
        return p[text.format(examples=listed(map(short, _examples())))]

    def body(self, ui: Controls) -> Node:
        """The box, the two lists, and the finding or a page that it led to."""
        self.settings.catch_up()
        label, limit = _("Ask in English or Portuguese"), LONGEST_QUESTION
        known = topics_in(self.reader.under()[1]).values()
        order = sorted(known, key=lambda topic: ([*GROUPS].index(topic.group), fold(topic.name)))
        options = {"": "…"} | {topic.slug: topic.name for topic in order}
        picked, notices = self._query.things, div[self.link_problem(ui), self.reader.notices(ui)]
        lists = [
            ui.select(name, options, picked[which], partial(self._pick, which))
            for which, name in enumerate((_("This"), _("against this")))
        ]
        if self.reader.opened:
            shown = self.reader.page_body(ui, _("← Back to the answer"))
        elif self.finding:
            shown = self._found(ui, self.finding)
        else:
            shown = not self.reader.replay and row(
                quiet(_("Try:")),
                [ui.button(example, partial(self.ask, example)) for example in _examples()],
            )
        return div(".ggt-search")[
            notices,
            ui.question(label, self.question, self.ask, _("Search"), maxlength=limit),
            shown,
            folded(_("Or pick two things, and see how they meet"), row(lists)),
            self.reader.replayed(ui),
            self._to_table(ui),
            self.reader.sent.box is None and box_html(self.settings.own_box),
        ]

    def ask(self, question: str) -> None:
        """Search for a question. An empty one clears the page."""
        self._present(Query(question.strip()), Sent())

    def opens(self, kind: str) -> bool:
        """Any link but one to a position, so that it reports a link whose kind was cut off."""
        return kind != Kind.POSITION

    def take(self, link: Link) -> None:
        """Show a search, a page or a case."""
        if link.kind != Kind.SEARCH:
            self.reader.take(link)
            self._query, self.finding = Query(), None
            return
        fields = Fields(link.data, _("Link"), ("question", "rule", "things", *Sent._fields))
        sent = Sent.read(fields)
        _rulings, box = self.reader.under(sent)
        slugs = [topic_at(slug, box).slug for slug in fields.texts("things", 2)]
        named = rule(fields.text("rule")) if "rule" in fields else None
        self._present(Query(fields.text("question"), named, (*slugs, "", "")[:2]), sent)

    def link(self) -> Link | None:
        """The page that is open, or else the answer."""
        if self.reader.opened or not self.finding:
            return self.reader.page_link()
        return self.reader.sendable(self._query.link(), self.finding.things)

    def leave_link(self) -> None:
        """Clear the page."""
        self.ask("")
        self.repaint()

    def open(self, thing: Openable) -> None:
        """Follow a link. A rule becomes the answer, and anything else opens in the reader."""
        if isinstance(thing, Rule):
            self._present(Query(rule=thing), self.reader.sent)
        else:
            self.reader.open(thing)

    def follow(self) -> None:
        """Search again under the new house rules."""
        self.finding = self._query.finding(*self.reader.under())
        self.reader.follow()

    def _present(self, query: Query, sent: Sent) -> None:
        self.finding = query.finding(*self.reader.under(sent))
        self._query, self.reader.sent = query, sent
        self.reader.open(None)

    def _pick(self, which: int, key: str) -> None:
        things = list(self._query.things)
        things[which] = key
        self._present(Query(things=tuple(things)), self.reader.sent)

    def _found(self, ui: Controls, finding: Finding) -> Node:
        slip = _("Reading {typed} as {word}.")
        slips = (
            slip.format(typed=short(typed), word=short(word)) for typed, word in finding.respelled
        )
        answer = finding_html(finding, partial(self.reader.link, ui))
        pages = [self.reader.page_button(ui, topic) for topic in finding.things]
        return (
            quiet(" ".join(slips)),
            div(".finding", aria_live="polite")[answer],
            row(bool(pages) and quiet(_("Look up:")), pages),
            copyable_link(_("Copy a link to this answer"), self.link()),
        )

    def _to_table(self, ui: Controls) -> Node:
        """The button that sends the editor the open case, or the things that were named."""
        if self._to_editor is None:
            return None
        if isinstance(self.reader.replay, CaseReplay):
            case = self.reader.replay.case
            change = partial(self._to_editor, case, _(case.title), MANUAL)
            return row(ui.button(_("Change this case"), change))
        if self.reader.opened or self.reader.replay or not (self.finding and self.finding.things):
            return None
        box = self.reader.under()[1]
        written = read_scenario(position_with(self.finding.things, box), _("Position"))
        set_up = partial(self._to_editor, written, "", box)
        return row(ui.button(_("Set up a table with these"), set_up))


def _examples() -> list[str]:
    return [_("Can the monster die?"), _("Does the vest stop Ameaça?"), _("Gárgula and bomb")]
