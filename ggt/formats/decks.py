"""Boxes in files: ours, an owner's spreadsheet, and the rows that a save or a scenario holds."""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import groupby
from os import PathLike
from pathlib import PurePath
from typing import Any

from ggt.data import DATA
from ggt.errors import InputError
from ggt.formats.box_rows import (
    CHARACTER_COLUMNS,
    COLUMNS,
    MOST_CARDS,
    SOURCE_WORDS,
    CardRows,
    CharacterRows,
    character_column_of,
    column_heading,
    column_of,
)
from ggt.formats.fields import Fields
from ggt.formats.files import OFFICE_FILES, decode, read_bytes
from ggt.formats.sheets import HEADER_WITHIN, Row, read_rows, read_sheets, sheet_text
from ggt.rules import MANUAL, setup
from ggt.rules.box import Box, Numbers, Teen
from ggt.rules.cards import BLANK_SIDE, SOURCES, Card, Deck
from ggt.rules.hooks import Monster
from ggt.rules.terms import Effect
from ggt.text.card_text import LOUD, OUR_DECKS, box_notes
from ggt.text.catalogue import _, for_language, ngettext
from ggt.text.characters import (
    TEEN,
    character_kind,
    read_character,
    read_kind,
    read_name,
    spell_ability,
    with_characters,
)
from ggt.text.names import find, lookup, short
from ggt.text.rulebook import changed_numbers
from ggt.text.spelling import labelled_side, read_face
from ggt.text.vocabulary import spell_sides

#: The names of a workbook's sheets, in English and in Portuguese. The last two are never read.
CARDS, CHARACTERS = ("Cards", "Cartas"), ("Characters", "Personagens")
WORDS, EXAMPLES = ("Vocabulary", "Vocabulário"), ("Examples", "Exemplos")

BOX_KEYS = ("deck_name", "deck", "characters", "numbers")
#: Twice a deck's limit, since a scenario's own cards join those of the deck that it was given.
_MOST_STORED = 2 * MOST_CARDS
_OUR_DECKS_IN_PORTUGUESE = {"barulhento": "loud", "silencioso": "quiet"}

DeckSource = Deck | Box | str | PathLike[str] | None


def load_deck(path: str | PathLike[str] | None = None) -> Box:
    """Read a box from a workbook (.xlsx) or a CSV file or, with no path, our reconstruction.

    It warns, through `logging`, of what is played by hand and of cells that change nothing.

    Raises:
        InputError: It lists every fault of the file, each with its sheet, row and column.
    """
    if path is None:
        return default_deck()
    reading = BoxFile(read_bytes(path), str(path))
    box, warnings = reading.checked(), reading.warnings()
    if warnings or box.by_hand:
        logging.getLogger(__name__).warning("\n  ".join([f"{path}:", *box_notes(box), *warnings]))
    return box


@cache
def default_deck() -> Box:
    """Our reconstruction of the ability deck."""
    return load_deck(DATA / "deck.csv")


def our_deck(name: str = LOUD) -> Box:
    """One of the two decks that we made up, since the manual does not list the ability cards.

    Args:
        name: ``"loud"`` is the deck that `new_game` deals. Nearly half of its cards accuse, so the
            monster is soon found. In ``"quiet"`` only four do, and the monster can hide.
    """
    if isinstance(name, str) and (word := find(name, _OUR_DECKS_IN_PORTUGUESE)):
        name = _OUR_DECKS_IN_PORTUGUESE[word]
    name = lookup(name, OUR_DECKS, _("We have no deck called {name}."))
    return default_deck() if name == LOUD else _quiet_deck()


@cache
def _quiet_deck() -> Box:
    return load_deck(DATA / "quiet-deck.csv")


def box_of(deck: DeckSource) -> Box:
    """The box that a ``deck=`` argument stands for. Cards alone go in the manual's."""
    if isinstance(deck, Box):
        return deck
    if deck is None:
        return default_deck()
    if isinstance(deck, str | PathLike):
        return load_deck(deck)
    if not isinstance(deck, Deck):
        message = _(
            "A deck comes from load_deck(), or is the name of a .xlsx or CSV file, not {value}."
        )
        raise InputError(message.format(value=short(repr(deck))))
    return MANUAL.with_deck(deck)


