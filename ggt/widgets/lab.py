"""The lab: ask "what if?" about any position.

`Bench` has the five widgets. `find` and `compare` are the search and the two readings as code.
"""

from functools import cached_property

from ggt.analysis.compare import compare
from ggt.game.game import Game, check_game
from ggt.screens.lab.bench import Lab
from ggt.screens.lab.reference import Reference
from ggt.screens.lab.search import Finder
from ggt.search.finding import find
from ggt.search.pages import topic_called
from ggt.widgets.host import Panel

__all__ = ["Bench", "compare", "find", "reference", "search_box"]


def reference(name: str | None = None) -> Panel:
    """The page of a card, a character, a token or an icon or, with no name, the list of all."""
    return Panel(Reference(None if name is None else topic_called(name)))


def search_box() -> Panel:
    """The lab's question box alone."""
    return Panel(Finder())


class Bench:
    """The lab. End a cell with `search`, `editor`, `odds`, `readings` or `house_rules` to show it.

    Args:
        game: The game whose first position, and moves, the editor starts with.
    """

    def __init__(self, game: Game | None = None) -> None:
        if game is not None:
            check_game(game)
        self._lab = Lab(game)

    @cached_property
    def search(self) -> Panel:
        """Find the rule that answers a question."""
        return Panel(self._lab.search)

    @cached_property
    def editor(self) -> Panel:
        """Arrange a position and play on. Its `game` is the result."""
        return Panel(self._lab.editor)

    @cached_property
    def odds(self) -> Panel:
        """Every way in which the editor's Mesa can fall."""
        return Panel(self._lab.odds)

    @cached_property
    def readings(self) -> Panel:
        """The same moves under two readings of a ruling."""
        return Panel(self._lab.readings)

    @cached_property
    def house_rules(self) -> Panel:
        """Choose, save and print the group's rulings."""
        return Panel(self._lab.house_rules)

    def __repr__(self) -> str:
        return "<Bench: search, editor, odds, readings, house_rules>"
