"""What one seat may know. A view is built up from that, never by deleting secrets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from ggt.game.knowledge import NO_KNOWLEDGE, Knowledge
from ggt.rules.box import Box, Character, Rulings
from ggt.rules.cards import Card, Face
from ggt.rules.endings import deadline
from ggt.rules.moves import Move, Target
from ggt.rules.state import Bomb, Pending, Sighting, State, Terror, TurnState
from ggt.shown import Shown

#: The parts of a view, and of its knowledge, that serve only the library.
_UNPROMISED = ("box", "plays", "reacted", "steps", "boxed", "peeked")

#: Picks one of a view's moves.
Bot = Callable[["View"], Move]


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
    turn: TurnState | None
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
        names = (part.name for part in fields(self) if part.name not in _UNPROMISED)
        return {name: _plain(getattr(self, name)) for name in names}

    def __repr__(self) -> str:
        viewer = "the referee" if self.seat is None else self.players[self.seat].name
        return f"<View of {viewer}, round {self.round}>"


def view_of(
    s: State, seat: int | None, moves: tuple[Move, ...] = (), knowledge: Knowledge = NO_KNOWLEDGE
) -> View:
    """Build the view of a seat, or of the referee. `moves` are the legal moves."""
    referee = seat is None
    players = [_seat_view(s, player, referee or player.seat == seat) for player in s.players]
    for spot in knowledge.peeked:
        pair = list(players[spot.seat].characters)
        pair[spot.slot or 0] = s.at(spot)
        players[spot.seat] = players[spot.seat]._replace(characters=tuple(pair))
    waiting = [pending for step in reversed(s.stack) if (pending := step.pending(s))]
    knows_roster = referee or s.rulings.roster != "secret"
    return View(  # by position, here and below, since keywords would slow the bots
        seat,
        tuple(players),
        s.round,
        s.investigator,
        s.turn,
        s.to_move,
        moves if referee or seat == s.to_move else (),
        tuple(waiting),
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
        knowledge,
        s.box.without_deck,
        0 if seat is None else s.plays.get(seat, 0),
    )


def _seat_view(s: State, player: Target, visible: bool) -> SeatView:
    seat = player.seat
    hand, placed = s.hands[seat], s.placed[seat]
    pair: tuple[Character | None, ...] = s.characters[seat]
    if pair and not visible:
        left, right = s.characters[seat]
        pair = left if left.revealed else None, right if right.revealed else None
    return SeatView(
        player.player,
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


def _plain(value: Any) -> Any:
    """A part of a view as JSON-ready data."""
    if isinstance(value, Card | Face | Move):
        return str(value)
    if hasattr(value, "_asdict"):
        items = value._asdict().items()
        return {key: _plain(item) for key, item in items if key not in _UNPROMISED}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value
