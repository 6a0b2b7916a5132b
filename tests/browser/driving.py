"""Start ggt's servers, and read their pages in Chromium. See conftest.py for the fixtures."""

import json
import os
import re
import subprocess
import sys
import time
import uuid
from pathlib import Path
from urllib.parse import quote, urlsplit

import nbformat

#: Generous, because a loaded machine is slow. A passing test never waits this long.
PATIENCE = 180
SCREEN = {"width": 1366, "height": 768}

# What must not be on a page: an error output, a widget's own error, a widget that did not load, or
# one that spills out of its box.
FIND_FAULTS = """() => {
  const selector = '.ggt-error, .jupyter-widgets-error-widget, '
    + '[data-mime-type="application/vnd.jupyter.error"], '
    + '[data-mime-type="application/vnd.jupyter.stderr"]';
  const faults = [...document.querySelectorAll(selector)].map(node => node.textContent);
  for (const output of document.querySelectorAll('.jp-OutputArea-output')) {
    if (/model not found|Error displaying widget/.test(output.textContent))
      faults.push(output.textContent);
  }
  for (const box of document.querySelectorAll('.jp-OutputArea-output:has(.ggt-screen)')) {
    if (box.scrollHeight > box.clientHeight && getComputedStyle(box).overflowY === 'auto')
      faults.push(`a scroll bar on ${box.innerText.slice(0, 80)}`);
  }
  const cells = window.jupyterapp?.shell.currentWidget?.model?.toJSON().cells ?? [];
  for (const output of cells.flatMap(cell => cell.outputs ?? [])) {
    if (output.output_type === 'error') faults.push(`${output.ename}: ${output.evalue}`);
  }
  return faults;
}"""

WIDGETS_DRAWN = """() => [...document.querySelectorAll('.jp-OutputArea-output')].every(
  output => !output.textContent.startsWith('Loading widget'))"""


def launch(playwright, path):
    """Start Chromium with the scroll bars that a reader has, which Playwright would hide."""
    return playwright.chromium.launch(
        executable_path=path, ignore_default_args=["--hide-scrollbars"]
    )


def wait_for(condition, what):
    """Return a function's first true result."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


class Server:
    """`ggt` or `ggt app`, run as a user runs it, on a copy of the course under `home`."""

    def __init__(self, home, *arguments, dark=False, env=None):
        home = Path(home)
        self.folder = home / "meu curso de ação"
        self.log = home / "server.log"
        self.env = {**os.environ, **_jupyter_home(home / "jupyter", dark), **(env or {})}
        command = [sys.executable, "-m", "ggt", *arguments, "--no-browser", "--dir", self.folder]
        if "--port" not in arguments:
            command += ["--port", "0"]
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=self.env, cwd=home
            )
        try:
            #: The address that the command printed: the front page's, with the token.
            self.url = wait_for(self._printed_url, "the server's address")
        except BaseException:
            self.stop()
            raise
        self.origin = f"http://{urlsplit(self.url).netloc}"
        self.token = self.url.rpartition("=")[2]

    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def _printed_url(self):
        assert self.process.poll() is None, self.output()
        found = re.search(r"(http://\S+token=\w+)\s", self.output())
        return found and found[1]

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(60)
        finally:
            self.process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()


def _jupyter_home(folder, dark):
    """Keep Jupyter away from the developer's own settings, and let tests reach its commands."""
    settings = {
        "config/labconfig/page_config.json": {"exposeAppInBrowser": True},
        "settings/@jupyterlab/apputils-extension/themes.jupyterlab-settings": {
            "theme": "JupyterLab Dark" if dark else "JupyterLab Light"
        },
    }
    for name, content in settings.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(content), encoding="utf-8")
    return {
        "JUPYTER_CONFIG_DIR": str(folder / "config"),
        "JUPYTER_DATA_DIR": str(folder / "data"),
        "JUPYTERLAB_SETTINGS_DIR": str(folder / "settings"),
    }


