import ipywidgets

from ggt.errors import InputError
from ggt.widgets.base import Panel


class Doorbell(Panel):
    def __init__(self, callback):
        super().__init__()
        self.button = ipywidgets.Button()
        self.button.on_click(self.guard(callback))
        self.children = [self.button]

    def still(self):
        return "<p>a doorbell</p>"


def test_bad_input_is_a_plain_message_until_the_next_click():
    errors = [InputError("no <b>such</b> card")]

    def ring(button):
        if errors:
            raise errors.pop()

    bell = Doorbell(ring)
    bell.button.click()
    assert "no &lt;b&gt;such&lt;/b&gt; card" in bell.children[-1].value
    assert "ggt-error" not in bell.message
    bell.button.click()
    assert bell.message == ""


def test_any_other_error_is_shown_and_logged(caplog):
    bell = Doorbell(lambda button: 1 / 0)
    bell.button.click()
    assert 'class="ggt-error"' in bell.message
    assert "ZeroDivisionError" in bell.message
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


def test_a_notebook_gets_the_widget_and_a_still():
    forms = Doorbell(print)._repr_mimebundle_()
    assert forms["text/plain"] == "<Doorbell>"
    assert "a doorbell" in forms["text/html"]
    assert "Run all" in forms["text/html"]
    assert "application/vnd.jupyter.widget-view+json" in forms
