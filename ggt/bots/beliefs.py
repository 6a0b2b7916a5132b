"""What a sensible player makes of the table: who is on which side, and what each card is worth.

The worths are taste, not rules: change them to get another style of play.
"""

from collections.abc import Callable
from statistics import fmean
from typing import Generic, TypeVar

from ggt.game.resampling import table_seen
from ggt.game.view import View
from ggt.rules.box import BLANK_TEEN, Character
from ggt.rules.cards import BOMB, COLOURS, EFFECTS, JOKER, MESA_TIMINGS, Card, Face, Side
from ggt.rules.effects import BLANK
from ggt.rules.hooks import Monster, Use, aims, monster_at
from ggt.rules.moves import Move, Target
from ggt.rules.plays import aim_forbidden_by, scopes
from ggt.rules.setup import monster_count
from ggt.rules.state import State
from ggt.rules.terms import Effect, Verb

#: How much likelier a face-down card is to be the monster once its player is caught lying.
LIAR = 4

#: What each effect does for the player that it reaches.
BENEFIT = {effect: record.worth.to_target or 0 for effect, record in EFFECTS.items()}

#: The worth of a draw, which a card must beat to be played, and of a card not to be parted with.
A_DRAW, PRECIOUS = 2, 5
#: The hostility from which a seat is treated as an enemy. To aim a kill, a teen must be certain.
SURE = 0.7


_ACCUSING = (Effect.ACCUSE, Effect.THREATEN)
_UNKNOWN = Character(BLANK_TEEN)
T = TypeVar("T")


class _Once(Generic[T]):
    """A cached property without the lock of Python 3.11's, which slows a game by some 3%."""

    def __init__(self, work: Callable[["Beliefs"], T]) -> None:
        self._work, self.__doc__ = work, work.__doc__

    def __get__(self, mind: "Beliefs", _owner: type) -> T:
        if mind is None:  # asked of the class, as by help()
            return self
        found = mind.__dict__[self._work.__name__] = self._work(mind)
        return found


class Beliefs:
    """One seat's reading of one view. Each part is worked out when it is first needed."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view = view
        self.seat = view.seat
        me = view.players[view.seat]
        self.hand: tuple[Card, ...] = me.hand or ()
        #: This player's characters, by name.
        self.mine = {character.name: character for character in me.characters if character}
        monsters = [name for name, character in self.mine.items() if character.monster]
        self.monster = monsters[0] if monsters else None
        #: The teens who have something to do on a turn.
        self.useful = view.box.turn_teens
        #: The worth of each card that has been weighed so far, by its text.
        self.worths: dict[str, float] = {}

    @_Once
    def by_verb(self) -> dict[str, list[Move]]:
        """The legal moves with each verb."""
        moves: dict[str, list[Move]] = {}
        for move in self.view.moves:
            moves.setdefault(move.verb, []).append(move)
        return moves

    @_Once
    def seen(self) -> dict[str, int]:
        """The seat of each character that this player can see."""
        return {
            character.name: seat
            for seat, player in enumerate(self.view.players)
            for character in player.characters
            if character
        }

    @_Once
    def unmasked(self) -> dict[int, str]:
        """The face-up monsters, by seat."""
        return {
            seat: character.name
            for seat, player in enumerate(self.view.players)
            for character in player.characters
            if character and character.monster and character.revealed
        }

    @property
    def ability(self) -> Effect | Verb | None:
        """What this player's monster does once it is face up."""
        monster = self.view.box.monsters.get(self.monster or "")
        return monster.does if monster else None

    @property
    def eager(self) -> bool:
        """Whether this player's monster kills once it is face up, and so would rather be found."""
        return self.ability == Effect.KILL

    @property
    def searching(self) -> bool:
        """Whether a monster is still face down."""
        return len(self.unmasked) < monster_count(self.view.double)

    def knows_false(self, seat: int, teen: str) -> bool:
        """Whether that seat cannot have this teen: it is seen elsewhere, or not in the match."""
        absent = self.view.roster is not None and teen not in self.view.roster
        return absent or self.seen.get(teen, seat) != seat

    def has_lied(self, seat: int) -> bool:
        """Whether that seat has made a false claim, or more claims than it has cards for."""
        player = self.view.players[seat]
        unproven = [teen for teen in player.claims if self.seen.get(teen) != seat]
        too_many = len(unproven) > player.characters.count(None)
        return too_many or any(self.knows_false(seat, teen) for teen in unproven)

    def resists(self, seat: int) -> bool:
        """Whether that seat shows, or believably claims, a teen who ignores extortion."""
        player = self.view.players[seat]
        shown = [character.name for character in player.characters if character and character.alive]
        claimed = [teen for teen in player.claims if teen not in self.seen]
        return any(teen in self.view.box.resisters for teen in shown + claimed)

    @_Once
    def suspicion(self) -> list[float]:
        """For each seat, a rough chance that it holds a monster."""
        known = {*self.unmasked, *([self.seat] if self.monster else [])}
        missing = monster_count(self.view.double) - len(known)
        seats = range(len(self.view.players))
        weights = [self._room(seat) if missing and seat not in known else 0 for seat in seats]
        share = missing / (sum(weights) or 1)
        return [1 if seat in known else min(1, weights[seat] * share) for seat in seats]

    def _room(self, seat: int) -> float:
        """How much room a seat has for a monster. A claim nobody disputes takes some of it."""
        player = self.view.players[seat]
        face_down = player.characters.count(None)
        if self.has_lied(seat):
            return face_down * LIAR
        return face_down - sum(teen not in self.seen for teen in player.claims) / 2

    def hostility(self, seat: int) -> float:
        """The chance that a seat is on the other side."""
        return 1 - self.suspicion[seat] if self.monster else self.suspicion[seat]

    @_Once
    def clues(self) -> list[str]:
        """The colour of each clue in hand."""
        return [card.clue for card in self.hand if card.clue]

    @_Once
    def colour(self) -> str:
        """The colour to gather: the one most held. On a tie, neighbours go for different ones."""
        first = self.seat % len(COLOURS)
        return max(COLOURS[first:] + COLOURS[:first], key=self.clues.count)

    @_Once
    def eluded(self) -> bool:
        """Whether every monster is face up, and none can be captured by this player."""
        monsters = (self.view.box.monsters.get(name) for name in self.unmasked.values())
        elusive = (monster and type(monster).eludes != Monster.eludes for monster in monsters)
        if self.searching or not any(elusive):
            return False  # without the table, which is slow to lay
        s = self.table
        return all(monster_at(s, seat).eludes(s, seat, self.seat) for seat in s.unmasked)

    @_Once
    def table(self) -> State:
        """The view as a state, with blanks for all that is hidden, for asking the rules."""
        view, players = self.view, self.view.players
        return table_seen(
            view,
            view.box,
            [tuple(character or _UNKNOWN for character in player.characters) for player in players],
            hands=[player.hand or (BLANK,) * player.hand_size for player in players],
            pile=[BLANK] * view.pile_size,
            bombs=view.bombs,
        )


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
    return 3 + 2 * mind.clues.count(clue) if clue == mind.colour else 1.8


