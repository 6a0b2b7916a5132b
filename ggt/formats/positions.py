"""A position, read and written. It names only what matters: the rest is inert blanks."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from ggt.errors import InputError
from ggt.formats.box_rows import MOST_CARDS
from ggt.formats.decks import card_rows, character_rows, labelled
from ggt.formats.fields import Fields, read_word, toml_text
from ggt.formats.keys import ABOUT_KEYS, SEAT_KEYS, meaning
from ggt.rules import MANUAL, capture
from ggt.rules.box import BLANK_MONSTER, BLANK_TEEN, READINGS, Box, Character, Rulings
from ggt.rules.cards import CLUES, Card, Deck, Face
from ggt.rules.effects import BLANK
from ggt.rules.endings import survivors
from ggt.rules.mesa import face_of
from ggt.rules.moves import Target
from ggt.rules.position import Moment, Phase, all_cards, faults, go_to, moment_of
from ggt.rules.setup import DOUBLE_PLAYERS, PLAYERS, monster_count
from ggt.rules.state import LIT, PURPOSES, SPENT, Bomb, Sighting, State, Terror, TurnState
from ggt.text.catalogue import _
from ggt.text.characters import own_characters
from ggt.text.names import (
    DEFAULT_PLAYERS,
    find,
    fold,
    lookup,
    player_names,
    rulings_of,
    seat_of,
    short,
)
from ggt.text.narration import fault_text
from ggt.text.notation import read_clues
from ggt.text.rulebook import rule
from ggt.text.spelling import LONGEST_CARD, DeckIndex
from ggt.text.vocabulary import character_named

BLANK_HAND, BLANK_PILE = 3, 20
#: Clues and the blanks that fill a position in come on top of the limit on cards.
_MOST_WITH_FILLER = MOST_CARDS + 100
#: Says that nobody has placed a card, where that would otherwise be guessed.
NOBODY = ""

_PHASES = ("turn", "actions", "mesa")
_MID_TURN = ("used", "refused_by", "tried", "placed_this_turn")
#: Each of these keys is a paragraph at the end of a scenario.
_LAST_KEYS = ("box", "cards", "seats", "moves", "variations", "line", "at", "expect")

_MARK = re.compile(
    r"[ ,(]+(?:(?P<revealed>revealed|face up|revelad[oa])|(?P<dead>dead|mort[oa])"
    r"|(?P<vest>vest|colete)|(?:until|ate) (?P<until>[0-9]{1,9}))\)?$"
)


def read_position(fields: Fields, box: Box = MANUAL) -> State:
    """The state that a position describes, with its first step waiting to be run.

    A card that the box has is taken from it, with its title and source.
    """
    s = read_draft(fields, box)
    if found := faults(s):
        message = _("This position is impossible. {reasons}")
        reasons = " ".join(fault_text(fault, s.box.numbers) for fault in found)
        raise fields.error(None, message.format(reasons=reasons))
    return s


def read_draft(fields: Fields, box: Box = MANUAL) -> State:
    """The state of a position that is still being arranged, and so may be impossible."""
    rulings, seed = read_rulings(fields), fields.number("seed", 0, -(2**63), 2**63)
    reader = _Reader(_read_players(fields), DeckIndex(box.deck, box.teens))
    s = State.seated(
        reader.names,
        box,
        rulings,
        seed,
        double=fields.flag("double"),
        round=fields.number("round", 1, least=1),
        investigator=reader.seat(fields, "investigator"),
    )
    for part in (reader.characters, reader.seats, reader.piles, reader.tokens, reader.moment):
        s = part(s, fields)
    cards = all_cards(s)
    written = sum(card != BLANK and not card.clue for card in cards)
    if written > MOST_CARDS or len(cards) > _MOST_WITH_FILLER:
        raise fields.error(None, _("A position has at most {most} cards.").format(most=MOST_CARDS))
    foreign = [card for card in cards if card not in reader.known and not card.clue]
    if not foreign:
        return s
    return s.replaced(box=box.with_deck(Deck((*box.deck, *foreign), box.deck.name)))


def read_rulings(fields: Fields) -> Rulings:
    """The rulings that a table has under "rulings"."""
    chosen = fields.values.get("rulings")
    if isinstance(chosen, Mapping):
        table = fields.table("rulings", READINGS)
        chosen = {
            key: meaning(reading, READINGS[key]) or reading for key, reading in table.values.items()
        }
    with fields.at("rulings"):
        return rulings_of(chosen)


def _read_players(fields: Fields) -> tuple[str, ...]:
    """The players as given; else the default ones, if the seats use them; else the seats."""
    if "players" in fields:
        with fields.at("players"):
            return player_names(fields.values["players"], stored=True)
    seats = list(fields.table("seats").values)
    defaults = [find(name, DEFAULT_PLAYERS) for name in seats]
    if all(defaults) and len(seats) <= PLAYERS[-1]:
        least = DOUBLE_PLAYERS if fields.flag("double") else 4
        named = [DEFAULT_PLAYERS.index(default) + 1 for default in defaults]
        return player_names(max([least, *named]))
    if len(seats) < PLAYERS[0]:
        message = _("{name} is not one of {defaults}. For other names, list everyone in players.")
        stranger = short(seats[defaults.index(None)])
        defaults_text = ", ".join(DEFAULT_PLAYERS)
        raise fields.error("seats", message.format(name=stranger, defaults=defaults_text))
    with fields.at("seats"):
        return player_names(seats, stored=True)


def _read_character(text: str, box: Box) -> tuple[Character, bool]:
    """A character such as "Kurt dead" or "Susan revealed vest", and whether it wears the vest."""
    name, marks = fold(text) if len(text) <= LONGEST_CARD else text[:LONGEST_CARD] + "...", {}
    while not find(name, box.cast) and (mark := _MARK.search(name)):
        marks.update({key: value for key, value in mark.groupdict().items() if value})
        name = name[: mark.start()]
    name = {"adolescente": BLANK_TEEN, "monstro": BLANK_MONSTER}.get(name, name)
    known = [*box.rules, BLANK_TEEN, BLANK_MONSTER]
    complaint = _("There is no character {name}. After a name come: revealed, dead, vest.")
    name = character_named(name, known, complaint)
    character = Character(
        name,
        monster=name in box.monsters or name == BLANK_MONSTER,
        revealed=bool(marks.keys() - {"vest"}),
        alive="dead" not in marks,
        until=int(marks["until"]) if "until" in marks else None,
    )
    return character, "vest" in marks


def _filled_in(named: list[list[Character]], monsters: int) -> list[tuple[Character, ...]]:
    """Each seat's two characters, with blanks for those that the position does not name.

    An unnamed monster hides with the last player that the position says least about.
    """
    teen, monster = Character(BLANK_TEEN), Character(BLANK_MONSTER, True)
    lacking = monsters - sum(character.monster for pair in named for character in pair)
    free = [
        pair for pair in reversed(named) if not pair or (len(pair) == 1 and not pair[0].monster)
    ]
    for pair in sorted(free, key=len)[: max(lacking, 0)]:
        pair += [monster] if pair else [teen, monster]
    return [(*pair, teen, teen)[:2] for pair in named]


def _capturing_set(text: str) -> str:
    clues = read_clues(fold(text)) if len(text) <= LONGEST_CARD else ""
    if clues not in capture.sets(tuple(CLUES[clue] for clue in clues.split())):
        message = _("{text} is not a set of clues. {rule}")
        raise InputError(message.format(text=short(text), rule=rule("clues.set")))
    return clues


class _Reader:
    """Reads the parts of a position. Each takes the state so far, and gives one with that part."""

    def __init__(self, names: tuple[str, ...], known: DeckIndex) -> None:
        self.names, self.known = names, known

    def seat(self, fields: Fields, key: str, default: int = 0) -> int:
        if key not in fields:
            return default
        with fields.at(key):
            return seat_of(fields.text(key), self.names)

    def cards(self, fields: Fields, key: str, size_key: str = "", size: int = 0) -> list[Card]:
        """The cards under a key, followed by enough blanks to reach the size under another."""
        with fields.at(key):
            cards = [self.known.read(text).card for text in fields.texts(key, _MOST_WITH_FILLER)]
        total = len(cards) + size
        if size_key in fields:
            total = fields.number(size_key, total, len(cards), _MOST_WITH_FILLER)
        return cards + [BLANK] * (total - len(cards))

    def owned_face(self, entry: Fields) -> Face:
        """A card on or beside the Mesa. One that needs an owner is seat 0's unless told."""
        with entry.at():
            card, end, _owner = self.known.read(entry.text("card"))
        return face_of(card, end, self.seat(entry, "owner"))

    def faces(self, fields: Fields, key: str) -> tuple[Face, ...]:
        return tuple(map(self.owned_face, fields.tables(key, ("card", "owner"), text_as="card")))

    def _seat_tables(self, fields: Fields) -> list[Fields]:
        seats = fields.table("seats", self.names)
        return [seats.table(name, SEAT_KEYS) for name in self.names]

    def characters(self, s: State, fields: Fields) -> State:
        tables, vest = self._seat_tables(fields), None
        named: list[list[Character]] = [[] for _table in tables]
        for seat, table in enumerate(tables):
            with table.at("characters"):
                for spot, text in zip(s.spots(seat), table.texts("characters", 2), strict=False):
                    character, vested = _read_character(text, s.box)
                    if vested and vest:
                        message = _("Two characters wear the vest. {rule}")
                        raise InputError(message.format(rule=rule("vest.single")))
                    named[seat].append(character)
                    vest = spot if vested else vest
        roster = frozenset(character.name for pair in named for character in pair)
        return s.replaced(
            characters=_filled_in(named, monster_count(s.double)),
            roster=roster.intersection(s.box.teens),
            captured=frozenset(seat for seat, table in enumerate(tables) if table.flag("captured")),
            reacted=frozenset(seat for seat, table in enumerate(tables) if table.flag("reacted")),
            vest=vest,
        )

    def seats(self, s: State, fields: Fields) -> State:
        tables = self._seat_tables(fields)

        def hand(seat: int, table: Fields) -> tuple[Card, ...]:
            blanks = 0 if "hand" in table or seat in s.out else BLANK_HAND
            return tuple(self.cards(table, "hand", "hand_size", blanks))

        def claims(table: Fields) -> tuple[str, ...]:
            with table.at("claims"):
                complaint = _("There is no character {name}.")
                return tuple(lookup(teen, s.box.teens, complaint) for teen in table.texts("claims"))

        def sighting(seen: Fields) -> Sighting:
            with seen.at("rule"):
                how = rule(seen.text("rule", "card.telefone")).name
            when = seen.number("round", s.round)
            holder = self.seat(seen, "holder") if "holder" in seen else None
            return Sighting(when, holder, tuple(self.cards(seen, "cards")), how)

        seen = (table.tables("seen", ("round", "holder", "cards", "rule")) for table in tables)
        return s.replaced(
            hands=[hand(seat, table) for seat, table in enumerate(tables)],
            lanterns=[table.word("lantern", (LIT, SPENT), "") or None for table in tables],
            claims=[claims(table) for table in tables],
            placed=[self.faces(table, "placed") for table in tables],
            sightings=[tuple(map(sighting, entries)) for entries in seen],
        )

    def piles(self, s: State, fields: Fields) -> State:
        chance = fields.table("chance", PURPOSES)
        return s.replaced(
            pile=self.cards(fields, "pile", "pile_size", BLANK_PILE),
            held_back=tuple(self.cards(fields, "held_back")),
            mesa=self.faces(fields, "mesa"),
            opened=self.faces(fields, "opened"),
            fixed_order=fields.word("mesa_order", ("fixed", "shuffled"), "fixed") == "fixed",
            rolls={purpose: chance.number(purpose, 0) for purpose in chance.values},
        )

    def tokens(self, s: State, fields: Fields) -> State:
        bombs, terrors, lone_since = [], [], None
        for bomb in fields.tables("bombs", ("card", "hourglasses", "owner"), text_as="card"):
            face = self.owned_face(bomb)
            bombs.append(Bomb(face, bomb.number("hourglasses", face.side.fuse) or None))
        for clock in fields.tables("terror", ("prey", "hourglasses", "monster"), text_as="prey"):
            monster = self.seat(clock, "monster", next(iter(s.unmasked), 0))
            prey = self.seat(clock, "prey", s.investigator)
            terrors.append(Terror(monster, prey, clock.number("hourglasses", s.box.numbers.terror)))
        if "last_survivor_since" in fields or len(survivors(s)) == 1:
            lone_since = fields.number("last_survivor_since", s.round, least=1)
        return s.replaced(bombs=tuple(bombs), terrors=tuple(terrors), lone_since=lone_since)

    def moment(self, s: State, fields: Fields) -> State:
        """Put the game at the start of a turn, in the middle of one, or at the Mesa."""
        mid_turn = [key for key in _MID_TURN if key in fields]
        phase = fields.word("phase", _PHASES, "actions" if mid_turn else "turn")
        misplaced = {
            "turn": [*mid_turn, "opened"],
            "actions": ["opened"],
            "mesa": [*mid_turn, "turn", "still_to_play"],
        }
        for key in misplaced[phase]:
            if key in fields:
                message = _('This key does not go with phase = "{phase}".')
                raise fields.error(key, message.format(phase=phase))
        seat, last = self.seat(fields, "turn", s.investigator), None
        if "last_placer" in fields:
            if fields.values["last_placer"] != NOBODY:
                last = self.seat(fields, "last_placer")
        elif s.mesa and (phase == "mesa" or seat != s.investigator):
            last = next(reversed(s.seats_from(seat)), None)

        turn = None if phase == Phase.MESA else self._turn(fields, seat)
        placed = fields.number("placed_this_turn", 0, most=len(s.placed[seat]))
        s = s.replaced(last_placer=last)
        with fields.at("still_to_play"):
            rest = tuple(seat_of(name, self.names) for name in fields.texts("still_to_play"))
        go_to(
            s, Moment(Phase(phase), turn, placed, rest=rest if "still_to_play" in fields else None)
        )
        return s

    def _turn(self, fields: Fields, seat: int) -> TurnState:
        with fields.at("used"):
            complaint = _("Unknown value {name}.")
            used = [
                read_word(text, ("action", "ability"), complaint) for text in fields.texts("used")
            ]
        with fields.at("refused_by"):
            refused_by = tuple(seat_of(name, self.names) for name in fields.texts("refused_by"))
        with fields.at("tried"):
            tried = tuple(map(_capturing_set, fields.texts("tried")))
        return TurnState(seat, "action" in used, "ability" in used, refused_by, tried)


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
    rows = [{key: value for key, value in row.items() if key != "copies"} for row in card_rows(own)]
    return position_of(s, DeckIndex(Deck(own))) | box_keys(s.box) | _without_empty({"cards": rows})


