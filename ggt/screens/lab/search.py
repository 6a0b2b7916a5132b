"""Find it: a question or two things in, and the rule out, with what shows it on the table."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from htpy import Node, div, p

from ggt.analysis.probes.interactions import Proof
from ggt.draw.findings import finding_html
from ggt.draw.readings import box_html
from ggt.files.fields import Fields
from ggt.files.links import Kind, Link
from ggt.files.scenarios import Scenario, read_scenario
from ggt.rules.box import Box
from ggt.rules.manual import MANUAL
from ggt.rules.rulings import Rulings
from ggt.screens.controls import Controls, quiet, row
from ggt.screens.lab.reference import Reader, Sent
from ggt.screens.proofs import CaseReplay
from ggt.search.finding import LONGEST_QUESTION, Finding, find, find_things, finding_of
from ggt.search.pages import topic_at
from ggt.search.position import position_with
from ggt.search.printed import topics_in
from ggt.search.topics import GROUPS, Topic
from ggt.words.catalogue import _
from ggt.words.names import fold, short
from ggt.words.narration import listed
from ggt.words.rulebook import Rule, rule


class Search(NamedTuple):
    """What was asked for: a question, a rule, or the things that were picked from two lists."""

    question: str = ""
    rule: Rule | None = None
    #: Their slugs.
    things: tuple[str, ...] = ("", "")


class Finder(Reader):
    """The search box and what it found."""

    def __init__(
        self, to_editor: Callable[[Scenario, str, Box], None] | None = None, box: Box | None = None
    ) -> None:
        super().__init__(box)
        self._to_editor = to_editor
        self._search = Search()
        self.finding: Finding | None = None

    @property
    def question(self) -> str:
        """What the box holds."""
        return self._search.rule.title if self._search.rule else self._search.question

    def still(self) -> Node:
        """What the box is for."""
        text = _("A search box, for questions such as {examples}.")
        return p[text.format(examples=listed(map(short, _examples())))]

    def body(self, ui: Controls) -> Node:
        """The box, the two lists, and the finding or a page that it led to."""
        label, limit = _("Ask in English or Portuguese"), LONGEST_QUESTION
        known = topics_in(self.under(self.sent)[1]).values()
        order = sorted(known, key=lambda it: ([*GROUPS].index(it.group), fold(it.name)))
        options = {"": "…"} | {topic.slug: topic.name for topic in order}
        picked, notices = self._search.things, self.notices(ui)
        lists = [
            ui.select(name, options, picked[which], partial(self._pick, which))
            for which, name in enumerate((_("First thing"), _("Second thing")))
        ]
        if self.opened:
            shown = self.page_body(ui, _("← Back to the answer"))
        elif self.finding:
            shown = self._found(ui, self.finding)
        else:
            shown = not self.replay and row(
                quiet(_("Try:")), [ui.button(it, partial(self.ask, it)) for it in _examples()]
            )
        return div(".ggt-search")[
            notices,
            ui.question(label, self.question, self.ask, _("Search"), maxlength=limit),
            not (self.question and self.finding and self.finding.answer)
            and row(quiet(_("Or pick two things:")), lists),
            shown,
            self.replayed(ui),
            self._to_table(ui),
            self.sent.box is None and box_html(self.own_box),
        ]

    def ask(self, question: str) -> None:
        """Search for a question. An empty one clears the page."""
        self._present(Search(question.strip()))

    def clear(self) -> None:
        """An empty box."""
        self._present(Search())

    def opens(self, kind: str) -> bool:
        """It also answers for a link whose kind was cut off."""
        return kind != Kind.POSITION

    def take(self, link: Link) -> None:
        """Show a search, a page or a case."""
        if link.kind != Kind.SEARCH:
            super().take(link)
            return
        fields = Fields(link.data, _("Link"), ("question", "rule", "things", *Sent._fields))
        sent = Sent.read(fields)
        slugs = [topic_at(it, self.under(sent)[1]).slug for it in fields.texts("things", 2)]
        named = rule(fields.text("rule")) if "rule" in fields else None
        self._present(Search(fields.text("question"), named, (*slugs, "", "")[:2]), sent)

    def open(self, thing: Rule | Scenario | Proof | Topic | None) -> None:
        """A rule that is followed becomes the answer."""
        if isinstance(thing, Rule):
            self._present(Search(rule=thing), self.sent)
        else:
            super().open(thing)

    def follow(self) -> None:
        """The same search under the new house rules."""
        self.finding = _find(self._search, *self.under(self.sent))
        super().follow()

    def _present(self, search: Search, sent: Sent | None = None) -> None:
        sent = sent or Sent()
        self.finding = _find(search, *self.under(sent))
        self._search, self.sent, self.opened, self.replay = search, sent, None, None

    def _pick(self, which: int, key: str) -> None:
        things = list(self._search.things)
        things[which] = key
        self._present(Search(things=tuple(things)), self.sent)

    def _found(self, ui: Controls, finding: Finding) -> Node:
        slip = _("Reading {typed} as {word}.")
        slips = (slip.format(typed=short(a), word=short(b)) for a, b in finding.respelled)
        pages = [self.page_button(ui, topic) for topic in finding.things]
        return (
            quiet(" ".join(slips)),
            div(".finding", aria_live="polite")[finding_html(finding, partial(self.link, ui))],
            row(bool(pages) and quiet(_("Look up:")), pages),
            self.shared(_("Copy a link to this answer"), _link(self._search), finding.things),
        )

    def _to_table(self, ui: Controls) -> Node:
        """The way to the editor: with the case, or with the things that were named."""
        if self._to_editor is None:
            return None
        if isinstance(self.replay, CaseReplay):
            case = self.replay.case
            change = partial(self._to_editor, case, _(case.title), MANUAL)
            return row(ui.button(_("Change this case"), change))
        if self.opened or self.replay or not (self.finding and self.finding.things):
            return None
        box = self.under(self.sent)[1]
        written = read_scenario(position_with(self.finding.things, box), _("Position"))
        set_up = partial(self._to_editor, written, "", box)
        return row(ui.button(_("Set up a table with these"), set_up))


def _find(search: Search, rulings: Rulings, box: Box) -> Finding | None:
    if search.rule:
        return finding_of(search.rule, rulings)
    if things := [*filter(None, map(topics_in(box).get, search.things))]:
        return find_things(things, rulings, box)
    return find(search.question, rulings.changed(), deck=box) if search.question else None


def _link(search: Search) -> Link:
    question, named, things = search
    data = {"question": question, "rule": named and named.name, "things": [*filter(None, things)]}
    return Link(Kind.SEARCH, data={key: it for key, it in data.items() if it})


def _examples() -> list[str]:
    return [_("Can the monster die?"), _("Does the vest stop Ameaça?"), _("Gárgula and bomb")]
