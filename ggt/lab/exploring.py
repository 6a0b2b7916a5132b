"""Searching a position: can a goal be reached, and can one side force it?

The search goes breadth first, with every card face up. It leaves out only this:

- A position that equals an earlier one, in as much as the goal can tell (`Heed`).
- Whatever follows a swap that was refused. The proposer is where they were with fewer options,
  so a refusal never serves them, and it counts as lost for their side.
- Whatever follows once the goal's log is `spoilt`, or is settled whichever way it goes.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from random import Random

from ggt.formats.fields import read_word
from ggt.game.game import Game, check_game
from ggt.game.lines import Position, script_to
from ggt.lab.found import Found, Search
from ggt.lab.goals import Goal, GoalSource, Heed, Within
from ggt.lab.playouts import Attempt, falls, follow, shorter_plans
from ggt.rules.moves import PASS, Move
from ggt.rules.position import essence
from ggt.rules.state import Event
from ggt.rules.terms import EventKind, PileEnd
from ggt.rules.turn import REFUSE
from ggt.text.catalogue import _

EXPLORE_LIMIT = 100_000
#: The lines to a goal, and those of a forced win.
MOST_LINES, MOST_REPLIES = 5, 100
#: After its first find, it looks for lines that are so many moves longer, with so much more work.
_LONGER, _MORE_WORK = 2, 3_000
#: After so much work with no find, it spends as much on random play, which reaches further.
_PATIENCE = 4_000


def explore(
    game: Game,
    goal: GoalSource,
    within: Within = "round",
    *,
    force: str | None = None,
    limit: int = EXPLORE_LIMIT,
    progress: Callable[[float], object] | None = None,
) -> Found:
    """Search every move, reaction, bluff, Mesa order and blind pick for a way to a goal.

    Args:
        game: The position to start from, with every card face up. It is left as it is.
        goal: A table of expectations, such as ``{"winner": "teens"}``, or a function of a game.
        within: This "turn", this "round", a number of rounds, or the whole "game".
        force: The "teens", the "monsters" or a player, who must reach the goal whatever the
            others, and chance, do. Left out, everyone helps, and so does chance.
        limit: The moves to try before giving up.
        progress: Called with the share of that limit which is spent.
    """
    check_game(game)
    return Exploration(game, Goal(goal, within, game), force, limit).finish(progress)


@dataclass(eq=False, slots=True)
class _Point:
    """A position of the search, or a move that chance has yet to settle."""

    #: The first way that was found to it.
    way: "_Way | None" = None
    depth: int = 0
    #: Whether one good way on is enough, as it is where the searching side decides.
    free: bool = True
    won: bool | None = None
    #: The way that settled it.
    best: "_Way | None" = None
    #: How many cards of the pile lie above those that went under it during the search.
    above: int = 0
    #: Whether it is yet to be searched. Only a point that has been holds its game.
    open: bool = False
    attempt: Attempt | None = None
    ways: list["_Way"] = field(default_factory=list)
    arrivals: list["_Way"] = field(default_factory=list)
    #: Whether it comes to no more than a swap that is refused, and so is not worth showing.
    stalls: bool = False


@dataclass(eq=False, slots=True)
class _Way:
    source: _Point
    moves: tuple[Move, ...]
    chance: Fraction | None
    target: _Point


class Exploration(Search):
    """One search from a position."""

    def __init__(self, game: Game, goal: Goal, force: str | None, limit: int) -> None:
        super().__init__(goal, limit)
        self._game, self._force = game.copy(), force
        s = game.state
        #: The seats that play for the goal.
        self._side = frozenset(range(len(s.players)))
        if force is not None:
            sides = {player.player: frozenset({player.seat}) for player in s.players}
            sides |= {"teens": self._side - s.monster_seats, "monsters": s.monster_seats}
            self._force = read_word(force, sides, _("There is no side or player {name}."))
            self._side = sides[self._force]
        self._wandered: list[Attempt] = []
        self._begin()

    def _begin(self) -> None:
        self._first = Attempt.begin(self._game, self.goal)
        self._heed, self._depth, self._whole = self.goal.heed, 0, False
        self._points: dict[Hashable, _Point] = {}
        #: The points at which the goal is met, and those that a shuffle of the pile led to.
        self._finds: list[_Point] = []
        self._shuffled: list[_Point] = []
        self._root = self._point(self._first, len(self._game.state.pile), 0)
        self._root.attempt, self._enough = self._first, self.limit

    def work(self) -> Iterator[None]:
        """Search, with a pause after each position."""
        while frontier := self._frontier():
            for point in frontier:
                if self._satisfied(point):
                    return
                self._expand(point)
                if self.goal.heed > self._heed:
                    self._begin()
                    break
                yield
                if self.tried > _PATIENCE and not (self._force or self._finds or self._wandered):
                    yield from self._wander()
            else:
                self._depth += 1
        self._whole = True

    def _satisfied(self, point: _Point) -> bool:
        if self._finds and not self._force:
            self._enough = min(self._enough, self.tried + _MORE_WORK)
            if point.depth >= self._finds[0].depth + _LONGER:
                return True
        return self.tried >= self._enough or self._root.won is not None

    def _frontier(self) -> list[_Point]:
        """The open points on which the answer still depends, the nearest first."""
        reached, seen = [self._root], {self._root}
        for point in reached:
            for way in point.ways if point.won is None else ():
                if way.target not in seen:
                    seen.add(way.target)
                    reached.append(way.target)
        return [point for point in reached if point.open]

    def _expand(self, point: _Point) -> None:
        """Try every move at a point."""
        if point.attempt is None:
            assert point.way
            source = point.way.source
            before = source.attempt or (source.way and source.way.source.attempt)
            assert before
            point.attempt = before.branch().play(*point.way.moves)
        point.open = False
        for move in point.attempt.game.moves():
            outcomes, source = falls(point.attempt, move), point
            self.tried += len(outcomes)
            if outcomes[1:]:
                source = _Point(depth=point.depth, free=not self._force)
                self._link(point, (), None, source)
            for chance, later in outcomes:
                target = self._arrive(point, later)
                self._link(source, tuple(later.moves), chance if outcomes[1:] else None, target)
        if self._force:
            for way in point.ways:
                self._settle(way.target)
            self._settle(point)

    def _link(
        self, source: _Point, moves: tuple[Move, ...], chance: Fraction | None, target: _Point
    ) -> None:
        way = _Way(source, moves, chance, target)
        source.ways.append(way)
        target.arrivals.append(way)
        if target is not self._root:
            target.way = target.way or way

    def _arrive(self, source: _Point, later: Attempt) -> _Point:
        """The point that a move from another has led to."""
        assert source.attempt
        above, depth = source.above, source.depth + 1
        shuffled = len(source.attempt.game.state.held_back) < len(self._game.state.held_back)
        lucky = False
        for event in later.events:
            shuffled |= event.kind == EventKind.CLUES_ADDED
            lucky |= shuffled and (event.kind == EventKind.DREW or self.goal.reads_pile)
            above += _cards_on_top(event)
            if above < 0 and not shuffled:
                self.goal.heed = max(self.goal.heed, Heed.CARDS)
        if lucky:
            self._shuffled.append(unknown := _Point(depth=depth))
            if self._force:
                return unknown
        if REFUSE in later.moves and not later.ended and self._pointless(later.game):
            return _Point(depth=depth, won=later.game.to_move not in self._side, stalls=True)
        return self._point(later, 0 if shuffled else above, depth)

    def _pointless(self, game: Game) -> bool:
        """Whether the goal cannot tell that a swap has just been offered and refused."""
        offer = game.latest.previous
        events = (*game.latest.events, *(offer.events if offer else ()))
        offered_here = offer is not self._first.game.latest
        return offered_here and self._heed < Heed.VIEW and not any(map(self.goal.notices, events))

    def _point(self, attempt: Attempt, above: int, depth: int) -> _Point:
        if attempt.ended:
            point = _Point(depth=depth, won=attempt.met)
            self._finds += [point] * attempt.met
            return point
        free = attempt.game.to_move in self._side
        new = _Point(depth=depth, free=free, above=above, open=True)
        return self._points.setdefault(self._key(attempt, above), new)

    def _key(self, attempt: Attempt, above: int) -> Hashable:
        s, heed = attempt.game.state, self._heed
        if heed == Heed.PAST:
            return object()
        key = essence(s), self.goal.clock(s), attempt.headway, len(s.pile)
        if heed == Heed.RULES:
            return key, *[card.text for card in s.pile[:above]]
        shown = (s.mesa, *s.placed, *s.claims, *s.sightings) if heed == Heed.VIEW else ()
        return key, *s.hands, s.opened, *s.pile, shown

    def _settle(self, point: _Point) -> None:
        """See whether a point's ways now decide it, and then those of the points before it."""
        waiting = [point]
        while waiting:
            point = waiting.pop()
            if point.won is not None or not point.ways:
                continue
            # One way decides if it suits whoever chooses. Otherwise it takes them all.
            suiting = [way for way in point.ways if way.target.won == point.free]
            if suiting or all(way.target.won is not None for way in point.ways):
                point.best = min(suiting or point.ways, key=lambda way: way.target.stalls)
                point.stalls = point.best.target.stalls
                point.won = point.best.target.won
                waiting += [way.source for way in point.arrivals]

    def _wander(self) -> Iterator[None]:
        """Look for lines by random play, and take their needless moves out."""
        dice, until = Random(0), min(self.tried + _PATIENCE, self.limit)
        self._wandered = [self._first]
        while self.tried < until and len(self._wandered) <= MOST_LINES:
            attempt, plan = follow(self._game, self.goal, (), dice)
            candidates = shorter_plans(plan if self.counted(attempt).met else ())
            while self.tried < self.limit and (shorter := next(candidates, None)) is not None:
                other, used = follow(self._game, self.goal, shorter)
                if self.counted(other).met:
                    attempt, candidates = other, shorter_plans(used)
                yield
            self._wandered += [attempt] * attempt.met
            yield

    # What it has come to.

    def result(self) -> Found:
        """The answer, or how far the search has got."""
        tree, root = Position(self._game.copy()), self._root
        tree.game.scripts = ()
        start = tree.after(*self._first.moves)
        possible, ends = self._forced(start) if self._force else self._reached(start)
        if not ends:  # the first moves stand for all that was tried
            for way in root.ways:
                for fall in [way] if way.moves else way.target.ways:
                    _take(start, fall)
        ends.sort(key=lambda end: sum(not position.idle for position in end.path()))
        if ends:
            ends[0].promote()
        games = _games(self._game, ends)
        return Found(
            possible,
            games if possible else [],
            [] if possible else games,
            [tree],
            self.tried,
            positions=len(self._points),
            depth=self._depth,
            force=self._force,
            shuffled=possible is None and self._whole,
            shortest=bool(self._finds),
        )

    def _reached(self, start: Position) -> tuple[bool | None, list[Position]]:
        skipped = len(self._first.moves)
        wandered = (tuple(attempt.moves[skipped:]) for attempt in self._wandered[1:])
        routes = [_route(point) for point in self._finds] or [
            [_Way(self._root, moves, None, self._root)] for moves in sorted(wandered, key=len)
        ]
        ends = [_take(start, *route) for route in _different(routes)]
        return bool(ends) or (False if self._whole and not self._shuffled else None), ends

    def _forced(self, start: Position) -> tuple[bool | None, list[Position]]:
        root = self._root
        if root.won:
            return True, list(islice(_replies(start, root, set()), MOST_REPLIES))
        if root.won is None and not self._whole:
            return None, []
        for point in self._shuffled:  # it fails only if it does so with the best of luck
            point.won = True
            self._settle(point.arrivals[0].source)
        if root.won:
            return None, []
        defences = sorted((list(_defence(_route(point))) for point in self._finds), key=len)
        routes = _different(defences) or [list(_holding_out(root))]
        return False, [_take(start, *route) for route in routes]


