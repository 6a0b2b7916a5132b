"""Who may be the monster: the deals that fit a view, counted, and the facts that they rest on.

Teens whom no fact tells apart are one group. The count goes seat by seat, and remembers only how
many of each group are left, so it takes few steps however many deals there are.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple, TypeVar

from ggt.game.card_tracking import Claim
from ggt.game.evidence import Fact, Says
from ggt.game.view import View
from ggt.rules.box import BLANK_MONSTER, BLANK_TEEN, Character
from ggt.rules.setup import monster_count, starting_clues
from ggt.shown import Shown
from ggt.text.card_text import character_name
from ggt.text.catalogue import N_, _, ngettext, pgettext
from ggt.text.names import check_type
from ggt.text.narration import fill, listed, target_name
from ggt.text.rulebook import Rule

T = TypeVar("T")
Seats = tuple[int, ...]
#: How many teens of each group have yet to be dealt.
Left = tuple[int, ...]
#: Each seat's two characters.
Cast = list[tuple[Character, ...]]

#: The rule by which the Death cards of absent teens leave the deck.
_REMOVAL = "setup.death_cards"


class Constraints(NamedTuple):
    """All that bears on the deal."""

    seen: tuple[tuple[Character | None, ...], ...]
    #: The teens who may be in the unseen places, and the monsters.
    teens: tuple[str, ...]
    monsters: tuple[str, ...]
    hidden_monsters: int
    facts: tuple[Fact, ...]
    #: With a secret roster: the teens that each Death card names, and how many cards were removed.
    death_cards: tuple[frozenset[str], ...] = ()
    removed: int = 0


class Deals:
    """The ways to fill the places that a seat cannot see."""

    def __init__(self, puzzle: Constraints) -> None:
        self.puzzle = puzzle
        groups: dict[object, list[str]] = {}
        for teen in puzzle.teens:
            named = Counter(cards - {teen} for cards in puzzle.death_cards if teen in cards)
            alone = any(named) or any(teen in fact.teens for fact in puzzle.facts if fact.who)
            said = frozenset(fact.says for fact in puzzle.facts if teen in fact.teens)
            groups.setdefault((alone and teen, said, named.total()), []).append(teen)
        self._groups = list(groups.values())
        self._all = tuple(map(len, self._groups))
        self._pairs = [
            [list(self._fillings(seat, monster)) for monster in (False, True)]
            for seat in range(len(puzzle.seen))
        ]
        self._counts: dict[tuple[int, Left, Seats], int] = {}

    @cached_property
    def by_monsters(self) -> dict[Seats, int]:
        """How many deals put the unseen monsters in each choice of seats, if any do."""
        choices = combinations(range(len(self._pairs)), self.puzzle.hidden_monsters)
        return {seats: count for seats in choices if (count := self._count(0, self._all, seats))}

    @property
    def total(self) -> int:
        """How many deals there are, not telling one monster from another."""
        return sum(self.by_monsters.values())

    def draw(self, rng: Random, monsters: Seats | None = None) -> Cast:
        """One deal, each as likely as another: of all, or of those of a key of `by_monsters`."""
        puzzle, left = self.puzzle, self._all
        if monsters is None:
            monsters = _pick(rng, list(self.by_monsters.items()))
        names = [rng.sample(group, len(group)) for group in self._groups]
        beasts = rng.sample(puzzle.monsters, len(monsters))
        cast = []
        for seat, seen in enumerate(puzzle.seen):
            later = tuple(monster for monster in monsters if monster > seat)
            options = [
                ((groups, rest), ways * self._count(seat + 1, rest, later))
                for groups, rest, ways in self._options(seat, left, seat in monsters)
            ]
            groups, left = _pick(rng, options)
            unseen = (
                Character(beasts.pop(), True) if group is None else Character(names[group].pop())
                for group in groups
            )
            cast.append(tuple([character or next(unseen) for character in seen]))
        return cast

    def _fillings(self, seat: int, monster: bool) -> Iterator[tuple[int | None, ...]]:
        """The groups that a seat's unseen cards may be from. None stands for the monster."""
        seen = self.puzzle.seen[seat]
        if monster and any(character and character.monster for character in seen):
            return
        facts = [fact for fact in self.puzzle.facts if fact.who and fact.who.seat == seat]
        unseen = [(None, BLANK_MONSTER), *((n, group[0]) for n, group in enumerate(self._groups))]
        # A card that is seen comes from no group, which -1 stands for.
        left, right = (
            [(-1, BLANK_MONSTER if character.monster else character.name)] if character else unseen
            for character in seen
        )
        for one, left_name in left:
            for other, right_name in right:
                groups = tuple(group for group in (one, other) if group != -1)
                names = left_name, right_name
                if groups.count(None) == monster and all(fact.allows(names) for fact in facts):
                    yield groups

    def _options(
        self, seat: int, left: Left, monster: bool
    ) -> Iterator[tuple[tuple[int | None, ...], Left, int]]:
        """Each filling of a seat, what it leaves, and in how many ways it can be done."""
        for groups in self._pairs[seat][monster]:
            rest, ways = list(left), 1
            for group in groups:
                if group is not None:
                    ways *= rest[group]
                    rest[group] -= 1
            if ways:
                yield groups, tuple(rest), ways

    def _count(self, seat: int, left: Left, monsters: Seats) -> int:
        """In how many ways this seat and the later ones can be filled from the teens left."""
        key = seat, left, monsters
        if key not in self._counts:
            if seat == len(self._pairs):
                self._counts[key] = int(self._may_be_absent(left))
            else:
                later = tuple(monster for monster in monsters if monster > seat)
                options = self._options(seat, left, seat in monsters)
                counts = (ways * self._count(seat + 1, rest, later) for _, rest, ways in options)
                self._counts[key] = sum(counts)
        return self._counts[key]

    def _may_be_absent(self, left: Left) -> bool:
        """Whether the teens who are left over could be those who are not in the match."""
        puzzle = self.puzzle
        absent = {teen for group, n in zip(self._groups, left, strict=True) for teen in group[:n]}
        for fact in puzzle.facts:
            of_roster = fact.who is None and fact.teens[0] in puzzle.teens
            if of_roster and (fact.teens[0] in absent) != (fact.says == Says.ABSENT):
                return False
        removed = sum(not absent.isdisjoint(named) for named in puzzle.death_cards)
        return removed == puzzle.removed


