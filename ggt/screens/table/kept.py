"""A table whose game comes back after a reload."""

from functools import partial

from htpy import Node

from ggt.files.fields import Fields
from ggt.game import Game
from ggt.game.loading import loads
from ggt.game.save_writer import saved_text
from ggt.screens.controls import Confirmation, Controls, row
from ggt.screens.screen import Screen
from ggt.screens.table.table import Table
from ggt.screens.table.timeline import At, start_of
from ggt.screens.workspace import Workspace, caption_of
from ggt.words.catalogue import _


class KeptTable(Screen):
    """Shows what was last played under its name, in place of the game that it is given."""

    public = Table.public

    def __init__(self, table: Table, game: Game, at: At, name: str) -> None:
        super().__init__()
        self.table, self._given, self._at = table, game.copy(), at
        self._confirmation = Confirmation()
        self.show, self.on_change = self._show, table.on_change
        self._workspace = Workspace("tables", name, self._restore)
        self._workspace.come_back()
        table.on_change(lambda _game: self._keep())

    @property
    def game(self) -> Game:
        """A copy of the game at the position that is shown."""
        return self.table.game

    def body(self, ui: Controls) -> Node:
        """The table and, if its game is an earlier one, the way to leave that."""
        earlier = start_of(self.table.line.end) != start_of(self._given)
        ways = {_("Lose it"): self._leave}
        ask = partial(self._confirmation.ask, _("Lose the unsaved game?"), ways, _("Keep playing"))
        return (
            self._workspace.problem(),
            self.table.body(ui),
            row(earlier and ui.button(_("Deal a new game"), ask)),
            self._confirmation.body(ui),
            self._workspace.others(ui),
        )

    def still(self) -> Node:
        """The table's."""
        return self.table.still()

    def _show(self, game: Game, at: At = None) -> None:
        self.table.show(game, at)
        self.repaint()

    def _leave(self) -> None:
        self.table.show(self._given, self._at)
        self._keep()

    def _keep(self) -> None:
        line = self.table.line
        self._workspace.keep(game=saved_text(line.end), at=line.index, **caption_of(line.end))

    def _restore(self, fields: Fields) -> None:
        game = loads(fields.text("game").encode(errors="replace"), fields.place)
        self.table.show(start_of(game), "setup" if self._at == "setup" else None)
        self.table.go_on(game)
        self.table.line.go(fields.number("at", 0))
