"""The workbook that an owner fills in, and its help: what may be typed, with examples."""

from collections.abc import Sequence
from dataclasses import replace

from ggt.box.entering import likely_sides, tidied
from ggt.formats.box_rows import CHARACTER_COLUMNS, CardRows, CharacterRows, column_heading
from ggt.formats.decks import CARDS, CHARACTERS, EXAMPLES, WORDS, deck_cells
from ggt.formats.sheets import Column, Heading, Row, Sheet, workbook_bytes
from ggt.rules import MANUAL
from ggt.rules.box import Box, Teen
from ggt.rules.cards import Deck, Side
from ggt.rules.effects import VOCABULARY
from ggt.rules.hooks import Monster
from ggt.rules.terms import Effect, Timing
from ggt.text.card_text import side_text, timing_name
from ggt.text.catalogue import N_, _, for_language, pgettext
from ggt.text.characters import own_characters, spell_ability
from ggt.text.rulebook import Rule
from ggt.text.vocabulary import spell_side, translated

#: The columns of cards as a workbook has them, with all of one side together.
_CARD_COLUMNS = (
    *("copies", "side 1", "title 1", "text 1", "side 2", "title 2", "text 2"),
    *("broken", "note", "source 1", "source 2"),
)
#: Each line below is translated whole, and has its cells between bars.
_SIDE_WORDS = (
    N_("Normal | It goes on the Mesa, face down."),
    N_("Visible | It is played openly, on your turn."),
    N_("Quick | It is played at any moment."),
    N_("Accusatory | It is Visible, and can also answer a suspected bluff."),
    N_("Bomb 2 | It goes on the Mesa, then waits. The number is its hourglasses."),
    N_("chosen | The target is a chosen player. So it is if you give no target."),
    N_("Investigator | The target is whoever has the Lupa."),
    N_("left | The target is on the Investigator's left."),
    N_("right | The target is on the Investigator's right."),
    N_("everyone | Each player is a target."),
    N_("self | The target is whoever played the card, as when it says to draw."),
    N_("Kurt | A Death may name a teen: the manual's, or one on your sheet of characters."),
    N_("2 | How many cards. On a Death, all of a player's teens. On a Mass Revive, the rounds."),
    N_("piercing | A Death with the broken shield, which goes through the vest."),
    N_("strong | A Lanterna with the strong paralysis icon."),
    N_("secret | A Telefone, or a side by hand, with the Secreto icon."),
    N_("kills | A side by hand that has the killing icon. Florentino looks for it."),
)
_ABILITIES = (
    N_("on its turn: Draw 2 self | A teen or a monster may do it, as the ability of its turn."),
    N_("when it dies: Discard everyone | A teen does it as it dies."),
    N_("at the start of its turn: Draw self | A face-up monster must do it on each turn."),
    N_("when revealed: Lanterna | A monster does it as it is turned face up."),
    N_("Noriko | A monster may have the ability of any monster of the manual."),
    N_("by hand | Any other ability. Give its printed words. It may follow a timing too."),
    N_("always: by hand | It has no fixed moment. The table offers it on its player's turn."),
)
_EXAMPLE_CARDS = (
    N_("1 | Death Kurt | | | Lanterna | | | no | A card has two ends, and its player picks one."),
    N_(
        "2 | Bomb 2 Death Investigator piercing | Gas leak | | Quick Draw 2 self | Backpack | "
        "| no | A type, an effect, a number, a target and marks, in any order."
    ),
    N_(
        "1 | Visible Discard 2 self | | | Reviver | | | yes "
        "| A Broken card: both halves happen, with the type of the first."
    ),
    N_(
        "1 | Visible by hand | Crystal ball | Look at the top three cards of the pile. | Acusação "
        "| | | no | When the words fall short: by hand, with the printed text."
    ),
    N_(
        "1 | Bomb 1 by hand kills | Full moon | Whoever has the most cards loses a teen. "
        "| Death Nina | | | no | Nina must be on the sheet of characters."
    ),
)
_EXAMPLE_CHARACTERS = (
    N_("Nina | teen | Susan | | She has the ability of one of the manual's teens."),
    N_("Nico | teen | on its turn: Discard 1 chosen | | A timing, a colon and a side."),
    N_(
        "Curupira | monster | when revealed: by hand | Each player passes a card to the left. "
        "| When the words fall short: by hand, with the printed text."
    ),
)
#: The choices of two columns, in English and in Portuguese.
_KINDS = ("teen", "monster"), ("adolescente", "monstro")
_NO_OR_YES = ("no", "yes"), ("não", "sim")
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
    cards = [[cells[column] for column in _CARD_COLUMNS] for cells in deck_cells(box)]
    cast = [
        [character.name, kind_word(character), spell_ability(character), character.text]
        for character in own_characters(box)
    ]
    sheets = {
        CARDS: _form_sheet(box, _CARD_COLUMNS, cards),
        CHARACTERS: _form_sheet(box, list(CHARACTER_COLUMNS), cast),
        WORDS: _help_sheet([34, 80, 32], vocabulary()),
        EXAMPLES: _help_sheet(
            [_column(column).width for column in _CARD_COLUMNS], list(example_rows())
        ),
    }
    return workbook_bytes({for_language(*names): sheet for names, sheet in sheets.items()})


