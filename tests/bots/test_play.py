"""Playing against bots, without a browser."""

import os
from datetime import datetime
from pathlib import Path

import pytest

import ggt
from ggt.bots import players
from ggt.formats.decks import our_deck
from ggt.formats.preferences import choose_box, save_house_rules
from ggt.rules import MANUAL
from ggt.text.catalogue import using
from tests.pages import click, keys, message, page, requests, skip, still, text, use
from tests.table_clicks import keys_for

pytestmark = pytest.mark.usefixtures("course")
TITLED = Path(__file__).parents[1] / "releases/de8c4fe/decks/titled.csv"


def mine(game):
    return game.state.characters[game.seating.seat]


def decide(panel):
    """Skip to the person's next decision, and make it as the sensible bot would."""
    skip(panel)
    game = panel.screen.table.game
    if game.to_move == game.seating.seat and len(game.moves()) > 1:
        click(panel, *keys_for(game, ggt.bots.sensible(game.view(game.to_move)), referee=False))


@pytest.mark.parametrize("double", [False, True])
def test_the_person_gets_the_role_that_they_chose(double):
    for seed, monster in enumerate(MANUAL.monsters):
        deal = {"seed": seed, "double": double}
        assert monster in [it.name for it in mine(players.deal_match(6, monster, "Zé", **deal))]
        assert any(it.monster for it in mine(players.deal_match(6, "monster", "Zé", **deal)))
        assert not any(it.monster for it in mine(players.deal_match(6, "teen", "Zé", **deal)))


def test_the_persons_seat_varies_and_may_have_a_bots_name():
    games = [players.deal_match(4, "teen", "caio", seed=seed) for seed in range(30)]
    assert {game.seating.seat for game in games} == {0, 1, 2, 3}
    assert {game.players[game.seating.seat] for game in games} == {"caio"}


def test_the_form_deals_what_it_says():
    panel = ggt.play()
    use(panel, "Your name", "<b>Zé")
    use(panel, "Players", "(6, True)")
    use(panel, "Role", "Noriko")
    click(panel, "Deal a new game")
    game = panel.game
    assert game.view().double and game.players[game.seating.seat] == "<b>Zé"
    assert "Noriko" in [character.name for character in mine(game)]
    use(panel, "Your name", " ")
    click(panel, "Deal a new game")
    assert "name" in message(panel) and panel.game == game


def test_skipping_stops_at_a_real_decision_and_tells_no_secret():
    for seed in range(6):
        panel = ggt.play(seed=seed)
        skip(panel)
        game = panel.game
        assert game.to_move == game.seating.seat and len(game.moves()) > 1
        click(panel, "story")
        assert "turned to" not in text(panel)


@pytest.mark.parametrize(("count", "role"), [(3, "monster"), (4, "teen"), (6, "teen")])
def test_a_whole_game_takes_no_tap_that_decides_nothing(count, role):
    """The page presses Next by itself wherever it is marked as automatic."""
    panel, taps = ggt.play(count, role, seed=count), 0
    while not (game := panel.game).over and game.round < 5:
        if keys(panel, "[data-auto]"):
            assert game.to_move != game.seating.seat or len(game.moves()) == 1
            click(panel, "forward")
        else:
            assert game.to_move == game.seating.seat and len(game.moves()) > 1
            assert "forward" not in keys(panel)  # so Next can throw no reaction away
            click(panel, *keys_for(game, ggt.bots.sensible(game.view(game.to_move)), referee=False))
            taps += 1
    assert taps > 3


def test_the_bots_are_paused_and_their_pace_is_changed_and_remembered():
    panel = ggt.play(seed=3)
    while not keys(panel, "[data-auto]"):
        decide(panel)
    click(panel, "pause", "pace")
    assert "forward" in keys(panel) and not keys(panel, "[data-auto]")
    click(panel, "forward")
    assert "Pace: fast" in text(ggt.play(seed=3))


def test_a_game_in_which_only_bots_have_moved_is_left_without_a_question():
    panel = next(it for seed in range(9) if keys(it := ggt.play(seed=seed), "[data-auto]"))
    click(panel, "forward")
    game = panel.game
    click(panel, "Deal a new game")
    assert game.history() and panel.game.seed != game.seed


def test_a_game_is_saved_and_resumed_in_the_same_seat(course):
    panel = ggt.play(role="monster", seed=3)
    decide(panel)
    click(panel, "Save")
    assert (course / "saved-games" / "game 1.json").is_file()
    later = ggt.play()
    click(later, "Resume")
    assert later.game == panel.game
    assert any(character.monster for character in mine(later.game))


def saved(course, name="game 1"):
    return ggt.load_game(course / "saved-games" / f"{name}.json")


def played(seed=3, decisions=2, **options):
    panel = ggt.play(seed=seed, **options)
    for _decision in range(decisions):
        decide(panel)
    return panel