def _pick(rng: Random, options: list[tuple[T, int]]) -> T:
    """One of some things, each with a whole number as its weight."""
    ticket = rng.randrange(sum(weight for _option, weight in options))
    return next(option for option, weight in options if (ticket := ticket - weight) < 0)


_solved = lru_cache(maxsize=256)(Deals)


def facts_of(view: View) -> tuple[Fact, ...]:
    """The facts that everyone knows, and those that this seat has from the cards it has seen."""
    named = (Fact(Says.PRESENT, _REMOVAL, None, (teen,)) for teen in view.knowledge.named)
    return (*view.knowledge.facts, *named)


def deals_of(view: View, *assumed: Fact) -> Deals:
    """The deals that agree with a view, and with any facts that are `assumed` besides."""
    seen = tuple(player.characters for player in view.players)
    cast = [character for pair in seen for character in pair if character]
    names = {character.name for character in cast}
    seen_monsters = sum(character.monster for character in cast)
    hidden_monsters = monster_count(view.double) - seen_monsters
    places = 2 * len(seen) - len(cast) - hidden_monsters
    monsters = [monster for monster in view.box.monsters if monster not in names]
    monsters += [BLANK_MONSTER] * (hidden_monsters - len(monsters))
    roster = view.box.teens if view.roster is None else view.roster
    teens = [teen for teen in roster if teen not in names]
    teens += [BLANK_TEEN] * (places - len(teens))
    puzzle = Constraints(seen, tuple(teens), tuple(monsters), hidden_monsters, facts_of(view))
    if view.roster is None and view.knowledge.dealt:
        deck = view.knowledge.box.deck
        clues = sum(map(len, starting_clues(view.box, len(seen), view.double)))
        puzzle = puzzle._replace(
            death_cards=tuple(card.named_teens for card in deck if card.named_teens),
            removed=len(deck) + clues - _cards_in_play(view),
        )
    elif view.roster is None and not _solved(puzzle).total:
        # A scenario's unnamed teens need not be any of the box's.
        puzzle = puzzle._replace(teens=(*teens, *[BLANK_TEEN] * places))
    return _solved(puzzle._replace(facts=(*puzzle.facts, *assumed)))


