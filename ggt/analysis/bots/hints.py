"""A hint: the thinking bot's move, with what came of it in games that fit the player's view."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import sqrt
from operator import sub
from statistics import fmean, stdev
from typing import NamedTuple

from ggt.analysis.bots.chances import CERTAIN, chance, phase_of
from ggt.analysis.bots.guesses import guesses
from ggt.analysis.bots.lookahead import after
from ggt.analysis.bots.players import deciding, thinking
from ggt.analysis.bots.signs import TEEN, read_hand
from ggt.rules.moves import PASS, Move
from ggt.rules.state import LIT, State
from ggt.rules.terms import Decision, EventKind, PileEnd, Verb
from ggt.rules.view import View
from ggt.words.catalogue import N_, _
from ggt.words.prompts import move_text

#: The guessed games in which the move is watched, and in how many a thing must happen to be told.
WATCHED, NOTABLE = 20, 3
#: The guessed games that pick its rival, and the points beyond the noise that set the two apart.
GLANCED, CLEAR = 4, 1.5
#: The moves that can take the credit for what follows them. After the others it was coming anyway.
_DEEDS = (Verb.DRAW, Verb.PLAY, Verb.CLAIM, Verb.USE, Verb.PLACE, Verb.CHOOSE)


class Hint(NamedTuple):
    """A move, and a sentence or two that speak for it."""

    move: Move
    reason: str


def _teens(s: State) -> list[int]:
    return [seat for seat in s.seats_from(0) if seat not in s.monster_seats]


def _foes(s: State, seat: int) -> list[int]:
    return _teens(s) if seat in s.monster_seats else list(s.monster_seats)


def _lives(s: State) -> int:
    return sum(it.alive for seat in _teens(s) for it in s.characters[seat])


def _progress(s: State, seat: int) -> int:
    return read_hand(s.hands[seat], TEEN).progress


#: Something that a seat wants more of, and how to say that a move brought it. The first counts.
_Gain = tuple[Callable[[State, int], int], str]

_FOR_TEENS: tuple[_Gain, ...] = (
    (lambda s, _seat: len(s.captured), N_("It captured the monster {in_games}.")),
    (lambda s, _seat: len(s.unmasked), N_("It exposed the monster {in_games}.")),
    (lambda s, _seat: _lives(s), N_("It brought a teen back {in_games}.")),
    (lambda s, _seat: -len(s.bombs), N_("It removed a bomb {in_games}.")),
    (_progress, N_("It brought you nearer to a set {in_games}.")),
    (
        lambda s, _seat: sum(_progress(s, seat) for seat in _teens(s)),
        N_("It brought your side nearer to a set {in_games}."),
    ),
    (
        lambda s, _seat: len(s.face_up) * (phase_of(s) == 0),
        N_("It narrowed the search for the monster {in_games}."),
    ),
)
_FOR_MONSTERS: tuple[_Gain, ...] = (
    (lambda s, _seat: -_lives(s), N_("It cost the teens a life {in_games}.")),
    (lambda s, _seat: len(s.bombs), N_("It set a bomb {in_games}.")),
    (
        lambda s, _seat: -sum(_progress(s, seat) for seat in _teens(s)),
        N_("It set a teen player back on the way to a set {in_games}."),
    ),
    (
        lambda s, _seat: sum(s.lanterns[it] == LIT and _progress(s, it) > 1 for it in _teens(s)),
        N_("It paralysed a teen player who was near a set {in_games}."),
    ),
)
_FOR_ALL: tuple[_Gain, ...] = (
    (
        lambda s, seat: sum(s.lanterns[foe] == LIT for foe in _foes(s, seat)),
        N_("It paralysed an opponent {in_games}."),
    ),
    (
        lambda s, seat: bool(s.vest and s.vest.seat not in _foes(s, seat)),
        N_("It gave your side the vest {in_games}."),
    ),
    (
        lambda s, seat: -sum(len(s.hands[foe]) for foe in _foes(s, seat)),
        N_("It left the other side with fewer cards {in_games}."),
    ),
)


def hint(view: View) -> Hint:
    """The move that the thinking bot would make, and why. It uses nothing but the view."""
    move = thinking(view)
    if deciding(view).moves == (move,):
        by_hand = view.waiting[0].kind == Decision.BY_HAND
        unread = _("A bot cannot read the printed words: do as they say, and then pass.")
        return Hint(move, unread if by_hand else _("There is nothing else to do."))
    if reason := _plain_reason(view, move):
        return Hint(move, reason)
    games = list(islice(guesses(view, 0), WATCHED))
    reason = _watched_reason(view, move, games) or _last(view, move)
    return Hint(move, " ".join([reason, *_next_best(view, move, games)]))


def _next_best(view: View, move: Move, games: list[State]) -> Iterator[str]:
    """How the move compares with the best other of its kind, of which the same may be true."""

    def chances(move: Move, games: list[State]) -> list[float]:
        return [100 * chance(after(game, move), view.seat or 0) / CERTAIN for game in games]

    if rivals := [it for it in view.moves if it.verb == move.verb and it != move]:
        rival = max(rivals, key=lambda it: sum(chances(it, games[:GLANCED])))
        gaps = list(map(sub, chances(move, games), chances(rival, games)))
        if fmean(gaps) > CLEAR + 2 * stdev(gaps) / sqrt(len(gaps)):
            message = _(
                "Of such moves, the next best gives your side "
                "about {n} percentage points less: {move}."
            )
        else:
            message = _("It is a close choice. The other option: {move}.")
        yield message.format(move=move_text(rival), n=round(fmean(gaps)))


def _plain_reason(view: View, move: Move) -> str | None:
    """What can be said without looking ahead."""
    assert view.seat is not None
    mine = [it for it in view.players[view.seat].characters if it]
    monster = next((it for it in mine if it.monster), None)
    if move.verb == Verb.CAPTURE:
        return _("You hold a set, and the monster can be captured now.")
    if view.waiting[0].kind == Decision.CAPTURE:
        if move.verb == Verb.PLAY:
            return _("Máscara makes this capture fail.")
        return None if monster else _("Your side wants this capture to succeed.")
    if move.verb == Verb.REVEAL and monster and not monster.revealed:
        if move.word != monster.name:
            return _("Showing the teen keeps your monster face down.")
        return _("Your monster's ability only works once it is face up.")
    if move.pile_end == PileEnd.TOP and move.card and move.card.clue and not monster:
        return _("On top of the pile, this clue goes to whoever draws next.")
    return None


def _watched_reason(view: View, move: Move, games: list[State]) -> str | None:
    """What the move brought about in enough guessed games, and passing would not have."""
    seat = view.seat
    if seat is None or move.verb not in _DEEDS:
        return None
    tries = [
        (after(game, PASS) if PASS in view.moves else game, after(game, move)) for game in games
    ]
    first = tries[0][0]
    gains = (*(_FOR_MONSTERS if seat in first.monster_seats else _FOR_TEENS), *_FOR_ALL)
    counts = [
        (sum(measure(end, seat) > measure(start, seat) for start, end in tries), sentence)
        for measure, sentence in gains
    ]
    if _is_bluff(view, move):
        challenged = (any(it.kind == EventKind.CLAIM_FELL for it in end.events) for _, end in tries)
        stood = WATCHED - sum(challenged)
        counts.insert(0, (stood, N_("It is a bluff, and it worked {in_games}.")))
    for count, sentence in counts:
        if count >= NOTABLE:
            among = _("in {count} of {total} imagined games that fit what you know")
            return _(sentence).format(in_games=among.format(count=count, total=WATCHED))
    return None


def _is_bluff(view: View, move: Move) -> bool:
    mine = view.players[view.seat or 0].characters
    return move.verb == Verb.CLAIM and not any(it and it.name == move.word for it in mine)


def _last(view: View, move: Move) -> str:
    """What is left to say: the move did best, in the terms of its kind."""
    match move.verb:
        case Verb.CLAIM if not _is_bluff(view, move):
            return _("You do have {teen}, so this is no bluff.").format(teen=move.word)
        case Verb.PLACE | Verb.DISCARD | Verb.RETURN | Verb.GIVE | Verb.ACCEPT:
            return _("Looking ahead, your side did best when you parted with this card.")
        case Verb.PASS | Verb.REFUSE:
            return _("Looking ahead, no answer did clearly better than letting this go.")
        case Verb.DRAW:
            return _("Looking ahead, no card of yours did clearly better than drawing another.")
    return _("Looking ahead, no other move left your side a clearly better chance.")
