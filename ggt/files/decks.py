"""Decks as CSV: ours, and the one that an owner types in from the box."""

from functools import cache, lru_cache
from itertools import groupby
from os import PathLike
from pathlib import PurePath

from ggt.data import DATA
from ggt.errors import InputError
from ggt.files.csv import read_rows, sheet_text
from ggt.files.deck_columns import COLUMNS, column_of, heading
from ggt.files.deck_index import labels
from ggt.files.deck_rows import SOURCE_WORDS, Rows
from ggt.files.positions import MOST_CARDS
from ggt.files.text import decode, read_bytes
from ggt.rules import setup
from ggt.rules.box import Box
from ggt.rules.cards import Deck
from ggt.rules.manual import MANUAL
from ggt.words.catalogue import ENGLISH, _, language, ngettext
from ggt.words.names import short
from ggt.words.spelling import spell_sides

DeckSource = Deck | Box | str | PathLike[str] | None


def load_deck(path: str | PathLike[str] | None = None) -> Box:
    """Read a deck from a CSV file or, with no path, our reconstruction.

    Raises:
        InputError: It lists every fault of the file, each with its row and column.
    """
    return default_deck() if path is None else parse_deck(read_bytes(path), str(path))


@cache
def default_deck() -> Box:
    """Our reconstruction of the ability deck."""
    return load_deck(DATA / "deck.csv")


def parse_deck(data: bytes, name: str) -> Box:
    """The deck that a CSV file's bytes hold."""
    return read_deck(data, name)[0]


def read_deck(data: bytes, name: str) -> tuple[Box, list[str]]:
    """The deck that a CSV file's bytes hold, and the extra columns that were not read."""
    lines = read_rows(decode(data, name), name, lambda text: column_of(text) is not None)
    header = next(lines, None)
    if header is None:
        message = _("{file}: has no row of headings. A deck begins with: {headings}.")
        raise InputError(message.format(file=name, headings=", ".join(map(heading, COLUMNS))))
    rows = Rows(header, lines)
    if count := len(rows.faults):
        message = ngettext("{file}: has {n} fault.", "{file}: has {n} faults.", count)
        raise InputError("\n  ".join([message.format(file=name, n=count), *rows.faults]))
    deck = MANUAL.with_deck(Deck(tuple(rows.cards), PurePath(name).name))
    if reason := too_small(deck, setup.PLAYERS[0]):
        raise InputError(f"{name}: {reason}")
    return deck, rows.ignored


def box_of(deck: DeckSource) -> Box:
    """The box that a ``deck=`` argument stands for. Cards alone go in the manual's."""
    if isinstance(deck, Box):
        return deck
    if deck is None:
        return default_deck()
    if isinstance(deck, str | PathLike):
        return load_deck(deck)
    if not isinstance(deck, Deck):
        message = _("A deck comes from load_deck(), or is the name of a CSV file, not {value}.")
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


def deck_text(deck: Box) -> str:
    """A deck as CSV, with the words and the separator of the reader's language."""
    english = language() == ENGLISH
    no, yes = ("no", "yes") if english else ("não", "sim")
    rows: list[list[object]] = [[heading(column) for column in COLUMNS]]
    for (card, _labels), copies in groupby(deck, key=lambda card: (card, labels(card))):
        rows.append(
            [
                len(list(copies)),
                *spell_sides(card),
                yes if card.broken else no,
                *(side.title for side in card.sides),
                *(side.source if english else SOURCE_WORDS[side.source] for side in card.sides),
                "",
            ]
        )
    return sheet_text(rows, "," if english else ";")
