"""A game holds its box, and nothing outside the box decides what is dealt."""

import json
from dataclasses import replace

import pytest

import ggt
from ggt.formats.decks import box_of
from ggt.game.saving import loads, saved_text
from ggt.rules.box import Ability, Numbers, Teen
from ggt.rules.hooks import ACTION, TURN_START
from ggt.rules.monsters import Pacal
from ggt.rules.terms import Effect, Verb

OURS = box_of(None)
LARGER = replace(
    OURS,
    characters=(*OURS.characters, Teen("Nina", Ability.DRAW), Pacal("Cuca")),
    numbers=Numbers(opening_hand=3, hand_limit=4, terror=3, clues_with_four=3),
)


def test_a_monster_in_one_box_changes_no_deal_from_another():
    before = [ggt.new_game(4, seed) for seed in range(40)]
    others = [ggt.new_game(4, seed, deck=LARGER) for seed in range(40)]
    assert {"Cuca", "Nina"} <= {
        character.name for g in others for pair in g.state.characters for character in pair
    }
    assert [ggt.new_game(4, seed) for seed in range(40)] == before
    with pytest.raises(ggt.InputError, match="no monster"):
        ggt.new_game(monsters="Cuca")


def test_the_numbers_come_from_the_box():
    view = ggt.new_game(4, 1, deck=LARGER).view()
    assert {player.hand_size for player in view.players} == {3}
    assert [card.clue for card in view.pile].count("red") == 3
    seats = {"Ana": {"hand": ["Acusação"], "hand_size": 4}, "Bia": {"characters": ["Cuca", "Sam"]}}
    game = ggt.scenario(deck=LARGER, seats=seats)
    full = game.copy()
    full.play("draw")
    assert full.decision == "discard"
    game.script("play Acusação on Bia", "reveal Cuca")
    assert [terror.hourglasses for terror in game.view().terrors] == [3]


def test_a_save_stores_its_box():
    game = ggt.bots.play_out(ggt.new_game(4, 3, deck=LARGER, monsters="Cuca"))
    again = loads(saved_text(game).encode(), "game.json")
    assert (again.box, again.notice, again.log) == (LARGER, None, game.log)


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (lambda save: save["characters"].append(save["characters"][0]), "already"),
        (lambda save: save.update(characters=save["characters"][:12]), "too few"),
        (lambda save: save["characters"][3].update(ability="teen.fly"), "characters 4"),
        (lambda save: save["numbers"].update(hand_limit=0), "numbers: hand_limit"),
    ],
)
def test_a_box_that_cannot_be_played_is_refused_with_its_place(edit, fault):
    save = json.loads(saved_text(ggt.new_game(4, 1)))
    del save["checksum"]
    edit(save)
    with pytest.raises(ggt.InputError, match=fault):
        loads(json.dumps(save).encode(), "game.json")


def test_a_view_does_not_hold_a_scenarios_cards_by_way_of_its_box():
    one, other = (ggt.scenario(seats={"Bia": {"hand": [card]}}) for card in ("Troca", "Lanterna"))
    assert one.view("Ana") == other.view("Ana")


@pytest.mark.parametrize("name", OURS.monsters)
def test_bots_treat_a_monster_by_what_it_does_whatever_its_name(name):
    twin = replace(OURS.monsters[name], name="Cuca")
    box = replace(OURS, characters=(*OURS.characters, twin))

    def choices(monster):
        hands = {"Bia": {"hand": ["Lanterna"]}, "Caio": {"characters": ["Kurt", "Sam dead"]}}
        mine = {"characters": [monster, "Leon"], "hand": ["Death Kurt", "Death left", "Troca"]}
        accused = ggt.scenario(
            deck=box, turn="Duda", seats={"Ana": mine, "Duda": {"hand": ["Acusação"]}}
        )
        accused.script("play Acusação on Ana")
        mine["characters"][0] += " revealed"
        on_turn = ggt.scenario(deck=box, used=["action"], players=3, seats={"Ana": mine, **hands})
        shown, used = (ggt.bots.sensible(game.view("Ana")) for game in (accused, on_turn))
        return shown.word == monster, used.verb == "use" and used.targets

    assert choices("Cuca") == choices(name)


@pytest.mark.parametrize(
    "name", [n for n, monster in OURS.monsters.items() if monster.timing in (ACTION, TURN_START)]
)
def test_an_ability_does_what_its_monster_says(name):
    signs = {
        Effect.KILL: "died",
        Effect.DRAW: "drew",
        Effect.DISCARD: "discarded",
        Effect.PARALYSE: "paralysed",
        Effect.EXTORT: "took",
        Verb.PLACE: "placed",
    }
    game = ggt.scenario(seats={"Ana": {"characters": [f"{name} revealed"]}})
    game.play_until(lambda game: max(game.moves()[::-1], key=lambda it: it.verb == "use"), most=6)
    monster = OURS.monsters[name]
    assert signs[monster.does] in [event.kind for event in game.log if event.rule == monster.rule]
