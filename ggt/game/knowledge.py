"""What each seat has learnt, as plain data of bounded size, and what it may know of the steps."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol, TypeVar, cast

from ggt.game.card_tracking import UNKNOWN_HAND, CardTracker, Claim, Held, PastMesa, Placed
from ggt.game.evidence import EVIDENCE, Fact, after_change, is_open
from ggt.rules.bluffs import Challenge, Verdict
from ggt.rules.box import Box
from ggt.rules.cards import MESA_TIMINGS, Card, Deck
from ggt.rules.death import Hit, Rescue, Sacrifice
from ggt.rules.effects import BLANK, Applying
from ggt.rules.hooks import Use
from ggt.rules.mesa import Converted
from ggt.rules.monsters import Rummage
from ggt.rules.moves import Move, Target
from ggt.rules.plays import Aim, OneByOne, Resolve, Spend
from ggt.rules.state import Event, State, Step
from ggt.rules.terms import EventKind, Verb
from ggt.rules.turn import Answer, Turn


class Knowledge(NamedTuple):
    """What one seat has seen and can deduce, beyond what lies on the table."""

    facts: tuple[Fact, ...] = ()
    claims: tuple[Claim, ...] = ()
    #: The latest last, which may still be being opened.
    mesas: tuple[PastMesa, ...] = ()
    #: For each seat, how many of its cards at least are no clues, as none of an opening hand is.
    plain: tuple[int, ...] = ()
    hands: tuple[Held, ...] = ()
    mesa: tuple[Placed, ...] = ()
    #: From the top, with None for each card that is not known.
    pile: tuple[Card | None, ...] = ()
    #: With a secret roster, the teens who must be in the match because their Death card is.
    named: tuple[str, ...] = ()
    #: Of the opened cards that act on whoever placed them, those that this seat placed.
    own: tuple[Card, ...] = ()
    #: Whether the cards in play are those that the setup takes from the box. A scenario's are not.
    dealt: bool = False
    # The rest lets a game be rebuilt from the view. The steps are without their secrets.
    box: Box = Box(Deck(()), ())
    reacted: frozenset[int] = frozenset()
    steps: tuple[Step, ...] = ()
    #: The cards that a referee has put in the box, and the face-down characters that were seen.
    boxed: tuple[Card | None, ...] = ()
    peeked: frozenset[Target] = frozenset()


#: In a view that is only drawn, or is for a bot that does not look: reading the events takes time.
NO_KNOWLEDGE = Knowledge()
#: So many events may wait to be read, which bounds the cost of a view and of a copy.
MOST_UNREAD = 1000

#: The steps from which there is more to learn than their events tell. A turn is one only with two
#: monsters, and watching every turn of the other games would only slow them.
_WATCHED_IN_DOUBLE = frozenset({*EVIDENCE, Spend})
_WATCHED = _WATCHED_IN_DOUBLE - {Turn}

S = TypeVar("S", bound=Step)

#: The steps that hold a secret, or another step that may.
SECRETIVE = frozenset(
    {Hit, Rescue, Sacrifice, Challenge, Verdict, Answer, Rummage}
    | {Resolve, Aim, Applying, OneByOne, Converted}
)


class Memory:
    """What a game's seats have learnt since its `start`. Events are read only when it is asked."""

    def __init__(self, start: State) -> None:
        self._start = start
        self.watched = _WATCHED_IN_DOUBLE if start.double else _WATCHED
        self._cards: CardTracker | None = None
        self._facts: tuple[Fact, ...] = ()
        self._unread: list[Event] = []
        #: How many events of the move that is being played are among the unread already.
        self._heard = 0

    @classmethod
    def resumed(cls, start: State, seat: int | None, known: Knowledge) -> "Memory":
        """One seat keeps its knowledge. The others know only what is public or in sight."""
        memory, tracker = cls(start), CardTracker(start, known.box, known.dealt)
        memory._facts, memory._cards = known.facts, tracker
        tracker.claims, tracker.mesas, tracker.plain = known.claims, known.mesas, known.plain
        tracker.boxed = [(None,) * len(known.boxed)] * len(start.players)
        if seat is not None:
            tracker.boxed[seat], tracker.peeked[seat] = known.boxed, known.peeked
            tracker.hands[seat], tracker.mesa[seat] = known.hands, known.mesa
            tracker.pile[seat], tracker.named[seat] = known.pile, known.named
            tracker.own[seat] = known.own
        return memory

    def copy(self) -> "Memory":
        """An independent memory."""
        other = Memory(self._start)
        other._cards, other._facts, other._unread = self._cards, self._facts, self._unread[:]
        return other

    def saw(self, s: State, step: Step, move: Move | None, first_event: int) -> None:
        """Learn from one of the `watched` steps, as the engine's onlooker."""
        if isinstance(step, Spend):  # it goes under the pile as an opened card does, but untold
            spent = Event(EventKind.MESA_CLEARED, "mesa.return", cards=(step.card,))
            self._unread += [*s.events[self._heard :], spent]
            self._heard = len(s.events)
            return
        if move and move.verb == Verb.REFEREE:
            self._facts = after_change(self._facts, s.events[first_event:])
            return
        for fact in EVIDENCE[type(step)](s, step, move, s.events[first_event:]):
            if is_open(s, fact) and all(fact[:4] != old[:4] for old in self._facts):
                still_open = [old for old in self._facts if is_open(s, old)]
                self._facts = (*still_open, fact._replace(round=s.round))

    def hear(self, events: list[Event]) -> None:
        """Take in all that a move has led to."""
        self._unread += events[self._heard :]
        self._heard = 0
        if len(self._unread) > MOST_UNREAD:
            self.cards()

    def cards(self) -> CardTracker:
        """What is known of the cards now."""
        tracker = self._cards or CardTracker(self._start)
        self._cards = tracker.after(self._unread) if self._unread else tracker
        self._unread = []
        return self._cards

    def of(self, s: State, seat: int | None) -> Knowledge:
        """One seat's share. A referee, who sees every card, gets only what all seats know."""
        tracker, seated = self.cards(), seat is not None
        mine, veil = seat or 0, _Veil(seat)
        return Knowledge(
            facts=self._facts,
            claims=tracker.claims,
            mesas=tracker.mesas,
            plain=tracker.plain,
            hands=tracker.hands[mine] if seated else (UNKNOWN_HAND,) * len(s.players),
            mesa=tracker.mesa[mine] if seated else (),
            pile=tracker.pile[mine] if seated else (),
            named=tracker.named[mine] if seated else (),
            own=tracker.own[mine] if seated else (),
            dealt=tracker.dealt,
            box=tracker.box,
            reacted=s.reacted,
            steps=tuple([recast(s, step, veil) for step in s.stack]),
            boxed=tracker.boxed[mine] if seated else (None,) * len(tracker.boxed[mine]),
            peeked=tracker.peeked[mine] if seated else frozenset(),
        )


