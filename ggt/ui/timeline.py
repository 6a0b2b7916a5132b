"""A game's history as a line of positions, and the ones at which a viewer stops."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from ggt.errors import InputError
from ggt.game import idle
from ggt.game.game import Game, Policy
from ggt.game.view import View, view_of
from ggt.rules.moves import PASS, Move
from ggt.rules.state import Event, State
from ggt.rules.terms import Decision, Verb
from ggt.text.catalogue import _
from ggt.text.names import is_whole, short

At = int | Literal["setup"] | None


class Frame(NamedTuple):
    """One position, and what led to it. Its game is never changed."""

    game: Game
    events: tuple[Event, ...]
    #: The table at a stage of the setup, for the frames that come before the game's start.
    stage: State | None = None
    #: The kind of decision that the move which led here answered.
    answered: Decision | None = None

    def view(self, seat: int | None) -> View:
        """The position as a seat, or the referee, knows it."""
        return view_of(self.stage, seat) if self.stage else self.game.view(seat)


class Timeline:
    """Positions in order, one of which is shown.

    It never stops at a forced pass. So that a stop gives nothing away, a seat never stops at
    another's reaction either, and bots stop only on their turns and to open the Mesa. If
    nobody applies what is played `by_hand`, it does not stop there either.
    """

    def __init__(
        self, game: Game, seat: int | None, bots: Mapping[int, Policy], by_hand: bool = True
    ) -> None:
        self.seat, self.bots, self.by_hand = seat, bots, by_hand
        self.frames = [*_setup(game), *_history(game)]
        #: The index of the game's first position, which follows the setup.
        self.start = sum(frame.stage is not None for frame in self.frames)
        self.index = 0
        self.go(len(self.frames))

    @property
    def frame(self) -> Frame:
        """The position that is shown."""
        return self.frames[self.index]

    @property
    def end(self) -> Game:
        """The game with all of the line's moves. Do not change it."""
        return self.frames[-1].game

    @property
    def has_next(self) -> bool:
        """Whether the line goes on after the position that is shown."""
        return self.index < len(self.frames) - 1

    def after(self, moves: int) -> Game:
        """The game after so many of the line's moves, at most. Do not change it."""
        return self.frames[: self.start + moves + 1][-1].game

    def previous(self, index: int) -> int | None:
        """The index of the last stop before this one."""
        return next((place for place in range(index - 1, -1, -1) if self._stops(place)), None)

    def go(self, index: int) -> None:
        """Show the first stop from an index on or, failing that, the end of the line."""
        last = len(self.frames) - 1
        self.index = next((place for place in range(index, last) if self._stops(place)), last)
        if not self.frame.stage:
            self._play_on(self._idle, self._others_react)

    def open_at(self, at: At) -> None:
        """Show the "setup", or the stop after so many steps. None leaves it at the end."""
        if isinstance(at, str) and at == "setup":
            if not self.start:
                raise InputError(_("This game starts from a position, so it has no setup to show."))
            self.go(0)
        elif is_whole(at) and int(at) >= 0:
            self.go(self.start)
            for step in range(int(at)):
                if not self.has_next:
                    message = _("This game has no step {at}. Its last step is {last}.")
                    raise InputError(message.format(at=at, last=step))
                self.forward()
        elif at is not None:
            message = _('at is a number of steps from 0, "setup" or None, not {value}.')
            raise InputError(message.format(value=short(at)))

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

    def play(self, given: Move | str) -> None:
        """Play a move from here. One that differs from the line's next move starts a new line."""
        move = self.frame.game.resolve(given)
        following = self.frames[self.index + 1].game.latest.move if self.has_next else None
        if following and (_same(following, move) or following.verb == move.verb == Verb.OPEN):
            self.forward()
        else:
            self._append(move)
        self._play_on(self._unasked, self._stops_at)

    def next_move(self) -> Move | str | None:
        """The move, if any, that is not the viewer's to choose: a bot's, or the only one."""
        game = self.frame.game
        if game.to_move is None or self.frame.stage:
            return None
        if not self.acts and (game.to_move in self.bots or reacting(game)):
            return self._unasked(game)
        forced = len(game.moves()) == 1 and (self.acts or game.decision == Decision.OPENING)
        return game.moves()[0] if forced else None

    @property
    def plays_on(self) -> bool:
        """Whether there is a `next_move`. No bot is made to think about it."""
        return self.frame.game.to_move in self.bots or self.next_move() is not None

    def onward(self) -> None:
        """Show the next stop, playing the `next_move` if the line ends here."""
        if self.has_next:
            self.forward()
        elif move := self.next_move():
            self.play(move)

    def skip(self) -> None:
        """Go on until the viewer has a choice, or a whole round has gone by."""
        last_round = self.frame.game.round + 1
        self.onward()
        while self.frame.game.round <= last_round and (self.frame.stage or self.plays_on):
            self.onward()

    @property
    def others_react(self) -> bool:
        """Whether another player is being asked to react, which the viewer may not know more of."""
        return self._others_react(self.frame.game)

    @property
    def acts(self) -> bool:
        """Whether it is the viewer who decides here."""
        to_move = self.frame.game.to_move
        playing = to_move is not None and not self.frame.stage
        return playing and to_move not in self.bots and self.seat in (None, to_move)

    def events(self, after: int, until: int) -> list[Event]:
        """What the viewer saw of the frames that follow one index, up to and with another."""
        frames = self.frames[after + 1 : until + 1]
        return [event.for_seat(self.seat) for frame in frames for event in frame.events]

    def last_choice(self) -> int:
        """The index at which the viewer last had a choice, going back at most to the last round."""
        if self.seat is None:
            return self.index
        for index in range(self.index - 1, self.start - 1, -1):
            game = self.frames[index].game
            chose = game.to_move == self.seat and len(game.moves()) > 1
            if chose or game.round < self.frame.game.round - 1:
                return index
        return min(self.index, self.start)

    def _stops(self, index: int) -> bool:
        frame = self.frames[index]
        return bool(frame.stage) or self._stops_at(frame.game)

    def _stops_at(self, game: Game) -> bool:
        if game.to_move in self.bots and self.seat is not None:
            return game.resting
        return not (self._others_react(game) or self._idle(game))

    def _idle(self, game: Game) -> Move | None:
        """The pass, if it is the only move or if what is played by hand is being skipped."""
        skipped = not self.by_hand and game.decision == Decision.BY_HAND
        return PASS if skipped else idle.forced_pass(game)

    def _others_react(self, game: Game) -> bool:
        return reacting(game) and self.seat not in (None, game.to_move)

    def _unasked(self, game: Game) -> Move | str | None:
        """The move that is made without asking the viewer: a bot's own, or else a pass."""
        bot = None if game.to_move is None else self.bots.get(game.to_move)
        return bot(game) if bot and not self._idle(game) else PASS

    def _play_on(self, policy: Policy, stop: Callable[[Game], bool]) -> None:
        """Add to the line what a policy plays from here, until it has no move or must `stop`."""
        ahead = self.frame.game.copy()
        ahead.play_until(policy, stop)
        if ahead.latest is not self.frame.game.latest:
            for move in ahead.history()[self.index - self.start :]:
                self._append(move)

    def _append(self, move: Move) -> None:
        self.frames[self.index + 1 :] = [_after(self.frame.game, move)]
        self.index += 1


