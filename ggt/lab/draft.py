"""What the editor needs around `rules.edits`: a box's characters, players' names, a card's ends."""

from collections.abc import Iterable
from dataclasses import replace

from ggt.rules import MANUAL, edits
from ggt.rules.box import Box, Character
from ggt.rules.cards import BLANK_SIDE, Card, Face
from ggt.rules.moves import Target
from ggt.rules.state import State
from ggt.text.characters import with_characters
from ggt.text.names import DEFAULT_PLAYERS, find, player_names


def with_numbers_of(box: Box) -> Box:
    """The manual's box with another's numbers. Its cards and characters join as they are picked."""
    return replace(MANUAL, numbers=box.numbers)


def bring(s: State, box: Box, names: Iterable[str]) -> None:
    """Give the position these characters as a box has them, unless they are at the table."""
    for name in names:
        if name in box.cast and box.cast[name] != s.box.cast.get(name) and not s.find(name):
            others = tuple(character for character in s.box.characters if character.name != name)
            without = replace(s.box, characters=others)
            edits.set_plain(s, "box", with_characters(without, [box.cast[name]]))


def with_end(old: Face, new: Face, far: bool) -> Face:
    """A card with its near or `far` end changed. Clues and Broken cards are replaced whole."""
    if new.card.clue or new.card.broken:
        return new
    whole = old.card.clue or old.card.broken
    ends = [BLANK_SIDE] * 2 if whole else [old.side, old.card.sides[1 - old.end]]
    ends[far] = new.side
    card = Card(tuple(ends))
    return Face(card, card.sides.index(ends[0]))


def seat_character(s: State, spot: Target, name: str, box: Box) -> None:
    """Put one of a box's characters in a place."""
    bring(s, box, [name])
    edits.set_character(s, spot, name)


def condition_of(character: Character) -> str:
    """Which of the conditions of `edits.set_condition` a character is in."""
    if not character.alive:
        return "dead"
    return "back" if character.until else "up" if character.revealed else "down"


def rename(s: State, seat: int, name: str) -> None:
    """Rename a player."""
    names = [name if player.seat == seat else player.player for player in s.players]
    edits.name_players(s, player_names(names))


def set_seats(s: State, count: int) -> None:
    """Add players, or take the last ones away, until there are so many."""
    while len(s.players) < count:
        taken = [player.player for player in s.players]
        edits.add_seat(s, next(name for name in DEFAULT_PLAYERS if not find(name, taken)))
    while len(s.players) > count:
        edits.remove_seat(s)
