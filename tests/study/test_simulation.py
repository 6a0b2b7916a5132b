"""Runs of bot games: what they count, and that nothing but their settings decides them."""

import json
import math
from concurrent.futures import ThreadPoolExecutor

import joblib
import pytest

import ggt
from ggt.bots.players import MOST_ROUNDS
from ggt.formats.decks import deck_text
from ggt.study.results import Ending, Results, results_from
from ggt.study.simulation import afresh
from ggt.text.catalogue import using


@pytest.fixture(scope="module")
def run():
    return ggt.simulate(25, 3)


def test_the_counts_are_those_of_the_games(run):
    games = [ggt.bots.play_out(ggt.new_game(3, seed)) for seed in range(25)]
    assert run.winners == "".join(game.winner[0] for game in games)
    assert run.teens_win.value == sum(game.winner == "teens" for game in games) / 25
    assert run.rounds.value == pytest.approx(sum(game.round for game in games) / 25)
    assert ggt.study.pooled(run.by_monster.values()) == run.total
    first = [game for game in games if (0 in game.state.monster_seats)]
    assert run.by_seat[0].monsters == sum(game.winner == "monsters" for game in first)


def test_two_jobs_give_the_same_results_from_any_thread(run):
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(ggt.simulate, 25, 3, jobs=2).result() == run


@pytest.mark.parametrize("backend", ["multiprocessing", "threading"])
def test_so_do_joblibs_other_backends(run, backend, monkeypatch):
    def sensible(view):  # as a notebook's own bot is, out of plain pickle's reach
        return ggt.bots.sensible(view)

    monkeypatch.setattr("ggt.study.simulation.BATCH", 2)
    with joblib.parallel_config(backend=backend, n_jobs=2):
        assert ggt.simulate(25, 3, teen_bot=sensible) == run


def a_sweep():
    bots = {"Ana": ggt.study.honest(ggt.bots.sensible)}
    starts = [ggt.new_game(3, 1, deck=ggt.variant(terror=count)) for count in (0, 4)]
    return [ggt.simulate(2, start=start, bots=bots, record=True).rows("events") for start in starts]


def test_the_same_call_runs_on_dask(run):
    distributed = pytest.importorskip("dask.distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        distributed.LocalCluster(n_workers=2, **options) as cluster,
        distributed.Client(cluster),
        distributed.get_task_stream() as tasks,
        joblib.parallel_config(backend="dask"),
    ):
        assert ggt.simulate(25, 3) == run
        shared = a_sweep()
    assert tasks.data and shared == a_sweep()


def test_neighbouring_seeds_share_no_deal(run):
    other = ggt.simulate(24, 3, seed=1)
    assert other.winners not in run.winners
    with pytest.raises(ggt.InputError, match="same seed"):
        other.gain_over(run)


def test_an_interruption_keeps_the_finished_games(run):
    def interrupt(done, total):
        if done == 20:
            raise KeyboardInterrupt

    part = ggt.simulate(1000, 3, progress=interrupt)
    assert (part.winners, part.planned) == (run.winners[:20], 1000)
    assert "Games played: 20 of 1,000" in str(part)


def idle(view):
    """Never plays a card, and places the end that does nothing."""
    harmless = [m for m in view.moves if m.verb == "place" and m.card.sides[m.end].effect != "kill"]
    return (harmless or view.moves)[0]


def test_unfinished_games_are_counted_apart():
    results = ggt.simulate(2, 3, teen_bot=idle, monster_bot=idle)
    assert (results.winners, results.total.unfinished, results.teens_win.games) == ("--", 2, 0)
    assert math.isnan(results.teens_win.value)
    assert "0 games + 2 unfinished" in str(results)
    assert json.loads(json.dumps(results.to_dict(), allow_nan=False))["teens_win"] is None
    assert (
        ggt.bots.play_out(ggt.new_game(3, 0), teen_bot=idle, monster_bot=idle).round > MOST_ROUNDS
    )


def test_a_bot_gets_its_own_view_and_only_real_choices():
    def spy(view):
        seen.append(view)
        return ggt.bots.sensible(view)

    seen = []
    ggt.simulate(2, 4, monster_bot=spy)
    assert seen
    for view in seen:
        assert len(view.moves) > 1 and view.pile is None and view.mesa is None
        assert [seat for seat, player in enumerate(view.players) if player.hand is not None] == [
            view.seat
        ]
        assert any(character.monster for character in view.players[view.seat].characters)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bots_illegal_move_names_the_rule(jobs):
    with using("pt"), pytest.raises(ggt.IllegalMove, match="capture Bia") as refusal:
        ggt.simulate(1, 4, teen_bot=lambda view: "capture Bia", jobs=jobs)
    assert "is not allowed" not in str(refusal.value)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": 0}, "games is a whole number"),
        ({"games": 10**9}, "games is a whole number"),
        ({"games": True}, "games is a whole number"),
        ({"seed": None}, "seed is a whole number"),
        ({"jobs": 0}, "jobs is a whole number"),
        ({"players": 7}, "3 to 6 players"),
        ({"monsters": "Norico"}, "Noriko"),
        ({"teen_bot": "random"}, "A bot is a function"),
        ({"bots": [ggt.bots.random] * 3}, "a list of 4 bots"),
        ({"bots": {"Anna": ggt.bots.random}}, 'Did you mean "Ana"'),
        ({"bots": {0: "random"}}, "A bot is a function"),
        ({"games": 10**6, "record": True}, "--csv-games"),
        ({"start": ggt.new_game(3, 1), "players": 5}, "its own players"),
        ({"start": ggt.new_game(3, 1), "rulings": {"troca": "one_card"}}, "leave them out"),
        ({"start": ggt.bots.play_out(ggt.new_game(3, 1))}, "is over"),
    ],
)
def test_bad_settings_are_refused(arguments, message):
    with pytest.raises(ggt.InputError, match=message):
        ggt.simulate(**arguments)


