"""The static site, as `ggt site` builds it, on a phone. Run these with ``-m site``."""

import gzip
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from driving import notebook_of
from playwright.sync_api import expect
from site_host import FileHost, Phone
from table_driver import TableDriver
from test_course_pages import win_the_guided_game

import ggt
from ggt.data import DATA
from ggt.formats.store import MemoryStorage
from ggt.hosts.running import rerun
from ggt.hosts.site.build import build
from ggt.hosts.site.site_files import integrity, replace_site, write_all

pytestmark = pytest.mark.site
NOTEBOOKS = "[0-9][0-9]-*.html"
RELEASES = Path(__file__).parents[1] / "releases"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / "our-game"
    subprocess.run([sys.executable, "-m", "ggt", "site", folder], check=True)
    return folder


@pytest.fixture
def host(folder):
    with FileHost(folder) as host:
        yield host


@pytest.fixture
def phones(browser, host):
    """Gives a new phone each time that it is called."""
    made = []

    def new(on=host, **options):
        made.append(Phone(browser, on, **options))
        return made[-1]

    yield new
    problems = [problem for phone in made for problem in phone.take_problems()]
    for phone in made:
        phone.close()
    assert not problems


def ask(page, question):
    box = page.locator(".ggt-search form input")
    box.fill(question)
    box.press("Enter")
    return page.locator(".finding")


def test_the_guided_game_is_won_and_remembered_in_the_other_language(phones):
    phone = phones()
    page = phone.open("01-start")
    win_the_guided_game(page)
    page.get_by_role("link", name="Português").click()
    page.get_by_role("link", name="Início").click()
    expect(page.locator('[data-lesson="1"]')).to_contain_text("1 de 4")
    phone.visit(phone.server.url)
    expect(page.locator("html")).to_have_attribute("lang", "pt")


def test_a_dispute_is_asked_before_python_is_ready_and_its_answer_is_shared(phones):
    phone = phones(locale="pt-BR")
    phone.page.goto(phone.server.url)
    finding = ask(phone.page, "pode capturar o monstro durante o Terror? <img src=x>")
    expect(finding).to_contain_text("27")  # the manual's page
    expect(finding).to_contain_text("Terror")
    address = phone.page.locator(".ggt-search input[readonly]").input_value()
    expect(phone.page).to_have_url(address)

    friend = phones()
    friend.visit(f"{address}*_?utm_source=chat")
    assert friend.page.locator(".finding").inner_text() == finding.inner_text()
    assert friend.page.locator('img[src="x"]').count() == 0
    friend.page.goto(address[:-9])
    expect(friend.page.locator(".ggt-search .bad")).to_contain_text("link")


def test_back_returns_to_the_last_answer_and_then_to_the_empty_box(phones):
    page = phones().open("00-contents")
    expect(ask(page, "can the monster die?")).to_contain_text("cannot be killed")
    expect(page).to_have_url(re.compile("#1/search"))
    first = page.url
    expect(ask(page, "what is the hand limit?")).to_contain_text("five")
    expect(page).not_to_have_url(first)
    page.go_back()
    expect(page.locator(".finding")).to_contain_text("cannot be killed")
    page.go_back()
    expect(page.locator(".finding")).to_have_count(0)
    page.go_forward()
    button = page.get_by_role("button", name="Copy a link to this answer")
    button.evaluate(
        "it => it.innerHTML = `<font>${it.textContent}</font>`"
    )  # as a translation does
    button.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.locator("ggt-name[translate=no]").count()


def top_of(locator):
    return round(locator.bounding_box()["y"])


