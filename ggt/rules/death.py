"""Dying, the ways out of it, and coming back (pp. 20, 22, 25-26)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ggt.rules import bluffs, hands
from ggt.rules.cards import Side
from ggt.rules.cast import TEENS, teens_who
from ggt.rules.endings import check_survivors
from ggt.rules.events import Event
from ggt.rules.hooks import immunity
from ggt.rules.moves import PASS, Menu, Move, Target
from ggt.rules.paralysis import MustParalyse
from ggt.rules.plays import Aim, OneByOne
from ggt.rules.reactions import Window
from ggt.rules.reveal import flip
from ggt.rules.state import Pending, State, Step

SACRIFICERS = teens_who("sacrifice")
CARDS_ON_RETURN = 3

#: The ways to die: by a Death card, by anything else that kills, or without being killed.
DEATH_CARD, KILL, OTHER = "death_card", "kill", "other"
VEST_STOPS = {
    "death_cards": (DEATH_CARD,),
    "kills": (DEATH_CARD, KILL),
    "all": (DEATH_CARD, KILL, OTHER),
}


class Blow(NamedTuple):
    """What is about to kill a character."""

    rule: str
    kind: str
    #: The side of a card that deals it, if one does.
    side: Side | None = None

    @property
    def piercing(self) -> bool:
        """Whether it goes through the vest."""
        return self.side is not None and self.side.piercing


def mortal(s: State, spot: Target) -> bool:
    """Whether, for all the table knows, this character could die."""
    character = s.at(spot)
    return character.alive and not (character.monster and character.revealed)


def bar(s: State, target: Target) -> str | None:
    """The rule that keeps a kill from this player or character."""
    if target.slot is None:
        return None if any(mortal(s, spot) for spot in s.spots(target.seat)) else "monster.immortal"
    if not s.at(target).alive:
        return "death.already_dead"
    return None if mortal(s, target) else "monster.immortal"


def kill_all(s: State, seat: int, blow: Blow) -> None:
    """Threaten every teen of a seat. Which of its cards are teens may be a secret."""
    spots = [spot for spot in s.spots(seat) if mortal(s, spot)]
    hits = (Hit(spot, blow, teens_only=len(spots) > 1) for spot in spots)
    s.push(OneByOne(tuple(((hit.spot,), hit) for hit in hits)))


@dataclass(frozen=True, slots=True)
class ChooseVictim(Step):
    """A kill is aimed at a player, who picks one of their teens."""

    seat: int
    blow: Blow

    def asks(self, s: State) -> int | None:
        return self.seat if all(mortal(s, spot) for spot in s.spots(self.seat)) else None

    def offer(self, s: State, menu: Menu) -> None:
        for spot in s.spots(self.seat):
            character = s.at(spot)
            rule = "monster.hit" if character.monster else None
            menu.add(Move("lose", word=character.name, targets=(spot,)), unless=rule)

    def apply(self, s: State, move: Move) -> None:
        s.push(Hit(move.targets[0], self.blow))

    def run(self, s: State) -> None:
        s.push(*(Hit(spot, self.blow) for spot in s.spots(self.seat) if mortal(s, spot)))

    def pending(self, s: State) -> Pending:
        return Pending("victim", "death.victim_picks", s.players[self.seat])


def _wears_vest(s: State, spot: Target) -> bool:
    if s.vest is None:
        return False
    return s.vest.seat == spot.seat if s.rulings.vest_covers == "player" else s.vest == spot


@dataclass(frozen=True, slots=True)
class Hit(Step):
    """A blow reaches a character: the vest comes first, then the sacrifices."""

    spot: Target
    blow: Blow
    #: The teen's name if a Death card gave it. Then the table does not know the place yet.
    named: str | None = None
    #: The hits that were turned aside earlier in this chain of sacrifices.
    saved: tuple["Hit", ...] = ()
    #: Who the character is said to be, if it has stepped in for another.
    offered_as: str | None = None
    #: Whether a monster card is passed over, because the teen beside it takes the blow.
    teens_only: bool = False

    def absorbed(self, s: State) -> bool:
        """Stop the blow if a monster revealed meanwhile is immune to it, or if the vest can."""
        side, seat = self.blow.side, self.spot.seat
        if side and (rule := immunity(s, seat, side)):
            s.tell(Event("lapsed", rule, whom=s.players[seat], name=str(side)))
            return True
        stopped = self.blow.kind in VEST_STOPS[s.rulings.vest_stops] and not self.blow.piercing
        if stopped and _wears_vest(s, self.spot):
            s.tell(Event("vest_saved", "vest.blocks", s.vest, name=self.public_name(s)))
            s.vest = None
            return True
        return False

    def public_name(self, s: State) -> str | None:
        """The name of the character, if the table knows it."""
        character = s.at(self.spot)
        return character.name if character.revealed else self.named

    def public_spot(self, s: State) -> Target | None:
        """The place of the character, if the table knows it."""
        return None if self.named and not s.at(self.spot).revealed else self.spot

    def run(self, s: State) -> None:
        character = s.at(self.spot)
        if character.monster and self.teens_only:
            s.tell(Event("no_teen", "monster.hit", self.spot))
            return
        if not mortal(s, self.spot) or self.absorbed(s):
            return
        if character.monster:
            flip(s, self.spot, "monster.hit")
            return
        name = self.public_name(s)
        s.tell(Event("threatened", self.blow.rule, self.public_spot(s), name=name))
        s.push(Rescue(self, waiting=s.seats_from(s.investigator)))


def _waiting(s: State) -> Iterator[Step]:
    """The steps on the stack, and those that they hold."""
    for step in s.stack:
        if isinstance(step, OneByOne):
            yield from (part for _, part in step.parts)
        elif isinstance(step, bluffs.Challenge):
            yield step.verdict.then
        else:
            yield step.then if isinstance(step, bluffs.Verdict) else step


def _spoken_for(s: State, hit: Hit) -> list[Hit]:
    """The hits on characters that cannot be offered: under threat, or saved in this chain."""
    hits = [hit, *hit.saved]
    for step in _waiting(s):
        if isinstance(step, Hit):
            hits.append(step)
        elif isinstance(step, Rescue | Sacrifice):
            hits += [step.hit, *step.hit.saved]
        elif isinstance(step, Aim) and step.use.side.effect == "kill":
            hits += [Hit(spot, hit.blow) for spot in _doomed(s, step)]
    return hits


def _doomed(s: State, kill: Aim) -> Iterator[Target]:
    """The characters that a waiting kill will hit, whatever their players choose."""
    for (target,) in filter(None, kill.legal(s)):
        spots = [spot for spot in s.spots(target.seat) if mortal(s, spot)]
        if len(spots) <= kill.use.side.amount:
            yield from spots


@dataclass(frozen=True, slots=True)
class Rescue(Window):
    """Anyone may claim a teen who dies in the threatened character's place."""

    hit: Hit

    def _bar(self, s: State, seat: int, teen: str) -> str | None:
        if rule := bluffs.bar(s, seat, teen):
            return rule
        hits = _spoken_for(s, self.hit)
        offered = [(hit.spot.seat, hit.offered_as) for hit in hits]
        offered += [(step.seat, step.teen) for step in _waiting(s) if isinstance(step, Sacrifice)]
        if (seat, teen) in offered or teen in [hit.public_name(s) for hit in hits]:
            return "teen.sacrifice_scope"
        return None

    def might_answer(self, s: State, seat: int) -> bool:
        return any(self._bar(s, seat, teen) is None for teen in SACRIFICERS)

    def offer_answers(self, s: State, seat: int, menu: Menu) -> None:
        for teen in SACRIFICERS:
            menu.add(Move("claim", word=teen), unless=self._bar(s, seat, teen))

    def answer(self, s: State, seat: int, move: Move) -> None:
        assert move.word
        rest = self.after(seat)
        bluffs.claim(s, seat, move.word, Sacrifice(seat, move.word, self.hit, rest), (rest,))

    def run(self, s: State) -> None:
        # A reaction may have killed the character already, or brought a defence.
        if s.at(self.hit.spot).alive and not self.hit.absorbed(s):
            die(s, self.hit.spot, self.hit.blow)

    def pending(self, s: State) -> Pending:
        hit = self.hit
        return Pending("rescue", "teen.sacrifice", hit.public_spot(s), name=hit.public_name(s))


