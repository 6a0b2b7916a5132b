"""Thin widget shells over the rest of the library."""
