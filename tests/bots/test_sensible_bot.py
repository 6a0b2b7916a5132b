"""Each habit of the sensible bot in a position of its own, and what holds in whole games."""

import pytest

import ggt
from ggt.bots.players import MOST_ROUNDS
from ggt.rules.box import READINGS
from ggt.rules.cards import MESA_TIMINGS

MONSTER = ["Sorveteiro revealed", "teen"]


def choice(seats, *moves, **keys):
    game = ggt.scenario(seats=seats, moves=[*moves, "wait"], **keys)
    return str(ggt.bots.sensible(game.view(game.to_move)))


def placed(hand, characters=("Mina", "Dora"), **others):
    seats = {"Ana": {"characters": list(characters), "hand": hand}, **others}
    return choice(seats, turn="Ana", used=["action", "ability"])


def test_it_captures_as_soon_as_it_can_and_spares_the_joker():
    seats = {"Ana": {"hand": ["red", "red", "joker", "red"]}, "Bia": {"characters": MONSTER}}
    assert choice(seats) == "capture Bia with red red red"


def test_it_gathers_one_colour():
    assert placed(["green", "blue", "green", "joker"]) == "place blue"


@pytest.mark.parametrize("characters", [("Mina", "Dora"), ("Sorveteiro", "Dora")])
def test_it_keeps_its_mascara(characters):
    assert placed(["Máscara", "Lanterna", "red"], characters) != "place Máscara"


def test_the_monster_plays_its_mascara_and_a_teen_does_not():
    def answer(holder):
        seats = {"Ana": {"hand": ["red"] * 3}, "Bia": {"characters": MONSTER}, "Caio": {}}
        seats[holder]["hand"] = ["Máscara"]
        return choice(seats, "Ana: capture Bia")

    assert answer("Bia") == "play Máscara"
    assert answer("Caio") == "pass"


@pytest.mark.parametrize("card", ["Acusação", "Ameaça"])
def test_it_calls_a_claim_to_be_a_teen_that_it_holds(card):
    seats = {"Bia": {"characters": ["Susan"], "hand": [card]}}
    assert choice(seats, "Ana: claim Susan") == f"play {card} on Ana"


def test_it_does_not_threaten_a_claim_that_may_be_true():
    seats = {"Bia": {"hand": ["Ameaça"]}, "Caio": {"characters": ["Susan"]}}
    assert choice(seats, "Ana: claim Susan") == "pass"


def test_it_lets_a_known_friend_bluff():
    seats = {"Bia": {"characters": ["Susan"], "hand": ["Ameaça"]}, "Caio": {"characters": MONSTER}}
    assert choice(seats, "Ana: claim Susan") == "pass"


def test_it_shows_the_teen_that_it_claimed():
    seats = {"Ana": {"characters": ["Dora", "Susan"]}, "Bia": {"hand": ["Ameaça"]}}
    assert choice(seats, "Ana: claim Susan", "Bia: play Ameaça") == "reveal Susan"


def test_only_the_monster_turns_a_death_card_to_its_deadly_end():
    hand, kurt = ["Death Kurt / Telefone"], {"characters": ["Kurt"]}
    assert placed(hand, Bia=kurt) == "place Telefone / Death Kurt"
    assert placed(hand, ("Sorveteiro", "Dora"), Bia=kurt) == "place Death Kurt / Telefone"


def test_the_monster_spares_its_own_teen():
    hand = ["Death Kurt / Telefone"]
    assert placed(hand, ("Sorveteiro", "Kurt")) == "place Telefone / Death Kurt"


def test_a_monster_does_not_kill_its_partner():
    seats = {
        "Ana": {"characters": ["Rei de Amarelo revealed", "Mina"]},
        "Bia": {"characters": ["Sorveteiro revealed", "Dora"]},
    }
    move = choice(seats, double=True)
    assert move.startswith("use Rei de Amarelo on")
    assert "Ana" not in move and "Bia" not in move


def test_it_does_not_extort_someone_who_is_seen_to_ignore_it():
    seats = {"Ana": {"characters": ["Victor", "Mina"]}, "Bia": {"characters": MONSTER}}
    assert choice(seats) == "claim Victor on Bia"
    seats["Bia"]["characters"] = ["Sorveteiro revealed", "Leon revealed"]
    assert "Victor" not in choice(seats)


@pytest.fixture(scope="module")
def decisions():
    """Each real decision of some whole games: the game before it, and the move."""
    found = []
    for seed in range(16):
        game = ggt.new_game(3 + seed % 4, seed)
        while not game.over and game.round < MOST_ROUNDS:
            move = ggt.bots.sensible(game.view(game.to_move))
            if len(game.moves()) > 1:
                found.append((game.copy(), move))
            game.play(move)
    return found


def test_a_teen_places_a_named_death_only_for_the_monsters_teen(decisions):
    deaths = 0
    for game, move in decisions:
        side = move.card.sides[move.end] if move.verb == "place" else None
        if side and side.timing in MESA_TIMINGS and side.named_teen:
            spot = game.state.find(side.named_teen)
            if game.state.at(spot).alive and game.view().waiting[0].kind == "turn":
                deaths += 1
                assert (game.to_move in game.state.monster_seats) != (
                    spot.seat in game.state.monster_seats
                )
    assert deaths > 10


def test_a_bluff_never_needs_more_face_down_cards_than_there_are(decisions):
    bluffs = 0
    for game, move in decisions:
        me = game.view(game.to_move).players[game.to_move]
        if move.verb == "claim" and move.word not in [it.name for it in me.characters]:
            bluffs += 1
            story = {teen for teen in (*me.claims, move.word) if teen not in game.state.face_up}
            room = sum(not character.revealed for character in me.characters)
            assert move.word in me.claims or len(story) <= room
    assert bluffs > 10


def test_a_view_always_gets_the_same_move(decisions):
    for game, move in decisions[::7]:
        assert ggt.bots.sensible(game.view(game.to_move)) == move


def test_the_random_bot_spreads_its_choices_evenly():
    views = [ggt.new_game(3, seed).view(0) for seed in range(400)]
    places = [(view.moves.index(ggt.bots.random(view)) + 0.5) / len(view.moves) for view in views]
    for quarter in range(4):
        assert 70 <= sum(int(4 * place) == quarter for place in places) <= 130


ODD_CARDS = """Quick Lanterna / Discard 2 everyone; Invert / Bomb 1 Draw; Extort 2 / Normal Troca;
Quick Death / Normal Reviver; Normal Telefone / Normal Proteção; Visible Kit de Desarme / Death 2;
Normal Ameaça / Acusação everyone; Bomb 2 Lanterna everyone / Blank; Normal Mass Revive / Máscara"""


@pytest.mark.parametrize("bot", [ggt.bots.sensible, ggt.bots.random])
@pytest.mark.parametrize("reading", [1, -1])
def test_bots_play_legally_with_any_monster_ruling_and_card(bot, reading):
    ours = ggt.load_deck()
    deck = type(ours.deck)((*ours, *map(ggt.card, ODD_CARDS.split(";") * 2)))
    rulings = {switch: readings[reading] for switch, readings in READINGS.items()}
    for seed, monster in enumerate(ggt.study.shipped().by_monster):
        players, double = (6, True) if seed % 4 == 3 else (3 + seed % 2, False)
        game = ggt.new_game(
            players, seed, monsters=monster, double=double, deck=deck, rulings=rulings
        )
        end = ggt.bots.play_out(game, teen_bot=bot, monster_bot=bot)
        assert end.over or end.round > MOST_ROUNDS
        assert game.round == 1
