"""Following cards and claims from event to event, for each seat as it saw them.

A card counts as known only while it is certain, so an unseen discard or theft costs all that was
known of that hand but its duplicates.
"""

from collections.abc import Callable, Iterable
from typing import TypeVar

from ggt.rules.cards import Card
from ggt.rules.events import Event
from ggt.rules.knowledge import (
    MESAS_KEPT,
    UNKNOWN_HAND,
    Claim,
    Held,
    Memory,
    PastMesa,
    Placed,
)
from ggt.rules.mesa import face_of
from ggt.rules.rulings import Rulings
from ggt.rules.terms import EventKind

T = TypeVar("T")
Cards = tuple[Card, ...]


def without(items: Iterable[T], gone: Iterable[T]) -> tuple[T, ...]:
    """The items, less one for each of those that are gone."""
    left = list(items)
    for item in gone:
        if item in left:
            left.remove(item)
    return tuple(left)


def _put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def _know(m: Memory, seat: int, holder: int, held: Held) -> None:
    """A seat keeps no note of its own hand."""
    known = held if seat != holder and (held.cards or held.unsure) else UNKNOWN_HAND
    m.hands[seat] = _put(m.hands[seat], holder, known)


def _enter(m: Memory, seat: int, holder: int, cards: Cards) -> None:
    old = m.hands[seat][holder]
    if seat != holder:
        _know(m, seat, holder, Held(old.cards + cards, old.unsure, old.placers))


def _less(held: Held, cards: Cards) -> Held:
    unsure = without(held.unsure, without(cards, held.cards))
    return Held(without(held.cards, cards), unsure, held.placers)


def _spend_plain(m: Memory, holder: int, count: int) -> None:
    if m.plain[holder]:
        m.plain = _put(m.plain, holder, max(0, m.plain[holder] - count))


def _leave(
    m: Memory, holder: int, cards: Cards, seen_by: tuple[int, ...] | None, swap: bool = False
) -> None:
    """Cards leave a hand. Those who do not see which must doubt each, but in a swap no clue."""
    if not swap:
        _spend_plain(m, holder, len(cards))
    for seat, hands in enumerate(m.hands):
        held = hands[holder]
        if held is UNKNOWN_HAND:
            continue
        if seen_by is None or seat in seen_by:
            gone = cards
        else:
            doubted = dict.fromkeys((*held.cards, *held.unsure))
            gone = tuple([it for it in doubted if not (swap and it.clue)]) * len(cards)
        _know(m, seat, holder, _less(held, gone))


def _see_hand(m: Memory, seat: int, holder: int, hand: Cards) -> None:
    old = m.hands[seat][holder]
    gone = without(old.unsure, without(hand, old.cards))
    for card, placer in zip(gone, old.placers, strict=False):
        m.mesa[seat] += (Placed(placer, card),)
    _know(m, seat, holder, Held(hand))


def _bury(m: Memory, cards: Cards, seen_by: tuple[int, ...] | None = None) -> None:
    """Cards go under the pile."""
    if seen_by is None:
        m.pile = [pile + cards for pile in m.pile]
    else:
        unseen = (None,) * len(cards)
        m.pile = [pile + (cards if at in seen_by else unseen) for at, pile in enumerate(m.pile)]


def _drew(m: Memory, _rulings: Rulings, event: Event) -> None:
    assert event.who
    count = len(event.cards)
    for seat, pile in enumerate(m.pile):
        m.pile[seat] = pile[count:]
        if any(pile[:count]):
            _enter(m, seat, event.who.seat, tuple(filter(None, pile[:count])))


def _discarded(m: Memory, _rulings: Rulings, event: Event) -> None:
    assert event.who
    _leave(m, event.who.seat, event.cards, event.seen_by)
    if event.name == "top":
        seen_by, card = event.seen_by or (), event.cards[0]
        m.pile = [(card if seat in seen_by else None, *pile) for seat, pile in enumerate(m.pile)]
    else:
        _bury(m, event.cards, event.seen_by)


def _took(m: Memory, rulings: Rulings, event: Event) -> None:
    assert event.who and event.whom
    taker, giver = event.who.seat, event.whom.seat
    if event.rule != "ruling.troca" or rulings.troca != "hands":
        _leave(m, giver, event.cards, event.seen_by, swap=event.rule == "negotiate.swap")
        _enter(m, giver, taker, event.cards)
        return
    m.crossing = not m.crossing  # two whole hands change places, which is told as two events
    if m.crossing:
        order = [{taker: giver, giver: taker}.get(it, it) for it in range(len(m.plain))]
        m.plain = tuple([m.plain[it] for it in order])
        m.hands = [tuple([hands[it] for it in order]) for hands in m.hands]
    for seat in (taker, giver):
        _see_hand(m, seat, taker, event.cards)


def _looked(m: Memory, _rulings: Rulings, event: Event) -> None:
    assert event.who and event.whom
    _see_hand(m, event.who.seat, event.whom.seat, event.cards)


