"""Hints and reviews go by what a seat knew, and say only what is so."""

import pytest

import ggt
from ggt.bots.hints import hint, told_apart, why_better
from ggt.bots.reviews import SLACK, calibration, review, reviewing
from ggt.text.narration import move_text

HUNTED = ["Sorveteiro revealed", "Dora"]


def hinted(seats, *moves, **keys):
    game = ggt.scenario(seats=seats, moves=[*moves, "wait"], **keys)
    move, reason = hint(game.view(game.to_move))
    return str(move), reason


def test_a_hint_says_why_to_capture():
    move, reason = hinted({"Ana": {"hand": ["red"] * 3}, "Bia": {"characters": HUNTED}})
    assert (move, reason[:14]) == ("capture Bia with red red red", "You hold a set")


def test_a_hint_counts_what_the_move_brought_about():
    seats = {
        "Ana": {"characters": ["Mina dead", "Leon"], "hand": ["Reviver", "Máscara"]},
        "Bia": {"characters": HUNTED},
    }
    assert hinted(seats) == (
        "play Reviver on Ana left",
        "It left more teens alive in 20 of 20 imagined games.",
    )


def test_a_hint_sets_a_target_apart_from_the_others_or_calls_it_close():
    def reason(hand):
        seats = {
            "Ana": {"characters": ["Goianinha revealed", "Mina"], "hand": ["Telefone", "Troca"]},
            "Bia": {"characters": ["Leon revealed", "Drew revealed"], "hand": ["Troca"] * 3},
            "Caio": {"characters": ["Lilo revealed", "Dora revealed"], "hand": hand},
        }
        return hinted(seats, "Ana: play Telefone on Ana and Caio")[1]

    assert "About as good" in reason(["Troca"] * 3)
    assert "near a set" not in reason(["Troca"] * 3)
    assert "near a set in 20 of 20" in reason(["red"] * 3)


def test_a_hint_says_by_how_much_the_next_best_falls_short():
    seats = {
        "Ana": {"characters": ["Susan dead", "Leon"], "hand": ["Reviver", "Máscara"]},
        "Bia": {"characters": ["Sorveteiro revealed", "Dora dead"]},
    }
    assert "points of chance behind: Play Reviver on Bia" in hinted(seats)[1]


def test_a_hint_takes_no_credit_for_what_was_coming_anyway():
    seats = {
        "Ana": {"characters": ["Sorveteiro revealed", "Murray"], "hand": ["Visible Death"]},
        "Bia": {},
        "Caio": {"characters": ["Lilo dead", "Sam"], "hand": ["Troca"]},
    }
    move, reason = hinted(seats, "Ana: play Visible Death on Caio")
    assert move == "pass" and "life" not in reason


def test_a_hint_to_place_a_card_says_what_it_does_there_and_what_is_kept():
    seats = {"Ana": {"hand": ["Telefone / Telefone", "red", "red"]}, "Bia": {"characters": HUNTED}}
    move, reason = hinted(seats, used=["action", "ability"])
    assert move.startswith("place Telefone")
    assert "Telefone does nothing" in reason and "You keep Red clue, towards a set." in reason


def test_two_cards_with_the_same_end_are_not_offered_against_each_other():
    seats = {"Ana": {"hand": ["Troca / Lanterna", "Troca / Telefone"]}, "Bia": {}}
    moves = [move for move in ggt.scenario(seats=seats).moves() if "Troca" in move_text(move)]
    one, other = (move for move in moves if move_text(move) == "Play Troca on Bia")
    labels = {told_apart(one, other), told_apart(other, one)}
    assert labels == {f"Play Troca on Bia ({card} / Troca)" for card in ("Lanterna", "Telefone")}
    assert told_apart(one, moves[-1]._replace(targets=())) == "Play Troca on Bia"


def test_a_hint_is_the_bots_move_with_a_whole_sentence_in_either_language():
    game, reasons = ggt.new_game(3, 2), set()
    try:
        while game.round < 2:
            view = game.view(game.to_move)
            ggt.set_language("en")
            move, english = hint(view)
            ggt.set_language("pt")
            assert hint(view).reason != english and "{" not in english
            assert move == ggt.bots.thinking(view)
            reasons.add(english[:20])
            game.play(move)
    finally:
        ggt.set_language("en")
    assert len(reasons) > 3


