"""The generated documents are those of today's rulebook. `tools/documents.py` renews them."""

import html
import re

import pytest
from documents import ERRATA, GUIDES, REFERENCES, errata_html, fingerprint

import ggt
from ggt.course.guide import ICONS, guide_html
from ggt.text.catalogue import LANGUAGES, using
from ggt.text.rules_page import errata_page, rules_page


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_reference_is_fresh_and_has_each_rule_once(code):
    with using(code):
        page = rules_page()
    assert REFERENCES[code].read_text(encoding="utf-8") == page
    assert {page.count(f"`{rule.name}`") for rule in ggt.rulebook()} == {1}


def test_our_rulings_stand_apart_from_the_manual():
    manual, ours = rules_page().split("## Our rulings")
    for rule in ggt.rulebook():
        assert f"`{rule.name}`" in (ours if rule.ours else manual)
        assert rule.ours or rule.pages


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_guide_is_fresh_and_has_two_pages(code):
    pdf = GUIDES[code].read_bytes()
    with using(code):
        assert pdf.endswith(fingerprint(guide_html()))
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 2


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_rule_opens_by_leaning_on_another_or_on_a_question(code):
    leaning = r"(Yes|No|Sim|Não)[.,:]|(It|Its|They|Their|Each side|With either|Eles?|Elas?)\b"
    with using(code):
        texts = [it.text for rule in ggt.rulebook() for it in (rule, *rule.readings.values())]
    assert [text for text in texts if re.match(leaning, text)] == []


def test_the_guide_says_that_monsters_act_again_and_has_every_icon():
    guide = html.unescape(guide_html())
    assert ggt.rule("monster.ability").text in guide
    assert ggt.rule("ruling.rei_kills").text in guide
    assert len({icon.emblem for icon in ICONS}) == 26  # thirteen on each of pp. 34 and 35
    for icon in ICONS:
        assert f"<b>{icon.name}</b>{icon.meaning}" in guide
        assert ggt.rule(icon.rule).name == icon.rule


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_errata_are_fresh_in_page_order_and_have_each_ruling_on_the_game(code):
    with using(code):
        page = errata_page()
        missing = [it.name for it in ggt.rulebook() if it.ours and it.text not in page]
    assert ERRATA[code].read_text(encoding="utf-8") == page
    assert ERRATA[code].with_suffix(".pdf").read_bytes().endswith(fingerprint(errata_html(code)))
    about_ggt = {"card.by_hand", "monster.own", "move.unclear", "teen.own"}
    assert {name for name in missing if not name.startswith("referee.")} == about_ggt
    pages = [int(number) for number in re.findall(r"(?m)^## \D+(\d+)", page)]
    assert pages == sorted(pages)
