import re
from pathlib import Path

import pytest

import ggt
from ggt.formats.keys import SCENARIO_KEYS, SEAT_KEYS, meaning
from ggt.formats.scenario_files import parse_scenarios
from ggt.game.expectations import EXPECTATIONS
from ggt.game.scenarios import check
from ggt.rules.cards import TARGETS
from ggt.rules.effects import VOCABULARY
from ggt.rules.moves import Menu
from ggt.text.notation import VERBS, read_move

PAGE = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def table(headings):
    lines = PAGE[PAGE.index(f"| {headings} |") :].partition("\n\n")[0].splitlines()[2:]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def code(cell):
    return re.findall("`(.*?)`", cell)


def pairs(headings):
    rows = table(headings)
    return dict(pair for row in rows for pair in zip(code(row[0]), code(row[1]), strict=True))


@pytest.mark.parametrize("text", blocks("toml"), ids=["en", "pt", "box"])
def test_the_scenarios_pass(text):
    (case,) = parse_scenarios(text, "formats.md")
    assert {outcome.met for outcome in check(case)} == {True}


@pytest.mark.parametrize(
    ("headings", "keys"),
    [
        ("Key | In Portuguese | Says", SCENARIO_KEYS),
        ("Key of a seat", SEAT_KEYS),
        ("Key | In Portuguese | Expects", EXPECTATIONS),
    ],
)
def test_every_key_is_listed_with_its_portuguese(headings, keys):
    listed = {key: meaning(word, keys) for key, word in pairs(headings).items()}
    assert listed == {key: key for key in keys}


def test_the_vocabulary_is_the_engines():
    effects = set()
    for names, words, timings, targets, number in table("Effect"):
        for name, word in zip(code(names), code(words), strict=True):
            assert ggt.card(name) == ggt.card(word)
            effects.add(effect := ggt.card(name).sides[0].effect)
            term = VOCABULARY[effect]
            assert timings.lower() == ", ".join(term.timings)
            allowed = (
                [target for target in TARGETS if target not in targets]
                if "any" in targets
                else [targets]
            )
            assert set(allowed) == set(term.targets)
            assert int(re.search(r"\d|$", number)[0] or 1) == term.most
    assert effects == VOCABULARY.keys()


def test_every_move_is_listed_and_reads():
    game = ggt.scenario(seats={"Ana": {"characters": ["Kurt"]}})
    for column in (1, 2):
        texts = [text for row in table("When") for text in code(row[column])]
        verbs = {read_move(text, game.state, Menu()).meanings[0][0].verb for text in texts}
        assert verbs == set(VERBS.values())


def test_the_script_lines_play():
    for english, portuguese, _does in table("Line"):
        for lines in zip(code(english), code(portuguese), strict=True):
            position = {"phase": "mesa", "mesa": ["Blank", "Death Kurt"], "round": 2}
            one, other = (ggt.scenario(position, moves=line) for line in lines)
            assert one == other
