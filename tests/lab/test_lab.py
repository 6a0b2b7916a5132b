"""The lab without a browser."""

import random
import re
from dataclasses import replace

import pytest

import ggt
from ggt.formats.decks import parse_deck
from ggt.formats.preferences import choose_box
from ggt.game.casebook import casebook
from ggt.game.scenarios import start_scenario
from ggt.lab.bench import FIRST_POSITION, Lab
from ggt.rules import MANUAL
from tests.pages import click, keys, page, requests, still, text, use

ODD_NAME = "<b>Ação</b> & $x$"
ASK = "Ask in English or Portuguese"


def press(part, *names):
    """Click the last control that has each of these names."""
    for name in names:
        controls = page(part).select("button[data-key]:not([disabled])")
        named = [it for it in controls if name in (it.text, it.get("title"), it["data-key"])]
        click(part, named[-1]["data-key"])


def downloaded(part, button="Download"):
    return requests(part, button)[0]["download"]


@pytest.fixture
def bench():
    return Lab()


def test_a_case_goes_from_the_search_to_the_editor_to_the_readings(bench):
    use(bench.search, ASK, "does the vest stop ameaca")
    press(bench.search, "Replay")
    assert "forward" in keys(bench.search)
    press(bench.search, "Change this case")
    assert "Forget the moves" in text(bench.editor)
    press(bench.editor, "Compare two readings")
    assert bench.readings.comparison.ruling == "vest_stops"


def test_things_that_no_case_joins_are_put_on_a_table(bench):
    use(bench.search, "First thing", "sorveteiro")
    use(bench.search, "Second thing", "defuse")
    assert "Tried, no effect" in text(bench.search)
    press(bench.search, "Set up a table with these")
    view = bench.editor.game.view()
    assert [str(face) for face in view.mesa] == ["Kit de Desarme"]
    assert view.players[3].characters[1].name == "Sorveteiro"


def test_an_answer_leads_to_a_page_to_a_proof_and_back(bench):
    use(bench.search, ASK, "is Noriko immune to Lanterna?")
    press(bench.search, "Noriko")
    assert "What it beats" in text(bench.search)
    click(bench.search, "open Noriko is immune to Troca, with the monster face up.")
    assert "The table stops where this move is refused" in text(bench.search)
    press(bench.search, "← Back to the answer")
    assert ggt.rule("monster.noriko").text in text(bench.search)
    assert "What it beats" not in text(bench.search)


def test_the_reference_lists_its_pages_and_opens_one():
    reference = ggt.lab.reference().screen
    press(reference, "The vest")
    assert ggt.rule("vest.blocks").text in text(reference)
    press(reference, "← Everything")
    assert "Florentino" in keys(reference)


def test_every_case_survives_the_editor_and_a_download(bench):
    for case in casebook()[::3]:
        bench.editor.open_scenario(case, case.title, MANUAL)
        expected = start_scenario(case)
        expected.script(*case.moves)
        again = ggt.scenario(downloaded(bench.editor))
        # A position does not say how it came about, so what was deduced on the way is not kept.
        views = [replace(game.view(), knowledge=None) for game in (again, expected)]
        assert views[0] == views[1], case.id


def test_a_position_is_built_by_clicks(bench):
    editor = bench.editor
    press(editor, "Clear the table", "5", "Later round")
    press(editor, "character:1:0", "Kurt", "Wears the vest")
    press(editor, "character:2:1", "Pacal", "terror", "Start Terror", "1")
    press(editor, "seat:0", "card:0", "Red clue", "Lanterna")
    press(editor, "top", "Jóias")
    press(editor, "bomb", "Bomb (Death: everyone)*, 3 rounds")
    press(editor, "placed", "Death: Kurt", "Troca*")
    press(editor, "placed:1")
    press(editor, "Earlier", "Other end", "Kit de Desarme", "Turn around")
    press(editor, "seat:3", "Paralysed", "seat:4", "Investigator", "seat:1", "Action used")
    expected = ggt.scenario(
        """
        players = 5
        round = 2
        investigator = "Enzo"
        turn = "Bia"
        used = ["action"]
        last_placer = ""
        mesa = ["Kit de Desarme / Troca", "Death Kurt"]
        pile = ["joker"]
        bombs = ["Bomb 3 Death everyone"]
        terror = { prey = "Ana", hourglasses = 1 }
        seats.Ana = { hand = ["red", "Lanterna", "Blank"] }
        seats.Bia = { characters = ["Kurt vest"] }
        seats.Caio = { characters = ["teen", "Pacal revealed"] }
        seats.Duda = { lantern = "lit" }
        """
    )
    assert editor.game == expected


def test_the_editor_stars_the_same_cards_as_the_table(bench):
    press(bench.editor, "placed")
    assert {"Reviver*", "Troca*", "Lanterna"} <= set(keys(bench.editor))
    press(bench.editor, "Reviver*")
    assert "Reviver*" in text(bench.editor, ".felt")


