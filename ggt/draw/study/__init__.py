"""Measuring the game: the shipped large runs, a little statistics, and charts for both."""

from ggt.analysis.estimates import average, difference
from ggt.analysis.exact import chance_of_set
from ggt.analysis.honesty import honest
from ggt.analysis.large_runs import shipped
from ggt.analysis.results import pooled
from ggt.analysis.sweeps import sweep
from ggt.draw.study.charts import curves, grid, intervals
from ggt.draw.study.forms import Form, uploaded_deck
from ggt.draw.study.progress import progress_bar

__all__ = [
    "Form",
    "average",
    "chance_of_set",
    "curves",
    "difference",
    "grid",
    "honest",
    "intervals",
    "pooled",
    "progress_bar",
    "shipped",
    "sweep",
    "uploaded_deck",
]
