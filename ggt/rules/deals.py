"""The deals of the characters that agree with what a seat knows: counted, and drawn evenly.

Teens whom no fact tells apart are one group. The count goes seat by seat, and remembers only how
many of each group are left, so it takes few steps however many deals there are.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple, TypeVar

from ggt.rules import setup
from ggt.rules.cast import BLANK_MONSTER, BLANK_TEEN, Character
from ggt.rules.knowledge import Fact, Says
from ggt.rules.view import View

T = TypeVar("T")
Seats = tuple[int, ...]
Left = tuple[int, ...]
Cast = list[tuple[Character, ...]]


class Puzzle(NamedTuple):
    """All that bears on the deal."""

    seen: tuple[tuple[Character | None, ...], ...]
    #: The teens who may be in the unseen places, and the monsters.
    teens: tuple[str, ...]
    monsters: tuple[str, ...]
    hidden_monsters: int
    facts: tuple[Fact, ...]
    #: With a secret roster: the teens that each Death card names, and how many cards were removed.
    death_cards: tuple[frozenset[str], ...] = ()
    removed: int = 0


class Deals:
    """The ways to fill the places that a seat cannot see."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        groups: dict[object, list[str]] = {}
        for teen in puzzle.teens:
            named = Counter(cards - {teen} for cards in puzzle.death_cards if teen in cards)
            alone = any(named) or any(teen in fact.teens for fact in puzzle.facts if fact.who)
            said = frozenset(fact.says for fact in puzzle.facts if teen in fact.teens)
            groups.setdefault((alone and teen, said, named.total()), []).append(teen)
        self._groups = list(groups.values())
        self._all = tuple(map(len, self._groups))
        self._pairs = [
            [list(self._fillings(seat, monster)) for monster in (False, True)]
            for seat in range(len(puzzle.seen))
        ]
        self._counts: dict[tuple[int, Left, Seats], int] = {}

    @cached_property
    def by_monsters(self) -> dict[Seats, int]:
        """How many deals put the unseen monsters in each choice of seats. None is 0."""
        choices = combinations(range(len(self._pairs)), self.puzzle.hidden_monsters)
        return {seats: count for seats in choices if (count := self._count(0, self._all, seats))}

    @property
    def total(self) -> int:
        """How many deals there are, not telling one monster from another."""
        return sum(self.by_monsters.values())

    def draw(self, rng: Random, monsters: Seats | None = None) -> Cast:
        """One deal, each as likely as another: of all, or of those of a key of `by_monsters`."""
        puzzle, left = self.puzzle, self._all
        if monsters is None:
            monsters = _pick(rng, list(self.by_monsters.items()))
        names = [rng.sample(group, len(group)) for group in self._groups]
        beasts = rng.sample(puzzle.monsters, len(monsters))
        cast = []
        for seat, seen in enumerate(puzzle.seen):
            later = tuple(it for it in monsters if it > seat)
            options = [
                ((groups, rest), ways * self._count(seat + 1, rest, later))
                for groups, rest, ways in self._options(seat, left, seat in monsters)
            ]
            groups, left = _pick(rng, options)
            unseen = (
                Character(beasts.pop(), True) if it is None else Character(names[it].pop())
                for it in groups
            )
            cast.append(tuple([it or next(unseen) for it in seen]))
        return cast

    def _fillings(self, seat: int, monster: bool) -> Iterator[tuple[int | None, ...]]:
        """The groups that a seat's unseen cards may be from. None stands for the monster."""
        seen = self.puzzle.seen[seat]
        if monster and any(it and it.monster for it in seen):
            return
        facts = [fact for fact in self.puzzle.facts if fact.who and fact.who.seat == seat]
        unseen = [(None, BLANK_MONSTER), *((at, it[0]) for at, it in enumerate(self._groups))]
        left, right = (
            [(-1, BLANK_MONSTER if it.monster else it.name)] if it else unseen for it in seen
        )
        for one, name in left:
            for other, second in right:
                groups = tuple(it for it in (one, other) if it != -1)
                if groups.count(None) == monster and all(it.allows((name, second)) for it in facts):
                    yield groups

    def _options(
        self, seat: int, left: Left, monster: bool
    ) -> Iterator[tuple[tuple[int | None, ...], Left, int]]:
        """Each filling of a seat, what it leaves, and in how many ways it can be done."""
        for groups in self._pairs[seat][monster]:
            rest, ways = list(left), 1
            for group in groups:
                if group is not None:
                    ways *= rest[group]
                    rest[group] -= 1
            if ways:
                yield groups, tuple(rest), ways

    def _count(self, seat: int, left: Left, monsters: Seats) -> int:
        key = seat, left, monsters
        if key not in self._counts:
            if seat == len(self._pairs):
                self._counts[key] = int(self._may_be_absent(left))
            else:
                later = tuple(it for it in monsters if it > seat)
                options = self._options(seat, left, seat in monsters)
                counts = (ways * self._count(seat + 1, rest, later) for _, rest, ways in options)
                self._counts[key] = sum(counts)
        return self._counts[key]

    def _may_be_absent(self, left: Left) -> bool:
        puzzle = self.puzzle
        absent = {it for group, n in zip(self._groups, left, strict=True) for it in group[:n]}
        for fact in puzzle.facts:
            of_roster = fact.who is None and fact.teens[0] in puzzle.teens
            if of_roster and (fact.teens[0] in absent) != (fact.says == Says.ABSENT):
                return False
        return sum(not absent.isdisjoint(it) for it in puzzle.death_cards) == puzzle.removed


