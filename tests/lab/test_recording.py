"""A line that is played in the lab becomes an exercise's cell."""

import pytest

import ggt
from tests.pages import click, page, text, use
from tests.table_clicks import keys_for

POSITION = """
players = ["Ana", "Bia", "Duda"]
seats.Ana = { characters = ["Kurt", "Lilo"], hand = ["Proteção / Lanterna", "Blank"] }
seats.Duda.hand = ["Death Kurt"]
"""


def cell_on(editor):
    box = page(editor).select_one("[readonly]")
    return box.get("value") or box.text


def recorded(*lines):
    """The editor, once these moves have been played on its table."""
    game = ggt.scenario(POSITION)
    game.script(*lines)
    editor = ggt.lab.Bench(game).editor
    click(editor, "Exercise")
    assert "Play on" in text(editor, ".workbench p:last-child") and not page(editor).textarea
    click(editor, "Play on", "last")
    return editor


@pytest.mark.parametrize("question", ["Save Kurt.", 'Say """hi""" \\ now'])
def test_the_cell_runs_and_its_exercise_fails_whoever_does_nothing(question):
    lines = "Ana: play Proteção on Kurt", "Ana: place Blank", "Bia: place Blank"
    editor = recorded(*lines, "Duda: place Death Kurt", "open all")
    click(editor, "Kurt is alive.")
    use(editor, "Question", question)
    panel = eval(cell_on(editor), {"ggt": ggt})
    loaded = panel.screen.exercise
    assert loaded.question == question
    assert loaded.solved(loaded.attempt(["play Lanterna on Duda", "place Blank"]))  # p. 21
    game = panel.screen.table.game
    click(panel, *keys_for(game, game.resolve("place Blank"), False))
    assert "Kurt is dead." in text(panel, ".is-bad")  # p. 20
