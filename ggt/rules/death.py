"""Dying, the ways out of it, and coming back (pp. 20, 22, 25-26)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ggt.rules import bluffs, hands
from ggt.rules.box import Ability
from ggt.rules.cards import Side
from ggt.rules.endings import check_survivors
from ggt.rules.hooks import immunity
from ggt.rules.moves import PASS, Menu, Move, Target
from ggt.rules.paralysis import MustParalyse
from ggt.rules.plays import Aim, OneByOne, Window, ability
from ggt.rules.reveal import flip
from ggt.rules.state import Pending, State, Step, step
from ggt.rules.terms import Decision, Effect, EventKind, Verb

#: The hand of a player who was out and comes back.
CARDS_ON_RETURN = 3

#: The ways to die: by a Death card, by anything else that kills, or without being killed.
DEATH_CARD, KILL, OTHER = "death_card", "kill", "other"
#: Which of them the vest stops, by reading.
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


def _mortal(s: State, spot: Target) -> bool:
    """Whether, for all the table knows, this character could die."""
    character = s.at(spot)
    return character.alive and not (character.monster and character.revealed)


def _mortal_spots(s: State, seat: int) -> list[Target]:
    return [spot for spot in s.spots(seat) if _mortal(s, spot)]


def forbidden_by(s: State, target: Target) -> str | None:
    """The rule that keeps a kill from this player or character."""
    if target.slot is None:
        return None if _mortal_spots(s, target.seat) else "monster.immortal"
    if not s.at(target).alive:
        return "death.already_dead"
    return None if _mortal(s, target) else "monster.immortal"


def kill_all(s: State, seat: int, blow: Blow) -> None:
    """Threaten every teen of a seat. Which of its cards are teens may be a secret."""
    spots = _mortal_spots(s, seat)
    hits = (Hit(spot, blow, teens_only=len(spots) > 1) for spot in spots)
    s.push(OneByOne(tuple(((hit.spot,), hit) for hit in hits)))


@step
class ChooseVictim(Step):
    """A kill is aimed at a player, who picks one of their teens."""

    seat: int
    blow: Blow

    def asks(self, s: State) -> int | None:
        return self.seat if len(_mortal_spots(s, self.seat)) > 1 else None

    def offer(self, s: State, menu: Menu) -> None:
        for spot in s.spots(self.seat):
            character = s.at(spot)
            rule = "monster.hit" if character.monster else None
            menu.add(Move(Verb.LOSE, word=character.name, targets=(spot,)), unless=rule)

    def apply(self, s: State, move: Move) -> None:
        s.push(Hit(move.targets[0], self.blow))

    def run(self, s: State) -> None:
        s.push(*(Hit(spot, self.blow) for spot in _mortal_spots(s, self.seat)))

    def pending(self, s: State) -> Pending:
        return Pending(Decision.VICTIM, "death.victim_picks", s.players[self.seat])


def _wears_vest(s: State, spot: Target) -> bool:
    if s.vest is None:
        return False
    return s.vest.seat == spot.seat if s.rulings.vest_covers == "player" else s.vest == spot


@step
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
            s.tell(EventKind.LAPSED, rule, whom=s.players[seat], name=side.spelled)
            return True
        stopped = self.blow.kind in VEST_STOPS[s.rulings.vest_stops] and not self.blow.piercing
        if stopped and _wears_vest(s, self.spot):
            s.tell(EventKind.VEST_SAVED, "vest.blocks", s.vest, name=self.public_name(s))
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
            s.tell(EventKind.NO_TEEN, "monster.hit", self.spot)
            return
        if not _mortal(s, self.spot) or self.absorbed(s):
            return
        if character.monster:
            flip(s, self.spot, "monster.hit")
            return
        name = self.public_name(s)
        s.tell(EventKind.THREATENED, self.blow.rule, self.public_spot(s), name=name)
        s.push(Rescue(self, waiting=s.seats_from(s.investigator)))


def spoken_for(s: State, hit: Hit) -> tuple[list[Hit], list[tuple[int, str | None]]]:
    """The hits on characters who cannot be offered, and the teens that seats have offered.

    A character cannot be offered while it is under threat, or once it was saved in this chain.
    """
    hits = [hit, *hit.saved]
    offered: list[tuple[int, str | None]] = []
    for waiting in s.stack:
        if type(waiting) not in _DEADLY:
            continue
        for held in waiting.held():
            if isinstance(held, Hit):
                hits.append(held)
            elif isinstance(held, Aim):
                hits += [Hit(spot, hit.blow) for spot in _doomed(s, held)]
            elif isinstance(held, Sacrifice):
                offered.append((held.seat, held.teen))
            if isinstance(held, (Rescue, Sacrifice)):
                hits += [held.hit, *held.hit.saved]
    return hits, offered + [(hit.spot.seat, hit.offered_as) for hit in hits]


def _doomed(s: State, kill: Aim) -> Iterator[Target]:
    """The characters that a waiting kill will hit, whatever their players choose."""
    if kill.use.side.effect != Effect.KILL:
        return
    for (target,) in filter(None, kill.legal(s)):
        spots = _mortal_spots(s, target.seat)
        if len(spots) <= kill.use.side.amount:
            yield from spots


@step
class Rescue(Window):
    """Anyone may claim a teen who dies in the threatened character's place."""

    hit: Hit

    def _forbidden_by(self, s: State, seat: int, teen: str) -> str | None:
        if rule := bluffs.forbidden_by(s, seat, teen):
            return rule
        hits, offered = spoken_for(s, self.hit)
        if (seat, teen) in offered or teen in [hit.public_name(s) for hit in hits]:
            return "teen.sacrifice_scope"
        return None

    def might_answer(self, s: State, seat: int) -> bool:
        return any(self._forbidden_by(s, seat, teen) is None for teen in s.box.sacrificers)

    def offer_answers(self, s: State, seat: int, menu: Menu) -> None:
        for teen in s.box.sacrificers:
            menu.add(Move(Verb.CLAIM, word=teen), unless=self._forbidden_by(s, seat, teen))

    def answer(self, s: State, seat: int, move: Move) -> None:
        assert move.word
        rest = self.after(seat)
        bluffs.claim(s, seat, move.word, Sacrifice(seat, move.word, self.hit, rest), (rest,))

    def run(self, s: State) -> None:
        # A reaction may have killed the character already, or brought a defence.
        if s.at(self.hit.spot).alive and not self.hit.absorbed(s):
            die(s, self.hit.spot, self.hit.blow)

    def pending(self, s: State) -> Pending:
        who, name = self.hit.public_spot(s), self.hit.public_name(s)
        return Pending(Decision.RESCUE, "teen.sacrifice", who, name=name)