@dataclass(frozen=True, slots=True)
class Sacrifice(Step):
    """A rescuer pays: with the teen claimed or, after a bluff, with a face-down one."""

    seat: int
    teen: str
    hit: Hit
    #: The rest of the window, in case the rescuer has nobody to give.
    otherwise: Step

    def _payments(self, s: State) -> list[Target]:
        taken = {hit.spot for hit in _spoken_for(s, self.hit)}
        free = [spot for spot in s.spots(self.seat) if spot not in taken and s.at(spot).alive]
        real = [spot for spot in free if s.at(spot).name == self.teen]
        if real or s.face_up.get(self.teen) in s.spots(self.seat):
            return real
        return [spot for spot in free if not (s.at(spot).revealed or s.at(spot).monster)]

    def asks(self, s: State) -> int | None:
        # With two face-down cards the table cannot know whether there is a choice.
        two_hidden = not any(character.revealed for character in s.characters[self.seat])
        return self.seat if two_hidden and s.at(self.hit.spot).alive else None

    def offer(self, s: State, menu: Menu) -> None:
        payments = self._payments(s)
        for spot in s.spots(self.seat):
            rule = None if spot in payments else "teen.sacrifice_bluff"
            menu.add(Move("lose", word=s.at(spot).name, targets=(spot,)), unless=rule)
        menu.add(PASS, unless="teen.sacrifice_bluff" if payments else None)

    def apply(self, s: State, move: Move) -> None:
        self._pay(s, move.targets)

    def run(self, s: State) -> None:
        if s.at(self.hit.spot).alive:
            self._pay(s, self._payments(s))

    def _pay(self, s: State, payments: Sequence[Target]) -> None:
        if not payments:
            s.tell(Event("unpaid", "teen.sacrifice_bluff", s.players[self.seat], name=self.teen))
            s.push(self.otherwise)
            return
        hit = self.hit
        whom, name = hit.public_spot(s), hit.public_name(s)
        s.tell(Event("sacrificed", "teen.sacrifice", payments[0], whom, name=name))
        blow = Blow("teen.sacrifice", OTHER)
        s.push(Hit(payments[0], blow, saved=(*hit.saved, hit), offered_as=self.teen))

    def pending(self, s: State) -> Pending:
        who, then = s.players[self.seat], self.otherwise.pending(s)
        return Pending("sacrifice", "teen.sacrifice_bluff", who, name=self.teen, then=then)


