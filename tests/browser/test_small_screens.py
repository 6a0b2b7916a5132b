"""Every screen can be read, touched and used without sight, from a small phone up."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from driving import Lab, Server
from playwright.sync_api import expect
from table_driver import TableDriver, faults_of

import ggt
from ggt.course.exercises import shipped_exercises
from tests.pages import still

PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1366, "height": 768}
CROWD = """
import ggt
ggt.set_language("pt")
names = ["<b>Ação</b> & $x$", "W" * 40, *(f"Maria Eduarda Albuquerque {n}" for n in "ABCD")]
cards = [str(card) for card in dict.fromkeys(ggt.new_game(seed=1).deck) if "Death" not in str(card)]
cards += ["Bomb 2 Death Investigator piercing / Acusação", "Death right / Ameaça"] * 15
seats = {name: {"hand": cards[5 * n : 5 * n + 5]} for n, name in enumerate(names)}
seats[names[0]] |= {"characters": ["Susan vest", "Victor"], "lantern": "spent"}
seats[names[1]]["characters"] = ["Loira do Banheiro revealed", "Kurt dead"]
seats[names[2]] |= {"characters": ["Kimmy until 2", "Violet"], "claims": ["Sam"]}
crowd = ggt.scenario(
    players=names, seats=seats, mesa=cards[-6:], bombs=cards[-2:-1] * 2, terror={"prey": names[0]}
)
bench = ggt.lab.Bench(crowd)
"""
SCREENS = [
    *("ggt.table(crowd)", "ggt.table(crowd, 0)", "bench.editor", "bench.search"),
    *("bench.odds", "bench.readings", "bench.house_rules"),
    *("ggt.exercise('exam-vest')", "ggt.exercise('mesa-defuse')", "ggt.course.exam()"),
    "ggt.course.pick({'Seis': ggt.new_game(6, 1)}, at=0)",
    "ggt.course.arrange(ggt.scenario(phase='mesa', mesa=cards[-3:]))",
    "ggt.play(6, seed=1)",
]
#: What to click on each of the first screens, in order.
CLICKS = [
    ["claim", "cancel", "hand:0:0"],
    ["seat:1", "close", "pile", "hand:1:0"],
    ["seat:0", "character:1:0", "bomb", "bomb:0"],
    ["O monstro pode morrer?"],
    ["outcome 0"],
]


def audit(page):
    """The faults of every screen, as it opens and after each of its clicks."""
    screens = page.locator(".ggt-screen")
    expect(screens).to_have_count(len(SCREENS))
    page.locator(".ggt-odds summary").first.click()
    faults = []
    for number, screen in enumerate(screens.all()):
        faults += faults_of(screen)
        for key in CLICKS[number] if number < len(CLICKS) else ():
            before = screen.get_attribute("data-page")
            screen.locator(f'[data-key="{key}"]').first.click()
            expect(screen).not_to_have_attribute("data-page", before)
            faults += faults_of(screen)
    found = Axe().run(page, context=".ggt-screen").response["violations"]
    serious = [it for it in found if it["impact"] in ("serious", "critical")]
    return faults + [f"{it['id']}: {node['html'][:200]}" for it in serious for node in it["nodes"]]


def test_on_a_small_phone_in_the_app(app):
    app.page.set_viewport_size(PHONE)
    assert audit(app.run_cells(CROWD, *SCREENS)) == []


def test_in_jupyterlab_with_the_dark_theme(browser, tmp_path):
    with Server(tmp_path, dark=True) as server:
        lab = Lab(browser, server)
        try:
            assert audit(lab.run_cells(CROWD, *SCREENS)) == []
            lab.check()
        finally:
            lab.close()


def test_the_audit_finds_each_kind_of_fault(app):
    screen = app.run_cells("import ggt\nggt.table(ggt.new_game(3, 1))").locator(".ggt-screen")
    spoilt = ".dock p { font-size: 9px !important; width: 2em } .icon { zoom: 0.5 }"
    app.page.add_style_tag(content=spoilt + " .bar { width: 200vw } .name b { width: 1em }")
    kinds = {fault.partition(":")[0] for fault in faults_of(screen)}
    assert kinds >= {"tiny", "broken", "small", "spills", "cut off"}


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_coach_lights_one_thing_on_a_table_that_keeps_its_place(app, size):
    app.page.set_viewport_size(size)
    page = app.run_cells("import ggt\nggt.set_language('pt')\nggt.exercise('first-game')")
    table, coach = TableDriver(page), page.locator(".caption")
    table.root.evaluate("(table) => table.scrollIntoView()")
    place, lit = table.root.bounding_box(), table.root.locator(".lit, .move")
    while "Você venceu!" not in coach.text_content():
        expect(lit).to_have_count(1)
        assert faults_of(table.screen) == []
        table.repainted(lit.click)
        assert table.root.bounding_box() == place
    expect(table.root).to_be_in_viewport(ratio=1)


@pytest.mark.long
def test_every_exercise_fits_a_phone_and_so_does_its_still(app):
    app.page.set_viewport_size(PHONE)
    cells = [f"ggt.exercise({name!r})" for name in shipped_exercises()]
    page = app.run_cells("import ggt\nggt.set_language('pt')", *cells)
    screens = page.locator(".ggt-screen")
    expect(screens).to_have_count(len(cells))
    faults = []
    for screen in screens.all():
        faults += faults_of(screen)
        if (choices := screen.locator(".choice")).count():
            TableDriver(screen).repainted(lambda: choices.first.dispatch_event("click"))
            faults += faults_of(screen)
    assert faults == []
    height = page.locator(".ggt-table").first.bounding_box()["height"]
    assert f"height:{height:.0f}px" in still(ggt.exercise("monster-double"))
