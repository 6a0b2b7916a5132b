"""A bot's dice. They are read off the view, so the same view always gets the same move.

That is why a game with bots can be stepped back, saved and resumed, and why two games with one
seed stay alike until a ruling really tells them apart.
"""

from hashlib import blake2b

from ggt.rules.view import View


def luck(view: View, *occasion: object) -> float:
    """A number from 0 up to 1 that looks random, and stays the same for the whole round."""
    assert view.seat is not None
    mine = [character.name for character in view.players[view.seat].characters if character]
    facts = repr((view.seat, view.round, mine, occasion))
    return int.from_bytes(blake2b(facts.encode(), digest_size=6).digest(), "big") / 2**48


def roll(view: View, sides: int) -> int:
    """A number from 0 up to `sides` that looks random, and changes with each decision."""
    hands = [
        [card.text for card in player.hand or ()] or player.hand_size for player in view.players
    ]
    waiting = [step.kind for step in view.waiting]
    turn = view.turn and tuple(view.turn)
    return int(sides * luck(view, hands, waiting, turn, view.pile_size, view.mesa_size))
