"""What one seat may know. A view is built up from that, never by deleting secrets."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from ggt.rules.box import Box
from ggt.rules.cards import Card, Face
from ggt.rules.cast import Character
from ggt.rules.endings import deadline
from ggt.rules.knowledge import NO_KNOWLEDGE, Knowledge
from ggt.rules.moves import Move, Target
from ggt.rules.rulings import Rulings
from ggt.rules.state import Bomb, Pending, Progress, Sighting, State, Terror
from ggt.rules.veils import veiled
from ggt.rules.witness import memory_of
from ggt.shown import Shown

#: The parts of a view, and of its knowledge, that serve only the library.
_UNPROMISED = ("box", "plays", "reacted", "steps")


class SeatView(NamedTuple):
    """One player. Whatever the viewer may not see is None."""

    name: str
    characters: tuple[Character | None, ...]
    hand: tuple[Card, ...] | None
    hand_size: int
    #: The cards that this player put on the Mesa this round.
    placed: tuple[Face, ...] | None
    placed_count: int
    lantern: str | None
    out: bool
    captured: bool
    #: The face-down teens that this player has claimed to be, the latest last.
    claims: tuple[str, ...]


@dataclass(slots=True, repr=False)
class View(Shown):
    """The table as a seat knows it or, with no seat, as a referee sees it."""

    seat: int | None
    players: tuple[SeatView, ...]
    round: int
    investigator: int
    turn: Progress | None
    to_move: int | None
    #: The legal moves, if it is the viewer who must decide.
    moves: tuple[Move, ...]
    #: The steps that are still waiting, the next one first.
    waiting: tuple[Pending, ...]
    winner: str | None
    double: bool
    rulings: Rulings
    roster: tuple[str, ...] | None
    pile: tuple[Card, ...] | None
    pile_size: int
    held_back: tuple[Card, ...]
    mesa: tuple[Face, ...] | None
    mesa_size: int
    opened: tuple[Face, ...]
    resolving: tuple[Card, ...]
    bombs: tuple[Bomb, ...]
    vest: Target | None
    terrors: tuple[Terror, ...]
    last_placer: int | None
    #: The round at whose end the monsters win, while only one teen player is left.
    deadline: int | None
    sightings: tuple[Sighting, ...]
    knowledge: Knowledge
    #: The characters and the numbers, for the library's own bots and pictures.
    box: Box
    #: How many cards the viewer has played this round, for the library's own bots.
    plays: int = field(default=0, compare=False)

    def chain(self) -> Iterator[Pending]:
        """The waiting steps, each followed by those that hang on it."""
        for first in self.waiting:
            step: Pending | None = first
            while step:
                yield step
                step = step.then

    def to_dict(self) -> dict[str, Any]:
        """The view as JSON-ready data."""
        names = (it.name for it in fields(self) if it.name not in _UNPROMISED)
        return {name: _plain(getattr(self, name)) for name in names}

    def __repr__(self) -> str:
        viewer = "the referee" if self.seat is None else self.players[self.seat].name
        return f"<View of {viewer}, round {self.round}>"


def _plain(value: Any) -> Any:
    if isinstance(value, Card | Face | Move):
        return str(value)
    if hasattr(value, "_asdict"):
        items = value._asdict().items()
        return {key: _plain(item) for key, item in items if key not in _UNPROMISED}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


def _seat_views(s: State, viewer: int | None) -> tuple[SeatView, ...]:
    views = []
    for seat, name, _ in s.players:
        hand, placed = s.hands[seat], s.placed[seat]
        pair: tuple[Character | None, ...] = s.characters[seat]
        visible = viewer is None or viewer == seat
        if pair and not visible:
            left, right = s.characters[seat]
            pair = left if left.revealed else None, right if right.revealed else None
        values = (
            name,
            pair,
            hand if visible else None,
            len(hand),
            placed if visible else None,
            len(placed),
            s.lanterns[seat],
            seat in s.out,
            seat in s.captured,
            s.claims[seat],
        )
        views.append(tuple.__new__(SeatView, values))  # twice as quick as calling the class
    return tuple(views)


def view(s: State, seat: int | None, moves: tuple[Move, ...], knowing: bool = True) -> View:
    """Build the view of a seat, or of the referee. `moves` are the legal moves.

    Without `knowing` it is quicker, and has no knowledge: that is for our own bots that read none.
    """
    referee = seat is None
    knows_roster = referee or s.rulings.roster != "secret"
    # In the order of the fields: a bot gets a view for each move, and keywords are slow.
    return View(
        seat,
        _seat_views(s, seat),
        s.round,
        s.investigator,
        s.turn,
        s.to_move,
        moves if referee or seat == s.to_move else (),
        tuple([pending for step in reversed(s.stack) if (pending := step.pending(s))]),
        s.winner,
        s.double,
        s.rulings,
        tuple(filter(s.roster.__contains__, s.box.teens)) if knows_roster else None,
        tuple(s.pile) if referee else None,
        len(s.pile),
        s.held_back,
        s.mesa if referee else None,
        len(s.mesa),
        s.opened and tuple([face.public for face in s.opened]),
        s.resolving,
        s.bombs and tuple([Bomb(face.public, left) for face, left in s.bombs]),
        s.vest,
        s.terrors,
        s.last_placer,
        deadline(s),
        () if seat is None else s.sightings[seat],
        memory_of(s).of(seat, s.reacted, veiled(s, seat)) if knowing else NO_KNOWLEDGE,
        s.box.without_deck,
        0 if seat is None else s.plays.get(seat, 0),
    )
