"""A group's own readings of the rulings, kept in one file of the course folder."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from os import PathLike
from typing import NamedTuple

import tomli_w

from ggt.errors import InputError
from ggt.files import storage, text
from ggt.files.fields import Fields
from ggt.files.positions import read_rulings
from ggt.files.scenarios import LaterFormat, check_format
from ggt.files.storage import Storage
from ggt.files.store import Watched, set_aside
from ggt.files.toml import parse_toml
from ggt.words.catalogue import _
from ggt.words.names import rulings_of

FORMAT = 1
FILE_NAME = "house-rules.toml"
_MOST_LINES_RESCUED = 200


class HouseReadings(dict[str, str]):
    """Readings that are known to be the group's own. `ggt.play` follows a change in these."""


class Saved(NamedTuple):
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
        return parse_house_rules(text.read_text(path), str(path))
    readings, problem, damaged = _read(storage.current())
    if problem:
        advice = _("The lab, notebook 10, can repair it.") if damaged else ""
        logging.getLogger(__name__).warning("%s %s", problem, advice)
    return HouseReadings(readings)


def watched_house_rules() -> Watched[Saved]:
    """The house rules, for a screen to ask for on every repaint."""
    return Watched(FILE_NAME, _read)


def save_house_rules(changes: Mapping[str, str]) -> str:
    """Change some readings, and keep the rest as they are saved now. Tell of a file set aside."""
    kept = storage.current()
    readings, problem, damaged = _read(kept)
    if problem and not damaged:
        raise InputError(problem)
    told = set_aside(kept, FILE_NAME) if damaged else ""
    kept.write(FILE_NAME, house_rules_text({**readings, **changes}))
    return told


def parse_house_rules(written: str, name: str) -> dict[str, str]:
    """The readings of a file's text that are not ours."""
    data = parse_toml(written, name)
    check_format(data, name, FORMAT)
    return read_rulings(Fields(data, name, ("format", "rulings"))).changed()


def house_rules_text(rulings: Mapping[str, str]) -> str:
    """The file for these readings. It lists every switch, so a change of ours never alters it."""
    return tomli_w.dumps({"format": FORMAT, "rulings": rulings_of(rulings)._asdict()})


def _read(kept: Storage) -> Saved:
    written = ""
    try:
        written = kept.read(FILE_NAME) or ""
        return Saved(parse_house_rules(written, FILE_NAME))
    except LaterFormat as error:
        return Saved({}, _("{problem} Until then, our rulings are used.").format(problem=error))
    except InputError as error:
        message = _("{problem} The lines that can be read are used, and our rulings for the rest.")
        return Saved(_rescued(written), message.format(problem=error), damaged=True)


def _rescued(written: str) -> dict[str, str]:
    """The readings on the lines that make sense by themselves."""
    readings: dict[str, str] = {}
    for line in written.splitlines()[:_MOST_LINES_RESCUED]:
        for heading in ("", "[rulings]\n"):
            with suppress(InputError):
                readings |= parse_house_rules(heading + line, FILE_NAME)
    return readings
