"""How long a click on the table takes to repaint, against a bare HTML widget, in one browser.

    python tests/benchmarks/repaint.py [CHECKOUT]

Given another checkout of the project, its tables are timed in the same run.
Each time runs from the click to the first frame that is drawn after the page has changed. The
clicks alternate between the widgets, so that a busy machine slows them alike.
"""

import shutil
import statistics
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "browser"))
from driving import Lab, Server, launch

CLICKS, WARM_UP = 60, 6

BARE = """
import ipywidgets
count, button = ipywidgets.HTML("0"), ipywidgets.Button(description="bare")
button.on_click(lambda _: setattr(count, "value", str(int(count.value) + 1)))
ipywidgets.VBox([button, count]).add_class("bare")
"""
TABLE = """
import ggt
game = ggt.new_game(players={players}, seed=3)
game.script("draw")
ggt.table(game)
"""
STEP = '[data-key="forward"]:enabled, .bar:has([data-key="forward"]:disabled) [data-key="back"]'
TIME_A_CLICK = """async (root, selector) => {
  root.scrollIntoView({ block: "center" });
  await Promise.allSettled(document.getAnimations().map((motion) => motion.finished));
  await new Promise((resolve) => setTimeout(resolve, 150));
  const changed = new Promise((resolve) => {
    const observer = new MutationObserver(() => { observer.disconnect(); resolve(); });
    observer.observe(root, { childList: true, subtree: true, characterData: true });
  });
  const start = performance.now();
  root.querySelector(selector).click();
  await changed;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
}"""


def widgets_on(page, label):
    """Each widget of a page by its name, with what to click on it."""
    tables = page.locator(".ggt-table")
    return {
        f"bare HTML widget{label}": (page.locator(".bare"), "button"),
        f"table, 4 players{label}": (tables.nth(0), STEP),
        f"table, 6 players{label}": (tables.nth(1), STEP),
    }


def measure(widgets):
    """The times of each widget's clicks, in milliseconds."""
    times = {name: [] for name in widgets}
    for _click in range(WARM_UP + CLICKS):
        for name, (root, selector) in widgets.items():
            times[name].append(root.evaluate(TIME_A_CLICK, selector))
    return {name: taken[WARM_UP:] for name, taken in times.items()}


def main(other=None):
    cells, widgets = (BARE, TABLE.format(players=4), TABLE.format(players=6)), {}
    checkouts = {"": {}} | ({f" of {other}": {"PYTHONPATH": other}} if other else {})
    with ExitStack() as stack, sync_playwright() as tool:
        browser = launch(tool, shutil.which("chromium"))
        for label, env in checkouts.items():
            home = stack.enter_context(tempfile.TemporaryDirectory())
            lab = Lab(browser, stack.enter_context(Server(home, env=env)))
            widgets |= widgets_on(lab.run_cells(*cells), label)
        times = measure(widgets)
    medians = {name: statistics.median(taken) for name, taken in times.items()}
    for name, median in medians.items():
        print(f"{name}: {median:.0f} ms, {median / medians['bare HTML widget']:.2f} times the bare")


if __name__ == "__main__":
    main(*sys.argv[1:])
