"""Your box: tap it in or type it into a workbook, check it, and choose it for the rest of ggt."""

from ggt.shown import on_first_use

__all__, __getattr__, __dir__ = on_first_use(__name__, {"chooser_screen": "chooser"})
