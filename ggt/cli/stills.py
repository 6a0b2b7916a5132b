"""A saved notebook keeps a widget's still picture, not the widget.

A widget lives in its kernel. Saved with the notebook, it shows "model not found" the next day.
"""

from collections.abc import MutableMapping
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def keep_stills(notebook: MutableMapping[str, Any]) -> None:
    """Remove the live widgets from a notebook's outputs, leaving their other forms."""
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
            output.get("metadata", {}).pop(WIDGET_VIEW, None)
