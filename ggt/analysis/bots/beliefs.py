"""What a sensible player makes of the table: who is on which side, and who is lying."""

from collections import Counter
from collections.abc import Callable
from typing import Generic, TypeVar

from ggt.rules.cards import BLANK, COLOURS, Card
from ggt.rules.cast import BLANK_TEEN, Character
from ggt.rules.hooks import Monster, monster_at
from ggt.rules.moves import Move
from ggt.rules.setup import monster_count
from ggt.rules.state import State
from ggt.rules.terms import Effect, Verb
from ggt.rules.view import View

#: How much likelier a face-down card is to be the monster once its player is caught lying.
LIAR = 4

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
        self.mine = {character.name: character for character in me.characters if character}
        self.monster = next((name for name, it in self.mine.items() if it.monster), None)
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
        players = enumerate(self.view.players)
        return {it.name: seat for seat, player in players for it in player.characters if it}

    @_Once
    def unmasked(self) -> dict[int, str]:
        """The face-up monsters, by seat."""
        players = enumerate(self.view.players)
        cast = ((seat, it) for seat, player in players for it in player.characters if it)
        return {seat: it.name for seat, it in cast if it.monster and it.revealed}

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
        shown = [it.name for it in player.characters if it and it.alive]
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
    def clues(self) -> Counter[str | None]:
        """How many clues of each colour are in hand."""
        return Counter(card.clue for card in self.hand)

    @_Once
    def colour(self) -> str:
        """The colour to gather: the one most held. On a tie, neighbours go for different ones."""
        first = self.seat % len(COLOURS)
        return max(COLOURS[first:] + COLOURS[:first], key=self.clues.__getitem__)

    @_Once
    def eluded(self) -> bool:
        """Whether every monster is face up, and none can be captured by this player."""
        monsters = (self.view.box.monsters.get(name) for name in self.unmasked.values())
        if self.searching or not any(it and type(it).eludes != Monster.eludes for it in monsters):
            return False  # without the table, which is slow to lay
        s = self.table
        return all(monster_at(s, seat).eludes(s, seat, self.seat) for seat in s.unmasked)

    @_Once
    def table(self) -> State:
        """The view as a state, with blanks for all that is hidden, for asking the rules."""
        view, players = self.view, self.view.players
        s = State.seated(tuple(player.name for player in players), view.box, view.rulings, 0)
        s.characters = [tuple(it or _UNKNOWN for it in player.characters) for player in players]
        s.hands = [player.hand or (BLANK,) * player.hand_size for player in players]
        s.lanterns = [player.lantern for player in players]
        s.captured = frozenset(seat for seat, player in enumerate(players) if player.captured)
        s.pile = [BLANK] * view.pile_size
        s.investigator, s.double = view.investigator, view.double
        s.vest, s.terrors, s.bombs = view.vest, view.terrors, view.bombs
        s.recount()
        return s
