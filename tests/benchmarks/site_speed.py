"""The site's first visit against bare Pyodide, its second visit, and a click against JupyterLab.

    python tests/benchmarks/site_speed.py

Each start is in a new browser profile, and the two kinds alternate, as the clicks do. Bare Pyodide
is npm's, started in a worker from the same host on this computer.
"""

import gzip
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from driving import SCREEN, Lab, Server, launch
from playwright.sync_api import sync_playwright
from repaint import CLICKS, STEP, TIME_A_CLICK, WARM_UP
from site_host import FileHost, Phone

from ggt.cli import commands
from ggt.hosts.site import site_files
from ggt.hosts.site.site_files import write_all

sys.path.insert(0, str(Path(__file__).parents[1] / "browser"))

STARTS = 7
LESSON = "01-comece-aqui"
BARE = {
    "bare.html": b"""<link rel=icon href=data:,><script>new Worker("bare.js", {type: "module"})
        .onmessage = () => document.documentElement.dataset.ggt = "live"</script>""",
    "bare.js": b"""import {loadPyodide} from "./pyodide.mjs";
        postMessage((await loadPyodide()).runPython("1"))""",
}
NOTE_THE_TIME = """new MutationObserver(() => {
  if (document.documentElement.dataset.ggt === "live") window.liveAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-ggt"] })"""


def start(browser, host, name):
    """Milliseconds from asking for a page until it is live."""
    phone = Phone(browser, host)
    phone.page.add_init_script(NOTE_THE_TIME)
    taken = phone.open(name).evaluate("liveAt")
    phone.close()
    return taken


def megabytes(host):
    return sum(len(gzip.compress((host.folder / it).read_bytes())) for it in host.sent) / 1e6


def starts(browser, site, bare):
    start(browser, site, LESSON)
    print(f"lesson 1 is live after {megabytes(site):.2f} MB, gzipped")
    pairs = [(start(browser, site, LESSON), start(browser, bare, "bare")) for _ in range(STARTS)]
    ours, theirs = (median(times) for times in zip(*pairs, strict=True))
    print(f"in {ours:.0f} ms, {ours / theirs:.2f} times bare Pyodide's {theirs:.0f} ms")


def visits(browser, site):
    site.sent.clear()
    phone = Phone(browser, site, keeps=True)
    phone.open(LESSON)
    phone.wait_until_kept()
    print(f"kept for offline use: {megabytes(site):.1f} MB, gzipped")
    site.sent.clear()
    phone.open(LESSON)
    print(f"files sent on a second visit: {len(site.sent)}")
    phone.close()


def clicks(browser, site, server):
    phone, lab = Phone(browser, site), Lab(browser, server)
    phone.page.set_viewport_size(SCREEN)
    pages = phone.open("03-your-turn"), lab.run("en/03")
    tables = [page.locator(".ggt-table").first for page in pages]
    pairs = [[it.evaluate(TIME_A_CLICK, STEP) for it in tables] for _ in range(WARM_UP + CLICKS)]
    ours, theirs = (median(times) for times in zip(*pairs[WARM_UP:], strict=True))
    print(f"a click: {ours:.0f} ms, {ours / theirs:.2f} times JupyterLab's {theirs:.0f} ms")
    lab.close()


def main():
    with tempfile.TemporaryDirectory() as name, sync_playwright() as tool:
        home, browser = Path(name), launch(tool, shutil.which("chromium"))
        assert commands.run(["site", str(home / "site")]) == 0
        write_all(home / "bare", site_files.files_of(site_files.PYODIDE) | BARE)
        with FileHost(home / "site") as site, FileHost(home / "bare") as bare:
            starts(browser, site, bare)
            visits(browser, site)
            with Server(home) as server:
                clicks(browser, site, server)


if __name__ == "__main__":
    main()
