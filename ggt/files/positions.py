"""Reading a position. It names only what matters: the rest is filled with inert blanks."""

import re
from collections.abc import Mapping

from ggt.errors import InputError
from ggt.files.deck_index import DeckIndex
from ggt.files.fields import Fields, choose
from ggt.files.synonyms import meaning
from ggt.rules import capture
from ggt.rules.box import Box
from ggt.rules.cards import BLANK, CLUES, Card, Deck, Face
from ggt.rules.cast import BLANK_MONSTER, BLANK_TEEN, Character
from ggt.rules.endings import survivors
from ggt.rules.manual import MANUAL
from ggt.rules.mesa import face_of
from ggt.rules.moments import Moment, Phase, go_to
from ggt.rules.position import all_cards, faults
from ggt.rules.rulings import READINGS, Rulings
from ggt.rules.setup import DOUBLE_PLAYERS, PLAYERS, monster_count
from ggt.rules.state import LIT, SPENT, Bomb, Progress, Sighting, State, Terror
from ggt.words.catalogue import _
from ggt.words.names import (
    DEFAULT_PLAYERS,
    find,
    fold,
    lookup,
    player_names,
    rulings_of,
    seat_of,
    short,
)
from ggt.words.notation import read_clues
from ggt.words.printed import LONGEST_CARD
from ggt.words.prompts import fault_text
from ggt.words.rulebook import rule
from ggt.words.vocabulary import character_named

MOST_CARDS = 1000
BLANK_HAND, BLANK_PILE = 3, 20
#: Clues and the blanks that fill a position in come on top of the limit on cards.
_MOST_WITH_FILLER = MOST_CARDS + 100
#: Says that nobody has placed a card, where that would otherwise be guessed.
NOBODY = ""

POSITION_KEYS = (
    *("players", "double", "rulings", "seed", "seats", "round", "investigator", "turn", "phase"),
    *("used", "refused_by", "tried", "pile", "pile_size", "held_back", "mesa", "mesa_order"),
    *("opened", "last_placer", "bombs", "terror", "last_survivor_since", "chance"),
    "placed_this_turn",
)
SEAT_KEYS = (
    *("characters", "hand", "hand_size", "lantern", "captured"),
    *("reacted", "claims", "placed", "seen"),
)
#: What the engine rolls for.
CHANCE_KEYS = ("monsters", "teens", "characters", "deck", "pile", "mesa", "blind")
PHASES = ("turn", "actions", "mesa")
_MID_TURN = ("used", "refused_by", "tried", "placed_this_turn")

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
        reasons = " ".join(fault_text(it, s.box.numbers) for it in found)
        raise fields.error(None, message.format(reasons=reasons))
    return s


def read_draft(fields: Fields, box: Box = MANUAL) -> State:
    """The same, for a position that is still being arranged, and may be impossible."""
    rulings = read_rulings(fields)
    seed = fields.number("seed", 0, -(2**63), 2**63)
    s = State.seated(_names(fields), box, rulings, seed)
    reader = _StateBuilder(s, DeckIndex(box.deck, box.teens))
    s.double = fields.flag("double")
    s.round = fields.number("round", 1, least=1)
    s.investigator = reader.seat(fields, "investigator") or 0
    reader.seats(fields.table("seats", reader.names))
    reader.piles(fields)
    reader.tokens(fields)
    reader.moment(fields)

    cards = all_cards(s)
    written = sum(card != BLANK and not card.clue for card in cards)
    if written > MOST_CARDS or len(cards) > _MOST_WITH_FILLER:
        raise fields.error(None, _("A position has at most {most} cards.").format(most=MOST_CARDS))
    foreign = [it for it in cards if it not in reader.known and not it.clue]
    if foreign:
        s.box = box.with_deck(Deck((*box.deck, *foreign), box.deck.name))
    return s


def read_rulings(fields: Fields) -> Rulings:
    """The rulings that a table has under "rulings"."""
    chosen = fields.values.get("rulings")
    if isinstance(chosen, Mapping):
        table = fields.table("rulings", READINGS)
        chosen = {key: meaning(it, READINGS[key]) or it for key, it in table.values.items()}
    with fields.at("rulings"):
        return rulings_of(chosen)


