"""The game changed in memory: other cards, or other numbers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace as replaced
from typing import Any

from ggt.errors import InputError
from ggt.files.deck_index import DeckIndex, labels
from ggt.files.decks import DeckSource, box_of, check_dealable
from ggt.rules.box import Box
from ggt.rules.cards import Card, Deck
from ggt.rules.setup import PLAYERS
from ggt.words.catalogue import _
from ggt.words.names import nearest, short
from ggt.words.numbers import changed_numbers

#: One card or several, each a card or its text.
Cards = Card | str | Sequence[Card | str]


def variant(
    deck: DeckSource = None,
    *,
    add: Cards = (),
    remove: Cards = (),
    replace: Mapping[Any, Cards] | None = None,
    **numbers: int,
) -> Box:
    """A changed copy of a box, for any ``deck=``. Each mention of a card stands for one copy.

    Args:
        deck: The box to start from. Left out, it is our reconstruction.
        add: The cards to add, such as ``["Reviver", "Death everyone / Lanterna"]``.
        remove: The cards to take out, spelled out or by their printed titles.
        replace: For each card, the one that takes its place, or a list for several copies. Unlike
            the others, this leaves the rest of each deal as it was: ``{"Reviver": "Blank"}``.
        numbers: Any of ``opening_hand``, ``hand_limit``, ``terror`` (its hourglasses), and the
            clues of each colour that start in the pile: ``clues_with_three``, ``clues_with_four``,
            ``clues_with_more`` (five or six players) and ``clues_in_double``.
    """
    box = box_of(deck)
    if not isinstance(replace, Mapping | None):
        message = _("{name} is a dict such as {example}, not {value}.")
        example = '{"Lanterna / Troca": "Blank"}'
        raise InputError(message.format(name="replace", example=example, value=short(replace)))

    places: dict[int, Card | None] = {}
    for old, new in (replace or {}).items():
        if not _several(new):
            raise InputError(
                _("Nothing replaces {card}. To take it out, use remove=.").format(card=short(old))
            )
        for card in _several(new):
            places[_place(old, box, places)] = _card(card, box)
    for old in _several(remove):
        places[_place(old, box, places)] = None
    kept = filter(None, (places.get(place, card) for place, card in enumerate(box)))
    cards = (*kept, *(_card(card, box) for card in _several(add)))

    # Results give the deck's name, so it tells how many cards came in and how many went out.
    came, went = len(cards) - len(box) + len(places), len(places)
    name = f"{box.name} (+{came} −{went})".strip() if came or went else box.name
    box = replaced(box, deck=Deck(cards, name), numbers=changed_numbers(numbers, box.numbers))
    check_dealable(box, PLAYERS[0], False)
    return box


def _several(cards: object) -> Sequence[object]:
    return cards if isinstance(cards, list | tuple) else [cards]


def _card(given: object, box: Box) -> Card:
    """The card that is meant: the box's own if it has one, so that it keeps its titles."""
    if isinstance(given, Card):
        return given
    if not isinstance(given, str):
        raise InputError(
            _("A card is spelled out in text, not {value}.").format(value=short(given))
        )
    return DeckIndex(box.deck, box.teens).read(given).card


def _place(given: object, box: Box, taken: Iterable[int]) -> int:
    """Where the first copy of a card lies that has not been changed already."""
    card = _card(given, box)
    copies = [place for place, it in enumerate(box) if it == card]
    copies.sort(key=lambda place: labels(box.cards[place]) != labels(card))  # its own title first
    if left := [place for place in copies if place not in taken]:
        return left[0]
    if copies:
        message = _("The deck has too few copies of {card}: only {count}.")
        raise InputError(message.format(card=short(card), count=len(copies)))
    message = _("The deck has no card {card}.").format(card=short(card))
    alike = dict.fromkeys(it.text for it in box if card.sides[0] in it.sides)
    if like := "; ".join(alike) or nearest(card.text, (it.text for it in box)):
        message += " " + _("Name both of its ends, as in: {cards}.").format(cards=like)
    raise InputError(message)
