"""Guessed games: any that the hard facts allow, and most often those that fit how people play."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, islice
from math import ceil
from random import Random

from ggt.analysis.bots.chances import CERTAIN, chance
from ggt.analysis.bots.hoards import hoard
from ggt.rules.cards import NORMAL
from ggt.rules.deals import Cast, Deals, deals_of
from ggt.rules.resampling import resampled
from ggt.rules.state import State
from ggt.rules.terms import Effect
from ggt.rules.view import View

#: The deals that are drawn evenly, and then weighed.
DEALS = 36
#: How many times less likely a deal is for each thing that it would make odd: a bluff by a teen
#: player who still seeks the monster, any other bluff, and a monster's card against its own teen.
SEEKERS_BLUFF, BLUFF, OWN_GOAL = 12, 4, 5
#: Where among a round's placers a Death card's target is, if everyone placed.
_TARGETS = {"investigator": 0, "left": 1, "right": -1}


def guesses(view: View, seed: int) -> Iterator[State]:
    """Whole games with this view, without end."""
    rng, (casts, weights) = Random(seed), _weighed_deals(view)
    totals = list(accumulate(weights))
    while True:
        s = resampled(view, rng, rng.choices(casts, cum_weights=totals)[0])
        hoard(s, view, rng)
        yield s


def outlook(view: View, count: int = 24) -> float:
    """The chance, from 0 to 1, that a seat's side wins, as far as that seat can tell."""
    assert view.seat is not None
    games = islice(guesses(view, 0), count)
    return sum(chance(game, view.seat) for game in games) / (count * CERTAIN)


def _weighed_deals(view: View) -> tuple[list[Cast], list[float]]:
    """Some deals of the characters, and how well each fits the claims and the past Mesas."""
    casts, counts = _drawn(deals_of(view))
    others = [seat for seat in range(len(view.players)) if seat != view.seat]
    seeking = any(it.monster and not it.revealed for pair in casts[0] for it in pair)
    aimed_at = list(_aimed_at(view)) if seeking else []
    weights = []
    for cast, count in zip(casts, counts, strict=True):
        oddness = 1
        for seat in others:
            left, right = cast[seat]
            monster, held = left.monster or right.monster, (seat, left.name, right.name)
            for teen in view.players[seat].claims:
                if teen not in held:
                    oddness *= SEEKERS_BLUFF if seeking and not monster else BLUFF
            if monster:
                oddness *= OWN_GOAL ** sum(it in held for it in aimed_at)
        weights.append(count / oddness)
    return casts, weights


@lru_cache(maxsize=64)
def _drawn(deals: Deals) -> tuple[list[Cast], list[int]]:
    """As many deals for each place of the monsters, and how many deals each stands for."""
    rng, places = Random(0), list(deals.by_monsters) * ceil(DEALS / len(deals.by_monsters))
    return [deals.draw(rng, it) for it in places], [deals.by_monsters[it] for it in places]


def _aimed_at(view: View) -> Iterator[int | str]:
    """The seats and the teens that someone has chosen to put a Death card on the Mesa for."""
    for _round, faces, placers in view.knowledge.mesas:
        for side in (face.side for face in faces):
            if side.effect != Effect.KILL or side.timing != NORMAL:
                continue
            if side.named_teen:
                yield side.named_teen
            elif side.target in _TARGETS and len(placers) == len(view.players):
                yield placers[_TARGETS[side.target]]
