"""Playing a list of moves in which nobody has to write "pass".

Besides moves, a script knows these lines:

- ``open all`` opens the rest of the Mesa, and ``open Death Kurt`` has that card come up next.
- ``until Bia's turn``, ``until the Mesa`` and ``until round 3`` play idle turns up to there.
- ``blind red`` has the next blind pick take that card.
- ``# words`` is a comment on the move before it, and ``#2 words`` is one by the second seat.
- ``referee: Lupa to Caio`` makes a change by hand, once nobody is left to react.
- ``wait`` stops at the next real reaction instead of declining it.
"""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ggt.errors import InputError
from ggt.game import idle
from ggt.rules import engine, referee
from ggt.rules.mesa import OPEN, fixed_openings
from ggt.rules.moves import Move
from ggt.rules.position import all_cards
from ggt.rules.terms import Decision, Verb
from ggt.text.catalogue import _
from ggt.text.names import fold, short
from ggt.text.narration import Log, waiting_text
from ggt.text.notation import NUMBERED_MOVE, VERBS, nth_twin, player_named, read_move
from ggt.text.referee_words import said_by_referee
from ggt.text.rulebook import IllegalMove, Rule

if TYPE_CHECKING:
    from ggt.game.game import Game


MOST_IDLE_MOVES = 2000

WAIT = "wait"
COMMENT = re.compile(r"#([1-6]?) (.*)", re.DOTALL)
_WAIT = (WAIT, "esperar", "espera")
_OPEN_ALL = ("open all", "abrir todas", "abrir tudo")
_UNTIL = re.compile(r"(?:until|ate) (.+)")
_ROUND = re.compile(r"(?:round|a rodada|rodada) ([0-9]{1,6})")
_TURN = re.compile(r"(.+)'s turn|a vez de (.+)")


def run_script(game: "Game", lines: Sequence[Move | str]) -> Log:
    """Play the lines, and return what happened. A refused line leaves the game half played."""
    before = game.latest
    for number, line in enumerate(lines):
        if game.box.deck.answers_cards and _is_answered(game, lines[number : number + 3]):
            game.push(referee.HOLD)
        run_line(game, line)
    if not ends_waiting(lines):
        game.play_until(idle.unwritten)

    logs, entry = [], game.latest
    while entry is not before and entry.previous:
        logs.append(entry.events)
        entry = entry.previous
    return game.log_of(event for log in reversed(logs) for event in log)


def _is_answered(game: "Game", lines: Sequence[Move | str]) -> bool:
    """Whether some lines can be played only if the first card among them waits for answers."""

    def fit(*first: Move) -> bool:
        trial = game.copy()
        try:
            for line in (*first, *lines):
                run_line(trial, line)
        except IllegalMove:
            return False
        return True

    return not fit() and fit(referee.HOLD)


def is_wait(line: Move | str) -> bool:
    """Whether a line says to stop at a reaction."""
    return isinstance(line, str) and fold(line[:500]) in _WAIT


def is_comment(line: Move | str) -> bool:
    """Whether a line is only words."""
    return isinstance(line, str) and bool(COMMENT.match(line))


def ends_waiting(lines: Sequence[Move | str]) -> bool:
    """Whether a script stops at a reaction, and does not decline what is left."""
    return is_wait(next((line for line in reversed(lines) if not is_comment(line)), ""))


def move_spelled(game: "Game", text: str) -> Move | None:
    """The move that a history wrote as this text, if it can be pushed now."""
    if text.startswith(f"{Verb.REFEREE}:"):
        return None if game.why_not(text) else game.resolve(text)
    numbered = NUMBERED_MOVE.fullmatch(text)
    spelled, number = numbered.groups() if numbered else (text, "1")
    moves = [*game.moves(), *_fixing_chance(game, spelled.startswith(Verb.BLIND))]
    found = next((move for move in moves if str(move) == spelled), None)
    return found and nth_twin(found, int(number), game.state)


