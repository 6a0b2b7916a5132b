"""The engine's closed sets of words. Each member equals, and prints as, its lower-case name."""

from enum import StrEnum, auto


class Word(StrEnum):
    """A string from a closed set."""

    __repr__ = str.__repr__


class Effect(Word):
    """What a side of an ability card does."""

    KILL = auto()
    DEFUSE = auto()
    DRAW = auto()
    DISCARD = auto()
    PARALYSE = auto()
    PROTECT = auto()
    REVIVE = auto()
    REVIVE_ALL = auto()
    PHONE = auto()
    SWAP = auto()
    EXTORT = auto()
    ACCUSE = auto()
    THREATEN = auto()
    MASK = auto()
    INVERT = auto()
    BLANK = auto()
    BY_HAND = auto()


class Clue(Word):
    """What the one side of a clue is."""

    RED = auto()
    GREEN = auto()
    BLUE = auto()
    JOKER = auto()


class Timing(Word):
    """When a side of a card is played (pp. 12-17, 35)."""

    NORMAL = auto()
    BOMB = auto()
    VISIBLE = auto()
    QUICK = auto()
    ACCUSATORY = auto()


class Verb(Word):
    """What a move does."""

    DRAW = auto()
    OFFER = auto()
    ACCEPT = auto()
    REFUSE = auto()
    PLAY = auto()
    CLAIM = auto()
    USE = auto()
    CAPTURE = auto()
    PLACE = auto()
    END = auto()
    OPEN = auto()
    REVEAL = auto()
    LOSE = auto()
    CHOOSE = auto()
    DISCARD = auto()
    RETURN = auto()
    GIVE = auto()
    PASS = auto()
    APPLY = auto()
    #: Fixes what the next blind pick takes. It is chance and no choice, so no menu lists it.
    BLIND = auto()
    #: A change that is made by hand. No menu lists these either.
    REFEREE = auto()


class PileEnd(Word):
    """Where a card is returned to."""

    TOP = auto()
    BOTTOM = auto()


class Decision(Word):
    """What a waiting step is about."""

    TURN = auto()
    OPENING = auto()
    OPENED = auto()
    QUICK = auto()
    OFFER = auto()
    DISCARD = auto()
    RETURN = auto()
    AIM = auto()
    ORDER = auto()
    SECOND_HALF = auto()
    CHALLENGE = auto()
    VERDICT = auto()
    ACCUSATION = auto()
    EXTORTION = auto()
    TEEN_ABILITY = auto()
    STEAL = auto()
    VICTIM = auto()
    RESCUE = auto()
    SACRIFICE = auto()
    PARALYSE = auto()
    SWAP = auto()
    ABILITY = auto()
    CLUES = auto()
    EXTRA_CARD = auto()
    CONVERTED = auto()
    RUMMAGE = auto()
    DETONATION = auto()
    DEFUSAL = auto()
    CAPTURE = auto()
    BY_HAND = auto()

    @property
    def resting(self) -> bool:
        """Whether nothing is half done: a turn, or the opening of the Mesa, simply goes on."""
        return self in (Decision.TURN, Decision.OPENING)

    @property
    def reaction(self) -> bool:
        """Whether players are asked one by one, and each may let it go."""
        return self in _REACTIONS


_REACTIONS = (
    Decision.QUICK,
    Decision.CHALLENGE,
    Decision.RESCUE,
    Decision.OPENED,
    Decision.CAPTURE,
)


class EventKind(Word):
    """What happened."""

    BOOKLETS = auto()
    MONSTERS_ADDED = auto()
    ROSTER = auto()
    REDEALT = auto()
    CHARACTERS = auto()
    REMOVED = auto()
    DEALT = auto()
    CLUES_ADDED = auto()
    CLUES_HELD = auto()
    FIRST_INVESTIGATOR = auto()
    ROUND = auto()
    TURN = auto()
    SKIPPED = auto()
    LANTERN_REMOVED = auto()
    PARALYSED = auto()
    DREW = auto()
    PILE_EMPTY = auto()
    DISCARDED = auto()
    RETURNED = auto()
    TOOK = auto()
    NOTHING_TAKEN = auto()
    LOOKED = auto()
    OFFERED = auto()
    REFUSED = auto()
    PLAYED = auto()
    AIMED = auto()
    ORDERED = auto()
    LAPSED = auto()
    UNBROKEN = auto()
    BY_HAND = auto()
    APPLIED = auto()
    PLACED = auto()
    PLACED_NOTHING = auto()
    MESA = auto()
    OPENED = auto()
    INVERTED = auto()
    CONVERTED = auto()
    NO_EFFECT = auto()
    MESA_CLEARED = auto()
    BOMB_SET = auto()
    BOMB_ARMED = auto()
    BOMB_TICKED = auto()
    BOMB_FIRED = auto()
    BOMB_DEFUSED = auto()
    LUPA = auto()
    CLAIMED = auto()
    USED = auto()
    CLAIM_STOOD = auto()
    CLAIM_FELL = auto()
    ABILITY_LAPSED = auto()
    RESISTED = auto()
    RESISTED_PARTLY = auto()
    REVEALED = auto()
    UNMASKED = auto()
    SURVIVED = auto()
    NO_TEEN = auto()
    TERROR = auto()
    NO_TERROR = auto()
    TERROR_TICKED = auto()
    TERROR_ENDED = auto()
    THREATENED = auto()
    VEST_GIVEN = auto()
    VEST_MOVED = auto()
    VEST_SAVED = auto()
    VEST_FAILED = auto()
    SACRIFICED = auto()
    UNPAID = auto()
    DIED = auto()
    OUT = auto()
    REVIVED = auto()
    FOR_A_WHILE = auto()
    BACK = auto()
    CAPTURE_TRIED = auto()
    CAPTURE_FAILED = auto()
    JOKER_LOST = auto()
    CAPTURED = auto()
    LAST_SURVIVOR = auto()
    SURVIVOR_JOINED = auto()
    WON = auto()
    # The referee's changes.
    SHOWN = auto()
    MOVED = auto()
    SHUFFLED = auto()
    TURNED = auto()
    CANCELLED = auto()
    TOKEN_GIVEN = auto()
    TOKEN_TAKEN = auto()
    WOUND = auto()
    PEEKED = auto()
    HIDDEN = auto()
    EXCHANGED = auto()
