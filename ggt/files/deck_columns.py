"""The columns of a deck file, and what people call them."""

import re
from difflib import get_close_matches

from ggt.words.catalogue import ENGLISH, language
from ggt.words.names import fold

#: Each column, in order, with its Portuguese heading.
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
}
_ALSO = {
    "copies": "copy count quantity qty copia quantidade qtd qtde quant",
    "side": "end face ponta",
    "broken": "quebrado quebradas cartaquebrada",
    "title": "name nome",
    "source": "origem",
    "note": "notes comment comments notas obs observacao observacoes comentario comentarios",
}
_ENDS = {"1": "1a", "2": "2b"}


def heading(column: str) -> str:
    """A column's heading in the reader's language."""
    return column if language() == ENGLISH else COLUMNS[column]


def _squeezed(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text[:80]))


def _spellings(column: str) -> list[str]:
    word, _space, number = column.partition(" ")
    words = [word, _squeezed(COLUMNS[column].split()[0]), *_ALSO[word].split()]
    return [word + end for word in words for end in _ENDS.get(number, [""])]


_BY_SPELLING = {spelling: column for column in COLUMNS for spelling in _spellings(column)}


def column_of(text: str) -> str | None:
    """The column that a heading names, if it is one of ours."""
    return _BY_SPELLING.get(_squeezed(text))


def misspelling_of(text: str, absent: list[str]) -> str | None:
    """The absent column that a heading was probably meant to name."""
    squeezed = _squeezed(text)
    wanted = [it for it, column in _BY_SPELLING.items() if column in absent and column != "note"]
    # The short synonyms are a letter or two away from too many other words.
    close = get_close_matches(squeezed, [it for it in wanted if len(it) > 4], n=1, cutoff=0.75)
    if close and "notes" not in squeezed:
        column = _BY_SPELLING[close[0]]
        return next(it for it in absent if it[:-1] == column[:-1]) if squeezed.isalpha() else column
    return None


def names_third_side(text: str) -> bool:
    """Whether a heading is that of a side which no card has."""
    return bool(re.fullmatch(r"(side|lado)[03-9c]", _squeezed(text)))
