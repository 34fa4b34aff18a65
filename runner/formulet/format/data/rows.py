"""Splitting the text of a CSV file into rows of cells."""

import csv
import itertools
import re
from pathlib import Path
from typing import NamedTuple

from formulet.format.data.cells import looks_numeric, with_key
from formulet.format.declaration import DataFile
from formulet.problems import LoadError, Problem

# Commas lose a tie, because they also turn up inside the numbers of a file with semicolons.
DELIMITERS = "\t;,"
NO_DELIMITER = "\0"
EXCEL_HINT = re.compile(r'sep=([^"\n])?')


class Row(NamedTuple):
    line: int
    cells: list[str]
    source: str


class Sheet(NamedTuple):
    """The rows that are not blank, without the lines that the declaration skips."""

    rows: list[Row]
    last_line: int

    def footer_from(self, row: Row) -> str:
        """The key that leaves out this row and all below it."""
        return f"skip_footer = {self.last_line - row.line + 1}"


def split(text: str, spec: DataFile, path: Path) -> Sheet:
    lines = [f"{line}\n" for line in text.split("\n")]
    delimiter = spec.delimiter
    if hint := EXCEL_HINT.match(text):
        delimiter = delimiter or hint[1]
        lines[0] = "\n"
    while lines and _is_blank(lines[-1], delimiter or DELIMITERS):
        lines.pop()
    last_line = len(lines)
    del lines[max(0, last_line - (spec.skip_footer or 0)) :]
    # Skipped lines stay, blank, so that line numbers are right.
    for index in range(min(spec.skip_rows or 0, len(lines))):
        lines[index] = "\n"
    if delimiter:
        return Sheet(_rows(lines, delimiter, path), last_line)
    delimiter, rows = _guess_delimiter(lines, path)
    if delimiter == NO_DELIMITER and len(rows) > 1 and all("|" in row.source for row in rows):
        message = (
            'Every row has a "|". If it divides columns, save the file with commas, or state '
            f'delimiter = "|". If there is one column, state delimiter = ",". {with_key(spec)}'
        )
        raise LoadError(Problem(path, message, line=rows[0].line))
    return Sheet(rows, last_line)


def _is_blank(line: str, delimiters: str) -> bool:
    return all(cell.strip() in ("", '""') for cell in re.split(f"[{re.escape(delimiters)}]", line))


def _guess_delimiter(lines: list[str], path: Path) -> tuple[str, list[Row]]:
    """The delimiter that makes the longest table, and that table."""
    text = "".join(lines)
    faults, candidates, undivided = [], [], []
    for delimiter in [d for d in DELIMITERS if d in text] + [NO_DELIMITER]:
        try:
            rows = _rows(lines, delimiter, path)
        except LoadError as error:
            faults.append(error)
            continue
        undivided = rows
        if _is_divided(rows, delimiter):
            candidates.append((delimiter, rows))
    if candidates:
        return max(candidates, key=lambda candidate: _even_rows(candidate[1]))
    if faults:
        # A wrong delimiter fails at the first quote, and the right one at the real fault.
        raise max(faults, key=lambda fault: fault.problems[0].line or 0)
    return NO_DELIMITER, undivided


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


def _rows(lines: list[str], delimiter: str, path: Path) -> list[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, start = [], 0
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            if any(cells):
                rows.append(Row(start + 1, cells, "".join(lines[start : reader.line_num])))
            start = reader.line_num
    except csv.Error as error:
        message = f"This is not valid CSV ({error}). Look for a stray or unclosed quote."
        raise LoadError(Problem(path, message, line=start + 1)) from None
    return rows
