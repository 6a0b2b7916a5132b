import pytest

import ggt
from ggt.box.chooser_screen import BoxChooser
from ggt.formats.decks import BoxFile, box_data
from ggt.formats.preferences import choose_box
from tests.pages import click, keys, message, page, requests, text, use
from tests.workbooks import CARDS, workbook

pytestmark = pytest.mark.usefixtures("course")
UPLOAD = "Upload a workbook or a CSV file"
OTHER = b"copies,side 1,title 1\n30,Death,<script>x</script>"


def uploaded(data, name="box.xlsx"):
    use(screen := BoxChooser(), UPLOAD, name, data)
    return screen


def downloaded(screen, key):
    sent = requests(screen, key)[0]
    return BoxFile(sent["download"], sent["name"]).box


def test_a_box_is_uploaded_chosen_kept_and_downloaded_again():
    screen = uploaded(workbook())
    for shown in ("Todos uivam. Um morre.", "Esconde a Lupa.", "row 4 · 30 copies", "3 sides"):
        assert shown in text(screen)
    assert ggt.my_box() is ggt.load_deck()
    click(screen, "Use this box")
    assert "Use this box" not in keys(screen)
    assert box_data(ggt.my_box()) == box_data(BoxFile(workbook(), "box.xlsx").box)
    later = BoxChooser()
    assert "In use: box.xlsx: 33 ability cards" in text(later)
    assert box_data(downloaded(later, "With your box in it")) == box_data(ggt.my_box())
    assert downloaded(later, "Empty workbook").cards == ()


def test_good_rows_are_drawn_while_a_fault_stands_beside_its_own():
    screen = uploaded(workbook([*CARDS, [1, "Teleport", "", "Portal"], [1, "Acusação secret"]]))
    assert "Use this box" not in keys(screen)
    assert "box.xlsx: has 1 fault." in text(screen, "[role=alert]")
    fault, warning = (tile for tile in page(screen).select(".spread") if tile.select(".bad, .note"))
    assert fault.text.startswith("row 5, column B (side 1): ")
    assert "Portal" in fault.text
    assert warning.select(".card")
    assert "changes nothing" in warning.text
    assert "Todos uivam" in text(screen, ".card")


def test_a_file_that_is_refused_leaves_no_earlier_one_to_choose():
    screen = uploaded(workbook())
    use(screen, UPLOAD, "cut.xlsx", workbook()[:900])
    assert message(screen).startswith("cut.xlsx: is damaged")
    assert "Use this box" not in keys(screen)


def test_a_box_is_replaced_or_forgotten_only_when_the_reader_agrees():
    second_tab = uploaded(OTHER, "other.csv")
    assert not page(second_tab).select("script")
    click(uploaded(workbook()), "Use this box")
    click(second_tab, "Use this box", "Cancel", "Go back to our deck", "Cancel")
    assert ggt.my_box().name == "box.xlsx"
    click(second_tab, "Use this box", "Replace it")
    assert ggt.my_box().name == "other.csv"
    click(second_tab, "Go back to our deck", "Forget it")
    assert ggt.my_box() is ggt.load_deck()


def test_a_side_can_be_tried_with_the_teens_of_the_upload():
    screen, field = uploaded(workbook()), "Try typing a side"
    use(screen, field, "Quick Death Nina piercing")
    assert "Nina dies. It goes through the vest." in text(screen, ".card")
    use(screen, field, "Teleport")
    assert '"by hand"' in message(screen)


def test_a_box_that_goes_round_only_three_players_cannot_be_chosen():
    small = b"copies,side 1\n15,Death"
    screen = uploaded(small, "small.csv")
    assert "4 players need 16 cards, and it has 15" in text(screen, "[role=alert]")
    assert "Use this box" not in keys(screen)
    with pytest.raises(ggt.InputError, match="cannot be chosen"):
        choose_box(BoxFile(small, "small.csv").checked())
    assert ggt.my_box() is ggt.load_deck()
    assert "Use this box" in keys(uploaded(small.replace(b"15", b"16"), "enough.csv"))
