"""What every test shares, be it a Python test, a doctest or a notebook's cell."""

import os
import shutil

import pytest

from ggt.formats import store
from ggt.text.catalogue import using

# Kernels and other processes that tests start inherit this.
os.environ["GGT_LANG"] = "en"
os.environ["GGT_COURSE"] = store.MEMORY


def pytest_sessionstart() -> None:
    """Build matplotlib's font cache now, or a notebook's cell would announce it and differ."""
    if "PYTEST_XDIST_WORKER" not in os.environ:
        import matplotlib.font_manager  # noqa: F401


@pytest.fixture(autouse=True)
def _english():
    """Start each test in English, whichever language the last one chose."""
    with using("en"):
        yield


@pytest.fixture(autouse=True)
def _new_reader(request):
    """Start each test with nothing remembered, here or by a server that tests share."""
    for server in {"lab_server", "app_server"} & set(request.fixturenames):
        shutil.rmtree(request.getfixturevalue(server).folder / store.FOLDER, ignore_errors=True)
    with store.in_memory():
        yield