def notebook_of(*cells):
    """Make a notebook from cells, a string being a code cell."""
    cells = [nbformat.v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})


class Reader:
    """One browser tab on a server, which notes everything that goes wrong in it."""

    route = ""

    def __init__(self, browser, server, **options):
        self.server = server
        self.problems = []
        self.page = browser.new_context(**{"viewport": SCREEN, **options}).new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.on("pageerror", lambda error: self.problems.append(f"page error: {error}"))
        self.page.on("console", self.note_console)
        self.page.on("request", self.note_request)

    def note_console(self, message):
        if message.type == "error":
            self.problems.append(f"console: {message.text[:300]} ({message.location.get('url')})")

    def note_request(self, request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != "127.0.0.1":
            self.problems.append(f"request off this machine: {request.url}")

    def add(self, notebook):
        """Put a notebook in the server's folder, and return its name for `open`."""
        name = f"scratch/{uuid.uuid4().hex[:8]}.ipynb"
        path = self.server.folder / "notebooks" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook, path)
        return name

    def open(self, name):
        """Open a notebook by the start of its path under notebooks/, such as "en/04"."""
        (path,) = (self.server.folder / "notebooks").glob(name.removesuffix(".ipynb") + "*.ipynb")
        place = quote(path.relative_to(self.server.folder).as_posix())
        self.visit(f"{self.server.origin}/{self.route}/{place}?token={self.server.token}")
        return self.page

    def visit(self, url):
        self.page.goto(url)
        self.wait_until_ready()

    def wait_until_ready(self):
        raise NotImplementedError

    def run(self, name):
        """Open a notebook, have all its cells run, and return the page."""
        self.open(name)
        self.run_all()
        self.page.wait_for_function(WIDGETS_DRAWN)
        self.check()
        return self.page

    def run_all(self):
        """Nothing to do where opening a notebook runs it."""

    def run_cells(self, *cells):
        """Run a notebook made of these cells, and return the page."""
        return self.run(self.add(notebook_of(*cells)))

    def take_problems(self):
        """Return what has gone wrong so far. The fixtures then forgive what was taken."""
        shown = [f"on the page: {text}" for text in self.page.evaluate(FIND_FAULTS)]
        problems, self.problems = list(dict.fromkeys(self.problems + shown)), []
        return problems

    def check(self):
        problems = self.take_problems()
        assert not problems, "\n".join(problems)

    def leave(self):
        """Close the tab's page and stop its kernels."""
        self.page.goto("about:blank")
        self.problems = []

    def close(self):
        self.leave()
        self.page.context.close()


class Lab(Reader):
    """A tab on JupyterLab."""

    route = "lab/tree"

    def visit(self, url):
        super().visit(f"{url}&reset")  # without the tabs of earlier tests

    def wait_until_ready(self):
        self.page.wait_for_function(
            """() => {
              const panel = window.jupyterapp?.shell.currentWidget;
              const kernel = panel?.sessionContext?.session?.kernel;
              return panel?.isRevealed && kernel?.connectionStatus === 'connected'
                && kernel.status === 'idle' && !document.querySelector('#jupyterlab-splash');
            }"""
        )

    def command(self, name):
        """Run one of JupyterLab's commands, and wait for it to finish."""
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    def run_all(self):
        self.command("notebook:run-all-cells")

    def leave(self):
        super().leave()
        sessions = f"{self.server.origin}/api/sessions"
        token = {"Authorization": f"token {self.server.token}"}
        for session in self.page.request.get(sessions, headers=token).json():
            self.page.request.delete(f"{sessions}/{session['id']}", headers=token)


class App(Reader):
    """A tab on `ggt app`."""

    route = "voila/render"

    def wait_until_ready(self):
        self.page.locator("#rendered_cells").wait_for()
        self.page.wait_for_function(
            """() => [...document.querySelectorAll(
              'script[type="application/vnd.voila.cell-output+json"]')].every(
                script => script.parentElement.querySelector('.jp-OutputArea-output'))"""
        )
