"""Finding the header and the rows of a CSV file, however a spreadsheet saved it."""

import itertools
import re
from collections import Counter
from pathlib import Path
from typing import Any

from formulet.format.data.cells import (
    decimal_mark,
    holds_numbers,
    looks_numeric,
    typed_numbers,
    typed_words,
    with_key,
)
from formulet.format.data.missing import MISSING_NUMBER, without_missing
from formulet.format.data.rows import Row, Sheet, split
from formulet.format.data.totals import refuse_totals
from formulet.format.declaration import DataFile
from formulet.format.files import read_text
from formulet.problems import LoadError, Problem, suggest

YEAR = re.compile(r"(1[89]|2[01])\d\d")


def read_table(path: Path, spec: DataFile) -> list[dict[str, Any]]:
    sheet = split(read_text(path), spec, path)
    header, *rows = _header_and_rows(sheet, spec, path)
    names = _column_names(header, rows, spec, path)
    numeric = _numeric_columns(names, rows, spec)
    cells = ((row.line, row.cells[index]) for index in sorted(numeric) for row in rows)
    decimal = spec.decimal or decimal_mark(cells, ";" in header.source, spec, path)
    columns = without_missing(rows, names, numeric, spec, path)
    refuse_totals(sheet._replace(rows=rows), columns, numeric, decimal, spec, path)
    lines = [row.line for row in rows]
    values: list[list[Any]] = []
    for index, column in columns.items():
        if index in numeric:
            values.append(typed_numbers(column, lines, names[index], decimal, spec, path))
        else:
            values.append(column if names[index] in spec.text else typed_words(column))
    return [dict(zip(names.values(), row, strict=True)) for row in zip(*values, strict=True)]


def _numeric_columns(names: dict[int, str], rows: list[Row], spec: DataFile) -> set[int]:
    missing = MISSING_NUMBER if spec.missing is None else {"", *spec.missing}
    return {
        index
        for index, name in names.items()
        if name not in spec.text
        and holds_numbers([row.cells[index] for row in rows if row.cells[index] not in missing])
    }


def _column_names(header: Row, rows: list[Row], spec: DataFile, path: Path) -> dict[int, str]:
    """The name of each column that is not empty, by its place in a row."""
    names = {
        index: name
        for index, name in enumerate(header.cells)
        if name or any(row.cells[index] for row in rows)
    }
    if names.get(0) == "":
        names[0] = "index"  # pandas and R leave their row labels without a name.
    for name, count in Counter(names.values()).items():
        if count > 1 or not name:
            fault = f"{count} columns are called {name!r}" if name else "A column has no name"
            raise LoadError(Problem(path, f"{fault}. Give each its own.", line=header.line))
    for name in spec.text:
        if name not in names.values():
            message = f"`text` names no column {name!r}. {suggest(name, names.values())}"
            raise LoadError(Problem(path, message))
    for row in rows:
        if row.cells == header.cells:
            raise LoadError(
                Problem(path, "The header is repeated. Remove this row.", line=row.line)
            )
    return names


def _header_and_rows(sheet: Sheet, spec: DataFile, path: Path) -> list[Row]:
    rows = sheet.rows
    if len(rows) < 2:
        message = "The file needs a row of column names, then rows of data."
        if spec.skip_rows or spec.skip_footer:
            message += " Lower `skip_rows` or `skip_footer`."
        raise LoadError(Problem(path, message))
    table = [row for row in reversed(rows) if _filled(row) > 1] or rows
    header, *body = rows if spec.skip_rows is not None else _below_titles(rows, table, spec, path)
    width = Counter(len(row.cells) for row in table).most_common(1)[0][0]
    named = _filled_width(header)
    width = max(named, min(width, len(header.cells)))
    for row in body:
        if len(row.cells) < named or _filled_width(row) > width:
            raise LoadError(Problem(path, _ragged(row, header, width, sheet, spec), line=row.line))
    return [
        Row(row.line, (row.cells + [""] * width)[:width], row.source) for row in (header, *body)
    ]


def _below_titles(rows: list[Row], table: list[Row], spec: DataFile, path: Path) -> list[Row]:
    used = Counter(map(_filled, table)).most_common(1)[0][0]
    reach = max(map(_filled_width, table))
    # A title fills one cell, or a few if it has commas in it. It does not reach the last column.
    titles = itertools.takewhile(
        lambda r: _filled(r) * 2 <= used and _filled_width(r) < reach, rows
    )
    header, *body = rows[len(list(titles)) :]
    if not body or any(looks_numeric(c) and not YEAR.fullmatch(c) for c in header.cells):
        message = (
            "This row should hold the column names, but has numbers. Name the columns. If these "
            f"are the names, state skip_rows = {header.line - 1}; if the names are further down, "
            f"state the number of lines above them. {with_key(spec)}"
        )
        raise LoadError(Problem(path, message, line=header.line))
    return [header, *body]


def _ragged(row: Row, header: Row, width: int, sheet: Sheet, spec: DataFile) -> str:
    message = (
        f"This row has {len(row.cells)} cells, but the header on line {header.line} has "
        f"{width}. Remove titles and notes, and quote any cell that holds a comma."
    )
    rest = [other for other in sheet.rows if other.line >= row.line]
    if all(len(other.cells) < width for other in rest):
        return (
            f"{message} If the notes start here, state {sheet.footer_from(row)}. {with_key(spec)}"
        )
    if all(len(other.cells) == len(row.cells) for other in rest):
        return (
            f"{message} If this row is the header, state skip_rows = {row.line - 1}. "
            f"{with_key(spec)}"
        )
    return message


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _filled_width(row: Row) -> int:
    return max(index for index, cell in enumerate(row.cells, 1) if cell)
