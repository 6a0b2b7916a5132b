"""Searching with no position: make small ones up, play them at random, and shrink each find."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from random import Random
from typing import NamedTuple, TypeVar

from ggt.errors import InputError
from ggt.formats.decks import DeckSource, box_of
from ggt.game.dealing import new_game
from ggt.game.game import Game
from ggt.game.lines import Position
from ggt.lab.found import Found, Search
from ggt.lab.goals import Goal, GoalSource, Headway, Within
from ggt.lab.playouts import Attempt, Plan, follow, shorter_plans
from ggt.rules import edits
from ggt.rules.box import BLANK_MONSTER, BLANK_TEEN, Box, Character
from ggt.rules.capture import SET_SIZE
from ggt.rules.cards import BLANK_SIDE, BOMB, CLUES, COLOURS, EFFECTS, JOKER, Card, Deck, Face, Side
from ggt.rules.effects import BLANK
from ggt.rules.endings import survivors
from ggt.rules.mesa import face_of
from ggt.rules.moves import Target
from ggt.rules.position import all_cards, faults
from ggt.rules.setup import DOUBLE_PLAYERS, PLAYERS, monster_count
from ggt.rules.state import LIT, SPENT, Bomb, State, Terror, TurnState
from ggt.rules.terms import Clue, Effect, EventKind
from ggt.text.names import DEFAULT_PLAYERS, fold

T = TypeVar("T")
_Sight = tuple[Headway, EventKind, str]

DISCOVER_LIMIT = 200_000
MOST_WAYS = 5
#: After its first find, it looks for other ways with so much more work.
_MORE_WORK = 20_000
#: How many times as likely a thing is to be picked if the goal names it.
_FAVOUR = 15
_PILE = 12
#: What else to favour when a goal has one of these words.
_IMPLIED = {
    "terror.start": ("unmasked",),
    "monster.reveal": ("unmasked",),
    "unmasked": (Effect.ACCUSE, Effect.THREATEN),
    "fell": (Effect.ACCUSE, Effect.THREATEN),
    "sacrificed": ("teen.sacrifice", Effect.KILL),
    "dead": (Effect.KILL,),
    "back": (Effect.REVIVE,),
    "vest": (Effect.KILL,),
}
_VERDICTS = (EventKind.CLAIM_STOOD, EventKind.CLAIM_FELL)
_ACTING = (EventKind.PLAYED, EventKind.OPENED, EventKind.BOMB_FIRED)


def discover(
    goal: GoalSource,
    within: Within = "round",
    *,
    double: bool = False,
    deck: DeckSource = None,
    rulings: Mapping[str, str] | None = None,
    seed: int = 0,
    limit: int = DISCOVER_LIMIT,
    progress: Callable[[float], object] | None = None,
) -> Found:
    """Look for any position in which a goal comes about. It can find one, but never say "no".

    Args:
        goal: A table of expectations, or a function of a game. The players are Ana, Bia and so on.
        within: This "turn", this "round", a number of rounds, or the whole "game".
        double: Look at games of Assombro em Dobro.
        deck: The box that the cards and the characters come from.
        rulings: As for `new_game`.
        seed: Another one makes up other positions.
        limit: The moves to try before giving up.
        progress: Called with the share of that limit which is spent.
    """
    players = DOUBLE_PLAYERS if double else PLAYERS[0]
    table = new_game(players, seed, double=double, deck=box_of(deck), rulings=rulings)
    return Discovery(table, goal, within, limit).finish(progress)


class Find(NamedTuple):
    """A position, and the plan that reaches the goal from it."""

    start: State
    plan: Plan


class Discovery(Search):
    """One search among made-up positions, which have the box, rulings and seed of a `table`."""

    def __init__(self, table: Game, goal: GoalSource, within: Within, limit: int) -> None:
        s = self._table = table.state
        self._sizes = [count for count in PLAYERS if count == DOUBLE_PLAYERS or not s.double]
        while True:  # the goal may name more players than the smallest table has
            try:
                super().__init__(Goal(goal, within, Game(self._empty(self._sizes[0]))), limit)
                break
            except InputError:
                if not self._sizes[1:]:
                    raise
                del self._sizes[0]
        self._dice = Random(s.seed)
        self._tables = [*map(self._empty, self._sizes[:1] * 3 + self._sizes[1:2])]
        self._maker = Maker(s.box, self.goal.words(), self._dice)
        self._ways: dict[frozenset[object], Attempt] = {}
        self._positions = 0
        #: How often each kind of event has come with so much headway, and the latest try with it.
        self._seen: Counter[_Sight] = Counter()
        self._leads: dict[_Sight, Find] = {}

    def _empty(self, players: int) -> State:
        """A table of blanks, at the start of a round."""
        like, teen = self._table, Character(BLANK_TEEN)
        monsters = monster_count(like.double)
        cast = [(teen, teen)] * (players - monsters)
        cast += [(teen, Character(BLANK_MONSTER, True))] * monsters
        names = DEFAULT_PLAYERS[:players]
        s = State.seated(names, like.box, like.rulings, 0, double=like.double, characters=cast)
        s = s.replaced(pile=[BLANK] * _PILE, hands=[(BLANK,)] * players, fixed_order=True)
        edits.set_turn(s, TurnState(0))
        return s

    def work(self) -> Iterator[None]:
        """Search, with a pause after each try."""
        enough = self.limit
        if (plainest := Attempt.begin(Game(self._empty(self._sizes[0])), self.goal)).met:
            self._ways[frozenset()] = plainest
            return
        while self.tried < enough and len(self._ways) < MOST_WAYS:
            self._positions += 1
            self.tried += 1
            start, plan = self._idea()
            if (game := self._game_at(start)) is None:
                continue
            attempt, plan = follow(game, self.goal, plan, self._dice)
            if self.counted(attempt).met and attempt.moves:
                ways = len(self._ways)
                yield from self._shrink(Find(start, plan), attempt)
                self._leads.clear()  # or they would lead to the same again
                if len(self._ways) > ways:
                    enough = min(self.limit, self.tried + _MORE_WORK // len(self._ways) ** 2)
            elif not self.goal.spoilt(attempt.headway):
                for sight in dict.fromkeys(
                    (attempt.headway, event.kind, event.rule) for event in attempt.events
                ):
                    self._seen[sight] += 1
                    self._leads[sight] = Find(start, plan)
            yield

    def _idea(self) -> Find:
        """A new position or, as often, a small change to a try in which something rare happened."""
        dice = self._dice
        if not self._leads or dice.random() < 0.5:
            return Find(self._maker.fill(dice.choice(self._tables)), ())
        rarities = [(1 + 9 * sight[0].steps) / self._seen[sight] ** 2 for sight in self._leads]
        ((start, plan),) = dice.choices([*self._leads.values()], rarities)
        return Find(self._maker.vary(start), plan[: dice.randint(len(plan) // 2, len(plan))])

    def _game_at(self, s: State) -> Game | None:
        """A game from a position, if that is possible. Its roster follows from its cast."""
        cast = {character.name for pair in s.characters for character in pair}
        alone = s.round if len(survivors(s)) == 1 else None
        s = s.replaced(roster=frozenset(cast & s.box.teens.keys()), lone_since=alone)
        if faults(s) or not all(card.named_teens <= cast for card in all_cards(s)):
            return None
        return Game(s)

    def _shrink(self, find: Find, attempt: Attempt) -> Iterator[None]:
        """Take things away from a find for as long as it works, and keep it if it is a new way."""
        simpler, failed, place = list(_simpler(find, self._sizes[0])), 0, 0
        while failed < len(simpler):
            start, plan = simpler[place % len(simpler)]()
            failed, place = failed + 1, place + 1
            if game := self._game_at(start):
                other, used = follow(game, self.goal, plan)
                if self.counted(other).met and other.moves:
                    find, attempt, failed, place = Find(start, used), other, 0, place - 1
                    simpler = list(_simpler(find, self._sizes[0]))
                yield
        needs = _ingredients(attempt.game)
        if not any(known <= needs for known in self._ways):
            self._ways = {known: way for known, way in self._ways.items() if not needs < known}
            self._ways[needs] = attempt

    def result(self) -> Found:
        """The ways that have been found so far, the shortest first."""
        ends = []
        for attempt in self._ways.values():
            s = attempt.game.start
            box = s.box.with_deck(Deck((*s.box.deck, BLANK), s.box.name))
            ends.append(Position(Game(s.replaced(box=box))).after(*attempt.moves))
        ends.sort(key=lambda end: sum(not position.idle for position in end.path()))
        trees = [end.path()[0] for end in ends]
        lines = [end.game.copy() for end in ends]
        return Found(
            bool(lines) or None, lines, [], trees, self.tried, self._positions, made_up=True
        )


class Maker:
    """Fills a table of blanks with things from a box, above all those that some words name."""

    def __init__(self, box: Box, words: Sequence[str], dice: Random) -> None:
        self._box, self._dice, self._cards = box, dice, Counter(box)
        self._words = {*map(fold, words), *re.split(r"[._ ]", fold(" ".join(words)))}
        for word, implied in _IMPLIED.items():
            self._words.update(implied if word in self._words else ())
        self._favour: dict[object, float] = {
            name: self._weight(name, rule) for name, rule in box.rules.items()
        }
        for card in box:
            self._favour[card] = max(self._weight(*_names(side)) for side in card.sides)

    def _weight(self, *names: str) -> float:
        return 1 if self._words.isdisjoint(map(fold, names)) else _FAVOUR

    def _often(self, share: float, *names: str) -> bool:
        """True so often or, if one of the names is among the words, half of the time."""
        return self._dice.random() < (share if self._weight(*names) == 1 else 0.5)

    def _shuffled(self, things: Sequence[T]) -> list[T]:
        """In a random order, in which the favoured tend to come first."""
        return sorted(things, key=lambda thing: self._dice.expovariate(self._favour[thing]))

    def fill(self, s: State) -> State:
        """A random position for these players. Now and then it is an impossible one."""
        s = s.replaced(characters=self._cast(len(s.players), monster_count(s.double)))
        dice, seats = self._dice, s.seats_from(0)
        supply = self._supply(s)
        colours = iter(dice.sample(COLOURS, len(COLOURS)) * 3)
        hands = [
            () if seat in s.out else self._hand(supply, next(colours))
            for seat in range(len(s.players))
        ]
        turn = dice.choice([0, 0, 0, *range(len(s.players) + 1)])
        mesa = [_turned(next(supply), seat, dice) for seat in seats if seat < turn]
        top = self._hand(supply, next(colours)) if self._often(0.2, "drew", "back") else ()
        bombs = [card for card in supply if card.sides[0].timing == BOMB]
        living = [spot for seat in seats for spot in s.spots(seat) if s.at(spot).alive]
        s = s.replaced(
            hands=[hand[: s.box.numbers.hand_limit] for hand in hands],
            pile=[*top, *s.pile[len(top) :]],
            mesa=tuple(mesa),
            last_placer=max((seat for seat in seats if seat < turn), default=None),
            vest=dice.choice(living) if self._often(0.2, "vest") else None,
            lanterns=[
                dice.choice([LIT, SPENT])
                if seat in seats and self._often(0.08, "lantern", "skipped")
                else None
                for seat in range(len(s.players))
            ],
            bombs=tuple(
                Bomb(face_of(card, 0, 0), 1) for card in bombs[:2] if self._often(0.1, "bomb")
            ),
            terrors=tuple(
                Terror(seat, dice.choice(seats), dice.randint(1, s.box.numbers.terror))
                for seat in s.unmasked
                if s.box.numbers.terror and self._often(0.3, "terror")
            ),
        )
        edits.set_turn(s, TurnState(turn) if turn < len(s.players) else None)
        return s

    def vary(self, s: State) -> State:
        """The position with more cards in one hand, in place of its last if need be."""
        seat, hands = self._dice.choice(s.seats_from(0)), s.hands[:]
        more = self._hand(self._supply(s), self._dice.choice(COLOURS))[:SET_SIZE]
        hands[seat] = (*hands[seat][: s.box.numbers.hand_limit - len(more)], *more)
        return s.replaced(hands=hands)

    def _supply(self, s: State) -> Iterator[Card]:
        """The cards of the box that a position could still have, and then blanks."""
        cast = {character.name for pair in s.characters for character in pair}
        spare = (self._cards - Counter(all_cards(s))).elements()
        return iter(
            [*self._shuffled([card for card in spare if card.named_teens <= cast]), *[BLANK] * 30]
        )

    def _cast(self, players: int, monsters: int) -> list[tuple[Character, ...]]:
        dice, box = self._dice, self._box
        hidden = 0.95 if "unmasked" in self._words else 0.5
        cast = [
            Character(name, True, dice.random() > hidden)
            for name in self._shuffled([*box.monsters])[:monsters]
        ]
        for name in self._shuffled([*box.teens])[: 2 * players - monsters]:
            dead = dice.random() < 0.2
            cast.append(Character(name, False, dead or dice.random() < 0.15, not dead))
        dice.shuffle(cast)
        return list(zip(cast[::2], cast[1::2], strict=True))

    def _hand(self, supply: Iterator[Card], colour: Clue) -> tuple[Card, ...]:
        clues = []
        if self._often(0.15, "capture", "captured", "clues", "teens"):
            clues = [colour] * (SET_SIZE - 1) + [self._dice.choice([colour] * 5 + [JOKER])]
        cards = islice(supply, self._dice.randint(1, 2 if clues else 3))
        return (*(CLUES[clue] for clue in clues), *cards)


def _names(side: Side) -> list[str]:
    """The words by which a goal may ask for a side of a card."""
    record = EFFECTS[side.effect]
    event = [record.trace.event] if record.trace else []
    return [
        side.effect,
        record.rule,
        *event,
        *[BOMB] * (side.timing == BOMB),
        side.named_teen or "?",
    ]


def _turned(card: Card, seat: int, dice: Random) -> Face:
    return face_of(card, dice.choice(card.ends), seat)


# Shrinking.


def _simpler(find: Find, fewest_players: int) -> Iterator[Callable[[], Find]]:
    """Each way of taking one thing away from a find. Each is worked out when it is called."""
    s, plan = find

    def changed(change: Callable[..., object], *arguments: object) -> Callable[[], Find]:
        def make() -> Find:
            change(simpler := s.copy(), *arguments)
            return Find(simpler, plan)

        return make

    for shorter in shorter_plans(plan):
        yield partial(Find, s, shorter)
    if len(s.players) > fewest_players:
        yield changed(_unseat)
    if edits.turn_of(s) not in (None, TurnState(0)) and not s.mesa:
        yield changed(edits.set_turn, TurnState(0))
    hands = [("card", seat) for seat in s.seats_from(0)]
    for zone, seat in [*hands, ("placed", 0), ("bomb", 0), ("top", 0)]:
        for place, face in enumerate(edits.faces_in(s, zone, seat)):
            if zone == "bomb" or (zone == "card" and s.hands[seat][1:]):
                yield changed(edits.take_card, zone, seat, place)
            if zone != "bomb" and face.card != BLANK:
                yield changed(edits.replace_card, zone, seat, place, Face(BLANK, 0))
            if zone == "card" and face.card.named_teens:
                yield partial(_nameless, find, seat, place)
    if s.vest:
        yield changed(edits.set_plain, "vest", None)
    for index in range(len(s.terrors)):
        yield changed(edits.remove_terror, index)
    for seat, lantern in enumerate(s.lanterns):
        if lantern:
            yield changed(edits.set_lantern, seat, None)
        for spot in s.spots(seat):
            character = s.at(spot)
            if character.revealed:
                yield changed(_turn_down, spot)
            if character.name not in (BLANK_TEEN, BLANK_MONSTER):
                yield partial(_unnamed, find, spot)


def _unseat(s: State) -> None:
    """Take the last player away, with their card on the Mesa."""
    last, turn = len(s.players) - 1, edits.turn_of(s)
    if turn is None and last not in s.out:
        edits.take_card(s, "placed", None, -1)
    if turn is None or turn.seat == last:
        edits.set_turn(s, None)
        edits.set_plain(s, "last_placer", max(set(s.seats_from(0)) - {last}))
    edits.remove_seat(s)


def _nameless(find: Find, seat: int, place: int) -> Find:
    """The find with a card that names no teen, in place of one whose other end is what counts."""
    s, old = find.start.copy(), find.start.hands[seat][place]
    spare = (Counter(s.box) - Counter(all_cards(s))).elements()
    new = next(
        (card for card in spare if card.sides[1] == old.sides[1] and not card.named_teens), BLANK
    )
    edits.replace_card(s, "card", seat, place, Face(new, 0))
    plan = ((who, move._replace(card=new) if move.card == old else move) for who, move in find.plan)
    return Find(s, tuple(plan))


def _turn_down(s: State, spot: Target) -> None:
    edits.set_condition(s, spot, "down")
    if not s.hands[spot.seat]:  # its player was out
        edits.put_card(s, "card", spot.seat, Face(BLANK, 0))


def _unnamed(find: Find, spot: Target) -> Find:
    """The find with a stand-in for one character, in the moves that show or lose it too."""
    s, character = find.start.copy(), find.start.at(spot)
    blank = BLANK_MONSTER if character.monster else BLANK_TEEN
    edits.set_character(s, spot, blank)
    plan = (
        (
            seat,
            move._replace(word=blank)
            if move.targets == (spot,) and move.word == character.name
            else move,
        )
        for seat, move in find.plan
    )
    return Find(s, tuple(plan))


def _ingredients(game: Game) -> frozenset[object]:
    """What a shrunk line needs. One that needs all that another does is no new way.

    A claim that is made only to be challenged could be of any teen, so its ability is left out.
    """
    s, log = game.start, game.log
    challenged = {event.name for event in log if event.kind in _VERDICTS}
    cited = {event.rule for event in log}
    names = (character.name for pair in s.characters for character in pair)
    needs: set[object] = {name for name in names if name in s.box.monsters}
    needs |= cited & {s.box.rules[teen] for teen in s.roster} - {
        s.box.rules.get(teen or "") for teen in challenged
    }
    sides = (event.face.side for event in log if event.face and event.kind in _ACTING)
    needs |= {(side.reacts_as, side.timing == BOMB) for side in sides if side != BLANK_SIDE}
    tokens = {"vest": s.vest, "lantern": any(s.lanterns)}
    return frozenset(needs | {name for name, there in tokens.items() if there})
