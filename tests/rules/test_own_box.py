"""What a real box has and the manual leaves out: sides by hand, more characters, other numbers."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest
from random_play import TABLES
from test_properties import reshuffled

import ggt
from ggt.formats.decks import BOX_KEYS, box_data, read_box
from ggt.formats.fields import Fields
from ggt.formats.positions import scenario_of, scenario_text
from ggt.game.saving import loads, saved_text
from ggt.rules import MANUAL, engine
from ggt.rules.cards import Card, Deck
from ggt.rules.effects import APPLICABLE
from ggt.rules.moves import PASS
from ggt.rules.position import all_cards, faults, moment_of
from ggt.text.card_text import box_notes, character_rule, side_text
from ggt.text.catalogue import using
from ggt.text.characters import read_character, spell_ability, with_characters
from ggt.text.narration import move_text, waiting_text
from ggt.text.rulebook import changed_numbers
from ggt.text.spelling import labelled_side, read_face, read_side
from ggt.text.vocabulary import idle_marks

OWN = [
    read_character("Nina", "teen", "on its turn: Discard 1 chosen", "Make them drop it."),
    read_character("Zé do Bar", "adolescente", "ao morrer: à mão", "Leva alguém junto."),
    read_character("Noiva Morta", "teen", "by hand"),
    read_character("Theo", "teen", "como Mina", "Dies for a friend."),
    read_character("Cuca", "monstro", "no início da sua vez: Morte esquerda"),
    read_character("Saci", "monster", "when revealed: by hand", "Anything goes."),
    read_character("Iara", "monster", "on its turn: Telefone"),
]
CAST = with_characters(MANUAL, OWN)


def titled(text, *titles):
    card, end, _owner = read_face(text, CAST.teens)
    sides = card.sides[::-1] if end else card.sides
    return Card(tuple(map(labelled_side, sides, (*titles, "", ""))), card.broken)


CARDS = [
    titled('by hand kills "Axe" "One / two + ""three"": dies" / Quick by hand "Run!"'),
    titled('Bomb 1 by hand "Gas" / Visible by hand "" "Swap seats."'),
    titled('Accusatory by hand "Liar" / by hand "Axe" "Other words."'),
    titled("by hand + Draw 2 self", "Feast"),
    titled("Death Nina / Lanterna", "Nina's End", "Torch"),
    titled("Death Zé do Bar / Acusação"),
    titled("Draw 2 / Quick Invert", "Backpack"),
]
BOX = CAST.with_deck(Deck(tuple(CARDS * 6), "box.xlsx"))


def varied(**numbers):
    return replace(BOX, numbers=changed_numbers(numbers))


def dealt(seed):
    players, double = TABLES[seed % len(TABLES)]
    monster = ("Cuca", "Saci", "Iara", "Noriko", "Gárgula", "Florentino")[seed % 6]
    box = varied(opening_hand=2, hand_limit=3, terror=seed % 4) if seed % 2 else BOX
    return ggt.new_game(players, seed, double=double, monsters=monster, deck=box)


def playing(game, most):
    rng = random.Random(game.seed)
    for _ in range(most):
        if game.over:
            return
        yield rng
        enough = game.decision == "by_hand" and rng.random() < 0.3
        game.play(PASS if enough else rng.choice(game.moves()))


def test_no_moves_by_hand_make_an_impossible_position():
    applied = set()
    for seed in range(30):
        game = dealt(seed)
        cards = Counter(all_cards(game.state))
        for _ in playing(game, 200):
            if game.resting:
                assert faults(game.state) == []
        assert Counter(all_cards(game.state)) == cards
        applied |= {event.name for event in game.log if event.kind == "applied"}
    assert applied == set(APPLICABLE)


def test_moves_by_hand_leak_nothing_and_have_words_in_both_languages():
    asked = 0
    for seed in range(12):
        game = dealt(seed)
        for rng in playing(game, 120):
            move = rng.choice(game.moves())
            assert game.resolve(str(move)) == move
            if game.decision == "by_hand":
                asked += 1
                other = reshuffled(game.state, rng.randrange(len(game.players)), rng)
                assert tuple(engine.menu(other).moves) == game.moves()
                with using("pt"):
                    assert move_text(move).startswith(("Aplicar", "Deixar passar"))
                    assert "à mão" in waiting_text(game.view().waiting[0])
    assert asked > 100


@pytest.mark.parametrize("seed", range(4))
def test_a_save_and_a_scenario_open_without_the_box(seed):
    game, written = dealt(seed), None
    for _ in playing(game, 150):
        if game.decision == "turn" and moment_of(game.state):
            written = game.copy()
    again = loads(saved_text(game).encode(), "game.json")
    assert (again, again.notice, repr(again.log)) == (game, None, repr(game.log))
    opened = ggt.scenario(scenario_text(scenario_of(written.state)))
    assert scenario_of(opened.state) == scenario_of(written.state)
    assert (opened.box.characters, opened.box.numbers) == (BOX.characters, game.box.numbers)


def test_a_box_comes_back_from_its_data():
    worded = Card((labelled_side(read_side("Draw"), "Bag", "Take one."), read_side("Blank")))
    box = varied(terror=3).with_deck(Deck((*CARDS, worded), "box.xlsx"))
    again = read_box(Fields(json.loads(json.dumps(box_data(box))), "box", BOX_KEYS))
    assert (again, again.name, again.cards[-1].sides[0].text) == (box, "box.xlsx", "Take one.")


def test_cards_by_hand_differ_by_their_titles_and_words():
    texts = ['by hand "A"', 'by hand "B"', 'by hand "A" "x"', 'by hand "" "A"', 'by hand kills "A"']
    assert len(set(map(ggt.card, texts))) == len(texts)
    assert ggt.card("bomba 2 à mão mata “A” “x”") == ggt.card('Bomb 2 by hand kills "A" "x"')
    assert ggt.card('by hand "A" / by hand "B"').ends == (0, 1)


def test_scripts_and_idle_play_only_pass():
    game = ggt.scenario(phase="mesa", mesa=['by hand "Axe" "Someone dies."'], moves=["open all"])
    assert game.round == 2
    assert game.why_not("apply Draw on Ana").name == "card.by_hand"
    assert [str(event) for event in game.log if event.rule == "card.by_hand"] == [
        "Axe is played by hand: “Someone dies.”"
    ]


@pytest.mark.parametrize(("mark", "dead"), [("kills", 0), ("", 1)])
def test_florentino_looks_for_the_mark_that_it_kills(mark, dead):
    seats = {
        "Ana": {"characters": ["Florentino revealed"]},
        "Bia": {"characters": ["Kurt revealed", "Sam dead"], "hand": [f'by hand {mark} "Axe"']},
    }
    game = ggt.scenario(seats=seats, moves=["use Florentino on Bia", "place Axe"])
    assert sum(event.kind == "died" for event in game.log) == dead


def test_gargula_turns_a_side_by_hand():
    seats = {"Bia": {"characters": ["Gárgula revealed"], "hand": ["red"]}}
    game = ggt.scenario(phase="mesa", mesa=['by hand "A" / by hand "B"'], seats=seats)
    game.script("open", "Bia: use Gárgula", "wait")
    assert waiting_text(game.view().waiting[0]).startswith("Ana applies the words of B")


def test_an_accusatory_side_by_hand_answers_a_claim_and_no_other_window():
    seats = {"Ana": {"characters": ["Kurt", "Sam"]}, "Bia": {"hand": ["Liar"]}}
    game = ggt.scenario(deck=BOX, seats=seats)
    game.script("Ana: claim Sam", "Bia: play Liar", "Bia: aplica Acusação em Ana esquerda")
    assert set(game.state.face_up) == {"Kurt"}
    with pytest.raises(ggt.IllegalMove):
        ggt.scenario(deck=BOX, seats=seats, phase="mesa", mesa=["Draw"]).script(
            "open", "Bia: play Liar"
        )


def test_noriko_is_immune_to_a_card_by_hand_but_not_to_an_ability():
    seats = {
        "Ana": {"characters": ["Nina"], "hand": ['Visible by hand "Axe"']},
        "Bia": {"characters": ["Noriko revealed"], "hand": ["red"]},
    }
    game = ggt.scenario(deck=CAST, seats=seats, moves=["play Axe", "wait"])
    assert game.why_not("apply Discard on Bia").name == "monster.noriko"
    game.script("pass", "claim Nina on Bia")
    assert game.view().players[1].hand_size == 0


def test_a_teen_of_the_box_is_named_by_a_death_and_acts_as_it_dies():
    seats = {"Bia": {"characters": ["Zé do Bar", "Noiva Morta"]}}
    game = ggt.scenario(deck=CAST, phase="mesa", mesa=["Morte do ze do bar"], seats=seats)
    game.script("open", "Bia: apply Lanterna on Caio")
    assert [character.alive for character in game.state.characters[1]] == [False, True]
    assert game.view().players[2].lantern == "lit"


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: ggt.card("Death Nina"),
        lambda: ggt.scenario().play("claim Nina"),
        lambda: ggt.scenario(seats={"Ana": {"characters": ["Nina"]}}),
    ],
)
def test_nina_is_never_steered_to_mina(attempt):
    with pytest.raises(ggt.InputError, match="sheet of characters") as error:
        attempt()
    assert "Did you mean" not in str(error.value)


def test_an_unknown_effect_points_to_by_hand():
    with pytest.raises(ggt.InputError, match='write "by hand"'):
        ggt.card("Teleport")


@pytest.mark.parametrize("language", ["en", "pt"])
def test_an_ability_reads_back_as_it_is_spelled(language):
    with using(language):
        for row in OWN:
            kind = "teen" if row.name in CAST.teens else "monster"
            assert read_character(row.name, kind, spell_ability(row), row.text) == row


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Na sua vez, Comprar 2 você", "on its turn: Draw 2 self"),
        ("Ciclo: roubar 1", "at the start of its turn: Extort"),
        ("quando for revelado à mão", "when revealed: by hand"),
        ("Ciclo Rápido: à mão", "on its turn: by hand"),
        ("igual ao Pacal", "Pacal"),
    ],
)
def test_an_ability_may_be_typed_as_the_icons_say_it(typed, meant):
    assert spell_ability(read_character("Cuca", "monstra", typed)) == meant


@pytest.mark.parametrize(
    ("name", "ability", "fault"),
    [
        ("MINA", "Susan", "already"),
        ("Lanterna", "Susan", "spelled with it"),
        ("Quick Death", "Susan", "spelled with it"),
        ("Pass", "Susan", "spelled with it"),
        ("Ana left", "Susan", "spelled with it"),
        ("A/B", "Susan", "begins with a letter"),
        ("Nina", "Pacal", "none of these"),
        ("Nina", "", "none of these"),
        ("Nina", "at dawn: Draw", "none of these"),
        ("Nina", "always: Draw", "cannot keep"),
        ("Nina", "Bomb 2 Draw", "only a card"),
        ("Nina", "Máscara", "only a card"),
    ],
)
def test_a_character_that_cannot_be_played_is_refused(name, ability, fault):
    with pytest.raises(ggt.InputError, match=fault):
        with_characters(MANUAL, [read_character(name, "teen", ability)])


def test_a_characters_rule_has_its_own_words():
    rule = character_rule("Nina", BOX)
    assert (rule.name, rule.title, rule.source) == ("teen.own", "Nina", "your box")
    assert rule.text == "“Make them drop it.” On its turn: A chosen player discards 1 card."
    game = ggt.scenario(deck=BOX, seats={"Ana": {"characters": ["Zé do Bar"]}})
    assert "Leva alguém junto." in game.why_not("claim Zé do Bar").text


def test_cards_go_by_their_titles_in_positions_moves_expectations_and_the_log():
    game = ggt.scenario(deck=BOX, seats={"Ana": {"hand": ["Torch", "Backpack / Quick Invert"]}})
    assert game.view().players[0].hand == (CARDS[4], CARDS[6])
    game.script("play torch on Bia", "place Backpack", "until the Mesa", "open Backpack", "wait")
    assert "Ana plays Torch on Bia." in repr(game.log)
    assert waiting_text(game.view().waiting[0]) == "Ana aims Backpack."
    lapsed = ggt.scenario(deck=BOX, phase="mesa", mesa=["Nina's End"], moves=["open"])
    assert "Nina's End does nothing." in repr(lapsed.log)
    assert ggt.scenario(deck=BOX).why_not("play Torch on Bia").name == "hand.own_cards"


@pytest.mark.parametrize(("title", "fault"), [("Axe", "different cards"), ("Tortch", '"Torch"')])
def test_a_title_that_names_no_one_card_is_refused(title, fault):
    with pytest.raises(ggt.InputError, match=fault):
        ggt.scenario(deck=BOX, pile=[title])


def test_a_mark_that_changes_nothing_is_known_and_not_promised():
    assert idle_marks(read_side("Acusação secret")) == ["secret"]
    assert idle_marks(read_side("Telefone secret")) == idle_marks(read_side("Death piercing")) == []
    assert "shared" not in side_text(read_side("Acusação secret"))


def test_the_notes_count_what_does_nothing_without_a_person():
    blank = Card((labelled_side(read_side("Blank"), "Fog"), read_side("Draw")))
    box = varied(terror=3).with_deck(Deck((*CARDS, blank), "box.xlsx"))
    assert box.by_hand == 7 + 1 + 3  # sides by hand, the titled Blank, abilities by hand
    notes = " ".join(box_notes(box))
    assert all(words in notes for words in ("box.xlsx", "Nina", "11 sides", "hourglasses is 3"))


@pytest.mark.parametrize(
    ("numbers", "fault"),
    [
        ({"hand_limit": 2, "opening_hand": 1}, "could never win"),
        ({"opening_hand": 6}, "over the limit"),
        ({"clues_with_three": 5}, "only 4"),
        ({"terror": -1}, "whole number"),
        ({"terror": True}, "whole number"),
        ({"hand_limt": 4}, "hand_limit"),
    ],
)
def test_numbers_that_cannot_make_a_game_are_refused_with_the_reason(numbers, fault):
    with pytest.raises(ggt.InputError, match=fault):
        changed_numbers(numbers)


@pytest.mark.parametrize(
    ("key", "players", "double"),
    [("three", 3, False), ("four", 4, False), ("more", 5, False), ("double", 6, True)],
)
def test_each_table_starts_with_its_own_number_of_clues(key, players, double):
    box = varied(**{"clues_in_double" if double else f"clues_with_{key}": 3})
    game = ggt.new_game(players, 1, double=double, deck=box)
    piles = (game.state.pile, game.state.held_back)
    assert [[card.clue for card in pile].count("red") for pile in piles] == [3, 1]
    assert "variant: clues_" in repr(game.log)


def test_a_changed_number_is_marked_wherever_its_rule_is_shown():
    box = {"números": {"limite da mão": 4, "terror": 0}}
    seats = {"Ana": {"hand_size": 4}}
    game = ggt.scenario(caixa=box, seats=seats)
    game.play("draw")
    assert "the hand limit is 4, where the manual has 5" in game.why_not("end").text
    assert repr(game.script("discard Blank")).endswith("(variant: hand_limit = 4)")
    with pytest.raises(ggt.InputError, match="variant: hand_limit = 4"):
        ggt.scenario(caixa=box, seats={"Ana": {"hand_size": 5}})
    seats = {"Ana": {"hand": ["Acusação"]}, "Bia": {"characters": ["Sam revealed", "Noriko"]}}
    assert not ggt.scenario(caixa=box, seats=seats, moves=["play Acusação on Bia"]).view().terrors


@pytest.mark.parametrize(
    ("kind", "ability", "start"),
    [
        ("teen", "Sam", "Like Susan: Susan and Sam"),
        ("monster", "Pacal", "Like Pacal: "),
        ("teen", "always: by hand", "It is played by hand. The table offers it"),
        ("monster", "when revealed: by hand", "When revealed: It is played by hand."),
    ],
)
def test_a_characters_rule_says_whose_ability_it_has_and_no_timing_that_it_lacks(
    kind, ability, start
):
    box = with_characters(MANUAL, [read_character("Nina", kind, ability)])
    assert character_rule("Nina", box).text.startswith(start)
    assert not character_rule("Sam", box).own


def test_a_wrong_kind_of_character_gets_one_sentence():
    with pytest.raises(ggt.InputError, match=r'^A character is a teen or a monster, not "dog"\.$'):
        read_character("Nina", "dog", "Susan")
