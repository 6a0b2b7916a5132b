"""The Mesa: placing cards, and opening them one by one (pp. 9-12, 14)."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from ggt.rules import bombs, death, plays, reveal, terror
from ggt.rules.cards import BOMB, NORMAL, Card, CardKey, Face, index_of
from ggt.rules.hands import SETTLE, choices, take
from ggt.rules.hooks import MESA_REACTION, aims, converter, immunity, monster_at
from ggt.rules.moves import Menu, Move, Target
from ggt.rules.plays import Window
from ggt.rules.state import Bomb, Pending, State, Step, roll, step
from ggt.rules.terms import Decision, Effect, EventKind, Verb

OPEN = Move(Verb.OPEN)


def offer_places(cards: Iterable[Card], menu: Menu) -> None:
    """List each of these cards, turned each way."""
    for card in cards:
        menu.moves += _placings(card.key)


@lru_cache(maxsize=1024)
def _placings(key: CardKey) -> list[Move]:
    return [Move(Verb.PLACE, key.card, end) for end in key.card.ends]


def face_of(card: Card, end: int, seat: int) -> Face:
    """A card as it lies on the Mesa, where it has no owner unless it acts on one."""
    personal = card.sides[0].target == "self" or card.sides[-1].target == "self"
    return Face(card, end, seat if personal else None)


def place(s: State, seat: int, move: Move, rule: str, holder: int | None = None) -> None:
    """Put a card face down on the Mesa, from the seat's own hand or from a `holder`'s."""
    face = face_of(take(s, seat if holder is None else holder, move.card), move.end or 0, seat)
    s.mesa += (face,)
    s.placed[seat] += (face,)
    s.last_placer = seat
    whom = None if holder is None else s.players[holder]
    s.tell(EventKind.PLACED, rule, s.players[seat], whom, face=face, seen_by=(seat,))


@step
class ExtraCard(Step):
    """A player places a card without ending their turn."""

    seat: int
    rule: str

    def asks(self, s: State) -> int:
        return self.seat

    def offer(self, s: State, menu: Menu) -> None:
        offer_places(choices(s, self.seat), menu)

    def apply(self, s: State, move: Move) -> None:
        place(s, self.seat, move, self.rule)
        terror.tick(s, self.seat, "terror.clock")

    def pending(self, s: State) -> Pending:
        return Pending(Decision.EXTRA_CARD, self.rule, s.players[self.seat])


@step
class Opening(Step):
    """The Investigator opens the Mesa's cards, one with each move."""

    def asks(self, s: State) -> int | None:
        return s.investigator if s.mesa else None

    def offer(self, s: State, menu: Menu) -> None:
        menu.add(OPEN)

    def cards(self, s: State) -> Sequence[Card]:
        return [face.card for face in s.mesa]

    def apply(self, s: State, move: Move) -> None:
        """Open a random card, or the one that one of the `fixed_openings` names."""
        if move.card:
            named = [n for n, opening in enumerate(_openings(s)) if opening == move]
            index = named[index_of([s.mesa[n].card for n in named], move.card)]
        else:
            index = 0 if s.fixed_order or s.stacked else roll(s, "mesa", len(s.mesa))
        s.stacked -= index < s.stacked
        face = s.mesa[index]
        s.mesa = s.mesa[:index] + s.mesa[index + 1 :]
        s.opened += (face,)
        s.tell(EventKind.OPENED, "mesa.open", s.players[s.investigator], face=face.public)
        s.push(Opened(waiting=s.seats_from(s.investigator)), SETTLE, self)

    def run(self, s: State) -> None:
        if cards := tuple([face.card for face in s.opened]):
            s.pile += cards
            s.opened = ()
            s.tell(EventKind.MESA_CLEARED, "mesa.return", count=len(cards), cards=cards)
        s.last_placer = None  # the Mesa is empty again, which matters to Terror
        if s.bombs:
            bombs.count_down(s)
            s.push(bombs.Detonation())

    def pending(self, s: State) -> Pending:
        return Pending(Decision.OPENING, "mesa.open", s.players[s.investigator])


def fixed_openings(s: State) -> list[Move]:
    """The moves that name the card to be opened now. They fix chance, so no menu lists them."""
    return _openings(s) if s.stack and isinstance(s.stack[-1], Opening) else []


