"""A game: dealing it, playing it by moves, scripts or policies, and saving it."""

from ggt.game.dealing import new_game
from ggt.game.game import Game

__all__ = ["Game", "new_game"]