def _pick(rng: Random, options: list[tuple[T, int]]) -> T:
    """One of some things, each with a whole number as its weight."""
    at = rng.randrange(sum(weight for _, weight in options))
    return next(it for it, weight in options if (at := at - weight) < 0)


_solved = lru_cache(maxsize=256)(Deals)


def facts_of(view: View) -> tuple[Fact, ...]:
    """The facts that everyone knows, and those that this seat has from the cards it has seen."""
    named = (Fact(Says.PRESENT, "setup.death_cards", None, (it,)) for it in view.knowledge.named)
    return (*view.knowledge.facts, *named)


def deals_of(view: View, *assumed: Fact) -> Deals:
    """The deals that agree with a view, and with any facts that are `assumed` besides."""
    seen = tuple(player.characters for player in view.players)
    cast = [it for pair in seen for it in pair if it]
    names = {it.name for it in cast}
    hidden_monsters = setup.monster_count(view.double) - sum(it.monster for it in cast)
    places = 2 * len(seen) - len(cast) - hidden_monsters
    monsters = [it for it in view.box.monsters if it not in names]
    monsters += [BLANK_MONSTER] * (hidden_monsters - len(monsters))
    teens = [
        it for it in (view.box.teens if view.roster is None else view.roster) if it not in names
    ]
    teens += [BLANK_TEEN] * (places - len(teens))
    puzzle = Puzzle(seen, tuple(teens), tuple(monsters), hidden_monsters, facts_of(view))
    if view.roster is None and view.knowledge.dealt:
        deck = view.knowledge.box.deck
        clues = sum(map(len, setup.starting_clues(view.box, len(seen), view.double)))
        puzzle = puzzle._replace(
            death_cards=tuple(card.named_teens for card in deck if card.named_teens),
            removed=len(deck) + clues - _cards_in_play(view),
        )
    elif view.roster is None and not _solved(puzzle).total:
        # A scenario's unnamed teens need not be any of the box's.
        puzzle = puzzle._replace(teens=(*teens, *[BLANK_TEEN] * places))
    return _solved(puzzle._replace(facts=(*puzzle.facts, *assumed)))


def _cards_in_play(view: View) -> int:
    shown = map(len, (view.held_back, view.opened, view.resolving, view.bombs))
    return view.pile_size + view.mesa_size + sum(it.hand_size for it in view.players) + sum(shown)
