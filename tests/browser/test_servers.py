"""`ggt` and `ggt app` as a reader meets them, and the watch that the fixtures keep."""

import json
import os
import re
import signal
import socket
import sys
from types import SimpleNamespace

import nbformat
import pytest
from driving import Lab, Server, notebook_of, wait_for
from nbformat.v4 import new_markdown_cell
from playwright.sync_api import expect

from ggt.cli import main

WIDGET = """
import anywidget, traitlets

class Counter(anywidget.AnyWidget):
    _esm = '''export default { render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        const show = () => button.textContent = `clicked ${model.get("clicks")}`;
        button.onclick = () => model.send({});
        model.on("change:clicks", show);
        show();
    } }'''
    clicks = traitlets.Int().tag(sync=True)

    def _repr_mimebundle_(self, **options):
        data, metadata = super()._repr_mimebundle_(**options)
        svg = "%3Csvg xmlns='http://www.w3.org/2000/svg' width='90' height='40'/%3E"
        picture = f'<img alt="still" src="data:image/svg+xml,{svg}">'
        return data | {"text/html": picture, "text/plain": "<counter>"}, metadata

counter = Counter()
counter.on_msg(lambda *message: counter.set_trait("clicks", counter.clicks + 1))
counter
"""
WHICH_PYTHON = "import sys; print(sys.prefix)"


def click_the_counter(page):
    page.get_by_role("button", name="clicked 0").click()
    expect(page.get_by_role("button", name="clicked 1")).to_be_visible()


def test_a_lesson_is_a_still_then_live_then_saved_as_a_still(lab):
    name = lab.add(notebook_of(WIDGET))
    path = lab.server.folder / "notebooks" / name
    assert main(["refresh", str(path)]) == 0
    page = lab.open(name)
    expect(page.get_by_alt_text("still")).to_have_js_property("naturalWidth", 90)
    expect(page.locator(".Toastify__toast, .jp-Dialog")).to_have_count(0)

    page.get_by_text("Run all", exact=True).click()
    click_the_counter(page)

    before = path.stat().st_mtime_ns
    lab.command("docmanager:save")
    assert path.stat().st_mtime_ns > before
    assert set(nbformat.read(path, 4).cells[0].outputs[0].data) == {"text/html", "text/plain"}


def test_the_app_hides_code_and_follows_links(app):
    folder = app.server.folder
    (folder / "docs").mkdir(exist_ok=True)
    (folder / "docs" / "anotações.md").write_text("# Anotações\n![dot](dot.svg)", encoding="utf-8")
    (folder / "docs" / "dot.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>', encoding="utf-8"
    )
    second = app.add(notebook_of(new_markdown_cell("[Notes](../../docs/anotações.md)"), WIDGET))
    page = app.run_cells(new_markdown_cell(f"[Next](../{second})"), WHICH_PYTHON)
    expect(page.locator("#rendered_cells")).to_contain_text(sys.prefix)
    assert "import sys" not in page.locator("body").inner_text()

    kernel = json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]
    page.get_by_role("link", name="Next").click()
    click_the_counter(page)
    kernel_url = f"{app.server.origin}/api/kernels/{kernel}"
    wait_for(lambda: page.request.get(kernel_url).status == 404, "the first page's kernel to stop")

    page.get_by_role("link", name="Notes").click()
    expect(page.get_by_role("heading", name="Anotações")).to_be_visible()
    expect(page.get_by_alt_text("dot")).to_have_js_property("naturalWidth", 7)


@pytest.mark.parametrize("reader", ["lab", "app"])
def test_the_printed_address_opens_the_first_lesson(request, reader):
    reader = request.getfixturevalue(reader)
    assert "/notebooks/en/01-" in reader.server.url
    reader.visit(reader.server.url)
    expect(reader.page.locator(".jp-RenderedMarkdown h1").first).to_be_visible()


def test_the_apps_other_pages_need_no_other_host(app):
    origin, token = app.server.origin, app.server.token
    home = app.page.request.get(origin, max_redirects=0)
    assert app.server.url == f"{origin}{home.headers['location']}?token={token}"
    for name in ("gone.ipynb", "gone.md"):
        response = app.page.request.get(f"{origin}/voila/render/{name}?token={token}")
        assert response.status == 404
        assert not re.search(r"(href|src)=.https?:", response.text())


