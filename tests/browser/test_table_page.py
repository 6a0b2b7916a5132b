"""The table in a real browser."""

from playwright.sync_api import expect
from table_driver import TableDriver

import ggt
from ggt.bots.players import deal_match
from tests.short_games import play_on

POSITION = """
seats.Ana = { characters = ["Kimmy", "Kurt"], hand = ["Lanterna", "red", "red", "joker"] }
seats.Bia = { characters = ["Susan"], hand = ["Ameaça"] }
seats.Caio.characters = ["Pacal revealed"]
"""
TABLE = f"import ggt\nggt.table(ggt.scenario({POSITION!r}))"
MESA = """ggt.table(ggt.scenario(phase="mesa", mesa=["red", "green", "blue", "joker", "red"]))"""


def test_clicks_and_keys_on_two_tables(lab):
    page = lab.run_cells(TABLE, TABLE)
    table, other = TableDriver(page), TableDriver(page, 1)
    game = ggt.scenario(POSITION)
    table.play(game, "play Lanterna on Bia")
    expect(table.now).to_contain_text("Bia is paralysed.")
    table.now.get_by_text("Bia is paralysed.").click()
    expect(table.note).to_contain_text(ggt.rule("card.lanterna").title)
    table.click("close")
    table.click("pile")
    expect(table.note).to_contain_text(ggt.rule("turn.actions").text)
    table.click("close")
    table.play(game, "claim Susan")
    expect(table.prompt).to_contain_text("Bia may react")
    table.play(game, "pass")
    table.play(game, "capture Caio")
    expect(table.now).to_contain_text("The teens win!")
    expect(other.screen).to_have_attribute("data-page", "1")

    def press(key):
        other.repainted(lambda: page.keyboard.press(key))

    other.root.focus()
    for lit in ("character:0:0", "character:0:1", "pile", "hand:0:0"):
        page.keyboard.press("Tab")
        expect(other.find(lit)).to_be_focused()
    press("Enter")
    expect(other.find("mesa")).to_contain_class("lit")
    press("Escape")
    expect(other.find("mesa")).not_to_contain_class("lit")
    page.keyboard.press("ArrowUp")
    expect(other.find("mesa")).to_be_focused()
    other.find("pile").focus()
    press(" ")
    expect(other.now).to_contain_text("Ana draws")
    press("ArrowLeft")
    expect(other.now).to_contain_text("It is Ana's turn.")
    press("ArrowRight")
    expect(other.now).to_contain_text("Ana draws")
    expect(table.now).to_contain_text("The teens win!")

    table.click("restart", "Restart, and lose them", "pile")
    table.repainted(lambda: page.keyboard.press("ArrowLeft"))  # a click leaves the keys here
    expect(table.now).to_contain_text("It is Ana's turn.")
    table.see_as("Caio")
    assert "kimmy" not in table.root.inner_html().lower()


def test_a_table_that_was_mended_click_by_click_is_like_a_fresh_one(lab):
    page = lab.run_cells(TABLE, TABLE)
    used, fresh = TableDriver(page), TableDriver(page, 1)
    used.click("pile", "hand:1:0", "cancel")
    used.see_as("Caio")
    used.see_as("Referee")
    used.click("restart", "Restart, and lose them", "pile")
    fresh.click("pile")
    one, other = (it.root.element_handle() for it in (used, fresh))
    assert "Lanterna" in one.inner_html()
    assert one.evaluate("(one, other) => one.isEqualNode(other)", other)


def slow_double_click(table, control):
    """The second half lands on the page that answers the first."""
    mouse = table.root.page.mouse
    control.hover()
    table.repainted(lambda: (mouse.down(), mouse.up()))
    mouse.down(click_count=2)
    mouse.up(click_count=2)


