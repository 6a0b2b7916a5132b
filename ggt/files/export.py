"""Writing a state as a position, the reverse of `positions`, and a position as a scenario."""

from collections.abc import Iterable, Mapping
from typing import Any

from ggt.errors import InputError
from ggt.files.deck_index import DeckIndex
from ggt.files.positions import BLANK_PILE, NOBODY
from ggt.files.stored_cards import card_rows, character_rows, labelled
from ggt.files.toml import toml_text
from ggt.rules.box import Box
from ggt.rules.cards import BLANK, Card, Deck, Face
from ggt.rules.moments import Moment, Phase, moment_of
from ggt.rules.moves import Target
from ggt.rules.position import all_cards
from ggt.rules.state import State
from ggt.words.catalogue import _
from ggt.words.characters import own_characters

#: A scenario's paragraphs, by their keys. Every other key stands in the second.
_ABOUT = ("format", "id", "title", "question", "answer", "note", "rules", "tags")
_LAST = ("box", "cards", "seats", "moves", "expect")


def position_of(s: State, index: DeckIndex | None = None) -> dict[str, Any]:
    """The position that reads back as this state. Keys at their default are left out.

    With an `index` of its deck, it also says which title each card has.
    """
    moment = moment_of(s)
    if moment is None:
        raise InputError(_("A position is written during a turn or between two Mesa cards."))
    return _Writer(s, index or DeckIndex()).position(moment)


def scenario_of(s: State) -> dict[str, Any]:
    """The position, with what it needs of its box: titles, characters and changed numbers."""
    own = labelled(all_cards(s))
    rows = [{key: it for key, it in row.items() if key != "copies"} for row in card_rows(own)]
    return position_of(s, DeckIndex(Deck(own))) | box_keys(s.box) | _given({"cards": rows})


def box_keys(box: Box) -> dict[str, Any]:
    """What a scenario needs of a box besides its cards. The manual's needs nothing."""
    own = {"characters": character_rows(own_characters(box)), "numbers": box.changed_numbers}
    return _given({"box": _given(own)})


def scenario_text(position: Mapping[str, Any]) -> str:
    """A position, or a whole scenario, as TOML. More keys may be added at the end of it."""
    about = {key: position[key] for key in _ABOUT if key in position}
    table = {key: value for key, value in position.items() if key not in (*_ABOUT, *_LAST)}
    parts = [about, table, *({key: position[key]} for key in _LAST if key in position)]
    return "\n".join(text for part in parts if (text := toml_text(part)))


def _given(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}


class _Writer:
    """Takes the parts of a position from a state."""

    def __init__(self, s: State, index: DeckIndex) -> None:
        self.s, self.index = s, index
        self.names = [player.player for player in s.players]

    def position(self, moment: Moment) -> dict[str, Any]:
        s, names = self.s, self.names
        position = {
            "players": names,
            "double": s.double,
            "rulings": s.rulings.changed(),
            "round": s.round,
            "investigator": names[s.investigator],
            **self._moment(moment),
            "mesa": self._faces(s.mesa),
            "mesa_order": None if s.fixed_order else "shuffled",
            "opened": self._faces(s.opened),
            "last_placer": None if s.last_placer is None else names[s.last_placer],
            "bombs": [{**self._owned(face), "hourglasses": left or 0} for face, left in s.bombs],
            "terror": [
                {"monster": names[monster], "prey": names[prey], "hourglasses": left}
                for monster, prey, left in s.terrors
            ],
            "last_survivor_since": s.lone_since,
            "held_back": self._cards(s.held_back),
        }
        position = _given(position) | self._pile() | _given({"seed": s.seed, "chance": {**s.rolls}})
        if s.mesa and s.last_placer is None:
            position["last_placer"] = NOBODY
        return position | {"seats": {name: self._seat(seat) for seat, name in enumerate(names)}}

    def _moment(self, moment: Moment) -> dict[str, Any]:
        (phase, turn, placed), names = moment, self.names
        if turn is None:
            return {"phase": phase}
        if phase != Phase.ACTIONS:
            return {"turn": names[turn.seat]} if phase == Phase.TURN else {}
        return {
            "turn": names[turn.seat],
            "phase": phase,
            "used": [part for part in ("action", "ability") if getattr(turn, part)],
            "refused_by": [names[seat] for seat in turn.refused_by],
            "tried": list(turn.tried),
            "placed_this_turn": placed,
        }

    def _pile(self) -> dict[str, Any]:
        pile, size = self._cards(self.s.pile), len(self.s.pile)
        while pile and pile[-1] == BLANK.text:
            pile.pop()
        return _given({"pile": pile}) | (
            {} if size == len(pile) + BLANK_PILE else {"pile_size": size}
        )

    def _cards(self, cards: Iterable[Card]) -> list[str]:
        return [self.index.spell(card) for card in cards]

    def _owned(self, face: Face) -> dict[str, str]:
        owner = {} if face.owner is None else {"owner": self.names[face.owner]}
        return {"card": self.index.spell(face.card, face.end), **owner}

    def _faces(self, faces: Iterable[Face]) -> list[str | dict[str, str]]:
        return [it if "owner" in it else it["card"] for it in map(self._owned, faces)]

    def _character(self, spot: Target) -> str:
        character = self.s.at(spot)
        words = [character.name]
        if not character.alive:
            words.append("dead")
        elif character.until:
            words.append(f"until {character.until}")
        elif character.revealed:
            words.append("revealed")
        return " ".join([*words, "vest"] if self.s.vest == spot else words)

    def _seat(self, seat: int) -> dict[str, Any]:
        s = self.s
        seen = [
            {"round": when, "cards": self._cards(cards), "rule": rule}
            | ({} if holder is None else {"holder": self.names[holder]})
            for when, holder, cards, rule in s.sightings[seat]
        ]
        optional = {
            "lantern": s.lanterns[seat],
            "captured": seat in s.captured,
            "reacted": seat in s.reacted,
            "claims": list(s.claims[seat]),
            "placed": self._faces(s.placed[seat]),
            "seen": seen,
        }
        return {
            "characters": [self._character(spot) for spot in s.spots(seat)],
            "hand": self._cards(s.hands[seat]),
            **_given(optional),
        }
