"""The table in a real browser."""

import re

from playwright.sync_api import expect
from table_driver import TableDriver

import ggt

ODD_NAME = "<b>Ação</b> & $x$"
POSITION = """
seats.Ana = { characters = ["Kimmy", "Kurt"], hand = ["Lanterna", "red", "red", "joker"] }
seats.Bia = { characters = ["Susan"], hand = ["Ameaça"] }
seats.Caio.characters = ["Pacal revealed"]
"""
TABLE = f"import ggt\nggt.table(ggt.scenario({POSITION!r}))"
MESA = """ggt.table(ggt.scenario(phase="mesa", mesa=["red", "green", "blue", "joker", "red"]))"""
CROWD = f"""
import ggt
ggt.set_language("pt")
names = [{ODD_NAME!r}, "W" * 40, *(f"Maria Eduarda Albuquerque Vasconcelos {{n}}" for n in "ABCD")]
cards = [str(card) for card in dict.fromkeys(ggt.new_game(seed=1).deck) if "Death" not in str(card)]
cards += ["Bomb 2 Death Investigator piercing / Acusação", "Death right / Ameaça"] * 15
seats = {{name: {{"hand": cards[5 * n : 5 * n + 5]}} for n, name in enumerate(names)}}
seats[names[0]]["characters"] = ["Susan", "Victor"]
seats[names[1]]["characters"] = ["Homem das Sebes revealed", "Kurt"]
seats[names[2]]["characters"] = ["Kimmy", "Violet"]
ggt.table(ggt.scenario(players=names, seats=seats))
"""

# Whatever needs scrolling, or is cut, or lies over the edge of its card.
FIND_OVERFLOW = """root => {
  const faults = [];
  const window = document.querySelector('.jp-WindowedPanel-outer').getBoundingClientRect();
  const whole = root.getBoundingClientRect();
  if (whole.height > window.height || whole.right > window.right) faults.push('the table');
  const boxes = '.ggt-bar, .ggt-side, .ggt-prompt, .ggt-note, .ggt-travel button, .ggt-side button';
  for (const box of root.querySelectorAll(boxes)) {
    if (box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1)
      faults.push(box.textContent);
  }
  const story = root.querySelector('.ggt-story').getBoundingClientRect();
  if (root.querySelector('.ggt-now').getBoundingClientRect().bottom > story.bottom)
    faults.push('the last step');
  for (const text of root.querySelectorAll('g[transform] > text, .ggt-spot > text')) {
    const card = text.parentNode.querySelector('rect, circle').getBBox(), line = text.getBBox();
    if (line.x < card.x - 1 || line.x + line.width > card.x + card.width + 1)
      faults.push(text.textContent);
  }
  return faults;
}"""


def test_clicks_and_keys_on_two_tables(lab):
    page = lab.run_cells(TABLE, TABLE)
    table, other = TableDriver(page), TableDriver(page, 1)
    game = ggt.scenario(POSITION)
    table.play(game, "play Lanterna on Bia")
    expect(table.now).to_contain_text("Bia is paralysed.")
    table.now.get_by_text("Bia is paralysed.").click()
    expect(table.now.locator("details[open] p")).to_contain_text("(p")
    table.click("pile")
    expect(table.note).to_contain_text(ggt.rule("turn.actions").text)
    table.play(game, "claim Susan")
    expect(table.prompt).to_contain_text("Bia may react")
    table.play(game, "pass")
    table.play(game, "capture Caio")
    expect(table.now).to_contain_text("The teens win!")
    expect(other.root).to_have_attribute("data-picture", "1")

    def press(key):
        other.repainted(lambda: page.keyboard.press(key))

    other.find("see 3").focus()
    for lit in ("character:0:0", "character:0:1", "pile", "hand:0:0"):
        page.keyboard.press("Tab")
        expect(other.find(lit)).to_be_focused()
    press("Enter")
    expect(other.find("mesa")).to_have_class("ggt-spot ggt-lit")
    press("Escape")
    expect(other.find("mesa")).to_have_class("ggt-spot ggt-plain")
    page.keyboard.press("ArrowUp")
    expect(other.find("mesa")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    press(" ")
    expect(other.now).to_contain_text("Ana draws")
    press("ArrowLeft")
    expect(other.now).to_contain_text("It is Ana's turn.")
    press("ArrowRight")
    expect(other.now).to_contain_text("Ana draws")
    expect(table.now).to_contain_text("The teens win!")

    table.click("restart", "pile")
    table.repainted(lambda: page.keyboard.press("ArrowLeft"))  # a click leaves the keys here
    expect(table.now).to_contain_text("It is Ana's turn.")
    emblems = table.root.locator("defs > *").count()
    table.click("see 2")
    assert "Kimmy" not in table.root.inner_html()
    assert table.root.locator("defs > *").count() < emblems


def test_a_table_that_was_mended_click_by_click_is_like_a_fresh_one(lab):
    page = lab.run_cells(TABLE, TABLE)
    used, fresh = TableDriver(page), TableDriver(page, 1)
    used.click("pile", "hand:1:0", "cancel", "see 2", "see referee", "restart", "pile")
    fresh.click("pile")
    one, other = (re.sub(r"ggt\w{1,6}-", "", it.root.inner_html()) for it in (used, fresh))
    assert "Lanterna" in one
    assert one == other


def test_double_clicks_stale_clicks_and_errors(lab):
    failing = "table = ggt.table(ggt.scenario())\ntable.on_change(lambda game: 1 / 0)\ntable"
    page = lab.run_cells("import ggt", MESA, failing)
    table = TableDriver(page)

    def expect_opened(count):
        table.click("pile")  # answered only after every click before it
        expect(table.root.locator('[data-spot^="opened"]')).to_have_count(count)

    # A slow double click, whose second half lands on the next picture.
    table.find("open").hover()
    table.repainted(lambda: (page.mouse.down(), page.mouse.up()))
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect_opened(1)
    table.repainted(table.find("open").dblclick)
    expect_opened(2)
    table.repainted(lambda: table.find("open").evaluate("node => { node.click(); node.click() }"))
    expect_opened(3)

    TableDriver(page, 1).click("pile")
    expect(page.locator(".ggt-error")).to_contain_text("ZeroDivisionError")
    assert any("ZeroDivisionError" in problem for problem in lab.take_problems())
    lab.leave()


def test_six_players_with_long_names_fit_the_screen_in_portuguese(lab):
    table = TableDriver(lab.run_cells(CROWD))
    expect(table.now).to_contain_text(ODD_NAME)
    expect(table.find("seat:0").locator("text").first).to_have_text(ODD_NAME)
    for key in ("hand:0:0", "cancel", "claim", "cancel", "pile", "hand:1:0", "discard", "card:4:0"):
        table.click(key)
        assert table.root.evaluate(FIND_OVERFLOW) == [], key


def test_the_app_plays_too(app):
    table = TableDriver(app.run_cells(TABLE))
    table.play(ggt.scenario(POSITION), "capture Caio")
    expect(table.now).to_contain_text("The teens win!")
    assert table.root.bounding_box()["height"] < 768
