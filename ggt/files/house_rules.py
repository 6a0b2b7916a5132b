"""A group's own readings of the rulings, kept in one file of the course folder."""

from collections.abc import Mapping
from os import PathLike

import tomli_w

from ggt.files import storage, text
from ggt.files.fields import Fields
from ggt.files.positions import read_rulings
from ggt.files.scenarios import check_format
from ggt.files.toml import parse_toml
from ggt.words.names import rulings_of

FORMAT = 1
FILE_NAME = "house-rules.toml"


def house_rules(path: str | PathLike[str] | None = None) -> dict[str, str]:
    """The readings that your group saved in the lab, ready for ``rulings=``; {} if there are none.

    Args:
        path: A house-rules file to read instead of the one in the course folder.
    """
    if path is None:
        return parse_house_rules(storage.current().read(FILE_NAME) or "", FILE_NAME)
    return parse_house_rules(text.read_text(path), str(path))


def parse_house_rules(written: str, name: str) -> dict[str, str]:
    """The readings of a file's text that are not ours."""
    data = parse_toml(written, name)
    check_format(data, name, FORMAT)
    return read_rulings(Fields(data, name, ("format", "rulings"))).changed()


def house_rules_text(rulings: Mapping[str, str]) -> str:
    """The file for these readings. It lists every switch, so a change of ours never alters it."""
    return tomli_w.dumps({"format": FORMAT, "rulings": rulings_of(rulings)._asdict()})
