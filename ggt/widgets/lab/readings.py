"""Two readings side by side, and the group's own choice among them."""

from collections.abc import Callable
from contextlib import suppress

from ggt.analysis.compare import Comparison, Story, compare_story, example
from ggt.draw.readings import comparison_html, sheet_html
from ggt.draw.svg import escape
from ggt.errors import InputError
from ggt.files.house_rules import FILE_NAME, house_rules, house_rules_path, house_rules_text
from ggt.files.text import write_atomically
from ggt.rules.rulings import READINGS
from ggt.widgets.lab.surface import GAP, Part, chip, command, field, label, notice, row, select
from ggt.words.catalogue import _
from ggt.words.names import LONGEST_NAME
from ggt.words.rulebook import Rule


def _rule(switch: str) -> Rule:
    return Rule(f"ruling.{switch}")


class Readings(Part):
    """One story under our reading of a ruling, and under another."""

    def __init__(self) -> None:
        super().__init__()
        self._switch = "vest_covers"
        self._other = READINGS[self._switch][1]
        self._story: Story | None = None
        self._own = False
        self._watching: int | None = None
        self.paint()

    def _compare(self, switch: str, other: str) -> Comparison:
        story = self._story if self._own and self._story else example(switch, other)
        return compare_story(story, switch, READINGS[switch][0], other)

    @property
    def comparison(self) -> Comparison:
        """The comparison that is showing."""
        return self._compare(self._switch, self._other)

    def still(self) -> str:
        """The comparison."""
        return comparison_html(self.comparison)

    def html(self) -> str:
        """What to compare, then the two columns."""
        titles = {switch: _rule(switch).title for switch in READINGS}
        readings = _rule(self._switch).readings
        others = {key: readings[key].text for key in READINGS[self._switch][1:]}
        html = row(
            label(_("Ruling:")),
            select(_("Ruling"), titles, self._switch, "flip"),
            label(_("Moves:")),
            chip(_("An example"), "own", False, on=not self._own),
            chip(_("From the editor"), "own", True, on=self._own, enabled=self._story is not None),
        ) + row(
            label(_("Ours against:")),
            select(_("The other reading"), others, self._other, "flip", self._switch),
        )
        try:
            html += self.problem() + comparison_html(self.comparison)
        except InputError as error:
            return html + notice(str(error), "ggt-bad")
        watch = (_("Step through ours"), _("Step through the other"))
        return html + row(
            chip(it, "watch", n, on=n == self._watching) for n, it in enumerate(watch)
        )

    def _first_that_matters(self) -> tuple[str, str] | None:
        """The ruling and the reading under which the story parts soonest from ours."""
        partings = {}
        for switch, keys in READINGS.items():
            for key in keys[1:]:
                with suppress(InputError):  # the position is impossible under that reading
                    if (step := self._compare(switch, key).first_difference) is not None:
                        partings[switch, key] = step
        return min(partings, key=partings.__getitem__, default=None)

    @command
    def load(self, story: Story) -> None:
        """Take up the editor's position and moves."""
        self._story, self._own = story, True
        self.flip(*self._first_that_matters() or (self._switch, self._other))

    @command
    def flip(self, switch: str, reading: str = "") -> None:
        """Choose the ruling, and the reading to set against ours."""
        self._switch = switch
        self._other = reading or READINGS[switch][1]
        self._watching = None
        self.show_table(None)

    @command
    def own(self, wanted: bool) -> None:
        """Use the editor's moves, or the example."""
        self._own = wanted
        self.flip(self._switch, self._other)

    @command
    def watch(self, side: int) -> None:
        """Put one side's game on the table."""
        self._watching = side
        self.show_table(self.comparison.sides[side].game)


class HouseRules(Part):
    """The group's reading of each ruling."""

    def __init__(self, on_save: Callable[[], None]) -> None:
        super().__init__()
        self._on_save = on_save
        self._saved = self.saved_rulings()
        self._chosen = dict(self._saved)
        self._group, self._news = "", ""
        self.paint()

    def _reading(self, switch: str) -> str:
        return self._chosen.get(switch, READINGS[switch][0])

    def still(self) -> str:
        """Each ruling with the reading in force."""
        lines = (
            f"<li><b>{escape(_rule(switch).title)}</b>: "
            f"{escape(_rule(switch).readings[self._reading(switch)].text)}</li>"
            for switch in READINGS
        )
        return f"<ul>{''.join(lines)}</ul>"

    def html(self) -> str:
        """A line for each ruling, then saving and printing."""
        lines = []
        for switch, keys in READINGS.items():
            rule, css = _rule(switch), "changed" * (switch in self._chosen)
            options = {key: reading.text for key, reading in rule.readings.items()}
            options[keys[0]] += f" ({_('our ruling')})"
            choice = select(rule.title, options, self._reading(switch), "choose", switch, css=css)
            lines.append(f"<span>{escape(rule.title)}</span>{choice}")
        buttons = row(
            chip(_("Save our house rules"), "save", main=True),
            chip(_("Back to the course's rulings"), "reset", enabled=bool(self._chosen)),
            label(_("Not saved yet.") if self._chosen != self._saved else ""),
            GAP,
            field(_("Your group's name"), self._group, "name", more=f'maxlength="{LONGEST_NAME}"'),
            chip(_("Print the sheet"), "print_sheet"),
            chip(_("Download the sheet"), "download_sheet"),
        )
        messages = self.problem() + notice(self._news)
        return f'<div class="house">{"".join(lines)}</div>{buttons}{messages}'

    @command
    def choose(self, switch: str, reading: str) -> None:
        """Choose a reading."""
        self._news, self._chosen[switch] = "", reading
        if reading == READINGS[switch][0]:
            del self._chosen[switch]

    @command
    def reset(self) -> None:
        """Choose our reading of everything."""
        self._news, self._chosen = "", {}

    @command
    def name(self, group: str) -> None:
        """Name the group on the sheet."""
        self._group = group.strip()

    @command
    def save(self) -> None:
        """Write the house rules, unless that would replace a file that cannot be read."""
        house_rules()
        path = house_rules_path()
        with suppress(OSError):  # writing the file will say what is wrong
            path.parent.mkdir(exist_ok=True)
        write_atomically(path, house_rules_text(self._chosen), overwrite=True)
        self._saved = dict(self._chosen)
        self._news = _(
            "Saved as {file} in the course folder. The editor follows them now, and games and "
            "analyses the next time they are run. The lessons keep our rulings."
        ).format(file=FILE_NAME)
        self._on_save()

    @command
    def print_sheet(self) -> None:
        """Open the browser's print dialog on the sheet."""
        self.surface.send({"action": "print", "text": sheet_html(self._chosen, self._group)})

    @command
    def download_sheet(self) -> None:
        """Send the sheet to the browser as a page."""
        self.send_file(_("house-rules.html"), sheet_html(self._chosen, self._group))
