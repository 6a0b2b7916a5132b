"""Letting bots play a game to its end."""

from collections.abc import Mapping
from functools import partial

from ggt.analysis.bots.players import Bot, random, sensible
from ggt.errors import InputError
from ggt.game.game import Game, check_game
from ggt.rules.moves import Move
from ggt.rules.view import view
from ggt.words.catalogue import _
from ggt.words.names import short

#: The rules set no limit, so bots stop after this round, and the game counts as unfinished.
MOST_ROUNDS = 40


def check_bot(bot: object) -> None:
    """Refuse something that cannot be a bot."""
    if not callable(bot):
        message = _("A bot is a function from a view to a move, such as {example}, not {value}.")
        raise InputError(message.format(example="ggt.bots.sensible", value=short(repr(bot))))


def seated(game: Game, teen_bot: Bot, monster_bot: Bot) -> Mapping[int, Bot]:
    """The bot of each seat, by the side that the deal gave it."""
    check_bot(teen_bot)
    check_bot(monster_bot)
    seats = range(len(game.players))
    return {seat: monster_bot if (seat in game.state.monster_seats) else teen_bot for seat in seats}


def play_out(game: Game, *, teen_bot: Bot = sensible, monster_bot: Bot = sensible) -> Game:
    """A copy of the game, played by bots until it is over or 40 more rounds have gone by.

    A bot is asked only when it has two moves or more, and sees only its own seat's view.
    """
    check_game(game)
    game = game.copy()
    bots = seated(game, teen_bot, monster_bot)
    last_round = game.round + MOST_ROUNDS - 1
    game.play_until(partial(bot_move, bots), lambda game: game.round > last_round)
    return game


def bot_move(bots: Mapping[int, Bot], game: Game) -> Move | None:
    """The only move if there is one, or else that of the deciding seat's bot, if it has one."""
    seat, moves = game.to_move, game.menu().moves
    if len(moves) == 1:
        return moves[0]
    if seat is None or seat not in bots:
        return None
    bot = bots[seat]
    move = bot(view(game.state, seat, tuple(moves), knowing=bot not in (sensible, random)))
    return game.resolve(move) if move is None else move  # a bot may not leave off
