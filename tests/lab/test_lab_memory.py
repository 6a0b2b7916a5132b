"""What the lab keeps, and the rulings that it plays by. A second `Lab` is a reload, or a tab."""

import pytest

import ggt
from ggt.formats.decks import parse_deck
from ggt.formats.preferences import choose_box, house_rules_text, save_house_rules
from ggt.lab.bench import FIRST_POSITION, Lab
from tests.lab.test_lab import downloaded, press, upload
from tests.pages import click, keys, message, text, use

SAVE = "Save our house rules"
RESCUERS = """
phase = "mesa"
mesa = ["Death Kurt", "Blank"]
seats.Ana.characters = ["Kurt", "Leon"]
seats.Bia.characters = ["Murray", "Dora"]
seats.Caio.characters = ["Mina", "Victor"]
"""
TWINS = b"copies,side 1,side 2,title 1\n15,Draw 5,Telefone,Mochila\n15,Draw 5,Telefone,Bolsa\n"


def reading(switch, key):
    return ggt.rule(f"ruling.{switch}").readings[key].text


def uploaded(written):
    editor = Lab().editor
    upload(editor, "mine.toml", written.encode())
    return editor


def test_the_position_comes_back_even_if_it_is_impossible():
    press(Lab().editor, "character:1:0", "dead")
    editor = Lab().editor
    assert "cannot wear the vest" in text(editor)
    press(editor, "First position")
    assert Lab().editor.game == ggt.scenario(FIRST_POSITION)


def test_a_lab_on_another_game_has_its_own_position():
    press(Lab().editor, "Later round")
    assert Lab(ggt.scenario(RESCUERS)).editor.game == ggt.scenario(RESCUERS)
    assert Lab().editor.game.round == 2


def test_one_tab_does_not_clear_anothers_position():
    press(Lab().editor, "Later round")
    press(Lab().editor, "Clear the table")
    later = Lab().editor
    click(later, *(key for key in keys(later) if key.startswith("switch")))
    assert later.game.round == 2


@pytest.mark.parametrize("passes", [0, 1])
def test_a_rescue_that_is_still_open_stays_open(passes):
    editor = uploaded(RESCUERS)
    press(editor, "Play on", "mesa", *["pass"] * passes)
    shown = editor.game
    assert shown.view().players[0].characters[0].alive and len(shown.moves()) > 1
    file = downloaded(editor)
    assert Lab().editor.game == ggt.scenario(file) == shown
    press(editor, "Back to arranging", "Play on", "last")
    assert editor.game == uploaded(file).game == Lab(shown).editor.game == shown


def test_a_download_is_what_the_table_shows():
    editor = uploaded(RESCUERS)
    start = editor.game
    press(editor, "Play on", "mesa", "all pass")
    end = editor.game
    press(editor, "first")
    assert ggt.scenario(downloaded(editor, "Download up to here")) == start
    assert ggt.scenario(downloaded(editor, "Download all the moves")) == end
    press(editor, "restart", "Restart, and lose them")
    assert ggt.scenario(downloaded(editor)) == start


def test_moves_that_no_longer_fit_stay_out_of_a_download():
    editor = uploaded('moves = ["draw", "draw"]')
    assert [*map(str, ggt.scenario(downloaded(editor)).history())] == ["draw"]
    assert "stop early" in message(editor)


@pytest.mark.parametrize("name", ["Zé da Silva", "Kurt", "draw"])
@pytest.mark.parametrize("possible", [True, False])
def test_a_renamed_player_keeps_their_moves(name, possible):
    moves = """moves = ["Ana: play Lanterna on Bia", "until Caio's turn", "Caio: draw"]"""
    written = f'seats.Ana.hand = ["Lanterna", "Blank"]\n{moves}'
    editor, expected = uploaded(written), ggt.scenario(written)
    press(editor, "Back to arranging")
    spoil = [] if possible else ["character:3:1", "dead"]
    press(editor, *spoil)
    assert ("Play on" in keys(editor)) == possible
    for seat, new in enumerate(["Bia 2", name]):
        press(editor, f"seat:{seat}")
        use(editor, "Player's name", new)
    press(editor, *[it.replace("dead", "face down") for it in spoil])
    game = ggt.scenario(downloaded(editor))
    assert game.players[:2] == ("Bia 2", name) and not message(editor)
    assert [it.verb for it in game.history()] == [it.verb for it in expected.history()]
    assert game.view().players[1].lantern == expected.view().players[1].lantern is not None


