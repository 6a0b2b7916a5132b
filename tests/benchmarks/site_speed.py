"""The site's starts, its memory over five lessons, a slow link, and a click against JupyterLab.

    python tests/benchmarks/site_speed.py

Each start is in a new browser profile, and the kinds alternate, as the clicks do. Bare Pyodide is
npm's, started in a worker from the same host on this computer. The back/forward cache is on.
"""

import gzip
import shutil
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright
from repaint import CLICKS, STEP, TIME_A_CLICK, WARM_UP

from ggt.cli import commands
from ggt.hosts.site import site_files
from ggt.hosts.site.site_files import write_all

sys.path.insert(0, str(Path(__file__).parents[1] / "browser"))
from driving import SCREEN, Lab, Server
from site_host import FileHost, Phone

STARTS = 7
LESSON = "01-comece-aqui"
LESSONS = ("02-", "03-", "04-", "05-")
TABLE_WITH_STEPS = '.ggt-table:has([data-key="back"]:enabled, [data-key="forward"]:enabled)'
BYTES_A_SECOND = 1_600_000 / 8
BARE = {
    "bare.html": b"""<link rel=icon href=data:,><script>new Worker("bare.js", {type: "module"})
        .onmessage = () => document.documentElement.dataset.ggt = "live"</script>""",
    "bare.js": b"""import {loadPyodide} from "./pyodide.mjs";
        postMessage((await loadPyodide()).runPython("1"))""",
}
NOTE_THE_TIME = """new MutationObserver(() => {
  if (document.documentElement.dataset.ggt === "live") window.liveAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-ggt"] })"""
FOLLOW_A_LINK = """(href) => new Promise((done) => {
  const [root, began] = [document.documentElement, performance.now()];
  new MutationObserver(() => root.dataset.ggt === "live" && done(performance.now() - began))
    .observe(root, { attributeFilter: ["data-ggt"] });
  document.body.appendChild(Object.assign(document.createElement("a"), { href })).click();
})"""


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


def turn_to(phone, start):
    """Milliseconds from following a link to a lesson until it is live."""
    name = min(path.name for path in phone.server.folder.glob(f"{start}*.html"))
    return phone.page.evaluate(FOLLOW_A_LINK, name)


def memory(browser):
    """The megabytes of the browser's pages and workers, with shared memory counted once."""
    found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    pages = (psutil.Process(process["id"]) for process in found if process["type"] == "renderer")
    return sum(page.memory_full_info().pss for page in pages) / 1e6


def five_lessons(browser, site):
    phone = Phone(browser, site)
    phone.page.add_init_script(NOTE_THE_TIME)
    cold, sizes, times = phone.open(LESSON).evaluate("liveAt"), [memory(browser)], []
    for lesson in LESSONS * 3:
        times.append(turn_to(phone, lesson))
        sizes.append(memory(browser))
    first = median(times[: len(LESSONS)])
    print(f"a later lesson is live in {first:.0f} ms, {first / cold:.2f} of the first's {cold:.0f}")
    five, last = (size / sizes[0] for size in (sizes[len(LESSONS)], sizes[-1]))
    print(
        f"memory: {sizes[0]:.0f} MB; {five:.2f} times after 5 pages, {last:.2f} after {len(sizes)}"
    )
    phone.close()


class SlowLink(SimpleHTTPRequestHandler):
    """Sends files gzipped, as a host does, and all of them through one narrow pipe."""

    pipe = threading.Lock()

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        body = gzip.compress(path.read_bytes())
        self.server.sent.append(len(body))
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        for start in range(0, len(body), 16_000):
            with self.pipe:
                self.wfile.write(part := body[start : start + 16_000])
                time.sleep(len(part) / BYTES_A_SECOND)

    def log_message(self, *_arguments):
        pass


def slow_link(browser, folder):
    """The front page until its first answer, and two pages until they can be used."""
    with FileHost(folder) as host:
        host.RequestHandlerClass = partial(SlowLink, directory=folder.parent)
        for name in ("00-contents", "20-tonight", "cards/en/paralyse"):
            host.sent.clear()
            phone, began = Phone(browser, host), time.monotonic()
            phone.page.goto(f"{host.url}{name}.html")
            if name.startswith("00"):
                phone.page.locator(".ggt-screen form input").fill("can the monster die?")
                phone.page.keyboard.press("Enter")
                phone.page.get_by_text("Copy a link").first.wait_for()
            size, seconds = sum(host.sent) / 1e6, time.monotonic() - began
            print(f"{name}, at 1.6 Mbit/s: {size:.2f} MB in {seconds:.1f} s")
            phone.close()


def visits(browser, site):
    site.sent.clear()
    phone = Phone(browser, site, keeps=True)
    phone.open(LESSON)
    phone.wait_until_kept()
    print(f"kept for offline use: {megabytes(site):.1f} MB, gzipped")
    site.sent.clear()
    phone.open(LESSON)
    print(f"sent on a second visit: {site.sent}")
    phone.close()


def clicks(browser, site, server):
    phone, lab = Phone(browser, site), Lab(browser, server)
    phone.page.set_viewport_size(SCREEN)
    pages = phone.open("03-your-turn"), lab.run("en/03")
    tables = [page.locator(TABLE_WITH_STEPS).first for page in pages]
    pairs = [[it.evaluate(TIME_A_CLICK, STEP) for it in tables] for _ in range(WARM_UP + CLICKS)]
    ours, theirs = (median(times) for times in zip(*pairs[WARM_UP:], strict=True))
    print(f"a click: {ours:.0f} ms, {ours / theirs:.2f} times JupyterLab's {theirs:.0f} ms")
    lab.close()


def main():
    with tempfile.TemporaryDirectory() as name, sync_playwright() as tool:
        home = Path(name)
        browser = tool.chromium.launch(
            executable_path=shutil.which("chromium"),
            ignore_default_args=["--disable-back-forward-cache"],
        )
        assert commands.run(["site", str(home / "site")]) == 0
        write_all(home / "bare", site_files.files_of(site_files.PYODIDE) | BARE)
        with FileHost(home / "site") as site, FileHost(home / "bare") as bare:
            starts(browser, site, bare)
            five_lessons(browser, site)
            slow_link(browser, site.folder)
            visits(browser, site)
            with Server(home) as server:
                clicks(browser, site, server)


if __name__ == "__main__":
    main()
