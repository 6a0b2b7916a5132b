"""Finding a card by what is printed on it, such as "Machado" or "Machado / Lanterna"."""

from collections.abc import Iterable
from dataclasses import replace

from ggt.errors import InputError
from ggt.rules.cards import Card, Face, Side, in_quotes
from ggt.rules.terms import Effect
from ggt.words.catalogue import _
from ggt.words.names import fold, nearest, short
from ggt.words.printed import LONGEST_CARD, split_sides, too_long
from ggt.words.spelling import read_side


def titled_faces(text: str, cards: Iterable[Card]) -> list[Face]:
    """The cards that the text names by a title, each turned to the end that is named first."""
    if too_long(text, LONGEST_CARD):
        return []
    faces = [Face(card, end) for card in cards for end in card.ends]
    faces = [face for face in faces if any(map(_names, face.card.sides))]
    parts = split_sides(text)[0]
    return [face for face in faces if fold(text) in _names(face.side)] or [
        face for face in faces if len(parts) == 2 and _has_sides(face, parts)
    ]


def _names(side: Side) -> list[str]:
    """What a side goes by, folded: its title or, if it is played by hand, its words too."""
    printed = [side.title, side.text] if side.effect == Effect.BY_HAND else [side.title]
    names = [form for it in printed if it for form in (it, in_quotes(it))]
    return [fold(name) for name in names]


def _has_sides(face: Face, parts: list[str]) -> bool:
    pairs = list(zip(parts, (face.side, face.card.sides[1 - face.end]), strict=True))
    untitled = [(part, side) for part, side in pairs if fold(part) not in _names(side)]
    return len(untitled) < len(pairs) and all(spells(*it, face.card.broken) for it in untitled)


def spells(text: str, side: Side, half: bool = False) -> bool:
    """Whether the text spells a side. What it leaves out of a title and words can be anything."""
    try:
        read = read_side(text, teens=filter(None, [side.named_teen]))
    except InputError:
        return False
    if half:  # of a Broken card, whose timing goes without saying
        read = replace(read, timing=side.timing, fuse=side.fuse)
    said = ((read.title, side.title), (read.text, side.text))
    return read.bare == side.bare and all(fold(it) in ("", fold(own)) for it, own in said)


def misspelt_title(text: str, cards: Iterable[Card]) -> InputError | None:
    """The error for a text that is no card, if it is nearly the title of one of these."""
    title = nearest(text, (side.title for card in cards for side in card.sides if side.title))
    message = _("There is no card {name}. Did you mean {word}?")
    return InputError(message.format(name=short(text), word=short(title))) if title else None
