"""`ggt.explore` and `ggt.discover`, against the manual and against plain enumeration."""

from collections import Counter
from dataclasses import fields
from fractions import Fraction
from itertools import product
from random import Random

import networkx as nx
import pytest

import ggt
from ggt.game.casebook import case_called
from ggt.game.game import Game
from ggt.game.lines import script_of
from ggt.lab.discovering import Maker
from ggt.rules.box import READINGS, Rulings
from ggt.rules.mesa import fixed_openings
from ggt.rules.moves import Move
from ggt.rules.position import all_cards, essence, faults
from ggt.rules.state import State
from ggt.rules.terms import Verb

WIN = {"winner": "teens"}
SAME_ROUND = {"in_order": ["terror.start", "end.capture"]}


def masked(*hand, **more):
    ana = {"characters": ["Violet", "Dora"], "hand": ["blue", "blue", "joker"]}
    duda = {"characters": ["Sam dead", "Goianinha revealed"], "hand": list(hand)}
    return ggt.scenario(seats={"Ana": ana, "Duda": duda}, **more)


def moves(game):
    return [str(move) for move in game.history() if str(move) != "pass"]


def test_a_forced_win_takes_the_mask_first():
    game = masked("Máscara")
    found = ggt.explore(game, WIN, "turn", force="teens")
    assert found.possible is True and "face up" in repr(found)
    assert moves(found.lines[0]) == ["claim Violet on Duda", "capture Duda with blue blue joker"]
    assert game == masked("Máscara")


def test_a_failed_one_shows_each_defence_that_holds():
    found = ggt.explore(masked("Máscara", "Telefone"), WIN, "turn", force="teens")
    assert found.possible is False and not found.lines
    assert sorted(map(moves, found.defences)) == [
        ["blind Telefone", "claim Violet on Duda"],
        ["capture Duda with blue blue joker", "play Máscara"],
    ]


def test_a_forced_win_has_a_reply_to_each_defence():
    """Duda shows Sam or the monster. Either way Bia's Acusação leaves nothing hidden."""
    game = ggt.scenario(
        seats={"Ana": {"hand": ["Acusação"]}, "Bia": {"hand": ["Acusação"]}},
        players=["Ana", "Bia", "Duda"],
    )
    found = ggt.explore(game, {"happens": ["unmasked"]}, force="teens")
    shown = {move for line in found.lines for move in moves(line) if move.startswith("reveal")}
    assert found.possible and shown == {"reveal Duda left", "reveal Duda right"}
    assert len(ggt.table(found.lines[0]).screen.line.root.ends()) == len(found.lines)


@pytest.mark.parametrize("seed", range(4))
def test_no_seed_hides_a_blind_pick_or_an_order(seed, tmp_path):
    seats = {"Ana": {"characters": ["Victor"], "hand": ["red", "red"]}}
    seats["Duda"] = {"characters": ["teen", "monster revealed"], "hand": ["green", "blue", "red"]}
    (line, *_more) = ggt.explore(ggt.scenario(seats=seats, seed=seed), WIN, "turn").lines
    line.save(tmp_path / "line.json")
    assert ggt.load_game(tmp_path / "line.json").winner == "teens"
    assert ggt.scenario(seats=seats, seed=seed + 9, moves=script_of(line)).winner == "teens"
    mesa = ggt.scenario(phase="mesa", mesa=["Kit", "Bomb 1 Death left"], seed=seed)
    assert ggt.explore(mesa, {"happens": ["bomb_defused"]}).possible


def test_equal_cards_open_in_either_owners_order():
    cards = [{"card": "Death self", "owner": owner} for owner in ("Ana", "Bia")]
    game = ggt.scenario(phase="mesa", mesa=cards)
    (line, *_more) = ggt.explore(game, {"happens": ["died Bia", "died Ana"]}).lines
    again = ggt.scenario(phase="mesa", mesa=cards, moves=script_of(line))
    assert [event.who.player for event in again.log if event.kind == "died"] == ["Bia", "Ana"]


