"""Boxes, scenarios, saved games, links and the reader's store. No file is ever executed."""
