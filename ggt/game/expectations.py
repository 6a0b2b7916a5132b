"""How each key of a table of expectations is compared with a game."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, takewhile
from typing import NamedTuple

from ggt.formats.fields import Fields, read_word
from ggt.game.deduction import suspects
from ggt.game.game import Game
from ggt.game.view import View
from ggt.rules.box import BLANK_MONSTER, BLANK_TEEN, Character
from ggt.rules.cards import CLUES, Card
from ggt.rules.endings import deadline
from ggt.rules.moves import PASS, SLOTS
from ggt.rules.position import all_cards
from ggt.rules.state import LIT, SPENT, Event, State
from ggt.rules.terms import EventKind
from ggt.text.catalogue import _
from ggt.text.names import find, lookup, short
from ggt.text.rulebook import IllegalMove, rule
from ggt.text.spelling import DeckIndex

NONE = "none"
ALLOWED = "allowed"


class Check(NamedTuple):
    """One expectation, and what was found."""

    what: str
    expected: object
    actual: object
    #: The player, move, rule or thing that `what` names after its key.
    about: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """Its key in the table of expectations."""
        return self.what.split()[0].partition(".")[0]

    @property
    def met(self) -> bool:
        """Whether the two agree."""
        return self.expected == self.actual


#: Reads what one key of a table expects, and sets it beside what the game has.
Expectation = Callable[[Game, Fields, str], Iterable[Check]]


def _number(actual: Callable[[State], int]) -> Expectation:
    return lambda game, fields, key: [Check(key, fields.number(key, 0), actual(game.state))]


def _player(actual: Callable[[State], int | None]) -> Expectation:
    def compare_player(game: Game, fields: Fields, key: str) -> Iterator[Check]:
        seat = actual(game.state)
        found = NONE if seat is None else game.players[seat]
        yield Check(key, fields.word(key, [*game.players, NONE], NONE), found)

    return compare_player


def _named_players(game: Game, fields: Fields, key: str) -> list[str]:
    complaint = _("There is no player {name}.")
    return [lookup(name, game.players, complaint) for name in fields.texts(key)]


def _players(actual: Callable[[State], Iterable[int]]) -> Expectation:
    def compare_players(game: Game, fields: Fields, key: str) -> Iterator[Check]:
        expected = sorted(_named_players(game, fields, key))
        yield Check(key, expected, sorted(game.players[seat] for seat in actual(game.state)))

    return compare_players


def _character_names(game: Game) -> list[str]:
    return [*game.box.rules, BLANK_TEEN, BLANK_MONSTER]


def _characters(test: Callable[[Character], bool]) -> Expectation:
    def compare_characters(game: Game, fields: Fields, key: str) -> Iterator[Check]:
        complaint = _("There is no character {name}.")
        expected = sorted(
            read_word(text, _character_names(game), complaint) for text in fields.texts(key)
        )
        cast = chain.from_iterable(game.state.characters)
        found = sorted(character.name for character in cast if test(character))
        yield Check(key, expected, found)

    return compare_characters


def _alive(game: Game, fields: Fields, key: str) -> Iterator[Check]:
    """Characters who live, whoever else does."""
    cast = {one.name: one.alive for pair in game.state.characters for one in pair}
    for text in fields.texts(key):
        name = read_word(text, _character_names(game), _("There is no character {name}."))
        yield Check(f"{key} {name}", True, cast.get(name, False), (name,))


def _hourglasses(actual: Callable[[State], list[int]]) -> Expectation:
    def compare_hourglasses(game: Game, fields: Fields, key: str) -> Iterator[Check]:
        counts = [Fields({key: item}, fields.place).number(key, 0) for item in fields.items(key)]
        yield Check(key, [] if fields.values[key] == 0 else counts, actual(game.state))

    return compare_hourglasses


def _winner(game: Game, fields: Fields, key: str) -> Iterator[Check]:
    yield Check(key, fields.word(key, ("teens", "monsters", NONE), NONE), game.winner or NONE)


def _vest(game: Game, fields: Fields, key: str) -> Iterator[Check]:
    """The vest's wearer, by name or by place."""
    s = game.state
    places = [f"{name} {slot}" for name in game.players for slot in SLOTS]
    expected = fields.word(key, [*_character_names(game), *places, NONE], NONE)
    if s.vest is None:
        yield Check(key, expected, NONE)
    else:
        place = f"{s.vest.player} {SLOTS[s.vest.slot or 0]}"
        yield Check(key, expected, place if expected in places else s.at(s.vest).name)


