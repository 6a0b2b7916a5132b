"""What a run of bot games came to: counts, so that memory stays flat, and rows if asked for.

The rows are the referee's: secrets included.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from operator import attrgetter
from typing import Any, NamedTuple

from ggt.bots.players import bluffs
from ggt.box.deck_review import deck_warnings
from ggt.errors import InputError
from ggt.formats.decks import box_of, default_deck
from ggt.game.game import Game
from ggt.rules.box import Box
from ggt.rules.state import Event
from ggt.rules.terms import EventKind
from ggt.study import estimates
from ggt.study.estimates import Estimate, number
from ggt.text.card_text import box_notes
from ggt.text.catalogue import _
from ggt.text.names import check_list, check_type, lookup

#: What stands between several names or cards in one cell.
AND = "; "
#: The letter that stands for each way of ending.
LETTERS = {"teens": "t", "monsters": "m", None: "-"}


class Ending(NamedTuple):
    """How one game ended, and the seat and name of each of its monsters."""

    winner: str | None
    rounds: int
    monsters: tuple[tuple[int, str], ...]


def monsters_of(game: Game) -> tuple[tuple[int, str], ...]:
    """The seat and the name of each monster in a game."""
    cast = enumerate(game.state.characters)
    return tuple(
        (seat, character.name) for seat, pair in cast for character in pair if character.monster
    )


class Tally(NamedTuple):
    """The counts for some games. Rounds are summed over the finished ones only."""

    teens: int = 0
    monsters: int = 0
    unfinished: int = 0
    round_sum: int = 0
    round_squares: int = 0

    @property
    def teens_win(self) -> Estimate:
        """The share of the finished games that the teens won."""
        return estimates.share(self.teens, self.teens + self.monsters, self.unfinished)

    @property
    def monsters_win(self) -> Estimate:
        """The share of the finished games that the monsters won."""
        return estimates.share(self.monsters, self.teens + self.monsters, self.unfinished)

    @property
    def rounds(self) -> Estimate:
        """The mean length of the finished games."""
        finished = self.teens + self.monsters
        return estimates.mean(self.round_sum, self.round_squares, finished, self.unfinished)


def pooled(tallies: Iterable[Tally]) -> Tally:
    """Several tallies as one."""
    tallies = check_list("tallies", tallies, Tally, "ggt.simulate().total")
    return Tally(*map(sum, zip(*tallies, strict=True)))


@dataclass(frozen=True)
class RunSettings:
    """What was simulated. The deck and the bots are given by name."""

    players: int
    seed: int
    monsters: tuple[str, ...]
    double: bool
    #: None is the box that is dealt unasked: our loud deck, and the manual's numbers.
    deck: str | None
    #: The switches that were not at our reading.
    rulings: dict[str, str]
    teen_bot: str
    monster_bot: str
    #: The numbers that were not the manual's.
    numbers: dict[str, int] = field(default_factory=dict)
    #: The bots that had a seat of their own, by player.
    bots: dict[str, str] = field(default_factory=dict)
    #: A digest of the position that the games were played on from. None for fresh deals.
    start: str | None = None


@dataclass(repr=False)
class Results:
    """The results of `ggt.simulate`. Rates leave the unfinished games out, and say how many."""

    settings: RunSettings
    #: How many games were asked for. More than `games` if the run was interrupted.
    planned: int
    total: Tally = field(default_factory=Tally)
    by_monster: dict[str, Tally] = field(default_factory=dict)
    #: By the monster's seat. Seat 0 is the first Investigator, who plays first.
    by_seat: dict[int, Tally] = field(default_factory=dict)
    #: One letter for each game, in order: "t" for the teens, "m" for the monsters, "-" for neither.
    winners: str = ""
    #: What the games were played with.
    box: Box = field(default_factory=default_deck, compare=False)
    #: The rows of each table, if they were recorded.
    tables: dict[str, list["TableRow"]] = field(default_factory=dict)

    def rows(self, table: str = "games") -> list[dict[str, Any]]:
        """The "games" or the "events" of a recorded run, as flat dicts for ``pandas.DataFrame``."""
        table = lookup(table, TABLES, _("There is no table {name}."))
        if table not in self.tables:
            raise InputError(_("This run kept only its counts. Simulate with record=True."))
        return [row._asdict() for row in self.tables[table]]

    @property
    def games(self) -> int:
        """How many games were played, the unfinished ones included."""
        return len(self.winners)

    @property
    def teens_win(self) -> Estimate:
        """The share of the finished games that the teens won."""
        return self.total.teens_win

    @property
    def monsters_win(self) -> Estimate:
        """The share of the finished games that the monsters won."""
        return self.total.monsters_win

    @property
    def rounds(self) -> Estimate:
        """The mean length of the finished games."""
        return self.total.rounds

    def gain_over(self, other: "Results", side: str = "teens") -> Estimate:
        """How much more a side wins here than in another run, on the deals that both finished."""
        side = lookup(side, ("teens", "monsters"), _("There is no side {name}."))
        gained, lost, pairs, unfinished = self._pairs(other)
        if side == "monsters":
            gained, lost = lost, gained
        return estimates.paired_difference(gained, lost, pairs, unfinished)

    def changed_from(self, other: "Results") -> Estimate:
        """The share of the deals that both runs finished which had a different winner."""
        gained, lost, pairs, unfinished = self._pairs(other)
        return estimates.share(gained + lost, pairs, unfinished)

    def _pairs(self, other: "Results") -> tuple[int, int, int, int]:
        """The deals that the teens gained and lost, those finished twice, and the others."""
        check_type("other", other, Results, "ggt.simulate()")
        dealing = attrgetter("seed", "players", "double", "start")
        if dealing(self.settings) != dealing(other.settings):
            raise InputError(_("Runs are compared deal by deal: use the same seed and players."))
        pairs = Counter(
            here + there for here, there in zip(self.winners, other.winners, strict=False)
        )
        finished = sum(count for pair, count in pairs.items() if LETTERS[None] not in pair)
        return pairs["tm"], pairs["mt"], finished, pairs.total() - finished

    def added(self, endings: Iterable[Ending]) -> "Results":
        """These results with some more games counted in."""
        total, by_monster, by_seat = self.total, dict(self.by_monster), dict(self.by_seat)
        letters = []
        for winner, rounds, monsters in endings:
            one = Tally(unfinished=1)
            if winner:
                one = Tally(int(winner == "teens"), int(winner != "teens"), 0, rounds, rounds**2)
            total = pooled((total, one))
            for seat, name in monsters:
                by_monster[name] = pooled((by_monster.get(name, Tally()), one))
                by_seat[seat] = pooled((by_seat.get(seat, Tally()), one))
            letters.append(LETTERS[winner])
        by_monster, by_seat = dict(sorted(by_monster.items())), dict(sorted(by_seat.items()))
        winners = self.winners + "".join(letters)
        return replace(self, total=total, by_monster=by_monster, by_seat=by_seat, winners=winners)

    def to_dict(self) -> dict[str, Any]:
        """The results as JSON-ready data."""
        return {
            "settings": {**asdict(self.settings), "monsters": list(self.settings.monsters)},
            "notes": box_notes(self.box),
            "planned": self.planned,
            "games": self.games,
            "teens_win": _interval(self.teens_win),
            "rounds": _interval(self.rounds),
            "total": self.total._asdict(),
            "by_monster": {name: tally._asdict() for name, tally in self.by_monster.items()},
            "by_seat": {str(seat): tally._asdict() for seat, tally in self.by_seat.items()},
            "winners": self.winners,
        }

    def __repr__(self) -> str:
        lines = [
            _("The teens win: {estimate}").format(estimate=self.teens_win),
            _("The monsters win: {estimate}").format(estimate=self.monsters_win),
            _("Rounds in a game: {estimate}").format(estimate=self.rounds),
            _("In brackets: the 95% interval, and the sample."),
            caveat(self.box),
        ]
        if self.games and not self.rounds.games:
            lines[1:-1] = deck_warnings(self.box)
        if self.games < self.planned:
            message = _("Interrupted. Games played: {games} of {planned}.")
            lines.insert(0, message.format(games=number(self.games), planned=number(self.planned)))
        return "\n".join(lines)


def results_from(data: dict[str, Any]) -> Results:
    """Results from what `Results.to_dict` gave, of a run with our loud deck."""
    return Results(
        RunSettings(**{**data["settings"], "monsters": tuple(data["settings"]["monsters"])}),
        data["planned"],
        Tally(**data["total"]),
        {name: Tally(**counts) for name, counts in data["by_monster"].items()},
        {int(seat): Tally(**counts) for seat, counts in data["by_seat"].items()},
        data["winners"],
    )


def caveat(deck: Box | str | None) -> str:
    """What every simulated number has to be read with. None is the box that is dealt unasked."""
    if not isinstance(deck, str):
        return " ".join([_("This describes these bots, not people."), *box_notes(box_of(deck))])
    if not deck:
        return _("This describes these bots and your deck, not people.")
    return _("This describes these bots and the deck {name}, not people.").format(name=deck)


def _interval(estimate: Estimate) -> dict[str, float] | None:
    if not estimate.games:
        return None
    return {key: round(getattr(estimate, key), 4) for key in ("value", "low", "high")}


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


TableRow = GameRow | EventRow


def game_rows(number: int, game: Game) -> list[TableRow]:
    """The one row of a game."""
    monsters = monsters_of(game)
    holders = [game.players[seat] for seat, _name in monsters]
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
        monster=AND.join(name for _seat, name in monsters),
        monster_player=AND.join(holders),
        reveal_round=min(reveals, default=None),
        claims=sum(event.kind == EventKind.CLAIMED for _round, event in events),
        bluffs=len(lies),
        monster_bluffs=sum(lie.player in holders for lie in lies),
        deaths=sum(event.kind == EventKind.DIED for _round, event in events),
    )
    return [row]


def event_rows(number: int, game: Game) -> list[TableRow]:
    """A row for each event of a game, in order. The deal belongs to the first round."""
    lies = {(lie.player, lie.teen) for lie in bluffs(game)}
    rows: list[TableRow] = []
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


class RowTable(NamedTuple):
    """A table's columns, and the rows that a game with a given number adds to it."""

    columns: tuple[str, ...]
    rows: Callable[[int, Game], list[TableRow]]


TABLES = {
    "games": RowTable(GameRow._fields, game_rows),
    "events": RowTable(EventRow._fields, event_rows),
}


def _with_rounds(game: Game) -> Iterator[tuple[int, Event]]:
    round_ = game.start.round
    for event in game.log:
        if event.kind == EventKind.ROUND and event.count:
            round_ = event.count
        yield round_, event
