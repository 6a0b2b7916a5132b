"""CSV files and workbooks as rows of text, read as spreadsheets save them, and written.

openpyxl is slow to import, so that is put off until a workbook is met.
"""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, time, timedelta
from itertools import islice
from textwrap import wrap
from typing import TYPE_CHECKING, Any, NamedTuple

from ggt.errors import InputError
from ggt.formats.files import MEGABYTE, OLD_OFFICE, check_size, tidy
from ggt.text.catalogue import _
from ggt.text.names import INVISIBLE, short

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet


SEPARATORS = ",;\t"
#: The header is among this many lines that are not blank, and has at most this many columns.
HEADER_WITHIN, MOST_COLUMNS = 50, 100
#: Without the cells that have only a format, and with them.
MOST_UNPACKED, _MOST_WITH_FORMATS = 4 * MEGABYTE, 64 * MEGABYTE
MOST_SHEETS, MOST_SHEET_ROWS = 20, 10_000
#: The hidden sheet that holds the lists which are too long to stand in a column's own settings.
LISTS, _LONGEST_LIST = "Lists", 255

_EMPTY_CELL = re.compile(rb"<c r=[^<>]*(?:/>|></c>)")
_EMPTY_ROW = re.compile(rb"<row r=[^<>]*(?:/>|></row>)")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')
_HIDDEN_ROW = re.compile(rb'<row r="([0-9]{1,7})"[^<>]* hidden="(?:1|true)"')
#: Strict Open XML is the usual format under other names, which openpyxl does not know.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/")
_DATE_PARTS = {"yyyy": "%Y", "yy": "%y", "mmmm": "%B", "mmm": "%b", "mm": "%m", "dd": "%d"}

_FORMULA_STARTS = ("=", "+", "-", "@", "'")
_FILLED_LINE = re.compile(r'^[^\n]*?[^\s,;"][^\n]*', re.MULTILINE)


class Row(NamedTuple):
    """A row that is not blank, numbered as a spreadsheet shows it."""

    number: int
    cells: list[str]


class Doubtful(str):
    """The text of a cell that may not be what its owner sees or meant, and the `doubt` about it."""

    doubt: str


def _doubtful(text: str, doubt: str) -> Doubtful:
    cell = Doubtful(text)
    cell.doubt = doubt
    return cell


def column_letter(index: int) -> str:
    """The letters that a spreadsheet shows above a column: A for 0, AA for 26."""
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def read_rows(text: str, name: str, is_heading: Callable[[str], bool]) -> Iterator[Row]:
    """The header and the rows under it, or nothing if no line has a known heading."""
    best, start, separator = 0, 0, ""
    for line in islice(_FILLED_LINE.finditer(text), HEADER_WITHIN):
        for candidate in SEPARATORS:
            cells = line[0].split(candidate, MOST_COLUMNS)[:MOST_COLUMNS]
            if (score := sum(map(is_heading, cells))) > best:
                best, start, separator = score, line.start(), candidate
    if not best:
        return
    number = text.count("\n", 0, start)
    # Strictly, or a quote that is never closed would swallow the rows below it.
    lines = io.StringIO(text[start:])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            number += 1
            if "".join(cells).strip():
                yield Row(number, [_plain(cell) for cell in cells[: MOST_COLUMNS + 1]])
    except csv.Error:
        message = _(
            "{file}, row {number}: a cell opens a quote and does not end with one, or is far too "
            "long. Remove the quotes, or save the file again from a spreadsheet."
        )
        raise InputError(message.format(file=name, number=number + 1)) from None


def _trimmed(cell: str) -> str:
    """A cell without stray spaces. One that shows nothing is empty."""
    cell = " ".join(cell.replace("\u200b", "").split())
    return cell if INVISIBLE.sub("", cell).strip() else ""


def _plain(cell: str) -> str:
    """A cell without stray spaces, or the apostrophe that keeps a spreadsheet from computing it."""
    cell = _trimmed(cell)
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_STARTS) else cell


def sheet_text(rows: Iterable[Iterable[object]], separator: str) -> str:
    """CSV that Excel opens with its accents, and in which no cell is taken for a formula."""
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(
        [
            f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
            for cell in row
        ]
        for row in rows
    )
    return "\ufeff" + file.getvalue()


