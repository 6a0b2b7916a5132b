"""Seeded games in which much is given away, for the tests of knowledge."""

import random
from itertools import permutations

from random_play import dealt

import ggt
from ggt.bots.players import sensible
from ggt.rules import MANUAL
from ggt.rules.box import BLANK_MONSTER, READINGS
from ggt.rules.cards import Deck
from ggt.text.characters import read_character, with_characters

#: Few cards reveal, and many try the vest, a rescue or an extortion. Two teens share a card.
TELLING = [
    *(f"Death {teen} / Proteção" for teen in MANUAL.teens),
    *(f"Death {teen} / Quick Proteção" for teen in ("Kurt", "Mina", "Leon")),
    *["Death Susan / Death Sam", "Death 2 / Extort", "Death / Proteção", "Acusação / Troca"] * 2,
    *["Bomb 1 Death self / Telefone", "Draw self + Normal Proteção", "Invert / Kit de Desarme"] * 2,
    *["Visible by hand / Draw self", "by hand kills / Discard self", "Máscara / Ameaça"],
    *["Draw everyone / Extort"] * 8,
]
OWN = [
    ("Nina", "teen", "on its turn: Death Kurt"),
    ("Otto", "teen", "when it dies: by hand"),
    ("Cuca", "monster", "on its turn: Death 2 chosen"),
]
BOX = with_characters(
    MANUAL.with_deck(Deck(tuple(map(ggt.card, TELLING)))),
    [read_character(*row, teens=MANUAL.teens) for row in OWN],
)


def telling(seed, players=None, **rulings):
    """A game with the box above. Odd seeds have random readings."""
    rng = random.Random(seed)
    rulings = {key: rng.choice(it) for key, it in READINGS.items() if seed % 2} | rulings
    players = players or 3 + seed % 4
    monsters = [("Florentino", "Noriko", "Cuca", "Loira do Banheiro", "Pacal")[seed % 5]]
    double = players == 6 and seed % 8 > 3
    return ggt.new_game(players, seed, monsters=monsters, double=double, deck=BOX, rulings=rulings)


def any_game(seed):
    """Our deck, a deck drawn at random, or the box above."""
    return telling(seed // 3) if seed % 3 == 0 else dealt(seed * 7, wild=seed % 3 == 1)


def moves_of(game, most, wise=False):
    """Play by verbs at random, so that rare moves come up. Yield each before it is played."""
    rng = random.Random(game.seed)
    for _ in range(most):
        if game.over:
            return
        verb = rng.choice([*dict.fromkeys(move.verb for move in game.moves())])
        move = rng.choice([move for move in game.moves() if move.verb == verb])
        yield (move := sensible(game.view(game.to_move)) if wise else move)
        game.play(move)


def agrees(facts, cast):
    """Whether a deal, as pairs of characters, agrees with all the facts about places."""
    names = [tuple(BLANK_MONSTER if it.monster else it.name for it in pair) for pair in cast]
    return all(fact.allows(names[fact.who.seat]) for fact in facts if fact.who)


def every_deal(view, pool):
    """Each way to fill the places that a view does not show, with no two monsters together."""
    seen = [character for player in view.players for character in player.characters]
    for order in permutations(pool, seen.count(None)):
        rest = iter(order)
        cast = [character or next(rest) for character in seen]
        pairs = list(zip(cast[::2], cast[1::2], strict=True))
        monsters = [sum(character.monster for character in pair) for pair in pairs]
        if max(monsters) == 1 and sum(monsters) == 1 + view.double:
            yield pairs
