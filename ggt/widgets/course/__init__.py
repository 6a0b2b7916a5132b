"""Widgets for writing lessons, beside `ggt.table` and `ggt.exercise`."""

from ggt.widgets.course.arranging import arrange
from ggt.widgets.course.picking import pick
from ggt.widgets.course.scoring import exam

__all__ = ["arrange", "exam", "pick"]