@pytest.mark.parametrize("seed", range(4))
def test_a_shuffle_is_never_a_no_nor_a_forced_yes(seed):
    seats = {"Ana": {"characters": ["Susan"], "hand": ["Acusação"]}}
    seats["Caio"] = {"characters": ["Sam revealed", "monster"], "hand": []}
    game = ggt.scenario(players=3, seats=seats, held_back=["red"], pile_size=3, seed=seed)
    goal = {"hands": {"Ana": ["red"]}}
    assert ggt.explore(game, goal, "turn").possible is not False
    forced = ggt.explore(game, goal, "turn", force="Ana")
    assert forced.possible is None and "shuffle" in forced.verdict()


def test_at_its_limit_it_gives_up_the_same_way_each_time():
    game = ggt.new_game(seed=3)
    one, other = (ggt.explore(game, {"winner": "monsters"}, limit=500) for _time in range(2))
    assert one.possible is None and "gave up" in one.verdict() and repr(one) == repr(other)
    assert one.positions <= one.tried < 600


def test_random_play_reaches_what_is_too_deep_to_search():
    found = ggt.explore(ggt.new_game(seed=3), {"happens": ["lupa", "died"]}, 2, limit=9000)
    assert found.possible and "shorter" in found.verdict()


def test_the_goal_is_looked_for_at_the_first_decision_past_the_time_and_no_later():
    game = ggt.scenario(players=3)
    assert ggt.explore(game, {"turn": "Bia"}, "turn").possible
    assert ggt.explore(game, {"turn": "Caio"}, "turn").possible is False
    assert ggt.explore(game, {"round": 2}, "round").possible
    assert ggt.explore(game, {"round": 3}, 1).possible is False
    assert moves(ggt.explore(game, {"round": 1}, "turn").lines[0]) == []


def test_a_function_that_reads_the_log_loses_no_line_to_merging():
    def claims_then_draws(game):
        kinds = [event.rule for event in game.log if event.kind == "drew"]
        return kinds == ["teen.draw", "turn.draw"] and game.to_move == 1

    game = ggt.scenario(players=3, seats={"Ana": {"characters": ["Susan"]}})
    assert ggt.explore(game, claims_then_draws, "turn").possible
    assert ggt.explore(game, {"happens": ["refused", "refused"]}, "turn").possible


def test_o_pneu_is_out_of_reach_for_good_only_without_a_way_to_change_the_count():
    position = case_called("odd-pneu-for-good", Rulings()).fields.values
    assert ggt.explore(ggt.scenario(position), WIN, "game").possible is False
    assert ggt.explore(ggt.scenario(position, pile=["Death Sam"]), WIN, "game").possible


def test_the_graph_is_plain_networkx():
    graph = ggt.explore(masked("Máscara"), WIN, "turn", force="teens").graph
    (goal,) = [node for node, reached in graph.nodes(data="goal") if reached]
    assert type(graph) is nx.DiGraph and nx.shortest_path_length(graph, 0, goal) == 2


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({"goal": "teens"}, "A goal is"),
        ({"goal": {"winer": "teens"}}, "Did you mean"),
        ({"goal": {"happens": ["died Kurtt"]}}, "Did you mean"),
        ({"within": 0}, "within is"),
        ({"force": "Zé"}, "no side or player"),
        ({"limit": 0}, "limit is"),
    ],
)
def test_a_bad_argument_is_named(arguments, told):
    with pytest.raises(ggt.InputError, match=told):
        ggt.explore(masked(), **{"goal": WIN} | arguments)


def test_the_mesas_tree_has_the_chances_of_the_odds():
    odds = ggt.mesa_odds(ggt.scenario(phase="mesa", mesa=["Bomb 1 Death left", "Kit", "Kit"]))
    waiting = Fraction()
    for end in odds.tree.root.ends():
        chance = Fraction(1)
        for position in end.path():
            chance *= position.chance or 1
        waiting += chance * len(end.game.state.bombs)
    assert waiting == Fraction(1, 3)  # the bomb comes after both Kits


# Plain enumeration: no merging, no pruning, and every pick tried by name.


class TooMany(Exception):
    pass


def outcomes(game, move):
    for opening in fixed_openings(game.state) or [move]:
        (plain := game.copy()).push(opening)
        picks = plain.state.rolls.get("blind", 0) - game.state.rolls.get("blind", 0)
        for cards in product(dict.fromkeys(all_cards(game.state)), repeat=picks):
            later = game.copy()
            for step in (*(Move(Verb.BLIND, card) for card in cards), opening):
                later.push(step)
            yield later