def _card(game: Game, text: str) -> str:
    return DeckIndex(game.box.deck, game.box.teens).read(text).card.text


def _named_cards(game: Game, fields: Fields, key: str) -> list[str]:
    with fields.at(key):
        return [_card(game, text) for text in fields.texts(key)]


def _hands(game: Game, fields: Fields, key: str) -> Iterator[Check]:
    """For each player named, a number of cards or the very cards, in any order."""
    hands = fields.table(key, game.players)
    for name, value in hands.values.items():
        hand = game.state.hands[game.players.index(name)]
        if isinstance(value, int):
            yield Check(f"{key}.{name}", hands.number(name, 0), len(hand), (name,))
        else:
            expected = sorted(_named_cards(game, hands, name))
            yield Check(f"{key}.{name}", expected, sorted(map(str, hand)), (name,))


def _pile_end(game: Game, fields: Fields, key: str) -> Iterator[Check]:
    """The first or the last cards of the pile, from top to bottom."""
    expected, pile = _named_cards(game, fields, key), [card.text for card in game.state.pile]
    count = len(expected)
    yield Check(key, expected, pile[:count] if key == "pile_top" else pile[len(pile) - count :])


def _clues(game: Game, fields: Fields, key: str) -> Iterator[Check]:
    """How many clues of each colour are in a place. A colour left out has none."""
    s = game.state
    in_hands = [card for hand in s.hands for card in hand]
    cards = {"pile": s.pile, "hands": in_hands, "held_back": list(s.held_back)}
    places = fields.table(key, cards)
    for place in places.values:
        table, found = places.table(place, CLUES), Counter(card.clue for card in cards[place])
        for colour in CLUES:
            expected = table.number(colour, 0)
            yield Check(f"{key}.{place}.{colour}", expected, found[colour], (place, colour))


def _counts(game: Game, fields: Fields, key: str) -> Iterator[Check]:
    """What holds of a deal however the cards fall."""
    s = game.state
    names = {character.name for pair in s.characters for character in pair}
    doomed = [side.named_teen for card in all_cards(s) for side in card.sides if side.named_teen]
    found = {
        "teens": len(names & set(s.box.teens)),
        "monsters": len(names & set(s.box.monsters)),
        "monster_players": len(s.monster_seats),
        "named_deaths": len(doomed),
        "absent_deaths": sum(teen not in names for teen in doomed),
    }
    table = fields.table(key, found)
    for name in table.values:
        yield Check(f"{key}.{name}", table.number(name, 0), found[name], (name,))


def _cited(game: Game, fields: Fields, key: str) -> Iterator[Check]:
    """Rules that some event did, or did not, follow from."""
    cited = {event.rule for event in game.log}
    for name in (rule(text).name for text in fields.texts(key)):
        yield Check(f"{key} {name}", key == "cited", name in cited, (name,))


def _in_order(game: Game, fields: Fields, key: str) -> Iterator[Check]:
    """Rules that were first followed in this order."""
    expected = [rule(name).name for name in fields.texts(key)]
    cited = dict.fromkeys(event.rule for event in game.log)
    yield Check(key, expected, [name for name in cited if name in expected])


class Happening(NamedTuple):
    """A kind of event, and perhaps the character, player, side or rule that it must name."""

    kind: str
    about: str = ""

    def fits(self, event: Event) -> bool:
        """Whether an event is one."""
        return event.kind == self.kind and (
            self.about in ("", event.name, event.rule, event.who and event.who.player)
        )

    def __str__(self) -> str:
        return f"{self.kind} {self.about}".strip()


