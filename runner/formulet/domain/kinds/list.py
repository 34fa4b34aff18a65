"""A list of values of another kind. A matrix is a list of lists, and a table a list of records."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, ClassVar

from pydantic_core import CoreSchema, ErrorDetails
from pydantic_core import core_schema as cs

from formulet.domain.base import (
    Chance,
    Domain,
    Leaf,
    Resize,
    Scope,
    TooMany,
    converting,
    from_numpy,
)
from formulet.domain.comparison import Comparison
from formulet.domain.kinds.nullable import without_null
from formulet.domain.lengths import Length
from formulet.domain.orderings import Ordering
from formulet.domain.patterns import draw_items
from formulet.domain.places import Place, scalars_in
from formulet.domain.python_values import plain
from formulet.domain.sums import Sum
from formulet.encoding import show

# A computed matrix, such as an inverse, is symmetric only within rounding.
RESULT_ASYMMETRY = 1e-9


@dataclass(eq=False)
class List(Domain):
    kind: ClassVar[str] = "list"
    keys: ClassVar[set[str]] = {
        *("shape", "sums_to", "sorted", "distinct", "symmetric", "names", "up_to")
    }

    item: Domain
    length: Length
    is_input: bool
    sum: Sum | None = None
    orderings: Sequence[Ordering] = ()
    symmetric: bool = False
    names: list[str] | None = None

    def schema(self) -> CoreSchema:
        # A length that names an input is judged by that input's value, in relation_faults.
        own = self.length.source != "input"
        schema: CoreSchema = cs.list_schema(
            self.item.schema(),
            min_length=self.length.min if own else None,
            max_length=self.length.max if own else None,
            strict=True,
            fail_fast=True,
        )
        if self.sum or self.orderings or self.symmetric:
            schema = cs.no_info_after_validator_function(self._require_structure, schema)
        return converting(schema, (list,), _as_list) if self.is_input else schema

    def _require_structure(self, items: list[Any]) -> list[Any]:
        rules: list[Sum | Ordering] = [*([self.sum] if self.sum else []), *self.orderings]
        faults = [rule.fault(items) for rule in rules]
        if self.symmetric:
            faults.append(self._asymmetry(items))
        for fault in filter(None, faults):
            raise ValueError(fault)
        return items

    def _asymmetry(self, rows: list[list[Any]]) -> str | None:
        if any(len(row) != len(rows) for row in rows):
            return "Expected a square matrix."
        slack = 0.0
        if not self.is_input:
            finite = (abs(x) for x in scalars_in(rows) if type(x) is float and math.isfinite(x))
            slack = RESULT_ASYMMETRY * max(finite, default=0)
        for i, j in itertools.combinations(range(len(rows)), 2):
            pairs = zip(scalars_in(rows[i][j]), scalars_in(rows[j][i]), strict=True)
            if any(abs(a - b) > slack if type(a) is float else a != b for a, b in pairs):
                pair = f"{show(rows[i][j])} at [{i}][{j}] and {show(rows[j][i])} at [{j}][{i}]"
                return f"Expected a symmetric matrix, got {pair}."
        return None

    @property
    def names_used(self) -> set[str]:
        return self.item.names_used | ({self.length.axis} if self.length.is_shared else set())

    def relation_faults(
        self, value: Any, place: Place, scope: Scope
    ) -> Iterator[tuple[Place, str]]:
        if fault := self.length.fault(len(value), place, scope):
            yield place, fault
        elif self.item.names_used:
            for index, item in enumerate(value):
                yield from self.item.relation_faults(item, (*place, index), scope)

    def explain(self, error: ErrorDetails, below: Place) -> str:
        if below:
            return self.item.explain(error, below[1:])
        if error["type"] in ("too_short", "too_long"):
            return f"Expected {self.length.describe()}, got {len(error['input'])}."
        if error["type"] == "value_error":
            return error["msg"].removeprefix("Value error, ")
        return super().explain(error, below)

    def describe(self) -> str:
        return "a list"

    def json_schema(self) -> dict[str, Any]:
        schema = {"type": "array", "items": self.item.json_schema()}
        if self.length.max is not None:
            schema |= {"minItems": self.length.min, "maxItems": self.length.max}  # type: ignore[dict-item]
        unique = any(each.distinct for each in self.orderings)
        return schema | {"uniqueItems": True} if unique else schema

    def for_widget(self) -> dict[str, Any]:
        return super().for_widget() | {
            "item": self.item.for_widget() | ({"mirrored": True} if self.symmetric else {}),
            "length": asdict(self.length),
            "sum": self.sum and {"total": self.sum.total, "slack": self.sum.slack},
            "orderings": [
                {"column": each.column, "sorted": each.sorted, "distinct": each.distinct}
                for each in self.orderings
            ],
            "symmetric": self.symmetric,
            "names": self.names,
        }

    def to_python(self, value: Any) -> Any:
        converts = type(self.item).to_python is not Domain.to_python
        return list(map(self.item.to_python, value)) if converts else value

    def from_python(self, value: Any, place: Place) -> Any:
        items = value if type(value) is list else _as_list(value)
        if not isinstance(items, list):
            return plain(value, place)
        if type(self.item).from_python is Domain.from_python:
            return plain(items, place)
        return [self.item.from_python(item, (*place, i)) for i, item in enumerate(items)]

    def parse(self, text: str) -> Any:
        if text.lstrip().startswith("["):
            return super().parse(text)
        return [self.item.parse(item.strip()) for item in text.split(",") if text]

    def text(self, value: Any) -> str:
        return f"[{', '.join(map(self.item.text, value))}]"

    def draw(self, chance: Chance) -> Any:
        count = self.length.here(chance.scope) or 0
        style, items = chance.style, draw_items(self.item, count, chance)
        row = without_null(self.item)
        if isinstance(row, List) and row.length.source == "free" and chance.pattern == "mixed":
            # With no declared shape, rows may differ in length.
            items[-1:] = [row.fit(last[:-1], chance.scope) for last in items[-1:] if last]
        for ordering in self.orderings:
            items = ordering.redraw_repeats(items, chance)
        chance.style = style
        return self._structured(items, chance.scope)

    def enumerate(self, scope: Scope, most: int) -> Sequence[Any]:
        count = None if self.length.source == "free" else self.length.here(scope)
        if count is None:
            raise TooMany
        items = self.item.enumerate(scope, most) if count else ()
        # 64 items with two values each are already far too many.
        if len(items) ** min(count, 64) > most:
            raise TooMany
        return list(map(list, itertools.product(items, repeat=count)))

    def fit(self, value: Any, scope: Scope) -> Any:
        if self.length.source == "input" and value:
            value = list(itertools.islice(itertools.cycle(value), self.length.here(scope)))
        return self._structured([self.item.fit(item, scope) for item in value], scope)

    def _structured(self, items: list[Any], scope: Scope) -> list[Any]:
        if self.sum:
            items = self.sum.fit(items, scope)
        for ordering in self.orderings:
            items = ordering.sort(items)
        if self.symmetric and items and all(len(row) == len(items) for row in items):
            positions = range(len(items))
            items = [[items[min(i, j)][max(i, j)] for j in positions] for i in positions]
            if isinstance(self.item, List) and self.item.sum:
                items = self.item.sum.fit_symmetric(items, scope)
        return items

    def leaves(self, value: Any, place: Place) -> Iterator[Leaf]:
        for index, item in enumerate(value):
            yield from self.item.leaves(item, (*place, index))

    def with_leaf(self, value: Any, place: Place, new: Any) -> Any:
        if not place:
            return new
        if self.symmetric and len(place) > 1:
            # `fit` copies the upper triangle onto the lower.
            place = (*sorted(place[:2]), *place[2:])
        items, index = list(value), int(place[0])
        items[index] = self.item.with_leaf(items[index], place[1:], new)
        return items

    def resized(self, value: Any, resize: Resize) -> Any:
        kept = value if self.length.source == "fixed" else resize(self.length.axis, value)
        return [self.item.resized(item, resize) for item in kept]

    def order_key(self, value: Any) -> Any:
        return tuple(map(self.item.order_key, value))

    def compare(self, ours: Any, theirs: Any, place: Place, comparison: Comparison) -> None:
        if not isinstance(ours, list) or not isinstance(theirs, list):
            super().compare(ours, theirs, place, comparison)
        elif len(ours) != len(theirs):
            lengths = f"The snippet gives {len(ours)} items, {comparison.other} {len(theirs)}."
            comparison.note(place, lengths, ours[:100], theirs[:100])
        else:
            for index, (a, b) in enumerate(zip(ours, theirs, strict=True)):
                if type(a) is not float or type(b) is not float or a != b:
                    self.item.compare(a, b, (*place, index), comparison)


def _as_list(value: Any) -> Any:
    if hasattr(value, "columns") and hasattr(value, "to_dict"):
        return value.to_dict("records")  # A pandas DataFrame.
    return list(value) if isinstance(value, range) else from_numpy(value)


def levels(domain: Domain) -> tuple[list[List], Domain]:
    """The lists around an element, from the outside in, and the element. Nulls are passed over."""
    lists = []
    while isinstance(domain := without_null(domain), List):
        lists.append(domain)
        domain = domain.item
    return lists, domain
