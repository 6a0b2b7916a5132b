"""Terror: the revealed monster's time of safety (p. 27)."""

from ggt.rules.events import Event
from ggt.rules.state import State, Terror

HOURGLASSES = 2


def start(s: State, monster: int) -> None:
    """Mark the prey of a monster that has just been revealed."""
    reading = s.rulings.double_terror
    if reading == "first_only" and len(s.unmasked) + len(s.captured) > 1:
        s.tell(Event("no_terror", "ruling.double_terror", s.players[monster]))
        return
    prey = s.investigator if s.last_placer is None else s.last_placer
    others = () if reading == "shared" else s.terrors
    s.terrors = (*others, Terror(monster, prey, HOURGLASSES))
    s.tell(Event("terror", "terror.start", s.players[monster], s.players[prey], count=HOURGLASSES))


def shields(s: State, seat: int) -> bool:
    """Whether Terror protects that seat from capture, paralysis, extortion and Troca."""
    if not s.terrors or seat not in s.unmasked:
        return False
    return s.rulings.double_terror == "shared" or any(t.monster == seat for t in s.terrors)


def tick(s: State, seat: int, rule: str) -> None:
    """Take an hourglass from every Terror that has this seat as its prey."""
    if not s.terrors:
        return
    running = []
    for monster, prey, hourglasses in s.terrors:
        left = hourglasses - (prey == seat)
        if prey == seat:
            kind = "terror_ticked" if left else "terror_ended"
            s.tell(Event(kind, rule, s.players[monster], s.players[prey], count=left))
        if left:
            running.append(Terror(monster, prey, left))
    s.terrors = tuple(running)
