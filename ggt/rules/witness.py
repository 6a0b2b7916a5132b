"""Keeping each seat's knowledge: how it starts, and when it is brought up to date.

What is learnt about characters is in `evidence`, and about cards in `following`.
"""

from collections.abc import Sequence

from ggt.rules import setup
from ggt.rules.box import Box
from ggt.rules.cards import BLANK_SIDE, CLUES, QUICK, Card, Deck, Side
from ggt.rules.events import Event
from ggt.rules.evidence import EVIDENCE, is_open
from ggt.rules.following import FOLDS, without
from ggt.rules.knowledge import UNKNOWN_HAND, Claim, Knowledge, Memory, PastMesa, Placed
from ggt.rules.moves import Move
from ggt.rules.plays import Spend
from ggt.rules.position import all_cards
from ggt.rules.rounds import StartRound
from ggt.rules.state import State, Step
from ggt.rules.terms import Effect, EventKind

#: The steps from which there is more to learn than their events tell.
WATCHED = frozenset({*EVIDENCE, Spend})
#: So many events may wait to be read, which bounds the cost of a view and of a copy.
MOST_UNREAD = 1000


def first_memory(s: State, like: Knowledge | None = None) -> Memory:
    """What a position shows to each seat, before anything has happened in it."""
    dealt = like.dealt if like else _is_dealt(s)
    box = like.box if like else s.box if dealt else _stand_in(s.box)
    seats = range(len(s.players))
    opened = (*s.opened, *(face for face, hourglasses in s.bombs if hourglasses is None))
    opened = tuple(face.public for face in opened)
    placers = tuple(seat for seat in seats for _ in s.placed[seat])
    mesas = (PastMesa(s.round, opened, placers),) if opened else ()
    claims = (Claim(who, teen, s.round) for who in s.players for teen in s.claims[who.seat])
    # The clues are added once the hands are dealt (p. 7).
    untouched = dealt and s.round == 1 and s.stack == [StartRound()]
    untouched = untouched and not any(card.clue for hand in s.hands for card in hand)
    down = {face.public for face in s.mesa}
    unopened = (without([face.public for face in faces], opened) for faces in s.placed)
    memory = Memory(
        box,
        dealt,
        facts=(),
        claims=tuple(claims),
        mesas=mesas,
        plain=tuple(len(hand) * untouched for hand in s.hands),
        hands=[(UNKNOWN_HAND,) * len(seats)] * len(seats),
        mesa=[
            tuple(Placed(seat, face.card, face.end) for face in faces if face in down)
            for seat, faces in enumerate(unopened)
        ],
        pile=[(None,) * len(s.pile)] * len(seats),
        named=[()] * len(seats),
        own=[()] * len(seats),
        round=s.round,
        placers=placers,
        face_down=len(s.mesa),
    )
    if s.turn and s.turn.tried:
        memory.shown = tuple(CLUES[clue] for clue in s.turn.tried[-1].split())
    if dealt and s.rulings.roster == "secret":
        shown = [*s.resolving, *(face.card for face in (*s.opened, *(it.face for it in s.bombs)))]
        for seat in seats:
            seen = [card for sighting in s.sightings[seat] for card in sighting.cards]
            placed = [face.card for face in s.placed[seat]]
            _notice(memory, seat, (*shown, *seen, *placed, *s.hands[seat]))
    return memory


def _is_dealt(s: State) -> bool:
    if len(s.roster) + setup.monster_count(s.double) != 2 * len(s.players):
        return False
    cards = all_cards(s)
    dealt = setup.cards_in_play(s.box, s.roster, len(s.players), s.double)
    return len(cards) == len(dealt) and sorted(map(str, cards)) == sorted(map(str, dealt))


def _stand_in(box: Box) -> Box:
    """A scenario's box with all that is public of its deck: which reactions players are asked."""
    sides = (Side(Effect(effect), QUICK) for effect in sorted(box.deck.reactions))
    return box.with_deck(Deck(tuple(Card((side, BLANK_SIDE)) for side in sides)))


def witness(s: State, step: Step, move: Move | None, events: Sequence[Event]) -> None:
    """Let the table learn from a `WATCHED` step that has just happened, with these events."""
    m = s.memory
    assert m
    if isinstance(step, Spend):  # it goes under the pile as an opened card does, but untold
        m.unread.append(Event(EventKind.MESA_CLEARED, "mesa.return", cards=(step.card,)))
        return
    for fact in EVIDENCE[type(step)](s, step, move, events):
        if is_open(s, fact) and all(fact[:4] != old[:4] for old in m.facts):
            m.facts = (*[it for it in m.facts if is_open(s, it)], fact._replace(round=s.round))


def memory_of(s: State) -> Memory:
    """What the seats know now. Events are read only when it is asked for, or many are waiting."""
    if s.memory is None:
        return first_memory(s)
    if s.memory.unread:
        m = s.memory.copy()  # or an interruption would leave it half done
        events, m.unread = m.unread, []
        for event in events:
            if event.kind in FOLDS:
                FOLDS[event.kind](m, s.rulings, event)
        if m.dealt and s.rulings.roster == "secret":
            for event in events:
                for seat in range(len(s.players)) if event.seen_by is None else event.seen_by:
                    _notice(m, seat, (event.face.card,) if event.face else event.cards)
        s.memory = m
    return s.memory


def _notice(m: Memory, seat: int, cards: tuple[Card, ...]) -> None:
    """A Death card that is in the match shows that its teen is."""
    if new := {teen for card in cards for teen in card.named_teens}.difference(m.named[seat]):
        m.named[seat] = tuple(sorted({*new, *m.named[seat]}))
