"""Playing against bots, without a browser."""

import pytest

import ggt
from ggt.analysis.bots import matches
from ggt.rules.manual import MANUAL
from tests.pages import click, keys, message, still, text, use
from tests.table_clicks import keys_for

pytestmark = pytest.mark.usefixtures("course")


def mine(game):
    return game.state.characters[matches.persons_seat(game)]


def decide(panel):
    """Skip to the person's next decision, and make it as the sensible bot would."""
    click(panel, "Skip to my next decision")
    game = panel.screen.table.game
    if game.to_move == matches.persons_seat(game) and len(game.moves()) > 1:
        click(panel, *keys_for(game, ggt.bots.sensible(game.view(game.to_move)), referee=False))


@pytest.mark.parametrize("double", [False, True])
def test_the_person_gets_the_role_that_they_chose(double):
    for seed, monster in enumerate(MANUAL.monsters):
        deal = {"seed": seed, "double": double}
        assert monster in [it.name for it in mine(matches.deal(6, monster, "Zé", **deal))]
        assert any(it.monster for it in mine(matches.deal(6, "monster", "Zé", **deal)))
        assert not any(it.monster for it in mine(matches.deal(6, "teen", "Zé", **deal)))


def test_the_persons_seat_varies_and_may_have_a_bots_name():
    games = [matches.deal(4, "teen", "caio", seed=seed) for seed in range(30)]
    assert {matches.persons_seat(game) for game in games} == {0, 1, 2, 3}
    assert {game.players[matches.persons_seat(game)] for game in games} == {"caio"}


def test_the_form_deals_what_it_says():
    panel = ggt.play()
    use(panel, "Your name", "<b>Zé")
    use(panel, "Players", "(6, True)")
    use(panel, "Role", "Noriko")
    click(panel, "Deal a new game")
    game = panel.game
    assert game.view().double and game.players[matches.persons_seat(game)] == "<b>Zé"
    assert "Noriko" in [it.name for it in mine(game)]
    use(panel, "Your name", " ")
    click(panel, "Deal a new game")
    assert "name" in message(panel) and panel.game == game


def test_skipping_stops_at_a_real_decision_and_tells_no_secret():
    for seed in range(6):
        game = matches.deal(4, "teen", "Ana", seed=seed)
        seat = matches.persons_seat(game)
        seen = matches.play_on(game, ggt.bots.sensible)
        assert game.to_move == seat and len(game.moves()) > 1
        assert not any(event.face for event in seen if event.kind == "placed")


def test_a_game_is_saved_and_resumed_in_the_same_seat(course):
    panel = ggt.play(role="monster", seed=3)
    decide(panel)
    click(panel, "Save")
    assert (course / "saved-games" / "game 1.json").is_file()
    later = ggt.play()
    click(later, "Resume")
    assert later.game == panel.game
    assert any(it.monster for it in mine(later.game))


def test_looking_back_does_not_shorten_the_saved_game(course):
    panel = ggt.play(seed=3)
    decide(panel)
    decide(panel)
    game = panel.game
    click(panel, "back")
    assert panel.screen.table.game != game
    click(panel, "Save")
    assert ggt.load_game(course / "saved-games" / "game 1.json") == game


@pytest.mark.parametrize("name", ["game 1", "../outside", "", "a/b"])
def test_saving_neither_overwrites_nor_leaves_its_folder(course, name):
    panel = ggt.play(seed=3)
    click(panel, "Save")
    before = {path: path.read_bytes() for path in course.rglob("*.json")}
    decide(panel)
    use(panel, "Save as", name)
    click(panel, "Save")
    assert "is saved" not in message(panel) and text(panel, ".message.bad")
    assert {path: path.read_bytes() for path in course.rglob("*.json")} == before


def test_a_damaged_save_is_named_and_the_game_stays(course):
    (course / "saved-games").mkdir()
    (course / "saved-games" / "broken.json").write_text("{", encoding="utf-8")
    panel = ggt.play(seed=3)
    game = panel.game
    click(panel, "Resume")
    assert "broken.json" in message(panel) and panel.game == game


def test_an_unsaved_game_is_lost_only_by_another_button():
    panel = ggt.play(seed=3)
    decide(panel)
    game = panel.game
    click(panel, "Deal a new game", "Deal a new game")
    assert panel.game == game and "unsaved" in text(panel)
    click(panel, "Keep playing")
    assert panel.game == game and "unsaved" not in text(panel)
    click(panel, "Deal a new game", "Lose it")
    assert panel.game.seed != game.seed


def test_the_replay_waits_for_the_end_and_then_shows_everything():
    panel = ggt.play(3, seed=1)
    for _decision in range(500):
        if panel.game.over:
            break
        assert "Replay face up" not in keys(panel)
        decide(panel)
    click(panel, "Replay face up")
    assert panel.screen.table.view.seat is None
    assert panel.screen.table.game.round == 1 and panel.game.over
    assert "Who was bluffing" in text(panel)


def test_bluffs_are_the_false_claims():
    seats = {
        "Ana": {"characters": ["Kimmy", "Kurt"]},
        "Bia": {"characters": ["Susan", "Mina"], "hand": ["Acusação", "Blank"]},
    }
    moves = ["Ana: claim Susan", "Bia: play Acusação", "Ana: reveal Kurt", "until Bia's turn"]
    moves += ["Bia: claim Susan", "until round 2", "Duda: claim Susan"]
    found = list(matches.bluffs(ggt.scenario(seats=seats, moves=moves)))
    assert found == [(1, "Ana", "Susan", True), (2, "Duda", "Susan", False)]


def test_the_still_picture_does_not_depend_on_the_deal():
    assert still(ggt.play()) == still(ggt.play())


def test_a_misspelt_role_gets_a_suggestion():
    with pytest.raises(ggt.InputError, match="Noriko"):
        ggt.play(role="Norico")
