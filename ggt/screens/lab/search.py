"""Find it: a question or two things in, and the rule out, with what shows it on the table."""

from collections.abc import Callable
from functools import partial

from htpy import Node, div, p

from ggt.analysis.probes.interactions import Proof
from ggt.draw.findings import finding_html
from ggt.files.scenarios import Scenario, read_scenario
from ggt.rules.rulings import Rulings
from ggt.screens.controls import Controls, quiet, row
from ggt.screens.lab.reference import Reader
from ggt.screens.proofs import CaseReplay
from ggt.search.finding import LONGEST_QUESTION, Finding, find, find_things, finding_of
from ggt.search.position import position_with
from ggt.search.topics import GROUPS, Topic, topics
from ggt.words.catalogue import _
from ggt.words.names import fold, rulings_of, short
from ggt.words.narration import listed
from ggt.words.rulebook import Rule


class Finder(Reader):
    """The search box and what it found."""

    def __init__(self, to_editor: Callable[[Scenario, str], None]) -> None:
        super().__init__()
        self._to_editor = to_editor
        self.ask("")

    def still(self) -> Node:
        """What the box is for."""
        text = _("A search box, for questions such as {examples}.")
        return p[text.format(examples=listed(map(short, _examples())))]

    def body(self, ui: Controls) -> Node:
        """The box, the two lists, and the finding or a page that it led to."""
        label, limit = _("Ask in English or Portuguese"), LONGEST_QUESTION
        order = sorted(topics().values(), key=lambda it: ([*GROUPS].index(it.group), fold(it.name)))
        options = {"": "…"} | {topic.key: topic.name for topic in order}
        lists = [
            ui.select(name, options, self._picked[which], partial(self._pick, which))
            for which, name in enumerate((_("First thing"), _("Second thing")))
        ]
        if self.opened:
            shown = self.page_body(ui, _("← Back to the answer"))
        elif self.finding:
            shown = self._found(ui, self.finding)
        else:
            shown = row(
                quiet(_("Try:")), [ui.button(it, partial(self.ask, it)) for it in _examples()]
            )
        return div(".ggt-search")[
            self.trouble(ui),
            ui.question(label, self.question, self.ask, _("Search"), maxlength=limit),
            not (self.question and self.finding and self.finding.answer)
            and row(quiet(_("Or pick two things:")), lists),
            shown,
            self.replayed(ui),
            self._to_table(ui),
        ]

    def ask(self, question: str) -> None:
        """Search for a question. An empty one clears the page."""
        asked = question.strip()
        self._present(asked, ["", ""], partial(_find, asked) if asked else None)

    def open(self, thing: Rule | Scenario | Proof | Topic | None) -> None:
        """A rule that is followed becomes the answer."""
        if isinstance(thing, Rule):
            self._present(thing.title, ["", ""], partial(finding_of, thing))
        else:
            super().open(thing)

    def follow(self) -> None:
        """The same search under the new house rules."""
        self.finding = self._search(rulings_of(self.saved_rulings())) if self._search else None
        super().follow()

    def _present(
        self, question: str, picked: list[str], search: Callable[[Rulings], Finding] | None
    ) -> None:
        self.question, self._picked, self._search, self.opened = question, picked, search, None
        self.follow()

    def _pick(self, which: int, key: str) -> None:
        picked = [key if number == which else it for number, it in enumerate(self._picked)]
        keys = [*filter(None, picked)]
        self._present("", picked, partial(find_things, keys) if keys else None)

    def _found(self, ui: Controls, finding: Finding) -> Node:
        slip = _("Reading {typed} as {word}.")
        slips = (slip.format(typed=short(a), word=short(b)) for a, b in finding.respelled)
        pages = [self.page_button(ui, topic) for topic in finding.things]
        return (
            quiet(" ".join(slips)),
            div(".finding", aria_live="polite")[finding_html(finding, partial(self.link, ui))],
            row(bool(pages) and quiet(_("Look up:")), pages),
        )

    def _to_table(self, ui: Controls) -> Node:
        """The way to the editor: with the case, or with the things that were named."""
        if isinstance(self.replay, CaseReplay):
            case = self.replay.case
            change = partial(self._to_editor, case, _(case.title))
            return row(ui.button(_("Change this case"), change))
        if self.opened or self.replay or not (self.finding and self.finding.things):
            return None
        written = read_scenario(position_with(self.finding.things), _("Position"))
        return row(ui.button(_("Set up a table with these"), partial(self._to_editor, written, "")))


def _find(question: str, rulings: Rulings) -> Finding:
    return find(question, rulings.changed())


def _examples() -> list[str]:
    return [_("Can the monster die?"), _("Does the vest stop Ameaça?"), _("Gárgula and bomb")]
