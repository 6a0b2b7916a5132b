"""A reader walks the graph by its names, and sees a proof by its badges."""

import base64
import json
import subprocess
import sys

import ipywidgets as widgets
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

import ggt
from ggt.graphs.interactions import refused_moves
from ggt.hosts.running import run_cells
from ggt.hosts.site.drawn import drawn_screen
from ggt.hosts.site.notebook_pages import stand_in
from ggt.text.catalogue import using
from tests.pages import click, keys, message, page, text, use


@pytest.fixture(scope="module")
def graph():
    return ggt.interaction_graph()


def sides(explorer):
    return [side.text for side in page(explorer).select(".sides > div")]


def test_a_proof_shows_what_happens_with_the_thing_and_without(graph):
    explorer = ggt.graphs.neighbourhood(graph, "protecao")
    click(explorer, "Vest blocks Death")
    with_it, without = sides(explorer)
    assert "With Vest" in with_it and "dies" not in with_it and "dies" in without  # p. 22
    assert ggt.rule("vest.blocks").title in text(explorer, ".proof")
    click(explorer, "With Vest", "last")
    witness = graph.edges["Vest", "Death", "blocks"]["witness"]
    assert explorer.screen.replay.table.game == ggt.scenario(witness)
    click(explorer, "Vest blocks Rei de Amarelo")
    assert "our ruling" in text(explorer, ".proof")


def test_a_refusal_stands_beside_the_same_move_working(graph):
    explorer = ggt.graphs.road_to_capture(graph)
    click(explorer, "Terror blocks Capture")
    with_it, without = sides(explorer)
    assert "Refused: “Ana: Capture Bia" in with_it and "The teens win" in without  # p. 27


def test_the_answer_is_the_bold_group_and_the_finding_follows_the_choice(graph):
    explorer = ggt.graphs.neighbourhood(graph, "Lanterna")
    answers = {node.text for node in page(explorer).select(".bold .node")}
    assert answers == {"Noriko", "Paralysis", "Flipped lantern", "Terror"}  # pp. 21, 27, 30
    use(explorer, "Pick:", "Máscara")
    assert text(explorer, ".note") == "Nothing beats Máscara."
    noriko = ggt.graphs.monster(graph, "Noriko")
    assert "Acusação" in text(noriko, ".bold") and "immune to (15)" in text(noriko, "summary")


def test_a_name_becomes_the_centre_and_back_returns(graph):
    explorer = ggt.graphs.neighbourhood(graph, "Lanterna")
    old = explorer.screen.page
    click(explorer, "Terror", "Capture", "O Pneu")
    assert text(explorer, ".hub b") == "O Pneu"
    explorer.screen.handle({"key": "Terror blocks Lanterna", "page": old})  # a late tap
    assert not text(explorer, ".proof")
    click(explorer, "walk back", "walk back")
    assert text(explorer, ".hub b") == "Terror"
    click(explorer, "walk back")
    assert "walk back" not in keys(explorer) and "Lanterna" in text(explorer, ".hub b")


def test_a_third_thing_is_shown_on_its_edge_with_its_proof(graph):
    explorer = ggt.graphs.neighbourhood(graph, "Kit de Desarme")
    edge = "Kit de Desarme cancels Waiting bomb: Death"
    assert text(explorer, f'[data-key="{edge}"]') == "!"
    click(explorer, edge, "Unless: Gárgula")  # p. 30: the Kit is turned before it acts
    with_it, without = sides(explorer)[2:]
    assert "Gárgula" in with_it and "defuse" not in with_it and "defuse" in without


def test_a_phone_gets_a_wide_grids_rows_one_at_a_time(graph):
    explorer = ggt.graphs.ways_to_die(graph)
    first = text(explorer, ".one-row .hub")
    click(explorer, "The next row")
    assert first != text(explorer, ".one-row .hub") != ""
    assert not text(ggt.graphs.compare(graph, "Pacal", "Noriko"), ".one-row")


