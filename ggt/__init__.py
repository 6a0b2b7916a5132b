"""An unofficial rulebook that runs, for the card game Ghouls, Ghosts and Teenagers.

The names in `__all__` are the public interface, which docs/api.md describes.
"""

from importlib import import_module
from typing import Any

from ggt.cases.scenario import scenario
from ggt.errors import InputError
from ggt.files.decks import load_deck
from ggt.game import Game, new_game
from ggt.shown import FORMS
from ggt.words.catalogue import set_language
from ggt.words.narration import sentence
from ggt.words.rulebook import IllegalMove, rule, rulebook
from ggt.words.spelling import card

FORMS["sentence"] = sentence
FORMS["bundle"] = lambda thing: import_module("ggt.draw.display").bundle(thing)

#: Public names that are imported on first use, because they bring in widgets or plotting.
#: Each is a module, or a name within one.
_LAZY = {
    "bots": "ggt.analysis.bots",
    "course": "ggt.widgets.course",
    "exercise": "ggt.widgets.tables:exercise",
    "graphs": "ggt.widgets.graphs",
    "house_rules": "ggt.files.house_rules:house_rules",
    "interaction_graph": "ggt.analysis.graph:interaction_graph",
    "lab": "ggt.widgets.lab",
    "load_game": "ggt.game.loading:load_game",
    "mesa_odds": "ggt.analysis.odds:mesa_odds",
    "play": "ggt.widgets.tables:play",
    "simulate": "ggt.analysis.simulation:simulate",
    "study": "ggt.draw.study",
    "table": "ggt.widgets.tables:table",
}

__all__ = [
    "Game",
    "IllegalMove",
    "InputError",
    "card",
    "load_deck",
    "new_game",
    "rule",
    "rulebook",
    "scenario",
    "set_language",
]
__all__ += _LAZY


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'ggt' has no attribute {name!r}")
    module, _colon, member = _LAZY[name].partition(":")
    return getattr(import_module(module), member) if member else import_module(module)


def __dir__() -> list[str]:
    return sorted(__all__)
