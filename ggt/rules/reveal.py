"""Turning characters face up, and what follows when one is a monster (pp. 23, 27, 29)."""

from ggt.rules import plays, terror
from ggt.rules.hands import SETTLE
from ggt.rules.hooks import ACTION, ON_REVEAL, TURN_START, Targets, monster_at, moves_naming
from ggt.rules.moves import PASS, Menu, Move, Target
from ggt.rules.setup import monster_count
from ggt.rules.state import Pending, State, Step, shuffled, step
from ggt.rules.terms import Decision, EventKind, Verb


def flip(s: State, spot: Target, rule: str) -> None:
    """Turn a face-down character over."""
    character = s.at(spot)
    s.put(spot, character._replace(revealed=True))
    kind = EventKind.UNMASKED if character.monster else EventKind.REVEALED
    s.tell(kind, rule, spot, name=character.name)
    if character.monster:
        terror.start(s, spot.seat)
        s.push(AddClues())
        if monster_at(s, spot.seat).timing in (ACTION, TURN_START, ON_REVEAL):
            s.push(MonsterAbility(spot.seat, optional=True))


def might_hide_monster(s: State, seat: int) -> bool:
    """Whether, for all the table knows, a face-down card of this seat could be a monster."""
    found = len(s.unmasked) + len(s.captured)
    return seat in s.hiding and seat not in s.unmasked and found < monster_count(s.double)


def offer_self_reveal(s: State, seat: int, menu: Menu) -> None:
    """List the monster's own reveal, for the readings that allow it."""
    for spot in s.face_down(seat):
        if s.at(spot).monster:
            menu.add(Move(Verb.REVEAL, word=s.at(spot).name, targets=(spot,)))


def reveal_self(s: State, move: Move) -> None:
    """The monster turns its own card over."""
    s.push(SETTLE)
    flip(s, move.targets[0], "ruling.self_reveal")


def offer_monster_ability(s: State, seat: int, menu: Menu) -> None:
    """List the ways of using a face-up monster's ability."""
    monster = monster_at(s, seat)
    if monster.side:
        plays.offer_ability(s, seat, Verb.USE, monster.name, monster.side, menu)
        return
    for move in moves_naming(Verb.USE, monster.name, monster.aim, s.players):
        out = move.targets and move.targets[0].seat in s.out
        menu.add(move, unless="death.out" if out else monster.forbidden_by(s, seat, move.targets))


def use_ability(s: State, seat: int, targets: Targets) -> None:
    """Use a face-up monster's ability."""
    monster = monster_at(s, seat)
    whom = targets[0] if len(targets) == 1 else None
    s.tell(EventKind.USED, monster.rule, s.players[seat], whom, name=monster.name)
    monster.act(s, seat, targets)


@step
class MonsterAbility(Step):
    """A monster acts for free: by choice on the reveal, or because it must."""

    seat: int
    optional: bool

    def _ways(self, s: State) -> list[Move]:
        menu = Menu()
        offer_monster_ability(s, self.seat, menu)
        return menu.moves

    def asks(self, s: State) -> int | None:
        return self.seat if len(self._ways(s)) + self.optional > 1 else None

    def offer(self, s: State, menu: Menu) -> None:
        menu.add(PASS, unless=None if self.optional else "monster.timing")
        offer_monster_ability(s, self.seat, menu)

    def apply(self, s: State, move: Move) -> None:
        if move.verb != Verb.PASS:
            use_ability(s, self.seat, move.targets)

    def run(self, s: State) -> None:
        for move in self._ways(s):
            use_ability(s, self.seat, move.targets)

    def pending(self, s: State) -> Pending:
        monster = monster_at(s, self.seat)
        rule = "monster.reveal" if self.optional else monster.rule
        return Pending(Decision.ABILITY, rule, s.players[self.seat], name=monster.name)


@step
class AddClues(Step):
    """The clues that were held back are shuffled into the pile."""

    def run(self, s: State) -> None:
        if clues := s.held_back:
            s.pile = shuffled(s, "pile", (*s.pile, *clues))
            s.held_back = ()
            s.tell(EventKind.CLUES_ADDED, "monster.reveal", count=len(clues), cards=clues)

    def pending(self, s: State) -> Pending | None:
        return Pending(Decision.CLUES, "monster.reveal") if s.held_back else None
