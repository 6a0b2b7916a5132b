"""A game as JSON: what was played and what came of it, never the engine's pending steps.

`save_reader` reads it back, and `loading` makes a game of it.
"""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from ggt.errors import InputError
from ggt.files.deck_index import DeckIndex
from ggt.files.export import position_of
from ggt.files.stored_cards import box_data
from ggt.files.text import MEGABYTE, tidy
from ggt.rules.events import Event
from ggt.rules.moments import moment_of
from ggt.rules.state import State
from ggt.rules.terms import EventKind
from ggt.words.catalogue import _

if TYPE_CHECKING:
    from ggt.game.game import Entry, Game

FORMAT = 2
KIND = "ggt saved game"
LARGEST_SAVE = 10 * MEGABYTE

#: What holds for the whole game, and so is left out of each of its positions.
TABLE_KEYS = ("players", "double", "seed", "rulings")


def saved_text(game: "Game") -> str:
    """The text of a game's save."""
    s, index = game.state, DeckIndex(game.box.deck)
    body = {
        "title": game.title,
        "players": list(game.players),
        "double": s.double,
        "seed": s.seed,
        "rulings": game.rulings,
        **box_data(s.box),
        "earlier": list(game.past.records) if game.past else [],
        **_record(game, index),
    }
    text = _layout({"kind": KIND, "format": FORMAT, "checksum": checksum(body), **body})
    data = text.encode(errors="backslashreplace")
    if len(data) > LARGEST_SAVE:
        message = _("This game is too long to save: the limit is {limit} MB.")
        raise InputError(message.format(limit=LARGEST_SAVE // MEGABYTE))
    return data.decode()


def checksum(body: Mapping[str, Any]) -> str:
    """A digest that tells an edited save from a changed rule. The layout does not count."""
    text = tidy(json.dumps(body, sort_keys=True, ensure_ascii=False))
    return sha256(text.encode(errors="backslashreplace")).hexdigest()[:16]


def stored_position(s: State, index: DeckIndex) -> dict[str, Any]:
    """A position as a save holds it."""
    return {key: it for key, it in position_of(s, index).items() if key not in TABLE_KEYS}


def _record(game: "Game", index: DeckIndex) -> dict[str, Any]:
    """How the game began, each move since, and where it stands if that can be written."""
    entries = game.entries()
    record: dict[str, Any] = {}
    if game.stages and not game.past:
        added = next(event for event in entries[0].events if event.kind == EventKind.MONSTERS_ADDED)
        record["monsters"] = list(added.names)
    else:
        record["start"] = stored_position(game.start, index)
    record["history"] = [stored_entry(game, entry, index) for entry in entries]
    if moment_of(game.state):
        record["position"] = stored_position(game.state, index)
    return record


def stored_entry(game: "Game", entry: "Entry", index: DeckIndex) -> dict[str, Any]:
    """A move and what it led to, as a save holds them."""
    # The first entry of a resumed game begins with the events that are stored under "earlier".
    events = entry.events[len(game.stages[0].events) if game.past and not entry.move else 0 :]
    move = {"seat": entry.seat, "move": str(entry.move)} if entry.move else {}
    outcome = {
        "events": [_event(event, index) for event in events],
        "round_starts": [stored_position(start, index) for start in entry.round_starts],
    }
    return move | {key: value for key, value in outcome.items() if value}


def _event(event: Event, index: DeckIndex) -> dict[str, Any]:
    data = event.to_dict()
    if event.cards:
        data["cards"] = [index.spell(card) for card in event.cards]
    if event.face:
        data["face"] = index.spell(event.face.card, event.face.end)
        if event.face.owner is not None:
            data["owner"] = event.face.owner
    if event.cast:
        data["cast"] = [{"name": it.name, "revealed": it.revealed} for _spot, it in event.cast]
    return data


def _layout(save: dict[str, Any]) -> str:
    """JSON with a line for each key, each card and each move."""
    lines = []
    for key, value in save.items():
        if key in ("deck", "characters", "earlier", "history") and value:
            rows = ",\n".join(f"  {json.dumps(row, ensure_ascii=False)}" for row in value)
            lines.append(f' "{key}": [\n{rows}\n ]')
        else:
            lines.append(f' "{key}": {json.dumps(value, ensure_ascii=False)}')
    return "{\n" + ",\n".join(lines) + "\n}\n"
