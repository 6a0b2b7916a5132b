"""The moves that go with the editor's position, as the lines of a script."""

import re
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from ggt.analysis.compare import Story, lines_to, story_of
from ggt.analysis.odds.policy import Policy
from ggt.errors import InputError
from ggt.game import Game
from ggt.game.script import WAIT, is_wait
from ggt.rules.moves import PASS, quoted
from ggt.rules.state import State
from ggt.rules.terms import Decision
from ggt.screens.lab import draft
from ggt.words.catalogue import _
from ggt.words.rulebook import IllegalMove


class Played(NamedTuple):
    """A game after as many lines as are legal, those that are left, and why they are."""

    game: Game
    rest: tuple[str, ...] = ()
    refusal: IllegalMove | None = None


def played(start: State, lines: Sequence[str], title: str = "", most: float = inf) -> Played:
    """Play lines as far as they go. Those that make more than the `most` events are refused."""
    game, events = Game(start, title=title), 0
    game.skip_passes()
    for number, line in enumerate(lines):
        try:
            events += len(game.script(line, WAIT))
        except IllegalMove as refusal:
            return Played(game, tuple(lines[number:]), refusal)
        if events > most:
            raise InputError(_("These moves make more than {most} events.").format(most=most))
    if lines and not is_wait(lines[-1]):
        game.script()
    return Played(game)


def story(start: State, lines: Sequence[str]) -> Story:
    """A position and its moves, to be compared. A Mesa that waits is opened, as by the odds."""
    start, lines = start.copy(), _settled(lines)
    if start.mesa and not lines:
        draft.set_turn(start, None)
    game, rest, _refusal = played(start.copy(), lines)
    if game.decision == Decision.OPENING and not rest:
        round_ = game.round
        game.play_until(Policy().choose, lambda game: game.round != round_)
        lines = story_of(game).lines
    return Story(start, lines)


def _settled(lines: Sequence[str]) -> tuple[str, ...]:
    """The lines without those at their end that only stop at a reaction."""
    kept = list(lines)
    while kept and (is_wait(kept[-1]) or kept[-1].endswith(f": {PASS}")):
        kept.pop()
    return tuple(kept)


def retold(game: Game, seat: int, name: str) -> tuple[str, ...]:
    """The lines of a game in which one player has another name."""
    start = game.start.copy()
    draft.rename(start, seat, name)
    again = Game(start)
    for move in game.history():
        targets = (it._replace(player=again.players[it.seat]) for it in move.targets)
        again.push(move._replace(targets=tuple(targets)))
    return lines_to(again)


def respelled(lines: Sequence[str], old: Sequence[str], new: Sequence[str]) -> tuple[str, ...]:
    """Lines that cannot be played now, and so are not understood, with the players' new names."""
    names = {
        form.lower(): quoted(name)
        for was, name in zip(old, new, strict=True)
        for form in (was, quoted(was))
    }
    forms = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{forms})(?!\w)", re.IGNORECASE)
    return tuple(pattern.sub(lambda it: names.get(it[0].lower(), it[0]), line) for line in lines)
