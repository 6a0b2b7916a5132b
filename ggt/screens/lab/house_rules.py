"""The group's own reading of each ruling."""

import re
from functools import partial

from htpy import Node, b, div, li, ul

from ggt.draw.guide import guide_html
from ggt.draw.readings import sheet_html
from ggt.errors import InputError
from ggt.files.house_rules import FILE_NAME, house_rules_text, parse_house_rules, save_house_rules
from ggt.files.store import Record
from ggt.files.text import decode
from ggt.rules.box import Box
from ggt.rules.rulings import READINGS, Rulings
from ggt.screens.controls import Controls, note, quiet, row
from ggt.screens.lab.part import LabScreen
from ggt.words.catalogue import _
from ggt.words.names import LONGEST_NAME, rulings_of, short
from ggt.words.rulebook import Rule


class HouseRules(LabScreen):
    """Choose, save and print them."""

    def __init__(self, box: Box | None = None) -> None:
        super().__init__(box)
        #: What the reader has chosen here since saving. Only that is written over what is saved.
        self._changes: dict[str, str] = {}
        self._record = Record("group")

    @property
    def _chosen(self) -> Rulings:
        return rulings_of(self.saved_rulings() | self._changes)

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
        unsaved = self._chosen.changed() != self.saved_rulings()
        return div(".ggt-house-rules")[
            self.trouble(ui),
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
        saved = rulings_of(self.saved_rulings())._asdict()
        self._changes = {key: it for key, it in chosen._asdict().items() if it != saved[key]}

    def _name(self, group: str) -> None:
        self._record.update(name=group.strip()[:LONGEST_NAME] or None)

    def _sheet(self) -> str:
        return sheet_html(self._chosen.changed(), self._group)

    def _download_sheet(self) -> None:
        self.request(download=self._sheet(), name=_("house-rules.html"))

    def _guide(self) -> str:
        return guide_html(self.box, self._chosen, self._group)

    def _download_guide(self) -> None:
        self.request(download=self._guide(), name=_("table-guide.html"))

    def _download(self) -> None:
        self.request(download=house_rules_text(self._chosen.changed()), name=FILE_NAME)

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
            raise InputError(text.format(file=short(name), usual=FILE_NAME)) from None
        text = _("The readings of {file} are chosen above. Save them to play by them.")
        self.say(text.format(file=short(name)))

    def _save(self) -> None:
        told, self._changes = save_house_rules(self._changes), {}
        text = _(
            "Saved. The lab follows them now, a game against bots from its next deal, "
            "and the analyses when they next run. The lessons keep our rulings."
        )
        self.say(f"{text} {told}".strip())
        self.on_house_rules()