def test_one_python_serves_the_visit_and_the_readers_place_is_kept(phones, host):
    phone = phones()
    page = phone.open("04-the-mesa#Ticking-bombs")
    heading = page.get_by_role("heading", name="Ticking bombs")
    assert 0 <= top_of(heading) < 20
    page.mouse.wheel(0, 900)
    page.wait_for_function("history.state?.place && history.state.place[1] < 0")
    page.wait_for_function(
        "new Promise(done => setTimeout(done, 400, true))"
    )  # the wheel comes to rest
    before = top_of(heading)
    phone.reload()
    assert abs(top_of(heading) - before) < 3

    host.sent.clear()
    page.get_by_role("link", name="Next: Bluffs").dispatch_event("click")
    expect(page.locator("h1")).to_contain_text("Bluffs and death")
    phone.wait_until_ready()
    assert page.evaluate("scrollY") == 0 and not page.locator(".stand-in").count()
    page.go_back()
    expect(heading).to_be_attached()
    phone.wait_until_ready()
    assert abs(top_of(heading) - before) < 3
    assert len(page.workers) == 1 and not [path for path in host.sent if "static/" in path]


def test_the_exam_goes_on_from_the_front_page_at_the_question_that_is_left(phones):
    phone = phones()
    page = phone.open("08-referee")
    page.locator(".ggt-exam .choice").first.click()
    page.get_by_role("button", name="Go on").click()
    page.get_by_role("link", name="Home").click()
    page.get_by_role("link", name="Go on where you were").click()
    expect(page.locator(".ggt-exam .caption")).to_contain_text("Question 2 of 12")


@pytest.mark.parametrize("path", ["20-hoje-tem-jogo.html", "cards/pt/noriko.html"])
def test_tonights_page_and_a_cards_need_no_python_and_fetch_nothing_unasked(phones, host, path):
    phone = phones(keeps=True)
    phone.visit(host.url + path)
    expect(phone.page.locator("[data-offline=none] button")).to_be_visible()
    assert not phone.page.workers and "offline.js" not in host.sent
    assert sum(len(gzip.compress((host.folder / it).read_bytes())) for it in host.sent) < 300_000


def test_a_picture_opens_over_its_page(phones):
    page = phones().open("14-analysis")
    page.locator("a.chart").first.click()
    expect(page.locator("dialog img")).to_be_visible()
    page.locator("dialog button").click()
    expect(page.locator("dialog")).to_be_hidden()
    assert page.url.endswith("14-analysis.html")


def test_a_game_against_bots_is_uploaded_reloaded_and_downloaded(phones, tmp_path):
    game = ggt.new_game(["Zeca", "Bia", "Caio"], seed=1)
    game.save(tmp_path / "sent.json")
    phone = phones()
    page = phone.open("13-play")
    page.locator(".ggt-play input[type=file]").set_input_files(tmp_path / "sent.json")
    table = TableDriver(page)
    expect(table.root).to_contain_text("Zeca")
    table.play(game, "draw")
    before = table.root.locator(".felt").inner_text()
    phone.reload()
    assert table.root.locator(".felt").inner_text() == before
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the game").click()
    assert ggt.load_game(download.value.path()).view(0).players == game.view(0).players


def test_a_box_is_downloaded_as_a_workbook_uploaded_and_chosen(phones, tmp_path):
    page = phones().open("16-sua")
    page.locator(".ggt-box summary", has_text="planilha").first.click()
    with page.expect_download() as download:
        page.locator(".ggt-box button", has_text="nosso baralho").click()
    download.value.save_as(workbook := tmp_path / "caixa.xlsx")
    assert ggt.load_deck(workbook) == ggt.load_deck()
    page.locator(".ggt-box input[type=file]").set_input_files(workbook)
    page.get_by_role("button", name="Usar esta caixa").click()
    expect(page.locator(".ggt-box .good").first).to_contain_text("caixa.xlsx")


def test_after_one_visit_nothing_is_fetched_again_and_no_network_is_needed(phones, host):
    phone = phones(keeps=True)
    phone.open("01-start")
    phone.wait_until_kept()
    assert len([path for path in host.sent if path.startswith("static/wasm")]) == 1
    host.sent.clear()
    expect(phone.page.locator("[data-offline=whole]")).to_be_visible()
    phone.reload()
    assert not host.sent

    host.refused = ("",)
    phone.visit(host.url)
    expect(ask(phone.page, "does the vest stop Ameaça?")).to_contain_text("our ruling")
    page = phone.open("12-monster")
    graph = page.locator(".ggt-graph").first
    graph.locator("select").first.select_option("Pacal")
    graph.get_by_role("button", name="Leon/Lilo weakens Pacal").click()
    expect(graph.locator(".sides")).to_contain_text("Without Leon")


