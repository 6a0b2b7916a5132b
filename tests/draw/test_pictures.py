"""Cards and tables as pictures, and as the last line of a cell."""

import os
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest

import ggt
from ggt.draw.cards import card_face, card_svg, character_card
from ggt.draw.sheet import Box, Sheet, Spot
from ggt.draw.table import changes, table_svg
from ggt.rules.cards import BLANK, CLUES, Face
from ggt.rules.cast import Character
from ggt.rules.manual import MANUAL
from ggt.words.catalogue import LANGUAGES, using

SVG = "{http://www.w3.org/2000/svg}"
ODD_NAME = "<b>Ação</b> & $x$"


def texts(picture):
    return [node.text for node in ElementTree.fromstring(picture).iter(f"{SVG}text")]


def test_a_seat_sees_its_own_cards_and_a_referee_sees_all():
    game = ggt.scenario("""
        seats.Ana = { characters = ["Kimmy", "Kurt"], hand = ["Telefone"] }
        seats.Bia = { characters = ["Pacal", "Susan revealed"], hand = ["Máscara"] }
    """)
    mine, public, hers = {"Kimmy", "Telefone"}, {"Susan"}, {"Pacal", "Máscara"}
    assert set(texts(table_svg(game.view()))) >= mine | public | hers
    assert set(texts(table_svg(game.view("Ana")))) & (mine | public | hers) == mine | public


def test_a_name_stays_text():
    game = ggt.new_game([ODD_NAME, "d'Ávila", '"Zé"'], seed=1)
    assert {ODD_NAME, "d'Ávila", '"Zé"'} <= set(texts(table_svg(game.view())))
    for thing in (game, game.view(0), game.log, game.log[-1]):
        html = thing._repr_mimebundle_()["text/html"]
        assert "<b>Ação" not in html
        assert "mathjax_ignore" in html


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_name_of_a_card_or_a_character_is_cut(language):
    cards = {*ggt.new_game(seed=1).deck, *CLUES.values(), BLANK}
    sizes = [Box(0, 0, *size) for size in [(38, 67), (58, 76), (87, 130), (102, 130), (168, 252)]]
    with using(language):
        drawn = [card_face(Sheet(), Face(card, 0), size) for card in cards for size in sizes]
        for name in (*MANUAL.teens, *MANUAL.monsters, "teen", "monster"):
            drawn.append(character_card(Sheet(), Character(name), Box(0, 0, 52, 61)))
    cut = {text for markup in drawn for text in texts(Sheet().document(1, 1, markup, ""))}
    assert not [text for text in cut if "…" in text]


def test_only_what_we_made_up_is_marked_as_ours():
    assert "Normal · ours*" in texts(card_svg(ggt.card("Death everyone")))
    assert not [text for text in texts(card_svg(ggt.card("Death Kurt / Lanterna"))) if "*" in text]
    game = ggt.scenario('phase = "mesa"\nmesa = ["Death everyone", "Blank"]')
    assert any(text.startswith("* Our own invention") for text in texts(table_svg(game.view())))
    assert "our card" in game.play("open")._repr_mimebundle_()["text/html"]


def test_the_given_end_is_on_top():
    card = ggt.card("Death Kurt / Lanterna")
    for end, order in enumerate([["Death: Kurt", "Lanterna"], ["Lanterna", "Death: Kurt"]]):
        assert [text for text in texts(card_svg(card, end)) if text in order] == order


def test_changes_are_where_the_move_left_its_mark():
    game = ggt.scenario('seats.Ana.hand = ["Lanterna", "red"]')
    before = game.view()
    game.script("play Lanterna on Bia")
    assert set(changes(before, game.view())) == {Spot("seat", 0), Spot("lantern", 1), Spot("pile")}


def test_each_thing_has_plain_text_and_html_that_an_untrusted_notebook_keeps():
    game = ggt.new_game(seed=1)
    rule = ggt.rule("bluff.window")
    for thing in (game, game.view(0), ggt.card("red"), rule, game.log, game.log[0]):
        forms = thing._repr_mimebundle_()
        assert set(forms) == {"text/plain", "text/html"}
        assert " at 0x" not in forms["text/plain"]
        assert "<style" not in forms["text/html"]
    assert "our ruling" in rule._repr_mimebundle_()["text/html"]
    assert "p. 7" in game.log._repr_mimebundle_()["text/html"]


def test_a_still_is_small():
    assert len(ggt.scenario("players = 4")._repr_mimebundle_()["text/html"]) < 10_000
    assert len(ggt.new_game(6, seed=1)._repr_mimebundle_()["text/html"]) < 50_000


def test_a_still_is_the_same_in_every_process():
    code = "import ggt; g = ggt.new_game(6, 1); g.play('draw'); print(ascii(ggt.table(g).still()))"
    stills = {
        subprocess.check_output(
            [sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(stills) == 1


def test_equal_cards_keep_their_own_titles_marks_and_language():
    plain = ggt.card("Lanterna")
    titled = replace(plain, sides=(replace(plain.sides[0], title="Farol"), plain.sides[1]))
    ours = replace(plain, sides=(replace(plain.sides[0], source="ours"), plain.sides[1]))
    assert plain == titled == ours
    assert ["Farol" in card_svg(card) for card in (plain, titled, ours)] == [False, True, False]
    assert ["ours*" in card_svg(card) for card in (plain, titled, ours)] == [False, False, True]
    with using("pt"):
        assert "Visível" in card_svg(plain)


def test_the_last_survivors_clock_is_on_the_table_and_explains_the_ending():
    out = {"characters": ["Susan dead", "Sam dead"]}
    game = ggt.scenario(players=3, round=4, last_survivor_since=3, seats={"Bia": out})
    assert "round 4 of 5" in table_svg(game.view(0))
    assert "time is up" in str(game.script("until round 6")[-1])
