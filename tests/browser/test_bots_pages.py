"""The two notebooks with bots, in a real browser."""

from playwright.sync_api import expect
from table_driver import TableDriver

import ggt
from ggt.bots import players
from tests.short_games import play_on


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def play_to_the_end(page, game):
    """Click the moves that the sensible bot would make in the person's seat."""
    table, seat = TableDriver(page), game.seating.seat
    while True:
        table.hurry()
        play_on(game, seat)
        if game.over:
            return
        table.play(game, ggt.bots.sensible(game.view(seat)))


def test_a_whole_game_and_its_replay(lab):
    first = 'import ggt\nggt.set_language("en")'
    page = lab.run_cells(first, 'ggt.play(3, "Rei de Amarelo", seed=2)')
    table = TableDriver(page)
    expect(button(page, "Replay face up")).to_have_count(0)
    expect(table.viewer).to_have_text("Ana")
    play_to_the_end(page, players.deal_match(3, "Rei de Amarelo", "Ana", seed=2))
    expect(table.root.locator(".caption")).to_contain_text("Ana was Rei de Amarelo")
    button(page, "Review my game").click()
    expect(page.locator("svg.chances")).to_be_visible()
    table.click("close")
    button(page, "Replay face up").click()
    expect(page.get_by_text("Ana had").first).to_contain_text("Rei de Amarelo")
    expect(table.viewer).to_have_value("None")
    table.click("forward")


def test_choosing_saving_and_resuming_without_code(app):
    page = app.run("pt/13")
    table = TableDriver(page)

    def deal(name, players, role):
        page.get_by_label("Seu nome").fill(name)
        page.get_by_label("Jogadores").select_option(label=players)
        page.get_by_label("Papel").select_option(label=role)
        button(page, "Nova partida").click()
        expect(table.viewer).to_contain_text(name)

    deal("Zélia", "6 jogadores, 2 monstros", "Noriko")
    expect(table.root.locator(".felt")).to_contain_text("Noriko")
    button(page, "Salvar").click()
    expect(page.get_by_text("A partida foi salva")).to_be_visible()
    deal("Otto", "3 jogadores", "Adolescente")
    with page.expect_download() as download:
        button(page, "Baixar a partida").click()
    assert "Otto" in ggt.load_game(download.value.path()).players
    button(page, "Retomar").click()
    expect(table.viewer).to_contain_text("Zélia")
    expect(table.root.locator(".felt")).to_contain_text("Noriko")
    with page.expect_file_chooser() as chooser:
        button(page, "Enviar uma partida").click()
    chooser.value.set_files(download.value.path())
    expect(table.viewer).to_contain_text("Otto")

    page.set_viewport_size({"width": 360, "height": 640})
    deal("Iara", "4 jogadores", "Adolescente")
    expect(table.root).to_be_in_viewport(ratio=0.99)


def test_the_analysis_shows_its_findings_and_obeys_its_controls(app):
    page = app.run("en/14")
    expect(page.get_by_text("The monsters win:")).to_be_visible()
    expect(page.get_by_text("Finding.", exact=True)).to_have_count(8)
    expect(page.locator(".jp-RenderedImage img")).to_have_count(11)

    terror = page.locator(".widget-output img").first
    with_four = terror.get_attribute("src")
    page.get_by_label("Players").first.select_option("6")
    expect(terror).not_to_have_attribute("src", with_four)
    page.get_by_label("Games").fill("10")
    button(page, "Play the games").click()
    expect(page.get_by_text("The monsters win:")).to_contain_text("; 10 games")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a deck").click()
    chooser.value.set_files({"name": "mine.csv", "mimeType": "text/csv", "buffer": b"a,b"})
    expect(page.get_by_label("Deck")).to_have_value("mine.csv")
    button(page, "Play the games").click()
    expect(page.get_by_role("alert")).to_contain_text("mine.csv: has no row of headings")
