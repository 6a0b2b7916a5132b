"""Whatever game is stored comes back whole: in a file, on a page, or after a reload."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from random_play import playing

import ggt
from ggt.formats.save_files import FORMAT
from ggt.game.saving import loads, saved_text
from ggt.rules import hands, hooks
from ggt.rules.monsters import Noriko
from tests.pages import click, keys, page, requests, text, use

SAMPLES = Path(__file__).parents[1] / "formats" / "samples"
RELEASED = Path(__file__).parents[1] / "releases" / "6989f0f" / "course" / "saved-games"


def again(game):
    return loads(saved_text(game).encode(), "game.json")


def chosen(panel, label):
    return page(panel).select_one(f"select[data-key='{label}'] [selected]")["value"]


def uploaded(save, **options):
    panel = ggt.play(**options)
    use(panel, "Upload a game", "game.json", save.encode())
    return panel


def test_a_retitled_save_keeps_the_readers_seat_and_the_bots_level():
    panel = ggt.play(seed=1, bot=ggt.bots.thinking)
    game = again(panel.game)
    game.title, seat = "Friday", game.players.index("Ana")
    later = uploaded(saved_text(game), role="monster")
    assert seat != 0
    assert (chosen(later, "See as"), chosen(later, "Role")) == (str(seat), "teen")
    assert chosen(later, "Bots") == "thinking"


def test_a_level_that_is_changed_in_mid_game_is_saved_with_it():
    panel = ggt.play(seed=1)
    use(panel, "Bots", "random")
    assert chosen(uploaded(requests(panel, "Download the game")[0]["download"]), "Bots") == "random"


@pytest.mark.parametrize("title", ["", "Friday", "Bia vs. bots"])
def test_a_save_that_seats_nobody_goes_by_the_readers_role_and_name(title):
    game = ggt.new_game(["Lu", "Bia", "Ana"], seed=1)
    game.title = title
    refereed = uploaded(saved_text(game), role="referee")
    assert chosen(refereed, "See as") == "None"
    assert "pace" not in keys(refereed)
    assert chosen(uploaded(saved_text(game)), "See as") == "2"


@pytest.mark.parametrize(("name", "role"), [("refereed", "referee"), ("against bots", "Ana")])
def test_in_a_save_of_format_2_the_title_tells_the_seat(name, role):
    panel = uploaded((RELEASED / f"{name}.json").read_text(encoding="utf-8"), seed=1)
    seat = None if role == "referee" else panel.game.players.index(role)
    assert chosen(panel, "See as") == str(seat)


@pytest.mark.parametrize(
    ("opened", "key"),
    [
        (lambda: ggt.play(role="referee", seed=1), "game"),
        (lambda: ggt.table(ggt.new_game(seed=1), remember="mine"), "game"),
        (lambda: ggt.exercise("first-game"), "table"),
    ],
    ids=["play", "table", "exercise"],
)
def test_a_remembered_game_of_a_later_format_is_left_as_it_is(opened, key, course):
    click(opened(), "pile")
    (file,) = course.rglob("*.json")
    record = json.loads(file.read_bytes())
    record["values"][key] = json.dumps(json.loads(record["values"][key]) | {"format": FORMAT + 1})
    file.write_text(later := json.dumps(record), encoding="utf-8")
    panel = opened()
    click(panel, "pile")
    assert "from a later ggt" in text(panel)
    assert [path.read_text(encoding="utf-8") for path in file.parent.iterdir()] == [later]


@pytest.mark.parametrize("seed", range(3))
def test_a_resample_at_any_decision_is_saved_whole_or_refused(seed):
    game, saved_at = ggt.new_game(3 + seed, seed), set()
    for _move in playing(game, 70):
        other = ggt.resample(game.view(0), seed)
        if not game.resting:
            with pytest.raises(ggt.InputError, match="in the middle of a reaction"):
                saved_text(other)
        elif not game.over:
            other.play(other.moves()[0])
            opened = again(other)
            assert (opened, opened.log, opened.notice) == (other, other.log, None)
            saved_at.add(game.decision)
    assert saved_at == {"turn", "opening"}


@pytest.fixture
def curupira(monkeypatch):
    """The monster of docs/architecture.md."""
    page = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text(encoding="utf-8")
    code = "class Curupira" + page.split("class Curupira")[1].split("```")[0].replace("\n   ", "\n")
    names = vars(hooks) | {"hands": hands}
    exec(code, names)
    yield names["Curupira"]("Curupira")
    hooks.MONSTER_CLASSES.pop("monster.curupira", None)


def dealt_with(monster):
    box = ggt.load_deck()
    box = replace(box, characters=(*box.characters, monster))
    return ggt.new_game(seed=1, monsters=monster.name, deck=box)


def test_a_monster_with_a_class_of_its_own_is_saved_and_opened(curupira):
    game = ggt.bots.play_out(dealt_with(curupira))
    assert "monster.curupira" in [event.rule for event in game.log]
    assert again(game) == game
    save = saved_text(game).encode()
    del hooks.MONSTER_CLASSES["monster.curupira"]
    with pytest.raises(ggt.InputError, match=r"game\.json.*monster\.curupira.*defined first"):
        loads(save, "game.json")


def test_a_class_that_would_come_back_as_another_is_not_saved():
    class Stronger(Noriko):
        pass

    with pytest.raises(ggt.InputError, match=r"Yuki.*rule of its own"):
        saved_text(dealt_with(Stronger("Yuki")))


def test_stored_names_may_differ_only_by_invisible_characters():
    names = ("\u2600\ufe0f", "\u2600", "\u200dLia")
    game = ggt.load_game(SAMPLES / "save-1-invisible-names.json")
    assert (game.players, len(game.history()), game.notice) == (names, 15, None)
    assert again(game) == game
    assert [game.view(name).seat for name in names] == [0, 1, 2]
    written = ggt.scenario(players=names, turn=names[1], moves=[f'"{names[1]}": draw'])
    assert [player.hand_size for player in written.view().players] == [3, 4, 3]


def test_a_log_cites_the_reading_that_the_game_is_played_by():
    position = {"seats": {"Ana": {"hand": ["Troca", "red"]}}, "rulings": {"troca": "one_card"}}
    game = ggt.scenario(position, moves=["play Troca on Bia"])
    reading = ggt.rule("ruling.troca").readings["one_card"]
    for log in (game.log, game.log[1:], game.log.for_seat("Bia"), again(game).log):
        assert log.rule_of(log[-1]).text == reading.text
        assert repr(log).endswith("(house rule)")
    assert "house rule" in ggt.table(game).screen.stored_forms()[0]["text/html"]
