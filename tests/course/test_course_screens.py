"""Exercises and the other widgets of the lessons, clicked without a browser."""

import random
from html import unescape
from urllib.request import urlopen
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

import ggt
from ggt.course.exercises import shipped_exercises
from tests.pages import click, explained, follow_the_coach, keys, page, still, text
from tests.short_games import short_game
from tests.table_clicks import keys_for

PUZZLES = [name for name, written in shipped_exercises().items() if "goal" in written.fields]
DECISIVE = ("died", "revealed", "unmasked", "paralysed", "captured", "won")
PREDICTIONS = [name for name, written in shipped_exercises().items() if "choices" in written.fields]
MESA = """
phase = "mesa"
mesa = ["Death Kurt / Lanterna", "Death Investigator / Death Sam"]
seats.Ana.characters = ["Kurt", "Susan"]
seats.Bia.characters = ["Sam", "Kimmy"]
"""


def game_on(panel):
    return panel.screen.table.game


def play(panel, *moves):
    for move in moves:
        table = getattr(panel.screen, "table", panel.screen)
        click(panel, *keys_for(table.game, table.game.resolve(move), table.view.seat is None))


def verdict(panel):
    """What has taken the place of the question, if anything has."""
    said = text(panel, "[role=status]")
    return said if said.startswith(("Right", "Not quite", "Careful", "One solution")) else ""


def choose(panel, number):
    click(panel, panel.screen.exercise.choices[number].title)


@pytest.mark.parametrize("name", PUZZLES)
def test_a_puzzle_is_failed_tried_again_and_solved_by_clicks(name):
    panel, written = ggt.exercise(name), shipped_exercises()[name].fields.values
    tempting = panel.screen.exercise.fields.tables("tempting", ("moves", "explanation"))[0]
    play(panel, *tempting.texts("moves"))
    assert "Not quite." in verdict(panel)
    assert tempting.text("explanation") in verdict(panel)
    assert written["answer"] not in verdict(panel)
    click(panel, "Try again")
    assert "Not quite." not in verdict(panel)
    play(panel, *written["solution"])
    assert "Right!" in verdict(panel)
    assert panel.first_try is False


def test_looking_back_keeps_the_verdict_and_another_line_gets_its_own():
    panel = ggt.exercise("start-safe-card")
    play(panel, "place Death Kurt")
    click(panel, "first")
    assert game_on(panel).history() == []
    assert "Not quite." in verdict(panel)
    play(panel, "place Lanterna")
    assert "Right!" in verdict(panel)


def test_the_same_move_is_answered_again_after_going_back():
    panel = ggt.exercise("start-safe-card")
    play(panel, "place Death Kurt")
    click(panel, "first")
    play(panel, "place Death Kurt")
    click(panel, "last")
    assert game_on(panel).round == 2
    assert "Not quite." in verdict(panel)


def test_a_verdict_takes_the_place_of_the_question_and_keeps_its_reasons_a_tap_away():
    puzzle, prediction = ggt.exercise("start-safe-card"), ggt.exercise("start-bluff")
    play(puzzle, "place Death Kurt")
    choose(prediction, 1)
    for panel, event in [(puzzle, "Ana puts a card"), (prediction, "Ana draws")]:
        assert panel.screen.exercise.question not in text(panel) and event not in verdict(panel)
        reasons = explained(panel, "Why?")
        assert event in reasons and panel.screen.exercise.question in reasons
    click(puzzle, "Try again")
    assert puzzle.screen.exercise.question in text(puzzle, ".caption") and not text(
        puzzle, ".sheet"
    )


def test_a_question_that_is_not_answered_yet_can_be_looked_at_and_not_played():
    panel = ggt.exercise("start-hidden-monster")
    assert not keys(panel, ".lit") and "forward" not in keys(panel)
    assert "Goianinha" in explained(panel, "character:3:1")
    click(panel, "pile")
    assert game_on(panel) == panel.screen.exercise.game


def test_an_attempt_that_is_under_way_can_be_dropped():
    panel = ggt.exercise("turn-two-actions")
    assert "Try again" not in keys(panel)
    play(panel, "claim Susan")
    assert "Try again" in keys(panel)
    play(panel, "draw")
    assert "Drawing spent the ordinary action" in verdict(panel)
    click(panel, "Try again")
    assert game_on(panel).history() == []
    assert panel.first_try is None


def test_an_attempt_can_be_given_up_half_way():
    panel = ggt.exercise("turn-two-actions")
    play(panel, "draw")
    click(panel, "Show a solution")
    assert panel.screen.exercise.solved(game_on(panel))
    assert panel.first_try is False


def test_the_table_stops_at_what_decided_an_attempt():
    panel = ggt.exercise("setup-no-spare-deaths")
    play(panel, "place Death Lilo")
    assert str(game_on(panel).log[-1]) == "Bia's Lilo dies."


def test_a_solution_can_be_shown_and_earns_nothing():
    panel = ggt.exercise("mesa-defuse")
    play(panel, "place Blank")
    click(panel, "Show a solution")
    click(panel, "last")
    assert panel.screen.exercise.solved(game_on(panel))
    assert panel.first_try is False and not panel.screen.progress.standing.done


