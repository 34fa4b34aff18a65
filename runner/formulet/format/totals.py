"""Finding the rows of a table that are not data: totals, averages, subtotals and footnotes."""

import math
import re
from pathlib import Path
from typing import NamedTuple

from formulet.format.cells import NUMBER, looks_numeric, plain_number, with_key
from formulet.format.declaration import DataFile
from formulet.format.missing import MISSING
from formulet.format.rows import Row, Sheet
from formulet.problems import LoadError, Problem

SUMS = (
    "(?:grand |sub-? ?|sous-)?total(?:s|e|es| général| general)?|sum|summe|summa|suma|somme|soma|"
    "gesamt|gesamtsumme|gesamtergebnis|insgesamt|zwischensumme|totaal|totalt|razem|итого|всего|"
    "合計|合计|总计"
)
AVERAGES = "average|avg|mean|median|overall|mittelwert|durchschnitt|moyenne|promedio"
SUM_LABEL = re.compile(rf"\W*(?:{SUMS})\W*", re.IGNORECASE)
LABEL = re.compile(rf"\W*(?:{SUMS}|{AVERAGES})\W*", re.IGNORECASE)
PART_OF_LABEL = re.compile(rf"\b(?:{SUMS}|{AVERAGES}|ergebnis)\b|^all\b", re.IGNORECASE)
NOTE = re.compile(r"[*†©#]|(?:sources?|notes?|quelle)\b|[^:]{1,30}: ", re.IGNORECASE)
# This many digits seldom equal a sum by chance.
TELLING_DIGITS = 3
# Each row or column that is tried costs a pass over the table.
MOST_FOOTER_ROWS = 20
MOST_LABEL_COLUMNS = 3


class Match(NamedTuple):
    """How the numbers of one row compare with the sums and the means of some other rows."""

    numbers: int
    sums: int
    means: int
    # Significant digits in the cells that match, where they have more than one.
    sum_digits: int
    mean_digits: int

    @property
    def complete(self) -> bool:
        return self.sums + self.means == self.numbers > 0

    @property
    def mostly(self) -> bool:
        return (self.sums + self.means) * 2 >= self.numbers > 0


def count_data_rows(
    sheet: Sheet, numeric: set[int], decimal: str, spec: DataFile, path: Path
) -> int:
    """All the rows, or all but a last row that is plainly of totals. A doubt is an error."""
    rows = sheet.rows
    if spec.skip_footer == 0:
        return len(rows)
    table = _Table(rows, numeric, decimal, set(spec.missing or ()))
    end = len(rows) if spec.skip_footer else table.start_of_footer()
    if subtotal := table.find_subtotal(end, with_last=not spec.skip_footer):
        message = (
            "This row looks like a total or an average of other rows, which would count twice. "
            "Remove it and any like it. If every row in the file is data, state skip_footer = 0. "
            f"{with_key(spec)}"
        )
        raise LoadError(Problem(path, message, line=subtotal.line))
    if end == len(rows) or (end == len(rows) - 1 and table.is_plain_total(end)):
        return end
    message = (
        "This row may be data, or the start of a footer of totals, averages or notes. If it is a "
        f"footer, remove it, or state {sheet.footer_from(rows[end])}. If it is data, state "
        f"skip_footer = 0. {with_key(spec)}"
    )
    raise LoadError(Problem(path, message, line=rows[end].line))


