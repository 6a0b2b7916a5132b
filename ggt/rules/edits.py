"""Changes that are made to a position by hand: in the lab's editor, or by a `referee`.

They may make it impossible, which `position.faults` then tells.
"""

from collections.abc import Container, Sequence
from typing import Literal

from ggt.rules.box import BLANK_MONSTER, BLANK_TEEN, Character
from ggt.rules.cards import Card, Face, index_of
from ggt.rules.effects import BLANK
from ggt.rules.endings import survivors
from ggt.rules.moves import Target
from ggt.rules.position import Moment, Phase, all_cards, go_to, moment_of
from ggt.rules.setup import starting_clues
from ggt.rules.state import Bomb, State, Terror, TurnState, shuffled

NEW_HAND = (BLANK,) * 3

#: The fields of a state that can be set without changing any other.
Plain = Literal[
    "box", "double", "fixed_order", "investigator", "last_placer", "round", "rulings", "vest"
]


def set_plain(s: State, field: Plain, value: object) -> None:
    """Set one of the plain fields."""
    setattr(s, field, value)


# Players and their characters.


def name_players(s: State, names: Sequence[str]) -> None:
    """Give the seats these names."""
    s.players = tuple(Target(seat, name) for seat, name in enumerate(names))
    if s.vest:
        s.vest = s.vest._replace(player=s.players[s.vest.seat].player)
    s.recount()


def add_seat(s: State, name: str) -> None:
    """Seat one more player, last."""
    s.characters.append((Character(BLANK_TEEN),) * 2)
    s.hands.append(NEW_HAND)
    s.lanterns.append(None)
    for memory in (s.placed, s.claims, s.sightings):
        memory.append(())
    name_players(s, [*(player.player for player in s.players), name])


def remove_seat(s: State) -> None:
    """Take the last player away. What pointed at that seat goes too, or passes to the first."""
    gone = len(s.players) - 1
    monsters = [character for character in s.characters[gone] if character.monster]
    for by_seat in (s.characters, s.hands, s.lanterns, s.claims):
        del by_seat[gone]
    s.sightings = [()] * gone
    s.vest = None if s.vest and s.vest.seat == gone else s.vest
    s.captured, s.reacted = s.captured - {gone}, s.reacted - {gone}
    s.terrors = tuple(clock for clock in s.terrors if gone not in (clock.monster, clock.prey))
    s.investigator %= gone
    s.last_placer = None if s.last_placer == gone else s.last_placer
    s.lone_since = None
    s.mesa = tuple(_disowned(face, gone) for face in s.mesa)
    s.opened = tuple(_disowned(face, gone) for face in s.opened)
    s.bombs = tuple(Bomb(_disowned(face, gone), left) for face, left in s.bombs)
    if (turn := turn_of(s)) and gone in (turn.seat, *turn.refused_by):
        set_turn(s, TurnState(turn.seat % gone))
    name_players(s, [player.player for player in s.players[:gone]])
    forget_who_placed(s)
    free = [spot for spot in _all_spots(s) if s.at(spot) == Character(BLANK_TEEN)]
    if monsters and free:
        s.put(free[-1], monsters[0])


def _disowned(face: Face, gone: int) -> Face:
    return face._replace(owner=0) if face.owner == gone else face


def set_character(s: State, spot: Target, name: str) -> None:
    """Name a character. One that is elsewhere changes places, and the monsters stay as many."""
    old, monster = s.at(spot), name in s.box.monsters or name == BLANK_MONSTER
    new = old._replace(name=name, monster=monster)
    elsewhere = None if name in (BLANK_TEEN, BLANK_MONSTER) else s.find(name)
    if elsewhere is None and monster and not old.monster and not s.double:
        elsewhere = next((spot for spot in _all_spots(s) if s.at(spot).monster), None)
    if elsewhere:
        s.put(elsewhere, s.at(elsewhere)._replace(name=old.name, monster=old.monster))
    s.put(spot, new)


def exchange(s: State, one: Target, other: Target) -> None:
    """Have two characters change places. The vest and a Terror go with theirs."""
    first, second = s.at(one), s.at(other)
    s.put(one, second)
    s.put(other, first)
    s.vest = {one: other, other: one}.get(s.vest, s.vest) if s.vest else None
    if first.monster or second.monster:
        seats = {one.seat: other.seat, other.seat: one.seat}
        s.reacted = frozenset(seats.get(seat, seat) for seat in s.reacted)
        s.terrors = tuple(
            clock._replace(monster=seats.get(clock.monster, clock.monster)) for clock in s.terrors
        )


def set_condition(s: State, spot: Target, condition: str) -> None:
    """Make a character "down", "up", "dead", or "back" until the end of the next round."""
    until = s.round + 1 if condition == "back" else None
    revealed, alive = condition != "down", condition != "dead"
    s.put(spot, s.at(spot)._replace(revealed=revealed, alive=alive, until=until))
    if len(survivors(s)) != 1:
        s.lone_since = None


def _all_spots(s: State) -> list[Target]:
    return [spot for seat in range(len(s.players)) for spot in s.spots(seat)]


def toggle_captured(s: State, seat: int) -> None:
    """Mark a player as captured, or not."""
    s.captured ^= {seat}
    s.recount()


# Cards.


def faces_in(s: State, zone: str, seat: int | None) -> list[Face]:
    """The cards of a zone, from the top.

    It is "card" (a hand), "top" (the pile), "placed", "opened", "bomb", "aside" or "box".
    """
    return [item.face for item in _items(s, zone, seat)]


