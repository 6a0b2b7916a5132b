from importlib import resources
from xml.etree import ElementTree

import pytest

from ggt.ui.pictures import emblem, emblem_address, emblems_css, has_emblem

ART = resources.files("ggt") / "data" / "art"
FILES = sorted(file.name for file in ART.iterdir() if file.name.endswith(".svg"))
NAMES = {
    "teens": "Susan, Sam, Victor, Violet, Kimmy, Kurt, Leon, Lilo, Mina, Murray, Dora, Drew, teen",
    "monsters": (
        "Sorveteiro, Homem das Sebes, Venusiano, Gárgula, Goianinha, Noriko, Lady Constance, "
        "Rei de Amarelo, Loira do Banheiro, O Pneu, Pacal, Florentino, monster"
    ),
    "effects": (
        "kill, paralyse, protect, mask, phone, swap, defuse, revive, revive_all, accuse, "
        "threaten, draw, discard, extort, invert, blank"
    ),
    "marks": "bomb, piercing, strong, secret, broken, normal, visible, quick, accusatory",
    "icons": "cycle, cycle-optional, cycle-quick, revealed, clue-discard",
    "clues": "red, green, blue, joker",
    "tokens": (
        "lupa, vest, lantern, lantern-spent, hourglass, prey, terror, mesa-arrow, capture, pile, "
        "card-back, character-back"
    ),
}


@pytest.mark.parametrize("group", NAMES)
def test_everything_on_the_table_has_an_emblem(group):
    assert [name for name in NAMES[group].split(", ") if not has_emblem(name)] == []


@pytest.mark.parametrize("file", FILES)
def test_a_file_is_small_plain_shapes_that_can_share_a_page(file):
    source = (ART / file).read_bytes()
    root = ElementTree.fromstring(source)
    assert len(source) < 2000
    assert root.get("viewBox") == "0 0 64 64"
    for element in root.iterfind(".//*"):
        assert element.tag.rpartition("}")[2] in {"g", "path", "circle", "ellipse", "rect"}
    for element in root.iter():
        assert not {"id", "class", "style"} & set(element.attrib)


def test_no_two_files_give_the_same_drawing():
    assert len({emblem_address(file.removesuffix(".svg")) for file in FILES}) == len(FILES)


def test_a_style_sheet_holds_only_the_emblems_that_are_shown():
    css = emblems_css(emblem("lantern-spent") + emblem("Kurt"))
    assert (css.count(".art-"), emblem_address("kurt") in css) == (2, True)
    assert emblems_css().count(".art-") == len(FILES)


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("Rei de Amarelo", "rei-de-amarelo"),
        ("GÁRGULA", "gargula"),
        ("Ga\u0301rgula", "gargula"),
        ("revive all", "revive_all"),
    ],
)
def test_case_accents_and_separators_do_not_count(name, key):
    assert emblem(name) == emblem(key) != ""


@pytest.mark.parametrize("name", ["Curupira", "", "lupa.svg"])
def test_an_unknown_name_draws_nothing(name):
    assert not has_emblem(name)
    assert emblem(name) == ""
