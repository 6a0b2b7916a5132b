"""Work in progress, such as a game or a position, which comes back after a reload."""

import secrets
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from time import localtime

from htpy import Node, div

from ggt.formats.fields import Fields
from ggt.formats.store import Record, watched_records
from ggt.game.game import Game
from ggt.text.catalogue import _
from ggt.ui.controls import Confirmation, Controls, note, quiet, row
from ggt.ui.prose import folded


class Autosave:
    """A record for each line of work, of which the newest comes back.

    Two tabs share a record until both have changed it. Then the later one goes on in a record of
    its own, and each offers the other's.
    """

    def __init__(self, kind: str, origin: object, restore: Callable[[Fields], object]) -> None:
        """Work that began from another `origin`, as told by its ``repr``, is kept apart."""
        self._folder, self._restore = f"{kind}/{digest(origin)}", restore
        self._dates = watched_records(self._folder)
        self._confirmation = Confirmation()
        self._captions: dict[tuple[str, float], str | None] = {}
        self._revision: str | None
        self._begin_record()

    def come_back(self, unwanted: Callable[[Fields], bool] | None = None) -> bool:
        """Restore the newest work that is not `unwanted`, if there is any and it can be read."""
        names = (name for name in self._dates() if not (unwanted and Record(name).read(unwanted)))
        newest = next(names, None)
        return newest is not None and self._switch_to(newest)

    def keep(self, **values: object) -> None:
        """Remember the work as it is now. Give every key each time."""
        if self._record.read(_revision) != self._revision and not self._record.problem:
            self._begin_record()
        self._revision, self._inherited = secrets.token_hex(4), False
        self._record.update(revision=self._revision, **values)

    def branch(self) -> None:
        """Before other work replaces this, leave its record to any tab that is still using it."""
        if self._inherited:
            self._begin_record()

    def problem(self) -> Node:
        """What is in the way of remembering, if anything is."""
        return note(self._record.problem, "bad")

    def others(self, ui: Controls) -> Node:
        """The other lines of work, to be opened or deleted."""
        rows = [
            row(
                quiet(self._caption(name, date)),
                ui.button(_("Switch to it"), partial(self._switch_to, name), key=f"switch {name}"),
                ui.button(
                    _("Delete"), partial(self._ask_to_delete, name, date), key=f"delete {name}"
                ),
            )
            for name, date in self._dates().items()
            if name != self._name
        ]
        label = _("Left earlier, or in another tab ({n})").format(n=len(rows))
        return div[bool(rows) and folded(label, rows), self._confirmation.body(ui)]

    def _caption(self, name: str, date: float) -> str:
        if (name, date) not in self._captions:
            self._captions[name, date] = Record(name).read(_caption)
        return " · ".join(filter(None, [self._captions[name, date], date_text(date)]))

    def _begin_record(self) -> None:
        """Go on in a new, empty record."""
        self._name = f"{self._folder}/{secrets.token_hex(4)}"
        self._record = Record(self._name)
        self._revision, self._inherited = "", False

    def _switch_to(self, name: str) -> bool:
        """Restore the work in a record and go on in it. Say whether it could be read."""

        def restore(fields: Fields) -> str:
            if fields.values:
                self._restore(fields)
            return _revision(fields)

        self._name, self._record, self._inherited = name, Record(name), True
        self._revision = self._record.read(restore)
        return bool(self._revision)

    def _ask_to_delete(self, name: str, date: float) -> None:
        question = _("Delete what was left on {date}?").format(date=date_text(date))
        self._confirmation.ask(question, {_("Delete it"): Record(name).clear})


def digest(thing: object) -> str:
    """A short name for something, as told by its ``repr``."""
    return sha256(repr(thing).encode(errors="replace")).hexdigest()[:12]


def caption_of(game: Game) -> dict[str, object]:
    """What to keep with a game, so that a list can tell it from others without opening it."""
    return {"players": list(game.players), "round": game.round, "over": game.over}


def _caption(fields: Fields) -> str:
    if "players" not in fields:
        return ""
    words = _("{players}: ended in round {n}") if fields.flag("over") else _("{players}: round {n}")
    return words.format(players=", ".join(fields.texts("players")), n=fields.number("round", 0))


def _revision(fields: Fields) -> str:
    return fields.text("revision")


def date_text(date: float) -> str:
    """A day and a time, as the reader's language writes them."""
    year, month, day, hour, minute = (f"{part:02}" for part in localtime(date)[:5])
    text = _("{year}-{month}-{day} {time}")
    return text.format(year=year, month=month, day=day, time=f"{hour}:{minute}")
