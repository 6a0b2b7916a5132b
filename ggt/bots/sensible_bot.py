"""The sensible bot: what it does at each kind of decision, without looking ahead.

Each habit gives a move, or None to leave the decision to the next.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from hashlib import blake2b
from math import inf

from ggt.bots.beliefs import (
    A_DRAW,
    PRECIOUS,
    SURE,
    Beliefs,
    action_worth,
    card_worth,
    effect_worth,
    mesa_worth,
)
from ggt.game.view import View
from ggt.rules.box import Ability
from ggt.rules.cards import JOKER, Card, Face, Side
from ggt.rules.moves import PASS, Move
from ggt.rules.terms import Decision, Effect, PileEnd, Verb
from ggt.text.spelling import spelled_side

#: How often to bluff when there is nothing honest to do. A teen who lies draws suspicion.
BLUFFS_AS_MONSTER, BLUFFS_WHILE_SEARCHING, BLUFFS_AFTERWARDS = 0.7, 0.15, 0.6
#: How often a full hand leads to an offer.
OFFERS = 0.15
#: The hostility from which a claim is worth testing with an Acusação, which kills nobody.
SUSPECT = 0.3
#: The cards that a bot plays in one round, at most. The rules set no limit on Quick cards, and
#: those that draw can bring one another back for ever. Nothing else can be repeated at will.
MOST_PLAYS = 10

#: The effect that is aimed at the steps that do not name a side of a card.
_AIMED = {Decision.PARALYSE: Effect.PARALYSE, Decision.CONVERTED: Effect.KILL}


def habit(mind: Beliefs) -> Move:
    """The move that a sensible player makes."""
    view = mind.view
    decide = _DECISIONS.get(view.waiting[0].kind)
    if decide and (move := decide(mind)):
        return move
    # With nothing worth doing, let it pass if that is allowed, or part with as little as possible.
    if PASS in view.moves:
        return PASS
    return _best(mind, view.moves, lambda move: -cost(mind, move)) or view.moves[0]


def within_limit(view: View) -> View:
    """The view that a bot decides from: it applies nothing by hand, and plays only its share."""
    if view.waiting[0].kind == Decision.BY_HAND:
        return replace(view, moves=(PASS,))
    if view.plays < MOST_PLAYS:
        return view
    return replace(view, moves=tuple(move for move in view.moves if move.verb != Verb.PLAY))


def _luck(view: View, *occasion: object) -> float:
    """A number from 0 up to 1 that looks random, and stays the same for the whole round."""
    assert view.seat is not None
    mine = [character.name for character in view.players[view.seat].characters if character]
    facts = repr((view.seat, view.round, mine, occasion))
    return int.from_bytes(blake2b(facts.encode(), digest_size=6).digest(), "big") / 2**48


def lucky_number(view: View, sides: int) -> int:
    """A number from 0 up to `sides` that looks random, and changes with each decision."""
    hands = [
        [card.text for card in player.hand or ()] or player.hand_size for player in view.players
    ]
    waiting = [step.kind for step in view.waiting]
    turn = view.turn and tuple(view.turn)
    return int(sides * _luck(view, hands, waiting, turn, view.pile_size, view.mesa_size))


def legal(mind: Beliefs, verb: Verb) -> list[Move]:
    """The legal moves with that verb."""
    return mind.by_verb.get(verb, [])


def _first(moves: Sequence[Move]) -> Move | None:
    """The first of some moves, if there are any."""
    return moves[0] if moves else None


def _best(
    mind: Beliefs, moves: Sequence[Move], worth: Callable[[Move], float], above: float = -inf
) -> Move | None:
    """The move of most worth, if that is above a threshold. Luck settles a tie."""
    if not moves:
        return None
    worths = [round(worth(move), 6) for move in moves]  # Pythons differ in how they add floats
    most = max(worths)
    if most <= above:
        return None
    tied = [move for move, value in zip(moves, worths, strict=True) if value == most]
    return tied[0] if len(tied) == 1 else tied[lucky_number(mind.view, len(tied))]


def cost(mind: Beliefs, move: Move) -> float:
    """The worth of the card that a move parts with."""
    return card_worth(mind, move.card) if move.card else 0


def _can_spare(mind: Beliefs, move: Move) -> bool:
    """Whether a move's card is of no use here, and no weapon in the wrong hands."""
    assert move.card
    kills = any(side.effect == Effect.KILL for side in move.card.sides)
    return cost(mind, move) <= A_DRAW and not kills


