"""The screens about rulings: two readings side by side, and a group's house rules."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial

from htpy import Node, b, br, div, em, h1, h2, html, li, meta, p, section, small, style, title, ul
from markupsafe import Markup

from ggt.course.guide import guide_html
from ggt.errors import InputError
from ggt.formats.files import decode
from ggt.formats.preferences import (
    HOUSE_RULES_FILE,
    house_rules_text,
    parse_house_rules,
    save_house_rules,
)
from ggt.formats.store import Record
from ggt.lab.editor_screen import Editor, Tool
from ggt.lab.readings import Comparison, Story, compare_story, example
from ggt.rules.box import BLANK_MONSTER, BLANK_TEEN, READINGS, Rulings
from ggt.rules.state import State
from ggt.text.card_text import character_name
from ggt.text.catalogue import _, language
from ggt.text.names import LONGEST_NAME, rulings_of, short
from ggt.text.narration import listed
from ggt.text.rulebook import Rule
from ggt.ui.controls import Controls, note, quiet, row
from ggt.ui.prose import SOFT, box_html, in_force_html, reason_text
from ggt.ui.screen import Screen
from ggt.ui.settings import Settings

SHARED_SHOWN = 6
PARTED_SHOWN = 8

_LINE = "1px solid rgba(128,128,128,0.4)"
_MARK = "background-color:rgba(255,193,7,0.28);padding:2px 6px;font-weight:bold"

_SHEET_STYLE = Markup("""
@page { margin: 14mm }
body { font: 10.5pt/1.35 Georgia, serif; color: #000; background: #fff; max-width: 46em;
  margin: 1em auto }