def enumerated(game, kind, side, turn, budget):
    budget[0] -= 1
    if budget[0] < 0:
        raise TooMany
    if any(event.kind == kind for event in game.latest.events):
        return True
    if game.over or (game.round, game.state.turn and game.state.turn.seat) != turn:
        return False
    luck = any if side is None else all
    choice = any if side is None or game.to_move in side else all
    return choice(
        luck(enumerated(later, kind, side, turn, budget) for later in outcomes(game, move))
        for move in game.moves()
    )


KINDS = ["died", "unmasked", "won", "paralysed", "vest_saved", "took", "claim_fell", "revealed"]
EVERY_READING = [{}, *({switch: key} for switch, keys in READINGS.items() for key in keys[1:])]


@pytest.mark.parametrize("readings", EVERY_READING, ids=str)
def test_it_agrees_with_plain_enumeration(readings):
    dice, answers = Random(str(readings)), Counter()
    maker = Maker(ggt.load_deck(), [], dice)
    double = "double_terror" in readings
    empty = ggt.scenario(players=6 if double else 3, double=double, rulings=readings, pile_size=3)
    while answers.total() < 24:
        s = maker.fill(empty.start.replaced(box=ggt.load_deck()))
        cast = {character.name for pair in s.characters for character in pair}
        s = s.replaced(roster=frozenset(dice.sample(sorted(cast & s.box.teens.keys()), 2)))
        if faults(s):
            continue
        game, kind, force = Game(s), dice.choice(KINDS), dice.choice([None, "teens", "monsters"])
        if any(event.kind == kind for event in game.log):
            continue
        monsters = s.monster_seats
        side = force and {n for n in range(6) if (n in monsters) == (force == "monsters")}
        try:
            expected = enumerated(game, kind, side, (game.round, s.turn and s.turn.seat), [500])
        except TooMany:
            continue
        found = ggt.explore(game, {"happens": [kind]}, "turn", force=force)
        assert found.possible is expected, (kind, force)
        assert all(any(event.kind == kind for event in line.log) for line in found.lines)
        answers[expected] += 1
    assert answers[True] and answers[False]


# From nothing.


@pytest.fixture(scope="module")
def same_round():
    return ggt.discover(SAME_ROUND)


def test_the_capture_in_the_round_of_the_reveal_is_found_in_ways_that_differ(same_round):
    monsters = [line.state.face_up.keys() & line.box.monsters for line in same_round.lines]
    assert sorted(map(sorted, monsters)) == [["Florentino"], ["Lady Constance"]]
    for line in same_round.lines:
        assert (line.winner, line.round) == ("teens", line.start.round) and not faults(line.start)
        assert "terror.clock_edges" in [rule.name for rule in same_round.rests_on(line)]
        assert all(rule.ours for rule in same_round.rests_on(line))


def test_a_find_keeps_only_what_it_needs(same_round):
    """An accusation, three clues, the monster, and one teen to claim."""
    for line in same_round.lines:
        s = line.start
        assert sum(not card.filler for card in all_cards(s)) == 4
        assert len(s.roster) == 1 and not (s.vest or s.bombs or any(s.lanterns))


def test_what_is_not_found_is_never_called_impossible():
    found = ggt.discover({"happens": ["died Noriko"]}, limit=1500)
    assert found.possible is None and "does not prove" in found.verdict()


def test_a_goal_may_name_a_fifth_player():
    assert len(ggt.discover({"paralysed": ["Enzo"]}, "turn", limit=3000).lines[0].players) == 5


def test_every_part_of_a_state_is_in_its_essence_or_known_not_to_matter():
    apart = {"round", "pile", "rolls", "fixed_order", "claims", "sightings"}  # see `Heed`
    constant = {"players", "box", "rulings", "seed", "double", "roster"}
    unread = {"plays", "events", "round_starts", "picked_from"}
    derived = {
        "to_move",
        "out",
        "face_up",
        "unmasked",
        "hiding",
        "monster_seats",
        "orders",
        "places",
    }
    left = {field.name for field in fields(State)} - apart - constant - unread - derived
    assert left <= set(essence.__code__.co_names)
