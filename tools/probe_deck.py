"""Probe our deck afresh, and store what is found: python tools/probe_deck.py.

Run it when tests/analysis/graph says that the shipped graph is stale.
"""

from ggt.formats.decks import box_of
from ggt.formats.files import write_atomically
from ggt.graphs.interactions import SHIPPED, probe_afresh
from ggt.graphs.nodes import all_nodes
from ggt.rules.box import Rulings


def fresh() -> str:
    """The text that the shipped file should hold."""
    box = box_of(None)
    return probe_afresh(tuple(all_nodes(box).values()), box.without_deck, Rulings()).to_json()


if __name__ == "__main__":
    write_atomically(SHIPPED, fresh(), overwrite=True)
