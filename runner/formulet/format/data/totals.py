"""Refusing a row that may be a total or an average of the others. No row is dropped by a guess."""

import math
import re
from collections import Counter
from itertools import accumulate
from pathlib import Path

from formulet.format.data.cells import NUMBER, Column, plain_number, with_key
from formulet.format.data.rows import Sheet
from formulet.format.declaration import DataFile
from formulet.problems import LoadError, Problem

WORDS = (
    "(?:grand |sub-? ?|sous-)?total(?:s|e|es| général| general)?|sum|summe|summa|suma|somme|soma|"
    "gesamt|gesamtsumme|(?:gesamt)?ergebnis|insgesamt|zwischensumme|totaal|totalt|razem|"
    "итого|всего|合計|合计|总计|"
    "average|avg|mean|median|overall|mittelwert|durchschnitt|moyenne|promedio"
)
LABEL = re.compile(rf"\W*(?:{WORDS})\W*", re.IGNORECASE)
PART_OF_LABEL = re.compile(rf"\b(?:{WORDS})\b|^all\b", re.IGNORECASE)
# A spreadsheet adds before it rounds, so three cells of 33.3 can have a total of 100.
ROUNDING = 0.005


def refuse_totals(
    sheet: Sheet,
    columns: dict[int, Column],
    numeric: set[int],
    decimal: str,
    spec: DataFile,
    path: Path,
) -> None:
    if spec.skip_footer is not None or not numeric:
        return
    numbers = [[_number(cell, decimal) for cell in columns[index]] for index in numeric]
    if doubtful := _labelled_totals(columns, numbers) + _last_total(columns, numbers):
        row = sheet.rows[min(doubtful)]
        message = (
            "This row may be data, or a total or an average of other rows. If it is not data, "
            f"remove it and any like it, or state {sheet.footer_from(row)} to leave out this row "
            f"and all below it. If every row is data, state skip_footer = 0. {with_key(spec)}"
        )
        raise LoadError(Problem(path, message, line=row.line))


def _labelled_totals(columns: dict[int, Column], numbers: list[list[float]]) -> list[int]:
    running = [[0.0, *accumulate(column)] for column in numbers]
    found = []
    for column in columns.values():
        labels = {c: count for c, count in Counter(column).items() if c and PART_OF_LABEL.search(c)}
        for position, cell in enumerate(column):
            if cell not in labels:
                continue
            # A label that recurs may be a category, such as a rating of "average".
            one_off = labels[cell] == 1 and LABEL.fullmatch(cell)
            row = [values[position] for values in numbers]
            above = [sums[position] for sums in running]
            below = [sums[-1] - sums[position + 1] for sums in running]
            if one_off or _holds_sums(row, above) or _holds_sums(row, below):
                found.append(position)
    return found


def _last_total(columns: dict[int, Column], numbers: list[list[float]]) -> list[int]:
    first_column = columns[min(columns)]
    unlabelled = first_column[-1] is None
    sums = [sum(c[:-1]) if unlabelled or _is_beyond_chance(c) else math.nan for c in numbers]
    return [len(first_column) - 1] if _holds_sums([c[-1] for c in numbers], sums) else []


def _is_beyond_chance(column: list[float]) -> bool:
    """Whether ending in its sum would be telling. 10, 20, 30 and 1, 2, 3, 6 may be chance."""
    terms = [value for value in column[:-1] if value]
    digits = f"{abs(column[-1]):g}".replace(".", "").lstrip("0")
    return len(terms) >= 3 and len(digits) >= 2


def _holds_sums(row: list[float], sums: list[float]) -> bool:
    """Whether at least half of a row's numbers, zeros aside, equal these sums."""
    pairs = zip(row, sums, strict=True)
    equal = [math.isclose(value, total, rel_tol=ROUNDING) for value, total in pairs if value]
    return any(equal) and sum(equal) * 2 >= len(equal)


def _number(cell: str | None, decimal: str) -> float:
    return float(plain_number(cell, decimal)) if cell and NUMBER[decimal].fullmatch(cell) else 0.0
