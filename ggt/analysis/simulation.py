"""Many games between bots, on one core or on many."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, suppress
from functools import partial

from ggt.analysis.bots.players import Bot, sensible
from ggt.analysis.bots.playing import check_bot, play_out
from ggt.analysis.results import Ending, Results, Settings
from ggt.analysis.workers import shared_out
from ggt.files.decks import DeckSource, default_deck
from ggt.game import Game, new_game
from ggt.words.arguments import check_progress, whole
from ggt.words.catalogue import language, using
from ggt.words.names import fold, is_whole

#: Game number `i` of a run is dealt from ``seed * MOST_GAMES + i``, so no two runs share a deal.
MOST_GAMES = 10_000_000
MOST_SEED = 10**11
MOST_JOBS = 256

#: The games in one task: enough to outweigh sending it, few enough to lose little on Ctrl-C.
BATCH = 10


def simulate(
    games: int = 100,
    players: int = 4,
    seed: int = 0,
    *,
    monsters: Sequence[str] | str | None = None,
    double: bool = False,
    deck: DeckSource = None,
    rulings: Mapping[str, str] | None = None,
    teen_bot: Bot = sensible,
    monster_bot: Bot = sensible,
    jobs: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Results:
    """Have bots play many games, and count the results. Ctrl-C keeps what has finished.

    Args:
        games: How many games to play.
        players: How many play in each.
        seed: The same seed gives the same deals, whatever the number of jobs.
        monsters: As for `new_game`.
        double: As for `new_game`.
        deck: As for `new_game`.
        rulings: As for `new_game`.
        teen_bot: The bot of each teen player.
        monster_bot: The bot of each player who is dealt a monster.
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
    sample = new_game(players, 0, monsters=monsters, double=double, deck=deck, rulings=rulings)
    deal = partial(
        new_game, players, monsters=monsters, double=double, deck=sample.box, rulings=rulings
    )
    play = partial(play_out, teen_bot=teen_bot, monster_bot=monster_bot)
    results = Results(settings_of(sample, seed, monsters, teen_bot, monster_bot), games)

    seeds = seeds_of(seed, games)
    batches = (seeds[start : start + BATCH] for start in range(0, games, BATCH))
    work = partial(_play_batch, deal, play, language())
    with suppress(KeyboardInterrupt), shared_out(work, batches, jobs) as finished:
        for outcomes in finished:
            results = results.added(outcomes)
            if progress:
                progress(results.games, games)
    return results


def seeds_of(seed: int, games: int) -> range:
    """The seed that each game of a run is dealt from."""
    return range(seed * MOST_GAMES, seed * MOST_GAMES + games)


def settings_of(
    sample: Game, seed: int, monsters: Sequence[str] | str | None, teen_bot: Bot, monster_bot: Bot
) -> Settings:
    """The settings of a run, with every name spelled as the engine spells it."""
    asked = {fold(name) for name in ([monsters] if isinstance(monsters, str) else monsters or ())}
    return Settings(
        players=len(sample.players),
        seed=seed,
        monsters=tuple(sorted(name for _seat, name in _monsters(sample) if fold(name) in asked)),
        double=sample.state.double,
        deck=None if sample.deck == default_deck() else sample.deck.name,
        rulings=sample.state.rulings.changed(),
        teen_bot=getattr(teen_bot, "__name__", type(teen_bot).__name__),
        monster_bot=getattr(monster_bot, "__name__", type(monster_bot).__name__),
    )


def _monsters(game: Game) -> tuple[tuple[int, str], ...]:
    cast = enumerate(game.state.characters)
    return tuple((seat, it.name) for seat, pair in cast for it in pair if it.monster)


def _play_batch(
    deal: Callable[[int], Game], play: Callable[[Game], Game], code: str, seeds: range
) -> list[Ending]:
    # A bot's mistake is reported in the caller's language, which a thread shares already.
    with nullcontext() if code == language() else using(code):
        ends = (play(deal(seed)) for seed in seeds)
        return [Ending(game.winner, game.round, _monsters(game)) for game in ends]