def die(s: State, spot: Target, blow: Blow) -> None:
    """Lay a teen sideways, and see to all that follows."""
    name, seat = s.at(spot).name, spot.seat
    s.put(spot, s.at(spot)._replace(revealed=True, alive=False, until=None))
    if _wears_vest(s, spot):
        rule = "vest.piercing" if blow.piercing else "ruling.vest_stops"
        s.tell(Event("vest_failed", rule, spot, name=name))
        if blow.piercing or s.rulings.vest_covers == "character":
            s.vest = None
    s.tell(Event("died", blow.rule, spot, name=name))
    if seat in s.out:
        s.tell(Event("out", "death.out", s.players[seat]))
        leave(s, seat, "death.out")
    if TEENS.get(name) == "paralyse":
        s.push(MustParalyse(seat, name))


def leave(s: State, seat: int, rule: str) -> None:
    """A player who is out gives up their hand and their tokens."""
    hands.discard(s, seat, s.hands[seat], rule)
    s.lanterns[seat] = None
    if s.vest and s.vest.seat == seat:
        s.vest = None


def revive(s: State, spot: Target, rule: str, until: int | None = None) -> None:
    """Bring a teen back, face up. A player who was out starts again with a new hand."""
    was_out = spot.seat in s.out
    s.put(spot, s.at(spot)._replace(alive=True, until=until))
    s.tell(Event("revived", rule, spot, name=s.at(spot).name, count=until))
    if was_out:
        s.tell(Event("back", "revive.returns", s.players[spot.seat]))
        hands.draw(s, spot.seat, CARDS_ON_RETURN, "revive.returns")
        if s.lone_since is not None:
            check_survivors(s)  # now, since the same card may go on to kill the last survivor


@dataclass(frozen=True, slots=True)
class Expire(Step):
    """A temporary revival runs out. Nothing can prevent it."""

    spot: Target

    def run(self, s: State) -> None:
        die(s, self.spot, Blow("revive.temporary", OTHER))
