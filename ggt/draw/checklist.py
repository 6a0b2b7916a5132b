"""How to set the game up for each number of players, to be opened with no Python running."""

from collections.abc import Iterator
from typing import NamedTuple

from htpy import Node, b, details, li, ol, p, summary, ul

from ggt.draw.display import block
from ggt.draw.findings import stated
from ggt.rules import setup
from ggt.rules.box import Box
from ggt.rules.cards import CLUES, JOKER
from ggt.rules.manual import MANUAL
from ggt.rules.rulings import Rulings
from ggt.words.catalogue import _
from ggt.words.rulebook import Rule

_STEPS = ("characters", "death_cards", "hands", "clues", "investigator")


class Counts(NamedTuple):
    """What one size of table is set up with. `colour` counts the pile's clues of each colour."""

    players: int
    double: bool
    teens: int
    monsters: int
    colour: int
    jokers: int
    late: int


def setup_counts(box: Box) -> Iterator[Counts]:
    """The counts for each number of players, and then for Assombro em Dobro."""
    for players, double in (*((it, False) for it in setup.PLAYERS), (setup.DOUBLE_PLAYERS, True)):
        monsters = setup.monster_count(double)
        early, late = setup.starting_clues(box, players, double)
        clues = early.count(CLUES["red"]), early.count(CLUES[JOKER]), len(late)
        yield Counts(players, double, 2 * players - monsters, monsters, *clues)


class Checklist:
    """The steps of setup, with the counts for each number of players. End a cell with it."""

    def _repr_html_(self) -> str:
        return block([_for_table(it) for it in setup_counts(MANUAL)])

    def __repr__(self) -> str:
        return "<Checklist>"


def _for_table(table: Counts) -> Node:
    counts = {
        _("Teen cards"): table.teens,
        _("Monster cards, unseen"): table.monsters,
        _("Ability cards for each player"): MANUAL.numbers.opening_hand,
        _("Clues of each colour in the pile"): table.colour,
        _("Jóias in the pile"): table.jokers,
        _("Clues put aside"): table.late,
    }
    label = _("{count} players, two monsters") if table.double else _("{count} players")
    return details(name="players", style="max-width:46em")[
        summary(style="padding:10px 0;cursor:pointer")[label.format(count=table.players)],
        ul[[li[what, ": ", b[count]] for what, count in counts.items()]],
        ol[[li[stated(Rule(f"setup.{step}"), Rulings())] for step in _STEPS]],
        [p[stated(Rule(f"setup.{ruling}"), Rulings())] for ruling in ("clue_split", "joker")],
    ]
