"""An owner's box on the table: its words, what is applied by hand, and changed numbers."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from htpy import fragment

import ggt
from ggt.graphs.interactions import Proof
from ggt.graphs.proof_screen import ProofReplay
from ggt.ui.board import table_svg
from ggt.ui.card_faces import card_svg, whole_character
from ggt.ui.controls import Controls
from tests.own_box import CARDS, CHARACTERS, MARKUP, own_box
from tests.pages import click, keys, page, text
from tests.table_clicks import keys_for

WORDS = "Um jogador compra uma carta, e outro fica paralisado."


def position():
    seats = {
        "Ana": {"hand": CARDS[:3], "characters": ["Nina", CHARACTERS[1][0]]},
        "Bia": {"characters": ["Kurt", "Susan"]},
    }
    return ggt.scenario(deck=own_box(), seats=seats)


def play_the_attic(table):
    game = table.game
    click(table, *keys_for(game, game.resolve("play Sótão")))


def test_the_words_are_shown_and_applied_an_effect_at_a_time():
    table = ggt.table(position())
    play_the_attic(table)
    assert WORDS in text(table, ".prompt") and keys(table, ".lit") == []
    click(table, "apply", "apply Lanterna", "seat:2", "apply", "apply Death", "character:1:1")
    players = table.game.view().players
    assert players[2].lantern and [teen.alive for teen in players[1].characters] == [True, False]
    assert WORDS in text(table, ".prompt")
    click(table, "pass")
    assert table.game.decision == "turn"


def test_a_death_at_a_player_lets_them_pick():
    table = ggt.table(position())
    play_the_attic(table)
    click(table, "apply", "apply Death", "seat:1")
    assert (table.game.decision, table.game.to_move) == ("victim", 1)


def test_against_bots_the_reader_applies_it_too():
    table = ggt.table(position(), "Ana", bots=dict.fromkeys([1, 2, 3], ggt.bots.sensible))
    play_the_attic(table)
    assert table.game.decision == "by_hand" and {"apply", "referee"} <= {*keys(table)}
    # Five copies of five sides, and two abilities.
    assert "27 sides or abilities are played by hand" in text(ggt.play(deck=own_box()))


def test_an_owners_words_stay_text():
    game, box = position(), own_box()
    table = ggt.table(game)
    for pressed in (["hand:1:0", "about"], ["claim"]):
        click(table, *pressed)
        assert MARKUP in text(table, ".sheet") and not page(table).select("img")
        click(table, "cancel")
    drawn = BeautifulSoup(str(whole_character(CHARACTERS[1][0], box)), "html.parser")
    assert MARKUP in drawn.text and drawn.select(".art-teen") and not drawn.select("img")
    for picture in (card_svg(box.cards[1]), table_svg(game.view(0))):
        assert MARKUP in "".join(ElementTree.fromstring(picture).itertext())


@pytest.mark.parametrize("limit", [5, 7])
def test_a_changed_number_is_marked_on_the_table_in_its_picture_and_at_its_rule(limit):
    box = ggt.load_deck()
    game = ggt.new_game(4, 1, deck=replace(box, numbers=box.numbers._replace(hand_limit=limit)))
    table = ggt.table(game)
    click(table, "seat:2")
    places = text(table, ".felt"), text(table, ".explanation"), table_svg(game.view(0))
    assert ["hand limit is 7" in place for place in places] == [limit == 7] * 3


def test_a_click_on_an_owners_card_or_character_leads_to_its_own_page():
    seats = {"Bia": {"characters": ["Nina"], "hand": ["Sótão"]}}
    table = ggt.table(ggt.scenario(deck=own_box(), seats=seats))
    for key, name, words in (
        ("character:1:0", "Nina", "topo"),
        ("card:1:0", "Sótão", "paralisado"),
    ):
        click(table, key)
        click(table, f"Look up {name}")
        assert words in text(table).partition("Back to the table")[2]


def test_a_proof_marks_a_rule_whose_number_is_a_variant():
    proof = Proof("A claim", "box.numbers.terror = 3", rule="terror.start")
    shown = str(fragment[ProofReplay(proof).body(Controls())])
    assert "<b>variant: terror = 3</b>" in shown
