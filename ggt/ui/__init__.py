"""What every room's pages share: screens and controls, cards, and the table.

A screen renders HTML and handles an event in plain Python. It knows nothing of Jupyter.
"""
