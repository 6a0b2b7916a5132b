"""The exact chance of each way in which a Mesa can fall."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from itertools import combinations

from tqdm import tqdm

from ggt.analysis.odds.orders import Fork, Orders, open_card
from ggt.analysis.odds.outcome import Outcome
from ggt.analysis.odds.policy import CHARACTERS, MONSTER, SACRIFICES, Policy
from ggt.errors import InputError
from ggt.game import Game
from ggt.rules.cards import MESA_TIMINGS, Face
from ggt.rules.position import all_cards
from ggt.rules.state import State
from ggt.rules.terms import Decision
from ggt.shown import Shown
from ggt.words.arguments import check_progress
from ggt.words.cards import face_name, side_name
from ggt.words.catalogue import _, ngettext
from ggt.words.names import lookup, seat_of, short
from ggt.words.narration import listed
from ggt.words.numbers import variant_texts

SECONDS_BEFORE_PROGRESS = 3


class Odds(Mapping[Outcome, Fraction], Shown):
    """Each outcome and its exact chance, the likeliest first. The chances add up to 1."""

    def __init__(self, start: State, policy: Policy, orders: Orders) -> None:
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
        return self._policy.sentences(tuple(it.player for it in self._start.players))

    @property
    def cautions(self) -> list[str]:
        """What these odds leave out, and which of the game's numbers are not the manual's."""
        return _cautions(self._start)

    @property
    def order_matters(self) -> list[tuple[str, str]]:
        """The pairs of cards that can change the outcome by swapping neighbouring places."""
        return sorted((min(names), max(names)) for names in map(self._names, self._pairs))

    def chance(
        self, *, dies: str | None = None, revealed: str | None = None, winner: str | None = None
    ) -> Fraction:
        """The chance that all of this happens, as in ``odds.chance(dies="Kurt")``."""
        cast = [it.name for pair in self._start.characters for it in pair]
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
        start = self._start.copy()
        start.fixed_order = True
        start.mesa = _in_order(start.mesa, path)
        game = Game(start)
        while not game.over and game.round == self._start.round:
            open_card(game, path.pop(0) if path else game.state.mesa[0], self._policy)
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
    cast = (s.box.cast.get(it.name) for pair in s.characters for it in pair)
    abilities = [it.side for it in cast if it and it.side]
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
    due = (it for face in faces for it in face.card.actions(face.end) if it.timing in MESA_TIMINGS)
    if names := dict.fromkeys(f"[{side_name(it)}]" for it in due if it.by_hand):
        told.append(_("At your table, {cards} may change the outcome.").format(cards=listed(names)))
    return told


def _in_order(mesa: tuple[Face, ...], path: list[Face]) -> tuple[Face, ...]:
    """The cards of a Mesa, with those that a path opens first."""
    rest = list(mesa)
    first = [rest.pop(rest.index(face)) for face in path if face in rest]
    return (*first, *rest)


def _pairs_that_matter(nodes: list[Fork]) -> set[frozenset[Face]]:
    """Equal futures are one node, so two cards commute if both orders reach the same one."""
    return {
        frozenset((one, other))
        for node in nodes
        for one, other in combinations(node.after, 2)
        if node.then(one).then(other) is not node.then(other).then(one)
    }


@contextmanager
def _progress_bar() -> Iterator[Callable[[float], object]]:
    """A line of text that appears only if the work turns out to be long."""
    layout = _("Opening the Mesa in every order") + " {percentage:3.0f}% |{bar:20}|"
    with tqdm(total=1, delay=SECONDS_BEFORE_PROGRESS, leave=False, bar_format=layout) as bar:
        yield lambda share: bar.update(share - bar.n)


def mesa_odds(
    game: Game,
    *,
    sacrifice: str = "never",
    aim: str | int | None = None,
    character: str = "left",
    monster: str = "acts",
    progress: Callable[[float], object] | None = None,
) -> Odds:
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
    policy = Policy(
        lookup(sacrifice, SACRIFICES, complaint),
        lookup(character, CHARACTERS, complaint),
        lookup(monster, MONSTER, complaint),
        None if aim is None else seat_of(aim, game.players),
    )
    with _progress_bar() as printed:
        return Odds(game.state, policy, Orders(game.state, policy, progress or printed))
