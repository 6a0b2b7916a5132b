import copy
import datetime
import random
import tomllib
from pathlib import Path

import pytest

import ggt
from ggt.formats.keys import PORTUGUESE, SCENARIO_KEYS, SEAT_KEYS, spellings
from ggt.formats.positions import position_of, read_position, scenario_text
from ggt.formats.scenario_files import FORMAT, load_scenarios, parse_scenarios, read_scenario
from ggt.game.expectations import EXPECTATIONS
from ggt.game.scenarios import check
from ggt.rules import MANUAL
from ggt.rules.box import READINGS
from ggt.rules.position import moment_of
from ggt.text.names import fold

SAMPLES = Path(__file__).parent / "samples"
SAMPLE = (SAMPLES / "scenario-1.toml").read_text(encoding="utf-8")
IN_PORTUGUESE = """
formato = 1
Título = "Um blefe contestado"
regras = ["card.ameaca"]
jogadores = ["Ana", "Bia", "João"]
rodada = 2
decisões.troca = "uma carta"
baralho = ["verde"]
bombas = [{ carta = "Bomba 2 Morte do Investigador", ampulhetas = 2 }]
jogadas = [
  "Ana: alega Susan", "Bia: joga Ameaça", "Ana: revela Kimmy",
  { mortos = ["Kimmy"] }, "Ana: compra",
]

[lugares.Ana]
personagens = ["Kimmy", "Kurt colete"]
mão = ["vermelha", "Jóias"]

[lugares.Bia]
personagens = ["Susan"]
mao = ["Ameaça"]
lanterna = "virada"

[lugares.João]
tamanho-da-mão = 3

[esperado]
vencedor = "ninguém"
mãos = { Bia = 0 }
recusadas = { "Ana: compra" = "turn.actions" }
"""
NAMES = ["Ana Paula", 'Zé "$x$"', "Leon", "moves", "a.b\\", "林"]


def outcomes(text):
    return [outcome for case in parse_scenarios(text, "case.toml") for outcome in check(case)]


def refusal(text):
    with pytest.raises(ggt.InputError, match=r"^case\.toml") as error:
        outcomes(text)
    assert len(str(error.value)) < 1000
    return str(error.value)


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_sample_of_each_format_still_runs(version):
    (case,) = load_scenarios(SAMPLES / f"scenario-{version}.toml")
    assert [outcome.met for outcome in check(case)] == [True] * 4


@pytest.mark.parametrize("key", ["format", "Formato"])
def test_a_newer_format_is_refused_before_its_keys(key):
    assert "Upgrade ggt" in refusal(f"new_key = 1\n{key} = {FORMAT + 1}")


def test_portuguese_reads_like_english():
    assert ggt.scenario(IN_PORTUGUESE) == ggt.scenario(SAMPLE)
    assert [outcome.met for outcome in outcomes(IN_PORTUGUESE)] == [True] * 4


@pytest.mark.parametrize(
    "words", [SCENARIO_KEYS, SEAT_KEYS, EXPECTATIONS, READINGS, *READINGS.values()]
)
def test_every_key_has_a_portuguese_word_of_its_own(words):
    assert set(words) - PORTUGUESE.keys() <= {"troca", "noriko"}
    written = sum(len({word, *PORTUGUESE.get(word, word).split(", ")}) for word in words)
    assert len({fold(word) for word in spellings(words)}) == written


@pytest.mark.parametrize("seed", range(24))
def test_any_position_reads_back_equal_from_its_text(seed):
    rng = random.Random(seed)
    players = 3 + seed % 4
    game = ggt.new_game(
        NAMES[:players],
        seed,
        monsters=list(MANUAL.monsters)[seed % len(MANUAL.monsters)],
        double=players == 6,
        rulings={switch: rng.choice(readings) for switch, readings in READINGS.items()},
    )
    while not game.over and game.round < 15:
        if moment_of(game.state) and rng.random() < 0.25:
            (case,) = parse_scenarios(scenario_text(position_of(game.state)), "case.toml")
            state = ggt.Game(read_position(case.fields, game.box)).state
            assert state == game.state
        game.push(rng.choice(game.moves()))


@pytest.mark.parametrize(
    "text",
    [
        'seats.Ana.characters = ["Lady Constance revealed"]\n'
        'moves = ["use Lady Constance", "place Blank"]',
        'mesa = ["Troca"]\nseats.Ana.hand = []\nmoves = ["end"]',
    ],
)
def test_rare_positions_read_back_equal(text):
    game = ggt.scenario(text)
    assert ggt.scenario(scenario_text(position_of(game.state))) == game


def test_a_scenario_is_written_as_a_person_would():
    written = {
        "moves": ["Ana: draw", {"hands": {"Ana": 4}}],
        "seats": {"Ana": {"characters": ["Kurt"]}, "Ana Paula": {"hand": ["Proteção"]}},
        "rulings": {"troca": "one_card"},
        "turn": None,
        "title": 'The "vest"',
    }
    assert scenario_text(written) == (
        'title = "The \\"vest\\""\n\n'
        'rulings.troca = "one_card"\n\n'
        'seats.Ana = { characters = ["Kurt"] }\n'
        'seats."Ana Paula" = { hand = ["Proteção"] }\n\n'
        'moves = ["Ana: draw", { hands = { Ana = 4 } }]\n'
    )
    assert max(map(len, scenario_text(position_of(ggt.new_game(4, 1).state)).splitlines())) <= 100