def kind_word(character: Teen | Monster) -> str:
    """What a character is, as the sheet has it."""
    teen, monster = for_language(*_KINDS)
    return teen if isinstance(character, Teen) else monster


def _column(name: str, box: Box = MANUAL) -> Column:
    kind = name.split()[0]
    width, hint = _LOOKS[kind]
    choices = {
        "kind": for_language(*_KINDS),
        "broken": for_language(*_NO_OR_YES),
        "side": _sides_to_choose(box),
        "ability": [*MANUAL.cast, translated("by hand")],
    }
    return Column(width, _(hint), choices.get(kind, ()))


def _sides_to_choose(box: Box) -> list[str]:
    """The likely sides, then each effect by itself, and then each type of side by hand."""
    sides = likely_sides(replace(box, deck=Deck(())))
    sides += [tidied(Side(Effect(effect), term.timings[0])) for effect, term in VOCABULARY.items()]
    sides += [tidied(Side(Effect.BY_HAND, timing)) for timing in Timing]
    return list(dict.fromkeys(map(spell_side, sides)))


def _form_sheet(box: Box, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> Sheet:
    looks = [_column(column, box) for column in columns]
    return Sheet(looks, [Heading(map(column_heading, columns)), *rows])


def _help_sheet(widths: list[int], tables: list[list[list[str]]]) -> Sheet:
    rows = [row for head, *body in tables for row in (Heading(head), *body, ())]
    return Sheet([Column(width) for width in widths], rows)


def vocabulary() -> list[list[list[str]]]:
    """Tables, each under its row of headings: the effects, a side's other words, the abilities."""
    effects = [[_("Effect"), _("What it does"), _("Its type, unless you give another")]]
    for effect, term in VOCABULARY.items():
        side = Side(Effect(effect), term.timings[0], term.targets[0])
        does = Rule("card.by_hand").text if side.by_hand else side_text(side)
        effects.append([spell_side(side), does, timing_name(side.timing)])
    teens = {ability: MANUAL.teens_who(ability) for ability in MANUAL.teens.values()}.values()
    known = [[names[0], Rule(MANUAL.rules[names[0]]).text] for names in teens]
    return [
        effects,
        [[_("Word to add"), _("What it means")], *map(_cells, _SIDE_WORDS)],
        [[_("Ability of a character"), _("What it means")], *known, *map(_cells, _ABILITIES)],
    ]


def example_rows() -> tuple[list[list[str]], list[list[str]]]:
    """Cards and characters that we made up, each under its row of headings."""
    ours = pgettext("source", "ours")
    return (
        [
            list(map(column_heading, _CARD_COLUMNS)),
            *([*_cells(line), ours, ours] for line in _EXAMPLE_CARDS),
        ],
        [list(map(column_heading, CHARACTER_COLUMNS)), *map(_cells, _EXAMPLE_CHARACTERS)],
    )


def examples_read() -> tuple[CardRows, CharacterRows]:
    """The examples, read as an owner's rows would be."""
    cards, cast = ([Row(*numbered) for numbered in enumerate(rows, 1)] for rows in example_rows())
    characters = CharacterRows(cast[0], cast[1:], "")
    return CardRows(cards[0], cards[1:], teens=characters.teens), characters


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in _(line).split("|")]
