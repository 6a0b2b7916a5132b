"""Dealing a game, from a box as it is or from a variant of one."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace as replaced
from typing import Any

from ggt.errors import InputError
from ggt.formats.decks import DeckSource, box_of, check_dealable
from ggt.game.game import Game, Stage
from ggt.rules import setup
from ggt.rules.box import Box
from ggt.rules.cards import Card, Deck
from ggt.rules.position import Moment, Phase, go_to
from ggt.rules.state import State
from ggt.text.catalogue import _, ngettext
from ggt.text.names import is_whole, lookup, nearest, player_names, rulings_of, short
from ggt.text.rulebook import changed_numbers
from ggt.text.spelling import DeckIndex

#: One card or several, each a card or its text.
Cards = Card | str | Sequence[Card | str]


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
    state = State.seated(names, box, rulings_of(rulings), int(seed), double=double)
    return deal_to(state, monsters_of(monsters, box, double))


def deal_to(state: State, monsters: tuple[str, ...]) -> Game:
    """Deal to a seated table, with these monsters among its own, and begin the game."""
    stages = tuple(
        Stage(state.collect()[0], state.copy()) for _pause in setup.deal(state, monsters)
    )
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


def variant(
    deck: DeckSource = None,
    *,
    add: Cards = (),
    remove: Cards = (),
    replace: Mapping[Any, Cards] | None = None,
    **numbers: int,
) -> Box:
    """A changed copy of a box, for any ``deck=``. Each mention of a card stands for one copy.

    Args:
        deck: The box to start from. Left out, it is our reconstruction.
        add: The cards to add, such as ``["Reviver", "Death everyone / Lanterna"]``.
        remove: The cards to take out, spelled out or by their printed titles.
        replace: For each card, the one that takes its place, or a list for several copies. Unlike
            the others, this leaves the rest of each deal as it was: ``{"Reviver": "Blank"}``.
        numbers: Any of ``opening_hand``, ``hand_limit``, ``terror`` (its hourglasses), and the
            clues of each colour that start in the pile: ``clues_with_three``, ``clues_with_four``,
            ``clues_with_more`` (five or six players) and ``clues_in_double``.
    """
    box = box_of(deck)
    if not isinstance(replace, Mapping | None):
        message = _("{name} is a dict such as {example}, not {value}.")
        example = '{"Lanterna / Troca": "Blank"}'
        raise InputError(message.format(name="replace", example=example, value=short(replace)))

    places: dict[int, Card | None] = {}
    for old, new in (replace or {}).items():
        if not _several(new):
            raise InputError(
                _("Nothing replaces {card}. To take it out, use remove=.").format(card=short(old))
            )
        for card in _several(new):
            places[_place(old, box, places)] = _card(card, box)
    for old in _several(remove):
        places[_place(old, box, places)] = None
    kept = filter(None, (places.get(place, card) for place, card in enumerate(box)))
    cards = (*kept, *(_card(card, box) for card in _several(add)))

    # Results give the deck's name, so it tells how many cards came in and how many went out.
    came, went = len(cards) - len(box) + len(places), len(places)
    name = f"{box.name} (+{came} −{went})".strip() if came or went else box.name
    box = replaced(box, deck=Deck(cards, name), numbers=changed_numbers(numbers, box.numbers))
    check_dealable(box, setup.PLAYERS[0], False)
    return box


def _several(cards: object) -> Sequence[object]:
    return cards if isinstance(cards, list | tuple) else [cards]


def _card(given: object, box: Box) -> Card:
    """The card that is meant: the box's own if it has one, so that it keeps its titles."""
    if isinstance(given, Card):
        return given
    if not isinstance(given, str):
        raise InputError(
            _("A card is spelled out in text, not {value}.").format(value=short(given))
        )
    return DeckIndex(box.deck, box.teens).read(given).card


def _place(given: object, box: Box, taken: Iterable[int]) -> int:
    """Where the first copy of a card lies that has not been changed already."""
    card = _card(given, box)
    copies = [place for place, other in enumerate(box) if other == card]
    copies.sort(key=lambda place: box.cards[place].printing != card.printing)  # its own title first
    if left := [place for place in copies if place not in taken]:
        return left[0]
    if copies:
        message = _("The deck has too few copies of {card}: only {count}.")
        raise InputError(message.format(card=short(card), count=len(copies)))
    message = _("The deck has no card {card}.").format(card=short(card))
    alike = dict.fromkeys(other.text for other in box if card.sides[0] in other.sides)
    if like := "; ".join(alike) or nearest(card.text, (card.text for card in box)):
        message += " " + _("Name both of its ends, as in: {cards}.").format(cards=like)
    raise InputError(message)
