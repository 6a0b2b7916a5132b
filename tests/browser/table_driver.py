"""Play on a table by real clicks.

    table = TableDriver(page)            # the first table; TableDriver(page, 1) is the second
    table.play(game, "play Lanterna on Bia")     # `game` is at the position shown, and moves on too
    table.click("forward")
    expect(table.now).to_contain_text("Bia is paralysed")

A table is `.ggt-table`, inside a `.ggt-screen` whose `data-page` goes up with each repaint. Every
control has a `data-key`. Those on the felt are hand:INDEX:END, seat:SEAT, character:SEAT:SLOT,
pile, mesa and bomb:INDEX, with the class `lit` when they are legal. The others are first, back,
forward, last, restart, story, pause, cancel, "all pass", or a verb: pass, "claim Susan".
"""

from pathlib import Path

from tests.table_clicks import keys_for

ANSWERED = """([screen, before]) => {
  screen.querySelector(".stage[data-blocking]")?.click();
  return screen.dataset.page !== before;
}"""
#: True once the reader has a decision to make, or the game is over.
HURRIED = """(screen) => {
  screen.querySelector(".stage[data-blocking]")?.click();
  if (!screen.querySelector("[data-auto]")) return true;
  if (screen.hurried !== screen.dataset.page) screen.querySelector('[data-key="last"]').click();
  screen.hurried = screen.dataset.page;
}"""


def faults_of(screen):
    """What makes a screen hard to read or to touch, once its cards have stopped moving."""
    moving = "document.getAnimations().some((it) => it.effect.target.closest('.ggt'))"
    screen.page.wait_for_function(f"!{moving}")
    return screen.evaluate(Path(__file__).with_name("audit.js").read_text(encoding="utf-8"))


class TableDriver:
    def __init__(self, page, index=0):
        self.root = page.locator(".ggt-table").nth(index)
        self.screen = self.root.locator("xpath=ancestor::*[@data-page]")
        self.now = self.root.locator(".news")
        self.prompt = self.root.locator(".prompt")
        self.note = self.root.locator(".sheet")
        self.viewer = self.root.locator(".bar select")

    def find(self, key):
        return self.root.locator(f'[data-key="{key}"]')

    def repainted(self, action):
        """Do something, skip its beats, and wait for the page that answers it."""
        screen, before = self.screen.element_handle(), self.screen.get_attribute("data-page")
        action()
        self.root.page.wait_for_function(ANSWERED, arg=[screen, before])

    def hurry(self):
        """Skip the bots' moves."""
        self.root.page.wait_for_function(HURRIED, arg=self.screen.element_handle())

    def reach(self, control):
        """Open the menu if the control is in it."""
        control.wait_for(state="attached")
        if not control.is_visible():
            self.root.locator("[data-menu]").click()
        return control

    def click(self, *keys):
        for key in keys:
            self.repainted(self.reach(self.find(key)).click)

    def see_as(self, name):
        self.repainted(lambda: self.reach(self.viewer).select_option(label=name))

    def play(self, game, move):
        """Click a move, or its text, and play it in `game` too."""
        game.skip_passes()
        move = game.resolve(move)
        self.click(*keys_for(game, move, referee=self.viewer.input_value() == "None"))
        game.play(move)
        game.skip_passes()
