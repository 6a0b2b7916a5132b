"""How the thinking bot decides: which moves are worth trying, and a race between them."""

from collections.abc import Iterator, Sequence
from itertools import tee

from ggt.analysis.bots.beliefs import Beliefs
from ggt.analysis.bots.chances import chance
from ggt.analysis.bots.choosing import cost, legal, side_of
from ggt.analysis.bots.guesses import guesses
from ggt.analysis.bots.habits import habit
from ggt.analysis.bots.lookahead import after
from ggt.analysis.bots.luck import roll
from ggt.analysis.bots.worth import PRECIOUS, mesa_worth
from ggt.rules.cards import Face
from ggt.rules.moves import Move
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

_ACTIONS = (Verb.DRAW, Verb.PLAY)
_ABILITIES = (Verb.CLAIM, Verb.USE, Verb.REVEAL, Verb.PLAY)


def think(mind: Beliefs) -> Move:
    """The best move that a short look ahead finds."""
    view, usual = mind.view, habit(mind)
    if len(view.moves) == 1 or _needs_no_thought(mind, usual):
        return usual
    games = guesses(view, roll(view, 2**32))
    for field in _fields(mind):
        games, again = tee(games)
        if field and (move := _race(mind, field, again, usual)):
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


def _fields(mind: Beliefs) -> Iterator[Sequence[Move | None]]:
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
    return mesa_worth(mind, Face(place.card, place.end or 0)) >= WEAPON


def _worth_trying(mind: Beliefs) -> list[Move]:
    """The legal moves, less the cards that change no sign, and all but the best name to claim."""
    view = mind.view

    def believable(claim: Move) -> tuple[bool, ...]:
        claimers = [seat for seat, it in enumerate(view.players) if claim.word in it.claims]
        return claim.word in mind.mine, mind.seat in claimers, not claimers

    claims = {}
    for move in sorted(legal(mind, Verb.CLAIM), key=believable):
        teen = view.box.cast[str(move.word)]
        claims[teen.side or teen.rule, move.targets] = move
    return [
        move
        for move in view.moves
        if (move.verb != Verb.CLAIM or move in claims.values())
        and (move.verb != Verb.PLAY or side_of(move).effect not in (Effect.PHONE, Effect.BY_HAND))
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
            chances.append(chance(after(game, move), mind.seat) + HEAD_START * (move == usual))
        if fewest <= 0:
            lead = max(running.values(), key=sum)
            running = {m: it for m, it in running.items() if it is lead or not _behind(it, lead)}
    return max(running, key=lambda move: sum(running[move]))


def _behind(chances: list[int], lead: list[int]) -> bool:
    gaps = [ahead - it for it, ahead in zip(chances, lead, strict=True)]
    count, total = len(gaps), sum(gaps)
    spread = count * sum(gap * gap for gap in gaps) - total * total
    return total * total * (count - 1) >= BEHIND**2 * spread
