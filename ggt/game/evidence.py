"""Facts about face-down characters, and the moments at which the rules give one away.

Each function of `EVIDENCE` looks at a step that has just happened, and reads only what all saw.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from enum import auto
from typing import Any, NamedTuple

from ggt.rules import death
from ggt.rules.box import BLANK_MONSTER
from ggt.rules.hooks import immunity
from ggt.rules.moves import Move, Target
from ggt.rules.plays import Aim
from ggt.rules.state import Event, State
from ggt.rules.teens import Extortion, Steal
from ggt.rules.terms import EventKind, Verb, Word
from ggt.rules.turn import Turn

Events = Sequence[Event]


class Says(Word):
    """What a fact says of a player's two cards or, given a slot, of one."""

    #: The teen is there.
    HOLDS = auto()
    #: None of the teens is there.
    LACKS = auto()
    #: No monster is there.
    TEEN = auto()
    #: It is a monster, or else one of the teens.
    MONSTER = auto()
    #: The first teen is there, or else none of the others.
    HOLDS_OR_LACKS = auto()
    #: Of no player: the teen is in the match, or is not.
    PRESENT = auto()
    ABSENT = auto()


class Fact(NamedTuple):
    """Something certain about face-down characters, and the rule that made it public."""

    says: Says
    rule: str
    who: Target | None = None
    teens: tuple[str, ...] = ()
    round: int = 0

    def allows(self, pair: tuple[str, ...]) -> bool:
        """Whether its player could have these characters. Any monster is `BLANK_MONSTER`."""
        assert self.who
        there = pair if self.who.slot is None else (pair[self.who.slot],)
        if self.says == Says.TEEN:
            return BLANK_MONSTER not in there
        if self.says == Says.MONSTER:
            return any(name in there for name in (BLANK_MONSTER, *self.teens))
        lacks = not any(name in there for name in self.teens)
        if self.says == Says.LACKS:
            return lacks
        return self.teens[0] in there or (lacks and self.says == Says.HOLDS_OR_LACKS)


def _hit(s: State, hit: death.Hit, _move: Move | None, events: Events) -> Iterator[Fact]:
    """A blow finds a teen, passes a monster over, or is stopped where the table can see."""
    if not events or s.at(hit.spot).revealed:
        return
    event = events[0]
    if event.kind == EventKind.NO_TEEN:
        yield Fact(Says.MONSTER, event.rule, hit.spot)
    elif not hit.named:
        if event.kind == EventKind.THREATENED or (
            hit.teens_only and event.kind == EventKind.VEST_SAVED
        ):
            yield Fact(Says.TEEN, "monster.hit", hit.spot)
    elif event.kind == EventKind.THREATENED:
        yield Fact(Says.PRESENT, "death.named", None, (hit.named,))
        yield from _unshielded(s, hit, hit.named)
    elif event.kind == EventKind.VEST_SAVED and s.rulings.vest_covers == "character":
        yield Fact(Says.HOLDS, event.rule, hit.spot, (hit.named,))
    elif event.kind in (EventKind.VEST_SAVED, EventKind.LAPSED):
        yield Fact(Says.HOLDS, event.rule, s.players[hit.spot.seat], (hit.named,))


def _unshielded(s: State, hit: death.Hit, teen: str) -> Iterator[Fact]:
    """A Death card has reached its teen, who is therefore nowhere that it would have failed."""
    for seat in sorted(s.captured):
        yield Fact(Says.LACKS, "double.captured", s.players[seat], (teen,))
    for seat in sorted({*s.unmasked, *([s.vest.seat] if s.vest else [])}):
        for spot in s.face_down(seat):
            if replace(hit, spot=spot).absorbed(trial := s.copy()):
                yield Fact(Says.LACKS, trial.events[0].rule, spot, (teen,))


def _rescue(s: State, rescue: death.Rescue, move: Move | None, events: Events) -> Iterator[Fact]:
    """A defence that came during the window stops the blow after all."""
    if move is None:
        yield from _hit(s, rescue.hit, move, events)


def _missed(s: State, aim: Aim, _move: Move | None, events: Events) -> Iterator[Fact]:
    """A Death card does nothing to the teen that it names, and the table hears why."""
    side = aim.use.side
    if not (events and (teen := side.named_teen)) or teen in s.face_up:
        return
    rule = events[0].rule
    if rule == "death.named":
        yield Fact(Says.ABSENT, rule, None, (teen,))
        return
    immune = [seat for seat in s.unmasked if immunity(s, seat, side) == rule]
    seats = immune or sorted(s.captured)
    yield Fact(Says.PRESENT, "death.named", None, (teen,))
    if len(seats) == 1:
        yield Fact(Says.HOLDS, rule, s.players[seats[0]], (teen,))


