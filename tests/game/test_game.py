"""The public face: arguments, move text, scripts."""

import copy
import json
import pickle
import subprocess
import sys
from collections import Counter

import pytest
from random_play import playing

import ggt
from ggt.rules.position import all_cards


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"players": 2}, "3 to 6 players"),
        ({"players": 7}, "3 to 6 players"),
        ({"players": True}, "a number or a list of names"),
        ({"players": "Ana"}, "a number or a list of names"),
        ({"players": ["João", "joao", "Bia"]}, "same name"),
        ({"players": ["Ana", " ", "Bia"]}, "1 to 40 characters"),
        ({"players": ["Ana", 3, "Bia"]}, "1 to 40 characters"),
        ({"monsters": ["Dracula"]}, "Gárgula"),
        ({"monsters": ["Norico"]}, 'Did you mean "Noriko"'),
        ({"monsters": ["Noriko", "Pacal"]}, "double=True"),
        ({"players": 6, "double": True, "monsters": ["Pacal", "pacal"]}, "different"),
        ({"players": 5, "double": True}, "for 6 players"),
        ({"seed": "seven"}, "whole number"),
        ({"rulings": {"trocca": "hands"}}, 'Did you mean "troca"'),
        ({"rulings": {"troca": "xyz"}}, "hands, one_card"),
    ],
)
def test_a_bad_argument_says_what_is_allowed(arguments, says):
    with pytest.raises(ggt.InputError, match=says):
        ggt.new_game(**arguments)


@pytest.mark.parametrize(
    ("players", "double", "teens", "clues", "late_clues"),
    [(3, False, 5, 14, 0), (4, False, 7, 6, 7), (5, False, 9, 3, 10), (6, True, 10, 13, 0)],
)
def test_the_deal_follows_the_manual(players, double, teens, clues, late_clues):
    for seed in range(10):
        game = ggt.new_game(players, seed, double=double)
        table = game.view()
        assert len(table.roster) == teens
        assert [player.hand_size for player in table.players] == [4] * players
        assert not any(card.clue for player in table.players for card in player.hand)
        assert sum(bool(card.clue) for card in table.pile) == clues
        assert len(table.held_back) == late_clues
        named = {side.named_teen for card in all_cards(game.state) for side in card.sides}
        assert named - {None} == set(table.roster)


def test_seed_zero_is_a_seed_and_no_seed_is_random():
    assert ggt.new_game(seed=0) == ggt.new_game(seed=0) != ggt.new_game(seed=1)
    assert len({ggt.new_game().seed for _ in range(5)}) > 1


def test_choosing_the_monster_leaves_the_rest_of_the_deal():
    def deal(**arguments):
        table = ggt.new_game(5, 3, **arguments).view()
        teens = [[not it.monster and it.name for it in seat.characters] for seat in table.players]
        return teens, [seat.hand for seat in table.players], table.pile

    assert deal() == deal(monsters=["Noriko"]) == deal(monsters="rei de amarelo")


AWKWARD = [
    ["Ana Paula", "Leon", "open"],
    ["Bia", "Bia left", "left"],
    ["<b>Ação</b> & $x$", 'Zé "o on to" and', "a: draw"],
    ["Susan", "red", "Lanterna", "1", "bomb 1", "{who}"],
]


@pytest.mark.parametrize("names", AWKWARD)
def test_awkward_names_survive_move_text(names):
    for seed in range(3):
        game = ggt.new_game(names, seed)
        for move in playing(game, 120):
            assert game.resolve(str(move)) == move
            assert game.resolve(f"{names[game.to_move]}: {move}") == move
        assert names[0] in repr(game.log)


@pytest.mark.parametrize(
    "text",
    [
        "play Lanterna on Ana Paula",
        "  OPEN :  plays   lanterna ON “ana paula”",
        "jogar lanterna em Ana Paula",
    ],
)
def test_a_move_is_read_as_people_type_it(text):
    seats = {"open": {"hand": ["Death Kurt / Lanterna"]}, "Ana Paula": {}, "Leon": {}}
    game = ggt.scenario(seats=seats)
    game.play(text)
    assert game.view().players[1].lantern == "lit"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("drow", 'Did you mean "draw"'),
        ("Anna: draw", 'Did you mean "Ana"'),
        ("play Lanterna on Bya", 'Did you mean "Bia"'),
        ("play Lantrena on Bia", 'Did you mean "Lanterna"'),
        ("claim Suzan", 'Did you mean "Susan"'),
        ("play Lanterna", "could mean: play Lanterna on Ana; play Lanterna on Bia"),
        ("", "is not a move"),
        ("draw " * 1000, "at most 400 characters"),
        (3, "A move comes from"),
    ],
)
def test_an_unclear_move_is_refused_with_help(text, says):
    game = ggt.scenario(seats={"Ana": {"hand": ["Lanterna"]}})
    with pytest.raises(ggt.IllegalMove, match=says) as refusal:
        game.play(text)
    assert refusal.value.rule.name == "move.unclear"


