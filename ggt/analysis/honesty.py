"""Any bot with its bluffs taken away, to measure what they are worth."""

from dataclasses import replace

from ggt.analysis.bots.players import BOTS, Bot
from ggt.analysis.bots.playing import check_bot
from ggt.rules.moves import Move
from ggt.rules.terms import Verb
from ggt.rules.view import View


def honest(bot: Bot) -> Bot:
    """The same bot, never offered a claim to a teen that it does not hold."""
    check_bot(bot)

    def without_bluffs(view: View) -> Move:
        assert view.seat is not None
        mine = [it.name for it in view.players[view.seat].characters if it]
        moves = tuple(move for move in view.moves if move.verb != Verb.CLAIM or move.word in mine)
        return bot(replace(view, moves=moves or view.moves))

    without_bluffs.__name__ = f"honest_{getattr(bot, '__name__', 'bot')}"
    return without_bluffs


#: Each of our bots by name, and its honest twin.
NAMED_BOTS = BOTS | {f"honest_{name}": honest(bot) for name, bot in BOTS.items()}