def _victim(s: State, _step: object, move: Move | None, _events: Events) -> Iterator[Fact]:
    """A player cannot give up a monster. Without the vest, the blow itself shows as much."""
    if move and move.targets[0] == s.vest and s.rulings.vest_covers == "character":
        yield Fact(Says.TEEN, "monster.hit", s.vest)


def _paid(s: State, step: death.Sacrifice, _move: Move | None, events: Events) -> Iterator[Fact]:
    """A rescuer must give the teen claimed, or else a face-down teen who is not spoken for."""
    if not events or s.face_up.get(step.teen) in s.spots(step.seat):
        return
    paid = events[0].who if events[0].kind == EventKind.SACRIFICED else None
    hits = death.spoken_for(s, step.hit)[0]
    taken = {hit.public_spot(s) for hit in hits} - {paid}
    named = tuple(sorted({hit.named for hit in hits if hit.named and not hit.public_spot(s)}))
    for spot in s.face_down(step.seat):
        if spot == paid:
            yield Fact(Says.TEEN, "teen.sacrifice_bluff", spot)
            if named:
                yield Fact(Says.LACKS, "teen.sacrifice_scope", spot, named)
        elif spot not in taken and not paid:
            yield Fact(Says.MONSTER, "teen.sacrifice_bluff", spot, named)
        elif spot not in taken and step.teen not in named:
            yield Fact(Says.LACKS, "teen.sacrifice_bluff", spot, (step.teen,))


def _unseen_resisters(s: State) -> list[str]:
    return [teen for teen in s.box.resisters if teen not in s.face_up]


def _resisted(s: State, step: Extortion, move: Move | None, _events: Events) -> Iterator[Fact]:
    """Whoever has a teen who resists must name that one, and not another."""
    if not (move and move.word):
        return
    if others := [teen for teen in _unseen_resisters(s) if teen != move.word]:
        yield Fact(Says.HOLDS_OR_LACKS, "teen.resist", s.players[step.victim], (move.word, *others))


def _stolen(s: State, steal: Steal, _move: Move | None, events: Events) -> Iterator[Fact]:
    """With no claim standing, an extortion fails if and only if such a teen is there."""
    if steal.claimed or not events:
        return
    event, victim = events[0], s.players[steal.extortion.victim]
    if event.kind == EventKind.TOOK:
        yield Fact(Says.LACKS, "teen.resist", victim, tuple(_unseen_resisters(s)))
    elif event.name:
        yield Fact(Says.HOLDS, "teen.resist", victim, (event.name,))


def _captor(s: State, _step: object, move: Move | None, events: Events) -> Iterable[Fact]:
    """A monster does not try to capture the other."""
    tried = s.double and move and move.verb == Verb.CAPTURE
    return [Fact(Says.TEEN, "double.team", events[0].who)] if tried else ()


EVIDENCE: dict[type, Callable[[State, Any, Move | None, Events], Iterable[Fact]]] = {
    death.Hit: _hit,
    death.Rescue: _rescue,
    death.ChooseVictim: _victim,
    death.Sacrifice: _paid,
    Aim: _missed,
    Extortion: _resisted,
    Steal: _stolen,
    Turn: _captor,
}


def after_change(facts: tuple[Fact, ...], events: Events) -> tuple[Fact, ...]:
    """When a referee exchanges two characters, what is known of each card goes with it.

    What was known only of either player's pair no longer holds.
    """
    for event in events:
        if event.kind == EventKind.EXCHANGED and event.who and event.whom:
            now: dict[Target | None, Target] = {event.who: event.whom, event.whom: event.who}
            pairs = [spot._replace(slot=None) for spot in now.values()]
            kept = (fact for fact in facts if fact.who not in pairs)
            facts = tuple(fact._replace(who=now.get(fact.who, fact.who)) for fact in kept)
    return facts


def is_open(s: State, fact: Fact) -> bool:
    """Whether a fact still says more than the face-up cards and the roster do."""
    unseen = any(teen not in s.face_up for teen in fact.teens)
    if fact.who is None:
        return unseen and s.rulings.roster == "secret"
    if fact.who.slot is None:
        hidden = not all(character.revealed for character in s.characters[fact.who.seat])
    else:
        hidden = not s.at(fact.who).revealed
    return hidden and (unseen or fact.says in (Says.TEEN, Says.MONSTER))
