"""Edits to a position. They may make it impossible: only the scenario reader judges that."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from ggt.draw.spots import Spot
from ggt.rules.box import Box
from ggt.rules.cards import BLANK, BLANK_SIDE, Card, Face
from ggt.rules.cast import BLANK_MONSTER, BLANK_TEEN, Character
from ggt.rules.endings import survivors
from ggt.rules.manual import MANUAL
from ggt.rules.mesa import face_of
from ggt.rules.moments import Moment, Phase, go_to, moment_of
from ggt.rules.moves import Target
from ggt.rules.state import Bomb, Progress, State, Terror
from ggt.words.characters import with_characters
from ggt.words.names import DEFAULT_PLAYERS, find, player_names

NEW_HAND = (BLANK,) * 3


def with_numbers_of(box: Box) -> Box:
    """What a new position takes from a box. It takes cards and characters as they are picked."""
    return replace(MANUAL, numbers=box.numbers)


def bring(s: State, box: Box, names: Iterable[str]) -> None:
    """Give the position these characters as a box has them, unless they are at the table."""
    for name in names:
        if name in box.cast and box.cast[name] != s.box.cast.get(name) and not s.find(name):
            others = tuple(it for it in s.box.characters if it.name != name)
            s.box = with_characters(replace(s.box, characters=others), [box.cast[name]])


def faces_in(s: State, place: Spot) -> list[Face]:
    """The cards of a zone: "card" (a hand), "placed", "bomb", "top" (the pile) or "aside"."""
    if place.kind == "placed":
        return list(s.mesa)
    if place.kind == "bomb":
        return [bomb.face for bomb in s.bombs]
    cards = {"card": s.hands[place.seat or 0], "top": s.pile, "aside": s.held_back}[place.kind]
    return [Face(card, 0) for card in cards]


def rearrange(s: State, place: Spot, change: Callable[[list[Bomb]], object]) -> None:
    """Change the list of a zone's cards. Each comes as a `Bomb`, so that hourglasses move too."""
    items = list(s.bombs) if place.kind == "bomb" else [Bomb(it) for it in faces_in(s, place)]
    change(items)
    cards = tuple(item.face.card for item in items)
    match place.kind:
        case "bomb":
            s.bombs = tuple(items)
        case "card":
            s.hands[place.seat or 0] = cards
        case "top":
            s.pile = list(cards)
        case "aside":
            s.held_back = cards
        case _:
            s.mesa = tuple(item.face for item in items)
            _forget_who_placed(s)


def _forget_who_placed(s: State) -> None:
    s.placed = [() for _player in s.players]
    if s.turn:
        set_turn(s, s.turn)


def add_card(s: State, place: Spot, face: Face) -> None:
    """Add a card on top of the pile, or last in another zone. In a hand it replaces a blank."""
    new = Bomb(face_of(face.card, face.end, 0), face.side.fuse or None)

    def add(items: list[Bomb]) -> None:
        fillers = [n for n, item in enumerate(items) if item.face.card.filler]
        if place.kind == "card" and fillers and not face.card.filler:
            items[fillers[0]] = new
        else:
            items.insert(0 if place.kind == "top" else len(items), new)

    rearrange(s, place, add)


def replace_card(s: State, place: Spot, face: Face, owner: int | None = None) -> None:
    """Put another card, or the same one turned around, in a card's place."""

    def change(items: list[Bomb]) -> None:
        old = items[place.at or 0]
        seat = old.face.owner or 0 if owner is None else owner
        hourglasses = min(old.hourglasses or 0, face.side.fuse) or None
        items[place.at or 0] = Bomb(face_of(face.card, face.end, seat), hourglasses)

    rearrange(s, place, change)


def with_end(old: Face, new: Face, far: bool) -> Face:
    """A card with one end changed. Clues and Broken cards have no ends, and go whole."""
    if new.card.clue or new.card.broken:
        return new
    whole = old.card.clue or old.card.broken
    ends = [BLANK_SIDE] * 2 if whole else [old.side, old.card.sides[1 - old.end]]
    ends[far] = new.side
    card = Card(tuple(ends))
    return Face(card, card.sides.index(ends[0]))


def set_character(s: State, spot: Target, name: str, box: Box = MANUAL) -> None:
    """Name a character. One that is elsewhere changes places, and the monsters stay as many."""
    bring(s, box, [name])
    old, monster = s.at(spot), name in s.box.monsters or name == BLANK_MONSTER
    new = old._replace(name=name, monster=monster)
    elsewhere = None if name in (BLANK_TEEN, BLANK_MONSTER) else s.find(name)
    if elsewhere is None and monster and not old.monster and not s.double:
        elsewhere = next((it for it in _spots(s) if s.at(it).monster), None)
    if elsewhere:
        s.put(elsewhere, s.at(elsewhere)._replace(name=old.name, monster=old.monster))
    s.put(spot, new)


