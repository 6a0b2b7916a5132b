"""What a cell ended with, drawn ahead in every choice that its lists offer."""

from htpy import div, p

from ggt.draw.study.chart_frame import Chart
from ggt.draw.study.forms import Form
from ggt.screens.graphs import Drawing, Explorer, Setting
from ggt.screens.predrawn import drawn_files
from ggt.widgets.host import Panel


def predraw(value: object, folder_url: str) -> dict[str, bytes] | None:
    """The files of a graph, or of a chart that only lists control. Anything else gives None."""
    if isinstance(value, Panel) and isinstance(value.screen, Explorer):
        return drawn_files(value.screen, folder_url)
    if isinstance(value, Form) and value.chart and all(map(_is_list, value.controls)):
        return _form_files(value, folder_url)
    return None


def _is_list(control: object) -> bool:
    return isinstance(getattr(control, "label", None), str) and hasattr(control, "options")


def _form_files(form: Form, folder_url: str) -> dict[str, bytes]:
    settings = [
        Setting(
            it.description, {str(n): its for n, its in enumerate(it._options_labels)}, str(it.index)
        )
        for it in form.controls
    ]

    def choose(*values: str) -> None:
        for control, value in zip(form.controls, values, strict=True):
            control.index = int(value)

    def draw(*values: str) -> Drawing:
        choose(*values)
        results = list(form.work())
        chart = next(it for it in results if isinstance(it, Chart))
        notes = div[[p[str(it)] for it in results if it is not chart]]
        width, height = (round(96 * inches) for inches in chart.figure.get_size_inches())
        return Drawing(chart.svg(), repr(chart), width, height, str(notes))

    try:
        return drawn_files(Explorer(draw, settings), folder_url)
    finally:
        choose(*(setting.value for setting in settings))
