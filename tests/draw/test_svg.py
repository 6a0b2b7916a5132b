import random
import re
import string
from html.parser import HTMLParser
from urllib.request import urlopen
from xml.etree import ElementTree

import pytest
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextToPath

from ggt.draw import palette, svg

SENTENCE = "Lady Constance põe uma carta extra na Mesa, sem que a vez dela termine."


def title_and_text(content):
    picture = svg.document(90, 20, svg.text(content, 0, 15, 12, font=palette.TITLE_FONT), content)
    return [element.text for element in ElementTree.fromstring(picture.encode("utf-8"))]


@pytest.mark.parametrize("content", ["<b>Ana</b> & Bia", '"Zé" d\'Ávila', "&amp; ]]>", "$x$ 花"])
def test_text_stays_text(content):
    assert title_and_text(content) == [content, content]


@pytest.mark.parametrize("character", ["\x00", "\x0b", "\x1b", "\ud800", "\uffff"], ids=ascii)
def test_a_character_that_xml_forbids_is_replaced(character):
    assert title_and_text(f"A{character}B") == ["A\ufffdB", "A\ufffdB"]


def test_text_takes_its_options():
    element = ElementTree.fromstring(svg.text("Ana", 1.5, 2, 9, anchor="end", bold=True))
    assert element.attrib == {
        "x": "1.5",
        "y": "2",
        "font-size": "9",
        "fill": palette.INK,
        "text-anchor": "end",
        "font-weight": "bold",
    }


@pytest.mark.parametrize("font", [palette.FONT, palette.CARD_FONT])
def test_img_holds_the_picture_and_its_description(font):
    picture = svg.document(10, 10, '<g fill="#fff">"a"</g>', "Gárgula & <d'Ávila> 100%25?", font)
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda name, attributes: tags.append(dict(attributes))
    parser.feed(svg.img(picture, 'the "Mesa" <3'))
    (tag,) = tags
    with urlopen(tag["src"]) as data:
        assert ElementTree.canonicalize(data.read()) == ElementTree.canonicalize(picture)
    assert tag["alt"] == 'the "Mesa" <3'


def dejavu_width(content, bold):
    font = FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal", size=100)
    return TextToPath().get_text_width_height_descent(content, font, ismath=False)[0]


@pytest.mark.parametrize("bold", [False, True])
def test_no_letter_is_wider_than_its_estimate(bold):
    letters = string.ascii_letters + string.digits + string.punctuation + "áãçéíõúÁÇÉ…–—×“”"
    too_wide = [
        letter
        for letter in letters
        if dejavu_width(letter * 10, bold) > svg.text_width(letter * 10, 100, bold=bold)
    ]
    assert too_wide == []


@pytest.mark.parametrize("bold", [False, True])
def test_the_estimate_wastes_little_room(bold):
    assert svg.text_width(SENTENCE, 100, bold=bold) < 1.15 * dejavu_width(SENTENCE, bold)


def test_an_accent_adds_no_width_however_it_is_encoded():
    assert svg.text_width("é", 10) == svg.text_width("e\u0301", 10) == svg.text_width("e", 10)


def test_fit_leaves_then_shrinks_then_cuts():
    name = "Homem das Sebes"
    full = svg.text_width(name, 12)
    assert svg.fit(name, full + 1, 12) == (name, 12)
    assert svg.fit(name, full * 0.9, 12) == (name, 10.5)
    assert svg.fit(name, full * 0.5, 12) == ("Homem d…", 9)


def test_wrap_breaks_at_spaces():
    assert svg.wrap(" Rei de\nAmarelo ", 60, 12, max_lines=3) == (["Rei de", "Amarelo"], 12)


def test_wrap_shrinks_a_word_rather_than_split_it():
    lines, size = svg.wrap("Sorveteiro", 60, 12, max_lines=2)
    assert lines == ["Sorveteiro"]
    assert size < 12


def test_nothing_wraps_to_nothing():
    assert svg.wrap(" ", 50, 12, max_lines=2) == ([], 12)
    assert svg.fit("", 50, 12) == ("", 12)


def test_wrap_needs_a_line():
    with pytest.raises(ValueError, match="max_lines"):
        svg.wrap("Ana", 50, 12, max_lines=0)


def test_wrapped_text_always_fits_and_any_loss_is_marked():
    chance = random.Random(0)
    for _ in range(300):
        content = "".join(chance.choices("Wmil aé花  ", k=chance.randrange(60)))
        width, max_lines = chance.uniform(15, 200), chance.randint(1, 4)
        bold = chance.random() < 0.5
        lines, size = svg.wrap(content, width, 12, max_lines=max_lines, min_size=8, bold=bold)
        assert len(lines) <= max_lines
        assert 8 <= size <= 12
        assert all(svg.text_width(line, size, bold=bold) <= width + 1e-9 for line in lines)
        shown, given = "".join(lines).replace(" ", ""), content.replace(" ", "")
        assert shown == given or (shown.endswith("…") and given.startswith(shown[:-1]))


def test_no_room_gives_no_text():
    assert svg.fit("Ana", 0, 12)[0] == ""


def luminance(colour):
    channels = [int(pair, 16) / 255 for pair in re.findall(r"\w\w", colour)]
    red, green, blue = (
        value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
        for value in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


ON_PAPER = [palette.INK, palette.INK_SOFT, *palette.TIMING.values(), *palette.CLUE.values()]
ON_FELT = [palette.CHALK, palette.CHALK_SOFT, palette.LIT, palette.CHANGED, palette.DANGER]


@pytest.mark.parametrize(
    ("light", "dark"),
    [(palette.PAPER, colour) for colour in ON_PAPER]
    + [(colour, ground) for colour in ON_FELT for ground in (palette.FELT, palette.FELT_RAISED)],
)
def test_text_colours_meet_wcag_aa_on_their_ground(light, dark):
    assert (luminance(light) + 0.05) / (luminance(dark) + 0.05) >= 4.5