class _Table:
    def __init__(self, rows: list[Row], numeric: set[int], decimal: str, missing: set[str]) -> None:
        self.rows = rows
        self.decimal = decimal
        self.blank = {"", *missing}
        self.numbers = {
            index: [self._number(row.cells[index]) for row in rows] for index in sorted(numeric)
        }

    def _number(self, cell: str) -> float | None:
        if cell in self.blank or not NUMBER[self.decimal].fullmatch(cell):
            return None
        return float(plain_number(cell, self.decimal))

    def start_of_footer(self) -> int:
        start = len(self.rows)
        earliest = max(1, start - MOST_FOOTER_ROWS)
        while start > earliest and self._is_footer(start - 1):
            start -= 1
        return start

    def _is_footer(self, position: int) -> bool:
        row, above = self.rows[position], self.rows[:position]
        if self._is_note(position):
            return True
        if not self.numbers:
            return False
        for index, cell in enumerate(row.cells):
            # A label that recurs is a category, such as a rating of "average".
            if LABEL.fullmatch(cell) and all(other.cells[index] != cell for other in above):
                return True
        match = self._compare(position, range(position))
        if _has_label(row):
            return match.mostly or match.sum_digits >= TELLING_DIGITS
        if self._lacks_label(row, above):
            only_numbers = all(cell in MISSING or looks_numeric(cell) for cell in row.cells)
            telling = only_numbers or match.mean_digits >= TELLING_DIGITS
            return match.sums > 0 or (match.mostly and telling)
        return self._is_beyond_chance(position, match)

    def _is_note(self, position: int) -> bool:
        """A lone cell of text that reads like a footnote, or stands apart from the table."""
        row, before = self.rows[position], self.rows[position - 1]
        filled = [(index, cell) for index, cell in enumerate(row.cells) if cell]
        if len(row.cells) == 1 or len(filled) > 1:
            return False
        [(index, cell)] = filled
        if cell in MISSING or self._number(cell) is not None:
            return False
        apart = row.line > before.line + before.source.count("\n")
        return apart or bool(NOTE.match(cell) and not self._notes_are_usual(index))

    def _notes_are_usual(self, index: int) -> bool:
        return bool(NOTE.match(self.rows[0].cells[index]))

    def _lacks_label(self, row: Row, above: list[Row]) -> bool:
        return any(
            cell in MISSING and all(other.cells[index] not in MISSING for other in above)
            for index, cell in enumerate(row.cells)
            if index == 0 or index not in self.numbers
        )

    def _is_beyond_chance(self, position: int, match: Match) -> bool:
        """Whether the numbers alone give a row away. Those of 1, 2, 3 or 10, 20, 30 do not."""
        if position > 2:
            all_sums = match.sums == match.numbers and (match.sums > 1 or match.sum_digits > 0)
            all_means = match.complete and match.mean_digits > TELLING_DIGITS
            return all_sums or all_means or match.sum_digits >= TELLING_DIGITS
        doubled = all(
            column[0] is None or column[1] == 2 * column[0] for column in self.numbers.values()
        )
        return match.complete and match.sum_digits >= TELLING_DIGITS and not doubled

    def is_plain_total(self, position: int) -> bool:
        """Labelled as a total, with every number the sum or the mean of its column."""
        match = self._compare(position, range(position))
        labelled = any(SUM_LABEL.fullmatch(cell) for cell in self.rows[position].cells)
        return labelled and match.complete and match.sums > 0

    def find_subtotal(self, end: int, *, with_last: bool) -> Row | None:
        """A row before `end` that sums up the group above it or below it."""
        rows = self.rows[:end]
        labelled = [position for position, row in enumerate(rows) if _has_label(row)]
        found = self._summaries(labelled, end, mean_digits=0)
        # A missing label would be in the first column, or in the first ones of text.
        text = [index for index in range(len(rows[0].cells)) if index not in self.numbers]
        for index in sorted({0, *text[:MOST_LABEL_COLUMNS]}):
            if not found:
                blank = [position for position, row in enumerate(rows) if not row.cells[index]]
                found = self._summaries(blank, end, mean_digits=TELLING_DIGITS)
        return next((rows[n] for n in found if with_last or n < end - 1), None)

    def _summaries(self, candidates: list[int], end: int, mean_digits: int) -> list[int]:
        """The candidates that sum up the rows between them and the one before, or the next."""
        found, tried = [], 0
        bounds = [-1, *candidates, end]
        for before, position, after in zip(bounds, candidates, bounds[2:], strict=False):
            groups = (range(before + 1, position), range(position + 1, after))
            matches = [self._compare(position, group) for group in groups if len(group) > 1]
            tried += bool(matches)
            if any(
                (match.mostly and match.sums)
                or match.sum_digits >= TELLING_DIGITS
                or (match.complete and match.mean_digits >= mean_digits)
                for match in matches
            ):
                found.append(position)
        # Among many candidates, a few will match by chance.
        return found if len(found) * 2 >= tried else []

    def _compare(self, position: int, group: range) -> Match:
        numbers, sums, means = 0, [], []
        for index, column in self.numbers.items():
            value = column[position]
            if value is None:
                continue
            terms = [term for term in column[group.start : group.stop] if term is not None]
            if not value and not any(terms):
                continue
            numbers += 1
            if sum(map(bool, terms)) < 2:
                continue
            digits, rounding = _precision(self.rows[position].cells[index], self.decimal)
            total = sum(terms)
            # A spreadsheet adds its numbers before it rounds them for display.
            slack = (
                rounding * (1 + math.sqrt(len(terms))) if abs(value) > 200 * rounding else rounding
            )
            if math.isclose(value, total, abs_tol=slack):
                sums.append(digits)
            elif len(set(terms)) > 1 and math.isclose(value, total / len(terms), abs_tol=rounding):
                means.append(0 if value in terms else digits)
        return Match(numbers, len(sums), len(means), _telling(sums), _telling(means))


def _telling(digits: list[int]) -> int:
    return sum(count for count in digits if count > 1)


def _has_label(row: Row) -> bool:
    return any(PART_OF_LABEL.search(cell) for cell in row.cells)


def _precision(cell: str, decimal: str) -> tuple[int, float]:
    """The significant digits of a number, and the most that rounding to them can have moved it."""
    mantissa, _, exponent = plain_number(cell, decimal).lower().partition("e")
    whole, _, fraction = mantissa.lstrip("+-").partition(".")
    half_unit = float(f"0.{'0' * len(fraction)}5e{exponent or 0}")
    return len((whole + fraction).strip("0")), half_unit
