"""Numbers from a sample of games, each with its 95% interval, and one that is counted exactly."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import comb, hypot, nan, prod, sqrt
from statistics import NormalDist, fmean

from ggt.errors import InputError
from ggt.rules.capture import sets
from ggt.rules.cards import Card
from ggt.text.catalogue import _, ngettext, pgettext
from ggt.text.names import check_list, check_type, is_whole, short

#: What an estimate counts: a share of games, a difference between two shares, or rounds.
SHARE, POINTS, ROUNDS = "share", "points", "rounds"

#: Where a reader gets an estimate from, for error messages.
SOURCE = "ggt.simulate().teens_win"

Z = NormalDist().inv_cdf(0.975)


def number(value: float, spec: str = ",.0f") -> str:
    """A number with the reader's decimal mark, and no sign on a zero."""
    text = format(value, spec)
    if not any(digit in text for digit in "123456789"):
        text = text.lstrip("+-")
    marks = {".": pgettext("decimal mark", "."), ",": pgettext("thousands mark", ","), "-": "−"}
    return "".join(marks.get(letter, letter) for letter in text)


@dataclass(frozen=True, repr=False)
class Estimate:
    """A measured value and its 95% interval. With no finished game, all three are NaN."""

    value: float
    low: float
    high: float
    #: The finished games that it rests on, and the unfinished ones that were left out.
    games: int
    unfinished: int
    unit: str

    @property
    def figure(self) -> str:
        """The value alone, as text."""
        return self._text(self.value) if self.games else "–"

    @property
    def interval(self) -> str:
        """The interval alone, as text."""
        if not self.games:
            return "–"
        return _("{low} to {high}").format(low=self._text(self.low), high=self._text(self.high))

    @property
    def sample(self) -> str:
        """The sample size, as text."""
        games = ngettext("{n} game", "{n} games", self.games).format(n=number(self.games))
        if not self.unfinished:
            return games
        message = ngettext("{games} + {n} unfinished", "{games} + {n} unfinished", self.unfinished)
        return message.format(games=games, n=number(self.unfinished))

    def _text(self, value: float) -> str:
        if self.unit == SHARE:
            return number(value, ".0%")
        return number(100 * value, "+.1f") if self.unit == POINTS else number(value, ".1f")

    def __repr__(self) -> str:
        if not self.games:
            return _("no figure, as no game was finished ({sample})").format(sample=self.sample)
        return f"{self.figure} ({self.interval}; {self.sample})"


def share(wins: int, games: int, unfinished: int = 0) -> Estimate:
    """A share of games, with Wilson's interval."""
    if not games:
        return Estimate(nan, nan, nan, 0, unfinished, SHARE)
    centre = (wins + Z**2 / 2) / (games + Z**2)
    margin = Z * sqrt(wins * (games - wins) / games + Z**2 / 4) / (games + Z**2)
    low, high = max(0, centre - margin), min(1, centre + margin)
    return Estimate(wins / games, low, high, games, unfinished, SHARE)


def mean(total: int, squares: int, games: int, unfinished: int = 0) -> Estimate:
    """A mean number of rounds, from their sum and the sum of their squares."""
    if not games:
        return Estimate(nan, nan, nan, 0, unfinished, ROUNDS)
    value = total / games
    # One game says nothing of the spread, so its interval is as wide as its value.
    variance = (games * squares - total**2) / (games * (games - 1)) if games > 1 else value**2
    margin = Z * sqrt(variance / games)
    return Estimate(value, max(1, value - margin), value + margin, games, unfinished, ROUNDS)


def paired_difference(gained: int, lost: int, pairs: int, unfinished: int = 0) -> Estimate:
    """The change in a share when the same deals are replayed, with Agresti and Min's interval."""
    if not pairs:
        return Estimate(nan, nan, nan, 0, unfinished, POINTS)
    net, padded = gained - lost, pairs + 2
    margin = Z * sqrt(gained + lost + 1 - net**2 / padded) / padded
    low, high = max(-1, net / padded - margin), min(1, net / padded + margin)
    return Estimate(net / pairs, low, high, pairs, unfinished, POINTS)


def difference(one: Estimate, other: Estimate) -> Estimate:
    """One share minus another that was measured on other games, with Newcombe's interval."""
    check_type("one", one, Estimate, SOURCE)
    check_type("other", other, Estimate, SOURCE)
    value = one.value - other.value
    low = value - hypot(one.value - one.low, other.high - other.value)
    high = value + hypot(one.high - one.value, other.value - other.low)
    games = one.games + other.games if one.games and other.games else 0
    return Estimate(value, low, high, games, one.unfinished + other.unfinished, POINTS)


def average(estimates: Sequence[Estimate]) -> Estimate:
    """The plain mean of estimates that were measured on separate games."""
    estimates = check_list("estimates", estimates, Estimate, SOURCE)
    if not estimates:
        return Estimate(nan, nan, nan, 0, 0, SHARE)
    value, count = fmean(estimate.value for estimate in estimates), len(estimates)
    low = value - hypot(*(estimate.value - estimate.low for estimate in estimates)) / count
    high = value + hypot(*(estimate.high - estimate.value for estimate in estimates)) / count
    samples = [estimate.games for estimate in estimates]
    games = sum(samples) if all(samples) else 0
    unfinished = sum(estimate.unfinished for estimate in estimates)
    return Estimate(value, low, high, games, unfinished, estimates[0].unit)


def chance_of_set(cards: Iterable[Card], drawn: int) -> Fraction:
    """The chance that a capturing set is among so many cards, drawn from these once shuffled."""
    cards = check_list("cards", cards, Card, "ggt.card()")
    if not is_whole(drawn) or int(drawn) < 0:
        raise InputError(_("Draw a whole number of cards, not {value}.").format(value=short(drawn)))
    drawn = min(int(drawn), len(cards))
    clues = Counter(card for card in cards if card.clue)
    others = len(cards) - clues.total()
    ways = 0
    for counts in product(*(range(copies + 1) for copies in clues.values())):
        held = Counter(dict(zip(clues, counts, strict=True)))
        if held.total() <= drawn and sets(tuple(held.elements())):
            choices = prod(comb(clues[clue], held[clue]) for clue in clues)
            ways += choices * comb(others, drawn - held.total())
    return Fraction(ways, comb(len(cards), drawn))
