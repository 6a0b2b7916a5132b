import json

import pytest

import ggt
from ggt.formats.decks import parse_deck
from ggt.formats.preferences import choose_box, my_box, watched_box

MINE = parse_deck(b"copies,side 1,title 1\n40,Death,Machado\n9,Ameaca,\n", "mine.csv")


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    monkeypatch.setenv("GGT_COURSE", str(tmp_path))
    return tmp_path / "remembered" / "box.json"


def test_the_chosen_box_comes_before_any_other():
    other = MINE.with_deck(ggt.load_deck().deck)
    assert my_box() is ggt.load_deck()
    assert my_box(other) is other
    assert choose_box(MINE) == ""
    assert my_box(other) == MINE
    assert (my_box().name, my_box().cards[0].sides[0].title) == ("mine.csv", "Machado")
    choose_box(None)
    assert my_box() is ggt.load_deck()


def test_a_screen_sees_a_choice_made_elsewhere():
    watched = watched_box()
    assert watched().box is None
    choose_box(MINE)
    assert watched().box == MINE
    assert watched().box is watched().box


def test_a_damaged_box_is_told_of_and_kept(stored, caplog):
    choose_box(MINE)
    stored.write_text(damaged := stored.read_text().replace("Death", "Dance"))
    assert my_box() is ggt.load_deck()
    assert "box.json" in caplog.text
    assert "box.json.damaged" in choose_box(MINE)
    assert stored.with_suffix(".json.damaged").read_text() == damaged
    assert my_box() == MINE


def test_a_box_from_a_later_version_is_left_alone(stored):
    stored.parent.mkdir()
    stored.write_text(later := json.dumps({"format": 99}))
    assert "later ggt" in choose_box(MINE)
    assert stored.read_text() == later
