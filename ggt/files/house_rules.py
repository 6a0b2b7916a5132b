"""A group's own readings of the rulings, kept in one file of the course folder."""

import os
from collections.abc import Mapping
from os import PathLike
from pathlib import Path

import tomli_w

from ggt.files import text
from ggt.files.fields import Fields
from ggt.files.positions import read_rulings
from ggt.files.scenarios import check_format
from ggt.files.toml import parse_toml
from ggt.words.names import rulings_of

FORMAT = 1
FILE_NAME = "house-rules.toml"


def house_rules_path() -> Path:
    """Where the house rules are kept: in the course folder, which both languages share.

    That is the folder named by ``GGT_COURSE``, else the course that we are working inside, else
    the one that the `ggt` command makes by default.
    """
    if named := os.environ.get("GGT_COURSE"):
        return Path(named, FILE_NAME)
    here = Path.cwd()
    around = (it for it in (here, *here.parents) if (it / "notebooks" / "en").is_dir())
    return next(around, Path.home() / "ggt-course") / FILE_NAME


def house_rules(path: str | PathLike[str] | None = None) -> dict[str, str]:
    """The readings that your group saved in the lab, ready for ``rulings=``; {} if there are none.

    Args:
        path: A house-rules file to read instead of the one in the course folder.
    """
    if path is None:
        path = house_rules_path()
        if not path.exists():
            return {}
    data = parse_toml(text.read_text(path), str(path))
    check_format(data, str(path), FORMAT)
    return read_rulings(Fields(data, str(path), ("format", "rulings"))).changed()


def house_rules_text(rulings: Mapping[str, str]) -> str:
    """The file for these readings. It lists every switch, so a change of ours never alters it."""
    return tomli_w.dumps({"format": FORMAT, "rulings": rulings_of(rulings)._asdict()})
