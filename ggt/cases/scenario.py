"""A game from a scenario."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from ggt.errors import InputError
from ggt.files.decks import load_deck
from ggt.files.positions import read_position
from ggt.files.scenarios import Scenario, load_scenarios, parse_scenarios, read_scenario
from ggt.game import Game
from ggt.rules.cards import Deck
from ggt.words.catalogue import _


def start(written: Scenario, deck: Deck | None = None) -> Game:
    """The game at a scenario's position, before any of its moves."""
    game = Game(read_position(written.fields, deck), title=written.title)
    game.skip_passes()
    return game


def scenario(
    source: str | PathLike[str] | Mapping[str, Any] | None = None,
    /,
    *,
    deck: Deck | str | PathLike[str] | None = None,
    **keys: Any,
) -> Game:
    """A game from a position, after the scenario's moves if it has any.

    Args:
        source: A scenario as TOML text, as the path of a file, or as a dict.
        deck: A deck whose titles the cards should carry. No result depends on it.
        **keys: Keys of the scenario format, which add to those of the source or replace them.
    """
    written = _only(source)
    if keys:
        written = read_scenario(written.fields.values | keys, written.fields.place)
    game = start(written, deck if deck is None or isinstance(deck, Deck) else load_deck(deck))
    if moves := written.moves:
        with written.fields.at("moves"):
            game.script(*moves)
    return game


def _only(source: object) -> Scenario:
    if isinstance(source, str) and ("\n" in source or "=" in source):
        found = parse_scenarios(source, _("scenario"))
    elif isinstance(source, str | PathLike):
        found = load_scenarios(source)
    else:
        found = [read_scenario({} if source is None else source, _("scenario"))]
    if len(found) != 1:
        message = _(
            "This holds {count} scenarios, and a game needs one. `ggt check` runs them all."
        )
        raise InputError(message.format(count=len(found)))
    return found[0]
