"""Chances as percentages."""

from fractions import Fraction

from ggt.ui.prose import percent


def test_only_an_exact_chance_passes_for_impossible_or_for_certain():
    exact = [Fraction(n, 1000) for n in (0, 1, 333, 999, 1000)]
    assert [*map(percent, exact)] == ["0%", "<1%", "33%", ">99%", "100%"]
    assert [*map(percent, (0.0, 0.5, 1.0))] == ["<1%", "50%", ">99%"]
