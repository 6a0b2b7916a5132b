"""One story under our reading of a ruling, and under another."""

from contextlib import suppress
from functools import partial

from htpy import Node, div

from ggt.analysis.compare import Comparison, Story, compare_story, example
from ggt.draw.readings import box_html, comparison_html
from ggt.errors import InputError
from ggt.rules.box import Box
from ggt.rules.rulings import READINGS
from ggt.screens.controls import Controls, note, quiet, row
from ggt.screens.lab.part import LabScreen
from ggt.screens.table.table import Table
from ggt.words.catalogue import _
from ggt.words.rulebook import Rule


class Readings(LabScreen):
    """Two readings side by side."""

    def __init__(self, box: Box | None = None) -> None:
        super().__init__(box)
        self._story: Story | None = None
        self._own = False
        self._flip("vest_covers")

    @property
    def comparison(self) -> Comparison:
        """The comparison that is showing."""
        return self._compare(self._switch, self._other)

    def load(self, story: Story) -> None:
        """Take up the editor's moves, under the reading that parts soonest from ours."""
        self._story, self._own, partings = story, True, {}
        for switch, keys in READINGS.items():
            for key in keys[1:]:
                with suppress(InputError):  # the position is impossible under that reading
                    if (step := self._compare(switch, key).first_difference) is not None:
                        partings[switch, key] = step
        self._flip(*min(partings, key=partings.__getitem__, default=(self._switch, self._other)))

    def follow(self) -> None:
        """Put away the table, which was played under other readings."""
        self._flip(self._switch, self._other)

    def still(self) -> Node:
        """The comparison."""
        return comparison_html(self.comparison)

    def body(self, ui: Controls) -> Node:
        """What to compare, then the two columns."""
        titles = {switch: Rule(f"ruling.{switch}").title for switch in READINGS}
        readings = Rule(f"ruling.{self._switch}").readings
        others = {key: readings[key].text for key in READINGS[self._switch][1:]}
        from_editor = partial(self._use, True) if self._story else None
        choices = (
            self.trouble(ui),
            row(
                ui.select(_("Ruling:"), titles, self._switch, self._flip),
                row(
                    quiet(_("Moves:")),
                    ui.button(_("An example"), partial(self._use, False), on=not self._own),
                    ui.button(_("From the editor"), from_editor, on=self._own),
                ),
            ),
            ui.choice(
                _("Ours against:"),
                others,
                self._other,
                partial(self._flip, self._switch),
                "sentences",
            ),
        )
        try:
            columns = comparison_html(self.comparison)
        except InputError as error:
            return div(".ggt-readings")[choices, note(str(error), "bad")]
        sides = {0: _("Step through ours"), 1: _("Step through the other")}
        watch = ui.choice("", sides, self._watching, self._watch)
        return div(".ggt-readings")[
            choices,
            columns,
            self._house_note(),
            self._own and box_html(self.own_box),
            watch,
            self.table.body(ui) if self.table else None,
        ]

    def _house_note(self) -> Node:
        """What the house rules have to do with the comparison."""
        saved, told = self.saved_rulings(), []
        if key := saved.pop(self._switch, None):
            reading = Rule(f"ruling.{self._switch}", key).text
            told.append(_("Your group's reading of this one: {reading}").format(reading=reading))
        if saved and not self._own:
            told.append(_("The examples leave your other house rules out."))
        return note(" ".join(told))

    def _compare(self, switch: str, other: str) -> Comparison:
        story = self._story if self._own and self._story else example(switch, other)
        start = story.start.copy()
        if self._own:  # an example is made to show its ruling, which house rules could spoil
            start.rulings = self.rulings_for(start)
        return compare_story(story._replace(start=start), switch, READINGS[switch][0], other)

    def _flip(self, switch: str, reading: str = "") -> None:
        self._switch, self._other = switch, reading or READINGS[switch][1]
        self._watching: int | None = None
        self.table: Table | None = None

    def _use(self, own: bool) -> None:
        self._own = own
        self._flip(self._switch, self._other)

    def _watch(self, side: int) -> None:
        self._watching, self.table = side, Table(self.comparison.sides[side].game, at=0)
