"""Scenario files: a title, a position, moves as short sentences, and what is expected."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from operator import eq
from os import PathLike

from ggt.errors import InputError
from ggt.formats.fields import Fields, check_format, parse_toml, swallowed
from ggt.formats.files import check_size, decode, read_text
from ggt.formats.keys import SCENARIO_KEYS, meaning
from ggt.text.catalogue import _
from ggt.text.rulebook import Rule, rule

FORMAT = 2
#: The lines of all the scripts of one tree.
MOST_LINES = 200_000

#: The keys that mean something under "expect" too.
_ALSO_EXPECTED = ("round", "investigator", "turn", "terror", "bombs", "pile_size", "held_back")
#: A file from before these keys may have a seat of the same name.
_LATER_KEYS = ("cards", "box", "variations", "line", "at")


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
    note: str = ""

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

    @property
    def scripts(self) -> tuple[tuple[str, ...], ...]:
        """Its moves, and then each variation in full."""
        return tuple(self.moves), *read_variations(self.fields, "variations", self.moves)


def read_variations(fields: Fields, key: str, above: Sequence[str] = ()) -> list[tuple[str, ...]]:
    """Scripts, each of which leaves out the lines that it shares with the one `above` it."""
    scripts, total = [], 0
    for table in fields.tables(key, ("after", "moves")):
        shared = table.number("after", 0, most=len(above))
        scripts.append(above := (*above[:shared], *table.texts("moves", MOST_LINES)))
        if (total := total + len(above)) > MOST_LINES:
            message = _("Written out in full, these come to more than {most} moves.")
            raise fields.error(key, message.format(most=MOST_LINES))
    return scripts


def variation_rows(
    scripts: Iterable[Sequence[str]], above: Sequence[str] = ()
) -> list[dict[str, object]]:
    """The reverse of `read_variations`."""
    rows: list[dict[str, object]] = []
    for script in scripts:
        shared = len(list(takewhile(bool, map(eq, above, script))))
        rows.append({"after": shared, "moves": list(script[shared:])})
        above = script
    return rows


def read_scenario(data: object, place: str, extra_keys: Iterable[str] = ()) -> Scenario:
    """A scenario from a table. `extra_keys` are for formats that build on this one."""
    check_format(data, place, FORMAT)
    fields = Fields(data, place, [*SCENARIO_KEYS, *extra_keys])
    _check_unswallowed(fields)
    with fields.at("rules"):
        rules = tuple(map(rule, fields.texts("rules")))
    id_, title, question, answer = map(fields.text, ("id", "title", "question", "answer"))
    fields.number("at", 0), fields.number("line", 0)
    tags, note = tuple(fields.texts("tags")), fields.text("note")
    return Scenario(fields, id_, title, question, answer, rules, tags, note)


def parse_scenarios(text: str, name: str, extra_keys: Iterable[str] = ()) -> list[Scenario]:
    """The scenario that a TOML text holds, or each of its ``[[case]]`` tables."""
    check_size(len(text), name)
    data = parse_toml(decode(text.encode(errors="replace"), name), name)
    if not data:
        raise InputError(_("{file}: is empty.").format(file=name))
    check_format(data, name, FORMAT)
    if not any(meaning(key, ["case"]) for key in data):
        return [read_scenario(data, name, extra_keys)]
    cases = Fields(data, name, ("format", "case")).items("case")
    return [
        read_scenario(case, f"{name}, case {_label(case, n)}", extra_keys)
        for n, case in enumerate(cases, 1)
    ]


def load_scenarios(path: str | PathLike[str], extra_keys: Iterable[str] = ()) -> list[Scenario]:
    """The scenarios in a file."""
    return parse_scenarios(read_text(path), str(path), extra_keys)


def _label(case: object, number: int) -> object:
    label = case.get("id") if isinstance(case, Mapping) else None
    return label[:80] if isinstance(label, str) and label else number


def _check_unswallowed(fields: Fields) -> None:
    """Refuse a key of the top level that landed in a table where nothing else would notice it."""
    strays = [key for key in SCENARIO_KEYS if key not in (*_ALSO_EXPECTED, *_LATER_KEYS)]
    expect = fields.table("expect")
    tables = [expect] if "players" in fields else [expect, fields.table("seats")]
    for table in tables:
        for key in table.values:
            if meaning(key, strays):
                raise table.error(None, swallowed(key))
    players = [name for name in fields.items("players") if isinstance(name, str)]
    for key, value in expect.values.items():
        for inner in value if isinstance(value, Mapping) else ():
            if meaning(inner, ("moves", "seats")) and not meaning(inner, players):
                raise expect.error(key, swallowed(inner))
