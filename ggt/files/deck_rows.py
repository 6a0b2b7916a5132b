"""Reading the rows of a deck file, and finding all of their faults at once."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

from ggt.errors import InputError
from ggt.files.csv import MOST_COLUMNS, Row, column_letter
from ggt.files.deck_columns import COLUMNS, column_of, heading, misspelling_of, names_third_side
from ggt.files.positions import MOST_CARDS
from ggt.rules.cards import BLANK_SIDE, Card, Side
from ggt.words.catalogue import ENGLISH, _, language
from ggt.words.names import fold, short, suggestion
from ggt.words.spelling import LONGEST_CARD, read_broken, read_clue, read_face, read_side

T = TypeVar("T")

MOST_FAULTS = 100
MOST_ROWS = 2 * MOST_CARDS
LONGEST_TITLE = 60

#: Each source, with its Portuguese.
SOURCE_WORDS = {"described": "descrita", "named": "citada", "ours": "nossa", "printed": "impressa"}
_SOURCES = {
    spelling: source
    for source, word in SOURCE_WORDS.items()
    for spelling in (source, word, word[:-1] + "o")
}
_YES = ("yes", "sim", "y", "s", "x", "1", "true", "verdadeiro", "broken", "quebrada", "✓", "✔")
_NO = ("no", "nao", "n", "0", "false", "falso")
_DASHES = ("", "-", "–", "—", "--")
_NOTHING = (*_DASHES, "n/a", "na", "none", "null", "nenhum", "nenhuma")
_UNTICKED = frozenset(("", "não", *_NO))
_FILLER = frozenset((*_UNTICKED, *_NOTHING, *_SOURCES))
_COPIES = re.compile(r"'?[x×+]? ?([0-9]{1,9})(?:[.,]0{1,2})? ?(?:x|×|copy|copies|copias?)?")


class Rows:
    """The cards under a header, with what is wrong and what is left unread."""

    def __init__(self, header: Row, rows: Iterator[Row]) -> None:
        self.cards: list[Card] = []
        self._faults: list[tuple[int, int, str]] = []
        #: The headings, or letters, of the extra columns.
        self.ignored: list[str] = []
        self._header = header
        self._columns: dict[str, int] = {}
        # A column of checkboxes fills every row of a sheet, however far the cards go.
        rows = (row for row in rows if not _UNTICKED.issuperset(map(str.lower, row.cells)))
        body = [row for _n, row in zip(range(MOST_ROWS + 1), rows, strict=False)]
        self._read_header(body)
        if len(body) > MOST_ROWS:
            message = _("A deck has at most {most} cards.").format(most=MOST_CARDS)
            self._fault(body[MOST_CARDS], None, message)
        elif "side 1" in self._columns:
            self._read_body(body)

    @property
    def faults(self) -> list[str]:
        """What is wrong, row by row and from left to right."""
        return [text for _row, _column, text in sorted(self._faults)]

    def _fault(self, row: Row, index: int | None, message: str) -> None:
        if index is None:
            text = _("row {row}: {fault}").format(row=row.number, fault=message)
            self._faults.append((row.number, MOST_COLUMNS, text))
            return
        column = column_letter(index)
        if row is not self._header and index in self._columns.values():
            column += f" ({self._header.cells[index][:30]})"
        text = _("row {row}, column {column}: {fault}")
        text = text.format(row=row.number, column=column, fault=message)
        self._faults.append((row.number, index, text))

    def _read_header(self, body: list[Row]) -> None:
        header = self._header
        if any(header.cells[MOST_COLUMNS:]):
            message = _("A deck has at most {most} columns.").format(most=MOST_COLUMNS)
            self._fault(header, None, message)
        extra = []
        for index, text in enumerate(header.cells):
            column = column_of(text)
            if column is None:
                extra.append(index)
            elif self._columns.setdefault(column, index) != index and column != "note":
                message = _("{name} repeats column {other}. Rename or delete one of them.")
                other = column_letter(self._columns[column])
                self._fault(header, index, message.format(name=short(text), other=other))
        for index in extra:
            cells = {row.cells[index] for row in body if row.cells[index:]} - {""}
            self._read_extra(index, cells)
        # A column that is not found may be hiding under a heading that we do not know.
        for column in ("copies", "side 1", "side 2") if self.ignored else ("side 1",):
            if column not in self._columns:
                message = _("There is no column {name}. Add it, or give it this heading.")
                self._fault(header, None, message.format(name=short(heading(column))))

    def _read_extra(self, index: int, cells: set[str]) -> None:
        """Pass over an extra column, unless it looks like one of ours that is misnamed."""
        text = self._header.cells[index]
        absent = [column for column in COLUMNS if column not in self._columns]
        meant = misspelling_of(text, absent)
        if not meant and "broken" in absent and _is_yes_or_no(cells):
            meant = "broken"
        if meant:
            self._columns[meant] = index
            message = _("Unknown heading {name}. Did you mean {word}?")
            message = message.format(name=short(text), word=short(heading(meant)))
            self._fault(self._header, index, message)
        elif names_third_side(text):
            self._fault(self._header, index, _("A card has only side 1 and side 2."))
        elif cells:
            self.ignored.append(text[:30] or column_letter(index))

    def _read_body(self, body: list[Row]) -> None:
        for row in body:
            if len(self._faults) >= MOST_FAULTS:
                message = _("The rows from here on were not checked. Mend the others first.")
                self._fault(row, None, message)
                return
            if self._is_remark(row):
                continue
            if any(row.cells[len(self._header.cells) :]):
                message = _("This cell has no heading. Put quotes around text with a comma in it.")
                self._fault(row, len(self._header.cells), message)
            copies, card = self._cell(row, "copies", _copies), self._card(row)
            if len(self.cards) + (copies or 0) > MOST_CARDS:
                message = _("A deck has at most {most} cards.").format(most=MOST_CARDS)
                self._fault(row, self._columns.get("copies"), message)
                return
            if card and copies:
                self.cards += [card] * copies

    def _is_remark(self, row: Row) -> bool:
        """Whether a row has only a note, or only a # comment, or repeats the header.

        What was filled down past the last card, a "no" or a source, does not count.
        """
        said = (self._text(row, it) for it in COLUMNS if it not in ("copies", "note"))
        if not self._text(row, "copies") and _FILLER.issuperset(map(str.lower, said)):
            return True
        # A spreadsheet's error, such as #N/A, is no remark, and neither is a card's number.
        alone = _FILLER.issuperset(map(str.lower, row.cells[1:]))
        commented = alone and re.match("#+( [^0-9]|$)", row.cells[0])
        return bool(commented) or row.cells == self._header.cells

    def _text(self, row: Row, column: str) -> str:
        index = self._columns.get(column, len(row.cells))
        text = row.cells[index] if index < len(row.cells) else ""
        nothing = _DASHES if column.startswith("title") else _NOTHING  # a title may be any word
        return "" if text.lower() in nothing and column != "copies" else text

    def _cell(self, row: Row, column: str, read: Callable[[str], T]) -> T | None:
        """What a cell says, or None after noting its fault."""
        try:
            text = self._text(row, column)
            if len(text) > LONGEST_CARD:
                message = _("A cell has at most {most} characters.")
                raise InputError(message.format(most=LONGEST_CARD))
            return read(text)
        except InputError as error:
            self._fault(row, self._columns.get(column), str(error))
            return None

    def _card(self, row: Row) -> Card | None:
        broken = self._cell(row, "broken", _yes_or_no)
        first, second = self._text(row, "side 1"), self._text(row, "side 2")
        if not second and re.search("[/+]", first):
            broken = broken or "+" in first
            sides = self._cell(row, "side 1", lambda text: _whole_card(text, bool(broken)))
        else:
            sides = self._sides(row, bool(broken))
        titles = [self._cell(row, f"title {n}", _title) for n in (1, 2)]
        sources = [self._cell(row, f"source {n}", _source) for n in (1, 2)]
        if sides is None:
            return None
        marked = (
            replace(side, title=title or "", source=source or "printed")
            for side, title, source in zip(sides, titles, sources, strict=True)
        )
        return Card(tuple(marked), bool(broken))

    def _sides(self, row: Row, broken: bool) -> tuple[Side, Side] | None:
        texts = [self._text(row, column) for column in ("side 1", "side 2")]
        if not any(texts) or (broken and not all(texts)):
            message = (
                _("A Broken card needs both halves.")
                if any(texts)
                else _("This row has no card. Spell one out, or delete the row.")
            )
            self._fault(row, self._columns.get("side 2" if texts[0] else "side 1"), message)
            return None
        first = self._cell(row, "side 1", _side)
        if broken and first:
            return self._cell(row, "side 2", lambda text: read_broken(texts[0], text))
        second = self._cell(row, "side 2", _side)
        return (first, second) if first and second else None


def _copies(text: str) -> int:
    if not text:
        return 1
    if found := _COPIES.fullmatch(fold(text)):
        return int(found[1])
    if re.fullmatch(r"[0-9]([.,][0-9]+)?[eE]\+0?[0-9]", text):  # a cell formatted as scientific
        number = float(text.replace(",", "."))
        if number.is_integer():
            return int(number)
    message = _("{value} is not a number of copies. Type a whole number, such as 2.")
    raise InputError(message.format(value=short(text)))


def _is_yes_or_no(cells: set[str]) -> bool:
    words = {fold(cell[:20]) for cell in cells}
    return not words.isdisjoint(_YES) and words <= {*_YES, *_NO} - {"0", "1"}


def _yes_or_no(text: str) -> bool:
    if text and fold(text) not in (*_YES, *_NO):
        raise InputError(_("{value} is neither yes nor no.").format(value=short(text)))
    return fold(text) in _YES


def _side(text: str) -> Side:
    if read_clue(text):
        raise InputError(_("Leave the clues out: the deal adds them."))
    return read_side(text) if text else BLANK_SIDE


def _whole_card(text: str, broken: bool) -> tuple[Side, ...]:
    """Both sides from one cell, in the order in which they are written."""
    card, end, _owner = read_face(text.replace("/", "+") if broken else text)
    return card.sides[::-1] if end else card.sides


def _title(text: str) -> str:
    if len(text) > LONGEST_TITLE or any(unicodedata.category(it) == "Cc" for it in text):
        message = _("A title is plain text of at most {most} characters.")
        raise InputError(message.format(most=LONGEST_TITLE))
    return text


def _source(text: str) -> str:
    if not text or fold(text) in _SOURCES:
        return _SOURCES[fold(text) or "printed"]
    words = SOURCE_WORDS if language() == ENGLISH else SOURCE_WORDS.values()
    message = _("Unknown value {name}.").format(name=short(text))
    raise InputError(f"{message} {suggestion(text, words)}")
