"""The editor's position and its moves: playing them, and carrying them in a file or a link."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ggt.errors import InputError
from ggt.formats.fields import Fields
from ggt.formats.files import decode
from ggt.formats.positions import scenario_of, scenario_text
from ggt.formats.scenario_files import (
    FORMAT,
    Scenario,
    parse_scenarios,
    variation_rows,
)
from ggt.game.game import Game
from ggt.game.lines import Played, Position, Script, grow, script_to
from ggt.game.scenarios import MOST_EVENTS, start_scenario
from ggt.game.script import is_comment
from ggt.lab import draft
from ggt.lab.odds import OddsPolicy
from ggt.lab.readings import Story, story_of, without_last_waits
from ggt.rules import MANUAL, edits, referee
from ggt.rules.box import Box
from ggt.rules.moves import Move, Target, quoted
from ggt.rules.state import State
from ggt.rules.terms import Decision, Verb
from ggt.text.catalogue import _

#: Bounds the work that a link's moves can ask for.
MOST_LINKED_EVENTS = 5_000


class Arranged(NamedTuple):
    """A position with the lines that go with it."""

    position: State
    #: The main line's first.
    scripts: tuple[Script, ...] = ((),)
    title: str = ""


class TablePlace(NamedTuple):
    """Where a table stands: at which step, of which of its lines."""

    at: int
    line: int = 0


def played(start: State, scripts: Sequence[Script], title: str = "") -> list[Played]:
    """Play each script from a position, until a line is refused."""
    return grow(Position(Game(start, title=title)), scripts)


def story_to_compare(start: State, lines: Sequence[str]) -> Story:
    """A position and its moves, to be compared. A Mesa that waits is opened, as by the odds."""
    start, lines = start.copy(), without_last_waits(lines)
    if start.mesa and not lines:
        edits.set_turn(start, None)
    ((end, rest, _refusal),) = played(start.copy(), [lines])
    game = end.game.copy()
    if game.decision == Decision.OPENING and not rest:
        round_ = game.round
        game.play_until(OddsPolicy().choose, lambda game: game.round != round_)
        lines = story_of(game).lines
    return Story(start, lines)


def retold(end: Position, seat: int, name: str) -> Script:
    """A line's script, written again with a new name for one player."""
    start = end.game.start.copy()
    draft.rename(start, seat, name)
    again = Position(Game(start))
    for position in end.path():
        if move := position.move:
            again = again.after(_renamed(move, again.game.players))
        again.comments = position.comments
    return script_to(again)


def _renamed(move: Move, players: Sequence[str]) -> Move:
    def named(thing: Any) -> Any:
        return thing._replace(player=players[thing.seat]) if isinstance(thing, Target) else thing

    if isinstance(change := move.word, referee.ChangeText):
        choices = {key: old._replace(value=named(old.value)) for key, old in change.choices.items()}
        return referee.move_of(change.sentence, choices)
    return move._replace(targets=tuple(map(named, move.targets)))


def respelled(lines: Sequence[str], old: Sequence[str], new: Sequence[str]) -> tuple[str, ...]:
    """Replace the players' names as plain text, in lines that cannot be played and so retold."""
    names = {
        form.lower(): quoted(name)
        for was, name in zip(old, new, strict=True)
        for form in (was, quoted(was))
    }
    forms = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{forms})(?!\w)", re.IGNORECASE)
    return tuple(
        pattern.sub(lambda found: names.get(found[0].lower(), found[0]), line) for line in lines
    )


def read_scenario_file(name: str, data: bytes) -> list[Scenario]:
    """The scenarios of a file, which has at least one."""
    found = parse_scenarios(decode(data, name), name)
    if not found:
        raise InputError(_("{file}: is empty.").format(file=name))
    if found[0].fields.values.keys() - {"format"} == {"rulings"}:
        text = _(
            "{file}: holds house rules, not a position. "
            "Upload it under your house rules, at the end of the lab."
        )
        raise InputError(text.format(file=name))
    return found


def table_of(arranged: Arranged, place: TablePlace | None) -> dict[str, Any]:
    """A scenario's table for a file or a link. It has a "format" only if it needs a later one."""
    main, *others = arranged.scripts
    extras = {
        "title": arranged.title,
        "moves": list(main),
        "variations": variation_rows(others, main),
        "line": place and place.line,
    }
    later = any(is_comment(line) or line.startswith((Verb.BLIND, Verb.REFEREE)) for line in main)
    written = {key: value for key, value in extras.items() if value}
    table = scenario_of(arranged.position) | written | ({"at": place.at} if place else {})
    return {"format": FORMAT} | table if later or others or "still_to_play" in table else table


def file_of(arranged: Arranged, place: TablePlace | None = None) -> str:
    """The text of a scenario file."""
    return scenario_text({"format": FORMAT if place else 1} | table_of(arranged, place))


def arranged_in(written: Scenario, box: Box = MANUAL, most: int = MOST_EVENTS) -> Arranged:
    """A scenario's position and lines."""
    position = start_scenario(written, box).start
    with written.fields.at("moves"):
        grow(Position(Game(position.copy())), written.scripts, most)
    return Arranged(position, written.scripts, written.title)


def place_in(fields: Fields) -> TablePlace | None:
    """Where the table of a file, a link or a record was left, if it was on one."""
    return TablePlace(fields.number("at", 0), fields.number("line", 0)) if "at" in fields else None
