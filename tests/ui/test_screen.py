"""What every screen shares, and the widget that hosts one."""

import gc
import subprocess
import sys

import ipywidgets

import ggt
from ggt.errors import InputError
from ggt.hosts.panel import Panel
from ggt.ui.screen import Screen
from ggt.ui.table import Table
from tests.pages import click, keys, message, page, text


class Doorbell(Screen):
    def __init__(self, ring):
        super().__init__()
        self.ring = ring

    def body(self, ui):
        return ui.button("Ring", self.ring), ui.button("Knock", print)

    def still(self):
        return "a doorbell"


def twice(shown, key):
    """Click a control twice before the page has changed."""
    screen = shown.screen
    assert key in keys(screen)
    event = {"key": key, "page": screen.page}
    screen.handle(event)
    screen.handle(event)


def test_bad_input_is_a_plain_message_beside_its_control_until_the_next_click():
    errors = [InputError("no <b>such</b> card")]

    def ring():
        if errors:
            raise errors.pop()

    bell = Doorbell(ring)
    click(bell, "Ring")
    assert message(bell) == "no <b>such</b> card"
    assert page(bell).select_one(".message").find_previous_sibling().text == "Ring"
    assert not page(bell).select(".ggt-error")
    click(bell, "Ring")
    assert message(bell) == ""


def test_any_other_error_is_shown_and_logged(caplog):
    bell = Doorbell(lambda: 1 / 0)
    click(bell, "Ring")
    assert "ZeroDivisionError" in text(bell, ".ggt-error")
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


def test_a_page_that_cannot_be_drawn_says_so(caplog):
    panel = Panel(Doorbell(lambda: setattr(panel.screen, "body", None)))
    click(panel, "Ring")
    assert "ggt-error" in panel.shown["html"]
    caplog.clear()


def test_a_notebook_gets_the_widget_and_a_still():
    forms, _metadata = Panel(Doorbell(print))._repr_mimebundle_()
    assert forms["text/plain"] == "<Doorbell>"
    assert "a doorbell" in forms["text/html"]
    assert "Run all" in forms["text/html"]
    assert "application/vnd.jupyter.widget-view+json" in forms


def test_a_widget_sits_beside_stock_controls_and_shows_only_what_is_public():
    table, slider = ggt.table(ggt.new_game(seed=1)), ipywidgets.IntSlider(4, 3, 6)
    box = ipywidgets.VBox([slider, table])
    slider.observe(lambda change: table.show(ggt.new_game(change.new, 1)), "value")
    slider.value = 6
    assert "Flor" in box.children[1].shown["html"]
    assert {"game", "show", "on_change"} <= set(dir(table))
    assert not hasattr(table, "line")


def test_a_quick_second_click_counts_where_the_same_is_still_on_offer():
    game = ggt.scenario(moves=["draw", "place Blank", "draw"])
    table = ggt.table(game, at=0)
    twice(table, "forward")
    assert table.game.history() == game.history()[:2]
    mesa = ggt.table(ggt.scenario(phase="mesa", mesa=["red", "green", "blue"]))
    twice(mesa, "forward")
    assert len(mesa.game.view().opened) == 2


def test_a_quick_second_click_makes_no_decision_that_the_reader_has_not_seen():
    hands = {name: {"hand": ["Acusação"]} for name in ("Bia", "Caio")}
    game = ggt.scenario(seats={"Ana": {"characters": ["Susan"]}, **hands})
    game.play("claim Susan")
    table = ggt.table(game)
    twice(table, "pass")
    assert "Caio may react" in text(table)

    guided = ggt.exercise("first-game")
    twice(guided, "Do it for me")
    assert "2/16" in text(guided)
    click(guided, "Do it for me", "Do it for me")
    twice(guided, "forward")
    assert "5/16" in text(guided)


def test_a_replaced_table_is_freed(course):
    def alive():
        gc.collect()
        return sum(isinstance(thing, Table | ipywidgets.Widget) for thing in gc.get_objects())

    panel = ggt.play()
    before = alive()
    click(panel, *["Deal a new game"] * 50)
    assert alive() == before


EVERY_SCREEN = """
import random, re, sys, html
import ggt
from ggt.bots import sensible
from ggt.bots.play_screen import DealForm, Play
from ggt.box.chooser_screen import BoxChooser
from ggt.course.contents_screen import Contents, Doors
from ggt.course.exam_screen import Exam
from ggt.course.exercise_screens import screen_of
from ggt.course.exercises import load_exercise
from ggt.course.lesson_screens import Gallery, MesaOrder
from ggt.formats.decks import box_of
from ggt.graphs.explorer_screen import Explorer, Stop
from ggt.graphs.interactions import interactions
from ggt.rules.box import Rulings
from ggt.lab.bench import Lab
from ggt.lab.search_screens import CaseList, Reference
from ggt.ui import screen
from ggt.ui.settings import Settings
from ggt.ui.table import KeptTable, Table

lab, game = Lab(), ggt.new_game(seed=1)
names = ("first-game", "start-bluff", "mesa-defuse")
made = [
    *(lab.search, lab.editor, lab.odds, lab.readings, lab.house_rules),
    *(screen_of(load_exercise(name)) for name in names),
    *(Table(game), Reference(Settings()), Exam(), Gallery({"one": game}, 0, {})),
    KeptTable(Table(game), game, None, "one"),
    *(BoxChooser(), CaseList(Settings(), "oddity"), lab.editor.tools["Can it?"]),
    *(Contents(), Doors(), lab.editor.tools["Exercise"]),
    MesaOrder(lab.editor.game, []),
    Play(DealForm(4, "teen", False, box_of(None), sensible), 1, None),
    Explorer(interactions(box_of(None), Rulings()), Stop("ways_to_die")),
]
kinds, todo = set(), [screen.Screen]
while todo:
    kind = todo.pop()
    todo += kind.__subclasses__()
    kinds |= set() if kind.__subclasses__() else {kind}
assert kinds == set(map(type, made)), kinds
for shown in made:
    for _click in range(3):
        found = re.findall(r'<(?:button|path) [^>]*data-key="([^"]*)"', shown.render())
        for key in random.Random(1).sample(found, min(len(found), 1)):
            shown.handle({"key": html.unescape(key), "page": shown.page})
    assert "ggt-error" not in shown.render()
    assert type(shown) is Explorer or shown.holder or shown.stored_forms()
print(sorted({"ipywidgets", "IPython", "anywidget"} & set(sys.modules)))
"""


def test_every_screen_is_rendered_and_clicked_without_jupyter(course):
    assert subprocess.check_output([sys.executable, "-c", EVERY_SCREEN], text=True) == "[]\n"