def reacting(game: Game) -> bool:
    """Whether players are being asked, one by one, if they react."""
    decision = game.decision
    return decision is not None and decision.reaction


def others_asked(game: Game) -> int:
    """How many more players could really answer, if this one and each of them lets it go."""
    question = game.view().waiting[0]
    choices: list[bool] = []

    def let_go(ahead: Game) -> Move | None:
        if choices and (ahead.latest.events or ahead.view().waiting[0] != question):
            return None
        choices.append(ahead.moves() != (PASS,))
        return PASS

    game.copy().play_until(let_go, lambda ahead: not reacting(ahead))
    return sum(choices[1:])


def _setup(game: Game) -> Iterator[Frame]:
    """The frames of the deal, from an empty table on. A game from a position has none."""
    if not game.stages or game.past:
        return
    start = game.beginning()
    first = game.stages[0].state
    empty = replace(first.copy(), characters=[()] * len(game.players), roster=frozenset())
    yield Frame(start, (), empty)
    for stage in game.stages:
        yield Frame(start, tuple(stage.events), stage.state)


def _history(game: Game) -> list[Frame]:
    replay = game.beginning()
    told = sum(len(stage.events) for stage in game.stages)
    frames = [Frame(replay, replay.latest.events[told:])]
    for move in game.history():
        frames.append(_after(frames[-1].game, move))
    return frames


def _after(game: Game, move: Move) -> Frame:
    later = game.copy()
    return Frame(later, later.push(move), answered=game.decision)


def _same(one: Move, other: Move) -> bool:
    """Whether two moves are the same, down to the title of their card."""
    reprinted = one.card and other.card and one.card.printing != other.card.printing
    return one == other and not reprinted
