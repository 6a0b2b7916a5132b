"""`ggt` and `ggt app` as a reader meets them, and the watch that the fixtures keep."""

import json
import os
import re
import signal
import socket
import sys
from types import SimpleNamespace
from urllib.request import urlopen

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
FILLER = "text\n\n" * 50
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

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    expect(page.locator(".ggt-stopped")).to_contain_text("Choose Run all")
    page.get_by_text("Run all", exact=True).click()
    click_the_counter(page)
    expect(page.locator(".ggt-stopped")).to_have_count(0)

    before = path.stat().st_mtime_ns
    lab.command("docmanager:save")
    assert path.stat().st_mtime_ns > before
    assert set(nbformat.read(path, 4).cells[0].outputs[0].data) == {"text/html", "text/plain"}


def test_the_app_hides_code_and_follows_links(app):
    folder = app.server.folder
    (folder / "docs").mkdir(exist_ok=True)
    notes = f"# Anotações\n![dot](dot.svg)\n\n{FILLER}## Última nota\n\n{FILLER}"
    (folder / "docs" / "anotações.md").write_text(notes, encoding="utf-8")
    (folder / "docs" / "dot.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>', encoding="utf-8"
    )
    second = app.add(
        notebook_of(
            new_markdown_cell(
                "# A *ação* & o `<resto>`\n\n[Notes](../../docs/anotações.md#última-nota)"
            ),
            'import ggt\nggt.set_language("pt")',
            WIDGET,
            new_markdown_cell(f"{FILLER}## Ação, já?\n\n{FILLER}"),
            "from IPython.display import HTML\n"
            "HTML('<a href=#rule.pé>Down</a><details><p id=rule.pé>folded</p></details>')",
            new_markdown_cell(FILLER),
        )
    )
    page = app.run_cells(new_markdown_cell(f"[Next](../{second}#Ação,-já?)"), WHICH_PYTHON)
    expect(page.locator("#rendered_cells")).to_contain_text(sys.prefix)
    assert "import sys" not in page.locator("body").inner_text()

    kernel = json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]
    page.get_by_role("link", name="Next").click()
    heading = page.get_by_role("heading", name="Ação, já?")
    expect(heading).to_be_in_viewport()
    page.get_by_role("button", name="clicked 0").evaluate("it => it.style.height = '2000px'")
    expect(heading).to_be_in_viewport()
    page.get_by_role("link", name="Down").click()
    expect(page.get_by_text("folded", exact=True)).to_be_in_viewport()
    page.mouse.click(5, 5)  # from here on, the reader chooses where to look
    click_the_counter(page)
    expect(page).to_have_title("A ação & o <resto>")
    expect(page.locator("html")).to_have_attribute("lang", "pt")
    kernel_url = f"{app.server.origin}/api/kernels/{kernel}"
    wait_for(lambda: page.request.get(kernel_url).status == 404, "the first page's kernel to stop")

    page.get_by_role("link", name="Notes").click()
    expect(page.get_by_role("heading", name="Última nota")).to_be_in_viewport()
    expect(page).to_have_title("Anotações")
    expect(page.get_by_alt_text("dot")).to_have_js_property("naturalWidth", 7)


@pytest.mark.parametrize("reader", ["lab", "app"])
def test_the_printed_address_opens_the_front_page(request, reader):
    reader = request.getfixturevalue(reader)
    assert "/notebooks/en/00-contents.ipynb?" in reader.server.url
    reader.visit(reader.server.url)
    expect(reader.page.locator(".jp-RenderedMarkdown h1").first).to_be_visible()
    house = reader.page.get_by_alt_text("haunted house")  # from a folder above the notebook's
    expect(house).not_to_have_js_property("naturalWidth", 0)
    expect(reader.page.locator(".ggt-way-back")).to_have_count(0)


