"""Claims, bluffs and challenges (pp. 23-24, 28)."""

from collections.abc import Iterable

from ggt.rules import plays
from ggt.rules.hooks import Use
from ggt.rules.moves import Menu, Move, Target
from ggt.rules.plays import Window
from ggt.rules.state import Pending, State, Step, step
from ggt.rules.terms import Decision, Effect, EventKind, Verb


def forbidden_by(s: State, seat: int, teen: str) -> str | None:
    """The rule that keeps a seat from claiming to be this teen. It rests on public facts."""
    if spot := s.face_up.get(teen):
        if spot.seat != seat:
            return "bluff.revealed"
        return None if s.at(spot).alive else "death.no_ability"
    if seat not in s.hiding:
        return "bluff.needs_hidden_card"
    if teen not in s.roster and s.rulings.roster == "public":
        return "ruling.roster"
    return None


def claim(
    s: State,
    seat: int,
    teen: str,
    then: Step,
    otherwise: tuple[Step, ...] = (),
    whom: Target | None = None,
) -> None:
    """Announce a teen's ability. `then` follows if the claim stands, `otherwise` if it falls."""
    if teen in s.face_up:
        s.tell(EventKind.USED, s.box.rules[teen], s.players[seat], whom, name=teen)
        s.push(then)
        return
    s.claims[seat] = (*[old for old in s.claims[seat] if old != teen], teen)
    s.tell(EventKind.CLAIMED, "bluff.claim", s.players[seat], whom, name=teen)
    s.push(Challenge(Verdict(seat, teen, then, otherwise), waiting=s.seats_from(seat + 1)))


@step
class Verdict(Step):
    """A challenged claim stands or falls."""

    seat: int
    teen: str
    then: Step
    otherwise: tuple[Step, ...]

    def _stands(self, s: State) -> bool:
        rule = forbidden_by(s, self.seat, self.teen)
        if self.seat in s.out or rule == "death.no_ability":
            return False
        believable = rule is None
        if s.rulings.challenge == "unless_shown":
            return believable and self.teen in s.face_up
        return believable or s.rulings.challenge == "never"

    def run(self, s: State) -> None:
        stands = self._stands(s)
        kind = EventKind.CLAIM_STOOD if stands else EventKind.CLAIM_FELL
        s.tell(kind, "ruling.challenge", s.players[self.seat], name=self.teen)
        s.push(*((self.then,) if stands else self.otherwise))

    def held(self) -> Iterable[Step]:
        return (self.then,)

    def pending(self, s: State) -> Pending:
        who, then = s.players[self.seat], self.then.pending(s)
        return Pending(Decision.VERDICT, "ruling.challenge", who, name=self.teen, then=then)


@step
class Challenge(Window):
    """The others may answer a claim with Acusação or Ameaça. Only the first to do so counts."""

    verdict: Verdict

    answers = (Effect.ACCUSE, Effect.THREATEN)

    def might_answer(self, s: State, seat: int) -> bool:
        return seat != self.verdict.seat and Window.might_answer(self, s, seat)

    def offer_card(self, s: State, seat: int, move: Move, menu: Menu) -> None:
        targets = (s.players[self.verdict.seat],)
        aimed = Move(Verb.PLAY, move.card, move.end, targets=targets)
        menu.add(aimed, unless=plays.aim_forbidden_by(s, Use(move.side, seat, seat), targets))

    def answer(self, s: State, seat: int, move: Move) -> None:
        s.push(self.verdict)
        plays.play(s, seat, move, "bluff.challenge", claimed=self.verdict.teen)

    def run(self, s: State) -> None:
        verdict = self.verdict
        # Unchallenged, it still has to outlive any Quick play that came in between.
        s.push(verdict if forbidden_by(s, verdict.seat, verdict.teen) else verdict.then)

    def held(self) -> Iterable[Step]:
        return self.verdict.held()

    def pending(self, s: State) -> Pending:
        return self.verdict.pending(s)._replace(kind=Decision.CHALLENGE, rule="bluff.window")
