"""Every order in which a Mesa can be opened, as a graph in which equal futures are one node.

Two states are merged when they agree on all that can still affect the outcome. How much that is,
is found out by playing: see `Detail`.
"""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from enum import IntEnum
from math import prod

from ggt.analysis.odds.outcome import Outcome, outcome_of
from ggt.analysis.odds.policy import Policy
from ggt.errors import InputError
from ggt.game import Game
from ggt.rules.cards import Face
from ggt.rules.moments import mesa_is_opening
from ggt.rules.moves import Move
from ggt.rules.state import State
from ggt.rules.terms import Decision, Verb
from ggt.words.catalogue import _

MOST_CARDS = 12
MOST_OPENINGS = 200_000


class Detail(IntEnum):
    """How much of the cards off the Mesa an outcome depends on.

    A policy plays no card from a hand, so it matters which cards are where only if a monster
    goes on to place one. Whether it does depends on the numbers of cards alone.
    """

    #: Nobody places a card: only how many are in each hand, and in the pile.
    COUNTS = 0
    #: A card is placed during the opening: the hands, the pile's order and the chance to come.
    CARDS = 1
    #: A card is placed after the opened ones went under the pile: their order as well.
    OPENED = 2


@dataclass(eq=False)
class Fork:
    """A point in the opening: an outcome that is settled, or the cards that can come up next."""

    outcome: Outcome | None = None
    after: dict[Face, "Fork"] = field(default_factory=dict)
    copies: dict[Face, int] = field(default_factory=dict)

    def then(self, face: Face) -> "Fork":
        """Where opening that card leads. A settled outcome stays settled."""
        return self.after.get(face, self)


def open_card(game: Game, face: Face, policy: Policy) -> Detail:
    """Play on to the next "open" or to the round's end, and say what that depended on."""
    round_, detail = game.round, Detail.COUNTS

    def choose(game: Game) -> Move:
        nonlocal detail
        move = policy.choose(game)
        if move.verb == Verb.PLACE:
            detail = Detail.CARDS if mesa_is_opening(game.state) else Detail.OPENED
        return move

    game.push(Move(Verb.OPEN, face.card, face.end))
    game.play_until(choose, lambda game: game.round != round_ or game.decision == Decision.OPENING)
    return detail


def _opened(s: State, face: Face, policy: Policy) -> tuple[State, Detail]:
    """The state that opening a card leads to."""
    s = s.copy()
    index = s.mesa.index(face)  # first in line, since a move cannot name a card's owner
    s.mesa = (face, *s.mesa[:index], *s.mesa[index + 1 :])
    game = Game(s)
    detail = open_card(game, face, policy)
    return next(iter(game.latest.round_starts), s), detail


class Orders:
    """The graph of one Mesa. `nodes` has every node after all those that it leads to."""

    def __init__(self, start: State, policy: Policy, progress: Callable[[float], object]) -> None:
        if len(start.mesa) > MOST_CARDS:
            message = _(
                "The odds are worked out for up to {most} cards, and this Mesa has {count}."
            )
            raise InputError(message.format(most=MOST_CARDS, count=len(start.mesa)))
        self.openings = 0
        self._start, self._policy, self._progress = start, policy, progress
        self._solved: dict[Hashable, tuple[Fork, Detail]] = {}
        self._nodes: dict[Hashable, Fork] = {}
        # Progress is the share of the possible leftovers of the Mesa that have been met.
        self._met: set[Hashable] = set()
        self._leftovers = prod(copies + 1 for copies in Counter(start.mesa).values())
        self.root = self._solve(start)[0]
        self.nodes = list(self._nodes.values())

    def _solve(self, s: State) -> tuple[Fork, Detail]:
        if s.winner or s.round != self._start.round:
            outcome = outcome_of(self._start, s)
            return self._nodes.setdefault(outcome, Fork(outcome)), Detail.COUNTS
        for detail in Detail:
            known = self._solved.get(_key(s, detail))
            if known is None:
                break
            if known[1] <= detail:
                return known
        solved = self._branch(s)
        for detail in list(Detail)[: solved[1] + 1]:
            self._solved[_key(s, detail)] = solved
        return solved

    def _branch(self, s: State) -> tuple[Fork, Detail]:
        node, needed = Fork(copies=Counter(s.mesa)), Detail.COUNTS
        for face in node.copies:
            self._count_opening()
            following, used = _opened(s, face, self._policy)
            node.after[face], later = self._solve(following)
            needed = max(needed, used, later)
        self._met.add(frozenset(node.copies.items()))
        self._progress(min(len(self._met) / self._leftovers, 1))

        first, *others = node.after.values()
        if first.outcome and all(other is first for other in others):
            return first, needed
        future = frozenset((face, node.copies[face], to) for face, to in node.after.items())
        return self._nodes.setdefault(future, node), needed

    def _count_opening(self) -> None:
        self.openings += 1
        if self.openings > MOST_OPENINGS:
            message = _(
                "This Mesa needs more work than the limit of {most} card openings. "
                "Open a card or two first, or take some off the Mesa."
            )
            raise InputError(message.format(most=MOST_OPENINGS))


def _key(s: State, detail: Detail) -> Hashable:
    return s.key(cards=detail >= Detail.CARDS), s.opened if detail == Detail.OPENED else None
