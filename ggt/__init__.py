"""An unofficial rulebook that runs, for the card game Ghouls, Ghosts and Teenagers.

The names in `__all__` are the public interface, which docs/api.md describes.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ggt.errors import InputError
from ggt.shown import FORMS

if TYPE_CHECKING:
    from ggt.cases.scenario import scenario
    from ggt.files.decks import load_deck
    from ggt.game import Game, new_game
    from ggt.words.catalogue import set_language
    from ggt.words.rulebook import IllegalMove, rule, rulebook
    from ggt.words.spelling import card

FORMS["sentence"] = lambda event: import_module("ggt.words.narration").sentence(event)
FORMS["bundle"] = lambda thing: import_module("ggt.draw.display").bundle(thing)

#: Public names are imported on first use: some bring in widgets or plotting, and the command
#: must be running before anything slow is. Each is a module, or a name within one.
_LAZY = {
    "Game": "ggt.game:Game",
    "IllegalMove": "ggt.words.rulebook:IllegalMove",
    "bots": "ggt.analysis.bots",
    "box": "ggt.widgets.box",
    "card": "ggt.words.spelling:card",
    "checklist": "ggt.draw.checklist:Checklist",
    "course": "ggt.widgets.course",
    "exercise": "ggt.widgets.tables:exercise",
    "graphs": "ggt.widgets.graphs",
    "house_rules": "ggt.files.house_rules:house_rules",
    "interaction_graph": "ggt.analysis.graph:interaction_graph",
    "lab": "ggt.widgets.lab",
    "load_deck": "ggt.files.decks:load_deck",
    "load_game": "ggt.game.loading:load_game",
    "mesa_odds": "ggt.analysis.odds:mesa_odds",
    "my_box": "ggt.files.my_box:my_box",
    "new_game": "ggt.game:new_game",
    "our_deck": "ggt.files.our_decks:our_deck",
    "play": "ggt.widgets.tables:play",
    "resample": "ggt.game.deduction:resample",
    "rule": "ggt.words.rulebook:rule",
    "rulebook": "ggt.words.rulebook:rulebook",
    "scenario": "ggt.cases.scenario:scenario",
    "set_language": "ggt.words.catalogue:set_language",
    "simulate": "ggt.analysis.simulation:simulate",
    "study": "ggt.draw.study",
    "suspects": "ggt.game.deduction:suspects",
    "table": "ggt.widgets.tables:table",
    "variant": "ggt.game.variants:variant",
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
__all__ += [name for name in _LAZY if name not in __all__]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'ggt' has no attribute {name!r}")
    module, _colon, member = _LAZY[name].partition(":")
    return getattr(import_module(module), member) if member else import_module(module)


def __dir__() -> list[str]:
    return sorted(__all__)