DENIED = "Object.defineProperty(window, 'localStorage', { get() { throw Error() } })"
FULL = """for (let size = 1 << 22; size; size >>= 1) {
  try { localStorage.setItem(size, "x".repeat(size)) } catch {}
}"""


@pytest.mark.parametrize("breakage", [DENIED, FULL], ids=["denied", "full"])
def test_it_plays_on_where_nothing_can_be_stored(phones, breakage):
    phone = phones()
    phone.page.add_init_script(breakage)
    page = phone.open("01-start")
    for step in (2, 3):
        TableDriver(page).click("Do it for me")
        expect(page.locator(".caption").first).to_contain_text(f"{step}/")
    expect(page.locator("[data-notice=storage]")).to_be_visible()


def test_a_table_says_so_when_python_cannot_start(phones, host):
    host.refused = ("static/wasm",)
    phone = phones()
    phone.page.goto(host.url + "01-start-here.html")
    phone.wait_until_ready("failed")
    expect(phone.page.locator("[data-slot]").first).to_contain_text("could not start")
    expect(phone.page.locator("[data-slot] img").first).to_be_visible()
    host.refused = ()
    phone.page.locator("[data-notice=failed]").get_by_role("button", name="Try again").click()
    phone.wait_until_ready()
    phone.take_problems()


def test_an_old_browser_is_told_so_and_is_offered_no_retry(phones, host):
    phone = phones()
    phone.page.add_init_script("delete window.DecompressionStream")
    phone.page.goto(host.url + "01-start-here.html")
    expect(phone.page.locator("[data-notice=old]")).to_contain_text("Safari 16.4")
    expect(phone.page.get_by_role("button", name="Try again")).to_have_count(0)


def test_a_reader_who_saves_data_gets_the_offline_copy_only_by_asking(phones, host):
    phone = phones(keeps=True)
    phone.page.add_init_script(
        "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"
    )
    page = phone.open("01-start")
    assert "offline.js" not in host.sent
    page.get_by_role("button", name="Keep the whole site").click()
    expect(page.locator("[data-offline=whole]")).to_be_visible()


