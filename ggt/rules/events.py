"""What happened, by which rule, and who may know."""

from dataclasses import dataclass, field, replace
from typing import Any

from ggt.rules.cards import Card, Face
from ggt.rules.cast import Character
from ggt.rules.moves import Target
from ggt.rules.terms import EventKind
from ggt.shown import FORMS, Shown


@dataclass(slots=True)
class Event(Shown):
    """One thing that happened.

    Everyone sees an event. Only the seats in `seen_by` see its `cards`, `face` and `names`;
    None means the whole table, and an empty tuple nobody but a referee. Of its `cast`, a seat sees
    its own characters and those that are face up.
    """

    kind: EventKind
    rule: str
    who: Target | None = None
    whom: Target | None = None
    #: A character or another word that is said aloud.
    name: str | None = None
    count: int | None = None
    cards: tuple[Card, ...] = ()
    face: Face | None = None
    names: tuple[str, ...] = ()
    seen_by: tuple[int, ...] | None = None
    #: The characters that `who` and `whom` point at, so that a sentence can name them.
    cast: tuple[tuple[Target, Character], ...] = field(default=(), compare=False)

    def for_seat(self, seat: int | None) -> "Event":
        """The event as that seat saw it. None is the referee, who sees everything."""
        if seat is None:
            return self
        cast = tuple((spot, it) for spot, it in self.cast if it.revealed or spot.seat == seat)
        if self.seen_by is None or seat in self.seen_by:
            return self if cast == self.cast else replace(self, cast=cast)
        return replace(self, cards=(), face=None, names=(), cast=cast)

    def to_dict(self) -> dict[str, Any]:
        """The event as JSON-ready data, without its empty fields."""
        data = {
            "kind": self.kind,
            "rule": self.rule,
            "who": self.who and [self.who.seat, self.who.slot],
            "whom": self.whom and [self.whom.seat, self.whom.slot],
            "name": self.name,
            "count": self.count,
            "cards": [card.text for card in self.cards] or None,
            "face": self.face and str(self.face),
            "names": list(self.names) or None,
            "seen_by": None if self.seen_by is None else list(self.seen_by),
        }
        return {key: value for key, value in data.items() if value is not None}

    def __str__(self) -> str:
        return str(FORMS["sentence"](self))
