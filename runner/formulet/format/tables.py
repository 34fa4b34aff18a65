"""Finding the header and the rows of a CSV file, however a spreadsheet saved it."""

import csv
import io
import itertools
import re
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from formulet.format.cells import looks_numeric, typed_columns
from formulet.format.declaration import DataFile
from formulet.format.files import read_text
from formulet.problems import LoadError, Problem, suggest

# Commas lose a tie, because they also turn up inside the numbers of a file with semicolons.
DELIMITERS = "\t;,"
NO_DELIMITER = "\0"
YEAR = re.compile(r"(1[89]|2[01])\d\d")


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_table(path: Path, spec: DataFile) -> list[dict[str, Any]]:
    text = read_text(path)
    if text.startswith("sep="):
        # Excel's hint. The line stays, blank, so that line numbers are right.
        text = "\n" + text.partition("\n")[2]
    header, *rows = _header_and_rows(_split(text, path), path)
    kept = [
        index
        for index, name in enumerate(header.cells)
        if name or any(row.cells[index] for row in rows)
    ]
    if kept[0] == 0 and not header.cells[0]:
        header.cells[0] = "index"  # pandas and R leave their row labels without a name.
    names = [header.cells[index] for index in kept]
    for name, count in Counter(names).items():
        if count > 1 or not name:
            fault = f"{count} columns are called {name!r}" if name else "A column has no name"
            raise LoadError(Problem(path, f"{fault}. Give each its own.", line=header.line))
    for name in spec.text:
        if name not in names:
            raise LoadError(
                Problem(path, f"`text` names no column {name!r}. {suggest(name, names)}")
            )
    for row in rows:
        if row.cells == header.cells:
            raise LoadError(
                Problem(path, "The header is repeated. Remove this row.", line=row.line)
            )
    columns = {header.cells[index]: [row.cells[index] for row in rows] for index in kept}
    semicolons = ";" in text.split("\n")[header.line - 1]
    values = typed_columns(columns, [row.line for row in rows], spec, semicolons, path)
    return [dict(zip(names, row, strict=True)) for row in zip(*values, strict=True)]


def _split(text: str, path: Path) -> list[Row]:
    """The rows that are not blank, split at the delimiter that makes the longest table."""
    faults, candidates, undivided = [], [], []
    for delimiter in [d for d in DELIMITERS if d in text] + [NO_DELIMITER]:
        try:
            rows = _rows(text, delimiter)
        except csv.Error as error:
            faults.append(error)
            continue
        undivided = rows
        if _is_divided(rows, delimiter):
            candidates.append(rows)
    if candidates:
        return max(candidates, key=_even_rows)
    if faults:
        message = f"This is not valid CSV ({faults[-1]}). Look for a stray or unclosed quote."
        raise LoadError(Problem(path, message))
    return undivided


def _is_divided(rows: list[Row], delimiter: str) -> bool:
    # "1,5" under a header of one word is one column with decimal commas.
    one_word = delimiter == "," and rows and len(rows[0].cells) == 1
    if one_word and all(looks_numeric(",".join(row.cells)) for row in rows[1:]):
        return False
    divided = [row for row in rows if len(row.cells) > 1]
    at_an_end = len(divided) > 1 and (divided[0] is rows[0] or divided == rows[-len(divided) :])
    return len(divided) * 2 > len(rows) or at_an_end


def _even_rows(rows: list[Row]) -> int:
    """How many rows, counted from the end, have the same number of cells."""
    width, run = next(itertools.groupby(len(row.cells) for row in reversed(rows)))
    return len(list(run)) if width > 1 else 0


def _rows(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows = (Row(reader.line_num, [cell.strip() for cell in cells]) for cells in reader)
    return [row for row in rows if any(row.cells)]


def _header_and_rows(rows: list[Row], path: Path) -> list[Row]:
    if len(rows) < 2:
        raise LoadError(Problem(path, "The file needs a row of column names, then rows of data."))
    table = [row for row in reversed(rows) if _filled(row) > 1] or rows
    width = Counter(len(row.cells) for row in table).most_common(1)[0][0]
    used = Counter(map(_filled, table)).most_common(1)[0][0]
    reach = max(map(_filled_width, table))
    # A title fills one cell, or a few if it has commas in it. It does not reach the last column.
    titles = itertools.takewhile(
        lambda r: _filled(r) * 2 <= used and _filled_width(r) < reach, rows
    )
    header, *body = rows[len(list(titles)) :]
    if not body or any(looks_numeric(c) and not YEAR.fullmatch(c) for c in header.cells):
        message = "This row should hold the column names, but has numbers. Name the columns."
        raise LoadError(Problem(path, message, line=header.line))
    width = max(_filled_width(header), min(width, len(header.cells)))
    for row in body:
        if len(row.cells) < _filled_width(header) or _filled_width(row) > width:
            message = (
                f"This row has {len(row.cells)} cells, but the header on line {header.line} has "
                f"{width}. Remove titles and notes, and quote any cell that holds a comma."
            )
            raise LoadError(Problem(path, message, line=row.line))
    return [Row(row.line, (row.cells + [""] * width)[:width]) for row in (header, *body)]


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _filled_width(row: Row) -> int:
    return max(index for index, cell in enumerate(row.cells, 1) if cell)
