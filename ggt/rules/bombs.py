"""Bombs beside the Mesa, and the Kit de Desarme (p. 17)."""

from ggt.rules import plays
from ggt.rules.cards import Face
from ggt.rules.hands import SETTLE
from ggt.rules.moves import Menu, Move, choose_bomb
from ggt.rules.state import Bomb, Pending, State, Step, step
from ggt.rules.terms import Decision, EventKind


def count_down(s: State) -> None:
    """Old bombs lose an hourglass, and this round's get theirs."""
    bombs = []
    for face, hourglasses in s.bombs:
        left = face.side.fuse if hourglasses is None else hourglasses - 1
        kind = EventKind.BOMB_ARMED if hourglasses is None else EventKind.BOMB_TICKED
        s.tell(kind, "bomb.fuse", count=left, face=face.public)
        bombs.append(Bomb(face, left))
    s.bombs = tuple(bombs)


def _remove_bomb(s: State, index: int) -> Face:
    face = s.bombs[index].face
    s.bombs = s.bombs[:index] + s.bombs[index + 1 :]
    return face


@step
class Detonation(Step):
    """The bombs without hourglasses go off, in the Investigator's order."""

    def _due(self, s: State) -> list[int]:
        return [index for index, bomb in enumerate(s.bombs) if bomb.hourglasses == 0]

    def asks(self, s: State) -> int | None:
        return s.investigator if len(self._due(s)) > 1 else None

    def offer(self, s: State, menu: Menu) -> None:
        menu.moves += map(choose_bomb, self._due(s))

    def apply(self, s: State, move: Move) -> None:
        self._fire(s, move.bomb or 0)

    def run(self, s: State) -> None:
        if due := self._due(s):
            self._fire(s, due[0])

    def _fire(self, s: State, index: int) -> None:
        face = _remove_bomb(s, index)
        s.resolving += (face.card,)
        s.tell(EventKind.BOMB_FIRED, "bomb.fuse", face=face.public)
        s.push(plays.resolution(s, face), plays.Spend(face.card), SETTLE, self)

    def pending(self, s: State) -> Pending | None:
        if not self._due(s):
            return None
        return Pending(Decision.DETONATION, "mesa.ambiguity", s.players[s.investigator])


@step
class Defusal(Step):
    """One waiting bomb goes under the pile."""

    seat: int

    def asks(self, s: State) -> int | None:
        return self.seat if len(s.bombs) > 1 else None

    def offer(self, s: State, menu: Menu) -> None:
        menu.moves += map(choose_bomb, range(len(s.bombs)))

    def apply(self, s: State, move: Move) -> None:
        self._defuse(s, move.bomb or 0)

    def run(self, s: State) -> None:
        self._defuse(s, 0)

    def _defuse(self, s: State, index: int) -> None:
        face = _remove_bomb(s, index)
        s.pile.append(face.card)
        s.tell(EventKind.BOMB_DEFUSED, "bomb.kit", face=face.public)

    def pending(self, s: State) -> Pending:
        return Pending(Decision.DEFUSAL, "bomb.kit_scope", s.players[self.seat])
