"""Bots, simulation, the odds of the Mesa and the interaction graph."""
