"""What the sensible bot's decisions share: picking the best move, and daring a bluff."""

from collections.abc import Callable, Sequence
from math import inf

from ggt.analysis.bots.beliefs import Beliefs
from ggt.analysis.bots.luck import luck, roll
from ggt.analysis.bots.worth import A_DRAW, card_worth
from ggt.rules.cards import Side
from ggt.rules.moves import Move
from ggt.rules.terms import Effect, Verb

#: How often to bluff when there is nothing honest to do. A teen who lies draws suspicion.
BLUFFS_AS_MONSTER, BLUFFS_WHILE_SEARCHING, BLUFFS_AFTERWARDS = 0.7, 0.15, 0.6


def legal(mind: Beliefs, verb: Verb) -> list[Move]:
    """The legal moves with that verb."""
    return mind.by_verb.get(verb, [])


def first(moves: Sequence[Move]) -> Move | None:
    """The first of some moves, if there are any."""
    return moves[0] if moves else None


def best(
    mind: Beliefs, moves: Sequence[Move], worth: Callable[[Move], float], above: float = -inf
) -> Move | None:
    """The move of most worth, if that is above a threshold. Luck settles a tie."""
    if not moves:
        return None
    worths = [round(worth(move), 6) for move in moves]  # Pythons differ in how they add floats
    most = max(worths)
    if most <= above:
        return None
    tied = [move for move, each in zip(moves, worths, strict=True) if each == most]
    return tied[0] if len(tied) == 1 else tied[roll(mind.view, len(tied))]


def side_of(move: Move) -> Side:
    """The side of its card that a move uses."""
    assert move.card
    return move.card.sides[move.end or 0]


def cost(mind: Beliefs, move: Move) -> float:
    """The worth of the card that a move parts with."""
    return card_worth(mind, move.card) if move.card else 0


def can_spare(mind: Beliefs, move: Move) -> bool:
    """Whether a move's card is of no use here, and no weapon in the wrong hands."""
    assert move.card
    return cost(mind, move) <= A_DRAW and all(
        side.effect != Effect.KILL for side in move.card.sides
    )


def dares(mind: Beliefs) -> bool:
    """Whether to bluff this round."""
    if mind.monster:
        rate = 1 if mind.eager else BLUFFS_AS_MONSTER
    else:
        rate = BLUFFS_WHILE_SEARCHING if mind.searching else BLUFFS_AFTERWARDS
    return luck(mind.view, "bluff") < rate


def plausible(mind: Beliefs, claim: Move) -> bool:
    """Whether a bluff fits the story so far: the teen could be here, and nobody else says so."""
    view, teen = mind.view, str(claim.word)
    face_down = [name for name, character in mind.mine.items() if not character.revealed]
    claims = view.players[mind.seat].claims
    story = [name for name in claims if name in face_down or name not in mind.seen]
    if teen in story:
        return True
    if mind.knows_false(mind.seat, teen) or any(teen in other.claims for other in view.players):
        return False
    second_lie = teen in mind.useful and any(
        it in mind.useful and it not in face_down for it in story
    )
    return len(story) < len(face_down) and not second_lie
