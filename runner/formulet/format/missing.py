"""Telling a missing value from a value that is spelled like one, such as NA for Namibia."""

import json
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import Literal

from formulet.format.cells import BOOLEANS, with_key
from formulet.format.declaration import DataFile
from formulet.format.rows import Sheet
from formulet.problems import LoadError, Problem

ALSO_WORDS = {"NA", "NULL", "null", "nan"}
MISSING = ALSO_WORDS | {"", "N/A", "n/a", "#N/A", "NaN"}
# These are words in a column of text, and missing only among numbers.
MISSING_NUMBER = MISSING | {"na", "None", "-", "–", "—", ".", "?"}
# In a column of only these, a word for missing is not one more answer.
CLOSED_SETS = (set(BOOLEANS), {"yes", "no"}, {"male", "female"})

Column = list[str | None]
Reading = Literal["missing", "value", "either"]


def without_missing(
    sheet: Sheet, names: dict[int, str], numeric: set[int], spec: DataFile, path: Path
) -> dict[int, Column]:
    """The cells of each column, with None for those that are missing."""
    columns: dict[int, Column] = {}
    evidence = _Evidence(sheet, numeric)
    doubts = []
    for index, name in names.items():
        cells = [row.cells[index] for row in sheet.rows]
        if name in spec.text:
            columns[index] = _blanked(cells, {""})
        elif spec.missing is not None:
            columns[index] = _blanked(cells, {"", *spec.missing})
        elif index in numeric:
            columns[index] = _blanked(cells, MISSING_NUMBER)
        else:
            columns[index] = _blanked(cells, MISSING)
            for position, reading in evidence.readings(index, cells).items():
                if reading == "value":
                    columns[index][position] = cells[position]
                elif reading == "either":
                    doubts.append((position, index))
    if doubts:
        position, index = min(doubts)
        row = sheet.rows[position]
        message = _either_way(row.cells[index], index, names, columns, sheet, spec)
        raise LoadError(Problem(path, message, names[index], row.line))
    return columns


def _blanked(cells: list[str], missing: Collection[str]) -> Column:
    return [None if cell in missing else cell for cell in cells]


class _Evidence:
    """What the rest of a file shows about a word for missing in a column of text."""

    def __init__(self, sheet: Sheet, numeric: set[int]) -> None:
        self.sheet = sheet
        self.numeric = numeric

    @cached_property
    def quoted(self) -> list[list[bool]]:
        return [self.sheet.quoted(row) + [False] * len(row.cells) for row in self.sheet.rows]

    @cached_property
    def among_numbers(self) -> set[str]:
        return {row.cells[index] for row in self.sheet.rows for index in self.numeric} & ALSO_WORDS

    @cached_property
    def quotes_mark_text(self) -> bool:
        """False if the file quotes everything, or quotes its missing numbers."""
        some_bare = False
        for row, quoted in zip(self.sheet.rows, self.quoted, strict=True):
            if any(quoted[index] and row.cells[index] in ALSO_WORDS for index in self.numeric):
                return False
            some_bare = some_bare or any(c and not quoted[i] for i, c in enumerate(row.cells))
        return some_bare

    def readings(self, index: int, cells: list[str]) -> dict[int, Reading]:
        """How to read each such word in one column, by its position."""
        words = ALSO_WORDS.intersection(cells)
        values = set(cells) - MISSING
        if not words or not values or _is_closed_set(values):
            return {}
        alike = {word for word in words if self._could_be_among(word, values)}
        values_quoted = all(self.quoted[n][index] for n, cell in enumerate(cells) if cell in values)
        readings: dict[int, Reading] = {}
        for position, cell in enumerate(cells):
            if cell not in words:
                continue
            if not self.quoted[position][index]:
                # R quotes all text, and leaves a missing value bare.
                doubtful = cell in alike and not values_quoted
                readings[position] = "either" if doubtful else "missing"
            elif not self.quotes_mark_text:
                readings[position] = "either" if cell in alike else "missing"
            elif cell in alike or cell in self.among_numbers or not values_quoted:
                readings[position] = "value"
            else:
                readings[position] = "either"
        return readings

    def _could_be_among(self, word: str, values: set[str]) -> bool:
        in_same_case = str.isupper if word.isupper() else str.islower
        similar = [v for v in values if len(v) > 1 and in_same_case(v) and _has_no_digit(v)]
        # NA is at home among codes of two capitals, whatever it means in other columns.
        if word == "NA" and sum(len(value) == 2 for value in similar) * 4 >= len(values):
            return True
        return len(similar) * 2 >= len(values) and word not in self.among_numbers


def _is_closed_set(values: set[str]) -> bool:
    lowered = {value.lower() for value in values}
    # NO on its own may be Norway.
    return values != {"NO"} and any(lowered <= closed for closed in CLOSED_SETS)


def _has_no_digit(value: str) -> bool:
    return not any(map(str.isdigit, value))


def _either_way(
    word: str,
    index: int,
    names: dict[int, str],
    columns: dict[int, Column],
    sheet: Sheet,
    spec: DataFile,
) -> str:
    # A stated list is the whole list, so it must keep the other words that the file uses.
    used = {
        (place, row.cells[place])
        for place, column in columns.items()
        for row, cell in zip(sheet.rows, column, strict=True)
        if cell is None and row.cells[place]
    }
    words = sorted({cell for _, cell in used})
    if any(cell == word and place != index for place, cell in used):
        as_value = f"text = {_toml([*spec.text, names[index]])}"
    else:
        as_value = f"missing = {_toml([other for other in words if other != word])}"
    return (
        f"{word} may be a value like the others in this column, or mean that one is missing. "
        f'If it is a value, write it as "{word}" with no quotes on the others, or state '
        f"{as_value}. If it is missing, empty the cell, or state missing = {_toml(words)}. "
        f"{with_key(spec)}"
    )


def _toml(words: list[str]) -> str:
    return json.dumps(words, ensure_ascii=False)
