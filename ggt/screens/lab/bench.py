"""The lab's screens, joined so that a position can pass from one to the next."""

from functools import cached_property

from ggt.analysis.compare import Story
from ggt.cases.scenario import scenario
from ggt.files.scenarios import Scenario
from ggt.game import Game
from ggt.rules.box import Box
from ggt.rules.state import State
from ggt.screens.lab import draft
from ggt.screens.lab.editor import Editor
from ggt.screens.lab.house_rules import HouseRules
from ggt.screens.lab.odds import OddsScreen
from ggt.screens.lab.part import LabScreen
from ggt.screens.lab.readings import Readings
from ggt.screens.lab.search import Finder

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
    """The five screens. The odds are worked out only once they are shown, or sent a Mesa."""

    def __init__(self, game: Game | None = None, box: Box | None = None) -> None:
        self._box, numbers = box, None if box is None else draft.with_numbers_of(box)
        self._first = scenario(FIRST_POSITION, deck=numbers) if game is None else game.copy()
        self.search = Finder(self._to_editor, box)
        self.editor = Editor(self._first, self._to_odds, self._to_readings, box)
        self.readings = Readings(box)
        self.house_rules = HouseRules(box)
        self._parts: list[LabScreen] = []
        for part in (self.search, self.editor, self.readings, self.house_rules):
            self._join(part)

    @cached_property
    def odds(self) -> OddsScreen:
        """The odds, at first of the Mesa that the editor opened with."""
        state = self._first.start.copy()
        if state.mesa:
            draft.set_turn(state, None)
        self._join(odds := OddsScreen(state, self._box))
        return odds

    def _join(self, part: LabScreen) -> None:
        self._parts.append(part)
        part.on_house_rules = self._follow

    def _follow(self) -> None:
        for part in self._parts:
            part.catch_up()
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