def test_results_say_whose_deck_they_describe(run, tmp_path):
    ours = ggt.load_deck()
    path = tmp_path / "mine.csv"
    path.write_text(deck_text(type(ours.deck)((*ours, ggt.card("Lanterna")))), encoding="utf-8")
    assert "our loud deck, an invention" in str(run)
    assert "mine.csv" in str(ggt.simulate(1, 3, deck=path))


def test_results_and_charts_tell_of_a_variant():
    run = ggt.simulate(1, 3, deck=ggt.variant(add='by hand "Grito"', hand_limit=6))
    chart = ggt.study.intervals("Wins", {"Teens": run.teens_win}, deck=run.box)
    for text in (str(run), chart.note, " ".join(run.to_dict()["notes"])):
        assert "the hand limit is 6" in text and "1 side or ability is played by hand" in text
        assert "(+1 −0)" in text


@pytest.mark.parametrize("by_name", [False, True])
def test_each_seat_may_have_its_own_bot(by_name):
    def spy(name):
        return lambda view: asked.add((name, view.seat)) or ggt.bots.sensible(view)

    asked = set()
    bots = {"bia": spy("b")} if by_name else [spy("rest"), spy("b"), spy("rest")]
    ggt.simulate(2, 3, bots=bots, teen_bot=spy("rest"), monster_bot=spy("rest"))
    assert asked == {("rest", 0), ("b", 1), ("rest", 2)}


def test_a_start_keeps_the_position_and_renews_the_chance():
    game = ggt.new_game(["Lu", "Mel", "Nic"], 5)
    before, first = game.copy(), []

    def drawing(view):
        if (
            view.round == 1
            and view.seat == 0
            and view.turn
            and not view.turn.action
            and "draw" in map(str, view.moves)
        ):
            first.append(view.players[0].hand)
            return "draw"
        return ggt.bots.sensible(view)

    run = ggt.simulate(6, start=game, bots={"Lu": drawing}, record=True)
    assert game == before and set(first) == {game.view(0).players[0].hand}
    assert len({(row["monster"], row["monster_player"]) for row in run.rows("games")}) == 1
    drawn = {row["game"]: row["cards"] for row in run.rows("events")[::-1] if row["kind"] == "drew"}
    assert len(set(drawn.values())) > 2
    with pytest.raises(ggt.InputError, match="same seed"):
        run.gain_over(ggt.simulate(1, 3))


def test_the_cards_that_went_under_the_pile_stay_there():
    game = ggt.new_game(4, 2)
    game.play_until(lambda game: idle(game.view(game.to_move)), lambda game: game.round == 2)
    piles = [afresh(game, seed).view().pile for seed in range(4)]
    assert {pile[-4:] for pile in piles} == {game.view().pile[-4:]} and len(set(piles)) == 4


def test_from_a_view_what_the_seat_does_not_know_varies_too():
    view = ggt.new_game(3, 5, monsters="Noriko").view("Ana")
    assert not any(character.monster for character in view.players[0].characters)
    games = ggt.simulate(8, start=view, record=True).rows("games")
    assert {row["monster_player"] for row in games} == {"Bia", "Caio"}


def test_an_honest_bot_claims_but_never_bluffs():
    honest = ggt.study.honest(ggt.bots.sensible)
    games = ggt.simulate(6, 4, monster_bot=honest, record=True).rows("games")
    assert sum(row["bluffs"] for row in games) > 0 == sum(row["monster_bluffs"] for row in games)
    events = ggt.simulate(6, 4, teen_bot=honest, record=True).rows("events")
    claims = {(row["is_monster"], row["bluff"]) for row in events if row["kind"] == "claimed"}
    assert (False, False) in claims and (False, True) not in claims


def test_results_survive_json(run):
    assert results_from(json.loads(json.dumps(run.to_dict()))) == run


def test_runs_are_compared_deal_by_deal(run):
    def ending(letters):
        winners = [{"t": "teens", "m": "monsters", "-": None}[letter] for letter in letters]
        return Results(run.settings, len(letters)).added(
            Ending(winner, 1, ()) for winner in winners
        )

    after, before = ending("tttmt-"), ending("mmttttmm")
    gain = after.gain_over(before)
    assert (gain.value, gain.games, gain.unfinished) == (1 / 5, 5, 1)
    assert after.gain_over(before, "monsters").value == -1 / 5
    assert after.changed_from(before).value == 3 / 5
