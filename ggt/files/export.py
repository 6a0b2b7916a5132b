"""Writing a state as a position, the reverse of `positions`."""

from typing import Any

from ggt.errors import InputError
from ggt.files.positions import BLANK_PILE
from ggt.rules.cards import BLANK, Face
from ggt.rules.moves import Target
from ggt.rules.rounds import StartMesa, StartRound, StartTurn
from ggt.rules.state import State
from ggt.words.catalogue import _


def at_rest(s: State) -> bool:
    """Whether a state can be written as a position: no reaction or choice is in the air."""
    if s.winner:
        return False
    starting = not s.stack or isinstance(s.stack[-1], StartRound | StartTurn | StartMesa)
    return starting or s.stack[-1].resting


def position_of(s: State) -> dict[str, Any]:
    """The position that reads back as this state. Keys at their default are left out."""
    if not at_rest(s):
        raise InputError(_("A position is written during a turn or between two Mesa cards."))
    names = [player.player for player in s.players]
    pile = list(s.pile)
    while pile and pile[-1] == BLANK:
        pile.pop()
    position = {
        "players": names,
        "double": s.double,
        "rulings": s.rulings.changed(),
        "seed": s.seed,
        "round": s.round,
        "investigator": names[s.investigator],
        **_moment(s, names),
        "pile": [card.text for card in pile],
        "held_back": [card.text for card in s.held_back],
        "mesa": [_face(face, names) for face in s.mesa],
        "mesa_order": None if s.fixed_order else "shuffled",
        "opened": [_face(face, names) for face in s.opened],
        "last_placer": None if s.last_placer is None else names[s.last_placer],
        "bombs": [{**_owned(face, names), "hourglasses": left or 0} for face, left in s.bombs],
        "terror": [
            {"monster": names[monster], "prey": names[prey], "hourglasses": left}
            for monster, prey, left in s.terrors
        ],
        "last_survivor_since": s.lone_since,
        "chance": dict(s.rolls),
        "seats": {name: _seat(s, seat, names) for seat, name in enumerate(names)},
    }
    position = {key: value for key, value in position.items() if value}
    if len(s.pile) != len(pile) + BLANK_PILE:
        position["pile_size"] = len(s.pile)
    return position


def _moment(s: State, names: list[str]) -> dict[str, Any]:
    top = s.stack[-1] if s.stack else StartRound()
    if isinstance(top, StartRound | StartTurn):
        return {"turn": names[top.seat] if isinstance(top, StartTurn) else None}
    if s.turn is None:
        return {"phase": "mesa"}
    return {
        "turn": names[s.turn.seat],
        "phase": "actions",
        "used": [part for part in ("action", "ability") if getattr(s.turn, part)],
        "refused_by": [names[seat] for seat in s.turn.refused_by],
        "tried": list(s.turn.tried),
    }


def _owned(face: Face, names: list[str]) -> dict[str, str]:
    return {"card": str(face)} | ({} if face.owner is None else {"owner": names[face.owner]})


def _face(face: Face, names: list[str]) -> str | dict[str, str]:
    return str(face) if face.owner is None else _owned(face, names)


def _character(s: State, spot: Target) -> str:
    character = s.at(spot)
    words = [character.name]
    if not character.alive:
        words.append("dead")
    elif character.until:
        words.append(f"until {character.until}")
    elif character.revealed:
        words.append("revealed")
    return " ".join([*words, "vest"] if s.vest == spot else words)


def _seat(s: State, seat: int, names: list[str]) -> dict[str, Any]:
    seen = [
        {"round": when, "cards": [card.text for card in cards], "rule": rule}
        | ({} if holder is None else {"holder": names[holder]})
        for when, holder, cards, rule in s.sightings[seat]
    ]
    optional = {
        "lantern": s.lanterns[seat],
        "captured": seat in s.captured,
        "reacted": seat in s.reacted,
        "claims": list(s.claims[seat]),
        "placed": [_face(face, names) for face in s.placed[seat]],
        "seen": seen,
    }
    return {
        "characters": [_character(s, spot) for spot in s.spots(seat)],
        "hand": [card.text for card in s.hands[seat]],
        **{key: value for key, value in optional.items() if value},
    }