def _names(fields: Fields) -> tuple[str, ...]:
    """The players as given; else the default ones, if the seats use them; else the seats."""
    if "players" in fields:
        with fields.at("players"):
            return player_names(fields.values["players"])
    seats = list(fields.table("seats").values)
    if len(seats) > PLAYERS[-1]:
        with fields.at("seats"):
            return player_names(seats)
    defaults = [find(name, DEFAULT_PLAYERS) for name in seats]
    if all(defaults):
        least = DOUBLE_PLAYERS if fields.flag("double") else 4
        return player_names(max([least, *(DEFAULT_PLAYERS.index(it) + 1 for it in defaults)]))
    if len(seats) < PLAYERS[0]:
        message = _("{name} is not one of {defaults}. For other names, list everyone in players.")
        stranger = short(seats[defaults.index(None)])
        defaults_text = ", ".join(DEFAULT_PLAYERS)
        raise fields.error("seats", message.format(name=stranger, defaults=defaults_text))
    with fields.at("seats"):
        return player_names(seats)


def read_character(text: str, box: Box) -> tuple[Character, bool]:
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


def _capturing_set(text: str) -> str:
    clues = read_clues(fold(text)) if len(text) <= LONGEST_CARD else ""
    if clues not in capture.sets(tuple(CLUES[clue] for clue in clues.split())):
        message = _("{text} is not a set of clues. {rule}")
        raise InputError(message.format(text=short(text), rule=rule("clues.set")))
    return clues


