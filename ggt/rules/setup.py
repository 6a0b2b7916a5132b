"""Setting up (pp. 6-7, 18-19, 33)."""

from collections.abc import Iterator
from itertools import combinations

from ggt.rules.cards import CLUES, COLOURS, JOKER, Card, Deck
from ggt.rules.cast import TEENS, Character
from ggt.rules.chance import shuffled
from ggt.rules.events import Event
from ggt.rules.hooks import MONSTERS
from ggt.rules.state import State

PLAYERS = range(3, 7)
DOUBLE_PLAYERS = 6
OPENING_HAND = 4
CLUES_PER_COLOUR, JOKERS = 4, 2


def deal(s: State, monsters: tuple[str, ...] = ()) -> Iterator[None]:
    """Set a seated table up, pausing after each stage so that the caller can look at it."""
    s.pile = list(s.deck.cards)
    _deal_characters(s, monsters)
    yield
    _remove_death_cards(s)
    yield
    _deal_hands(s)
    yield
    _add_clues(s)
    yield
    s.tell(Event("first_investigator", "setup.investigator", s.players[s.investigator]))
    yield


def monster_count(double: bool) -> int:
    """How many monsters a match has."""
    return 2 if double else 1


def fewest_cards(deck: Deck, players: int, double: bool = False) -> int:
    """The ability cards left for the deal when the absent teens take the most with them."""
    sets = [{side.named_teen for side in card.sides} - {None} for card in deck]
    absent = len(TEENS) - (2 * players - monster_count(double))
    return len(deck) - max(
        sum(not named.isdisjoint(teens) for named in sets if named)
        for teens in combinations(TEENS, absent)
    )


def starting_clues(players: int, double: bool) -> tuple[list[Card], list[Card]]:
    """The clues that start in the pile, and those held back until the reveal."""
    if players == 3:
        per_colour, jokers, late_jokers = CLUES_PER_COLOUR, JOKERS, 0
    elif double:
        per_colour, jokers, late_jokers = CLUES_PER_COLOUR, 1, 0
    else:
        per_colour, jokers, late_jokers = 2 if players == 4 else 1, 0, 1
    return _clues(per_colour, jokers), _clues(CLUES_PER_COLOUR - per_colour, late_jokers)


def _clues(per_colour: int, jokers: int) -> list[Card]:
    coloured = [CLUES[colour] for colour in COLOURS for _ in range(per_colour)]
    return coloured + [CLUES[JOKER]] * jokers


def _deal_characters(s: State, chosen: tuple[str, ...]) -> None:
    count = monster_count(s.double)
    others = [name for name in shuffled(s, "monsters", MONSTERS) if name not in chosen]
    monsters = [*chosen, *others][:count]
    teens = shuffled(s, "teens", TEENS)[: 2 * len(s.players) - count]
    s.roster = frozenset(teens)
    cast = [Character(name) for name in teens] + [Character(name, True) for name in monsters]

    s.tell(Event("booklets", "setup.booklets", count=len(s.players)))
    s.tell(Event("monsters_added", "setup.monster", count=count, names=tuple(monsters), seen_by=()))
    roster = tuple(teen for teen in TEENS if teen in s.roster)
    seen_by = () if s.rulings.roster == "secret" else None
    s.tell(Event("roster", "setup.characters", count=len(teens), names=roster, seen_by=seen_by))
    while True:
        cast = shuffled(s, "characters", cast)
        s.characters = list(zip(cast[::2], cast[1::2], strict=True))
        if not any(left.monster and right.monster for left, right in s.characters):
            break
        s.tell(Event("redealt", "double.setup"))
    s.recount()
    for player, pair in zip(s.players, s.characters, strict=True):
        names = tuple(character.name for character in pair)
        s.tell(Event("characters", "setup.characters", player, names=names, seen_by=(player.seat,)))


def _remove_death_cards(s: State) -> None:
    absent = TEENS.keys() - s.roster
    removed = tuple(card for card in s.pile if any(x.named_teen in absent for x in card.sides))
    gone = set(removed)
    s.pile = [card for card in s.pile if card not in gone]
    seen_by = () if s.rulings.roster == "secret" else None
    s.tell(
        Event("removed", "setup.death_cards", count=len(removed), cards=removed, seen_by=seen_by)
    )


def _deal_hands(s: State) -> None:
    s.pile = shuffled(s, "deck", s.pile)
    for player in s.players:
        hand = s.hands[player.seat] = tuple(s.pile[:OPENING_HAND])
        del s.pile[:OPENING_HAND]
        s.tell(
            Event(
                "dealt", "setup.hands", player, count=len(hand), cards=hand, seen_by=(player.seat,)
            )
        )


def _add_clues(s: State) -> None:
    now, later = starting_clues(len(s.players), s.double)
    s.pile = shuffled(s, "pile", s.pile + now)
    s.held_back = tuple(later)
    rule = "double.setup" if s.double else "setup.clues"
    s.tell(Event("clues_added", rule, count=len(now), cards=tuple(now)))
    if later:
        s.tell(Event("clues_held", "setup.joker", count=len(later), cards=s.held_back))
