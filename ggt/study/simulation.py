"""Many games between bots, from fresh deals or from one position, on one core or on many."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from hashlib import blake2b

import psutil

from ggt import interrupts
from ggt.bots.players import check_bot, play_out, sensible
from ggt.errors import InputError
from ggt.formats.decks import DeckSource, default_deck
from ggt.formats.files import MEGABYTE
from ggt.game.dealing import new_game
from ggt.game.game import Game, check_game
from ggt.game.resampling import resample
from ggt.game.view import Bot, View
from ggt.rules import edits
from ggt.rules.moves import Move
from ggt.study.results import TABLES, Ending, Results, RunSettings, TableRow, monsters_of
from ggt.study.workers import shared_out
from ggt.text.catalogue import _, language, using
from ggt.text.names import check_progress, fold, is_whole, lookup, seat_of, short, whole

#: Game number `i` of a run is dealt from ``seed * MOST_GAMES + i``, so no two runs share a deal.
MOST_GAMES = 10_000_000
MOST_SEED = 10**11
MOST_JOBS = 256
#: The games that ``record=True`` keeps at most, and what each of their events then takes in memory:
#: a third of it as it is kept, and the rest once `Results.rows` has made it a dict.
MOST_RECORDED, BYTES_FOR_AN_EVENT = 20_000, 730

#: The games in one task: enough to outweigh sending it, few enough to lose little on Ctrl-C.
BATCH = 10

_STREAMING = "ggt simulate --csv-games games.csv --csv-events events.csv"

Start = Game | View
#: For each table that is wanted, what takes its rows: some whole games at a time, in order.
Takers = Mapping[str, Callable[[list[TableRow]], object]]


def simulate(
    games: int = 100,
    players: int | Sequence[str] = 4,
    seed: int = 0,
    *,
    monsters: Sequence[str] | str | None = None,
    double: bool = False,
    deck: DeckSource = None,
    rulings: Mapping[str, str] | None = None,
    start: Start | None = None,
    teen_bot: Bot = sensible,
    monster_bot: Bot = sensible,
    bots: Sequence[Bot] | Mapping[int | str, Bot] | None = None,
    record: bool | Takers = False,
    jobs: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Results:
    """Have bots play many games, and count the results. Ctrl-C keeps what has finished.

    Args:
        games: How many games to play.
        players: As for `new_game`.
        seed: The same seed gives the same deals, whatever the number of jobs.
        monsters: As for `new_game`.
        double: As for `new_game`.
        deck: As for `new_game`.
        rulings: As for `new_game`.
        start: A game to play on from, with fresh chance each time, instead of dealing. From a
            seat's view, all that the seat does not know is dealt afresh too.
        teen_bot: The bot of each teen player.
        monster_bot: The bot of each player who is dealt a monster.
        bots: A bot for each seat, whatever its side, or for some, as in ``{"Ana": my_bot}``.
        record: True keeps the games and their events for `Results.rows`, at 0.2 to 0.4 MB a game,
            and refuses a run that will not fit. To stream a table instead, give a function
            that takes named tuples: ``{"games": writer.writerows}``.
        jobs: How many processes play at once; -1 is one for each core. Left out, it is one, or
            whatever ``joblib.parallel_config`` says.
        progress: Called with the games played so far and the games in all.
    """
    games = whole("games", games, 1, MOST_GAMES)
    seed = whole("seed", seed, -MOST_SEED, MOST_SEED)
    if jobs is not None:
        jobs = -1 if is_whole(jobs) and jobs == -1 else whole("jobs", jobs, 1, MOST_JOBS)
    check_progress(progress)
    check_bot(teen_bot)
    check_bot(monster_bot)
    # One deal here refuses bad settings at once, and reads a deck's file only once.
    deal = partial(new_game, players, monsters=monsters, double=double, rulings=rulings)
    sample = deal(0, deck=deck)
    deal = partial(deal, deck=sample.box)
    if start is not None:
        deal = _dealer(start)
        if monsters or double or deck is not None or rulings:
            raise InputError(
                _("A start brings its own monsters, deck and rulings: leave them out.")
            )
        sample = deal(0)
        if not (is_whole(players) and players in (4, len(sample.players))):
            raise InputError(_("A start brings its own players: leave them out."))
    seated = _seated(bots, sample.players)
    play = partial(
        play_out, teen_bot=_by_seat(seated, teen_bot), monster_bot=_by_seat(seated, monster_bot)
    )
    settings = replace(
        settings_of(sample, seed, monsters, teen_bot, monster_bot),
        bots={sample.players[seat]: _name(bot) for seat, bot in seated.items()},
        start=None if start is None else _digest(start),
    )
    results = Results(settings, games, box=sample.box)
    takers = _takers(record, results)

    batches = (range(first, min(first + BATCH, games)) for first in range(0, games, BATCH))
    work = partial(_play_batch, deal, play, seeds_of(seed, games), tuple(takers), language())
    with suppress(KeyboardInterrupt), shared_out(work, batches, jobs) as finished:
        for endings, rows in finished:
            with interrupts.held():  # so that the counts and each table have the same games
                for table, take in takers.items():
                    take(rows[table])
                results = results.added(endings)
            if record is True and results.games == len(endings):  # after the first batch
                _check_room(results)
            if progress:
                progress(results.games, games)
    return results


def seeds_of(seed: int, games: int) -> range:
    """The seed that each game of a run is dealt from."""
    return range(seed * MOST_GAMES, seed * MOST_GAMES + games)


def settings_of(
    sample: Game, seed: int, monsters: Sequence[str] | str | None, teen_bot: Bot, monster_bot: Bot
) -> RunSettings:
    """The settings of a run, with every name spelled as the engine spells it."""
    asked = {fold(name) for name in ([monsters] if isinstance(monsters, str) else monsters or ())}
    return RunSettings(
        players=len(sample.players),
        seed=seed,
        monsters=tuple(sorted(name for _seat, name in monsters_of(sample) if fold(name) in asked)),
        double=sample.state.double,
        deck=None if sample.deck == default_deck() else sample.deck.name,
        rulings=sample.state.rulings.changed(),
        teen_bot=_name(teen_bot),
        monster_bot=_name(monster_bot),
        numbers=dict(sample.box.changed_numbers),
    )


def _dealer(start: Start) -> partial[Game]:
    """A function that gives a game at this position for each seed."""
    if not isinstance(start, View):
        check_game(start)
    if start.winner:
        raise InputError(_("That game is over, so there is nothing left to simulate."))
    return partial(resample, start) if isinstance(start, View) else partial(afresh, start)


def afresh(game: Game, seed: int) -> Game:
    """The same position with other chance to come. A card that someone has placed stays put."""
    game = game.copy()
    known = {place for pile in game.memory.cards().pile for place, card in enumerate(pile) if card}
    edits.shuffle_pile(game.state, seed, known)
    return game


def _digest(start: Start) -> str:
    """A short text that differs between positions."""
    view = start if isinstance(start, View) else start.view()
    return blake2b(repr(view.to_dict()).encode(), digest_size=4).hexdigest()


def _name(bot: Bot) -> str:
    return getattr(bot, "__name__", type(bot).__name__)


def _seated(bots: object, players: tuple[str, ...]) -> dict[int, Bot]:
    """The bots that were given a seat of their own."""
    if isinstance(bots, list | tuple) and len(bots) == len(players):
        bots = dict(enumerate(bots))
    if not isinstance(bots, Mapping | None):
        message = _("bots is a list of {count} bots, or a dict such as {example}, not {value}.")
        example = f'{{"{players[0]}": ggt.bots.random}}'
        raise InputError(message.format(count=len(players), example=example, value=short(bots)))
    seated = {seat_of(who, players): bot for who, bot in (bots or {}).items()}
    for bot in seated.values():
        check_bot(bot)
    return dict(sorted(seated.items()))


def _by_seat(seated: Mapping[int, Bot], otherwise: Bot) -> Bot:
    """A bot that asks a seat's own bot if it has one, and `otherwise` if not."""

    def bot(view: View) -> Move:
        assert view.seat is not None
        return seated.get(view.seat, otherwise)(view)

    return bot if seated else otherwise