def _side_worth(mind: Beliefs, side: Side) -> float:
    """The worth of keeping a card in hand for one of its sides."""
    if side.by_hand:
        return 0
    if mind.monster:
        spent = side.named_teen and _named_kill(mind, side.named_teen) <= 0
        return 0.5 if spent else EFFECTS[side.effect].worth.kept_by_monster
    if side.effect in _ACCUSING:
        return 3.5 if mind.searching else 0.5
    return EFFECTS[side.effect].worth.kept_by_teen


def effect_worth(mind: Beliefs, effect: str, target: Target) -> float:
    """The worth of one effect reaching one player or character."""
    player, hostility = mind.view.players[target.seat], mind.hostility(target.seat)
    match effect:
        case Effect.KILL:
            return _kill_worth(mind, target)
        case Effect.ACCUSE | Effect.THREATEN:
            if mind.monster or not hostility or target.seat in mind.unmasked:
                return -3 if target.seat == mind.seat else 0
            return 3 + 8 * hostility / max(1, player.characters.count(None))
        case Effect.SWAP:
            return 2.5 * player.hand_size - sum(card_worth(mind, card) for card in mind.hand)
        case Effect.PHONE:
            return hostility
        case Effect.PROTECT | Effect.REVIVE:
            return _help_worth(mind, effect, target)
        case Effect.PARALYSE | Effect.EXTORT:  # most of all against a full hand
            return (BENEFIT[effect] - player.hand_size / 10) * (1 - 2 * hostility)
    return BENEFIT.get(effect, 0) * (1 - 2 * hostility)


def _help_worth(mind: Beliefs, effect: str, target: Target) -> float:
    """The worth of the vest, or of a revival, reaching one player or character."""
    player, hostility = mind.view.players[target.seat], mind.hostility(target.seat)
    if effect == Effect.REVIVE:
        if not mind.monster and target.seat in mind.unmasked and mind.eluded:
            return BENEFIT[effect]  # an elusive monster's count of lives has to change
    elif mind.view.vest and mind.hostility(mind.view.vest.seat) < SURE:
        return 0  # the one vest is already where it helps
    if target.seat != mind.seat:
        return BENEFIT[effect] * (1 - 2 * hostility) * (1 if player.out else 0.7)
    if effect == Effect.PROTECT and target.slot is not None:
        character = player.characters[target.slot]
        return 0 if character and character.monster else BENEFIT[effect]
    return BENEFIT[effect] * (1 - 2 * hostility)


def _kill_worth(mind: Beliefs, target: Target) -> float:
    """The worth of a kill reaching one player or character."""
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
    """The worth of a Death card that names this teen."""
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
        return side.amount * sum([effect_worth(mind, side.effect, target) for target in targets])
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
    return sum([action_worth(mind, side, mind.view.investigator) for side in sides])
