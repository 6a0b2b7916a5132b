"""A finished game as the rows of two tidy tables. They are the referee's: secrets included."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ggt.analysis.bots.matches import bluffs
from ggt.game import Game
from ggt.rules.events import Event
from ggt.rules.terms import EventKind

#: What stands between several names or cards in one cell.
AND = "; "


class GameRow(NamedTuple):
    """One game. What did not happen in it is None."""

    game: int
    seed: int
    players: int
    winner: str | None
    rounds: int
    monster: str
    monster_player: str
    #: The round in which the first monster was turned face up.
    reveal_round: int | None
    claims: int
    bluffs: int
    monster_bluffs: int
    deaths: int


class EventRow(NamedTuple):
    """One event of one game."""

    game: int
    round: int
    kind: str
    rule: str
    player: str | None
    #: Whether that player holds a monster.
    is_monster: bool | None
    target: str | None
    name: str | None
    amount: int | None
    cards: str | None
    #: Of a claim, whether it was false. Of any other event, None.
    bluff: bool | None


Row = GameRow | EventRow


def game_rows(number: int, game: Game) -> list[Row]:
    """The one row of a game."""
    cast = zip(game.players, game.state.characters, strict=True)
    monsters = [(player, it.name) for player, pair in cast for it in pair if it.monster]
    holders = [player for player, _name in monsters]
    events = list(_with_rounds(game))
    reveals = [game.start.round] if game.start.unmasked else []
    reveals += [round_ for round_, event in events if event.kind == EventKind.UNMASKED]
    lies = list(bluffs(game))
    row = GameRow(
        game=number,
        seed=game.seed,
        players=len(game.players),
        winner=game.winner,
        rounds=game.round,
        monster=AND.join(name for _player, name in monsters),
        monster_player=AND.join(holders),
        reveal_round=min(reveals, default=None),
        claims=sum(event.kind == EventKind.CLAIMED for _round, event in events),
        bluffs=len(lies),
        monster_bluffs=sum(lie.player in holders for lie in lies),
        deaths=sum(event.kind == EventKind.DIED for _round, event in events),
    )
    return [row]


def event_rows(number: int, game: Game) -> list[Row]:
    """A row for each event of a game, in order. The deal belongs to the first round."""
    lies = {(lie.player, lie.teen) for lie in bluffs(game)}
    rows: list[Row] = []
    for round_, event in _with_rounds(game):
        player = event.who.player if event.who else None
        row = EventRow(
            game=number,
            round=round_,
            kind=str(event.kind),
            rule=event.rule,
            player=player,
            is_monster=event.who.seat in game.state.monster_seats if event.who else None,
            target=event.whom.player if event.whom else None,
            name=str(event.name or AND.join(event.names)) or None,
            amount=event.count,
            cards=AND.join(map(str, [event.face] if event.face else event.cards)) or None,
            bluff=(player, event.name) in lies if event.kind == EventKind.CLAIMED else None,
        )
        rows.append(row)
    return rows


class Table(NamedTuple):
    """A table's columns, and the rows that a game with a given number adds to it."""

    columns: tuple[str, ...]
    rows: Callable[[int, Game], list[Row]]


TABLES = {
    "games": Table(GameRow._fields, game_rows),
    "events": Table(EventRow._fields, event_rows),
}


def _with_rounds(game: Game) -> Iterator[tuple[int, Event]]:
    round_ = game.start.round
    for event in game.log:
        if event.kind == EventKind.ROUND and event.count:
            round_ = event.count
        yield round_, event
