"""A game's history as a line of positions, and the ones at which a viewer stops."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from ggt.game import Game
from ggt.rules.events import Event
from ggt.rules.moves import PASS, Move
from ggt.rules.reactions import Window
from ggt.rules.state import State
from ggt.rules.view import View, view

Bot = Callable[[View], Move]


class Frame(NamedTuple):
    """One position, and what led to it. Its game is never changed."""

    game: Game
    events: tuple[Event, ...]
    #: The table at a stage of the setup, for the frames that come before the game's start.
    stage: State | None = None

    def view(self, seat: int | None) -> View:
        """The position as a seat, or the referee, knows it."""
        return view(self.stage, seat, ()) if self.stage else self.game.view(seat)


class Timeline:
    """Positions in order, one of which is shown.

    It never stops at a forced pass. So that a stop gives nothing away, a seat never stops at
    another's reaction either, and bots stop only on their turns and to open the Mesa.
    """

    def __init__(self, game: Game, seat: int | None, bots: Mapping[int, Bot]) -> None:
        self.seat = seat
        self.bots = bots
        self.frames = [*_setup(game), *_history(game)]
        #: The place of the game's first position, which follows the setup.
        self.start = sum(frame.stage is not None for frame in self.frames)
        self.index = 0
        self.go(len(self.frames))

    @property
    def frame(self) -> Frame:
        """The position that is shown."""
        return self.frames[self.index]

    @property
    def has_next(self) -> bool:
        """Whether the line goes on after the position that is shown."""
        return self.index < len(self.frames) - 1

    def previous(self, index: int) -> int | None:
        """The last stop before a place."""
        return next((it for it in range(index - 1, -1, -1) if self._stops(it)), None)

    def go(self, index: int) -> None:
        """Show the first stop from a place on or, failing that, the end of the line."""
        last = len(self.frames) - 1
        self.index = next((it for it in range(index, last) if self._stops(it)), last)
        while not self.frame.stage and _forced(self.frame.game) and not self.others_react:
            self._append(PASS)

    def back(self) -> None:
        """Show the previous stop."""
        if (index := self.previous(self.index)) is not None:
            self.index = index

    def rewind(self, wanted: Callable[[Event], bool]) -> None:
        """Show the last stop whose step has such an event, if any has."""
        for index in range(self.index, self.start, -1):
            if any(map(wanted, self.frames[index].events)):
                self.go(index)
                return

    def forward(self) -> None:
        """Show the next stop."""
        self.go(self.index + 1)

    def play(self, move: Move) -> None:
        """Play a move from here. One that differs from the line's next move starts a new line."""
        following = self.frames[self.index + 1].game.latest.move if self.has_next else None
        if following and (following == move or following.verb == move.verb == "open"):
            self.forward()
        else:
            self._append(move)
        while not self._stops(self.index):
            self._append(self._unasked())

    def next_move(self) -> Move | None:
        """The move that is played for a seat which the viewer does not control, if there is one."""
        game = self.frame.game
        if game.to_move is None or self.frame.stage or self.acts:
            return None
        if game.to_move in self.bots or reacting(game):
            return self._unasked()
        return game.moves()[0] if opening(game) else None

    @property
    def others_react(self) -> bool:
        """Whether another player is being asked to react, which the viewer may not know more of."""
        game = self.frame.game
        return reacting(game) and self.seat not in (None, game.to_move)

    @property
    def acts(self) -> bool:
        """Whether it is the viewer who decides here."""
        to_move = self.frame.game.to_move
        playing = to_move is not None and not self.frame.stage
        return playing and to_move not in self.bots and self.seat in (None, to_move)

    def steps(self) -> Iterator[list[Frame]]:
        """The frames that lie between one stop and the next, from the position shown backwards."""
        index: int | None = self.index
        while index is not None:
            earlier = self.previous(index)
            yield self.frames[0 if earlier is None else earlier + 1 : index + 1]
            index = earlier

    def _stops(self, index: int) -> bool:
        game, _events, stage = self.frames[index]
        if stage or game.over:
            return True
        if game.to_move in self.bots and self.seat is not None:
            return game.resting
        if reacting(game) and self.seat not in (None, game.to_move):
            return False
        return not _forced(game)

    def _unasked(self) -> Move:
        """The move at a decision where the line does not stop."""
        game = self.frame.game
        if game.to_move is not None and game.to_move in self.bots and not _forced(game):
            return self.bots[game.to_move](game.view(game.to_move))
        return PASS

    def _append(self, move: Move) -> None:
        game = self.frame.game.copy()
        events = game.play(move)
        self.frames[self.index + 1 :] = [Frame(game, events)]
        self.index += 1


def reacting(game: Game) -> bool:
    """Whether players are being asked, one by one, if they react."""
    return not game.over and isinstance(game.state.stack[-1], Window)


def opening(game: Game) -> bool:
    """Whether the next thing to do is to open a card of the Mesa."""
    return game.menu().moves == [Move("open")]


def same_question(before: Game, after: Game) -> bool:
    """Whether a pass has only handed one reaction on to the next player."""
    if not reacting(after) or after.latest.events:
        return False
    return before.state.stack[-1].pending(before.state) == after.state.stack[-1].pending(
        after.state
    )


def _forced(game: Game) -> bool:
    return game.menu().moves == [PASS]


def _setup(game: Game) -> Iterator[Frame]:
    if not game.stages or game.past:
        return
    start = _start(game)
    first = game.stages[0].state
    empty = replace(first.copy(), characters=[() for _ in game.players], roster=frozenset())
    yield Frame(start, (), empty)
    for stage in game.stages:
        yield Frame(start, stage.events, stage.state)


def _start(game: Game) -> Game:
    return Game(game.start.copy(), game.stages, game.title)


def _history(game: Game) -> Iterator[Frame]:
    replay = _start(game)
    told = sum(len(stage.events) for stage in game.stages)
    yield Frame(replay, replay.latest.events[told:])
    for entry in game.entries():
        if entry.move is not None:
            replay = replay.copy()
            yield Frame(replay, replay.push(entry.move))