def _takers(record: object, results: Results) -> Takers:
    """Where the rows go for a `record` argument. With True, that is into the results."""
    if record is True:
        if results.planned > MOST_RECORDED:
            message = _("record=True keeps {most} games at most. For more, use: {command}")
            raise InputError(message.format(most=MOST_RECORDED, command=_STREAMING))
        return {table: results.tables.setdefault(table, []).extend for table in TABLES}
    if record is False:
        return {}
    if not isinstance(record, Mapping) or not all(map(callable, record.values())):
        raise InputError(_("record is True or False, not {value}.").format(value=short(record)))
    return {
        lookup(table, TABLES, _("There is no table {name}.")): record[table] for table in record
    }


def _check_room(begun: Results) -> None:
    """Refuse a recorded run that, by its first games, would take over half of the free memory."""
    each = BYTES_FOR_AN_EVENT * len(begun.tables["events"]) / begun.games
    room = psutil.virtual_memory().available / 2
    if each * begun.planned > room:
        message = _(
            "The rows of {games} such games would take about {needed} MB, and there is room for "
            "{most} games. For more, use: {command}"
        )
        needed, most = round(each * begun.planned / MEGABYTE), int(room / each)
        raise InputError(
            message.format(games=begun.planned, needed=needed, most=most, command=_STREAMING)
        )


def _play_batch(
    deal: Callable[[int], Game],
    play: Callable[[Game], Game],
    seeds: range,
    tables: tuple[str, ...],
    code: str,
    numbers: range,
) -> tuple[list[Ending], dict[str, list[TableRow]]]:
    """How some games of a run end, and their rows in each of the tables."""
    endings: list[Ending] = []
    rows: dict[str, list[TableRow]] = {table: [] for table in tables}
    # A bot's mistake is reported in the caller's language, which a thread shares already.
    with nullcontext() if code == language() else using(code):
        for number in numbers:
            game = play(deal(seeds[number]))
            endings.append(Ending(game.winner, game.round, monsters_of(game)))
            for table in tables:
                rows[table] += TABLES[table].rows(number, game)
    return endings, rows
