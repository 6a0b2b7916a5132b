"""What a seat knows is true, is all that the rules gave away, and is no more than it saw."""

import json
import pickle
import random
from collections import Counter
from dataclasses import fields

import pytest
from deducing import agrees, any_game, moves_of, telling

import ggt
from ggt.game.card_tracking import MESAS_KEPT
from ggt.game.knowledge import SECRETIVE
from ggt.game.view import view_of
from ggt.rules import setup
from ggt.rules.position import all_cards
from ggt.rules.state import Step
from ggt.rules.terms import Decision

GAMES = 48

#: Every step and its fields. Decide whether a new one is a secret, and if so see `knowledge.py`.
PUBLIC = """
    AddClues; Detonation; EndRevivals; EndRound; Opening; Settle; StartMesa; StartRound; Turn;
    Accusation seat rule side must_be; Announce kind rule who name; ChooseVictim seat blow;
    Capture waiting seat target clues; Defusal seat; Discard seat count rule; Expire spot;
    EndTurn seat placed_before rest; Extortion thief victim count rule at_least;
    ExtraCard seat rule;
    Foiled capture rule; Inversion rule; MonsterAbility seat optional; MustParalyse seat teen;
    Opened waiting; Return seat count rule; Spend card; StartTurn seat rest;
    Steal extortion claimed; SwapOne seat other; TeenAbility seat teen targets;
    Window waiting; Answerable waiting face
"""
VEILED = """
    Aim use options; Answer seat proposer card; Applying use whom; Challenge waiting verdict;
    Converted seat face; Hit spot blow named saved offered_as teens_only; OneByOne parts;
    Rescue waiting hit; Resolve uses targets; Rummage seat victim found taken;
    Sacrifice seat teen hit otherwise; Verdict seat teen then otherwise
"""


def kinds_of(step):
    return {descendant for kind in step.__subclasses__() for descendant in (kind, *kinds_of(kind))}


def test_every_step_is_either_public_or_veiled():
    def spelled(kinds):
        return {" ".join([kind.__name__, *(each.name for each in fields(kind))]) for kind in kinds}

    assert spelled(SECRETIVE) == {it.strip() for it in VEILED.split(";")}
    assert spelled(kinds_of(Step)) - spelled(SECRETIVE) == {it.strip() for it in PUBLIC.split(";")}


def assert_true(view, s):
    known = view.knowledge
    assert agrees(known.facts, s.characters)
    assert s.roster >= {*known.named, *(it.teens[0] for it in known.facts if it.says == "present")}
    assert all(ggt.suspects(view)[s.players[seat].player] for seat in s.monster_seats)
    if view.seat is None:
        return
    assert all(it in (None, card) for it, card in zip(known.pile, s.pile, strict=True))
    down = Counter(it.card for it in known.mesa)
    for held, plain, hand in zip(known.hands, known.plain, s.hands, strict=True):
        assert Counter(held.cards) <= Counter(hand)
        assert plain <= sum(not card.clue for card in hand)
        down += Counter(held.cards + held.unsure) - Counter(hand)
    assert down <= Counter(face.card for face in s.mesa)


def check_in_step(game, twin, seat):
    """While two games with other secrets look alike to a seat, it learns the same in both."""
    for move in list(moves_of(game.copy(), 6)):
        game.play(move)
        if not (twin := follow(twin, move, seat, sight(game, seat), "place", "discard", "return")):
            return
        assert twin.view(seat) == game.view(seat)


def check_game(seed, met):
    game, rng = any_game(seed), random.Random(seed)
    for _ in moves_of(game, 250, wise=seed % 4 == 2):
        met[game.decision] += 1
        if met[game.decision] > 8 and rng.randrange(40):
            continue
        seat = rng.choice([game.to_move, None, *range(len(game.players))])
        view = game.view(seat)
        assert_true(view, game.state)

        other = ggt.resample(view, seed)
        s = other.state
        assert other.view(seat) == view
        assert ggt.resample(other.view(seat), seed) == other
        cards = setup.cards_in_play(s.box, s.roster, len(s.players), s.double)
        assert Counter(all_cards(s)) == Counter(cards)
        assert_true(view, s)
        if seat is not None and not rng.randrange(4):
            check_in_step(game.copy(), other, seat)
        list(moves_of(other, 8))
        assert_true(other.view(rng.randrange(len(game.players))), other.state)


def test_knowledge_is_true_and_a_resample_has_the_same_view_and_plays_on():
    met = Counter()
    for seed in range(GAMES):
        check_game(seed, met)
    never_asked = {"second_half", "verdict", "teen_ability", "steal", "clues"}
    assert set(Decision) - set(met) == never_asked


def sight(game, seat):
    """All that a seat perceives of the last move, without what it has worked out."""
    moves = game.moves() if game.to_move == seat else ()
    return view_of(game.state, seat, moves), game.latest.events.for_seat(seat)


def follow(game, move, seat, seen, *blind):
    """The game after a move like this one that the seat would perceive in the same way, if any."""
    verbs = ("lose", "reveal", *blind)
    alike = (it for it in game.moves() if it == move or it.verb == move.verb in verbs)
    for each in alike:
        trial = game.copy()
        trial.play(each)
        if sight(trial, seat) == seen:
            return trial
    return None


