"""Find it: a question or two things in, and the answer out, with its case on the table."""

from collections.abc import Callable
from functools import partial

from htpy import Node, div, p, span

from ggt.cases.casebook import tag_name
from ggt.cases.scenario import start
from ggt.cases.search import LONGEST_QUESTION, Finding, find, find_things, finding_of
from ggt.cases.search.position import position_with
from ggt.cases.search.words import things
from ggt.draw.findings import finding_html
from ggt.files.scenarios import Scenario, read_scenario
from ggt.rules.manual import MANUAL
from ggt.screens.controls import Controls, note, quiet, row
from ggt.screens.lab.part import LabScreen
from ggt.screens.table.table import Table
from ggt.words.cards import effect_name, timing_name
from ggt.words.catalogue import _
from ggt.words.names import fold, short
from ggt.words.narration import listed
from ggt.words.rulebook import Rule


def thing_name(key: str) -> str:
    """A thing of the vocabulary, as a reader sees it."""
    own = {
        "monster": _("The monster"),
        "piercing": _("Piercing kills"),
        "strong": _("Strong Paralysis"),
        "pile": _("The pile"),
        "joker": effect_name("joker"),
        "quick": timing_name("quick"),
        "visible": timing_name("visible"),
    }
    return own.get(key) or tag_name(key)


class Finder(LabScreen):
    """The search box and what it found."""

    def __init__(self, to_editor: Callable[[Scenario, str], None]) -> None:
        super().__init__()
        self._to_editor = to_editor
        self._ask("")

    def still(self) -> Node:
        """What the box is for."""
        text = _("A search box, for questions such as {examples}.")
        return p[text.format(examples=listed(map(short, _examples())))]

    def body(self, ui: Controls) -> Node:
        """The box, the two lists, and the finding."""
        label, limit = _("Ask in English or Portuguese"), LONGEST_QUESTION
        keys = sorted(
            things(),
            key=lambda it: (it in MANUAL.monsters, it in MANUAL.teens, fold(thing_name(it))),
        )
        options = {"": "…"} | {key: thing_name(key) for key in keys}
        lists = [
            ui.select(name, options, self._picked[which], partial(self._pick, which))
            for which, name in enumerate((_("First thing"), _("Second thing")))
        ]
        return div(".ggt-search")[
            ui.question(label, self._question, self._ask, _("Search"), maxlength=limit),
            row(quiet(_("Or pick two things:")), lists),
            self._found(ui, self.finding)
            if self.finding
            else row(
                quiet(_("Try:")), [ui.button(it, partial(self._ask, it)) for it in _examples()]
            ),
        ]

    def _found(self, ui: Controls, finding: Finding) -> Node:
        slip = _("Reading {typed} as {word}.")
        slips = (slip.format(typed=short(a), word=short(b)) for a, b in finding.respelled)
        closest = _("The closest rules and cases. See if one of them settles it:")
        related = [
            ui.pressable(_heading(it), partial(self._follow, it), class_="line")[
                _teaser(it, whole=not finding.answer)
            ]
            for it in finding.related[: 3 if finding.answer else None]
        ]
        return (
            quiet(" ".join(slips)),
            div(".finding", aria_live="polite")[finding_html(finding), self._house_rules(finding)],
            div[bool(related) and quiet(_("See also:") if finding.answer else closest), related],
            self._to_table(ui, finding),
            self.table.body(ui) if self.table else None,
        )

    def _to_table(self, ui: Controls, finding: Finding) -> Node:
        """The way to the editor: with the case, or with the things that were named."""
        if case := finding.case:
            title = _("On the table: {title}. Step through it with Forward.")
            change = ui.button(_("Change this case"), partial(self._to_editor, case, _(case.title)))
            return row(quiet(title.format(title=_(case.title).rstrip(".?"))), change)
        if not finding.things:
            return None
        names = listed(thing_name(thing.key) for thing in finding.things)
        written = read_scenario(position_with(finding.things), _("Position"))
        label = _("Set up a table with {names}").format(names=names)
        return row(ui.button(label, partial(self._to_editor, written, ""), "main"))

    def _house_rules(self, finding: Finding) -> Node:
        """Answers follow our rulings, so say where the group has chosen another."""
        chosen = {f"ruling.{switch}": key for switch, key in self.saved_rulings().items()}
        text = _("Your house rules read this differently: {reading}")
        readings = [it.readings[chosen[it.name]].text for it in finding.rules if it.name in chosen]
        return note(
            " ".join(text.format(reading=reading) for reading in readings) or self.unreadable
        )

    def _present(self, question: str, picked: list[str], finding: Finding | None) -> None:
        self._question, self._picked, self.finding = question, picked, finding
        self.table: Table | None = None
        if finding and finding.case:
            game = start(finding.case)
            game.script(*finding.case.moves)
            self.table = Table(game, at=0)

    def _ask(self, question: str) -> None:
        self._present(question, ["", ""], find(question) if question.strip() else None)

    def _pick(self, which: int, key: str) -> None:
        picked = [key if number == which else it for number, it in enumerate(self._picked)]
        self._present("", picked, find_things(*filter(None, picked)) if any(picked) else None)

    def _follow(self, source: Scenario | Rule) -> None:
        """Show one of the related cases or rules, as the answer to its own question."""
        self._present(_heading(source), ["", ""], finding_of(source))


def _examples() -> list[str]:
    return [_("Can the monster die?"), _("Does the vest stop Ameaça?"), _("Gárgula and bomb")]


def _heading(source: Scenario | Rule) -> str:
    return source.title if isinstance(source, Rule) else _(source.question)


def _teaser(source: Scenario | Rule, whole: bool) -> Node:
    """A link to a case or a rule. A rule is true as it stands, so it may be quoted as well."""
    return span(".link")[_heading(source)], whole and isinstance(source, Rule) and f" · {source}"
