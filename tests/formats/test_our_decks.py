"""Our two decks hold all that the manual says of the ability cards, and are marked as ours."""

from collections import Counter
from statistics import median

import pytest

import ggt
from ggt.formats.decks import deck_text, our_deck, parse_deck, too_small
from ggt.rules.cards import Deck
from ggt.text.card_text import OUR_DECKS, which_of_ours


@pytest.fixture(params=OUR_DECKS)
def deck(request):
    return our_deck(request.param)


def sides(cards):
    return [side for card in cards for side in card.sides]


def test_it_has_39_cards_each_with_two_different_actions(deck):  # pp. 4, 9
    assert len(deck) == 39
    assert all(len(set(card.sides)) == 2 for card in deck)
    assert not any(side.effect == "blank" for side in sides(deck))


def test_each_teen_has_one_death_card_of_their_own(deck):  # pp. 6, 15
    assert Counter(teen for card in deck for teen in card.named_teens) == Counter(list(deck.teens))
    assert all(len(card.named_teens) <= 1 for card in deck)


def test_all_that_the_manual_attests_stays_whichever_teens_are_absent(deck):  # pp. 6, 10-27, 35
    kept = [card for card in deck if not card.named_teens]
    attested = {"Kit de Desarme", "Lanterna", "Proteção", "Máscara", "Acusação", "Ameaça"}
    attested |= {"Telefone", "Troca", "Reviver", "Death", "Death Investigator"}
    assert attested <= set(map(str, sides(kept)))
    assert ggt.card("Mass Revive + Death 2 self") in kept
    assert any(side.piercing for side in sides(kept))
    assert any(side.strong for side in sides(kept))
    assert any(side.effect == "draw" and side.timing == "normal" for side in sides(kept))
    assert len({card.sides[0].timing for card in kept if card.broken}) > 1


def test_its_fuses_differ_and_fit_the_hourglasses_that_terror_leaves(deck):  # pp. 5, 17, 27
    fuses = {side.fuse for side in sides(deck) if side.timing == "bomb"}
    assert len(fuses) > 1 and max(fuses) <= 4


def test_it_deals_to_every_table(deck):
    tables = [(3, False), (4, False), (5, False), (6, False), (6, True)]
    assert not any(too_small(deck, *table) for table in tables)


def test_what_we_made_up_is_marked_alike_in_both():
    sources = {(str(side), side.source) for name in OUR_DECKS for side in sides(our_deck(name))}
    assert len(sources) == len({text for text, _source in sources})
    invented = {source for text, source in sources if text.startswith(("Bomb", "Draw", "Discard"))}
    assert invented == {"ours"}


@pytest.mark.parametrize("name", OUR_DECKS)
def test_it_is_known_by_its_cards_and_not_by_its_file(name):
    box = our_deck(name)
    assert which_of_ours(parse_deck(deck_text(box).encode(), "mine.csv")) == name
    assert which_of_ours(box.with_deck(Deck(box.cards[1:], box.name))) is None


def test_a_new_game_deals_the_loud_one():
    assert ggt.new_game().deck == our_deck("loud") == our_deck("Barulhento") != our_deck("quiet")


@pytest.mark.parametrize("name", ["quite", None, 3])
def test_another_name_is_refused(name):
    with pytest.raises(ggt.InputError, match="no deck called"):
        our_deck(name)


def test_the_monster_hides_longer_in_the_quiet_one():
    def reveal(name, seed):
        game = ggt.new_game(4, seed, deck=our_deck(name))
        while not game.state.unmasked and game.round < 4:
            game.play(ggt.bots.sensible(game.view(game.to_move)))
        return game.round

    assert median(reveal("quiet", seed) for seed in range(31)) == 4
    assert median(reveal("loud", seed) for seed in range(31)) <= 2
