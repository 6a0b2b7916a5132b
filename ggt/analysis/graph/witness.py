"""A probe that has been played, written as a scenario that replays and checks itself."""

from typing import Any

from ggt.analysis.graph.probe import Run
from ggt.files.export import scenario_text
from ggt.rules.state import LIT


def witness(run: Run, other: Run, title: str, rule: str | None = None) -> str:
    """The scenario of a run. It expects its rule, and whatever sets it apart from the other."""
    theirs = _facts(other)
    expect = {key: value for key, value in _facts(run).items() if value != theirs[key]}
    if rule and any(event.rule == rule for event in run.events):
        expect["cited"] = [rule]
    moves = list(run.lines)
    if run.refusal:
        expect["refused"] = {run.refusal.line: run.refusal.rule}
        if not run.game.resting:
            moves.append("wait")
    about = {"title": title, "rules": [rule] if rule else []}
    scenario = {**about, **run.position, "moves": moves, "expect": expect or _facts(run)}
    return scenario_text({key: value for key, value in scenario.items() if value})


def _facts(run: Run) -> dict[str, Any]:
    """How a run ended, in the words of a scenario's expectations."""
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
