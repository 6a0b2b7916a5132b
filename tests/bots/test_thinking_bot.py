"""What the thinking bot does in positions of its own, and that it goes by its view alone."""

import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import islice

import pytest

import ggt
from ggt.bots.features import chance, features_of, fitted
from ggt.bots.thinking_bot import guesses
from ggt.game.view import view_of

HUNTED = ["Sorveteiro revealed", "Dora"]


def position(seats, *moves, **keys):
    return ggt.scenario(seats=seats, moves=[*moves, "wait"], **keys)


def choice(seats, *moves, **keys):
    game = position(seats, *moves, **keys)
    return str(ggt.bots.thinking(game.view(game.to_move)))


def test_it_hides_as_a_monster():
    seats = {"Ana": {"hand": ["Acusação"]}, "Bia": {"characters": ["Noriko", "Dora"]}}
    assert choice(seats, "Ana: play Acusação on Bia") == "reveal Dora"


def test_it_bluffs_for_a_card_that_would_win():
    seats = {
        "Ana": {"characters": ["Mina", "Leon"], "hand": ["red", "red", "Telefone"]},
        "Bia": {"characters": HUNTED, "hand": []},
        "Caio": {"characters": ["Victor", "Drew"], "hand": ["red"]},
    }
    moves = ["Ana: play Telefone on Ana and Caio"]
    assert choice(seats, *moves) == "claim Victor on Caio"


def test_it_does_not_bluff_into_an_ameaca_that_it_has_seen():
    def move(card):
        seats = {
            "Ana": {"characters": ["Mina dead", "Leon"], "hand": ["Telefone", "Troca"]},
            "Bia": {"characters": HUNTED, "hand": [card]},
            "Caio": {"characters": ["Susan", "Drew"]},
        }
        seats["Ana"]["claims"] = ["Dora", "Drew"]
        return choice(seats, "Ana: play Telefone on Ana and Bia")

    assert move("Lanterna") == "claim Susan"
    assert move("Ameaça").startswith("place")


def test_it_leaves_a_teammate_the_clue_that_finishes_their_set():
    def moves(friends_hand):
        seats = {
            "Ana": {"characters": ["Kimmy", "Mina"], "hand": ["Telefone", "Troca", "Lanterna"]},
            "Bia": {"characters": ["Leon", "Drew"], "hand": friends_hand},
            "Caio": {"characters": HUNTED},
        }
        lines = ["Ana: play Telefone on Ana and Bia", "Ana: claim Kimmy"]
        game = position(seats, *lines, pile=["red", "green"])
        game.play_until(lambda it: ggt.bots.thinking(it.view(it.to_move)), lambda it: it.resting)
        return game.state.pile[0].text

    assert moves(["red", "red"]) == "red"
    assert moves(["green", "green"]) == "green"


def test_a_monster_paralyses_the_player_whom_it_saw_with_a_set():
    seats = {
        "Ana": {"characters": ["Goianinha revealed", "Mina"], "hand": ["Telefone", "Troca"]},
        "Bia": {"characters": ["Leon revealed", "Drew revealed"], "hand": ["Troca"] * 4},
        "Caio": {"characters": ["Lilo revealed", "Dora revealed"], "hand": ["red"] * 3},
    }
    assert choice(seats, "Ana: play Telefone on Ana and Caio") == "use Goianinha on Caio"


def test_a_monster_does_not_die_for_a_teen():
    seats = {
        "Ana": {"characters": ["Sorveteiro revealed", "Murray"], "hand": ["Visible Death"]},
        "Bia": {},
        "Caio": {"characters": ["Lilo dead", "Leon"]},
    }
    assert choice(seats, "Ana: play Visible Death on Caio") == "pass"


def monsters_guessed(game):
    games = islice(guesses(game.view("Ana"), 0), 200)
    return Counter(game.players[seat] for guess in games for seat in guess.monster_seats)


SECRET = {
    "Ana": {"characters": ["Susan", "Mina"]},
    "Bia": {"characters": ["Noriko", "Dora"]},
    "Caio": {"characters": ["Leon", "Drew"]},
}


def test_it_suspects_a_player_who_claims_a_teen_that_it_holds():
    found = monsters_guessed(position(SECRET, "Bia: claim Susan", turn="Bia"))
    assert found["Bia"] > 2 * found["Caio"] > 0


