"""Decks, scenarios and saved games, read and written. No file is ever executed."""