def _openings(s: State) -> list[Move]:
    """A move for each Mesa card. It names an owner only to tell equal cards apart."""
    first_owners: dict[tuple[Card, int], int | None] = {}
    moves = []
    for card, end, owner in s.mesa:
        plain = first_owners.setdefault((card, end), owner) == owner
        moves.append(Move(Verb.OPEN, card, end, None, () if plain else (s.players[owner or 0],)))
    return moves


def inversion_forbidden_by(s: State) -> str | None:
    """The rule that keeps the card that was just opened from being turned around."""
    card = s.opened[-1].card
    return "card.invert_scope" if card.broken or card.clue else None


@step
class Inversion(Step):
    """The other end of the card that was just opened becomes the one that counts."""

    rule: str

    def run(self, s: State) -> None:
        s.opened = (*s.opened[:-1], s.opened[-1].turned)
        s.tell(EventKind.INVERTED, self.rule, face=s.opened[-1].public)


@step
class Opened(Window):
    """A card has been opened. It may be turned around, and then it acts."""

    answers = (Effect.INVERT,)

    def _ability_forbidden_by(self, s: State, seat: int) -> str | None:
        monster = monster_at(s, seat)
        if monster.timing != MESA_REACTION:
            return "monster.timing"
        return monster.rule if seat in s.reacted else monster.forbidden_by(s, seat, ())

    def might_answer(self, s: State, seat: int) -> bool:
        if seat in s.unmasked and self._ability_forbidden_by(s, seat) is None:
            return True
        return Window.might_answer(self, s, seat) and inversion_forbidden_by(s) is None

    def offer_answers(self, s: State, seat: int, menu: Menu) -> None:
        if seat in s.unmasked:
            rule = self._ability_forbidden_by(s, seat)
            menu.add(Move(Verb.USE, word=s.unmasked[seat]), unless=rule)

    def offer_card(self, s: State, seat: int, move: Move, menu: Menu) -> None:
        menu.add(move, unless=inversion_forbidden_by(s))

    def answer(self, s: State, seat: int, move: Move) -> None:
        s.push(Opened(waiting=s.seats_from(s.investigator)))  # a new end, so everyone is asked anew
        if move.verb == Verb.USE:
            s.reacted |= {seat}
            reveal.use_ability(s, seat, ())
        else:
            plays.play(s, seat, move, "card.quick")

    def run(self, s: State) -> None:
        face = s.opened[-1]
        public, side = face.public, face.side
        if (seat := converter(s, face.card, face.end)) is not None:
            monster = monster_at(s, seat)
            s.tell(
                EventKind.CONVERTED,
                monster.rule,
                s.players[seat],
                name=monster.name,
                face=public,
            )
            s.push(Converted(seat, face))
        elif face.card.clue:
            s.tell(EventKind.NO_EFFECT, "mesa.clue", face=public)
        elif side.timing == BOMB:
            s.opened = s.opened[:-1]
            s.bombs += (Bomb(face),)
            s.tell(EventKind.BOMB_SET, "bomb.waits", face=public)
        elif side.timing != NORMAL:
            s.tell(EventKind.NO_EFFECT, "mesa.wrong_type", face=public)
        elif side.effect != Effect.BLANK:
            s.push(plays.resolution(s, face))

    def pending(self, s: State) -> Pending:
        return Pending(Decision.OPENED, "card.windows", name=s.opened[-1].side.spelled)


@step
class Converted(Step):
    """A monster aims a card that it has turned into a Death card."""

    seat: int
    face: Face

    def _forbidden_by(self, s: State, spot: Target) -> str | None:
        if spot.seat in s.out:
            return "death.out"
        return immunity(s, spot.seat, self.face.side) or death.forbidden_by(s, spot)

    def asks(self, s: State) -> int | None:
        spots = aims("character", s.players)
        return self.seat if any(self._forbidden_by(s, spot) is None for (spot,) in spots) else None

    def offer(self, s: State, menu: Menu) -> None:
        for targets in aims("character", s.players):
            menu.add(Move(Verb.CHOOSE, targets=targets), unless=self._forbidden_by(s, targets[0]))

    def apply(self, s: State, move: Move) -> None:
        blow = death.Blow(monster_at(s, self.seat).rule, death.DEATH_CARD, self.face.side)
        s.push(death.Hit(move.targets[0], blow))

    def pending(self, s: State) -> Pending:
        monster = monster_at(s, self.seat)
        return Pending(Decision.CONVERTED, monster.rule, s.players[self.seat], name=monster.name)
