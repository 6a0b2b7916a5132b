"""Any whole number will do for one, and an argument of the wrong type is an InputError."""

import json
from functools import partial
from inspect import signature

import numpy as np
import pytest

import ggt

GAME = ggt.new_game(3, 1)
RUN = ggt.simulate(1, 3)
MESA = ggt.scenario(phase="mesa", mesa=["Death chosen"])
WRONG = [1.5, object(), [object()], {1: 2}, b"x", np.array([1, 2])]

#: Each function, with good values for the arguments that it cannot do without.
CALLS = [
    partial(ggt.bots.play_out, game=GAME),
    partial(ggt.bots.random),
    partial(ggt.bots.sensible),
    partial(ggt.card),
    partial(ggt.house_rules),
    partial(ggt.load_deck),
    partial(ggt.load_game),
    partial(ggt.new_game),
    partial(ggt.rule),
    partial(ggt.set_language),
    partial(ggt.simulate, games=1),
    partial(ggt.study.honest),
    partial(ggt.study.sweep),
    partial(ggt.variant),
    partial(RUN.rows),
    partial(ggt.study.pooled),
    partial(ggt.study.average),
    partial(ggt.study.chance_of_set, cards=[], drawn=1),
    partial(ggt.study.difference, one=RUN.teens_win, other=RUN.teens_win),
    partial(ggt.mesa_odds, game=MESA),
    partial(ggt.course.arrange, game=MESA),
    partial(ggt.table, game=GAME),
    partial(GAME.play),
    partial(GAME.view),
    partial(GAME.log.for_seat),
    partial(RUN.changed_from),
    partial(RUN.gain_over, other=RUN),
]


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call.func.__name__)
def test_every_argument_refuses_a_wrong_type(call):
    for name in signature(call).parameters:
        for value in WRONG:
            with pytest.raises(ggt.InputError):
                call(**{name: value})


@pytest.mark.parametrize("value", [*WRONG, {1: "x"}, {1: {2: "x"}}])
def test_so_do_the_charts_and_the_comparison(value):
    curves = partial(ggt.study.curves, across="", note="")
    for chart in (ggt.study.intervals, ggt.study.grid, curves):
        with pytest.raises(ggt.InputError):
            chart("A title", value)
    with pytest.raises(ggt.InputError):
        ggt.lab.compare(value, troca="one_card")


def test_the_error_says_where_the_right_thing_comes_from():
    with pytest.raises(ggt.InputError, match=r"game takes what ggt\.new_game\(\) gives, not .*x"):
        ggt.bots.play_out("x")


@pytest.mark.parametrize("bot", [ggt.bots.random, ggt.bots.sensible])
@pytest.mark.parametrize("seat", [None, 1])
def test_a_bot_refuses_the_view_of_someone_who_is_not_deciding(bot, seat):
    with pytest.raises(ggt.InputError, match="seat that must decide"):
        bot(GAME.view(seat))


@pytest.mark.parametrize("whole", [np.int64, np.uint8])
def test_numpys_whole_numbers_are_whole_numbers(whole):
    one, three = whole(1), whole(3)
    assert ggt.new_game(three, one) == GAME
    assert json.dumps(GAME.view(one).to_dict()) == json.dumps(GAME.view(1).to_dict())
    assert GAME.log.for_seat(one) == GAME.log.for_seat(1)
    run = ggt.simulate(one, three, whole(0), jobs=one)
    assert json.dumps(run.to_dict()) == json.dumps(RUN.to_dict())
    assert ggt.scenario(players=three) == ggt.scenario(players=3)
    assert ggt.scenario(round=three, seed=one) == ggt.scenario(round=3, seed=1)
    assert ggt.study.chance_of_set([ggt.card("red")] * 3, three) == 1
    ggt.table(GAME, one, at=whole(0))
