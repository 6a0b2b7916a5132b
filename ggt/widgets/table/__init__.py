"""The table: a game to look at, click on and step through."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ggt.draw.display import log_html
from ggt.draw.svg import escape, img
from ggt.draw.table import title
from ggt.errors import InputError
from ggt.game import Game
from ggt.rules.events import Event
from ggt.widgets.base import Panel
from ggt.widgets.table.controls import At, Controls
from ggt.widgets.table.timeline import Bot
from ggt.words.catalogue import _
from ggt.words.names import seat_of, short
from ggt.words.prompts import waiting_text

__all__ = ["Table", "table"]

_HERE = Path(__file__).parent


class Screen(anywidget.AnyWidget):
    """Shows HTML, and sends back each click with the number of the picture that it was made on."""

    _esm = (_HERE / "table.js").read_text(encoding="utf-8")
    _css = (_HERE / "table.css").read_text(encoding="utf-8")

    picture = traitlets.Dict().tag(sync=True)


class Table(Panel):
    """A game on the table. Get one from `table`."""

    def __init__(self, game: Game, seat: int | None, at: At, bots: Mapping[int, Bot]) -> None:
        self._seat, self._bots = seat, bots
        self._controls = Controls(game, seat, at, bots)
        self._callbacks: list[Callable[[Game], object]] = []
        self._number = 0
        self._screen = Screen()
        super().__init__([self._screen])
        self._screen.on_msg(self._receive)
        self._paint()

    @property
    def game(self) -> Game:
        """A copy of the game at the position that is shown."""
        return self._controls.line.frame.game.copy()

    def show(self, game: Game, at: At = None) -> None:
        """Put another game on the table. This does not call the `on_change` callbacks."""
        _check_game(game)
        for seat in (self._seat, *self._bots):
            if seat is not None:
                seat_of(seat, game.players)
        self._controls = Controls(game, self._seat, at, self._bots)
        self._paint()

    def rewind(self, wanted: Callable[[Event], bool]) -> None:
        """Go back to the last step that has such an event, if any. For ggt's own widgets."""
        self._controls.line.rewind(wanted)
        self._paint()

    def on_change(self, callback: Callable[[Game], object]) -> None:
        """Have a function called with the game whenever the reader changes the position."""
        self._callbacks.append(callback)

    def still(self) -> str:
        """The position and its last step, for a notebook that has not been run."""
        picture, events = self._controls.still()
        view = self._controls.view
        beside = log_html(events) if events else ""
        if view.waiting:
            beside += f"<p><b>{escape(waiting_text(view.waiting[0]))}</b></p>"
        return img(picture, title(view)) + beside

    def _receive(self, screen: Screen, message: dict[str, Any], buffers: object) -> None:
        if message.get("picture") == self._number:
            self.guard(self._click)(str(message.get("key")))

    def _click(self, key: str) -> None:
        before = self._controls.line.frame.game
        try:
            self._controls.click(key)
        finally:
            self._paint()
        if self._controls.line.frame.game is not before:
            for callback in self._callbacks:
                callback(self.game)

    def _paint(self) -> None:
        html = self._controls.paint()
        self._number += 1
        self._screen.picture = {"number": self._number, "html": html}


def table(
    game: Game,
    seat: int | str | None = None,
    *,
    at: At = None,
    bots: Mapping[int, Bot] | Mapping[str, Bot] | None = None,
) -> Table:
    """Put a copy of a game on a table that can be clicked.

    Args:
        game: The game. Its history is the line that Back and Forward step along.
        seat: The player, by name or number, whose eyes are used. Left out, the referee's.
        at: Where to open: after that many steps, at the "setup" or, left out, at the end.
        bots: For each seat that plays itself, a function from its view to its move. The table
            then stays with `seat` until the game is over.
    """
    _check_game(game)
    if not isinstance(bots, Mapping | None) or not all(map(callable, (bots or {}).values())):
        message = _("bots maps each seat to a function from a view to a move, not {value}.")
        raise InputError(message.format(value=short(bots)))
    players = {seat_of(who, game.players): bot for who, bot in (bots or {}).items()}
    return Table(game, None if seat is None else seat_of(seat, game.players), at, players)


def _check_game(game: object) -> None:
    if not isinstance(game, Game):
        message = _("A table shows a game from new_game or scenario, not {value}.")
        raise InputError(message.format(value=short(game)))
