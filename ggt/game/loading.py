"""Opening a saved game: by replaying it or, if the rules have changed, from its last position."""

import warnings
from os import PathLike
from typing import Any

from ggt.errors import InputError
from ggt.files.deck_index import DeckIndex
from ggt.files.fields import Fields
from ggt.files.text import read_bytes
from ggt.game.dealing import deal, monsters_of
from ggt.game.game import Game, Stage
from ggt.game.save_reader import Save
from ggt.game.save_writer import LARGEST_SAVE, stored_entry, stored_position
from ggt.game.script import move_spelled
from ggt.rules.moments import moment_of
from ggt.rules.moves import Move
from ggt.rules.state import State

#: What may differ in a replay that is still the same game: the rule that an event cites, the
#: names that it is told with, and how many numbers were rolled to get the same cards.
_INCIDENTAL = ("rule", "cast", "chance")


def loads(data: bytes, name: str) -> Game:
    """The game that a save's bytes hold. It does not warn: show its `notice`, if it has one."""
    return _open(data, name)[0]


def load_game(path: str | PathLike[str]) -> Game:
    """Open a game that `Game.save` wrote.

    If a rule has changed since, so that its moves no longer lead to the same results, the log
    still tells the game as it was played, and play goes on from the last stored position. Then
    there is a warning, and `Game.notice` says the same.
    """
    game, diverged = _open(read_bytes(path, LARGEST_SAVE), str(path))
    if diverged:
        warnings.warn(f"{path}: {game.notice}", stacklevel=2)
    return game


def _open(data: bytes, name: str) -> tuple[Game, bool]:
    """The game, and whether its replay diverged."""
    save = Save(data, name)
    replayed = _replay(save)
    game = replayed or _resumed(save, _last_state(save), with_latest=True)
    game.title = save.title
    return game, replayed is None


def _replay(save: Save) -> Game | None:
    """The game after all of its moves, if each leads to what was stored."""
    game = _beginning(save)
    if game is None:
        return None
    for number, entry in enumerate(save.entries):
        if number:
            move = _move(game, entry)
            if move is None:
                return None
            game.push(move)
        if _essence(stored_entry(game, game.latest, save.index)) != _essence(entry.values):
            return None
    return game if _stands_as_stored(game.state, save.fields, save.index) else None


def _beginning(save: Save) -> Game | None:
    fields = save.fields
    if "monsters" in fields:
        with fields.at("monsters"):
            monsters = monsters_of(fields.texts("monsters"), save.box, save.double)
        s = State.seated(save.players, save.box, save.rulings, save.seed)
        s.double = save.double
        return deal(s, monsters)
    if "start" not in fields:
        return None
    try:
        s = save.state(fields.table("start"))
    except InputError:  # today's rules may call it impossible, and a later position not
        return None
    return _resumed(save, s, with_latest=False) if save.earlier else Game(s)


def _move(game: Game, entry: Fields) -> Move | None:
    """The move that an entry stores, if it is legal still."""
    if entry.values["seat"] != game.to_move:
        return None
    return move_spelled(game, entry.values["move"])


def _stands_as_stored(s: State, fields: Fields, index: DeckIndex) -> bool:
    if "position" not in fields:
        return True
    stored = fields.table("position").values
    return moment_of(s) is not None and _essence(stored_position(s, index)) == _essence(stored)


def _essence(data: Any, depth: int = 3) -> Any:
    """A stored entry or position, without what is incidental to it."""
    if depth and isinstance(data, dict):
        return {key: _essence(it, depth - 1) for key, it in data.items() if key not in _INCIDENTAL}
    if depth and isinstance(data, list):
        return [_essence(it, depth - 1) for it in data]
    return data


def _last_state(save: Save) -> State:
    """The last stored position that today's rules allow."""
    errors = []
    for position in reversed(save.positions()):
        try:
            return save.state(position)
        except InputError as error:
            errors.append(error)
    raise errors[0]


def _resumed(save: Save, s: State, with_latest: bool) -> Game:
    """A game whose one stage of setup is all that was played before."""
    events, past = save.past(with_latest)
    return Game(s, (Stage(events, s.copy(), past),))