def test_a_download_is_the_saved_file_and_uploads_elsewhere_in_the_same_seat(course):
    panel = played(role="monster")
    sent = requests(panel, "Download the game")[0]
    panel.game.save(course / "by Python.json")
    assert sent["download"] == (course / "by Python.json").read_text(encoding="utf-8")
    other = played(seed=4)
    game = other.game
    use(other, "Upload a game", "cut.json", sent["download"][:900].encode())
    assert "cut.json" in message(other)
    use(other, "Upload a game", sent["name"], sent["download"].encode())
    assert other.game == game
    click(other, "Lose it")
    assert other.game == panel.game == ggt.play(seed=4).game
    assert other.screen.table.view.seat == panel.screen.table.view.seat


def chosen(panel, label):
    return page(panel).select_one(f'[data-key="{label}"] [selected]').text


def test_the_decks_on_offer_are_ours_and_the_readers_and_the_pick_comes_back():
    panel = ggt.play()
    assert panel.game.deck == ggt.load_deck() and chosen(panel, "Deck") == "Ours, for a quick one"
    assert "Your box" not in text(panel, ".deal")
    choose_box(box := ggt.load_deck(TITLED))
    assert chosen(panel, "Deck") == "Your box: titled.csv"
    for key, deck in (("quiet", our_deck("quiet")), ("mine", box)):
        use(panel, "Deck", key)
        click(panel, "Deal a new game")
        assert panel.game.deck == deck == ggt.play().game.deck
    assert chosen(ggt.play(), "Deck") == "Your box: titled.csv"
    choose_box(None)
    assert chosen(ggt.play(), "Deck") == "As saved: titled.csv"
    click(panel, "Deal a new game")
    assert panel.game.deck == our_deck("quiet")


def test_choosing_a_box_hides_no_game():
    earlier = played(deck=ggt.my_box()).game
    choose_box(box := ggt.load_deck(TITLED))
    panel = ggt.play(seed=3, deck=ggt.my_box())
    assert panel.game.deck == box
    click(panel, next(key for key in keys(panel) if key.startswith("switch")))
    assert panel.game == earlier


def test_a_box_chosen_beside_an_open_table_is_dealt_next_and_its_game_comes_back():
    panel = ggt.play(role="referee", deck=ggt.my_box())
    choose_box(box := ggt.load_deck(TITLED))
    panel.screen.handle({"key": "Deal a new game", "page": panel.screen.page})
    assert panel.game.deck == box
    assert ggt.play(role="referee", deck=ggt.my_box()).game == panel.game


def test_a_level_takes_over_from_a_bot_of_ones_own_and_comes_back():
    asked = []

    def own(view):
        asked.append(view.seat)
        return ggt.bots.sensible(view)

    panel = played(bot=own)
    assert asked and chosen(panel, "Bots") == "Your own"
    use(panel, "Bots", "random")
    asked.clear()
    click(panel, "first")
    decide(panel)
    assert not asked and chosen(ggt.play(seed=3, bot=own), "Bots") == "Easy: random"


def test_a_referee_plays_every_seat_and_their_save_resumes_without_bots():
    panel = ggt.play(role="Referee", seed=3)
    for _turn in range(2):
        click(panel, "hand:0:0", "mesa")
        while "pass" in keys(panel):
            click(panel, "pass")
    click(panel, "Save")
    later = ggt.play()
    click(later, "Resume")
    assert later.game.view().mesa_size == 2 and later.screen.table.view.seat is None
    assert "pace" not in keys(later)


def test_while_looking_back_either_the_position_or_the_whole_game_is_saved(course):
    panel = played(decisions=3)
    game = panel.game
    click(panel, "first", "last", "Save up to here")
    assert saved(course) == panel.screen.table.game != game
    click(panel, "Save the whole game", "Replace it")
    assert saved(course) == panel.game == game


def test_restart_asks_then_goes_to_the_deal_and_that_is_what_is_saved(course):
    dealt, game = ggt.play(seed=3).game, played().game
    panel = ggt.play(seed=3)
    click(panel, "restart")
    assert panel.game == game
    click(panel, "Restart, and lose them", "Save")
    assert saved(course) == panel.game == ggt.play(seed=3).game == dealt


def test_a_game_comes_back_where_it_was_and_is_still_unsaved():
    panel = ggt.play()
    use(panel, "Your name", "Zé")
    use(panel, "Role", "monster")
    click(panel, "Deal a new game")
    later = ggt.play()
    assert later.game == panel.game and form(later) == ["Zé", "(4, False)", "monster"]
    panel = played()
    click(panel, "back")
    with using("pt"):
        later = ggt.play(seed=3)
    assert later.game == panel.game != later.screen.table.game == panel.screen.table.game
    click(later, "Deal a new game")
    assert "Lose the unsaved game?" in text(later)
    assert len(ggt.play(5, seed=3).game.players) == 5


@pytest.mark.parametrize("first_plays_on", [False, True])
def test_two_tabs_do_not_destroy_each_others_game(first_plays_on):
    one, two = played(), ggt.play(seed=3)
    if first_plays_on:
        decide(one)
        click(two, "back")
    else:
        click(two, "Deal a new game", "Lose it")
    later = ggt.play(seed=3)
    found = [later.game]
    (switch,) = [key for key in keys(later) if key.startswith("switch")]
    assert "Ana" in text(later, ".folded .row .quiet") and ": round 1 · " in text(later)
    click(later, switch)
    assert [*found, later.game] in ([one.game, two.game], [two.game, one.game])
    click(later, next(key for key in keys(later) if key.startswith("delete ")), "Delete it")
    assert "another tab" not in text(later)


