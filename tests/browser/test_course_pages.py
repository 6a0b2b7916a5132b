"""The nine lessons, clicked through as a reader would."""

import re

import nbformat
import pytest
from playwright.sync_api import expect
from table_driver import TableDriver

import ggt
from ggt.course.exercises import Prediction, Puzzle, load_exercise
from tests.short_games import short_game


def exercise_on(page, name):
    return page.locator(f'[data-exercise="{name}"]')


def win_the_guided_game(page):
    """Click the reader's moves on the table, and have the coach play the others'."""
    guided, panel = load_exercise("first-game"), exercise_on(page, "first-game")
    table, game = TableDriver(panel), guided.game
    for number, step in enumerate(guided.steps, 1):
        expect(panel).to_contain_text(f"{number}/{len(guided.steps)}")
        if step.mine:
            table.play(game.copy(), guided.next_move(game))
        else:
            table.click("forward")
        game = step.after
    expect(panel.locator(".is-good")).to_be_visible()
    return table


def answer(page, name):
    """Fall for a prediction's tempting answer, or solve a puzzle."""
    loaded, panel = load_exercise(name), exercise_on(page, name)
    if isinstance(loaded, Prediction):
        tempting = next(choice for choice in loaded.choices if choice.explanation)
        TableDriver(panel).click(tempting.title)
        expect(panel.locator(".is-bad")).to_contain_text(tempting.explanation)
        expect(panel.locator(".ggt-table")).to_be_visible()
    elif isinstance(loaded, Puzzle):
        solution = loaded.fields.texts("solution")
        for done, move in enumerate(solution):
            TableDriver(panel).play(loaded.attempt(solution[:done]), move)
        expect(panel.locator(".is-good")).to_contain_text(loaded.answer)


def answer_all(page):
    cells = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
    code = "\n".join(cell["source"] for cell in cells)
    names = re.findall(r'(?:exercise|ask)\("([\w-]+)"\)', code)
    assert len(names) >= 2
    for name in names:
        answer(page, name)


def step_each_table(page, tables):
    """Change the position on each table that is no exercise's. A gallery shows its last game."""
    screens = page.locator(".ggt-screen:has(.ggt-table):not(:has(.ggt-exercise))")
    expect(screens).to_have_count(tables)
    for screen in screens.all():
        table, labels = (
            TableDriver(screen),
            screen.locator(".ggt-gallery > :is(.row, .ggt-cast) button"),
        )
        if labels.count():
            table.repainted(labels.last.click)
        table.click("forward" if table.find("forward").is_enabled() else "pile")
        expect(table.find("back")).to_be_enabled()


def test_lesson_1_is_played_from_the_guided_game_to_the_end_of_a_real_deal(lab):
    seed, line = short_game("monsters")
    notebook = nbformat.read(lab.server.folder / "notebooks/en/01-start-here.ipynb", 4)
    (deal,) = [cell for cell in notebook.cells if "new_game(players=4)" in cell.source]
    deal.source = deal.source.replace("players=4", f"players=4, seed={seed}")
    page = lab.run(lab.add(notebook))
    expect(win_the_guided_game(page).now).to_contain_text("The teens win!")
    answer_all(page)

    game, table = ggt.new_game(players=4, seed=seed), TableDriver(page, -1)
    table.click(*["forward"] * (len(game.stages) + 1))
    for move in line:
        table.play(game, move)
    expect(table.now).to_contain_text("The monster side wins!")


def test_the_guided_game_in_portuguese(lab):
    page = lab.run("pt/01")
    win_the_guided_game(page)
    expect(exercise_on(page, "first-game")).to_contain_text("Você venceu!")


def test_the_guided_game_in_the_app_and_a_link_onward(app):
    page = app.run("en/01")
    expect(page.get_by_text("ggt.exercise")).to_have_count(0)
    expect(page.get_by_text("in the toolbar")).to_be_hidden()
    win_the_guided_game(page)
    app.check()
    page.get_by_role("link", name="Contents").first.click()
    expect(page.locator("[data-lesson='1']")).to_contain_text("1 of 4 done")
    page.get_by_role("link", name="2. Setup").click()
    expect(page.locator(".ggt-gallery")).to_contain_text("5 players")


@pytest.mark.parametrize(("number", "tables"), [(3, 1), (5, 1), (6, 0), (7, 3)])
def test_a_lesson_is_clicked_through(lab, number, tables):
    page = lab.run(f"en/{number:02}")
    answer_all(page)
    step_each_table(page, tables)


def test_lesson_2_deals_for_the_number_that_is_clicked(lab):
    page = lab.run("en/02")
    picker = page.locator(".ggt-gallery")
    table = TableDriver(picker)
    table.repainted(picker.get_by_role("button", name="5 players").click)
    table.click("forward", "forward", "forward", "forward")
    expect(table.now).to_contain_text("3 clues")  # one of each colour, p. 18
    answer_all(page)


def test_lesson_4_has_different_teens_die(lab):
    page = lab.run("en/04")
    arranger = page.locator(".ggt-mesa-order")
    toll = arranger.locator(".toll")
    expect(toll).to_have_text("Dead: Kurt and Susan.")
    arranger.get_by_role("button", name="Open earlier").nth(1).click()
    expect(toll).to_have_text("Dead: Kurt.")
    arranger.get_by_role("button", name="Turn it").first.click()
    expect(toll).to_have_text("Dead: Victor and Kurt.")
    answer_all(page)
    step_each_table(page, 1)


def test_the_exam_keeps_score_and_links_back(lab):
    page = lab.run("en/08")
    for _question in range(12):
        exercise = page.locator(".ggt-exam .ggt-exercise")
        answer(page, exercise.get_attribute("data-exercise"))
        TableDriver(page.locator(".ggt-exam")).click("Go on")
    expect(page.locator(".ggt-result")).to_contain_text("Score: 0 of 12.")
    page.get_by_role("link", name="Ticking bombs").click()
    expect(page.get_by_role("heading", name="Ticking bombs")).to_be_in_viewport()


def test_lesson_9_runs_the_readers_own_exercises(lab):
    page = lab.run("en/09")
    find, predict = page.locator(".ggt-exercise").all()
    predict.get_by_role("button", name="He dies").click()
    expect(predict.locator(".is-good")).to_contain_text("The vest takes one hit")
    TableDriver(find).click("hand:0:0", "seat:2", "hand:0:0", "mesa")  # the unlisted solution
    expect(find.locator(".is-good")).to_be_visible()
