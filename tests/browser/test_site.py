"""The static site, as `ggt site` builds it, on a phone. Run these with ``-m site``."""

import json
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
from ggt.formats.store import MemoryStorage
from ggt.hosts.running import rerun
from ggt.hosts.site.build import build
from ggt.hosts.site.site_files import replace_site

pytestmark = pytest.mark.site
NOTEBOOKS = "[01][0-9]-*.html"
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

    friend = phones()
    friend.visit(address)
    assert friend.page.locator(".finding").inner_text() == finding.inner_text()
    assert friend.page.locator('img[src="x"]').count() == 0
    friend.page.goto(address[:-9])
    expect(friend.page.locator(".ggt-search .bad")).to_contain_text("link")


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
    phone.reload()
    assert not host.sent

    host.refused = ("",)
    phone.visit(host.url)
    expect(ask(phone.page, "does the vest stop Ameaça?")).to_contain_text("our ruling")
    page = phone.open("12-monster")
    graph = page.locator(".ggt-graph").first
    graph.locator("select").first.select_option("Pacal")
    expect(graph.locator(".picture img")).to_have_attribute("alt", re.compile("Pacal"))
    graph.locator(".picture img").evaluate("picture => picture.decode()")
    graph.locator(".picture [data-key]").first.dispatch_event("click")
    expect(graph.locator(".proof .ggt-table")).to_be_visible()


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
    phone.take_problems()


def test_each_notebook_comes_alive_and_fits_a_phone(phones, folder):
    """One language of each, in turn."""
    phone = phones()
    pages = sorted(folder.glob(NOTEBOOKS))
    for number in range(len(pages) // 2):
        page = phone.open(pages[2 * number + number % 2].stem)
        assert page.locator(".stand-in").count() == 0, page.url
        page.get_by_role("checkbox", name=re.compile("code|código")).check()
        expect(page.locator(".code pre").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    found = Axe().run(phone.open("00-contents")).response["violations"]
    assert not [it["id"] for it in found if it["impact"] in ("serious", "critical")]


def test_the_rules_and_a_card_are_read_without_scripts(browser, host):
    page = browser.new_context(java_script_enabled=False).new_page()
    page.goto(host.url)
    page.get_by_role("link", name="English").click()
    page.get_by_text("4 players", exact=True).click()
    expect(page.locator("details[open]")).to_contain_text("Teen cards: 7")  # p. 6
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
    replace_site(folder, build(course, MemoryStorage()))


def test_a_seeded_game_is_the_same_and_a_new_build_replaces_the_old_one(phones, tmp_path):
    small_site(tmp_path / "site", "Old")
    with FileHost(tmp_path / "site") as host:
        phone = phones(host, keeps=True)
        page = phone.open("01")
        exec(SEEDED, here := {})
        assert page.locator("#story").text_content() == here["story"]
        TableDriver(page).click("pile")
        phone.wait_until_kept()

        small_site(host.folder, "New")
        host.sent.clear()
        page.evaluate("navigator.serviceWorker.ready.then(it => it.update())")
        expect(page.locator("[data-notice=newer]")).to_be_visible()
        phone.wait_until_kept()
        assert not [path for path in host.sent if path.startswith("static/")]
        host.refused = ("",)
        phone.reload()
        expect(page.locator("h1")).to_have_text("New")
        expect(TableDriver(page).find("back")).to_be_enabled()
        assert len(page.evaluate("caches.keys()")) == 1
