"""A game's lines as a tree: its variations and comments, and the scripts that write them down."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import inf
from typing import NamedTuple

from ggt.errors import InputError
from ggt.game import idle
from ggt.game.game import Game
from ggt.game.script import COMMENT, WAIT, ends_waiting, run_line
from ggt.rules.moves import PASS, Move, quoted
from ggt.rules.terms import Verb
from ggt.text.catalogue import _
from ggt.text.rulebook import IllegalMove

Script = tuple[str, ...]


class Position:
    """A game after one more move than its `parent`. The first of its `children` is the main one."""

    def __init__(self, game: Game, parent: "Position | None" = None) -> None:
        #: It is never changed.
        self.game, self.parent = game, parent
        self.children: list[Position] = []
        #: On the move that led here, by the seat of whoever wrote each. None is the referee.
        self.comments: dict[int | None, str] = {}
        #: How likely that move was, if it was chance's and a search has worked it out.
        self.chance: Fraction | None = None
        self.depth: int = parent.depth + 1 if parent else 0

    @property
    def move(self) -> Move | None:
        """The move that led here."""
        return self.game.latest.move if self.parent else None

    @property
    def idle(self) -> bool:
        """Whether the move was a pass by a seat that could do nothing else."""
        return self.move == PASS and bool(self.parent and idle.forced_pass(self.parent.game))

    def child(self, move: Move) -> "Position | None":
        """Where a move leads, if it has been played. Its card must have the same title too."""
        for child in self.children:
            card = child.move and child.move.card
            if child.move == move and not (
                card and move.card and card.printing != move.card.printing
            ):
                return child
        return None

    def after(self, *moves: Move) -> "Position":
        """Where some moves lead. Those that are new here begin a variation."""
        position = self
        for move in moves:
            if (child := position.child(move)) is None:
                game = position.game.copy()
                game.push(move)
                position.children.append(child := Position(game, position))
            position = child
        return position

    def after_chance(self, moves: Sequence[Move], chance: Fraction | None) -> "Position":
        """The same for moves that had a chance, which is noted where their blind picks end."""
        fixing = sum(move.verb == Verb.BLIND for move in moves) or 1
        fallen = self.after(*moves[:fixing])
        fallen.chance = chance or fallen.chance
        return fallen.after(*moves[fixing:])

    def reach(self, game: Game) -> "Position":
        """The position of a game that went on from this very one, or from a copy of it."""
        moves, entry = [], game.latest
        while entry is not self.game.latest:
            assert entry.move and entry.previous
            moves.append(entry.move)
            entry = entry.previous
        return self.after(*reversed(moves))

    def path(self) -> list["Position"]:
        """Every position from the root to this one."""
        path = [self]
        while parent := path[-1].parent:
            path.append(parent)
        return path[::-1]

    def walk(self) -> Iterator["Position"]:
        """This position and all after it, each line to its end before the next."""
        waiting = [self]
        while waiting:
            yield (position := waiting.pop())
            waiting += reversed(position.children)

    def ends(self) -> list["Position"]:
        """The last position of each line through this one, the main line first."""
        return [position for position in self.walk() if not position.children]

    def main_line(self) -> list["Position"]:
        """This position, and those of the main line from it."""
        line = [self]
        while line[-1].children:
            line.append(line[-1].children[0])
        return line

    def promote(self) -> None:
        """Make the line through here the main one."""
        for position in self.path():
            if position.parent:
                position.parent.children.sort(key=lambda child: child is not position)

    def branch(self) -> "Position":
        """The first position of its line that no other line has, or else the root."""
        position = self
        while position.parent and len(position.parent.children) == 1:
            position = position.parent
        return position

    def delete(self) -> None:
        """Take this position, and all after it, out of the tree."""
        assert self.parent
        self.parent.children.remove(self)


def tree_of(game: Game) -> Position:
    """A game's position, in a tree that has its history and any other lines that it came with."""
    root = Position(game.beginning())
    for end, rest, _refusal in grow(root, game.scripts):
        keep_as_comment(end, rest)
    return root.after(*game.history())


