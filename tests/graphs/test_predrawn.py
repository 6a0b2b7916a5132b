"""What is drawn ahead for the site shows and plays what the live screen does."""

import re
import subprocess
import sys

import ipywidgets as widgets
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

import ggt
from ggt.graphs.explorer_screen import INDEX, open_drawn
from ggt.hosts.running import run_cells
from ggt.hosts.site.notebook_pages import predraw
from tests.pages import click, page, text, use


def picture(screen, files):
    return files[page(screen).select_one(".picture img")["src"].removeprefix("drawn/")].decode()


@pytest.fixture(scope="module")
def kinds():
    live = ggt.graphs.whole_map(ggt.interaction_graph(), "pierces")
    return live, predraw(live, "drawn/")


def test_a_drawn_graph_is_the_live_one_but_for_the_address_of_its_picture(kinds):
    live, files = kinds
    drawn = open_drawn(files[INDEX].decode())
    assert "pierces" in page(drawn).select_one(".picture img")["alt"]
    for screen in (live, drawn):
        use(screen, "Kind of edge:", "blocks")
        click(screen, "Vest blocks Death", "The control", "Enlarge")
    assert picture(drawn, files) == live.screen.drawing.picture
    assert ">Rei de Amarelo" in picture(drawn, files)
    assert drawn.replay.table.game == live.screen.replay.table.game
    one, other = (re.sub('src="[^"]*"', "", screen.render()) for screen in (drawn, live.screen))
    assert one == other


def test_it_opens_without_the_libraries_that_drew_it(kinds):
    program = """
import sys
from ggt.graphs.explorer_screen import open_drawn
screen = open_drawn(sys.stdin.buffer.read().decode())
screen._prove(0)
assert "The control" in screen.render()
assert not {"matplotlib", "networkx", "numpy", "ipywidgets"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], input=kinds[1][INDEX], check=True)


def form(*others):
    size = widgets.Dropdown(options={"Few": 4, "Many": 6}, value=6, description="Players")

    def work():
        yield ggt.study.grid(f"With {size.value}", {"row": {"column": size.value}})
        yield "<b>a remark"

    return size, ggt.study.Form(widgets.VBox([size, *others, widgets.Output()]), work)


def test_a_form_of_lists_is_drawn_in_every_choice_and_left_as_it_was():
    size, shown = form()
    files = predraw(shown, "drawn/")
    assert size.value == 6
    drawn = open_drawn(files[INDEX].decode())
    assert text(drawn, "option[selected]") == "Many"
    assert "With 6" in picture(drawn, files)
    use(drawn, "Players", "0")
    assert "With 4" in picture(drawn, files)
    assert "row, column: 4" in page(drawn).img["alt"]
    assert "<b>a remark" in text(drawn)
    assert "proof" not in text(drawn)


def test_nothing_else_is_drawn_ahead():
    for other in (None, "text", ggt.interaction_graph(), form(widgets.Button())[1]):
        assert predraw(other, "") is None


@pytest.mark.filterwarnings("error")
def test_cells_give_their_values_and_leave_no_figure_open():
    sources = ["import matplotlib.pyplot as plt\nx = 2", "", "x += 1\nx * 2"]
    sources += ["plt.title('a')\nplt.show()", "plt.get_fignums()"]
    cells = [new_markdown_cell("Prose"), *map(new_code_cell, sources)]
    assert list(run_cells(cells)) == [None, None, 6, None, []]
