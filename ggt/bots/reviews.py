"""The review of a game: a side's chances round by round, and the decisions that cost most.

Every judgement is made from the view that the seat had then, so hindsight plays no part.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import sqrt
from operator import sub
from statistics import fmean, median, stdev
from typing import NamedTuple

from ggt.bots.features import CERTAIN, chance, fitted
from ggt.bots.players import thinking
from ggt.bots.thinking_bot import after_round, guesses, outlook
from ggt.game.game import Game, check_game
from ggt.game.view import View
from ggt.rules.moves import Move
from ggt.rules.terms import Decision, Verb
from ggt.text.names import seat_of

#: Each doubtful decision is tried in a few guessed games, and the worst again in many fresh ones.
FEW, MANY = 6, 48
SUSPECTS, MOST_MISTAKES = 5, 3
#: The standard errors in a margin: 99%, since several decisions are put to the test.
Z = 2.58
#: What a loss must exceed its margin by, because the chances themselves are only estimates.
SLACK = 0.03


class Mistake(NamedTuple):
    """A decision, and the seat's chance at the end of that round after each of two moves."""

    #: How many moves of `Game.history` came before it.
    index: int  # type: ignore[assignment]
    round: int
    played: Move
    better: Move
    played_chance: float
    better_chance: float
    #: How far the loss may be off, by the luck of the guessed games.
    margin: float
    #: Whether it lost the game within the round, or let a sure win go. That is never noise.
    decisive: bool = False

    @property
    def loss(self) -> float:
        """The chance of winning that it cost."""
        return self.better_chance - self.played_chance


class Review(NamedTuple):
    """What a review has found so far."""

    #: Each round, and the chance of the seat's side as it began.
    chances: tuple[tuple[int, float], ...] = ()
    #: Any that were decisive, and then the costliest.
    mistakes: tuple[Mistake, ...] = ()
    #: How many of the seat's decisions were weighed.
    judged: int = 0
    #: How much of the work is done, from 0 to 1.
    done: float = 0


class Bin(NamedTuple):
    """Rounds whose chances were alike, in games that the weights were not fitted to."""

    predicted: float
    observed: float
    positions: int
    games: int


def calibration() -> tuple[Bin, ...]:
    """How often sensible bots went on to win, for each tenth of the chances that a review gives."""
    return tuple(Bin(*row) for row in fitted()["calibration"])


def side_won(game: Game, seat: int) -> bool:
    """Whether a seat's side won a game that is over."""
    return (game.winner == "monsters") == (seat in game.state.monster_seats)


def review(game: Game, seat: int | str) -> Review:
    """Review a seat's play, in a game that is over or not."""
    *_steps, whole = reviewing(game, seat)
    return whole


def reviewing(game: Game, seat: int | str) -> Iterator[Review]:
    """A review in short steps, for a page that must stay alive. The last one is whole."""
    check_game(game)
    seat, history = seat_of(seat, game.players), game.history()
    replay, found = game.beginning(), Review()
    doubts: list[tuple[Mistake, View]] = []
    for index, move in enumerate(history):
        before = found
        if not found.chances or replay.round > found.chances[-1][0]:
            point = replay.round, outlook(replay.view(seat))
            found = found._replace(chances=(*found.chances, point))
        if replay.to_move == seat and len(replay.moves()) > 1 and move.verb != Verb.REFEREE:
            view = replay.view(seat)
            if view.waiting[0].kind != Decision.BY_HAND:
                found = found._replace(judged=found.judged + 1)
                doubts += [(doubt, view) for doubt in _doubt(view, index, move)]
        replay.push(move)
        if found is not before:
            yield found._replace(done=0.6 * (index + 1) / len(history))

    doubts.sort(key=lambda doubt: _gravest_first(doubt[0]))
    del doubts[SUSPECTS + sum(doubt.decisive for doubt, _view in doubts) :]
    mistakes = []
    for count, (doubt, view) in enumerate(doubts):
        yield found._replace(done=0.6 + 0.4 * count / len(doubts))
        mistakes.append(_compare(view, doubt.index, doubt.played, doubt.better, MANY))
    clear = [
        mistake for mistake in mistakes if mistake.decisive or mistake.loss > mistake.margin + SLACK
    ]
    yield found._replace(mistakes=tuple(sorted(clear, key=_gravest_first)[:MOST_MISTAKES]), done=1)


def _gravest_first(mistake: Mistake) -> tuple[bool, float]:
    return not mistake.decisive, -mistake.loss


def _doubt(view: View, index: int, played: Move) -> list[Mistake]:
    """The bot's move, or its best of the kind that was played, if one seems to do better."""
    alike = tuple(move for move in view.moves if move.verb == played.verb)
    views = [replace(view, moves=alike), view] if 1 < len(alike) < len(view.moves) else [view]
    others = dict.fromkeys(move for view in views if (move := thinking(view)) != played)
    tried = [_compare(view, index, played, move, FEW) for move in others]
    doubts = [mistake for mistake in tried if mistake.decisive or mistake.loss > SLACK]
    return sorted(doubts, key=_gravest_first)[:1]


def _compare(view: View, index: int, played: Move, better: Move, count: int) -> Mistake:
    """Try two moves in the same guessed games, which differ with their count."""
    assert view.seat is not None
    games = list(islice(guesses(view, count), count))
    low, high = (
        [chance(after_round(game, move).state, view.seat) / CERTAIN for game in games]
        for move in (played, better)
    )
    margin = Z * stdev(map(sub, high, low)) / sqrt(count)
    # Only a game that is over has a chance of 0 or 1.
    decisive = (max(low) == 0 < median(high)) or (median(low) < 1 == min(high))
    return Mistake(index, view.round, played, better, fmean(low), fmean(high), margin, decisive)
