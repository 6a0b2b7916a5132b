"""What a reader chooses once for every page: their group's house rules, and their box."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from os import PathLike
from typing import NamedTuple

import tomli_w

from ggt.errors import InputError
from ggt.formats.decks import BOX_KEYS, DeckSource, box_data, box_of, read_box, too_small
from ggt.formats.fields import Fields, LaterFormat, check_format, parse_toml
from ggt.formats.files import read_text
from ggt.formats.positions import read_rulings
from ggt.formats.store import FOLDER, Record, Storage, Watched, current_storage, set_aside
from ggt.rules.box import Box
from ggt.text.catalogue import _
from ggt.text.names import rulings_of

FORMAT = 1
HOUSE_RULES_FILE = "house-rules.toml"
_MOST_LINES_RESCUED = 200

_BOX_RECORD = "box"
#: The notebooks deal the chosen box to a table of this size without asking.
_PLAYERS = 4


class HouseReadings(dict[str, str]):
    """Readings that are known to be the group's own. `ggt.play` follows a change in these."""


class SavedRules(NamedTuple):
    """The house rules as far as they can be read."""

    readings: dict[str, str]
    #: What is wrong with the file, and what is done about it.
    problem: str = ""
    #: Whether the file is damaged. One from a later version is not, and is never replaced.
    damaged: bool = False


def house_rules(path: str | PathLike[str] | None = None) -> dict[str, str]:
    """The readings that your group saved in the lab, ready for ``rulings=``; {} if there are none.

    If the course folder's file is damaged, this says so, and gives what can be read of it.

    Args:
        path: A house-rules file to read instead of the one in the course folder.
    """
    if path is not None:
        return parse_house_rules(read_text(path), str(path))
    readings, problem, damaged = _saved_rules(current_storage())
    if problem:
        advice = _("The lab, notebook 10, can repair it.") if damaged else ""
        logging.getLogger(__name__).warning("%s %s", problem, advice)
    return HouseReadings(readings)


def watched_house_rules() -> Watched[SavedRules]:
    """The house rules, for a screen to ask for on every repaint."""
    return Watched(HOUSE_RULES_FILE, _saved_rules)


def save_house_rules(changes: Mapping[str, str]) -> str:
    """Change some readings, and keep the rest. Returns a notice if a damaged file was set aside."""
    storage = current_storage()
    with storage.locked():
        readings, problem, damaged = _saved_rules(storage)
        if problem and not damaged:
            raise InputError(problem)
        told = set_aside(storage, HOUSE_RULES_FILE) if damaged else ""
        storage.write(HOUSE_RULES_FILE, house_rules_text({**readings, **changes}))
    return told


def parse_house_rules(written: str, name: str) -> dict[str, str]:
    """The readings in a house-rules file's text that differ from our rulings."""
    data = parse_toml(written, name)
    check_format(data, name, FORMAT)
    return read_rulings(Fields(data, name, ("format", "rulings"))).changed()


def house_rules_text(rulings: Mapping[str, str]) -> str:
    """The file for these readings. It lists every switch, so a change of ours never alters it."""
    return tomli_w.dumps({"format": FORMAT, "rulings": rulings_of(rulings)._asdict()})


def _saved_rules(storage: Storage) -> SavedRules:
    written = ""
    try:
        written = storage.read(HOUSE_RULES_FILE) or ""
        return SavedRules(parse_house_rules(written, HOUSE_RULES_FILE))
    except LaterFormat as error:
        return SavedRules(
            {}, _("{problem} Until then, our rulings are used.").format(problem=error)
        )
    except InputError as error:
        message = _("{problem} The lines that can be read are used, and our rulings for the rest.")
        return SavedRules(_rescued(written), message.format(problem=error), damaged=True)


def _rescued(written: str) -> dict[str, str]:
    """The readings on the lines that make sense by themselves."""
    readings: dict[str, str] = {}
    for line in written.splitlines()[:_MOST_LINES_RESCUED]:
        for heading in ("", "[rulings]\n"):
            with suppress(InputError):
                readings |= parse_house_rules(heading + line, HOUSE_RULES_FILE)
    return readings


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
    record = Record(_BOX_RECORD)
    return Watched(
        f"{FOLDER}/{_BOX_RECORD}.json",
        lambda _storage: Chosen(record.read(_stored_box), record.problem),
    )


def unchoosable(box: Box) -> str | None:
    """Why the notebooks could not deal a box, if they could not."""
    return too_small(box, _PLAYERS)


def check_choosable(box: Box) -> None:
    """Refuse a box that the notebooks could not deal."""
    if reason := unchoosable(box):
        message = _("{file}: cannot be chosen yet, since the notebooks deal to {n} players.")
        raise InputError(f"{message.format(file=box.name, n=_PLAYERS)} {reason}")


def choose_box(box: Box | None) -> str:
    """Make a box the reader's or, with None, go back to ours. Returns any trouble in storing it."""
    if box is not None:
        check_choosable(box)
    record = Record(_BOX_RECORD)
    record.read(_stored_box)  # a damaged one is set aside, not written over
    # Going back to ours is stored too, or a site that was built with a box would give that again.
    record.update(box=None if box is None else box_data(box), ours=box is None or None)
    return record.problem


def _stored_box(fields: Fields) -> Box | None:
    return read_box(fields.table("box", BOX_KEYS)) if "box" in fields else None
