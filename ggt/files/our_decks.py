"""Our two reconstructions of the ability deck."""

from functools import cache

from ggt.data import DATA
from ggt.files.decks import default_deck, load_deck
from ggt.rules.box import Box
from ggt.words.catalogue import _
from ggt.words.names import find, lookup
from ggt.words.our_decks import LOUD, OUR_DECKS

_PORTUGUESE = {"barulhento": "loud", "silencioso": "quiet"}


def our_deck(name: str = LOUD) -> Box:
    """One of the two decks that we made up, since the manual does not list the ability cards.

    Args:
        name: ``"loud"`` is the deck that `new_game` deals. Nearly half of its cards accuse, so the
            monster is soon found. In ``"quiet"`` only four do, and the monster can hide.
    """
    if isinstance(name, str) and (word := find(name, _PORTUGUESE)):
        name = _PORTUGUESE[word]
    name = lookup(name, OUR_DECKS, _("We have no deck called {name}."))
    return default_deck() if name == LOUD else _quiet_deck()


@cache
def _quiet_deck() -> Box:
    return load_deck(DATA / "quiet-deck.csv")
