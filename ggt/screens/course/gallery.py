"""Several games on one table, chosen by clicking."""

from htpy import Node, div, p

from ggt.game import Game
from ggt.screens.controls import Controls
from ggt.screens.screen import Screen
from ggt.screens.table.table import Table
from ggt.screens.table.timeline import At


class Gallery(Screen):
    """A row of buttons over a table."""

    def __init__(self, games: dict[str, Game], at: At) -> None:
        super().__init__()
        self._games, self._at, self._chosen = games, at, next(iter(games))
        self.table = Table(games[self._chosen], at=at)

    def body(self, ui: Controls) -> Node:
        """The buttons and the table."""
        labels = ui.choice("", {it: it for it in self._games}, self._chosen, self._choose)
        return div(".ggt-gallery")[labels, self.table.body(ui)]

    def still(self) -> Node:
        """The labels, and the table."""
        return p[" | ".join(self._games)], self.table.still()

    def _choose(self, label: str) -> None:
        self.table.show(self._games[label], at=self._at)
        self._chosen = label
