"""A Mesa as a tree of its orders and of the players' choices, with the chances on its branches."""

from collections import deque

from ggt.game.game import Game
from ggt.game.lines import Position
from ggt.lab.goals import Goal
from ggt.lab.playouts import Attempt, falls
from ggt.shown import Shown
from ggt.text.catalogue import _


class MesaTree(Shown):
    """It is unfolded from the top until it has so many `branches`, and further on request."""

    def __init__(self, game: Game, branches: int = 40) -> None:
        first = Attempt.begin(game, Goal(lambda _game: False, "round", game))
        self.root = Position(first.game.copy())
        #: The ends of branches at which the round is not yet over.
        self.folded = {self.root: first}
        waiting = deque([self.root])
        while waiting and branches > 0:
            ends = self.unfold(waiting.popleft())
            branches -= len(ends)
            waiting += (end for end in ends if end in self.folded)

    def unfold(self, position: Position) -> list[Position]:
        """Add all that can come next at a folded end, and give the new ends."""
        attempt, ends = self.folded.pop(position), []
        for move in attempt.game.moves():
            outcomes = falls(attempt, move)
            for chance, later in outcomes:
                ends.append(
                    end := position.after_chance(later.moves, chance if outcomes[1:] else None)
                )
                if not later.ended:
                    self.folded[end] = later
        return self.unfold(ends[0]) if len(ends) == 1 and ends[0] in self.folded else ends

    def __repr__(self) -> str:
        return _("The Mesa as a tree of {n} branches").format(n=len(self.root.ends()))