def test_each_notebook_comes_alive_and_fits_a_phone(phones, folder):
    """One language of each, in turn."""
    phone = phones()
    pages = sorted(folder.glob(NOTEBOOKS))
    for number in range(len(pages) // 2):
        page = phone.open(pages[2 * number + number % 2].stem)
        assert page.locator(".stand-in").count() == 0, page.url
        page.locator("[data-code]").check()
        expect(page.locator(".code pre").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    found = Axe().run(phone.open("00-contents")).response["violations"]
    assert not [it["id"] for it in found if it["impact"] in ("serious", "critical")]


def test_the_rules_and_a_card_are_read_without_scripts(browser, host):
    page = browser.new_context(java_script_enabled=False).new_page()
    page.goto(host.url)
    page.get_by_role("link", name="English").click()
    page.get_by_role("link", name="Tonight", exact=True).click()
    page.get_by_text("4 players", exact=True).click()
    expect(page.locator("details[open]")).to_contain_text("count out 7")  # p. 6
    page.get_by_role("link", name="Cards", exact=True).click()
    page.get_by_role("link", name="Noriko").click()
    expect(page.locator("main")).to_contain_text(ggt.rule("monster.noriko").text)
    page.get_by_role("link", name="Rules", exact=True).click()
    expect(page.locator("main")).to_contain_text(ggt.rule("turn.actions").title)


def test_every_link_leads_to_a_file_of_the_site(folder):
    for path in folder.rglob("*.html"):
        for tag in BeautifulSoup(path.read_bytes(), "html.parser").select("[href], [src]"):
            address = urlsplit(tag.get("href") or tag["src"])
            if address.scheme:
                assert address.scheme == "data" or tag.name == "a", path
            elif address.path:
                target = (path.parent / unquote(address.path)).resolve()
                assert target.is_file(), (path, address.path)
                assert target.is_relative_to(folder), (path, address.path)


def test_every_address_of_a_release_is_still_there(folder):
    addresses = [it for path in RELEASES.glob("*/addresses.txt") for it in path.read_text().split()]
    assert addresses
    assert [address for address in addresses if not (folder / address).is_file()] == []


def test_what_a_browser_kept_of_a_release_is_found_again(phones, folder):
    """Its reader won the guided game, drew a card as Zeca, saved, and switched to Portuguese."""
    stored = json.loads((RELEASES / "6989f0f" / "browser.json").read_text(encoding="utf-8"))
    stored = {key.replace(" /ggt/ ", f" /{folder.name}/ "): it for key, it in stored.items()}
    phone = phones()
    phone.visit(f"{phone.server.url}docs/rules.html")
    page = phone.page
    page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    phone.visit(phone.server.url)
    expect(page.locator('[data-lesson="1"]')).to_contain_text("1 de 4")
    page = phone.open("13-play")
    expect(page.locator("[data-code]")).to_be_checked()
    expect(page.locator(".ggt-play .ggt-table")).to_contain_text("Zeca draws")
    page.get_by_role("button", name="Resume").click()
    expect(page.get_by_label("Save as")).to_have_value("game 1")
    expect(page.locator(".ggt-play .bad")).to_have_count(0)


def test_no_table_is_left_as_markdown(folder):
    for path in folder.glob(NOTEBOOKS):
        for prose in BeautifulSoup(path.read_bytes(), "html.parser").select(".prose"):
            assert not re.search(r"\|:?--", prose.get_text()), path


def test_the_licences_name_what_is_bundled(folder):
    text = (folder / "licences.txt").read_text(encoding="utf-8")
    for words in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "Pallets", "openpyxl"):
        assert words in text
    assert all(part.count("\n") > 3 for part in text.split("=" * 72)[:8]), "a text is missing"


SEEDED = """
import ggt
game = ggt.new_game(players=4, seed=7, deck=ggt.our_deck("quiet"))
game = ggt.bots.play_out(game, monster_bot=ggt.bots.thinking)
story = "|".join(map(str, game.log))
"""
TELL = """
import htpy
from ggt.ui.screen import Screen
from ggt.hosts.panel import Panel
class Story(Screen):
    def still(self): return "not yet"
    def body(self, ui): return htpy.pre("#story")[story]
Panel(Story())
"""


def small_site(folder, title):
    """A site of one page in each language, built from a course beside it."""
    course = folder.with_name("course")
    shutil.rmtree(course, ignore_errors=True)
    heading = nbformat.v4.new_markdown_cell(f"# {title}")
    table = "ggt.table(ggt.new_game(seed=1), remember='mine')"
    notebook = notebook_of(heading, SEEDED, TELL, table)
    rerun(notebook, folder, 120)
    for code in ("en", "pt"):
        (course / "notebooks" / code).mkdir(parents=True)
        nbformat.write(notebook_of(heading), course / "notebooks" / code / f"00-{code}.ipynb")
    nbformat.write(notebook, course / "notebooks" / "en" / "01-game.ipynb")
    files = build(course, MemoryStorage())
    rewritten = {
        path: it + b"<!-- host -->" for path, it in files.items() if path.endswith(".html")
    }
    replace_site(folder, files | rewritten)


def test_a_seeded_game_is_the_same_and_a_new_build_replaces_the_old_one(phones, tmp_path):
    """The host changes every page, as one that makes addresses pretty does."""
    small_site(tmp_path / "site", "Old")
    with FileHost(tmp_path / "site") as host:
        phone = phones(host, keeps=True)
        page = phone.open("01")
        exec(SEEDED, here := {})
        assert page.locator("#story").text_content() == here["story"]
        TableDriver(page).click("pile")
        phone.wait_until_kept()
        kept = page.evaluate("caches.keys()")

        small_site(host.folder, "New")
        host.sent.clear()
        host.refused = ("00-pt",)
        phone.reload()
        expect(page.locator("h1")).to_contain_text("New")
        assert update(page) == "redundant" and page.evaluate("caches.keys()") == kept
        host.refused = ()
        assert update(page) == "activated"
        assert not [path for path in host.sent if path.startswith("static/")]
        host.refused = ("",)
        phone.reload()
        expect(page.locator("h1")).to_contain_text("New")
        expect(TableDriver(page).find("back")).to_be_enabled()
        assert len(page.evaluate("caches.keys()")) == 1


def update(page):
    """Have the browser look for a new offline copy, and say how that ended."""
    return page.evaluate("""async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const worker = registration.installing ?? registration.waiting ?? registration.active;
      while (!["activated", "redundant"].includes(worker.state))
        await new Promise(done => worker.addEventListener("statechange", done, { once: true }));
      return worker.state;
    }""")


def test_the_offline_copy_of_a_release_gives_way_to_this_build(phones, tmp_path):
    old = {"01-game.html": b"<link rel=icon href=data:,><h1>Old</h1>"}
    digests = json.dumps({path: integrity(content) for path, content in old.items()})
    head = f'const BUILD = "old";\nconst FILES = {digests};\n'.encode()
    worker = head + (RELEASES / "6989f0f" / "offline.js").read_bytes()
    replace_site(tmp_path / "site", old | {"offline.js": worker})
    with FileHost(tmp_path / "site") as host:
        phone = phones(host, keeps=True)
        phone.page.goto(host.url + "01-game.html")
        phone.page.evaluate("navigator.serviceWorker.register('offline.js').then(() => {})")
        phone.wait_until_kept()
        small_site(host.folder, "New")
        assert update(phone.page) == "activated"
        host.refused = ("",)
        phone.reload()
        expect(phone.page.locator("h1")).to_contain_text("New")


LESSON = """
import ggt
display(ggt.table(ggt.new_game(seed=1)), ggt.exercise("mine.toml"))
"""


def test_a_teachers_lessons_are_published_and_a_cell_that_cannot_work_is_named(phones, tmp_path):
    course, markdown = tmp_path / "Ana (casa)", nbformat.v4.new_markdown_cell
    files = {
        "notebooks/pt/aula 1.ipynb": notebook_of(markdown("# Bombas <3 ![](b.svg)"), LESSON),
        "notebooks/en/21-one.ipynb": notebook_of(markdown("# One"), "import ggt, numpy", "1"),
        "notebooks/pt/21-um.ipynb": notebook_of(
            markdown("# Um"), "import ggt", "import numpy", "ggt.table(ggt.new_game(seed=2))"
        ),
    }
    write_all(course, {name: nbformat.writes(it).encode() for name, it in files.items()})
    quiz = b'question = "Quantas?"\nchoices = ["4", { title = "5", right = true }]'
    picture = (DATA / "art" / "bomb.svg").read_bytes()
    write_all(course / "notebooks" / "pt", {"mine.toml": quiz, "b.svg": picture})
    command = [sys.executable, "-m", "ggt", "site", course / "public", "--dir", course]
    done = subprocess.run(
        command,
        capture_output=True,
        text=True,
        check=True,
        env=os.environ | {"TMPDIR": str(course)},
    )
    (warning,) = [line for line in done.stdout.splitlines() if "cannot work" in line]
    assert "21-um.ipynb: cell 3" in warning and "numpy" in warning
    with FileHost(course / "public") as host:
        phone = phones(host)
        page = phone.open("00-contents")
        expect(page.locator(".ggt-path a:not([data-lesson])")).to_have_count(2)
        page.get_by_role("link", name="One", exact=True).click()
        page.get_by_role("link", name="Português").click()
        expect(page.locator(".ggt-table")).to_be_visible()
        page.get_by_role("link", name="Início").click()
        page.get_by_role("link", name="Bombas <3").click()
        expect(page.locator(".ggt-table")).to_be_visible()
        page.get_by_role("button", name="5", exact=True).click()
        expect(page.locator(".ggt-exercise .good")).to_be_visible()
        page.locator("h1 img").evaluate("picture => picture.decode()")
