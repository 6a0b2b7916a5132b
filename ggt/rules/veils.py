"""The secrets that waiting steps hold: taken out for a view, and put back for a resample."""

from dataclasses import replace
from typing import Protocol, TypeVar, cast

from ggt.rules.bluffs import Challenge, Verdict
from ggt.rules.by_hand import Applying
from ggt.rules.cards import BLANK, MESA_TIMINGS
from ggt.rules.death import Hit, Rescue, Sacrifice
from ggt.rules.hooks import Use
from ggt.rules.mesa import Converted
from ggt.rules.monsters import Rummage
from ggt.rules.moves import Target
from ggt.rules.negotiation import Answer
from ggt.rules.plays import Aim, OneByOne, Resolve
from ggt.rules.state import State, Step

S = TypeVar("S", bound=Step)

#: The steps that hold a secret, or another step that may.
SECRETIVE = frozenset(
    {Hit, Rescue, Sacrifice, Challenge, Verdict, Answer, Rummage}
    | {Resolve, Aim, Applying, OneByOne, Converted}
)


class Secrets(Protocol):
    """What to put in the place of each kind of secret."""

    def spot(self, teen: str) -> Target:
        """Where the face-down teen is whom a Death card has named."""

    def owner(self) -> int:
        """Who placed the card that is acting."""

    def offer(self, step: Answer) -> Answer:
        """The swap, with the card that is offered."""

    def search(self, step: Rummage) -> Rummage:
        """Florentino's search, with what he has found."""


def recast(s: State, step: S, secrets: Secrets) -> S:
    """The step with other secrets."""
    return cast(S, _recast(s, step, secrets)) if type(step) in SECRETIVE else step


def _recast(s: State, step: Step, by: Secrets) -> Step:
    match step:
        case Challenge(verdict) if type(verdict.then) in SECRETIVE:
            return Challenge(recast(s, verdict, by), waiting=step.waiting)
        case Verdict(seat, teen, then, otherwise) if type(then) in SECRETIVE:
            others = tuple(recast(s, it, by) for it in otherwise)
            return Verdict(seat, teen, recast(s, then, by), others)
        case Rescue(hit):
            return Rescue(recast(s, hit, by), waiting=step.waiting)
        case Hit(spot, _, named, saved) if named or saved:
            spot = by.spot(named) if named and named not in s.face_up else spot
            return replace(step, spot=spot, saved=tuple(recast(s, it, by) for it in saved))
        case Sacrifice(seat, teen, hit, rest):
            return Sacrifice(seat, teen, recast(s, hit, by), recast(s, rest, by))
        case Answer():
            return by.offer(step)
        case Rummage():
            return by.search(step)
        case Resolve(uses) if uses[0].owner is not None:
            return replace(step, uses=tuple(_owned(use, by) for use in uses))
        case Aim(use) if use.owner is not None and use.side.target != "self":  # or the aim tells
            return replace(step, use=_owned(use, by))
        case Applying(use):
            return replace(step, use=_owned(use, by))
        case OneByOne(parts):
            return OneByOne(tuple((targets, recast(s, it, by)) for targets, it in parts))
        case Converted(seat, face) if face.owner is not None:
            return Converted(seat, face._replace(owner=by.owner()))
    return step


def _owned(use: Use, by: Secrets) -> Use:
    from_mesa = use.owner is not None and use.side.timing in MESA_TIMINGS
    return use._replace(owner=by.owner()) if from_mesa else use


class Veil:
    """Stands in for each secret that a seat does not share."""

    __slots__ = ("seat",)

    def __init__(self, seat: int | None) -> None:
        self.seat = seat

    def spot(self, teen: str) -> Target:
        """Nowhere."""
        return Target(-1, "")

    def owner(self) -> int:
        """Nobody."""
        return -1

    def offer(self, step: Answer) -> Answer:
        """Only the proposer knows the card."""
        return step if self.seat in (None, step.proposer) else replace(step, card=BLANK)

    def search(self, step: Rummage) -> Rummage:
        """The others see only how many cards were taken."""
        if self.seat in (None, step.seat, step.victim):
            return step
        return replace(step, found=False, taken=(BLANK,) * len(step.taken))


def veiled(s: State, seat: int | None) -> tuple[Step, ...]:
    """The stack as a seat knows it."""
    stack = s.stack
    for step in stack:
        if type(step) in SECRETIVE:
            veil = Veil(seat)
            return tuple([_recast(s, it, veil) if type(it) in SECRETIVE else it for it in stack])
    return tuple(stack)
