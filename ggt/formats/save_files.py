"""A saved game's JSON: its keys, its checksum, and what it holds, read without playing it."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple, cast

from ggt.errors import InputError
from ggt.formats.decks import BOX_KEYS, read_box
from ggt.formats.fields import Fields, check_format
from ggt.formats.files import MEGABYTE, tidy
from ggt.formats.keys import POSITION_KEYS
from ggt.formats.positions import read_position, read_rulings
from ggt.formats.scenario_files import read_variations
from ggt.rules.box import Box, Character
from ggt.rules.moves import Target
from ggt.rules.setup import DOUBLE_PLAYERS, monster_count
from ggt.rules.state import Event, State
from ggt.rules.terms import EventKind
from ggt.text.catalogue import _, ngettext
from ggt.text.names import player_names
from ggt.text.narration import Log
from ggt.text.rulebook import rulebook
from ggt.text.spelling import DeckIndex

FORMAT = 3
KIND = "ggt saved game"
LARGEST_SAVE = 10 * MEGABYTE

#: What holds for the whole game, and so is left out of each of its positions.
TABLE_KEYS = ("players", "double", "seed", "rulings")
_HEAD_KEYS = ("kind", "format", "checksum")
_RECORD_KEYS = ("monsters", "start", "history", "position", "lines")
_SAVE_KEYS = (
    *_HEAD_KEYS,
    "title",
    "reader",
    "at",
    *TABLE_KEYS,
    *BOX_KEYS,
    "earlier",
    *_RECORD_KEYS,
)
_ENTRY_KEYS = ("seat", "move", "events", "round_starts")
_EVENT_KEYS = (
    *("kind", "rule", "who", "whom", "name", "count"),
    *("cards", "face", "owner", "names", "seen_by", "cast"),
)
#: In format 1, moves and events may give a blank end a mark that the deck left out.
_MARKED_BLANK = re.compile(r'(?<!\+ )Blank secret(?= [/#]|")')


def checksum(body: Mapping[str, Any]) -> str:
    """A digest that tells an edited save from a changed rule. The layout does not count."""
    text = tidy(json.dumps(body, sort_keys=True, ensure_ascii=False))
    return sha256(text.encode(errors="backslashreplace")).hexdigest()[:16]


class Seating(NamedTuple):
    """A reader's place at a game: their seat or, as the referee, None; and the bots' level."""

    seat: int | None
    bots: str = ""


class Bookmark(NamedTuple):
    """The moves of a stored game, and the step of its table that was shown."""

    moves: tuple[str, ...]
    at: int
    scripts: tuple[tuple[str, ...], ...] = ()


class Past(NamedTuple):
    """What was played under other rules: it can be read, but not replayed."""

    #: Each stretch of play as it was stored, the oldest first.
    records: tuple[dict[str, Any], ...]
    #: How many of its events this version has no words for.
    untold: int

    def notice(self, round_: int) -> str:
        """What happened to a game that was taken up again in that round."""
        text = _(
            "The moves of this game no longer lead to what was saved: a rule has changed, or the "
            "file has. The log still tells the game as it was played, and play was taken up again "
            "from the last stored position, in round {round}."
        ).format(round=round_)
        if not self.untold:
            return text
        untold = ngettext(
            "{n} event that this version cannot tell is in the file, but not in the log.",
            "{n} events that this version cannot tell are in the file, but not in the log.",
            self.untold,
        )
        return f"{text} {untold.format(n=self.untold)}"


class Save:
    """The parts of a save. Events and positions are read when they are asked for."""

    def __init__(self, text: str, name: str) -> None:
        fields = self.fields = Fields(_parse(text, name), name, _SAVE_KEYS)
        fields.require("format", *TABLE_KEYS, "deck", "history")
        with fields.at("players"):
            self.players = player_names(fields.texts("players"), stored=True)
        self.title = fields.text("title")
        self.double = fields.flag("double")
        if self.double and len(self.players) != DOUBLE_PLAYERS:
            message = _("Assombro em Dobro is for {limit} players.")
            raise fields.error("double", message.format(limit=DOUBLE_PLAYERS))
        self.seed = fields.number("seed", 0, -(2**63), 2**63)
        self.rulings = read_rulings(fields)
        self.box = _box(fields, len(self.players), self.double)
        self.index = DeckIndex(self.box.deck, self.box.teens)
        self.earlier = fields.tables("earlier", _RECORD_KEYS)
        self.entries = self._entries(fields)
        self.scripts = tuple(read_variations(fields, "lines"))
        self.seating = self._seating(fields)
        self.at = fields.number("at", 0) if "at" in fields else None

    def record(self) -> dict[str, Any]:
        """The latest stretch of play, as it was stored."""
        return {key: self.fields.values[key] for key in _RECORD_KEYS if key in self.fields}

    def state(self, position: Fields) -> State:
        """The state of one of the save's positions."""
        table = {key: self.fields.values[key] for key in TABLE_KEYS}
        return read_position(
            Fields(position.values | table, position.place, POSITION_KEYS), self.box
        )

    def positions(self) -> list[Fields]:
        """The positions of the latest stretch of play, in order."""
        fields = self.fields
        rounds = [
            table for entry in self.entries for table in entry.tables("round_starts", POSITION_KEYS)
        ]
        start, end = ([fields.table(key)] if key in fields else [] for key in ("start", "position"))
        if not (start or rounds or end):
            raise fields.error(None, _("There is no position to go on from."))
        return [*start, *rounds, *end]

    def past(self, with_latest: bool) -> tuple[Log, Past]:
        """The events of the earlier stretches of play, and perhaps of the latest, as stored."""
        entries = [entry for record in self.earlier for entry in self._entries(record)]
        records = [record.values for record in self.earlier]
        if with_latest:
            entries += self.entries
            records.append(self.record())
        events = [
            self._event(table) for entry in entries for table in entry.tables("events", _EVENT_KEYS)
        ]
        told = Log(_tellable(events))
        return told, Past(tuple(records), len(events) - len(told))

    def _seating(self, fields: Fields) -> Seating | None:
        if "reader" in fields:
            reader = fields.table("reader", Seating._fields)
            refereed = reader.values.get("seat") is None
            return Seating(None if refereed else self._seat(reader, "seat"), reader.text("bots"))
        # Before format 3, a title was all that told where the reader sat.
        titles = {f"{name} vs. bots": Seating(seat) for seat, name in enumerate(self.players)}
        titles["The referee's table"] = Seating(None)
        return titles.get(self.title) if fields.values["format"] < 3 else None

    def _entries(self, record: Fields) -> list[Fields]:
        entries = record.tables("history", _ENTRY_KEYS, most=LARGEST_SAVE)
        if not entries:
            raise record.error("history", _("This list is empty."))
        for entry in entries[1:]:
            entry.require("seat", "move")
            self._seat(entry, "seat")
            entry.text("move")
        return entries

    def _seat(self, fields: Fields, key: str) -> int:
        return fields.number(key, 0, most=len(self.players) - 1)

    def _target(self, event: Fields, key: str) -> Target | None:
        if key not in event:
            return None
        seat, slot = [*event.items(key, most=2), None, None][:2]
        pair = Fields({"seat": seat, "slot": slot}, f"{event.place}, {key}")
        seat = self._seat(pair, "seat")
        slot = None if slot is None else pair.number("slot", 0, most=1)
        return Target(seat, self.players[seat], slot)

    def _event(self, fields: Fields) -> Event:
        fields.require("kind", "rule")
        kind = cast(EventKind, fields.text("kind"))  # `_tellable` drops those that are not
        event = Event(kind, fields.text("rule"), names=(*fields.texts("names"),))
        event.who, event.whom = self._target(fields, "who"), self._target(fields, "whom")
        event.name = fields.text("name") or None
        event.count = fields.number("count", 0) if "count" in fields else None
        with fields.at("cards"):
            event.cards = tuple(self.index.read(text).card for text in fields.texts("cards"))
        if "face" in fields:
            owner = self._seat(fields, "owner") if "owner" in fields else None
            with fields.at("face"):
                event.face = self.index.read(fields.text("face"))._replace(owner=owner)
        if "seen_by" in fields:
            seats = (Fields({"seen_by": seat}, fields.place) for seat in fields.items("seen_by"))
            event.seen_by = tuple(self._seat(table, "seen_by") for table in seats)
        spots = (spot for spot in (event.who, event.whom) if spot and spot.slot is not None)
        for spot, told in zip(spots, fields.tables("cast", ("name", "revealed")), strict=False):
            event.cast += ((spot, Character(told.text("name"), revealed=told.flag("revealed"))),)
        return event


