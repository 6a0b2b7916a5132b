"""The rows of a recorded run say what happened in its games."""

import json

import pandas as pd
import pytest

import ggt
from ggt.study.results import event_rows, game_rows


@pytest.fixture(scope="module")
def run():
    return ggt.simulate(12, ["Lu", "Mel", "Nic"], record=True)


def test_recording_changes_nothing_and_is_not_done_unasked(run):
    plain = ggt.simulate(12, 3)
    assert plain.total == run.total and not plain.tables
    with pytest.raises(ggt.InputError, match="record=True"):
        plain.rows("games")


def test_the_two_tables_agree_with_the_games(run):
    games, events = (pd.DataFrame(run.rows(table)) for table in ("games", "events"))
    assert "".join(games.winner.str[0]) == run.winners
    assert set(events.player.dropna()) == {"Lu", "Mel", "Nic"}
    assert list(events.groupby("game")["round"].max()) == list(games.rounds)
    assert list(events.groupby("game").bluff.sum()) == list(games.bluffs)
    last = ggt.bots.play_out(ggt.new_game(3, games.seed[11]))
    assert list(events[events.game == 11].kind) == [event.kind for event in last.log]


def test_rows_are_flat_and_plain(run):
    rows = run.rows("games") + run.rows("events")
    assert {type(cell) for row in rows for cell in row.values()} == {int, str, bool, type(None)}
    assert json.loads(json.dumps(rows)) == rows


def test_a_bluff_and_the_reveal_are_where_they_happened():
    seats = {
        "Ana": {"characters": ["Susan", "Kurt"], "hand": ["Acusação"], "hand_size": 4},
        "Bia": {"characters": ["Noriko", "Leon revealed"]},
    }
    game = ggt.scenario(players=3, round=2, seats=seats)
    game.script("Ana: claim Susan", "until Bia's turn", "Bia: claim Susan", "until round 3")
    assert game_rows(0, game)[0].reveal_round is None
    game.script("until Ana's turn", "Ana: play Acusação on Bia")
    claims = [row for row in event_rows(0, game) if row.bluff is not None]
    assert [(row.round, row.player, row.is_monster, row.bluff) for row in claims] == [
        (2, "Ana", False, False),
        (2, "Bia", True, True),
    ]
    (row,) = game_rows(0, game)
    assert (row.monster, row.monster_player, row.reveal_round) == ("Noriko", "Bia", 3)
    assert (row.winner, row.claims, row.bluffs, row.monster_bluffs) == (None, 2, 1, 1)
