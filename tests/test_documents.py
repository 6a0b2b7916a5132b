"""The generated documents are those of today's rulebook. `tools/documents.py` renews them."""

import re

import pytest
from documents import GUIDES, REFERENCES, fingerprint

import ggt
from ggt.draw.guide import guide_html
from ggt.words.catalogue import LANGUAGES, using
from ggt.words.reference import reference


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_reference_is_fresh_and_has_each_rule_once(code):
    with using(code):
        page = reference()
    assert REFERENCES[code].read_text(encoding="utf-8") == page
    assert {page.count(f"`{rule.name}`") for rule in ggt.rulebook()} == {1}


def test_our_rulings_stand_apart_from_the_manual():
    manual, ours = reference().split("## Our rulings")
    for rule in ggt.rulebook():
        assert f"`{rule.name}`" in (ours if rule.ours else manual)
        assert rule.ours or rule.pages


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_guide_is_fresh_and_has_two_pages(code):
    pdf = GUIDES[code].read_bytes()
    with using(code):
        assert pdf.endswith(fingerprint(guide_html()))
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 2
