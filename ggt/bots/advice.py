"""Advice from the thinking bot: a hint during a game, and a review after it.

Every judgement is made from the view that the seat had then, so hindsight plays no part.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from math import sqrt
from operator import sub
from statistics import fmean, median, stdev
from typing import NamedTuple

from ggt.bots.features import CERTAIN, TEEN, chance, fitted, phase_of, read_hand
from ggt.bots.players import deciding, thinking
from ggt.bots.thinking_bot import after, after_round, guesses, outlook
from ggt.game.game import Game, check_game
from ggt.game.view import View
from ggt.rules.moves import PASS, Move
from ggt.rules.state import LIT, State
from ggt.rules.terms import Decision, EventKind, PileEnd, Verb
from ggt.text.catalogue import N_, _
from ggt.text.names import seat_of
from ggt.text.narration import move_text

#: The guessed games in which a hint is watched, and in how many a thing must happen to be told.
WATCHED, NOTABLE = 20, 3
#: The guessed games that pick its rival, and the points beyond the noise that set the two apart.
GLANCED, CLEAR = 4, 1.5
#: The moves that can take the credit for what follows them. After the others it was coming anyway.
_DEEDS = (Verb.DRAW, Verb.PLAY, Verb.CLAIM, Verb.USE, Verb.PLACE, Verb.CHOOSE)

#: Each doubtful decision is tried in a few guessed games, and the worst again in many fresh ones.
FEW, MANY = 6, 48
SUSPECTS, MOST_MISTAKES = 5, 3
#: The standard errors in a margin: 99%, since several decisions are put to the test.
Z = 2.58
#: What a loss must exceed its margin by, because the chances themselves are only estimates.
SLACK = 0.03


class Hint(NamedTuple):
    """A move, and a sentence or two that speak for it."""

    move: Move
    reason: str


def _teen_seats(s: State) -> list[int]:
    return [seat for seat in s.seats_from(0) if seat not in s.monster_seats]


def _foes(s: State, seat: int) -> list[int]:
    return _teen_seats(s) if seat in s.monster_seats else list(s.monster_seats)


def _lives(s: State) -> int:
    """How many living characters the teen players have."""
    return sum(character.alive for seat in _teen_seats(s) for character in s.characters[seat])


def _progress(s: State, seat: int) -> int:
    """How many cards of a set a seat holds."""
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
        lambda s, _seat: sum(_progress(s, seat) for seat in _teen_seats(s)),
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
        lambda s, _seat: -sum(_progress(s, seat) for seat in _teen_seats(s)),
        N_("It set a teen player back on the way to a set {in_games}."),
    ),
    (
        lambda s, _seat: sum(
            s.lanterns[seat] == LIT and _progress(s, seat) > 1 for seat in _teen_seats(s)
        ),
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
    reason = _watched_reason(view, move, games) or _general_reason(view, move)
    return Hint(move, " ".join([reason, *_next_best(view, move, games)]))


def _next_best(view: View, move: Move, games: list[State]) -> Iterator[str]:
    """A sentence on how the move compares with the next best of its verb, if there is one."""

    def chances(move: Move, games: list[State]) -> list[float]:
        return [100 * chance(after(game, move).state, view.seat or 0) / CERTAIN for game in games]

    if rivals := [other for other in view.moves if other.verb == move.verb and other != move]:
        rival = max(rivals, key=lambda move: sum(chances(move, games[:GLANCED])))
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
    mine = [character for character in view.players[view.seat].characters if character]
    monster = next((character for character in mine if character.monster), None)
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
    starts = [after(game, PASS).state if PASS in view.moves else game for game in games]
    ends = [after(game, move) for game in games]
    gains = (*(_FOR_MONSTERS if seat in starts[0].monster_seats else _FOR_TEENS), *_FOR_ALL)
    outcomes = list(zip(starts, ends, strict=True))
    counts = []
    for measure, sentence in gains:
        count = sum(measure(end.state, seat) > measure(start, seat) for start, end in outcomes)
        counts.append((count, sentence))
    if _is_bluff(view, move):
        challenged = (any(event.kind == EventKind.CLAIM_FELL for event in end.log) for end in ends)
        stood = WATCHED - sum(challenged)
        counts.insert(0, (stood, N_("It is a bluff, and it worked {in_games}.")))
    for count, sentence in counts:
        if count >= NOTABLE:
            among = _("in {count} of {total} imagined games that fit what you know")
            return _(sentence).format(in_games=among.format(count=count, total=WATCHED))
    return None


def _is_bluff(view: View, move: Move) -> bool:
    mine = view.players[view.seat or 0].characters
    held = any(character and character.name == move.word for character in mine)
    return move.verb == Verb.CLAIM and not held


def _general_reason(view: View, move: Move) -> str:
    """A reason for when there is no particular one: of its kind, the move did best."""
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


# The review of a game.


class Mistake(NamedTuple):
    """A decision, and the seat's chance at the end of that round after each of two moves."""

    #: How many moves of `Game.history` came before it.
    index: int  # type: ignore[assignment]
    round: int
    played: Move
    better: Move
    played_chance: float
    better_chance: float
    #: How far the loss may be off, by the luck of the guessed games.
    margin: float
    #: Whether it lost the game within the round, or let a sure win go. That is never noise.
    decisive: bool = False

    @property
    def loss(self) -> float:
        """The chance of winning that it cost."""
        return self.better_chance - self.played_chance


