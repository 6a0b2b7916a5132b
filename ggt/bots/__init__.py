"""Bots, their advice, and playing against them. A bot is a function from a view to a move."""

from ggt.shown import on_first_use

__all__, __getattr__, __dir__ = on_first_use(
    __name__, {"players": "play_out random sensible thinking"}
)
