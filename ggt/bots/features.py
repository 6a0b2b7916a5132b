"""The chance of winning a game whose secrets are all known, from its features and their weights.

A feature is a plain fact, and may come up more than once. `tools/fit_chances.py` fits the weights.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from math import exp
from typing import Any, NamedTuple

from ggt.data import DATA
from ggt.rules import MANUAL
from ggt.rules.box import Ability, Box
from ggt.rules.capture import SET_SIZE
from ggt.rules.cards import ACCUSATORY, BOMB, COLOURS, JOKER, MESA_TIMINGS, Card, Side
from ggt.rules.endings import deadline, survivors
from ggt.rules.hooks import Use, converter, monster_at
from ggt.rules.plays import scopes
from ggt.rules.setup import CLUES_PER_COLOUR
from ggt.rules.state import LIT, State
from ggt.rules.terms import Effect

#: The two teams.
TEEN, MONSTER = "teen", "monster"

#: Chances are whole millionths, and weights whole thousandths, so that every Python adds alike.
CERTAIN, WEIGHT = 1_000_000, 1000
#: A feature has a weight for each phase of the game.
PHASES = 4


#: The sides that are worth keeping for their own sake. The fit finds only noise in the others.
_KEPT = (Effect.KILL, Effect.MASK, Effect.REVIVE, Effect.SWAP, Effect.ACCUSE, Effect.THREATEN)
#: The abilities that the fit has met. Any other teen is weighed as the plainest of them.
_FITTED = frozenset(MANUAL.teens.values())


def chance(s: State, seat: int) -> int:
    """The chance, out of `CERTAIN`, that a seat's side wins a game whose secrets are all known."""
    if s.winner:
        teens = CERTAIN * (s.winner == "teens")
    else:
        odds = sum(map(weights(phase_of(s)).__getitem__, features_of(s)))
        teens = round(CERTAIN / (1 + exp(-odds / WEIGHT)))
    return CERTAIN - teens if seat in s.monster_seats else teens


def phase_of(s: State) -> int:
    """0 while a monster hides. Then 1, or 2 with two teen players left, or 3 with the last."""
    if len(s.unmasked) + len(s.captured) < len(s.monster_seats):
        return 0
    return {1: 3, 2: 2}.get(len(survivors(s)), 1)


@cache
def fitted() -> dict[str, Any]:
    """The shipped weights, with how they were made and how well they do."""
    data: dict[str, Any] = json.loads((DATA / "chances.json").read_text(encoding="utf-8"))
    return data


@cache
def weights(phase: int) -> dict[str, int]:
    """What each feature adds to the teens' log odds. One that was never met adds nothing."""
    return defaultdict(int, {feature: row[phase] for feature, row in fitted()["weights"].items()})


class HandSummary(NamedTuple):
    """What matters of a hand, wherever the game stands."""

    features: tuple[str, ...]
    clues: tuple[str, ...]
    #: How many cards of a set it has, and the clues that would add one.
    progress: int
    wants: tuple[str, ...]
    effects: frozenset[str]
    #: Its Death cards for one player, and the teens that its other Death cards name.
    kills: int
    named: tuple[str, ...]


@lru_cache(maxsize=4096)
def read_hand(cards: tuple[Card, ...], holder: str) -> HandSummary:
    """Sum up the hand of a `TEEN` or of a `MONSTER`."""
    clues = tuple(card.clue for card in cards if card.clue)
    most = max(map(clues.count, COLOURS))
    wants = [colour for colour in COLOURS if clues.count(colour) == most]
    progress = min(SET_SIZE, most + (JOKER in clues))
    sides = [card.sides[end] for card in cards if not card.clue for end in card.ends]
    kinds = [_kind(side) for side in sides if side.effect in _KEPT and not side.named_teen]
    kinds += [JOKER if clue == JOKER else "clue" for clue in clues]
    kills, kinds = kinds.count("kill"), [kind for kind in kinds if kind != "kill"]
    features = [f"{holder} holds {kind}" for kind in kinds]
    features += [
        f"{holder} holds a second {kind}" for kind in ("mask", "clue") if kinds.count(kind) > 1
    ]
    return HandSummary(
        tuple(features),
        clues,
        progress,
        (*wants, *[JOKER] * (JOKER not in clues)),
        frozenset(side.effect for side in sides),
        kills,
        tuple(side.target for side in sides if side.named_teen),
    )


