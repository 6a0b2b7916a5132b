"""Seeded decks drawn from the whole vocabulary go through play, save, odds and graph."""

import random

import pytest
from random_play import playing, wild_deck

import ggt
from ggt.formats.scenario_files import parse_scenarios
from ggt.game.scenarios import check
from ggt.rules.cards import Deck
from ggt.rules.effects import VOCABULARY
from ggt.text.spelling import read_face

SEEDS = range(6)


def deck(seed):
    return wild_deck(random.Random(seed))


def test_the_decks_cover_every_effect_at_every_timing():
    drawn = {
        (it.effect, it.timing) for seed in range(40) for card in deck(seed) for it in card.sides
    }
    terms = (it for it in VOCABULARY.items() if it[0] != "by_hand")  # see rules/test_own_box.py
    assert drawn == {(effect, it) for effect, term in terms for it in term.timings}


@pytest.mark.filterwarnings("error")  # a save that does not replay warns
@pytest.mark.parametrize("seed", range(40))
def test_a_game_is_played_saved_and_weighed(seed, tmp_path):
    game, weighed = ggt.new_game(3 + seed % 2, seed, deck=deck(seed)), 0
    for _move in playing(game, 200):
        assert len(set(map(str, game.moves()))) == len(set(game.moves()))
        if game.decision == "opening" and not game.view().opened and weighed < 2:
            odds, weighed = ggt.mesa_odds(game), weighed + 1
            assert sum(odds.values()) == 1
            for outcome in odds:
                end = odds.replay(outcome)
                dead = {
                    it.name for seat in end.view().players for it in seat.characters if not it.alive
                }
                assert {who.name for who in outcome.dies} <= dead
    assert weighed or game.over
    game.save(tmp_path / "game.json")
    assert ggt.load_game(tmp_path / "game.json") == game


@pytest.mark.parametrize("seed", range(40))
def test_the_text_of_a_card_tells_all_of_it_from_either_end(seed):
    for card in deck(seed):
        for end in card.ends:
            face = read_face(card.spell(end))
            assert (face.card.sides, face.card.broken, face.end) == (card.sides, card.broken, end)


@pytest.mark.parametrize("bot", [ggt.bots.sensible, ggt.bots.random])
@pytest.mark.parametrize(
    "card", ["Quick Draw 3 everyone", "Quick Draw 5", "Quick Extort 5 + Draw 5 self"]
)
def test_a_round_ends_though_free_cards_bring_one_another_back(bot, card):
    game = ggt.new_game(3, 0, deck=Deck((ggt.card(card),) * 20))
    game.play_until(lambda game: bot(game.view(game.to_move)), lambda game: game.round > 1, 3000)
    assert game.round == 2 or game.over


def test_four_such_cards_do_not_keep_a_game_from_its_end():
    cards = Deck((*ggt.load_deck(), *[ggt.card("Quick Draw 3 everyone")] * 4))
    assert ggt.bots.play_out(ggt.new_game(6, 14, deck=cards)).over


QUICK_DISCARD = Deck((*ggt.load_deck(), ggt.card("Quick Discard 3 Investigator")))


@pytest.mark.parametrize("cards", [QUICK_DISCARD, *map(deck, SEEDS)], ids=["quick discard", *SEEDS])
def test_every_edge_of_its_graph_has_a_witness_that_replays(cards):
    graph = ggt.interaction_graph(cards)
    assert graph.has_edge("Terror", "Capture", "blocks")  # p. 27, whatever the deck
    for *_ends, witness in graph.edges(data="witness"):
        (case,) = parse_scenarios(witness, "witness")
        assert [it for it in check(case) if not it.met] == [], witness
