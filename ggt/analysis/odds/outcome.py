"""What a round's end came to, measured against the moment before the Mesa was opened."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ggt.rules.cards import Face
from ggt.rules.cast import Character
from ggt.rules.events import Event
from ggt.rules.state import State
from ggt.rules.terms import EventKind
from ggt.words.cards import character_name, face_name
from ggt.words.catalogue import _, ngettext
from ggt.words.narration import listed, sentence


class Who(NamedTuple):
    """A character, with the player and the place that tell two blank teens apart."""

    name: str
    player: str
    slot: int

    def __str__(self) -> str:
        return f"{character_name(self.name)} ({self.player})"


@dataclass(frozen=True, repr=False)
class Outcome:
    """How things stand when the round is over. Hands, lanterns and the vest are left out."""

    dies: tuple[Who, ...]
    #: Those who were turned face up and are still alive.
    revealed: tuple[Who, ...]
    revived: tuple[Who, ...]
    #: The bombs that are still waiting.
    bombs: tuple[Face, ...]
    winner: str | None

    def __str__(self) -> str:
        dead = ngettext("{names} dies.", "{names} die.", len(self.dies))
        shown = ngettext("{names} is revealed.", "{names} are revealed.", len(self.revealed))
        back = ngettext("{names} comes back.", "{names} come back.", len(self.revived))
        bombs = ngettext("{names} is waiting.", "{names} are waiting.", len(self.bombs))
        parts = {
            dead: [*map(str, self.dies)],
            shown: [*map(str, self.revealed)],
            back: [*map(str, self.revived)],
            bombs: [f"[{face_name(face)}]" for face in self.bombs],
        }
        told = [] if self.dies else [_("Nobody dies.")]
        told += [text.format(names=listed(names)) for text, names in parts.items() if names]
        if self.winner:
            told.append(sentence(Event(EventKind.WON, "end.over", name=self.winner)))
        return " ".join(told)

    def __repr__(self) -> str:
        return f"<Outcome: {self}>"


def outcome_of(before: State, after: State) -> Outcome:
    """The outcome of going from one state to the other."""

    def those(changed: Callable[[Character, Character], bool]) -> tuple[Who, ...]:
        return tuple(
            Who(new.name, before.players[seat].player, slot)
            for seat, pairs in enumerate(zip(before.characters, after.characters, strict=True))
            for slot, (old, new) in enumerate(zip(*pairs, strict=True))
            if changed(old, new)
        )

    return Outcome(
        dies=those(lambda old, new: old.alive and not new.alive),
        revealed=those(lambda old, new: new.alive and new.revealed and not old.revealed),
        revived=those(lambda old, new: new.alive and not old.alive),
        bombs=tuple(sorted((Face(*bomb.face[:2]) for bomb in after.bombs), key=str)),
        winner=after.winner,
    )
