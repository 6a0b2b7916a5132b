"""Play on a table by real clicks.

    table = TableDriver(page)            # the first table; TableDriver(page, 1) is the second
    table.play(game, "play Lanterna on Bia")     # `game` is at the position shown, and moves on too
    table.click("forward")
    expect(table.now).to_contain_text("Bia is paralysed")

A table is `.ggt-table`; its `data-picture` goes up with each repaint. Spots have `data-spot`:
hand:INDEX:END, seat:SEAT, character:SEAT:SLOT, card:SEAT:INDEX, pile, mesa, bomb:INDEX, lupa:SEAT,
and the class `ggt-lit` when they are legal. Buttons have `data-key`: first, back, forward, last,
restart, next, cancel, "see referee", "see 0", "all pass", or a verb: draw, open, pass, place,
claim, "claim Susan". The texts are `.ggt-now`, `.ggt-prompt`, `.ggt-waiting`, `.ggt-note` and
`.ggt-refusal`.
"""

from playwright.sync_api import expect

from tests.table_clicks import keys_for


class TableDriver:
    def __init__(self, page, index=0):
        self.root = page.locator(".ggt-table").nth(index)
        self.now = self.root.locator(".ggt-now")
        self.prompt = self.root.locator(".ggt-prompt")
        self.note = self.root.locator(".ggt-note")

    def find(self, key):
        return self.root.locator(f'[data-spot="{key}"], [data-key="{key}"]')

    def repainted(self, action):
        """Do something, and wait for the picture that answers it."""
        before = self.root.get_attribute("data-picture")
        action()
        expect(self.root).not_to_have_attribute("data-picture", before)

    def click(self, *keys):
        for key in keys:
            # Cards lie on the middle of a seat and of the Mesa, so click their names.
            corner = {"x": 24, "y": 12} if key.startswith(("seat", "mesa")) else None
            self.repainted(lambda key=key, corner=corner: self.find(key).click(position=corner))

    def play(self, game, move):
        """Click a move, or its text, and play it in `game` too."""
        game.skip_passes()
        move = game.resolve(move)
        self.click(*keys_for(game, move))
        game.play(move)
        game.skip_passes()
