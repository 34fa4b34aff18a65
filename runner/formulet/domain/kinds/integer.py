"""A whole number: below 2^53 in size, unless it is a result and a BigInt."""

from collections.abc import Iterator
from typing import Any

from pydantic_core import CoreSchema, ErrorDetails
from pydantic_core import core_schema as cs

from formulet.domain.base import Context, SpecError, converting, from_numpy
from formulet.domain.kinds.number import Number
from formulet.domain.numeric import Numeric
from formulet.domain.places import Place
from formulet.domain.spec import Spec
from formulet.encoding import MAX_SAFE_INTEGER


class Integer(Number):
    kind = "integer"
    grain, largest = 1, MAX_SAFE_INTEGER

    def __init__(self, spec: Spec, context: Context) -> None:
        super().__init__(spec, context)
        self.is_count = not context.own_tolerance

    def nearest(self, value: float) -> Any:
        return round(value)

    def inward(self, key: str, bound: Any) -> Any:
        return Numeric.inward(self, key, bound)

    def constant_bound(self, key: str, written: float | str) -> Any:
        if isinstance(written, str):
            return None
        if written % 1 or abs(written) > MAX_SAFE_INTEGER:
            raise SpecError(key, f"{key} of an integer must be whole, and below 2^53 in size.")
        return int(written)

    def schema(self) -> CoreSchema:
        # JavaScript cannot tell 2 from 2.0, so a whole float counts, while it is still exact.
        exact = cs.float_schema(strict=True, ge=-MAX_SAFE_INTEGER, le=MAX_SAFE_INTEGER)
        bounded = cs.int_schema(ge=self.min, le=self.max)
        if self.is_input:
            return converting(cs.chain_schema([exact, bounded]), (float, int, str), from_numpy)
        either = cs.union_schema(
            [cs.int_schema(strict=True), exact], mode="left_to_right", custom_error_type="int_type"
        )
        return cs.chain_schema([either, bounded])

    def explain(self, error: ErrorDetails, below: Place) -> str:
        why, got = super().explain(error, below), error["input"]
        if type(got) in (int, float) and abs(got) > MAX_SAFE_INTEGER:
            why += " JavaScript numbers are exact only below 2^53."
            why += "" if self.is_input else ' Return a BigInt, or declare a "number".'
        return why

    def describe(self) -> str:
        return f"an integer{self.describe_range()}"

    def json_schema(self) -> dict[str, Any]:
        return super().json_schema() | {"type": "integer"}

    def for_widget(self) -> dict[str, Any]:
        return super().for_widget() | {"places": 0, "largest": self.largest}

    def simpler(self, value: Any) -> Iterator[Any]:
        yield from (0, 1, -1, *(b for b in (self.min, self.max) if b is not None), abs(value))
        # Halving the distance to zero, then ever smaller steps, finds where a fault begins.
        sign = 1 if value > 0 else -1
        yield from (value - sign * (abs(value) >> n) for n in range(1, value.bit_length()))

    def allowed_error(self, theirs: float, size: float) -> float:
        allowed = super().allowed_error(theirs, size)
        # However large a count is, to be off by one is a fault and not rounding.
        exact = type(theirs) is int or size <= MAX_SAFE_INTEGER
        return min(allowed, 0.5) if self.is_count and exact else allowed