def box_keys(box: Box) -> dict[str, Any]:
    """What a scenario needs of a box besides its cards. The manual's needs nothing."""
    own = {"characters": character_rows(own_characters(box)), "numbers": box.changed_numbers}
    return _without_empty({"box": _without_empty(own)})


def scenario_text(position: Mapping[str, Any]) -> str:
    """A position, or a whole scenario, as TOML. More keys may be added at the end of it."""
    about = {key: position[key] for key in ABOUT_KEYS if key in position}
    table = {key: value for key, value in position.items() if key not in (*ABOUT_KEYS, *_LAST_KEYS)}
    parts = [about, table, *({key: position[key]} for key in _LAST_KEYS if key in position)]
    return "\n".join(text for part in parts if (text := toml_text(part)))


def _without_empty(table: dict[str, Any]) -> dict[str, Any]:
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
        chance = {"seed": s.seed, "chance": {**s.rolls}}
        position = _without_empty(position) | self._pile() | _without_empty(chance)
        if moment.rest is not None:
            position["still_to_play"] = [names[seat] for seat in moment.rest]
        if s.mesa and s.last_placer is None:
            position["last_placer"] = NOBODY
        return position | {"seats": {name: self._seat(seat) for seat, name in enumerate(names)}}

    def _moment(self, moment: Moment) -> dict[str, Any]:
        (phase, turn, placed, _shuffled, _rest), names = moment, self.names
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
        keys = _without_empty({"pile": pile})
        return keys if size == len(pile) + BLANK_PILE else keys | {"pile_size": size}

    def _cards(self, cards: Iterable[Card]) -> list[str]:
        return [self.index.spell(card) for card in cards]

    def _owned(self, face: Face) -> dict[str, str]:
        owner = {} if face.owner is None else {"owner": self.names[face.owner]}
        return {"card": self.index.spell(face.card, face.end), **owner}

    def _faces(self, faces: Iterable[Face]) -> list[str | dict[str, str]]:
        return [entry if "owner" in entry else entry["card"] for entry in map(self._owned, faces)]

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
            **_without_empty(optional),
        }
