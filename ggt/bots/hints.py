"""Hints: the thinking bot's move and why it is good, or why it is better than another.

A reason is a plain fact, or a count of what the move did in games that fit the seat's view.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import sqrt
from operator import sub
from statistics import fmean, stdev
from typing import NamedTuple

from ggt.bots.beliefs import Beliefs, card_worth
from ggt.bots.features import CERTAIN, TEEN, chance, phase_of, read_hand
from ggt.bots.players import deciding, thinking
from ggt.bots.thinking_bot import after, after_round, guesses
from ggt.game.deduction import suspects
from ggt.game.view import View
from ggt.rules.capture import SET_SIZE
from ggt.rules.cards import Card, Face
from ggt.rules.moves import PASS, Move
from ggt.rules.state import LIT, State
from ggt.rules.terms import Decision, EventKind, PileEnd, Verb
from ggt.text.card_text import card_name, character_rule, face_name, side_text
from ggt.text.catalogue import N_, _
from ggt.text.narration import move_text
from ggt.text.rulebook import Rule

#: The guessed games in which a move is watched, and in how many a thing must happen to be told.
WATCHED, NOTABLE = 20, 3
#: The guessed games that pick its rival, and the points beyond the noise that set the two apart.
GLANCED, CLEAR = 4, 1.5
#: The moves that can take the credit for what follows them. After the others it was coming anyway.
_DEEDS = (Verb.DRAW, Verb.PLAY, Verb.CLAIM, Verb.USE, Verb.PLACE, Verb.CHOOSE)
_IDLE = (EventKind.NO_EFFECT, EventKind.LAPSED)


class Hint(NamedTuple):
    """A move, and a sentence or two that speak for it."""

    move: Move
    reason: str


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
    return Hint(move, " ".join([_reason(view, move, games), *_next_best(view, move, games)]))


def why_better(view: View, better: Move, played: Move) -> str:
    """What one move had led to by the end of the round, and another had not."""
    games = list(islice(guesses(view, 0), WATCHED))
    with_it, without = (
        [after_round(game, move).state for game in games] for move in (better, played)
    )
    if gain := _gain(view, without, with_it):
        return gain
    if played.card and played.card != better.card:
        return _kept(Beliefs(view), played.card)
    return _plain_reason(view, better) or _reason(view, better, games)


def told_apart(move: Move, other: Move) -> str:
    """A move's label, with its whole card if another move would have the same label."""
    if move.card and move != other and move_text(move) == move_text(other):
        return f"{move_text(move)} ({card_name(move.card)})"
    return move_text(move)


def _next_best(view: View, move: Move, games: list[State]) -> Iterator[str]:
    """A sentence on the next best move of its verb, of those that a reader would call another."""

    def chances(move: Move, games: list[State]) -> list[float]:
        return [100 * chance(after(game, move).state, view.seat or 0) / CERTAIN for game in games]

    alike = (other for other in view.moves if other.verb == move.verb)
    if rivals := [other for other in alike if move_text(other) != move_text(move)]:
        rival = max(rivals, key=lambda move: sum(chances(move, games[:GLANCED])))
        gaps = list(map(sub, chances(move, games), chances(rival, games)))
        if fmean(gaps) > CLEAR + 2 * stdev(gaps) / sqrt(len(gaps)):
            message = _("Next best, about {n} points of chance behind: {move}.")
        else:
            message = _("About as good: {move}.")
        yield message.format(move=move_text(rival), n=round(fmean(gaps)))


# What a move brings about in guessed games.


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


def _all_progress(s: State) -> int:
    return sum(_progress(s, seat) for seat in _teen_seats(s))


def _won(s: State, seat: int) -> int:
    """1 if a seat's side has won, -1 if it has lost, and otherwise 0."""
    return 0 if not s.winner else 1 if chance(s, seat) else -1


#: Something that a seat wants more of, and how to say that a move brought it. The first counts.
_Gain = tuple[Callable[[State, int], int], str]

