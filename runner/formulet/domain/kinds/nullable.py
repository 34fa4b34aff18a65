"""A value of another kind, or null."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic_core import CoreSchema, ErrorDetails
from pydantic_core import core_schema as cs

from formulet.domain.base import Chance, Constants, Domain, Leaf, Resize, Scope
from formulet.domain.comparison import Comparison
from formulet.domain.places import Place

NULL_SHARE = 0.15


class Nullable(Domain):
    kind = "nullable"

    def __init__(self, inner: Domain) -> None:
        self.inner = inner

    def schema(self) -> CoreSchema:
        return cs.nullable_schema(self.inner.schema())

    @property
    def names_used(self) -> set[str]:
        return self.inner.names_used

    def relation_faults(
        self, value: Any, place: Place, scope: Scope
    ) -> Iterator[tuple[Place, str]]:
        if value is not None:
            yield from self.inner.relation_faults(value, place, scope)

    def explain(self, error: ErrorDetails, below: Place) -> str:
        why = self.inner.explain(error, below)
        return why if below else why.replace(self.inner.describe(), self.describe(), 1)

    def describe(self) -> str:
        return f"{self.inner.describe()}, or null"

    def json_schema(self) -> dict[str, Any]:
        return {"anyOf": [self.inner.json_schema(), {"type": "null"}]}

    def for_widget(self) -> dict[str, Any]:
        return super().for_widget() | {"inner": self.inner.for_widget()}

    def to_python(self, value: Any) -> Any:
        return None if value is None else self.inner.to_python(value)

    def from_python(self, value: Any, place: Place) -> Any:
        return None if value is None else self.inner.from_python(value, place)

    def parse(self, text: str) -> Any:
        return None if text.strip() == "null" else self.inner.parse(text)

    def text(self, value: Any) -> str:
        return "null" if value is None else self.inner.text(value)

    def special(self, constants: Constants) -> Sequence[Any]:
        return [None, *self.inner.special(constants)]

    def draw(self, chance: Chance) -> Any:
        return None if chance.random.random() < NULL_SHARE else self.inner.draw(chance)

    def near(self, value: Any, chance: Chance) -> Any:
        return None  # Only a null is a leaf of this kind, and drawing covers the rest.

    def enumerate(self, scope: Scope, most: int) -> Sequence[Any]:
        return [None, *self.inner.enumerate(scope, most)]

    def fit(self, value: Any, scope: Scope) -> Any:
        return None if value is None else self.inner.fit(value, scope)

    def leaves(self, value: Any, place: Place) -> Iterator[Leaf]:
        return super().leaves(value, place) if value is None else self.inner.leaves(value, place)

    def with_leaf(self, value: Any, place: Place, new: Any) -> Any:
        return self.inner.with_leaf(value, place, new)

    def resized(self, value: Any, resize: Resize) -> Any:
        return None if value is None else self.inner.resized(value, resize)

    def complexity(self, value: Any) -> tuple[float, ...]:
        return (0, 0.5)  # So a null that does not matter gives way to 0, and to nothing longer.

    def order_key(self, value: Any) -> Any:
        return () if value is None else (self.inner.order_key(value),)

    def compare(self, ours: Any, theirs: Any, place: Place, comparison: Comparison) -> None:
        self.inner.compare(ours, theirs, place, comparison)


def without_null(domain: Domain) -> Domain:
    return domain.inner if isinstance(domain, Nullable) else domain
