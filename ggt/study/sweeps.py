"""The experiments of the notebook "Change the game": many variants, on the same deals.

Each sweep tries its changes with the sensible bot, picks the best by a stated rule, and plays those
again on fresh deals. So its plan reads its own results, and is to be played in order.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from ggt.formats.decks import our_deck
from ggt.rules.cards import BLANK_SIDE, Card
from ggt.rules.effects import BLANK, VOCABULARY
from ggt.rules.terms import Effect
from ggt.study.estimates import paired_difference
from ggt.study.large_runs import Run, stored
from ggt.study.results import LETTERS
from ggt.text.card_text import LOUD, QUIET
from ggt.text.catalogue import _
from ggt.text.names import lookup

DECKS = LOUD, QUIET
#: The games of a run on fresh deals, for each good bot. The thinking one is far slower.
FRESH = {"sensible": 800, "thinking": 40}
#: The games of each run while every card, or every cure for a lopsided table, is being tried.
CARDS, CURES = 400, 200

ACCUSING = Effect.ACCUSE, Effect.THREATEN
KINDS = Effect.MASK, Effect.PARALYSE, Effect.PROTECT, Effect.REVIVE, Effect.SWAP, Effect.DRAW

#: The cures: other numbers, copies of a card added, and Death sides that name no teen made Blank.
NUMBERS = {"opening_hand": (3, 5), "hand_limit": (4, 7), "terror": (0, 4), "clues_with_more": (0,)}
ADDED = {"Death everyone": (2, 4, 6), "Death 2 everyone": (1, 2), "Máscara": (2,), "Reviver": (4,)}
ERASED = 2, 4, 6, 8
#: In choosing a cure, each card added, or each step in a number, counts as this far from even.
COST_OF_A_STEP = 0.01


class Change(NamedTuple):
    """Something to try: its name, the fields of a `Run` that make it, and how many steps it is."""

    name: str
    fields: dict[str, Any]
    size: int = 1

    def applied(self, run: Run) -> Run:
        """The run with this change made."""
        return replace(run, **self.fields)


NONE = Change("none", {}, 0)
Trials = Iterator[tuple[Change, Run]]


def cards(deck: str) -> Trials:
    """A Blank in the place of one copy of each card. The three clearest go on to fresh deals."""
    table, changes = _table(deck, CARDS), _blanked_cards(deck)
    yield from _tried(table, changes)
    yield from _tried(_fresh(deck), _clearest(table, changes)[:3])


def kinds(deck: str) -> Trials:
    """Every side of one kind made Blank."""
    yield from _tried(_table(deck, CARDS), [_without(deck, kind) for kind in KINDS])
    yield from _tried(_fresh(deck), [_without(deck, _top_kind(deck))])


def accusations(deck: str) -> Trials:
    """The deck with fewer sides that accuse, or with more cards that do. `size` is their number."""
    for count in (1, 2, 4, 8, 12, 18):
        change = _accusing(deck, count)
        yield change, change.applied(_table(deck, CARDS))


def balance(deck: str) -> Trials:
    """Cures for three players and for six. The best for each goes on to fresh deals."""
    for players in (3, 6):
        yield from _tried(_table(deck, CURES, players), _cures(deck))
    for players in (3, 6):
        yield from _tried(_fresh(deck, players), [_best_cure(deck, players)])


def checks(deck: str) -> Trials:
    """What was found with the loud deck, on fresh deals, with each good bot."""
    for bot in FRESH:
        changes = [
            _without(deck, _top_kind(LOUD)),
            _accusing(deck, len(_cards_with(deck, ACCUSING)) // 4)._replace(name="accusations"),
            Change("honest monster", {"monster_bot": f"honest_{bot}"}),
            Change("honest teens", {"teen_bot": f"honest_{bot}"}),
        ]
        yield from _tried(_fresh(deck, bot=bot), changes)
        for players in (3, 6):
            best = _best_cure(LOUD, players)
            cures = [change for change in _cures(deck) if change.name == best.name]
            yield from _tried(_fresh(deck, players, bot), cures)


#: Each sweep, and the decks that it is played with. The two long searches have only one.
SWEEPS: dict[str, tuple[Callable[[str], Trials], Sequence[str]]] = {
    "cards": (cards, [LOUD]),
    "kinds": (kinds, DECKS),
    "accusations": (accusations, DECKS),
    "balance": (balance, [LOUD]),
    "checks": (checks, DECKS),
}


def trials(name: str) -> Trials:
    """Each change of a sweep, with its run. Each must be stored before the next is asked for."""
    tried, decks = SWEEPS[lookup(name, SWEEPS, _("There is no sweep {name}."))]
    return chain.from_iterable(map(tried, decks))


def sweep(name: str) -> list[dict[str, Any]]:
    """The games of a shipped sweep, as flat dicts for ``pandas.DataFrame``.

    Args:
        name: "cards", "kinds", "accusations", "balance" or "checks".
    """
    return [row for change, run in trials(name) for row in _rows(change, run)]


def _rows(change: Change, run: Run) -> Iterator[dict[str, Any]]:
    data, winners = stored()[run.command], {letter: side for side, letter in LETTERS.items()}
    bot = run.teen_bot.removeprefix("honest_")
    table = {"deck": run.deck, "bot": bot, "players": run.players, "fresh": run.fresh}
    games = zip(data["winners"], data["reveals"], data.get("paired", "1" * run.games), strict=True)
    for game, (winner, reveal, paired) in enumerate(games):
        if paired == "1":
            ending = {"winner": winners[winner], "reveal_round": ord(reveal) - ord("0") or None}
            yield {**table, "change": change.name, "size": change.size, "game": game, **ending}


def _table(deck: str, games: int, players: int = 4) -> Run:
    return Run(games, players, deck=deck, brief=True)


def _fresh(deck: str, players: int = 4, bot: str = "sensible") -> Run:
    return replace(_table(deck, FRESH[bot], players), fresh=True, teen_bot=bot, monster_bot=bot)


def _tried(table: Run, changes: Sequence[Change]) -> Trials:
    """The unchanged run, and then the run with each change."""
    return ((change, change.applied(table)) for change in (NONE, *changes))


def _clearest(table: Run, changes: Sequence[Change]) -> list[Change]:
    """The changes, from the one whose interval lies furthest from no effect."""

    def clearance(change: Change) -> float:
        before = stored()[table.command]["winners"]
        rows = _rows(change, change.applied(table))
        pairs = Counter(before[row["game"]] + LETTERS[row["winner"]] for row in rows)
        gain = paired_difference(pairs["mt"], pairs["tm"], pairs.total())
        return max(gain.low, -gain.high)

    return sorted(changes, key=clearance, reverse=True)


def _blanked_cards(deck: str) -> list[Change]:
    texts = dict.fromkeys(card.text for card in our_deck(deck))
    return [Change(text, {"swaps": [(text, BLANK.text)]}) for text in texts]


def _cards_with(deck: str, effects: Sequence[Effect]) -> list[Card]:
    """The cards that have such an end. Half of a Broken card cannot be taken away."""
    whole = (card for card in our_deck(deck) if not card.broken)
    return [card for card in whole if any(side.effect in effects for side in card.sides)]


def _erased(cards: Sequence[Card], effects: Sequence[Effect]) -> dict[str, Any]:
    """The fields of a run in which these cards have a Blank for each side with such an effect."""

    def blanked(card: Card) -> Card:
        return Card(tuple(BLANK_SIDE if side.effect in effects else side for side in card.sides))

    return {"swaps": [(card.text, blanked(card).text) for card in cards]}


def _without(deck: str, kind: Effect) -> Change:
    cards = _cards_with(deck, [kind])
    return Change(VOCABULARY[kind].name, _erased(cards, [kind]), len(cards))


def _top_kind(deck: str) -> Effect:
    changes = [_without(deck, kind) for kind in KINDS]
    return KINDS[changes.index(_clearest(_table(deck, CARDS), changes)[0])]


def _accusing(deck: str, count: int) -> Change:
    """The change that leaves the deck with so many cards that accuse."""
    cards = _cards_with(deck, ACCUSING)
    if count >= len(cards):
        return Change(str(count), {"add": ["Acusação"] * (count - len(cards))}, count)
    kept = {(2 * place + 1) * len(cards) // (2 * count) for place in range(count)}  # evenly spread
    gone = [card for place, card in enumerate(cards) if place not in kept]
    return Change(str(count), _erased(gone, ACCUSING), count)


def _cures(deck: str) -> list[Change]:
    usual = our_deck(deck).numbers._asdict()
    changes = [
        Change(f"{name}={value}", {"numbers": {name: value}}, abs(value - usual[name]))
        for name, values in NUMBERS.items()
        for value in values
    ]
    for card, counts in ADDED.items():
        changes += [Change(f"+{count} {card}", {"add": [card] * count}, count) for count in counts]
    unnamed = [card for card in _cards_with(deck, [Effect.KILL]) if not card.named_teens]
    unnamed.sort(key=lambda card: card.sides[0].target != "everyone")  # the deadliest first
    for count in ERASED:
        changes.append(Change(f"−{count} Death", _erased(unnamed[:count], [Effect.KILL]), count))
    return changes


def _best_cure(deck: str, players: int) -> Change:
    """The cure that brings the teens nearest to half of the wins, in the fewest steps."""
    table = _table(deck, CURES, players)

    def cost(change: Change) -> float:
        winners: str = stored()[change.applied(table).command]["winners"]
        teens = winners.count("t") / (winners.count("t") + winners.count("m"))
        return abs(teens - 0.5) + COST_OF_A_STEP * change.size

    return min(_cures(deck), key=cost)
