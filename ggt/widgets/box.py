"""Your box: type it into a workbook, check it, and choose it for the rest of ggt."""

from ggt.screens.box import BoxChooser
from ggt.widgets.host import Panel

__all__ = ["chooser"]


def chooser() -> Panel:
    """Download the workbook, upload it, see each card as it was understood, and choose the box."""
    return Panel(BoxChooser())
