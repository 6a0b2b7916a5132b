"""How events are told: in beats, as news, and as the strip that a notebook stores."""

from itertools import permutations

import pytest
from bs4 import BeautifulSoup

import ggt
from ggt.rules.terms import EventKind
from ggt.text.catalogue import using
from ggt.ui.pictures import has_emblem
from ggt.ui.story import emblems_of
from tests.pages import click, explained, keys, page, requests, text, use

#: The bomb kills Kurt, and the last card of the Mesa then does nothing.
CLIMAX = """
phase = "mesa"
mesa = ["Death Violet"]
bombs = [{card = "Bomb 2 Death Kurt", hourglasses = 1}]
seats.Bia.characters = ["Kurt", "Violet dead"]
"""


def beats(table, key):
    (sent,) = requests(table, key)
    script = BeautifulSoup(sent["html"], "html.parser").template
    return script and script.select(".beat")


def strip(log):
    return BeautifulSoup(log._repr_mimebundle_()["text/html"], "html.parser")


def test_each_thing_is_told_in_order_where_it_happens_and_only_on_the_way_forward():
    table = ggt.table(ggt.scenario(CLIMAX))
    told = [(beat["class"][1], beat["data-at"]) for beat in beats(table, "forward")]
    large = [("opened", "mesa"), ("bomb_fired", "bombs"), ("died", "seat:1"), ("out", "seat:1")]
    assert [beat for beat in told if beat in large] == large
    assert not beats(table, "seat:1") and not beats(table, "back")


def test_the_outcome_of_a_step_leads_the_news_and_a_tap_on_it_gives_its_rule():
    table = ggt.table(ggt.scenario(CLIMAX))
    click(table, "forward")
    lines = [line.text for line in page(table).select(".news .said")]
    assert lines[0].startswith("Bia's Kurt dies.") and "goes off!" in lines[1]
    assert ggt.rule("bomb.fuse").text in explained(table, "news 1")


def test_a_moment_stays_in_the_news_until_the_reader_next_decides():
    game = ggt.scenario("investigator = 'Duda'" + CLIMAX)
    table = ggt.table(game, "Ana", bots=dict.fromkeys([1, 2, 3], ggt.bots.sensible))
    click(table, "forward", "forward")
    assert "Kurt dies" in text(table, ".moment")
    click(table, "last", "pile")
    assert "Kurt dies" not in text(table, ".moment")


def test_a_step_that_bots_could_react_to_is_held_whoever_could():
    held = []
    for hand, pile in permutations([["Acusação"], ["Telefone"]]):
        game = ggt.scenario(
            seats={"Ana": {"characters": ["Susan"]}, "Bia": {"hand": hand}}, pile=pile
        )
        table = ggt.table(game, "Ana", bots=dict.fromkeys([1, 2, 3], lambda view: view.moves[-1]))
        held.append("data-hold" in requests(table, "character:0:0")[0]["html"])
    assert held == [True, True]


def test_letting_a_reaction_go_is_neither_bright_nor_next():
    game = ggt.scenario(seats={"Ana": {"characters": ["Susan"]}, "Bia": {"hand": ["Acusação"]}})
    game.play("claim Susan")
    table = ggt.table(game, "Bia")
    assert keys(table, ".prompt ") == ["pass"] and not keys(table, ".move")
    assert "forward" not in keys(table)


def test_what_the_referee_was_told_is_gone_from_a_seats_page():
    table = ggt.table(ggt.scenario(pile=["Máscara"]))
    click(table, "pile")
    assert "Máscara" in text(table, ".heard")
    use(table, "See as", "1")
    assert "Ana draws 1 card." in text(table, ".heard") and "Máscara" not in text(table)


def test_filler_is_counted_and_not_drawn():
    table = ggt.table(ggt.scenario(seats={"Ana": {"hand": ["Blank", "red", "Blank"]}}))
    assert "2 spare cards" in text(table, ".hand") and "Blank" not in text(table, ".felt")


def test_a_strip_keeps_the_order_of_what_matters_and_folds_the_routine_away():
    log = ggt.scenario(CLIMAX).script("open")
    panels = strip(log).select("div > div > div > details > summary")
    (large,) = [panel for panel in panels if "120%" in panel.parent.parent["style"]]
    assert large.text.startswith("Bia's Kurt dies.") and large is not panels[0]
    assert not any("'s turn" in panel.text for panel in panels) and "'s turn" in strip(log).text


def test_every_event_has_a_picture_and_no_brackets():
    events = [event for seed in range(6) for event in ggt.bots.play_out(ggt.new_game(6, seed)).log]
    assert len({event.kind for event in events}) > len(EventKind) / 2
    assert all(has_emblem(name) for event in events for name in emblems_of(event))
    assert not any("[" in str(event) for event in events)


@pytest.mark.parametrize(
    ("move", "said"),
    [
        ("play Lanterna on Bia", "Ana joga Lanterna em Bia."),
        ("play Proteção on Bia left", "Ana joga Proteção no personagem da esquerda de Bia."),
    ],
)
def test_portuguese_joins_its_prepositions(move, said):
    game = ggt.scenario(seats={"Ana": {"hand": ["Lanterna", "Proteção"]}})
    with using("pt"):
        assert str(game.play(move)[0]) == said
