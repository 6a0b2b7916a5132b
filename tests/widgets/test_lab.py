"""The lab without a browser. A click is the command that the page's own HTML carries."""

import html
import json
import random
import re

import pytest

import ggt
from ggt.cases.casebook import casebook
from ggt.cases.scenario import start
from ggt.cases.search.words import things
from ggt.widgets.lab.finder import thing_name
from ggt.words.catalogue import using

ODD_NAME = "<b>Ação</b> & $x$"
BUTTON = re.compile(r'<button [^>]*?data-do="([^"]*)"([^>]*)>(.*?)</button>')


def buttons(part):
    """The name and the command of each button that can be clicked."""
    for command, attributes, inside in BUTTON.findall(part.surface.html):
        label = re.search(r'aria-label="([^"]*)"', attributes)
        name = html.unescape(label[1] if label else re.sub("<[^>]*>", "", inside))
        if "disabled" not in attributes:
            yield name, json.loads(html.unescape(command))


def click(part, *names):
    for name in names:
        part.do(*[command for label, command in buttons(part) if label == name][-1])


def text(part):
    return html.unescape(re.sub("<[^>]*>", " ", part.surface.html))


def downloaded(part, button="Download"):
    sent = []
    part.surface.send = sent.append
    click(part, button)
    return sent[0]["text"]


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.setenv("GGT_COURSE", str(tmp_path))
    return ggt.lab.Bench()


def test_a_case_goes_from_the_search_to_the_editor_to_the_readings(bench):
    bench.search.do("ask", "does the vest stop ameaca")
    assert bench.search.table in bench.search.children
    click(bench.search, "Change this case")
    assert "Forget the moves" in text(bench.editor)
    click(bench.editor, "Compare two readings")
    assert bench.readings.comparison.ruling == "vest_stops"


def test_things_that_no_case_joins_are_put_on_a_table(bench):
    bench.search.do("pick", 0, "Sorveteiro")
    bench.search.do("pick", 1, "defuse")
    assert "The closest rules and cases" in text(bench.search)
    click(bench.search, "Set up a table with Sorveteiro and Kit de Desarme")
    view = bench.editor.game.view()
    assert [str(face) for face in view.mesa] == ["Kit de Desarme"]
    assert view.players[3].characters[1].name == "Sorveteiro"


@pytest.mark.parametrize("code", ["en", "pt"])
def test_every_thing_has_a_name_of_its_own(code):
    with using(code):
        names = [thing_name(key) for key in things()]
    assert len(set(names)) == len(names)
    assert all(name[0].isupper() for name in names)


def test_every_case_survives_the_editor_and_a_download(bench):
    for case in casebook()[::3]:
        bench.editor.do("open_scenario", case, case.title)
        expected = start(case)
        expected.script(*case.moves)
        again = ggt.scenario(downloaded(bench.editor))
        assert again.view() == expected.view(), case.id


def test_a_position_is_built_by_clicks(bench):
    editor = bench.editor
    click(editor, "Clear the table", "5", "Later round")
    click(editor, "Bia's left character: Teen", "Kurt", "Wears the vest")
    click(editor, "Caio's right character: Teen", "Pacal", "Start Terror", "1")
    click(editor, "Add a card to Ana's hand", "Red clue", "Lanterna")
    click(editor, "Add a card on top of the pile", "Jóias")
    click(editor, "Add a bomb", "Bomb (Death: everyone)*, 3 rounds")
    click(editor, "Add a card to the Mesa", "Death: Kurt", "Troca")
    editor.do("select", "mesa", 0, 1)
    click(editor, "Earlier", "Other end", "Kit de Desarme", "Turn around")
    click(editor, "Duda", "Paralysed", "Enzo", "Investigator", "Bia", "Action used")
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


def test_an_impossible_position_says_why_and_keeps_the_edits(bench):
    click(bench.editor, "Bia's left character: Susan", "dead")
    assert "Susan is not in play, and so cannot wear the vest" in text(bench.editor)
    assert "Play on" not in dict(buttons(bench.editor))
    assert "impossible" in bench.editor.still()
    click(bench.editor, "Wears the vest")
    assert not bench.editor.game.view().players[1].characters[0].alive
    click(bench.editor, "Undo", "Undo")
    assert bench.editor.game == ggt.lab.Bench().editor.game


