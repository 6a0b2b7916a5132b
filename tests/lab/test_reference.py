import pytest
from htpy import div
from markupsafe import Markup

import ggt
from ggt.course.guide import ICONS
from ggt.lab.pages import page_html, page_of, topic_called
from ggt.rules.box import Rulings
from ggt.rules.effects import VOCABULARY
from ggt.text.catalogue import LANGUAGES, using
from ggt.text.topics import topic_shown, topics
from ggt.ui.pictures import has_emblem


def titles(proofs):
    return [proof.title for proof in proofs]


def test_every_effect_token_and_icon_has_a_page():
    tokens = ["lupa", "hourglass", "lantern", "vest"]  # p. 5
    for key in [*VOCABULARY.keys() - {"blank"}, *tokens, *(icon.emblem for icon in ICONS)]:
        assert topic_shown(key), key


def test_every_page_has_its_picture_its_rules_and_its_cases():
    graph = ggt.interaction_graph()
    for topic in topics().values():
        shown = page_of(topic, Rulings())
        assert all(map(has_emblem, topic.emblems)), topic.key
        assert set(topic.nodes) <= set(graph), topic.key
        assert set(shown.rules) <= set(ggt.rulebook()), topic.key
        assert shown.cases, topic.key
        assert topic.rule.title in Markup(div[page_html(shown)]).striptags()


def test_the_vest_beats_death_and_is_beaten_by_the_broken_shield():
    vest = page_of(topic_called("colete"), Rulings())
    assert "Vest blocks Death." in titles(vest.beats)
    assert "Piercing Death pierces Vest." in titles(vest.beaten_by)
    assert "Vest blocks Ameaça." not in titles(vest.beats)
    assert "Vest blocks Ameaça." in titles(page_of(vest.topic, Rulings(vest_stops="all")).beats)


def test_a_page_says_where_a_house_rule_changes_it():
    rei = topic_called("king in yellow")
    ours, theirs = (page_of(rei, it) for it in (Rulings(), Rulings(rei_kills="on_reveal")))
    assert "house rules change" not in str(div[page_html(ours)])
    assert "house rules change" in str(div[page_html(theirs)])
    assert "rei-against-the-vest" in {it.id for it in ours.cases} - {it.id for it in theirs.cases}


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_page_is_found_by_its_own_name(code):
    with using(code):
        assert [topic_called(it.name) for it in topics().values()] == list(topics().values())


@pytest.mark.parametrize("name", ["Chainsaw", 3, "vest and bomb"])
def test_a_page_that_does_not_exist_is_refused(name):
    with pytest.raises(ggt.InputError, match="no page"):
        ggt.lab.reference(name)
