"""Steps are told in beats, and bots play by themselves, on a phone's screen."""

import pytest
from playwright.sync_api import expect
from table_driver import TableDriver, faults_of

import ggt
from ggt.bots import players
from ggt.text.catalogue import using
from tests.short_games import play_on
from tests.table_clicks import keys_for

PHONE = {"width": 360, "height": 640}
#: The words of each beat that was wholly on the screen, with a picture.
WATCH = """() => {
  window.told = [];
  new MutationObserver(() => {
    const beat = document.querySelector(".beat.large:has(.picture i)");
    const box = beat?.getBoundingClientRect();
    const seen = box && box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
    if (seen) told.push(beat.textContent);
  }).observe(document.querySelector(".ggt-screen"), { childList: true, subtree: true });
}"""
#: Bots play only while their table is on the screen, so this keeps it off until the test is ready.
FAR_DOWN = """
import ggt.ui.dock, IPython
ggt.ui.dock._PACES["Pace: normal"] = 0.02
IPython.display.HTML("<div style='height:200vh'></div>")
"""
SEED = 1
BOMB = """
phase = "mesa"
mesa = ["Telefone"]
bombs = [{card = "Bomb 2 Death Kurt", hourglasses = 1}]
seats.Bia.characters = ["Kurt", "Sam dead"]
"""


@pytest.mark.long
def test_each_death_reveal_and_win_of_a_game_of_six_is_seen_and_each_decision_fits(app):
    app.page.set_viewport_size(PHONE)
    page = app.run_cells(FAR_DOWN, f"ggt.set_language('pt')\nggt.play(6, seed={SEED})")
    table, game = TableDriver(page), players.deal_match(6, "teen", "Ana", seed=SEED)
    seat = game.seating.seat
    page.evaluate(WATCH)
    table.root.evaluate("(table) => table.scrollIntoView()")
    while True:
        play_on(game, seat)
        page.wait_for_function(
            "!document.querySelector('[data-auto], [data-blocking], [data-settling]')"
        )
        assert faults_of(table.screen) == []
        if game.over:
            break
        move = ggt.bots.sensible(game.view(seat))
        for key in keys_for(game, move, referee=False):
            before = table.screen.get_attribute("data-page")
            table.find(key).click()
            expect(table.screen).not_to_have_attribute("data-page", before)
        game.play(move)
    kinds = ("died", "revealed", "unmasked", "captured", "won")
    with using("pt"):
        wanted = {str(event) for event in game.log.for_seat(seat) if event.kind in kinds}
    assert {event.kind for event in game.log} >= set(kinds)
    assert wanted <= set(page.evaluate("told"))


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_tap_skips_the_beats_and_leaves_the_weightiest_in_sight(app, motion):
    app.page.set_viewport_size(PHONE)
    app.page.emulate_media(reduced_motion=motion)
    page = app.run_cells(f"import ggt\nggt.table(ggt.scenario({BOMB!r}))")
    table = TableDriver(page)
    table.find("forward").click()
    expect(page.locator(".beat.opened")).to_contain_text("Telefone")
    expect(table.root.locator(".heard")).to_contain_text("goes off! ")
    if motion == "reduce":
        expect(page.locator(".beat.died")).to_be_visible()
        assert page.evaluate("document.getAnimations().length") == 0
    page.evaluate("document.querySelector('.stage')?.click()")
    expect(table.now.locator(".said").first).to_contain_text("Bia's Kurt dies.")
    table.click("story")
    expect(page.locator(".underneath").get_by_text("Round 2", exact=True)).to_be_in_viewport()
    table.repainted(page.get_by_role("button", name="Back to the table").click)
    expect(table.root).to_be_in_viewport(ratio=1)