def parse_deck(data: bytes, name: str) -> Box:
    """The box that a file's bytes hold."""
    return BoxFile(data, name).checked()


class BoxFile:
    """A workbook or a CSV file as it was read, faults included. Only a workbook has characters.

    A file that cannot be read as rows under headings raises `InputError`.
    """

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self.characters: CharacterRows | None = None
        self._unread_sheets: list[str] = []
        is_workbook = bytes(data[:4]) in OFFICE_FILES
        self.cards = self._read_workbook(data) if is_workbook else self._read_csv(data)
        self.sheets = [sheet for sheet in (self.cards, self.characters) if sheet]
        self.faults = [text for sheet in self.sheets for text in sheet.messages(faults=True)]
        extra = ", ".join(column for sheet in self.sheets for column in sheet.ignored)
        message = _("Extra columns, which were not read: {columns}.")
        #: What to say of the owner's own columns, if there are any.
        self.ignored = extra and message.format(columns=extra)
        cast = self.characters.box if self.characters else MANUAL
        #: The box as far as it could be read.
        self.box = cast.with_deck(Deck(tuple(self.cards.cards), PurePath(name).name))

    def checked(self) -> Box:
        """The box, if it has no fault and can be dealt."""
        if count := len(self.faults):
            message = ngettext("{file}: has {n} fault.", "{file}: has {n} faults.", count)
            raise InputError("\n  ".join([message.format(file=self.name, n=count), *self.faults]))
        if reason := too_small(self.box, setup.PLAYERS[0]):
            raise InputError(f"{self.name}: {reason}")
        return self.box

    def warnings(self, of_rows: bool = True) -> list[str]:
        """What loads, but may not be what the owner meant: in single rows, then in the whole."""
        said = [text for sheet in self.sheets for text in sheet.messages(faults=False) if of_rows]
        found = self.cards.found
        ours = [str(row) for row, (card, copies) in found.items() if copies and _is_ours(card)]
        if ours and any(side.source == "printed" for card in self.box for side in card.sides):
            message = _(
                "These rows are still ours, as their source cells say: {rows}. Delete the cards "
                "that your box does not have, and empty the source cells of those that it does."
            )
            said.append(message.format(rows=", ".join(ours)))
        if self._unread_sheets:
            message = _("These sheets were not read: {sheets}.")
            said.append(message.format(sheets=", ".join(map(short, self._unread_sheets))))
        return said

    def _read_csv(self, data: bytes) -> CardRows:
        text = decode(data, self.name)
        rows = read_rows(text, self.name, lambda cell: column_of(cell) is not None)
        if header := next(rows, None):
            return CardRows(header, rows)
        raise _no_headings(self.name)

    def _read_workbook(self, data: bytes) -> CardRows:
        """The cards, after reading any characters, since a Death may name those."""
        sheets = read_sheets(data, self.name)
        sheets = {title: sheets[title] for title in sheets if not find(title, WORDS + EXAMPLES)}
        cards_title = _sheet_of(sheets, CARDS, column_of, {"side 1"})
        if cards_title is None:
            raise _no_headings(self.name)
        cards = _under_header(sheets.pop(cards_title), column_of)
        if not cards:
            raise _no_headings(f"{self.name}, {short(cards_title)}")
        if title := _sheet_of(sheets, CHARACTERS, character_column_of, {"name", "ability"}):
            rows = _under_header(sheets.pop(title), character_column_of)
            if not rows:
                message = _("{file}: has no row of headings. Characters begin with: {headings}.")
                place = f"{self.name}, {short(title)}"
                headings = ", ".join(map(column_heading, CHARACTER_COLUMNS))
                raise InputError(message.format(file=place, headings=headings))
            self.characters = CharacterRows(rows[0], rows[1:], title)
        self._unread_sheets = list(sheets)
        teens = self.characters.teens if self.characters else ()
        return CardRows(cards[0], cards[1:], cards_title, teens)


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
    scores = [sum(column(cell) is not None for cell in row.cells) for row in rows[:HEADER_WITHIN]]
    rows = rows[scores.index(max(scores)) :] if any(scores) else []
    width = max((len(row.cells) for row in rows), default=0)
    return [Row(number, cells + [""] * (width - len(cells))) for number, cells in rows]