def _cards_on_top(event: Event) -> int:
    """How many cards an event puts on top of the pile, or takes from there."""
    if event.kind == EventKind.DREW:
        return -len(event.cards)
    return event.kind == EventKind.RETURNED and event.name == PileEnd.TOP


def _route(point: _Point) -> list[_Way]:
    """The first ways that were found from the root to a point."""
    route = []
    while point.way:
        route.append(point.way)
        point = point.way.source
    return route[::-1]


def _different(routes: list[list[_Way]]) -> list[list[_Way]]:
    """The first few routes that are not an earlier one with more moves, or in another order."""
    kept: list[tuple[Counter[Move], list[_Way]]] = []
    for route in routes:
        moves = Counter(move for way in route for move in way.moves if move != PASS)
        if len(kept) < MOST_LINES and not any(earlier <= moves for earlier, _route in kept):
            kept.append((moves, route))
    return [route for _moves, route in kept]


def _take(position: Position, *ways: _Way) -> Position:
    """Add some ways to a tree."""
    for way in ways:
        position = position.after_chance(way.moves, way.chance)
    return position


def _replies(position: Position, point: _Point, shown: set[_Point]) -> Iterator[Position]:
    """The ends of a forced win's lines. The defences at a point are shown the first time only."""
    if point.best is None:
        yield position
        return
    ways = [point.best] if point.free else [way for way in point.ways if not way.target.stalls]
    first_time = point not in shown
    shown.add(point)
    for way in ways if first_time else ways[:1]:
        yield from _replies(_take(position, way), way.target, shown)


def _defence(route: list[_Way]) -> Iterator[_Way]:
    """A way to the goal, up to where the others or chance can turn off it, and then that turn."""
    for way in route:
        if not way.source.free and way.target.won is not False:
            holding = [other for other in way.source.ways if other.target.won is False]
            yield (holding or [other for other in way.source.ways if not other.target.won])[0]
            return
        yield way


def _holding_out(point: _Point) -> Iterator[_Way]:
    """One line in which the goal is kept off to the end."""
    while point.best:
        yield point.best
        point = point.best.target


def _games(game: Game, ends: list[Position]) -> list[Game]:
    """A game for each line, which has the others as its variations."""
    root, games = Position(game.beginning()), [end.game.copy() for end in ends]
    scripts = tuple(script_to(root.after(*line.history())) for line in games if games[1:])
    for line in games:
        line.scripts = scripts
    return games
