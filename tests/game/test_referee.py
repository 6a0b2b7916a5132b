"""The referee's changes: what each does, who sees it, and that any mixture leaves a sound game."""

import random
from collections import Counter

import pytest

import ggt
from ggt.formats.decks import parse_deck
from ggt.formats.positions import position_of
from ggt.game.lines import script_of
from ggt.game.saving import loads, saved_text
from ggt.rules import edits, referee
from ggt.rules.position import all_cards, faults
from ggt.rules.terms import Decision
from ggt.text.catalogue import using
from ggt.text.narration import move_text

NO = 'Quick by hand "No!"'
TABLE = {
    "pile": ["red", "green", "Troca"],
    "seats": {
        "Ana": {"characters": ["Susan", "Kurt"], "hand": ["Lanterna", "Telefone", NO]},
        "Bia": {"characters": ["Sam", "Victor"], "hand": ["Proteção", NO]},
        "Caio": {"characters": ["Mina", "Dora"], "hand": ["blue"], "hand_size": 3},
        "Duda": {"characters": ["Leon", "Pacal"]},
    },
}


def after(*lines, **position):
    game = ggt.scenario(**TABLE | position)
    game.script(*lines)
    return game


def texts(cards):
    return [card and card.text for card in cards]


def turns(log):
    return [event.who.player for event in log if event.kind == "turn"]


@pytest.mark.parametrize("to", ["Ana", "Bia", "Caio", "Duda"])
def test_every_seat_gets_one_turn_in_a_round_in_which_the_lupa_moves(to):
    game = after("until Bia's turn", f"referee: Lupa to {to}", "until the Mesa")
    assert turns(game.log) == ["Ana", "Bia", "Caio", "Duda"]
    assert game.players[game.to_move] == to


def test_a_changed_order_lasts_one_round_and_is_part_of_the_position():
    game = after("referee: Duda plays next", "referee: Ana plays next")
    written = ggt.scenario(**position_of(game.state))
    for each in (game, written):
        assert turns(each.script("until round 2")) == ["Ana", "Duda", "Bia", "Caio", "Duda"]


def test_a_look_is_known_to_the_one_who_looked():
    game = after("referee: Bia looks at top 2 of the pile", "referee: top card from pile to Caio")
    assert texts(game.view("Bia").knowledge.pile[:2]) == ["green", None]
    assert texts(game.view("Bia").knowledge.hands[2].cards) == ["red"]
    assert (
        not any(game.view("Ana").knowledge.pile) and not game.view("Ana").knowledge.hands[2].cards
    )
    assert "clue" not in repr(game.log.for_seat("Ana"))


def test_a_peek_settles_the_suspects_and_follows_an_exchange():
    game = after("referee: Ana looks at Duda right", "referee: exchange Pacal and Bia left")
    assert [ggt.suspects(game.view(name))["Bia"] for name in ("Ana", "Bia", "Duda")] == [1, 1, 1]
    assert ggt.suspects(game.view("Caio"))["Bia"] < 1


def test_a_card_goes_to_the_box_and_comes_back():
    game = after("referee: Lanterna from Ana to box", "referee: Lanterna from box to Bia")
    assert "Lanterna" in texts(game.view("Bia").players[1].hand)


def test_the_hand_limit_follows_a_change():
    assert after("referee: all of Caio to Ana", "wait").decision == Decision.DISCARD


def test_a_card_that_is_put_on_top_of_the_mesa_is_opened_first():
    mesa = ["Death Kurt", "Death Sam", "Death Leon"]
    for seed in range(4):
        position = {"phase": "mesa", "mesa": mesa, "mesa_order": "shuffled", "seed": seed}
        game = after("referee: Death Leon of Mesa to top of Mesa", "open", **position)
        assert str(game.view().opened[0]) == "Death Leon"


def test_a_bomb_goes_off_with_its_last_hourglass():
    bombs = [{"card": "Bomb 2 Death Kurt", "hourglasses": 1}]
    assert not after("referee: hourglass off bomb", bombs=bombs).state.characters[0][1].alive
    assert after("referee: hourglass on bomb", bombs=bombs).view().bombs[0].hourglasses == 2


