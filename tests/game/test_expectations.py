import tomllib

import pytest

import ggt
from ggt.errors import InputError
from ggt.formats.scenario_files import parse_scenarios
from ggt.game.expectations import EXPECTATIONS, Check
from ggt.game.scenarios import check

# Ana's bluff costs her Kimmy, and she draws the red clue.
POSITION = """
seats.Ana = { characters = ["Kimmy", "Leon vest"], hand = ["Telefone"] }
seats.Bia = { characters = ["Susan", "Victor"], hand = ["Ameaça", "Máscara"], lantern = "lit" }
seats.Caio = { characters = ["Sam", "Pacal revealed"], lantern = "spent" }
seats.Duda = { characters = ["Dora dead", "Drew dead"] }
pile = ["red", "blue"]
terror = { prey = "Bia", hourglasses = 1 }
bombs = ["Bomb 2 Death Investigator"]
moves = ["Ana: claim Susan", "Bia: play Ameaça", "Ana: reveal Kimmy"]
"""
ROSTER = '["Kimmy", "Leon", "Susan", "Victor", "Sam", "Dora", "Drew"]'
DEAL = "deal.deck = { Lanterna = 5, 'Acusação' = 10, Blank = 15 }\n"

#: For each expectation, a value that holds in the position and one that does not.
TRUE_AND_FALSE = {
    "winner": ('"none"', '"teens"'),
    "round": ("1", "2"),
    "investigator": ('"Ana"', '"Bia"'),
    "turn": ('"ana"', '"none"'),
    "to_move": ('"Ana"', '"Bia"'),
    "dead": ('["Kimmy", "Drew", "Dora"]', '["Kimmy"]'),
    "alive": ('["Leon", "Sam"]', '["Leon", "Kimmy"]'),
    "revealed": ('"Pacal"', '["Pacal", "Kimmy"]'),
    "out": ('["Duda"]', "[]"),
    "paralysed": ('["Bia"]', '["Caio"]'),
    "immune": ('["Caio"]', '["Bia"]'),
    "vest": ('"Ana right"', '"Kimmy"'),
    "terror": ("1", "0"),
    "prey": ('"Bia"', '"Ana"'),
    "bombs": ("[2]", "[2, 2]"),
    "deadline": ("0", "3"),
    "hands": ('{ Ana = ["red", "Telefone"], Caio = 3 }', '{ Ana = ["red", "red"] }'),
    "mesa_size": ("0", "1"),
    "pile_size": ("22", "21"),
    "pile_top": ('["blue", "Blank"]', '["Blank", "blue"]'),
    "pile_bottom": ('["Blank", "Ameaça"]', '["Blank"]'),
    "held_back": ("0", "7"),
    "clues": ("{ pile = { blue = 1 }, hands = { red = 1 } }", "{ pile = {} }"),
    "counts": ("{ teens = 7, monsters = 1, named_deaths = 0 }", "{ monster_players = 2 }"),
    "roster": (ROSTER, "[]"),
    "claims": ('{ Ana = ["Susan"], Bia = [] }', "{ Ana = [] }"),
    "cited": ('"card.ameaca"', '"card.acusacao"'),
    "not_cited": ('"card.acusacao"', '"card.ameaca"'),
    "in_order": ('["bluff.claim", "teen.draw"]', '["teen.draw", "bluff.claim"]'),
    "happens": ('["claimed Ana", "drew"]', '["drew", "claimed Ana"]'),
    "refused": ('{ "Ana: claim Sam" = "turn.actions" }', '{ "Ana: draw" = "turn.actions" }'),
    "allowed": ('"Ana: draw"', '"Ana: claim Sam"'),
    "characters_seen": ("{ Ana = 5, Bia = 6 }", "{ Ana = 8 }"),
    "suspects": ("{ Ana = { Caio = 1, Bia = 0 } }", '{ Ana = { Bia = "1/3" } }'),
    "remembers": ("{ Ana = { Bia = [] } }", '{ Ana = { Bia = ["Máscara"] } }'),
    "knows": ('{ Ana = ["red", "Leon", "Ameaça"] }', '{ Ana = ["Máscara"] }'),
    "does_not_know": ('{ Bia = ["red", "Leon", "blue"] }', '{ Bia = ["Kimmy"] }'),
}