@step
class Sacrifice(Step):
    """A rescuer pays: with the teen claimed or, after a bluff, with a face-down one."""

    seat: int
    teen: str
    hit: Hit
    #: The rest of the window, in case the rescuer has nobody to give.
    otherwise: Step

    def payments(self, s: State) -> list[Target]:
        """The characters that the rescuer may give."""
        taken = {hit.spot for hit in spoken_for(s, self.hit)[0]}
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
        payments = self.payments(s)
        for spot in s.spots(self.seat):
            rule = None if spot in payments else "teen.sacrifice_bluff"
            menu.add(Move(Verb.LOSE, word=s.at(spot).name, targets=(spot,)), unless=rule)
        menu.add(PASS, unless="teen.sacrifice_bluff" if payments else None)

    def apply(self, s: State, move: Move) -> None:
        self._pay(s, move.targets)

    def run(self, s: State) -> None:
        if s.at(self.hit.spot).alive:
            self._pay(s, self.payments(s))

    def _pay(self, s: State, payments: Sequence[Target]) -> None:
        if not payments:
            s.tell(EventKind.UNPAID, "teen.sacrifice_bluff", s.players[self.seat], name=self.teen)
            s.push(self.otherwise)
            return
        hit = self.hit
        whom, name = hit.public_spot(s), hit.public_name(s)
        s.tell(EventKind.SACRIFICED, "teen.sacrifice", payments[0], whom, name=name)
        blow = Blow("teen.sacrifice", OTHER)
        s.push(Hit(payments[0], blow, saved=(*hit.saved, hit), offered_as=self.teen))

    def pending(self, s: State) -> Pending:
        who, then = s.players[self.seat], self.otherwise.pending(s)
        return Pending(Decision.SACRIFICE, "teen.sacrifice_bluff", who, name=self.teen, then=then)


#: The steps that may have to do with a death.
_DEADLY = {Hit, Rescue, Sacrifice, Aim, OneByOne, bluffs.Challenge, bluffs.Verdict}


def threatened_seat(s: State) -> int:
    """Whose character the rescue that is being asked about would save. This may be a secret."""
    rescue = s.stack[-1]
    assert isinstance(rescue, Rescue)
    return rescue.hit.spot.seat


def pays_as_claimed(s: State, seat: int, teen: str) -> bool:
    """Whether, in the rescue that is being asked about, the teen claimed would be who dies."""
    rescue = s.stack[-1]
    assert isinstance(rescue, Rescue)
    payments = Sacrifice(seat, teen, rescue.hit, rescue).payments(s)
    return any(s.at(spot).name == teen for spot in payments)


def die(s: State, spot: Target, blow: Blow) -> None:
    """Lay a teen sideways, and see to all that follows."""
    name, seat = s.at(spot).name, spot.seat
    s.put(spot, s.at(spot)._replace(revealed=True, alive=False, until=None))
    if _wears_vest(s, spot):
        rule = "vest.piercing" if blow.piercing else "ruling.vest_stops"
        s.tell(EventKind.VEST_FAILED, rule, spot, name=name)
        if blow.piercing or s.rulings.vest_covers == "character":
            s.vest = None
    s.tell(EventKind.DIED, blow.rule, spot, name=name)
    if seat in s.out:
        s.tell(EventKind.OUT, "death.out", s.players[seat])
        leave(s, seat, "death.out")
    if s.box.teens.get(name) == Ability.PARALYSE:
        s.push(MustParalyse(seat, name))
    elif s.box.teens.get(name) == Ability.ON_DEATH and (side := s.box.cast[name].side):
        s.tell(EventKind.USED, s.box.rules[name], s.players[seat], name=name)
        s.push(ability(side, seat))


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
    s.tell(EventKind.REVIVED, rule, spot, name=s.at(spot).name, count=until)
    if was_out:
        s.tell(EventKind.BACK, "revive.returns", s.players[spot.seat])
        hands.draw(s, spot.seat, CARDS_ON_RETURN, "revive.returns")
        if s.lone_since is not None:
            check_survivors(s)  # now, since the same card may go on to kill the last survivor


@step
class Expire(Step):
    """A temporary revival runs out. Nothing can prevent it."""

    spot: Target

    def run(self, s: State) -> None:
        die(s, self.spot, Blow("revive.temporary", OTHER))
