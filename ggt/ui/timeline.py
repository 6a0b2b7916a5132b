"""One line of a game's tree as positions in order, and the ones at which a viewer stops."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from operator import is_
from typing import Literal, NamedTuple

from ggt.errors import InputError
from ggt.game import idle
from ggt.game.game import Game, Policy
from ggt.game.lines import Position, Script, is_plain, scripts_of, tree_of
from ggt.game.view import View, view_of
from ggt.rules.moves import PASS, Move
from ggt.rules.referee import HOLD
from ggt.rules.state import Event, State
from ggt.rules.terms import Decision, Verb
from ggt.text.catalogue import _
from ggt.text.names import is_whole, short

At = int | Literal["setup"] | None


class Frame(NamedTuple):
    """One position, and what led to it."""

    position: Position
    events: tuple[Event, ...]
    #: The table at a stage of the setup, for the frames that come before the game's start.
    stage: State | None = None
    #: The kind of decision that the move which led here answered.
    answered: Decision | None = None

    @property
    def game(self) -> Game:
        """The game there. It is never changed."""
        return self.position.game

    def view(self, seat: int | None) -> View:
        """The position as a seat, or the referee, knows it."""
        return view_of(self.stage, seat) if self.stage else self.game.view(seat)


class Timeline:
    """The positions of one line of a tree, one of which is shown.

    It never stops at a forced pass. So that a stop gives nothing away, a seat never stops at
    another's reaction either, and bots stop only on their turns and to open the Mesa. Bots cannot
    read, so the viewer carries out every side by hand in their place.
    """

    def __init__(self, game: Game, seat: int | None, bots: Mapping[int, Policy]) -> None:
        self.seat, self.bots = seat, bots
        here = tree_of(game)
        self.root = here.path()[0]
        #: Whether a line is kept when another move is played from one of its positions.
        self.branches = True
        #: Counts the changes to the tree.
        self.revision = 0
        #: Whether a variation has been begun since this was last cleared.
        self.forked = False
        self._scripts: tuple[int, tuple[Script, ...]] = -1, ()
        told = sum(len(stage.events) for stage in game.stages)
        self.frames = [*_setup(self.root), Frame(self.root, self.root.game.latest.events[told:])]
        #: The index of the game's first position, which follows the setup.
        self.start = self.index = len(self.frames) - 1
        self.show(here)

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

    @property
    def scripts(self) -> tuple[Script, ...]:
        """The script of each line, unless there is just one and it has no comment."""
        if self._scripts[0] != self.revision:
            self._scripts = self.revision, () if is_plain(self.root) else scripts_of(self.root)
        return self._scripts[1]

    def with_lines(self, game: Game) -> Game:
        """A copy of one of its games that carries the whole tree."""
        game = game.copy()
        game.scripts = self.scripts
        return game

    def show(self, position: Position) -> None:
        """Show the first stop from a position of the tree on, going over to its line if need be."""
        last = self.frames[-1].position
        self._follow(last if position in last.path() else position)
        self.go(self.start + position.depth)

    def _follow(self, position: Position) -> None:
        """Have the frames be those of the main line through a position."""
        line = position.main_line()[-1].path()[1:]
        kept = sum(map(is_, line, (frame.position for frame in self.frames[self.start + 1 :])))
        self.frames[self.start + 1 + kept :] = map(_frame_at, line[kept:])

    @property
    def commented(self) -> Position:
        """Where a comment belongs: the last move that the viewer saw somebody choose."""
        position = self.frame.position
        while position.parent and position.move == PASS:
            if not position.idle and self.seat in (None, position.game.latest.seat):
                break
            position = position.parent
        return position

    def comment(self, words: str) -> None:
        """Write the viewer's comment on the move that is shown. No words take it away."""
        self.commented.comments[self.seat] = " ".join(words.split())
        if not words.strip():
            del self.commented.comments[self.seat]
        self.revision += 1

    def promote(self) -> None:
        """Make this line the main one."""
        self.frames[-1].position.promote()
        self.revision += 1

    def delete(self) -> None:
        """Delete what no other line has of this one, and go to where it branched off."""
        branch = self.frames[-1].position.branch()
        assert branch.parent
        branch.delete()
        self._follow(branch.parent)
        self.revision += 1
        self.go(self.previous(self.start + branch.depth) or self.start)

    def graft(self, games: Iterable[Game]) -> None:
        """Add the lines of games that have the same start, and stay where the viewer is."""
        for game in games:
            self.root.after(*game.history())
        self._follow(self.frames[-1].position)
        self.revision += 1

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
        if not (self.frame.stage or self.has_next):
            self._play_on(idle.forced_pass, self._others_react)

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
        """Play a move from here. One that differs from the line's next move is a variation."""
        move = self.frame.game.resolve(given)
        following = self.frames[self.index + 1].position.move if self.has_next else None
        if following and following.verb == move.verb == Verb.OPEN:
            move = following
        if self.frame.position.child(move) is None and _needs_holding(self.frame.game, move):
            self._append(HOLD)
        self._append(move)
        if self.has_next:
            self.go(self.index)
        self._play_on(self._unasked, self._stops_at)

    def next_move(self) -> Move | str | None:
        """The move, if any, that is not the viewer's to choose: a bot's, or the only one."""
        game = self.frame.game
        if game.to_move is None or self.frame.stage:
            return None
        if not self.acts and (self._bot(game) or reacting(game)):
            return self._unasked(game)
        forced = len(game.moves()) == 1 and (self.acts or game.decision == Decision.OPENING)
        return game.moves()[0] if forced else None

    @property
    def plays_on(self) -> bool:
        """Whether there is a `next_move`. No bot is made to think about it."""
        return bool(self._bot(self.frame.game)) or self.next_move() is not None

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
        game = self.frame.game
        playing = not (game.over or self.frame.stage or self._bot(game))
        return playing and (self.seat in (None, game.to_move) or game.to_move in self.bots)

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
        move = frame.position.move
        fixing = move and (move.verb == Verb.BLIND or move == HOLD)
        return bool(frame.stage) or (not fixing and self._stops_at(frame.game))

    def _stops_at(self, game: Game) -> bool:
        if self._bot(game) and self.seat is not None:
            return game.resting
        return not (self._others_react(game) or idle.forced_pass(game))

    def _bot(self, game: Game) -> Policy | None:
        """The bot that decides in a game, if one does."""
        if game.to_move is None or game.decision == Decision.BY_HAND:
            return None
        return self.bots.get(game.to_move)

    def _others_react(self, game: Game) -> bool:
        return reacting(game) and self.seat not in (None, game.to_move)

    def _unasked(self, game: Game) -> Move | str | None:
        """The move that is made without asking the viewer: a bot's own, or else a pass."""
        bot = self._bot(game)
        return bot(game) if bot and not idle.forced_pass(game) else PASS

    def _play_on(self, policy: Policy, stop: Callable[[Game], bool]) -> None:
        """Add to the line what a policy plays from here, until it has no move or must `stop`."""

        def holding(game: Game) -> Move | str | None:
            move = policy(game)
            if move and _needs_holding(game, game.resolve(move)):
                game.push(HOLD)
            return move

        ahead = self.frame.game.copy()
        ahead.play_until(holding if ahead.box.deck.answers_cards else policy, stop)
        if ahead.latest is not self.frame.game.latest:
            for move in ahead.history()[self.index - self.start :]:
                self._append(move)

    def _append(self, move: Move) -> None:
        here = self.frame.position
        if here.child(move) is None:
            self.revision += 1
            if not self.branches:
                here.children.clear()
            self.forked |= bool(here.children)
        there = here.after(move)
        if not (self.has_next and self.frames[self.index + 1].position is there):
            del self.frames[self.index + 1 :]
            self.frames += map(_frame_at, there.main_line())
        self.index += 1


def _needs_holding(game: Game, move: Move) -> bool:
    """Whether a move plays a card that one of the deck's sides by hand might answer."""
    return move.verb == Verb.PLAY and game.box.deck.answers_cards and not game.state.holding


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


def _setup(root: Position) -> Iterator[Frame]:
    """The frames of the deal, from an empty table on. A game from a position has none."""
    game = root.game
    if not game.stages or game.past:
        return
    first = game.stages[0].state
    empty = replace(first.copy(), characters=[()] * len(game.players), roster=frozenset())
    yield Frame(root, (), empty)
    for stage in game.stages:
        yield Frame(root, tuple(stage.events), stage.state)


def _frame_at(position: Position) -> Frame:
    assert position.parent
    return Frame(position, position.game.latest.events, answered=position.parent.game.decision)
