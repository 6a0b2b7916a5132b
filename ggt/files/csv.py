"""CSV as spreadsheets save it: any separator, and anything above the header."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ggt.errors import InputError
from ggt.words.catalogue import _
from ggt.words.names import INVISIBLE

SEPARATORS = ",;\t|"
#: The header is among this many lines that are not blank, and has at most this many columns.
HEADER_WITHIN, MOST_COLUMNS = 50, 100

_FORMULA_STARTS = ("=", "+", "-", "@", "'")
_FILLED_LINE = re.compile(r'^[^\n]*?[^\s,;|"][^\n]*', re.MULTILINE)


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
    for _n, line in zip(range(HEADER_WITHIN), _FILLED_LINE.finditer(text), strict=False):
        for candidate in SEPARATORS:
            cells = line[0].split(candidate, MOST_COLUMNS)[:MOST_COLUMNS]
            if (score := sum(map(is_heading, cells))) > best:
                best, start, separator = score, line.start(), candidate
    if best:
        yield from _rows(text[start:], name, separator, text.count("\n", 0, start))


def _rows(text: str, name: str, separator: str, number: int) -> Iterator[Row]:
    # Strictly, or a quote that is never closed would swallow the rows below it. Spaces after a
    # closing quote do no harm.
    text = re.sub(rf'" ++(?=[{separator}]|$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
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


def spaced(cell: str) -> str:
    """A cell without stray spaces. One that shows nothing is empty."""
    cell = " ".join(cell.replace("\u200b", "").split())
    return cell if INVISIBLE.sub("", cell).strip() else ""


def _plain(cell: str) -> str:
    """A cell without stray spaces, or the marks that keep a spreadsheet from computing it."""
    cell = spaced(cell)
    if quoted := re.fullmatch(r'="(.*)"', cell):
        return quoted[1]
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_STARTS) else cell


def sheet_text(rows: Iterable[Iterable[object]], separator: str) -> str:
    """CSV that Excel opens with its accents, and in which no cell is taken for a formula."""
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(
        [f"'{it}" if isinstance(it, str) and it.startswith(_FORMULA_STARTS) else it for it in row]
        for row in rows
    )
    return "\ufeff" + file.getvalue()
