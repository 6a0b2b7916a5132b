"""The lab, the search, the reference and the guide with an owner's box."""

import random
import re
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup
from htpy import div

import ggt
from ggt.course.guide import guide_html
from ggt.formats import store
from ggt.formats.decks import BOX_KEYS, read_box
from ggt.formats.fields import Fields
from ggt.formats.preferences import choose_box
from ggt.formats.store import Record, record_names
from ggt.game.lines import script_of
from ggt.lab.arranging import played
from ggt.lab.bench import Lab
from ggt.lab.pages import static_pages
from ggt.rules.box import Rulings
from ggt.rules.moves import PASS
from ggt.text.characters import read_character, with_characters
from ggt.text.topics import printed_topics
from ggt.ui.screen import Screen
from tests.lab.test_lab import ASK, downloaded, press
from tests.lab.test_lab_links import ADDRESS, copied, opened
from tests.lab.test_lab_memory import reading
from tests.pages import text, use

MIRROR = "Swap <b>two</b> characters."
CARDS = [
    ("Death Kurt piercing / Draw 2", "Motosserra", "Mochila"),
    (f'by hand "Espelho Maldito" "{MIRROR}" / Lanterna', "", ""),
    ("Telefone / Blank", "", "Ritual"),
    ("Discard 1 / Invert", "Mesa", "Não!"),
    ("Draw 1 / Draw 3", "鍵", "!!!"),
]


def owners_box():
    rows = [
        {"card": card, "titles": names, "sources": ["printed"] * 2, "copies": 8}
        for card, *names in CARDS
    ]
    box = read_box(Fields({"deck": rows, "deck_name": "nossa.xlsx"}, "box", BOX_KEYS))
    cast = [
        read_character("Nina", "teen", "on its turn: Discard 1 chosen", "Faça alguém descartar."),
        read_character("Otto", "teen", "Leon"),
        read_character("Curupira", "monster", "by hand", "Todos trocam de lugar."),
    ]
    return with_characters(box, cast)


BOX = owners_box()


def found(question):
    return ggt.lab.find(question, deck=BOX)


@pytest.mark.parametrize(
    ("question", "thing", "rule"),
    [
        ("what does Mochila do?", "Mochila", "card.draw"),
        ("o que a motosserra faz?", "Motosserra", "card.death"),
        ("does the motosera go through the vest?", "Motosserra", "vest.piercing"),
        ("can Victor steal from Otto?", "Otto", "teen.resist"),
        ("o que a Nina faz?", "Nina", "teen.own"),
        ("can I bluff Nina?", "Nina", "teen.own"),
        ("is Noriko immune to Nina?", "Nina", "monster.noriko"),
        ("carta Mesa", "Mesa", "card.discard"),
    ],
)
def test_a_printed_name_leads_to_its_words_and_to_the_rule_of_what_it_does(question, thing, rule):
    finding = found(question)
    assert [it.title for it in finding.printed] == [thing]
    assert finding.rules[0].name == rule and not finding.cautions()


@pytest.mark.parametrize("name", ["Espelho Maldito", "Ritual", "Curupira"])
def test_the_search_does_not_pretend_to_know_what_is_played_by_hand(name):
    finding = found(f"does the vest stop {name}?")
    assert finding.rules[0].name == "card.by_hand" and not finding.proofs
    assert f"does not understand the words of {name}" in repr(finding)


@pytest.mark.parametrize("question", ["não posso botar pista na mesa?", "can Mina save Kurt?"])
def test_other_questions_are_answered_as_without_the_box(question):
    assert found(question) == ggt.lab.find(question)


def test_the_chosen_box_is_the_default_and_a_screen_follows_a_change():
    search = Lab().search
    use(search, ASK, "what does the Mochila card do")
    assert "does not know" in text(search)
    choose_box(BOX)
    assert "draws 2 cards" in text(search) and "nossa.xlsx" in text(search, ".box-notes")
    assert ggt.lab.find("Mochila").printed
    press(search, "Mochila")
    choose_box(None)
    assert "does not know" in text(search)


def test_a_page_has_the_printed_words_as_text_and_leads_to_the_rules_and_back():
    reference = ggt.lab.reference("espelho maldito", deck=BOX).screen
    assert MIRROR in text(reference) and ggt.rule("card.by_hand").text in text(reference)
    press(reference, "Played by hand", "Curupira")
    assert "Todos trocam de lugar." in text(reference)


def test_static_pages_have_safe_names_and_link_only_to_each_other():
    pages = static_pages(BOX, lambda it: f"{it.slug}.html" if hasattr(it, "slug") else "")
    files = {f"{it.slug}.html" for it in pages}
    assert len(files) == len(pages) and all(re.fullmatch(r"[a-z0-9-]+\.html", it) for it in files)
    assert {"card-espelho-maldito.html", "teen-nina.html", "vest.html"} <= files
    links = set(re.findall('href="([^"]*)"', str(div[list(pages.values())])))
    assert {"card-mochila.html", "draw.html"} <= links <= files


