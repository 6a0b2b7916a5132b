"""Bots. A bot is one function, ``bot(view) -> move``, that sees nothing but one seat's view."""

from ggt.analysis.bots.players import random, sensible, thinking
from ggt.analysis.bots.playing import play_out

__all__ = ["play_out", "random", "sensible", "thinking"]