def read_happenings(game: Game, fields: Fields, key: str) -> list[Happening]:
    """Texts such as "died Kurt", "won teens" or "terror_ended"."""
    happenings = []
    for text in fields.texts(key):
        kind, _space, about = text.strip().partition(" ")
        kind = read_word(kind, EventKind, _("No kind of event is called {name}."))
        if "." in about and not find(about, game.players):
            about = rule(about).name
        elif about:
            known = [*game.players, *_character_names(game), "teens", "monsters"]
            about = read_word(about, known, _("There is no player or character {name} here."))
        happenings.append(Happening(kind, about))
    return happenings


def count_happened(happenings: Sequence[Happening], events: Iterable[Event], done: int = 0) -> int:
    """How many have happened in order after these events, when so many were `done` before."""
    for event in events:
        done += done < len(happenings) and happenings[done].fits(event)
    return done


def _happens(game: Game, fields: Fields, key: str) -> Iterator[Check]:
    """Events in this order, with any others between them."""
    wanted = read_happenings(game, fields, key)
    texts = [*map(str, wanted)]
    yield Check(key, texts, texts[: count_happened(wanted, game.log)])


def refusal_of(game: Game, line: str) -> IllegalMove | None:
    """Why a line of a script cannot be played next, if it cannot."""
    try:
        game.copy().script(line)
    except IllegalMove as refusal:
        return refusal
    return None


def _refused(game: Game, fields: Fields, key: str) -> Iterator[Check]:
    """Moves, each with the rule that should refuse it."""
    table = fields.table(key)
    for line in table.values:
        refusal = refusal_of(game, line)
        expected = rule(table.text(line)).name
        found = refusal.rule.name if refusal else ALLOWED
        if found == "move.unclear" != expected:
            found = str(refusal)
        yield Check(f"{key} {line}", expected, found, (line,))


def _allowed(game: Game, fields: Fields, key: str) -> Iterator[Check]:
    for line in fields.texts(key):
        yield Check(f"{key} {line}", ALLOWED, str(refusal_of(game, line) or ALLOWED), (line,))


def _options(game: Game, fields: Fields, key: str) -> Iterator[Check]:
    """Every legal move of whoever must decide."""
    expected = []
    for line in fields.texts(key):
        try:
            expected.append(str(game.resolve(line)))
        except IllegalMove:
            expected.append(line)
    yield Check(key, sorted(expected), sorted(map(str, game.moves())))


def _asked(game: Game, fields: Fields, key: str) -> Iterator[Check]:
    """Who had the chance to react to the last move, and let it go."""
    expected = _named_players(game, fields, key)
    passes = list(takewhile(lambda entry: entry.move == PASS, reversed(game.entries())))
    yield Check(key, expected, [game.players[entry.seat or 0] for entry in reversed(passes)])


def _named_teens(game: Game, fields: Fields, key: str) -> list[str]:
    complaint = _("There is no character {name}.")
    return [lookup(text, game.box.teens, complaint) for text in fields.texts(key)]


def _roster(game: Game, fields: Fields, key: str) -> Iterator[Check]:
    yield Check(key, sorted(_named_teens(game, fields, key)), sorted(game.view(0).roster or ()))


def _claims(game: Game, fields: Fields, key: str) -> Iterator[Check]:
    table = fields.table(key, game.players)
    for player in game.view().players:
        if player.name in table:
            expected = _named_teens(game, table, player.name)
            yield Check(f"{key}.{player.name}", expected, list(player.claims), (player.name,))


def _in_sight(view: View) -> list[Character]:
    return [character for player in view.players for character in player.characters if character]


def _characters_seen(game: Game, fields: Fields, key: str) -> Iterator[Check]:
    table = fields.table(key, game.players)
    for name in table.values:
        seen = _in_sight(game.view(name))
        yield Check(f"{key}.{name}", table.number(name, 0), len(seen), (name,))


def _known(game: Game, seat: int) -> set[str]:
    """The characters and the cards that a seat can see, or remembers."""
    view = game.view(seat)
    events = [event.for_seat(seat) for event in game.log]
    faces = [*view.opened, *(bomb.face for bomb in view.bombs), *(view.mesa or ())]
    faces += [face for player in view.players for face in player.placed or ()]
    faces += [event.face for event in events if event.face]
    cards: list[Card] = [*(view.pile or ()), *(face.card for face in faces)]
    cards += [card for player in view.players for card in player.hand or ()]
    cards += [card for sighting in view.sightings for card in sighting.cards]
    cards += [card for event in events for card in event.cards]
    characters = {character.name for character in _in_sight(view)}
    characters |= {name for event in events for name in event.names}
    return characters | {card.text for card in cards}


