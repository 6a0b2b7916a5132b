"""The lab: a question box, and one table with its tools beside it."""

from functools import cached_property
from typing import Any

from ggt.formats.decks import DeckSource
from ggt.formats.scenario_files import Scenario
from ggt.game.game import Game, check_game
from ggt.game.scenarios import scenario
from ggt.lab import draft
from ggt.lab.arranging import arranged_in
from ggt.lab.editor_screen import Editor
from ggt.lab.odds_screen import OddsScreen
from ggt.lab.recording_screen import Recorder
from ggt.lab.rulings_screens import HouseRules, Readings
from ggt.lab.search_screens import Finder, given_box
from ggt.lab.what_if_screen import WhatIf
from ggt.rules.box import Box
from ggt.text.catalogue import N_
from ggt.ui.screen import hosted
from ggt.ui.settings import Settings

#: What the editor and the odds open with, unless they are given a game.
FIRST_POSITION = """
phase = "mesa"
mesa = ["Death Kurt / Lanterna", "Death Investigator", "Bomb 1 Death left", "Kit de Desarme"]
seats.Ana = { characters = ["Kurt", "Leon"], hand = ["red", "red", "Ameaça"] }
seats.Bia = { characters = ["Susan vest", "Dora"], hand = ["Lanterna", "green"] }
seats.Caio = { characters = ["Murray", "Victor"], hand = ["Proteção", "Telefone"] }
seats.Duda = { characters = ["Kimmy", "Gárgula"], hand = ["Máscara", "Acusação"] }
"""


class Lab:
    """Its screens. The odds, the readings and the house rules can also stand by themselves."""

    def __init__(self, game: Game | None = None, box: Box | None = None) -> None:
        self._box = box
        numbers = None if box is None else draft.with_numbers_of(box)
        first = scenario(FIRST_POSITION, deck=numbers) if game is None else game.copy()
        editor = self.editor = Editor(first, self._settings())
        self.search = Finder(self._settings(), self._to_editor)
        self.odds = OddsScreen(editor, self._settings())
        self.readings = Readings(editor, self._settings())
        self.house_rules = HouseRules(self._settings())
        editor.tools = {
            N_("Can it?"): WhatIf(editor, self._settings()),
            N_("Odds"): OddsScreen(editor, self._settings()),
            N_("Readings"): Readings(editor, self._settings(), from_editor=True),
            N_("House rules"): HouseRules(self._settings()),
            N_("Exercise"): Recorder(editor, self._settings()),
        }
        for tool in editor.tools.values():
            tool.holder = editor
        editor.on_change = self._follow_the_table

    def _settings(self) -> Settings:
        settings = Settings(self._box)
        settings.on_saved = self._follow_the_rules
        return settings

    def _follow_the_table(self) -> None:
        self.odds.repaint()
        self.readings.repaint()

    def _follow_the_rules(self) -> None:
        for screen in (self.editor, self.search, self.odds, self.readings, self.house_rules):
            screen.settings.catch_up()
            screen.repaint()

    def _to_editor(self, written: Scenario, title: str, box: Box) -> None:
        self.editor.visit(arranged_in(written, box)._replace(title=title))


class Bench:
    """The lab. End a cell with `search`, `editor`, `odds`, `readings` or `house_rules` to show it.

    Args:
        game: The game whose first position, and moves, the editor starts with.
        deck: The box to use. Left out, the lab follows the one that you chose.
    """

    def __init__(self, game: Game | None = None, *, deck: DeckSource = None) -> None:
        if game is not None:
            check_game(game)
        self._lab = Lab(game, given_box(deck))

    @cached_property
    def search(self) -> Any:
        """Find the rule that answers a question."""
        return hosted(self._lab.search)

    @cached_property
    def editor(self) -> Any:
        """Arrange a position, play on, and use every tool beside it. Its `game` is the result."""
        return hosted(self._lab.editor)

    @cached_property
    def odds(self) -> Any:
        """Every way in which the editor's Mesa can fall."""
        return hosted(self._lab.odds)

    @cached_property
    def readings(self) -> Any:
        """The same moves under two readings of a ruling."""
        return hosted(self._lab.readings)

    @cached_property
    def house_rules(self) -> Any:
        """Choose, save and print the group's rulings."""
        return hosted(self._lab.house_rules)

    def __repr__(self) -> str:
        return "<Bench: search, editor, odds, readings, house_rules>"
