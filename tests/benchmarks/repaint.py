"""How long a click on the table takes to repaint, against a bare HTML widget, in one browser.

    python tests/benchmarks/repaint.py

Each time runs from the click to the first frame that is drawn after the page has changed. The
clicks alternate between the widgets, so that a busy machine slows them alike.
"""

import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from driving import Lab, Server, launch
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "browser"))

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


def measure(page):
    """The times of each widget's clicks, in milliseconds."""
    tables = page.locator(".ggt-table")
    widgets = {
        "bare HTML widget": (page.locator(".bare"), "button"),
        "table, 4 players": (tables.nth(0), STEP),
        "table, 6 players": (tables.nth(1), STEP),
    }
    times = {name: [] for name in widgets}
    for _click in range(WARM_UP + CLICKS):
        for name, (root, selector) in widgets.items():
            times[name].append(root.evaluate(TIME_A_CLICK, selector))
    return {name: taken[WARM_UP:] for name, taken in times.items()}


def main():
    with tempfile.TemporaryDirectory() as home, Server(home) as server, sync_playwright() as tool:
        lab = Lab(launch(tool, shutil.which("chromium")), server)
        times = measure(lab.run_cells(BARE, TABLE.format(players=4), TABLE.format(players=6)))
        lab.close()
    medians = {name: statistics.median(taken) for name, taken in times.items()}
    for name, median in medians.items():
        print(f"{name}: {median:.0f} ms, {median / medians['bare HTML widget']:.2f} times the bare")


if __name__ == "__main__":
    main()