def test_cards_keep_their_own_titles(course):
    editor = Lab().editor
    choose_box(parse_deck(TWINS, "mine.csv"))
    press(editor, "Clear the table", "placed")
    for tab, title in [("Whole cards of the deck", "Bolsa"), ("One action", "Mochila")]:
        press(editor, tab)
        press(editor, next(key for key in keys(editor, ".palette ") if title in key))
    press(editor, "Whole cards of the deck")
    press(editor, next(key for key in keys(editor, ".palette ") if "Mochila" in key))
    file, later = downloaded(editor), Lab().editor
    press(later, "seat:0", "card:0")
    assert "Bolsa" in text(later, ".palette")
    for game in (editor.game, later.game, ggt.scenario(file), uploaded(file).game):
        assert [face.side.title for face in game.view().mesa] == ["Bolsa", "Mochila", "Mochila"]


def test_house_rules_are_not_opened_as_a_position_but_by_their_own_panel():
    lab, data = Lab(), house_rules_text({"troca": "one_card"}).encode()
    upload(lab.editor, "ours.toml", data)
    assert "ours.toml: holds house rules" in message(lab.editor)
    assert lab.editor.game == ggt.scenario(FIRST_POSITION)
    for wrong, told in {b'{"a": 1}': "not a file of house", b"[rulings]\ntroca": "line 2"}.items():
        use(lab.house_rules, "Upload house rules", "wrong.txt", wrong)
        assert told in text(lab.house_rules, ".bad")
    use(lab.house_rules, "Upload house rules", "ours.toml", data)
    assert downloaded(lab.house_rules, "Download them as a file").encode() == data
    press(lab.house_rules, SAVE)
    assert ggt.house_rules() == {"troca": "one_card"}


def test_two_labs_keep_each_others_house_rules_and_the_groups_name(course):
    one, two = Lab().house_rules, Lab().house_rules
    press(two, reading("vest_stops", "all"))
    press(one, reading("troca", "one_card"), SAVE)
    use(one, "Your group's name", "Os Sustos")
    press(two, SAVE)
    assert ggt.house_rules() == {"troca": "one_card", "vest_stops": "all"}
    assert "Os Sustos" in downloaded(Lab().house_rules, "Download the sheet")
    press(one, "Back to the course's rulings", SAVE)
    assert ggt.house_rules() == {}


@pytest.mark.parametrize("button", ["Repair the file", SAVE])
def test_damaged_house_rules_are_reported_kept_and_repaired(course, button):
    damaged = '[rulings]\ntroca = "one_crad"\nvest_stops = "all"\n'
    (course / "house-rules.toml").write_text(damaged, encoding="utf-8")
    lab = Lab()
    for part in (lab.editor, lab.odds, lab.readings, lab.house_rules):
        assert 'Did you mean "one_card"' in text(part, ".bad")
    assert lab.editor.game.rulings["vest_stops"] == "all"
    press(lab.house_rules, button)
    assert (course / "house-rules.toml.damaged").read_text(encoding="utf-8") == damaged
    assert ggt.house_rules(course / "house-rules.toml") == {"vest_stops": "all"}
    assert not text(lab.editor, ".bad")


@pytest.mark.parametrize("in_this_tab", [True, False])
def test_every_part_says_its_rulings_and_follows_a_change(in_this_tab):
    lab, painted = Lab(), []
    lab.search.host = painted.append
    upload(lab.editor, "mine.toml", RESCUERS.replace("Leon", "Leon vest").encode())
    press(lab.editor, "Play on", "Arrange from here")
    press(lab.editor, "Play on")
    press(lab.readings, "The lab's table")
    use(lab.readings, "Ruling:", "troca")
    assert lab.odds.odds.chance(dies="Kurt") == 1
    if in_this_tab:
        press(lab.house_rules, reading("vest_covers", "player"), SAVE)
        assert painted
    else:
        save_house_rules({"vest_covers": "player"})
    for part in (lab.editor, lab.odds, lab.readings):
        assert reading("vest_covers", "player") in text(part, ".in-force")
    assert lab.odds.odds.chance(dies="Kurt") == 0
    assert lab.editor.table.game.rulings["vest_covers"] == "player"
    assert lab.readings.comparison.sides[0].game.rulings["vest_covers"] == "player"

    press(lab.editor, "Arrange from here")
    save_house_rules({"vest_covers": "character"})
    for part in (lab.editor, lab.odds, lab.readings):
        assert "the course's own." in text(part, ".in-force")


def test_a_positions_own_readings_outrank_the_house_rules_until_they_are_dropped():
    save_house_rules({"vest_stops": "all"})
    editor = uploaded('rulings.vest_stops = "death_cards"\nround = 2')
    assert editor.game.rulings["vest_stops"] == "death_cards"
    press(editor, "Drop its readings")
    assert editor.game.rulings["vest_stops"] == "all"


def test_a_comparison_opens_a_mesa_that_waits_for_the_turns_to_end():
    lab = Lab(ggt.scenario(RESCUERS.replace("Leon", "Leon vest").replace('phase = "mesa"', "")))
    press(lab.readings, "The lab's table")
    assert lab.readings.comparison.ruling == "vest_covers"
    assert "The vest saves Kurt" in text(lab.readings)
