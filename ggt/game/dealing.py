"""Dealing a game."""

import secrets
from collections.abc import Iterator, Mapping, Sequence

from ggt.errors import InputError
from ggt.files.decks import DeckSource, box_of, check_dealable
from ggt.game.game import Game, Stage
from ggt.rules import setup
from ggt.rules.box import Box
from ggt.rules.moments import Moment, Phase, go_to
from ggt.rules.state import State
from ggt.words.catalogue import _, ngettext
from ggt.words.names import is_whole, lookup, player_names, rulings_of, short
from ggt.words.narration import Log


def new_game(
    players: int | Sequence[str] = 4,
    seed: int | None = None,
    *,
    monsters: Sequence[str] | str | None = None,
    double: bool = False,
    deck: DeckSource = None,
    rulings: Mapping[str, str] | None = None,
) -> Game:
    """Deal a game.

    Args:
        players: How many play, or their names going left from the first Investigator.
        seed: The same seed and moves give the same game. Left out, it is random.
        monsters: The monsters to use. Those left out are drawn at random.
        double: Play Assombro em Dobro: six players and two monsters.
        deck: The ability cards, or their file. Left out, they are our reconstruction.
        rulings: The switches to read differently, such as ``{"self_reveal": "own_turn"}``.
    """
    names = player_names(players)
    if seed is None:
        seed = secrets.randbelow(10**9)
    elif not is_whole(seed) or abs(int(seed)) >= 2**63:
        message = _("The seed is a whole number of up to 18 digits, not {value}.")
        raise InputError(message.format(value=short(repr(seed))))
    if not isinstance(double, bool):
        raise InputError(_("double is True or False, not {value}.").format(value=short(double)))
    if double and len(names) != setup.DOUBLE_PLAYERS:
        message = _("Assombro em Dobro is for {needed} players, not {count}.")
        raise InputError(message.format(needed=setup.DOUBLE_PLAYERS, count=len(names)))
    box = box_of(deck)
    check_dealable(box, len(names), double)
    state = State.seated(names, box, rulings_of(rulings), int(seed))
    state.double = double
    return deal(state, monsters_of(monsters, box, double))


def deal(state: State, monsters: tuple[str, ...]) -> Game:
    """The game that a seated table is dealt."""
    stages = tuple(_stages(state, monsters))
    go_to(state, Moment(Phase.ROUND))
    return Game(state, stages)


def monsters_of(given: object, box: Box, double: bool) -> tuple[str, ...]:
    """The monsters that an argument names."""
    names = given if isinstance(given, list | tuple) else [] if given is None else [given]
    chosen = tuple(lookup(name, box.monsters, _("There is no monster {name}.")) for name in names)
    most = setup.monster_count(double)
    if len(chosen) > most or len(set(chosen)) < len(chosen):
        raise InputError(
            ngettext(
                "Choose {n} monster at most. Two need six players and double=True.",
                "Choose {n} different monsters at most.",
                most,
            ).format(n=most)
        )
    return chosen


def _stages(state: State, monsters: tuple[str, ...]) -> Iterator[Stage]:
    for _stage in setup.deal(state, monsters):
        yield Stage(Log(state.events, state.players, state.box.numbers), state.copy())
        state.events = []