@pytest.mark.parametrize(
    ("view", "arguments"),
    [
        ("ways_to_die", ()),
        ("shared_cards", ()),
        ("monster_matrix", ()),
        ("monster", ("Noriko",)),
        ("whole_map", ("Blocks",)),
        ("compare", ("Gárgula", "O Pneu")),
    ],
)
def test_each_kind_of_mark_in_each_view_has_a_proof(graph, view, arguments):
    explorer = getattr(ggt.graphs, view)(graph, *arguments)
    one_of_each = {mark.kind: mark for mark in explorer.screen.picture.marks()}
    assert one_of_each and explorer.figure.artists
    for mark in one_of_each.values():
        click(explorer, title := mark.title(graph.found))
        assert text(explorer, ".proof .claim") == title and message(explorer) == ""


def test_the_still_is_a_png_whose_alt_text_is_its_reading(graph):
    bundle, metadata = ggt.graphs.road_to_capture(graph)._repr_mimebundle_()
    assert base64.b64decode(bundle["image/png"]).startswith(b"\x89PNG")
    assert "Máscara → cancels → Capture." in metadata["image/png"]["alt"]
    assert "text/html" not in bundle


def test_bad_arguments_get_a_clear_error(graph):
    with pytest.raises(ggt.InputError, match="Lanterna"):
        ggt.graphs.neighbourhood(graph, "Lantrena")
    with pytest.raises(ggt.InputError, match="no monster"):
        ggt.graphs.monster(graph, "Susan")
    with pytest.raises(ggt.InputError, match="no kind"):
        ggt.graphs.whole_map(graph, "eats")
    for wrong in ("Death", graph.copy()):
        with pytest.raises(ggt.InputError, match="interaction_graph"):
            ggt.graphs.ways_to_die(wrong)


def test_a_refused_move_is_told_in_the_readers_language():
    with using("pt"):
        graph = ggt.interaction_graph()
        witnesses = [witness for *_ends, witness in graph.edges(data="witness")]
        told = {line for text in witnesses for line in refused_moves(text, ggt.scenario(text))}
    assert any("Usar Pacal contra Bia" in line for line in told)
    assert not any(" on " in line for line in told)


def test_on_the_site_a_graph_needs_no_picture_and_no_library_that_draws(graph):
    files = {}
    about = stand_in(ggt.graphs.whole_map(graph, "pierces"), files)
    assert not files and drawn_screen(about).render() == about["first"]
    program = """
import json, sys
from ggt.hosts.site.drawn import drawn_screen
screen = drawn_screen(json.load(sys.stdin))
screen._prove(screen.picture.marks()[0])
assert "Without" in screen.render()
assert not {"matplotlib", "networkx", "numpy", "ipywidgets"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], input=json.dumps(about).encode(), check=True)


def form(*others):
    size = widgets.Dropdown(options={"Few": 4, "Many": 6}, value=6, description="Players")

    def work():
        yield ggt.study.grid(f"With {size.value}", {"row": {"column": size.value}})
        yield "<b>a remark"

    return size, ggt.study.Form(widgets.VBox([size, *others, widgets.Output()]), work)


def test_a_form_of_lists_is_drawn_in_every_choice_and_left_as_it_was():
    (size, shown), files = form(), {}
    drawn = drawn_screen(json.loads(json.dumps(stand_in(shown, files))))
    assert size.value == 6 and shown.figure is shown.chart.figure
    assert text(drawn, "option[selected]") == "Many"
    use(drawn, "Players", "0")
    assert b"With 4" in files[page(drawn).img["src"]]
    assert "row, column: 4" in page(drawn).img["alt"] and "<b>a remark" in text(drawn)
    for other in (None, "text", form(widgets.Button())[1]):
        assert stand_in(other, {}) is None


@pytest.mark.filterwarnings("error")
def test_cells_give_their_values_and_leave_no_figure_open():
    sources = ["import matplotlib.pyplot as plt\nx = 2", "", "x += 1\nx * 2"]
    sources += ["plt.title('a')\nplt.show()", "plt.get_fignums()"]
    cells = [new_markdown_cell("Prose"), *map(new_code_cell, sources)]
    assert list(run_cells(cells)) == [None, None, 6, None, []]
