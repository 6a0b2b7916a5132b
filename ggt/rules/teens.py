"""The teens' abilities that are used on a turn, and extortion (p. 26).

The two that have to do with dying are in `death`.
"""

from dataclasses import dataclass
from functools import lru_cache

from ggt.rules import bluffs, hands, terror
from ggt.rules.cast import TEENS, teens_who
from ggt.rules.events import Event
from ggt.rules.moves import PASS, Menu, Move, Target
from ggt.rules.state import Pending, State, Step

ON_TURN = teens_who("draw", "extort", "sift")
RESISTERS = teens_who("resist")
_CLAIMS = {teen: Move("claim", word=teen) for teen in TEENS}
_NOT_ON_TURN = [(f"teen.{TEENS[teen]}", _CLAIMS[teen]) for teen in TEENS if teen not in ON_TURN]


def offer_claims(s: State, seat: int, menu: Menu) -> None:
    """List the teens whose ability a seat may use, honestly or not, as its action."""
    for teen in ON_TURN:
        rule = bluffs.bar(s, seat, teen)
        if rule or TEENS[teen] != "extort":
            menu.add(_CLAIMS[teen], unless=rule)
            continue
        for move in _extortions(teen, s.players):
            menu.add(move, unless=bar_extortion(s, seat, move.targets[0].seat))
    menu.bars += _NOT_ON_TURN


@lru_cache(maxsize=16)
def _extortions(teen: str, players: tuple[Target, ...]) -> tuple[Move, ...]:
    return tuple(Move("claim", word=teen, targets=(player,)) for player in players)


def claim(s: State, seat: int, move: Move) -> None:
    """Use a teen's ability as an action."""
    assert move.word
    whom = move.targets[0] if move.targets else None
    bluffs.claim(s, seat, move.word, TeenAbility(seat, move.word, whom), whom=whom)


@dataclass(frozen=True, slots=True)
class TeenAbility(Step):
    """A claim has stood, and the ability happens."""

    seat: int
    teen: str
    whom: Target | None

    def run(self, s: State) -> None:
        ability = TEENS[self.teen]
        if ability == "draw":
            hands.draw(s, self.seat, 1, "teen.draw")
        elif ability == "sift":
            hands.draw_and_return(s, self.seat, 2, 2, "teen.sift")
        elif self.whom:
            # A challenge may have changed things since the claim was made.
            if rule := bar_extortion(s, self.seat, self.whom.seat):
                s.tell(Event("ability_lapsed", rule, whom=self.whom, name=self.teen))
            else:
                s.push(Extortion(self.seat, self.whom.seat, 1, "teen.extort"))

    def pending(self, s: State) -> Pending:
        rule = f"teen.{TEENS[self.teen]}"
        return Pending("teen_ability", rule, s.players[self.seat], self.whom, self.teen)


def bar_extortion(s: State, thief: int, victim: int) -> str | None:
    """The rule that keeps one seat from extorting another."""
    if victim == thief:
        return "teen.extort"
    if victim in s.out:
        return "death.out"
    if terror.shields(s, victim):
        return "terror.no_extortion"
    return None if s.hands[victim] else "hand.empty"


def _resister(s: State, seat: int, revealed: bool) -> list[str]:
    """The seat's living teens who ignore extortion, of those face up or of those face down."""
    living = (character for character in s.characters[seat] if character.alive)
    return [it.name for it in living if it.name in RESISTERS and it.revealed == revealed]


@dataclass(frozen=True, slots=True)
class Extortion(Step):
    """The victim of an extortion may claim a teen who ignores it, and must if it is true."""

    thief: int
    victim: int
    count: int
    rule: str
    #: The cards that are taken even from someone who is immune.
    at_least: int = 0

    def asks(self, s: State) -> int | None:
        if _resister(s, self.victim, revealed=True):
            return None
        claimable = any(bluffs.bar(s, self.victim, teen) is None for teen in RESISTERS)
        return self.victim if claimable else None

    def offer(self, s: State, menu: Menu) -> None:
        real = _resister(s, self.victim, revealed=False)
        menu.add(PASS, unless="teen.resist" if real else None)
        for teen in RESISTERS:
            rule = "teen.resist" if real and teen not in real else None
            menu.add(_CLAIMS[teen], unless=bluffs.bar(s, self.victim, teen) or rule)

    def apply(self, s: State, move: Move) -> None:
        if move.word:
            bluffs.claim(s, self.victim, move.word, Steal(self, move.word), (Steal(self, None),))
        else:
            s.push(Steal(self, None))

    def run(self, s: State) -> None:
        s.push(Steal(self, None))

    def pending(self, s: State) -> Pending:
        return Pending("extortion", "teen.resist", s.players[self.thief], s.players[self.victim])


@dataclass(frozen=True, slots=True)
class Steal(Step):
    """The cards of an extortion change hands, unseen until they arrive."""

    extortion: Extortion
    claimed: str | None

    def run(self, s: State) -> None:
        thief, victim, count = self.extortion.thief, self.extortion.victim, self.extortion.count
        if thief in s.out:
            return
        if rule := bar_extortion(s, thief, victim):
            s.tell(Event("nothing_taken", rule, s.players[thief], s.players[victim]))
            return
        real = _resister(s, victim, revealed=True) + _resister(s, victim, revealed=False)
        if resister := self.claimed or next(iter(real), None):
            count = self.extortion.at_least
            kind = "resisted_partly" if count else "resisted"
            s.tell(Event(kind, "teen.resist", s.players[victim], name=resister))
        if count := min(count, len(s.hands[victim])):
            cards = tuple(hands.take_blind(s, victim) for _ in range(count))
            hands.hand_over(s, victim, thief, cards, self.extortion.rule)

    def pending(self, s: State) -> Pending:
        extortion = self.extortion
        who, whom = s.players[extortion.thief], s.players[extortion.victim]
        return Pending("steal", extortion.rule, who, whom)
