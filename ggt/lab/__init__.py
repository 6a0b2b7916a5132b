"""The lab: look a rule up, or ask "what if?" about any position."""

from ggt.shown import on_first_use

__all__, __getattr__, __dir__ = on_first_use(
    __name__,
    {
        "bench": "Bench",
        "finding": "find",
        "readings": "compare",
        "search_screens": "cases reference search_box",
    },
)