def _kind(side: Side) -> str:
    """What the features call a side that is worth keeping."""
    if side.effect != Effect.KILL:
        return side.effect
    return ("bomb" if side.timing == BOMB else "kill") + " for all" * (side.target == "everyone")


@lru_cache(maxsize=16)
def _deck_features(box: Box) -> tuple[str, ...]:
    """A deck is loud if more than a quarter of its cards accuse."""
    accusing = sum(any(side.timing == ACCUSATORY for side in card.sides) for card in box)
    return ("loud deck",) * (4 * accusing > len(box))


def features_of(s: State) -> list[str]:
    """All the features of a position."""
    teams = [MONSTER if seat in s.monster_seats else TEEN for seat in range(len(s.players))]
    hands = list(map(read_hand, s.hands, teams))
    seats = s.seats_from(0)
    teens = [seat for seat in seats if teams[seat] == TEEN]
    living = [character for seat in teens for character in s.characters[seat] if character.alive]
    lives = sum(character.until is None for character in living)
    found = [
        f"{len(s.players)} players" + ", double" * s.double,
        f"{len(teens)} teen players",
        *_deck_features(s.box),
        f"{min(lives, 8)} lives",
        *["borrowed life"] * (len(living) - lives),
        *["captured monster"] * len(s.captured),
        *[f"terror {min(clock.hourglasses, 2)}" for clock in s.terrors],
        *_dangers(s, teams),
        *_race(s, teams, hands),
        *_next_draws(s, teams, hands),
    ]
    if (last_round := deadline(s)) is not None:
        found.append(f"deadline in {min(last_round - s.round, 2)}")
    if s.vest:
        found.append(f"{teams[s.vest.seat]} wears the vest")
    names = {character.name for character in living}
    mourning = lives < 2 * (len(teams) - len(s.monster_seats))
    for seat in seats:
        team, hand = teams[seat], hands[seat]
        found += hand.features
        found += _player_features(s, seat, team, hand)
        if kills := hand.kills + len(names.intersection(hand.named)):
            found.append(f"{team} holds {min(kills, 3)} kills")
        if mourning and Effect.REVIVE in hand.effects:
            found.append(f"{team} holds revive, with {'a player out' if s.out else 'a teen dead'}")
        if s.bombs and Effect.DEFUSE in hand.effects:
            found.append(f"{team} holds defuse, with a bomb waiting")
    return found


def _player_features(s: State, seat: int, team: str, hand: HandSummary) -> Iterator[str]:
    """A player's characters, tokens and claims, and how many cards their turn will leave them."""
    size, turn = len(s.hands[seat]), s.turn
    if turn and turn.seat == seat:
        yield f"{team} to play" + ", with the ability left" * (not turn.ability)
        size -= turn.action
        if size < (Effect.MASK in hand.effects) + hand.progress * (team == TEEN):
            yield f"{team} must place a card that it needs"
    yield f"{team} has {min(max(size, 0), 5)} cards"
    if lantern := s.lanterns[seat]:
        yield f"{team} has a {lantern} lantern"
    face_down = 0
    for character in s.characters[seat]:
        face_down += not character.revealed
        if character.monster:
            yield s.box.rules.get(character.name, MONSTER)
        elif character.alive:
            ability = s.box.teens.get(character.name)
            yield f"{team} is {ability if ability in _FITTED else Ability.PARALYSE}"
    yield f"{team} has {face_down} face down"
    if face_down and s.claims[seat]:
        mine = [character.name for character in s.characters[seat]]
        if any(name not in mine for name in s.claims[seat]):
            yield f"{team} has bluffed"


