"""What every screen that plays by the house rules shares."""

from collections.abc import Callable

from htpy import Node

from ggt.files.house_rules import save_house_rules, watched_house_rules
from ggt.screens.controls import Controls, note, row
from ggt.screens.screen import Screen
from ggt.words.catalogue import _


class HouseScreen(Screen):
    """Follows the house rules: at once if it is told to `catch_up`, else at its next page."""

    def __init__(self) -> None:
        super().__init__()
        #: Called after this screen has written the house rules.
        self.on_house_rules: Callable[[], object] = lambda: None
        self._repaired = ""
        self._house = watched_house_rules()
        self._followed = self.saved_rulings()

    def saved_rulings(self) -> dict[str, str]:
        """The house rules, as far as their file can be read."""
        return dict(self._house().readings)

    @property
    def unreadable(self) -> str:
        """What is wrong with the file of house rules, if anything is."""
        return self._house().problem

    def trouble(self, ui: Controls) -> Node:
        """What is wrong with the file, and the button that repairs it."""
        repair = self._house().damaged and row(ui.button(_("Repair the file"), self._repair))
        return note(self.unreadable and (self.unreadable, repair), "bad") or note(
            self._repaired, "good"
        )

    def follow(self) -> None:
        """Work out again whatever rests on the house rules, which have changed."""

    def catch_up(self) -> None:
        """Follow the house rules if they have changed."""
        if (saved := self.saved_rulings()) != self._followed:
            self._followed = saved
            self.follow()

    def render(self) -> str:
        """The next page, under the house rules as they are now."""
        self.catch_up()
        return super().render()

    def _repair(self) -> None:
        self._repaired = save_house_rules({})
        self.on_house_rules()
