"""What hands can do at a real table, for whoever carries out a card's printed words.

Each change is a sentence with blanks, such as "Lupa to {player}". It is made with `edits`, told to
the table, and refused if the game could not go on after it. No menu lists these moves.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ggt.rules import bluffs, bombs, capture, death, edits, hands, mesa, plays, rounds, terror
from ggt.rules.cards import Face, Side
from ggt.rules.effects import Applying
from ggt.rules.hooks import Use
from ggt.rules.moves import Move, Target
from ggt.rules.position import most_hourglasses
from ggt.rules.reveal import AddClues, flip
from ggt.rules.state import LIT, SPENT, State, Step, roll, shuffled
from ggt.rules.terms import Effect, EventKind, Verb
from ggt.rules.turn import Turn

RULE = "referee.hands"
#: The rules against a change: there is no such moment, or the game could not go on after it.
_MOMENT, _LIMITS = "referee.moment", "referee.limits"

#: The words for a zone of cards, and for a place that cards go to, with the zone's name in `edits`.
HAND, PILE, MESA, OPENED, BOMBS, BOX = "{}'s hand", "pile", "Mesa", "opened cards", "bombs", "box"
TOP, BOTTOM, NEXT = "top of pile", "bottom of pile", "top of Mesa"
ZONES = {HAND: "card", PILE: "top", MESA: "placed", OPENED: "opened", BOMBS: "bomb", BOX: "box"}
_PLACES = {HAND: HAND, TOP: PILE, BOTTOM: PILE, MESA: MESA, NEXT: MESA, BOX: BOX}
#: The words for some cards of a zone.
ONE, FIRST, BLIND, ALL = "card {}", "top {}", "a blind card", "all"
EVERYONE, BOMB, TERROR = "everyone", "bomb {}", "{}'s Terror"
_MOST_FROM_THE_TOP = 5


class Filling(NamedTuple):
    """What fills one blank: some words, around a player, a character or a number."""

    words: str
    value: Any = None

    def __str__(self) -> str:
        return self.words.format(self.value)


class ChangeText(str):
    """The text of a change, which still knows its `sentence` and the `choices` that fill it."""

    sentence: str
    choices: dict[str, Filling]


#: What each sentence does. A function returns the rule against its change, if there is one.
CHANGES: dict[str, Callable[..., str | None]] = {}


def _change(sentence: str) -> Callable[[Callable[..., str | None]], None]:
    return lambda function: CHANGES.update({sentence: function})


def move_of(sentence: str, choices: dict[str, Filling]) -> Move:
    """The move that makes a change."""
    change = ChangeText(sentence.format(**choices))
    change.sentence, change.choices = sentence, choices
    return Move(Verb.REFEREE, word=change)


def blanks(sentence: str) -> list[str]:
    """The blanks of a sentence in the order in which they are chosen: a zone before its cards."""
    return sorted(re.findall(r"\{(\w+)\}", sentence), key=["cards", "card", "place"].__contains__)


def options(s: State, blank: str, chosen: dict[str, Filling]) -> list[Filling]:
    """What may fill a blank, after the earlier ones. Nothing here depends on a secret."""
    playing = [s.players[seat] for seat in s.seats_from(0)]
    held = [Filling(HAND, player) for player in playing]
    found: list[Filling]
    match blank:
        case "player" | "viewer":
            found = [Filling("{}", player) for player in playing]
            found += [Filling(EVERYONE)] * (blank == "viewer")
        case "character" | "other":
            spots = (spot for player in playing for spot in s.spots(player.seat))
            found = [Filling("{}", spot) for spot in spots if s.at(spot).alive]
        case "zone" | "hidden" | "stack" | "turnable":
            words = {"zone": ZONES, "turnable": (MESA, OPENED)}.get(blank, (PILE, MESA))
            found = held * (blank in ("zone", "hidden"))
            found += [Filling(word) for word in words if word != HAND]
            found = [zone for zone in found if faces(s, zone)]
        case "cards" | "card":
            zone = next(choice for choice in chosen.values() if choice.words in ZONES)
            found = list(_picks(zone, len(faces(s, zone)), several=blank == "cards"))
        case "place":
            found = [*held, *(Filling(word) for word in _PLACES if word != HAND)]
        case _:
            found = [Filling(BOMB, number) for number in range(1, len(s.bombs) + 1)]
            found += [Filling(TERROR, s.players[seat]) for seat in s.unmasked]
    return found


def _picks(zone: Filling, size: int, several: bool) -> Iterator[Filling]:
    yield from (Filling(ONE, number) for number in range(1, size + 1))
    if several and zone.words == PILE:
        yield from (Filling(FIRST, count) for count in range(2, min(size, _MOST_FROM_THE_TOP) + 1))
    if several and zone.words in (HAND, PILE, MESA):
        yield from (Filling(BLIND), Filling(ALL))


def faces(s: State, zone: Filling) -> list[Face]:
    """The cards of a zone, from the top."""
    return edits.faces_in(s, ZONES[zone.words], zone.value and zone.value.seat)


def allows(s: State, move: Move) -> bool:
    """Whether a move is a change that can be made now."""
    return isinstance(move.word, ChangeText) and forbidden_by(s, move) is None


def forbidden_by(s: State, move: Move) -> str | None:
    """The rule against a change. It is made on a copy to find out."""
    if s.winner:
        return "end.over"
    if move != HOLD and not isinstance(s.stack[-1], Turn | mesa.Opening | Applying):
        return _MOMENT
    assert isinstance(move.word, ChangeText)
    chosen = move.word.choices
    if any(choice not in options(s, blank, chosen) for blank, choice in chosen.items()):
        return _LIMITS
    return carry_out(s.copy(), move)


def carry_out(s: State, move: Move) -> str | None:
    """Make a change. The hand limit applies after it, or after the side that it is part of."""
    assert isinstance(move.word, ChangeText)
    if isinstance(s.stack[-1], Turn | mesa.Opening) and move != HOLD:
        s.push(hands.SETTLE)
    return CHANGES[move.word.sentence](s, **move.word.choices)


# Cards.


def _span(s: State, zone: Filling, cards: Filling) -> range:
    """The places of the cards that are meant, from 0."""
    size = len(faces(s, zone))
    if cards.words in (ALL, FIRST):
        return range(cards.value or size)
    first = roll(s, "blind", size) if cards.words == BLIND else cards.value - 1
    return range(first, first + 1)


class Handling(NamedTuple):
    """What all can see of cards being handled. It is the `name` of the event that tells of it."""

    zone: str
    #: Where the first of them lay in the pile, from 0.
    start: int = 0
    place: str = ""

    def __str__(self) -> str:
        return f"{self.zone}|{self.start}|{self.place}"

    @classmethod
    def of(cls, name: str | None) -> "Handling":
        """The handling that an event names."""
        zone, start, place = str(name).split("|")
        return cls(zone, int(start), place)


def _tell(
    s: State,
    kind: EventKind,
    zone: Filling,
    span: range,
    to: Filling,
    seen: Sequence[Target] | None,
) -> None:
    s.tell(
        kind,
        RULE,
        to.value,
        zone.value,
        name=str(Handling(zone.words, span.start * (zone.words == PILE), to.words)),
        count=len(span),
        cards=tuple(face.card for face in faces(s, zone)[span.start : span.stop]),
        seen_by=None if seen is None else tuple(dict.fromkeys(player.seat for player in seen)),
    )


@_change("{viewer} looks at {cards} of {hidden}")
def _look(s: State, viewer: Filling, hidden: Filling, cards: Filling) -> None:
    seen = viewer.value and [*filter(None, (viewer.value, hidden.value))]
    _tell(s, EventKind.SHOWN, hidden, _span(s, hidden, cards), viewer, seen)


@_change("{cards} of {zone} to {place}")
def _move(s: State, zone: Filling, cards: Filling, place: Filling) -> str | None:
    span, holders = _span(s, zone, cards), [*filter(None, (zone.value, place.value))]
    acting = zone.words == OPENED and span.stop == len(s.opened) and _is_opened(s)
    if acting or zone == place:
        return _LIMITS
    face_up = zone.words in (OPENED, BOMBS, BOX)
    _tell(s, EventKind.MOVED, zone, span, place, None if face_up else holders)
    owner = (zone.value or s.players[s.investigator]).seat
    giver, taker = (choice.value and choice.value.seat for choice in (zone, place))
    taken = [edits.take_card(s, ZONES[zone.words], giver, span.start) for _place in span]
    for number, (card, end, placer) in enumerate(taken):
        face = mesa.face_of(card, end, owner if placer is None or zone.words != MESA else placer)
        at = number if place.words in (TOP, NEXT) else None
        edits.put_card(s, ZONES[_PLACES[place.words]], taker, face, at)
    if zone.words == MESA:
        s.stacked -= len(range(span.start, min(span.stop, s.stacked)))
    s.stacked += len(taken) * (place.words == NEXT)
    return None


def _is_opened(s: State) -> bool:
    """Whether the last card that was opened has yet to act."""
    return any(isinstance(step, mesa.Opened) for step in s.stack)


@_change("shuffle {stack}")
def _shuffle(s: State, stack: Filling) -> None:
    if stack.words == PILE:
        s.pile = shuffled(s, "pile", s.pile)
    else:
        s.mesa, s.stacked = tuple(shuffled(s, "mesa", s.mesa)), 0
    s.tell(EventKind.SHUFFLED, RULE, name=str(Handling(stack.words)))


@_change("turn {card} of {turnable} around")
def _turn_around(s: State, turnable: Filling, card: Filling) -> str | None:
    face = faces(s, turnable)[card.value - 1]
    if turnable.words == MESA:
        edits.replace_card(s, ZONES[MESA], None, card.value - 1, face.turned)
        s.tell(EventKind.TURNED, RULE)
    elif card.value == len(s.opened) and _is_opened(s):
        s.push(mesa.Inversion(RULE))
    else:
        return _LIMITS
    return None


@_change("wait for answers")
def _hold(s: State) -> None:
    s.holding = True


#: Has the next card that is played wait, so that the others can answer it with a Quick card.
HOLD = move_of("wait for answers", {})


@_change("open a card and wait")
def _open_and_wait(s: State) -> str | None:
    """For words that last, and bear on a card of the Mesa before it acts."""
    opening, top = s.stack[-2:]
    if not (isinstance(opening, mesa.Opening) and top is hands.SETTLE):
        return _LIMITS
    del s.stack[-2:]
    opening.apply(s, mesa.OPEN)
    s.push(Applying(Use(Side(Effect.BY_HAND), s.investigator, None), None))
    return None


@_change("cancel what is waiting")
def _cancel(s: State) -> str | None:
    for place in reversed(range(len(s.stack))):
        instead: Sequence[Step] = ()
        match waiting := s.stack[place]:
            case plays.Answerable():
                # Its own steps lie between it and the one that puts the card under the pile.
                spent = max(n for n in range(place) if isinstance(s.stack[n], plays.Spend))
                undone = s.stack[spent + 1 : place]
                foiled = [step.capture for step in undone if isinstance(step, capture.Foiled)]
                s.stack[spent + 1 : place + 1] = foiled
                s.tell(EventKind.CANCELLED, RULE, face=waiting.face)
                return None
            case mesa.Opened():
                s.tell(EventKind.CANCELLED, RULE, face=s.opened[-1].public)
            case bluffs.Challenge(verdict) | (bluffs.Verdict() as verdict):
                s.tell(EventKind.CLAIM_FELL, RULE, s.players[verdict.seat], name=verdict.teen)
                instead = verdict.otherwise[::-1]
            case capture.Capture():
                instead = [capture.Foiled(waiting, RULE)]
            case death.Rescue():
                s.tell(EventKind.CANCELLED, RULE)
            case _:
                continue
        s.stack[place : place + 1] = instead
        return None
    return _LIMITS


# Tokens.


@_change("Lupa to {player}")
def _give_lupa(s: State, player: Filling) -> None:
    if s.turn:
        _set_order(s, _still_to_play(s))
    edits.set_plain(s, "investigator", player.value.seat)
    s.tell(EventKind.TOKEN_GIVEN, RULE, player.value, name="lupa")


@_change("vest to {character}")
def _give_vest(s: State, character: Filling) -> None:
    edits.set_plain(s, "vest", character.value)
    s.tell(EventKind.VEST_GIVEN, RULE, character.value)


@_change("vest off")
def _take_vest(s: State) -> str | None:
    if s.vest is None:
        return _LIMITS
    s.tell(EventKind.TOKEN_TAKEN, RULE, s.vest, name="vest")
    edits.set_plain(s, "vest", None)
    return None


@_change("lantern to {player}")
def _give_lantern(s: State, player: Filling) -> None:
    edits.set_lantern(s, player.value.seat, LIT)
    s.tell(EventKind.PARALYSED, RULE, player.value)


@_change("flipped lantern to {player}")
def _give_flipped_lantern(s: State, player: Filling) -> None:
    edits.set_lantern(s, player.value.seat, SPENT)
    s.tell(EventKind.TOKEN_GIVEN, RULE, player.value, name="lantern-spent")


@_change("lantern off {player}")
def _take_lantern(s: State, player: Filling) -> str | None:
    if s.lanterns[player.value.seat] is None:
        return _LIMITS
    edits.set_lantern(s, player.value.seat, None)
    s.tell(EventKind.TOKEN_TAKEN, RULE, player.value, name="lantern")
    return None


@_change("prey to {player}")
def _mark_prey(s: State, player: Filling) -> str | None:
    for index in range(len(s.terrors)):
        edits.change_terror(s, index, "prey", player.value.seat)
    s.tell(EventKind.TOKEN_GIVEN, RULE, player.value, name="prey")
    return None if s.terrors else _LIMITS


@_change("hourglass on {clock}")
def _add_hourglass(s: State, clock: Filling) -> str | None:
    return (_wind_bomb if clock.words == BOMB else _wind_terror)(s, clock.value, +1)


@_change("hourglass off {clock}")
def _take_hourglass(s: State, clock: Filling) -> str | None:
    return (_wind_bomb if clock.words == BOMB else _wind_terror)(s, clock.value, -1)


def _wind_bomb(s: State, number: int, change: int) -> str | None:
    face, left = s.bombs[number - 1]
    # A bomb that was opened just now loses none at the end of this Mesa.
    left = (face.side.fuse + 1 if left is None else left) + change
    if not 0 <= left <= most_hourglasses(s, face.side.fuse):
        return _LIMITS
    edits.set_fuse(s, number - 1, left)
    s.tell(EventKind.WOUND, RULE, count=left, face=face.public)
    s.push(bombs.Detonation())
    return None


def _wind_terror(s: State, monster: Target, change: int) -> str | None:
    index = next((n for n, clock in enumerate(s.terrors) if clock.monster == monster.seat), None)
    left = change + (0 if index is None else s.terrors[index].hourglasses)
    if not 0 <= left <= most_hourglasses(s, s.box.numbers.terror):
        return _LIMITS
    if index is None:
        edits.add_terror(s, s.face_up[s.unmasked[monster.seat]], terror.prey_now(s), left)
    elif left:
        edits.change_terror(s, index, "hourglasses", left)
    else:
        edits.remove_terror(s, index)
    s.tell(EventKind.WOUND if left else EventKind.TERROR_ENDED, RULE, monster, count=left)
    return None


# Characters.

#: The steps that go on well whichever character lies where.
_INDIFFERENT = (
    *(Turn, rounds.EndTurn, rounds.EndRevivals, rounds.EndRound, hands.Settle, Applying, AddClues),
    *(plays.Window, plays.Answerable, plays.Resolve, plays.Spend, plays.Announce),
    *(mesa.Opening, mesa.Opened, bombs.Detonation),
)


def _calm(s: State) -> bool:
    return all(type(step) in _INDIFFERENT for step in s.stack)


@_change("{viewer} looks at {character}")
def _peek(s: State, viewer: Filling, character: Filling) -> str | None:
    spot, seen = character.value, viewer.value and (viewer.value.seat, character.value.seat)
    s.tell(EventKind.PEEKED, RULE, viewer.value, spot, names=(s.at(spot).name,), seen_by=seen)
    return _LIMITS if s.at(spot).revealed else None


@_change("turn {character} over")
def _turn_over(s: State, character: Filling) -> str | None:
    spot = character.value
    if not _calm(s):
        return _MOMENT
    if not s.at(spot).revealed:
        flip(s, spot, RULE)
        return None
    if s.at(spot).until:
        return _LIMITS
    s.tell(EventKind.HIDDEN, RULE, spot)
    edits.set_condition(s, spot, "down")
    s.terrors = tuple(clock for clock in s.terrors if clock.monster in s.unmasked)
    return None


@_change("exchange {character} and {other}")
def _exchange(s: State, character: Filling, other: Filling) -> str | None:
    if not _calm(s):
        return _MOMENT
    monsters = len(s.monster_seats)
    s.tell(EventKind.EXCHANGED, RULE, character.value, other.value)
    edits.exchange(s, character.value, other.value)
    return _LIMITS if character == other or len(s.monster_seats) < monsters else None


# The order of play.


@_change("another action")
def _another_action(s: State) -> str | None:
    return _give_back(s, "action")


@_change("another ability")
def _another_ability(s: State) -> str | None:
    return _give_back(s, "ability")


def _give_back(s: State, part: str) -> str | None:
    if not (s.turn and getattr(s.turn, part)):
        return _LIMITS
    unused: dict[str, Any] = {part: False}
    s.turn = s.turn._replace(**unused)
    s.tell(EventKind.TOKEN_GIVEN, RULE, s.players[s.turn.seat], name=part)
    return None


@_change("{player} plays next")
def _play_next(s: State, player: Filling) -> str | None:
    if s.turn is None:
        return _LIMITS
    seat, rest = player.value.seat, _still_to_play(s)
    _set_order(s, (seat, *(other for other in rest if other != seat)))
    s.tell(EventKind.TOKEN_GIVEN, RULE, player.value, name="next")
    return None


def _still_to_play(s: State) -> tuple[int, ...]:
    end = next(step for step in s.stack if isinstance(step, rounds.EndTurn))
    return rounds.seats_after(s, end.seat) if end.rest is None else end.rest


def _set_order(s: State, rest: tuple[int, ...]) -> None:
    s.stack = [
        replace(step, rest=rest) if isinstance(step, rounds.EndTurn) else step for step in s.stack
    ]