def run_line(game: "Game", line: Move | str) -> None:
    """Play one line of a script."""
    if is_comment(line):
        return
    words = fold(line[:500]) if isinstance(line, str) else ""
    until = _UNTIL.fullmatch(words)
    if is_wait(line):
        game.skip_passes()
    elif words in _OPEN_ALL:
        _open_all(game, line)
    elif until and (arrived := _destination(game, until[1])):
        _idle(game, line, arrived)
    else:
        _play(game, line)


def _play(game: "Game", line: Move | str) -> None:
    """Play a line at the first decision where it is legal, with what goes without saying first."""
    found: list[Move] = []
    refusals: list[tuple[int, IllegalMove]] = []
    by_hand = said_by_referee(str(line)) is not None

    def settled(game: "Game") -> bool:
        try:
            found.append(_fixed_chance(game, line) or game.resolve(line))
        except IllegalMove as refusal:
            refusals.append((_relevance(game, line), refusal))
            # What a referee's line names may be there only once the reactions are over.
            return refusal.rule.name == "move.unclear" and not by_hand
        return True

    def passing(game: "Game") -> Move | None:
        """A referee's line is about the side that is being applied, if one is."""
        return None if by_hand and game.decision == Decision.BY_HAND else idle.unwritten(game)

    game.play_until(passing, settled)
    if not found:  # the last of the refusals that come nearest to what the line meant
        raise max(reversed(refusals), key=lambda pair: pair[0])[1]
    game.push(found[0])


def _meanings(game: "Game", line: Move | str) -> tuple[int | None, list[Move]]:
    """The seat that a line names, if it names one, and the moves that it could stand for."""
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
    if not moves or len([other for move in moves for other in menu.completions(move)]) > 1:
        return 2 if seat in (None, game.to_move) else 0
    if seat not in (None, game.to_move):
        return 0
    forbidden = engine.refusals(game.state).against(moves[0])
    return 0 if not forbidden else 1 if game.resting else 2


def _fixing_chance(game: "Game", blind: bool) -> list[Move]:
    """The moves that name a `blind` pick, or else those that name the next Mesa card."""
    s = game.state
    return [Move(Verb.BLIND, card) for card in all_cards(s)] if blind else fixed_openings(s)


def _fixed_chance(game: "Game", line: Move | str) -> Move | None:
    """The move by which a line fixes chance, if the card that it names is there."""
    verb = line.verb if isinstance(line, Move) else VERBS.get(fold(str(line)[:50]).split(" ")[0])
    if game.over or not (options := _fixing_chance(game, verb == Verb.BLIND)):
        return None
    seat, moves = _meanings(game, line)
    return next((move for move in moves if move in options and seat in (None, game.to_move)), None)


def _open_all(game: "Game", line: Move | str) -> None:
    _play(game, OPEN)
    round_ = game.round
    _idle(game, line, lambda game: game.round != round_ or game.state.turn is not None)


def _destination(game: "Game", place: str) -> Callable[["Game"], bool] | None:
    """The test for having arrived where an ``until`` line leads."""
    s = game.state
    if place in ("the mesa", "a mesa"):
        return lambda game: s.turn is None
    if found := _ROUND.fullmatch(place):
        return lambda game: s.round >= int(found[1])
    if (turn := _TURN.fullmatch(place)) and (player := player_named(turn[1] or turn[2], s)):
        return lambda game: s.turn is not None and s.turn.seat == player.seat
    return None


def _idle(game: "Game", line: Move | str, arrived: Callable[["Game"], bool]) -> None:
    """Play harmless moves until the game has `arrived`, or else refuse the line."""
    game.play_until(idle.harmless, arrived, MOST_IDLE_MOVES)
    if game.over or arrived(game):
        return
    if idle.harmless(game):
        message = _("{line} is not reached within {most} moves.")
    else:
        message = _("{line} stops at a decision that needs a line of its own: {decision}")
    decision = waiting_text(game.view().waiting[0])
    text = message.format(line=short(line), most=MOST_IDLE_MOVES, decision=decision)
    raise IllegalMove(text, Rule("move.unclear"))
