"""The box that the reader chose, kept whole in the store, so that its file is not needed again."""

import logging
from typing import NamedTuple

from ggt.errors import InputError
from ggt.files.decks import DeckSource, box_of, too_small
from ggt.files.fields import Fields
from ggt.files.store import FOLDER, Record, Watched
from ggt.files.stored_cards import BOX_KEYS, box_data, read_box
from ggt.rules.box import Box
from ggt.words.catalogue import _

_RECORD = "box"
#: The notebooks deal the chosen box to a table of this size without asking.
_PLAYERS = 4


class Chosen(NamedTuple):
    """The reader's box, or None if there is none that can be read, and what to tell them."""

    box: Box | None
    problem: str = ""


def my_box(otherwise: DeckSource = None) -> Box:
    """The box that you chose in the notebook "Your box", ready for ``deck=``.

    If what was stored is damaged, this says so, and goes on as if you had chosen none.

    Args:
        otherwise: The deck to give if you have chosen none. By default, ours.
    """
    box, problem = watched_box()()
    if problem:
        logging.getLogger(__name__).warning("%s", problem)
    return box_of(otherwise) if box is None else box


def watched_box() -> Watched[Chosen]:
    """The choice, for a screen to ask for on every repaint. An unchanged box is the same object."""
    record = Record(_RECORD)
    return Watched(
        f"{FOLDER}/{_RECORD}.json", lambda _kept: Chosen(record.read(_box), record.problem)
    )


def check_choosable(box: Box) -> None:
    """Refuse a box that the notebooks could not deal."""
    if reason := too_small(box, _PLAYERS):
        message = _("{file}: cannot be chosen yet, since the notebooks deal to {n} players.")
        raise InputError(f"{message.format(file=box.name, n=_PLAYERS)} {reason}")


def choose(box: Box | None) -> str:
    """Make a box the reader's or, with None, go back to ours. Tell of any trouble in storing it."""
    if box is not None:
        check_choosable(box)
    record = Record(_RECORD)
    record.read(_box)  # a damaged one is set aside, not written over
    record.update(box=None if box is None else box_data(box))
    return record.problem


def _box(fields: Fields) -> Box | None:
    return read_box(fields.table("box", BOX_KEYS)) if "box" in fields else None