@pytest.mark.parametrize("topic", printed_topics(BOX), ids=lambda it: it.slug)
def test_each_printed_thing_can_be_picked_and_put_on_a_table(topic):
    lab = Lab(box=BOX)
    use(lab.search, "This", topic.slug)
    press(lab.search, "Set up a table with these")
    assert topic.name in downloaded(lab.editor)


def arranged():
    lab = Lab()
    press(lab.editor, "character:1:1", "Nina", "character:3:1", "Curupira", "placed")
    for card in ("Espelho Maldito", "Death Nina"):
        use(lab.editor, "Or type a card, then Enter", card)
    return lab


def test_the_odds_say_what_they_leave_out():
    choose_box(BOX)
    lab = arranged()
    odds = lab.odds.odds
    assert odds.chance(dies="Nina") == Fraction(1)
    for told in (text(lab.odds), repr(odds), odds._repr_mimebundle_()["text/html"]):
        assert "2 sides or abilities in this position" in told and "Espelho Maldito may" in told
    press(lab.readings, "The lab's table")
    assert "nossa.xlsx" in text(lab.readings)


def test_a_file_and_a_link_carry_what_they_need_of_the_box(monkeypatch):
    monkeypatch.setattr(Screen, "address", ADDRESS)
    with store.in_memory():
        choose_box(BOX)
        lab = arranged()
        press(lab.editor, "File")
        file, position = downloaded(lab.editor), copied(lab.editor, "position")
        use(lab.search, ASK, "can Nina use Espelho Maldito?")
        answer = copied(lab.search, "answer")
        press(lab.search, "Espelho Maldito")
        its_page = copied(lab.search, "page")
        choose_box(None)
        assert Lab().editor.game == lab.editor.game
    assert opened(position).editor.game == ggt.scenario(file) == lab.editor.game
    assert "Faça alguém descartar." in text(opened(answer).search)
    assert MIRROR in text(opened(its_page).search)


def test_a_deck_that_was_stored_with_a_position_is_offered_until_a_box_is_chosen(course):
    press(Lab().editor, "Later round")
    (folder,) = (course / "remembered" / "positions").iterdir()
    (name,) = record_names(f"positions/{folder.name}")
    Record(name).update(deck=[{"card": "Draw 5", "titles": ["Bolsa"], "copies": 30}])
    editor = Lab().editor
    press(editor, "placed")
    assert editor.game.round == 2 and "Bolsa" in text(editor, ".palette")
    choose_box(BOX)
    assert "Bolsa" not in text(editor) and "Mochila" in text(editor, ".palette")


def test_the_guide_carries_the_groups_characters_and_rulings():
    house = Lab(box=BOX).house_rules
    press(house, reading("rei_kills", "on_reveal"))
    use(house, "Your group's name", "<i>Os Sustos</i>")
    guide = BeautifulSoup(downloaded(house, "Download the guide"), "html.parser")
    own = guide.select_one(".own").text
    assert all(it in own for it in ("<i>Os Sustos</i>", "Otto", "Todos trocam de lugar."))
    assert guide.text.count(reading("rei_kills", "on_reveal")) == 2
    assert ggt.rule("ruling.rei_kills").text not in guide.text
    assert (
        guide_html(ggt.load_deck(), Rulings()) == guide_html() and 'class="own"' not in guide_html()
    )


@pytest.mark.parametrize("seed", range(4))
def test_what_was_applied_by_hand_survives_in_the_editors_moves(seed):
    rng = random.Random(seed)
    game = ggt.scenario(phase="mesa", mesa=["Espelho Maldito"] * 3, deck=BOX)
    for _move in range(9):
        moves = game.moves()
        if game.round > 1 or not moves:
            break
        game.play(PASS if PASS in moves and rng.random() < 0.4 else rng.choice(moves))
        game.skip_passes()
        assert played(game.start.copy(), [script_of(game)])[0].end.game == game


def test_a_titled_blank_is_a_card_of_its_own_in_the_editor():
    editor = Lab(box=BOX).editor
    press(editor, "Clear the table", "seat:0", "card:0", "Ritual", "Mochila")
    press(editor, "top", "Ritual")
    hand = ggt.scenario(downloaded(editor)).view().players[0].hand
    assert [card.sides[0].title for card in hand] == ["Ritual", "Mochila", ""]
    assert "Ritual" in text(editor, ".hand")


@pytest.mark.parametrize(
    ("typed", "name"),
    [("corpo seco", "Corpo-Seco"), ("Machado", "Machado no Porão"), ("silencoi", "Silêncio")],
)
def test_a_name_is_found_by_its_own_word_and_is_not_mistaken_for_another(typed, name):
    titles = ("Corpo-Seco", "Machado no Porão", "Silêncio")
    box = ggt.variant(add=[f'Visible by hand "{title}" "Words."' for title in titles])
    assert [it.name for it in ggt.lab.find(typed, deck=box).things] == [name]