def bookmark_in(record: Fields, key: str) -> Bookmark | None:
    """The moves of the game that a record has under a key, for a page that has its own start."""
    if key not in record:
        return None
    if isinstance(record.values[key], str):
        return _bookmark(record.text(key), record.place)
    alone = record.table(key)  # before format 3, such a page stored the moves alone
    return Bookmark(tuple(alone.texts("moves", LARGEST_SAVE)), alone.number("at", 0))


@lru_cache(maxsize=64)
def _bookmark(text: str, name: str) -> Bookmark:
    save = Save(text, name)
    moves = tuple(entry.text("move") for entry in save.entries[1:])
    return Bookmark(moves, save.at or 0, save.scripts)


def _parse(text: str, name: str) -> Mapping[str, Any]:
    """The JSON of a save, once its kind, its format and its checksum are found right."""
    not_a_save = InputError(_("{file}: is not a saved game.").format(file=name))
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        if KIND not in text:
            raise not_a_save from None
        message = _("{file}, line {number}: the saved game is damaged or cut short here.")
        raise InputError(message.format(file=name, number=error.lineno)) from None
    except (ValueError, RecursionError):
        raise not_a_save from None
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise not_a_save
    check_format(data, name, FORMAT)
    body = {key: value for key, value in data.items() if key not in _HEAD_KEYS}
    if "checksum" in data and data["checksum"] != checksum(body):
        message = _(
            "{file}: was edited or damaged after it was saved. "
            'To try it as it is, delete its "checksum" line.'
        )
        raise InputError(message.format(file=name))
    if data.get("format") == 1:
        data = json.loads(_MARKED_BLANK.sub("Blank", text))
    return cast(Mapping[str, Any], data)


def _box(fields: Fields, players: int, double: bool) -> Box:
    """The box of a save. Format 1 stored the deck alone, and was played with the manual's."""
    box, monsters = read_box(fields), monster_count(double)
    if len(box.monsters) < monsters or len(box.teens) < 2 * players - monsters:
        raise fields.error("characters", _("These are too few to deal."))
    return box


def _tellable(events: list[Event]) -> Iterator[Event]:
    """The events whose kind and rule this version still knows."""
    rules = {rule.name for rule in rulebook()}
    for event in events:
        try:
            str(event)
        except (KeyError, StopIteration, InputError):
            continue
        if event.rule in rules:
            yield event
