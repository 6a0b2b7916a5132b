"""Screens catch their errors, so every test here fails on one that was logged.

A test that means to cause an error asserts on `caplog.text`, then calls `caplog.clear()`.
"""

import pytest


@pytest.fixture(autouse=True)
def no_callback_failed(caplog):
    yield
    failures = [record.exc_info[1] for record in caplog.get_records("call") if record.exc_info]
    if failures:
        raise AssertionError("a screen failed") from failures[0]


@pytest.fixture
def course(tmp_path, monkeypatch):
    """An empty course folder."""
    monkeypatch.setenv("GGT_COURSE", str(tmp_path))
    return tmp_path
