"""The course remembers. Making an exercise again stands for a reload, or for a second tab."""

import asyncio
import json

import pytest

import ggt
from ggt.course.exercises import shipped_exercises
from ggt.course.lessons import lesson_of
from ggt.formats.scenario_files import Scenario
from ggt.formats.store import Record
from ggt.text.catalogue import using
from tests.course.test_course_screens import choose, game_on, play, verdict
from tests.pages import click, explained, follow_the_coach, keys, page, text

SEEN = ".felt, .dock, .bar"
QUIZ = {"question": "?", "choices": ["No", {"title": "Yes", "right": True}]}


def rewrite(monkeypatch, name, **changes):
    """Ship another edition of one of our exercises."""
    old = shipped_exercises()[name]
    fields = type(old.fields)(old.fields.values | changes, old.fields.place)
    monkeypatch.setitem(shipped_exercises(), name, Scenario(**vars(old) | {"fields": fields}))


def advance(guided, steps):
    for _step in range(steps):
        follow_the_coach(guided)


def finish(lesson):
    for name in (name for name, it in shipped_exercises().items() if lesson_of(it) == lesson):
        panel = ggt.exercise(name)
        if "goal" in shipped_exercises()[name].fields:
            play(panel, *shipped_exercises()[name].fields.texts("solution"))
        else:
            choose(panel, 0)


def line(contents, lesson):
    return text(contents, f"[data-lesson='{lesson}']")


def onward():
    return page(ggt.course.doors()).select_one("a")["href"]


def test_an_exam_keeps_its_score_in_either_language_until_it_is_taken_again():
    exam = ggt.course.exam()
    choose(exam.ask("exam-lupa"), 2)
    choose(exam.ask("exam-vest"), 1)
    with using("pt"):
        assert "Duda" in text(ggt.course.exam().ask("exam-lupa"), ".right")
    exam = ggt.course.exam()
    lupa, vest, joker = map(exam.ask, ["exam-lupa", "exam-vest", "exam-joker"])
    assert "Score: 1 of 3. Still to answer: 1." in text(exam)
    joker.screen.host = (sent := []).append
    click(lupa, "Go on")
    assert sent == [{"scroll": True}]
    choose(vest, 0)
    click(exam, "Take the exam again", "Cancel")
    assert "Score: 1 of 3." in text(exam)
    click(exam, "Take the exam again", "Forget them")
    assert "Score: 0 of 3. Still to answer: 3." in text(exam)
    assert "Predict" in vest.shown["html"]


@pytest.mark.parametrize(
    ("moves", "clicks"),
    [
        (["draw"], []),
        (["place Blank"], []),
        (["place Blank"], ["first"]),
        (["place Kit de Desarme"], ["last"]),
        (["draw"], ["Show a solution"]),
        (["place Blank"], ["Try again"]),
    ],
)
def test_a_puzzle_comes_back_as_it_was_left(moves, clicks):
    panel = ggt.exercise("mesa-defuse")
    play(panel, *moves)
    click(panel, *(key for key in clicks if key in keys(panel)))
    again = ggt.exercise("mesa-defuse")
    assert (text(again, SEEN), again.first_try) == (text(panel, SEEN), panel.first_try)


def test_restart_goes_to_the_start_of_a_puzzle_even_after_a_reload():
    play(ggt.exercise("mesa-defuse"), "place Blank")
    panel = ggt.exercise("mesa-defuse")
    click(panel, "restart")
    assert not verdict(panel) and "restart" not in keys(panel)
    assert game_on(panel).history() == game_on(ggt.exercise("mesa-defuse")).history() == []


def test_the_guided_game_keeps_its_step_and_a_tab_left_behind_does_not_undo_it():
    behind, ahead = ggt.exercise("first-game"), ggt.exercise("first-game")
    seen = {"key": "Do it for me", "page": behind.screen.page}
    advance(ahead, 5)
    behind.screen.handle(seen)
    assert "6/16" in behind.shown["html"]
    with using("pt"):
        assert "6/16" in text(ggt.exercise("first-game"), ".caption")


def test_a_second_tab_cannot_change_the_first_answer():
    one, other = ggt.exercise("start-bluff"), ggt.exercise("start-bluff")
    choose(one, 1)
    choose(other, 0)
    assert "Right!" in verdict(other)
    assert ggt.exercise("start-bluff").first_try is False


def test_a_prediction_can_be_asked_again_and_stays_done():
    choose(panel := ggt.exercise("start-bluff"), 1)
    click(panel, "Ask me again")
    assert not verdict(panel) and not verdict(ggt.exercise("start-bluff"))
    assert "1 of 4 done" in line(ggt.course.contents(), 1)


def test_a_reworded_and_reordered_prediction_keeps_its_answer(monkeypatch):
    choose(ggt.exercise("start-bluff"), 1)
    old = shipped_exercises()["start-bluff"].fields.values["choices"]
    choices = [it | {"title": f"Was {n}"} for n, it in enumerate(old)]
    rewrite(monkeypatch, "start-bluff", title="New", choices=choices[1:] + choices[:1])
    assert text(ggt.exercise("start-bluff"), ".wrong") == "Was 1"


