"""Everything that can be clicked, in plain Python: a screen renders HTML and handles an event.

A host carries the HTML to `data/screens/screen.js`, and its events back. See docs/architecture.md.
"""
