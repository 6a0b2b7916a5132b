import tomllib
from itertools import combinations
from pathlib import Path

import pytest

import ggt
from ggt.cases.casebook import casebook
from ggt.cases.search import find, find_things, finding_of
from ggt.cases.search.position import position_with
from ggt.cases.search.words import _vocabulary, things
from ggt.files.positions import read_rulings
from ggt.words.catalogue import LANGUAGES, _, using

FILE = Path(__file__).with_name("player_questions.toml")
QUESTIONS = [it for part in tomllib.loads(FILE.read_text(encoding="utf-8")).values() for it in part]
LOOSE = tomllib.loads(FILE.with_stem("loose_questions").read_text(encoding="utf-8"))["questions"]


def cited(finding):
    return {rule.name for rule in finding.rules}


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda it: it["asked"])
def test_questions_as_players_speak(question):
    found = []
    for code in LANGUAGES:
        with using(code):
            found.append(find(question["asked"]))
    assert found[0] == found[1]
    if question["rules"]:
        assert cited(found[0]) & set(question["rules"])
    else:
        assert found[0].answer is None


@pytest.mark.parametrize("question", LOOSE, ids=lambda it: it["asked"])
def test_the_right_rule_is_the_answer_or_near_the_top(question):
    finding = find(question["asked"])
    offered = [finding] if finding.answer else map(finding_of, finding.related[:3])
    assert any(cited(it) & set(question["rules"]) for it in offered)


def test_a_question_that_the_vocabulary_lists_is_answered_by_its_rule():
    for rule, questions in _vocabulary()["settles"].items():
        for question in questions:
            assert rule in cited(find(question)), question


def test_a_listed_question_gets_its_rule_before_a_case_of_the_same_words():
    finding = find("o que acontece quando o baralho acaba")
    assert finding.answer == ggt.rule("pile.empty").text


def test_a_players_name_is_not_taken_for_a_card_or_a_slip():
    assert find("o Pedro jogou lanterna na mesa") == find("jogou lanterna na mesa")
    assert find("o Espelho bloqueia lanterna?").unknown == ("Espelho",)


@pytest.mark.parametrize("name", ["Gárgula", "GARGULA", "gargla", "garglua", "the gargoyle"])
def test_a_name_alone_gives_its_rule_however_it_is_spelled(name):
    finding = find(name)
    assert cited(finding) == {"monster.gargula"}
    assert "Gárgula" in finding.case.tags


@pytest.mark.parametrize(
    "question",
    [
        "what does the Shield card do?",
        "can the mirror card stop a bomb",
        "a carta Fuga anula a captura?",
        "motosserra",
    ],
)
def test_a_card_that_the_manual_lacks_gets_no_answer(question):
    finding = find(question)
    assert finding.answer is None
    assert "printed card" in repr(finding)
    assert "p. 11" in repr(finding)


def test_a_rule_is_shown_by_a_case_with_the_things_that_were_asked_about():
    assert {"vest", "threaten"} <= set(find("o colete segura a ameaca?").case.tags)


def test_a_card_that_the_manual_only_names_is_said_to_be_so():
    finding = find("troca")
    assert "our ruling" in repr(finding)
    assert "names the card Troca but does not describe it" in repr(finding)


def test_two_things_that_no_case_joins_get_no_answer():
    finding = find_things("Sorveteiro", "defuse")
    assert finding.answer is None
    assert finding.related


def test_a_case_played_by_another_reading_is_never_the_answer():
    for case in casebook():
        if read_rulings(case.fields).changed():
            assert find(case.question).case is not case


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_case_is_found_by_its_own_question(code):
    with using(code):
        for case in [it for it in casebook() if "rulings" not in it.fields][::5]:
            finding = find(_(case.question))
            assert case in (finding.case, *finding.related), case.id


def test_any_two_things_can_be_put_on_a_table():
    for pair in combinations(things().values(), 2):
        game = ggt.scenario(position_with(pair))
        cast = {it.name for player in game.view().players for it in player.characters}
        assert {it.key for it in pair if it.key[0].isupper()} <= cast


def test_the_vocabulary_names_only_real_rules():
    named = [*_vocabulary()["settles"], *(it for thing in things().values() for it in thing.rules)]
    assert set(named) <= {rule.name for rule in ggt.rulebook()}


@pytest.mark.parametrize("question", ["", "?!", "what is it", "<script>", "💀", "1 2 3"])
def test_a_question_about_nothing_gets_no_answer(question):
    finding = find(question)
    assert finding.answer is None
    assert "<script>" not in finding._repr_mimebundle_()["text/html"]


def test_a_question_past_the_limit_is_refused():
    with pytest.raises(ggt.InputError, match="at most 300"):
        find("vest " * 100)
