"""Telling our two reconstructions of the deck from any other, and naming them."""

from zlib import crc32

from ggt.rules.box import Box
from ggt.words.catalogue import _

OUR_DECKS = QUIET, LOUD = "quiet", "loud"

#: A file's name proves nothing, so each deck is known by a checksum of its cards.
_CHECKSUMS = {0x879D8545: QUIET, 0x983B9BA0: LOUD}


def which_of_ours(box: Box) -> str | None:
    """The name of our deck whose ability cards a box holds, or None if they are other cards."""
    return _CHECKSUMS.get(crc32("\n".join(sorted(card.text for card in box)).encode()))


def our_deck_title(name: str) -> str:
    """What a reader calls one of our decks, to stand within a sentence."""
    return _("our quiet deck") if name == QUIET else _("our loud deck")
