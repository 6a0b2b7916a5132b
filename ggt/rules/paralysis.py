"""Lantern tokens (pp. 13, 21, 35)."""

from ggt.rules import terror
from ggt.rules.moves import Menu, Move
from ggt.rules.state import LIT, SPENT, Pending, State, Step, step
from ggt.rules.terms import Decision, EventKind, Verb


def forbidden_by(s: State, seat: int, strong: bool = False) -> str | None:
    """The rule that keeps a seat from being paralysed."""
    if seat in s.out:
        return "death.out"
    if terror.shields(s, seat) and not (strong and s.rulings.strong_paralysis == "all"):
        return "ruling.strong_paralysis" if strong else "terror.no_paralysis"
    if s.lanterns[seat] == LIT:
        return "lantern.no_stacking"
    if s.lanterns[seat] == SPENT and not strong:
        return "lantern.immunity"
    return None


def paralyse(s: State, seat: int, rule: str) -> None:
    """Give a seat a lantern, or turn a flipped one back."""
    s.lanterns[seat] = LIT
    s.tell(EventKind.PARALYSED, rule, s.players[seat])


def skips_turn(s: State, seat: int) -> bool:
    """Flip the lantern of a seat whose turn has come, if it has a lit one."""
    if s.lanterns[seat] != LIT:
        return False
    s.lanterns[seat] = SPENT
    s.tell(EventKind.SKIPPED, "lantern.skip", s.players[seat])
    return True


def end_immunity(s: State, seat: int) -> None:
    """Take the flipped lantern from a seat that has played a turn."""
    if s.lanterns[seat] == SPENT:
        s.lanterns[seat] = None
        s.tell(EventKind.LANTERN_REMOVED, "lantern.immunity", s.players[seat])


@step
class MustParalyse(Step):
    """The owner of a teen who has just died must paralyse someone, if anyone can be."""

    seat: int
    teen: str

    def _victims(self, s: State) -> list[int]:
        return [seat for seat in s.seats_from(0) if not forbidden_by(s, seat)]

    def asks(self, s: State) -> int | None:
        return self.seat if len(self._victims(s)) > 1 else None

    def offer(self, s: State, menu: Menu) -> None:
        for player in s.players:
            menu.add(Move(Verb.CHOOSE, targets=(player,)), unless=forbidden_by(s, player.seat))

    def apply(self, s: State, move: Move) -> None:
        paralyse(s, move.targets[0].seat, "teen.paralyse")

    def run(self, s: State) -> None:
        if victims := self._victims(s):
            paralyse(s, victims[0], "teen.paralyse")
        else:
            s.tell(EventKind.ABILITY_LAPSED, "teen.paralyse_details", name=self.teen)

    def pending(self, s: State) -> Pending:
        return Pending(Decision.PARALYSE, "teen.paralyse", s.players[self.seat], name=self.teen)
