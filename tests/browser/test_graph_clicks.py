"""A real click on an edge or a cell, or the keyboard, plays a proof on the table."""

from playwright.sync_api import expect

MIDDLE = """path => {
    const point = path.getPointAtLength(path.getTotalLength() / 2);
    const {x, y} = point.matrixTransform(path.getScreenCTM());
    return [x, y];
}"""


def mark(panel, title):
    return panel.locator(".picture [data-key]", has_text=title)


def test_an_edge_a_cell_and_the_keyboard(lab):
    page = lab.run_cells(
        "import ggt\ngraph = ggt.interaction_graph()",
        "ggt.graphs.neighbourhood(graph, 'Proteção')",
        "ggt.graphs.monster_matrix(graph)",
    )
    panels = page.locator(".ggt-graph")
    arrows, matrix = panels.nth(0), panels.nth(1)

    edge = mark(arrows, "Proteção causes Vest")
    arrows.locator(".picture img").scroll_into_view_if_needed()
    page.mouse.click(*edge.evaluate(MIDDLE))
    expect(arrows.locator(".proof")).to_contain_text("Proteção causes Vest")
    expect(arrows.locator(".news")).to_contain_text("vest")
    expect(arrows.locator(".ggt-table")).to_be_in_viewport()

    arrows.get_by_label("pick one here").focus()
    page.keyboard.press("End")
    expect(arrows.locator(".proof")).to_contain_text("Waiting bomb: Piercing Death pierces")

    mark(matrix, "Leon/Lilo weakens Pacal").click()
    expect(matrix.locator(".proof")).to_contain_text("Leon/Lilo weakens Pacal")
    expect(matrix.locator(".news")).to_contain_text("Leon")
    matrix.get_by_role("button", name="The control").click()
    expect(matrix.locator(".news")).to_contain_text("takes 2 cards")
