"""Play on a table by real clicks.

    table = TableDriver(page)            # the first table; TableDriver(page, 1) is the second
    table.play(game, "play Lanterna on Bia")     # `game` is at the position shown, and moves on too
    table.click("forward")
    expect(table.now).to_contain_text("Bia is paralysed")

A table is `.ggt-table`, inside a `.ggt-screen` whose `data-page` goes up with each repaint. Every
control has a `data-key`. Those on the felt are hand:INDEX:END, seat:SEAT, character:SEAT:SLOT,
card:SEAT:INDEX, pile, mesa and bomb:INDEX, with the class `lit` when they are legal. The others are
first, back, forward, last, restart, next, cancel, "all pass", or a verb: open, pass, "claim Susan".
"""

from playwright.sync_api import expect

from tests.table_clicks import keys_for


class TableDriver:
    def __init__(self, page, index=0):
        self.root = page.locator(".ggt-table").nth(index)
        self.screen = self.root.locator("xpath=ancestor::*[@data-page]")
        self.now = self.root.locator(".now")
        self.prompt = self.root.locator(".prompt")
        self.note = self.root.locator(".explanation")
        self.viewer = self.root.locator(".bar select")

    def find(self, key):
        return self.root.locator(f'[data-key="{key}"]')

    def repainted(self, action):
        """Do something, and wait for the page that answers it."""
        before = self.screen.get_attribute("data-page")
        action()
        expect(self.screen).not_to_have_attribute("data-page", before)

    def click(self, *keys):
        for key in keys:
            self.repainted(self.find(key).click)

    def see_as(self, name):
        self.repainted(lambda: self.viewer.select_option(label=name))

    def play(self, game, move):
        """Click a move, or its text, and play it in `game` too."""
        game.skip_passes()
        move = game.resolve(move)
        self.click(*keys_for(game, move, referee=self.viewer.input_value() == "None"))
        game.play(move)
        game.skip_passes()
