"""The Mesa's odds the slow way, with nothing merged, and random Mesas to try them on."""

import random
from collections import Counter
from fractions import Fraction

import ggt
from ggt.lab.odds import outcome_of
from ggt.rules.mesa import OPEN

TEENS = [
    "Kurt",
    "Susan",
    "Dora",
    "Murray",
    "Mina",
    "Leon",
    "Drew",
    "Sam",
    "Victor",
    "Lilo",
    "Kimmy",
]
CARDS = [
    *("Death Kurt / Lanterna", "Lanterna / Death Susan", "Death Dora", "Death Murray", "Death"),
    *("Death Investigator", "Death left piercing", "Death right", "Death everyone"),
    *("Bomb 1 Death left", "Kit de Desarme", "Draw everyone", "Draw 2 left", "Draw right"),
    *("Discard everyone", "Normal Extort left", "Normal Troca right", "Normal Reviver"),
    *("Normal Proteção", "Normal Acusação right", "Normal Acusação right", "Proteção"),
    *("Discard left + Death left", "Normal Lanterna left + Death right"),
]


def opened(state, index, policy):
    """The state after one card, up to the next or to the end of the round."""
    s = state.copy()
    s.fixed_order = True
    s.mesa = (s.mesa[index], *s.mesa[:index], *s.mesa[index + 1 :])
    game = ggt.Game(s)
    game.play(OPEN)
    game.play_until(policy.choose, lambda game: game.latest.round_starts or game.resting)
    return next(iter(game.latest.round_starts), s)


def orders(start, policy, state=None, chance=Fraction(1), path=()):
    """Every order, with its chance and its outcome. Orders share the work on their first cards."""
    s = state or start
    if s.winner or s.round != start.round:
        yield path, chance, outcome_of(start, s)
        return
    for index, face in enumerate(s.mesa):
        following = opened(s, index, policy)
        yield from orders(start, policy, following, chance / len(s.mesa), (*path, face))


def plain_odds(game, policy):
    chances = Counter()
    for _path, chance, outcome in orders(game.state, policy):
        chances[outcome] += chance
    return dict(chances)


def random_mesa(seed, cards, monster):
    """Four players with short hands and a short pile, so that every card's place can matter."""
    chance = random.Random(seed)
    teens = chance.sample(TEENS[:7], 7)
    teens[chance.randrange(6)] += chance.choice([" vest", " dead", " revealed"])
    pairs = [teens[0:2], teens[2:4], teens[4:6], [teens[6] + " revealed", monster]]
    things = [*CARDS, "Blank", "Blank", *["Máscara", "Lanterna"] * 8]
    return ggt.scenario(
        seed=seed,
        phase="mesa",
        mesa=[*chance.choices(CARDS, k=cards - 1), "Normal Acusação right"],
        pile=(pile := chance.choices(things, k=chance.randrange(6))),
        pile_size=len(pile),
        held_back=[] if "revealed" in monster else ["red", "green"],
        bombs=chance.sample(["Bomb 1 Draw 3 everyone", "Bomb 1 Death right"], chance.randrange(3)),
        seats={
            name: {"characters": pair, "hand": chance.choices(things, k=chance.randrange(3))}
            for name, pair in zip(["Ana", "Bia", "Caio", "Duda"], pairs, strict=True)
        },
    )
