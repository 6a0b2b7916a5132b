"""Saving a game and opening it again: by replay or, if a rule has changed, from its last position.

A save holds what was played and what came of it, never the engine's waiting steps.
"""

import json
import warnings
from os import PathLike
from typing import Any

from ggt.errors import InputError
from ggt.formats.decks import box_data
from ggt.formats.fields import Fields
from ggt.formats.files import MEGABYTE, decode, read_text
from ggt.formats.positions import position_of
from ggt.formats.save_files import FORMAT, KIND, LARGEST_SAVE, TABLE_KEYS, Save, checksum
from ggt.formats.scenario_files import variation_rows
from ggt.game.dealing import deal_to, monsters_of
from ggt.game.game import Entry, Game, Stage
from ggt.game.script import move_spelled
from ggt.rules.position import Moment, Phase, go_to, moment_of
from ggt.rules.state import Event, State
from ggt.rules.terms import EventKind
from ggt.text.catalogue import _
from ggt.text.spelling import DeckIndex

#: What may differ in a replay that is still the same game: the rule that an event cites, the
#: names that it is told with, and how many numbers were rolled to get the same cards.
_INCIDENTAL = ("rule", "cast", "chance")


def saved_text(game: Game, at: int | None = None, with_start: bool = True) -> str:
    """The text of a game's save, with the step that its table is `at`, if it is on one.

    A page that has the game's start already, as an exercise does, may leave that out.
    """
    s, index = game.state, DeckIndex(game.box.deck)
    body = {
        "title": game.title,
        **({"reader": game.seating._asdict()} if game.seating else {}),
        **({} if at is None else {"at": at}),
        "players": list(game.players),
        "double": s.double,
        "seed": s.seed,
        "rulings": game.rulings,
        **box_data(s.box),
        "earlier": list(game.past.records) if game.past else [],
        **(_stored_start(game, index) if with_start else {}),
        "history": [_stored_entry(game, entry, index) for entry in game.entries()],
        **({"position": _stored_position(s, index)} if moment_of(s) else {}),
        **({"lines": variation_rows(game.scripts)} if game.scripts else {}),
    }
    text = _layout({"kind": KIND, "format": FORMAT, "checksum": checksum(body), **body})
    data = text.encode(errors="backslashreplace")
    if len(data) > LARGEST_SAVE:
        message = _("This game is too long to save: the limit is {limit} MB.")
        raise InputError(message.format(limit=LARGEST_SAVE // MEGABYTE))
    return data.decode()


def _stored_position(s: State, index: DeckIndex) -> dict[str, Any]:
    """A position as a save holds it."""
    return {key: value for key, value in position_of(s, index).items() if key not in TABLE_KEYS}


def _stored_start(game: Game, index: DeckIndex) -> dict[str, Any]:
    """How the game began: the monsters of its deal, or its first position."""
    if game.stages and not game.past:
        added = next(
            event for event in game.stages[0].events if event.kind == EventKind.MONSTERS_ADDED
        )
        return {"monsters": list(added.names)}
    if moment_of(game.start) is None:
        raise InputError(
            _("This game began in the middle of a reaction or a choice, so it cannot be saved.")
        )
    return {"start": _stored_position(game.start, index)}


def _stored_entry(game: Game, entry: Entry, index: DeckIndex) -> dict[str, Any]:
    """A move and what it led to, as a save holds them."""
    # The first entry of a resumed game begins with the events that are stored under "earlier".
    events = entry.events[len(game.stages[0].events) if game.past and not entry.move else 0 :]
    move = {"seat": entry.seat, "move": entry.text} if entry.move else {}
    outcome = {
        "events": [_stored_event(event, index) for event in events],
        "round_starts": [_stored_position(start, index) for start in entry.round_starts],
    }
    return move | {key: value for key, value in outcome.items() if value}


def _stored_event(event: Event, index: DeckIndex) -> dict[str, Any]:
    data = event.to_dict()
    if event.cards:
        data["cards"] = [index.spell(card) for card in event.cards]
    if event.face:
        data["face"] = index.spell(event.face.card, event.face.end)
        if event.face.owner is not None:
            data["owner"] = event.face.owner
    if event.cast:
        data["cast"] = [
            {"name": character.name, "revealed": character.revealed}
            for _spot, character in event.cast
        ]
    return data


def _layout(save: dict[str, Any]) -> str:
    """JSON with a line for each key, each card and each move."""
    lines = []
    for key, value in save.items():
        if key in ("deck", "characters", "earlier", "history", "lines") and value:
            rows = ",\n".join(f"  {json.dumps(row, ensure_ascii=False)}" for row in value)
            lines.append(f' "{key}": [\n{rows}\n ]')
        else:
            lines.append(f' "{key}": {json.dumps(value, ensure_ascii=False)}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def load_game(path: str | PathLike[str]) -> Game:
    """Open a game that `Game.save` wrote.

    If a rule has changed since, so that its moves no longer lead to the same results, the log
    still tells the game as it was played, and play goes on from the last stored position. Then
    there is a warning, and `Game.notice` says the same.
    """
    save = Save(read_text(path, LARGEST_SAVE), str(path))
    game = _open(save)
    if game.past and len(game.past.records) > len(save.earlier):
        warnings.warn(f"{path}: {game.notice}", stacklevel=2)
    return game


def loads(data: bytes, name: str) -> Game:
    """The game that a save's bytes hold. It does not warn: show its `notice`, if it has one."""
    return _open(Save(decode(data, name, LARGEST_SAVE), name))


def remembered_game(record: Fields) -> tuple[Game, int]:
    """The game that a page's record holds, and the step that its table was at."""
    save = Save(record.text("game"), record.place)
    return _open(save), record.number("at", 0) if save.at is None else save.at  # before format 3


def _open(save: Save) -> Game:
    game = _replay(save) or _resumed(save, _last_state(save), with_latest=True)
    game.title, game.seating = save.title, save.seating
    return game


def _replay(save: Save) -> Game | None:
    """The game after all of its moves, if each leads to what was stored."""
    game = _beginning(save)
    if game is None:
        return None
    for number, entry in enumerate(save.entries):
        if number:
            same_seat = entry.values["seat"] == game.to_move
            move = move_spelled(game, entry.values["move"]) if same_seat else None
            if move is None:
                return None
            game.push(move)
        if _essence(_stored_entry(game, game.latest, save.index)) != _essence(entry.values):
            return None
    game.scripts = save.scripts
    return game if _stands_as_stored(game.state, save) else None


def _beginning(save: Save) -> Game | None:
    """The game before any of its moves, if it has a start that today's rules allow."""
    fields = save.fields
    if "monsters" in fields:
        with fields.at("monsters"):
            monsters = monsters_of(fields.texts("monsters"), save.box, save.double)
        s = State.seated(save.players, save.box, save.rulings, save.seed, double=save.double)
        return deal_to(s, monsters)
    if "start" not in fields:
        return None
    try:
        s = save.state(fields.table("start"))
    except InputError:  # today's rules may call it impossible, and a later position not
        return None
    # If the shuffling of the Mesa was not told, the game began with the Mesa under way.
    if moment_of(s) == Moment(Phase.MESA) and not save.entries[0].items("events"):
        go_to(s, Moment(Phase.MESA, shuffled=True))
    return _resumed(save, s, with_latest=False) if save.earlier else Game(s)


def _stands_as_stored(s: State, save: Save) -> bool:
    """Whether a replay has ended in the position that the save holds, if it holds one."""
    if "position" not in save.fields:
        return True
    stored = _essence(save.fields.table("position").values)
    return moment_of(s) is not None and _essence(_stored_position(s, save.index)) == stored


def _essence(data: Any, depth: int = 3) -> Any:
    """A stored entry or position, without what is incidental to it."""
    if depth and isinstance(data, dict):
        return {
            key: _essence(value, depth - 1) for key, value in data.items() if key not in _INCIDENTAL
        }
    if depth and isinstance(data, list):
        return [_essence(item, depth - 1) for item in data]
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
