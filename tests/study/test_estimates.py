"""Intervals against published examples, and how they read in each language."""

import pytest

from ggt.study import estimates
from ggt.text.catalogue import using


def ends(estimate):
    return pytest.approx((estimate.low, estimate.high), abs=5e-4)


def test_wilsons_interval_matches_newcombes_examples():
    assert ends(estimates.share(81, 263)) == (0.2553, 0.3662)
    assert ends(estimates.share(0, 20)) == (0, 0.1611)


def test_a_difference_matches_newcombes_example():
    gap = estimates.difference(estimates.share(56, 70), estimates.share(48, 80))
    assert ends(gap) == (0.0524, 0.3339)


def test_a_paired_difference_is_walds_with_half_a_pair_added_to_each_cell():
    gained, lost, pairs = 30.5, 10.5, 102
    centre = (gained - lost) / pairs
    margin = 1.96 * (((gained + lost) / pairs - centre**2) / pairs) ** 0.5
    assert ends(estimates.paired_difference(30, 10, 100)) == (centre - margin, centre + margin)


def test_a_mean_and_an_average():
    rounds = [4, 6, 8, 10]  # a standard deviation of 2.582
    mean = estimates.mean(sum(rounds), sum(n * n for n in rounds), 4)
    assert ends(mean) == (7 - 2.5303, 7 + 2.5303)
    assert ends(estimates.average([mean] * 4)) == (7 - 2.5303 / 2, 7 + 2.5303 / 2)


def test_an_estimate_reads_in_both_languages():
    change = estimates.paired_difference(100, 160, 1200, unfinished=1)
    with using("en"):
        assert str(change) == "−5.0 (−7.6 to −2.4; 1,200 games + 1 unfinished)"
    with using("pt"):
        assert str(change) == "−5,0 (−7,6 a −2,4; 1.200 partidas + 1 inacabada)"
    assert estimates.number(-0.01, "+.1f") == "0.0"
