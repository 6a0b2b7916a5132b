"""Find it: a question or two things in, and the answer out, with its case on the table."""

from collections.abc import Callable

from ggt.cases.casebook import tag_name
from ggt.cases.scenario import start
from ggt.cases.search import LONGEST_QUESTION, Finding, find, find_things, finding_of
from ggt.cases.search.position import position_with
from ggt.cases.search.words import things
from ggt.draw.findings import finding_html
from ggt.draw.svg import escape
from ggt.files.scenarios import Scenario, read_scenario
from ggt.rules.manual import MANUAL
from ggt.widgets.lab.surface import Part, chip, command, control, field, label, notice, row, select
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


class Finder(Part):
    """The search box and what it found."""

    def __init__(self, to_editor: Callable[[Scenario, str], None]) -> None:
        super().__init__()
        self._to_editor = to_editor
        self._question, self._picked = "", ["", ""]
        self.finding: Finding | None = None
        self.paint()

    @staticmethod
    def _examples() -> list[str]:
        return [_("Can the monster die?"), _("Does the vest stop Ameaça?"), _("Gárgula and bomb")]

    def still(self) -> str:
        """What the box is for."""
        text = _("A search box, for questions such as {examples}.")
        return f"<p>{escape(text.format(examples=listed(map(short, self._examples()))))}</p>"

    def html(self) -> str:
        """The box, the two lists, and the finding."""
        limits = f'class="ask" data-enter maxlength="{LONGEST_QUESTION}"'
        box = field(_("Ask in English or Portuguese"), self._question, "ask", more=limits)
        button = control(escape(_("Search")), ["ask"], "chip main", more='data-with=".ask"')
        keys = sorted(
            things(),
            key=lambda it: (it in MANUAL.monsters, it in MANUAL.teens, fold(thing_name(it))),
        )
        options = {"": "…"} | {key: thing_name(key) for key in keys}
        names = (_("First thing"), _("Second thing"))
        lists = [select(it, options, self._picked[n], "pick", n) for n, it in enumerate(names)]
        html = row(box, button) + row(label(_("Or pick two things:")), lists) + self.problem()
        if self.finding is None:
            return html + row(label(_("Try:")), (chip(it, "ask", it) for it in self._examples()))
        return html + self._found(self.finding)

    def _found(self, finding: Finding) -> str:
        slip = _("Reading {typed} as {word}.")
        slips = (slip.format(typed=short(a), word=short(b)) for a, b in finding.respelled)
        html = f'<div class="ggt-soft">{escape(" ".join(slips))}</div>'
        html += f'<div class="finding">{finding_html(finding)}</div>{self._house_rules(finding)}'
        if finding.related:
            closest = _("The closest rules and cases. See if one of them settles it:")
            heading = _("See also:") if finding.answer else closest
            links = [
                control(_teaser(source, whole=not finding.answer), ["follow", index], "line")
                for index, source in enumerate(finding.related[: 3 if finding.answer else None])
            ]
            html += f'<div class="ggt-soft">{escape(heading)}</div>{"".join(links)}'
        if finding.case:
            title = _("On the table: {title}. Step through it with Forward.")
            shown = label(title.format(title=_(finding.case.title).rstrip(".?")))
            html += row(shown, chip(_("Change this case"), "edit"))
        elif finding.things:
            names = listed(thing_name(thing.key) for thing in finding.things)
            html += row(
                chip(_("Set up a table with {names}").format(names=names), "edit", main=True)
            )
        return html

    def _house_rules(self, finding: Finding) -> str:
        """Answers follow our rulings, so say where the group has chosen another."""
        chosen = {f"ruling.{switch}": key for switch, key in self.saved_rulings().items()}
        text = _("Your house rules read this differently: {reading}")
        readings = [it.readings[chosen[it.name]].text for it in finding.rules if it.name in chosen]
        return notice(" ".join(text.format(reading=reading) for reading in readings))

    def _present(self, finding: Finding | None) -> None:
        self.finding, game = finding, None
        if finding and finding.case:
            game = start(finding.case)
            game.script(*finding.case.moves)
        self.paint()  # the answer need not wait for the table
        self.show_table(game)

    @command
    def ask(self, question: str) -> None:
        """Search for a question."""
        self._question, self._picked = question, ["", ""]
        self._present(find(question) if question.strip() else None)

    @command
    def pick(self, which: int, key: str) -> None:
        """Search for the things in the two lists."""
        self._question, self._picked[which] = "", key
        keys = [it for it in self._picked if it]
        self._present(find_things(*keys) if keys else None)

    @command
    def follow(self, index: int) -> None:
        """Show one of the related cases or rules, as the answer to its own question."""
        if self.finding and index < len(self.finding.related):
            source = self.finding.related[index]
            self._question, self._picked = _heading(source), ["", ""]
            self._present(finding_of(source))

    @command
    def edit(self) -> None:
        """Send the case, or a position with the things that were named, to the editor."""
        if self.finding and self.finding.case:
            self._to_editor(self.finding.case, _(self.finding.case.title))
        elif self.finding:
            self._to_editor(read_scenario(position_with(self.finding.things), _("Position")), "")


def _heading(source: Scenario | Rule) -> str:
    return source.title if isinstance(source, Rule) else _(source.question)


def _teaser(source: Scenario | Rule, whole: bool) -> str:
    """A link to a case or a rule. A rule is true as it stands, so it may be quoted as well."""
    link = f'<span class="link">{escape(_heading(source))}</span>'
    return f"{link} · {escape(str(source))}" if whole and isinstance(source, Rule) else link
