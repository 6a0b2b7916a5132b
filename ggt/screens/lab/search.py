"""Find it: a question or two things in, and the rule out, with what shows it on the table."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from htpy import Node, div, p

from ggt.analysis.probes.interactions import Proof
from ggt.draw.findings import finding_html
from ggt.files.fields import Fields
from ggt.files.links import Kind, Link
from ggt.files.scenarios import Scenario, read_scenario
from ggt.rules.rulings import Rulings
from ggt.screens.controls import Controls, quiet, row
from ggt.screens.lab.part import SentRulings
from ggt.screens.lab.reference import Reader, sent_in
from ggt.screens.proofs import CaseReplay
from ggt.search.finding import LONGEST_QUESTION, Finding, find, find_things, finding_of
from ggt.search.pages import topic_at
from ggt.search.position import position_with
from ggt.search.topics import GROUPS, Topic, topics
from ggt.words.catalogue import _
from ggt.words.names import fold, rulings_of, short
from ggt.words.narration import listed
from ggt.words.rulebook import Rule, rule


class Search(NamedTuple):
    """What was asked for: a question, a rule, or the things that were picked from two lists."""

    question: str = ""
    rule: Rule | None = None
    things: tuple[Topic | None, ...] = (None, None)


class Finder(Reader):
    """The search box and what it found."""

    def __init__(self, to_editor: Callable[[Scenario, str], None] | None = None) -> None:
        super().__init__()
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
        order = sorted(topics().values(), key=lambda it: ([*GROUPS].index(it.group), fold(it.name)))
        options = {"": "…"} | {topic.key: topic.name for topic in order}
        picked, notices = [it.key if it else "" for it in self._search.things], self.notices(ui)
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
        fields = Fields(link.data, _("Link"), ("question", "rule", "things", "rulings"))
        things = [*map(topic_at, fields.texts("things", 2)), None, None][:2]
        named = rule(fields.text("rule")) if "rule" in fields else None
        self._present(Search(fields.text("question"), named, tuple(things)), sent_in(fields))

    def open(self, thing: Rule | Scenario | Proof | Topic | None) -> None:
        """A rule that is followed becomes the answer."""
        if isinstance(thing, Rule):
            self._present(Search(rule=thing), self.sent)
        else:
            super().open(thing)

    def follow(self) -> None:
        """The same search under the new house rules."""
        self.finding = _find(self._search, self.rulings)
        super().follow()

    def _present(self, search: Search, sent: SentRulings | None = None) -> None:
        self.finding = _find(search, sent or rulings_of(self.saved_rulings()))
        self._search, self.sent, self.opened, self.replay = search, sent, None, None

    def _pick(self, which: int, key: str) -> None:
        things = list(self._search.things)
        things[which] = topics().get(key)
        self._present(Search(things=tuple(things)))

    def _found(self, ui: Controls, finding: Finding) -> Node:
        slip = _("Reading {typed} as {word}.")
        slips = (slip.format(typed=short(a), word=short(b)) for a, b in finding.respelled)
        pages = [self.page_button(ui, topic) for topic in finding.things]
        return (
            quiet(" ".join(slips)),
            div(".finding", aria_live="polite")[finding_html(finding, partial(self.link, ui))],
            row(bool(pages) and quiet(_("Look up:")), pages),
            self.shared(_("Copy a link to this answer"), Kind.SEARCH, **_written(self._search)),
        )

    def _to_table(self, ui: Controls) -> Node:
        """The way to the editor: with the case, or with the things that were named."""
        if self._to_editor is None:
            return None
        if isinstance(self.replay, CaseReplay):
            case = self.replay.case
            change = partial(self._to_editor, case, _(case.title))
            return row(ui.button(_("Change this case"), change))
        if self.opened or self.replay or not (self.finding and self.finding.things):
            return None
        written = read_scenario(position_with(self.finding.things), _("Position"))
        return row(ui.button(_("Set up a table with these"), partial(self._to_editor, written, "")))


def _find(search: Search, rulings: Rulings) -> Finding | None:
    if search.rule:
        return finding_of(search.rule, rulings)
    if keys := [it.key for it in search.things if it]:
        return find_things(keys, rulings)
    return find(search.question, rulings.changed()) if search.question else None


def _written(search: Search) -> dict[str, Any]:
    """A search as a link holds it."""
    question, named, things = search
    slugs = [it.slug for it in things if it]
    return {"question": question or None, "rule": named and named.name, "things": slugs or None}


def _examples() -> list[str]:
    return [_("Can the monster die?"), _("Does the vest stop Ameaça?"), _("Gárgula and bomb")]
