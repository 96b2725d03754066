"""Tables as people save them: CSV, TSV and xlsx, with titles, blank rows and loose headers."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from hareg.errors import InputError, check_limit
from hareg.files import replacing
from hareg.languages import clean
from hareg.loader.source import read_text
from hareg.model import Finding

Grid = list[tuple[int, list[str]]]  # Each row's number, as a spreadsheet shows it, and its cells.

_DELIMITERS = "\t,;|"
_TITLE_ROWS = 50
_MOST_COLUMNS = 16_384
_MOST_CELLS = 50_000_000
_HEAD_CHARACTERS = 2**16
# A spreadsheet would run such a cell as a formula, unless an apostrophe stands before it.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_QUALIFIED = re.compile(r"\([^()]*[^\W\d]{2}[^()]*\)")
_FAILED_FORMULAS = frozenset(("#REF!", "#N/A", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#SPILL!"))


class _Cells(dict[str, str]):
    def __missing__(self, column: str) -> str:
        return ""


class Row(NamedTuple):
    place: str  # Such as "row 7".
    cells: dict[str, str]  # Trimmed text by known column. One that the row lacks reads as "".
    others: dict[str, str]  # The filled cells of unknown columns, by their headers.


@dataclass
class Table:
    rows: list[Row] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    def checked(self) -> list[Row]:
        """The rows, for a caller that has no report to put the table's errors in."""
        errors = [finding for finding in self.findings if finding.severity == "error"]
        if errors:
            raise InputError(f"{errors[0].place}: {errors[0].message}", errors)
        return self.rows


def header_key(text: str) -> str:
    """What `Part of Speech`, `part_of_speech` and `Part-of-speech:` have in common."""
    return re.sub(r"[\s_.:*#\-]+", "", re.sub(r"\([^()]*\)", "", clean(text))).casefold()


def read_table(
    path: Path,
    columns: Mapping[str, Sequence[str]],
    required: Sequence[str],
    *,
    repeatable: Collection[str] = (),
    headerless: bool = False,
) -> Table:
    """The rows of a file, under the names in `columns`, which maps each to its other spellings.

    A `repeatable` column may stand several times (`example 1`, `example 2`); its cells are joined
    with `|`. With `headerless`, a file without a header has the columns in the order given.
    """
    layout, table = _Layout(columns, required, repeatable), Table()
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError(f"Hareg does not read {path.suffix} files. Save it as xlsx or CSV UTF-8.")
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        from hareg.loader.workbook import read_workbook

        grids, hidden = read_workbook(path)
        for title in hidden:
            message = f"The worksheet {title!r} is hidden. Unhide it to have it read."
            table.findings.append(Finding("left-out", "worksheet", message, title))
    else:
        grids = {"": _split(read_text(path), layout, path.name)}
    headers = {title: layout.header_at(grid) for title, grid in grids.items()}
    found = sum(at is not None for at in headers.values())
    if not found and not headerless:
        raise InputError(layout.complaint(path.name, next(iter(grids.values()), [])))
    for title, grid in grids.items():
        prefix = f"{title}, " if (found or len(grids)) > 1 else ""
        if (at := headers[title]) is not None:
            layout.fill(table, grid[at][1], grid[at + 1 :], prefix)
        elif not found:
            width = max((len(cells) for _, cells in grid), default=0)
            spare = [f"column {number + 1}" for number in range(len(columns), width)]
            layout.fill(table, [*columns, *spare], grid, prefix)
        elif grid:
            message = f"The worksheet {title!r} has no header with {', '.join(required)}."
            table.findings.append(Finding("left-out", "worksheet", message, title))
    return table


