"""Claims, bluffs and challenges (pp. 23-24, 28)."""

from dataclasses import dataclass

from ggt.rules import plays
from ggt.rules.cast import TEENS
from ggt.rules.events import Event
from ggt.rules.hooks import Use
from ggt.rules.moves import Menu, Move, Target
from ggt.rules.reactions import Window
from ggt.rules.state import Pending, State, Step


def bar(s: State, seat: int, teen: str) -> str | None:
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
        s.tell(Event("used", f"teen.{TEENS[teen]}", s.players[seat], whom, name=teen))
        s.push(then)
        return
    s.claims[seat] = (*(old for old in s.claims[seat] if old != teen), teen)
    s.tell(Event("claimed", "bluff.claim", s.players[seat], whom, name=teen))
    s.push(Challenge(Verdict(seat, teen, then, otherwise), waiting=s.seats_from(seat + 1)))


@dataclass(frozen=True, slots=True)
class Verdict(Step):
    """A challenged claim stands or falls."""

    seat: int
    teen: str
    then: Step
    otherwise: tuple[Step, ...]

    def _stands(self, s: State) -> bool:
        rule = bar(s, self.seat, self.teen)
        if self.seat in s.out or rule == "death.no_ability":
            return False
        believable = rule is None
        if s.rulings.challenge == "unless_shown":
            return believable and self.teen in s.face_up
        return believable or s.rulings.challenge == "never"

    def run(self, s: State) -> None:
        stands = self._stands(s)
        kind = "claim_stood" if stands else "claim_fell"
        s.tell(Event(kind, "ruling.challenge", s.players[self.seat], name=self.teen))
        s.push(*((self.then,) if stands else self.otherwise))

    def pending(self, s: State) -> Pending:
        who, then = s.players[self.seat], self.then.pending(s)
        return Pending("verdict", "ruling.challenge", who, name=self.teen, then=then)


@dataclass(frozen=True, slots=True)
class Challenge(Window):
    """The others may answer a claim with Acusação or Ameaça. Only the first to do so counts."""

    verdict: Verdict

    answers = ("accuse", "threaten")

    def might_answer(self, s: State, seat: int) -> bool:
        return seat != self.verdict.seat and Window.might_answer(self, s, seat)

    def offer_card(self, s: State, seat: int, move: Move, menu: Menu) -> None:
        assert move.card
        targets = (s.players[self.verdict.seat],)
        use = Use(move.card.sides[move.end or 0], seat, seat)
        aimed = Move("play", move.card, move.end, None, targets)
        menu.add(aimed, unless=plays.bar_targets(s, use, targets))

    def answer(self, s: State, seat: int, move: Move) -> None:
        s.push(self.verdict)
        plays.play(s, seat, move, "bluff.challenge", claimed=self.verdict.teen)

    def run(self, s: State) -> None:
        verdict = self.verdict
        # Unchallenged, it still has to outlive any Quick play that came in between.
        s.push(verdict if bar(s, verdict.seat, verdict.teen) else verdict.then)

    def pending(self, s: State) -> Pending:
        return self.verdict.pending(s)._replace(kind="challenge", rule="bluff.window")