@pytest.mark.parametrize(
    ("reader", "routes"),
    [("lab", ["files", "api/contents"]), ("app", ["voila/render", "voila/files"])],
)
def test_nothing_is_served_without_the_token(request, reader, routes):
    reader = request.getfixturevalue(reader)
    server = reader.server
    (server.folder / "mine.txt").write_text("my secret", encoding="utf-8")
    notebook = reader.add(notebook_of(new_markdown_cell("my secret")))
    assert server.origin.startswith("http://127.0.0.1:")
    for route in routes:
        for name in ("mine.txt", f"notebooks/{notebook}"):
            response = reader.page.request.get(f"{server.origin}/{route}/{name}")
            assert "my secret" not in response.text()
    response = reader.page.request.get(f"{server.origin}/{routes[0]}/mine.txt?token={server.token}")
    assert response.text() == "my secret"


def test_an_awkward_machine(browser, tmp_path):
    """A busy port, a Windows code page, a stale kernel, and Jupyter set up for something else."""
    stale = tmp_path / "elsewhere" / "kernels" / "python3" / "kernel.json"
    stale.parent.mkdir(parents=True)
    stale.write_text(
        json.dumps({"argv": ["uninstalled-python"], "display_name": "Old", "language": "python"}),
        encoding="utf-8",
    )
    (tmp_path / "elsewhere" / "jupyter_server_config.json").write_text(
        json.dumps({"ServerApp": {"base_url": "/work/"}, "IdentityProvider": {"token": "old"}}),
        encoding="utf-8",
    )
    env = {
        "PYTHONIOENCODING": "cp1252",
        "JUPYTER_PATH": str(tmp_path / "elsewhere"),
        "JUPYTER_CONFIG_PATH": str(tmp_path / "elsewhere"),
    }
    with socket.create_server(("127.0.0.1", 0)) as occupant:
        busy = occupant.getsockname()[1]
        server = Server(tmp_path, "--lang", "pt", "--port", str(busy), env=env)
    with server:
        lab = Lab(browser, server)
        page = lab.run_cells(WHICH_PYTHON, "import os; print('in', os.environ['GGT_LANG'])")
        expect(page.locator(".jp-OutputArea-output")).to_have_text([sys.prefix, "in pt"])
        expect(page.get_by_text("Executar tudo")).to_be_visible()
        lab.close()
        said = server.log.read_text(encoding="cp1252")
    assert f"A porta {busy} não está livre" in said
    assert "/lab/tree/notebooks/pt" in server.url


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
@pytest.mark.parametrize("command", ["course", "app"])
def test_a_server_says_little_and_stops_at_ctrl_c(tmp_path, command):
    with Server(tmp_path, command) as server:
        wait_for(lambda: "Ctrl-C" in server.output(), "the last line")
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
    assert [line.split()[0] for line in server.output().splitlines() if line] == [
        "Your",
        "The",
        server.url,
        "Keep",
    ]


def test_the_fixtures_notice_each_kind_of_error(lab):
    lab.open(
        lab.add(
            notebook_of(
                "from IPython.display import HTML; HTML('<p class=ggt-error>in a callback</p>')",
                "display({'application/vnd.jupyter.widget-view+json': "
                "{'model_id': 'gone', 'version_major': 2}}, raw=True)",
                "1 / 0",
            )
        )
    )
    lab.run_all()
    lab.page.get_by_text("Error displaying widget").wait_for()
    with lab.page.expect_event("pageerror"):
        lab.page.evaluate("console.error('logged'); setTimeout(() => { throw Error('thrown') })")
    lab.note_request(SimpleNamespace(url="https://cdn.invalid/font.css"))  # nothing is sent
    problems = "\n".join(lab.take_problems())
    assert "request off this machine" in problems
    for text in ("in a callback", "model not found", "ZeroDivisionError", "logged", "thrown"):
        assert text in problems
    lab.leave()
