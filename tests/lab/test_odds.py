from dataclasses import fields
from fractions import Fraction
from itertools import pairwise, permutations

import pytest

import ggt
from ggt.lab.odds import OddsPolicy, outcome_of
from ggt.rules import MANUAL
from ggt.rules.state import State
from ggt.text.card_text import face_name
from tests.plain_odds import CARDS, orders, plain_odds, random_mesa

HALF = Fraction(1, 2)


def mesa(*cards, **keys):
    seats = {name: keys.pop(name) for name in ("Ana", "Bia", "Caio", "Duda") if name in keys}
    seats = {name: it if isinstance(it, dict) else {"characters": it} for name, it in seats.items()}
    return ggt.scenario(phase="mesa", mesa=list(cards), seats=seats, **keys)


def told(odds):
    return {str(outcome): chance for outcome, chance in odds.items()}


# Sums worked on paper.


def test_murray_saves_whoever_is_threatened_first():
    game = mesa("Death Kurt", "Death Susan", "red", Ana=["Kurt", "Leon"], Bia=["Susan", "Murray"])
    assert told(ggt.mesa_odds(game)) == {"Kurt (Ana) and Susan (Bia) die.": 1}
    assert told(ggt.mesa_odds(game, sacrifice="always")) == {
        "Susan (Bia) and Murray (Bia) die.": HALF,
        "Kurt (Ana) and Murray (Bia) die.": HALF,
    }
    assert ggt.mesa_odds(game, sacrifice="own").chance(dies="kurt") == 1


def test_one_of_two_kits_follows_the_bomb_in_two_orders_of_three():
    odds = ggt.mesa_odds(mesa("Bomb 2 Death left", "Kit de Desarme", "Kit de Desarme"))
    assert told(odds) == {
        "Nobody dies.": Fraction(2, 3),
        "Nobody dies. Bomb (Death: left player) is waiting.": Fraction(1, 3),
    }


def test_a_revival_helps_only_if_it_comes_after_every_death():
    game = mesa("Death Kurt", "Death Kurt", "Death Kurt", "Normal Reviver", Ana=["Kurt", "Leon"])
    assert ggt.mesa_odds(game).chance(dies="Kurt") == Fraction(3, 4)


def test_the_monster_wins_unless_the_vest_comes_before_the_death():
    game = mesa(
        *("Death Kurt", "Normal Proteção Investigator", "Blank"),
        players=3,
        Ana=["Kurt", "Leon dead"],
        Bia=["Sam dead", "Susan dead"],
    )
    assert ggt.mesa_odds(game).chance(winner="monsters") == HALF


def test_gargula_turns_only_the_first_card_that_would_kill():
    game = mesa(
        *("Lanterna / Death Kurt", "Telefone / Death Susan", "Troca / Death Leon"),
        Ana=["Kurt", "Susan"],
        Bia=["Leon", "Gárgula revealed"],
    )
    assert sorted(ggt.mesa_odds(game).values()) == [Fraction(1, 3)] * 3
    assert told(ggt.mesa_odds(game, monster="waits")) == {"Nobody dies.": 1}


def test_a_card_added_during_the_opening_is_opened_too():
    """Her Death Kurt comes after the accusation, and before the vest in half of half the orders."""
    game = mesa(
        *("Normal Acusação left", "Normal Proteção Investigator"),
        Ana=["Kurt", "Leon"],
        Bia={"characters": ["Sam revealed", "Lady Constance"], "hand": ["Death Kurt"]},
    )
    odds = ggt.mesa_odds(game)
    assert odds.chance(dies="Kurt") == Fraction(1, 4)
    assert odds.chance(revealed="Lady Constance") == 1


def test_who_drew_which_card_counts_once_constance_places_it():
    """She holds the Death only if she draws first of the three cards: one order in three."""
    game = mesa(
        *("Draw left", "Draw right", "Normal Acusação left"),
        pile=["Death Kurt"],
        Ana=["Kurt", "Leon"],
        Bia={"characters": ["Sam revealed", "Lady Constance"], "hand": []},
    )
    assert ggt.mesa_odds(game).chance(dies="Kurt") == Fraction(1, 3)


def test_the_order_of_the_opened_cards_counts_once_they_are_drawn_again():
    """A bomb has Caio draw the first card opened. Florentino kills unless that one is a Death."""
    game = mesa(
        *("Lanterna / Death Leon", "Telefone", "Troca"),
        pile_size=0,
        bombs=["Bomb 1 Draw right", "Bomb 1 Acusação left"],
        players=3,
        Ana=["Kurt", "Leon"],
        Bia=["Sam revealed", "Florentino"],
        Caio={"characters": ["Susan", "Victor"], "hand": []},
    )
    assert ggt.mesa_odds(game).chance(dies="Susan") == Fraction(2, 3)


def test_equal_cards_of_different_owners_are_different_cards():
    cards = [{"card": "Death self", "owner": name} for name in ("Ana", "Bia")]
    game = mesa(*cards, Ana=["Kurt", "Leon"], Bia=["Sam", "Susan"], Caio=["Murray", "Victor"])
    odds = ggt.mesa_odds(game, sacrifice="always")
    assert odds.chance(dies="Kurt") == odds.chance(dies="Sam") == HALF
    assert [outcome_of(game.state, odds.replay(it).state) for it in odds] == list(odds)


def test_the_policy_picks_the_player_and_the_character():
    game = mesa("Death", Bia=["Kurt", "Leon"], Caio=["Sam", "Susan"])
    assert told(ggt.mesa_odds(game)) == {"Kurt (Bia) dies.": 1}
    odds = ggt.mesa_odds(game, aim="caio", character="right")
    assert told(odds) == {"Susan (Caio) dies.": 1}
    assert "Whoever aims picks Caio, when they may." in odds.policy


