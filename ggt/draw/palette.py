"""The colours of graphs and charts. The table's are in ``data/screens/table.css``."""

# Grounds.
CHALK = "#fffaf0"
PAPER = "#f6ecd6"
PAPER_SHADE = "#e2d3b4"
FELT_EDGE = "#140e29"
FELT_RAISED = "#352863"
CARD_BACK = "#4a2f8c"
CHARACTER_BACK = "#12474f"

# Text and lines on the light grounds.
INK = "#1d1433"
INK_SOFT = "#5a5175"
