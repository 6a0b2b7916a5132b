"""The title and the words that are printed on a side, which a spelling holds in quotes."""

import re
from dataclasses import replace
from itertools import pairwise

from ggt.errors import InputError
from ggt.rules.cards import Side
from ggt.words.catalogue import _
from ggt.words.names import has_controls

LONGEST_CARD = 200
LONGEST_TITLE, LONGEST_TEXT = 60, 400
#: Two sides that are played by hand, each with its title and its words in quotes.
LONGEST_QUOTED = LONGEST_CARD + 4 * (LONGEST_TITLE + LONGEST_TEXT)

QUOTED = re.compile(r'"((?:[^"]|"")*)"|“([^”]*)”')


def labelled_side(side: Side, title: str = "", text: str = "") -> Side:
    """The side with a title and printed words. One that is left empty stays as it was."""
    if len(title) > LONGEST_TITLE or has_controls(title):
        message = _("A title is plain text of at most {most} characters.")
        raise InputError(message.format(most=LONGEST_TITLE))
    return replace(side, title=title or side.title, text=printed_words(text) or side.text)


def printed_words(text: str) -> str:
    """The words of a card on one line, however they were typed."""
    words = " ".join(text[: 10 * LONGEST_TEXT].split())
    if len(words) > LONGEST_TEXT or len(text) > 10 * LONGEST_TEXT or has_controls(words):
        message = _("The printed words are plain text of at most {most} characters.")
        raise InputError(message.format(most=LONGEST_TEXT))
    return words


def with_quoted(side: Side, text: str) -> Side:
    """The side with the title, and then the words, that the text has in quotes."""
    quotes = [plain.replace('""', '"') or curly for plain, curly in QUOTED.findall(text)]
    if len(quotes) > 2:
        raise InputError(_("Only a title and the printed words go in quotes, in that order."))
    return labelled_side(side, *quotes)


def split_sides(text: str) -> tuple[list[str], bool]:
    """The sides that a text spells, and whether a plus joins them. Quotes may hold anything."""
    masked = QUOTED.sub(lambda it: " " * len(it[0]), text)
    cuts = [-1, *(it.start() for it in re.finditer("[/+]", masked)), len(text)]
    return [text[start + 1 : end] for start, end in pairwise(cuts)], "+" in masked


def too_long(text: str, most: int) -> bool:
    """Whether a text is longer than that, apart from the printed words that it may quote."""
    return len(text) > most and (
        len(text) > most + LONGEST_QUOTED or len(QUOTED.sub("", text)) > most
    )
