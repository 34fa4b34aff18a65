"""A result as lines for a terminal, with every digit."""

from collections.abc import Iterator
from typing import Any

from formulet.domain.base import Domain
from formulet.domain.kinds.list import List
from formulet.domain.kinds.nullable import without_null
from formulet.domain.kinds.record import Record


def result_lines(results: Record, values: dict[str, Any]) -> Iterator[str]:
    width = min(max(map(len, values)), 32)
    for name, value in values.items():
        domain = results.domains[name]
        if table := value and _table(without_null(domain), value):
            yield name
            widths = [max(map(len, column)) for column in zip(*table, strict=True)]
            for row in table:
                yield "  " + "  ".join(map(str.rjust, row, widths))
        else:
            yield f"{name:<{width}}  {domain.text(value)}"


def _table(domain: Domain, value: Any) -> list[list[str]] | None:
    """Rows of cells, for a list that has headings."""
    if not isinstance(domain, List):
        return None
    item = domain.item
    if type(item) is Record:
        head = list(item.domains)
        rows = [[item.domains[name].text(row[name]) for name in head] for row in value]
    elif isinstance(item, List) and (item.names or domain.names) and len(set(map(len, value))) == 1:
        head = item.names or []
        rows = [list(map(item.item.text, row)) for row in value]
    elif domain.names:
        head, rows = [], [[item.text(each)] for each in value]
    else:
        return None
    if domain.names:
        head = head and ["", *head]
        rows = [[name, *row] for name, row in zip(domain.names, rows, strict=True)]
    return [head, *rows] if head else rows