h1 { font-size: 18pt; margin: 0 } h2 { font-size: 11.5pt; margin: 0 } p { margin: 0.15em 0 }
section { break-inside: avoid; padding: 0.4em 0.7em; border-left: 4px solid #ccc; margin: 0.4em 0 }
section.changed { border-color: #000 } small { color: #444 }
""")


class Readings(Tool):
    """Our reading of a ruling beside another, on an example or on the editor's moves."""

    def __init__(self, editor: Editor, settings: Settings, from_editor: bool = False) -> None:
        super().__init__(editor, settings)
        settings.on_change = partial(setattr, self, "table", None)
        self._story: Story | None = None
        self._from_editor, self._picked = from_editor, False
        self._flip("vest_covers")

    @property
    def comparison(self) -> Comparison:
        """What is showing. Until the reader picks a ruling, it finds one that matters."""
        if self._from_editor and (story := self.editor.story()) != self._story:
            self._story = story
            if not self._picked:
                self._flip(*self._soonest_parting())
        return self._compare(self._switch, self._other)

    def _soonest_parting(self) -> tuple[str, str]:
        """The reading that is chosen if it parts from ours, or else the soonest to do so."""
        partings, chosen = {}, (self._switch, self._other)
        for switch, keys in READINGS.items():
            for key in keys[1:]:
                with suppress(InputError):  # the position is impossible under that reading
                    if (step := self._compare(switch, key).first_difference) is not None:
                        partings[switch, key] = (switch, key) != chosen, step
        return min(partings, key=partings.__getitem__, default=chosen)

    def still(self) -> Node:
        """The two readings side by side, without the controls."""
        return comparison_html(self.comparison)

    def body(self, ui: Controls) -> Node:
        """What to compare, then the two columns."""
        self.settings.catch_up()
        try:
            comparison = self.comparison
            labels = _("Step through ours"), _("Step through the other")
            games = zip(labels, (side.game for side in comparison.sides), strict=True)
            watch = row([ui.button(label, partial(self.watch, game)) for label, game in games])
            columns: Node = comparison_html(comparison), self._house_note(), watch
        except InputError as error:
            columns = note(str(error), "bad")
        titles = {switch: Rule(f"ruling.{switch}").title for switch in READINGS}
        readings = Rule(f"ruling.{self._switch}").readings
        others = {key: readings[key].text for key in READINGS[self._switch][1:]}
        sources = {False: _("An example"), True: _("The lab's table")}
        return div(".ggt-readings")[
            not self.holder and self.settings.trouble(ui),
            row(
                ui.select(_("Ruling:"), titles, self._switch, self._pick),
                ui.choice(_("Moves:"), sources, self._from_editor, self._use),
            ),
            ui.choice(
                _("Ours against:"),
                others,
                self._other,
                partial(self._pick, self._switch),
                "sentences",
            ),
            columns,
            self._from_editor and not self.holder and box_html(self.settings.own_box),
            self.table.body(ui) if self.table else None,
        ]

    def _house_note(self) -> Node:
        """What the house rules have to do with the comparison."""
        saved, told = self.settings.house_rules, []
        if key := saved.pop(self._switch, None):
            reading = Rule(f"ruling.{self._switch}", key).text
            told.append(_("Your group's reading of this one: {reading}").format(reading=reading))
        if saved and not self._from_editor:
            told.append(_("The examples leave your other house rules out."))
        return note(" ".join(told))

    def _compare(self, switch: str, other: str) -> Comparison:
        story = self._story if self._from_editor and self._story else example(switch, other)
        return compare_story(story, switch, READINGS[switch][0], other)

    def _pick(self, switch: str, reading: str = "") -> None:
        self._picked = True
        self._flip(switch, reading)

    def _flip(self, switch: str, reading: str = "") -> None:
        self._switch, self._other = switch, reading or READINGS[switch][1]
        self.table = None

    def _use(self, from_editor: bool) -> None:
        self._from_editor = from_editor
        self.table = None


def comparison_html(comparison: Comparison) -> Node:
    """Each reading with its evidence, what they share, and where they part."""
    rule = Rule(f"ruling.{comparison.ruling}")
    heads = [_head(rule, side.reading) for side in comparison.sides]
    shared = [str(step) for step in comparison.sides[0].steps[: comparison.first_difference]]
    if len(shared) > SHARED_SHOWN:
        shared = ["…", *shared[-SHARED_SHOWN:]]
    common = [div[_cast(comparison.sides[0].game.start)]]
    if shared:
        common.append(div[_("The same under both: {events}").format(events=" ".join(shared))])
    partings = [comparison.parting(side) for side in (0, 1)]
    titles = [rule.readings[side.reading].title for side in comparison.sides]
    why = _("Our ruling: {text} {reason}").format(text=rule.text, reason=reason_text(rule))
    return div(style="line-height:1.45;max-width:70em")[
        p(style="margin:6px 0")[b[comparison.verdict()]],
        _columns(heads),
        div(style=f"border-top:{_LINE};padding:6px 8px;opacity:0.8")[common],
        any(partings) and _columns(map(_parting, titles, partings)),
        p(style=f"margin:6px 0;{SOFT}")[why],
        in_force_html(comparison.sides[0].game.state.rulings, comparison.ruling),
    ]


def _cast(s: State) -> str:
    """Who holds the named characters, and who wears the vest."""
    told = []
    for seat, player, _slot in s.players:
        names = [
            character.name
            for character in s.characters[seat]
            if character.name not in (BLANK_TEEN, BLANK_MONSTER)
        ]
        if names:
            told.append(_("{player} has {names}.").format(player=player, names=listed(names)))
    if s.vest:
        wearer = character_name(s.at(s.vest).name)
        told.append(_("{name} wears the vest.").format(name=wearer))
    return " ".join(told)


def _head(rule: Rule, key: str) -> Node:
    reading = rule.readings[key]
    ours = key == next(iter(rule.readings)) and f" ({_('our ruling')})"
    evidence = _("Evidence: {evidence}").format(evidence=reading.evidence)
    return b[reading.text], ours, br, em[evidence]


def _parting(reading: str, lines: list[str]) -> Node:
    if not lines:
        return None
    rest = lines[1:PARTED_SHOWN] + ["…"] * (len(lines) > PARTED_SHOWN)
    return (
        div(style=SOFT)[reading],
        div(style=_MARK)[_("First difference: {event}").format(event=lines[0])],
        [div(style="padding:0 6px")[line] for line in rest],
    )


def _columns(cells: Iterable[Node]) -> Node:
    """Two columns, or one under the other where there is no room."""
    column = "display:inline-block;vertical-align:top;width:48%;min-width:17em;padding:6px 1%"
    return div(style=f"border-top:{_LINE}")[[div(style=column)[cell] for cell in cells]]


class HouseRules(Screen):
    """Where a group chooses, saves and prints its own readings."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        #: What the reader has chosen here since saving. Only that is written over what is saved.
        self._changes: dict[str, str] = {}
        self._record = Record("group")

    @property
    def _chosen(self) -> Rulings:
        return rulings_of(self.settings.house_rules | self._changes)

    @property
    def _group(self) -> str:
        return self._record.read(lambda fields: fields.text("name")) or ""

    def still(self) -> Node:
        """Each ruling with the reading in force."""
        rules = (Rule(f"ruling.{switch}", key) for switch, key in self._chosen._asdict().items())
        return ul[[li[b[rule.title], f": {rule.text}"] for rule in rules]]

    def body(self, ui: Controls) -> Node:
        """The readings of each ruling, then saving and printing."""
        choices = []
        for switch, chosen in self._chosen._asdict().items():
            rule = Rule(f"ruling.{switch}")
            options = {key: reading.text for key, reading in rule.readings.items()}
            options[READINGS[switch][0]] += f" ({_('our ruling')})"
            choose = partial(self._choose_one, switch)
            choices.append(ui.choice(rule.title, options, chosen, choose, "sentences"))
        reset = partial(self._choose, Rulings()) if self._chosen.changed() else None
        unsaved = self._chosen.changed() != self.settings.house_rules
        return div(".ggt-house-rules")[
            not self.holder and self.settings.trouble(ui),
            choices,
            div(".dock.row")[
                ui.button(_("Save our house rules"), self._save, "main"),
                unsaved and quiet(_("Not saved yet.")),
            ],
            row(
                ui.button(_("Back to the course's rulings"), reset),
                ui.button(_("Download them as a file"), self._download),
                ui.upload(_("Upload house rules"), self._upload),
            ),
            row(
                ui.field(_("Your group's name"), self._group, self._name, maxlength=LONGEST_NAME),
                ui.button(_("Print the sheet"), lambda: self.request(print=self._sheet())),
                ui.button(_("Download the sheet"), self._download_sheet),
            ),
            row(
                ui.button(_("Print the table guide"), lambda: self.request(print=self._guide())),
                ui.button(_("Download the guide"), self._download_guide),
                quiet(_("It has these rulings, and the characters of your box.")),
            ),
            note(self._record.problem, "bad"),
        ]

    def _choose_one(self, switch: str, reading: str) -> None:
        self._choose(self._chosen._replace(**{switch: reading}))

    def _choose(self, chosen: Rulings) -> None:
        saved = rulings_of(self.settings.house_rules)._asdict()
        self._changes = {
            key: reading for key, reading in chosen._asdict().items() if reading != saved[key]
        }

    def _name(self, group: str) -> None:
        self._record.update(name=group.strip()[:LONGEST_NAME] or None)

    def _sheet(self) -> str:
        return sheet_html(self._chosen.changed(), self._group)

    def _download_sheet(self) -> None:
        self.request(download=self._sheet(), name=_("house-rules.html"))

    def _guide(self) -> str:
        return guide_html(self.settings.box, self._chosen, self._group)

    def _download_guide(self) -> None:
        self.request(download=self._guide(), name=_("table-guide.html"))

    def _download(self) -> None:
        self.request(download=house_rules_text(self._chosen.changed()), name=HOUSE_RULES_FILE)

    def _upload(self, name: str, data: bytes) -> None:
        written = decode(data, name)
        try:
            self._choose(rulings_of(parse_house_rules(written, name)))
        except InputError:
            if re.search(r"^\W*(ruling|decis)\w*\s*[].=]", written, re.MULTILINE | re.IGNORECASE):
                raise  # it was meant as house rules, so its fault is worth naming
            text = _(
                "{file}: is not a file of house rules. Choose one like {usual}, downloaded here."
            )
            raise InputError(text.format(file=short(name), usual=HOUSE_RULES_FILE)) from None
        text = _("The readings of {file} are chosen above. Save them to play by them.")
        self.say(text.format(file=short(name)))

    def _save(self) -> None:
        told, self._changes = save_house_rules(self._changes), {}
        text = _(
            "Saved. The lab follows them now, a game against bots from its next deal, "
            "and the analyses when they next run. The lessons keep our rulings."
        )
        self.say(f"{text} {told}".strip())
        self.settings.on_saved()


def sheet_html(rulings: Mapping[str, str], group: str = "") -> str:
    """A whole page that lists the reading of every switch, with the group's own first."""
    heading = _("House rules of {group}").format(group=group) if group else _("House rules")
    chosen = {switch: rulings.get(switch, keys[0]) for switch, keys in READINGS.items()}
    own_first = sorted(chosen, key=lambda switch: chosen[switch] == READINGS[switch][0])
    intro = _("Ghouls, Ghosts and Teenagers: how we play where the manual can be read two ways.")
    head = meta(charset="utf-8"), title[heading], style[_SHEET_STYLE]
    sections = [_section(switch, chosen[switch]) for switch in own_first]
    return str(html(lang=language())[head, h1[heading], p[intro], sections])


def _section(switch: str, key: str) -> Node:
    rule = Rule(f"ruling.{switch}")
    changed = key != READINGS[switch][0]
    mark = _("this group's choice") if changed else _("the course's ruling")
    return section(class_=changed and "changed")[
        h2[rule.title, " ", small[f"({mark})"]],
        p[rule.readings[key].text],
        p[small[rule.readings[key].evidence]],
    ]
