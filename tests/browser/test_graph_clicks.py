"""A graph is walked and proved by real clicks, and a phone can read every view."""

import pytest
from playwright.sync_api import expect

import ggt
from ggt.graphs.explorer_screen import VIEWS, Explorer, Stop
from ggt.text.catalogue import LANGUAGES, using
from ggt.ui.screen import front_end

TOO_SMALL_OR_WIDE = """() => [...document.querySelectorAll(".ggt-graph *")].filter(node => {
  const box = node.getBoundingClientRect();
  const words = [...node.childNodes].some(child => child.nodeType === 3 && child.data.trim());
  const small = words && parseFloat(getComputedStyle(node).fontSize) < 11;
  return box.width && (box.right > innerWidth || small);
}).map(node => node.textContent)"""


def test_a_badge_a_cell_a_name_and_back(lab):
    page = lab.run_cells(
        "import ggt\ngraph = ggt.interaction_graph()",
        "ggt.graphs.neighbourhood(graph, 'Proteção')",
        "ggt.graphs.monster_matrix(graph)",
    )
    star, matrix = page.locator(".ggt-graph").all()
    star.get_by_role("button", name="Proteção causes Vest").click()
    expect(star.locator(".sides")).to_be_in_viewport()
    star.get_by_role("button", name="Noriko", exact=True).click()
    expect(star.locator(".hub")).to_contain_text("Noriko")
    star.get_by_role("button", name="Back").click()
    expect(star.locator(".hub").first).to_contain_text("Proteção")

    matrix.get_by_role("button", name="Leon/Lilo weakens Pacal").click()
    expect(matrix.locator(".sides > div").last).to_contain_text("takes 2 cards")  # p. 31


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_view_fits_a_phone_in_letters_that_can_be_read(browser, code):
    page = browser.new_page(viewport={"width": 360, "height": 640})
    with using(code):
        found = ggt.interaction_graph().found
        for view, (_make, menus) in VIEWS.items():
            screen = Explorer(found, Stop(view, tuple([*it(found)][-1] for it in menus.values())))
            screen._prove(screen.picture.marks()[0])
            html = screen.render().replace("<details", "<details open")
            box = '<div class="ggt ggt-screen" style="width:336px">'
            page.set_content(f"<style>{front_end()[1]}</style>{box}{html}")
            assert page.evaluate(TOO_SMALL_OR_WIDE) == [], view
