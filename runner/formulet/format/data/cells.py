"""Giving each column of a table its type. What could be read two ways is an error."""

import json
import math
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from formulet.encoding import MAX_SAFE_INTEGER
from formulet.format.declaration import DataFile
from formulet.problems import LoadError, Problem

Column = list[str | None]

BOOLEANS = {"true": True, "false": False}
GROUP_MARKS = " \u00a0\u202f'’"


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands}{GROUP_MARKS}]\d{{3}})+)"
    digits = rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)"
    return re.compile(rf"[-+−]?{digits}(?:[eE][-+]?\d+)?", re.ASCII)


NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
TO_PLAIN = {
    ".": str.maketrans("−", "-", f",{GROUP_MARKS}"),
    ",": str.maketrans("−,", "-.", f".{GROUP_MARKS}"),
}
# A number with something on it, such as "12%", "$5", "(3.5)" or "7 kg".
DRESSED_NUMBER = re.compile(r"[-+−(<>'=\"]*[$€£¥]?\s?-?\d[\d.,\s]*(?:[-%$€£)\"]|\s[A-Za-z]{1,3})?")
DOTTED_DATE = re.compile(r"\d+\.\d\d?\.")


def looks_numeric(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in NUMBER.values())


def with_key(spec: DataFile) -> str:
    """Where a key goes. `formulet new` reads files before there is a declaration to put it in."""
    file = json.dumps(spec.file, ensure_ascii=False)
    return f"In an example.toml, the key goes under [data]: {{ file = {file}, … }}."


def holds_numbers(cells: list[str]) -> bool:
    numbers = sum(1 for cell in cells if looks_numeric(cell) or _is_dressed_number(cell))
    return bool(cells) and numbers * 2 >= len(cells)


def _is_dressed_number(cell: str) -> bool:
    return bool(DRESSED_NUMBER.fullmatch(cell)) and not DOTTED_DATE.match(cell)


def typed_words(cells: Column) -> list[Any]:
    if all(cell is None or cell.lower() in BOOLEANS for cell in cells):
        return [None if cell is None else BOOLEANS[cell.lower()] for cell in cells]
    return cells


def decimal_mark(
    cells: Iterable[tuple[int, str]], semicolons: bool, spec: DataFile, path: Path
) -> str:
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
            f"{doubtful[1]} may be a decimal or a number in the thousands. State "
            f'decimal = "," or decimal = ".". {with_key(spec)}'
        )
        raise LoadError(Problem(path, message, line=doubtful[0]))
    return "."


def plain_number(cell: str, decimal: str) -> str:
    """A cell that matches NUMBER[decimal], as Python would write it."""
    return cell.translate(TO_PLAIN[decimal])


def typed_numbers(
    cells: Column, lines: list[int], name: str, decimal: str, spec: DataFile, path: Path
) -> list[float | None]:
    numbers = []
    for line, cell in zip(lines, cells, strict=True):
        try:
            numbers.append(None if cell is None else _number(cell, decimal))
        except ValueError as fault:
            text = json.dumps([*spec.text, name], ensure_ascii=False)
            message = (
                f"{cell!r} {fault}. Correct it, or state text = {text} to keep the column as text."
            )
            if not any(map(str.isdigit, cell or "")):
                message += " If it means that a value is missing, list it in `missing`."
            raise LoadError(Problem(path, f"{message} {with_key(spec)}", name, line)) from None
    return numbers


def _number(cell: str, decimal: str) -> float:
    if not NUMBER[decimal].fullmatch(cell):
        raise ValueError(
            f"is not a number with {decimal!r} as its decimal mark, as the rest of the column is"
        )
    plain = plain_number(cell, decimal)
    number = float(plain)
    whole = plain.lstrip("+-").isdigit()
    if whole and len(plain) > 1 and plain[0] == "0":
        raise ValueError("would lose its leading zero as a number")
    if not math.isfinite(number) or (whole and abs(number) > MAX_SAFE_INTEGER):
        raise ValueError("is too large for a JavaScript number")
    return int(number) if whole else number