def _knowledge(game: Game, fields: Fields, key: str) -> Iterator[Check]:
    """Characters and cards that a player knows of, or does not."""
    table = fields.table(key, game.players)
    for name in table.values:
        known = _known(game, game.players.index(name))
        for text in table.texts(name):
            thing = find(text, _character_names(game)) or _card(game, text)
            yield Check(f"{key}.{name} {thing}", key == "knows", thing in known, (name, thing))


def _remembers(game: Game, fields: Fields, key: str) -> Iterator[Check]:
    """The cards that a player last knew to be in each other player's hand."""
    table = fields.table(key, game.players)
    for name in table.values:
        holders, sightings = table.table(name, game.players), game.view(name).sightings
        for holder in holders.values:
            seat = game.players.index(holder)
            there = (sighting for sighting in sightings if sighting.holder == seat)
            found = sorted(card.text for sighting in there for card in sighting.cards)
            expected = sorted(_named_cards(game, holders, holder))
            yield Check(f"{key}.{name}.{holder}", expected, found, (name, holder))


def _suspects(game: Game, fields: Fields, key: str) -> Iterator[Check]:
    """The chance that each player holds a monster, for all that one player knows."""
    table = fields.table(key, game.players)
    for name in table.values:
        holders, found = table.table(name, game.players), suspects(game.view(name))
        for holder, given in holders.values.items():
            text = str(given).replace(" ", "")
            if not re.fullmatch(r"[0-9]{1,18}(/[1-9][0-9]{0,17})?", text) or Fraction(text) > 1:
                message = _('A chance is 0, 1 or a fraction such as "2/5", not {value}.')
                raise holders.error(holder, message.format(value=short(given)))
            chances = str(Fraction(text)), str(found[holder])
            yield Check(f"{key}.{name}.{holder}", *chances, (name, holder))


def _lanterns(s: State, face: str) -> list[int]:
    return [seat for seat, lantern in enumerate(s.lanterns) if lantern == face]


EXPECTATIONS: dict[str, Expectation] = {
    "winner": _winner,
    "round": _number(lambda s: s.round),
    "investigator": _player(lambda s: s.investigator),
    "turn": _player(lambda s: s.turn.seat if s.turn else None),
    "to_move": _player(lambda s: s.to_move),
    "dead": _characters(lambda character: not character.alive),
    "alive": _alive,
    "revealed": _characters(lambda character: character.revealed and character.alive),
    "out": _players(lambda s: s.out),
    "paralysed": _players(lambda s: _lanterns(s, LIT)),
    "immune": _players(lambda s: _lanterns(s, SPENT)),
    "vest": _vest,
    "terror": _hourglasses(lambda s: [terror.hourglasses for terror in s.terrors]),
    "prey": _players(lambda s: (terror.prey for terror in s.terrors)),
    "bombs": _hourglasses(lambda s: [bomb.hourglasses or 0 for bomb in s.bombs]),
    "deadline": _number(lambda s: deadline(s) or 0),
    "hands": _hands,
    "mesa_size": _number(lambda s: len(s.mesa)),
    "pile_size": _number(lambda s: len(s.pile)),
    "pile_top": _pile_end,
    "pile_bottom": _pile_end,
    "held_back": _number(lambda s: len(s.held_back)),
    "clues": _clues,
    "counts": _counts,
    "roster": _roster,
    "claims": _claims,
    "cited": _cited,
    "not_cited": _cited,
    "in_order": _in_order,
    "happens": _happens,
    "refused": _refused,
    "options": _options,
    "asked": _asked,
    "characters_seen": _characters_seen,
    "allowed": _allowed,
    "remembers": _remembers,
    "suspects": _suspects,
    "knows": _knowledge,
    "does_not_know": _knowledge,
}
