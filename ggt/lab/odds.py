"""The exact odds of a Mesa: every order of opening, played by the engine under a stated policy.

The orders form a graph in which equal futures are one node: two states are merged when they agree
on all that can still affect the outcome. That relies on one property of every policy here: which
cards a player holds changes a choice of card, and never whether somebody acts.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from fractions import Fraction
from itertools import combinations
from math import prod
from typing import NamedTuple

from ggt.errors import InputError
from ggt.game.game import Game
from ggt.lab.mesa_tree import MesaTree
from ggt.rules import death
from ggt.rules.box import Character
from ggt.rules.cards import MESA_TIMINGS, Face
from ggt.rules.moves import PASS, SLOTS, Move
from ggt.rules.position import all_cards, mesa_is_opening
from ggt.rules.state import Event, State
from ggt.rules.terms import Decision, Effect, EventKind, Verb
from ggt.shown import Shown
from ggt.text.card_text import character_name, face_name, side_name
from ggt.text.catalogue import N_, _, ngettext
from ggt.text.names import check_progress, lookup, seat_of, short
from ggt.text.narration import listed, sentence
from ggt.text.rulebook import variant_texts

MOST_CARDS = 12
MOST_OPENINGS = 200_000
SECONDS_BEFORE_PROGRESS = 3

#: The values of each part of a policy, the default first, with the sentence that states it.
SACRIFICES = {
    "never": N_("Mina and Murray never step in."),
    "own": N_("Mina and Murray step in for their own player's other teen only."),
    "always": N_("Mina and Murray step in for anyone."),
}
CHARACTERS = {
    "left": N_("Of two characters, the left one is picked."),
    "right": N_("Of two characters, the right one is picked."),
}
MONSTER = {
    "acts": N_("Monsters act on their reveal; Gárgula turns a card to a Death."),
    "waits": N_("A monster uses no ability that it may decline."),
}


def mesa_odds(
    game: Game,
    *,
    sacrifice: str = "never",
    aim: str | int | None = None,
    character: str = "left",
    monster: str = "acts",
    progress: Callable[[float], object] | None = None,
) -> "Odds":
    """The exact chance of each outcome of the round, over every order of opening the Mesa.

    All other chance is held fixed, and choices follow a policy, which `Odds.policy` states.

    Args:
        game: A game in which the Investigator is about to open a card. It is left as it is.
        sacrifice: Whom Mina and Murray step in for: "never", "own" or "always".
        aim: The player who is picked as a target when possible. Else it is the next on the left.
        character: Which of two characters is picked: "left" or "right".
        monster: Whether a monster "acts" or "waits" when its ability is optional.
        progress: Called with the share of the work that is done, instead of printing it.

    Raises:
        InputError: The Mesa has more than 12 cards, or needs more than 200,000 card openings.
    """
    if not isinstance(game, Game):
        raise InputError(_("The odds are for a game, not {value}.").format(value=short(game)))
    check_progress(progress)
    game = game.copy()
    game.skip_passes()
    if game.decision != Decision.OPENING:
        raise InputError(
            _("The odds need a Mesa with cards on it that the Investigator is about to open.")
        )
    complaint = _("Unknown value {name}.")
    policy = OddsPolicy(
        lookup(sacrifice, SACRIFICES, complaint),
        lookup(character, CHARACTERS, complaint),
        lookup(monster, MONSTER, complaint),
        None if aim is None else seat_of(aim, game.players),
    )
    from tqdm import tqdm  # the site's pages start without it

    layout = _("Opening the Mesa in every order") + " {percentage:3.0f}% |{bar:20}|"
    with tqdm(total=1, delay=SECONDS_BEFORE_PROGRESS, leave=False, bar_format=layout) as bar:
        orders = Orders(game.state, policy, progress or (lambda share: bar.update(share - bar.n)))
    return Odds(game.state, policy, orders)


class Who(NamedTuple):
    """A character, with the player and the place that tell two blank teens apart."""

    name: str
    player: str
    slot: int

    def __str__(self) -> str:
        return f"{character_name(self.name)} ({self.player})"


@dataclass(frozen=True, repr=False)
class Outcome:
    """How things stand when the round is over. Hands, lanterns and the vest are left out."""

    dies: tuple[Who, ...]
    #: Those who were turned face up and are still alive.
    revealed: tuple[Who, ...]
    revived: tuple[Who, ...]
    #: The bombs that are still waiting.
    bombs: tuple[Face, ...]
    winner: str | None

    def __str__(self) -> str:
        dead = ngettext("{names} dies.", "{names} die.", len(self.dies))
        shown = ngettext("{names} is revealed.", "{names} are revealed.", len(self.revealed))
        back = ngettext("{names} comes back.", "{names} come back.", len(self.revived))
        bombs = ngettext("{names} is waiting.", "{names} are waiting.", len(self.bombs))
        parts = {
            dead: [*map(str, self.dies)],
            shown: [*map(str, self.revealed)],
            back: [*map(str, self.revived)],
            bombs: [face_name(face) for face in self.bombs],
        }
        told = [] if self.dies else [_("Nobody dies.")]
        told += [text.format(names=listed(names)) for text, names in parts.items() if names]
        if self.winner:
            told.append(sentence(Event(EventKind.WON, "end.over", name=self.winner)))
        return " ".join(told)

    def __repr__(self) -> str:
        return f"<Outcome: {self}>"


def outcome_of(before: State, after: State) -> Outcome:
    """The outcome of going from one state to the other."""

    def those(changed: Callable[[Character, Character], bool]) -> tuple[Who, ...]:
        return tuple(
            Who(new.name, before.players[seat].player, slot)
            for seat, pairs in enumerate(zip(before.characters, after.characters, strict=True))
            for slot, (old, new) in enumerate(zip(*pairs, strict=True))
            if changed(old, new)
        )

    return Outcome(
        dies=those(lambda old, new: old.alive and not new.alive),
        revealed=those(lambda old, new: new.alive and new.revealed and not old.revealed),
        revived=those(lambda old, new: new.alive and not old.alive),
        bombs=tuple(sorted((Face(*bomb.face[:2]) for bomb in after.bombs), key=str)),
        winner=after.winner,
    )


@dataclass(frozen=True)
class OddsPolicy:
    """One fixed way of making every choice that can come up in the opening."""

    sacrifice: str = "never"
    character: str = "left"
    monster: str = "acts"
    #: The seat that is aimed at whenever it may be.
    aim: int | None = None

    def sentences(self, players: tuple[str, ...]) -> list[str]:
        """The whole policy in words."""
        return [
            _(SACRIFICES[self.sacrifice]),
            aim_sentence(None if self.aim is None else players[self.aim]),
            _(CHARACTERS[self.character]),
            _(MONSTER[self.monster]),
            fixed_sentence(),
        ]

    def choose(self, game: Game) -> Move:
        """The move of the seat that must decide."""
        moves = game.moves()
        if len(moves) == 1:
            return moves[0]
        wanted = [move for move in moves if PASS not in moves or self._volunteers(game, move)]
        return min(wanted, key=lambda move: self._rank(game.state, move)) if wanted else PASS

    def _volunteers(self, game: Game, move: Move) -> bool:
        """Whether to make a move when passing is allowed."""
        s, seat = game.state, game.to_move or 0
        if move.verb == Verb.CLAIM and game.decision == Decision.RESCUE:
            own = death.threatened_seat(s) == seat
            willing = self.sacrifice == "always" or (self.sacrifice == "own" and own)
            return willing and death.pays_as_claimed(s, seat, str(move.character))
        if move.verb == Verb.USE and self.monster == "acts":
            return game.decision != Decision.OPENED or _kills_if_turned(s.opened[-1])
        return False

    def _rank(self, s: State, move: Move) -> tuple[int, ...]:
        """A move's sort key: the lowest is played and, among equals, the first of the menu."""
        if move.verb == Verb.PLACE and move.card:
            return (not _kills(move.face),)
        if not move.targets:
            return ()
        assert s.to_move is not None
        target = move.targets[0]
        return (
            target.seat != self.aim,
            (target.seat - s.to_move - 1) % len(s.players),
            move.verb == Verb.REVEAL and s.at(target).monster,
            target.slot != SLOTS.index(self.character),
        )


