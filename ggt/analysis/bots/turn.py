"""What the sensible bot does on its own turn. Each function gives a move, or None to go on."""

from math import inf

from ggt.analysis.bots.beliefs import Beliefs
from ggt.analysis.bots.choosing import best, can_spare, cost, dares, first, legal, plausible
from ggt.analysis.bots.luck import luck
from ggt.analysis.bots.worth import (
    A_DRAW,
    PRECIOUS,
    SURE,
    action_worth,
    card_worth,
    effect_worth,
    mesa_worth,
)
from ggt.rules.cards import JOKER, Card, Face, Side
from ggt.rules.cast import Ability
from ggt.rules.moves import Move
from ggt.rules.terms import Decision, Verb

#: How often a full hand leads to an offer.
OFFERS = 0.15


def take_turn(mind: Beliefs) -> Move | None:
    """The next thing worth doing, in order of urgency. Placing a card ends the turn."""
    return (
        _capture(mind)
        or come_out(mind)
        or _play_card(mind)
        or use_monster(mind)
        or _claim(mind)
        or _negotiate(mind)
        or first(legal(mind, Verb.DRAW))
        or place(mind)
    )


def _capture(mind: Beliefs) -> Move | None:
    return best(mind, legal(mind, Verb.CAPTURE), lambda move: JOKER not in move.clues)


def come_out(mind: Beliefs) -> Move | None:
    """An eager monster reveals itself, where the table's rulings allow it."""
    return first(legal(mind, Verb.REVEAL)) if mind.eager else None


def _play_card(mind: Beliefs) -> Move | None:
    def worth(move: Move) -> float:
        assert move.card
        action, *second_half = move.card.actions(move.end or 0)
        gain = action_worth(mind, action, mind.seat, move.targets)
        gain += sum(action_worth(mind, side, mind.seat) for side in second_half)
        price = cost(mind, move)
        return gain - price if price >= PRECIOUS else gain

    plays = legal(mind, Verb.PLAY)
    if not plays:
        return None
    # One card still has to go on the Mesa, and it should not be a precious one.
    spare = sum(card_worth(mind, card) < PRECIOUS for card in mind.hand)
    return best(mind, plays, worth, above=A_DRAW) if spare > 1 else None


def use_monster(mind: Beliefs) -> Move | None:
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
    return best(mind, uses, worth, above=-inf if len(uses) == len(mind.view.moves) else 0)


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
    honest = best(mind, [move for move in claims if move.word in mind.mine], worth, above=0)
    if honest or not claims or not dares(mind):
        return honest
    return best(mind, [move for move in claims if plausible(mind, move)], worth, above=0)


def _negotiate(mind: Beliefs) -> Move | None:
    """With a full hand, now and then offer a useless card to the likeliest friend."""
    turn = mind.view.turn
    if (
        not turn
        or turn.action
        or turn.refused_by
        or len(mind.hand) < mind.view.box.numbers.hand_limit
    ):
        return None
    if luck(mind.view, "offer") >= OFFERS:
        return None
    offers = [move for move in legal(mind, Verb.OFFER) if can_spare(mind, move)]
    return best(mind, offers, lambda move: -mind.hostility(move.targets[0].seat), above=-SURE)


def place(mind: Beliefs) -> Move | None:
    """Place the card that does most on the Mesa and is missed least in hand."""
    # The cards that a monster rummages for are an opponent's, so the better they are, the better.
    sign = 1 if mind.view.waiting[0].kind == Decision.RUMMAGE else -1

    def worth(move: Move) -> float:
        assert move.card
        return mesa_worth(mind, Face(move.card, move.end or 0)) + sign * cost(mind, move)

    return best(mind, legal(mind, Verb.PLACE), worth)
