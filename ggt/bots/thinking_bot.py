"""The thinking bot: it guesses whole games that fit its view, and races its moves in them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, islice, tee
from math import ceil
from random import Random

from ggt.bots.beliefs import PRECIOUS, Beliefs, mesa_worth
from ggt.bots.features import CERTAIN, chance
from ggt.bots.sensible_bot import cost, habit, legal, lucky_number, within_limit
from ggt.game.deduction import Cast, Deals, deals_of
from ggt.game.game import Game
from ggt.game.resampling import resampled
from ggt.game.view import View, view_of
from ggt.rules import engine, mesa
from ggt.rules.capture import sets
from ggt.rules.cards import JOKER, NORMAL, Card, Face
from ggt.rules.effects import BLANK
from ggt.rules.moves import Move
from ggt.rules.position import Moment, Phase, go_to
from ggt.rules.state import State
from ggt.rules.terms import Decision, Effect, Verb

#: The guessed games in which every move is tried, and the tries after which a race ends. A monster
#: gets more, since it makes a third of the teens' decisions and knows less of what matters to it.
TEENS_EFFORT, MONSTERS_EFFORT = (3, 30), (5, 80)
#: A move drops out when it is so many standard errors behind.
BEHIND = 1.5
#: The head start of the sensible move, in millionths of a win.
HEAD_START = 2000
#: The worth on the Mesa from which a card is a weapon.
WEAPON = 3.5

#: The deals that are drawn evenly, and then weighed.
DEALS = 36
#: How many times less likely a deal is for each thing that it would make odd: a bluff by a teen
#: player who still seeks the monster, any other bluff, and a monster's card against its own teen.
SEEKERS_BLUFF, BLUFF, OWN_GOAL = 12, 4, 5
#: How much likelier a card is in a place of a hand than of the pile: a clue that goes with another
#: in a teen player's hand, one that does not, a clue in a monster's hand, and Máscara in any.
MATCHING, ODD, DENIED, MASK = 9, 1.8, 2, 5

_ACTIONS = (Verb.DRAW, Verb.PLAY)
_ABILITIES = (Verb.CLAIM, Verb.USE, Verb.REVEAL, Verb.PLAY)
#: Where among a round's placers a Death card's target is, if everyone placed.
_TARGETS = {"investigator": 0, "left": 1, "right": -1}


def think(mind: Beliefs) -> Move:
    """The best move that a short look ahead finds."""
    view, usual = mind.view, habit(mind)
    if len(view.moves) == 1 or _needs_no_thought(mind, usual):
        return usual
    games = guesses(view, lucky_number(view, 2**32))
    for moves in _rivals(mind):
        games, again = tee(games)
        if moves and (move := _race(mind, moves, again, usual)):
            return move
    return usual


def _needs_no_thought(mind: Beliefs, usual: Move) -> bool:
    """Whether the habit is surer than the chances, which were fitted on players who follow it.

    They see too little harm in putting off a capture or a killer's reveal, in challenging a known
    friend, and in a monster that dies for a teen.
    """
    step = mind.view.waiting[0]
    match step.kind:
        case Decision.CAPTURE:
            return True
        case Decision.RESCUE:
            return bool(mind.monster)
        case Decision.CHALLENGE if step.who:
            return not mind.hostility(step.who.seat)
    if usual.verb == Verb.CAPTURE:
        return True
    return usual.verb == Verb.REVEAL and usual.word == mind.monster and mind.eager


def _rivals(mind: Beliefs) -> Iterator[Sequence[Move | None]]:
    """The moves that can be compared. A turn is an action, an ability or None, then a card."""
    view, moves = mind.view, _worth_trying(mind)
    if view.waiting[0].kind != Decision.TURN:
        yield moves
        return
    if view.turn and not view.turn.action:
        yield [move for move in moves if move.verb in _ACTIONS]
    yield [None, *(move for move in moves if move.verb in _ABILITIES)]
    places = [move for move in moves if move.verb in (Verb.PLACE, Verb.END)]
    # A weapon in hand counts as if it would soon be used, but only one a round can be.
    yield [move for move in places if mind.monster and _is_weapon(mind, move)] or places


def _is_weapon(mind: Beliefs, place: Move) -> bool:
    """Whether a card does harm on the Mesa, and is not one to keep for its other end."""
    if not place.card or cost(mind, place) >= PRECIOUS:
        return False
    return mesa_worth(mind, place.face) >= WEAPON


def _worth_trying(mind: Beliefs) -> list[Move]:
    """The legal moves, less cards that change no feature, and all but the best name to claim."""
    view = mind.view

    def believable(claim: Move) -> tuple[bool, ...]:
        claimers = [seat for seat, player in enumerate(view.players) if claim.word in player.claims]
        return claim.word in mind.mine, mind.seat in claimers, not claimers

    claims = {}
    for move in sorted(legal(mind, Verb.CLAIM), key=believable):
        teen = view.box.cast[str(move.word)]
        claims[teen.side or teen.rule, move.targets] = move
    return [
        move
        for move in view.moves
        if (move.verb != Verb.CLAIM or move in claims.values())
        and (move.verb != Verb.PLAY or move.side.effect not in (Effect.PHONE, Effect.BY_HAND))
    ]


def _race(
    mind: Beliefs, moves: Sequence[Move | None], games: Iterator[State], usual: Move
) -> Move | None:
    """The move that does best in the same guessed games. Those that fall behind drop out."""
    fewest, tries = MONSTERS_EFFORT if mind.monster else TEENS_EFFORT
    running: dict[Move | None, list[int]] = {move: [] for move in moves}
    while len(running) > 1 and (tries > 0 or fewest > 0):
        game, fewest, tries = next(games), fewest - 1, tries - len(running)
        for move, chances in running.items():
            outcome = after(game, move).state
            chances.append(chance(outcome, mind.seat) + HEAD_START * (move == usual))
        if fewest <= 0:
            lead = max(running.values(), key=sum)
            running = {
                move: chances
                for move, chances in running.items()
                if chances is lead or not _behind(chances, lead)
            }
    return max(running, key=lambda move: sum(running[move]))


def _behind(chances: list[int], lead: list[int]) -> bool:
    """Whether a move's chances trail the leader's by `BEHIND` standard errors or more."""
    gaps = [ahead - own for own, ahead in zip(chances, lead, strict=True)]
    count, total = len(gaps), sum(gaps)
    spread = count * sum(gap * gap for gap in gaps) - total * total
    return total * total * (count - 1) >= BEHIND**2 * spread


# Looking ahead in a guessed game.


def after(guess: State, move: Move | None) -> Game:
    """The game once a move has run its course. None stands for leaving the ability unused."""
    if move is None:
        game = Game(guess.replaced(turn=guess.turn and guess.turn.after(ability=True)))
    elif move.verb == Verb.PLACE:
        game = Game(_about_to_open(guess, move))
        game.apply(mesa.OPEN)
    else:
        game = Game(guess.copy())
        game.apply(move)
    game.play_until(_by_habit, lambda game: game.resting)
    return game


def after_round(guess: State, move: Move) -> Game:
    """The game once a move has been made, and the rest of its round has been played."""
    game = Game(guess.copy())
    game.apply(move)
    game.play_until(_by_habit, lambda game: game.round > guess.round and game.resting)
    return game


def _by_habit(game: Game) -> Move:
    """What the sensible bot would do, on the view of whoever must decide."""
    moves = game.menu().moves
    if len(moves) == 1:
        return moves[0]
    return habit(Beliefs(within_limit(view_of(game.state, game.to_move, tuple(moves)))))


def outlook(view: View, count: int = 24) -> float:
    """The chance, from 0 to 1, that a seat's side wins, as far as that seat can tell."""
    assert view.seat is not None
    games = islice(guesses(view, 0), count)
    return sum(chance(game, view.seat) for game in games) / (count * CERTAIN)