def test_one_tab_leaves_nothing_else_behind():
    click(played(), "Deal a new game", "Lose it")
    assert "another tab" not in text(played())


def test_a_damaged_memory_of_a_game_is_told_of_and_kept(course):
    played()
    (file,) = course.rglob("*.json")
    damaged = file.read_text(encoding="utf-8").replace("draw", "darw")
    file.write_text(damaged, encoding="utf-8")
    panel = ggt.play(seed=3)
    assert file.name in text(panel, ".bad") and panel.game.history() == []
    decide(panel)
    assert file.with_suffix(".json.damaged").read_text(encoding="utf-8") == damaged
    assert ggt.play(seed=3).game == panel.game


def test_play_goes_on_where_nothing_can_be_written(course):
    (course / "remembered").touch()
    panel = played()
    assert panel.game.history() and "will not be remembered" in text(panel)


def form(panel):
    found = page(panel)
    lists = [found.select_one(f'[data-key="{label}"] [selected]') for label in ("Players", "Role")]
    return [field["value"] for field in (found.select_one('[data-key="Your name"]'), *lists)]


def test_saves_are_listed_newest_first_restore_the_form_and_are_deleted_after_asking(course):
    panel, folder = ggt.play(), course / "saved-games"
    assert "Resume" not in keys(panel)
    folder.mkdir()
    for name, day in (("a", 1), ("c", 2), ("b", 3)):
        players.deal_match(6, "Noriko", name, seed=1, double=True).save(folder / f"{name}.json")
        os.utime(folder / f"{name}.json", (0, datetime(2024, 5, day, 21, 5).timestamp()))
    assert text(panel, '[data-key="Saved games"] option') == (
        "b · 2024-05-03 21:05 c · 2024-05-02 21:05 a · 2024-05-01 21:05"
    )
    click(panel, "Resume")
    assert form(panel) == ["b", "(6, True)", "Noriko"]
    click(panel, "Delete", "Cancel", "Delete")
    assert (folder / "b.json").exists()
    click(panel, "Delete it")
    assert sorted(path.stem for path in folder.iterdir()) == ["a", "c"]


def test_the_next_deal_follows_the_house_rules_if_they_were_what_was_given():
    panel, fixed = ggt.play(rulings=ggt.house_rules()), ggt.play(rulings={})
    assert "the course's own." in text(panel, ".in-force")
    save_house_rules({"troca": "one_card"})
    assert "The next deal follows" in text(panel) and panel.game.rulings["troca"] == "hands"
    for each in (panel, fixed):
        click(each, "Deal a new game")
    assert ggt.rule("ruling.troca").readings["one_card"].text in text(panel, ".in-force")
    assert fixed.game.rulings["troca"] == "hands"
    assert ggt.play(rulings=ggt.house_rules()).game == panel.game


def test_damaged_house_rules_are_repaired_from_the_table(course):
    (course / "house-rules.toml").write_text("[rulings]\ntroca = one_card", encoding="utf-8")
    panel = ggt.play(rulings=ggt.house_rules())
    assert "house-rules.toml, line 2" in text(panel)
    click(panel, "Repair the file")
    assert not text(panel, ".bad")


@pytest.mark.parametrize("name", ["game 1", "../outside", "", "a/b"])
def test_saving_neither_overwrites_nor_leaves_its_folder(course, name):
    panel = ggt.play(seed=3)
    click(panel, "Save")
    decide(panel)
    before = {path: path.read_bytes() for path in course.rglob("*.json")}
    use(panel, "Save as", name)
    click(panel, "Save")
    assert "is saved" not in message(panel) and text(panel, ".bad")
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
    click(panel, "forward")
    later = ggt.play(3, seed=1)
    assert later.screen.table.game == panel.screen.table.game
    assert "Who was bluffing" in text(panel) and "Who was bluffing" in text(later)
    click(later, "Deal a new game", "Keep it")
    assert later.game == panel.game


def test_bluffs_are_the_false_claims():
    seats = {
        "Ana": {"characters": ["Kimmy", "Kurt"]},
        "Bia": {"characters": ["Susan", "Mina"], "hand": ["Acusação", "Blank"]},
    }
    moves = ["Ana: claim Susan", "Bia: play Acusação", "Ana: reveal Kurt", "until Bia's turn"]
    moves += ["Bia: claim Susan", "until round 2", "Duda: claim Susan"]
    found = list(players.bluffs(ggt.scenario(seats=seats, moves=moves)))
    assert found == [(1, "Ana", "Susan", True), (2, "Duda", "Susan", False)]


def test_the_still_picture_does_not_depend_on_the_deal():
    assert still(ggt.play()) == still(ggt.play())


def test_a_misspelt_role_gets_a_suggestion():
    with pytest.raises(ggt.InputError, match="Noriko"):
        ggt.play(role="Norico")
