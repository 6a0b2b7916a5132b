"""Probe our deck afresh, and store what is found: python tools/probe_deck.py.

Run it when tests/graphs says that the shipped graph is stale.
"""

import json

from ggt.formats.decks import box_of
from ggt.formats.files import write_atomically
from ggt.graphs.edges import ProbeRecord
from ggt.graphs.interactions import SHIPPED, TABLES, Interactions, probe_afresh
from ggt.graphs.nodes import all_nodes
from ggt.rules.box import Rulings


def fresh() -> str:
    """The text that the shipped file should hold."""
    box = box_of(None)
    return to_json(probe_afresh(tuple(all_nodes(box).values()), box.without_deck, Rulings()))


def to_json(found: Interactions) -> str:
    """The results, a line each. Runs and their facts repeat, so each is stored once, by number."""
    runs: dict[str, int] = {}
    facts: dict[str, int] = {}

    def run_number(run: ProbeRecord) -> int:
        facts_number = facts.setdefault(_line(run.facts), len(facts))
        return runs.setdefault(_line([run.scenario, facts_number, run.refused]), len(runs))

    parts = {
        name: [
            _line([key, *words, run_number(run), run_number(control)])
            for key, (*words, run, control) in getattr(found, name).items()
        ]
        for name in TABLES
    }
    parts |= {"runs": runs, "facts": facts}
    blocks = (f'"{name}": [\n' + ",\n".join(lines) + "\n]" for name, lines in parts.items())
    return "{" + ",\n".join(blocks) + "}\n"


def _line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


if __name__ == "__main__":
    write_atomically(SHIPPED, fresh(), overwrite=True)
