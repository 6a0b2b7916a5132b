"""The Mesa: placing cards, and opening them one by one (pp. 9-12, 14)."""

from dataclasses import dataclass

from ggt.rules import bombs, death, plays, reveal, terror
from ggt.rules.cards import BOMB, NORMAL, Card, Face
from ggt.rules.chance import roll
from ggt.rules.events import Event
from ggt.rules.hands import SETTLE, choices, take
from ggt.rules.hooks import MESA_REACTION, aims, converters, immunity, monster_at
from ggt.rules.moves import Menu, Move, Target
from ggt.rules.reactions import Window
from ggt.rules.state import Bomb, Pending, State, Step

OPEN = Move("open")


def offer_places(s: State, holder: int, menu: Menu) -> None:
    """List every card of a hand, turned each way."""
    menu.moves += [Move("place", card, end) for card in choices(s, holder) for end in card.ends]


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
    s.tell(Event("placed", rule, s.players[seat], whom, face=face, seen_by=(seat,)))


@dataclass(frozen=True, slots=True)
class ExtraCard(Step):
    """A player places a card without ending their turn."""

    seat: int
    rule: str

    def asks(self, s: State) -> int:
        return self.seat

    def offer(self, s: State, menu: Menu) -> None:
        offer_places(s, self.seat, menu)

    def apply(self, s: State, move: Move) -> None:
        place(s, self.seat, move, self.rule)
        terror.tick(s, self.seat, "terror.clock")

    def pending(self, s: State) -> Pending:
        return Pending("extra_card", self.rule, s.players[self.seat])


@dataclass(frozen=True, slots=True)
class Opening(Step):
    """The Investigator opens the Mesa's cards, one with each move."""

    resting = True

    def asks(self, s: State) -> int | None:
        return s.investigator if s.mesa else None

    def offer(self, s: State, menu: Menu) -> None:
        menu.add(OPEN)

    def apply(self, s: State, move: Move) -> None:
        """Open a random card. A move that names one is chance being fixed, and is never listed."""
        if move.card:
            index = [face[:2] for face in s.mesa].index((move.card, move.end or 0))
        else:
            index = 0 if s.fixed_order else roll(s, "mesa", len(s.mesa))
        face = s.mesa[index]
        s.mesa = s.mesa[:index] + s.mesa[index + 1 :]
        s.opened += (face,)
        public = Face(face.card, face.end)
        s.tell(Event("opened", "mesa.open", s.players[s.investigator], face=public))
        s.push(Opened(waiting=s.seats_from(s.investigator)), SETTLE, self)

    def run(self, s: State) -> None:
        if cards := tuple(face.card for face in s.opened):
            s.pile += cards
            s.opened = ()
            s.tell(Event("mesa_cleared", "mesa.return", count=len(cards), cards=cards))
        s.last_placer = None  # the Mesa is empty again, which matters to Terror
        if s.bombs:
            bombs.count_down(s)
            s.push(bombs.Detonation())

    def pending(self, s: State) -> Pending:
        return Pending("opening", "mesa.open", s.players[s.investigator])


def bar_inversion(s: State) -> str | None:
    """The rule that keeps the card that was just opened from being turned around."""
    card = s.opened[-1].card
    return "card.invert_scope" if card.broken or card.clue else None


@dataclass(frozen=True, slots=True)
class Inversion(Step):
    """The other end of the card that was just opened becomes the one that counts."""

    rule: str

    def run(self, s: State) -> None:
        card, end, owner = s.opened[-1]
        other = card.ends[-1] - end
        s.opened = (*s.opened[:-1], Face(card, other, owner))
        s.tell(Event("inverted", self.rule, face=Face(card, other)))


@dataclass(frozen=True, slots=True)
class Opened(Window):
    """A card has been opened. It may be turned around, and then it acts."""

    answers = ("invert",)

    def _bar_monster(self, s: State, seat: int) -> str | None:
        monster = monster_at(s, seat)
        if monster.timing != MESA_REACTION:
            return "monster.timing"
        return monster.rule if seat in s.reacted else monster.bar(s, seat)

    def might_answer(self, s: State, seat: int) -> bool:
        if seat in s.unmasked and self._bar_monster(s, seat) is None:
            return True
        return Window.might_answer(self, s, seat) and bar_inversion(s) is None

    def offer_answers(self, s: State, seat: int, menu: Menu) -> None:
        if seat in s.unmasked:
            menu.add(Move("use", word=s.unmasked[seat]), unless=self._bar_monster(s, seat))

    def offer_card(self, s: State, seat: int, move: Move, menu: Menu) -> None:
        menu.add(move, unless=bar_inversion(s))

    def answer(self, s: State, seat: int, move: Move) -> None:
        s.push(Opened(waiting=s.seats_from(s.investigator)))  # a new end, so everyone is asked anew
        if move.verb == "use":
            s.reacted |= {seat}
            reveal.use_ability(s, seat, ())
        else:
            plays.play(s, seat, move, "card.quick")

    def run(self, s: State) -> None:
        face = s.opened[-1]
        public, side = Face(face.card, face.end), face.side
        if (seat := next(converters(s, face), None)) is not None:
            monster = monster_at(s, seat)
            s.tell(
                Event("converted", monster.rule, s.players[seat], name=monster.name, face=public)
            )
            s.push(Converted(seat, face))
        elif face.card.clue:
            s.tell(Event("no_effect", "mesa.clue", face=public))
        elif side.timing == BOMB:
            s.opened = s.opened[:-1]
            s.bombs += (Bomb(face),)
            s.tell(Event("bomb_set", "bomb.waits", face=public))
        elif side.timing != NORMAL:
            s.tell(Event("no_effect", "mesa.wrong_type", face=public))
        elif side.effect != "blank":
            s.push(plays.resolution(s, face))

    def pending(self, s: State) -> Pending:
        return Pending("opened", "card.windows", name=str(s.opened[-1].side))


@dataclass(frozen=True, slots=True)
class Converted(Step):
    """A monster aims a card that it has turned into a Death card."""

    seat: int
    face: Face

    def _bar(self, s: State, spot: Target) -> str | None:
        if spot.seat in s.out:
            return "death.out"
        return immunity(s, spot.seat, self.face.side) or death.bar(s, spot)

    def asks(self, s: State) -> int | None:
        spots = aims(s, "character", s.seats_from(0))
        return self.seat if any(self._bar(s, spot) is None for (spot,) in spots) else None

    def offer(self, s: State, menu: Menu) -> None:
        for targets in aims(s, "character", range(len(s.players))):
            menu.add(Move("choose", targets=targets), unless=self._bar(s, targets[0]))

    def apply(self, s: State, move: Move) -> None:
        blow = death.Blow(monster_at(s, self.seat).rule, death.DEATH_CARD, self.face.side)
        s.push(death.Hit(move.targets[0], blow))

    def pending(self, s: State) -> Pending:
        monster = monster_at(s, self.seat)
        return Pending("converted", monster.rule, s.players[self.seat], name=monster.name)
