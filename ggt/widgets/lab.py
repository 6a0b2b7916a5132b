"""The lab: ask "what if?" about any position.

`Bench` has the five widgets. `find` and `compare` are the search and the two readings as code.
"""

from functools import cached_property

from ggt.analysis.compare import compare
from ggt.files.decks import DeckSource, box_of
from ggt.files.my_box import my_box
from ggt.game.game import Game, check_game
from ggt.rules.box import Box
from ggt.screens.lab.bench import Lab
from ggt.screens.lab.reference import Reference
from ggt.screens.lab.search import Finder
from ggt.search.finding import find
from ggt.search.pages import topic_called
from ggt.widgets.host import Panel

__all__ = ["Bench", "compare", "find", "reference", "search_box"]


def reference(name: str | None = None, *, deck: DeckSource = None) -> Panel:
    """The page of a card, a character, a token or an icon or, with no name, the list of all.

    Args:
        name: In either language, or as it is printed on a card of the box.
        deck: The box whose cards and characters have pages. Left out, it is the one that you chose.
    """
    box = _given(deck)
    topic = None if name is None else topic_called(name, my_box() if box is None else box)
    return Panel(Reference(topic, box))


def search_box(*, deck: DeckSource = None) -> Panel:
    """The lab's question box alone. With no `deck`, it knows the box that you chose."""
    return Panel(Finder(box=_given(deck)))


def _given(deck: DeckSource) -> Box | None:
    return None if deck is None else box_of(deck)


class Bench:
    """The lab. End a cell with `search`, `editor`, `odds`, `readings` or `house_rules` to show it.

    Args:
        game: The game whose first position, and moves, the editor starts with.
        deck: The box to use. Left out, the lab follows the one that you chose.
    """

    def __init__(self, game: Game | None = None, *, deck: DeckSource = None) -> None:
        if game is not None:
            check_game(game)
        self._lab = Lab(game, _given(deck))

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
