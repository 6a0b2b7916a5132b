"""`ggt.table`, `ggt.play` and `ggt.exercise`."""

from collections.abc import Mapping
from typing import Any

from ggt.analysis.bots import matches
from ggt.analysis.bots.players import Bot, sensible
from ggt.analysis.bots.playing import check_bot
from ggt.cases.exercises import Source, load_exercise
from ggt.errors import InputError
from ggt.files.decks import DeckSource, box_of
from ggt.game.game import Game, check_game
from ggt.screens.course.exercises import screen_of
from ggt.screens.play.form import DealForm, role_of
from ggt.screens.play.play import Play
from ggt.screens.table.kept import KeptTable
from ggt.screens.table.table import Table, policy_of
from ggt.screens.table.timeline import At
from ggt.widgets.host import Panel
from ggt.words.catalogue import _
from ggt.words.names import seat_of, short


def table(
    game: Game,
    seat: int | str | None = None,
    *,
    at: At = None,
    bots: Mapping[int, Bot] | Mapping[str, Bot] | None = None,
    remember: str | None = None,
) -> Panel:
    """Put a copy of a game on a table that can be clicked.

    Args:
        game: The game. Its history is the line that Back and Forward step along.
        seat: The player, by name or number, whose eyes are used. Left out, the referee's.
        at: Where to open: after that many steps, at the "setup" or, left out, at the end.
        bots: For each seat that plays itself, a function from its view to its move. The table
            then stays with `seat` until the game is over.
        remember: A name under which the game is kept, to come back after a reload.
    """
    check_game(game)
    if not isinstance(bots, Mapping | None) or not all(map(callable, (bots or {}).values())):
        message = _("bots maps each seat to a function from a view to a move, not {value}.")
        raise InputError(message.format(value=short(bots)))
    if not isinstance(remember, str | None):
        raise InputError(_("remember is a name, not {value}.").format(value=short(remember)))
    players = {seat_of(who, game.players): policy_of(bot) for who, bot in (bots or {}).items()}
    viewer = None if seat is None else seat_of(seat, game.players)
    shown = Table(game, viewer, at, players, by_hand=not players)
    return Panel(shown if remember is None else KeptTable(shown, game, at, remember))


def play(
    players: int = 4,
    role: str = matches.TEEN,
    *,
    double: bool = False,
    seed: int | None = None,
    deck: DeckSource = None,
    rulings: Mapping[str, str] | None = None,
    bot: Bot = sensible,
) -> Panel:
    """Take one seat against bots. The table, the role, the deck and the bots can be changed there.

    Args:
        players: How many play, you included.
        role: "teen", "monster", "either", or the name of a monster. The "referee" has no bots:
            they play every seat, and apply the cards that are played by hand.
        double: Play Assombro em Dobro: six players and two monsters.
        seed: The first deal. Left out, it is random, as each later deal is.
        deck: As for `new_game`.
        rulings: As for `new_game`.
        bot: The function that plays every other seat: one of `ggt.bots`, or your own.
    """
    check_bot(bot)
    box = box_of(deck)
    return Panel(Play(DealForm(players, role_of(role, box), double, box, bot), seed, rulings))


def exercise(source: Source = None, /, **keys: Any) -> Panel:
    """A position, a question and a goal, which the engine marks.

    Args:
        source: The id of one of the course's exercises, or your own as TOML text, as the path of
            a file or as a dict. docs/exercises.md describes the format.
        **keys: Keys of that format, which add to those of the source or replace them.
    """
    return Panel(screen_of(load_exercise(source, **keys)))
