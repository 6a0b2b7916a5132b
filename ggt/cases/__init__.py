"""Scenarios at work: checking them, the casebook, and exercises."""
