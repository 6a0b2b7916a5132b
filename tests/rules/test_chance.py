"""What the manual leaves to chance can come out every way. No case may depend on luck."""

import ggt

SEEDS = range(60)


def test_the_mesa_opens_in_any_order():
    def order(seed):
        cards = ["red", "green", "blue"]
        game = ggt.scenario(seed=seed, phase="mesa", mesa=cards, mesa_order="shuffled")
        return tuple(str(event.face) for event in game.script("open all") if event.kind == "opened")

    assert len(set(map(order, SEEDS))) == 6


def test_extortion_may_take_any_card():
    seats = {
        "Ana": {"characters": ["Victor revealed"], "hand": []},
        "Bia": {"hand": ["red", "green", "blue"]},
    }
    games = (ggt.scenario(seed=seed, seats=seats, moves=["claim Victor on Bia"]) for seed in SEEDS)
    assert {str(game.view().players[0].hand[0]) for game in games} == {"red", "green", "blue"}


def test_any_card_of_the_deck_may_be_dealt():
    hands = (player.hand for seed in SEEDS for player in ggt.new_game(6, seed).view().players[:1])
    assert {card for hand in hands for card in hand} == set(ggt.load_deck())


def test_the_starting_clues_may_be_anywhere_in_the_pile():
    piles = [ggt.new_game(4, seed).view().pile for seed in SEEDS]
    assert {bool(pile[0].clue) for pile in piles} == {True, False}
    assert {bool(pile[-1].clue) for pile in piles} == {True, False}


def test_the_held_back_clues_may_go_anywhere_in_the_pile():
    def place(seed):
        seats = {"Ana": {"hand": ["Acusação"]}, "Bia": {"characters": ["Kurt revealed", "O Pneu"]}}
        game = ggt.scenario(seed=seed, seats=seats, held_back=["red"], pile_size=3)
        game.script("play Acusação on Bia")
        return game.view().pile.index(ggt.card("red"))

    assert set(map(place, SEEDS)) == {0, 1, 2, 3}


def test_a_deal_that_gives_one_player_both_monsters_is_dealt_again():
    games = [ggt.new_game(6, seed, double=True) for seed in SEEDS]
    assert any(event.kind == "redealt" for game in games for event in game.log)
    for game in games:
        held = [sum(it.monster for it in player.characters) for player in game.view().players]
        assert sorted(held) == [0, 0, 0, 0, 1, 1]
