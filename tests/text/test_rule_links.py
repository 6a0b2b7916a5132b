"""Whatever the engine uses to refuse or undo a move is an `unless` of the rule that allows it."""

from random import Random

import ggt
from ggt.game.casebook import casebook
from ggt.rules import engine
from ggt.rules.cards import EFFECTS
from ggt.text.spelling import spelled_side

BY_VERB = {
    "draw": "turn.draw",
    "offer": "negotiate.swap",
    "accept": "negotiate.swap",
    "capture": "capture.free",
    "end": "turn.optional",
}
#: The events that undo something, each with the rule that would have made it happen.
UNDOES = {
    "skipped": "turn.place",
    "refused": "turn.actions",
    "no_effect": "mesa.open",
    "inverted": "mesa.open",
    "converted": "mesa.open",
    "unbroken": "card.mass_revive",
    "bomb_defused": "bomb.fuse",
    "claim_fell": "bluff.claim",
    "resisted": "teen.extort",
    "nothing_taken": "teen.extort",
    "vest_saved": "card.death",
    "sacrificed": "card.death",
    "survived": "card.ameaca",
    "unpaid": "teen.sacrifice",
    "capture_failed": "capture.free",
}


def reachable(name):
    found = [ggt.rule(name)]
    for rule in found:
        found += [other for other in rule.unless if other not in found]
    return {rule.name for rule in found}


def allowing(game, move):
    if move.verb == "play" and move.card and not move.card.clue:
        return EFFECTS[move.side.effect].rule
    if move.verb in ("claim", "use") and move.word:
        return game.box.rules.get(move.word)
    return BY_VERB.get(move.verb)


def obstacles(game):
    """Pairs of a rule that allows something, and one that stands in its way here."""
    for rule, move in engine.refusals(game.state).forbidden:
        yield allowing(game, move), rule
    for event in game.latest.events:
        yield UNDOES.get(event.kind), event.rule
        if event.kind == "lapsed":
            yield EFFECTS[spelled_side(event.name).effect].rule, event.rule


def positions():
    for case in casebook():
        game = (played := ggt.scenario(case.fields.values)).beginning()
        yield game
        for move in played.history():
            game.push(move)
            yield game
    for seed in range(24):
        dice, game = Random(seed), ggt.new_game(3 + seed % 4, seed, double=seed % 8 == 3)
        while not game.over and game.round < 12:
            game.play(dice.choice(game.moves()))
            yield game


def test_every_refusal_and_undoing_is_reachable_from_the_rule_that_allows_the_move():
    pairs = {pair for game in positions() for pair in obstacles(game) if pair[0]}
    assert len(pairs) > 100
    assert sorted((allows, bars) for allows, bars in pairs if bars not in reachable(allows)) == []


def test_every_link_names_another_rule():
    rules = ggt.rulebook()
    for rule in rules:
        assert {*rule.unless, *rule.then} <= set(rules) - {rule}, rule.name
