"""``ggt deck``: check a deck and print what it holds, or write a copy of ours to edit."""

import argparse
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ggt.errors import InputError
from ggt.files.deck_index import labels
from ggt.files.deck_review import deck_warnings
from ggt.files.decks import deck_text, default_deck, read_deck
from ggt.files.text import read_bytes, write_atomically
from ggt.rules.cards import BLANK_SIDE, SOURCES, Card, Deck, Side
from ggt.words.cards import effect_name, source_text
from ggt.words.catalogue import _, ngettext
from ggt.words.spelling import spell_sides

_WIDTH = 96
_MARKS = {"ours": "*", "named": "~"}


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "file",
        nargs="?",
        metavar=_("FILE"),
        help=_("a deck saved as CSV (default: our reconstruction)"),
    )
    parser.add_argument(
        "--new", action="store_true", help=_("write a copy of our deck to that file, to edit")
    )


def run(args: argparse.Namespace) -> int:
    """Print the deck. A warning does not change the exit status, but a fault does."""
    if args.new:
        _write_copy(args.file)
        return 0
    ignored: list[str] = []
    if args.file is None:
        deck = default_deck()
        _say(_("The manual does not list the ability cards. This deck is our reconstruction."))
    else:
        deck, ignored = read_deck(read_bytes(args.file), args.file)
    print("\n".join(_contents(deck.deck)))
    if ignored:
        print()
        _say(_("Extra columns, which were not read: {columns}.").format(columns=", ".join(ignored)))
    for warning in deck_warnings(deck.deck):
        print()
        _say(_("Warning: {warning}").format(warning=warning))
    return 0


def _say(text: str) -> None:
    print(textwrap.fill(text, _WIDTH))


def _write_copy(file: str | None) -> None:
    if file is None:
        raise InputError(_("Name the file to write, as in: ggt deck --new my-deck.csv"))
    if not file.lower().endswith(".csv"):
        message = _("{file}: end the name with .csv, so that a spreadsheet opens it.")
        raise InputError(message.format(file=file))
    write_atomically(file, deck_text(default_deck()))
    print(_("{file} is a copy of our reconstruction of the deck.").format(file=file))
    _say(
        _(
            "Open it in a spreadsheet, and type the cards of your box over ours. Empty the two "
            "source cells of each row that you type, so that it counts as printed. Save it as CSV, "
            "then check it:"
        )
    )
    print(f'  ggt deck "{file}"')


def _contents(deck: Deck) -> Iterator[str]:
    message = ngettext("{name}: {n} ability card", "{name}: {n} ability cards", len(deck))
    yield message.format(name=deck.name, n=len(deck))
    yield ""
    for (card, _labels), copies in Counter((card, labels(card)) for card in deck).items():
        texts = map(_side, _printed(card), spell_sides(card))
        yield f"{copies:4}  {(' + ' if card.broken else ' / ').join(texts)}"

    sides = [side for card in deck for side in _printed(card)]
    yield from ("", _("Sides, by what they do:"))
    for effect, count in Counter(side.effect for side in sides).most_common():
        yield f"{count:4}  {effect_name(effect)}"
    yield from ("", _("Sides, by where they come from:"))
    for source in SOURCES:
        if count := sum(side.source == source for side in sides):
            text = source_text(replace(BLANK_SIDE, source=source))
            yield f"{count:4}  {text} {_mark(source)}".rstrip()


def _printed(card: Card) -> Iterable[Side]:
    """The sides of a card, without a far end that has nothing on it."""
    first, second = card.sides
    return [first] if second == BLANK_SIDE and not second.title else card.sides


def _mark(source: str) -> str:
    return f"({_MARKS[source]})" if source in _MARKS else ""


def _side(side: Side, spelling: str) -> str:
    title = f'"{side.title}"' if side.title else ""
    return " ".join(part for part in (spelling, title, _mark(side.source)) if part)
