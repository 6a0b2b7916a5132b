"""Letting bots play a game to its end."""

from collections.abc import Mapping

from ggt.analysis.bots.players import Bot, sensible
from ggt.errors import InputError
from ggt.game import Game
from ggt.words.catalogue import _
from ggt.words.names import short

#: The rules set no limit, so bots stop after this round, and the game counts as unfinished.
MOST_ROUNDS = 40
#: Far more moves than a round has, unless a bot keeps repeating one that is free.
MOST_MOVES_IN_A_ROUND = 500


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
    return {seat: monster_bot if game.state.is_monster(seat) else teen_bot for seat in seats}


def play_out(game: Game, *, teen_bot: Bot = sensible, monster_bot: Bot = sensible) -> Game:
    """A copy of the game, played by bots until it is over or 40 more rounds have gone by.

    A bot is asked only when it has two moves or more, and sees only its own seat's view.
    """
    game = game.copy()
    bots = seated(game, teen_bot, monster_bot)
    last_round = game.round + MOST_ROUNDS - 1
    for _step in range(MOST_ROUNDS * MOST_MOVES_IN_A_ROUND):
        seat = game.to_move
        if seat is None or game.round > last_round:
            break
        moves = game.menu().moves
        if len(moves) == 1:
            game.push(moves[0])
        else:
            game.play(bots[seat](game.view(seat)))
    return game
