"""Each effect's record is whole, so that no part of ggt passes over an effect in silence."""

import pytest

import ggt
from ggt.bots.beliefs import Beliefs, effect_worth
from ggt.rules import MANUAL
from ggt.rules.cards import BLANK_SIDE, EFFECTS, Card, Deck, Side
from ggt.rules.terms import Effect
from ggt.text.card_text import side_text
from ggt.text.catalogue import using
from ggt.text.topics import topics_of
from ggt.ui.pictures import has_emblem

each_effect = pytest.mark.parametrize("effect", Effect)
IDLE = (Effect.BLANK, Effect.BY_HAND)
#: The sensible bot has a habit for each of these, or weighs them by the state of the table.
JUDGED_IN_CODE = ["accuse", "threaten", "swap", "phone", "defuse", "invert", "mask"]


def plain(effect):
    term = EFFECTS[effect].term
    return Side(effect, term.timings[0], term.targets[0])


@each_effect
def test_it_has_a_rule_an_emblem_and_a_page(effect):
    assert ggt.rule(EFFECTS[effect].rule).text
    assert has_emblem(effect)
    assert topics_of(plain(effect)) or effect == Effect.BLANK


@each_effect
def test_it_is_typed_and_told_in_both_languages(effect):
    words = EFFECTS[effect].words
    for word in filter(
        None, (EFFECTS[effect].term.name, words.portuguese, *words.typed.split(", "))
    ):
        assert ggt.card(word).sides[0].effect == effect
    with using("pt"):
        portuguese = side_text(plain(effect))
    assert portuguese != side_text(plain(effect))


@each_effect
def test_a_bot_knows_what_it_is_worth(effect):
    worth = EFFECTS[effect].worth.to_target
    game = ggt.scenario(seats={"Bia": {"characters": ["Kurt", "Noriko revealed"]}})
    on_the_monster = effect_worth(Beliefs(game.view("Ana")), effect, game.state.players[1])
    if worth is None:
        assert effect in JUDGED_IN_CODE
    elif worth:  # a teen wants the monster harmed, and not helped
        assert on_the_monster * worth < 0
    else:
        assert effect in (*IDLE, Effect.REVIVE_ALL)


@pytest.fixture(scope="module")
def graph():
    cards = [Card((plain(effect), BLANK_SIDE)) for effect in Effect]
    return ggt.interaction_graph(MANUAL.with_deck(Deck((*cards, ggt.card("Bomb 2 Death left")))))


@each_effect
def test_the_graph_finds_what_it_does(effect, graph):
    record = EFFECTS[effect]
    assert (record.trace is None) == (effect in IDLE)
    if record.trace:
        reached = set(graph.successors(record.term.name))
        assert record.trace.node in reached or (
            record.trace.needs == "bomb" and "Waiting bomb: Death" in reached
        )
