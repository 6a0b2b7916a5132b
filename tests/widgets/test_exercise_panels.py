"""Exercises and the other widgets of the lessons, clicked without a browser."""

from html import unescape

import pytest

import ggt
from ggt.cases.exercises import shipped
from tests.short_games import short_game
from tests.table_clicks import keys_for

PUZZLES = [name for name, written in shipped().items() if "goal" in written.fields]
DECISIVE = ("died", "revealed", "unmasked", "paralysed", "captured", "won")
PREDICTIONS = [name for name, written in shipped().items() if "choices" in written.fields]
MESA = """
phase = "mesa"
mesa = ["Death Kurt / Lanterna", "Death Investigator / Death Sam"]
seats.Ana.characters = ["Kurt", "Susan"]
seats.Bia.characters = ["Sam", "Kimmy"]
"""


def click(table, *keys):
    for key in keys:
        table._click(key)


def play(table, *moves):
    for move in moves:
        game = table.game
        click(table, *keys_for(game, game.resolve(move)))


def verdict(panel):
    return unescape(panel.verdict.value)


@pytest.mark.parametrize("name", PUZZLES)
def test_a_puzzle_is_failed_tried_again_and_solved_by_clicks(name):
    panel, written = ggt.exercise(name), shipped()[name].fields.values
    tempting = panel.exercise.fields.tables("tempting", ("moves", "explanation"))[0]
    play(panel.table, *tempting.texts("moves"))
    assert "Not quite." in verdict(panel)
    assert tempting.text("explanation") in verdict(panel)
    assert written["answer"] not in verdict(panel)
    panel.again.click()
    assert "Not quite." not in verdict(panel)
    play(panel.table, *written["solution"])
    assert "Right!" in verdict(panel)
    assert panel.first_try is False


def test_looking_back_keeps_the_verdict_and_another_line_gets_its_own():
    panel = ggt.exercise("start-safe-card")
    play(panel.table, "place Death Kurt")
    click(panel.table, "first")
    assert panel.table.game.history() == []
    assert "Not quite." in verdict(panel)
    play(panel.table, "place Lanterna")
    assert "Right!" in verdict(panel)


def test_the_same_move_is_answered_again_after_going_back():
    panel = ggt.exercise("start-safe-card")
    play(panel.table, "place Death Kurt")
    click(panel.table, "first")
    play(panel.table, "place Death Kurt")
    click(panel.table, "last")
    assert panel.table.game.round == 2
    assert "Not quite." in verdict(panel)


def test_a_verdict_takes_the_place_of_the_question_and_folds_the_story_away():
    puzzle, prediction = ggt.exercise("start-safe-card"), ggt.exercise("start-bluff")
    play(puzzle.table, "place Death Kurt")
    prediction.buttons[1].click()
    for panel, event in [(puzzle, "Kurt dies"), (prediction, "Ana draws")]:
        assert (panel.asked.layout.display, panel.verdict.layout.display) == ("none", None)
        shown, folded = verdict(panel).split("<details>")
        assert event not in shown
        assert event in folded
        assert panel.exercise.question in folded
    puzzle.again.click()
    assert (puzzle.asked.layout.display, puzzle.verdict.layout.display) == (None, "none")


def test_an_attempt_that_is_under_way_says_so_and_can_be_dropped():
    panel = ggt.exercise("turn-two-actions")
    assert panel.nudge.layout.display == panel.again.layout.display == "none"
    play(panel.table, "claim Susan")
    assert panel.nudge.layout.display is panel.again.layout.display is None
    play(panel.table, "draw")
    assert "Drawing spent the ordinary action" in verdict(panel)
    panel.again.click()
    assert panel.table.game.history() == []
    assert panel.first_try is None


def test_an_attempt_can_be_given_up_half_way():
    panel = ggt.exercise("turn-two-actions")
    play(panel.table, "draw")
    assert panel.give_up.layout.display is None
    panel.give_up.click()
    assert panel.exercise.solved(panel.table.game)
    assert panel.first_try is False


def test_the_table_stops_at_what_decided_an_attempt():
    panel = ggt.exercise("setup-no-spare-deaths")
    play(panel.table, "place Death Lilo")
    assert str(panel.table.game.log[-1]) == "Bia's Lilo dies."


def test_a_solution_can_be_shown_and_earns_nothing():
    panel = ggt.exercise("mesa-defuse")
    play(panel.table, "place Blank")
    assert "did not reach the goal" in verdict(panel)
    panel.give_up.click()
    click(panel.table, "last")
    assert panel.exercise.solved(panel.table.game)
    assert panel.first_try is False


