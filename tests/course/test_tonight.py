"""Tonight's page says what the manual does, for one size of table at a time."""

import html

import pytest
from bs4 import BeautifulSoup

import ggt
from ggt.course.guide import guide_html
from ggt.course.tonight import OCCASIONS, TEACH
from ggt.rules import MANUAL


def shown(leaflet):
    return BeautifulSoup(leaflet._repr_html_(), "html.parser")


def test_the_teach_names_the_prey_and_every_teen_in_five_minutes():
    words = shown(ggt.course.teach()).text
    assert "is the prey" in words and all(teen in words for teen in MANUAL.teens)
    assert len(words.split()) < 5 * 120


@pytest.mark.parametrize(
    ("number", "teens", "clues"),
    [(0, 5, "4 of each colour, and 2"), (1, 7, "2 of each colour."), (3, 11, "1 of each colour.")],
)
def test_a_setup_has_only_its_own_numbers_a_picture_and_boxes(number, teens, clues):
    setup = shown(ggt.checklist()).select("details")[number]
    assert f"count out {teens}," in setup.text and clues in setup.text  # pp. 6, 18
    assert "They are the absent ones" in setup.text
    assert setup.select("img") and len(setup.select("input[type=checkbox]")) >= 9


def test_each_occasion_has_its_steps_in_order_and_each_monster_its_own():
    drawers = shown(ggt.course.what_happened()).select("details[name=occasion]")
    for drawer, occasion in zip(drawers, OCCASIONS.values(), strict=True):
        places = [drawer.select_one("ol").text.index(rule.text) for rule in occasion.steps()]
        assert len(places) > 2 and len(drawer.select("ol > li")) == len(places)
    assert all(ggt.rule(it.rule).text in drawers[4].text for it in MANUAL.monsters.values())


def test_the_printed_guide_has_the_same_teach_and_steps():
    guide = html.unescape(guide_html())
    assert all(card.aloud(MANUAL.numbers) in guide for card in TEACH)
    steps = (rule for occasion in OCCASIONS.values() for rule in occasion.steps())
    assert [rule.name for rule in steps if rule.text not in guide] == []
