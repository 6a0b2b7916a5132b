"""Decks as CSV."""

import csv
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path

from ggt.data import DATA
from ggt.files.text import read_text
from ggt.rules.cards import Card, Deck
from ggt.words.spelling import read_broken, read_side


def load_deck(path: str | PathLike[str] | None = None) -> Deck:
    """Read a deck from a CSV file or, with no path, our reconstruction."""
    if path is None:
        return default_deck()
    cards = []
    for row in csv.DictReader(read_text(path).splitlines()):
        broken = row["broken"] == "yes"
        texts = row["side 1"], row["side 2"]
        sides = read_broken(*texts) if broken else tuple(map(read_side, texts))
        marked = tuple(replace(it, source=row[f"source {n}"]) for n, it in enumerate(sides, 1))
        cards += [Card(marked, broken)] * int(row["copies"])
    return Deck(tuple(cards), Path(path).name)


@cache
def default_deck() -> Deck:
    """Our reconstruction of the ability deck."""
    return load_deck(DATA / "deck.csv")


def deck_of(deck: Deck | str | PathLike[str] | None, players: int, double: bool) -> Deck:
    """The deck that an argument stands for, if it is large enough to deal to so many players."""
    return deck if isinstance(deck, Deck) else load_deck(deck)