def test_moves_that_no_longer_replay_fall_back(monkeypatch):
    play(ggt.exercise("start-safe-card"), "place Death Kurt")
    Record("course/start-safe-card").update(table={"moves": ["place Troca"], "at": 1})
    puzzle = ggt.exercise("start-safe-card")
    assert (verdict(puzzle), puzzle.first_try) == ("", False)

    advance(ggt.exercise("first-game"), 5)
    steps = shipped_exercises()["first-game"].fields.values["steps"][:2]
    rewrite(monkeypatch, "first-game", steps=[*steps, {"moves": ["Ana: place Lanterna"]}])
    assert "3/3" in text(ggt.exercise("first-game"), ".caption")


def test_a_damaged_record_is_reported_and_worked_round():
    Record("course/start-bluff").update(table={"moves": 3})
    panel = ggt.exercise("start-bluff")
    assert "start-bluff.json" in text(panel, ".bad")
    assert "start-bluff.json" in text(ggt.course.contents(), ".bad")
    choose(panel, 0)
    assert ggt.exercise("start-bluff").first_try is True


def test_a_teachers_exercises_are_remembered_apart_from_ours_and_from_each_other():
    mine = [
        lambda: ggt.exercise("start-bluff", question="Mine"),
        lambda: ggt.exercise(QUIZ, id="start-bluff"),
        lambda: ggt.course.exam().ask("start-bluff"),
        lambda: ggt.exercise(QUIZ),
        lambda: ggt.exercise(QUIZ, question="Another"),
        lambda: ggt.exercise(QUIZ, id="../quiz"),
    ]
    for make in mine:
        assert make().first_try is None
        choose(make(), 1)
        assert verdict(make())
    assert ggt.exercise("start-bluff").first_try is None
    assert ggt.exercise(QUIZ, id="../quiz", question="Reworded").first_try is True


def test_the_front_page_shows_what_is_done_and_resets_after_asking():
    contents = ggt.course.contents()
    assert (onward(), keys(contents)) == ("01-start-here.ipynb", [])
    choose(ggt.exercise("start-bluff"), 0)
    choose(ggt.exercise(QUIZ), 0)
    finish(2)
    assert "1 of 4 done" in line(contents, 1) and "Done" in line(contents, 2)
    assert onward() == "03-your-turn.ipynb"
    click(contents, "Reset lesson 2", "Cancel")
    assert "Done" in line(contents, 2)
    click(contents, "Reset lesson 2", "Forget them")
    assert "4 min" in line(contents, 2) and "1 of 4 done" in line(contents, 1)
    click(contents, "Reset everything", "Forget them")
    assert keys(contents) == []
    assert ggt.exercise(QUIZ).first_try is None


def test_an_open_front_page_follows_the_lessons(monkeypatch):
    monkeypatch.setattr("ggt.course.contents_screen._SECONDS_BETWEEN_LOOKS", 0)

    async def in_a_kernel():
        contents = ggt.course.contents()
        choose(ggt.exercise("start-bluff"), 0)
        for _turn_of_the_loop in range(3):
            await asyncio.sleep(0)
        return contents.shown["html"]

    assert "1 of 4 done" in asyncio.run(in_a_kernel())


def test_the_lesson_on_deduction_shows_its_count_and_is_listed_with_its_progress():
    panel = ggt.exercise("suspects-extortion")
    assert "did not resist" not in text(panel)
    choose(panel, 1)
    assert "Bia did not resist an extortion" in explained(panel, "Why?")
    assert "1 of 5 done" in line(ggt.course.contents(), 17)
    finish(17)
    assert "Done" in line(ggt.course.contents(), 17)
    assert onward() == "01-start-here.ipynb"


def test_the_first_door_leads_to_what_was_touched_last():
    choose(ggt.exercise("suspects-count"), 0)
    choose(ggt.exercise("mesa-broken"), 0)
    assert onward() == "04-the-mesa.ipynb#mesa-broken"
    click(ggt.course.exam("exam-lupa"), "Duda gets it")
    assert onward() == "08-referee-exam.ipynb"


def test_a_teachers_lessons_join_the_contents_in_either_language(tmp_path, monkeypatch):
    titles = {"en/21-one": "# One", "pt/21-um": "# Um", "pt/só aqui": "# <i>Só</i>"}
    for name, title in titles.items():
        path = tmp_path / "notebooks" / f"{name}.ipynb"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({"cells": [{"cell_type": "markdown", "source": [title]}]}))
    monkeypatch.chdir(tmp_path / "notebooks" / "en")
    added = page(ggt.course.contents()).select("a:not([data-lesson])")
    assert {a.text: a["href"] for a in added} == {
        "One": "21-one.ipynb",
        "<i>Só</i>": "../pt/s%C3%B3%20aqui.ipynb",
    }
