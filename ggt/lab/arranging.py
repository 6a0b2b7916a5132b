"""The editor's position and its moves: playing them, and carrying them in a file or a link."""

import re
from collections.abc import Sequence
from math import inf
from typing import Any, NamedTuple

from ggt.errors import InputError
from ggt.formats.files import decode
from ggt.formats.links import Kind, Link
from ggt.formats.positions import scenario_of, scenario_text
from ggt.formats.scenario_files import FORMAT, Scenario, parse_scenarios, read_scenario
from ggt.game.game import Game
from ggt.game.scenarios import start_scenario
from ggt.game.script import WAIT, is_wait
from ggt.lab import draft
from ggt.lab.odds import OddsPolicy
from ggt.lab.readings import Story, lines_to, story_of
from ggt.rules import edits
from ggt.rules.moves import PASS, quoted
from ggt.rules.state import State
from ggt.rules.terms import Decision
from ggt.text.catalogue import _
from ggt.text.rulebook import IllegalMove
from ggt.ui.settings import SentRulings

#: Bounds the work that a link's moves can ask for.
MOST_EVENTS = 5_000


class Arranged(NamedTuple):
    """A position with the moves that go with it."""

    position: State
    lines: Sequence[str] = ()
    title: str = ""


class Played(NamedTuple):
    """A game after the lines that are legal, the lines left over, and why the next was refused."""

    game: Game
    rest: tuple[str, ...] = ()
    refusal: IllegalMove | None = None


def played(start: State, lines: Sequence[str], title: str = "", most: float = inf) -> Played:
    """Play lines until one is refused. More than `most` events in all is an `InputError`."""
    game, events = Game(start, title=title), 0
    game.skip_passes()
    for number, line in enumerate(lines):
        try:
            events += len(game.script(line, WAIT))
        except IllegalMove as refusal:
            return Played(game, tuple(lines[number:]), refusal)
        if events > most:
            raise InputError(_("These moves make more than {most} events.").format(most=most))
    if lines and not is_wait(lines[-1]):
        game.script()
    return Played(game)


def story_to_compare(start: State, lines: Sequence[str]) -> Story:
    """A position and its moves, to be compared. A Mesa that waits is opened, as by the odds."""
    start, lines = start.copy(), _without_last_waits(lines)
    if start.mesa and not lines:
        edits.set_turn(start, None)
    game, rest, _refusal = played(start.copy(), lines)
    if game.decision == Decision.OPENING and not rest:
        round_ = game.round
        game.play_until(OddsPolicy().choose, lambda game: game.round != round_)
        lines = story_of(game).lines
    return Story(start, lines)


def _without_last_waits(lines: Sequence[str]) -> tuple[str, ...]:
    """The lines without those at their end that only stop at a reaction."""
    kept = list(lines)
    while kept and (is_wait(kept[-1]) or kept[-1].endswith(f": {PASS}")):
        kept.pop()
    return tuple(kept)


def retold(game: Game, seat: int, name: str) -> tuple[str, ...]:
    """A game's script, written again with a new name for one player."""
    start = game.start.copy()
    draft.rename(start, seat, name)
    again = Game(start)
    for move in game.history():
        targets = (spot._replace(player=again.players[spot.seat]) for spot in move.targets)
        again.push(move._replace(targets=tuple(targets)))
    return lines_to(again)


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


def file_of(arranged: Arranged) -> str:
    """The text of a scenario file."""
    return scenario_text({"format": FORMAT, **_scenario_table(arranged)})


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


def link_to(position: State, game: Game, at: int | None) -> Link:
    """A link to a position and a game from it, with the step that its table is `at`, if any."""
    table = _scenario_table(Arranged(position, lines_to(game), game.title))
    return Link(Kind.POSITION, data=table | {"at": at})


def read_position_link(link: Link) -> tuple[Arranged, int | None]:
    """The reverse of `link_to`. The position keeps the sender's rulings."""
    written = read_scenario(link.data, _("Link"), ["at"])
    position, fields = start_scenario(written).start, written.fields
    position = position.replaced(rulings=SentRulings(*position.rulings))
    with fields.at("moves"):
        played(position.copy(), written.moves, most=MOST_EVENTS)
    at = fields.number("at", 0) if "at" in fields else None
    return Arranged(position, written.moves, written.title), at


def _scenario_table(arranged: Arranged) -> dict[str, Any]:
    extras = {"title": arranged.title, "moves": list(arranged.lines)}
    return scenario_of(arranged.position) | {key: value for key, value in extras.items() if value}
