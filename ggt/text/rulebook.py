"""The rulebook: every rule that an event or a refusal can cite, and the numbers in them."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

from ggt.data import DATA
from ggt.errors import InputError
from ggt.rules.box import Numbers, Rulings
from ggt.rules.capture import SET_SIZE
from ggt.rules.setup import CLUES_PER_COLOUR
from ggt.shown import Shown
from ggt.text.catalogue import N_, _, ngettext
from ggt.text.names import is_whole, lookup, short

_LARGEST_NUMBER = 100

_NUMBER_NAMES = {
    "opening_hand": N_("the opening hand"),
    "hand_limit": N_("the hand limit"),
    "terror": N_("Terror's length in hourglasses"),
    "clues_with_three": N_("the number of starting clues of each colour with three players"),
    "clues_with_four": N_("the number of starting clues of each colour with four players"),
    "clues_with_more": N_("the number of starting clues of each colour with five or six players"),
    "clues_in_double": N_("the number of starting clues of each colour in Assombro em Dobro"),
}


class Reading(NamedTuple):
    """One way of reading a switch, and what the manual offers in its favour."""

    title: str
    text: str
    evidence: str


@cache
def _entries() -> dict[str, dict[str, Any]]:
    return tomllib.loads((DATA / "rulebook.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True, repr=False)
class Rule(Shown):
    """A rule of the manual, or a ruling of ours. Its texts are in the reader's language."""

    name: str
    #: The reading that a game has chosen in place of ours, for a ruling that can be switched.
    reading: str | None = field(default=None, compare=False)
    #: The numbers that it states and that a game has changed, each with the game's value.
    variants: tuple[tuple[str, int], ...] = field(default=(), compare=False)
    #: The name and the text of a character of an owner's box, whose ability this is.
    own: tuple[str, str] | None = field(default=None, compare=False)

    def under(self, rulings: Rulings, numbers: Numbers | None = None) -> "Rule":
        """The rule as a game with these rulings, and these numbers, plays it."""
        chosen = {f"ruling.{switch}": reading for switch, reading in rulings.changed().items()}
        stated = _entries()[self.name].get("numbers", ())
        variants = tuple(
            change for change in (numbers or Numbers()).changed().items() if change[0] in stated
        )
        return replace(self, reading=chosen.get(self.name), variants=variants)

    @property
    def title(self) -> str:
        """A few words to find it by."""
        return self.own[0] if self.own else _(_entries()[self.name]["title"])

    @property
    def text(self) -> str:
        """The rule in a sentence or two of our own."""
        if self.own:
            return self.own[1]
        if self.reading:
            return self.readings[self.reading].text
        marks = variant_texts(dict(self.variants))
        return " ".join([_(_entries()[self.name]["text"]), *marks])

    @property
    def pages(self) -> tuple[int, ...]:
        """The manual's pages that say it or, for a ruling, that bear on it."""
        return tuple(_entries()[self.name].get("pages", ()))

    @property
    def unless(self) -> tuple["Rule", ...]:
        """The rules that can refuse, undo or qualify it."""
        return tuple(map(Rule, _entries()[self.name].get("unless", ())))

    @property
    def then(self) -> tuple["Rule", ...]:
        """The rules that follow it, in order."""
        return tuple(map(Rule, _entries()[self.name].get("then", ())))

    @property
    def ours(self) -> bool:
        """Whether it is our ruling rather than the manual's word."""
        return "reason" in _entries()[self.name]

    @property
    def reason(self) -> str | None:
        """Why we ruled so, for a ruling; or what speaks for the reading chosen instead."""
        if self.reading:
            return self.readings[self.reading].evidence
        return _(_entries()[self.name]["reason"]) if self.ours else None

    @property
    def readings(self) -> dict[str, Reading]:
        """The readings of a ruling that can be switched, ours first."""
        readings = _entries()[self.name].get("readings", {})
        return {
            key: Reading(_(texts["title"]), _(texts["text"]), _(texts["evidence"]))
            for key, texts in readings.items()
        }

    @property
    def marked(self) -> bool:
        """Whether its `source` is other than the manual, and so must stand out."""
        return bool(self.ours or self.own or self.variants)

    @property
    def source(self) -> str:
        """Where it comes from: "p. 27", "our ruling", "house rule", "your box" or a variant."""
        if self.own:
            return _("your box")
        if self.variants:
            values = ", ".join(f"{key} = {value}" for key, value in self.variants)
            return _("variant: {values}").format(values=values)
        if self.reading:
            return _("house rule")
        return _("our ruling") if self.ours else cite(self.pages)

    def __str__(self) -> str:
        return f"{self.text} ({self.source})"

    def __repr__(self) -> str:
        return f"<Rule {self.name}: {self}>"


class IllegalMove(InputError):
    """A move that was refused, and the `rule` that forbids it. The game has not changed."""

    def __init__(self, message: str, rule: Rule) -> None:
        super().__init__(message, rule)
        self.rule = rule

    def __str__(self) -> str:
        return str(self.args[0])


def cite(pages: tuple[int, ...]) -> str:
    """Pages of the manual, as in "pp. 18, 19"."""
    message = ngettext("p. {pages}", "pp. {pages}", len(pages))
    return message.format(pages=", ".join(map(str, pages)))


def rule(name: str) -> Rule:
    """The rule with that name, such as ``"terror.clock"``."""
    if isinstance(name, str) and name in _entries():
        return Rule(name)
    return Rule(lookup(name, _entries(), _("There is no rule {name}.")))


def rulebook() -> list[Rule]:
    """Every rule and ruling, in the order in which they are best read."""
    return [Rule(name) for name in _entries()]


def changed_numbers(changes: Mapping[str, object], numbers: Numbers = Numbers()) -> Numbers:  # noqa: B008
    """The numbers with some changed, by name.

    Raises:
        InputError: They cannot make a game, and it says why.
    """
    for given, value in changes.items():
        key = lookup(given, Numbers._fields, _("The game has no number {name}."))
        if not is_whole(value) or not 0 <= int(value) <= _LARGEST_NUMBER:
            message = _("{name} is a whole number from 0 to {most}, not {value}.")
            raise InputError(
                message.format(name=key, most=_LARGEST_NUMBER, value=short(repr(value)))
            )
        if key.startswith("clues") and int(value) > CLUES_PER_COLOUR:
            message = _("{name} cannot be {value}: the box has only {most} clues of each colour.")
            raise InputError(message.format(name=key, value=value, most=CLUES_PER_COLOUR))
        numbers = numbers._replace(**{key: int(value)})
    if numbers.hand_limit < SET_SIZE:
        message = _(
            "hand_limit cannot be {value}: a capture takes {size} clues from one hand, "
            "so the teens could never win."
        )
        raise InputError(message.format(value=numbers.hand_limit, size=SET_SIZE))
    if numbers.opening_hand > numbers.hand_limit:
        message = _(
            "opening_hand is {opening} and hand_limit is {limit}, so every hand would be dealt "
            "over the limit. Change the other one too."
        )
        raise InputError(message.format(opening=numbers.opening_hand, limit=numbers.hand_limit))
    return numbers


def variant_texts(changed: Mapping[str, int]) -> list[str]:
    """A sentence that marks each changed number."""
    message = _("Variant: {what} is {value}, where the manual has {usual}.")
    return [
        message.format(what=_(_NUMBER_NAMES[key]), value=value, usual=Numbers._field_defaults[key])
        for key, value in changed.items()
    ]