# Guessing what the seat cannot see.


def guesses(view: View, seed: int) -> Iterator[State]:
    """Whole games with this view, without end."""
    rng, (casts, weights) = Random(seed), _weighed_deals(view)
    totals = list(accumulate(weights))
    while True:
        yield _hoard(resampled(view, rng, rng.choices(casts, cum_weights=totals)[0]), view, rng)


def _weighed_deals(view: View) -> tuple[list[Cast], list[float]]:
    """Some deals of the characters, and how well each fits the claims and the past Mesas."""
    casts, counts = _drawn(deals_of(view))
    others = [seat for seat in range(len(view.players)) if seat != view.seat]
    seeking = any(
        character.monster and not character.revealed for pair in casts[0] for character in pair
    )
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
                oddness *= OWN_GOAL ** sum(target in held for target in aimed_at)
        weights.append(count / oddness)
    return casts, weights


@lru_cache(maxsize=64)
def _drawn(deals: Deals) -> tuple[list[Cast], list[int]]:
    """As many deals for each place of the monsters, and how many deals each stands for."""
    rng, places = Random(0), list(deals.by_monsters) * ceil(DEALS / len(deals.by_monsters))
    casts = [deals.draw(rng, place) for place in places]
    return casts, [deals.by_monsters[place] for place in places]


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


