"""The cases that ship with the package, and which of them show a rule under a table's rulings."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from ggt.data import DATA
from ggt.errors import InputError
from ggt.formats.positions import read_rulings
from ggt.formats.scenario_files import Scenario, load_scenarios, read_scenario
from ggt.game.scenarios import check, start_scenario
from ggt.rules.box import READINGS, Rulings
from ggt.rules.state import Event
from ggt.text.catalogue import N_, _
from ggt.text.names import short
from ggt.text.rulebook import Rule

FOLDER = DATA / "cases"
#: The tag, and the subject, of the cases that are strange but legal.
ODDITY = "oddity"
#: The subject of each file of cases, in their order, by the word that asks for it.
SUBJECTS = {
    "setup": N_("Setting up"),
    "turn": N_("The turn"),
    "mesa": N_("The Mesa"),
    "tokens": N_("Bombs and tokens"),
    "bluffs": N_("Bluffs"),
    "death": N_("Dying and coming back"),
    "terror": N_("Terror"),
    "monsters": N_("Monsters"),
    "more monsters": N_("More monsters"),
    "capture": N_("The capture and the end"),
    "readings": N_("Other readings"),
    "chains": N_("One thing after another"),
    "box": N_("Your box"),
    ODDITY: N_("Strange but legal"),
}


@cache
def by_subject() -> dict[str, list[Scenario]]:
    """The cases of each of the `SUBJECTS`."""
    return dict(zip(SUBJECTS, map(load_scenarios, sorted(FOLDER.glob("*.toml"))), strict=True))


@cache
def _cases() -> tuple[Scenario, ...]:
    return tuple(case for cases in by_subject().values() for case in cases)


def casebook() -> list[Scenario]:
    """Every case, topic by topic."""
    return list(_cases())


def cases_of(rules: Iterable[Rule], rulings: Rulings) -> list[Scenario]:
    """The cases under some rules that go as they say at a table with these rulings."""
    numbers = dict.fromkeys(number for rule in rules for number in _cases_under().get(rule, ()))
    return [case for number in numbers if (case := _if_true(number, rulings))]


def cases_with(mark: str | Rule, rulings: Rulings) -> list[Scenario]:
    """The cases with a tag, or citing a rule, that go as they say under these rulings."""
    numbers = (n for n, case in enumerate(_cases()) if mark in (*case.tags, *case.rules))
    return [case for number in numbers if (case := _if_true(number, rulings))]


def case_called(name: str, rulings: Rulings) -> Scenario:
    """The case with an id, under these rulings if it then goes as it says."""
    for number, case in enumerate(_cases()):
        if case.id == name:
            return _if_true(number, rulings) or case
    raise InputError(_("The casebook has no case {name}.").format(name=short(name)))


def sway(switch: str, rule: Rule) -> float:
    """The share of a rule's cases that another reading of a switch tells differently."""
    numbers = () if rule.readings else _cases_under().get(rule, ())
    return sum(_changes(switch, number) for number in numbers) / (len(numbers) or 1)


def governs(switch: str, rule: Rule) -> bool:
    """Whether a switch changes most of a rule's cases, and so what the rule says."""
    return sway(switch, rule) > 1 / 2


def overruled(rule: Rule, rulings: Rulings) -> bool:
    """Whether a house rule changes what a rule says."""
    return any(governs(switch, rule) for switch in rulings.changed())


@cache
def _cases_under() -> dict[Rule, list[int]]:
    """A case stands under its first rule, and also under its first that is not a switch.

    A rule that has no case so borrows those that cite it.
    """
    own: dict[Rule, list[int]] = {}
    citing: dict[Rule, list[int]] = {}
    for number, case in enumerate(_cases()):
        if ODDITY in case.tags:  # it is no example of a rule
            continue
        fixed = [rule for rule in case.rules if not rule.readings]
        for rule in case.rules:
            citing.setdefault(rule, []).append(number)
        for rule in dict.fromkeys([case.rules[0], *fixed[:1]]):
            own.setdefault(rule, []).append(number)
    return citing | own


def _with_readings(case: Scenario, readings: Mapping[str, str]) -> Scenario:
    rulings = read_rulings(case.fields)._replace(**readings).changed()
    return read_scenario(case.fields.values | {"rulings": rulings}, case.fields.place)


@lru_cache(maxsize=1024)
def _if_true(number: int, rulings: Rulings) -> Scenario | None:
    """A case as this table would play it, unless it then goes otherwise than it says."""
    case, chosen = _cases()[number], rulings.changed()
    own = read_rulings(case.fields).changed()
    if own == chosen:
        return case
    if not own.items() <= chosen.items():
        return None
    try:
        case = _with_readings(case, chosen)
        return case if all(found.met for found in check(case)) else None
    except InputError:  # its position cannot come about
        return None


@cache
def _changes(switch: str, number: int) -> bool:
    """Whether a case is about a switch, or goes otherwise under another of its readings."""
    case = _cases()[number]
    if Rule(f"ruling.{switch}") in case.rules:
        return True
    told = _own_events(number)
    others = (_with_readings(case, {switch: reading}) for reading in READINGS[switch][1:])
    return any(_events(other) != told for other in others)


@cache
def _own_events(number: int) -> list[Event] | None:
    return _events(_cases()[number])


def _events(case: Scenario) -> list[Event] | None:
    """What happens in a case. Who is asked on the way, and passes, is beside the point."""
    lines = (line for line in case.moves if line != "wait" and not line.endswith(" pass"))
    try:
        return list(start_scenario(case).script(*lines))
    except InputError:
        return None