def _items(s: State, zone: str, seat: int | None) -> list[Bomb]:
    """Each card comes as a `Bomb`, so that hourglasses move with it."""
    if zone == "bomb":
        return list(s.bombs)
    if zone in ("placed", "opened"):
        return [Bomb(face) for face in (s.mesa if zone == "placed" else s.opened)]
    zones = {"card": s.hands[seat or 0], "top": s.pile, "aside": s.held_back}
    return [Bomb(Face(card, 0)) for card in (_in_the_box(s) if zone == "box" else zones[zone])]


def _in_the_box(s: State) -> list[Card]:
    """The cards that are out of the match. Whatever is in no other zone is here."""
    now, later = starting_clues(s.box, len(s.players), s.double)
    left = [*s.box, *now, *later]
    for card in all_cards(s):
        if card in left:
            del left[index_of(left, card)]
    return left


def _set_items(s: State, zone: str, seat: int | None, items: list[Bomb]) -> None:
    faces = tuple(item.face for item in items)
    cards = tuple(face.card for face in faces)
    match zone:
        case "bomb":
            s.bombs = tuple(items)
        case "card":
            s.hands[seat or 0] = cards
        case "top":
            s.pile = list(cards)
        case "aside":
            s.held_back = cards
        case "placed":
            s.mesa = faces
        case "opened":
            s.opened = faces


def take_card(s: State, zone: str, seat: int | None, place: int) -> Face:
    """Take a card out of a zone."""
    items = _items(s, zone, seat)
    taken = items.pop(place)
    _set_items(s, zone, seat, items)
    return taken.face


def put_card(s: State, zone: str, seat: int | None, face: Face, place: int | None = None) -> None:
    """Put a card in a zone, last unless a place is given. A bomb gets all of its hourglasses."""
    items = _items(s, zone, seat)
    items.insert(len(items) if place is None else place, Bomb(face, face.side.fuse or None))
    _set_items(s, zone, seat, items)


def replace_card(s: State, zone: str, seat: int | None, place: int, face: Face) -> None:
    """Put another card, or the same one turned around, in a card's place."""
    items = _items(s, zone, seat)
    items[place] = Bomb(face, min(items[place].hourglasses or 0, face.side.fuse) or None)
    _set_items(s, zone, seat, items)


def shift_card(s: State, zone: str, seat: int | None, place: int, to: int) -> None:
    """Move a card to another place in its zone."""
    items = _items(s, zone, seat)
    items.insert(to, items.pop(place))
    _set_items(s, zone, seat, items)


def forget_who_placed(s: State) -> None:
    """Forget who placed which card, as a position must whose Mesa has been rewritten."""
    s.placed = [() for _player in s.players]
    if s.turn:
        set_turn(s, s.turn)


def resize_pile(s: State, size: int) -> None:
    """Cut the pile short, or fill it up with blanks."""
    s.pile = (s.pile + [BLANK] * size)[:size]


def shuffle_pile(s: State, seed: int, kept: Container[int]) -> None:
    """Give the game another seed, and shuffle the pile but for the places that are `kept`."""
    s.seed = seed
    loose = [place for place in range(len(s.pile)) if place not in kept]
    cards = shuffled(s, "pile", [s.pile[place] for place in loose])
    for place, card in zip(loose, cards, strict=True):
        s.pile[place] = card


# Tokens.


def set_fuse(s: State, index: int, hourglasses: int | None) -> None:
    """Set a bomb's hourglasses. With None it was opened just now."""
    bomb = Bomb(s.bombs[index].face, hourglasses)
    s.bombs = (*s.bombs[:index], bomb, *s.bombs[index + 1 :])


def set_lantern(s: State, seat: int, lantern: str | None) -> None:
    """Give a seat a lantern that is lit or spent, or none."""
    s.lanterns[seat] = lantern


def monsters_without_terror(s: State) -> list[Target]:
    """The places of the monsters that have no clock."""
    running = [clock.monster for clock in s.terrors]
    return [spot for spot in _all_spots(s) if s.at(spot).monster and spot.seat not in running]


def add_terror(s: State, spot: Target, prey: int, hourglasses: int) -> None:
    """Turn a monster face up, and start its clock."""
    s.put(spot, s.at(spot)._replace(revealed=True))
    s.terrors += (Terror(spot.seat, prey, hourglasses),)


def change_terror(s: State, index: int, part: str, value: int) -> None:
    """Set a Terror's "prey" or its "hourglasses"."""
    clock = s.terrors[index]._replace(**{part: value})
    s.terrors = (*s.terrors[:index], clock, *s.terrors[index + 1 :])


def remove_terror(s: State, index: int) -> None:
    """Take a Terror's clock away."""
    s.terrors = s.terrors[:index] + s.terrors[index + 1 :]


# The moment.


def turn_of(s: State) -> TurnState | None:
    """Whose turn it is and what they have used of it, or None at the Mesa."""
    moment = moment_of(s)
    return moment.turn if moment else None


def set_turn(s: State, turn: TurnState | None) -> None:
    """Go to a turn, at its start unless something is used, or with None to the Mesa's opening."""
    if turn is None:
        go_to(s, Moment(Phase.MESA))
        return
    s.pile += [face.card for face in s.opened]
    s.opened = ()
    go_to(s, Moment(Phase.TURN if turn == TurnState(turn.seat) else Phase.ACTIONS, turn))
