"""The lab's screens, joined so that a position can pass from one to the next."""

from functools import cached_property
from typing import Any

from ggt.formats.decks import DeckSource
from ggt.formats.scenario_files import Scenario
from ggt.game.game import Game, check_game
from ggt.game.scenarios import scenario
from ggt.lab import draft
from ggt.lab.editor_screen import Editor
from ggt.lab.odds_screen import OddsScreen
from ggt.lab.readings import Story
from ggt.lab.rulings_screens import HouseRules, Readings
from ggt.lab.search_screens import Finder, given_box
from ggt.rules import edits
from ggt.rules.box import Box
from ggt.rules.state import State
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


Part = Finder | Editor | OddsScreen | Readings | HouseRules


class Lab:
    """The five screens. The odds are worked out only once they are shown, or sent a Mesa."""

    def __init__(self, game: Game | None = None, box: Box | None = None) -> None:
        self._box = box
        numbers = None if box is None else draft.with_numbers_of(box)
        self._first = scenario(FIRST_POSITION, deck=numbers) if game is None else game.copy()
        self.search = Finder(Settings(box), self._to_editor)
        self.editor = Editor(self._first, self._to_odds, self._to_readings, Settings(box))
        self.readings = Readings(Settings(box))
        self.house_rules = HouseRules(Settings(box))
        self._parts: list[Part] = []
        for part in (self.search, self.editor, self.readings, self.house_rules):
            self._join(part)

    @cached_property
    def odds(self) -> OddsScreen:
        """The odds, at first of the Mesa that the editor opened with."""
        state = self._first.start.copy()
        if state.mesa:
            edits.set_turn(state, None)
        self._join(odds := OddsScreen(state, Settings(self._box)))
        return odds

    def _join(self, part: Part) -> None:
        self._parts.append(part)
        part.settings.on_saved = self._follow

    def _follow(self) -> None:
        """Bring every screen up to date, once one of them has saved house rules."""
        for part in self._parts:
            part.settings.catch_up()
            part.repaint()

    def _to_editor(self, written: Scenario, title: str, box: Box) -> None:
        self.editor.open_scenario(written, title, box)
        self.editor.come_into_view()

    def _to_odds(self, position: State) -> None:
        self.odds.come_into_view()  # first, so that the reader sees it at work
        self.odds.load(position)
        self.odds.repaint()

    def _to_readings(self, story: Story) -> None:
        self.readings.load(story)
        self.readings.come_into_view()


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
        """Arrange a position and play on. Its `game` is the result."""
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