class _Layout:
    """Recognises a header, and sorts the cells below it into columns."""

    def __init__(
        self,
        columns: Mapping[str, Sequence[str]],
        required: Sequence[str],
        repeatable: Collection[str],
    ) -> None:
        self.required, self.repeatable = required, repeatable
        self.names = {header_key(other): name for name in columns for other in columns[name]}
        self.names |= {header_key(name): name for name in columns}

    def column(self, header: str) -> str | None:
        key = header_key(header[:200])
        name = self._kind(header) or self.names.get(key) or self.names.get(key.removesuffix("s"))
        unnumbered = self.names.get(key.rstrip("0123456789"))
        return name or (unnumbered if unnumbered in self.repeatable else None)

    def _kind(self, header: str) -> str | None:
        """`holonym (member)` is the column `member holonym`."""
        qualifier = _QUALIFIED.search(header[:200])
        if qualifier is None:
            return None
        return self.names.get(header_key(qualifier[0][1:-1] + header[:200]).removesuffix("s"))

    def _is_qualified(self, header: str) -> bool:
        return bool(_QUALIFIED.search(header[:200])) and not self._kind(header)

    def missing(self, cells: Sequence[str]) -> list[str]:
        present = {self.column(cell) for cell in cells[:_MOST_COLUMNS]}
        return [name for name in self.required if name not in present]

    def header_at(self, grid: Grid) -> int | None:
        top = enumerate(grid[:_TITLE_ROWS])
        return next((at for at, (_, cells) in top if not self.missing(cells)), None)

    def complaint(self, name: str, grid: Grid) -> str:
        needed = f"It needs a header row with the columns {', '.join(self.required)}."
        if not grid:
            return f"{name} is empty. {needed}"
        number, cells = min(grid[:_TITLE_ROWS], key=lambda row: len(self.missing(row[1])))
        return (
            f"{name} has no column {' or '.join(self.missing(cells))}: "
            f"row {number} reads {', '.join(cells)[:200]!r}. {needed}"
        )

    def fill(self, table: Table, header: list[str], grid: Grid, prefix: str) -> None:
        check_limit("Columns", len(header), _MOST_COLUMNS, "Is the file a table?")
        # Beside `word`, `word (Latin)` is something else; alone, it is the word.
        bare = {header_key(cell) for cell in header if not self._is_qualified(cell)}
        names = [
            None if self._is_qualified(cell) and header_key(cell) in bare else self.column(cell)
            for cell in header
        ]
        for name in (name for name, count in Counter(names).items() if name and count > 1):
            twins = [cell for cell, twin in zip(header, names, strict=True) if twin == name]
            qualified = {cell for cell in twins if self._is_qualified(cell)}
            if name not in self.repeatable or len(set(map(header_key, qualified))) < len(qualified):
                message = f"The columns {' and '.join(twins)} both give the {name}. Rename one."
                table.findings.append(Finding("error", "doubled-column", message, "header"))
        for number, cells in grid:
            place = f"{prefix}row {number}"
            if cells == header or (cells[0].startswith("#") and not any(cells[1:])):
                continue
            if any(cells[len(header) :]):
                message = (
                    f"The row has {len(cells)} cells and the header {len(header)}. Put a cell "
                    "that holds the delimiter in double quotes, or give the last column a header."
                )
                table.findings.append(Finding("error", "too-many-cells", message, place))
                continue
            row = Row(place, _Cells.fromkeys(self.required, ""), {})
            for at, cell in enumerate(cells):
                if cell in _FAILED_FORMULAS and names[at]:
                    message = f"The {names[at]} reads {cell}, as a formula that has failed does."
                    table.findings.append(Finding("error", "failed-formula", message, place))
                if cell:
                    into = row.cells if names[at] else row.others
                    name = names[at] or header[at] or f"column {at + 1}"
                    into[name] = f"{into[name]}|{cell}" if into.get(name) else cell
            table.rows.append(row)


def tidy_cell(cell: str) -> str:
    """Text pasted from a web page brings no-break spaces."""
    return clean(cell).replace("\u00a0", " ")


def tidy(rows: Iterable[Sequence[str]]) -> Grid:
    """Number the rows, trim their cells, and drop the blank ones."""
    cleaned = ([tidy_cell(cell) if cell else "" for cell in cells] for cells in rows)
    return [(number, cells) for number, cells in enumerate(cleaned, 1) if any(cells)]


def _split(text: str, layout: _Layout, name: str) -> Grid:
    def fit(delimiter: str) -> tuple[bool, bool, int]:
        head = io.StringIO(text[:_HEAD_CHARACTERS])
        lines = csv.reader(head, delimiter=delimiter, skipinitialspace=True)
        top = tidy(islice(lines, 4 * _TITLE_ROWS))
        divided = 2 * sum(len(cells) >= len(layout.required) for _, cells in top) > len(top)
        missing = min((len(layout.missing(cells)) for _, cells in top), default=1)
        return not missing, divided, 0 if divided else -missing

    delimiter = max(_DELIMITERS, key=fit)
    check_limit(f"Cells of {name}", text.count(delimiter), _MOST_CELLS, "Split the file.")
    rows: list[list[str]] = []
    try:
        rows.extend(_rows(text, delimiter))
    except csv.Error as error:
        if delimiter != "\t":
            raise InputError(
                f"{name}, row {len(rows) + 1} cannot be read ({error}). Close each quoted cell, "
                'and write a quotation mark within one as "".'
            ) from None
        # Tab-separated files made outside a spreadsheet leave quotation marks as they are.
        rows = [line.split("\t") for line in text.split("\n")]
    return tidy(rows)


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    lines, quoted = io.StringIO(text), '"' in text
    for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
        if quoted and any(_holds_rows(cell, delimiter, len(cells)) for cell in cells):
            raise csv.Error("a quotation mark opens a cell that takes in the next rows")
        yield [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in cells]


def _holds_rows(cell: str, delimiter: str, width: int) -> bool:
    """Whether two stray quotation marks, such as ditto marks, have made one cell of whole rows."""
    if "\n" not in cell or cell.count(delimiter) < max(width - 1, 1):
        return False
    return delimiter == "\t" or {cell[0], cell[-1]} <= {delimiter, "\n"}


def write_table(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[str]], kind: str = ""
) -> None:
    """Write xlsx, tsv or csv, by `kind` or the path's extension, so that every cell stays text."""
    kind = kind or path.suffix.lower()[1:]
    with replacing(path) as draft:
        if kind == "xlsx":
            from hareg.loader.workbook import write_workbook

            write_workbook(draft, header, rows)
            return
        # Excel shows Ethiopic letters only if a byte-order mark tells it the encoding.
        with draft.open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.writer(file, delimiter="\t" if kind == "tsv" else ",")
            for cells in (header, *rows):
                writer.writerow([f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells])
