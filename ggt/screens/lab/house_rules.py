"""The group's own reading of each ruling."""

from collections.abc import Callable
from functools import partial

from htpy import Node, b, div, li, ul

from ggt.draw.readings import sheet_html
from ggt.files import storage
from ggt.files.house_rules import FILE_NAME, house_rules, house_rules_text
from ggt.rules.rulings import READINGS
from ggt.screens.controls import Controls, note, quiet, row
from ggt.screens.lab.part import LabScreen
from ggt.words.catalogue import _
from ggt.words.names import LONGEST_NAME, rulings_of
from ggt.words.rulebook import Rule


class HouseRules(LabScreen):
    """Choose, save and print them."""

    def __init__(self, on_save: Callable[[], None]) -> None:
        super().__init__()
        self._on_save, self._group = on_save, ""
        self._saved = self._chosen = rulings_of(self.saved_rulings())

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
            choose = partial(self._choose, switch)
            choices.append(ui.choice(rule.title, options, chosen, choose, "sentences"))
        reset = (
            partial(setattr, self, "_chosen", rulings_of({})) if self._chosen.changed() else None
        )
        name = partial(setattr, self, "_group")
        return div(".ggt-house-rules")[
            note(self.unreadable, "bad"),
            choices,
            div(".dock.row")[
                ui.button(_("Save our house rules"), self._save, "main"),
                self._chosen != self._saved and quiet(_("Not saved yet.")),
            ],
            row(
                ui.button(_("Back to the course's rulings"), reset),
                ui.field(_("Your group's name"), self._group, name, maxlength=LONGEST_NAME),
                ui.button(_("Print the sheet"), lambda: self.request(print=self._sheet())),
                ui.button(_("Download the sheet"), self._download),
            ),
        ]

    def _choose(self, switch: str, reading: str) -> None:
        self._chosen = self._chosen._replace(**{switch: reading})

    def _sheet(self) -> str:
        return sheet_html(self._chosen.changed(), self._group.strip())

    def _download(self) -> None:
        self.request(download=self._sheet(), name=_("house-rules.html"))

    def _save(self) -> None:
        """Write the house rules, unless that would replace a file that cannot be read."""
        house_rules()
        storage.current().write(FILE_NAME, house_rules_text(self._chosen.changed()))
        self._saved, self.unreadable = self._chosen, ""
        text = _(
            "Saved as {file} in the course folder. The editor follows them now, and games and "
            "analyses the next time they are run. The lessons keep our rulings."
        )
        self.say(text.format(file=FILE_NAME))
        self._on_save()
