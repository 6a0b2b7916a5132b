"""Stock ipywidgets controls over a chart, and a progress bar. The notebook makes the controls."""

import logging
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from htpy import div, label, p, progress
from IPython.display import display

from ggt.errors import InputError
from ggt.formats.decks import parse_deck
from ggt.rules.box import Box
from ggt.study.charts import Chart
from ggt.study.estimates import number
from ggt.text.catalogue import _
from ggt.ui.prose import block

_log = logging.getLogger(__name__)
_ERROR = "padding:6px 10px;border-left:4px solid #e2343f;background:#e2343f1c;white-space:pre-wrap"
_NOTHING = {"text/plain": "", "text/html": "<span></span>"}

#: One output of a notebook: its data and its metadata, each by MIME type.
Bundle = tuple[dict[str, Any], dict[str, Any]]


class Form:
    """A box of controls, and what a function makes of them. A stored notebook keeps the chart.

    Args:
        box: An ipywidgets box, whose last child is the ``Output`` to fill.
        work: Reads the controls, and returns what to show: a chart, and anything that prints.
    """

    def __init__(self, box: Any, work: Callable[[], Iterable[object]]) -> None:
        self._box, self.work = box, work
        #: The chart that is shown, unless an error is.
        self.chart: Chart | None = None
        self.update()

    @property
    def figure(self) -> Any:
        """The matplotlib figure of the chart that is shown, or None."""
        return self.chart and self.chart.figure

    @property
    def controls(self) -> list[Any]:
        """All that is in its box but the output."""
        return list(self._box.children[:-1])

    def update(self, _event: object = None) -> None:
        """Do the work again. Give this to a control's ``observe`` or ``on_click``."""
        output = self._box.children[-1]
        buttons = [control for control in self.controls if hasattr(control, "on_click")]
        if not self.chart:  # an old error would look like the answer to this run
            output.outputs = ()
        for button in buttons:
            button.disabled = True
        try:
            self._shown = self._answer()
        finally:
            for button in buttons:
                button.disabled = False
        output.outputs = tuple(
            {"output_type": "display_data", "data": data, "metadata": metadata}
            for data, metadata in self._shown
        )

    def _answer(self) -> list[Bundle]:
        """The output for each result, or of an error, which a callback would otherwise swallow."""
        self.chart = None
        try:
            results = list(self.work())
        except InputError as error:
            return [_error(str(error), "")]
        except Exception as error:
            _log.exception("A form failed")
            text = _("Something went wrong: {error}")
            return [_error(text.format(error=f"{type(error).__name__}: {error}"), "ggt-error")]
        self.chart = next((result for result in results if isinstance(result, Chart)), None)
        return [
            result._repr_mimebundle_() if isinstance(result, Chart) else _text(result)
            for result in results
        ]

    def __repr__(self) -> str:
        return "\n".join(data["text/plain"] for data, _metadata in self._shown)

    def _repr_mimebundle_(self, **options: object) -> Bundle:
        charts = ((data, metadata) for data, metadata in self._shown if "image/png" in data)
        still, metadata = next(charts, ({}, {}))
        return self._box._repr_mimebundle_(**options) | still | {"text/plain": repr(self)}, metadata


def uploaded_deck(file: Mapping[str, Any] | None) -> Box | None:
    """The deck in one of a ``FileUpload``'s files. No file gives None, which means our deck."""
    return parse_deck(bytes(file["content"]), file["name"]) if file else None


def _text(thing: object) -> Bundle:
    html = p(style="white-space:pre-wrap")[str(thing)]
    return {"text/plain": str(thing), "text/html": block(html)}, {}


def _error(text: str, kind: str) -> Bundle:
    html = div(class_=kind, role="alert", style=_ERROR)[text]
    return {"text/plain": text, "text/html": block(html)}, {}


def progress_bar() -> Callable[[int, int], None]:
    """A bar in this cell, for ``ggt.simulate(progress=...)``. It goes away when a run is done."""
    place = display(_NOTHING, raw=True, display_id=True)

    def show(done: int, total: int) -> None:
        text = _("Games played: {done} of {total}").format(done=number(done), total=number(total))
        html = str(label[progress(value=done, max=total), " ", text])
        if place:  # there is none outside a notebook
            place.update(
                {"text/plain": text, "text/html": html} if done < total else _NOTHING, raw=True
            )

    return show
