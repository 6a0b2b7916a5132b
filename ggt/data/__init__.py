"""The deck, the rulebook, the cases, the lessons' positions, the art and the translations."""

from pathlib import Path

DATA = Path(__file__).resolve().parent