def aim_sentence(player: str | None) -> str:
    """The sentence that says how targets are picked, if `player` is the one to aim at."""
    if player is None:
        return _("Whoever aims picks the nearest player on their left.")
    return _("Whoever aims picks {player}, when they may.").format(player=player)


def fixed_sentence() -> str:
    """The part of the policy that cannot be changed."""
    return _(
        "Nobody bluffs or plays a card from their hand, and an accused monster shows its teen. "
        "Extra Mesa cards are Deaths if possible; otherwise the first card or bomb is picked. "
        "The pile and all other chance are held fixed."
    )


def _kills(face: Face) -> bool:
    return face.side.effect == Effect.KILL and face.side.timing in MESA_TIMINGS


def _kills_if_turned(face: Face) -> bool:
    return not _kills(face) and any(_kills(Face(face.card, end)) for end in face.card.ends)


class Detail(IntEnum):
    """How much of the cards off the Mesa an outcome depends on.

    A policy plays no card from a hand, so it matters which cards are where only if a monster
    goes on to place one. Whether it does depends on the numbers of cards alone.
    """

    #: Nobody places a card: only how many are in each hand, and in the pile.
    COUNTS = 0
    #: A card is placed during the opening: the hands, the pile's order and the chance to come.
    CARDS = 1
    #: A card is placed after the opened ones went under the pile: their order as well.
    OPENED = 2


