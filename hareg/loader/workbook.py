"""Excel workbooks, as grids of text."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font

from hareg.errors import HaregError, InputError, check_limit
from hareg.loader.source import check_unpacked
from hareg.loader.table import Grid, tidy

_CELL_CHARACTERS = 32_767
_ROWS = 1_048_576
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}[1-9]\d*:[A-Z]{1,3}[1-9]\d*)"')


def read_workbook(path: Path) -> tuple[dict[str, Grid], list[str]]:
    """Each visible worksheet by its title, and the titles of the hidden ones. A formula gives its
    saved result or, lacking one, its text."""
    try:
        with zipfile.ZipFile(path) as archive:
            check_unpacked(path.name, sum(member.file_size for member in archive.infolist()))
        sheets, hidden = _cells(path, results=False)
        if any(cell[:1] == "=" for rows in sheets.values() for row in rows for cell in row):
            for title, rows in _cells(path, results=True)[0].items():
                for written, results in zip(sheets[title], rows, strict=True):
                    written[: len(results)] = map(_shown, written, results)
    except HaregError:
        raise
    # openpyxl lets through whatever its zip, XML and type checks raise for a damaged file.
    except Exception as error:
        cause = getattr(error, "strerror", None) or "it is damaged, or not an xlsx workbook"
        raise InputError(f"Cannot read {path.name}: {cause}.") from error
    return {title: tidy(rows) for title, rows in sheets.items()}, hidden


def _shown(written: str, result: str) -> str:
    """Text that was typed with a leading `=` or `-` becomes a formula whose result is #NAME?."""
    return written if result in ("", "#NAME?") else result


def _cells(path: Path, results: bool) -> tuple[dict[str, list[list[str]]], list[str]]:
    sheets: dict[str, list[list[str]]] = {}
    size = 0
    with warnings.catch_warnings(action="ignore"), path.open("rb") as file:
        book = openpyxl.load_workbook(file, read_only=True, data_only=results, keep_links=False)
        with closing(book):
            hidden = [sheet.title for sheet in book.worksheets if sheet.sheet_state != "visible"]
            for sheet in (sheet for sheet in book.worksheets if sheet.title not in hidden):
                sheet.reset_dimensions()  # Many programs state the sheet's size wrongly.
                rows = sheets[sheet.title] = []
                for values in sheet.iter_rows(values_only=True):
                    rows.append([_text(value) for value in values])
                    # Gaps and shared strings let a small file stand for a huge grid.
                    size += 32 * len(values) + sum(map(len, rows[-1]))
                    check_unpacked(path.name, size)
                    check_limit(f"Rows of {path.name}", len(rows), _ROWS, "Split the file.")
                for column, first, last in _merged_downwards(sheet):
                    text = "".join(rows[first][column : column + 1]) if first < len(rows) else ""
                    for row in rows[first + 1 : last + 1] if text else ():
                        size += 32 * (column + 1) + len(text)
                        check_unpacked(path.name, size)
                        # A cell that is merged over blank rows makes no further entries.
                        if any(row):
                            row += [""] * (column + 1 - len(row))
                            row[column] = text
    return sheets, hidden


def _merged_downwards(sheet: Any) -> list[tuple[int, int, int]]:
    """The column and the first and last row of each merged range, from 0. openpyxl tells of them
    only when it holds the whole workbook in memory."""
    with sheet._get_source() as source:
        ranges = _MERGED.findall(source.read())
    bounds = (openpyxl.utils.range_boundaries(found.decode()) for found in ranges)
    return [(column - 1, first - 1, last - 1) for column, first, _, last in bounds]


def _text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    # An array formula is an object with a `text`.
    return str(getattr(value, "text", value)).replace("_x000D_", "").replace("\r\n", "\n")


def write_workbook(path: Path, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    grid = list(rows)
    longest = max((len(text) for row in grid for text in row), default=0)
    check_limit("Characters in an xlsx cell", longest, _CELL_CHARACTERS, "Export to CSV.")
    check_limit("Rows in an xlsx file", len(grid) + 1, _ROWS, "Export to CSV.")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("wordnet")
    sheet.freeze_panes = "A2"
    for at, name in enumerate(header, 1):
        column = sheet.column_dimensions[openpyxl.utils.get_column_letter(at)]
        column.width = {"gloss": 60, "example": 60, "pos": 6}.get(name, 20)

    def cell(text: str, bold: bool = False) -> Any:
        if not bold and not text.startswith(("=", "+", "-", "@", "#")):
            return text or None
        marked = WriteOnlyCell(sheet, text)
        marked.data_type, marked.quotePrefix, marked.font = "s", True, Font(bold=bold)
        return marked

    sheet.append([cell(name, bold=True) for name in header])
    for row in grid:
        sheet.append([cell(text) for text in row])
    book.save(path)
