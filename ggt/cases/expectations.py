"""Setting what a scenario expects beside what the engine did.

A list of players or characters is the whole list, in any order. What can be expected:

    winner, round, investigator, turn, to_move     "teens", 2, "Duda", "Bia", "none"
    dead, revealed (and alive), roster (if known)  ["Kurt", "Susan"]
    out, paralysed, immune (flipped lantern), prey ["Bia"]
    vest                                           "Kurt", "Bia left" or "none"
    terror, bombs                                  the hourglasses of each: [2], or 0 for none
    deadline                                       the last survivor's last round, or 0
    hands                                          { Ana = 4, Bia = ["red", "Lanterna"] }
    mesa_size, pile_size, held_back                numbers of cards
    pile_top, pile_bottom                          cards, from top to bottom
    clues                                          { pile = { red = 2 }, hands = {} }
    counts                                         { teens = 7, monsters = 1, named_deaths = 7 }
    cited, not_cited, in_order                     rules that the events so far followed from
    refused                                        { "Ana: draw" = "turn.actions" }
    allowed, options (all the legal moves)         ["Ana: draw"]
    asked                                          who has passed since the last move, in order
    claims                                         { Ana = ["Susan"] }
    knows, does_not_know                           { Ana = ["Kurt", "Máscara"] }
    remembers (in whose hand)                      { Ana = { Bia = ["Máscara"] } }
    suspects                                       { Ana = { Bia = "1/5" } }
    characters_seen                                { Ana = 2 }
"""

from ggt.cases.comparisons import EXPECTATIONS, Check
from ggt.cases.scenario import start
from ggt.files.fields import Fields
from ggt.files.scenarios import Scenario
from ggt.game import Game
from ggt.words.catalogue import _
from ggt.words.rulebook import IllegalMove

__all__ = ["EXPECTATIONS", "Check", "check", "compare"]


def check(written: Scenario) -> list[Check]:
    """Play a scenario, and compare at each table of expectations. A refused move ends it."""
    game = start(written)
    outcomes: list[Check] = []
    lines: list[str] = []
    for step in [*written.steps, None]:
        if isinstance(step, str):
            lines.append(step)
            continue
        try:
            if lines:
                game.script(*lines)
        except IllegalMove as refusal:
            return [*outcomes, Check("moves", _("every move is played"), str(refusal))]
        lines = []
        if step is not None:
            outcomes += compare(game, step)
    return outcomes


def compare(game: Game, expected: Fields) -> list[Check]:
    """Compare a game with a table of expectations."""
    fields = Fields(expected.values, expected.place, EXPECTATIONS)
    outcomes: list[Check] = []
    for key in fields.values:
        with fields.at(key):
            outcomes += EXPECTATIONS[key](game, fields, key)
    return outcomes
