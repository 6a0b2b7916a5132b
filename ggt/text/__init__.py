"""Cards, moves, events and rules as words, read and written in English and Portuguese."""
