import re
from collections import Counter

import pytest

import ggt
from ggt.formats.positions import read_rulings
from ggt.formats.scenario_files import read_scenario
from ggt.game.casebook import casebook
from ggt.game.scenarios import check, start_scenario
from ggt.rules import MANUAL
from ggt.rules.box import Rulings
from ggt.rules.effects import VOCABULARY
from ggt.rules.position import all_cards
from ggt.text.catalogue import _, using
from ggt.text.rulebook import rule, rulebook
from ggt.text.topics import topics

CASES = casebook()
every_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)


@every_case
def test_the_engine_does_what_the_case_expects(case):
    outcomes = check(case)
    assert outcomes, "the case expects nothing"
    assert [outcome for outcome in outcomes if not outcome.met] == []


@every_case
def test_the_case_can_be_watched(case):
    """Its moves play as one script, no card is lost, and every event can be told."""
    game = ggt.scenario(case.fields.values)
    assert Counter(all_cards(game.state)) == Counter(all_cards(start_scenario(case).state))
    for language in ("en", "pt"):
        with using(language):
            assert all(map(str, game.log))


def test_there_are_enough_cases():
    assert len(CASES) >= 150


@pytest.mark.parametrize("key", ["id", "title", "question"])
def test_no_case_repeats_another(key):
    counts = Counter(getattr(case, key) for case in CASES)
    assert [text for text, count in counts.items() if count > 1] == []


def test_every_case_is_a_question_with_a_short_answer():
    for case in CASES:
        assert all([case.id, case.title, case.rules, case.tags]), case.fields.place
        assert case.question.endswith("?"), case.id
        assert 0 < len(case.answer.split()) <= 40, case.id


#: An answer is shown without its question, so it cannot open with a word that replies to one.
#: The Portuguese "No" (in the) and "Não dá para..." open statements, and "Não." does not.
REPLIES = {
    "en": r"(Yes|No|Not|Both|Neither|Nothing|Nobody|None)[.,:;!]|(Yes|No|Not|It|He|She|They|You)\b",
    "pt": r"(Sim|Não|Ainda não|Pode|Podem|Tem|Nada|Ninguém)[.,:;!]|(Sim|Eles?|Elas?|Você)\b",
}


@pytest.mark.parametrize("language", REPLIES)
def test_no_answer_opens_as_a_reply_to_its_question(language):
    with using(language):
        assert [case.id for case in CASES if re.match(REPLIES[language], _(case.answer))] == []


@pytest.mark.parametrize(("language", "words"), [("en", "house rules?"), ("pt", "regras? da casa")])
def test_an_answer_speaks_of_a_house_rule_just_when_its_case_plays_by_one(language, words):
    with using(language):
        saying = [case.id for case in CASES if re.search(words, _(case.answer))]
    assert saying == [case.id for case in CASES if read_rulings(case.fields).changed()]


def test_every_tag_is_known_and_used():
    used = {tag for case in CASES for tag in case.tags}
    assert used - set(topics()) == {"turn", "secrets", "chain", "switch", "oddity"}
    assert {*VOCABULARY, *MANUAL.teens, *MANUAL.monsters} - {"blank"} <= used


def test_a_character_that_is_a_tag_is_in_the_case():
    for case in CASES:
        written = str({key: value for key, value in case.fields.values.items() if key != "tags"})
        for name in {*MANUAL.teens, *MANUAL.monsters} & set(case.tags):
            assert name in written, case.id


def test_every_rulebook_entry_has_a_case():
    covered = {entry for case in CASES for entry in case.rules}
    assert [entry.name for entry in rulebook() if entry not in covered] == []


@pytest.mark.parametrize("switch", Rulings._fields)
def test_every_reading_has_a_case_that_tells_it_from_the_others(switch):
    entry = rule(f"ruling.{switch}")
    about = [case for case in CASES if entry in case.rules]
    for reading in entry.readings:
        own = [case for case in about if start_scenario(case).rulings[switch] == reading]
        assert own, reading
        assert any(
            not _passes(case, {switch: other})
            for case in own
            for other in entry.readings
            if other != reading
        ), reading


def _passes(case, rulings):
    changed = case.fields.values | {"rulings": start_scenario(case).rulings | rulings}
    return all(outcome.met for outcome in check(read_scenario(changed, case.id)))


def test_a_case_that_uses_a_side_of_ours_says_so():
    silent = []
    for case in CASES:
        sides = [side for card in all_cards(start_scenario(case).state) for side in card.sides]
        invented = any(side.source == "ours" and side.effect != "blank" for side in sides)
        if invented and "of ours" not in case.answer:
            silent.append(case.id)
    assert silent == []


def test_no_case_depends_on_luck():
    for case in CASES:
        reseeded = read_scenario(case.fields.values | {"seed": 2024}, case.id)
        assert all(outcome.met for outcome in check(reseeded)), case.id
