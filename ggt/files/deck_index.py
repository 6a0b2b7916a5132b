"""Finding a deck's cards, and telling apart those that differ only in their titles or sources."""

import re
from collections.abc import Iterable

from ggt.errors import InputError
from ggt.rules.cards import BLANK, Card, Deck, Face
from ggt.words.catalogue import _
from ggt.words.names import short
from ggt.words.spelling import read_face
from ggt.words.titles import misspelt_title, titled_faces

_NUMBERED = re.compile(r"(.*) #([0-9]{1,4})")


def labels(card: Card) -> tuple[tuple[str, str, str], ...]:
    """What a card carries that the rules do not look at: each side's title, source and words."""
    return tuple((side.title, side.source, side.text) for side in card.sides)


class DeckIndex:
    """The cards of a deck by their spelling. "Lanterna #2" is the second printing of Lanterna."""

    def __init__(self, deck: Deck | None = None, teens: Iterable[str] = ()) -> None:
        self._teens = tuple(teens)
        distinct = {(card, labels(card)): card for card in (BLANK, *(deck or ()))}
        self._cards: dict[Card, list[Card]] = {}
        self._numbers = {}
        for key, card in distinct.items():
            self._cards.setdefault(card, []).append(card)
            self._numbers[key] = len(self._cards[card])

    def __contains__(self, card: Card) -> bool:
        return card in self._cards

    def spell(self, card: Card, end: int = 0) -> str:
        """The card in words, with its number unless it is the first printing."""
        number = self._numbers.get((card, labels(card)), 1)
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
