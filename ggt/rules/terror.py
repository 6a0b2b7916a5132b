"""Terror: the revealed monster's time of safety (p. 27)."""

from ggt.rules.state import State, Terror
from ggt.rules.terms import EventKind


def start(s: State, monster: int) -> None:
    """Mark the prey of a monster that has just been revealed."""
    reading = s.rulings.double_terror
    if not s.box.numbers.terror:
        s.tell(EventKind.NO_TERROR, "terror.start", s.players[monster])
        return
    if reading == "first_only" and len(s.unmasked) + len(s.captured) > 1:
        s.tell(EventKind.NO_TERROR, "ruling.double_terror", s.players[monster])
        return
    prey, hourglasses = prey_now(s), s.box.numbers.terror
    others = () if reading == "shared" else s.terrors
    s.terrors = (*others, Terror(monster, prey, hourglasses))
    s.tell(EventKind.TERROR, "terror.start", s.players[monster], s.players[prey], count=hourglasses)


def prey_now(s: State) -> int:
    """The seat that a Terror would mark if it began now."""
    return s.investigator if s.last_placer is None else s.last_placer


def shields(s: State, seat: int) -> bool:
    """Whether Terror protects that seat from capture, paralysis, extortion and Troca."""
    if not s.terrors or seat not in s.unmasked:
        return False
    return s.rulings.double_terror == "shared" or any(clock.monster == seat for clock in s.terrors)


def tick(s: State, seat: int, rule: str) -> None:
    """Take an hourglass from every Terror that has this seat as its prey."""
    if not s.terrors:
        return
    running = []
    for monster, prey, hourglasses in s.terrors:
        left = hourglasses - (prey == seat)
        if prey == seat:
            kind = EventKind.TERROR_TICKED if left else EventKind.TERROR_ENDED
            s.tell(kind, rule, s.players[monster], s.players[prey], count=left)
        if left:
            running.append(Terror(monster, prey, left))
    s.terrors = tuple(running)