def test_it_trusts_a_player_at_whom_the_mesa_aimed_a_death_card():
    seats = SECRET | {"Duda": {"characters": ["Sam", "Kurt"], "hand": ["Death right"]}}
    game = position(seats, *(f"{name}: place Blank" for name in SECRET), "place Death right")
    game.play_until(lambda game: game.moves()[0], lambda game: game.round > 1)
    assert ggt.suspects(game.view("Ana"))["Duda"] == Fraction(1, 5)
    assert 0 < monsters_guessed(game)["Duda"] < 200 / 10


def test_a_guess_keeps_to_the_view_but_leaves_more_clues_in_hands_than_an_even_shuffle():
    game = ggt.new_game(4, 1, deck=ggt.our_deck("quiet"))
    game.play_until(lambda it: ggt.bots.sensible(it.view(it.to_move)), lambda it: it.round > 2)
    view = game.view(game.to_move)
    even = [ggt.resample(view, seed).state for seed in range(60)]
    guessed = list(islice(guesses(view, 0), 60))

    def clues(states):
        return sum(bool(card.clue) for s in states for hand in s.hands for card in hand)

    assert clues(guessed) > 1.2 * clues(even)
    for s in guessed:
        assert view_of(s, view.seat, ggt.Game(s.copy()).moves(), view.knowledge) == view
        assert all(it in (None, card) for it, card in zip(view.knowledge.pile, s.pile, strict=True))
        for held, hand in zip(view.knowledge.hands, s.hands, strict=True):
            assert Counter(held.cards) <= Counter(hand)


@pytest.fixture(scope="module")
def games():
    """A moment of each kind of decision that some whole games have."""
    found = {}
    for seed in range(12):
        rulings = {"roster": "secret", "self_reveal": "any_time"} if seed % 3 == 2 else {}
        players = 3 + seed % 4
        game = ggt.new_game(players, seed, double=seed == 3, rulings=rulings)
        while not game.over and game.round < 8:
            if len(game.moves()) > 1:
                found.setdefault((game.decision, seed % 3), game.copy())
            game.play(ggt.bots.sensible(game.view(game.to_move)))
    assert len(found) > 30
    return list(found.values())


def test_two_games_with_one_view_get_one_legal_move(games):
    for game in games:
        view = game.view(game.to_move)
        twin = ggt.resample(view, 1)
        assert ggt.bots.thinking(view) == ggt.bots.thinking(twin.view(view.seat)) in game.moves()


def test_it_chooses_only_among_the_moves_that_it_is_shown(games):
    for game in games[::2]:
        view = game.view(game.to_move)
        assert ggt.bots.thinking(replace(view, moves=view.moves[-2:])) in view.moves[-2:]


PLAY = """
import ggt
game = ggt.new_game(4, 5, deck=ggt.our_deck("quiet"))
game.play_until(lambda it: ggt.bots.thinking(it.view(it.to_move)), lambda it: it.round > 1)
moves = "; ".join(map(str, game.history()))
"""


def test_another_process_plays_the_same_game():
    here = {}
    exec(PLAY, here)
    command, env = [sys.executable, "-c", PLAY + "print(ascii(moves))"], {"PYTHONHASHSEED": "7"}
    there = subprocess.run(command, env=os.environ | env, capture_output=True, check=True)
    assert there.stdout.decode().strip() == ascii(here["moves"])


def test_every_sign_of_our_decks_has_a_weight(games):
    assert {sign for game in games for sign in features_of(game.state)} <= set(fitted()["weights"])


def test_the_two_sides_chances_add_up_and_follow_lives_and_clues():
    def teens(hand=(), characters=("Mina", "Leon")):
        seats = {"Ana": {"characters": [*characters], "hand": [*hand, "Troca"]}}
        s = position(seats | {"Bia": {"characters": HUNTED}}).state
        assert chance(s, 0) + chance(s, 1) == 1_000_000
        return chance(s, 0)

    assert teens(characters=["Mina dead", "Leon"]) < teens() < teens(["red"] * 2)
    assert teens(["red", "blue", "green"]) < teens(["red"] * 3)
