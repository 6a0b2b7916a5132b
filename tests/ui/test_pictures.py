"""Cards and tables as pictures, and as the last line of a cell."""

import os
import subprocess
import sys
from dataclasses import replace
from urllib.request import urlopen
from xml.etree import ElementTree

from bs4 import BeautifulSoup

import ggt
from ggt.text.catalogue import using
from ggt.ui.board import table_svg
from ggt.ui.card_faces import card_svg
from ggt.ui.click_targets import Spot, changes
from ggt.ui.pictures import image

ODD_NAME = "<b>Ação</b> & $x$"


def texts(picture):
    return list(ElementTree.fromstring(picture)[-1].itertext())


def test_a_seat_sees_its_own_cards_and_a_referee_sees_all():
    game = ggt.scenario("""
        seats.Ana = { characters = ["Kimmy", "Kurt"], hand = ["Telefone"] }
        seats.Bia = { characters = ["Pacal", "Susan revealed"], hand = ["Máscara"] }
    """)
    mine, public, hers = {"Kimmy", "Telefone"}, {"Susan"}, {"Pacal", "Máscara"}
    refereed = table_svg(game.view())  # of the other hands, a referee sees the emblems
    assert set(texts(refereed)) >= mine | public | {"Pacal"} and "art-mask" in refereed
    assert "art-mask" not in table_svg(game.view("Ana"))
    assert set(texts(table_svg(game.view("Ana")))) & (mine | public | hers) == mine | public


def test_a_name_stays_text():
    game = ggt.new_game([ODD_NAME, "d'Ávila", '"Zé"'], seed=1)
    assert {ODD_NAME, "d'Ávila", '"Zé"'} <= set(texts(table_svg(game.view())))
    for thing in (game, game.view(0), game.log, game.log[-1]):
        html = thing._repr_mimebundle_()["text/html"]
        assert "<b>Ação" not in html
        assert "mathjax_ignore" in html


def test_a_picture_comes_out_of_its_address_whole_whatever_its_texts():
    name = "a\"b' #1 50% ]]> &amp; \ufffe"
    picture = table_svg(ggt.new_game([name, "Bia", "Caio"], seed=1).view())
    shown = BeautifulSoup(str(image(picture, name)), "html.parser").img
    assert shown["alt"] == name
    assert name.replace("\ufffe", "\ufffd") in texts(urlopen(shown["src"]).read())


def test_only_what_we_made_up_is_marked_as_ours():
    assert "Normal · ours*" in texts(card_svg(ggt.card("Death everyone")))
    assert not [text for text in texts(card_svg(ggt.card("Death Kurt / Lanterna"))) if "*" in text]
    game = ggt.scenario('phase = "mesa"\nmesa = ["Death everyone", "Blank"]')
    assert any(text.startswith("* ours") for text in texts(table_svg(game.view())))
    assert "our card" in game.play("open")._repr_mimebundle_()["text/html"]


def test_the_given_end_is_on_top():
    card = ggt.card("Death Kurt / Lanterna")
    for end, order in enumerate([["Death: Kurt", "Lanterna"], ["Lanterna", "Death: Kurt"]]):
        assert [text for text in texts(card_svg(card, end)) if text in order] == order


def test_changes_are_where_the_move_left_its_mark():
    game = ggt.scenario('seats.Ana.hand = ["Lanterna", "red"]')
    before = game.view()
    game.script("play Lanterna on Bia")
    assert set(changes(before, game.view())) == {Spot("seat", 1)}


def test_each_thing_has_plain_text_and_html_that_an_untrusted_notebook_keeps():
    game = ggt.new_game(seed=1)
    rule = ggt.rule("bluff.window")
    for thing in (game, game.view(0), ggt.card("red"), rule, game.log, game.log[0]):
        forms = thing._repr_mimebundle_()
        assert set(forms) == {"text/plain", "text/html"}
        assert " at 0x" not in forms["text/plain"]
        assert not BeautifulSoup(forms["text/html"], "html.parser").style
    assert "our ruling" in rule._repr_mimebundle_()["text/html"]
    assert "p. 7" in game.log._repr_mimebundle_()["text/html"]


def test_a_still_is_small():
    assert len(ggt.scenario("players = 4")._repr_mimebundle_()["text/html"]) < 20_000
    assert len(ggt.new_game(6, seed=1)._repr_mimebundle_()["text/html"]) < 50_000


def test_a_still_is_the_same_in_every_process():
    code = "import ggt; g = ggt.new_game(6, 1); g.play('draw'); "
    code += "print(ascii(ggt.table(g)._repr_mimebundle_()[0]['text/html']))"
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