BLUFF = """
seats.Ana.characters = ["Kurt", "Leon"]
seats.Bia = { characters = ["Susan"], hand = ["Lanterna"] }
seats.Caio.hand = ["Ameaça"]
"""


def test_everyone_with_a_card_is_asked_about_a_claim_whatever_they_hold():
    game = ggt.scenario(BLUFF)
    game.play("claim Susan")
    asked = []
    while game.to_move != 0:
        asked.append((game.to_move, len(game.moves())))
        game.play("pass")
    assert asked == [(1, 1), (2, 2), (3, 1)]


def test_a_script_declines_reactions_unless_told_to_wait():
    game = ggt.scenario(BLUFF)
    waiting = game.copy()
    game.script("Ana: claim Susan")
    waiting.script("Ana: claim Susan", "wait")
    assert (game.to_move, waiting.to_move) == (0, 2)
    assert (game.view().players[0].hand_size, waiting.view().players[0].hand_size) == (4, 3)


def test_a_refused_script_changes_nothing():
    game = ggt.scenario(BLUFF)
    with pytest.raises(ggt.IllegalMove) as refusal:
        game.script("Ana: draw", "Ana: claim Susan", "Ana: draw")
    assert refusal.value.rule.name == "turn.actions"
    assert game == ggt.scenario(BLUFF)
    assert len(game.log) == 1


def test_only_a_script_may_fix_which_card_opens():
    game = ggt.scenario(phase="mesa", mesa=["Lanterna", "Máscara", "Troca"])
    assert game.why_not("open Troca").name == "mesa.shuffle"
    assert str(game.script("open Troca")[0].face) == "Troca"


def test_a_view_remembers_telefone_and_is_json():
    game = ggt.scenario(seats={"Ana": {"hand": ["Telefone"]}, "Bia": {"hand": ["Máscara"]}})
    game.script("play Telefone on Bia and Caio")
    knows = [
        "Máscara" in json.dumps(game.view(seat).to_dict(), ensure_ascii=False) for seat in range(4)
    ]
    assert knows == [False, True, True, False]
    assert game.view("caio").to_dict() == game.view(2).to_dict()


@pytest.mark.parametrize("seat", [4, -1, "Zé", True, False, 0.0])
def test_a_view_of_nobody_is_refused(seat):
    with pytest.raises(ggt.InputError):
        ggt.new_game(4, 1).view(seat)
    with pytest.raises(ggt.InputError):
        ggt.new_game(4, 1).log.for_seat(seat)


def test_every_log_is_told_to_a_player_by_name():
    game = ggt.new_game(4, 1)
    logs = [game.copy().script("draw"), game.play("draw"), game.log[-1:]]
    for log in (*logs, pickle.loads(pickle.dumps(game)).latest.events):
        assert len(log.for_seat("ana").for_seat("Ana")[0].cards) == 1
        assert log.for_seat("Bia")[0].cards == ()


@pytest.mark.parametrize("unseen", "\ufeff\u200b\u200e\u2060\xad\u3164")
def test_an_invisible_character_does_not_make_another_name(unseen):
    game = ggt.new_game([f"{unseen}Ana", "Bia", "Caio"], 1)
    assert game.view("Ana").seat == 0 and game.why_not("Ana: draw") is None
    for name, says in ((f"Bia{unseen}", "same name"), (unseen, "1 to 40 characters")):
        with pytest.raises(ggt.InputError, match=says):
            ggt.new_game([name, "Bia", "Caio"])


def test_the_copy_module_makes_independent_games():
    game = ggt.new_game(4, 1)
    for twin in (copy.copy(game), copy.deepcopy(game)):
        twin.play("draw")
        assert game == ggt.new_game(4, 1)


def test_importing_ggt_loads_no_plotting_or_widgets():
    code = "import sys, ggt; ggt.new_game(); print({'matplotlib', 'ipywidgets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_refusal_quotes_the_reading_that_the_game_plays_by():
    seats = {"Ana": {"characters": ["Rei de Amarelo revealed", "Susan"]}}
    game = ggt.scenario(seats=seats, rulings={"rei_kills": "on_reveal"})
    assert str(game.why_not("use Rei de Amarelo on Bia left")) == (
        "Rei de Amarelo may kill only once, on its reveal, and not on its later turns. (house rule)"
    )


