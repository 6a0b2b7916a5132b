"""The workbook that an owner fills in, in the reader's language."""

from ggt.files.box_guide import ORDER, examples, vocabulary
from ggt.files.deck_columns import CHARACTER_COLUMNS, heading
from ggt.files.deck_sheets import CARDS, CHARACTERS, EXAMPLES, WORDS
from ggt.files.decks import deck_cells
from ggt.files.xlsx import Column, Heading, Sheet, workbook_bytes
from ggt.rules.box import Box
from ggt.rules.cast import Teen
from ggt.rules.hooks import Monster
from ggt.words.catalogue import ENGLISH, N_, _, language
from ggt.words.characters import own_characters, spell_ability

_KINDS, _YES_OR_NO = (
    (("teen", "monster"), ("adolescente", "monstro")),
    (("no", "yes"), ("não", "sim")),
)
#: The width and the hint of each column, by the first word of its heading.
_LOOKS = {
    "copies": (10, N_("How many of this card the box has. Empty is 1. Leave the clues out.")),
    "side": (
        30,
        N_(
            'What this end does, such as "Bomb 2 Death left". If the Vocabulary sheet has no words '
            'for it, write its type and "by hand", and fill in its title and text.'
        ),
    ),
    "title": (20, N_("The name that is printed on this end, if it has one.")),
    "text": (36, N_("The printed words. Whatever is played by hand needs them.")),
    "broken": (11, N_("Yes for a Broken card, on which both halves happen.")),
    "note": (36, N_("Anything that you like. It is not read.")),
    "source": (11, N_("Leave this empty on a card of your box. It is filled in on ours.")),
    "name": (22, N_("Only the teens and monsters that the manual does not describe.")),
    "kind": (14, N_("Whose side the character is on.")),
    "ability": (
        40,
        N_(
            'A character with the same ability, such as "Susan"; or a timing and a side, such as '
            '"on its turn: Discard 1 chosen"; or "by hand".'
        ),
    ),
}


def box_workbook(box: Box) -> bytes:
    """A box's own cards and characters to edit, then two sheets of help that are never read."""
    cards = [[cells[column] for column in ORDER] for cells in deck_cells(box)]
    cast = [[it.name, kind_word(it), spell_ability(it), it.text] for it in own_characters(box)]
    sheets = {
        CARDS: Sheet(list(map(_column, ORDER)), [Heading(map(heading, ORDER)), *cards]),
        CHARACTERS: Sheet(
            list(map(_column, CHARACTER_COLUMNS)), [Heading(map(heading, CHARACTER_COLUMNS)), *cast]
        ),
        WORDS: _help([34, 80, 32], vocabulary()),
        EXAMPLES: _help([_column(it).width for it in ORDER], list(examples())),
    }
    return workbook_bytes({names[language() != ENGLISH]: it for names, it in sheets.items()})


def kind_word(character: Teen | Monster) -> str:
    """What a character is, as the sheet has it."""
    return _KINDS[language() != ENGLISH][not isinstance(character, Teen)]


def _column(name: str) -> Column:
    width, hint = _LOOKS[name.split()[0]]
    choices = {"kind": _KINDS, "broken": _YES_OR_NO}.get(name)
    return Column(width, _(hint), choices[language() != ENGLISH] if choices else ())


def _help(widths: list[int], tables: list[list[list[str]]]) -> Sheet:
    rows = [row for head, *body in tables for row in (Heading(head), *body, ())]
    return Sheet([Column(width) for width in widths], rows)