_DECISIVE: tuple[_Gain, ...] = (
    (lambda s, seat: _won(s, seat) > 0, N_("It won the game {in_games}.")),
    (lambda s, seat: _won(s, seat) >= 0, N_("It staved off defeat {in_games}.")),
)
_FOR_TEENS: tuple[_Gain, ...] = (
    (lambda s, _seat: len(s.captured), N_("It captured the monster {in_games}.")),
    (lambda s, _seat: len(s.unmasked), N_("It exposed the monster {in_games}.")),
    (lambda s, _seat: _lives(s), N_("It left more teens alive {in_games}.")),
    (lambda s, _seat: -len(s.bombs), N_("It left one bomb fewer {in_games}.")),
    (_progress, N_("It brought you nearer to a set {in_games}.")),
    (lambda s, _seat: _all_progress(s), N_("It brought your side nearer to a set {in_games}.")),
    (
        lambda s, _seat: len(s.face_up) * (phase_of(s) == 0),
        N_("It narrowed the search for the monster {in_games}."),
    ),
)
_FOR_MONSTERS: tuple[_Gain, ...] = (
    (lambda s, _seat: -_lives(s), N_("It cost the teens a life {in_games}.")),
    (lambda s, _seat: len(s.bombs), N_("It set a bomb {in_games}.")),
    (
        lambda s, _seat: -_all_progress(s),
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


def _gain(view: View, without: Sequence[State], with_it: Sequence[State]) -> str | None:
    """The first thing that there was more of with a move, often, and seldom less."""
    seat = view.seat or 0
    own = _FOR_MONSTERS if seat in without[0].monster_seats else _FOR_TEENS
    for measure, sentence in (*_DECISIVE, *own, *_FOR_ALL):
        pairs = zip(with_it, without, strict=True)
        gaps = [measure(one, seat) - measure(other, seat) for one, other in pairs]
        more, less = sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)
        if more >= max(NOTABLE, 2 * less + 1):
            return _counted(_(sentence), more)
    return None


def _counted(sentence: str, count: int, **blanks: object) -> str:
    among = _("in {count} of {total} imagined games").format(count=count, total=WATCHED)
    return sentence.format(in_games=among, **blanks)


def _reason(view: View, move: Move, games: list[State]) -> str:
    """What the move brought about, and passing would not have, or else what it is good for."""
    mind = Beliefs(view)
    if move.verb not in _DEEDS:
        return _purpose(mind, move)
    ends = [after(game, move) for game in games]

    def count(*kinds: EventKind) -> int:
        return sum(any(event.kind in kinds for event in end.log) for end in ends)

    if move.verb == Verb.CLAIM and move.word not in mind.mine:
        stood = WATCHED - count(EventKind.CLAIM_FELL)
        return (
            _counted(_("It is a bluff, and it worked {in_games}."), stood)
            + f" {_ability(view, move.word)}"
        )
    if move.verb == Verb.PLACE and count(*_IDLE) == WATCHED:
        idle = _("On this Mesa {card} does nothing, so it is safe there.")
        return f"{idle.format(card=face_name(move.face))} {_rest_of_hand(mind, move)}".strip()
    starts = [after(game, PASS).state if PASS in view.moves else game for game in games]
    return _gain(view, starts, [end.state for end in ends]) or _purpose(mind, move)


# What can be said without looking ahead.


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


def _purpose(mind: Beliefs, move: Move) -> str:
    """What a move is good for, from the cards and the table as they lie."""
    view, step = mind.view, mind.view.waiting[0]
    other = next((name for name in mind.mine if name != move.word), "")
    match move.verb:
        case Verb.DRAW:
            return _why_draw(mind)
        case Verb.PASS:
            return _why_pass(mind)
        case Verb.CLAIM:
            honest = _("You do have {teen}, so this is no bluff.").format(teen=move.word)
            return f"{honest} {_ability(view, move.word)}"
        case Verb.USE:
            return _ability(view, move.word)
        case Verb.REFUSE:
            return _("You would give a card that you chose to keep for one that was not wanted.")
        case Verb.LOSE if view.vest in move.targets:
            return _("{teen} wears the vest.").format(teen=move.word)
        case Verb.LOSE if other:
            return _("You keep {teen}.").format(teen=other) + f" {_ability(view, other)}"
        case Verb.REVEAL if move.word == step.name or move.word in view.players[mind.seat].claims:
            return _("You said that you are {teen}, and this proves it.").format(teen=move.word)
        case Verb.REVEAL if other:
            return _("That way nobody learns that you have {teen}.").format(teen=other)
        case Verb.END:
            return _(
                "You have no card to put on the Mesa, and nothing else to gain from this turn."
            )
        case Verb.PLAY:
            whom = _whose_side(mind, move.targets[0].seat) if move.targets else ""
            return f"{whom} {side_text(move.side)}".strip()
        case Verb.CHOOSE if move.targets and step.kind != Decision.ORDER:
            return _whose_side(mind, move.targets[0].seat)
        case Verb.PLACE if step.kind == Decision.RUMMAGE or not _rest_of_hand(mind, move):
            return side_text(move.side)
    return _rest_of_hand(mind, move) or Rule(step.rule).under(view.rulings).text


def _why_draw(mind: Beliefs) -> str:
    held = read_hand(mind.hand, TEEN).progress
    if not mind.monster and held < SET_SIZE and not mind.eluded:
        words = _(
            "You hold {n} of the {size} clues of a set, and the pile is where clues come from."
        )
        return words.format(n=held, size=SET_SIZE)
    if Verb.PLAY not in mind.by_verb:
        return _("None of your cards can be played now, and the Mesa is about to cost you one.")
    return _("Playing a card and then placing one would cost you two. Drawing keeps your hand up.")


def _why_pass(mind: Beliefs) -> str:
    step = mind.view.waiting[0]
    match step.kind:
        case Decision.CHALLENGE if mind.monster:
            return _("Each teen that is shown narrows the search for you.")
        case Decision.CHALLENGE if step.who:
            keep = _("Your card can still be used later.")
            return f"{_whose_side(mind, step.who.seat)} {keep}"
        case Decision.RESCUE:
            return _("Stepping in would cost you a teen of your own.")
        case Decision.EXTORTION:
            return _("To resist you would have to bluff, and a challenge could expose it.")
        case Decision.OPENED:
            card, end, _owner = mind.view.opened[-1]
            words = _("Turned around, the card would be {card}, which does not help enough.")
            return words.format(card=face_name(Face(card, card.ends[-1] - end)))
    return _("Whatever you could do now, you can still do later.")


def _whose_side(mind: Beliefs, seat: int) -> str:
    """What the viewer can work out of a player."""
    name = mind.view.players[seat].name
    if seat == mind.seat:
        return _("It is best aimed at yourself here.")
    share = suspects(mind.view)[name]
    if share in (0, 1):
        words = _("{player} is a monster.") if share else _("{player} is on the teens' side.")
    else:
        words = _("The chance that {player} is a monster is {chance}.")
    return words.format(player=name, chance=f"{float(share):.0%}")


def _ability(view: View, name: str | None) -> str:
    rule = character_rule(name or "", view.box)
    return rule.text.partition(". ")[0].rstrip(".") + "." if rule else ""


def _rest_of_hand(mind: Beliefs, move: Move) -> str:
    """The best of the cards that are kept, when a move gives one up."""
    others = [card for card in mind.hand if move.card and card != move.card]
    return _kept(mind, max(others, key=partial(card_worth, mind))) if others else ""


def _kept(mind: Beliefs, card: Card) -> str:
    if not card.clue:
        words = _("You keep {card} for later.")
    elif mind.monster:
        words = _("You keep {card} away from the teens.")
    else:
        words = _("You keep {card}, towards a set.")
    return words.format(card=card_name(card))
