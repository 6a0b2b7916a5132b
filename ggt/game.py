"""The public face of a game."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from numbers import Integral
from os import PathLike
from typing import Any, NamedTuple

from ggt.errors import IllegalMove, InputError
from ggt.files.decks import deck_of
from ggt.files.saving import saved_text
from ggt.files.stored import Past
from ggt.files.text import write_atomically
from ggt.rules import engine, setup
from ggt.rules.cards import Deck, Drawn
from ggt.rules.events import Event
from ggt.rules.hooks import MONSTERS
from ggt.rules.moves import PASS, Menu, Move
from ggt.rules.rounds import StartRound
from ggt.rules.state import State
from ggt.rules.view import View, view
from ggt.script import run_script
from ggt.words.catalogue import _, ngettext
from ggt.words.names import lookup, player_names, rulings_of, seat_of, short
from ggt.words.narration import Log
from ggt.words.notation import read_move
from ggt.words.rulebook import Rule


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


class Stage(NamedTuple):
    """One stage of the setup: what was done, and the table afterwards.

    A game that was resumed from a save after a change of rules has one stage: its `past`.
    """

    events: Log
    state: State
    past: Past | None = None


class Game(Drawn):
    """A game in progress. Get one from `new_game` or `scenario`.

    `state`, `start`, `stages`, `past`, `latest`, `entries`, `menu`, `resolve`, `push` and
    `skip_passes` serve the rest of the library, and are not part of the public interface.
    """

    def __init__(self, state: State, stages: tuple[Stage, ...] = (), title: str = "") -> None:
        self.title = title
        self.stages = stages
        self.start = state.copy()
        self.state = state
        self._menu: Menu | None = None
        state.events = [event for stage in stages for event in stage.events]
        engine.advance(state)
        self.latest = self._entry(None, None, None)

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
    def deck(self) -> Deck:
        """The ability cards that the game was set up with."""
        return self.state.deck

    @property
    def rulings(self) -> dict[str, str]:
        """The reading of each switch."""
        return self.state.rulings._asdict()

    @property
    def log(self) -> Log:
        """Every event so far, secrets included. ``log.for_seat(0)`` is what seat 0 saw."""
        return Log(event for entry in self.entries() for event in entry.events)

    @property
    def notice(self) -> str | None:
        """What to tell the reader of a save that could not be replayed. None for other games."""
        if self.past is None:
            return None
        return self.past.notice(self.start.round)

    def moves(self) -> Sequence[Move]:
        """The legal moves of the seat that must decide."""
        return tuple(self.menu().moves)

    def play(self, move: Move | str) -> Log:
        """Play one move, or its text, and return what happened.

        Raises:
            IllegalMove: It names the rule, and nothing has changed.
        """
        if isinstance(move, Move) and move in (self._menu or self.menu()).moves:
            return self.push(move)
        return self.push(self.resolve(move))

    def script(self, *lines: Move | str) -> Log:
        """Play several moves, declining the reactions that they leave out, and return the events.

        If a line is refused, none of them is played.
        """
        trial = self.copy()
        events = run_script(trial, lines)
        self.state, self.latest, self._menu = trial.state, trial.latest, trial._menu
        return events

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
        return view(self.state, seat, tuple(self.menu().moves) if deciding else ())

    def copy(self) -> "Game":
        """An independent game at the same point, with the same chance still to come."""
        other = object.__new__(Game)
        other.__dict__ = self.__dict__.copy()
        other.state = self.state.copy()
        return other

    def save(self, path: str | PathLike[str], overwrite: bool = False) -> None:
        """Write the game to a file that `load_game` opens. One that exists is kept unless asked."""
        write_atomically(path, saved_text(self), overwrite)

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        # Unlinked, or sending a long game to another process would recurse once for each move.
        return self.__dict__ | {"latest": [replace(it, previous=None) for it in self.entries()]}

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

    def menu(self) -> Menu:
        """The legal moves and the rules against the others. Do not change it."""
        if self._menu is None:
            self._menu = engine.menu(self.state)
        return self._menu

    def push(self, move: Move) -> Log:
        """Play a move without checking it."""
        seat = self.state.to_move
        engine.apply(self.state, move)
        self._menu = None
        self.latest = self._entry(self.latest, seat, move)
        return self.latest.events

    def skip_passes(self) -> Log:
        """Pass for each seat that was asked only so that the question would give nothing away."""
        events: list[Event] = []
        while self.menu().moves == [PASS]:
            events += self.push(PASS)
        return Log(events)

    def resolve(self, move: Move | str) -> Move:
        """The one legal move that a move or a text stands for."""
        matches = self._matches(move)
        if len(matches) > 1:
            message = _("{move} could mean: {moves}.")
            options = "; ".join(map(str, matches))
            raise IllegalMove(message.format(move=short(move), moves=options), Rule("move.unclear"))
        return matches[0]

    def _entry(self, previous: Entry | None, seat: int | None, move: Move | None) -> Entry:
        s = self.state
        entry = Entry(previous, seat, move, Log(s.events), s.round_starts)
        s.events, s.round_starts = [], ()
        return entry

    def _matches(self, move: object) -> list[Move]:
        """The legal moves that a move or a text could stand for: at least one."""
        menu = self.menu()
        if isinstance(move, Move):
            if move in menu.moves:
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
        if seat in (None, self.to_move):
            groups = ([it for part in group for it in menu.completions(part)] for group in meanings)
            if found := [list(dict.fromkeys(group)) for group in groups if group]:
                return min(found, key=len)
        raise self._refusal(move, seat, meanings[0][0])

    def _refusal(self, given: Move | str, seat: int | None, move: Move) -> IllegalMove:
        rule = Rule(engine.refusal(self.state, self.menu(), seat, move)).under(self.state.rulings)
        message = _("{move} is not allowed. {rule}").format(move=short(given), rule=rule)
        return IllegalMove(message, rule)


def new_game(
    players: int | Sequence[str] = 4,
    seed: int | None = None,
    *,
    monsters: Sequence[str] | str | None = None,
    double: bool = False,
    deck: Deck | str | PathLike[str] | None = None,
    rulings: Mapping[str, str] | None = None,
) -> Game:
    """Deal a game.

    Args:
        players: How many play, or their names going left from the first Investigator.
        seed: The same seed and moves give the same game. Left out, it is random.
        monsters: The monsters to use. Those left out are drawn at random.
        double: Play Assombro em Dobro: six players and two monsters.
        deck: The ability cards, or their file. Left out, they are our reconstruction.
        rulings: The switches to read differently, such as ``{"self_reveal": "own_turn"}``.
    """
    names = player_names(players)
    if seed is None:
        seed = secrets.randbelow(10**9)
    elif isinstance(seed, bool) or not isinstance(seed, Integral) or abs(int(seed)) >= 2**63:
        message = _("The seed is a whole number of up to 18 digits, not {value}.")
        raise InputError(message.format(value=short(repr(seed))))
    if not isinstance(double, bool):
        raise InputError(_("double is True or False, not {value}.").format(value=short(double)))
    if double and len(names) != setup.DOUBLE_PLAYERS:
        message = _("Assombro em Dobro is for {needed} players, not {count}.")
        raise InputError(message.format(needed=setup.DOUBLE_PLAYERS, count=len(names)))
    state = State.seated(names, deck_of(deck, len(names), double), rulings_of(rulings), int(seed))
    state.double = double
    return deal(state, monsters_of(monsters, double))


def deal(state: State, monsters: tuple[str, ...]) -> Game:
    """The game that a seated table is dealt."""
    stages = tuple(_stages(state, monsters))
    state.push(StartRound())
    return Game(state, stages)


def monsters_of(given: object, double: bool) -> tuple[str, ...]:
    """The monsters that an argument names."""
    names = given if isinstance(given, list | tuple) else [] if given is None else [given]
    chosen = tuple(lookup(name, MONSTERS, _("There is no monster {name}.")) for name in names)
    most = setup.monster_count(double)
    if len(chosen) > most or len(set(chosen)) < len(chosen):
        raise InputError(
            ngettext(
                "Choose {n} monster at most. Two need six players and double=True.",
                "Choose {n} different monsters at most.",
                most,
            ).format(n=most)
        )
    return chosen


def _stages(state: State, monsters: tuple[str, ...]) -> Iterator[Stage]:
    for _stage in setup.deal(state, monsters):
        yield Stage(Log(state.events), state.copy())
        state.events = []
