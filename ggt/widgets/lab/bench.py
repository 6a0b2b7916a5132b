"""The lab's widgets, joined so that a position can pass from one to the next."""

from functools import cached_property

from ggt.analysis.compare import Story
from ggt.cases.scenario import scenario
from ggt.errors import InputError
from ggt.files.scenarios import Scenario
from ggt.game import Game
from ggt.widgets.lab import draft
from ggt.widgets.lab.editor import Editor
from ggt.widgets.lab.falls import Falls
from ggt.widgets.lab.finder import Finder
from ggt.widgets.lab.readings import HouseRules, Readings
from ggt.words.catalogue import _
from ggt.words.names import short

#: What the editor and the odds open with, unless they are given a game.
FIRST_POSITION = """
phase = "mesa"
mesa = ["Death Kurt / Lanterna", "Death Investigator", "Bomb 1 Death left", "Kit de Desarme"]
seats.Ana = { characters = ["Kurt", "Leon"], hand = ["red", "red", "Ameaça"] }
seats.Bia = { characters = ["Susan vest", "Dora"], hand = ["Lanterna", "green"] }
seats.Caio = { characters = ["Murray", "Victor"], hand = ["Proteção", "Telefone"] }
seats.Duda = { characters = ["Kimmy", "Gárgula"], hand = ["Máscara", "Acusação"] }
"""


class Bench:
    """The lab. End a cell with `search`, `editor`, `odds`, `readings` or `house_rules` to show it.

    Args:
        game: The game whose first position, and moves, the editor starts with.
    """

    def __init__(self, game: Game | None = None) -> None:
        if game is not None and not isinstance(game, Game):
            raise InputError(
                _("The lab starts from a game, not {value}.").format(value=short(game))
            )
        self._first = scenario(FIRST_POSITION) if game is None else game.copy()

    @cached_property
    def search(self) -> Finder:
        """Find the case or the rule that answers a question."""
        return Finder(self._to_editor)

    @cached_property
    def editor(self) -> Editor:
        """Arrange a position and play on. Its `game` is the result."""
        return Editor(self._first, self._to_odds, self._to_readings)

    @cached_property
    def odds(self) -> Falls:
        """Every way in which the editor's Mesa can fall."""
        state = self._first.start.copy()
        state.rulings = self.editor.rulings
        if state.mesa:
            draft.set_turn(state, None)
        return Falls(Game(state))

    @cached_property
    def readings(self) -> Readings:
        """The same moves under two readings of a ruling."""
        return Readings()

    @cached_property
    def house_rules(self) -> HouseRules:
        """Choose, save and print the group's rulings."""
        return HouseRules(lambda: self.editor.paint())

    def _to_editor(self, written: Scenario, title: str) -> None:
        self.editor.do("open_scenario", written, title)
        self.editor.come_into_view()

    def _to_odds(self, game: Game) -> None:
        self.odds.come_into_view()
        self.odds.do("load", game)

    def _to_readings(self, story: Story) -> None:
        self.readings.do("load", story)
        self.readings.come_into_view()

    def __repr__(self) -> str:
        return "<Bench: search, editor, odds, readings, house_rules>"