def test_the_apps_other_pages_need_no_other_host(app):
    origin, token = app.server.origin, app.server.token
    home = app.page.request.get(origin, max_redirects=0)
    assert app.server.url == f"{origin}{home.headers['location']}?token={token}"
    locked = app.page.request.get(f"{origin}/voila/render/notebooks/pt/00-indice.ipynb")
    assert "Abra o endereço inteiro" in locked.text()
    (app.server.folder / "notebooks/pt/torn.ipynb").write_text("{", encoding="utf-8")
    for place, status, said in [
        ("voila/render/gone.ipynb", 404, "has no file gone.ipynb"),
        ("voila/render/<b>.md", 404, "has no file &lt;b&gt;.md"),
        ("voila/files/notebooks/pt/gone.png", 404, "não tem o arquivo"),
        ("voila/render/notebooks/pt/torn.ipynb", 400, "está danificado"),
        ("voila/render/docs", 403, "cannot be opened"),
        ("api/kernels/0-0-0-0-0/channels", 404, "Not Found"),
        ("nowhere", 404, "There is no such page"),
    ]:
        response = app.page.request.get(f"{origin}/{place}?token={token}")
        assert (response.status, said in response.text()) == (status, True), place
        assert re.search(r'href="/voila/render/notebooks/\w+/00-', response.text())
        assert not re.search(r"(href|src)=.https?:", response.text())
    assert "Traceback" not in app.server.output()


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
        json.dumps(
            {
                "ServerApp": {"base_url": "/work/", "preferred_dir": str(stale.parent)},
                "IdentityProvider": {"token": "old"},
            }
        ),
        encoding="utf-8",
    )
    (tmp_path / "elsewhere" / "jupyter_lab_config.json").write_text(
        json.dumps({"FileContentsManager": {"root_dir": str(stale.parent)}}), encoding="utf-8"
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
        filler, which_language = new_markdown_cell(FILLER), "import os; os.environ['GGT_LANG']"
        cells = (filler, WHICH_PYTHON, which_language, new_markdown_cell(FILLER))
        page = lab.open(lab.add(notebook_of(*cells)))
        page.get_by_text("GGT_LANG").evaluate("it => it.scrollIntoView({block: 'center'})")
        page.get_by_text("Executar tudo").click()
        outputs = page.locator(".jp-OutputArea-output")
        expect(outputs).to_have_text([sys.prefix, "'pt'"])
        lab.wait_until_ready()
        expect(outputs.last).to_be_in_viewport()  # Run all keeps the reader's place
        lab.check()
        server.stop()
        expect(page.locator(".ggt-stopped")).to_contain_text("O ggt parou")
        page.context.close()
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


def test_the_app_says_what_has_stopped_in_the_notebooks_language(app):
    page = app.run_cells('import ggt\nggt.set_language("pt")', "import os; os.getpid()")
    way_back = page.get_by_role("link", name="Índice").first
    expect(way_back).to_have_attribute("href", "/voila/render/notebooks/pt/00-indice.ipynb")
    os.kill(int(page.locator(".jp-OutputArea-output").inner_text()), signal.SIGTERM)
    expect(page.get_by_role("alert")).to_contain_text("Recarregue-a")
    page.route("**/*", lambda request: request.abort("connectionrefused"))
    expect(page.get_by_role("alert")).to_contain_text("Execute “ggt app” de novo")
    app.leave()


def test_a_page_closed_while_loading_loses_its_kernel(tmp_path):
    with Server(tmp_path, "app", env={"GGT_KERNEL_WAIT": "1"}) as server:
        nbformat.write(notebook_of("import time; time.sleep(999)"), server.folder / "slow.ipynb")

        def get(route):
            return urlopen(f"{server.origin}/{route}?token={server.token}")

        def load():
            page = get("voila/render/slow.ipynb")
            ids = (re.search(rb'"kernelId": "([\w-]+)', line) for line in page)
            return page, f"ggt/alive/{next(filter(None, ids))[1].decode()}"

        (patient, kept), (impatient, lost) = load(), load()
        impatient.close()
        wait_for(lambda: not json.load(get(lost))["alive"], "the closed page's kernel to end")
        assert json.load(get(kept))["alive"]
        patient.close()
        assert "Traceback" not in server.output()


def test_the_fixtures_notice_each_kind_of_error(lab):
    lab.open(
        lab.add(
            notebook_of(
                "from IPython.display import HTML; HTML('<p class=ggt-error>in a callback</p>')",
                "display({'application/vnd.jupyter.widget-view+json': "
                "{'model_id': 'gone', 'version_major': 2}}, raw=True)",
                new_markdown_cell(FILLER),
                "1 / 0",
                new_markdown_cell(FILLER),
            )
        )
    )
    lab.page.get_by_text("Run all", exact=True).click()
    expect(lab.page.get_by_text("division by zero")).to_be_in_viewport()
    lab.page.get_by_text("Error displaying widget").wait_for()
    with lab.page.expect_event("pageerror"):
        lab.page.evaluate("console.error('logged'); setTimeout(() => { throw Error('thrown') })")
    lab.note_request(SimpleNamespace(url="https://cdn.invalid/font.css"))  # nothing is sent
    problems = "\n".join(lab.take_problems())
    assert "request off this machine" in problems
    for text in ("in a callback", "model not found", "ZeroDivisionError", "logged", "thrown"):
        assert text in problems
    lab.leave()


def test_the_app_draws_a_widget_whose_model_comes_late(app):
    """A busy machine makes ipywidgets' short waits long."""
    app.page.add_init_script(
        """const wait = setTimeout;
        window.setTimeout = (work, ms, ...rest) => wait(work, ms === 100 ? 3000 : ms, ...rest)"""
    )
    page = app.run_cells("import ggt; ggt.table(ggt.new_game(seed=1))")
    page.locator(".ggt-table").wait_for()
