"""What the lab's screens share."""

from ggt.rules.rulings import Rulings
from ggt.rules.state import State
from ggt.screens.house import HouseScreen
from ggt.words.names import rulings_of


class LabScreen(HouseScreen):
    """One part of the lab."""

    def rulings_for(self, position: State) -> Rulings:
        """The house rules, except where a position has a reading of its own."""
        return rulings_of(self.saved_rulings() | position.rulings.changed())

    def come_into_view(self) -> None:
        """Show what another part has handed over."""
        self.repaint()
        self.request(scroll=True)
