"""A bot cannot read printed words, so it applies none of them and sets no store by them."""

import pytest

import ggt
from ggt.bots.players import BOTS
from ggt.rules.cards import Deck
from ggt.text.characters import read_character, with_characters

CARDS = """Visible by hand "Fog" / Bomb 1 by hand kills "Trap"; Quick by hand "Scream" / Lanterna;
Accusatory by hand "Stare" / Normal by hand "Rain"; Draw everyone + by hand "Echo" """
CHARACTERS = [
    ("Nina", "teen", "on its turn: Proteção"),
    ("Otto", "teen", "on its turn: Telefone"),
    ("Pia", "teen", "on its turn: by hand"),
    ("Quim", "teen", "when it dies: Discard 1 chosen"),
    ("Rui", "teen", "when it dies: by hand"),
    ("Cuca", "monster", "on its turn: by hand"),
    ("Saci", "monster", "at the start of its turn: Discard 1 chosen"),
    ("Iara", "monster", "when revealed: Death Nina"),
]


@pytest.fixture(scope="module")
def box():
    ours = ggt.load_deck()
    box = ours.with_deck(Deck((*ours, *map(ggt.card, CARDS.split(";") * 3))))
    return with_characters(box, [read_character(*row, teens=["Nina"]) for row in CHARACTERS])


@pytest.mark.parametrize("bot", BOTS.values())
def test_a_bot_passes_when_it_is_asked_to_apply_words(bot):
    game = ggt.scenario(seats={"Ana": {"hand": ['Visible by hand "Fog"']}})
    game.play(next(move for move in game.moves() if move.verb == "play"))
    assert len(game.moves()) > 1
    assert str(bot(game.view(0))) == "pass"


@pytest.mark.parametrize("bot", BOTS.values())
@pytest.mark.parametrize(("seed", "monster"), list(enumerate(["Cuca", "Saci", "Iara"])))
def test_a_bot_plays_legally_with_an_owners_box(box, bot, seed, monster):
    game = ggt.new_game(4 + seed, seed, monsters=monster, deck=box)
    rounds = 1 if bot is ggt.bots.thinking else 4
    game.play_until(lambda game: bot(game.view(game.to_move)), lambda game: game.round > rounds)
    assert game.over or game.round > rounds
    assert not any(move.verb == "apply" for move in game.history())


def test_the_sensible_bot_parts_first_with_what_it_cannot_read():
    seats = {"Ana": {"hand": ["Telefone", 'by hand "Fog" / Visible by hand "Mist"', "Troca"]}}
    game = ggt.scenario(seats=seats, turn="Ana", used=["action", "ability"])
    assert ggt.bots.sensible(game.view(0)).card.sides[0].title == "Fog"
