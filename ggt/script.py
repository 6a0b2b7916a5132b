"""Playing a list of moves in which nobody has to write "pass".

Besides moves, a script knows these lines:

- ``open all`` opens the rest of the Mesa, and ``open Death Kurt`` has that card come up next.
- ``until Bia's turn``, ``until the Mesa`` and ``until round 3`` play idle turns up to there.
- ``wait`` stops at the next real reaction instead of declining it.
"""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ggt.errors import IllegalMove, InputError
from ggt.rules.cards import BLANK, MESA_TIMINGS, Face
from ggt.rules.hooks import converters
from ggt.rules.mesa import OPEN, Opening
from ggt.rules.moves import PASS, Move
from ggt.rules.turn import DRAW, END
from ggt.words.catalogue import _
from ggt.words.names import fold, short
from ggt.words.narration import Log
from ggt.words.notation import player_named, read_move
from ggt.words.prompts import waiting_text
from ggt.words.rulebook import Rule

if TYPE_CHECKING:
    from ggt.game import Game

MOST_IDLE_MOVES = 2000

_WAIT = ("wait", "esperar", "espera")
_OPEN_ALL = ("open all", "abrir todas", "abrir tudo")
_UNTIL = re.compile(r"(?:until|ate) (.+)")
_ROUND = re.compile(r"(?:round|a rodada|rodada) ([0-9]{1,6})")
_TURN = re.compile(r"(.+)'s turn|a vez de (.+)")


def run_script(game: "Game", lines: Sequence[Move | str]) -> Log:
    """Play the lines, and return what happened. A refused line leaves the game half played."""
    before = game.latest
    waits = bool(lines) and isinstance(lines[-1], str) and fold(lines[-1]) in _WAIT
    for line in lines:
        _run_line(game, line)
    if not waits:
        while move := _unwritten(game):
            game.push(move)

    logs, entry = [], game.latest
    while entry is not before and entry.previous:
        logs.append(entry.events)
        entry = entry.previous
    return Log(event for log in reversed(logs) for event in log)


def _unwritten(game: "Game") -> Move | None:
    """The move that goes without saying: declining a reaction, or the only way out of a step."""
    if game.over or game.state.stack[-1].resting:
        return None
    moves = game.menu().moves
    return PASS if PASS in moves else moves[0] if len(moves) == 1 else None


def _run_line(game: "Game", line: Move | str) -> None:
    words = fold(line[:500]) if isinstance(line, str) else ""
    until = _UNTIL.fullmatch(words)
    if words in _WAIT:
        game.skip_passes()
    elif words in _OPEN_ALL:
        _open_all(game, line)
    elif until and (arrived := _destination(game, until[1])):
        _idle(game, line, arrived)
    else:
        _play(game, line)


def _play(game: "Game", line: Move | str) -> None:
    """Play a line at the first decision where it is legal, with what goes without saying first."""
    refusals = []
    while True:
        try:
            game.push(_fixed_opening(game, line) or game.resolve(line))
        except IllegalMove as refusal:
            refusals.append((_relevance(game, line), refusal))
        else:
            return
        move = _unwritten(game)
        if move is None or refusals[-1][1].rule.name == "move.unclear":
            # The last of the refusals that come nearest to what the line meant.
            raise max(reversed(refusals), key=lambda pair: pair[0])[1]
        game.push(move)


def _meanings(game: "Game", line: Move | str) -> tuple[int | None, list[Move]]:
    if isinstance(line, Move):
        return None, [line]
    try:
        seat, meanings = read_move(str(line), game.state, game.menu())
    except InputError:
        return None, []
    return seat, [move for group in meanings for move in group]


def _relevance(game: "Game", line: Move | str) -> int:
    """2 if this decision is the one that a refused line is about, 1 if it may be, else 0."""
    seat, moves = _meanings(game, line)
    menu = game.menu()
    if not moves or len([it for move in moves for it in menu.completions(move)]) > 1:
        return 2 if seat in (None, game.to_move) else 0
    if seat not in (None, game.to_move):
        return 0
    resting = not game.over and game.state.stack[-1].resting
    return 0 if menu.bar(moves[0]) is None else 1 if resting else 2


def _fixed_opening(game: "Game", line: Move | str) -> Move | None:
    """The move that opens the card that the line names, if that card is on the Mesa."""
    if game.over or not isinstance(game.state.stack[-1], Opening):
        return None
    seat, moves = _meanings(game, line)
    on_mesa = [Move("open", face.card, face.end) for face in game.state.mesa]
    named = (move for move in moves if move in on_mesa and seat in (None, game.to_move))
    return next(named, None)


def _open_all(game: "Game", line: Move | str) -> None:
    _play(game, OPEN)
    round_ = game.round
    _idle(game, line, lambda: game.round != round_ or game.state.turn is not None)


def _destination(game: "Game", place: str) -> Callable[[], bool] | None:
    """The test for having arrived where an ``until`` line leads."""
    s = game.state
    if place in ("the mesa", "a mesa"):
        return lambda: s.turn is None
    if found := _ROUND.fullmatch(place):
        return lambda: s.round >= int(found[1])
    if (turn := _TURN.fullmatch(place)) and (player := player_named(turn[1] or turn[2], s)):
        return lambda: s.turn is not None and s.turn.seat == player.seat
    return None


def _idle(game: "Game", line: Move | str, arrived: Callable[[], bool]) -> None:
    for _step in range(MOST_IDLE_MOVES):
        if game.over or arrived():
            return
        move = _unwritten(game) or _idle_move(game)
        if move is None:
            message = _("{line} stops at a decision that needs a line of its own: {decision}")
            decision = waiting_text(game.view().waiting[0])
            text = message.format(line=short(line), decision=decision)
            raise IllegalMove(text, Rule("move.unclear"))
        game.push(move)
    message = _("{line} is not reached within {most} moves.")
    raise IllegalMove(message.format(line=short(line), most=MOST_IDLE_MOVES), Rule("move.unclear"))


def _idle_move(game: "Game") -> Move | None:
    """A move that changes as little as it can. Blanks are spent before the cards that matter."""
    s, moves = game.state, game.menu().moves
    if not s.stack[-1].resting:
        return None
    wanted = [OPEN, END, Move("place", BLANK, 0)]
    if s.pile[:1] == [BLANK]:
        wanted.append(DRAW)
    for move in moves:
        if move.verb == "place" and move.card:
            face = Face(move.card, move.end or 0)
            acts = face.side.timing in MESA_TIMINGS and face.side.effect != "blank"
            if move.card.clue or not (acts or list(converters(s, face))):
                wanted.append(move)
    return next((move for move in wanted if move in moves), None)
