"""Chances that can be counted exactly, with no bot and no sample."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import product
from math import comb, prod

from ggt.errors import InputError
from ggt.rules.capture import sets
from ggt.rules.cards import Card
from ggt.words.arguments import listed
from ggt.words.catalogue import _
from ggt.words.names import is_whole, short


def chance_of_set(cards: Iterable[Card], drawn: int) -> Fraction:
    """The chance that a capturing set is among so many cards, drawn from these once shuffled."""
    cards = listed("cards", cards, Card, "ggt.card()")
    if not is_whole(drawn) or int(drawn) < 0:
        raise InputError(_("Draw a whole number of cards, not {value}.").format(value=short(drawn)))
    drawn = min(int(drawn), len(cards))
    clues = Counter(card for card in cards if card.clue)
    others = len(cards) - clues.total()
    ways = 0
    for counts in product(*(range(copies + 1) for copies in clues.values())):
        held = Counter(dict(zip(clues, counts, strict=True)))
        if held.total() <= drawn and sets(tuple(held.elements())):
            choices = prod(comb(clues[clue], held[clue]) for clue in clues)
            ways += choices * comb(others, drawn - held.total())
    return Fraction(ways, comb(len(cards), drawn))
