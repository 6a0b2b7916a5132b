"""What the sheets of a box share: columns found by their headings, and faults with their place."""

from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, TypeVar

from ggt.errors import InputError
from ggt.files.csv import MOST_COLUMNS, Row, column_letter
from ggt.files.deck_columns import heading, only_words
from ggt.rules.cards import Side
from ggt.rules.terms import Effect
from ggt.words.catalogue import _
from ggt.words.names import short
from ggt.words.printed import LONGEST_CARD, too_long
from ggt.words.vocabulary import idle_marks

T = TypeVar("T")
Thing = TypeVar("Thing")

MOST_FAULTS = 100
DASHES = ("", "-", "–", "—", "--")
NOTHING = (*DASHES, "n/a", "na", "none", "null", "nenhum", "nenhuma")


class Remark(NamedTuple):
    """A fault, which stops the box from loading, or a warning, which does not."""

    row: int
    column: int
    #: It begins with the row and the column.
    text: str
    fault: bool


class Rows(Generic[Thing]):
    """The things under a header, with what is wrong and what is left unread."""

    def __init__(self, header: Row, sheet: str = "") -> None:
        self.header, self.sheet = header, sheet
        #: What each row without a fault holds, and how many of it, by the row's number.
        self.found: dict[int, tuple[Thing, int]] = {}
        self.remarks: list[Remark] = []
        #: The headings, or letters, of the extra columns.
        self.ignored: list[str] = []
        self._columns: dict[str, int] = {}
        self._seen: dict[int, Row] = {}

    def told(self, faults: bool) -> list[str]:
        """The faults or the warnings, row by row and from left to right."""
        place = _("sheet {sheet}, ").format(sheet=short(self.sheet)) if self.sheet else ""
        return [place + it.text for it in sorted(self.remarks) if it.fault == faults]

    def typed(self, number: int) -> dict[str, str]:
        """What a row has in our columns, by column."""
        row = self._seen.get(number)
        return {it: text for it in self._columns if row and (text := self._text(row, it))}

    def _say(self, row: Row, where: str | int | None, message: str, fault: bool = True) -> None:
        """Note something about a whole row, or about a column given by name or by index."""
        index = self._columns.get(where) if isinstance(where, str) else where
        if index is None:
            text = _("row {row}: {fault}").format(row=row.number, fault=message)
            self.remarks.append(Remark(row.number, MOST_COLUMNS, text, fault))
            return
        column = column_letter(index)
        if row is not self.header and index in self._columns.values():
            column += f" ({self.header.cells[index][:30]})"
        text = _("row {row}, column {column}: {fault}")
        text = text.format(row=row.number, column=column, fault=message)
        self.remarks.append(Remark(row.number, index, text, fault))

    def _find_columns(
        self, column_of: Callable[[str], str | None], body: list[Row]
    ) -> dict[int, set[str]]:
        """Learn where our columns are, and give what each of the others holds."""
        extra = {}
        for index, text in enumerate(self.header.cells):
            column = column_of(text)
            if column is None:
                extra[index] = {row.cells[index] for row in body if row.cells[index:]} - {""}
            elif self._columns.setdefault(column, index) != index and column != "note":
                message = _("{name} repeats column {other}. Rename or delete one of them.")
                other = column_letter(self._columns[column])
                message = message.format(name=short(text), other=other)
                self._say(self.header, index, message, fault=not only_words(column))
        return extra

    def _ignore(self, index: int) -> None:
        self.ignored.append(self.header.cells[index][:30] or column_letter(index))

    def _require(self, *columns: str) -> bool:
        absent = [column for column in columns if column not in self._columns]
        for column in absent:
            message = _("There is no column {name}. Add it, or give it this heading.")
            self._say(self.header, None, message.format(name=short(heading(column))))
        return not absent

    def _until_too_faulty(self, body: list[Row]) -> Iterator[Row]:
        for row in body:
            if sum(it.fault for it in self.remarks) >= MOST_FAULTS:
                message = _("The rows from here on were not checked. Mend the others first.")
                self._say(row, None, message)
                return
            self._seen[row.number] = row
            yield row

    def _is_sound(self, row: Row) -> bool:
        return not any(it.fault and it.row == row.number for it in self.remarks)

    def _text(self, row: Row, column: str) -> str:
        index = self._columns.get(column, len(row.cells))
        text = row.cells[index] if index < len(row.cells) else ""
        free = column.startswith(("title", "text", "name"))  # these may be any word
        return "" if text.lower() in (DASHES if free else NOTHING) and column != "copies" else text

    def _cell(
        self,
        row: Row,
        column: str,
        read: Callable[[str], T],
        most: int = LONGEST_CARD,
        needed: bool = True,
    ) -> T | None:
        """What a cell says, or None after noting its fault: a warning, unless it is `needed`."""
        try:
            text = self._text(row, column)
            if too_long(text, most):
                raise InputError(_("A cell has at most {most} characters.").format(most=most))
            return read(text)
        except InputError as error:
            self._say(row, column, str(error), needed)
            return None

    def _review(self, row: Row, side: Side, column: str, words: str) -> None:
        """Warn of a side that will not do what its owner seems to expect."""
        if side.by_hand and side.effect == Effect.BLANK:
            message = _(
                "This side has a title or words, but is blank, so it does nothing. "
                'Write "by hand" here, and the table will stop for you to apply it.'
            )
            self._say(row, column, message, fault=False)
        elif side.by_hand and not side.text:
            message = _("This is played by hand, but has no printed words for the table to show.")
            self._say(row, words, message, fault=False)
        for mark in idle_marks(side):
            message = _(
                "The mark {mark} changes nothing here: ggt plays this side as if it had none. "
                'If it matters on your card, write "by hand".'
            )
            self._say(row, column, message.format(mark=short(mark)), fault=False)