@dataclass(eq=False)
class Fork:
    """A point in the opening: an outcome that is settled, or the cards that can come up next."""

    outcome: Outcome | None = None
    after: dict[Face, "Fork"] = field(default_factory=dict)
    copies: dict[Face, int] = field(default_factory=dict)

    def then(self, face: Face) -> "Fork":
        """Where opening that card leads. A settled outcome stays settled."""
        return self.after.get(face, self)


def _open_card(game: Game, face: Face, policy: OddsPolicy) -> Detail:
    """Play on to the next "open" or to the round's end, and say what that depended on."""
    round_, detail = game.round, Detail.COUNTS

    def choose(game: Game) -> Move:
        nonlocal detail
        move = policy.choose(game)
        if move.verb == Verb.PLACE:
            detail = Detail.CARDS if mesa_is_opening(game.state) else Detail.OPENED
        return move

    game.push(Move(Verb.OPEN, face.card, face.end))
    game.play_until(choose, lambda game: game.round != round_ or game.decision == Decision.OPENING)
    return detail


def _opened(s: State, face: Face, policy: OddsPolicy) -> tuple[State, Detail]:
    """The state that opening a card leads to."""
    index = s.mesa.index(face)  # first in line, since a move cannot name a card's owner
    s = s.replaced(mesa=(face, *s.mesa[:index], *s.mesa[index + 1 :]))
    game = Game(s)
    detail = _open_card(game, face, policy)
    return next(iter(game.latest.round_starts), s), detail


class Orders:
    """The graph of one Mesa. `nodes` has every node after all those that it leads to."""

    def __init__(
        self, start: State, policy: OddsPolicy, progress: Callable[[float], object]
    ) -> None:
        if len(start.mesa) > MOST_CARDS:
            message = _(
                "The odds are worked out for up to {most} cards, and this Mesa has {count}."
            )
            raise InputError(message.format(most=MOST_CARDS, count=len(start.mesa)))
        self._openings = 0
        self._start, self._policy, self._progress = start, policy, progress
        self._solved: dict[Hashable, tuple[Fork, Detail]] = {}
        self._nodes: dict[Hashable, Fork] = {}
        # Progress is the share of the possible leftovers of the Mesa that have been met.
        self._met: set[Hashable] = set()
        self._leftovers = prod(copies + 1 for copies in Counter(start.mesa).values())
        self.root = self._solve(start)[0]
        self.nodes = list(self._nodes.values())

    def _solve(self, s: State) -> tuple[Fork, Detail]:
        if s.winner or s.round != self._start.round:
            outcome = outcome_of(self._start, s)
            return self._nodes.setdefault(outcome, Fork(outcome)), Detail.COUNTS
        # A state that agrees with a solved one, in as much detail as that needed, shares its node.
        for detail in Detail:
            known = self._solved.get(_key(s, detail))
            if known is None:
                break
            if known[1] <= detail:
                return known
        solved = self._branch(s)
        for detail in list(Detail)[: solved[1] + 1]:
            self._solved[_key(s, detail)] = solved
        return solved

    def _branch(self, s: State) -> tuple[Fork, Detail]:
        node, needed = Fork(copies=Counter(s.mesa)), Detail.COUNTS
        for face in node.copies:
            self._count_opening()
            following, used = _opened(s, face, self._policy)
            node.after[face], later = self._solve(following)
            needed = max(needed, used, later)
        self._met.add(frozenset(node.copies.items()))
        self._progress(min(len(self._met) / self._leftovers, 1))

        first, *others = node.after.values()
        if first.outcome and all(other is first for other in others):
            return first, needed
        future = frozenset((face, node.copies[face], to) for face, to in node.after.items())
        return self._nodes.setdefault(future, node), needed

    def _count_opening(self) -> None:
        self._openings += 1
        if self._openings > MOST_OPENINGS:
            message = _(
                "This Mesa needs more work than the limit of {most} card openings. "
                "Open a card or two first, or take some off the Mesa."
            )
            raise InputError(message.format(most=MOST_OPENINGS))


def _key(s: State, detail: Detail) -> Hashable:
    return s.key(cards=detail >= Detail.CARDS), s.opened if detail == Detail.OPENED else None


