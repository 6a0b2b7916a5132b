"""Several games on one table, chosen by clicking."""

from collections.abc import Mapping
from functools import partial
from typing import Literal

from ggt.draw.svg import escape
from ggt.errors import InputError
from ggt.game import Game
from ggt.widgets import exercise_parts as parts
from ggt.widgets.base import Panel
from ggt.widgets.table import table
from ggt.words.catalogue import _

At = int | Literal["setup"] | None


def pick(games: Mapping[str, Game], *, at: At = None) -> "Picker":
    """A table with a button for each game. `at` is where each opens, as for `ggt.table`."""
    given = games.values() if isinstance(games, Mapping) else ()
    if not given or not all(isinstance(game, Game) for game in given):
        raise InputError(_("Give the games as a dict, from each button's label to its game."))
    return Picker({str(label): game.copy() for label, game in games.items()}, at)


class Picker(Panel):
    """A row of buttons over a table."""

    def __init__(self, games: dict[str, Game], at: At) -> None:
        super().__init__()
        self.add_class("ggt-picker")
        self._games, self._at = games, at
        self.buttons = {
            label: parts.button(label, partial(self.choose, label), self) for label in games
        }
        first = next(iter(games))
        self.buttons[first].button_style = "primary"
        self.table = table(games[first], at=at)
        self.children = (parts.row(self.buttons.values()), self.table)

    def choose(self, label: str) -> None:
        """Put one of the games on the table."""
        for each, button in self.buttons.items():
            button.button_style = "primary" if each == label else ""
        self.table.show(self._games[label], at=self._at)

    def still(self) -> str:
        """The labels, and the table."""
        return f"<p>{escape(' | '.join(self._games))}</p>{self.table.still()}"