def set_condition(s: State, spot: Target, condition: str) -> None:
    """Make a character "down", "up", "dead", or "back" until the end of the next round."""
    until = s.round + 1 if condition == "back" else None
    flags = {"revealed": condition != "down", "alive": condition != "dead"}
    s.put(spot, s.at(spot)._replace(revealed=flags["revealed"], alive=flags["alive"], until=until))
    if len(survivors(s)) != 1:
        s.lone_since = None


def condition_of(character: Character) -> str:
    """Which of the conditions of `set_condition` a character is in."""
    if not character.alive:
        return "dead"
    return "back" if character.until else "up" if character.revealed else "down"


def _spots(s: State) -> list[Target]:
    return [spot for seat in range(len(s.players)) for spot in s.spots(seat)]


def add_terror(s: State) -> None:
    """Start a clock for a monster that has none, turning it face up if need be."""
    running = [clock.monster for clock in s.terrors]
    monsters = [spot for spot in _spots(s) if s.at(spot).monster and spot.seat not in running]
    spot = max(monsters, key=lambda it: s.at(it).revealed, default=None)
    if spot:
        s.put(spot, s.at(spot)._replace(revealed=True))
    s.terrors += (Terror(spot.seat if spot else 0, s.investigator, s.box.numbers.terror),)


def turn_of(s: State) -> Progress | None:
    """Whose turn it is and what they have used of it, or None at the Mesa."""
    moment = moment_of(s)
    return moment.turn if moment else None


def set_turn(s: State, turn: Progress | None) -> None:
    """Go to a turn, at its start unless something is used, or with None to the Mesa's opening."""
    if turn is None:
        go_to(s, Moment(Phase.MESA))
        return
    s.pile += [face.card for face in s.opened]
    s.opened = ()
    go_to(s, Moment(Phase.TURN if turn == Progress(turn.seat) else Phase.ACTIONS, turn))


def set_fuse(s: State, index: int, hourglasses: int) -> None:
    """Set a bomb's hourglasses. One with none was opened just now."""
    bomb = Bomb(s.bombs[index].face, hourglasses or None)
    s.bombs = (*s.bombs[:index], bomb, *s.bombs[index + 1 :])


def change_terror(s: State, index: int, part: str, value: int) -> None:
    """Set a Terror's "prey" or its "hourglasses"."""
    clock = s.terrors[index]._replace(**{part: value})
    s.terrors = (*s.terrors[:index], clock, *s.terrors[index + 1 :])


def toggle_captured(s: State, seat: int) -> None:
    """Mark a player as captured, or not."""
    s.captured ^= {seat}
    s.recount()


def rename(s: State, seat: int, name: str) -> None:
    """Rename a player."""
    _name_all(s, [name if it.seat == seat else it.player for it in s.players])


def _name_all(s: State, names: list[str]) -> None:
    s.players = tuple(Target(seat, name) for seat, name in enumerate(player_names(names)))
    if s.vest:
        s.vest = s.vest._replace(player=s.players[s.vest.seat].player)
    s.recount()


def set_seats(s: State, count: int) -> None:
    """Add players, or take the last ones away, until there are so many."""
    while len(s.players) < count:
        add_seat(s)
    while len(s.players) > count:
        remove_seat(s)


def add_seat(s: State) -> None:
    """Seat one more player, last."""
    names = [player.player for player in s.players]
    s.characters.append((Character(BLANK_TEEN),) * 2)
    s.hands.append(NEW_HAND)
    s.lanterns.append(None)
    for memory in (s.placed, s.claims, s.sightings):
        memory.append(())
    _name_all(s, [*names, next(name for name in DEFAULT_PLAYERS if not find(name, names))])


def remove_seat(s: State) -> None:
    """Take the last player away. What pointed at that seat goes too, or passes to the first."""
    gone = len(s.players) - 1
    monsters = [it for it in s.characters[gone] if it.monster]
    for by_seat in (s.characters, s.hands, s.lanterns):
        del by_seat[gone]
    del s.claims[gone]
    s.sightings = [() for _seat in range(gone)]
    s.vest = None if s.vest and s.vest.seat == gone else s.vest
    s.captured, s.reacted = s.captured - {gone}, s.reacted - {gone}
    s.terrors = tuple(it for it in s.terrors if gone not in (it.monster, it.prey))
    s.investigator %= gone
    s.last_placer = None if s.last_placer == gone else s.last_placer
    s.lone_since = None
    s.mesa, s.opened = (tuple(_disowned(it, gone) for it in zone) for zone in (s.mesa, s.opened))
    s.bombs = tuple(Bomb(_disowned(face, gone), left) for face, left in s.bombs)
    if (turn := turn_of(s)) and gone in (turn.seat, *turn.refused_by):
        set_turn(s, Progress(turn.seat % gone))
    _name_all(s, [player.player for player in s.players[:gone]])
    _forget_who_placed(s)
    free = [spot for spot in _spots(s) if s.at(spot) == Character(BLANK_TEEN)]
    if monsters and free:
        s.put(free[-1], monsters[0])


def _disowned(face: Face, gone: int) -> Face:
    return face._replace(owner=0) if face.owner == gone else face