def _dares(mind: Beliefs) -> bool:
    """Whether to bluff this round."""
    if mind.monster:
        rate = 1 if mind.eager else BLUFFS_AS_MONSTER
    else:
        rate = BLUFFS_WHILE_SEARCHING if mind.searching else BLUFFS_AFTERWARDS
    return _luck(mind.view, "bluff") < rate


def _plausible(mind: Beliefs, claim: Move) -> bool:
    """Whether a bluff fits the story so far: the teen could be here, and nobody else says so."""
    view, teen = mind.view, str(claim.word)
    face_down = [name for name, character in mind.mine.items() if not character.revealed]
    claims = view.players[mind.seat].claims
    story = [name for name in claims if name in face_down or name not in mind.seen]
    if teen in story:
        return True
    if mind.knows_false(mind.seat, teen) or any(teen in other.claims for other in view.players):
        return False
    lies = [told for told in story if told not in face_down]
    second_lie = teen in mind.useful and any(lie in mind.useful for lie in lies)
    return len(story) < len(face_down) and not second_lie


# On its own turn.


def _take_turn(mind: Beliefs) -> Move | None:
    """The next thing worth doing, in order of urgency. Placing a card ends the turn."""
    return (
        _capture(mind)
        or _come_out(mind)
        or _play_card(mind)
        or _use_monster(mind)
        or _claim(mind)
        or _negotiate(mind)
        or _first(legal(mind, Verb.DRAW))
        or _place_card(mind)
    )


def _capture(mind: Beliefs) -> Move | None:
    return _best(mind, legal(mind, Verb.CAPTURE), lambda move: JOKER not in move.clues)


def _come_out(mind: Beliefs) -> Move | None:
    """An eager monster reveals itself, where the table's rulings allow it."""
    return _first(legal(mind, Verb.REVEAL)) if mind.eager else None


def _play_card(mind: Beliefs) -> Move | None:
    def worth(move: Move) -> float:
        assert move.card
        action, *second_half = move.card.actions(move.end or 0)
        gain = action_worth(mind, action, mind.seat, move.targets)
        for side in second_half:
            gain += action_worth(mind, side, mind.seat)
        price = cost(mind, move)
        return gain - price if price >= PRECIOUS else gain

    plays = legal(mind, Verb.PLAY)
    if not plays:
        return None
    # One card still has to go on the Mesa, and it should not be a precious one.
    spare = [card for card in mind.hand if card_worth(mind, card) < PRECIOUS]
    return _best(mind, plays, worth, above=A_DRAW) if len(spare) > 1 else None


def _use_monster(mind: Beliefs) -> Move | None:
    """Use a face-up monster's ability if it helps, or if it must be used."""

    def worth(move: Move) -> float:
        if side := _own_side(mind, move):
            return action_worth(mind, side, mind.seat, move.targets)
        if move.targets:
            return effect_worth(mind, str(mind.ability), move.targets[0])
        if mind.ability == Verb.PLACE:  # the extra card pays with two that do harm
            return sum(_does_harm(mind, card) for card in mind.hand) - 1
        return 1

    uses = legal(mind, Verb.USE)
    return _best(mind, uses, worth, above=-inf if len(uses) == len(mind.view.moves) else 0)


def _own_side(mind: Beliefs, move: Move) -> Side | None:
    """What the character of a move does, if it is one that the manual does not describe."""
    character = mind.view.box.cast.get(str(move.word))
    return character.side if character else None


def _does_harm(mind: Beliefs, card: Card) -> bool:
    return any(mesa_worth(mind, Face(card, end)) > A_DRAW for end in card.ends)