def read_sheets(data: bytes, name: str) -> dict[str, list[Row]]:
    """The rows of each sheet, as they are shown. A formula that fails is read as it was typed."""
    check_size(len(data), name)
    try:
        with warnings.catch_warnings(action="ignore"):  # of what openpyxl could not save again
            sheets = dict(_sheets(_unpacked(bytes(data))))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except Exception:  # zipfile, the XML parser and openpyxl each have many ways to fail
        message = _("{file}: is damaged, or is not a workbook. Save it again as .xlsx.")
        raise InputError(message.format(file=name)) from None
    return {title: rows for title, rows in sheets.items() if rows and title != LISTS}


def _unpacked(data: bytes) -> io.BytesIO:
    """The archive without its empty cells, and uncompressed, so no part is larger than it seems."""
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise InputError(_("has a password. Save a copy without one."))
    if data.startswith(OLD_OFFICE) or b"application/vnd.oasis.opendocument" in data[:200]:
        raise InputError(
            _("is in a format such as .ods or .xls. Choose Save As, and then Excel (.xlsx).")
        )
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(result, "w") as plain:
        parts = {part.filename: part for part in packed.infolist()}
        _check_unpacked(sum(part.file_size for part in parts.values()), _MOST_WITH_FORMATS)
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(name)
            with packed.open(part) as file:
                xml = _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", file.read(part.file_size)))
            _check_unpacked(result.tell() + len(xml), MOST_UNPACKED)
            plain.writestr(name, _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", xml))
    return result


def _check_unpacked(size: int, most: int) -> None:
    if size > most:
        message = _("unpacks to more than the limit of {limit} MB.")
        raise InputError(message.format(limit=most // MEGABYTE))


def _sheets(file: io.BytesIO) -> Iterator[tuple[str, list[Row]]]:
    """Each sheet's title and rows, the visible sheets first."""
    from openpyxl import load_workbook

    typed, shown = (
        load_workbook(file, read_only=True, data_only=computed, keep_links=False)
        for computed in (False, True)
    )
    if len(typed.worksheets) > MOST_SHEETS:
        raise InputError(_("has more than {most} sheets.").format(most=MOST_SHEETS))
    sheet: Any
    for sheet in sorted(typed.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
        cells = _cells(sheet)
        if any(cell.data_type == "f" for cell in cells.values()):
            results = _cells(shown[sheet.title])
            cells |= {at: cell for at, cell in results.items() if cell.data_type != "e"}
        texts: dict[int, dict[int, str]] = {}
        for (number, index), cell in cells.items():
            if text := _text(cell):
                texts.setdefault(number, {})[index] = text
        # openpyxl tells of neither merged cells nor hidden rows when it only reads.
        _as_laid_out(texts, zipfile.ZipFile(file).read(sheet._worksheet_path))
        yield (
            sheet.title,
            [
                Row(number, [row.get(index, "") for index in range(max(row) + 1)])
                for number, row in texts.items()
            ],
        )


def _cells(sheet: Any) -> dict[tuple[int, int], Any]:
    """The cells that hold something, or a formula's empty result, by row and index of column."""
    sheet.reset_dimensions()  # the size that it claims is often wrong
    cells, rows = {}, sheet.iter_rows()
    for number, row in enumerate(islice(rows, MOST_SHEET_ROWS), 1):
        if len(row) > MOST_COLUMNS:
            raise _too_far(sheet.title)
        for index, cell in enumerate(row):
            if cell.value is not None or cell.data_type == "str":
                cells[number, index] = cell
    if next(rows, None) is not None:
        raise _too_far(sheet.title)
    return cells


def _as_laid_out(texts: dict[int, dict[int, str]], xml: bytes) -> None:
    """Give a cell that is merged downwards to each row that has cells of its own too."""
    from openpyxl.utils import column_index_from_string

    merged = _("This cell is merged with the one above it, so it counts for this row too.")
    filled: set[tuple[int, int]] = set()
    for letters, first, last in _MERGED.findall(xml):
        index = column_index_from_string(letters.decode()) - 1
        text = texts.get(int(first), {}).get(index)
        for number in range(int(first) + 1, min(int(last), MOST_SHEET_ROWS) + 1) if text else ():
            if (number, index) in filled:  # no spreadsheet lets two merged cells overlap
                raise zipfile.BadZipFile
            filled.add((number, index))
            if number in texts:
                texts[number][index] = _doubtful(text or "", merged)
    for row in filter(None, (texts.get(int(number)) for number in _HIDDEN_ROW.findall(xml))):
        row[min(row)] = _doubtful(row[min(row)], _("This row is hidden, but it counts."))


def _too_far(sheet: str) -> InputError:
    message = _("the sheet {sheet} goes past row {rows} or column {column}. Delete what is there.")
    last = column_letter(MOST_COLUMNS - 1)
    return InputError(message.format(sheet=short(sheet), rows=MOST_SHEET_ROWS, column=last))


def _text(cell: Any) -> str:
    """What a workbook's cell shows."""
    value, form = "" if cell.value is None else cell.value, cell.number_format.lower()
    if isinstance(value, date | time | timedelta):
        doubt = _(
            "The spreadsheet has made this a date or a time, which is read as {text}. "
            "If you typed something else, format the cell as text, and type it again."
        )
        text = _date_text(value, form)
        return _doubtful(text, doubt.format(text=short(text)))
    if type(value) in (int, float):
        number, unit = (value * 100, "%") if "%" in form else (value, "")
        value = f"{number:.15g}{unit}".zfill(len(form) if not form.strip("0") else 0)
    # An array formula keeps its text apart, and Excel escapes the end of a line.
    text = _trimmed(tidy(str(getattr(value, "text", value))).replace("_x000D_", " "))
    struck = text and cell.font and cell.font.strike
    return _doubtful(text, _("This is struck out, but it counts.")) if struck else text


def _date_text(value: date | time | timedelta, form: str) -> str:
    """A date in the order of its cell's format, or a time in hours and minutes."""
    if not isinstance(value, date):
        return str(value).removesuffix(":00").removeprefix("0")
    parts = {part: value.strftime(code) for part, code in _DATE_PARTS.items()}
    parts |= {"m": str(value.month), "d": str(value.day)}
    day = re.sub(r'\[.*?]|[\\"]|;.*| *h.*', "", form)
    return re.sub("y+|m+|d+", lambda part: parts.get(part[0], ""), day)


class Column(NamedTuple):
    """How a column of a sheet looks."""

    width: int
    #: What a spreadsheet shows beside a cell of it that is selected.
    hint: str = ""
    choices: Sequence[str] = ()


class Heading(tuple[str, ...]):
    """A row of headings, which is written in bold on a colour."""


class Sheet(NamedTuple):
    """A sheet to write. If it has one row of headings, that stays in sight."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[object]]


def workbook_bytes(sheets: Mapping[str, Sheet]) -> bytes:
    """A workbook in which no text is taken for a formula, be it written here or typed in later."""
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.worksheets[0])
    for page in [book.create_sheet(title) for title in sheets]:
        _fill(page, sheets[page.title])
    book.save(file := io.BytesIO())
    return file.getvalue()


def _fill(page: "Worksheet", sheet: Sheet) -> None:
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.worksheet.datavalidation import DataValidation

    wrapped = Alignment(horizontal="left", vertical="top", wrap_text=True)
    bold, purple = Font("Calibri", 11, bold=True, color="FFFFFF"), PatternFill("solid", "5B3FB5")
    if sum(isinstance(row, Heading) for row in sheet.rows) == 1:
        page.freeze_panes = "A2"
    for index, (width, hint, choices) in enumerate(sheet.columns):
        letter = column_letter(index)
        dimensions: Any = page.column_dimensions[letter]
        dimensions.width, dimensions.number_format, dimensions.alignment = width, "@", wrapped
        if hint:
            listed = _listed(page.parent, choices) if choices else None
            check = DataValidation("list" if choices else None, listed, prompt=hint)
            check.showInputMessage = check.allowBlank = True
            check.add(f"{letter}2:{letter}{MOST_SHEET_ROWS}")
            page.add_data_validation(check)
    for number, row in enumerate(sheet.rows, 1):
        # A spreadsheet fits a row to its words as they are typed, but not when it opens a file.
        pairs = zip(row, sheet.columns, strict=False)
        lines = max((len(wrap(str(value), column.width - 3)) for value, column in pairs), default=1)
        if lines > 1:
            page.row_dimensions[number].height = 15 * lines
        for index, value in enumerate(row, 1):
            cell = page.cell(number, index, value if isinstance(value, int) else str(value) or None)
            cell.alignment = wrapped
            if not isinstance(value, int):
                cell.data_type, cell.number_format = "s", "@"
            if isinstance(row, Heading):
                cell.font, cell.fill = bold, purple


def _listed(book: Any, choices: Sequence[str]) -> str:
    """The formula of a list to choose from. Anything else can still be typed."""
    if len(",".join(choices)) <= _LONGEST_LIST:
        return f'"{",".join(choices)}"'
    page = book[LISTS] if LISTS in book else book.create_sheet(LISTS)
    page.sheet_state, first = "hidden", page.max_row + 1
    for number, choice in enumerate(choices, first):
        page.cell(number, 1, choice).data_type = "s"
    return f"{LISTS}!$A${first}:$A${page.max_row}"
