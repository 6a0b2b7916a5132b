"""``ggt deck``: check a box and print what it holds, or write a file to type one into."""

import argparse
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ggt.box.deck_review import deck_warnings
from ggt.box.workbook import box_workbook, kind_word
from ggt.errors import InputError
from ggt.formats.decks import BoxFile, deck_text, default_deck
from ggt.formats.files import read_bytes, write_atomically
from ggt.rules import MANUAL
from ggt.rules.box import Box
from ggt.rules.cards import BLANK_SIDE, SOURCES, Card, Side
from ggt.text.card_text import box_notes, box_summary, effect_name, source_text
from ggt.text.catalogue import _
from ggt.text.characters import own_characters, spell_ability
from ggt.text.vocabulary import spell_sides

_WIDTH = 96
#: What follows a side that comes from each of these sources.
_MARKS = {"ours": "(*)", "named": "(~)"}


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "file",
        nargs="?",
        metavar=_("FILE"),
        help=_("a workbook (.xlsx) or a CSV file (default: our reconstruction)"),
    )
    parser.add_argument(
        "--new", action="store_true", help=_("write a copy of our deck to that file, to edit")
    )
    parser.add_argument(
        "--empty", action="store_true", help=_("like --new, but leave our cards out")
    )


def run(args: argparse.Namespace) -> int:
    """Print the box. A warning does not change the exit status, but a fault does."""
    if args.new or args.empty:
        _write_new(args.file, MANUAL if args.empty else default_deck())
        return 0
    if args.file is None:
        _say(_("The manual does not list the ability cards. This deck is our reconstruction."))
        print("\n".join(_contents(default_deck())))
        return 0
    reading = BoxFile(read_bytes(args.file), args.file)
    box = reading.checked()
    print("\n".join(_contents(box)))
    warnings = [*reading.warnings(), *deck_warnings(box)]
    for text in (
        " ".join(box_notes(box)),
        reading.ignored,
        *(_("Warning: {warning}").format(warning=warning) for warning in warnings),
    ):
        if text:
            print()
            _say(text)
    return 0


def _say(text: str) -> None:
    print(textwrap.fill(text, _WIDTH))


def _write_new(file: str | None, box: Box) -> None:
    if file is None:
        raise InputError(_("Name the file to write, as in: ggt deck --new box.xlsx"))
    if not file.lower().endswith((".xlsx", ".csv")):
        message = _("{file}: end the name with .xlsx or .csv, so that a spreadsheet opens it.")
        raise InputError(message.format(file=file))
    write_atomically(file, deck_text(box) if file.lower().endswith(".csv") else box_workbook(box))
    if box.cards:
        print(_("{file} is a copy of our reconstruction of the deck.").format(file=file))
        advice = _(
            "Open it in a spreadsheet, and type the cards of your box over ours. Empty the two "
            "source cells of each row that you type, so that it counts as printed. Save it, "
            "then check it:"
        )
    else:
        advice = _("Open it in a spreadsheet, and type in your box. Save it, then check it:")
    _say(advice)
    print(f'  ggt deck "{file}"')


def _contents(deck: Box) -> Iterator[str]:
    yield box_summary(deck)
    yield ""
    for (card, _printing), copies in Counter((card, card.printing) for card in deck).items():
        texts = map(_side, _printed(card), spell_sides(card))
        yield f"{copies:4}  {(' + ' if card.broken else ' / ').join(texts)}"
    if own := own_characters(deck):
        yield from ("", _("Characters besides the manual's:"))
        for character in own:
            yield f"      {character.name} ({kind_word(character)}): {spell_ability(character)}"

    sides = [side for card in deck for side in _printed(card)]
    yield from ("", _("Sides, by what they do:"))
    for effect, count in Counter(side.effect for side in sides).most_common():
        yield f"{count:4}  {effect_name(effect)}"
    yield from ("", _("Sides, by where they come from:"))
    for source in SOURCES:
        if count := sum(side.source == source for side in sides):
            text = source_text(replace(BLANK_SIDE, source=source))
            yield f"{count:4}  {text} {_MARKS.get(source, '')}".rstrip()


def _printed(card: Card) -> Iterable[Side]:
    """The sides of a card, without a far end that has nothing on it."""
    first, second = card.sides
    return [first] if second == BLANK_SIDE and not second.by_hand else card.sides


def _side(side: Side, spelling: str) -> str:
    title = f'"{side.title}"' if side.title else ""
    return " ".join(filter(None, [spelling, title, _MARKS.get(side.source)]))
