"""Positions: the moments at which a game can be written down, and whether one could come up."""

from collections import Counter
from collections.abc import Iterator
from enum import auto
from typing import NamedTuple

from ggt.rules import rounds, setup
from ggt.rules.box import BLANK_MONSTER, BLANK_TEEN
from ggt.rules.cards import BOMB, Card, Face
from ggt.rules.endings import survivors
from ggt.rules.mesa import Opening
from ggt.rules.state import State, TurnState
from ggt.rules.terms import Word
from ggt.rules.turn import Turn

_MOST_BY_HAND = 9


class Phase(Word):
    """The start of a round, the start of a turn, the middle of one, or the opening of the Mesa."""

    ROUND = auto()
    TURN = auto()
    ACTIONS = auto()
    MESA = auto()


class Moment(NamedTuple):
    """Where a game stands when no reaction or choice is in the air."""

    phase: Phase
    #: Whose turn it is or is about to be, and what they have used of it.
    turn: TurnState | None = None
    #: How many cards that turn has put on the Mesa so far.
    placed: int = 0
    #: Whether the Mesa has been shuffled already, so that this is not told again.
    shuffled: bool = False
    rest: rounds.Order = None


def moment_of(s: State) -> Moment | None:
    """The moment of a state, or None if the game is over or something is half done."""
    match s.stack[-1] if s.stack else None:
        case None | rounds.StartRound() if s.winner is None:
            return Moment(Phase.ROUND, TurnState(s.investigator))
        case rounds.StartTurn(seat, rest):
            return Moment(Phase.TURN, TurnState(seat), rest=rest)
        case Turn():
            end = next(step for step in s.stack if isinstance(step, rounds.EndTurn))
            placed = len(s.placed[end.seat]) - end.placed_before
            return Moment(Phase.ACTIONS, s.turn, placed, rest=end.rest)
        case rounds.StartMesa() | Opening():
            return Moment(Phase.MESA)
    return None


def go_to(s: State, moment: Moment) -> None:
    """Have a state go on from this moment, whatever it was waiting for."""
    phase, turn, placed, shuffled, rest = moment
    s.stack, s.turn = [], None
    if phase == Phase.ROUND:
        s.push(rounds.StartRound())
    elif turn is None:
        s.push(*(rounds.REST_OF_THE_ROUND if shuffled else [rounds.StartMesa()]))
    elif phase == Phase.TURN:
        s.push(rounds.StartTurn(turn.seat, rest))
    else:
        rounds.continue_turn(s, turn, placed, rest)


def mesa_is_opening(s: State) -> bool:
    """Whether the cards that were opened this round have yet to go under the pile."""
    return any(isinstance(step, Opening) for step in s.stack)


def essence(s: State) -> tuple[object, ...]:
    """All that the rules can still read of a state, but for its round, its pile and its chance.

    The order within a hand or the Mesa is left out too: it matters only to chance and the pile.
    """
    placed = len(s.placed[s.turn.seat]) if s.turn else 0
    cards = [tuple(sorted([card.text for card in hand])) for hand in s.hands]
    cards += [tuple(sorted(map(_label, faces))) for faces in (s.mesa, s.opened)]
    cards.append(tuple(map(_label, s.mesa[: s.stacked])))
    table = *s.characters, *s.lanterns, s.vest, s.bombs, s.terrors, s.captured, len(s.held_back)
    clocks = s.investigator, s.turn, placed, s.last_placer, s.reacted, s.lone_since, s.winner
    return *cards, *table, *clocks, s.opened[-1:], s.resolving, s.picks, s.holding, *s.stack


def _label(face: Face) -> str:
    return f"{face.card.text} {face.end} {face.owner}"


class Fault(NamedTuple):
    """What is impossible about a position, and the rule that it breaks."""

    kind: str
    rule: str
    name: str = ""
    limit: int = 0


def all_cards(s: State) -> list[Card]:
    """Every card in the match, wherever it is."""
    faces = (*s.mesa, *s.opened, *(bomb.face for bomb in s.bombs))
    held = (card for hand in s.hands for card in hand)
    return [*held, *s.pile, *s.held_back, *s.resolving, *(face.card for face in faces)]