@pytest.mark.parametrize("name", PUZZLES)
def test_any_failed_attempt_gets_a_short_line(name):
    for seed in range(6):
        panel, dice = ggt.exercise(name, id=f"try-{seed}"), random.Random(seed)
        loaded = panel.screen.exercise
        game = loaded.attempt()
        while not loaded.finished(game):
            game.play(dice.choice(game.moves()))
            game = loaded.respond(game)
        panel.screen._play(game)
        assert 0 < len(verdict(panel).split()) <= 40


def test_a_failed_deduction_does_not_say_who_the_monster_is():
    panel = ggt.exercise("suspects-one-accusation")
    play(panel, "place Blank")
    assert "Not quite" in verdict(panel) and "Bia" not in verdict(panel)
    assert "holds a monster is 1." not in explained(panel, "Why?")


def test_a_game_is_an_exercises_position_and_a_goal_can_say_who_lives():
    game = ggt.scenario(
        seats={"Ana": {"characters": ["Kurt", "Sam"], "hand": ["Proteção", "Blank"]}},
        investigator="Bia",
        turn="Ana",
        mesa=["Death Kurt"],
    )
    game.play("draw")
    keys = {"goal": {"alive": ["Kurt"]}, "until": {"round": 2}, "moves": []}
    panel = ggt.exercise(game, solution=["play Proteção on Kurt", "place Blank"], **keys)
    play(panel, "place Blank")
    assert "Kurt is dead." in verdict(panel)
    with pytest.raises(ggt.InputError):  # the draw has spent her action
        ggt.exercise(game, goal=keys["goal"], solution=["play Proteção on Kurt"])


def test_an_exam_asks_one_numbered_question_at_a_time_and_ends_in_a_result():
    names = "exam-lupa", "exam-joker"
    exam = ggt.course.exam(*names)
    assert "Question 1 of 2" in text(exam) and len(page(exam).select(".ggt-table")) == 1
    click(exam, "Duda gets it", "Go on")  # on Ana's right, p. 10
    exam = ggt.course.exam(*names)
    assert "Question 2 of 2" in text(exam)
    assert page(exam).select_one("[role=progressbar]")["aria-valuenow"] == "1"
    click(exam, next(key for key in keys(exam) if key.startswith("Yes")), "Go on")  # p. 19
    assert "Score: 1 of 2." in text(exam, ".ggt-result")
    assert [a["href"] for a in page(exam).select("a")] == ["06-the-capture.ipynb#Three-of-a-colour"]
    click(exam, "Take the exam again", "Forget them")
    assert "Question 1 of 2" in text(exam)


def test_a_guess_stays_folded_and_a_monster_is_met_with_its_power():
    game = ggt.scenario(seats={"Ana": {"hand": ["red"]}})
    answers = {"red, blue": game.why_not("Bia: draw"), "<b>?": None}
    shown = BeautifulSoup(ggt.course.guess(answers)._repr_html_(), "html.parser")
    assert [len(it.select("img")) for it in shown.select("details:not([open]) > summary")] == [2, 0]
    assert ggt.rule("turn.order").text in shown.text and "<b>?" in shown.text
    card = text(ggt.course.pick({"Pacal": game}, notes={"Pacal": "A king."}), ".ggt-cast")
    assert "A king." in card and ggt.rule("monster.pacal").text in card


@pytest.mark.parametrize("name", PREDICTIONS)
def test_a_wrong_prediction_is_explained_and_played_out(name):
    panel = ggt.exercise(name)
    number, tempting = next(
        it for it in enumerate(panel.screen.exercise.choices) if it[1].explanation
    )
    choose(panel, number)
    assert tempting.explanation in verdict(panel)
    assert panel.screen.exercise.answer in explained(panel, "Why?")
    shown, whole = game_on(panel).log, panel.screen.exercise.outcome.log
    assert shown == whole[: len(shown)]
    assert [event for event in whole[len(shown) :] if event.kind in DECISIVE] == []
    assert panel.first_try is False


@pytest.mark.parametrize("name", [*PREDICTIONS, *PUZZLES])
def test_the_still_picture_asks_and_does_not_answer(name):
    panel = ggt.exercise(name)
    picture = unescape(still(panel))
    assert panel.screen.exercise.question in picture
    ElementTree.parse(urlopen(BeautifulSoup(still(panel), "html.parser").img["src"]))
    assert panel.screen.exercise.answer not in picture
    assert not any(rule.text in picture for rule in panel.screen.exercise.rules)


def test_the_guided_game_is_won_by_the_readers_own_clicks():
    panel = ggt.exercise("first-game")
    for step in panel.screen.exercise.steps:
        said = step.note.partition(" (p.")[0]
        assert said in text(panel, ".caption")
        if step.mine:  # by clicking the one thing that is lit
            while said in text(panel, ".caption"):
                (asked,) = keys(panel, ":is(.lit, .move)")
                click(panel, asked)
        else:
            click(panel, "forward")
    assert game_on(panel).winner == "teens"
    assert "You won!" in text(panel, ".caption")


