import json
import random
import warnings
from pathlib import Path

import pytest

import ggt
from ggt.formats.decks import parse_deck
from ggt.formats.save_files import FORMAT, LARGEST_SAVE
from ggt.game.saving import loads, saved_text
from ggt.rules import MANUAL, hands
from ggt.rules.box import READINGS
from ggt.rules.position import all_cards

SAMPLES = Path(__file__).parents[1] / "formats" / "samples"
NAMES = ["Ana Paula", 'Zé "$x$"', "Leon", "open", "a.b\\", "林"]
TITLED = parse_deck(
    b"side 1,side 2,title 1,title 2,source 1\n"
    + "".join(
        f"{one},{other},Um {n},Outro {n},{'ours' if n % 2 else ''}\n"
        for n in range(5)
        for one, other in [
            ("Acusação", "Death Investigator"),
            ("Bomb 1 Death self", "Telefone"),
            ("Quick Draw", "Invert"),
            ("Troca", "Troca"),
            ("Blank", ""),
        ]
    ).encode(),
    "box.csv",
)


def played(game, moves, seed=0):
    rng = random.Random(seed)
    for _ in range(moves):
        if not game.over:
            game.push(rng.choice(game.moves()))
    return game


def reopened(game):
    return loads(saved_text(game).encode(), "game.json")


def titles(game):
    return [card.printing for card in (*game.deck, *all_cards(game.state))]


def assert_same(one, other):
    assert one == other
    assert (one.log, repr(one.log), titles(one)) == (other.log, repr(other.log), titles(other))
    assert (one.title, one.notice, one.deck.name) == (other.title, other.notice, other.deck.name)
    assert (one.start, one.stages) == (other.start, other.stages)
    assert [entry.move for entry in one.entries()] == [entry.move for entry in other.entries()]
    assert played(one.copy(), 20) == played(other.copy(), 20)


def replayed(game):
    """The game as the table's Back and Forward rebuild it."""
    again = ggt.Game(game.start.copy(), game.stages, game.title)
    for entry in game.entries()[1:]:
        again.push(entry.move)
    return again


@pytest.fixture
def change_a_rule(monkeypatch):
    def change():
        draw = hands.draw
        monkeypatch.setattr(hands, "draw", lambda s, seat, n, rule: draw(s, seat, n + 1, rule))

    return change


@pytest.mark.parametrize("seed", range(16))
def test_a_game_opens_the_same_at_any_decision(seed):
    rng, players = random.Random(seed), 3 + seed % 4
    game = ggt.new_game(
        NAMES[:players],
        seed,
        monsters=None if seed >= len(MANUAL.monsters) else list(MANUAL.monsters)[seed],
        double=players == 6,
        deck=TITLED if seed % 3 == 0 else None,
        rulings={switch: rng.choice(readings) for switch, readings in READINGS.items()},
    )
    for stretch in range(8):
        assert_same(reopened(game), game)
        played(game, rng.randrange(1, 60), stretch)


@pytest.mark.parametrize(
    "scenario",
    [
        'title = "Início"',
        'used = ["action"]\nturn = "Bia"\nseats.Bia.hand = ["Quick Proteção"]',
        'seats.Ana.characters = ["Susan"]\nseats.Bia.hand = ["Ameaça"]\n'
        'moves = ["Ana: claim Susan", "wait"]',
        'phase = "mesa"\nmesa = ["Troca", "Draw left / Death", "Blank"]\nmesa_order = "shuffled"\n'
        'moves = ["open Draw left"]',
        'seats.Ana.hand = ["red", "red", "joker"]\nseats.Bia.characters = ["Pacal revealed"]\n'
        'moves = ["capture Bia"]',
        'deal.deck = { Troca = 30 }\nmoves = ["draw"]',
    ],
    ids=["start", "mid-turn", "mid-reaction", "fixed opening", "over", "deal"],
)
@pytest.mark.parametrize("deck", [None, TITLED], ids=["plain", "titled"])
def test_a_scenario_opens_the_same(scenario, deck):
    game = ggt.scenario(scenario, deck=deck)
    assert_same(reopened(game), game)


def test_saving_keeps_a_file_that_exists(tmp_path):
    game, path = played(ggt.new_game(4, 1), 30), tmp_path / "game.json"
    game.save(path)
    later = played(game.copy(), 5)
    with pytest.raises(ggt.InputError, match="already exists"):
        later.save(path)
    assert_same(ggt.load_game(path), game)
    later.save(str(path), overwrite=True)
    assert_same(ggt.load_game(str(path)), later)


def test_a_changed_rule_keeps_the_history_and_resumes_from_the_last_position(
    tmp_path, change_a_rule
):
    game = played(ggt.new_game(4, 1, deck=TITLED), 80)
    while not game.resting:
        played(game, 1)
    game.save(tmp_path / "game.json")
    change_a_rule()
    with pytest.warns(UserWarning, match="game.json: .* a rule has changed"):
        resumed = ggt.load_game(tmp_path / "game.json")
    assert f"in round {game.round}." in resumed.notice
    assert (resumed, titles(resumed)) == (game, titles(game))
    for seat in (None, 0, 1):
        story = repr(game.log.for_seat(seat))
        assert repr(resumed.log.for_seat(seat)).startswith(story)
    assert resumed.log[: len(game.log)] == game.log

    played(resumed, 30)
    assert_same(replayed(resumed), resumed)
    replayed(resumed).save(tmp_path / "later.json")
    with warnings.catch_warnings(action="error"):
        assert_same(ggt.load_game(tmp_path / "later.json"), resumed)