# The secrets that waiting steps hold: taken out for a view, and put back for a resample.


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
    """The step with each of its secrets replaced, and those of the steps that it holds."""
    return cast(S, _recast(s, step, secrets)) if type(step) in SECRETIVE else step


def _recast(s: State, step: Step, by: Secrets) -> Step:
    match step:
        case Challenge(verdict) if type(verdict.then) in SECRETIVE:
            return Challenge(recast(s, verdict, by), waiting=step.waiting)
        case Verdict(seat, teen, then, otherwise) if type(then) in SECRETIVE:
            others = tuple(recast(s, other, by) for other in otherwise)
            return Verdict(seat, teen, recast(s, then, by), others)
        case Rescue(hit):
            return Rescue(recast(s, hit, by), waiting=step.waiting)
        case Hit(spot, _, named, saved) if named or saved:
            spot = by.spot(named) if named and named not in s.face_up else spot
            return replace(step, spot=spot, saved=tuple(recast(s, hit, by) for hit in saved))
        case Sacrifice(seat, teen, hit, rest):
            return Sacrifice(seat, teen, recast(s, hit, by), recast(s, rest, by))
        case Answer():
            return by.offer(step)
        case Rummage():
            return by.search(step)
        case Resolve(uses) if uses[0].owner is not None:
            return replace(step, uses=tuple(_owned(use, by) for use in uses))
        # A card that is aimed at "self" shows whose it is.
        case Aim(use) if use.owner is not None and use.side.target != "self":
            return replace(step, use=_owned(use, by))
        case Applying(use):
            return replace(step, use=_owned(use, by))
        case OneByOne(parts):
            return OneByOne(tuple((targets, recast(s, part, by)) for targets, part in parts))
        case Converted(seat, face) if face.owner is not None:
            return Converted(seat, face._replace(owner=by.owner()))
    return step


def _owned(use: Use, by: Secrets) -> Use:
    """The use with another owner if its card came from the Mesa, where that is a secret."""
    from_mesa = use.owner is not None and use.side.timing in MESA_TIMINGS
    return use._replace(owner=by.owner()) if from_mesa else use


@dataclass
class _Veil:
    """Stands in for each secret that a seat does not share."""

    seat: int | None

    def spot(self, teen: str) -> Target:
        """A place at no seat, since the table does not know where the teen is."""
        return Target(-1, "")

    def owner(self) -> int:
        """A seat that no player has, since the table does not know who placed the card."""
        return -1

    def offer(self, step: Answer) -> Answer:
        """The swap, with a blank on offer for all but its proposer."""
        return step if self.seat in (None, step.proposer) else replace(step, card=BLANK)

    def search(self, step: Rummage) -> Rummage:
        """The search, of which the other players see only how many cards were taken."""
        if self.seat in (None, step.seat, step.victim):
            return step
        return replace(step, found=False, taken=(BLANK,) * len(step.taken))
