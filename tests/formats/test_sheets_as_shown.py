"""A workbook reads as it shows, where that differs from how it is stored."""

import io
import zipfile
from datetime import date, time

import openpyxl
import pytest
from openpyxl.styles import Font

from ggt.box.workbook import box_workbook
from ggt.formats.decks import BoxFile
from ggt.rules import MANUAL
from ggt.text.catalogue import using
from ggt.text.spelling import read_side
from tests.workbooks import saved

ROWS = [["copies", "side 1", "title 1"], [4, "Lanterna"], [4, "Troca"], [20, "Death"]]


def sheet():
    page = openpyxl.Workbook().active
    for row in ROWS:
        page.append(row)
    return page


def read(page, old=b"", new=b""):
    """The sheet as a box, after a change to its XML that openpyxl would not make."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(saved(page.parent))) as plain,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as changed,
    ):
        parts = {name: plain.read(name) for name in plain.namelist()}
        assert any(old in part for part in parts.values())
        for name, part in parts.items():
            changed.writestr(name, part.replace(old, new))
    return BoxFile(file.getvalue(), "box.xlsx")


def test_a_cell_that_is_merged_downwards_counts_for_each_row():
    (page := sheet()).merge_cells("A2:A3")
    page.merge_cells("B4:B5")  # a tall cell, with nothing beside its lower half
    reading = read(page)
    assert len(reading.checked()) == 28
    assert [warning[:22] for warning in reading.warnings()] == ['sheet "Sheet", row 3, ']


def test_a_formula_that_shows_nothing_is_empty():
    (page := sheet())["C2"] = '=IF(A2>9,"x","")'
    assert read(page, b'<c r="C2">', b'<c r="C2" t="str">').box.cards[0].sides[0].title == ""


def test_formats_on_empty_cells_and_rows_are_passed_over():
    far = b"".join(
        b'<row r="%d" ht="20"><c r="XFD%d" s="0"/></row>' % (n, n) for n in range(5, 120_000)
    )
    assert len(read(sheet(), b"</sheetData>", far + b"</sheetData>").checked()) == 28


def test_strict_open_xml_is_read():
    usual = b"schemas.openxmlformats.org/spreadsheetml/2006/"
    assert len(read(sheet(), usual, b"purl.oclc.org/ooxml/spreadsheetml/").checked()) == 28


@pytest.mark.parametrize(
    ("value", "form", "shown", "warned"),
    [
        (date(2026, 2, 1), "d/m", "1/2", True),
        (date(2026, 2, 1), "dd/mm/yyyy;@", "01/02/2026", True),
        (time(3, 15), "h:mm", "3:15", True),
        (0.5, "0%", "50%", False),
        (7, "000", "007", False),
    ],
)
def test_a_title_that_became_a_number_is_read_as_it_shows(value, form, shown, warned):
    (page := sheet())["C2"] = value
    page["C2"].number_format = form
    reading = read(page)
    assert reading.box.cards[0].sides[0].title == shown
    assert bool(reading.warnings()) == warned


def test_a_hidden_or_struck_row_counts_with_a_warning():
    (page := sheet()).row_dimensions[2].hidden = True
    page["B3"].font = Font(strike=True)
    hidden, struck = read(page).warnings()
    assert "row 2" in hidden and "hidden" in hidden and "row 3" in struck and "struck" in struck


@pytest.mark.parametrize("language", ["en", "pt"])
def test_the_side_columns_have_a_list_of_sides_that_read(language):
    with using(language):
        book = openpyxl.load_workbook(io.BytesIO(data := box_workbook(MANUAL)))
    checks = {
        str(check.sqref)[0]: check for check in book.worksheets[0].data_validations.dataValidation
    }
    for column in "BE":
        title, cells = checks[column].formula1.split("!")
        sides = {str(read_side(cell.value)) for (cell,) in book[title][cells]}
        assert {"Death Kurt", "Quick by hand", "Máscara"} <= sides
        assert not checks[column].showErrorMessage
    assert not BoxFile(data, "empty.xlsx").warnings()