class _StateBuilder:
    """Fills a state from the parts of a position."""

    def __init__(self, s: State, known: DeckIndex) -> None:
        self.s, self.known = s, known
        self.names = tuple(player.player for player in s.players)

    def seat(self, fields: Fields, key: str) -> int | None:
        if key not in fields:
            return None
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
        return face_of(card, end, self.seat(entry, "owner") or 0)

    def faces(self, fields: Fields, key: str) -> tuple[Face, ...]:
        return tuple(map(self.owned_face, fields.tables(key, ("card", "owner"), text_as="card")))

    def seats(self, seats: Fields) -> None:
        s = self.s
        tables = [seats.table(name, SEAT_KEYS) for name in self.names]
        named = [self._characters(seat, fields) for seat, fields in enumerate(tables)]
        # A monster that the position does not name hides with the last player it says least of.
        lacking = monster_count(s.double) - sum(it.monster for pair in named for it in pair)
        free = [pair for pair in named[::-1] if len(pair) < 2 and not any(x.monster for x in pair)]
        for pair in sorted(free, key=len)[: max(lacking, 0)]:
            pair += [Character(BLANK_TEEN)] * (1 - len(pair)) + [Character(BLANK_MONSTER, True)]
        s.characters = [(*pair, *[Character(BLANK_TEEN)] * (2 - len(pair))) for pair in named]
        s.roster = frozenset(it.name for pair in named for it in pair if it.name in s.box.teens)
        s.captured = frozenset(seat for seat, it in enumerate(tables) if it.flag("captured"))
        s.reacted = frozenset(seat for seat, it in enumerate(tables) if it.flag("reacted"))
        s.recount()
        for seat, fields in enumerate(tables):
            blanks = 0 if "hand" in fields or seat in s.out else BLANK_HAND
            s.hands[seat] = tuple(self.cards(fields, "hand", "hand_size", blanks))
            s.lanterns[seat] = fields.word("lantern", (LIT, SPENT), "") or None
            self._memory(seat, fields)

    def _characters(self, seat: int, fields: Fields) -> list[Character]:
        characters = []
        with fields.at("characters"):
            for slot, text in enumerate(fields.texts("characters", most=2)):
                character, vested = read_character(text, self.s.box)
                characters.append(character)
                if vested and self.s.vest:
                    raise InputError(
                        _("Two characters wear the vest. {rule}").format(rule=rule("vest.single"))
                    )
                if vested:
                    self.s.vest = self.s.spots(seat)[slot]
        return characters

    def _memory(self, seat: int, fields: Fields) -> None:
        s = self.s
        with fields.at("claims"):
            complaint = _("There is no character {name}.")
            s.claims[seat] = tuple(
                lookup(it, s.box.teens, complaint) for it in fields.texts("claims")
            )
        s.placed[seat] = self.faces(fields, "placed")
        for seen in fields.tables("seen", ("round", "holder", "cards", "rule")):
            with seen.at("rule"):
                how = rule(seen.text("rule", "card.telefone")).name
            when, holder = seen.number("round", s.round), self.seat(seen, "holder")
            s.sightings[seat] += (Sighting(when, holder, tuple(self.cards(seen, "cards")), how),)

    def piles(self, fields: Fields) -> None:
        s = self.s
        s.pile = self.cards(fields, "pile", "pile_size", BLANK_PILE)
        s.held_back = tuple(self.cards(fields, "held_back"))
        s.mesa, s.opened = self.faces(fields, "mesa"), self.faces(fields, "opened")
        s.fixed_order = fields.word("mesa_order", ("fixed", "shuffled"), "fixed") == "fixed"
        chance = fields.table("chance", CHANCE_KEYS)
        s.rolls = {purpose: chance.number(purpose, 0) for purpose in chance.values}

    def tokens(self, fields: Fields) -> None:
        s = self.s
        for bomb in fields.tables("bombs", ("card", "hourglasses", "owner"), text_as="card"):
            face = self.owned_face(bomb)
            s.bombs += (Bomb(face, bomb.number("hourglasses", face.side.fuse) or None),)
        for clock in fields.tables("terror", ("prey", "hourglasses", "monster"), text_as="prey"):
            monster, prey = self.seat(clock, "monster"), self.seat(clock, "prey")
            s.terrors += (
                Terror(
                    next(iter(s.unmasked), 0) if monster is None else monster,
                    s.investigator if prey is None else prey,
                    clock.number("hourglasses", s.box.numbers.terror),
                ),
            )
        if "last_survivor_since" in fields or len(survivors(s)) == 1:
            s.lone_since = fields.number("last_survivor_since", s.round, least=1)

    def moment(self, fields: Fields) -> None:
        """Put the game at the start of a turn, in the middle of one, or at the Mesa."""
        s = self.s
        mid_turn = [key for key in _MID_TURN if key in fields]
        phase = fields.word("phase", PHASES, "actions" if mid_turn else "turn")
        misplaced = {
            "turn": [*mid_turn, "opened"],
            "actions": ["opened"],
            "mesa": [*mid_turn, "turn"],
        }
        for key in misplaced[phase]:
            if key in fields:
                message = _('This key does not go with phase = "{phase}".')
                raise fields.error(key, message.format(phase=phase))
        seat = self.seat(fields, "turn")
        seat = s.investigator if seat is None else seat
        if fields.values.get("last_placer") != NOBODY:
            s.last_placer = self.seat(fields, "last_placer")
        if "last_placer" not in fields and s.mesa and (phase == "mesa" or seat != s.investigator):
            s.last_placer = next(reversed(s.seats_from(seat)), None)

        turn = None if phase == Phase.MESA else self._progress(fields, seat)
        placed = fields.number("placed_this_turn", 0, most=len(s.placed[seat]))
        go_to(s, Moment(Phase(phase), turn, placed))

    def _progress(self, fields: Fields, seat: int) -> Progress:
        with fields.at("used"):
            complaint = _("Unknown value {name}.")
            used = [choose(it, ("action", "ability"), complaint) for it in fields.texts("used")]
        with fields.at("refused_by"):
            refused_by = tuple(seat_of(name, self.names) for name in fields.texts("refused_by"))
        with fields.at("tried"):
            tried = tuple(map(_capturing_set, fields.texts("tried")))
        return Progress(seat, "action" in used, "ability" in used, refused_by, tried)
