"""The screens that stand on the site for cells which need networkx or matplotlib."""

import json
from functools import partial
from typing import Any

from htpy import Node, a, div, img, p

from ggt.formats.preferences import house_rules, my_box
from ggt.graphs.edge_kinds import KINDS
from ggt.graphs.explorer_screen import Explorer, Stop
from ggt.graphs.interactions import interactions
from ggt.graphs.nodes import VEST
from ggt.text.names import rulings_of
from ggt.ui.controls import Controls, row
from ggt.ui.screen import Screen


def drawn_screen(about: dict[str, Any]) -> Screen:
    """A view of the graph of the reader's box and rulings, or a chart that was drawn ahead."""
    if "view" not in about:
        return DrawnCharts(about)
    found = interactions(my_box(), rulings_of(house_rules()))
    first = Stop(about["view"], tuple(about["choices"]))
    if not {*first.choices} <= {*found.nodes, *KINDS, ""}:  # this box has no such card
        first = Stop("neighbourhood", (VEST,))
    return Explorer(found, first)


class DrawnCharts(Screen):
    """Lists, and the chart that was drawn for what they say."""

    def __init__(self, about: dict[str, Any]) -> None:
        super().__init__()
        self._menus, self._chosen, self._charts = about["menus"], about["chosen"], about["charts"]

    def body(self, ui: Controls) -> Node:
        """The lists, the chart, and whatever was said with it."""
        menus = [
            ui.select(
                label,
                dict(enumerate(options)),
                self._chosen[n],
                partial(self._chosen.__setitem__, n),
            )
            for n, (label, options) in enumerate(self._menus)
        ]
        address, alt, remarks = self._charts[json.dumps(self._chosen)]
        chart = a(".chart", href=address)[img(src=address, alt=alt)]
        return div[row(menus), chart, [p[remark] for remark in remarks]]