def missed_capture(hand_of_bia):
    seats = {
        "Ana": {"characters": ["Mina", "Leon"], "hand": ["red", "red", "red", "Telefone"]},
        "Bia": {"characters": HUNTED, "hand": hand_of_bia},
    }
    return ggt.scenario(seats=seats, moves=["Ana: draw", "Ana: place red"])


def test_a_review_finds_a_thrown_away_set_and_where_to_try_again():
    game = missed_capture(["Troca"])
    (mistake,) = review(game, "Ana").mistakes  # drawing first lost nothing
    assert (mistake.index, mistake.round, str(mistake.played)) == (1, 1, "place red")
    assert game.history()[mistake.index] == mistake.played
    assert mistake.better.verb == "capture"
    assert mistake.better_chance == 1 and mistake.loss > 0.1 > mistake.margin


def test_a_review_says_what_the_better_move_would_have_brought():
    game = missed_capture(["Troca"])
    (mistake,) = review(game, "Ana").mistakes
    then = game.beginning()
    then.play("draw")
    assert "It won the game" in why_better(then.view("Ana"), mistake.better, mistake.played)


def test_a_move_that_loses_on_the_spot_is_listed_however_small_the_chance_was():
    seats = {
        "Ana": {"characters": ["Susan", "Sam"], "hand": ["red"] * 3},
        "Bia": {"characters": ["Noriko revealed", "Dora dead"], "hand": ["Máscara"]},
        **{name: {"hand": ["Troca"] * 4} for name in ("Caio", "Duda", "Edu")},
    }
    moves = ["Ana: capture Bia", "Bia: pass"]
    game = ggt.scenario(seats=seats, moves=moves, rulings={"capture_retry": "once"})
    (mistake,) = review(game, "Bia").mistakes
    assert (str(mistake.better), mistake.decisive, mistake.played_chance) == (
        "play Máscara",
        True,
        0,
    )
    assert mistake.loss < SLACK


def test_a_review_does_not_know_what_the_seat_did_not():
    seen = review(missed_capture(["Lanterna / Máscara", "Troca"]), 0)
    assert seen == review(missed_capture(["Máscara", "Troca / Lanterna"]), 0)


def test_a_choice_that_hardly_matters_is_no_mistake():
    seats = {"Ana": {"hand": ["Telefone", "Troca", "Proteção"]}, "Bia": {"characters": HUNTED}}
    for card in seats["Ana"]["hand"]:
        keys = {"turn": "Ana", "used": ["action", "ability"], "moves": [f"place {card}"]}
        found = review(ggt.scenario(seats=seats, **keys), 0)
        assert (found.judged, found.mistakes) == (1, ())


def test_a_review_comes_in_steps_has_every_round_and_leaves_the_game_alone():
    game = ggt.bots.play_out(ggt.new_game(3, 1), teen_bot=ggt.bots.random)
    before, seat = game.copy(), min({0, 1} - game.state.monster_seats)
    steps = list(reviewing(game, seat))
    done = [step.done for step in steps]
    assert done == sorted(done) and done[-1] == 1 > done[-2]
    rounds, chances = zip(*steps[-1].chances, strict=True)
    assert rounds == tuple(range(1, game.round + 1))
    assert game.winner == "monsters" and 0 < chances[-1] < chances[0] < 1
    assert game == before


def test_a_game_without_a_move_has_nothing_to_review():
    assert review(ggt.new_game(), 0) == ((), (), 0, 1)


@pytest.mark.parametrize("arguments", [("game", 0), (ggt.new_game(), 9), (ggt.new_game(), None)])
def test_a_review_needs_a_game_and_one_of_its_seats(arguments):
    with pytest.raises(ggt.InputError):
        review(*arguments)


def test_the_shipped_chances_came_true_about_as_often_as_they_said():
    assert {int(10 * tenth.predicted) for tenth in calibration()} == set(range(10))  # each tenth
    assert all(abs(tenth.predicted - tenth.observed) < 0.1 for tenth in calibration())
