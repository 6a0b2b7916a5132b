import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

import ggt
from ggt.box.workbook import box_workbook, example_rows, vocabulary
from ggt.cli import main
from ggt.formats.box_rows import CHARACTER_COLUMNS, COLUMNS, column_heading
from ggt.formats.decks import BoxFile, box_data, deck_text, parse_deck
from ggt.rules import MANUAL
from ggt.rules.terms import Effect
from ggt.text.catalogue import using
from ggt.text.characters import read_character
from ggt.text.spelling import read_side
from tests.workbooks import CARDS, CHARACTERS, saved, workbook

languages = pytest.mark.parametrize("language", ["en", "pt"])
SHEET = "xl/worksheets/sheet1.xml"


def box(data):
    return parse_deck(data, "box.xlsx")


def refusal(data):
    with pytest.raises(ggt.InputError, match=r"^box\.xlsx") as error:
        box(data)
    return str(error.value)


def changed(data, change, part=SHEET, compression=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", compression) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return file.getvalue()


def with_row(xml):
    return changed(workbook(), lambda sheet: sheet.replace(b"</sheetData>", xml + b"</sheetData>"))


def test_a_workbook_holds_cards_by_hand_and_characters():
    mine = box(workbook())
    assert len(mine) == 33
    assert mine.cards[0].sides[0].named_teen == "Nina"
    moon = mine.cards[1].sides[0]
    assert (moon.effect, moon.fuse, moon.kills) == ("by_hand", 2, True)
    assert (moon.title, moon.text, moon.source) == ("Lua", "Todos uivam. Um morre.", "printed")
    assert [character.name for character in mine.characters[24:]] == ["Nina", "Saci"]
    assert mine.teens["Nina"] == mine.teens["Susan"]
    assert mine.by_hand == 3


@languages
def test_a_box_comes_back_from_its_workbook(language):
    for written in (box(workbook()), ggt.load_deck()):
        with using(language):
            back = parse_deck(box_workbook(written), written.name)
        assert box_data(back) == box_data(written)


def test_a_csv_file_holds_the_printed_words_too():
    mine = box(workbook([CARDS[0], *CARDS[2:]], None))
    assert box_data(parse_deck(deck_text(mine).encode(), "box.xlsx")) == box_data(mine)


@pytest.mark.parametrize(
    "text",
    [
        "side 1,text 1\nTroca," + "long " * 200,
        "side 1,text 1,text 1\nTroca,a,b",
        "copies,side 1,side 2,texto,test 1\n1,Troca,,a,b",
        "side 1,text 1\nTroca\n,checked twice",
    ],
    ids=range(4),
)
def test_an_owners_own_column_of_text_is_no_fault(text):
    assert BoxFile(text.encode(), "old.csv").faults == []


@languages
def test_the_empty_workbook_has_no_card_and_its_examples_load_as_ours(language):
    with using(language):
        reading = BoxFile(data := box_workbook(MANUAL), "box.xlsx")
        cards, characters = example_rows()
    assert (reading.box, reading.faults, reading.warnings()) == (MANUAL, [], [])
    book = openpyxl.load_workbook(io.BytesIO(data))
    assert book.sheetnames[0] == {"en": "Cards", "pt": "Cartas"}[language]
    assert all(
        len(check.prompt) < 256 for page in book for check in page.data_validations.dataValidation
    )
    for page, rows in zip(book, (cards, characters), strict=False):
        for row in rows[1:]:
            page.append(row)
    pasted = BoxFile(saved(book), "box.xlsx")
    assert (pasted.faults, pasted.warnings()) == ([], [])
    assert (len(pasted.box), len(pasted.box.characters)) == (6, 27)
    assert {side.source for card in pasted.box for side in card.sides} == {"ours"}


@languages
def test_every_word_that_the_guide_offers_can_be_typed(language):
    with using(language):
        effects, words, abilities = ([row[0] for row in table[1:]] for table in vocabulary())
    assert [read_side(word).effect for word in effects] == list(Effect)
    for word in words:
        assert any(_works(read_side, f"{effect} {word}") for effect in effects), word
    for ability in abilities:
        assert any(_works(read_character, "Nina", kind, ability) for kind in ("teen", "monster")), (
            ability
        )


def _works(read, *arguments):
    try:
        return read(*arguments)
    except ggt.InputError:
        return None


def test_faults_name_their_sheet_row_and_column_and_spare_the_other_rows():
    cards = [["My box"], [], *CARDS, [1, "Teleport"], [1, "Death Tina"], [1, "Death Zeca"]]
    cast = [*CHARACTERS, ["Zeca", "teen", "flies"], ["Cuca", "witch", "Noriko"], CHARACTERS[1]]
    reading = BoxFile(workbook(cards, cast), "box.xlsx")
    expected = [
        ('"Cards", row 7, column B (side 1)', '"by hand"'),
        ('"Cards", row 8, column B (side 1)', "a character of you"),
        ('"Characters", row 4, column C (ability)', '"flies"'),
        ('"Characters", row 5, column B (kind)', '"witch"'),
        ('"Characters", row 6, column A (name)', "already"),
    ]
    for fault, (place, cause) in zip(reading.faults, expected, strict=True):
        assert fault.startswith(f"sheet {place}: ")
        assert cause in fault
    assert (list(reading.cards.found), list(reading.characters.found)) == ([4, 5, 6, 9], [2, 3])


def test_sheets_are_found_by_their_headings_and_none_is_passed_over_in_silence():
    book = openpyxl.load_workbook(io.BytesIO(workbook()))
    book.copy_worksheet(book["Cards"]).title = "Backup"
    book["Cards"].title, book["Characters"].title = "Planilha1", "Gente"
    book.move_sheet("Gente", -1)
    reading = BoxFile(saved(book), "box.xlsx")
    assert box_data(reading.checked()) == box_data(box(workbook()))
    assert reading.warnings() == ['These sheets were not read: "Backup".']
    assert "Characters begin with" in refusal(workbook(characters=CHARACTERS[1:]))


@pytest.mark.parametrize(
    ("card", "character", "warning"),
    [
        ([1, "Blank", "", "Espelho"], [], "column B (side 1): This side has a title or words"),
        ([1, "Acusação secret"], [], 'The mark "secret" changes nothing'),
        ([1, "by hand", "", "Espelho"], [], "column E (text 1): This is played by hand, but"),
        ([1, "Troca", "", "", "", "ours"], [], "still ours, as their source cells say: 5."),
        ([], ["susan", "teen", "by hand"], '"Susan" is in every box'),
        ([], [], "3 sides or abilities are played by hand"),
    ],
)
def test_a_warning_reaches_a_program_and_the_command(
    tmp_path, caplog, capsys, card, character, warning
):
    (path := tmp_path / "box.xlsx").write_bytes(workbook([*CARDS, card], [*CHARACTERS, character]))
    ggt.load_deck(path)
    assert warning in caplog.text
    assert main(["deck", str(path)]) == 0
    assert warning in " ".join(capsys.readouterr().out.split())


def test_a_plain_deck_loads_without_a_word(tmp_path, caplog):
    (path := tmp_path / "box.csv").write_text("copies,side 1\n30,Telefone secret")
    assert (len(ggt.load_deck(path)), caplog.text) == (30, "")


def test_titles_and_words_stay_text_both_ways():
    texts = ["=1+1", '="x"', "+2", "-3", "@home", "'=x", "#N/A", "007", "<b>&amp;"]
    mine = box(workbook([CARDS[0], *([2, "by hand", "", text, text] for text in texts)]))
    for each in (mine, box(box_workbook(mine)), parse_deck(deck_text(mine).encode(), "box.csv")):
        sides = [card.sides[0] for card in each.cards[::2]]
        assert [(side.title, side.text) for side in sides] == [(text, text) for text in texts]
    page = openpyxl.load_workbook(io.BytesIO(box_workbook(mine)))["Cards"]
    assert {cell.data_type for cell in (*page["C"], *page["D"])} == {"s"}
    assert page.column_dimensions["C"].number_format == "@"


def test_a_formula_counts_for_what_it_shows():
    row = b"""<row r="9"><c r="A9"><f>1+2</f><v>3.0</v></c>
        <c r="B9" t="str"><f>B4</f><v>Troca</v></c>
        <c r="D9" t="e"><f>Boom</f><v>#NAME?</v></c></row>"""
    added = box(with_row(row)).cards[33:]
    assert [(str(card), card.sides[0].title) for card in added] == [("Troca", "=Boom")] * 3


def test_empty_cells_far_away_do_no_harm():
    assert len(box(with_row(b'<row r="1048576"><c r="AMJ1048576"/></row>'))) == 33


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: changed(workbook(), lambda sheet: sheet + b" " * 5_000_000), "limit of 4 MB"),
        (lambda: workbook() + bytes(1_000_000), "limit of 1 MB"),
        (lambda: with_row(b'<row r="9"><c r="XFD9"><v>1</v></c></row>'), "goes past"),
        (lambda: with_row(b'<row r="10001"><c r="A10001"><v>1</v></c></row>'), "goes past"),
        (lambda: with_row(b'<row r="99999999999"><c><v>1</v></c></row>'), "goes past"),
        (lambda: with_row(b"<row>" + b"<c/>" * 200 + b"</row>"), "goes past"),
        (lambda: workbook()[:2000], "damaged"),
        (lambda: changed(workbook(), lambda sheet: sheet[:-40]), "damaged"),
        (lambda: changed(workbook(), bytes, compression=zipfile.ZIP_BZIP2), "damaged"),
        (lambda: b"PK\3\4 mimetypeapplication/vnd.oasis.opendocument.spreadsheet", "Save As"),
        (lambda: b"\xd0\xcf\x11\xe0" + "Workbook".encode("utf-16-le"), "Save As"),
        (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (lambda: workbook([["a", "b"]]), "no row of headings"),
    ],
    ids=range(13),
)
def test_what_cannot_be_read_gets_a_plain_message(make, cause):
    assert cause in refusal(make())


def test_the_command_writes_a_workbook_once(tmp_path, capsys):
    path, empty = tmp_path / "box.xlsx", tmp_path / "empty.xlsx"
    assert main(["deck", "--new", str(path)]) == main(["deck", "--empty", str(empty)]) == 0
    assert box_data(ggt.load_deck(path))["deck"] == box_data(ggt.load_deck())["deck"]
    assert BoxFile(empty.read_bytes(), "").box == MANUAL
    path.write_bytes(mine := workbook())
    assert main(["deck", "--new", str(path)]) == 2
    assert path.read_bytes() == mine
    assert main(["deck", str(path)]) == 0
    assert "Saci (monster): when revealed: by hand" in capsys.readouterr().out


@pytest.mark.parametrize(("name", "language"), [("box.md", "en"), ("caixa.md", "pt")])
def test_the_owners_page_has_every_column_and_an_example_that_loads(name, language):
    text = (Path(__file__).parents[2] / "docs" / name).read_text(encoding="utf-8")
    with using(language):
        assert all(f"`{column_heading(column)}`" in text for column in COLUMNS | CHARACTER_COLUMNS)
    example = parse_deck(text.split("```")[1].encode(), name)
    assert (len(example), example.by_hand) == (14, 12)
