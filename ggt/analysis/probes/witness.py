"""A probe that has been played, written as a scenario that replays and checks itself."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ggt.analysis.probes.mechanics import card_of
from ggt.analysis.probes.nodes import Node
from ggt.analysis.probes.probe import Run
from ggt.files.export import box_keys, scenario_text
from ggt.files.stored_cards import card_rows
from ggt.rules.box import Box
from ggt.rules.cards import Card
from ggt.rules.manual import MANUAL
from ggt.rules.state import LIT


class Record(NamedTuple):
    """A run as plain data, in the words of a scenario."""

    #: Its position and its moves.
    scenario: dict[str, Any]
    #: How it ended.
    facts: dict[str, Any]
    refused: dict[str, str]


def record(run: Run) -> Record:
    """What is kept of a run."""
    moves = [*run.lines, *["wait"] * bool(run.refusal and not run.game.resting)]
    refused = dict([run.refusal] if run.refusal else [])
    return Record({**run.position, "moves": moves}, _facts(run), refused)


def with_box(run: Record, box: Box, every: Mapping[str, Node], *cards: Card) -> Record:
    """A run whose scenario carries the numbers, and the characters and titles that it names."""
    words = repr(run.scenario)
    named = [it.side.named_teen for it in box.characters if it.side]
    # An ability that a program wrote has no spelling, so its witnesses need the box itself.
    spellable = (it for it in box.characters if it.side or it.rule in MANUAL.rules.values())
    cast = tuple(it for it in spellable if it.name in words or it.name in named)
    probed = (card_of(it) for node in every.values() if node.titles for it in node.actions)
    held = dict.fromkeys(card for card in (*cards, *probed) if repr(card.text) in words)
    keys = box_keys(replace(box, characters=cast))
    if titled := [card for card in held if any(side.title for side in card.sides)]:
        keys["cards"] = card_rows(titled)
    return run._replace(scenario=run.scenario | keys)


def witness(run: Record, other: Record, title: str, rule: str | None = None) -> str:
    """The scenario of a run. It expects its rule, and whatever sets it apart from the other."""
    expect = {key: value for key, value in run.facts.items() if value != other.facts[key]}
    if rule and rule not in run.refused.values():
        expect["cited"] = [rule]
    if run.refused:
        expect["refused"] = run.refused
    about = {"title": title, "rules": [rule] if rule else []}
    scenario = {**about, **run.scenario, "expect": expect or run.facts}
    return scenario_text({key: value for key, value in scenario.items() if value})


def _facts(run: Run) -> dict[str, Any]:
    s, players = run.game.state, run.game.players
    cast = [character for pair in s.characters for character in pair]
    return {
        "dead": [it.name for it in cast if not it.alive],
        "revealed": [it.name for it in cast if it.alive and it.revealed],
        "paralysed": [name for name, it in zip(players, s.lanterns, strict=True) if it == LIT],
        "vest": str(s.vest) if s.vest else "none",
        "bombs": [bomb.hourglasses or 0 for bomb in s.bombs],
        "terror": [terror.hourglasses for terror in s.terrors],
        "hands": {name: len(hand) for name, hand in zip(players, s.hands, strict=True)},
        "winner": s.winner or "none",
    }