@pytest.mark.parametrize(
    "table",
    [
        "seats",
        "seats.Ana",
        "rulings",
        "terror",
        "chance",
        "expect",
        "expect.refused",
        "expect.hands",
    ],
)
def test_a_key_that_a_table_swallowed_is_pointed_out(table):
    with pytest.raises(ggt.InputError, match=r'"moves" does not belong .* move this line above'):
        ggt.scenario(f'[{table}]\nmoves = ["Ana: draw"]')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("round = 2\ntitle = “Hello”", 'line 2: "title = “Hello”" is not valid TOML. It has curly'),
        ('title = "Hello”\nround = 2', "curly quotes"),
        ('title = "Hello\nround = 2', "quote is not closed"),
        ("turn = Bia", "Text goes in double quotes"),
        ("double = True", "lower case"),
        ('moves = ["draw" "end"]', "comma between its items"),
        ("round = 1\nround = 2", "given twice"),
        ("round = 1\nrodada = 2", "given twice"),
        ("turn: Bia", "A line reads like"),
        ('round = "2"', "round: Expected a number without quotes"),
        ("rond = 2", 'Unknown key "rond". Did you mean "round"?'),
        ("chance.msea = 2", 'Did you mean "mesa"?'),
        ("rodda = 2", 'Did you mean "rodada"?'),
        ('seats.Ana.hnad = ["red"]', 'seats, Ana: Unknown key "hnad". Did you mean "hand"?'),
        ('seats.Anna.hand = ["red"]', "list everyone in players"),
        ('expect.winer = "teens"', 'Did you mean "winner"?'),
        ('rulings.troca = "one_crad"', 'Did you mean "one_card"?'),
        ('seats.Ana.characters = ["Susan", "Susan"]', "Susan is at the table twice"),
        ('seats.Ana.characters = ["Sam vest", "Kurt vest"]', "Two characters wear the vest"),
        ('terror = "Bia"', "needs a face-up monster"),
        ('tried = ["red green blue"]', "not a set of clues"),
        ("# nothing", "is empty"),
    ],
)
def test_a_mistake_is_named(text, message):
    assert message in refusal(text)


def test_curly_quotes_and_accents_inside_text_are_left_alone():
    text = "title\xa0= \"“Olá.” é = ]\" # João's\nanswer = '''é.\n\"ação\" = '''"
    (case,) = parse_scenarios(text, "case.toml")
    assert (case.title, case.answer) == ("“Olá.” é = ]", 'é.\n"ação" = ')


HOSTILE = {
    "size": ("#" * 1_000_001, "limit of 1 MB"),
    "values": ("pile = [" + "1," * 400_000 + "]", "keys and values"),
    "dotted key": ("a" + ".a" * 40_000 + " = 1", "far too long"),
    "quoted key": ('"a"' + '."a"' * 40_000 + " = 1", "far too long"),
    "digits": ("round = 0x" + "f" * 900_000, "far too long"),
    "nesting": ("pile = " + "[" * 9000 + "]" * 9000, "nested too deeply"),
    "open strings": ('title = """' + '\\"""' * 200_000, "not valid TOML"),
    "long key": ("a" * 900_000 + " = 1", "Unknown key"),
    "long card": (f'pile = ["{"Death " * 100_000}"]', "at most 200 characters"),
    "long clues": (f'tried = ["{"red " * 200_000}"]', "not a set of clues"),
    "accents": ('turn = "a' + "\u0301\u0323" * 100_000 + '"', "no player"),
    "long pile": ("pile_size = 1_000_000_000", "whole number from 0"),
    "cards": ("pile = [" + '"Troca",' * 1001 + "]", "at most 1000 cards"),
    "seats": ("".join(f"seats.p{n}.hand = []\n" for n in range(9000)), "limit is 1000"),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_limits(name):
    text, message = HOSTILE[name]
    assert message in refusal(text)


def places(data, path=()):
    items = (
        data.items()
        if isinstance(data, dict)
        else enumerate(data)
        if isinstance(data, list)
        else ()
    )
    for key, value in items:
        yield (*path, key)
        yield from places(value, (*path, key))


@pytest.mark.parametrize(
    "wrong", [True, -1, 1.5, "?", [[1]], {"?": {}}, datetime.date(2020, 1, 1), {1: None}], ids=repr
)
def test_a_wrong_type_anywhere_is_an_error_that_names_the_file(wrong):
    data = tomllib.loads(SAMPLE)
    paths = {*places(data), *((key,) for key in SCENARIO_KEYS)}
    paths |= {("seats", "Ana", key) for key in SEAT_KEYS}
    paths |= {("expect", key) for key in EXPECTATIONS}
    accepted = set()
    for *parents, key in paths:
        table = changed = copy.deepcopy(data)
        for parent in parents:
            table = table[parent]
        table[key] = wrong
        try:
            if all(outcome.met for outcome in check(read_scenario(changed, "case.toml"))):
                accepted.add(key)
        except ggt.InputError as error:
            assert str(error).startswith("case.toml")
    fits = {
        "True": {"reacted"},
        "-1": {"seed"},
        "'?'": {"id", "title", "question", "answer", "note", "tags", 2},  # 2 is a player's name
    }
    assert accepted == fits.get(repr(wrong), set())
