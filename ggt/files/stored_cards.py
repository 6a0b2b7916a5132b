"""A box, and its cards and characters, as rows of a save or of a scenario."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from typing import Any

from ggt.files.deck_index import labels
from ggt.files.fields import Fields
from ggt.files.positions import MOST_CARDS
from ggt.rules.box import Box, Numbers
from ggt.rules.cards import BLANK_SIDE, SOURCES, Card, Deck
from ggt.rules.cast import Teen
from ggt.rules.hooks import Monster
from ggt.rules.manual import MANUAL
from ggt.rules.terms import Effect
from ggt.words.catalogue import _
from ggt.words.characters import (
    TEEN,
    kind_of,
    read_character,
    read_kind,
    read_name,
    spell_ability,
    with_characters,
)
from ggt.words.names import find, lookup
from ggt.words.numbers import changed_numbers
from ggt.words.printed import labelled_side
from ggt.words.spelling import read_face

#: A scenario's own cards join those of the deck that it was given.
_MOST = 2 * MOST_CARDS

BOX_KEYS = ("deck_name", "deck", "characters", "numbers")


def box_data(box: Box) -> dict[str, Any]:
    """A whole box as JSON-ready data, under the `BOX_KEYS`."""
    return {
        "deck_name": box.name,
        "deck": card_rows(box.deck),
        "characters": character_rows(box.characters),
        "numbers": box.numbers._asdict(),
    }


def read_box(fields: Fields) -> Box:
    """The box that `box_data` wrote. Characters or numbers that are left out are the manual's."""
    characters = read_character_rows(fields, "characters") or MANUAL.characters
    with fields.at("characters"):
        box = with_characters(Box(Deck(()), (), read_numbers(fields)), characters)
    deck = Deck(read_card_rows(fields, "deck", box.teens), fields.text("deck_name"))
    return box.with_deck(deck)


def read_numbers(fields: Fields, box: Box = MANUAL) -> Numbers:
    """A box's numbers, with the changes that a table has under "numbers"."""
    with fields.at("numbers"):
        return changed_numbers(fields.table("numbers", Numbers._fields).values, box.numbers)


def character_rows(characters: Iterable[Teen | Monster]) -> list[dict[str, str]]:
    """The characters in their order. An ability of the manual's goes by its rule."""
    rows = []
    for it in characters:
        own = {"kind": kind_of(it), "ability": spell_ability(it, english=True)} if it.side else {}
        row = {"name": it.name, **(own or {"ability": it.rule})}
        rows.append(row | {"text": it.text} if it.text else row)
    return rows


def read_character_rows(fields: Fields, key: str, box: Box = MANUAL) -> list[Teen | Monster]:
    """The characters whose rows are under a key. A Death may name them, or the teens of a box."""
    rows = fields.tables(key, ("name", "kind", "ability", "text"), most=100)
    heads = [_name_and_kind(row) for row in rows]
    teens = (*box.teens, *(name for name, kind in heads if kind == TEEN))
    characters = []
    for row, head in zip(rows, heads, strict=True):
        with row.at():
            characters.append(read_character(*head, row.text("ability"), row.text("text"), teens))
    return characters


def _name_and_kind(row: Fields) -> tuple[str, str]:
    """The kind goes without saying for an ability of the manual's."""
    row.require("name", "ability")
    known = {word: it for it in MANUAL.characters for word in (it.rule, it.name)}
    with row.at():
        if "kind" not in row and (like := find(row.text("ability")[:200], known)):
            return read_name(row.text("name")), kind_of(known[like])
        row.require("kind")
        return read_name(row.text("name")), read_kind(row.text("kind"))


def card_rows(cards: Iterable[Card]) -> list[dict[str, Any]]:
    """The cards in their order, which a deal depends on."""
    rows = []
    for (card, _labels), copies in groupby(cards, key=lambda card: (card, labels(card))):
        row = {
            "copies": len(list(copies)),
            "card": card.text,
            "sources": [side.source for side in card.sides],
        }
        # The spelling of a side that is played by hand has its title and its words in it.
        sides = [BLANK_SIDE if it.effect == Effect.BY_HAND else it for it in card.sides]
        printed = {"titles": [it.title for it in sides], "texts": [it.text for it in sides]}
        rows.append(row | {key: words for key, words in printed.items() if any(words)})
    return rows


def read_card_rows(fields: Fields, key: str, teens: Iterable[str] = ()) -> tuple[Card, ...]:
    """The cards whose rows are under a key."""
    cards: list[Card] = []
    for row in fields.tables(key, ("copies", "card", "sources", "titles", "texts"), most=_MOST):
        row.require("card")
        with row.at("card"):
            card = read_face(row.text("card"), teens).card
        sides = list(card.sides)
        for n, title in enumerate(row.texts("titles", len(sides))):
            sides[n] = replace(sides[n], title=title or sides[n].title)
        with row.at("texts"):
            for n, text in enumerate(row.texts("texts", len(sides))):
                sides[n] = labelled_side(sides[n], text=text)
        with row.at("sources"):
            for n, source in enumerate(row.texts("sources", len(sides))):
                source = lookup(source, SOURCES, _("Unknown value {name}."))
                sides[n] = replace(sides[n], source=source)
        copies = row.number("copies", 1, least=1, most=_MOST - len(cards))
        cards += [Card(tuple(sides), card.broken)] * copies
    return tuple(cards)


def labelled(cards: Iterable[Card]) -> tuple[Card, ...]:
    """One of each card that its spelling alone would not bring back, and of each of its twins."""
    distinct = {(card, labels(card)): card for card in cards}
    own = {
        card for card, its in distinct if its != labels(read_face(card.text, card.named_teens).card)
    }
    return tuple(card for card in distinct.values() if card in own)
