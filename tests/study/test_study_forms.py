"""Stock controls over a chart: what is shown, what is stored, and what a failure says."""

import ipywidgets as widgets
import pytest

import ggt
from ggt import study
from ggt.data import DATA
from ggt.hosts.kernels import WIDGET_VIEW


@pytest.fixture
def box():
    return widgets.VBox([widgets.IntText(4), widgets.Button(), widgets.Output()])


def test_a_form_follows_its_controls_and_stores_its_chart(box):
    players, button, output = box.children

    def work():
        assert button.disabled
        yield ggt.new_game(players.value).players[-1] + " <b>"
        yield study.grid("Seats", {"all": {"n": players.value}})

    form = study.Form(box, work)
    button.on_click(form.update)
    players.value = 3
    button.click()
    words, chart = (shown["data"] for shown in output.outputs)
    assert "Caio &lt;b&gt;" in words["text/html"]
    assert "all, n: 3" in chart["text/plain"]
    stored, _metadata = form._repr_mimebundle_()
    assert set(stored) == {WIDGET_VIEW, "image/png", "text/plain"}
    assert stored["image/png"] == chart["image/png"]

    players.value = 9
    button.click()
    [error] = output.outputs
    assert 'role="alert"' in error["data"]["text/html"]
    assert "ggt-error" not in error["data"]["text/html"]
    assert not button.disabled


def test_a_fault_is_shown_and_not_swallowed(box, caplog):
    form = study.Form(box, lambda: [1 / 0])
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
    assert "ZeroDivisionError" in repr(form)
    assert "ggt-error" in box.children[-1].outputs[0]["data"]["text/html"]


def test_an_upload_is_read_as_a_deck():
    content = memoryview((DATA / "deck.csv").read_bytes())
    assert study.uploaded_deck({"name": "mine.csv", "content": content}).name == "mine.csv"
    assert study.uploaded_deck(None) is None