@pytest.mark.parametrize("name", PREDICTIONS)
def test_a_wrong_prediction_is_explained_and_played_out(name):
    panel = ggt.exercise(name)
    number, tempting = next(it for it in enumerate(panel.exercise.choices) if it[1].explanation)
    panel.buttons[number].click()
    assert tempting.explanation in verdict(panel)
    assert panel.exercise.answer in verdict(panel)
    shown, whole = panel.table.game.log, panel.exercise.outcome.log
    assert shown == whole[: len(shown)]
    assert [event for event in whole[len(shown) :] if event.kind in DECISIVE] == []
    assert panel.first_try is False


@pytest.mark.parametrize("name", [*PREDICTIONS, *PUZZLES])
def test_the_still_picture_asks_and_does_not_answer(name):
    panel = ggt.exercise(name)
    still = unescape(panel.still())
    assert panel.exercise.question in still
    assert panel.exercise.answer not in still
    assert not any(rule.text in still for rule in panel.exercise.rules)


def test_the_guided_game_is_won_by_the_readers_own_clicks():
    panel = ggt.exercise("first-game")
    for step in panel.exercise.steps:
        assert step.note in unescape(panel.coach.value)
        if step.mine:
            play(panel.table, panel.exercise.next_move(panel.table.game))
        else:
            panel.onward.click()
    assert panel.table.game.winner == "teens"
    assert "You won!" in panel.coach.value


def test_the_coach_takes_back_any_other_move():
    panel = ggt.exercise("first-game")
    for step in panel.exercise.steps:
        game = panel.table.game
        others = [it for it in game.moves() if it != panel.exercise.next_move(game)]
        for move in others[:: 1 + len(others) // 4] if step.mine else ():
            play(panel.table, move)
            assert panel.table.game == game
            assert "another way" in panel.coach.value
        panel.onward.click()
    assert panel.table.game.over
    panel.onward.click()
    assert panel.table.game.history() == []


def test_an_exam_counts_first_answers_and_links_the_wrong_ones():
    exam = ggt.course.exam()
    exam.ask("exam-lupa")  # the same cell, run twice
    lupa, vest, _unanswered = map(exam.ask, ["exam-lupa", "exam-vest", "exam-joker"])
    for button in (lupa.buttons[0], lupa.buttons[2], vest.buttons[0]):
        button.click()
    assert "Score: 1 of 3." in exam.total.value
    assert "Still to answer: 1." in exam.total.value
    assert "04-the-mesa.ipynb#Shuffle-and-open" in str(exam.review.outputs)
    assert "05-bluffs" not in str(exam.review.outputs)


def test_a_readers_text_stays_text():
    mark = "<img src=x> $x$"
    choices = [{"title": mark, "expect": {"dead": []}}]
    panel = ggt.exercise(title=mark, question=mark, hint=mark, answer=mark, choices=choices)
    panel.buttons[0].click()
    assert "<img src=x>" not in panel.still() + panel.verdict.value + panel.children[0].value
    assert "<img src=x>" not in ggt.course.pick({mark: ggt.scenario()}).still()


def test_turning_and_reordering_the_mesa_kills_different_teens():
    arranger = ggt.course.arrange(ggt.scenario(MESA), choices=["Ana: lose Kurt"])
    assert "Dead: Kurt and Susan." in arranger.outcome.value
    arranger.move_up(1)
    assert "Dead: Kurt." in arranger.outcome.value
    arranger.turn(0)
    assert "Dead: Sam and Kurt." in arranger.outcome.value
    arranger.turn(1)
    assert "Dead: Sam." in arranger.outcome.value


def test_picking_a_game_puts_it_on_the_table():
    picker = ggt.course.pick({str(n): ggt.new_game(n, 1) for n in (3, 5)}, at="setup")
    picker.buttons["5"].click()
    assert len(picker.table.game.players) == 5


@pytest.mark.parametrize(
    "call",
    [
        lambda: ggt.course.pick({}),
        lambda: ggt.course.pick([ggt.scenario()]),
        lambda: ggt.course.arrange(ggt.scenario()),
        lambda: ggt.course.arrange(ggt.scenario(MESA), choices=["Ana: loose Kurt"]),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(ggt.InputError):
        call()


@pytest.mark.parametrize("winner", ["teens", "monsters"])
def test_a_real_deal_is_clicked_to_either_ending(winner):
    seed, line = short_game(winner)
    game = ggt.new_game(players=4, seed=seed)
    table = ggt.table(game, at="setup")
    click(table, *["next"] * (len(game.stages) + 1))
    play(table, *line)
    assert table.game.winner == winner