def test_a_bomb_that_was_just_opened_still_loses_no_hourglass_in_this_mesa():
    position = {"phase": "mesa", "mesa": ["Bomb 2 Death Kurt", "Blank"]}
    game = after("open", "referee: hourglass off bomb", "until round 2", **position)
    assert game.view().bombs[0].hourglasses == 1


def test_terror_is_wound_up_and_down_to_its_end():
    seats = TABLE["seats"] | {"Duda": {"characters": ["Leon", "Pacal revealed"]}}
    up, down = "referee: hourglass on Duda's Terror", "referee: hourglass off Duda's Terror"
    assert [clock.hourglasses for clock in after(up, up, down, seats=seats).state.terrors] == [1]
    ended = after(up, down, seats=seats)
    assert not ended.state.terrors and ended.log[-1].kind == "terror_ended"


def test_the_card_that_is_named_is_turned_around_and_no_other():
    mesa = ["Death Kurt / Lanterna", "Death Sam / Lanterna", "Death Leon / Lanterna"]
    game = after("referee: turn card 1 of Mesa around", phase="mesa", mesa=mesa)
    assert [str(face.side) for face in game.state.mesa] == ["Lanterna", "Death Sam", "Death Leon"]
    assert game.log[-1].kind == "turned"


def test_a_card_that_has_acted_cannot_be_turned_around():
    game = after("open", phase="mesa", mesa=["Death Kurt / Lanterna", "Blank"])
    assert game.why_not("referee: turn card 1 of opened cards around").name == "referee.limits"


def test_a_card_that_is_opened_to_wait_can_be_cancelled_before_it_acts():
    position = {"phase": "mesa", "mesa": ["Death Kurt", "Blank"]}
    game = after("referee: open a card and wait", "referee: cancel", "until round 2", **position)
    assert game.state.characters[0][1].alive and "cancelled" in {it.kind for it in game.log}


def test_all_the_pile_is_seen_until_it_is_shuffled():
    game = after("referee: Bia looks at all of the pile")
    assert all(game.view("Bia").knowledge.pile)
    game.play("referee: shuffle pile")
    assert not any(game.view("Bia").knowledge.pile)


def test_another_action_needs_the_first_to_be_used():
    assert after().why_not("referee: another action").name == "referee.limits"
    assert len(after("draw", "referee: another action", "draw").state.hands[0]) == 5


def test_a_quick_side_by_hand_answers_a_card_and_may_be_answered():
    played = "Ana: play Lanterna on Bia", "Bia: play No!"
    assert after(played[0]).state.lanterns[1] == "lit"
    cancelled = after(*played, "referee: cancel")
    assert cancelled.state.lanterns[1] is None and "Lanterna" in texts(cancelled.state.pile)
    assert [event.kind for event in cancelled.log].count("cancelled") == 1
    assert after(*played, "Ana: play No!", "referee: cancel").state.lanterns[1] == "lit"


def test_a_capture_goes_on_if_its_mask_is_cancelled():
    seats = {
        "Ana": {"hand": ["red", "red", "red", NO]},
        "Duda": {"characters": ["Leon", "Pacal revealed"], "hand": ["Máscara"]},
    }
    lines = "capture Duda", "Duda: play Máscara", "Ana: play No!", "referee: cancel"
    assert after(*lines, seats=seats).winner == "teens"


def test_without_a_word_from_the_referee_a_card_acts_at_once():
    game = after()
    game.play("play Lanterna on Bia")
    assert game.decision == Decision.TURN and game.state.lanterns[1] == "lit"


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("referee: Lupa to Zé", "move.unclear"),
        ("referee: Troca from Ana to Bia", "move.unclear"),
        ("referee: vest off", "referee.limits"),
        ("referee: cancel", "referee.limits"),
        ("referee: exchange Susan and Susan", "referee.limits"),
    ],
)
def test_a_refused_change_changes_nothing(line, rule):
    game = after()
    with pytest.raises(ggt.IllegalMove) as refusal:
        game.play(line)
    assert refusal.value.rule.name == rule and game == after()


def test_a_player_may_have_the_name_of_a_zone_or_of_the_referee():
    game = ggt.new_game(["Referee", "Mesa", "pile", "A"], seed=1)
    game.script("Referee: draw", "referee: card 1 of Mesa's hand to A's hand", "juiz: Lupa para A")
    assert [len(hand) for hand in game.state.hands] == [5, 3, 4, 5]
    assert loads(saved_text(game).encode(), "a") == game


