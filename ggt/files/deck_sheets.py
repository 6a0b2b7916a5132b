"""Finding the cards and the characters in a file, be it CSV or a workbook."""

from collections.abc import Callable
from typing import NamedTuple

from ggt.errors import InputError
from ggt.files.character_rows import CharacterRows
from ggt.files.csv import HEADER_WITHIN, Row, read_rows
from ggt.files.deck_columns import (
    CHARACTER_COLUMNS,
    COLUMNS,
    character_column_of,
    column_of,
    heading,
)
from ggt.files.deck_rows import CardRows
from ggt.files.text import decode
from ggt.files.xlsx import is_workbook, read_sheets
from ggt.words.catalogue import _
from ggt.words.names import find, short

#: The names of a workbook's sheets, in English and in Portuguese. The last two are never read.
CARDS, CHARACTERS = ("Cards", "Cartas"), ("Characters", "Personagens")
WORDS, EXAMPLES = ("Vocabulary", "Vocabulário"), ("Examples", "Exemplos")


class Sheets(NamedTuple):
    """What a file holds, and the names of the sheets that were passed over."""

    cards: CardRows
    characters: CharacterRows | None = None
    unread: tuple[str, ...] = ()


def read_file(data: bytes, name: str) -> Sheets:
    """The rows of a file's bytes. Only a workbook can hold characters."""
    if is_workbook(data):
        return _of_workbook(read_sheets(data, name), name)
    lines = read_rows(decode(data, name), name, lambda text: column_of(text) is not None)
    if header := next(lines, None):
        return Sheets(CardRows(header, lines))
    raise _no_headings(name)


def _of_workbook(sheets: dict[str, list[Row]], name: str) -> Sheets:
    sheets = {title: rows for title, rows in sheets.items() if not find(title, WORDS + EXAMPLES)}
    of_cards = _sheet_of(sheets, CARDS, column_of, {"side 1"})
    if of_cards is None:
        raise _no_headings(name)
    cards = _under_header(sheets.pop(of_cards), column_of)
    if not cards:
        raise _no_headings(f"{name}, {short(of_cards)}")
    characters = None
    if title := _sheet_of(sheets, CHARACTERS, character_column_of, {"name", "ability"}):
        rows = _under_header(sheets.pop(title), character_column_of)
        if not rows:
            message = _("{file}: has no row of headings. Characters begin with: {headings}.")
            headings = ", ".join(map(heading, CHARACTER_COLUMNS))
            raise InputError(message.format(file=f"{name}, {short(title)}", headings=headings))
        characters = CharacterRows(rows[0], rows[1:], title)
    teens = characters.teens if characters else ()
    return Sheets(CardRows(cards[0], cards[1:], of_cards, teens), characters, tuple(sheets))


def _sheet_of(
    sheets: dict[str, list[Row]],
    names: tuple[str, str],
    column: Callable[[str], str | None],
    needed: set[str],
) -> str | None:
    """The sheet that has one of these names or, failing that, the first with the right headings."""
    headed = (
        title
        for title, rows in sheets.items()
        if any(needed.issubset(map(column, row.cells)) for row in rows[:HEADER_WITHIN])
    )
    return next((title for title in sheets if find(title, names)), None) or next(headed, None)


def _under_header(rows: list[Row], column: Callable[[str], str | None]) -> list[Row]:
    """The header and the rows under it, all of one width, or nothing if there is no header."""
    scores = [sum(column(it) is not None for it in row.cells) for row in rows[:HEADER_WITHIN]]
    rows = rows[scores.index(max(scores)) :] if any(scores) else []
    width = max((len(row.cells) for row in rows), default=0)
    return [Row(number, cells + [""] * (width - len(cells))) for number, cells in rows]


def _no_headings(place: str) -> InputError:
    message = _("{file}: has no row of headings. A deck begins with: {headings}.")
    return InputError(message.format(file=place, headings=", ".join(map(heading, COLUMNS))))
