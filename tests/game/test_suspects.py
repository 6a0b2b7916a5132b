"""The chance that each player holds a monster. The numbers here are counted by hand."""

import random
from collections import Counter
from fractions import Fraction

import pytest
from deducing import BOX, agrees, every_deal, moves_of, telling

import ggt
from ggt.game.deduction import _FACTS, deals_of, fact_text, facts_of
from ggt.game.evidence import Fact, Says
from ggt.rules.box import Character
from ggt.text.catalogue import LANGUAGES, using

TABLE = {
    "Ana": ["Susan", "Victor"],
    "Bia": ["Kurt", "Sam"],
    "Caio": ["Mina", "Leon"],
    "Duda": ["Lilo", "Noriko"],
}


def played(mesa, *moves, rulings=None, **seats):
    seats = {name: {"characters": seat} for name, seat in (TABLE | seats).items()}
    keys = {"phase": "mesa", "mesa": mesa} if mesa else {}
    game = ggt.scenario(seats=seats, rulings=rulings or {}, **keys)
    game.script(*moves)
    return game


VESTED = {"Bia": ["Kurt vest", "Sam"]}
#: A game, the chances that Ana gives Bia, Caio and Duda, and the rule of a fact that she has.
STORIES = {
    "the vest names a card": (
        played(["Death Kurt"], "open", **VESTED),
        "1/5 2/5 2/5",
        "vest.blocks",
    ),
    # Of 6 places for Kurt 2 remain, and then 5 for the monster: 1 with Bia, 2 and 2 elsewhere.
    "the vest covers a player": (
        played(["Death Kurt"], "open", rulings={"vest_covers": "player"}, **VESTED),
        "1/5 2/5 2/5",
        "vest.blocks",
    ),
    "a victim is a teen": (
        played(["Death left"], "open", "Bia: lose Kurt", **VESTED),
        "1/5 2/5 2/5",
        "monster.hit",
    ),
    "a kill of all teens passes over": (
        played(["Death 2 right"], "open", "choose Duda right"),
        "0 0 1",
        "monster.hit",
    ),
    # Mina is face up. Kurt has 4 of the 5 places, and the monster any other: 16 deals, of which
    # Bia's vested card is the monster in 4, and each other card in 3.
    "the vest did not stop it": (
        played(
            ["Death Kurt"], "open", "Caio: claim Mina", "Caio: lose Mina", Bia=["Kurt", "Sam vest"]
        ),
        "7/16 3/16 3/8",
        "vest.blocks",
    ),
    "no teen to give": (
        played(
            ["Death Sam"],
            "open",
            "Duda: claim Mina",
            Bia=["Kurt", "Sam revealed"],
            Duda=["Lilo dead", "Noriko"],
        ),
        "0 0 1",
        "teen.sacrifice_bluff",
    ),
    # Bia has two of Kurt, Sam, Mina and the monster: it is hers in half of the deals.
    "no resistance": (played([], "claim Victor on Bia"), "1/2 1/4 1/4", "teen.resist"),
    "a claim fell and the teen resisted": (
        ggt.scenario(
            seats={name: {"characters": it, "hand": ["Acusação"]} for name, it in TABLE.items()},
            rulings={"challenge": "unless_shown"},
            moves=["claim Victor on Caio", "Caio: claim Leon", "Ana: play Acusação", "reveal Mina"],
        ),
        "1/2 0 1/2",
        "teen.resist",
    ),
    "an immune player has the teen": (
        played(["Death Lilo"], "open", Duda=["Lilo", "Noriko revealed"]),
        "0 0 1",
        None,
    ),
    "a claim changes nothing": (
        played([], "claim Susan", "place Blank", "claim Kurt"),
        "1/3 1/3 1/3",
        None,
    ),
}


@pytest.mark.parametrize("name", STORIES)
def test_what_a_teen_can_work_out(name):
    game, chances, rule = STORIES[name]
    found = ggt.suspects(game.view("Ana"))
    assert found == dict(zip(TABLE, map(Fraction, ["0", *chances.split()]), strict=True))
    assert {fact.rule.name for fact in found.facts if fact.round} == {rule} - {None}


def test_claims_stand_beside_the_numbers():
    found = ggt.suspects(STORIES["a claim changes nothing"][0].view("Caio"))
    assert [(it.who.player, it.teen) for it in found.claims] == [("Ana", "Susan"), ("Bia", "Kurt")]
    assert "Bia claimed Kurt in round 1." in found._repr_mimebundle_()["text/html"]


def test_the_monster_and_a_referee_know():
    game = played([])
    assert ggt.suspects(game.view("Duda")) == ggt.suspects(game.view())
    assert list(ggt.suspects(game.view()).values()) == [0, 0, 0, 1]