# Reading scripts.


class Played(NamedTuple):
    """Where a script led, its lines that are left over, and why the first of those was refused."""

    end: Position
    rest: Script = ()
    refusal: IllegalMove | None = None


def grow(root: Position, scripts: Iterable[Sequence[str]], most: float = inf) -> list[Played]:
    """Add each script's line to a tree. More than `most` events in all is an `InputError`."""
    known: dict[tuple[Position, str], Position] = {}
    events = 0

    def step(position: Position, line: str) -> Position:
        nonlocal events
        if comment := COMMENT.fullmatch(line):
            position.comments[int(comment[1]) - 1 if comment[1] else None] = comment[2]
            return position
        if (position, line) not in known:
            run_line(game := position.game.copy(), line)
            known[position, line] = later = position.reach(game)
            events += sum(len(passed.game.latest.events) for passed in _between(position, later))
            if events > most:
                raise InputError(_("These moves make more than {most} events.").format(most=most))
        return known[position, line]

    def play(lines: Sequence[str]) -> Played:
        position = root
        for number, line in enumerate(lines):
            try:
                position = step(position, line)
            except IllegalMove as refusal:
                return Played(position, tuple(lines[number:]), refusal)
        game = position.game.copy()
        game.play_until(idle.unwritten if lines and not ends_waiting(lines) else idle.forced_pass)
        return Played(position.reach(game))

    return [play(lines) for lines in scripts]


def _between(earlier: Position, later: Position) -> Iterator[Position]:
    while later is not earlier and later.parent:
        yield later
        later = later.parent


def keep_as_comment(position: Position, lines: Sequence[str]) -> None:
    """Keep the lines of a script that cannot be played from here, if any, so that none is lost."""
    if moves := "; ".join(line for line in lines if line != WAIT):
        told = _("These moves no longer fit: {moves}").format(moves=moves)
        position.comments[None] = f"{position.comments.get(None, '')} {told}".strip()


# Writing them.


def scripts_of(root: Position) -> tuple[Script, ...]:
    """The script of each line, the main one first."""
    return tuple(map(script_to, root.ends()))


def is_plain(root: Position) -> bool:
    """Whether a tree is one line with no comment, which a game's history says by itself."""
    return not any(position.comments or position.children[1:] for position in root.walk())


def script_to(end: Position) -> Script:
    """A script that ends just at a position, even if someone may still react.

    A declined reaction goes unsaid, unless a script would play its next line there instead.
    """
    lines: list[str] = []
    declined: list[Position] = []

    def say(passes: Iterable[Position]) -> None:
        lines.extend(line for passed in passes for line in (WAIT, _line(passed)))
        declined.clear()

    for position in end.path():
        move, seat = position.move, position.game.latest.seat
        if move == PASS:
            declined += [] if position.idle else [position]
        elif move and move.verb in (Verb.BLIND, Verb.REFEREE):
            say(declined)
            lines.append(str(move))
        elif move:
            own = (passed for passed in declined if passed.game.latest.seat == seat)
            early = [
                passed for passed in own if passed.parent and move in passed.parent.game.moves()
            ]
            say(declined[: declined.index(early[-1]) + 1] if early else ())
            lines.append(_line(position))
        if position.comments:
            say(declined)
            lines += [WAIT] * position.idle
        for author, words in position.comments.items():
            lines.append(f"#{'' if author is None else author + 1} {words}")
    if not end.game.resting:
        say(declined)
        lines.append(WAIT)
    return tuple(lines)


def _line(position: Position) -> str:
    game = position.game
    return f"{quoted(game.players[game.latest.seat or 0])}: {game.latest.text}"


def script_of(game: Game) -> Script:
    """The script of a game's history alone."""
    return script_to(Position(game.beginning()).after(*game.history()))