def faults(s: State) -> list[Fault]:
    """Everything that is impossible about a position."""
    return [*_character_faults(s), *_seat_faults(s), *_card_faults(s), *_token_faults(s)]


def _character_faults(s: State) -> Iterator[Fault]:
    cast = [character for pair in s.characters for character in pair]
    for name, copies in Counter(character.name for character in cast).items():
        if copies > 1 and name not in (BLANK_TEEN, BLANK_MONSTER):
            yield Fault("twice", "bluff.claim", name)
    monsters = setup.monster_count(s.double)
    if s.double and len(s.players) != setup.DOUBLE_PLAYERS:
        yield Fault("double_players", "double.setup", limit=setup.DOUBLE_PLAYERS)
    if sum(character.monster for character in cast) != monsters:
        yield Fault("monster_count", "setup.characters", limit=monsters)
    elif not survivors(s) or len(s.captured) >= monsters:
        yield Fault("over", "end.over")
    for character in cast:
        if character.monster and (not character.alive or character.until):
            yield Fault("dead_monster", "monster.immortal", character.name)
        elif character.until and (character.until < s.round or not character.alive):
            yield Fault("revival_over", "revive.temporary", character.name)


def _seat_faults(s: State) -> Iterator[Fault]:
    for seat, name, _ in s.players:
        pair = s.characters[seat]
        if all(character.monster for character in pair):
            yield Fault("two_monsters", "double.setup", name)
        if len(s.hands[seat]) > s.box.numbers.hand_limit:
            yield Fault("big_hand", "hand.limit", name, s.box.numbers.hand_limit)
        playing = s.turn and s.turn.seat == seat
        if seat in s.out and (s.hands[seat] or s.lanterns[seat] or playing):
            yield Fault("out_with_things", "death.out", name)
        unmasked = any(character.monster and character.revealed for character in pair)
        if seat in s.captured and not unmasked:
            yield Fault("captured_teen", "capture.revealed_only", name)


def _card_faults(s: State) -> Iterator[Fault]:
    now, later = setup.starting_clues(s.box, len(s.players), s.double)
    supply = Counter(now + later)
    for card, copies in Counter(card for card in all_cards(s) if card.clue).items():
        if copies > supply[card]:
            yield Fault("too_many_clues", "setup.clue_split", card.text, supply[card])
    if s.held_back and (s.unmasked or not all(card.clue for card in s.held_back)):
        yield Fault("held_back", "monster.reveal")


def _token_faults(s: State) -> Iterator[Fault]:
    if s.vest:
        worn = s.at(s.vest).alive or s.rulings.vest_covers == "player"
        if s.vest.seat in s.out or not worn:
            yield Fault("vest_on_dead", "card.protecao", s.at(s.vest).name)
    for face, hourglasses in s.bombs:
        if face.side.timing != BOMB:
            yield Fault("not_a_bomb", "bomb.waits", str(face))
        elif hourglasses is not None:
            yield from _clock_faults(s, hourglasses, "bomb.fuse", str(face), face.side.fuse)
    for monster, _, hourglasses in s.terrors:
        if monster not in s.unmasked or sum(clock.monster == monster for clock in s.terrors) > 1:
            yield Fault("terror_without_monster", "terror.start")
        yield from _clock_faults(s, hourglasses, "terror.start", "Terror", s.box.numbers.terror)
    if s.lone_since is not None and (len(survivors(s)) != 1 or s.lone_since > s.round):
        yield Fault("not_alone", "end.last_survivor")


def _clock_faults(s: State, count: int, rule: str, name: str, printed: int) -> Iterator[Fault]:
    if not 1 <= count <= (most := most_hourglasses(s, printed)):
        yield Fault("hourglasses", rule, name, most)


def most_hourglasses(s: State, printed: int) -> int:
    """How many a clock can have. Only a side that is played by hand could have added any."""
    return max(printed, _MOST_BY_HAND) if s.box.by_hand else printed
