"""Decks: ours, and the box that an owner types into a spreadsheet."""

import logging
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from os import PathLike
from pathlib import PurePath

from ggt.data import DATA
from ggt.errors import InputError
from ggt.files.csv import sheet_text
from ggt.files.deck_columns import COLUMNS, heading
from ggt.files.deck_index import labels
from ggt.files.deck_rows import SOURCE_WORDS
from ggt.files.deck_sheets import read_file
from ggt.files.positions import MOST_CARDS
from ggt.files.text import read_bytes
from ggt.rules import setup
from ggt.rules.box import Box
from ggt.rules.cards import Card, Deck
from ggt.rules.manual import MANUAL
from ggt.words.cards import box_notes
from ggt.words.catalogue import ENGLISH, _, language, ngettext
from ggt.words.names import short
from ggt.words.vocabulary import spell_sides

DeckSource = Deck | Box | str | PathLike[str] | None


def load_deck(path: str | PathLike[str] | None = None) -> Box:
    """Read a box from a workbook (.xlsx) or a CSV file or, with no path, our reconstruction.

    It warns, through `logging`, of what is played by hand and of cells that change nothing.

    Raises:
        InputError: It lists every fault of the file, each with its sheet, row and column.
    """
    if path is None:
        return default_deck()
    reading = Reading(read_bytes(path), str(path))
    box, warnings = reading.checked(), reading.warnings()
    if warnings or box.by_hand:
        logging.getLogger(__name__).warning("\n  ".join([f"{path}:", *box_notes(box), *warnings]))
    return box


@cache
def default_deck() -> Box:
    """Our reconstruction of the ability deck."""
    return load_deck(DATA / "deck.csv")


def parse_deck(data: bytes, name: str) -> Box:
    """The box that a file's bytes hold."""
    return Reading(data, name).checked()


class Reading:
    """All that we made of a file, faults included. One that has no rows to show is an error."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self.cards, self.characters, self._unread = read_file(data, name)
        self._sheets = [it for it in (self.cards, self.characters) if it]
        self.faults = [text for sheet in self._sheets for text in sheet.told(faults=True)]
        extra = ", ".join(column for sheet in self._sheets for column in sheet.ignored)
        message = _("Extra columns, which were not read: {columns}.")
        #: What to say of the owner's own columns, if there are any.
        self.ignored = extra and message.format(columns=extra)
        cast = self.characters.box if self.characters else MANUAL
        #: The box as far as it could be read.
        self.box = cast.with_deck(Deck(tuple(self.cards.cards), PurePath(name).name))

    def checked(self) -> Box:
        """The box, if it has no fault and can be dealt."""
        if count := len(self.faults):
            message = ngettext("{file}: has {n} fault.", "{file}: has {n} faults.", count)
            raise InputError("\n  ".join([message.format(file=self.name, n=count), *self.faults]))
        if reason := too_small(self.box, setup.PLAYERS[0]):
            raise InputError(f"{self.name}: {reason}")
        return self.box

    def warnings(self, of_rows: bool = True) -> list[str]:
        """What loads, but may not be what the owner meant: in single rows, then in the whole."""
        said = [text for sheet in self._sheets for text in sheet.told(faults=False) if of_rows]
        found = self.cards.found
        ours = [str(row) for row, (card, copies) in found.items() if copies and _is_ours(card)]
        if ours and any(side.source == "printed" for card in self.box for side in card.sides):
            message = _(
                "These rows are still ours, as their source cells say: {rows}. Delete the cards "
                "that your box does not have, and empty the source cells of those that it does."
            )
            said.append(message.format(rows=", ".join(ours)))
        if self._unread:
            message = _("These sheets were not read: {sheets}.")
            said.append(message.format(sheets=", ".join(map(short, self._unread))))
        return said


def _is_ours(card: Card) -> bool:
    """Even where the manual describes both sides, it was we who paired them."""
    return all(it.source != "printed" for it in card.sides) or any(it.ours for it in card.sides)


def box_of(deck: DeckSource) -> Box:
    """The box that a ``deck=`` argument stands for. Cards alone go in the manual's."""
    if isinstance(deck, Box):
        return deck
    if deck is None:
        return default_deck()
    if isinstance(deck, str | PathLike):
        return load_deck(deck)
    if not isinstance(deck, Deck):
        message = _(
            "A deck comes from load_deck(), or is the name of a .xlsx or CSV file, not {value}."
        )
        raise InputError(message.format(value=short(repr(deck))))
    return MANUAL.with_deck(deck)


@lru_cache(maxsize=64)
def check_dealable(box: Box, players: int, double: bool) -> None:
    """Refuse a box whose deck cannot be dealt to so many players."""
    deck = box.deck
    if len(deck) > MOST_CARDS:
        raise InputError(_("A deck has at most {most} cards.").format(most=MOST_CARDS))
    if any(card.clue for card in deck):
        raise InputError(_("Leave the clues out: the deal adds them."))
    if reason := too_small(box, players, double):
        raise InputError(f"{deck.name}: {reason}" if deck.name else reason)


def too_small(box: Box, players: int, double: bool = False) -> str | None:
    """Why the deck might not go round so many players, or None if it always does."""
    deck, needed = box.deck, box.numbers.opening_hand * players
    fewest = setup.fewest_cards(box, players, double)
    if fewest >= needed:
        return None
    if fewest == len(deck):
        message = _(
            "The deck is too small to deal: {players} players need {needed} cards, "
            "and it has {size}."
        )
    else:
        message = _(
            "The deck is too small to deal: {players} players need {needed} cards, and once the "
            "Death cards of the absent teens are out, it may have only {fewest} of its {size}."
        )
    return message.format(players=players, needed=needed, fewest=fewest, size=len(deck))


def deck_cells(deck: Iterable[Card]) -> Iterator[dict[str, object]]:
    """The cells of each row of cards, by column, in the words of the reader's language."""
    english = language() == ENGLISH
    no, yes = ("no", "yes") if english else ("não", "sim")
    for (card, _labels), copies in groupby(deck, key=lambda card: (card, labels(card))):
        cells = {"copies": len(list(copies)), "broken": yes if card.broken else no, "note": ""}
        for n, side, spelling in zip((1, 2), card.sides, spell_sides(card), strict=True):
            source = side.source if english else SOURCE_WORDS[side.source]
            cells |= {f"side {n}": spelling, f"source {n}": source}
            cells |= {f"title {n}": side.title, f"text {n}": side.text}
        yield cells


def deck_text(deck: Box) -> str:
    """A deck as CSV, with the words and the separator of the reader's language."""
    rows = ([cells[column] for column in COLUMNS] for cells in deck_cells(deck))
    return sheet_text([map(heading, COLUMNS), *rows], "," if language() == ENGLISH else ";")
