"""An unofficial rulebook that runs, for the card game Ghouls, Ghosts and Teenagers.

The names in `__all__` are the public interface, which docs/api.md lists.
"""

from typing import TYPE_CHECKING

from ggt.shown import on_first_use

if TYPE_CHECKING:
    from ggt.errors import InputError as InputError
    from ggt.formats.decks import load_deck as load_deck
    from ggt.game.dealing import new_game as new_game
    from ggt.game.game import Game as Game
    from ggt.game.scenarios import scenario as scenario
    from ggt.text.catalogue import set_language as set_language
    from ggt.text.rulebook import IllegalMove as IllegalMove
    from ggt.text.rulebook import rule as rule
    from ggt.text.rulebook import rulebook as rulebook
    from ggt.text.spelling import card as card

__all__, __getattr__, __dir__ = on_first_use(
    __name__,
    {
        "": "bots box course graphs lab study",
        "errors": "InputError",
        "text.catalogue": "set_language",
        "text.rulebook": "IllegalMove rule rulebook",
        "text.spelling": "card",
        "formats.decks": "load_deck our_deck",
        "formats.preferences": "house_rules my_box",
        "game.game": "Game",
        "game.dealing": "new_game variant",
        "game.deduction": "suspects",
        "game.resampling": "resample",
        "game.saving": "load_game",
        "game.scenarios": "scenario",
        "ui.table": "table",
        "bots.play_screen": "play",
        "course.exercise_screens": "exercise",
        "course.tonight": "checklist",
        "graphs.graph": "interaction_graph",
        "lab.discovering": "discover",
        "lab.exploring": "explore",
        "lab.odds": "mesa_odds",
        "study.simulation": "simulate",
    },
)
