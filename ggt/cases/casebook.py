"""The cases that ship with the package: questions from the table, each with a position that runs.

Their titles, questions and answers are English message ids, to be shown through ``_()``.
"""

from functools import cache

from ggt.data import DATA
from ggt.files.scenarios import Scenario, load_scenarios

FOLDER = DATA / "cases"


@cache
def _cases() -> tuple[Scenario, ...]:
    return tuple(case for path in sorted(FOLDER.glob("*.toml")) for case in load_scenarios(path))


def casebook() -> list[Scenario]:
    """Every case, topic by topic."""
    return list(_cases())
