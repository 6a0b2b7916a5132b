"""The editor's position as it travels: in a file, or in a link."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ggt.analysis.compare import lines_to
from ggt.cases.scenario import start
from ggt.errors import InputError
from ggt.files.export import scenario_of, scenario_text
from ggt.files.links import Kind, Link
from ggt.files.scenarios import FORMAT, Scenario, parse_scenarios, read_scenario
from ggt.files.text import decode
from ggt.game import Game
from ggt.rules.state import State
from ggt.screens.lab import moves
from ggt.screens.lab.part import SentRulings
from ggt.words.catalogue import _

#: Bounds the work that a link's moves can ask for.
MOST_EVENTS = 5_000


class Arranged(NamedTuple):
    """A position with the moves that go with it."""

    position: State
    lines: Sequence[str] = ()
    title: str = ""


def file_of(arranged: Arranged) -> str:
    """The text of a scenario file."""
    return scenario_text({"format": FORMAT, **_table(arranged)})


def read_file(name: str, data: bytes) -> list[Scenario]:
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
    table = _table(Arranged(position, lines_to(game), game.title))
    return Link(Kind.POSITION, data=table | {"at": at})


def read_position_link(link: Link) -> tuple[Arranged, int | None]:
    """The reverse of `link_to`. The position keeps the sender's rulings."""
    written = read_scenario(link.data, _("Link"), ["at"])
    position, fields = start(written).start.copy(), written.fields
    position.rulings = SentRulings(*position.rulings)
    with fields.at("moves"):
        moves.played(position.copy(), written.moves, most=MOST_EVENTS)
    at = fields.number("at", 0) if "at" in fields else None
    return Arranged(position, written.moves, written.title), at


def _table(arranged: Arranged) -> dict[str, Any]:
    extras = {"title": arranged.title, "moves": list(arranged.lines)}
    return scenario_of(arranged.position) | {key: it for key, it in extras.items() if it}
