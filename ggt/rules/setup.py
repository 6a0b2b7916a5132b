"""Setting up (pp. 6-7, 18-19, 33)."""

from collections.abc import Iterator
from itertools import combinations

from ggt.rules.box import Box, Character
from ggt.rules.cards import CLUES, COLOURS, JOKER, Card
from ggt.rules.state import State, shuffled
from ggt.rules.terms import EventKind

PLAYERS = range(3, 7)
DOUBLE_PLAYERS = 6
CLUES_PER_COLOUR, JOKERS = 4, 2


def deal(s: State, monsters: tuple[str, ...] = ()) -> Iterator[None]:
    """Set a seated table up, pausing after each stage so that the caller can look at it."""
    s.pile = list(s.box.deck.cards)
    _deal_characters(s, monsters)
    yield
    _remove_death_cards(s)
    yield
    _deal_hands(s)
    yield
    _add_clues(s)
    yield
    s.tell(EventKind.FIRST_INVESTIGATOR, "setup.investigator", s.players[s.investigator])
    yield


def monster_count(double: bool) -> int:
    """How many monsters a match has."""
    return 2 if double else 1


def fewest_cards(box: Box, players: int, double: bool = False) -> int:
    """The ability cards left for the deal when the absent teens take the most with them."""
    death_cards = [card.named_teens for card in box.deck if card.named_teens]
    absent = len(box.teens) - (2 * players - monster_count(double))
    return len(box.deck) - max(
        sum(not named.isdisjoint(teens) for named in death_cards)
        for teens in combinations(box.teens, absent)
    )


def starting_clues(box: Box, players: int, double: bool) -> tuple[list[Card], list[Card]]:
    """The clues that start in the pile, and those held back until the reveal."""
    if players == 3:
        per_colour, jokers, late_jokers = box.numbers.clues_with_three, JOKERS, 0
    elif double:
        per_colour, jokers, late_jokers = box.numbers.clues_in_double, 1, 0
    else:
        per_colour = box.numbers.clues_with_four if players == 4 else box.numbers.clues_with_more
        jokers, late_jokers = 0, 1
    return _clues(per_colour, jokers), _clues(CLUES_PER_COLOUR - per_colour, late_jokers)


def cards_in_play(box: Box, roster: frozenset[str], players: int, double: bool) -> list[Card]:
    """Every card of a match that was dealt with these teens."""
    now, later = starting_clues(box, players, double)
    return [*_ability_cards(box, roster), *now, *later]


def _ability_cards(box: Box, roster: frozenset[str]) -> list[Card]:
    """The deck, less the Death cards of the teens who are not in the match."""
    absent = box.teens.keys() - roster
    return [card for card in box.deck.cards if absent.isdisjoint(card.named_teens)]


def _clues(per_colour: int, jokers: int) -> list[Card]:
    coloured = [CLUES[colour] for colour in COLOURS for _ in range(per_colour)]
    return coloured + [CLUES[JOKER]] * jokers


def _deal_characters(s: State, chosen: tuple[str, ...]) -> None:
    count = monster_count(s.double)
    others = [name for name in shuffled(s, "monsters", s.box.monsters, count) if name not in chosen]
    monsters = [*chosen, *others][:count]
    teens = shuffled(s, "teens", s.box.teens, 2 * len(s.players) - count)
    s.roster = frozenset(teens)
    cast = [Character(name) for name in teens] + [Character(name, True) for name in monsters]

    s.tell(EventKind.BOOKLETS, "setup.booklets", count=len(s.players))
    s.tell(
        EventKind.MONSTERS_ADDED,
        "setup.monster",
        count=count,
        names=tuple(monsters),
        seen_by=(),
    )
    roster = tuple(teen for teen in s.box.teens if teen in s.roster)
    seen_by = () if s.rulings.roster == "secret" else None
    s.tell(EventKind.ROSTER, "setup.characters", count=len(teens), names=roster, seen_by=seen_by)
    while True:
        cast = shuffled(s, "characters", cast)
        s.characters = list(zip(cast[::2], cast[1::2], strict=True))
        if not any(left.monster and right.monster for left, right in s.characters):
            break
        s.tell(EventKind.REDEALT, "double.setup")
    s.recount()
    for player, pair in zip(s.players, s.characters, strict=True):
        names = tuple(character.name for character in pair)
        s.tell(
            EventKind.CHARACTERS,
            "setup.characters",
            player,
            names=names,
            seen_by=(player.seat,),
        )


def _remove_death_cards(s: State) -> None:
    s.pile = _ability_cards(s.box, s.roster)
    kept = set(s.pile)
    removed = tuple(card for card in s.box.deck.cards if card not in kept)
    seen_by = () if s.rulings.roster == "secret" else None
    s.tell(
        EventKind.REMOVED,
        "setup.death_cards",
        count=len(removed),
        cards=removed,
        seen_by=seen_by,
    )


def _deal_hands(s: State) -> None:
    s.pile = shuffled(s, "deck", s.pile)
    size = s.box.numbers.opening_hand
    for player in s.players:
        hand = s.hands[player.seat] = tuple(s.pile[:size])
        del s.pile[:size]
        s.tell(
            EventKind.DEALT,
            "setup.hands",
            player,
            count=len(hand),
            cards=hand,
            seen_by=(player.seat,),
        )


def _add_clues(s: State) -> None:
    now, later = starting_clues(s.box, len(s.players), s.double)
    s.pile = shuffled(s, "pile", s.pile + now)
    s.held_back = tuple(later)
    rule = "double.setup" if s.double else "setup.clues"
    s.tell(EventKind.CLUES_ADDED, rule, count=len(now), cards=tuple(now))
    if later:
        s.tell(EventKind.CLUES_HELD, "setup.joker", count=len(later), cards=s.held_back)