def _hoard(s: State, view: View, rng: Random) -> State:
    """A guessed game in which the prized cards that the viewer cannot place lie where they tend to.

    Players keep their clues and their Máscara, so an even shuffle puts too few of them in hands.
    """
    if any(step.kind == Decision.OFFER for step in view.waiting):
        return s  # the card on offer has to stay where it is
    known, pile = view.knowledge, len(s.hands)
    holders = [*map(list, s.hands), list(s.pile)]
    loose = [
        _loose(hand, [*held.cards, *held.unsure])
        for hand, held in zip(s.hands, known.hands, strict=True)
    ]
    loose.append([place for place, card in enumerate(known.pile) if card is None])
    loose[view.seat or 0] = []
    plain = [
        [place for place in places if not _prized(cards[place])]
        for cards, places in zip(holders, loose, strict=True)
    ]
    prized = [
        (holder, place)
        for holder, places in enumerate(loose)
        for place in places
        if place not in plain[holder]
    ]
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
                    weights[seat] *= sum(not held.clue for held in hand) > known.plain[seat]
        (new,) = rng.choices(range(pile + 1), weights)
        there = plain[new].pop(rng.randrange(len(plain[new])))
        holders[old][here], holders[new][there] = holders[new][there], card
    return s.replaced(hands=list(map(tuple, holders[:pile])), pile=holders[pile])


def _loose(hand: tuple[Card, ...], known: list[Card]) -> list[int]:
    """The places in a hand of the cards that are not known to be there."""
    places = []
    for place, card in enumerate(hand):
        if card in known:
            known.remove(card)
        else:
            places.append(place)
    return places


def _prized(card: Card) -> bool:
    """Whether players hold on to a card: it is a clue, or has a Máscara."""
    return bool(card.clue) or Effect.MASK in (card.sides[0].effect, card.sides[1].effect)


def _liking(card: Card, hand: list[Card], monster: bool) -> float:
    """How much likelier a prized card is to be beside this hand than in the pile."""
    if not card.clue:
        return MASK
    if monster:
        return DENIED
    clues = [held.clue for held in hand if held.clue]
    if card.clue != JOKER and card.clue not in clues and JOKER not in clues:
        return ODD
    return 1 if len(clues) > 1 and sets((*hand, card)) else MATCHING  # a set is soon shown


def _about_to_open(position: State, place: Move) -> State:
    """A copy in which a card was placed, and is opened next. A blank keeps the round going."""
    s, waiting = position.copy(), engine.waiting(position)
    assert waiting and s.to_move is not None
    holder = waiting.whom.seat if waiting.kind == Decision.RUMMAGE and waiting.whom else None
    mesa.place(s, s.to_move, place, waiting.rule, holder)
    s = s.replaced(mesa=(s.mesa[-1], Face(BLANK, 0)), fixed_order=True)
    go_to(s, Moment(Phase.MESA))
    return s