def _claim(mind: Beliefs) -> Move | None:
    """Use a teen's ability honestly or, failing that, now and then by a bluff."""

    def worth(move: Move) -> float:
        if side := _own_side(mind, move):
            return action_worth(mind, side, mind.seat, move.targets)
        if move.targets:
            victim = move.targets[0]
            return 0 if mind.resists(victim.seat) else effect_worth(mind, "extort", victim)
        short_of_cards = len(mind.hand) < mind.view.box.numbers.hand_limit - 1
        return 3 if short_of_cards == (mind.view.box.teens[str(move.word)] == Ability.DRAW) else 2

    claims = legal(mind, Verb.CLAIM)
    honest = _best(mind, [move for move in claims if move.word in mind.mine], worth, above=0)
    if honest or not claims or not _dares(mind):
        return honest
    return _best(mind, [move for move in claims if _plausible(mind, move)], worth, above=0)


def _negotiate(mind: Beliefs) -> Move | None:
    """With a full hand, now and then offer a useless card to the likeliest friend."""
    turn, full = mind.view.turn, len(mind.hand) >= mind.view.box.numbers.hand_limit
    if not turn or turn.action or turn.refused_by or not full:
        return None
    if _luck(mind.view, "offer") >= OFFERS:
        return None
    offers = [move for move in legal(mind, Verb.OFFER) if _can_spare(mind, move)]
    return _best(mind, offers, lambda move: -mind.hostility(move.targets[0].seat), above=-SURE)


def _place_card(mind: Beliefs) -> Move | None:
    """Place the card that does most on the Mesa and is missed least in hand."""
    # The cards that a monster rummages for are an opponent's, so the better they are, the better.
    sign = 1 if mind.view.waiting[0].kind == Decision.RUMMAGE else -1

    def worth(move: Move) -> float:
        return mesa_worth(mind, move.face) + sign * cost(mind, move)

    return _best(mind, legal(mind, Verb.PLACE), worth)


# When it is asked something.


def _challenge(mind: Beliefs) -> Move | None:
    """Call a false claim unless it is a friend's, and test a suspect with the harmless card."""
    step = mind.view.waiting[0]
    assert step.who and step.name
    hostility = mind.hostility(step.who.seat)
    false = mind.knows_false(step.who.seat, step.name)
    disputed = sum(step.name in player.claims for player in mind.view.players) > 1
    doubtful = false or disputed or mind.has_lied(step.who.seat)

    def worth(move: Move) -> float:
        deadly = move.side.effect == Effect.THREATEN
        if not hostility or cost(mind, move) >= PRECIOUS or move.side.by_hand:
            return 0
        if mind.monster:  # showing that teens are teens only narrows the search
            return 2 * doubtful if deadly else false
        if deadly:
            return false or (doubtful and hostility >= SURE)
        return 2 * (doubtful or hostility > SUSPECT)

    return _best(mind, legal(mind, Verb.PLAY), worth, above=0)


def _show(mind: Beliefs) -> Move | None:
    """Show the teen that was claimed, if it was true, and the monster only if it is eager."""
    threatened = mind.view.waiting[0].name

    def worth(move: Move) -> float:
        if move.word == mind.monster:
            return 2 if mind.eager else -2
        if threatened:
            return 1 if move.word == threatened else -(move.word in mind.useful)
        return move.word in mind.view.players[mind.seat].claims

    return _best(mind, mind.view.moves, worth)


def _lose(mind: Beliefs) -> Move | None:
    """Offer up the teen under the vest, or else one with no ability for the turn."""

    def worth(move: Move) -> float:
        return 2 * (move.targets[0] == mind.view.vest) - (move.word in mind.useful)

    return _best(mind, legal(mind, Verb.LOSE), worth)


def _rescue(mind: Beliefs) -> Move | None:
    """Die for a more useful teen of one's own, or to keep a friend in the game."""
    step = mind.view.waiting[0]
    honest = _first([move for move in legal(mind, Verb.CLAIM) if move.word in mind.mine])
    if not honest or not all(character.alive for character in mind.mine.values()):
        return None
    if not step.who:  # a Death card has named a face-down teen
        return honest if step.name in mind.mine and step.name in mind.useful else None
    characters = mind.view.players[step.who.seat].characters
    if step.who.seat == mind.seat:
        victim = characters[step.who.slot or 0]
        return honest if victim and victim.name in mind.useful else None
    friend = not mind.monster and mind.hostility(step.who.seat) < 1 - SURE
    last_life = any(character and not character.alive for character in characters)
    return honest if friend and last_life else None