def _cards_in_play(view: View) -> int:
    shown = sum(map(len, (view.held_back, view.opened, view.resolving, view.bombs)))
    held = sum(player.hand_size for player in view.players)
    return view.pile_size + view.mesa_size + held + shown + len(view.knowledge.boxed)


#: The sentences for a fact, by what it says and by its rule, where None stands for any other rule.
#: The first whose blanks can be filled is used.
_FACTS = {
    (Says.HOLDS, "vest.blocks"): [
        N_("The vest stopped Death {teen}, so {place} is {teen}."),
        N_("The vest stopped Death {teen}, so {player} has {teen}."),
    ],
    (Says.HOLDS, "teen.resist"): [
        N_("{player} resisted an extortion with no claim standing, and so has {teen}.")
    ],
    (Says.HOLDS, None): [N_("Death {teen} could not touch {player}, who therefore has {teen}.")],
    (Says.LACKS, "vest.blocks"): [
        N_("The vest did not stop Death {teen}, so {place} is not {teen}.")
    ],
    (Says.LACKS, "teen.resist"): [
        N_("{player} did not resist an extortion, and so does not have {either}.")
    ],
    (Says.LACKS, "teen.sacrifice_bluff"): [
        N_("{player} claimed {teen} in a rescue and gave the other card, so {place} is not {teen}.")
    ],
    (Says.LACKS, "teen.sacrifice_scope"): [
        N_("{player} gave {place} in a rescue, so it is not {either}, who was under threat.")
    ],
    (Says.LACKS, None): [
        N_("Death {teen} found its teen, and cannot touch {player}, who does not have {teen}.")
    ],
    (Says.TEEN, "monster.hit"): [N_("A kill reached {place}, and showed that it is a teen.")],
    (Says.TEEN, "teen.sacrifice_bluff"): [
        N_("{player} gave {place} in a rescue, so it is a teen.")
    ],
    (Says.TEEN, "double.team"): [N_("{player} tried a capture, which a monster never does.")],
    (Says.MONSTER, "monster.hit"): [
        N_("A kill of all the teens of {player} passed over {place}, so it is a monster.")
    ],
    (Says.MONSTER, "teen.sacrifice_bluff"): [
        N_("{player} had no teen to give in a rescue, so {place} is a monster or {either}."),
        N_("{player} had no teen to give in a rescue, so {place} is a monster."),
    ],
    (Says.HOLDS_OR_LACKS, "teen.resist"): [
        N_("Whoever can resist must say with whom, so {player} has {teen} or else not {others}.")
    ],
    (Says.PRESENT, "death.named"): [N_("Death {teen} found its teen, so {teen} is in the match.")],
    (Says.ABSENT, "death.named"): [N_("Death {teen} found nobody, so {teen} is not in the match.")],
}


class StatedFact(NamedTuple):
    """One hard fact as a sentence, with the rule behind it and the round that showed it."""

    text: str
    rule: Rule
    #: None for what the table shows, and for the setup.
    round: int | None = None

    def __str__(self) -> str:
        return self.text


def _either(teens: tuple[str, ...], denied: bool = False) -> str:
    """The teens as "A, B or C". Some languages join them otherwise after a denial."""
    *most, last = teens
    words = pgettext("after a not", "{most} or {last}") if denied else _("{most} or {last}")
    return words.format(most=", ".join(most), last=last) if most else last


def fact_text(fact: Fact) -> str:
    """A fact, and how the table came to know it."""
    blanks: dict[str, object] = {}
    if fact.who:
        blanks["player"] = fact.who.player
        if fact.who.slot is not None:
            blanks["place"] = target_name(fact.who)
    if fact.teens:
        blanks.update(teen=fact.teens[0], either=_either(fact.teens, fact.says == Says.LACKS))
    if fact.teens[1:]:
        blanks["others"] = _either(fact.teens[1:], denied=True)
    return fill(_FACTS.get((fact.says, fact.rule)) or _FACTS[fact.says, None], blanks)


