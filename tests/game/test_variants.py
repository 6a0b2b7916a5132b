"""Changing the game in memory."""

from collections import Counter

import pytest

import ggt
from ggt.text.card_text import box_notes

OURS = ggt.load_deck()
TWICE = "Death everyone / Acusação"


def texts(cards):
    return [card.text for card in cards]


def test_each_mention_is_one_copy_and_the_original_stays():
    swaps = {"troca / lanterna": "Reviver"}
    box = ggt.variant(add=["Máscara", ggt.card("Máscara")], remove=TWICE, replace=swaps)
    before, after = Counter(texts(OURS)), Counter(texts(box))
    assert after - before == {"Máscara": 2, "Reviver": 1}
    assert before - after == {TWICE: 1, "Lanterna / Troca": 1}
    assert ggt.variant() == OURS and "(+3 −2)" in box_notes(box)[0]
    assert TWICE not in texts(ggt.variant(replace={TWICE: ["Blank", "Blank"]}))


@pytest.mark.parametrize("seed", range(5))
def test_a_replaced_card_leaves_the_rest_of_the_deal(seed):
    box = ggt.variant(replace={"Lanterna / Troca": "Blank"})
    plain, changed = (ggt.new_game(4, seed, deck=deck).state for deck in (OURS, box))
    assert plain.characters == changed.characters
    for one, other in zip([*plain.hands, plain.pile], [*changed.hands, changed.pile], strict=True):
        assert [text.replace("Lanterna / Troca", "Blank") for text in texts(one)] == texts(other)


def test_a_card_goes_by_its_title():
    box = ggt.variant(add='by hand "Grito" "Todos gritam."')
    assert ggt.variant(box, remove="grito") == OURS


def test_numbers_are_played_marked_and_saved(tmp_path):
    box = ggt.variant(ggt.variant(hand_limit=7), add="Reviver", opening_hand=6)
    game = ggt.new_game(3, 1, deck=box)
    assert [player.hand_size for player in game.view().players] == [6, 6, 6]
    assert sum("Variant" in note for note in box_notes(box)) == 2
    game.save(tmp_path / "game.json")
    assert box_notes(ggt.load_game(tmp_path / "game.json").deck) == box_notes(box)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"remove": "Death Kurt"}, "no card .* Death Kurt / Lanterna"),
        ({"remove": [TWICE] * 3}, "only 2"),
        ({"add": "Lanterma"}, "Lanterna"),
        ({"add": "red"}, "Leave the clues out"),
        ({"replace": ["Reviver", "Blank"]}, "is a dict"),
        ({"replace": {TWICE: []}}, "remove"),
        ({"remove": list(OURS)[5:]}, "too small"),
        ({"hand_limt": 6}, 'Did you mean "hand_limit"'),
        ({"hand_limit": 2}, "could never win"),
    ],
)
def test_what_cannot_make_a_game_is_refused(arguments, message):
    with pytest.raises(ggt.InputError, match=message):
        ggt.variant(**arguments)
