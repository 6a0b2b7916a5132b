"""The teens' abilities that are used on a turn, and extortion (p. 26).

The two that have to do with dying are in `death`.
"""

from ggt.rules import bluffs, hands, plays, terror
from ggt.rules.box import Ability
from ggt.rules.hooks import Targets, moves_naming
from ggt.rules.moves import PASS, Menu, Move
from ggt.rules.state import Pending, State, Step, step
from ggt.rules.terms import Decision, EventKind, Verb


def offer_claims(s: State, seat: int, menu: Menu) -> None:
    """List the teens whose ability a seat may use, honestly or not, as its action."""
    claim, extorters = Verb.CLAIM, s.box.extorters
    for teen in s.box.turn_teens:
        if rule := bluffs.forbidden_by(s, seat, teen):
            if menu.explains:
                menu.forbid(rule, claim, word=teen)
        elif teen in extorters:
            for move in moves_naming(claim, teen, "player", s.players):
                menu.add(move, unless=extortion_forbidden_by(s, seat, move.targets[0].seat))
        elif side := s.box.cast[teen].side:
            plays.offer_ability(s, seat, claim, teen, side, menu)
        else:
            menu.moves += moves_naming(claim, teen)


def claim_as_action(s: State, seat: int, move: Move) -> None:
    """Use a teen's ability as an action."""
    assert move.word
    whom = move.targets[0] if len(move.targets) == 1 else None
    bluffs.claim(s, seat, move.word, TeenAbility(seat, move.word, move.targets), whom=whom)


@step
class TeenAbility(Step):
    """A claim has stood, and the ability happens."""

    seat: int
    teen: str
    targets: Targets

    def run(self, s: State) -> None:
        ability = s.box.teens[self.teen]
        if ability == Ability.DRAW:
            hands.draw(s, self.seat, 1, "teen.draw")
        elif ability == Ability.SIFT:
            hands.draw_and_return(s, self.seat, 2, 2, "teen.sift")
        elif side := s.box.cast[self.teen].side:
            s.push(plays.ability(side, self.seat, self.targets))
        else:
            (whom,) = self.targets
            # A challenge may have changed things since the claim was made.
            if rule := extortion_forbidden_by(s, self.seat, whom.seat):
                s.tell(EventKind.ABILITY_LAPSED, rule, whom=whom, name=self.teen)
            else:
                s.push(Extortion(self.seat, whom.seat, 1, "teen.extort"))

    def pending(self, s: State) -> Pending:
        rule, whom = s.box.rules[self.teen], self.targets[0] if len(self.targets) == 1 else None
        return Pending(Decision.TEEN_ABILITY, rule, s.players[self.seat], whom, self.teen)


def extortion_forbidden_by(s: State, thief: int, victim: int) -> str | None:
    """The rule that keeps one seat from extorting another."""
    if victim == thief:
        return "teen.extort"
    if victim in s.out:
        return "death.out"
    if terror.shields(s, victim):
        return "terror.no_extortion"
    return None if s.hands[victim] else "hand.empty"


def _resisters(s: State, seat: int, revealed: bool) -> list[str]:
    """The seat's living teens who ignore extortion, of those face up or of those face down."""
    living = (character for character in s.characters[seat] if character.alive)
    return [
        character.name
        for character in living
        if character.name in s.box.resisters and character.revealed == revealed
    ]


@step
class Extortion(Step):
    """The victim of an extortion may claim a teen who ignores it, and must if it is true."""

    thief: int
    victim: int
    count: int
    rule: str
    #: The cards that are taken even from someone who is immune.
    at_least: int = 0

    def asks(self, s: State) -> int | None:
        if _resisters(s, self.victim, revealed=True):
            return None
        claimable = any(
            bluffs.forbidden_by(s, self.victim, teen) is None for teen in s.box.resisters
        )
        return self.victim if claimable else None

    def offer(self, s: State, menu: Menu) -> None:
        real = _resisters(s, self.victim, revealed=False)
        menu.add(PASS, unless="teen.resist" if real else None)
        for teen in s.box.resisters:
            rule = "teen.resist" if real and teen not in real else None
            rule = bluffs.forbidden_by(s, self.victim, teen) or rule
            menu.add(Move(Verb.CLAIM, word=teen), unless=rule)

    def apply(self, s: State, move: Move) -> None:
        if move.word:
            bluffs.claim(s, self.victim, move.word, Steal(self, move.word), (Steal(self, None),))
        else:
            s.push(Steal(self, None))

    def run(self, s: State) -> None:
        s.push(Steal(self, None))

    def pending(self, s: State) -> Pending:
        who, whom = s.players[self.thief], s.players[self.victim]
        return Pending(Decision.EXTORTION, "teen.resist", who, whom)


@step
class Steal(Step):
    """The cards of an extortion change hands, unseen until they arrive."""

    extortion: Extortion
    claimed: str | None

    def run(self, s: State) -> None:
        thief, victim, count = self.extortion.thief, self.extortion.victim, self.extortion.count
        if thief in s.out:
            return
        if rule := extortion_forbidden_by(s, thief, victim):
            s.tell(EventKind.NOTHING_TAKEN, rule, s.players[thief], s.players[victim])
            return
        real = _resisters(s, victim, revealed=True) + _resisters(s, victim, revealed=False)
        if resister := self.claimed or next(iter(real), None):
            count = self.extortion.at_least
            kind = EventKind.RESISTED_PARTLY if count else EventKind.RESISTED
            s.tell(kind, "teen.resist", s.players[victim], name=resister)
        if count := min(count, len(s.hands[victim])):
            cards = tuple(hands.take_blind(s, victim) for _ in range(count))
            hands.hand_over(s, victim, thief, cards, self.extortion.rule)

    def pending(self, s: State) -> Pending:
        extortion = self.extortion
        who, whom = s.players[extortion.thief], s.players[extortion.victim]
        return Pending(Decision.STEAL, extortion.rule, who, whom)
