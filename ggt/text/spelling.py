"""Reading a card that is spelled out, such as "Bomb 2 Death Investigator / Lanterna", or titled.

The words of a side may come in any order, in English or in Portuguese.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from ggt.errors import InputError
from ggt.rules import MANUAL
from ggt.rules.cards import (
    BLANK_SIDE,
    BOMB,
    CLUES,
    EFFECTS,
    Card,
    Deck,
    Face,
    Side,
    Spelled,
    in_quotes,
)
from ggt.rules.effects import BLANK, VOCABULARY
from ggt.rules.plays import only_in_answer
from ggt.rules.terms import Effect, Timing
from ggt.text.catalogue import _
from ggt.text.names import fold, has_controls, nearest, short
from ggt.text.vocabulary import as_typed, read_clue, read_words, translated

LONGEST_CARD = 200
LONGEST_TITLE, LONGEST_TEXT = 60, 400
#: Two sides that are played by hand, each with its title and its words in quotes.
LONGEST_QUOTED = LONGEST_CARD + 4 * (LONGEST_TITLE + LONGEST_TEXT)
LONGEST_FUSE = 6

_QUOTED = re.compile(r'"((?:[^"]|"")*)"|“([^”]*)”')
_NUMBERED = re.compile(r"(.*) #([0-9]{1,4})")


def card(text: str) -> Card:
    """The card that the text spells out, such as ``"Death Kurt / Lanterna"``."""
    if not isinstance(text, str):
        raise InputError(_("A card is spelled out in text, not {value}.").format(value=short(text)))
    return read_face(text).card


def read_face(text: str, teens: Iterable[str] = ()) -> Face:
    """A card, turned so that the end written first counts. One side alone has a blank far end."""
    return _read_face(text, tuple(teens))


@lru_cache(maxsize=1024)
def _read_face(text: str, teens: tuple[str, ...]) -> Face:
    _check_length(text)
    if clue := read_clue(text):
        return Face(CLUES[clue], 0)
    parts, broken = split_sides(text)
    if len(parts) > 2:
        raise InputError(_("{text} has more than two sides.").format(text=short(text)))
    if broken:
        return Face(Card(read_broken(parts[0], parts[1], teens), broken=True), 0)
    first = read_side(parts[0], teens=teens)
    second = read_side(parts[1], teens=teens) if parts[1:] else BLANK_SIDE
    card = Card((first, second))
    return Face(card, card.ends[-1] if first.effect == Effect.BLANK else card.sides.index(first))


def read_side(
    text: str, timing: str | None = None, fuse: int = 0, teens: Iterable[str] = ()
) -> Side:
    """One action. The second half of a Broken card gets the `timing` and `fuse` of the first.

    A Death may name the manual's teens, and these `teens` too.
    """
    _check_length(text)
    given = read_words(_QUOTED.sub(" ", text), tuple(teens))
    if given.get("effect") != Effect.BY_HAND and _QUOTED.search(text):
        given = read_words(text, tuple(teens))  # on any other side, quotes mean nothing
    if "effect" not in given:
        message = _('{text} does not say what the card does, as "Bomb 2 Death left" would.')
        raise InputError(message.format(text=short(text)))
    effect = Effect(given["effect"])
    term = VOCABULARY[effect]
    side = Side(
        effect,
        Timing(timing or given.get("timing", term.timings[0])),
        given.get("target", term.targets[0]),
        int(given.get("amount", 1)),
        fuse or int(given.get("fuse", 0)),
        "piercing" in given,
        "strong" in given,
        "secret" in given,
        kills="kills" in given,
    )
    if effect == Effect.BY_HAND:
        side = _with_quoted(side, text)
    if timing and (given.get("timing", timing), int(given.get("fuse", fuse))) != (timing, fuse):
        raise InputError(_("Both halves of a Broken card have the timing of the first."))
    _check_side(side)
    return replace(side, source=_source(side))


def _check_length(text: str) -> None:
    if too_long(text, LONGEST_CARD):
        message = _("A card is spelled in at most {most} characters.")
        raise InputError(message.format(most=LONGEST_CARD))


def _check_side(side: Side) -> None:
    """Refuse a side whose words do not go together."""
    term = VOCABULARY[side.effect]
    if side.timing not in term.timings:
        message, allowed = _("The timing of {name} is one of: {allowed}."), as_typed(term.timings)
    elif side.target not in term.targets and not (side.named_teen and side.effect == Effect.KILL):
        allowed = as_typed(term.targets)
        message = _("The target of {name} is one of: {allowed}.")
        message = message if allowed else _("{name} takes no target.")
    elif not 1 <= side.amount <= (most := 1 if side.named_teen else term.most):
        message, allowed = _("The number on {name} is from 1 to {allowed}."), str(most)
        message = message if most > 1 else _("This {name} takes no number.")
    elif side.timing == BOMB and not 1 <= side.fuse <= LONGEST_FUSE:
        message = _('A bomb needs 1 to {allowed} hourglasses, as in "Bomb 2 {name}".')
        allowed = str(LONGEST_FUSE)
    elif "piercing" in side.idle_marks:
        message, allowed = _("Only a Death can be piercing, not {name}."), ""
    elif "strong" in side.idle_marks:
        message, allowed = _("Only a Lanterna can be strong, not {name}."), ""
    else:
        return
    raise InputError(message.format(name=translated(term.name), allowed=allowed))


def _source(side: Side) -> str:
    """The source of a side, going by its spelling: only the plainest are in the manual."""
    if side.named_teen in MANUAL.teens and side == Side(Effect.KILL, target=side.target):
        return "described"
    record = EFFECTS[side.effect]
    if side.effect == Effect.BY_HAND or str(side) == record.term.name:
        return record.source
    return "ours"


def read_broken(first: str, second: str, teens: Iterable[str] = ()) -> tuple[Side, Side]:
    """The two halves of a Broken card."""
    one = read_side(first, teens=teens)
    other = read_side(second, one.timing, one.fuse, teens)
    if only_in_answer(other):
        message = _("{name} can only be the first half of a Broken card.")
        raise InputError(message.format(name=VOCABULARY[other.effect].name))
    # The manual describes one Broken card: Mass Revive + Death 2 self (p. 16).
    is_mass_revive = one.source == "described" and one.effect == Effect.REVIVE_ALL
    if is_mass_revive and str(other).endswith("2 self"):
        other = replace(other, source="described" if other.effect == Effect.KILL else "ours")
    return one, other


def spelled_side(text: str) -> Side:
    """The side that an event or a waiting step names."""
    return text.side if isinstance(text, Spelled) else read_side(text)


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


def _with_quoted(side: Side, text: str) -> Side:
    """The side with the title, and then the words, that the text has in quotes."""
    quotes = [plain.replace('""', '"') or curly for plain, curly in _QUOTED.findall(text)]
    if len(quotes) > 2:
        raise InputError(_("Only a title and the printed words go in quotes, in that order."))
    return labelled_side(side, *quotes)


def split_sides(text: str) -> tuple[list[str], bool]:
    """The sides that a text spells, and whether a plus joins them. Quotes may hold anything."""
    masked = _QUOTED.sub(lambda found: " " * len(found[0]), text)
    cuts = [-1, *(found.start() for found in re.finditer("[/+]", masked)), len(text)]
    return [text[start + 1 : end] for start, end in pairwise(cuts)], "+" in masked


def too_long(text: str, most: int) -> bool:
    """Whether a text is longer than that, apart from the printed words that it may quote."""
    return len(text) > most and (
        len(text) > most + LONGEST_QUOTED or len(_QUOTED.sub("", text)) > most
    )


def titled_faces(text: str, cards: Iterable[Card]) -> list[Face]:
    """The cards that the text names by a title, each turned to the end that is named first."""
    if too_long(text, LONGEST_CARD):
        return []
    faces = [Face(card, end) for card in cards for end in card.ends]
    faces = [face for face in faces if any(map(_printed_names, face.card.sides))]
    parts = split_sides(text)[0]
    return [face for face in faces if fold(text) in _printed_names(face.side)] or [
        face for face in faces if len(parts) == 2 and _has_sides(face, parts)
    ]


def _printed_names(side: Side) -> list[str]:
    """What a side goes by, folded: its title or, if it is played by hand, its words too."""
    printed = [side.title, side.text] if side.effect == Effect.BY_HAND else [side.title]
    names = [form for words in printed if words for form in (words, in_quotes(words))]
    return [fold(name) for name in names]


def _has_sides(face: Face, parts: list[str]) -> bool:
    """Whether the two parts name the sides of a card in order, at least one by its title."""
    pairs = list(zip(parts, (face.side, face.card.sides[1 - face.end]), strict=True))
    untitled = [(part, side) for part, side in pairs if fold(part) not in _printed_names(side)]
    return len(untitled) < len(pairs) and all(spells(*pair, face.card.broken) for pair in untitled)


def spells(text: str, side: Side, half: bool = False) -> bool:
    """Whether the text spells a side. What it leaves out of a title and words can be anything."""
    try:
        read = read_side(text, teens=filter(None, [side.named_teen]))
    except InputError:
        return False
    if half:  # of a Broken card, whose timing goes without saying
        read = replace(read, timing=side.timing, fuse=side.fuse)
    said = ((read.title, side.title), (read.text, side.text))
    return read.bare == side.bare and all(fold(given) in ("", fold(own)) for given, own in said)


def misspelt_title(text: str, cards: Iterable[Card]) -> InputError | None:
    """The error for a text that is no card, if it is nearly the title of one of these."""
    title = nearest(text, (side.title for card in cards for side in card.sides if side.title))
    message = _("There is no card {name}. Did you mean {word}?")
    return InputError(message.format(name=short(text), word=short(title))) if title else None


class DeckIndex:
    """The cards of a deck by their spelling. "Lanterna #2" is the second printing of Lanterna."""

    def __init__(self, deck: Deck | None = None, teens: Iterable[str] = ()) -> None:
        self._teens = tuple(teens)
        distinct = {(card, card.printing): card for card in (BLANK, *(deck or ()))}
        self._cards: dict[Card, list[Card]] = {}
        self._numbers = {}
        for key, card in distinct.items():
            self._cards.setdefault(card, []).append(card)
            self._numbers[key] = len(self._cards[card])

    def __contains__(self, card: Card) -> bool:
        return card in self._cards

    def spell(self, card: Card, end: int = 0) -> str:
        """The card in words, with its number unless it is the first printing."""
        number = self._numbers.get((card, card.printing), 1)
        text = card.spell(end) if end else card.text
        return text if number == 1 else f"{text} #{number}"

    def read(self, text: str) -> Face:
        """The card that the text spells, taken from the deck if it is there, or names by title."""
        try:
            return self._spelled(text)
        except InputError as error:
            cards = [card for printings in self._cards.values() for card in printings]
            faces = titled_faces(text, cards)
            if not faces:
                raise misspelt_title(text, cards) or error from None
        if len({face.side for face in faces}) > 1:
            message = _("{name} is the title of different cards. Spell one out: {cards}.")
            options = "; ".join(dict.fromkeys(map(str, faces)))
            raise InputError(message.format(name=short(text), cards=options))
        return faces[0]

    def _spelled(self, text: str) -> Face:
        numbered = _NUMBERED.fullmatch(text)
        card, end, _owner = read_face(numbered[1] if numbered else text, self._teens)
        printings, number = self._cards.get(card, [card]), int(numbered[2]) if numbered else 1
        if not 1 <= number <= len(printings):
            raise InputError(_("The deck has no card {name}.").format(name=short(text)))
        return Face(printings[number - 1], end)