def _resist(mind: Beliefs) -> Move | None:
    """Say Leon or Lilo when it is true, or when it could be and there is something to lose."""
    claims = legal(mind, Verb.CLAIM)
    if PASS not in mind.view.moves:
        return _first(claims)
    if _dares(mind) and any(card_worth(mind, card) >= PRECIOUS for card in mind.hand):
        return _first([move for move in claims if _plausible(mind, move)])
    return None


def _mask(mind: Beliefs) -> Move | None:
    """Only a monster wants a capture to fail."""
    masks = [move for move in legal(mind, Verb.PLAY) if move.side.effect == Effect.MASK]
    return _first(masks) if mind.monster else None


def _invert(mind: Beliefs) -> Move | None:
    """Turn the opened card around when its other end is clearly better."""
    card, end, _owner = mind.view.opened[-1]
    gain = mesa_worth(mind, Face(card, card.ends[-1] - end)) - mesa_worth(mind, Face(card, end))
    cards = [move for move in legal(mind, Verb.PLAY) if move.side.effect == Effect.INVERT]
    return _first(legal(mind, Verb.USE) + cards) if gain > PRECIOUS else None


def _answer_offer(mind: Beliefs) -> Move | None:
    """Swap a spare card for an unseen one, but not to please a known monster."""
    proposer = mind.view.waiting[0].who
    assert proposer
    welcome = mind.monster or mind.hostility(proposer.seat) < SURE
    spare = [move for move in legal(mind, Verb.ACCEPT) if welcome and _can_spare(mind, move)]
    return _best(mind, spare, lambda move: -cost(mind, move)) or _first(legal(mind, Verb.REFUSE))


def _put_back(mind: Beliefs) -> Move | None:
    """Return the poorest card: underneath, unless a teen can leave a clue for the next one."""
    turn = mind.view.turn
    shares = not mind.monster and turn and turn.action  # or it would draw the card again itself

    def worth(move: Move) -> float:
        place = PileEnd.TOP if shares and move.card and move.card.clue else PileEnd.BOTTOM
        return (move.pile_end == place) / 100 - cost(mind, move)

    return _best(mind, mind.view.moves, worth)


def _aim(mind: Beliefs) -> Move | None:
    """Aim an effect where it does most good."""
    step = mind.view.waiting[0]
    effect = _AIMED.get(step.kind) or spelled_side(step.name or "").effect

    def worth(move: Move) -> float:
        return sum(effect_worth(mind, effect, target) for target in move.targets)

    return _best(mind, mind.view.moves, worth)


def _defuse(mind: Beliefs) -> Move | None:
    """Remove the worst bomb."""
    bombs = mind.view.bombs
    return _best(mind, mind.view.moves, lambda move: -mesa_worth(mind, bombs[move.bomb or 0].face))


#: What the sensible bot does at each kind of waiting step.
_DECISIONS: dict[Decision, Callable[[Beliefs], Move | None]] = {
    Decision.TURN: _take_turn,
    Decision.ABILITY: _use_monster,
    Decision.EXTRA_CARD: _place_card,
    Decision.RUMMAGE: _place_card,
    Decision.QUICK: _come_out,
    Decision.CHALLENGE: _challenge,
    Decision.ACCUSATION: _show,
    Decision.VICTIM: _lose,
    Decision.SACRIFICE: _lose,
    Decision.RESCUE: _rescue,
    Decision.EXTORTION: _resist,
    Decision.CAPTURE: _mask,
    Decision.OPENED: _invert,
    Decision.OFFER: _answer_offer,
    Decision.RETURN: _put_back,
    Decision.AIM: _aim,
    Decision.PARALYSE: _aim,
    Decision.CONVERTED: _aim,
    Decision.DEFUSAL: _defuse,
}
