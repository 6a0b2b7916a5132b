"""Scenario files: a title, a position, moves as short sentences, and what is expected."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any

from ggt.errors import InputError
from ggt.files.fields import Fields
from ggt.files.positions import POSITION_KEYS
from ggt.files.text import decode, read_text
from ggt.words.catalogue import _
from ggt.words.rulebook import Rule, rule

FORMAT = 1

ABOUT_KEYS = ("format", "id", "title", "question", "answer", "note", "rules", "tags")
SCENARIO_KEYS = (*ABOUT_KEYS, *POSITION_KEYS, "moves", "expect")


@dataclass(frozen=True)
class Scenario:
    """One scenario as it was written. Its position and expectations are read when it is run."""

    fields: Fields
    id: str
    title: str
    question: str
    answer: str
    rules: tuple[Rule, ...]
    tags: tuple[str, ...]

    @property
    def steps(self) -> list[str | Fields]:
        """The moves, and the tables of expectations between and after them."""
        fields = self.fields
        steps = [
            step if isinstance(step, str) else Fields(step, f"{fields.place}, moves {n}")
            for n, step in enumerate(fields.items("moves"), 1)
        ]
        return [*steps, fields.table("expect")] if "expect" in fields else steps

    @property
    def moves(self) -> list[str]:
        """The lines of its script."""
        return [step for step in self.steps if isinstance(step, str)]


def read_scenario(data: object, place: str, extra_keys: Iterable[str] = ()) -> Scenario:
    """A scenario from a table. `extra_keys` are for formats that build on this one."""
    _check_format(data, place)
    fields = Fields(data, place, [*SCENARIO_KEYS, *extra_keys])
    with fields.at("rules"):
        rules = tuple(map(rule, fields.texts("rules")))
    texts = [fields.text(key) for key in ("id", "title", "question", "answer")]
    return Scenario(fields, texts[0], texts[1], texts[2], texts[3], rules, (*fields.texts("tags"),))


def parse_scenarios(text: str, name: str, extra_keys: Iterable[str] = ()) -> list[Scenario]:
    """The scenario that a TOML text holds, or each of its ``[[case]]`` tables."""
    data = parse_toml(decode(text.encode(errors="replace"), name), name)
    if "case" not in data:
        return [read_scenario(data, name, extra_keys)]
    _check_format(data, name)
    cases = Fields(data, name, ("format", "case")).items("case")
    return [
        read_scenario(case, f"{name}, case {_label(case, n)}", extra_keys)
        for n, case in enumerate(cases, 1)
    ]


def load_scenarios(path: str | PathLike[str], extra_keys: Iterable[str] = ()) -> list[Scenario]:
    """The scenarios in a file."""
    return parse_scenarios(read_text(path), str(path), extra_keys)


def parse_toml(text: str, name: str) -> dict[str, Any]:
    """The table that a TOML text holds."""
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        message = _("{file}: is not valid TOML: {cause}")
        raise InputError(message.format(file=name, cause=error)) from None


def _label(case: object, number: int) -> object:
    return case.get("id", number) if isinstance(case, Mapping) else number


def _check_format(data: object, place: str) -> None:
    """Refuse a newer format before its keys are complained about."""
    version = Fields(data, place).number("format", FORMAT, least=1)
    if version > FORMAT:
        message = _("{file}: has format {found}, and this ggt reads up to {known}. Upgrade ggt.")
        raise InputError(message.format(file=place, found=version, known=FORMAT))
