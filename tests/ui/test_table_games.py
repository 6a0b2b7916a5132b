"""Seeded random games, played by clicks alone."""

import random
import re
from xml.etree import ElementTree

import pytest

import ggt
from ggt.rules import MANUAL
from ggt.rules.moves import PASS, Move
from ggt.ui.board import table_svg
from ggt.ui.picking import Picker, Selection, buttons
from ggt.ui.table import Table, policy_of
from tests.own_box import own_box
from tests.pages import click
from tests.table_clicks import keys_for

READINGS = [{}, {"self_reveal": "own_turn"}, {"self_reveal": "any_time", "troca": "one_card"}]


#: The seeds that are dealt from an owner's box.
OWN = (100, 101)


def dealt(seed):
    if seed in OWN:
        return ggt.new_game(6 - seed % 2 * 3, seed, monsters=["Curupira"], deck=own_box())
    players = 3 + seed % 4
    monsters = [list(MANUAL.monsters)[seed % len(MANUAL.monsters)]]
    rulings = READINGS[seed % len(READINGS)]
    return ggt.new_game(players, seed, monsters=monsters, double=seed % 8 == 7, rulings=rulings)


def pick(game, chance):
    """A random move, with each verb as likely as the next, so that rare ones come up."""
    verb = chance.choice(sorted({move.verb for move in game.moves()}))
    return chance.choice([move for move in game.moves() if move.verb == verb])


def reachable(view):
    """Every move that can be made by clicking only what is lit, and buttons."""
    found, seen, todo = set(), set(), [Selection()]
    while todo:
        selection = todo.pop()
        if selection in seen:
            continue
        seen.add(selection)
        picker = Picker(view, selection)
        lit = [picker.click(spot) for spot in picker.lit()]
        assert all(isinstance(outcome, Move | Selection) for outcome in lit), selection
        for outcome in lit + [button.meaning for button in buttons(picker)]:
            if isinstance(outcome, Move):
                found.add(outcome)
            elif isinstance(outcome, Selection):
                todo.append(outcome)
    return found


@pytest.mark.parametrize("seed", [*range(12), *OWN])
def test_what_is_lit_leads_to_every_legal_move_and_to_no_other(seed):
    game, chance = dealt(seed), random.Random(seed)
    for step in range(120):
        game.skip_passes()
        if game.over:
            break
        if step % 4 == 0 or game.view().waiting[0].kind != "turn":
            assert reachable(game.view(game.to_move)) == set(game.moves())
        game.play(pick(game, chance))


@pytest.mark.parametrize("seed", [*range(12, 20), *OWN])
def test_clicks_play_the_game_that_the_engine_plays_and_every_position_draws(seed):
    game, chance = dealt(seed), random.Random(seed)
    table = Table(game)
    game.skip_passes()
    while not game.over and game.round < 4:
        move = pick(game, chance)
        click(table, *keys_for(game, move))
        game.play(move)
        game.skip_passes()
        assert table.line.frame.game == game, move
        assert game.moves() != (PASS,)
        ElementTree.fromstring(table_svg(game.view(chance.randrange(len(game.players)))))


@pytest.mark.parametrize("seat", [None, 0])
@pytest.mark.parametrize("seed", range(3))
def test_no_click_anywhere_fails(seed, seat):
    chance = random.Random(seed)
    bots = dict.fromkeys([1, 2], policy_of(ggt.bots.random)) if seed == 2 else {}
    table = Table(dealt(seed), seat, "setup", bots)
    for _click in range(150):
        usable = re.findall(r'<button [^>]*data-key="([^"]+)" class="([^"]*)"', table.render())
        lit = [key for key, style in usable if {"lit", "button"} & set(style.split())]
        anything = [key for key, _style in usable]
        onward = [key for key in lit if not re.match("See|first|back|restart", key)]
        click(table, chance.choice(onward if onward and chance.random() < 0.6 else anything))
        line = table.line
        assert line.frame.game.moves() != (PASS,) or not line.acts
