"""Reading the words for a missing value, and refusing one that may be a value, such as NA."""

import json
import re
from pathlib import Path

from formulet.format.data.cells import BOOLEANS, Column, with_key
from formulet.format.data.rows import Row
from formulet.format.declaration import DataFile
from formulet.problems import LoadError, Problem

MISSING = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"}
# These are words in a column of text, and missing only among numbers.
MISSING_NUMBER = MISSING | {"na", "None", "-", "–", "—", ".", "?"}
# The values among which a word for missing may be one more value.
LOOKALIKES = {"NA": re.compile(r"[A-Z]{2,4}"), "NULL": re.compile(r"\D{2,}")}
CLOSED_SETS = (set(BOOLEANS), {"yes", "no"}, {"male", "female"})


def without_missing(
    rows: list[Row], names: dict[int, str], numeric: set[int], spec: DataFile, path: Path
) -> dict[int, Column]:
    """The cells of each column, with None for those that are missing."""
    columns: dict[int, Column] = {}
    found: dict[int, set[str]] = {}
    for index, name in names.items():
        if name in spec.text:
            missing = {""}
        elif spec.missing is not None:
            missing = {"", *spec.missing}
        else:
            missing = MISSING_NUMBER if index in numeric else MISSING
        cells = [row.cells[index] for row in rows]
        columns[index] = [None if cell in missing else cell for cell in cells]
        found[index] = missing.intersection(cells) - {""}
    if spec.missing is None:
        for index, words in found.items():
            for word in sorted(words & LOOKALIKES.keys()):
                if _may_be_value(word, {cell for cell in columns[index] if cell}):
                    line = next(row.line for row in rows if row.cells[index] == word)
                    message = _both_readings(word, names[index], list(found.values()), spec)
                    raise LoadError(Problem(path, message, names[index], line))
    return columns


def _may_be_value(word: str, values: set[str]) -> bool:
    lowered = {value.lower() for value in values}
    # NO on its own may be Norway.
    if values != {"NO"} and any(lowered <= closed for closed in CLOSED_SETS):
        return False
    alike = [value for value in values if value.isupper() and LOOKALIKES[word].fullmatch(value)]
    return len(alike) * 2 >= len(values)


def _both_readings(word: str, name: str, found: list[set[str]], spec: DataFile) -> str:
    # A stated list is the whole list, so it must keep the other words that the file uses.
    used = sorted(set().union(*found))
    if sum(word in words for words in found) > 1:
        as_value = f"text = {json.dumps([*spec.text, name], ensure_ascii=False)}"
    else:
        as_value = f"missing = {json.dumps([w for w in used if w != word], ensure_ascii=False)}"
    return (
        f"{word} may be a value like the others in this column, or mean that one is missing. "
        f"If it is a value, spell it another way, or state {as_value}. If it is missing, empty "
        f"the cell, or state missing = {json.dumps(used, ensure_ascii=False)}. {with_key(spec)}"
    )