def outcomes(text):
    (written,) = parse_scenarios(text, "x.toml")
    return check(written)


def holds(text):
    found = outcomes(text)
    assert found
    return all(outcome.met for outcome in found)


@pytest.mark.parametrize("key", TRUE_AND_FALSE)
def test_an_expectation_tells_true_from_false(key):
    true, false = TRUE_AND_FALSE[key]
    assert holds(f"{POSITION}expect.{key} = {true}")
    assert not holds(f"{POSITION}expect.{key} = {false}")


def test_every_expectation_is_tried_here():
    assert EXPECTATIONS.keys() == {*TRUE_AND_FALSE, "options", "asked"}


def test_options_are_all_the_legal_moves():
    position = """
    seats.Ana.hand = ["Acusação"]
    seats.Bia.characters = ["Kurt", "Susan"]
    moves = ["Ana: play Acusação on Bia"]
    """
    assert holds(position + 'expect.options = ["reveal Susan", "Bia: reveal Kurt"]')
    assert not holds(position + 'expect.options = ["reveal Susan"]')
    assert not holds(position + 'expect.options = ["reveal Susan", "reveal Kurt", "pass"]')


def test_asked_is_in_order():
    position = """
    seats.Ana = { characters = ["Susan"], hand = ["Acusação"] }
    moves = ["Ana: claim Susan"]
    """
    assert holds(position + 'expect.asked = ["Bia", "Caio", "Duda"]')
    assert not holds(position + 'expect.asked = ["Duda", "Caio", "Bia"]')


def test_a_table_among_the_moves_is_checked_there():
    found = outcomes('moves = [{ hands.Ana = 3 }, "Ana: draw", { hands.Ana = 3 }]')
    assert found == [Check("hands.Ana", 3, held, ("Ana",)) for held in (3, 4)]


def test_trying_a_move_does_not_play_it():
    assert holds('expect.allowed = ["Ana: draw", "Ana: draw"]\nexpect.hands.Ana = 3')


def test_a_refused_move_fails_the_scenario_and_ends_it():
    (outcome,) = outcomes('moves = ["Ana: draw", "Ana: draw"]\nexpect.round = 1')
    assert not outcome.met
    assert "p. 8" in outcome.actual


def test_a_misspelt_move_is_not_taken_for_a_refusal():
    (outcome,) = outcomes('expect.refused."Bia: drwa" = "turn.order"')
    assert not outcome.met
    assert "draw" in outcome.actual


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("expect.winer = 'teens'", "winner"),
        ("expect.dead = ['Kurtt']", "Kurt"),
        ("expect.hands.Anna = 3", "Ana"),
        ("expect.hands.Ana = ['Lantrna']", "hands"),
        ("expect.hands.Ana = true", "hands"),
        ("expect.cited = ['turn.drw']", "turn.draw"),
        ("expect.round = 'two'", "round"),
        ("expect.terror = false", "terror"),
        ("expect.clues.pile.purple = 1", "purple"),
        ("moves = [3]", "moves 1"),
        (DEAL + "round = 2", "round"),
        (DEAL + "players = 9", "players"),
        (DEAL + "deal.monsters = ['Dracula']", "Dracula"),
        ("deal = {}", "deck"),
        ("deal.deck = { red = 3 }", "red"),
        ("deal.deck = { Blank = 3 }", "16"),
        ("deal.deck = { Blank = 600, Lanterna = 600 }", "Lanterna"),
    ],
)
def test_a_fault_is_named_with_its_place(text, told):
    with pytest.raises(InputError, match=r"^x\.toml") as error:
        outcomes(text)
    assert told in str(error.value)


def test_a_deal_is_a_new_game_with_the_cards_given():
    game = ggt.scenario(tomllib.loads(DEAL + "deal.monsters = 'Noriko'\nplayers = 5\nseed = 3"))
    assert len(game.deck) == 30
    assert game == ggt.new_game(5, seed=3, monsters="Noriko", deck=game.deck)


def test_a_game_is_not_made_from_a_scenario_with_a_misspelt_expectation():
    with pytest.raises(InputError, match="winner"):
        ggt.scenario("expect.winer = 'teens'")