def test_an_impossible_position_says_why_and_keeps_the_edits(bench):
    press(bench.editor, "character:1:0", "dead")
    assert "Susan is not in play, and so cannot wear the vest" in text(bench.editor)
    assert "Play on" not in keys(bench.editor)
    assert "impossible" in still(bench.editor)
    press(bench.editor, "Wears the vest")
    assert not bench.editor.game.view().players[1].characters[0].alive
    press(bench.editor, "Undo", "Undo")
    assert bench.editor.game == ggt.scenario(FIRST_POSITION)


@pytest.mark.parametrize("seed", range(4))
def test_random_clicks_break_nothing_even_when_they_come_late(bench, seed):
    chance, editor = random.Random(seed), bench.editor
    editor.host = lambda _sent: None
    events = []
    for number in range(150):
        found = keys(editor, "button")
        late, events = events, [{"key": key, "page": editor.page} for key in found]
        editor.handle(chance.choice(late if late and chance.random() < 0.15 else events))
        if number % 50 == 49:  # and a reload shows the same table, possible or not
            assert text(Lab().editor, ".seat, .middle") == text(editor, ".seat, .middle")


def test_moves_played_on_go_into_the_file_and_come_back(bench):
    editor = bench.editor
    press(editor, "Play on")
    press(editor, "mesa")
    press(editor, "all pass")
    data = downloaded(editor).encode()
    other = ggt.lab.Bench().editor
    use(other, "Upload", "mine.toml", data)
    assert not other.game.view().players[0].characters[0].alive
    press(editor, "Arrange from here")
    assert len(editor.position.mesa) == 3


def test_a_bad_upload_names_the_file_and_changes_nothing(bench):
    before = bench.editor.game
    use(bench.editor, "Upload", "mine.toml", b'mesa = ["Deth Kurt"]')
    assert re.search("mine.toml.*Did you mean", text(bench.editor))
    assert bench.editor.game == before


def test_the_cards_of_ones_own_deck_are_offered(bench):
    deck = "copies,side 1,side 2\n30,Draw 5 left,Telefone\n"
    choose_box(parse_deck(deck.encode(), "mine.csv"))
    press(bench.editor, "placed", "Whole cards of the deck")
    (name,) = [name for name in keys(bench.editor) if "×5" in name]
    press(bench.editor, name)
    assert str(bench.editor.game.view().mesa[-1]) == "Draw 5 left / Telefone"


def test_the_odds_follow_the_editor_and_the_policy_and_replay(bench):
    assert bench.odds.odds == ggt.mesa_odds(ggt.scenario(FIRST_POSITION))
    press(bench.editor, "character:0:0", "Wears the vest", "Odds of this Mesa")
    assert bench.odds.odds.chance(dies="Leon") == 0 and "(Ana) has the vest" in text(bench.odds)
    press(bench.odds, "Mina and Murray step in for anyone.")
    assert bench.odds.odds.chance(dies="Murray") == 1
    press(bench.odds, "outcome 0", "last")
    assert not bench.odds.table.game.view().players[2].characters[0].alive


def test_a_long_calculation_shows_its_progress(bench):
    shown = []
    bench.odds.host = lambda sent: shown.append(sent.get("html", ""))
    press(bench.editor, "placed", "Troca*", "Lanterna", "Ameaça", "Odds of this Mesa")
    assert sum("<progress" in page for page in shown) > 10
    assert "<progress" not in shown[-1]


def test_an_odd_name_appears_just_so(bench):
    press(bench.editor, "seat:0")
    use(bench.editor, "Player's name", ODD_NAME)
    press(bench.editor, "Odds of this Mesa", "Compare two readings")
    for part in (bench.editor, bench.odds, bench.readings):
        assert ODD_NAME in text(part)
        assert "<b>Ação" not in part.render() + still(part)
    assert ggt.scenario(downloaded(bench.editor)).players[0] == ODD_NAME


def test_house_rules_reach_the_lab_but_not_the_lessons(bench):
    press(bench.house_rules, ggt.rule("ruling.vest_stops").readings["all"].text)
    assert ggt.house_rules() == {}
    press(bench.house_rules, "Save our house rules")
    assert ggt.house_rules() == {"vest_stops": "all"}
    assert bench.editor.game.rulings["vest_stops"] == "all"
    assert ggt.new_game(seed=1).rulings["vest_stops"] == "kills"
    use(bench.search, ASK, "does the vest stop ameaca")
    assert "Your house rule:" in text(bench.search)
    assert "stops everything but piercing" in downloaded(bench.house_rules, "Download the sheet")


def test_house_rules_that_cannot_be_read_are_reported_and_kept(course):
    path = course / "house-rules.toml"
    path.write_text("format = 9", encoding="utf-8")
    bench = Lab()
    assert "Upgrade ggt" in text(bench.editor)
    press(bench.house_rules, "Save our house rules")
    assert "Upgrade ggt" in text(bench.house_rules) and "Repair" not in text(bench.house_rules)
    assert path.read_text(encoding="utf-8") == "format = 9"