# Any mixture.

_BY_HAND = (
    "3,Quick by hand,Lanterna\n"
    "3,Visible by hand,by hand\n2,Bomb 1 by hand,Accusatory by hand\n2,Draw self,Quick Extort\n"
)


def by_hand_box():
    ours = "".join(
        f"1,{','.join(map(str, card.sides))}\n" for card in ggt.load_deck() if not card.broken
    )
    return parse_deck(f"copies,side 1,side 2\n{_BY_HAND}{ours}".encode(), "by-hand.csv")


def any_change(game, rng):
    sentence, chosen = rng.choice([*referee.CHANGES, *["{cards} of {zone} to {place}"] * 6]), {}
    if game.decision == Decision.BY_HAND and rng.random() < 0.3:
        sentence = "cancel what is waiting"
    elif game.state.turn and game.state.turn.ability and rng.random() < 0.3:
        sentence = "another ability"
    for blank in referee.blanks(sentence):
        if not (options := referee.options(game.state, blank, chosen)):
            return None
        words = rng.choice(sorted({option.words for option in options}))
        chosen[blank] = rng.choice([option for option in options if option.words == words])
    return referee.move_of(sentence, chosen)


def mixed(seed, box, moves):
    """A random game at each decision, of which about a third are changes."""
    rng, double = random.Random(seed), seed % 5 == 4
    rulings = {"roster": "secret"} if seed % 3 == 0 else {}
    game = ggt.new_game(
        6 if double else 3 + seed % 4, seed, deck=box, double=double, rulings=rulings
    )
    for _move in range(moves):
        if game.over:
            return
        change = any_change(game, rng) if rng.random() < 0.6 else None
        if change and game.why_not(change) is None:
            assert game.resolve(str(change)) == change
            with using("pt"):
                assert game.resolve(move_text(change)) == change
            assert all(map(str, game.play(change)))
        else:
            plays = [move for move in game.moves() if move.verb == "play"]
            move = rng.choice(plays if plays and rng.random() < 0.3 else game.moves())
            if move.verb == "play" and rng.random() < 0.8:
                game.play(referee.HOLD)
            game.play("pass" if game.decision == Decision.BY_HAND else move)
        yield game


def check_view(game, seat):
    s, view = game.state, game.view(seat)
    known = view.knowledge
    assert all(card in (None, true) for card, true in zip(known.pile, s.pile, strict=True))
    assert Counter(placed.card for placed in known.mesa) <= Counter(face.card for face in s.mesa)
    for held, hand, plain in zip(known.hands, s.hands, known.plain, strict=True):
        assert Counter(held.cards) <= Counter(hand) and plain <= sum(not card.clue for card in hand)
    assert all(ggt.suspects(view)[game.players[monster]] for monster in s.monster_seats)
    guess = ggt.resample(view, seat)
    for part in ("players", "pile_size", "mesa_size", "opened", "bombs", "waiting", "to_move"):
        assert getattr(guess.view(seat), part) == getattr(view, part)
    if seat == game.to_move:
        assert game.why_not(ggt.bots.sensible(view)) is None
    guess.play_until(lambda guess: guess.moves()[-1], most=12)


def check_mixture(seed, box, moves):
    made, whole = set(), None
    for number, game in enumerate(mixed(seed, box, moves)):
        s = game.state
        cards = Counter([*all_cards(s), *(face.card for face in edits.faces_in(s, "box", None))])
        assert cards == (whole := whole or cards)
        assert game.over or (game.moves() and not (game.resting and faults(s)))
        if not game.over:
            check_view(game, number % len(game.players))
        made.add(getattr(game.latest.move.word, "sentence", None))
    again = loads(saved_text(game).encode(), "mixed")
    assert again == game and again.notice is None
    scripted = game.beginning()
    scripted.script(*script_of(game))
    game.skip_passes()
    assert scripted == game
    return made


def test_any_mixture_of_changes_and_moves_is_a_sound_game():
    box = by_hand_box()
    made = set().union(*(check_mixture(seed, box, 150) for seed in range(10)))
    assert made >= {*referee.CHANGES}
