"""The columns of a box's sheets, and what people call them."""

import re
from difflib import get_close_matches

from ggt.words.catalogue import ENGLISH, language
from ggt.words.names import fold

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
_ALSO = {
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
_ENDS = {"1": "1a", "2": "2b"}


def heading(column: str) -> str:
    """A column's heading in the reader's language."""
    return column if language() == ENGLISH else (COLUMNS | CHARACTER_COLUMNS)[column]


def _squeezed(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text[:80]))


def _by_spelling(columns: dict[str, str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for column, portuguese in columns.items():
        word, _space, number = column.partition(" ")
        for it in (word, _squeezed(portuguese.split()[0]), *_ALSO[word].split()):
            found |= {it + end: column for end in _ENDS.get(number, [""])}
    return found


_OF_CARDS, _OF_CHARACTERS = _by_spelling(COLUMNS), _by_spelling(CHARACTER_COLUMNS)


def column_of(text: str) -> str | None:
    """The column of cards that a heading names, if it is one of ours."""
    return _OF_CARDS.get(_squeezed(text))


def character_column_of(text: str) -> str | None:
    """The column of characters that a heading names, if it is one of ours."""
    return _OF_CHARACTERS.get(_squeezed(text))


def only_words(column: str) -> bool:
    """Whether a column is one that owners may have of their own, so that its heading is free."""
    return column.startswith(("note", "text"))


def misspelling_of(text: str, absent: list[str]) -> str | None:
    """The absent column of cards that a heading was probably meant to name."""
    squeezed = _squeezed(text)
    wanted = [it for it, column in _OF_CARDS.items() if column in absent and not only_words(column)]
    # The short synonyms are a letter or two away from too many other words.
    close = get_close_matches(squeezed, [it for it in wanted if len(it) > 4], n=1, cutoff=0.75)
    if close and "notes" not in squeezed:
        column = _OF_CARDS[close[0]]
        return next(it for it in absent if it[:-1] == column[:-1]) if squeezed.isalpha() else column
    return None


def names_third_side(text: str) -> bool:
    """Whether a heading is that of a side which no card has."""
    return bool(re.fullmatch(r"(side|lado)[03-9c]", _squeezed(text)))
