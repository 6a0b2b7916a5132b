"""Cards with their titles and sources, as rows of a save or of a scenario."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from typing import Any

from ggt.files.deck_index import labels
from ggt.files.fields import Fields
from ggt.files.positions import MOST_CARDS
from ggt.rules.cards import SOURCES, Card
from ggt.words.catalogue import _
from ggt.words.names import lookup
from ggt.words.spelling import read_face

#: A scenario's own cards join those of the deck that it was given.
_MOST = 2 * MOST_CARDS


def card_rows(cards: Iterable[Card]) -> list[dict[str, Any]]:
    """The cards in their order, which a deal depends on."""
    rows = []
    for (card, _labels), copies in groupby(cards, key=lambda card: (card, labels(card))):
        row = {
            "copies": len(list(copies)),
            "card": card.text,
            "sources": [side.source for side in card.sides],
        }
        titles = [side.title for side in card.sides]
        rows.append(row | {"titles": titles} if any(titles) else row)
    return rows


def read_card_rows(fields: Fields, key: str) -> tuple[Card, ...]:
    """The cards whose rows are under a key."""
    cards: list[Card] = []
    for row in fields.tables(key, ("copies", "card", "sources", "titles"), most=_MOST):
        if "card" not in row:
            raise row.error(None, _("The key {name} is missing.").format(name='"card"'))
        with row.at("card"):
            card = read_face(row.text("card")).card
        sides = list(card.sides)
        for n, title in enumerate(row.texts("titles", len(sides))):
            sides[n] = replace(sides[n], title=title)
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
    own = {card for card, its in distinct if its != labels(read_face(card.text).card)}
    return tuple(card for card in distinct.values() if card in own)
