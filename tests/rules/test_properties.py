"""What holds in every game, over every player count, monster and reading."""

import json
import os
import random
import subprocess
import sys
from collections import Counter
from itertools import islice
from pathlib import Path

import pytest
import random_play
from random_play import SETUPS, dealt, playing

import ggt
from ggt.game.view import view_of
from ggt.rules import MANUAL, engine
from ggt.rules.box import READINGS
from ggt.rules.cards import Face
from ggt.rules.monsters import Rummage
from ggt.rules.position import all_cards
from ggt.text.narration import move_text, waiting_text

SEEDS = range(2 * len(SETUPS))
GAMES = [(seed, False) for seed in SEEDS] + [(seed, True) for seed in SEEDS[len(SETUPS) :]]
RULES = {rule.name for rule in ggt.rulebook()}


def games(every=1):
    return (dealt(seed, wild) for seed, wild in GAMES[::every])


def sampled(game, every):
    """Stop at about one decision in `every`, and give a seeded source of chance."""
    rng = random.Random(game.seed)
    return (rng for _ in playing(game, 600) if rng.randrange(every) == 0)


def test_the_games_cover_every_setup_and_reading():
    played = list(games())
    assert {ruling for game in played for ruling in game.rulings.items()} == {
        (switch, reading) for switch, readings in READINGS.items() for reading in readings
    }
    assert {len(game.players) for game in played} == {3, 4, 5, 6}


def test_no_card_is_made_or_lost_and_there_is_always_a_move():
    for game in games():
        cards = Counter(map(str, all_cards(game.state)))
        for _ in playing(game, 1500):  # which fails if an unfinished game has no move
            assert Counter(card.text for card in all_cards(game.state)) == cards
            if game.resting:
                assert max(map(len, game.state.hands)) <= MANUAL.numbers.hand_limit
        assert Counter(map(str, all_cards(game.state))) == cards
        assert game.over == (game.to_move is None) == (not game.moves())


def test_every_listed_move_plays_from_its_text_too():
    for game in games():
        for _ in sampled(game, 60):
            moves = game.moves()
            assert len(set(map(str, moves))) == len(moves)
            for move in moves:
                assert game.why_not(move) is None
                assert move_text(move)
                game.copy().play(move)
            assert game.resolve(f"{game.players[game.to_move]}: {moves[-1]}") == moves[-1]


def test_any_other_move_is_refused_with_its_rule_and_changes_nothing():
    for game in games():
        met = []
        for rng in sampled(game, 15):
            met += game.moves()
            before, latest = game.copy(), game.latest
            for move in set(rng.sample(met, min(len(met), 8))) - set(game.moves()):
                with pytest.raises(ggt.IllegalMove) as refusal:
                    game.play(move)
                assert refusal.value.rule == game.why_not(move)
                assert refusal.value.rule.name in RULES
            other = game.players[game.to_move - 1]
            assert game.why_not(f"{other}: {game.moves()[0]}").name in RULES
            assert game == before
            assert game.latest is latest


def test_a_copy_is_independent_and_has_the_same_chance_to_come():
    for game in games(every=3):
        for _ in sampled(game, 100):
            before = json.dumps(game.view().to_dict()), dict(game.state.rolls), len(game.log)
            one, other = game.copy(), game.copy()
            moves = list(playing(one, 40))
            assert (json.dumps(game.view().to_dict()), game.state.rolls, len(game.log)) == before
            for move in moves:
                other.play(move)
            assert one == other != game
            assert one.log == other.log


def record(seed):
    game = dealt(seed, wild=seed % 2 == 1)
    return [list(map(str, playing(game, 300))), [event.to_dict() for event in game.log]]


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_seed_and_moves_give_the_same_game_in_another_process(hash_seed):
    seeds = list(SEEDS[::7])
    code = (
        f"import json, {Path(__file__).stem} as t; print(json.dumps(list(map(t.record, {seeds}))))"
    )
    path = os.pathsep.join(str(Path(file).parent) for file in (__file__, random_play.__file__))
    environment = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": path}
    output = subprocess.check_output([sys.executable, "-c", code], env=environment)
    assert json.loads(output) == [record(seed) for seed in seeds]


def reshuffled(state, seat, rng):
    """The state with every card and character that the seat cannot see dealt out again."""
    s = state.copy()
    top = s.stack[-1]
    in_sight = {seat, top.victim} if isinstance(top, Rummage) and top.seat == seat else {seat}
    others = [other for other in range(len(s.players)) if other not in in_sight]
    cards = [*s.pile, *(face.card for face in s.mesa), *(it for o in others for it in s.hands[o])]
    rng.shuffle(cards)
    deal = iter(cards)
    for other in others:
        s.hands[other] = tuple(islice(deal, len(s.hands[other])))
    s.mesa = tuple(Face(card, rng.choice(card.ends)) for card in islice(deal, len(s.mesa)))
    s.pile = list(deal)
    for other in set(range(len(s.players))) - {seat}:
        s.placed[other] = tuple(Face(rng.choice(cards), 0) for _ in s.placed[other])
        s.sightings[other] = ()

    seats = [other for other in range(len(s.players)) if other != seat]
    spots = [spot for other in seats for spot in s.spots(other) if not s.at(spot).revealed]
    while True:
        for spot, character in zip(spots, rng.sample(spots, len(spots)), strict=True):
            s.put(spot, state.at(character))
        if not any(left.monster and right.monster for left, right in s.characters):
            return s


def test_a_view_and_who_is_asked_do_not_depend_on_what_the_seat_cannot_see():
    changed = 0
    for game in games():
        for rng in sampled(game, 8):
            seat = rng.choice([game.to_move, rng.randrange(len(game.players))])
            other = reshuffled(game.state, seat, rng)
            changed += other != game.state
            assert other.stack[-1].asks(other) == game.to_move
            moves = tuple(engine.menu(other).moves)
            assert (
                view_of(other, seat, moves, game.memory.of(other, seat)).to_dict()
                == game.view(seat).to_dict()
            )
    assert changed > 1000


def test_every_event_and_waiting_step_has_a_rule_and_a_sentence():
    for game in games(every=2):
        for _ in sampled(game, 5):
            for step in game.view().chain():
                assert step.rule in RULES
                assert "{" not in waiting_text(step)
        for event in game.log:
            assert event.rule in RULES
            assert "{" not in str(event) + str(event.for_seat(0))


def test_a_seats_log_names_no_character_that_is_still_face_down_elsewhere():
    for game in games(every=2):
        list(playing(game, 60))
        hidden = [it for pair in game.state.characters[1:] for it in pair if not it.revealed]
        told = repr(game.log.for_seat(0))
        assert not [it.name for it in hidden if it.monster and it.name in told]
        assert all(
            not it.names for it in game.log.for_seat(0) if it.kind == "characters" and it.who.seat
        )