class Review(NamedTuple):
    """What a review has found so far."""

    #: Each round, and the chance of the seat's side as it began.
    chances: tuple[tuple[int, float], ...] = ()
    #: Any that were decisive, and then the costliest.
    mistakes: tuple[Mistake, ...] = ()
    #: How many of the seat's decisions were weighed.
    judged: int = 0
    #: How much of the work is done, from 0 to 1.
    done: float = 0


class Bin(NamedTuple):
    """Rounds whose chances were alike, in games that the weights were not fitted to."""

    predicted: float
    observed: float
    positions: int
    games: int


def calibration() -> tuple[Bin, ...]:
    """How often sensible bots went on to win, for each tenth of the chances that a review gives."""
    return tuple(Bin(*row) for row in fitted()["calibration"])


def review(game: Game, seat: int | str) -> Review:
    """Review a seat's play, in a game that is over or not."""
    *_steps, whole = reviewing(game, seat)
    return whole


def reviewing(game: Game, seat: int | str) -> Iterator[Review]:
    """A review in short steps, for a page that must stay alive. The last one is whole."""
    check_game(game)
    seat, history = seat_of(seat, game.players), game.history()
    replay, found = game.beginning(), Review()
    doubts: list[tuple[Mistake, View]] = []
    for index, move in enumerate(history):
        before = found
        if not found.chances or replay.round > found.chances[-1][0]:
            point = replay.round, outlook(replay.view(seat))
            found = found._replace(chances=(*found.chances, point))
        if replay.to_move == seat and len(replay.moves()) > 1:
            view = replay.view(seat)
            if view.waiting[0].kind != Decision.BY_HAND:
                found = found._replace(judged=found.judged + 1)
                doubts += [(doubt, view) for doubt in _doubt(view, index, move)]
        replay.push(move)
        if found is not before:
            yield found._replace(done=0.6 * (index + 1) / len(history))

    doubts.sort(key=lambda doubt: _gravest_first(doubt[0]))
    del doubts[SUSPECTS + sum(doubt.decisive for doubt, _view in doubts) :]
    mistakes = []
    for count, (doubt, view) in enumerate(doubts):
        yield found._replace(done=0.6 + 0.4 * count / len(doubts))
        mistakes.append(_compare(view, doubt.index, doubt.played, doubt.better, MANY))
    clear = [
        mistake for mistake in mistakes if mistake.decisive or mistake.loss > mistake.margin + SLACK
    ]
    yield found._replace(mistakes=tuple(sorted(clear, key=_gravest_first)[:MOST_MISTAKES]), done=1)


def _gravest_first(mistake: Mistake) -> tuple[bool, float]:
    return not mistake.decisive, -mistake.loss


def _doubt(view: View, index: int, played: Move) -> list[Mistake]:
    """The bot's move, or its best of the kind that was played, if one seems to do better."""
    alike = tuple(move for move in view.moves if move.verb == played.verb)
    views = [replace(view, moves=alike), view] if 1 < len(alike) < len(view.moves) else [view]
    others = dict.fromkeys(move for view in views if (move := thinking(view)) != played)
    tried = [_compare(view, index, played, move, FEW) for move in others]
    doubts = [mistake for mistake in tried if mistake.decisive or mistake.loss > SLACK]
    return sorted(doubts, key=_gravest_first)[:1]


def _compare(view: View, index: int, played: Move, better: Move, count: int) -> Mistake:
    """Try two moves in the same guessed games, which differ with their count."""
    assert view.seat is not None
    games = list(islice(guesses(view, count), count))
    low, high = (
        [chance(after_round(game, move).state, view.seat) / CERTAIN for game in games]
        for move in (played, better)
    )
    margin = Z * stdev(map(sub, high, low)) / sqrt(count)
    # Only a game that is over has a chance of 0 or 1.
    decisive = (max(low) == 0 < median(high)) or (median(low) < 1 == min(high))
    return Mistake(index, view.round, played, better, fmean(low), fmean(high), margin, decisive)
