"""A "did you mean" is offered for a slip of the hand, and for nothing else."""

import pytest

import ggt
from ggt.formats.keys import SCENARIO_KEYS
from ggt.game.expectations import EXPECTATIONS
from ggt.text.names import nearest


@pytest.mark.parametrize(
    "call",
    [
        lambda: ggt.scenario("expect.awake = []"),
        lambda: ggt.scenario("expect.feridos = []"),
        lambda: ggt.scenario("expect.loser = []"),
        lambda: ggt.card("clue"),
        lambda: ggt.card("Death red"),
        lambda: ggt.scenario().play("capture Bia with clue"),
        lambda: ggt.scenario().play("Mia: draw"),
    ],
)
def test_another_word_is_not_taken_for_a_slip(call):
    with pytest.raises(ggt.InputError) as refusal:
        call()
    assert "Did you mean" not in str(refusal.value)


@pytest.mark.parametrize("keys", [SCENARIO_KEYS, EXPECTATIONS])
def test_a_letter_dropped_doubled_or_swapped_finds_its_key(keys):
    for key in (key for key in keys if len(key) > 4):
        for at in range(len(key) - 1):
            head, one, other, tail = key[:at], key[at], key[at + 1], key[at + 2 :]
            for slip in {head + middle + tail for middle in (other, one * 2 + other, other + one)}:
                assert slip in keys or nearest(slip, keys) == key, slip
