"""Bombs beside the Mesa, and the Kit de Desarme (p. 17)."""

from collections.abc import Iterable
from dataclasses import dataclass

from ggt.rules import plays
from ggt.rules.cards import Face
from ggt.rules.events import Event
from ggt.rules.hands import SETTLE
from ggt.rules.moves import Menu, Move
from ggt.rules.state import Bomb, Pending, State, Step


def count_down(s: State) -> None:
    """Old bombs lose an hourglass, and this round's get theirs."""
    bombs = []
    for face, hourglasses in s.bombs:
        left = face.side.fuse if hourglasses is None else hourglasses - 1
        kind = "bomb_armed" if hourglasses is None else "bomb_ticked"
        s.tell(Event(kind, "bomb.fuse", count=left, face=Face(face.card, face.end)))
        bombs.append(Bomb(face, left))
    s.bombs = tuple(bombs)


def _bomb_moves(indexes: Iterable[int]) -> list[Move]:
    return [Move("choose", word=f"bomb {index + 1}") for index in indexes]


def bomb_index(move: Move) -> int:
    """The place in `State.bombs` of the bomb that a move chooses."""
    assert move.word
    return int(move.word.split()[1]) - 1


def _remove_bomb(s: State, index: int) -> Face:
    face = s.bombs[index].face
    s.bombs = s.bombs[:index] + s.bombs[index + 1 :]
    return face


@dataclass(frozen=True, slots=True)
class Detonation(Step):
    """The bombs without hourglasses go off, in the Investigator's order."""

    def _due(self, s: State) -> list[int]:
        return [index for index, bomb in enumerate(s.bombs) if bomb.hourglasses == 0]

    def asks(self, s: State) -> int | None:
        return s.investigator if len(self._due(s)) > 1 else None

    def offer(self, s: State, menu: Menu) -> None:
        menu.moves += _bomb_moves(self._due(s))

    def apply(self, s: State, move: Move) -> None:
        self._fire(s, bomb_index(move))

    def run(self, s: State) -> None:
        if due := self._due(s):
            self._fire(s, due[0])

    def _fire(self, s: State, index: int) -> None:
        face = _remove_bomb(s, index)
        s.resolving += (face.card,)
        s.tell(Event("bomb_fired", "bomb.fuse", face=Face(face.card, face.end)))
        s.push(plays.resolution(s, face), plays.Spend(face.card), SETTLE, self)

    def pending(self, s: State) -> Pending | None:
        due = self._due(s)
        return Pending("detonation", "mesa.ambiguity", s.players[s.investigator]) if due else None


@dataclass(frozen=True, slots=True)
class Defusal(Step):
    """One waiting bomb goes under the pile."""

    seat: int

    def asks(self, s: State) -> int | None:
        return self.seat if len(s.bombs) > 1 else None

    def offer(self, s: State, menu: Menu) -> None:
        menu.moves += _bomb_moves(range(len(s.bombs)))

    def apply(self, s: State, move: Move) -> None:
        self._defuse(s, bomb_index(move))

    def run(self, s: State) -> None:
        self._defuse(s, 0)

    def _defuse(self, s: State, index: int) -> None:
        face = _remove_bomb(s, index)
        s.pile.append(face.card)
        s.tell(Event("bomb_defused", "bomb.kit", face=Face(face.card, face.end)))

    def pending(self, s: State) -> Pending:
        return Pending("defusal", "bomb.kit_scope", s.players[self.seat])
