"""The game's colours and type: a few bright inks on warm paper, over a table at night.

A picture paints its own ground (``FELT`` or ``PAPER``), so it reads the same on a
light page and on a dark one. Each group below says which ground it is meant for.
"""

from typing import Final

# Grounds.
FELT: Final = "#241a45"
FELT_EDGE: Final = "#140e29"
FELT_RAISED: Final = "#352863"  # a seat's mat, a panel
PAPER: Final = "#f6ecd6"
PAPER_SHADE: Final = "#e2d3b4"  # the end of a card that does not count
BLANK_CARD: Final = "#a9a0c4"  # a stand-in, which should not catch the eye
BAIZE: Final = "#1b4a4a"  # the table itself
RIM: Final = "#7a4a2b"
CARD_BACK: Final = "#4a2f8c"
CHARACTER_BACK: Final = "#12474f"

# Text and lines on paper.
INK: Final = "#1d1433"
INK_SOFT: Final = "#5a5175"

# Text and lines on the felt.
CHALK: Final = "#fffaf0"
CHALK_SOFT: Final = "#bdb5dc"

# Signals on the felt.
LIT: Final = "#ffc933"  # what may be clicked
CHANGED: Final = "#5fe3d0"  # what the last step changed
DANGER: Final = "#ff8095"  # death, Terror, a refused move

# Accents, dark enough to be text on paper or a band under CHALK text.
TIMING: Final = {
    "normal": "#4a2f8c",
    "death": "#b3213f",
    "bomb": "#a34408",
    "visible": "#0b6e66",
    "quick": "#7d5f00",
    "accusatory": "#ad2470",
}
CLUE: Final = {
    "red": "#bf2230",
    "green": "#1c733f",
    "blue": "#2459c4",
    "joker": "#5a5175",
}

# Font stacks. Names are in single quotes, to fit in a double-quoted attribute.
FONT: Final = "Verdana, 'DejaVu Sans', Arial, sans-serif"
CARD_FONT: Final = "Arial, Helvetica, Liberation Sans, sans-serif"
TITLE_FONT: Final = "Georgia, 'Times New Roman', 'Liberation Serif', serif"