def _race(s: State, teams: list[str], hands: list[HandSummary]) -> Iterator[str]:
    """How near the teens are to a capture."""
    held = [clue for hand in hands for clue in hand.clues]
    best = 0
    for seat in s.seats_from(0):
        hand = hands[seat]
        if teams[seat] == MONSTER or not hand.progress:
            continue
        if s.unmasked and all(
            monster_at(s, monster).eludes(s, monster, seat) for monster in s.unmasked
        ):
            yield f"teen has {hand.progress} of a set, and is eluded"
            continue
        best = max(best, hand.progress)
        yield f"teen has {hand.progress} of a set"
        if hand.progress == SET_SIZE - 1:
            free = sum(
                (1 if want == JOKER else CLUES_PER_COLOUR) - held.count(want) for want in hand.wants
            )
            yield f"{min(max(free, 0), 4)} free clues would finish a set"
        if hand.progress >= SET_SIZE - 1 and s.lanterns[seat] == LIT:
            yield f"teen has {hand.progress} of a set, and is paralysed"
        if hand.progress == SET_SIZE and s.turn and s.turn.seat == seat and not s.terrors:
            yield "teen has tried a set" if s.turn.tried else "teen can show a set now"
    masked = any(Effect.MASK in hands[seat].effects for seat in s.monster_seats)
    yield f"best hand has {best} of a set" + ", against a mask" * masked


def _next_draws(s: State, teams: list[str], hands: list[HandSummary]) -> Iterator[str]:
    """What the top of the pile has for whoever draws next."""
    if s.turn is None:
        return
    drawer = s.turn.seat
    if s.turn.action:  # the last player of a round begins the next
        order = s.seats_from(drawer + 1)
        drawer = drawer if order[0] == s.investigator else order[0]
    for card, place in zip(s.pile, ("first", "second", "third"), strict=False):
        if teams[drawer] == MONSTER:
            if card.sides[0].effect == Effect.KILL:
                yield f"monster's {place} draw kills"
        elif card.clue in hands[drawer].wants:
            yield f"teen with {hands[drawer].progress} of a set: the {place} draw adds one"


def _dangers(s: State, teams: list[str]) -> Iterator[str]:
    """The deaths that wait on the Mesa and beside it."""
    for face in s.mesa:
        side = face.side
        if s.unmasked and converter(s, face.card, face.end) is not None:
            yield "Mesa will kill a teen"
        elif side.effect == Effect.KILL and side.timing == BOMB:
            yield from _blast(s, teams, side, side.fuse)
        elif side.effect == Effect.KILL and side.timing in MESA_TIMINGS:
            yield from (f"Mesa will kill a {teams[seat]}" for seat in _victims(s, teams, side))
        elif side.effect == Effect.DEFUSE and s.bombs:
            yield "Mesa will defuse"
    for face, hourglasses in s.bombs:
        if face.side.effect == Effect.KILL:
            rounds = face.side.fuse if hourglasses is None else hourglasses - 1
            yield from _blast(s, teams, face.side, rounds)


def _victims(s: State, teams: list[str], side: Side) -> list[int]:
    """The seats that a Death card would reach now. An Investigator picks one of the other side."""
    if side.named_teen:
        spot = s.find(side.named_teen)
        return [spot.seat] if spot and s.at(spot).alive else []
    groups = scopes(s, Use(side, s.investigator, None))
    ours = teams[s.investigator]
    return [min(group, key=lambda player: teams[player.seat] == ours).seat for group in groups]


def _blast(s: State, teams: list[str], side: Side, rounds: int) -> list[str]:
    """Whom a bomb will reach once the Lupa has gone right for so many more rounds."""
    if side.target == "investigator":
        order = s.seats_from(s.investigator)
        victims = [order[-rounds % len(order)]]
    else:
        victims = _victims(s, teams, side)
    return [f"bomb will kill a {teams[seat]} in {min(max(rounds, 0), 2)}" for seat in victims]
