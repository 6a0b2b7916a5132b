"""Charts say what they rest on, and keep their texts on the paper."""

from fractions import Fraction

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

import ggt
from ggt.study import forms
from ggt.study.estimates import paired_difference, share
from ggt.text.catalogue import using

ODD = r"$\oops{$ and a label that is a great deal longer than anyone would expect it to be"


def charts():
    rate, none = share(420, 1000, unfinished=12), share(0, 0, unfinished=3)
    return [
        ggt.study.intervals(ODD, {ODD: rate, "none": none}, deck="$x^$.csv"),
        ggt.study.intervals(ODD, {ODD: paired_difference(30, 10, 500)}),
        ggt.study.grid(ODD, {ODD: {"a": rate, ODD: none}, "b": {"a": None, ODD: rate}}),
        ggt.study.curves(ODD, {ODD: {3: Fraction(1, 3), 4: 1}}, across=ODD, note=ODD),
    ]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("language", ["en", "pt"])
def test_any_text_is_drawn_as_text_and_stays_on_the_paper(language):
    with using(language):
        for chart in charts():
            canvas = FigureCanvasAgg(chart.figure)
            canvas.draw()
            drawn = chart.figure.get_tightbbox(canvas.get_renderer())
            paper = chart.figure.bbox_inches
            assert paper.contains(*drawn.min) and paper.contains(*drawn.max)


def test_a_chart_of_estimates_gives_each_sample_and_interval_and_says_what_it_describes():
    theirs, _paired, ours, _exact = charts()
    data, _metadata = ours._repr_mimebundle_()
    assert data["image/png"]
    assert "42% (39% to 45%; 1,000 games + 12 unfinished)" in data["text/plain"]
    assert "39% to 45%; n = 1000 + 12" in [text.get_text() for text in ours.axes.texts]
    assert (
        "these bots, not people. The ability cards are our loud deck" in ours.figure.get_supxlabel()
    )
    assert "these bots and the deck $x^$.csv" in theirs.note


def test_an_empty_chart_is_refused():
    with pytest.raises(ggt.InputError, match="nothing to draw"):
        ggt.study.intervals("Title", {})


def test_the_progress_bar_ends_as_it_began(monkeypatch):
    shown = []

    class Place:
        def update(self, data, **_):
            shown.append(data)
            return self

    monkeypatch.setattr(forms, "display", Place().update)
    ggt.simulate(15, 3, progress=ggt.study.progress_bar())
    first, middle, last = shown
    assert '<progress value="10" max="15">' in middle["text/html"]
    assert first == last