def test_a_save_made_mid_reaction_resumes_from_the_start_of_its_round(change_a_rule):
    game = ggt.scenario('seats.Ana.characters = ["Susan"]\nseats.Bia.hand = ["Ameaça"]')
    game.script("Ana: draw", "until round 2")
    at_the_start = game.copy()
    game.script("until Ana's turn", "Ana: claim Susan", "wait")
    text = saved_text(game)
    change_a_rule()
    resumed = loads(text.encode(), "game.json")
    assert resumed == at_the_start
    assert resumed.log[: len(game.log)] == game.log


def test_a_second_change_keeps_both_histories(change_a_rule):
    game = played(ggt.new_game(4, 2), 40)
    for _change in range(2):
        text, log = saved_text(game), game.log
        change_a_rule()
        game = played(loads(text.encode(), "game.json"), 40)
        assert game.log[: len(log)] == log
    assert len(json.loads(saved_text(game))["earlier"]) == 2
    assert_same(reopened(game), game)


def test_a_position_that_the_new_rules_forbid_gives_way_to_an_earlier_one():
    start = ggt.scenario('seats.Ana.hand = ["Acusação"]\nseats.Bia.characters = ["Noriko"]')
    game = start.copy()
    game.script("play Acusação on Bia", "reveal Noriko")
    resumed = loads(edited(game, lambda save: save["numbers"].update(terror=1)), "game.json")
    assert resumed.view().to_dict() == start.view().to_dict()
    assert resumed.log[: len(game.log)] == game.log


def edited(game, edit):
    save = json.loads(saved_text(game))
    del save["checksum"]
    edit(save)
    return json.dumps(save).encode()


def test_an_event_that_this_version_cannot_tell_stays_in_the_file():
    event = {"kind": "haunted", "rule": "round.order"}
    game = ggt.new_game(4, 1)
    resumed = loads(edited(game, lambda it: it["history"][0]["events"].append(event)), "game.json")
    assert "1 event that this version cannot tell" in resumed.notice
    assert repr(resumed.log) == repr(game.log)
    assert "haunted" in saved_text(resumed)


def test_a_renamed_rule_is_no_divergence():
    game = ggt.new_game(4, 1)
    data = edited(game, lambda save: save["history"][0]["events"][0].update(rule="old.name"))
    assert_same(loads(data, "game.json"), game)


@pytest.mark.filterwarnings("error")
def test_an_old_save_replays_though_its_deck_left_out_the_mark_on_a_blank():
    game = ggt.load_game(SAMPLES / "save-1-marked-blank.json")
    assert list(map(str, game.history())) == ["place Blank / Lanterna"]


@pytest.mark.parametrize(
    "name",
    ["\ufeffAna", "A\ufeff\u0301na", "Ana\u200b", "\u202aAna\u202c", "👩\u200d🔬", "A\u2028na"],
)
def test_a_name_with_invisible_characters_comes_back(name):
    game = played(ggt.new_game([name, "Bia", "Caio"], 1), 40)
    assert_same(reopened(game), game)


@pytest.mark.filterwarnings("ignore:.*a rule has changed")
@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_sample_of_each_format_still_opens(version):
    path = SAMPLES / f"save-{version}.json"
    history = json.loads(path.read_bytes())["history"]
    stored = [event["kind"] for entry in history for event in entry.get("events", [])]
    game = ggt.load_game(path)
    assert (game.players, game.round, game.to_move) == (("Zé", "Bia", "João"), 2, 2)
    assert game.rulings["troca"] == "one_card"
    assert [event.kind for event in game.log][: len(stored)] == stored
    assert "Fim " in repr(game.log)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_editor_may_lay_a_save_out_anew(encoding):
    game = played(ggt.new_game(4, 1), 20)
    text = json.dumps(json.loads(saved_text(game)), indent=4, sort_keys=True, ensure_ascii=False)
    assert_same(loads(text.replace("\n", "\r\n").encode(encoding), "game.json"), game)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], r"line \d+: the saved game is damaged or cut short"),
        (lambda text: text.replace('"seed": 1', '"seed": 2'), "was edited or damaged"),
        (lambda text: text.replace(f'"format": {FORMAT}', '"format": 99, "new": 1'), "Upgrade ggt"),
        (lambda text: text + " " * LARGEST_SAVE, "limit of 10 MB"),
        (lambda text: "", "not a saved game"),
        (lambda text: "[]", "not a saved game"),
        (lambda text: "[" * 100_000, "not a saved game"),
        (lambda text: 'title = "A scenario"', "not a saved game"),
    ],
)
def test_damage_is_named(damage, message):
    with pytest.raises(ggt.InputError, match=f"^game.json.*{message}"):
        loads(damage(saved_text(ggt.new_game(4, 1))).encode(), "game.json")


def test_any_edit_gives_an_error_or_a_game_that_plays_and_saves():
    games = [played(ggt.new_game(3, 1, deck=TITLED), 25), played(ggt.scenario(players=3), 8)]
    rng, outcomes = random.Random(1), set()

    def edit(table):
        while True:
            key = rng.choice(list(table) if isinstance(table, dict) else range(len(table)))
            if not (table[key] and isinstance(table[key], dict | list)) or rng.random() < 0.2:
                break
            table = table[key]
        table[key] = rng.choice([None, True, -1, 1, 99, 1.5, "?", "Troca", [], [[]], {}, {"?": 1}])
        if rng.random() < 0.2:
            del table[key]

    for _ in range(300):
        try:
            game = loads(edited(rng.choice(games), edit), "game.json")
        except ggt.InputError as error:
            assert str(error).startswith("game.json")
            outcomes.add("refused")
        else:
            assert repr(reopened(played(game, 3)).log) == repr(game.log)
            outcomes.add("resumed" if game.notice else "opened")
    assert outcomes == {"refused", "resumed", "opened"}
