"""What cards and effects are worth to a sensible player, in points.

The numbers are taste, not rules: change them to get another style of play.
"""

from statistics import fmean

from ggt.analysis.bots.beliefs import Beliefs
from ggt.rules.cards import BOMB, JOKER, MESA_TIMINGS, Card, Face, Side
from ggt.rules.hooks import EFFECTS, Use, aims
from ggt.rules.moves import Target
from ggt.rules.plays import aim_forbidden_by, scopes
from ggt.rules.terms import Effect

#: What an effect does for the player that it reaches.
BENEFIT = {
    "kill": -8,
    "paralyse": -5,
    "extort": -3,
    "discard": -1.5,
    "draw": 1.5,
    "protect": 3,
    "revive": 7,
}

#: The worth of keeping a side in hand. A teen keeps Máscara so that the monster cannot have it.
KEPT_BY_TEEN = {"mask": 6, "revive": 3, "paralyse": 2.5, "protect": 2, "defuse": 1.5, "swap": 1.5}
KEPT_BY_MONSTER = {"mask": 12, "kill": 4, "paralyse": 2.5, "threaten": 2, "swap": 2, "draw": 1}

#: The worth of a draw, which a card must beat to be played, and of a card not to be parted with.
A_DRAW, PRECIOUS = 2, 5

#: The hostility from which a seat is treated as an enemy. To aim a kill, a teen must be certain.
SURE = 0.7


def card_worth(mind: Beliefs, card: Card) -> float:
    """The worth of keeping a card in hand."""
    worth = mind.worths.get(card.text)
    if worth is None:
        if card.clue:
            worth = _clue_worth(mind, card.clue)
        else:
            worth = max([_side_worth(mind, card.sides[end]) for end in card.ends])
        mind.worths[card.text] = worth
    return worth


def _clue_worth(mind: Beliefs, clue: str) -> float:
    if mind.monster:  # a clue in the monster's hand is one that the teens lack
        return 5 if clue == JOKER else 2.5
    if mind.eluded:
        return 0.5
    if clue == JOKER:
        return 9
    return 3 + 2 * mind.clues[clue] if clue == mind.colour else 1.8


def _side_worth(mind: Beliefs, side: Side) -> float:
    if side.by_hand:
        return 0
    if mind.monster:
        spent = side.named_teen and _named_kill(mind, side.named_teen) <= 0
        return 0.5 if spent else KEPT_BY_MONSTER.get(side.effect, 0.5)
    if side.effect in (Effect.ACCUSE, Effect.THREATEN):
        return 3.5 if mind.searching else 0.5
    return KEPT_BY_TEEN.get(side.effect, 1)


def effect_worth(mind: Beliefs, effect: str, target: Target) -> float:
    """The worth of one effect reaching one player or character."""
    player, hostility = mind.view.players[target.seat], mind.hostility(target.seat)
    mine = target.seat == mind.seat
    match effect:
        case Effect.KILL:
            return _kill_worth(mind, target)
        case Effect.ACCUSE | Effect.THREATEN:
            if mind.monster or not hostility or target.seat in mind.unmasked:
                return -3 if mine else 0
            return 3 + 8 * hostility / max(1, player.characters.count(None))
        case Effect.SWAP:
            return 2.5 * player.hand_size - sum(card_worth(mind, card) for card in mind.hand)
        case Effect.PHONE:
            return hostility
        case Effect.PROTECT if mind.view.vest and mind.hostility(mind.view.vest.seat) < SURE:
            return 0  # the one vest is already where it helps
        case Effect.REVIVE if not mind.monster and target.seat in mind.unmasked and mind.eluded:
            return BENEFIT[effect]  # an elusive monster's count of lives has to change
        case Effect.PROTECT | Effect.REVIVE if not mine:
            return BENEFIT[effect] * (1 - 2 * hostility) * (1 if player.out else 0.7)
        case Effect.PROTECT if target.slot is not None:
            character = player.characters[target.slot]
            return 0 if character and character.monster else BENEFIT[effect]
        case Effect.PARALYSE | Effect.EXTORT:  # most of all against a full hand
            return (BENEFIT[effect] - player.hand_size / 10) * (1 - 2 * hostility)
    return BENEFIT.get(effect, 0) * (1 - 2 * hostility)


def _kill_worth(mind: Beliefs, target: Target) -> float:
    player, hostility = mind.view.players[target.seat], mind.hostility(target.seat)
    last_life = any(character and not character.alive for character in player.characters)
    worth = -BENEFIT["kill"] + 3 * last_life
    if hostility < (SURE if mind.monster else 1):
        return -worth * (1 - hostility / 2) - (target.seat == mind.seat)
    if not mind.monster:  # only the teen beside the monster would die
        return worth if mind.eluded else 1
    vest = mind.view.vest
    return worth / 2 if vest and vest.overlaps(target) else worth


def _named_kill(mind: Beliefs, teen: str) -> float:
    seat = mind.seen.get(teen)
    if seat is None:  # face down, in front of someone else
        return -BENEFIT["kill"] if mind.monster else BENEFIT["kill"]
    player = mind.view.players[seat]
    for slot, character in enumerate(player.characters):
        if character and character.name == teen and character.alive:
            return _kill_worth(mind, Target(seat, player.name, slot))
    return 0


def action_worth(mind: Beliefs, side: Side, user: int, targets: tuple[Target, ...] = ()) -> float:
    """The worth of one side of a card being carried out, aimed by `user` unless it is already."""
    if side.by_hand:
        return 0
    if targets:
        return side.amount * sum(effect_worth(mind, side.effect, target) for target in targets)
    if side.named_teen:
        return _named_kill(mind, side.named_teen)
    if side.effect == Effect.DEFUSE:
        return max((-_bomb_worth(mind, bomb.face.side) for bomb in mind.view.bombs), default=0)
    if side.timing == BOMB:
        return _bomb_worth(mind, side)
    s, use = mind.table, Use(side, user, mind.seat)
    total = 0.0
    for players in scopes(s, use):
        options = aims(EFFECTS[side.effect].aim, players)
        allowed = [
            targets for targets in options if targets and not aim_forbidden_by(s, use, targets)
        ]
        if worths := [action_worth(mind, side, user, targets) for targets in allowed]:
            total += max(worths) if user == mind.seat else fmean(worths)
    return total


def _bomb_worth(mind: Beliefs, side: Side) -> float:
    """A bomb goes off under another Investigator, so its target could be anyone."""
    s = mind.table
    worths = [effect_worth(mind, side.effect, s.players[seat]) for seat in s.seats_from(0)]
    return fmean(worths) * (len(worths) if side.target == "everyone" else 1)


def mesa_worth(mind: Beliefs, face: Face) -> float:
    """The worth of a card being opened on the Mesa with this end up."""
    monsters = mind.view.box.monsters
    for name in mind.unmasked.values():
        if name in monsters and monsters[name].converts(face.card, face.end):
            return -BENEFIT["kill"] if mind.monster else BENEFIT["kill"]
    if face.card.clue or face.side.timing not in MESA_TIMINGS:
        return 0
    sides = face.card.actions(face.end)
    return sum(action_worth(mind, side, mind.view.investigator) for side in sides)