def _offered(m: Memory, _rulings: Rulings, event: Event) -> None:
    assert event.who
    m.plain = _put(m.plain, event.who.seat, max(1, m.plain[event.who.seat]))


def _played(m: Memory, _rulings: Rulings, event: Event) -> None:
    assert event.who and event.face
    _leave(m, event.who.seat, (event.face.card,), None)


def _shown(m: Memory, _rulings: Rulings, event: Event) -> None:
    assert event.who
    holder, m.shown = event.who.seat, event.cards
    for seat, hands in enumerate(m.hands):
        held = _less(hands[holder], event.cards)
        _know(m, seat, holder, held._replace(cards=held.cards + event.cards))


def _placed(m: Memory, _rulings: Rulings, event: Event) -> None:
    assert event.who and event.face
    placer, holder, card = event.who.seat, (event.whom or event.who).seat, event.face.card
    _spend_plain(m, holder, 1)
    m.placers, m.face_down = (*m.placers, placer), m.face_down + 1
    m.mesa[placer] += (Placed(placer, card, event.face.end),)
    if holder != placer:  # who sees which card the hand has lost
        m.mesa[holder] += (Placed(placer, card),)
    for seat, hands in enumerate(m.hands):
        held = hands[holder]
        if held is not UNKNOWN_HAND:
            unsure = Held((), held.unsure + held.cards, (*held.placers, placer))
            _know(m, seat, holder, _less(held, (card,)) if seat == placer else unsure)


def _opened(m: Memory, _rulings: Rulings, event: Event) -> None:
    face = event.face
    assert face
    m.face_down -= 1
    faces = m.mesas[-1].faces if m.mesas and m.mesas[-1].round == m.round else ()
    earlier = m.mesas[:-1] if faces else m.mesas[1 - MESAS_KEPT :]
    m.mesas = (*earlier, PastMesa(m.round, (*faces, face), tuple(sorted(m.placers))))
    if face_of(face.card, face.end, 0).owner is not None:
        for seat, known in enumerate(m.mesa):
            mine = (face.card,) * (Placed(seat, face.card, face.end) in known)
            m.own[seat] = without(m.own[seat], (face.card,)) + mine
    # It may be a twin of a card that is known, but then that one is no longer certain.
    for seat, known in enumerate(m.mesa):
        for placed in known:
            if placed.card.text == face.card.text:  # which is quicker than comparing the cards
                alike = {it for it in known if it.card == face.card and it.end in (None, face.end)}
                m.mesa[seat] = without(known, alike)
    for seat, hands in enumerate(m.hands):
        for holder, held in enumerate(hands):
            if held is not UNKNOWN_HAND and held.unsure:
                unsure = without(held.unsure, (face.card,))
                if not m.face_down:
                    _know(m, seat, holder, Held(held.cards + unsure))
                elif len(unsure) < len(held.unsure):
                    _know(m, seat, holder, Held(held.cards, unsure, held.placers))


def _round(m: Memory, _rulings: Rulings, event: Event) -> None:
    m.round, m.placers = event.count or m.round, ()


def _captured(m: Memory, _rulings: Rulings, event: Event) -> None:
    assert event.who
    _leave(m, event.who.seat, m.shown, None)
    _bury(m, m.shown)


def _returned(m: Memory, _rulings: Rulings, event: Event) -> None:
    _bury(m, (event.face.card,) if event.face else event.cards)


def _shuffled(m: Memory, _rulings: Rulings, event: Event) -> None:
    m.pile = [(None,) * (len(pile) + len(event.cards)) for pile in m.pile]


def _claimed(m: Memory, _rulings: Rulings, event: Event) -> None:
    assert event.who and event.name
    old = [it for it in m.claims if it.teen == event.name and it.who == event.who]
    if event.kind == EventKind.CLAIMED:
        claim = Claim(event.who, event.name, m.round, old[0].times + 1 if old else 1)
        m.claims = (*[it for it in m.claims if it not in old], claim)
    else:
        m.claims = tuple([it._replace(fell=True) if it in old else it for it in m.claims])


FOLDS: dict[EventKind, Callable[[Memory, Rulings, Event], None]] = {
    EventKind.DREW: _drew,
    EventKind.DISCARDED: _discarded,
    EventKind.RETURNED: _discarded,
    EventKind.JOKER_LOST: _discarded,
    EventKind.TOOK: _took,
    EventKind.LOOKED: _looked,
    EventKind.OFFERED: _offered,
    EventKind.PLAYED: _played,
    EventKind.CAPTURE_TRIED: _shown,
    EventKind.PLACED: _placed,
    EventKind.OPENED: _opened,
    EventKind.ROUND: _round,
    EventKind.CAPTURED: _captured,
    EventKind.MESA_CLEARED: _returned,
    EventKind.BOMB_DEFUSED: _returned,
    EventKind.CLUES_ADDED: _shuffled,
    EventKind.CLAIMED: _claimed,
    EventKind.CLAIM_FELL: _claimed,
}