def test_the_next_round_is_no_part_of_the_outcome():
    game = mesa(
        "Blank",
        players=3,
        Ana={"characters": ["Kurt", "Leon dead"], "hand": []},
        Bia=["Sam dead", "Susan dead"],
        Caio=["Victor", "Florentino revealed"],
    )
    assert told(ggt.mesa_odds(game)) == {"Nobody dies.": 1}


# Against plain enumeration.

CASTS = [*MANUAL.monsters, "Gárgula revealed", "Loira do Banheiro revealed", "Noriko revealed"]
PLACERS = ["Florentino", "Lady Constance"]
TRIALS = [
    *((seed, 4, monster) for seed, monster in enumerate(CASTS * 2)),
    *((seed, 4, monster) for seed, monster in enumerate(PLACERS * 12, 100)),
    *((seed, 5, monster) for seed, monster in enumerate(PLACERS * 2, 200)),
    *((300, 1, "Pacal"), (301, 6, "Gárgula"), (302, 6, "Rei de Amarelo"), (303, 6, "Florentino")),
]


@pytest.mark.parametrize(("seed", "cards", "monster"), TRIALS)
def test_the_odds_are_those_of_plain_enumeration(seed, cards, monster):
    game = random_mesa(seed, cards, monster)
    before = game.copy()
    sacrifice = ("never", "own", "always")[seed % 3]
    odds = ggt.mesa_odds(game, sacrifice=sacrifice)
    assert odds == plain_odds(game, OddsPolicy(sacrifice))
    assert sum(odds.values()) == 1
    assert game == before
    for outcome in odds:
        replayed = odds.replay(outcome)
        ended = next(iter(replayed.latest.round_starts), replayed.state)
        assert outcome_of(game.state, ended) == outcome


@pytest.mark.parametrize("seed", range(12))
def test_order_matters_for_the_neighbours_whose_swap_changes_the_outcome(seed):
    game = random_mesa(seed, 4, "Rei de Amarelo")
    ends = {path: outcome for path, _chance, outcome in orders(game.state, OddsPolicy())}

    def outcome(path):  # a win ends an order early
        return next(ends[path[:n]] for n in range(5) if path[:n] in ends)

    expected = {
        tuple(sorted(map(face_name, pair)))
        for path in permutations(game.state.mesa)
        for n, pair in enumerate(pairwise(path))
        if outcome(path) != outcome((*path[:n], *pair[::-1], *path[n + 2 :]))
    }
    assert set(ggt.mesa_odds(game).order_matters) == expected


def test_every_part_of_a_state_is_merged_on_or_known_not_to_matter():
    keyed = {"lanterns", "characters", "vest", "bombs", "terrors", "last_placer", "reacted"}
    keyed |= {"lone_since", "mesa", "hands", "pile", "opened", "held_back", "rolls", "stacked"}
    assert keyed <= set(State.key.__code__.co_names)
    constant = {"players", "box", "rulings", "seed", "double", "roster", "round", "investigator"}
    constant |= {"turn", "to_move", "winner", "stack", "resolving", "captured", "fixed_order"}
    memories = {"plays", "placed", "claims", "sightings", "events", "round_starts"}
    memories |= {"picks", "picked_from", "holding"}  # a Mesa's odds hold blind picks fixed
    derived = {"out", "face_up", "unmasked", "hiding", "monster_seats", "orders", "places"}
    assert {field.name for field in fields(State)} == keyed | constant | memories | derived


# Limits, and bad input.


def test_nine_cards_finish_with_progress():
    shares = []
    game = mesa(
        *CARDS[:4], *CARDS[5:7], *CARDS[9:12], Ana=["Kurt", "Susan"], Bia=["Dora", "Murray"]
    )
    assert sum(ggt.mesa_odds(game, progress=shares.append).values()) == 1
    assert shares == sorted(shares)
    assert shares[0] < 0.01 and shares[-1] > 0.99


def test_too_many_cards_or_too_much_work_is_refused(monkeypatch):
    with pytest.raises(ggt.InputError, match="up to 12 cards, and this Mesa has 13"):
        ggt.mesa_odds(mesa(*CARDS[:13]))
    monkeypatch.setattr("ggt.lab.odds.MOST_OPENINGS", 50)
    with pytest.raises(ggt.InputError, match="limit of 50 card openings"):
        ggt.mesa_odds(mesa(*CARDS[:6]))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ggt.mesa_odds(ggt.new_game(seed=1)), "about to open"),
        (lambda: ggt.mesa_odds("mesa"), "for a game"),
        (lambda: ggt.mesa_odds(mesa("Blank"), sacrifice="alwys"), 'Did you mean "always"'),
        (lambda: ggt.mesa_odds(mesa("Blank"), aim="Zé"), "no player"),
        (lambda: ggt.mesa_odds(mesa("Blank")).chance(dies="Kurt"), "no character"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ggt.InputError, match=message):
        call()


def test_the_odds_print_and_draw_themselves_and_own_up_to_our_cards():
    name = "<b>Ação</b> & $x$"
    seats = {name: {"characters": ["Kurt", "Leon"]}}
    game = ggt.scenario(
        players=[name, "B", "C"], phase="mesa", mesa=["Death Investigator"], seats=seats
    )
    bundle = ggt.mesa_odds(game)._repr_mimebundle_()
    assert bundle["text/plain"] == f"1  Kurt ({name}) dies."
    assert "Kurt (&lt;b&gt;Ação&lt;/b&gt; &amp; $x$) dies." in bundle["text/html"]
    assert "our own version of Death: Investigator" in bundle["text/html"]
