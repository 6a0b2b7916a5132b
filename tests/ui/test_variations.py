"""A table keeps every line: in its page, in a save, in a scenario and as a case."""

from random import Random

import pytest

import ggt
from ggt.formats.scenario_files import parse_scenarios
from ggt.game.lines import Position, grow, scripts_of
from ggt.game.scenarios import check
from ggt.ui.variations import case_text, cell_text
from tests.pages import click, keys, page, requests, text, use

POSITION = """
seats.Ana = { characters = ["Susan", "Kurt"], hand = ["Death Kurt / Lanterna", "Máscara"] }
seats.Bia = { characters = ["Sam", "Leon"], hand = ["Ameaça", "red"] }
"""
COMMENT = "Your comment on this move"


def lines(table):
    ends = table.screen.line.root.ends()
    return [[str(move) for move in end.game.history()] for end in ends]


def play(table, move):
    table.screen._follow(table.game.resolve(move))


@pytest.fixture
def table():
    """Ana has drawn and, in a second line, placed her Death card instead."""
    table = ggt.table(ggt.scenario(POSITION))
    click(table, "pile", "back")
    play(table, "place Death Kurt")
    return table


def test_another_move_keeps_the_first_line_and_says_so(table):
    assert lines(table) == [["draw"], ["place Death Kurt / Lanterna"]]
    assert "The other is kept" in text(table, ".caption")
    click(table, "lines")
    click(table, keys(table, ".run")[0])
    assert [*map(str, table.game.history())] == ["draw"] and len(lines(table)) == 2


def test_a_line_is_promoted_and_deleted_after_a_question(table):
    click(table, "lines", "Make it the main one")
    assert lines(table)[1] == ["draw"]
    click(table, "delete line")
    assert len(lines(table)) == 2
    click(table, "Delete it")
    assert lines(table) == [["draw"]] and table.game == ggt.scenario(POSITION)


def test_two_lines_stand_side_by_side_with_what_differs(table):
    click(table, "lines")
    use(table, "Set it beside:", "0")
    told = text(table, ".ggt-compared")
    assert "Ana's hand" in told and "Turn: Bia" in told and "Bia's hand" not in told


def test_a_seat_sees_neither_the_cards_nor_the_comments_of_another(table):
    click(table, "lines")
    use(table, COMMENT, "<b>Duda</b> is the monster")
    assert "<b>Duda</b> is the monster" in text(table, ".run")
    use(table, "See as", "1")
    click(table, "lines")
    use(table, "Set it beside:", "0")
    use(table, COMMENT, "suspicious")
    whole = str(page(table).select_one(".sheet"))
    assert "suspicious" in whole and "puts a card on the Mesa, face down" in whole
    assert [
        word for word in ("Kurt", "Máscara", "Duda is", "monster", "case") if word in whole
    ] == []


def test_the_tree_goes_through_a_save_and_is_remembered(table, tmp_path):
    click(table, "lines")
    use(table, COMMENT, "bold")
    table.game.save(tmp_path / "tree.json")
    again = ggt.table(ggt.load_game(tmp_path / "tree.json"))
    assert lines(again) == lines(table) and again.game == table.game
    assert "bold" in text(again, ".caption")
    click(kept := ggt.table(ggt.scenario(POSITION), remember="mine"), "pile", "back")
    kept.screen.table._doing(kept.screen.table.line.play, "place Máscara")()
    assert len(ggt.table(ggt.scenario(POSITION), remember="mine").game.scripts) == 2


def test_a_scenario_has_variations_and_names_one_that_cannot_be_played():
    written = (
        POSITION + 'moves = ["draw", "# safe"]\nvariations = [{ after = 1, moves = ["MOVE"] }]'
    )
    assert len(ggt.scenario(written.replace("MOVE", "place Máscara")).scripts) == 2
    with pytest.raises(ggt.InputError, match=r"variations.*not allowed"):
        ggt.scenario(written.replace("MOVE", "draw"))


def test_moves_that_no_longer_fit_are_kept_as_a_comment():
    game = ggt.scenario(POSITION, moves=["draw"])
    game.scripts = (("Ana: draw", "Ana: play Troca on Bia"),)
    assert "no longer fit: Ana: play Troca on Bia" in text(ggt.table(game), ".caption")


def test_a_line_is_one_tap_from_a_case_or_a_cell(table):
    click(table, "lines")
    sent = requests(table, "Download this line as a case")[0]["download"]
    assert ggt.scenario(sent) == table.game
    names = {}
    exec(page(table).select_one("textarea").text, names)
    assert names["game"] == table.game


def test_a_name_stays_text_in_the_cell():
    name = '"""); 1/0 \\'
    end = Position(ggt.scenario(players=[name, "B", "C"], title=name))
    exec(cell_text(case_text(end)), names := {})
    assert names["game"].players[0] == name


@pytest.mark.parametrize("seed", range(12))
def test_any_tree_is_read_back_from_its_scripts_and_any_line_passes_as_a_case(seed):
    dice = Random(seed)
    game = ggt.new_game(3, seed, rulings={"self_reveal": "any_time"} if seed % 2 else None)
    root = Position(game)
    for _line in range(4):
        position = dice.choice(list(root.walk()))
        for _move in range(dice.randrange(30)):
            if position.game.over:
                break
            position = position.after(dice.choice(position.game.moves()))
            if dice.random() < 0.1 and not position.idle:
                position.comments[dice.choice([None, 1])] = "wait"
    scripts = scripts_of(root)
    played = grow(again := Position(game), scripts)
    for end, line in zip(root.ends(), played, strict=True):
        (rested := end.game.copy()).skip_passes()
        assert line.end.game == rested and line.end.game.history() == rested.history()
        assert [at.comments for at in line.end.path() if at.comments] == [
            at.comments for at in end.path() if at.comments
        ]
    for end in again.ends():
        assert all(found.met for found in check(*parse_scenarios(case_text(end), "case")))
