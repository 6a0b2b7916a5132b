"""Moves, events, cards and rules as words, in English and Portuguese."""
