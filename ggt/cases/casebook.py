"""The cases that ship with the package: questions from the table, each with a position that runs.

Their titles, questions and answers are English message ids, to be shown through ``_()``.
"""

from functools import cache

from ggt.data import DATA
from ggt.files.scenarios import Scenario, load_scenarios
from ggt.rules.cards import VOCABULARY
from ggt.rules.manual import MANUAL
from ggt.words.cards import effect_name
from ggt.words.catalogue import pgettext

FOLDER = DATA / "cases"


@cache
def _cases() -> tuple[Scenario, ...]:
    return tuple(case for path in sorted(FOLDER.glob("*.toml")) for case in load_scenarios(path))


def casebook() -> list[Scenario]:
    """Every case, topic by topic."""
    return list(_cases())


def _topics() -> dict[str, str]:
    """The tags that are neither a character nor an effect, with their names."""
    return {
        "setup": pgettext("tag", "Setup"),
        "turn": pgettext("tag", "The turn"),
        "negotiation": pgettext("tag", "Negotiation"),
        "hand": pgettext("tag", "Hand and pile"),
        "mesa": pgettext("tag", "The Mesa"),
        "investigator": pgettext("tag", "The Investigator"),
        "broken": pgettext("tag", "Broken cards"),
        "bomb": pgettext("tag", "Bombs"),
        "vest": pgettext("tag", "The vest"),
        "bluff": pgettext("tag", "Bluffs"),
        "sacrifice": pgettext("tag", "Sacrifice"),
        "out": pgettext("tag", "Going out"),
        "reveal": pgettext("tag", "The monster's reveal"),
        "terror": pgettext("tag", "Terror"),
        "clues": pgettext("tag", "Clues"),
        "capture": pgettext("tag", "The capture"),
        "ending": pgettext("tag", "Winning"),
        "double": pgettext("tag", "Assombro em Dobro"),
        "secrets": pgettext("tag", "Who knows what"),
        "chain": pgettext("tag", "Chains of reactions"),
        "switch": pgettext("tag", "Rulings that can be switched"),
    }


def tags() -> list[str]:
    """Every tag that a case may bear: topics, effects, teens and monsters."""
    return [*_topics(), *VOCABULARY, *MANUAL.rules]


def tag_name(tag: str) -> str:
    """A tag as a reader sees it."""
    return effect_name(tag) if tag in VOCABULARY else _topics().get(tag, tag)