def test_everyone_remembers_the_clues_of_a_failed_capture():
    seats = {
        "Ana": {"hand": ["red", "red", "joker"]},
        "Bia": {"characters": ["Pacal revealed"], "hand": ["Máscara"]},
    }
    game = ggt.scenario(seats=seats, moves=["capture Bia", "Bia: play Máscara"])
    (seen,) = game.view("Caio").sightings
    assert (seen.holder, [card.clue for card in seen.cards]) == (0, ["red", "red"])


@pytest.mark.parametrize(("roster", "known"), [("public", True), ("secret", False)])
def test_a_secret_roster_is_not_given_away_by_the_setup(roster, known):
    game = ggt.new_game(4, 1, rulings={"roster": roster})
    setup = {event.kind: event for event in game.log.for_seat(0)}
    told = [setup["removed"].cards, setup["roster"].names, game.view(0).roster]
    assert [bool(part) for part in told] == [known] * 3


def test_every_order_of_the_mesa_comes_up_about_as_often():
    cards = {"phase": "mesa", "mesa": ["Lanterna", "Máscara", "Troca"], "mesa_order": "shuffled"}
    logs = (ggt.scenario(cards, seed=seed).script("open all") for seed in range(600))
    orders = Counter(tuple(event.face for event in log if event.kind == "opened") for log in logs)
    assert len(orders) == 6
    assert all(65 < count < 135 for count in orders.values())  # 100, give or take 4 deviations


def test_a_view_says_who_is_out():
    game = ggt.scenario(seats={"Bia": {"characters": ["Susan dead", "Kurt dead"]}})
    assert [player.out for player in game.view(0).players] == [False, True, False, False]


@pytest.mark.parametrize(("other", "told"), [("Leon", "stands"), ("Leon revealed", "falls")])
def test_the_narration_says_what_became_of_a_claim(other, told):
    game = ggt.scenario(BLUFF.replace("Leon", other).replace("Ameaça", "Acusação"))
    shown = [] if "revealed" in other else ["Ana: reveal Kurt"]
    log = game.script("Ana: claim Susan", "Caio: play Acusação", *shown)
    assert f"Ana's claim to be Susan {told}" in repr(log)


def test_a_chain_of_reactions_shows_all_that_is_waiting():
    seats = {
        "Ana": {"characters": ["Victor", "Leon"]},
        "Bia": {"characters": ["Susan", "Rei de Amarelo"]},
        "Caio": {"hand": ["Ameaça"]},
    }
    moves = ["Ana: claim Victor on Bia", "Bia: claim Leon", "Caio: play Ameaça"]
    waiting = ggt.scenario(seats=seats, moves=moves).view("Duda").chain()
    assert [step.kind for step in waiting] == ["accusation", "verdict", "steal", "turn"]


def test_a_long_game_can_be_sent_to_another_process():
    game = ggt.scenario(moves=["until round 200"])
    twin = pickle.loads(pickle.dumps(game))
    assert len(game.entries()) > 500
    assert (twin, twin.log) == (game, game.log)


def test_a_sentence_names_a_character_only_for_those_who_know_it():
    game = ggt.scenario("""
        seats.Ana.hand = ["Proteção"]
        seats.Bia.characters = ["Kurt", "Noriko"]
        seats.Caio.characters = ["Sam revealed vest", "Susan"]
    """)
    moved = game.script("Ana: play Proteção on Bia right")[-1]
    known = "The vest moves from Caio's Sam to Bia's face-down Noriko."
    assert str(moved) == str(moved.for_seat(1)) == known
    assert str(moved.for_seat(0)) == "The vest moves from Caio's Sam to Bia's right character."
    assert "Noriko" not in repr(moved.for_seat(0)) + str(moved.to_dict())


def test_a_notebook_shows_a_refusal_without_a_traceback():
    with pytest.raises(ggt.IllegalMove) as refusal:
        ggt.scenario().play("Bia: draw")
    assert refusal.value._render_traceback_() == [f"IllegalMove: {refusal.value}"]


@pytest.mark.parametrize(("kurt", "known"), [("Kurt", False), ("Kurt revealed", True)])
def test_a_named_death_tells_where_the_teen_is_only_if_that_is_known(kurt, known):
    seats = {"Bia": {"characters": [kurt, "Sam"]}, "Caio": {"characters": ["Mina", "Leon"]}}
    game = ggt.scenario(seats=seats, phase="mesa", mesa=["Death Kurt", "Telefone"])
    events = game.script("open", "Caio: claim Mina").for_seat(0)
    assert "Mina dies" in repr(events)
    assert any(it and it.player == "Bia" for e in events for it in (e.who, e.whom)) == known
