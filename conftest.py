"""What every test shares, be it a Python test, a doctest or a notebook's cell."""

import os
from pathlib import Path

import pytest

from ggt.words.catalogue import using

# Kernels and other processes that tests start inherit this.
os.environ["GGT_LANG"] = "en"
# A folder with no house rules in it, so that every test has our rulings.
os.environ["GGT_COURSE"] = str(Path(__file__).parent / "tests")


def pytest_sessionstart() -> None:
    """Build matplotlib's font cache now, or a notebook's cell would announce it and differ."""
    if "PYTEST_XDIST_WORKER" not in os.environ:
        import matplotlib.font_manager  # noqa: F401


@pytest.fixture(autouse=True)
def _english():
    """Start each test in English, whichever language the last one chose."""
    with using("en"):
        yield
