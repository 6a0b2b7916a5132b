"""The exact chance of a set, against counting by hand and what p. 18 implies."""

from fractions import Fraction
from itertools import combinations

import pytest

import ggt


def cards(*names):
    return [ggt.card(name) for name in names]


def test_it_agrees_with_listing_every_draw():
    pile = ["red"] * 3 + ["blue"] * 2 + ["green", "joker", "joker", "Lanterna", "Troca"]

    def has_set(drawn):
        most = max(drawn.count(colour) for colour in ("red", "green", "blue"))
        return most == 3 or (most == 2 and "joker" in drawn)

    for count in range(len(pile) + 1):
        draws = list(combinations(pile, count))
        expected = Fraction(sum(map(has_set, draws)), len(draws))
        assert ggt.study.chance_of_set(cards(*pile), count) == expected


@pytest.mark.parametrize(("players", "before"), [(3, 1), (4, 0), (5, 0), (6, 0)])
def test_only_three_players_start_with_a_set_in_the_pile(players, before):
    view = ggt.new_game(players, 0).view()
    assert ggt.study.chance_of_set(view.pile, 100) == before
    assert ggt.study.chance_of_set(view.pile + view.held_back, 100) == 1


def test_a_negative_draw_is_refused():
    with pytest.raises(ggt.InputError, match="whole number"):
        ggt.study.chance_of_set(cards("red"), -1)
