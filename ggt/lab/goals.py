"""What a search looks for, how far it looks, and how much of a game's past that makes matter."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from enum import IntEnum
from types import CodeType
from typing import Any, NamedTuple

from ggt.errors import InputError
from ggt.formats.fields import Fields, read_word
from ggt.game.expectations import EXPECTATIONS, count_happened, read_happenings
from ggt.game.game import Entry, Game
from ggt.game.scenarios import compare_expected
from ggt.game.view import View
from ggt.rules.moves import Menu
from ggt.rules.state import Event, State
from ggt.text.catalogue import _
from ggt.text.names import is_whole, short
from ggt.text.rulebook import rule

GoalSource = Mapping[str, Any] | Callable[[Game], object]
Within = str | int
MOST_ROUNDS = 100


class Heed(IntEnum):
    """How alike two positions must be for a search to take them for one."""

    #: In all that the rules can read, leaving out the order of what went under the pile.
    RULES = 0
    #: In the order of every card too.
    CARDS = 1
    #: In all that a referee's view shows, such as who has claimed what, and who has refused a swap.
    VIEW = 2
    #: In how they came about, so that none is merged.
    PAST = 3


_HEEDS = {
    **dict.fromkeys(["pile_top", "pile_bottom"], Heed.CARDS),
    **dict.fromkeys(["claims", "remembers", "allowed", "refused", "options"], Heed.VIEW),
    **dict.fromkeys(["knows", "does_not_know", "suspects", "asked"], Heed.PAST),
}


class Headway(NamedTuple):
    """All that a table of expectations can ask about the log so far."""

    #: Those of its rules that have been cited, by their first time.
    cited: tuple[str, ...] = ()
    #: How much of "happens" has.
    happened: int = 0

    @property
    def steps(self) -> int:
        """How much that is in all."""
        return len(self.cited) + self.happened


class Goal:
    """A table of expectations or a function of a game, and the time in which to reach it."""

    def __init__(self, given: GoalSource, within: Within, game: Game) -> None:
        """The `game` is one whose players and box the table may name."""
        self.given, self.within = given, _read_within(within)
        if not (callable(given) or (isinstance(given, Mapping) and given)):
            message = _(
                "A goal is a table such as {example}, or a function of a game, not {value}."
            )
            raise InputError(message.format(example='{"winner": "teens"}', value=short(given)))
        fields = self._fields = Fields({} if callable(given) else given, _("Goal"), EXPECTATIONS)
        if not (callable(given) or compare_expected(game, fields)):
            raise fields.error(None, _("This needs at least one expectation."))
        self._in_order, wanted, self._barred = (
            tuple(rule(name).name for name in fields.texts(key))
            for key in ("in_order", "cited", "not_cited")
        )
        self._needed = {*self._in_order, *wanted}
        self._rules = {*self._needed, *self._barred}
        self._happenings = read_happenings(game, fields, "happens")
        #: It rises when a function is seen to read more, and a search must then begin again.
        self.heed = max((_HEEDS.get(key, Heed.RULES) for key in fields.values), default=Heed.RULES)

    @property
    def reads_pile(self) -> bool:
        """Whether the order of the pile is part of it."""
        return "pile_top" in self._fields or "pile_bottom" in self._fields

    def words(self) -> list[str]:
        """All that its table names, keys and values alike, or the texts in its function."""
        code = getattr(self.given, "__code__", None)
        return _texts([code, self._fields.values, [*self._needed], self._happenings])

    def notices(self, event: Event) -> bool:
        """Whether its table asks about such an event."""
        return event.rule in self._rules or any(wanted.fits(event) for wanted in self._happenings)

    def after(self, headway: Headway, events: Iterable[Event]) -> Headway:
        """The headway once these events have happened too."""
        if not (self._rules or self._happenings):
            return headway
        cited, happened = headway
        for event in events:
            if event.rule in self._rules and event.rule not in cited:
                cited += (event.rule,)
        return Headway(cited, count_happened(self._happenings, events, happened))

    def spoilt(self, headway: Headway) -> bool:
        """Whether a rule was cited that must not be, or out of its order. Nothing undoes that."""
        if not headway.cited:
            return False
        order = tuple(name for name in headway.cited if name in self._in_order)
        return order != self._in_order[: len(order)] or any(map(headway.cited.count, self._barred))

    def met(self, game: Game, headway: Headway) -> bool:
        """Whether a game has reached it."""
        if callable(self.given):
            return bool(self.given(_Overheard.of(game, self)))
        if headway.happened < len(self._happenings) or not self._needed.issubset(headway.cited):
            return False
        return all(check.met for check in compare_expected(game, self._fields))

    def too_late(self, start: State, s: State) -> bool:
        """Whether a decision lies past the time that there is from the `start`."""
        if self.within == "turn":
            return s.round != start.round or (s.turn and s.turn.seat) != (
                start.turn and start.turn.seat
            )
        return isinstance(self.within, int) and s.round >= start.round + self.within

    def clock(self, s: State) -> Hashable:
        """The round's number, unless neither the goal nor a count at the table can depend on it."""
        if self.within != "game" or callable(self.given) or "round" in self._fields:
            return s.round
        counting = s.lone_since or any(one.until for pair in s.characters for one in pair)
        return s.round if counting or "deadline" in self._fields else None


def _read_within(within: object) -> Within:
    """A number of rounds, this one included, or else "turn" or "game"."""
    complaint = _('within is "turn", "round", "game" or a number of rounds up to 100, not {name}.')
    if is_whole(within) and 1 <= int(within) <= MOST_ROUNDS:
        return int(within)
    word = read_word(within, ("turn", "round", "game"), complaint)
    return 1 if word == "round" else word


def _texts(data: object) -> list[str]:
    if isinstance(data, Mapping | CodeType):
        data = [*data.items()] if isinstance(data, Mapping) else data.co_consts
    if isinstance(data, list | tuple):
        return [text for item in data for text in _texts(item)]
    return [data] if isinstance(data, str) and data else []


class _Overheard(Game):
    """The copy of a game that a goal's function is given. It notes how much the function reads."""

    goal: Goal

    @classmethod
    def of(cls, game: Game, goal: Goal) -> "_Overheard":
        copy = object.__new__(cls)
        copy.__dict__ = game.copy().__dict__ | {"goal": goal}
        return copy

    def _reads(self, heed: Heed) -> None:
        self.goal.heed = max(self.goal.heed, heed)

    def menu(self) -> Menu:
        self._reads(Heed.VIEW)
        return super().menu()

    def view(self, seat: int | str | None = None) -> View:
        self._reads(Heed.VIEW if seat is None else Heed.PAST)
        return super().view(seat)

    def entries(self) -> list[Entry]:
        self._reads(Heed.PAST)
        return super().entries()
