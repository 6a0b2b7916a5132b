"""`Game`, the one way into the engine."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from os import PathLike
from typing import Any, NamedTuple

from ggt.errors import InputError
from ggt.formats.files import write_atomically
from ggt.formats.save_files import Past, Seating
from ggt.game import idle
from ggt.game.knowledge import Memory
from ggt.game.script import run_script
from ggt.game.view import View, view_of
from ggt.rules import engine, referee
from ggt.rules.box import Box
from ggt.rules.mesa import fixed_openings
from ggt.rules.moves import Menu, Move
from ggt.rules.state import Event, State
from ggt.rules.terms import Decision, Verb
from ggt.shown import Shown
from ggt.text.card_text import character_rule
from ggt.text.catalogue import _
from ggt.text.names import check_type, seat_of, short
from ggt.text.narration import Log
from ggt.text.notation import read_move, twin_number
from ggt.text.rulebook import IllegalMove, Rule

#: Gives the next move of whoever must decide, or None to leave off.
Policy = Callable[["Game"], Move | str | None]
#: No game goes on so long unless a policy keeps repeating a move that is free.
MOST_MOVES = 20_000


@dataclass(slots=True, eq=False, repr=False)
class Entry:
    """One move and what it led to. Entries link backwards, so copies of a game share them.

    The first entry has no move: it holds what happened before anyone had to decide.
    """

    previous: "Entry | None"
    seat: int | None
    move: Move | None
    events: Log
    #: The position at the start of each round that began here.
    round_starts: tuple[State, ...]
    #: Which of several twins the move took, from 1.
    twin: int = 1

    @property
    def text(self) -> str:
        """The move as text that plays the very same card again."""
        return str(self.move) + f" #{self.twin}" * (self.twin > 1)


class Stage(NamedTuple):
    """One stage of the setup: what was done, and the table afterwards.

    A game that was resumed from a save after a change of rules has one stage: its `past`.
    """

    events: Sequence[Event]
    state: State
    past: Past | None = None


class Game(Shown):
    """A game in progress. Get one from `new_game` or `scenario`.

    Only what docs/api.md lists is public.
    """

    def __init__(
        self,
        state: State,
        stages: tuple[Stage, ...] = (),
        title: str = "",
        memory: Memory | None = None,
    ) -> None:
        self.title, self.stages = title, stages
        #: Where a reader sits and who plays the other seats, if a page has said so.
        self.seating: Seating | None = None
        #: The script of each line of its tree, the main one first. One plain line needs none.
        self.scripts: tuple[tuple[str, ...], ...] = ()
        self.start, self.state = state.copy(), state
        self._first_memory = memory or Memory(self.start)
        self.memory = self._first_memory.copy()
        self._menu: Menu | None = None
        engine.advance(state, self.memory)
        events, round_starts = state.collect()
        self.memory.hear(events)
        setup = [event for stage in stages for event in stage.events]
        self.latest = Entry(None, None, None, self.log_of(setup + events), round_starts)

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return tuple(player.player for player in self.state.players)

    @property
    def to_move(self) -> int | None:
        """The seat that must decide, from 0. It need not be whose turn it is. None when over."""
        return self.state.to_move

    @property
    def over(self) -> bool:
        """Whether a side has won."""
        return self.state.winner is not None

    @property
    def winner(self) -> str | None:
        """The "teens" or the "monsters"; None until the game is over."""
        return self.state.winner

    @property
    def round(self) -> int:
        """The round, from 1."""
        return self.state.round

    @property
    def seed(self) -> int:
        """The number that all of this game's chance comes from."""
        return self.state.seed

    @property
    def deck(self) -> Box:
        """The ability cards that the game was set up with, and the rest of their box."""
        return self.state.box

    @property
    def rulings(self) -> dict[str, str]:
        """The reading of each switch."""
        return self.state.rulings._asdict()

    @property
    def log(self) -> Log:
        """Every event so far, secrets included. ``log.for_seat(0)`` is what seat 0 saw."""
        return self.log_of(event for entry in self.entries() for event in entry.events)

    @property
    def notice(self) -> str | None:
        """What to tell the reader of a save that could not be replayed. None for other games."""
        if self.past is None:
            return None
        return self.past.notice(self.start.round)

    def moves(self) -> Sequence[Move]:
        """The legal moves of the seat that must decide. A referee's are not among them."""
        return tuple(self.menu().moves)

    def play(self, move: Move | str) -> Log:
        """Play one move, or its text, and return what happened.

        Raises:
            IllegalMove: It names the rule, and nothing has changed.
        """
        if isinstance(move, Move) and move in (self._menu or self.menu()).moves:
            return self.apply(move)
        return self.apply(self.resolve(move))

    def script(self, *lines: Move | str) -> Log:
        """Play several moves, declining the reactions that they leave out, and return the events.

        If a line is refused, none of them is played.
        """
        trial = self.copy()
        events = run_script(trial, lines)
        self.__dict__ = trial.__dict__
        return self.log_of(events)

    def why_not(self, move: Move | str) -> Rule | None:
        """The rule that forbids a move now, or None if nothing does."""
        try:
            self._matches(move)
        except IllegalMove as refusal:
            return refusal.rule
        return None

    def view(self, seat: int | str | None = None) -> View:
        """What a player knows or, with no seat given, what a referee would see."""
        if seat is not None:
            seat = seat_of(seat, self.players)
        deciding = seat is None or seat == self.state.to_move
        moves = tuple(self.menu().moves) if deciding else ()
        return view_of(self.state, seat, moves, self.memory.of(self.state, seat))

    def copy(self) -> "Game":
        """An independent game at the same point, with the same chance still to come."""
        other = object.__new__(type(self))
        other.__dict__ = self.__dict__.copy()
        other.state, other.memory = self.state.copy(), self.memory.copy()
        return other

    def save(self, path: str | PathLike[str], overwrite: bool = False) -> None:
        """Write the game to a file that `load_game` opens. One that exists is kept unless asked."""
        from ggt.game.saving import saved_text  # which needs this class

        write_atomically(path, saved_text(self), overwrite)

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        # Unlinked, or sending a long game to another process would recurse once for each move.
        return self.__dict__ | {
            "latest": [replace(entry, previous=None) for entry in self.entries()]
        }

    def __setstate__(self, stored: dict[str, Any]) -> None:
        entries = stored["latest"]
        for previous, entry in pairwise(entries):
            entry.previous = previous
        self.__dict__ = stored | {"latest": entries[-1]}

    def __eq__(self, other: object) -> bool:
        return self.state == other.state if isinstance(other, Game) else NotImplemented

    def __repr__(self) -> str:
        if self.to_move is None:
            return f"<Game: round {self.round}, won by the {self.winner}>"
        return f"<Game: round {self.round}, {self.players[self.to_move]} to decide>"

    # The rest serves the library.

    @property
    def box(self) -> Box:
        """All that the game is played with."""
        return self.state.box

    @property
    def decision(self) -> Decision | None:
        """What kind of decision is waiting, or None when the game is over."""
        pending = engine.waiting(self.state)
        return pending.kind if pending else None

    @property
    def resting(self) -> bool:
        """Whether nothing is half done: a turn or the opening simply goes on, or it is over."""
        decision = self.decision
        return decision is None or decision.resting

    @property
    def past(self) -> Past | None:
        """What was played under other rules, if the game was resumed from such a save."""
        return self.stages[0].past if self.stages else None

    def entries(self) -> list[Entry]:
        """The whole history, from its first entry."""
        entries = [self.latest]
        while previous := entries[-1].previous:
            entries.append(previous)
        return entries[::-1]

    def history(self) -> list[Move]:
        """The moves that have been played."""
        return [entry.move for entry in self.entries() if entry.move is not None]

    def beginning(self) -> "Game":
        """The game before any of its moves."""
        game = Game(self.start.copy(), self.stages, self.title, self._first_memory)
        game.seating = self.seating
        return game

    def leads_to(self, later: "Game") -> bool:
        """Whether this game's moves are the first moves of another from the same start."""
        mine, theirs = (
            [(entry.move, entry.twin) for entry in game.entries()] for game in (self, later)
        )
        return mine == theirs[: len(mine)]

    def menu(self) -> Menu:
        """The legal moves. Do not change it."""
        if self._menu is None:
            self._menu = engine.menu(self.state)
        return self._menu

    def play_until(
        self, policy: Policy, stop: Callable[["Game"], object] | None = None, most: int = MOST_MOVES
    ) -> Log:
        """Play what a policy picks from the menu, until told to `stop` or the game is over."""
        events: list[Event] = []
        for _move in range(most):
            if (stop and stop(self)) or self.over or (move := policy(self)) is None:
                break
            events += self.play(move)
        return self.log_of(events)

    def push(self, move: Move) -> Log:
        """Play a move of a script or a history, which may also fix a blind pick or a Mesa card."""
        fixes = move.verb == Verb.BLIND or move in fixed_openings(self.state)
        return self.apply(move) if fixes else self.play(move)

    def skip_passes(self) -> Log:
        """Pass for each seat that was asked only so that the question would give nothing away."""
        return self.play_until(idle.forced_pass)

    def rule_against(self, move: Move, seat: int | None = None) -> Rule:
        """The rule that keeps a seat from a move that is not on the menu."""
        name = engine.refusal(self.state, seat, move)
        own = character_rule(move.character or "", self.box)
        return own if own and own.own and own.name == name else self.rule(name)

    def rule(self, name: str) -> Rule:
        """A rule as this game plays it: by its readings, and with its numbers."""
        return Rule(name).under(self.state.rulings, self.box.numbers)

    def resolve(self, move: Move | str) -> Move:
        """The one legal move that a move or a text stands for."""
        matches = self._matches(move)
        if len(matches) > 1:
            message = _("{move} could mean: {moves}.")
            options = "; ".join(map(str, matches))
            raise IllegalMove(message.format(move=short(move), moves=options), Rule("move.unclear"))
        return matches[0]

    def log_of(self, events: Iterable[Event]) -> Log:
        """Some of its events as a log, which cites each rule as this game plays it."""
        s = self.state
        return Log(events, s.players, s.box.numbers, s.rulings)

    def apply(self, move: Move) -> Log:
        """Play a move that is known to be legal."""
        s = self.state
        twin = twin_number(move.card, s) if move.card and s.box.has_twins else 1
        seat, self._menu = s.to_move, None
        engine.apply(s, move, self.memory)
        events, round_starts = s.collect()
        self.memory.hear(events)
        log = self.log_of(events)
        self.latest = Entry(self.latest, seat, move, log, round_starts, twin)
        return log

    def _matches(self, move: object) -> list[Move]:
        """The legal moves that a move or a text could stand for: at least one."""
        menu = self.menu()
        if isinstance(move, Move):
            if move in menu.moves or referee.allows(self.state, move):
                return [move]
            raise self._refusal(move, None, move)
        if not isinstance(move, str):
            message = _("A move comes from moves(), or is text such as {example}, not {value}.")
            text = message.format(example='"Ana: draw"', value=short(repr(move)))
            raise IllegalMove(text, Rule("move.unclear"))
        try:
            seat, meanings = read_move(move, self.state, menu)
        except InputError as error:
            rule = Rule("end.over" if self.over else "move.unclear")
            raise IllegalMove(f"{short(move)}: {error}", rule) from None
        if referee.allows(self.state, meanings[0][0]):
            return meanings[0]
        if seat in (None, self.to_move):
            groups = (
                [move for part in group for move in menu.completions(part)] for group in meanings
            )
            if found := [list(dict.fromkeys(group)) for group in groups if group]:
                return min(found, key=len)
        raise self._refusal(move, seat, meanings[0][0])

    def _refusal(self, given: Move | str, seat: int | None, move: Move) -> IllegalMove:
        rule = self.rule_against(move, seat)
        message = _("{move} is not allowed. {rule}").format(move=short(given), rule=rule)
        return IllegalMove(message, rule)


def check_game(game: object) -> None:
    """Refuse a ``game`` argument that is no game."""
    check_type("game", game, Game, "ggt.new_game()")
