"""The board with a button for each thing on it."""

from collections.abc import Callable
from functools import partial

from htpy import Element, Node

from ggt.draw.spots import LIT, PICKED, Spot, Thing
from ggt.draw.table import Board, Style
from ggt.screens.controls import Controls


class LiveBoard(Board):
    """Tab goes through what is lit, and the arrow keys through the rest."""

    def clickable(
        self,
        ui: Controls,
        click: Callable[[Thing], object],
        occasion: object = None,
        sight: Spot | None = None,
    ) -> Node:
        """The table. The page scrolls so as to keep the spot `sight` in view."""
        self._ui, self._click, self._occasion, self._sight = ui, click, occasion, sight
        return self.html()

    def in_tab_order(self, spot: Spot) -> bool:
        """Whether Tab stops at a spot."""
        return self.marks.get(spot) in (LIT, PICKED)

    def holder(self, thing: Thing, style: Style, face: str | None) -> Element:
        """A button that gives its thing to `click`."""
        return self._ui.pressable(
            str(thing.spot),
            partial(self._click, thing),
            self._occasion,
            class_=tuple(style),
            title="; ".join([thing.label, *(token.label for token in thing.tokens)]),
            tabindex=None if self.in_tab_order(thing.spot) else -1,
            data_face=face,
            data_sight=thing.spot == self._sight,
        )
