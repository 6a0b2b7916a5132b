"""How a game ends (pp. 32-33)."""

from ggt.rules.state import State
from ggt.rules.terms import EventKind

#: The whole rounds that a last teen player still gets, by reading.
GRACE = {"one_round": 1, "two_rounds": 2, "three_rounds": 3}


def finish(s: State, winner: str, rule: str) -> None:
    """End the game in favour of the "teens" or the "monsters"."""
    s.winner = winner
    s.tell(EventKind.WON, rule, name=winner)


def survivors(s: State) -> frozenset[int]:
    """The teen players who are still in."""
    return frozenset(s.seats_from(0)) - s.monster_seats


def deadline(s: State) -> int | None:
    """The round at whose end the monsters win, while only one teen player is left."""
    return None if s.lone_since is None else s.lone_since + GRACE[s.rulings.last_survivor]


def check_survivors(s: State) -> None:
    """End the game if no teen player is left, and start or stop the last one's clock."""
    count = len(survivors(s))
    if count == 0:
        finish(s, "monsters", "end.all_dead")
    elif count == 1 and s.lone_since is None:
        s.lone_since = s.round
        s.tell(EventKind.LAST_SURVIVOR, "ruling.last_survivor", count=deadline(s))
    elif count > 1 and s.lone_since is not None:
        s.lone_since = None
        s.tell(EventKind.SURVIVOR_JOINED, "ruling.last_survivor")


def check_deadline(s: State) -> None:
    """At a round's end, see whether the last teen player has run out of time."""
    last_round = deadline(s)
    if last_round is not None and s.round >= last_round:
        finish(s, "monsters", "end.last_survivor")
