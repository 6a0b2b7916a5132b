"""Carrying a side out by hand on the table, as a referee and against bots."""

import ggt
from ggt.rules import referee
from ggt.ui.refereeing import _GROUPS
from tests.pages import click, keys, skip, text

LOOK, MOVE = "{viewer} looks at {cards} of {hidden}", "{cards} of {zone} to {place}"
NO, SEER = 'Quick by hand "No!"', 'by hand "Seer"'


def test_every_change_has_a_button():
    offered = {sentence for group in _GROUPS.values() for sentence in group}
    assert offered == {*referee.CHANGES} - {referee.HOLD.word}


def test_a_card_waits_for_a_quick_side_and_back_undoes_the_cancelling():
    table = ggt.table(ggt.scenario(seats={"Ana": {"hand": ["Lanterna"]}, "Bia": {"hand": [NO]}}))
    click(table, "pass", "hand:0:0", "seat:1")
    assert "Lanterna is about to act" in text(table, ".prompt")
    click(table, "hand:0:0", "play", "referee", "cancel what is waiting", "pass")
    assert table.game.view().players[1].lantern is None
    click(table, "back", "back", "pass")
    assert table.game.view().players[1].lantern == "lit"


def against_bots():
    """Caio, a bot, has the Lupa and opens a side by hand."""
    position = {"phase": "mesa", "mesa": [SEER, "Blank"], "investigator": "Caio"}
    game = ggt.scenario(pile=["Troca"], seats={"Bia": {"hand": ["Máscara"]}}, **position)
    table = ggt.table(game, "Ana", bots=dict.fromkeys([1, 2, 3], ggt.bots.sensible))
    skip(table)
    return table


def test_the_reader_applies_a_side_in_a_bots_place():
    table = against_bots()
    assert "By hand, for Caio" in text(table, ".prompt") and "Your hand" in text(table)
    click(
        table, "apply", "apply Draw", "seat:0", "referee", "Lupa to {player}", "player Ana", "pass"
    )
    view = table.game.view()
    assert view.investigator == 0 and view.players[0].hand[-1].text == "Troca"


def test_a_card_is_named_on_the_sheet_only_once_the_reader_has_seen_it():
    table = against_bots()
    click(table, "referee", MOVE, "zone Bia's hand")
    assert "Máscara" not in text(table) and "cards card 1" not in keys(table)
    click(table, "close", LOOK, "viewer Ana", "hidden Bia's hand", "cards all")
    assert "Máscara" in text(table, ".sheet")
    click(table, "referee", MOVE, "zone Bia's hand")
    assert "Máscara" in text(table, ".sheet")