def claim_text(claim: Claim) -> str:
    """Who claimed which teen, and when."""
    words = ngettext(
        "{player} claimed {teen} in round {round}.",
        "{player} claimed {teen} {n} times, last in round {round}.",
        claim.times,
    ).format(player=claim.who.player, teen=claim.teen, n=claim.times, round=claim.round)
    return f"{words} {_('The claim fell.')}" if claim.fell else words


def reasons(view: View) -> Iterator[StatedFact]:
    """All that `deals_of` counts by: the setup, the cards in sight, and what play has shown."""
    count = monster_count(view.double)
    words = ngettext(
        "One character in the match is a monster.",
        "{n} characters in the match are monsters, and no player has both.",
        count,
    )
    yield StatedFact(
        words.format(n=count), Rule("double.setup" if view.double else "setup.characters")
    )
    yield from _in_sight(view)
    puzzle = deals_of(view).puzzle
    if not puzzle.hidden_monsters:
        return
    facts = [fact for fact in puzzle.facts if _adds_to(puzzle, fact)]
    if view.roster and any(fact.teens and fact.says != Says.HOLDS for fact in facts):
        words = _("The teens in this match are {names}.").format(names=listed(view.roster))
        yield StatedFact(words, Rule("ruling.roster").under(view.rulings))
    for fact in facts:
        if fact.rule != _REMOVAL:
            yield StatedFact(fact_text(fact), Rule(fact.rule).under(view.rulings), fact.round)
    if present := [fact.teens[0] for fact in facts if fact.rule == _REMOVAL]:
        words = _("A Death card that has been seen shows that its teen is in the match: {teens}.")
        yield StatedFact(words.format(teens=listed(present)), Rule(_REMOVAL))
    if puzzle.removed:
        words = ngettext(
            "The absent teens took {n} Death card out of the deck.",
            "The absent teens took {n} Death cards out of the deck.",
            puzzle.removed,
        )
        yield StatedFact(words.format(n=puzzle.removed), Rule(_REMOVAL))


def _in_sight(view: View) -> Iterator[StatedFact]:
    """A sentence for the characters that the seat can see of each player."""
    down, up = _("{player} has {characters}, face down."), _("{player} has {characters}, face up.")
    for player in view.players:
        for revealed, words in ((False, down), (True, up)):
            if shown := [
                character.name
                for character in player.characters
                if character and character.revealed == revealed
            ]:
                names = listed(map(character_name, shown))
                text = words.format(player=player.name, characters=names)
                yield StatedFact(text, Rule("setup.characters"))


def _adds_to(puzzle: Constraints, fact: Fact) -> bool:
    """Whether a fact says something that the cards in sight do not."""
    if who := fact.who:
        pair = puzzle.seen[who.seat]
        if all(pair) or (who.slot is not None and pair[who.slot]):
            return False
    return fact.says in (Says.TEEN, Says.MONSTER) or any(
        teen in puzzle.teens for teen in fact.teens
    )


class Suspects(Mapping[str, Fraction], Shown):
    """Each player's name, and the chance that they hold a monster."""

    def __init__(self, view: View) -> None:
        self.view = view
        deals = deals_of(view)
        self._chances: dict[str, Fraction] = {}
        for seat, player in enumerate(view.players):
            seen = any(character and character.monster for character in player.characters)
            count = sum(count for seats, count in deals.by_monsters.items() if seat in seats)
            self._chances[player.name] = Fraction(1) if seen else Fraction(count, deals.total)

    @property
    def facts(self) -> tuple[StatedFact, ...]:
        """The hard facts that the chances rest on, each with its `text` and its `rule`."""
        return tuple(reasons(self.view))

    @property
    def claims(self) -> tuple[Claim, ...]:
        """What the players have claimed. It may be lies, and the chances take no notice of it."""
        return self.view.knowledge.claims

    def __getitem__(self, player: str) -> Fraction:
        return self._chances[player]

    def __iter__(self) -> Iterator[str]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __repr__(self) -> str:
        return f"<Suspects: {', '.join(f'{name} {chance}' for name, chance in self.items())}>"


def suspects(view: View) -> Suspects:
    """Each player's exact chance of holding a monster, for all that a view's seat knows.

    Every deal of the characters that agrees with the hard facts counts the same. The result is a
    mapping from names to fractions, which also has those `facts` and, apart, the `claims`.
    """
    check_type("view", view, View, 'game.view("Ana")')
    return Suspects(view)
