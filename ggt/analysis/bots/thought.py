"""How the thinking bot decides: which moves are worth trying, and a race between them."""

from collections.abc import Iterator, Sequence
from itertools import tee

from ggt.analysis.bots.beliefs import Beliefs
from ggt.analysis.bots.chances import chance
from ggt.analysis.bots.choosing import legal, side_of
from ggt.analysis.bots.guesses import guesses
from ggt.analysis.bots.habits import habit
from ggt.analysis.bots.lookahead import after
from ggt.analysis.bots.luck import roll
from ggt.analysis.bots.worth import mesa_worth
from ggt.rules.cards import Face
from ggt.rules.moves import Move
from ggt.rules.state import State
from ggt.rules.terms import Decision, Effect, Verb

#: The guessed games in which every move is tried, and the most in which any is.
FEWEST_GUESSES, MOST_GUESSES = 3, 16
#: A race ends after so many tries in all.
MOST_TRIES = 80
#: A move drops out when it is so many standard errors behind.
BEHIND = 1.5
#: The head start of the sensible move, in millionths of a win.
HEAD_START = 2000

KILLS = 3.5
_ACTIONS = (Verb.DRAW, Verb.PLAY)
_ABILITIES = (Verb.CLAIM, Verb.USE, Verb.REVEAL, Verb.PLAY)


def think(mind: Beliefs) -> Move:
    """The best move that a short look ahead finds."""
    view, usual = mind.view, habit(mind)
    if (
        len(view.moves) == 1
        or usual.verb == Verb.CAPTURE
        or view.waiting[0].kind == Decision.CAPTURE
    ):
        return usual
    games = guesses(view, roll(view, 2**32))
    for field in _fields(mind):
        games, again = tee(games)
        if field and (move := _race(field, again, mind.seat, usual)):
            return move
    return usual


def _fields(mind: Beliefs) -> Iterator[Sequence[Move | None]]:
    """The moves that can be compared. A turn is an action, an ability or None, then a card."""
    view = mind.view
    moves = _worth_trying(mind)
    if view.waiting[0].kind != Decision.TURN:
        yield moves
        return
    assert view.turn
    if not view.turn.action:
        yield [move for move in moves if move.verb in _ACTIONS]
    yield [None, *(move for move in moves if move.verb in _ABILITIES)]
    places = [move for move in moves if move.verb in (Verb.PLACE, Verb.END)]
    # A card in hand counts as if it would be used soon, but only one a round can be.
    yield [move for move in places if mind.monster and _kills(mind, move)] or places


def _kills(mind: Beliefs, place: Move) -> bool:
    return bool(place.card) and mesa_worth(mind, Face(place.card, place.end or 0)) >= KILLS


def _worth_trying(mind: Beliefs) -> list[Move]:
    """The legal moves, less those whose good a guessed game cannot show, and needless lies."""
    view = mind.view
    mine = view.players[mind.seat].claims

    def believable(move: Move) -> tuple[bool, ...]:
        teen = str(move.word)
        disputed = any(teen in player.claims for player in view.players)
        return teen in mind.mine, teen in mine, not disputed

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
    moves: Sequence[Move | None], games: Iterator[State], seat: int, usual: Move
) -> Move | None:
    """The move that does best in the same guessed games. Those that fall behind drop out."""
    running: dict[Move | None, list[int]] = {move: [] for move in moves}
    tries = 0
    for count in range(1, MOST_GUESSES + 1):
        if len(running) == 1 or (tries >= MOST_TRIES and count > FEWEST_GUESSES):
            break
        game = next(games)
        tries += len(running)
        for move, chances in running.items():
            chances.append(chance(after(game, move), seat) + HEAD_START * (move == usual))
        if count >= FEWEST_GUESSES:
            lead = max(running.values(), key=sum)
            running = {m: it for m, it in running.items() if it is lead or not _behind(it, lead)}
    return max(running, key=lambda move: sum(running[move]))


def _behind(chances: list[int], lead: list[int]) -> bool:
    gaps = [ahead - it for it, ahead in zip(chances, lead, strict=True)]
    count, total = len(gaps), sum(gaps)
    spread = count * sum(gap * gap for gap in gaps) - total * total
    return total * total * (count - 1) >= BEHIND**2 * spread
