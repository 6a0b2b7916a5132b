"""The reader's saved games: saving, resuming, deleting, downloading and uploading them."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from htpy import Node, div

from ggt.errors import InputError
from ggt.formats.save_files import LARGEST_SAVE
from ggt.formats.store import Watched, newest_first
from ggt.game.game import Game
from ggt.game.saving import loads, saved_text
from ggt.text.catalogue import _
from ggt.text.names import short
from ggt.ui.autosave import date_text
from ggt.ui.controls import Confirmation, Controls, row
from ggt.ui.screen import Screen

FOLDER_NAME, SUFFIX = "saved-games", ".json"
_FILE_NAME = re.compile(r"\w[\w .-]{0,59}")


class Saves:
    """The controls under a table. Nothing is replaced or deleted before the reader agrees."""

    def __init__(
        self,
        screen: Screen,
        on_save: Callable[[Game, str], None],
        on_resume: Callable[[Game, str], None],
    ) -> None:
        self._screen, self._on_save, self._on_resume = screen, on_save, on_resume
        #: When each was saved, by its name, the newest first.
        self.dates = Watched(FOLDER_NAME, lambda kept: newest_first(kept, FOLDER_NAME))
        #: The name to save under. While it is None, one that is free is offered.
        self.name: str | None = None
        self.confirmation = Confirmation()
        self._chosen = ""

    def body(self, ui: Controls, games: Mapping[str, Game]) -> Node:
        """A button to save each of the `games`, by its label. The last is the one downloaded."""
        dates = self.dates()
        name = self._free_name() if self.name is None else self.name
        chosen = self._chosen if self._chosen in dates else next(iter(dates), "")
        options = {save: f"{save} · {date_text(date)}" for save, date in dates.items()}
        saving = row(
            ui.field(_("Save as"), name, partial(setattr, self, "name")),
            [ui.button(label, partial(self._save, game, name)) for label, game in games.items()],
        )
        resuming = bool(dates) and row(
            ui.select(_("Saved games"), options, chosen, partial(setattr, self, "_chosen")),
            ui.button(_("Resume"), partial(self._resume, chosen)),
            ui.button(_("Delete"), partial(self._ask_to_delete, chosen)),
        )
        files = row(
            ui.button(_("Download the game"), partial(self._download, [*games.values()][-1], name)),
            ui.upload(_("Upload a game"), self._upload, LARGEST_SAVE),
        )
        return div[saving, files, resuming, self.confirmation.body(ui)]

    def _free_name(self) -> str:
        taken = self.dates()
        names = (_("game {n}").format(n=n + 1) for n in range(len(taken) + 1))
        return next(name for name in names if name not in taken)

    def _save(self, game: Game, typed: str) -> None:
        self.confirmation.drop()
        name = _save_name(typed)
        if self.dates.storage.stamp(_path(name)):
            question = _("There is a saved game called {name} already.").format(name=short(name))
            self.confirmation.ask(question, {_("Replace it"): partial(self._write, game, name)})
        else:
            self._write(game, name)

    def _write(self, game: Game, name: str) -> None:
        self.dates.storage.write(_path(name), saved_text(game))
        self._chosen = name
        self._on_save(game, name)
        message = _("The game is saved as {name}. To take it elsewhere, download it.")
        self._screen.say(message.format(name=short(name)))

    def _download(self, game: Game, typed: str) -> None:
        self._screen.request(download=saved_text(game), name=_save_name(typed) + SUFFIX)

    def _upload(self, name: str, data: bytes) -> None:
        self.confirmation.drop()
        self._on_resume(loads(data, name), "")

    def _resume(self, name: str) -> None:
        self.confirmation.drop()
        text = self.dates.storage.read(_path(name), LARGEST_SAVE)
        if text is None:
            raise InputError(_("The saved game {name} has been deleted.").format(name=short(name)))
        self._on_resume(loads(text.encode(), name + SUFFIX), name)

    def _ask_to_delete(self, name: str) -> None:
        question = _("Delete the saved game {name}?").format(name=short(name))
        delete = partial(self.dates.storage.delete, _path(name))
        self.confirmation.ask(question, {_("Delete it"): delete})


def _save_name(typed: str) -> str:
    """The name that was typed, if a file can bear it."""
    name = typed.strip().removesuffix(SUFFIX)
    if not _FILE_NAME.fullmatch(name):
        message = _("Name the game with up to 60 letters, digits and spaces, not {value}.")
        raise InputError(message.format(value=short(name)))
    return name


def _path(name: str) -> str:
    return f"{FOLDER_NAME}/{name}{SUFFIX}"
