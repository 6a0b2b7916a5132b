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
from ggt.lab.arranging import arranged_in
from ggt.lab.bench import FIRST_POSITION, Lab
from tests.pages import click, keys, page, requests, still, text, use

ODD_NAME = "<b>Ação</b> & $x$"
ASK = "Ask in English or Portuguese"


def press(part, *names):
    """Click the last control that has each of these names, in whichever of the lab's tabs."""
    for name in names:
        click(part, reach(part, name))


def reach(part, name):
    for tab in [None, "Set up", "Lines", "File"]:
        if tab in keys(part):
            click(part, tab)
        controls = page(part).select("[data-key]:not([disabled])")
        if named := [it for it in controls if name in (it.text, it.get("title"), it["data-key"])]:
            return named[-1]["data-key"]
    click(part, "Done")
    return reach(part, name)


def upload(part, name, data):
    use(part, reach(part, "Upload"), name, data)


def downloaded(part, button="Download"):
    return requests(part, reach(part, button))[0]["download"]


@pytest.fixture
def bench():
    return Lab()


def test_a_case_goes_from_the_search_to_the_editor_to_the_readings(bench):
    use(bench.search, ASK, "does the vest stop ameaca")
    press(bench.search, "Replay")
    assert "forward" in keys(bench.search)
    press(bench.search, "Change this case")
    assert "Forget the moves" in text(bench.editor)
    click(bench.editor, "Readings")
    assert "First difference: The vest saves" in text(bench.editor)


def test_things_that_no_case_joins_are_put_on_a_table(bench):
    use(bench.search, "This", "sorveteiro")
    use(bench.search, "against this", "defuse")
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
    assert "Refused: " in text(bench.search)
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
        bench.editor.visit(arranged_in(case))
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
    press(editor, "character:2:1", "Pacal", "terror", "Turn Caio's Pacal face up", "1")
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
    upload(other, "mine.toml", data)
    assert not other.game.view().players[0].characters[0].alive
    press(editor, "Arrange from here")
    assert len(editor.position.mesa) == 3


def test_a_bad_upload_names_the_file_and_changes_nothing(bench):
    before = bench.editor.game
    upload(bench.editor, "mine.toml", b'mesa = ["Deth Kurt"]')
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
    press(bench.editor, "character:0:0", "Wears the vest")
    assert bench.odds.odds.chance(dies="Leon") == 0 and "(Ana) has the vest" in text(bench.odds)
    press(bench.odds, "Mina and Murray step in for anyone.")
    assert bench.odds.odds.chance(dies="Murray") == 1
    press(bench.odds, "outcome 0", "last")
    assert not bench.odds.table.game.view().players[2].characters[0].alive


def test_a_long_calculation_shows_its_progress(bench):
    shown = []
    bench.odds.host = lambda sent: shown.append(sent.get("html", ""))
    press(bench.editor, "placed", "Troca*", "Lanterna", "Ameaça")
    press(bench.odds, "Work the odds out")
    assert sum("<progress" in page for page in shown) > 10
    assert "<progress" not in shown[-1]


def test_an_odd_name_appears_just_so(bench):
    press(bench.editor, "seat:0")
    use(bench.editor, "Player's name", ODD_NAME)
    press(bench.readings, "The lab's table")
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


def test_a_table_from_the_search_only_visits(bench):
    press(bench.editor, "Later round")
    use(bench.search, "This", "sorveteiro")
    press(bench.search, "Set up a table with these")
    assert bench.editor.game.round == 1 and Lab().editor.game.round == 2
    press(bench.editor, "Back to my own position")
    assert bench.editor.game.round == 2


def test_the_odds_are_those_of_the_table_after_an_edit_or_a_reload(bench):
    click(bench.editor, "Odds")
    click(bench.editor, "placed", "placed:0", "Remove")
    assert "Death: Kurt" not in text(bench.editor, ".ggt-odds")
    assert "Death: Kurt" not in text(bench.odds) + text(Lab().odds)


def test_the_mesas_tree_unfolds_and_its_branches_visit_the_table(bench):
    click(bench.editor, "Odds", "Orders and choices")
    before = len(keys(bench.editor, ".run"))
    press(bench.editor, "What next?")
    runs = keys(bench.editor, ".run")
    assert len(runs) > before
    click(bench.editor, runs[-1], "last")
    assert bench.editor.game.history() and "Back to my own position" in keys(bench.editor)


def search(editor, button):
    click(editor, button)
    while "search on" in keys(editor):
        click(editor, "search on")


def test_a_question_from_lists_is_answered_as_variations_on_the_table(bench):
    editor = bench.editor
    click(editor, "Can it?")
    use(editor, "Can it be that", "bomb_defused")
    use(editor, "and then", "died Kurt")
    search(editor, "From this table")
    assert "Yes, it can happen" in text(editor)
    click(editor, keys(editor, ".run")[-1], "last")
    kinds = [event.kind for event in editor.game.log]
    assert kinds.index("bomb_defused") < kinds.index("died")
    press(editor, "Back to arranging", "Later round")
    click(editor, "Can it?")
    assert "Yes, it can happen" not in text(editor)


def test_a_search_shows_its_progress_and_stops(bench):
    click(bench.editor, "Can it?")
    use(bench.editor, "Can it be that", "won teens")
    use(bench.editor, "within", "3")
    click(bench.editor, "From this table", "search on")
    assert page(bench.editor).select("progress")
    click(bench.editor, "Stop")
    assert "gave up" in text(bench.editor) and "search on" not in keys(bench.editor)


def test_a_tree_opens_where_it_was_left_from_a_file_or_after_a_reload(bench):
    editor = bench.editor
    press(editor, "Play on", "mesa", "pass", "back", "claim Murray", "back")
    other = Lab(ggt.scenario()).editor
    upload(other, "tree.toml", downloaded(editor, "Download all the moves").encode())
    for again in (other, Lab().editor):
        assert again.game == editor.game and again.game.scripts == editor.game.scripts != ()
        assert again.table.line.end == editor.table.line.end


def test_the_casebook_is_listed_by_subject_and_a_question_leads_to_an_oddity():
    listed = ggt.lab.cases()
    use(listed, "Subject", "terror")
    press(listed, "Replay")
    assert page(listed).select(".ggt-table")
    assert still(ggt.lab.cases("oddity")).count("<em>") >= 15
    found = ggt.lab.find("can the monster be captured in the same round that it is revealed?")
    assert "Lady Constance" in repr(found).splitlines()[0]
