"""What follows from a view: who may be the monster, and games that it could be a view of."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from random import Random

from ggt.game.game import Game
from ggt.rules.deals import deals_of
from ggt.rules.knowledge import Claim
from ggt.rules.resampling import resampled
from ggt.rules.view import View
from ggt.shown import Shown
from ggt.words.arguments import check_type, whole
from ggt.words.deduction import Reason, reasons


class Suspects(Mapping[str, Fraction], Shown):
    """Each player's name, and the chance that they hold a monster."""

    def __init__(self, view: View) -> None:
        self.view = view
        deals = deals_of(view)
        self._chances = {
            player.name: Fraction(1)
            if any(it and it.monster for it in player.characters)
            else Fraction(sum(n for at, n in deals.by_monsters.items() if seat in at), deals.total)
            for seat, player in enumerate(view.players)
        }

    @property
    def facts(self) -> tuple[Reason, ...]:
        """The hard facts that the chances rest on, each with its `text` and its `rule`."""
        return tuple(reasons(self.view))

    @property
    def claims(self) -> tuple[Claim, ...]:
        """What the players have claimed. It may be lies, and the chances take no notice of it."""
        return self.view.knowledge.claims

    def __getitem__(self, player: str) -> Fraction:
        return self._chances[player]

    def __iter__(self) -> Iterator[str]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __repr__(self) -> str:
        return f"<Suspects: {', '.join(f'{name} {chance}' for name, chance in self.items())}>"


def suspects(view: View) -> Suspects:
    """Each player's exact chance of holding a monster, for all that a view's seat knows.

    Every deal of the characters that agrees with the hard facts counts the same. The result is a
    mapping from names to fractions, which also has those `facts` and, apart, the `claims`.
    """
    check_type("view", view, View, 'game.view("Ana")')
    return Suspects(view)


def resample(view: View, seed: int = 0) -> Game:
    """A whole game that a view's seat could not tell from its own, with fresh chance to come.

    It is built from the view alone, so equal views and seeds give equal games. It has no past: its
    log begins here. In a scenario, blanks stand in for the cards that the seat has not seen.
    """
    check_type("view", view, View, 'game.view("Ana")')
    return Game(resampled(view, Random(str(whole("seed", seed, 1 - 2**63, 2**63 - 1)))))
