"""How the sensible bot answers when it is asked. Each function gives a move, or None to let be."""

from ggt.analysis.bots.beliefs import Beliefs
from ggt.analysis.bots.choosing import (
    best,
    can_spare,
    cost,
    dares,
    first,
    legal,
    plausible,
    side_of,
)
from ggt.analysis.bots.worth import PRECIOUS, SURE, card_worth, effect_worth, mesa_worth
from ggt.rules.cards import Face
from ggt.rules.moves import PASS, Move
from ggt.rules.terms import Decision, Effect, PileEnd, Verb
from ggt.words.spelling import spelled_side

#: The hostility from which a claim is worth testing with an Acusação, which kills nobody.
SUSPECT = 0.3

#: The effect that is aimed at the steps that do not name a side of a card.
_AIMED = {Decision.PARALYSE: Effect.PARALYSE, Decision.CONVERTED: Effect.KILL}


def challenge(mind: Beliefs) -> Move | None:
    """Call a false claim unless it is a friend's, and test a suspect with the harmless card."""
    step = mind.view.waiting[0]
    assert step.who and step.name
    hostility = mind.hostility(step.who.seat)
    false = mind.knows_false(step.who.seat, step.name)
    disputed = sum(step.name in player.claims for player in mind.view.players) > 1
    doubtful = false or disputed or mind.has_lied(step.who.seat)

    def worth(move: Move) -> float:
        deadly = side_of(move).effect == Effect.THREATEN
        if not hostility or cost(mind, move) >= PRECIOUS or side_of(move).by_hand:
            return 0
        if mind.monster:  # showing that teens are teens only narrows the search
            return 2 * doubtful if deadly else false
        if deadly:
            return false or (doubtful and hostility >= SURE)
        return 2 * (doubtful or hostility > SUSPECT)

    return best(mind, legal(mind, Verb.PLAY), worth, above=0)


def show(mind: Beliefs) -> Move | None:
    """Show the teen that was claimed, if it was true, and the monster only if it is eager."""
    threatened = mind.view.waiting[0].name

    def worth(move: Move) -> float:
        if move.word == mind.monster:
            return 2 if mind.eager else -2
        if threatened:
            return 1 if move.word == threatened else -(move.word in mind.useful)
        return move.word in mind.view.players[mind.seat].claims

    return best(mind, mind.view.moves, worth)


def lose(mind: Beliefs) -> Move | None:
    """Offer up the teen under the vest, or else one with no ability for the turn."""

    def worth(move: Move) -> float:
        return 2 * (move.targets[0] == mind.view.vest) - (move.word in mind.useful)

    return best(mind, legal(mind, Verb.LOSE), worth)


def rescue(mind: Beliefs) -> Move | None:
    """Die for a more useful teen of one's own, or to keep a friend in the game."""
    step = mind.view.waiting[0]
    honest = first([move for move in legal(mind, Verb.CLAIM) if move.word in mind.mine])
    if not honest or not all(character.alive for character in mind.mine.values()):
        return None
    if not step.who:  # a Death card has named a face-down teen
        return honest if step.name in mind.mine and step.name in mind.useful else None
    characters = mind.view.players[step.who.seat].characters
    if step.who.seat == mind.seat:
        victim = characters[step.who.slot or 0]
        return honest if victim and victim.name in mind.useful else None
    friend = not mind.monster and mind.hostility(step.who.seat) < 1 - SURE
    return honest if friend and any(it and not it.alive for it in characters) else None


def resist(mind: Beliefs) -> Move | None:
    """Say Leon or Lilo when it is true, or when it could be and there is something to lose."""
    claims = legal(mind, Verb.CLAIM)
    if PASS not in mind.view.moves:
        return first(claims)
    if dares(mind) and any(card_worth(mind, card) >= PRECIOUS for card in mind.hand):
        return first([move for move in claims if plausible(mind, move)])
    return None


def mask(mind: Beliefs) -> Move | None:
    """Only a monster wants a capture to fail."""
    masks = [move for move in legal(mind, Verb.PLAY) if side_of(move).effect == Effect.MASK]
    return first(masks) if mind.monster else None


def invert(mind: Beliefs) -> Move | None:
    """Turn the opened card around when its other end is clearly better."""
    card, end, _owner = mind.view.opened[-1]
    gain = mesa_worth(mind, Face(card, card.ends[-1] - end)) - mesa_worth(mind, Face(card, end))
    cards = [move for move in legal(mind, Verb.PLAY) if side_of(move).effect == Effect.INVERT]
    return first(legal(mind, Verb.USE) + cards) if gain > PRECIOUS else None


def answer_offer(mind: Beliefs) -> Move | None:
    """Swap a spare card for an unseen one, but not to please a known monster."""
    proposer = mind.view.waiting[0].who
    assert proposer
    welcome = mind.monster or mind.hostility(proposer.seat) < SURE
    spare = [move for move in legal(mind, Verb.ACCEPT) if welcome and can_spare(mind, move)]
    return best(mind, spare, lambda move: -cost(mind, move)) or first(legal(mind, Verb.REFUSE))


def put_back(mind: Beliefs) -> Move | None:
    """Return the poorest card: underneath, unless a teen can leave a clue for the next one."""
    turn = mind.view.turn
    shares = not mind.monster and turn and turn.action  # or it would draw the card again itself

    def worth(move: Move) -> float:
        place = PileEnd.TOP if shares and move.card and move.card.clue else PileEnd.BOTTOM
        return (move.pile_end == place) / 100 - cost(mind, move)

    return best(mind, mind.view.moves, worth)


def aim(mind: Beliefs) -> Move | None:
    """Aim an effect where it does most good."""
    step = mind.view.waiting[0]
    effect = _AIMED.get(step.kind) or spelled_side(step.name or "").effect

    def worth(move: Move) -> float:
        return sum(effect_worth(mind, effect, target) for target in move.targets)

    return best(mind, mind.view.moves, worth)


def defuse(mind: Beliefs) -> Move | None:
    """Remove the worst bomb."""
    bombs = mind.view.bombs
    return best(mind, mind.view.moves, lambda move: -mesa_worth(mind, bombs[move.bomb or 0].face))