def check_twins(seed, twins):
    """Deal the others' characters afresh, and see for how long seat 0 could not tell."""
    game, rng = telling(seed, roster="public"), random.Random(seed)
    others = []
    while len(others) < twins:
        s = game.start.copy()
        cast = [character for pair in s.characters[1:] for character in pair]
        one, two = rng.sample(range(len(cast)), 2)
        cast[one], cast[two] = cast[two], cast[one]
        s.characters[1:] = zip(cast[::2], cast[1::2], strict=True)
        if not any(left.monster and right.monster for left, right in s.characters):
            s.recount()
            others.append(ggt.Game(s))
    told = set()
    for move in list(moves_of(game.copy(), 150)):
        game.play(move)
        view, seen, before, others = game.view(0), sight(game, 0), others, []
        for twin in before:
            cast = twin.state.characters
            if after := follow(twin, move, 0, seen):
                assert after.view(0) == view, "the knowledge holds a secret"
                assert agrees(view.knowledge.facts, cast)
                others.append(after)
                continue
            shown = [
                it in (None, theirs._replace(revealed=True, alive=it.alive, until=it.until))
                for player, pair in zip(view.players[1:], cast[1:], strict=True)
                for it, theirs in zip(player.characters, pair, strict=True)
                if it
            ]
            if all(shown):
                telltales = [fact for fact in view.knowledge.facts if not agrees([fact], cast)]
                assert telltales, f"seed {seed}: {move} told the deals apart, and no fact says so"
                told.update(fact[:2] for fact in telltales)
        if not others:
            break
    return told


def test_a_deal_is_ruled_out_exactly_when_the_seat_would_have_seen_something_else():
    told = set().union(*(check_twins(seed, 5) for seed in (0, 1, 2, 4, 9, 11, 29, 32, 40)))
    assert len(told) >= 10  # kinds of fact


def test_a_view_in_a_swap_or_a_rescue_does_not_hold_the_steps_secret():
    hand = 'seats.Ana.hand = ["Lanterna / Troca", "Acusação / Proteção"]'
    games = [ggt.scenario(hand) for _ in range(2)]
    for game, card in zip(games, ("Lanterna", "Acusação"), strict=True):
        game.play(f"offer {card} to Bia")
    assert games[0].view("Bia") == games[1].view("Bia")
    assert games[0].view("Ana") != games[1].view("Ana")

    rescue = """phase = "mesa"
        mesa = ["Death Kurt"]
        seats.Caio.characters = ["Mina", "Sam"]
        seats.{}.characters = ["Kurt", "Lilo"]
        seats.{}.characters = ["Susan", "Pacal"]"""
    games = [ggt.scenario(rescue.format(*names)) for names in (("Ana", "Bia"), ("Bia", "Ana"))]
    for game in games:
        game.play("open")
        game.play_until(lambda _: "pass", lambda game: game.decision == "rescue")
    one, other = (game.view("Caio") for game in games)
    assert one == other
    assert ggt.resample(one, 3) == ggt.resample(other, 3)


def test_cards_are_followed_under_the_pile_into_a_hand_and_past_the_mesa():
    game = ggt.scenario("""
        players = 3
        pile_size = 0
        seats.Ana.hand = ["Telefone", "Blank"]
        seats.Bia.hand = ["blue", "green"]
        seats.Caio.hand = ["Lanterna"]""")

    def known():
        found = game.view("Ana").knowledge
        return [sorted(map(str, cards)) for cards in (found.pile, *found.hands[1][:2])]

    game.script("play Telefone on Ana and Bia", "place Blank")
    assert known() == [["Telefone"], ["blue", "green"], []]
    game.script("Bia: draw")
    assert known() == [[], ["Telefone", "blue", "green"], []]
    assert list(map(str, game.view("Caio").knowledge.hands[1].cards)) == ["Telefone"]
    game.script("Bia: place green")
    assert known() == [[], [], ["Telefone", "blue", "green"]]
    placed = {str(ggt.resample(game.view("Ana"), it).state.placed[1][0].card) for it in range(20)}
    assert placed == {"Telefone", "blue", "green"}
    game.script("Caio: place Lanterna", "open all")
    assert known() == [["Blank", "Lanterna", "green"], ["Telefone", "blue"], []]
    (mesa,) = game.view("Caio").knowledge.mesas
    assert (mesa.round, list(map(str, mesa.faces))) == (1, ["Blank", "green", "Lanterna"])


def test_no_opening_hand_of_a_resample_has_a_clue_and_the_chance_is_fresh():
    game = ggt.new_game(3, 1)
    others = [ggt.resample(game.view(0), seed).state for seed in range(20)]
    assert not [card for s in others for hand in s.hands for card in hand if card.clue]
    assert len({s.seed for s in others} - {game.seed}) == len({tuple(s.pile) for s in others}) == 20


def test_a_scenario_keeps_its_unseen_cards_out_of_the_view():
    one, other = (ggt.scenario(f'seats.Bia.hand = ["{card}"]') for card in ("Draw 4 left", "red"))
    assert one.view("Ana") == other.view("Ana")
    again = ggt.resample(one.view("Ana"))
    assert again.view("Ana") == one.view("Ana")
    assert set(map(str, all_cards(again.state))) == {"Blank"}


def test_knowledge_stays_bounded_in_a_long_game():
    game = ggt.scenario("players = 3\nseats.Ana.characters = ['Susan', 'Sam']")
    sizes = []
    for last in (2 * MESAS_KEPT, 4 * MESAS_KEPT):
        while game.round < last:
            game.script(*["claim Susan", "place Blank"] * 3, "open all")
        sizes.append(len(pickle.dumps(game.view(0).knowledge)))
    assert sizes[1] < 1.05 * sizes[0]


@pytest.mark.parametrize("seed", [1, 2, 6])
def test_a_save_replays_to_the_same_knowledge(seed, tmp_path):
    game = any_game(seed)
    list(moves_of(game, 80))
    game.save(tmp_path / "game.json")
    loaded = ggt.load_game(tmp_path / "game.json")
    assert loaded.view(1) == game.view(1)
    assert json.dumps(loaded.view(1).to_dict()["knowledge"])
