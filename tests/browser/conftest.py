"""Fixtures for tests in a real browser: `lab` (JupyterLab) and `app` (`ggt app`).

Each is a fresh 1366x768 tab on a server that our own command started, on a copy of the course.

    def test_a_lesson(lab):
        page = lab.run("en/04")          # open a shipped notebook and run all its cells
        page.get_by_role("button", name="Back").first.click()       # a Playwright page

    def test_a_widget(lab):
        page = lab.run_cells("import ggt", "ggt.table(ggt.new_game(players=3, seed=1))")
        expect(page.locator(".jp-OutputArea-output")).to_contain_text("Mesa")

`lab.open("pt/01")` opens without running, `lab.server.folder` is the reader's folder, and `app`
has the same methods. Wait with `expect(...)` or locators, never with sleeps.

A test fails on a page error, a console error, an error or stderr output, "model not found", an
element of class `ggt-error`, or a request off this machine. That is checked after running and
when the test ends; `lab.check()` checks at once. A test that means to cause an error asserts on
`lab.take_problems()` and then calls `lab.leave()`.

Chromium is found on the PATH or through GGT_CHROMIUM. Without it these tests are skipped, with
the reason in pytest's summary, unless CI is set: then they fail.
"""

import os
import shutil
from pathlib import Path

import pytest
from driving import App, Lab, Server, launch
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def chromium_path():
    names = [os.environ.get("GGT_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    reason = "BROWSER TESTS DID NOT RUN: install Chromium, or set GGT_CHROMIUM to its path"
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


# Playwright keeps an event loop running, which would disturb other tests that use asyncio.
@pytest.fixture(scope="module")
def browser(chromium_path):
    with sync_playwright() as playwright:
        yield launch(playwright, chromium_path)


@pytest.fixture(scope="session")
def lab_server(chromium_path, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="session")
def app_server(chromium_path, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("app"), "app") as server:
        yield server


def _watched(reader):
    yield reader
    try:
        reader.check()
    finally:
        reader.close()


@pytest.fixture
def lab(browser, lab_server):
    yield from _watched(Lab(browser, lab_server))


@pytest.fixture
def app(browser, app_server):
    yield from _watched(App(browser, app_server))
