"""The lab, clicked as a newcomer would."""

import pytest
from playwright.sync_api import expect
from table_driver import TableDriver

import ggt

ODD_NAME = "<b>Ação</b> & $x$"
SEARCH, EDITOR = range(2)


def part(page, index):
    return page.locator(".ggt-screen").nth(index)


def click(within, *names):
    for name in names:
        within.get_by_role("button", name=name, exact=True).click()


def table_under(surface):
    table = TableDriver(surface)
    table.root.wait_for()
    return table


def download(page, within, button, path):
    with page.expect_download() as caught:
        click(within, button)
    caught.value.save_as(path)
    return path


def upload(page, within, button, path):
    with page.expect_file_chooser() as chooser:
        click(within, button)
    chooser.value.set_files(path)


@pytest.fixture
def no_house_rules_left(lab):
    yield
    (lab.server.folder / "house-rules.toml").unlink(missing_ok=True)


def test_a_dispute_is_looked_up_changed_and_compared(lab, tmp_path, no_house_rules_left):
    page = lab.run("en/10")
    search, editor = part(page, SEARCH), part(page, EDITOR)
    readings, house = editor.locator(".ggt-readings"), editor

    page.get_by_role("link", name="Go to the question box").click()
    expect(search).to_be_in_viewport()
    search.get_by_role("textbox").press_sequentially("what does the Chainsaw card do")
    page.keyboard.press("Enter")
    expect(search).to_contain_text("do what the printed card says")
    search.get_by_text("Or pick two things").click()
    search.get_by_label("This").first.select_option("Sorveteiro")
    search.get_by_label("against this").select_option("Kit de Desarme")
    expect(search).to_contain_text("Tried, no effect")
    search.get_by_role("textbox").fill("o colete segura a ameaca?")
    click(search, "Search")
    expect(search.locator(".finding")).to_contain_text("It does not stop Ameaça")
    search.get_by_role("button", name="Replay").last.click()
    table = table_under(search)
    table.click("forward")
    expect(table.now).to_contain_text("claims to be")

    click(search, "Change this case")
    expect(editor).to_contain_text("moves go with it")
    expect(editor).to_be_in_viewport()
    click(editor, "Readings")
    expect(readings).to_contain_text("First difference: The vest saves")
    readings.get_by_label("Ruling:").select_option("What Troca does")
    expect(readings).to_contain_text("go the same way under both readings")

    click(editor, "House rules")
    click(house, ggt.rule("ruling.vest_stops").readings["all"].text)
    click(house, "Save our house rules")
    expect(editor.locator(".in-force")).to_contain_text("The vest stops everything")
    assert ggt.house_rules(lab.server.folder / "house-rules.toml") == {"vest_stops": "all"}
    house.get_by_label("Your group's name").fill(ODD_NAME)
    before = house.get_attribute("data-page")
    page.keyboard.press("Enter")
    expect(house).not_to_have_attribute("data-page", before)
    click(house, "Print the sheet")
    sheet = page.frame_locator("iframe.ggt-print")
    expect(sheet.locator("h1")).to_have_text(f"House rules of {ODD_NAME}")
    saved = download(page, house, "Download the sheet", tmp_path / "sheet.html")
    assert "stops everything but piercing" in saved.read_text(encoding="utf-8")


def test_a_position_is_built_kept_and_weighed_in_the_app(app, tmp_path):
    page = app.run("pt/10")
    editor, odds = part(page, EDITOR), part(page, EDITOR).locator(".ggt-odds")

    editor.locator('[data-key="seat:0"]').click()
    editor.get_by_label("Nome do jogador").fill(ODD_NAME)
    page.keyboard.press("Enter")
    editor.get_by_role("button", name="Susan").click()
    click(editor, "sem vida")
    expect(editor.locator(".bad")).to_contain_text("Susan")
    expect(editor.get_by_role("button", name="Jogar daqui")).to_be_disabled()
    click(editor, "Usa o colete")
    editor.get_by_title("A Mesa").click()
    click(editor.locator(".palette"), "Morte: Dora")
    expect(editor.locator(".felt")).to_contain_text("Morte: Dora")

    click(editor, "Pronto", "Arquivo")
    saved = download(page, editor, "Baixar", tmp_path / "posição.toml")
    assert ggt.scenario(saved).players[0] == ODD_NAME
    click(editor, "Montar", "Limpar tudo", "Arquivo")
    expect(editor.locator(".felt")).not_to_contain_text("Kurt")
    upload(page, editor, "Abrir arquivo", saved)
    expect(editor.locator(".felt")).to_contain_text("Morte: Dora")

    click(editor, "Chances")
    expect(odds.locator(".outcome").first).to_contain_text(f"Kurt ({ODD_NAME})")
    odds.get_by_text("Mudar o critério").click()
    odds.get_by_role("group", name="Sacrifícios").get_by_role("button").last.click()
    odds.locator(".outcome", has_text="Murray").first.click()
    replay = table_under(editor)
    replay.click("forward")
    expect(replay.now).to_contain_text(f"{ODD_NAME} abre")

    click(editor, "Voltar à minha posição", "Tem como?", "Nesta mesa")
    expect(editor).to_contain_text("Sim, pode acontecer")
    click(editor, "Jogar daqui")
    table = table_under(editor)
    table.click("mesa")
    expect(table.now).to_contain_text("Morte: Kurt")
    page.reload()
    expect(table.now).to_contain_text(f"{ODD_NAME} abre")
