"""Paths into an example's values, such as `xs`, `start[0]`, `rows.paid` and `points[][1]`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from formulet.domain.base import Domain
from formulet.domain.kinds.list import List, levels
from formulet.domain.kinds.nullable import without_null
from formulet.domain.kinds.record import Record
from formulet.domain.places import head_of
from formulet.format.example import Example
from formulet.problems import suggest

STEP = r"\[(\d{0,9})\]|\.([^.[]+)"
# None stands for each item of a list.
Steps = tuple[str | int | None, ...]


class PathError(ValueError):
    """The path names nothing."""


@dataclass(frozen=True)
class ValuePath:
    # "input", "result" or "data".
    source: str
    steps: Steps
    # The levels of list in what it gives.
    depth: int
    # What is inside those lists. Data has no domain.
    element: Domain | None

    def read(self, values: Mapping[str, Any]) -> Any:
        """`values` has the three sources by name. A part that is not there gives None."""
        return _follow(values.get(self.source), self.steps, None)

    def is_in(self, values: Mapping[str, Any]) -> bool:
        """True for a part that is there and is null, which `read` does not tell from none."""
        absent = object()
        return _follow(values.get(self.source), self.steps, absent) is not absent


def resolve(example: Example, path: str) -> ValuePath:
    """A name is a result's, or else an input's, or else data's. `input.x` says which."""
    sources: dict[str, Mapping[str, Any]] = {
        "result": example.results.domains,
        "input": example.inputs.domains,
        "data": example.data,
    }
    known = {name: source for source in reversed(sources) for name in sources[source]}
    prefix, _, rest = path.partition(".")
    if head_of(path, known) not in known and prefix in sources:
        known, path = dict.fromkeys(sources[prefix], prefix), rest
    name = head_of(path, known)
    if name not in known:
        name = re.split(r"[.[]", path)[0]
        raise PathError(f"No result, input or data is called {name!r}. {suggest(name, known)}")
    tail = path[len(name) :]
    if not re.fullmatch(f"(?:{STEP})*", tail):
        raise PathError(f"{path!r} is not a path. Write one like rows.paid, xs[0] or xy[][1].")
    steps = tuple(field or (int(at) if at else None) for at, field in re.findall(STEP, tail))
    if known[name] == "data":
        return _into_data(name, example.data[name], steps)
    return _into_domain(known[name], name, sources[known[name]][name], steps)


def _into_domain(source: str, name: str, domain: Domain, written: Steps) -> ValuePath:
    steps: list[str | int | None] = [name]
    for step in written:
        domain = without_null(domain)
        if isinstance(step, str):
            lists, domain = levels(domain)
            steps += [None] * len(lists)
            domain = _field(domain, step, name)
        elif not isinstance(domain, List):
            raise PathError(f"{name} has no list there. Remove [{'' if step is None else step}].")
        elif step is not None and domain.length.max is not None and step >= domain.length.max:
            most = domain.length.max
            raise PathError(f"{name} has at most {most} items there, so no [{step}]. Count from 0.")
        else:
            domain = domain.item
        steps.append(step)
    lists, element = levels(domain)
    return ValuePath(source, tuple(steps), steps.count(None) + len(lists), element)


def _field(domain: Domain, field: str, name: str) -> Domain:
    fields: Mapping[str, Domain] = domain.domains if isinstance(domain, Record) else {}
    if field not in fields:
        remedy = suggest(field, fields) if fields else "Remove it."
        raise PathError(f"{name} has no field {field!r}. {remedy}")
    return fields[field]


def _into_data(name: str, rows: list[dict[str, Any]], steps: Steps) -> ValuePath:
    columns = rows[0] if rows else {}
    row, *rest = steps if steps and not isinstance(steps[0], str) else (None, *steps)
    if len(rest) != 1 or rest[0] not in columns:
        column = str(rest[0]) if rest else ""
        hint = "" if column in columns else suggest(column, columns)
        forms = f"Name one column of {name}, as {name}.column, or one cell, as {name}[0].column."
        raise PathError(f"{forms} {hint}".strip())
    if isinstance(row, int) and row >= len(rows):
        raise PathError(f"{name} has {len(rows)} rows, so no [{row}]. Count from 0.")
    return ValuePath("data", (name, row, rest[0]), 1 if row is None else 0, None)


def _follow(value: Any, steps: Steps, absent: Any) -> Any:
    if not steps or value is None:
        return value
    step, rest = steps[0], steps[1:]
    if step is None:
        return [_follow(item, rest, None) for item in value] if isinstance(value, list) else absent
    try:
        return _follow(value[step], rest, absent)
    except (LookupError, TypeError):
        return absent
