"""Reading the sheet of the teens and monsters that the manual does not describe."""

from ggt.errors import InputError
from ggt.files.csv import Row
from ggt.files.deck_columns import CHARACTER_COLUMNS, character_column_of
from ggt.files.sheet_rows import Rows
from ggt.rules.cast import Teen
from ggt.rules.hooks import Monster
from ggt.rules.manual import MANUAL
from ggt.words.catalogue import _
from ggt.words.characters import TEEN, read_character, read_kind, read_name, with_characters
from ggt.words.names import find, short
from ggt.words.printed import LONGEST_TEXT, printed_words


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
            heads = [(row, self._head(row)) for row in self._until_too_faulty(body)]
            for row, head in heads:
                if head:
                    self._read(row, *head)

    def _head(self, row: Row) -> tuple[str, str] | None:
        """The name and the kind, if the row is that of a new character."""
        if not any(self._text(row, column) for column in CHARACTER_COLUMNS if column != "note"):
            return None
        if known := find(self._text(row, "name")[:80], MANUAL.cast):
            message = _("{name} is in every box, as the manual has it. This row was not read.")
            self._say(row, "name", message.format(name=short(known)), fault=False)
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
            self._say(row, "name", str(error))
            return
        self.found[row.number] = character, 1
        if character.side:
            self._review(row, character.side, "ability", "text")
