"""Giving each column of a table its type. What could be read two ways is an error."""

import math
import re
from pathlib import Path
from typing import Any

from formulet.encoding import MAX_SAFE_INTEGER
from formulet.format.declaration import DataFile
from formulet.problems import LoadError, Problem

MISSING = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"}
# These are words in a column of text, and gaps only among numbers.
MISSING_NUMBER = MISSING | {"na", "None", "-", "–", "—", ".", "?"}
BOOLEANS = {"true": True, "false": False}


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands} \u00a0\u202f'’]\d{{3}})+)"
    digits = rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)"
    return re.compile(rf"[-+−]?{digits}(?:[eE][-+]?\d+)?", re.ASCII)


NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
# A number with something on it, such as "12%", "$5", "(3.5)" or "7 kg".
DRESSED_NUMBER = re.compile(r"[-+−(<>'=\"]*[$€£¥]?\s?-?\d[\d.,\s]*(?:[-%$€£)\"]|\s[A-Za-z]{1,3})?")
DOTTED_DATE = re.compile(r"\d+\.\d\d?\.")


def looks_numeric(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in NUMBER.values())


def typed_columns(
    columns: dict[str, list[str]], lines: list[int], spec: DataFile, semicolons: bool, path: Path
) -> list[list[Any]]:
    numeric = {
        name: [(line, c) for line, c in zip(lines, cells, strict=True) if c not in MISSING_NUMBER]
        for name, cells in columns.items()
        if name not in spec.text and _holds_numbers(cells)
    }
    cells = [cell for column in numeric.values() for cell in column]
    decimal = spec.decimal or _decimal_mark(cells, semicolons, path)
    typed: list[list[Any]] = []
    for name, column in columns.items():
        if name in numeric:
            numbers = {line: _number(c, decimal, name, line, path) for line, c in numeric[name]}
            typed.append([numbers.get(line) for line in lines])
        else:
            typed.append([cell or None for cell in column] if name in spec.text else _words(column))
    return typed


def _holds_numbers(cells: list[str]) -> bool:
    present = [cell for cell in cells if cell not in MISSING_NUMBER]
    numbers = sum(1 for c in present if looks_numeric(c) or _is_dressed_number(c))
    return bool(present) and numbers * 2 >= len(present)


def _is_dressed_number(cell: str) -> bool:
    return bool(DRESSED_NUMBER.fullmatch(cell)) and not DOTTED_DATE.match(cell)


def _words(cells: list[str]) -> list[Any]:
    if all(cell in MISSING or cell.lower() in BOOLEANS for cell in cells):
        return [BOOLEANS.get(cell.lower()) for cell in cells]
    return [None if cell in MISSING else cell for cell in cells]


def _decimal_mark(cells: list[tuple[int, str]], semicolons: bool, path: Path) -> str:
    """The mark shown by the first number that can be read only one way."""
    doubtful = None
    for line, cell in cells:
        marks = [mark for mark, pattern in NUMBER.items() if pattern.fullmatch(cell)]
        if len(marks) == 1:
            return marks[0]
        # Semicolons come from places where 1.234 may be over a thousand.
        if marks and ("," in cell or (semicolons and "." in cell)):
            doubtful = doubtful or (line, cell)
    if doubtful:
        message = (
            f"{doubtful[1]} may be a decimal or a number in the thousands. Name the decimal mark "
            f'under [data]: {{ file = "{path.name}", decimal = "," }}, or decimal = ".".'
        )
        raise LoadError(Problem(path, message, line=doubtful[0]))
    return "."


def _number(cell: str, decimal: str, column: str, line: int, path: Path) -> float:
    fault = f"is not a number with {decimal!r} as its decimal mark, as the rest of the column is"
    if NUMBER[decimal].fullmatch(cell):
        plain = re.sub(rf"[^-+\deE{decimal}]", "", cell.replace("−", "-")).replace(",", ".")
        number = float(plain)
        whole = plain.lstrip("+-").isdigit()
        if whole and len(plain) > 1 and plain[0] == "0":
            fault = "would lose its leading zero as a number"
        elif not math.isfinite(number) or (whole and abs(number) > MAX_SAFE_INTEGER):
            fault = "is too large for a JavaScript number"
        else:
            return int(number) if whole else number
    message = (
        f"{cell!r} {fault}. Correct it, or keep the column as text under [data]: "
        f'{{ file = "{path.name}", text = ["{column}"] }}.'
    )
    raise LoadError(Problem(path, message, column, line))
