"""The box: the characters, the numbers and the readings that a game is played with."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import auto
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ggt.rules.cards import Card, Deck, Side
from ggt.rules.terms import Word

if TYPE_CHECKING:
    from ggt.rules.hooks import Monster


#: The readings of each switch, ours first. Each is explained under ``"ruling.<switch>"``.
READINGS = {
    "roster": ("public", "any_claim", "secret"),
    "challenge": ("on_proof", "never", "unless_shown"),
    "self_reveal": ("never", "own_turn", "any_time"),
    "vest_covers": ("character", "player"),
    "vest_stops": ("kills", "all", "death_cards"),
    "troca": ("hands", "one_card"),
    "capture_retry": ("once", "unlimited", "per_set"),
    "last_survivor": ("two_rounds", "three_rounds", "one_round"),
    "rei_kills": ("every_turn", "on_reveal"),
    "double_terror": ("separate", "shared", "first_only"),
    "strong_paralysis": ("lantern", "noriko", "all"),
}

#: Stand-ins without abilities, for the characters that a scenario does not name.
BLANK_TEEN, BLANK_MONSTER = "teen", "monster"


class Rulings(NamedTuple):
    """One reading of each switch."""

    roster: str = READINGS["roster"][0]
    challenge: str = READINGS["challenge"][0]
    self_reveal: str = READINGS["self_reveal"][0]
    vest_covers: str = READINGS["vest_covers"][0]
    vest_stops: str = READINGS["vest_stops"][0]
    troca: str = READINGS["troca"][0]
    capture_retry: str = READINGS["capture_retry"][0]
    last_survivor: str = READINGS["last_survivor"][0]
    rei_kills: str = READINGS["rei_kills"][0]
    double_terror: str = READINGS["double_terror"][0]
    strong_paralysis: str = READINGS["strong_paralysis"][0]

    def changed(self) -> dict[str, str]:
        """The switches that are not at our reading."""
        return {key: value for key, value in self._asdict().items() if value != READINGS[key][0]}


class Ability(Word):
    """What a teen can do."""

    DRAW = auto()
    EXTORT = auto()
    SIFT = auto()
    RESIST = auto()
    SACRIFICE = auto()
    PARALYSE = auto()
    #: A teen that the manual does not describe does what a side says: on its turn, or as it dies.
    ON_TURN = auto()
    ON_DEATH = auto()


class Teen(NamedTuple):
    """A teen of the box."""

    name: str
    ability: Ability
    #: The words that are printed on the card, if an owner typed them in.
    text: str = ""
    #: What an ability that is not one of the manual's does.
    side: Side | None = None

    @property
    def rule(self) -> str:
        """The rule of their ability."""
        return "teen.own" if self.side else f"teen.{self.ability}"


class Character(NamedTuple):
    """A character card in front of a player."""

    name: str
    monster: bool = False
    revealed: bool = False
    alive: bool = True
    #: The round at whose end a temporary revival runs out.
    until: int | None = None


class Numbers(NamedTuple):
    """The game's few numbers, as the manual has them."""

    opening_hand: int = 4  # p. 7
    hand_limit: int = 5  # p. 9
    terror: int = 2  # its hourglasses, p. 27
    #: The clues of each colour that start in the pile with four players, and with more (p. 18).
    clues_with_four: int = 2
    clues_with_more: int = 1
    #: With three players, and in Assombro em Dobro, they all do (pp. 18, 33).
    clues_with_three: int = 4
    clues_in_double: int = 4

    def changed(self) -> dict[str, int]:
        """The numbers that are not the manual's, by name."""
        return {
            key: value
            for key, value in self._asdict().items()
            if value != self._field_defaults[key]
        }


@dataclass(frozen=True, repr=False)
class Box:
    """The ability cards, the characters and the numbers. The deal depends on their order.

    This is what users call a deck: its length and its items are those of its ability cards.
    Each character names the entry of the rulebook that holds its text.
    """

    deck: Deck
    characters: tuple["Teen | Monster", ...]
    numbers: Numbers = Numbers()  # noqa: RUF009 - it is immutable

    @property
    def name(self) -> str:
        """The name of the file that it came from, if any."""
        return self.deck.name

    @property
    def cards(self) -> tuple[Card, ...]:
        """The ability cards."""
        return self.deck.cards

    def with_deck(self, deck: Deck) -> "Box":
        """The same box with other ability cards."""
        return replace(self, deck=deck)

    @cached_property
    def without_deck(self) -> "Box":
        """What a player may know of the box. A scenario's deck would give its hands away."""
        return self.with_deck(Deck(()))

    @cached_property
    def by_hand(self) -> int:
        """How many sides, counting each copy, and abilities do nothing without a person."""
        sides = [side for card in self.deck for side in card.sides]
        return sum(
            side.by_hand
            for side in (*sides, *(character.side for character in self.characters))
            if side
        )

    @cached_property
    def has_twins(self) -> bool:
        """Whether some of its cards do the same, but are printed differently."""
        return len({(card, card.printing) for card in self.deck}) > len({*self.deck})

    @property
    def changed_numbers(self) -> dict[str, int]:
        """The numbers that are not the manual's, by name."""
        return self.numbers.changed()

    @cached_property
    def cast(self) -> Mapping[str, "Teen | Monster"]:
        """Each character, by name."""
        return {character.name: character for character in self.characters}

    @cached_property
    def teens(self) -> Mapping[str, Ability]:
        """Each teen's ability, by name."""
        return {teen.name: teen.ability for teen in self.characters if isinstance(teen, Teen)}

    @cached_property
    def monsters(self) -> Mapping[str, "Monster"]:
        """Each monster, by name."""
        return {
            monster.name: monster for monster in self.characters if not isinstance(monster, Teen)
        }

    @cached_property
    def rules(self) -> Mapping[str, str]:
        """The rule of each character's ability, by name."""
        return {character.name: character.rule for character in self.characters}

    def teens_who(self, *abilities: Ability) -> tuple[str, ...]:
        """The teens who have one of these abilities."""
        return tuple(teen for teen, ability in self.teens.items() if ability in abilities)

    @cached_property
    def turn_teens(self) -> tuple[str, ...]:
        """The teens whose ability is an action of a turn."""
        return self.teens_who(Ability.DRAW, Ability.EXTORT, Ability.SIFT, Ability.ON_TURN)

    @cached_property
    def extorters(self) -> tuple[str, ...]:
        """The teens who extort."""
        return self.teens_who(Ability.EXTORT)

    @cached_property
    def resisters(self) -> tuple[str, ...]:
        """The teens who ignore extortion."""
        return self.teens_who(Ability.RESIST)

    @cached_property
    def sacrificers(self) -> tuple[str, ...]:
        """The teens who may die for another."""
        return self.teens_who(Ability.SACRIFICE)

    def __len__(self) -> int:
        return len(self.deck)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.deck)

    def __hash__(self) -> int:
        return hash((len(self.deck), len(self.characters), self.numbers))

    def __repr__(self) -> str:
        return f"<Box of {len(self.deck)} cards and {len(self.characters)} characters>"
