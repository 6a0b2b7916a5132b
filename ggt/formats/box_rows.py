"""The rows of a box's sheets: their columns, the cards and characters in them, and every fault."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from ggt.errors import InputError
from ggt.formats.sheets import MOST_COLUMNS, Doubtful, Row, column_letter
from ggt.rules import MANUAL
from ggt.rules.box import Teen
from ggt.rules.cards import BLANK_SIDE, Card, Side
from ggt.rules.hooks import Monster
from ggt.rules.terms import Effect
from ggt.text.catalogue import N_, _, for_language
from ggt.text.characters import TEEN, read_character, read_kind, read_name, with_characters
from ggt.text.names import find, fold, short, suggestion
from ggt.text.spelling import (
    LONGEST_CARD,
    LONGEST_TEXT,
    labelled_side,
    printed_words,
    read_broken,
    read_face,
    read_side,
    split_sides,
    too_long,
)
from ggt.text.vocabulary import idle_marks, read_clue

MOST_CARDS = 1000
MOST_ROWS = 2 * MOST_CARDS
MOST_FAULTS = 100

#: Each column of cards, in the order of a CSV file, with its Portuguese heading.
COLUMNS = {
    "copies": "cópias",
    "side 1": "lado 1",
    "side 2": "lado 2",
    "broken": "quebrada",
    "title 1": "título 1",
    "title 2": "título 2",
    "source 1": "fonte 1",
    "source 2": "fonte 2",
    "note": "nota",
    "text 1": "texto 1",
    "text 2": "texto 2",
}
CHARACTER_COLUMNS = {
    "name": "nome",
    "kind": "tipo",
    "ability": "habilidade",
    "text": "texto",
    "note": "nota",
}
#: Other headings that people give a column, by the first word of ours.
_SYNONYMS = {
    "copies": "copy count quantity qty copia quantidade qtd qtde quant",
    "side": "end face ponta",
    "broken": "quebrado quebradas cartaquebrada",
    "title": "name nome",
    "source": "origem",
    "note": "notes comment comments notas obs observacao observacoes comentario comentarios",
    "text": "words printedwords printedtext textoimpresso",
    "name": "character personagem",
    "kind": "type team teenormonster time",
    "ability": "abilities power effect habilidades poder efeito",
}
#: The two sides may be told apart by a digit or by a letter.
_ENDS = {"1": "1a", "2": "2b"}

#: Each source, with its Portuguese.
SOURCE_WORDS = {"described": "descrita", "named": "citada", "ours": "nossa", "printed": "impressa"}
_SOURCES = {
    spelling: source
    for source, word in SOURCE_WORDS.items()
    for spelling in (source, word, word[:-1] + "o")
}
#: What people type in a cell that has nothing to say.
DASHES = ("", "-", "–", "—", "--")
NOTHING = (*DASHES, "n/a", "na", "none", "nenhum", "nenhuma")
_YES = ("yes", "sim", "y", "s", "x", "1", "true", "verdadeiro", "broken", "quebrada", "✓", "✔")
_NO = ("no", "nao", "n", "0", "false", "falso")
_UNTICKED = frozenset(("", "não", *_NO))
#: What may have been filled down a column, past the last card.
_FILLER = frozenset((*_UNTICKED, *NOTHING, *_SOURCES))
_COPIES = re.compile(r"[x×]? ?([0-9]{1,9})(?:[.,]0{1,2})? ?(?:x|×|copy|copies|copias?)?")
_NO_CARD = N_("This row has no card. Spell one out, or delete the row.")

T = TypeVar("T")
Thing = TypeVar("Thing")


def column_heading(column: str) -> str:
    """A column's heading in the reader's language."""
    return for_language(column, (COLUMNS | CHARACTER_COLUMNS)[column])


def _squeezed(text: str) -> str:
    """A heading with only its letters and digits, folded."""
    return re.sub(r"[\W_]", "", fold(text[:80]))


def _by_spelling(columns: dict[str, str]) -> dict[str, str]:
    """Each squeezed heading that names one of the columns, with that column."""
    found: dict[str, str] = {}
    for column, portuguese in columns.items():
        word, _space, number = column.partition(" ")
        for spelling in (word, _squeezed(portuguese.split()[0]), *_SYNONYMS[word].split()):
            found |= {spelling + end: column for end in _ENDS.get(number, [""])}
    return found


_OF_CARDS, _OF_CHARACTERS = _by_spelling(COLUMNS), _by_spelling(CHARACTER_COLUMNS)


def column_of(text: str) -> str | None:
    """The column of cards that a heading names, if it is one of ours."""
    return _OF_CARDS.get(_squeezed(text))


def character_column_of(text: str) -> str | None:
    """The column of characters that a heading names, if it is one of ours."""
    return _OF_CHARACTERS.get(_squeezed(text))


def _is_free_text(column: str) -> bool:
    """Whether a column holds a note or printed words. Owners may have others like it."""
    return column.startswith(("note", "text"))


def _misspelt_column(text: str, absent: list[str]) -> str | None:
    """The absent column of cards that a heading was probably meant to name."""
    squeezed = _squeezed(text)
    wanted = [
        spelling
        for spelling, column in _OF_CARDS.items()
        if column in absent and not _is_free_text(column)
    ]
    # The short synonyms are a letter or two away from too many other words.
    long_enough = [spelling for spelling in wanted if len(spelling) > 4]
    close = get_close_matches(squeezed, long_enough, n=1, cutoff=0.75)
    if not close or "notes" in squeezed:
        return None
    column = _OF_CARDS[close[0]]
    if squeezed.isalpha():  # it has no number, so it is the first such column that is absent
        return next(name for name in absent if name[:-1] == column[:-1])
    return column


class Remark(NamedTuple):
    """A fault, which stops the box from loading, or a warning, which does not."""

    row: int
    column: int
    #: It begins with the row and the column.
    text: str
    fault: bool


class Rows(Generic[Thing]):
    """The cards or characters under a header, with what is wrong and what is left unread."""

    def __init__(self, header: Row, sheet: str = "") -> None:
        self.header, self.sheet = header, sheet
        #: What each row without a fault holds, and how many of it, by the row's number.
        self.found: dict[int, tuple[Thing, int]] = {}
        self.remarks: list[Remark] = []
        #: The headings, or letters, of the extra columns.
        self.ignored: list[str] = []
        #: The index of each of our columns that the header has.
        self._columns: dict[str, int] = {}
        self._seen: dict[int, Row] = {}

    def messages(self, faults: bool) -> list[str]:
        """The faults or the warnings, row by row and from left to right."""
        place = _("sheet {sheet}, ").format(sheet=short(self.sheet)) if self.sheet else ""
        return [place + remark.text for remark in sorted(self.remarks) if remark.fault == faults]

    def typed(self, number: int) -> dict[str, str]:
        """What a row has in our columns, by column."""
        row = self._seen.get(number)
        return {
            column: text for column in self._columns if row and (text := self._text(row, column))
        }

    def _remark(self, row: Row, where: str | int | None, message: str, fault: bool = True) -> None:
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
                self._remark(self.header, index, message, fault=not _is_free_text(column))
        return extra

    def _ignore(self, index: int) -> None:
        self.ignored.append(self.header.cells[index][:30] or column_letter(index))

    def _require(self, *columns: str) -> bool:
        """Note a fault for each of the columns that is absent, and say whether all are there."""
        absent = [column for column in columns if column not in self._columns]
        for column in absent:
            message = _("There is no column {name}. Add it, or give it this heading.")
            self._remark(self.header, None, message.format(name=short(column_heading(column))))
        return not absent

    def _until_too_faulty(self, body: list[Row]) -> Iterator[Row]:
        for row in body:
            if sum(remark.fault for remark in self.remarks) >= MOST_FAULTS:
                message = _("The rows from here on were not checked. Mend the others first.")
                self._remark(row, None, message)
                return
            self._seen[row.number] = row
            for index, cell in enumerate(row.cells):
                if isinstance(cell, Doubtful) and index in self._columns.values():
                    self._remark(row, index, cell.doubt, fault=False)
            yield row

    def _is_sound(self, row: Row) -> bool:
        return not any(remark.fault and remark.row == row.number for remark in self.remarks)

    def _text(self, row: Row, column: str) -> str:
        """What a row has in a column. A dash, or a word such as "none", counts as empty."""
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
            self._remark(row, column, str(error), needed)
            return None

    def _review(self, row: Row, side: Side, column: str, words: str) -> None:
        """Warn of a side that will not do what its owner seems to expect."""
        if side.by_hand and side.effect == Effect.BLANK:
            message = _(
                "This side has a title or words, but is blank, so it does nothing. "
                'Write "by hand" here, and the table will stop for you to apply it.'
            )
            self._remark(row, column, message, fault=False)
        elif side.by_hand and not side.text:
            message = _("This is played by hand, but has no printed words for the table to show.")
            self._remark(row, words, message, fault=False)
        for mark in idle_marks(side):
            message = _(
                "The mark {mark} changes nothing here: ggt plays this side as if it had none. "
                'If it matters on your card, write "by hand".'
            )
            self._remark(row, column, message.format(mark=short(mark)), fault=False)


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
            self._remark(body[MOST_CARDS], None, message)
        elif "side 1" in self._columns:
            self._read_body(body)

    def _read_header(self, body: list[Row]) -> None:
        if any(self.header.cells[MOST_COLUMNS:]):
            message = _("A deck has at most {most} columns.").format(most=MOST_COLUMNS)
            self._remark(self.header, None, message)
        for index, cells in self._find_columns(column_of, body).items():
            self._read_extra(index, cells)
        # A column that is not found may be hiding under a heading that we do not know.
        self._require(*("copies", "side 1", "side 2") if self.ignored else ("side 1",))

    def _read_extra(self, index: int, cells: set[str]) -> None:
        """Pass over an extra column, unless it looks like one of ours that is misnamed."""
        text = self.header.cells[index]
        absent = [column for column in COLUMNS if column not in self._columns]
        meant = _misspelt_column(text, absent)
        if not meant and "broken" in absent and _is_yes_or_no(cells):
            meant = "broken"
        if meant:
            self._columns[meant] = index
            message = _("Unknown heading {name}. Did you mean {word}?")
            message = message.format(name=short(text), word=short(column_heading(meant)))
            self._remark(self.header, index, message)
        elif re.fullmatch(r"(side|lado)[03-9c]", _squeezed(text)):
            self._remark(self.header, index, _("A card has only side 1 and side 2."))
        elif cells:
            self._ignore(index)

    def _read_body(self, body: list[Row]) -> None:
        for row in self._until_too_faulty(body):
            if self._is_comment(row):
                if self._text(row, "text 1") or self._text(row, "text 2"):
                    self._remark(row, "side 1", _(_NO_CARD), fault=False)
                continue
            if any(row.cells[len(self.header.cells) :]):
                message = _("This cell has no heading. Put quotes around text with a comma in it.")
                self._remark(row, len(self.header.cells), message)
            copies, card = self._cell(row, "copies", _copies) or 0, self._card(row)
            if len(self.cards) + copies > MOST_CARDS:
                message = _("A deck has at most {most} cards.").format(most=MOST_CARDS)
                self._remark(row, "copies", message)
                return
            if card:
                self.cards += [card] * copies
                if self._is_sound(row):
                    self.found[row.number] = card, copies

    def _is_comment(self, row: Row) -> bool:
        """Whether a row has only a note, or only a # comment.

        What was filled down past the last card, a "no" or a source, does not count.
        """
        said = (
            self._text(row, column)
            for column in COLUMNS
            if column != "copies" and not _is_free_text(column)
        )
        if not self._text(row, "copies") and _FILLER.issuperset(map(str.lower, said)):
            return True
        # A spreadsheet's error, such as #N/A, is no remark, and neither is a card's number.
        alone = _FILLER.issuperset(map(str.lower, row.cells[1:]))
        return alone and bool(re.match("#+( [^0-9]|$)", row.cells[0]))

    def _card(self, row: Row) -> Card | None:
        broken = bool(self._cell(row, "broken", _yes_or_no))
        parts, plus = split_sides(self._text(row, "side 1")[: 20 * LONGEST_TEXT])
        if parts[1:] and not self._text(row, "side 2"):
            broken = broken or plus
            sides = self._cell(row, "side 1", lambda text: self._whole_card(text, broken))
        else:
            sides = self._sides(row, broken)
        labelled = [self._labelled(row, n, side) for n, side in enumerate(sides or [None] * 2, 1)]
        return Card(tuple(filter(None, labelled)), broken) if sides else None

    def _labelled(self, row: Row, n: int, side: Side | None) -> Side | None:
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
            self._remark(row, "side 2" if texts[0] else "side 1", message)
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
    if source := _SOURCES.get(fold(text) or "printed"):
        return source
    words = for_language(list(SOURCE_WORDS), list(SOURCE_WORDS.values()))
    message = _("Unknown value {name}.").format(name=short(text))
    raise InputError(f"{message} {suggestion(text, words)}")


class CharacterRows(Rows[Teen | Monster]):
    """The characters under a header."""

    def __init__(self, header: Row, body: list[Row], sheet: str) -> None:
        super().__init__(header, sheet)
        #: The manual's box, with these characters too.
        self.box = MANUAL
        #: Every teen that is named, so that a fault in its row is not one in its Death card's too.
        self.teens: list[str] = []
        for index, cells in self._find_columns(character_column_of, body).items():
            if cells:
                self._ignore(index)
        if self._require("name", "kind", "ability"):
            heads = [(row, self._name_and_kind(row)) for row in self._until_too_faulty(body)]
            for row, head in heads:
                if head:
                    self._read(row, *head)

    def _name_and_kind(self, row: Row) -> tuple[str, str] | None:
        """The name and the kind, if the row is that of a new character."""
        if not any(self._text(row, column) for column in CHARACTER_COLUMNS if column != "note"):
            return None
        if known := find(self._text(row, "name")[:80], MANUAL.cast):
            message = _("{name} is in every box, as the manual has it. This row was not read.")
            self._remark(row, "name", message.format(name=short(known)), fault=False)
            return None
        name, kind = self._cell(row, "name", read_name), self._cell(row, "kind", read_kind)
        if name and kind in (TEEN, None):
            self.teens.append(name)
        return (name, kind) if name and kind else None

    def _read(self, row: Row, name: str, kind: str) -> None:
        text = self._cell(row, "text", printed_words, LONGEST_TEXT) or ""

        def read(ability: str) -> Teen | Monster:
            # Words alone are all that an ability needs to be played by hand.
            return read_character(name, kind, ability or (text and "by hand"), text, self.teens)

        character = self._cell(row, "ability", read)
        if character is None or not self._is_sound(row):
            return
        try:
            self.box = with_characters(self.box, [character])
        except InputError as error:
            self._remark(row, "name", str(error))
            return
        self.found[row.number] = character, 1
        if character.side:
            self._review(row, character.side, "ability", "text")
