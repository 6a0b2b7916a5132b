"""The help during a game against bots, and the review after it."""

from functools import cache

import pytest

import ggt
from ggt.bots import advice_screens, players
from ggt.bots.advice_screens import fall_html
from ggt.bots.hints import hint
from ggt.bots.reviews import Mistake, Review, calibration
from ggt.game.saving import saved_text
from ggt.rules.moves import Move
from ggt.rules.terms import Verb
from ggt.text.narration import move_text, sentence
from ggt.ui.picking import marked
from tests.pages import click, keys, page, requests, skip, text, use
from tests.short_games import play_on
from tests.table_clicks import keys_for

pytestmark = pytest.mark.usefixtures("course")
ASK = "Suspects"


def seated_at(game):
    panel = ggt.play(seed=1)
    use(panel, "Upload a game", "game.json", saved_text(game).encode())
    return panel


def test_the_panel_shows_the_suspects_the_claims_and_the_mesas_of_what_the_seat_saw():
    game = ggt.new_game(4, 57, deck=ggt.our_deck("quiet"))
    game.play_until(lambda it: ggt.bots.sensible(it.view(it.to_move)), lambda it: it.round > 1)
    panel = seated_at(game)
    click(panel, ASK)
    shown = text(panel, ".advice")
    # One of Caio's two cards is known to be a teen, which leaves five places for the monster.
    assert all(words in shown for words in ("Ana: 0%", "Bia: 2/5", "Caio: 1/5", "Duda: 2/5"))
    assert all(event.name in shown for event in game.log if event.kind == "claimed")
    opened = sum(event.kind == "opened" for event in game.log)
    assert text(panel, ".advice .folded li").count(";") + 1 == opened > 1
    click(panel, "first", ASK)
    assert "Caio: 1/3" in text(panel, ".advice")
    click(panel, "first", ASK)
    assert "not been dealt" in text(panel)


def test_nothing_is_worked_out_until_it_is_asked_for(monkeypatch):
    for name in ("suspects", "hint"):
        monkeypatch.delattr(advice_screens, name)
    panel = ggt.play(seed=3)
    skip(panel)
    assert {ASK, "Hint"} <= {*keys(panel)} and not text(panel, ".advice")


def test_a_hint_is_for_one_decision_and_plays_nothing():
    panel = ggt.play(seed=3)
    skip(panel)
    game = panel.game
    move, reason = hint(game.view(game.to_move))
    click(panel, "Hint")
    assert f"{move_text(move)}. {reason}" in text(panel, "[role=status]") and panel.game == game
    assert reason in text(ggt.play(seed=3), "[role=status]")
    while panel.game == game:
        (lit,) = keys(panel, ":is(.lit, .move)")
        click(panel, lit)
    assert panel.game.history()[len(game.history())] == move and reason not in text(panel)


@cache
def finished():
    return ggt.bots.play_out(players.deal_match(3, "teen", "Ana", seed=1))


def test_a_review_tells_its_progress_then_draws_and_words_every_round():
    game = finished()
    panel = seated_at(game)
    pages = [request["html"] for request in requests(panel, "Review my game")]
    assert "Weighing your decisions" in pages[0] and "Weighing" not in pages[-1]
    shown = page(panel).select_one(".advice")
    assert len(shown.select("circle")) == game.round + 1
    assert all(f"Round {number + 1}: " in shown.details.text for number in range(game.round))
    assert ("Your side won" in shown.text) == (game.winner == "teens")
    assert "our bots" in shown.text and len(shown.select("tr")) == 1 + len(calibration())


def test_a_decision_is_tried_again_across_a_reload_and_the_finished_game_is_kept(monkeypatch):
    game, before = finished(), players.deal_match(3, "teen", "Ana", seed=1)
    play_on(before, before.seating.seat)
    index = len(before.history())
    played = game.history()[index]
    better = next(move for move in before.moves() if move != played)
    found = Review(((1, 0.5),), (Mistake(index, 1, played, better, 0.3, 0.5, 0.05),), 1, 1)
    monkeypatch.setattr(advice_screens, "reviewing", lambda _game, _seat: [found])
    panel = seated_at(game)
    click(panel, "Review my game", "page 1")
    assert "about 20 points of chance, give or take 5" in text(panel, ".advice")
    monkeypatch.delattr(advice_screens, "reviewing")
    assert text(ggt.play(seed=1), ".advice") == text(panel, ".advice")
    click(panel, f"again {index}")
    assert panel.screen.table.game == before and len(page(panel).select(".bar option")) == 1
    assert f"The review suggests: {move_text(better)}" in text(panel, ".dock")
    use(panel, "Upload a game", "other.json", saved_text(before).encode())
    click(panel, "Keep playing")
    click(panel, *keys_for(before, better, referee=False))
    skip(panel)
    later = ggt.play(seed=1)
    assert later.screen.table.game == panel.screen.table.game
    assert later.screen.table.game.history()[index] == better and later.game == game
    click(panel, "Back to the finished game")
    assert panel.screen.table.game == game and f"again {index}" in keys(panel)


def test_a_monster_is_shown_the_claims_and_no_chances():
    panel = ggt.play(role="monster", seed=3)
    click(panel, ASK)
    assert "has been claimed" in text(panel, ".advice") and "%" not in text(panel, ".advice")


def test_only_a_claim_of_a_teen_that_is_not_held_is_called_a_bluff():
    game = players.deal_match(3, "teen", "Ana", seed=1)
    view = game.view(game.to_move)
    held = {it.name for it in game.state.characters[game.to_move] if not it.monster}
    teens = game.box.teens
    assert {teen for teen in teens if not marked("", Move(Verb.CLAIM, word=teen), view)} == held


def test_a_steep_fall_tells_the_deaths_of_its_own_round():
    log, deaths, number = finished().log, {}, 1
    for event in log:
        number = event.count if event.kind == "round" else number
        if event.kind == "died":
            deaths[sentence(event).replace("'", "&#39;")] = number
    worst = min(deaths.values())
    chances = [(n, 0.6 if n <= worst else 0.1) for n in range(1, number + 1)]
    told = str(fall_html(chances, False, log))
    assert f"round {worst}." in told and all(
        (death in told) == (n == worst) for death, n in deaths.items()
    )
    assert fall_html([(1, 0.5), (2, 0.45)], True, log) is None


@pytest.mark.parametrize(("chance", "told"), [(0, "decided the game"), (0.9, "let a sure win go")])
def test_a_decisive_mistake_is_named_and_not_measured(monkeypatch, chance, told):
    before = players.deal_match(3, "teen", "Ana", seed=1)
    play_on(before, before.seating.seat)
    move = finished().history()[index := len(before.history())]
    found = Review(((1, 0.5),), (Mistake(index, 1, move, move, chance, 1, 0, True),), 1, 1)
    monkeypatch.setattr(advice_screens, "reviewing", lambda _game, _seat: [found])
    panel = seated_at(finished())
    click(panel, "Review my game", "page 1")
    assert told in text(panel, ".advice") and "give or take" not in text(panel, ".advice")