def _no_headings(place: str) -> InputError:
    message = _("{file}: has no row of headings. A deck begins with: {headings}.")
    return InputError(message.format(file=place, headings=", ".join(map(column_heading, COLUMNS))))


def _is_ours(card: Card) -> bool:
    """Whether a card is of our making. It is even if the manual has both sides: we paired them."""
    return all(side.source != "printed" for side in card.sides) or any(
        side.ours for side in card.sides
    )


@lru_cache(maxsize=64)
def check_dealable(box: Box, players: int, double: bool) -> None:
    """Refuse a box whose deck cannot be dealt to so many players."""
    deck = box.deck
    if len(deck) > MOST_CARDS:
        raise InputError(_("A deck has at most {most} cards.").format(most=MOST_CARDS))
    if any(card.clue for card in deck):
        raise InputError(_("Leave the clues out: the deal adds them."))
    if reason := too_small(box, players, double):
        raise InputError(f"{deck.name}: {reason}" if deck.name else reason)


def too_small(box: Box, players: int, double: bool = False) -> str | None:
    """Why the deck might not go round so many players, or None if it always does."""
    deck, needed = box.deck, box.numbers.opening_hand * players
    fewest = setup.fewest_cards(box, players, double)
    if fewest >= needed:
        return None
    if fewest == len(deck):
        message = _(
            "The deck is too small to deal: {players} players need {needed} cards, "
            "and it has {size}."
        )
    else:
        message = _(
            "The deck is too small to deal: {players} players need {needed} cards, and once the "
            "Death cards of the absent teens are out, it may have only {fewest} of its {size}."
        )
    return message.format(players=players, needed=needed, fewest=fewest, size=len(deck))


def deck_cells(deck: Iterable[Card]) -> Iterator[dict[str, object]]:
    """The cells of each row of cards, by column, in the words of the reader's language."""
    no, yes = for_language(("no", "yes"), ("não", "sim"))
    for (card, _labels), copies in groupby(deck, key=lambda card: (card, card.printing)):
        cells = {"copies": len(list(copies)), "broken": yes if card.broken else no, "note": ""}
        for n, side, spelling in zip((1, 2), card.sides, spell_sides(card), strict=True):
            source = for_language(side.source, SOURCE_WORDS[side.source])
            cells |= {f"side {n}": spelling, f"source {n}": source}
            cells |= {f"title {n}": side.title, f"text {n}": side.text}
        yield cells


def deck_text(deck: Box) -> str:
    """A deck as CSV, with the words and the separator of the reader's language."""
    rows = ([cells[column] for column in COLUMNS] for cells in deck_cells(deck))
    return sheet_text([map(column_heading, COLUMNS), *rows], for_language(",", ";"))


def box_data(box: Box) -> dict[str, Any]:
    """A whole box as JSON-ready data, under the `BOX_KEYS`."""
    return {
        "deck_name": box.name,
        "deck": card_rows(box.deck),
        "characters": character_rows(box.characters),
        "numbers": box.numbers._asdict(),
    }


def read_box(fields: Fields) -> Box:
    """The box that `box_data` wrote. Characters or numbers that are left out are the manual's."""
    characters = read_character_rows(fields, "characters") or MANUAL.characters
    with fields.at("characters"):
        box = with_characters(Box(Deck(()), (), read_numbers(fields)), characters)
    deck = Deck(read_card_rows(fields, "deck", box.teens), fields.text("deck_name"))
    return box.with_deck(deck)


def read_numbers(fields: Fields, box: Box = MANUAL) -> Numbers:
    """A box's numbers, with the changes that a table has under "numbers"."""
    with fields.at("numbers"):
        return changed_numbers(fields.table("numbers", Numbers._fields).values, box.numbers)


