"""What the lab's screens share."""

from ggt.errors import InputError
from ggt.files.house_rules import house_rules
from ggt.screens.screen import Screen


class LabScreen(Screen):
    """One part of the lab."""

    #: What was wrong with the file of house rules when it was last read.
    unreadable = ""

    def saved_rulings(self) -> dict[str, str]:
        """The house rules. If their file cannot be read, ours stand in."""
        self.unreadable = ""
        try:
            return house_rules()
        except InputError as error:
            self.unreadable = str(error)
            return {}

    def come_into_view(self) -> None:
        """Show what another part has handed over."""
        self.repaint()
        self.request(scroll=True)
