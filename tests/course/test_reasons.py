"""Every wrong move is explained: what failed, what happened instead, and by which rule."""

import re

import pytest

import ggt
from ggt.course.exercises import load_exercise, shipped_exercises
from ggt.course.explanations import fact
from ggt.formats.fields import Fields
from ggt.game.expectations import EXPECTATIONS
from ggt.game.scenarios import compare_expected
from ggt.text.catalogue import LANGUAGES, using

PUZZLES = [name for name, written in shipped_exercises().items() if "goal" in written.fields]
#: A key, a rule's name, a Python value or a blank that was not filled.
CODE = re.compile(r"\w[._]\w|[{}]|\['|\b(None|none|True|False)\b")
ENGLISH = re.compile(r"\b(is|are|the|has|was|not|Blank|red|left|draw)\b")
VEST = {
    "seats": {"Ana": {"characters": ["Kurt vest", "Susan"], "hand": ["Lanterna", "Blank"]}},
    "mesa": ["Death Kurt piercing"],
    "phase": "mesa",
    "then": ["open"],
}
#: For each key, something that is not so in a fresh position.
UNTRUE = {
    "alive": ["Kurt"],
    **dict.fromkeys(["round", "deadline", "mesa_size", "pile_size", "held_back"], 7),
    **dict.fromkeys(["investigator", "turn", "to_move"], "none"),
    **{key: ["Bia", "Caio"] for key in ["out", "paralysed", "immune", "prey", "asked"]},
    **{key: ["Kurt"] for key in ["dead", "revealed", "roster"]},
    **{key: [1, 2] for key in ["terror", "bombs"]},
    **{key: ["red", "Lanterna"] for key in ["pile_top", "pile_bottom"]},
    **{key: ["card.death", "bomb.kit"] for key in ["cited", "in_order"]},
    "not_cited": ["turn.order"],
    "winner": "monsters",
    "happens": ["died", "won"],
    "vest": "Bia left",
    "hands": {"Ana": 0, "Bia": ["red", "red", "Death Kurt"]},
    "clues": {"held_back": {"red": 2}},
    "counts": {"monster_players": 3},
    "claims": {"Ana": ["Susan"]},
    "refused": {"Ana: draw": "turn.actions", "Bia: draw": "hand.limit"},
    "allowed": ["Bia: draw"],
    "options": ["draw"],
    "characters_seen": {"Ana": 5},
    "suspects": {"Ana": {"Bia": "1/7"}},
    "remembers": {"Ana": {"Bia": ["Máscara"]}},
    "knows": {"Ana": ["Pacal", "joker"]},
    "does_not_know": {"Ana": ["teen", "Blank"]},
}


def assert_plain(sentence, code):
    assert sentence.endswith((".", "!", ":")), sentence
    assert not CODE.search(sentence), sentence
    assert code == "en" or not ENGLISH.search(sentence), sentence


@pytest.mark.parametrize("name", PUZZLES)
def test_every_first_move_is_right_or_explained_in_both_languages(name):
    puzzle = load_exercise(name)
    for first in puzzle.attempt().moves():
        line = [first]
        while not puzzle.finished(game := puzzle.attempt(line)):
            assert game.to_move == puzzle.seat
            assert len(line) < 12
            line.append(game.moves()[-1])
        for code in () if puzzle.solved(game) else LANGUAGES:
            with using(code):
                wanted, found, reasons = puzzle.account(game)
            assert wanted != found
            assert reasons, line
            for sentence in [wanted, found, *(reason.text for reason in reasons)]:
                assert_plain(sentence, code)


@pytest.mark.parametrize(
    ("name", "line", "found", "pages"),
    [
        ("mesa-defuse", ["place Blank"], "Kurt is dead.", [17, 17]),  # the fuse, and the Kit
        ("capture-o-pneu", ["place Reviver"], "Nobody has won yet.", [14, 31]),
        ("turn-two-actions", ["draw", "place Blank"], "Nobody is paralysed.", [8]),
        ("capture-take-the-mask", ["capture Duda", "place Blank"], "Nobody has won yet.", [21]),
        ("monster-loira", ["place Proteção"], "Susan is dead.", [31]),
        ("death-sacrifice", ["pass"], "Bia is out of the game.", [25, 26]),
        ("monster-which-to-show", ["reveal Victor"], "Every player is still in the game.", [29]),
    ],
)
def test_the_reasons_are_on_the_manuals_pages(name, line, found, pages):
    puzzle = load_exercise(name)
    told = puzzle.account(puzzle.attempt(line))
    assert told.found == found
    assert all(page in it.rule.pages for page, it in zip(pages, told.reasons, strict=True))


def test_a_reason_keeps_the_other_players_secrets():
    seats = {"Ana": {"hand": ["Lanterna", "Blank"]}, "Bia": {"hand": ["Máscara", "Blank"]}}
    puzzle = load_exercise(
        seats=seats,
        opponents=["Bia: place Máscara"],
        until={"turn": "Duda"},
        goal={"hands": {"Bia": 2}},
        solution=["play Lanterna on Bia", "place Blank"],
    )
    told = str(puzzle.account(puzzle.attempt(["place Blank"])))
    assert "Bia puts a card on the Mesa, face down." in told
    assert "Máscara" not in told


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("key", EXPECTATIONS)
def test_every_kind_of_expectation_reads_as_a_sentence(key, code):
    game = ggt.scenario()
    failed = [it for it in compare_expected(game, Fields({key: UNTRUE[key]}, "goal")) if not it.met]
    assert failed
    with using(code):
        for check in failed:
            wanted, found = (fact(game, check, it) for it in (check.expected, check.actual))
            assert wanted != found
            assert_plain(wanted, code)
            assert_plain(found, code)


@pytest.mark.parametrize(
    ("source", "keys", "told"),
    [
        ("mesa-defuse", {"solution": ["place Blank"]}, "Instead: Kurt is dead.*Rule bomb.fuse"),
        ("capture-o-pneu", {"solution": ["place Reviver"]}, "Rule mesa.wrong_type"),  # p. 14
        ({}, {"choices": [{"title": "?", "expect": {"allowed": ["drow"]}}]}, 'mean "draw"'),
        ("mesa-defuse", {"solution": ["draw"]}, "The moves run out before the attempt is over"),
        ("mesa-defuse", {"tempting": {"moves": ["place Kit de Desarme"]}}, "reaches the goal"),
        (
            VEST,
            {"choices": [{"title": "Lives", "expect": {"dead": []}}]},
            'finds 0.\n- "Lives". .*Instead: Kurt is dead.*Rule vest.piercing',  # p. 22
        ),
        (
            VEST,
            {"choices": [{"title": it, "expect": {"dead": ["Kurt"]}} for it in "AB"]},
            'finds 2.\n- "A". Kurt is dead.*vest.piercing.*\n- "B"',
        ),
        (
            {},
            {"choices": [{"title": "Yes", "expect": {"allowed": ["Bia: draw"]}}]},
            "“Bia: Draw a card” is not allowed.*Rule turn.order",  # p. 10
        ),
    ],
)
def test_an_author_is_told_what_did_happen(source, keys, told):
    with pytest.raises(ggt.InputError, match=told):
        load_exercise(source, **keys)
