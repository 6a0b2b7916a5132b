"""The course's exercises, and the format that a reader's own are written in."""

import re
from pathlib import Path

import pytest

from ggt.course.exercises import Prediction, Puzzle, Walkthrough, load_exercise, shipped_exercises
from ggt.errors import InputError
from ggt.rules.box import READINGS
from ggt.text.catalogue import using

DOCS = Path(__file__).resolve().parents[2] / "docs" / "exercises.md"
PREDICT, SUSPECTS, PLAIN, FIND, GUIDED = re.findall(
    r"(?s)```toml\n(.*?)```", DOCS.read_text(encoding="utf-8")
)

PUZZLES = [name for name, written in shipped_exercises().items() if "goal" in written.fields]
EXAM = [name for name in shipped_exercises() if name.startswith("exam-")]

#: The right answer to each prediction, from the manual's page. The files mark none.
ANSWERS = {
    "start-hidden-monster": "No, it must be revealed first",  # p. 18
    "start-bluff": "She draws the extra card",  # p. 28
    "setup-monsters-teen": "Susan dies, and Gárgula stays hidden",  # pp. 6, 20
    "setup-held-back": "No, they keep waiting",  # p. 18
    "setup-second-player": "Duda, on his left",  # p. 10
    "turn-hand-limit": "Yes: she ends her turn with four",  # p. 9
    "turn-lantern-twice": "No, Duda is immune for now",  # p. 21
    "mesa-investigator-icon": "Ana, who opens it",  # p. 10
    "mesa-bomb-clock": "It has one hourglass",  # p. 17
    "mesa-broken": "Nothing at all",  # p. 16
    "bluff-accused": "Victor, alive",  # p. 23
    "capture-hurry-terror": "Yes: Terror is over",  # p. 27
    "monster-pacal-leon": "Two cards",  # p. 31
    "monster-double": "Enzo is out, and the game goes on",  # p. 33
    "exam-actions": "Neither of those",  # p. 8
    "exam-refusal": "Yes, she still has her action",  # p. 8
    "exam-mesa-lanterna": "Nothing happens",  # p. 14
    "exam-lupa": "Duda gets it",  # p. 10
    "exam-bomb": "Yes, the bomb is still waiting",  # p. 17
    "exam-dead-susan": "Only Sam",  # p. 28
    "exam-threatened-monster": "It is revealed, and nobody dies",  # pp. 24, 25
    "exam-vest": "Kurt dies",  # p. 22
    "exam-prey": "Bia, who placed last",  # p. 27
    "exam-joker": "No, they are not a set",  # p. 19
    "exam-last-survivor": "The teens do",  # p. 32
    "exam-out-of-turn": "Yes, at once",  # p. 29
    "suspects-count": "1 in 2",  # p. 6: two of four cards
    "suspects-extortion": "1 in 2",  # p. 26: two of the four who do not resist
    "suspects-rescue": "It is certain",  # p. 26, and our ruling on a bluffed rescue
    "suspects-liar": "Still 1 in 3",  # p. 28
}


def right_answer(prediction):
    (title,) = [choice.title for choice in prediction.choices if choice.right]
    return title


def test_every_exercise_is_tested():
    assert sorted(shipped_exercises()) == sorted([*ANSWERS, *PUZZLES, "first-game"])


@pytest.mark.parametrize("name", ANSWERS)
def test_the_engine_gives_the_manuals_answer_and_not_the_tempting_one(name):
    prediction = load_exercise(name)
    assert right_answer(prediction) == ANSWERS[name]
    tempting = [choice for choice in prediction.choices if choice.explanation]
    assert tempting
    assert not any(choice.right for choice in tempting)


@pytest.mark.parametrize("name", PUZZLES)
def test_the_solution_wins_and_the_tempting_line_is_explained(name):
    puzzle, written = load_exercise(name), shipped_exercises()[name].fields.values
    assert not puzzle.finished(puzzle.attempt())
    assert puzzle.solved(puzzle.attempt(written["solution"]))
    lines = puzzle.fields.tables("tempting", ("moves", "explanation"))
    assert lines
    for line in lines:
        tempted = puzzle.attempt(line.texts("moves"))
        assert puzzle.finished(tempted)
        assert not puzzle.solved(tempted)
        assert puzzle.explain(tempted) == line.text("explanation")


@pytest.mark.parametrize("name", [*ANSWERS, *PUZZLES])
def test_each_has_a_hint_an_answer_and_its_rules_in_both_languages(name):
    english = load_exercise(name)
    with using("pt"):
        portuguese = load_exercise(name)
    assert english.rules
    for part in ("title", "question", "hint", "answer"):
        assert "" != getattr(english, part) != getattr(portuguese, part)