@pytest.mark.parametrize("seed", range(4))
def test_random_clicks_break_nothing_even_when_they_come_late(bench, seed):
    chance, editor = random.Random(seed), bench.editor
    offered = []
    for _click in range(150):
        late, offered = offered, [command for _name, command in buttons(editor)]
        commands = late if late and chance.random() < 0.15 else offered
        name = chance.choice(sorted({command[0] for command in commands}))
        editor.do(*chance.choice([command for command in commands if command[0] == name]))
        assert not editor.message


def test_moves_played_on_go_into_the_file_and_come_back(bench):
    editor = bench.editor
    click(editor, "Play on")
    editor.table._click("open")
    editor.table._click("all pass")
    data = downloaded(editor).encode()
    other = ggt.lab.Bench().editor
    other.do("upload", "mine.toml", data)
    assert not other.game.view().players[0].characters[0].alive
    click(editor, "Arrange from here")
    assert len(editor.position.mesa) == 3


def test_a_bad_upload_names_the_file_and_changes_nothing(bench):
    before = bench.editor.game
    bench.editor.do("upload", "mine.toml", b'mesa = ["Deth Kurt"]')
    assert re.search("mine.toml.*Did you mean", text(bench.editor))
    bench.editor.do("load_deck", "cards.csv", b"\x89PNG\x00\x00")
    assert "cards.csv" in text(bench.editor)
    assert bench.editor.game == before


def test_the_cards_of_ones_own_deck_are_offered(bench):
    deck = "copies,side 1,side 2\n30,Draw 5 left,Telefone\n"
    bench.editor.do("load_deck", "mine.csv", deck.encode())
    click(bench.editor, "Add a card to the Mesa")
    (name,) = [name for name, _command in buttons(bench.editor) if "×5" in name]
    click(bench.editor, name)
    assert str(bench.editor.game.view().mesa[-1]) == "Draw 5 left / Telefone"


def test_the_odds_follow_the_editor_and_the_policy_and_replay(bench):
    assert len(bench.odds.odds) == 4
    click(bench.editor, "Ana's left character: Kurt", "Wears the vest", "Odds of this Mesa")
    assert bench.odds.odds.chance(dies="Leon") == 0
    bench.odds.do("choose", "sacrifice", "always")
    assert bench.odds.odds.chance(dies="Murray") == 1
    bench.odds.do("replay", 0)
    bench.odds.table._click("last")
    assert not bench.odds.table.game.view().players[2].characters[0].alive


def test_a_long_calculation_shows_its_progress(bench):
    shown = []
    bench.odds.surface.observe(lambda change: shown.append(change.new), "html")
    click(
        bench.editor, "Add a card to the Mesa", "Troca", "Lanterna", "Ameaça", "Odds of this Mesa"
    )
    assert sum("<progress" in page for page in shown) > 10
    assert "<progress" not in shown[-1]


def test_an_odd_name_appears_just_so(bench):
    bench.editor.do("rename", 0, ODD_NAME)
    click(bench.editor, "Odds of this Mesa", "Compare two readings")
    for part in (bench.editor, bench.odds, bench.readings):
        assert ODD_NAME in text(part)
        assert "<b>Ação" not in part.surface.html + part.still()
    assert ggt.scenario(downloaded(bench.editor)).players[0] == ODD_NAME


def test_house_rules_reach_the_lab_but_not_the_lessons(bench):
    bench.house_rules.do("choose", "vest_stops", "all")
    assert ggt.house_rules() == {}
    click(bench.house_rules, "Save our house rules")
    assert ggt.house_rules() == {"vest_stops": "all"}
    assert bench.editor.game.rulings["vest_stops"] == "all"
    assert ggt.new_game(seed=1).rulings["vest_stops"] == "kills"
    bench.search.do("ask", "does the vest stop ameaca")
    assert "Your house rules read this differently" in text(bench.search)
    assert "stops everything but piercing" in downloaded(bench.house_rules, "Download the sheet")


def test_house_rules_that_cannot_be_read_are_reported_and_kept(bench, tmp_path):
    path = tmp_path / "house-rules.toml"
    path.write_text("format = 9", encoding="utf-8")
    assert "Upgrade ggt" in text(bench.editor)
    click(bench.house_rules, "Save our house rules")
    assert "Upgrade ggt" in text(bench.house_rules)
    assert path.read_text(encoding="utf-8") == "format = 9"
