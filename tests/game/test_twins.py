"""Twins are cards that do the same, under different titles. Each keeps its own."""

from collections import Counter
from pathlib import Path

import pytest
from random_play import playing

import ggt
from ggt.game.lines import script_of
from ggt.rules.position import all_cards
from tests.pages import click

TWINS = Path(__file__).parents[1] / "releases" / "6989f0f" / "decks" / "twins.csv"
POSITION = """
cards = [
  { card = "Visible Death", titles = ["Machado", ""] },
  { card = "Visible Death", titles = ["Faca", ""] },
]
seats.Ana.hand = ["Machado", "red", "Faca"]
"""


def titles(cards):
    return [side.title for card in cards for side in card.sides if side.title]


def held(game, seat=0):
    return titles(game.view().players[seat].hand)


@pytest.mark.parametrize(
    "clicks", [["hand:2:0", "seat:1"], ["hand:2:0", "mesa"]], ids=["played", "placed"]
)
def test_the_twin_that_is_clicked_leaves_the_hand(clicks):
    table = ggt.table(ggt.scenario(POSITION), remember="twins")
    click(table, *clicks)
    assert held(table.game) == ["Machado"]
    assert held(ggt.table(ggt.scenario(POSITION), remember="twins").game) == ["Machado"]


def test_the_other_twin_starts_another_line():
    table = ggt.table(ggt.scenario(POSITION))
    click(table, "hand:2:0", "mesa", "back", "hand:0:0", "mesa")
    assert held(table.game) == ["Faca"]


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["play Faca on Bia"], "Machado"),
        (["play Machado on Bia"], "Faca"),
        (["play Visible Death on Bia"], "Faca"),
        (["play Visible Death on Bia #2"], "Machado"),
        (["offer Faca to Bia", "accept Blank"], "Machado"),
    ],
)
def test_a_text_names_a_twin_and_a_save_or_a_script_plays_the_same(lines, left, tmp_path):
    game = ggt.scenario(POSITION, moves=lines)
    game.save(tmp_path / "game.json")
    saved, scripted = (
        ggt.load_game(tmp_path / "game.json"),
        ggt.scenario(POSITION, moves=script_of(game)),
    )
    assert held(game) == held(saved) == held(scripted) == [left]
    assert saved.notice is None


def test_a_twin_is_opened_by_its_title():
    game = ggt.scenario(POSITION, phase="mesa", mesa=["Machado", "Faca"], moves=["open Faca"])
    assert titles(face.card for face in game.view().mesa) == ["Machado"]


def test_the_title_that_is_played_changes_nothing_else():
    one, other = (ggt.scenario(POSITION, moves=[f"place {title}"]) for title in ("Machado", "Faca"))
    assert one == other


@pytest.mark.parametrize("seed", range(4))
def test_a_resample_has_as_many_of_each_title(seed):
    game = ggt.new_game(3 + seed, seed, deck=TWINS)
    box = Counter(titles(game.deck))
    for _move in playing(game, 60):
        other = ggt.resample(game.view(seed % 3), seed)
        assert Counter(titles(all_cards(other.state))) == box
        assert held(other, seed % 3) == held(game, seed % 3)