class Odds(Mapping[Outcome, Fraction], Shown):
    """Each outcome and its exact chance, the likeliest first. The chances add up to 1."""

    def __init__(self, start: State, policy: OddsPolicy, orders: Orders) -> None:
        self._start, self._policy = start, policy
        #: The cards that these are the odds of, and the readings that they were opened under.
        self.mesa, self.rulings = start.mesa, start.rulings
        self._pairs = _pairs_that_matter(orders.nodes)
        reached: dict[Fork, Fraction] = defaultdict(Fraction, {orders.root: Fraction(1)})
        paths: dict[Fork, tuple[Face, ...]] = {orders.root: ()}
        for node in reversed(orders.nodes):
            cards = sum(node.copies.values())
            for face, following in node.after.items():
                reached[following] += reached[node] * node.copies[face] / cards
                paths.setdefault(following, (*paths[node], face))
        ends = sorted(reached, key=lambda node: -reached[node])
        self._chances = {node.outcome: reached[node] for node in ends if node.outcome}
        self._paths = {node.outcome: paths[node] for node in ends if node.outcome}

    def __getitem__(self, outcome: Outcome) -> Fraction:
        return self._chances[outcome]

    def __iter__(self) -> Iterator[Outcome]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    @property
    def policy(self) -> list[str]:
        """How the players were taken to choose, in sentences."""
        return self._policy.sentences(tuple(player.player for player in self._start.players))

    @property
    def cautions(self) -> list[str]:
        """What these odds leave out, and which of the game's numbers are not the manual's."""
        return _cautions(self._start)

    @property
    def order_matters(self) -> list[tuple[str, str]]:
        """The pairs of cards that can change the outcome by swapping neighbouring places."""
        return sorted((min(names), max(names)) for names in map(self._names, self._pairs))

    @property
    def tree(self) -> MesaTree:
        """The orders and every choice on the way, by no policy, as far as a picture has room."""
        return MesaTree(Game(self._start.copy()))

    def chance(
        self, *, dies: str | None = None, revealed: str | None = None, winner: str | None = None
    ) -> Fraction:
        """The chance that all of this happens, as in ``odds.chance(dies="Kurt")``."""
        cast = [character.name for pair in self._start.characters for character in pair]
        complaint = _("There is no character {name} at this table.")
        dies = dies and lookup(dies, cast, complaint)
        revealed = revealed and lookup(revealed, cast, complaint)
        winner = winner and lookup(winner, ("teens", "monsters"), _("Unknown value {name}."))
        chances = (
            chance
            for outcome, chance in self.items()
            if dies in (None, *(who.name for who in outcome.dies))
            and revealed in (None, *(who.name for who in outcome.revealed))
            and winner in (None, outcome.winner)
        )
        return sum(chances, Fraction(0))

    def replay(self, outcome: Outcome) -> Game:
        """A game that starts at this Mesa, and has been played in an order with that outcome."""
        path = list(self._paths[outcome])
        game = Game(self._start.replaced(fixed_order=True, mesa=_in_order(self._start.mesa, path)))
        while not game.over and game.round == self._start.round:
            _open_card(game, path.pop(0) if path else game.state.mesa[0], self._policy)
        return game

    def _names(self, faces: frozenset[Face]) -> list[str]:
        players = self._start.players
        return [
            face_name(face) + ("" if face.owner is None else f" ({players[face.owner].player})")
            for face in faces
        ]

    def __repr__(self) -> str:
        width = max(len(str(chance)) for chance in self.values())
        lines = (f"{chance!s:>{width}}  {outcome}" for outcome, chance in self.items())
        return "\n".join([*lines, *self.cautions])


def _cautions(s: State) -> list[str]:
    told = variant_texts(s.box.changed_numbers)
    cast = (s.box.cast.get(character.name) for pair in s.characters for character in pair)
    abilities = [character.side for character in cast if character and character.side]
    sides = [*abilities, *(side for card in all_cards(s) for side in card.sides)]
    if count := sum(side.by_hand for side in sides):
        text = ngettext(
            "{n} side or ability in this position is played by hand, "
            "and does nothing in these odds.",
            "{n} sides or abilities in this position are played by hand, "
            "and do nothing in these odds.",
            count,
        )
        told.append(text.format(n=count))
    faces = (*s.mesa, *(bomb.face for bomb in s.bombs))
    actions = (side for face in faces for side in face.card.actions(face.end))
    due = (side for side in actions if side.timing in MESA_TIMINGS)
    if names := dict.fromkeys(side_name(side) for side in due if side.by_hand):
        told.append(_("At your table, {cards} may change the outcome.").format(cards=listed(names)))
    return told


def _in_order(mesa: tuple[Face, ...], path: list[Face]) -> tuple[Face, ...]:
    """The cards of a Mesa, reordered to begin with those that a path opens."""
    rest = list(mesa)
    first = [rest.pop(rest.index(face)) for face in path if face in rest]
    return (*first, *rest)


def _pairs_that_matter(nodes: list[Fork]) -> set[frozenset[Face]]:
    """The pairs of cards whose two orders, at some point, lead to different nodes."""
    return {
        frozenset((one, other))
        for node in nodes
        for one, other in combinations(node.after, 2)
        if node.then(one).then(other) is not node.then(other).then(one)
    }