def test_the_coach_takes_back_any_other_move():
    panel = ggt.exercise("first-game")
    for step in panel.screen.exercise.steps:
        game = game_on(panel)
        others = [it for it in game.moves() if it != panel.screen.exercise.next_move(game)]
        for move in others[:: 1 + len(others) // 4] if step.mine else ():
            play(panel, move)
            assert game_on(panel) == game
            assert "another way" in text(panel, ".caption")
        follow_the_coach(panel)
    assert game_on(panel).over
    click(panel, "Play again")
    assert game_on(panel).history() == []


def test_a_mistake_that_nobody_scripted_is_told_with_its_rule():
    panel = ggt.exercise("mesa-defuse")
    play(panel, "place Blank")
    assert "Kurt is dead." in verdict(panel)
    told = explained(panel, "Why?")
    assert "The goal, not reached: Nobody is dead." in told and "Instead: Kurt is dead." in told
    assert "goes off!" in told and ggt.rule("bomb.fuse").text in told and "p. 17" in told


@pytest.mark.parametrize("number", [0, 1])
def test_a_refused_move_is_refused_on_the_table_to_whoever_expected_it(number):
    panel = ggt.exercise("start-hidden-monster")
    assert not text(panel, ".refusal")
    choose(panel, number)
    refusal = text(panel, ".ggt-table .refusal")  # which a right answer is spared
    assert (ggt.rule("capture.revealed_only").text in refusal) == (number == 0)  # p. 18
    assert "“Ana: Capture Duda” is not allowed." in explained(panel, "Why?")


def test_the_engine_speaks_where_an_author_gave_no_answer():
    choices = [{"title": it, "expect": {"dead": dead}} for it, dead in [("A", []), ("B", ["Kurt"])]]
    panel = ggt.exercise(
        MESA, mesa=["Death Kurt"], then=["open"], choices=choices, rules="hand.limit"
    )
    choose(panel, 0)
    reasons = explained(panel, "Why?")
    assert "Kurt is dead." in verdict(panel) and "You expected: Nobody is dead." in reasons
    assert ggt.rule("card.death").text in reasons and ggt.rule("hand.limit").text in reasons


def test_plain_multiple_choice_needs_no_table_and_links_to_any_notebook():
    choices = ["Four", {"title": "Five", "right": True}]
    lesson = {"notebook": "aula 2.ipynb", "title": "A mão"}
    panel = ggt.exercise(question="The hand limit?", choices=choices, lesson=lesson)
    choose(panel, 0)
    assert "Not quite." in verdict(panel) and "✓ Five" in text(panel)
    assert 'href="aula%202.ipynb#A-m%C3%A3o"' in panel.shown["html"]
    assert "felt" not in panel.shown["html"] and "<img" not in still(panel)
    assert text(ggt.exercise(MESA, choices=choices), ".felt")


def test_an_exam_counts_first_answers_and_links_the_wrong_ones():
    exam = ggt.course.exam()
    exam.ask("exam-lupa")  # the same cell, run twice
    lupa, vest, _unanswered = map(exam.ask, ["exam-lupa", "exam-vest", "exam-joker"])
    for panel, number in ((lupa, 0), (lupa, 2), (vest, 0)):
        choose(panel, number)
    assert "Score: 1 of 3." in exam.shown["html"]
    assert "Still to answer: 1." in exam.shown["html"]
    assert "04-the-mesa.ipynb#Shuffle-and-open" in exam.shown["html"]
    assert "05-bluffs" not in exam.shown["html"]


def test_a_readers_text_stays_text():
    mark = "<img src=x> $x$"
    choices = [{"title": mark, "expect": {"dead": []}}]
    panel = ggt.exercise(title=mark, question=mark, hint=mark, answer=mark, choices=choices)
    choose(panel, 0)
    assert "<img src=x>" not in still(panel) + panel.shown["html"]
    assert "<img src=x>" not in still(ggt.course.pick({mark: ggt.scenario()}))


def test_turning_and_reordering_the_mesa_kills_different_teens():
    arranger = ggt.course.arrange(ggt.scenario(MESA), choices=["Ana: lose Kurt"])
    assert "Dead: Kurt and Susan." in text(arranger)
    click(arranger, "Open earlier")
    assert "Dead: Kurt." in text(arranger)
    click(arranger, "Turn it")
    assert "Dead: Sam and Kurt." in text(arranger)
    click(arranger, "Turn it'")
    assert "Dead: Sam." in text(arranger)


def test_picking_a_game_puts_it_on_the_table():
    picker = ggt.course.pick({str(n): ggt.new_game(n, 1) for n in (3, 5)}, at="setup")
    click(picker, "5")
    assert len(game_on(picker).players) == 5


@pytest.mark.parametrize(
    "call",
    [
        lambda: ggt.course.pick({}),
        lambda: ggt.course.guess({"?": "yes"}),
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
    click(table, *["forward"] * (len(game.stages) + 1))
    play(table, *line)
    assert table.game.winner == winner