def test_a_double_click_repeats_a_step_but_makes_no_unseen_decision(lab):
    steps = "ggt.table(ggt.scenario(moves=['draw', 'place Blank'] * 3), at=0)"
    page = lab.run_cells("import ggt", steps, "ggt.exercise('first-game')", "ggt.play(seed=3)")
    steps, guided, match = (TableDriver(page, index) for index in range(3))
    placed = steps.root.locator(".tiles .back")
    steps.find("forward").dblclick()
    expect(placed).to_have_count(1)
    slow_double_click(steps, steps.find("forward"))
    expect(placed).to_have_count(2)
    steps.find("back").dblclick()
    expect(placed).to_have_count(1)

    guided.click(*["Do it for me"] * 3)
    slow_double_click(guided, guided.find("forward"))
    guided.click("seat:1")  # answered only after every click before it
    expect(guided.root.locator(".caption")).to_contain_text("5/16")

    match.hurry()
    game = deal_match(4, "teen", "Ana", seed=3)
    play_on(game, game.seating.seat)
    match.play(game, ggt.bots.sensible(game.view(game.to_move)))  # a choice that could be lost
    match.hurry()
    slow_double_click(match, page.get_by_role("button", name="Deal a new game"))
    match.click("seat:1")
    expect(page.get_by_text("Lose the unsaved game?")).to_be_visible()


def test_a_callbacks_error_is_shown(lab):
    failing = "table = ggt.table(ggt.scenario())\ntable.on_change(lambda game: 1 / 0)\ntable"
    page = lab.run_cells("import ggt", failing)
    TableDriver(page).click("pile")
    expect(page.locator(".ggt-error")).to_contain_text("ZeroDivisionError")
    assert any("ZeroDivisionError" in problem for problem in lab.take_problems())
    lab.leave()


NOTE_MOTION = """() => {
  const animate = Element.prototype.animate;
  window.moved = [];
  Element.prototype.animate = function (frames, options) {
    moved.push([this.dataset.face, frames.transform[0].split("(")[0]]);
    return animate.call(this, frames, options);
  };
}"""


def test_a_card_is_seen_to_move_or_turn_unless_the_reader_prefers_not(app):
    page = app.run_cells("import ggt\nggt.table(ggt.scenario(pile=['red'], turn='Duda'), 'Duda')")
    table = TableDriver(page)
    page.evaluate(NOTE_MOTION)
    table.click("pile")
    assert page.evaluate("moved.splice(0)") == [["red", "translate"]]
    table.click("hand:0:0")
    assert page.evaluate("moved.splice(0)") == []
    table.click("mesa")
    assert page.evaluate("moved.splice(0)") == [["", "translate"]]
    page.emulate_media(reduced_motion="reduce")
    table.click("back")
    assert page.evaluate("moved") == []

    page.emulate_media(reduced_motion="no-preference")
    page = app.run_cells("import ggt", MESA[:-1] + ", 'Ana')")
    page.evaluate(NOTE_MOTION)
    TableDriver(page).find("mesa").click()
    card = page.locator(".beat.opened .card")
    expect(card).to_contain_text("Red clue")
    expect(card).to_have_css("animation-name", "ggt-turn")


def test_a_table_works_in_a_box_beside_a_stock_control(lab):
    page = lab.run_cells(
        "import ggt, ipywidgets\n"
        "table, button = ggt.table(ggt.new_game(3, 1)), ipywidgets.Button(description='Six')\n"
        "button.on_click(lambda _: table.show(ggt.new_game(6, 1)))\n"
        "ipywidgets.VBox([button, table])"
    )
    table = TableDriver(page)
    table.repainted(page.get_by_role("button", name="Six").click)
    table.click("seat:5")
    expect(table.note).to_contain_text("Flor")


def test_the_app_plays_too(app):
    table = TableDriver(app.run_cells(TABLE))
    table.play(ggt.scenario(POSITION), "capture Caio")
    expect(table.now).to_contain_text("The teens win!")
    assert table.root.bounding_box()["height"] < 768
