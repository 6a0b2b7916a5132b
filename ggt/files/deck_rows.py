"""Reading the rows of a sheet of cards, and finding all of their faults at once."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from ggt.errors import InputError
from ggt.files.csv import MOST_COLUMNS, Row
from ggt.files.deck_columns import (
    COLUMNS,
    column_of,
    heading,
    misspelling_of,
    names_third_side,
    only_words,
)
from ggt.files.positions import MOST_CARDS
from ggt.files.sheet_rows import NOTHING, Rows
from ggt.rules.cards import BLANK_SIDE, Card, Side
from ggt.rules.terms import Effect
from ggt.words.catalogue import ENGLISH, N_, _, language
from ggt.words.names import fold, short, suggestion
from ggt.words.printed import LONGEST_TEXT, labelled_side, printed_words, split_sides
from ggt.words.spelling import read_broken, read_face, read_side
from ggt.words.vocabulary import read_clue

MOST_ROWS = 2 * MOST_CARDS

#: Each source, with its Portuguese.
SOURCE_WORDS = {"described": "descrita", "named": "citada", "ours": "nossa", "printed": "impressa"}
_SOURCES = {
    spelling: source
    for source, word in SOURCE_WORDS.items()
    for spelling in (source, word, word[:-1] + "o")
}
_YES = ("yes", "sim", "y", "s", "x", "1", "true", "verdadeiro", "broken", "quebrada", "✓", "✔")
_NO = ("no", "nao", "n", "0", "false", "falso")
_UNTICKED = frozenset(("", "não", *_NO))
_FILLER = frozenset((*_UNTICKED, *NOTHING, *_SOURCES))
_COPIES = re.compile(r"'?[x×+]? ?([0-9]{1,9})(?:[.,]0{1,2})? ?(?:x|×|copy|copies|copias?)?")
_NO_CARD = N_("This row has no card. Spell one out, or delete the row.")


class CardRows(Rows[Card]):
    """The cards under a header. A Death may name one of the `teens`."""

    def __init__(
        self, header: Row, rows: Iterable[Row], sheet: str = "", teens: Iterable[str] = ()
    ) -> None:
        super().__init__(header, sheet)
        self.cards: list[Card] = []
        self._teens = tuple(teens)
        # A column of checkboxes fills every row of a sheet, however far the cards go.
        rows = (row for row in rows if not _UNTICKED.issuperset(map(str.lower, row.cells)))
        body = list(islice(rows, MOST_ROWS + 1))
        self._read_header(body)
        if len(body) > MOST_ROWS:
            message = _("A deck has at most {most} cards.").format(most=MOST_CARDS)
            self._say(body[MOST_CARDS], None, message)
        elif "side 1" in self._columns:
            self._read_body(body)

    def _read_header(self, body: list[Row]) -> None:
        if any(self.header.cells[MOST_COLUMNS:]):
            message = _("A deck has at most {most} columns.").format(most=MOST_COLUMNS)
            self._say(self.header, None, message)
        for index, cells in self._find_columns(column_of, body).items():
            self._read_extra(index, cells)
        # A column that is not found may be hiding under a heading that we do not know.
        self._require(*("copies", "side 1", "side 2") if self.ignored else ("side 1",))

    def _read_extra(self, index: int, cells: set[str]) -> None:
        """Pass over an extra column, unless it looks like one of ours that is misnamed."""
        text = self.header.cells[index]
        absent = [column for column in COLUMNS if column not in self._columns]
        meant = misspelling_of(text, absent)
        if not meant and "broken" in absent and _is_yes_or_no(cells):
            meant = "broken"
        if meant:
            self._columns[meant] = index
            message = _("Unknown heading {name}. Did you mean {word}?")
            message = message.format(name=short(text), word=short(heading(meant)))
            self._say(self.header, index, message)
        elif names_third_side(text):
            self._say(self.header, index, _("A card has only side 1 and side 2."))
        elif cells:
            self._ignore(index)

    def _read_body(self, body: list[Row]) -> None:
        for row in self._until_too_faulty(body):
            if self._is_remark(row):
                if self._text(row, "text 1") or self._text(row, "text 2"):
                    self._say(row, "side 1", _(_NO_CARD), fault=False)
                continue
            if any(row.cells[len(self.header.cells) :]):
                message = _("This cell has no heading. Put quotes around text with a comma in it.")
                self._say(row, len(self.header.cells), message)
            copies, card = self._cell(row, "copies", _copies) or 0, self._card(row)
            if len(self.cards) + copies > MOST_CARDS:
                message = _("A deck has at most {most} cards.").format(most=MOST_CARDS)
                self._say(row, "copies", message)
                return
            if card:
                self.cards += [card] * copies
                if self._is_sound(row):
                    self.found[row.number] = card, copies

    def _is_remark(self, row: Row) -> bool:
        """Whether a row has only a note, or only a # comment, or repeats the header.

        What was filled down past the last card, a "no" or a source, does not count.
        """
        said = (self._text(row, it) for it in COLUMNS if it != "copies" and not only_words(it))
        if not self._text(row, "copies") and _FILLER.issuperset(map(str.lower, said)):
            return True
        # A spreadsheet's error, such as #N/A, is no remark, and neither is a card's number.
        alone = _FILLER.issuperset(map(str.lower, row.cells[1:]))
        commented = alone and re.match("#+( [^0-9]|$)", row.cells[0])
        return bool(commented) or row.cells == self.header.cells

    def _card(self, row: Row) -> Card | None:
        broken = bool(self._cell(row, "broken", _yes_or_no))
        parts, plus = split_sides(self._text(row, "side 1")[: 20 * LONGEST_TEXT])
        if parts[1:] and not self._text(row, "side 2"):
            broken = broken or plus
            sides = self._cell(row, "side 1", lambda text: self._whole_card(text, broken))
        else:
            sides = self._sides(row, broken)
        marked = [self._marked(row, n, it) for n, it in enumerate(sides or [None] * 2, 1)]
        return Card(tuple(filter(None, marked)), broken) if sides else None

    def _marked(self, row: Row, n: int, side: Side | None) -> Side | None:
        """A side with its title, words and source, whose faults are found even without it."""
        title = self._cell(row, f"title {n}", lambda text: labelled_side(BLANK_SIDE, text).title)
        needed = side is not None and side.effect == Effect.BY_HAND
        text = self._cell(row, f"text {n}", printed_words, LONGEST_TEXT, needed)
        source = self._cell(row, f"source {n}", _source)
        if side:
            side = replace(labelled_side(side, title or "", text or ""), source=source or "printed")
            if text is not None:
                self._review(row, side, f"side {n}", f"text {n}")
        return side

    def _sides(self, row: Row, broken: bool) -> tuple[Side, Side] | None:
        texts = [self._text(row, column) for column in ("side 1", "side 2")]
        if not any(texts) or (broken and not all(texts)):
            message = _("A Broken card needs both halves.") if any(texts) else _(_NO_CARD)
            self._say(row, "side 2" if texts[0] else "side 1", message)
            return None
        first = self._cell(row, "side 1", self._side)
        if broken and first:
            return self._cell(row, "side 2", lambda text: read_broken(texts[0], text, self._teens))
        second = self._cell(row, "side 2", self._side)
        return (first, second) if first and second else None

    def _side(self, text: str) -> Side:
        if read_clue(text):
            raise InputError(_("Leave the clues out: the deal adds them."))
        return read_side(text, teens=self._teens) if text else BLANK_SIDE

    def _whole_card(self, text: str, broken: bool) -> tuple[Side, ...]:
        """Both sides from one cell, in the order in which they are written."""
        joined = "+".join(split_sides(text)[0]) if broken else text
        card, end, _owner = read_face(joined, self._teens)
        return card.sides[::-1] if end else card.sides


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


def _source(text: str) -> str:
    if not text or fold(text) in _SOURCES:
        return _SOURCES[fold(text) or "printed"]
    words = SOURCE_WORDS if language() == ENGLISH else SOURCE_WORDS.values()
    message = _("Unknown value {name}.").format(name=short(text))
    raise InputError(f"{message} {suggestion(text, words)}")