@pytest.mark.parametrize("name", EXAM)
def test_no_exam_answer_rests_on_a_ruling(name):
    assert not any(rule.ours for rule in shipped_exercises()[name].rules)
    for switch, readings in READINGS.items():
        for reading in readings:
            assert right_answer(load_exercise(name, rulings={switch: reading})) == ANSWERS[name]


def test_the_guided_game_shows_the_whole_game_and_ends_in_a_capture():
    end = load_exercise("first-game").steps[-1].after
    assert end.winner == "teens"
    cited = {event.rule for event in end.log}
    assert {"turn.draw", "card.death", "bluff.challenge", "terror.start", "end.capture"} <= cited


@pytest.mark.parametrize(
    ("text", "kind"),
    [(PREDICT, Prediction), (PLAIN, Prediction), (FIND, Puzzle), (GUIDED, Walkthrough)],
)
def test_the_documented_examples_load_from_text_and_from_a_file(text, kind, tmp_path):
    path = tmp_path / "meu exercício.toml"
    path.write_text(text, encoding="utf-8-sig")
    assert {type(load_exercise(source)) for source in (text, path, str(path))} == {kind}


@pytest.mark.parametrize("first", ["play Proteção on Kurt", "play Lanterna on Duda"])
def test_any_winning_line_counts(first):
    puzzle = load_exercise(FIND)
    assert puzzle.solved(puzzle.attempt([first, "place Blank"]))


def test_an_attempt_ends_even_if_its_until_is_never_met():
    puzzle = load_exercise(FIND)
    puzzle.until.values["round"] = 999
    game = puzzle.attempt()
    while not puzzle.finished(game):
        game.play(game.moves()[-1])
        game = puzzle.respond(game)
    assert game.round <= 12


def test_a_readers_own_texts_are_not_translated():
    with using("pt"):
        assert load_exercise(PREDICT, title="Hint").title == "Hint"


LIVES = {"title": "He lives", "expect": {"dead": []}}
DIES = {"title": "He dies", "expect": {"dead": ["Kurt"]}}


@pytest.mark.parametrize(
    ("source", "keys", "complaint"),
    [
        ("mesa-defus", {}, "no exercise .*mesa-defuse"),
        ("nowhere.toml", {}, "nowhere.toml: cannot be read"),
        ('question = "?"', {}, "needs choices, a goal or steps"),
        (PREDICT, {"choices": [LIVES]}, "choices: Exactly one .* finds 0"),
        (PREDICT, {"choices": [DIES, DIES]}, "choices: Exactly one .* finds 2"),
        (PREDICT, {"choices": [DIES] * 9}, "limit is 8"),
        (PREDICT, {"choices": [{"title": "?"}]}, "choices 1, expect: .*right = true"),
        (PREDICT, {"choices": [{"title": "?", "expect": {}}]}, "1, expect: .*one expectation"),
        (PREDICT, {"choices": [DIES, {"title": "?", "right": True}]}, "choices 1, expect: "),
        (PLAIN, {"choices": [{"title": "?", "right": True}] * 2}, "be right, not 2"),
        (PREDICT, {"choices": [{"expect": {"dead": []}}]}, "needs a title"),
        (PREDICT, {"then": ["Bia: draw"]}, "then: .*not allowed"),
        (PREDICT, {"goal": {"dead": []}}, "goal: This key does not go with choices"),
        (PREDICT, {"hnit": "?"}, "Unknown key .*hint"),
        (FIND, {"solution": ["place Blank"]}, "solution: These moves do not reach"),
        (FIND, {"solution": []}, "solution: These moves do not reach"),
        (FIND, {"goal": {"deaf": []}}, "goal: Unknown key .*dead"),
        (FIND, {"opponents": ["Duda: plase Death Kurt"]}, "opponents: .*not a move"),
        (FIND, {"player": "Zé"}, "player: "),
        (FIND, {"tempting": {"moves": ["draw"]}}, "tempting 1, moves: .*played to its end"),
        (FIND, {"lesson": {"number": 99}}, "lesson, number"),
        (FIND, {"lesson": {"title": "?"}}, "lesson: Give either"),
        (FIND, {"lesson": {"notebook": "https://a.example/b.ipynb"}}, "lesson, notebook"),
        (GUIDED, {"steps": []}, "at least one move"),
        (GUIDED, {"steps": [{"note": "?"}]}, "steps 1, moves: .*at least one move"),
    ],
)
def test_a_faulty_exercise_is_refused_with_its_place(source, keys, complaint):
    with pytest.raises(InputError, match=complaint):
        load_exercise(source, **keys)


def test_the_documented_question_on_suspects_has_the_answer_that_counting_gives():
    """Five cards are face down around Ana, and one of them is Bia's."""
    assert [it.title for it in load_exercise(SUSPECTS).choices if it.right] == ["1 in 5"]
