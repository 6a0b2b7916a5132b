"""CSV files and workbooks as rows of text, read as spreadsheets save them, and written.

openpyxl is slow to import, so that is put off until a workbook is met.
"""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from operator import itemgetter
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
MOST_UNPACKED = 4 * MEGABYTE
MOST_SHEETS, MOST_SHEET_ROWS = 20, 10_000
#: The rows that a spreadsheet has. LibreOffice may save its last ones, with nothing in them.
_ALL_ROWS = 2**20

_FORMULA_STARTS = ("=", "+", "-", "@", "'")
_FILLED_LINE = re.compile(r'^[^\n]*?[^\s,;"][^\n]*', re.MULTILINE)


class Row(NamedTuple):
    """A row that is not blank, numbered as a spreadsheet shows it."""

    number: int
    cells: list[str]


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
        unpacked = _unpacked(bytes(data))
        with warnings.catch_warnings(action="ignore"):  # of what openpyxl could not save again
            typed = _cells(unpacked, computed=False)
            formulas = any(cell.data_type == "f" for cell in typed.values())
            shown = _cells(unpacked, computed=True) if formulas else typed
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except Exception:  # zipfile, the XML parser and openpyxl each have many ways to fail
        message = _("{file}: is damaged, or is not a workbook. Save it again as .xlsx.")
        raise InputError(message.format(file=name)) from None
    sheets: dict[str, dict[int, list[str]]] = {}
    for (sheet, number, index), cell in typed.items():
        result = shown.get((sheet, number, index), cell)
        if text := _text((cell if result.data_type == "e" else result).value):
            cells = sheets.setdefault(sheet, {}).setdefault(number, [])
            cells += [""] * (index - len(cells)) + [text]
    return {sheet: [Row(*row) for row in rows.items()] for sheet, rows in sheets.items()}


def _unpacked(data: bytes) -> io.BytesIO:
    """The archive without compression, so that no part can turn out larger than it claims."""
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise InputError(_("has a password. Save a copy without one."))
    if data.startswith(OLD_OFFICE) or b"application/vnd.oasis.opendocument" in data[:200]:
        raise InputError(
            _("is in a format such as .ods or .xls. Choose Save As, and then Excel (.xlsx).")
        )
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(result, "w") as plain:
        parts = {part.filename: part for part in packed.infolist()}
        if sum(part.file_size for part in parts.values()) > MOST_UNPACKED:
            message = _("unpacks to more than the limit of {limit} MB.")
            raise InputError(message.format(limit=MOST_UNPACKED // MEGABYTE))
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(name)
            with packed.open(part) as file:
                plain.writestr(name, file.read(part.file_size))
    return result


def _cells(file: io.BytesIO, computed: bool) -> dict[tuple[str, int, int], Any]:
    """The cells that hold something, by sheet, row and index of the column."""
    from openpyxl import load_workbook

    book = load_workbook(file, read_only=True, data_only=computed, keep_links=False)
    if len(book.worksheets) > MOST_SHEETS:
        raise InputError(_("has more than {most} sheets.").format(most=MOST_SHEETS))
    cells, visited = {}, 0
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # the size that it claims is often wrong
        rows = enumerate(sheet.iter_rows(), 1)
        for number, row in filter(itemgetter(1), islice(rows, _ALL_ROWS)):
            visited += len(row)
            for index, cell in enumerate(row):
                if cell.value is not None:
                    if number > MOST_SHEET_ROWS or index >= MOST_COLUMNS:
                        raise _too_far(sheet.title)
                    cells[sheet.title, number, index] = cell
            if visited > 2 * MOST_SHEET_ROWS * MOST_COLUMNS:
                raise _too_far(sheet.title)
        if next(rows, None):
            raise _too_far(sheet.title)
    return cells


def _too_far(sheet: str) -> InputError:
    message = _("the sheet {sheet} goes past row {rows} or column {column}. Delete what is there.")
    last = column_letter(MOST_COLUMNS - 1)
    return InputError(message.format(sheet=short(sheet), rows=MOST_SHEET_ROWS, column=last))


def _text(value: object) -> str:
    """The value of a workbook's cell, as a CSV file would have it."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    # An array formula keeps its text apart, and Excel escapes the end of a line.
    return _trimmed(tidy(str(getattr(value, "text", value))).replace("_x000D_", " "))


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
    for title, sheet in sheets.items():
        _fill(book.create_sheet(title), sheet)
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
            listed = f'"{",".join(choices)}"' if choices else None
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
