"""A recorded run is refused, after its first games, if its rows will not fit in memory."""

import tracemalloc
from types import SimpleNamespace

import psutil
import pytest

import ggt
from ggt.study.simulation import BYTES_FOR_AN_EVENT


def test_a_run_that_will_not_fit_is_refused_with_its_cost(monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=2 * 10**9))
    played = []
    with pytest.raises(
        ggt.InputError, match=r"20000 such games would take about [3-6]\d{3} MB.*--csv"
    ):
        ggt.simulate(20_000, record=True, progress=lambda done, _all: played.append(done))
    assert not played
    assert ggt.simulate(12, record=True).games == 12


def test_the_stated_cost_covers_what_the_rows_take():
    ggt.simulate(2, record=True)  # which fills the caches
    tracemalloc.start()
    results = ggt.simulate(10, record=True)
    rows = results.rows("events")
    used, _peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert 0.6 < used / len(rows) / BYTES_FOR_AN_EVENT < 1.4
