"""Measuring the game: simulation, the large runs that ship, a little statistics, and charts."""

from ggt.shown import on_first_use

__all__, __getattr__, __dir__ = on_first_use(
    __name__,
    {
        "charts": "curves grid intervals",
        "estimates": "average chance_of_set difference",
        "forms": "Form progress_bar uploaded_deck",
        "large_runs": "honest shipped",
        "results": "pooled",
        "sweeps": "sweep",
    },
)
