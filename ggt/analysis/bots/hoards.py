"""Players keep their clues and their Máscara, so an even shuffle puts too few of them in hands."""

from random import Random

from ggt.rules.capture import sets
from ggt.rules.cards import JOKER, Card
from ggt.rules.state import State
from ggt.rules.terms import Decision, Effect
from ggt.rules.view import View

#: How much likelier a card is in a place of a hand than of the pile: a clue that goes with another
#: in a teen player's hand, one that does not, a clue in a monster's hand, and Máscara in any.
MATCHING, ODD, DENIED, MASK = 9, 1.8, 2, 5


def hoard(s: State, view: View, rng: Random) -> None:
    """Move the prized cards of a guessed game, of those that the viewer cannot place."""
    if any(step.kind == Decision.OFFER for step in view.waiting):
        return  # the card on offer has to stay where it is
    known, pile = view.knowledge, len(s.hands)
    holders = [*map(list, s.hands), s.pile]
    loose = [
        _loose(hand, [*it.cards, *it.unsure]) for hand, it in zip(s.hands, known.hands, strict=True)
    ]
    loose.append([at for at, card in enumerate(known.pile) if card is None])
    loose[view.seat or 0] = []
    plain = [
        [at for at in ats if not _prized(it[at])] for it, ats in zip(holders, loose, strict=True)
    ]
    prized = [(by, at) for by, ats in enumerate(loose) for at in ats if at not in plain[by]]
    rng.shuffle(prized)
    for old, here in prized:
        card = holders[old][here]
        plain[old].append(here)
        weights: list[float] = list(map(len, plain))
        for seat, hand in enumerate(holders[:pile]):
            if weights[seat]:
                rest = hand[:here] + hand[here + 1 :] if seat == old else hand
                weights[seat] *= _liking(card, rest, seat in s.monster_seats)
                if seat != old and card.clue:  # what is left of an opening hand holds no clue
                    weights[seat] *= sum(not it.clue for it in hand) > known.plain[seat]
        (new,) = rng.choices(range(pile + 1), weights)
        there = plain[new].pop(rng.randrange(len(plain[new])))
        holders[old][here], holders[new][there] = holders[new][there], card
    s.hands = list(map(tuple, holders[:pile]))


def _loose(hand: tuple[Card, ...], known: list[Card]) -> list[int]:
    """The places in a hand of the cards that are not known to be there."""
    places = []
    for at, card in enumerate(hand):
        if card in known:
            known.remove(card)
        else:
            places.append(at)
    return places


def _prized(card: Card) -> bool:
    return bool(card.clue) or Effect.MASK in (card.sides[0].effect, card.sides[1].effect)


def _liking(card: Card, hand: list[Card], monster: bool) -> float:
    if not card.clue:
        return MASK
    if monster:
        return DENIED
    clues = [it.clue for it in hand if it.clue]
    if card.clue != JOKER and card.clue not in clues and JOKER not in clues:
        return ODD
    return 1 if len(clues) > 1 and sets((*hand, card)) else MATCHING  # a set is soon shown