def test_a_capture_clears_its_player_and_a_captured_player_keeps_a_named_teen():
    game = ggt.scenario("""
        double = true
        seats.Ana.hand = ["red", "red", "red", "Death Kurt"]
        seats.Bia.characters = ["Kurt", "Pacal revealed"]""")
    game.script("capture Bia")
    found = ggt.suspects(game.view("Caio"))
    assert list(found.values()) == [0, 1, 0, *[Fraction(1, 3)] * 3]
    game.script("place Death Kurt", *["place Blank"] * 4)
    game.script("open all")
    assert ggt.suspects(game.view("Caio")).facts[-1].text.endswith("Bia, who therefore has Kurt.")


def test_with_a_secret_roster_a_death_card_that_finds_nobody_rules_its_teen_out():
    view = played(["Death Dora"], "open", rulings={"roster": "secret"}).view("Ana")
    rosters = [ggt.resample(view, seed).state.roster for seed in range(20)]
    assert set().union(*rosters) == BOX.teens.keys() - {"Dora", "Nina", "Otto"}


def test_two_monsters_never_share_a_player():
    game = ggt.new_game(6, 0, double=True)
    monster, teen = min(game.state.monster_seats), min({0, 1, 2} - game.state.monster_seats)
    assert sorted(ggt.suspects(game.view(teen)).values()) == [0, *[Fraction(2, 5)] * 5]
    assert sorted(ggt.suspects(game.view(monster)).values()) == [*[Fraction(1, 5)] * 5, 1]


def enumerated(view, cards):
    """The chances, by writing out every deal. The table can count the ability `cards`."""
    seen = {it.name for player in view.players for it in player.characters if it}
    monsters = 1 + view.double - len(seen & BOX.monsters.keys())
    pool = [Character(teen) for teen in view.roster or BOX.teens if teen not in seen]
    holders = Counter()
    for cast in every_deal(view, pool + [Character("monster", True)] * monsters):
        if not agrees(view.knowledge.facts, cast):
            continue
        names = {character.name for pair in cast for character in pair}
        if view.roster is None:
            there = {fact.teens[0] for fact in facts_of(view) if fact.says == Says.PRESENT}
            absent = {fact.teens[0] for fact in facts_of(view) if fact.says == Says.ABSENT}
            kept = sum(card.named_teens <= names for card in BOX)
            if there - names or absent & names or kept != cards:
                continue
        holders.update(
            ["all", *(at for at, pair in enumerate(cast) if pair[0].monster | pair[1].monster)]
        )
    return [Fraction(holders[seat], holders["all"]) for seat in range(len(view.players))]


def check_against_enumeration(seed):
    secret = seed % 3 == 0
    game = telling(seed, 3 if secret else None, roster="secret" if secret else "public")
    kept, done = sum(card.named_teens <= game.state.roster for card in BOX), []
    for _ in moves_of(game, 250):
        view = game.view(seed % 3)
        unseen = sum(player.characters.count(None) for player in view.players)
        state = unseen, view.knowledge.facts
        if (
            unseen <= (3 if secret else 6)
            and deals_of(view).puzzle.hidden_monsters
            and state not in done
        ):
            done.append(state)
            assert list(ggt.suspects(view).values()) == enumerated(view, kept)
            assert all(fact.text and fact.rule.title for fact in ggt.suspects(view).facts)
    return {(secret, view.double) for _, facts in done if facts}


def test_the_count_is_that_of_plain_enumeration():
    tried = set().union(*map(check_against_enumeration, range(24)))
    assert tried == {(False, False), (True, False), (False, True)}


def test_resamples_are_drawn_as_the_deals_are_counted():
    view, rng = STORIES["the vest did not stop it"][0].view("Ana"), random.Random(0)
    casts = [deals_of(view).draw(rng) for _ in range(1600)]
    assert all(agrees(view.knowledge.facts, it) for it in casts)
    assert 640 < sum(any(it.monster for it in cast[1]) for cast in casts) < 760  # 7/16, 3 sigma


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_kind_of_fact_has_a_sentence(code):
    spot = played([]).state.spots(1)[0]
    with using(code):
        texts = {fact_text(Fact(says, rule, spot, ("Leon", "Lilo"))) for says, rule in _FACTS}
    assert len(texts) == len(_FACTS)
    assert all(
        it[0].isupper() and "{" not in it and (code == "en" or " so " not in it) for it in texts
    )


@pytest.mark.parametrize("call", [ggt.suspects, ggt.resample])
def test_a_game_is_no_view(call):
    with pytest.raises(ggt.InputError, match="view takes"):
        call(played([]))
