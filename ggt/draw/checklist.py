"""How to set the game up for each number of players, to be opened with no Python running."""

from collections import Counter

from htpy import Node, b, details, li, ol, p, summary

from ggt.draw.display import block
from ggt.draw.findings import stated
from ggt.rules import setup
from ggt.rules.cards import CLUES, JOKER
from ggt.rules.manual import MANUAL
from ggt.rules.rulings import Rulings
from ggt.words.catalogue import _
from ggt.words.rulebook import Rule

_STEPS = ("characters", "death_cards", "hands", "clues", "investigator")


class Checklist:
    """The steps of setup, with the counts for each number of players. End a cell with it."""

    def _repr_html_(self) -> str:
        tables = [*((count, False) for count in setup.PLAYERS), (setup.DOUBLE_PLAYERS, True)]
        return block([_for_table(*it) for it in tables])

    def __repr__(self) -> str:
        return "<Checklist>"


def _for_table(players: int, double: bool) -> Node:
    monsters = setup.monster_count(double)
    early, late = setup.starting_clues(MANUAL, players, double)
    clues = Counter(early)
    counts = _(
        "Teens: {teens}. Monsters: {monsters}. Cards for each hand: {hand}. "
        "In the pile, clues of each colour: {colour}, and Jóias: {jokers}. Clues put aside: {late}."
    ).format(
        teens=2 * players - monsters,
        monsters=monsters,
        hand=MANUAL.numbers.opening_hand,
        colour=clues[CLUES["red"]],
        jokers=clues[CLUES[JOKER]],
        late=len(late),
    )
    label = _("{count} players, two monsters") if double else _("{count} players")
    return details(name="players", style="max-width:46em")[
        summary(style="padding:10px 0;cursor:pointer")[label.format(count=players)],
        p[b[counts]],
        ol[[li[stated(Rule(f"setup.{step}"), Rulings())] for step in _STEPS]],
        [p[stated(Rule(f"setup.{ruling}"), Rulings())] for ruling in ("clue_split", "joker")],
    ]