def character_rows(characters: Iterable[Teen | Monster]) -> list[dict[str, str]]:
    """A row for each character. An ability that is written in Python is named by its rule."""
    rows = []
    for character in characters:
        if isinstance(character, Monster) and "rule" not in vars(type(character)):
            message = _("{name} cannot be stored: its class needs a rule of its own.")
            raise InputError(message.format(name=character.name))
        row = {"name": character.name}
        if character.rule not in MANUAL.rules.values():
            row["kind"] = character_kind(character)
        row["ability"] = (
            spell_ability(character, english=True) if character.side else character.rule
        )
        rows.append(row | {"text": character.text} if character.text else row)
    return rows


def read_character_rows(fields: Fields, key: str, box: Box = MANUAL) -> list[Teen | Monster]:
    """The characters whose rows are under a key. A Death may name them, or the teens of a box."""
    rows = fields.tables(key, ("name", "kind", "ability", "text"), most=100)
    heads = [_name_and_kind(row) for row in rows]
    teens = (*box.teens, *(name for name, kind in heads if kind == TEEN))
    characters = []
    for row, head in zip(rows, heads, strict=True):
        with row.at():
            characters.append(read_character(*head, row.text("ability"), row.text("text"), teens))
    return characters


def _name_and_kind(row: Fields) -> tuple[str, str]:
    """A character's name and kind. The kind may be left out if the ability is the manual's."""
    row.require("name", "ability")
    known = {
        word: character
        for character in MANUAL.characters
        for word in (character.rule, character.name)
    }
    with row.at():
        if "kind" not in row and (like := find(row.text("ability")[:200], known)):
            return read_name(row.text("name")), character_kind(known[like])
        row.require("kind")
        return read_name(row.text("name")), read_kind(row.text("kind"))


def card_rows(cards: Iterable[Card]) -> list[dict[str, Any]]:
    """A row for each run of like cards. They keep their order, which a deal depends on."""
    rows = []
    for (card, _labels), copies in groupby(cards, key=lambda card: (card, card.printing)):
        row = {
            "copies": len(list(copies)),
            "card": card.text,
            "sources": [side.source for side in card.sides],
        }
        # The spelling of a side that is played by hand has its title and its words in it.
        sides = [BLANK_SIDE if side.effect == Effect.BY_HAND else side for side in card.sides]
        printed = {"titles": [side.title for side in sides], "texts": [side.text for side in sides]}
        rows.append(row | {key: words for key, words in printed.items() if any(words)})
    return rows


def read_card_rows(fields: Fields, key: str, teens: Iterable[str] = ()) -> tuple[Card, ...]:
    """The cards whose rows are under a key."""
    cards: list[Card] = []
    for row in fields.tables(
        key, ("copies", "card", "sources", "titles", "texts"), most=_MOST_STORED
    ):
        row.require("card")
        with row.at("card"):
            card = read_face(row.text("card"), teens).card
        sides = list(card.sides)
        for n, title in enumerate(row.texts("titles", len(sides))):
            sides[n] = replace(sides[n], title=title or sides[n].title)
        with row.at("texts"):
            for n, text in enumerate(row.texts("texts", len(sides))):
                sides[n] = labelled_side(sides[n], text=text)
        with row.at("sources"):
            for n, source in enumerate(row.texts("sources", len(sides))):
                source = lookup(source, SOURCES, _("Unknown value {name}."))
                sides[n] = replace(sides[n], source=source)
        copies = row.number("copies", 1, least=1, most=_MOST_STORED - len(cards))
        cards += [Card(tuple(sides), card.broken)] * copies
    return tuple(cards)


def labelled(cards: Iterable[Card]) -> tuple[Card, ...]:
    """One of each card with a title, words or source of its own, and of each card equal to it."""
    distinct = {(card, card.printing): card for card in cards}
    own = {
        card
        for card, printing in distinct
        if printing != read_face(card.text, card.named_teens).card.printing
    }
    return tuple(card for card in distinct.values() if card in own)
