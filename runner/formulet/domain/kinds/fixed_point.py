"""A decimal with a fixed number of places, such as money."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, ClassVar

from pydantic_core import CoreSchema, ErrorDetails
from pydantic_core import core_schema as cs

from formulet.domain.base import Context, SpecError, converting, from_numpy
from formulet.domain.comparison import Comparison
from formulet.domain.kinds.number import rounder
from formulet.domain.numeric import Numeric
from formulet.domain.places import Place
from formulet.domain.spec import Spec
from formulet.encoding import show

# A double tells apart all decimals of this many digits.
DIGITS = 15


class FixedPoint(Numeric):
    kind = "decimal"
    keys: ClassVar[set[str]] = Numeric.keys | {"places"}

    def __init__(self, spec: Spec, context: Context) -> None:
        if spec.places is None:
            raise SpecError("places", "This key is missing. For money, add places = 2.")
        self.places = spec.places
        self.grain = float(f"1e-{spec.places}")
        self.largest = float(f"{10**DIGITS - 1}e-{spec.places}")
        super().__init__(spec, context)
        if self.step and not self._holds(self.step):
            raise SpecError("step", f"step has over {self.places} places. Round it.")

    def nearest(self, value: float) -> Any:
        return round(float(value), self.places) + 0.0

    def _holds(self, value: float) -> bool:
        return abs(value) <= self.largest and round(value, self.places) == value

    def constant_bound(self, key: str, written: float | str) -> Any:
        if not isinstance(written, str) and not self._holds(written):
            raise SpecError(key, f"{key} has over {self.places} places, or over {DIGITS} digits.")
        return super().constant_bound(key, written)

    def schema(self) -> CoreSchema:
        def exact(value: float) -> float:
            if not self._holds(value):
                raise ValueError
            return value + 0.0

        number = cs.float_schema(strict=True, allow_inf_nan=False, ge=self.min, le=self.max)
        schema = cs.no_info_after_validator_function(exact, number)
        return converting(schema, (float, int, str), _from_decimal) if self.is_input else schema

    def explain(self, error: ErrorDetails, below: Place) -> str:
        why = super().explain(error, below)
        if error["type"] != "value_error":
            return why
        if abs(error["input"]) > self.largest:
            return f"{why} A decimal has at most {DIGITS} digits."
        scale = 10**self.places
        return why if self.is_input else f"{why} Round it: Math.round(x * {scale}) / {scale}."

    def describe(self) -> str:
        places = f"{self.places} decimal place{'' if self.places == 1 else 's'}"
        return f"a number{self.describe_range()}, with at most {places}"

    def json_schema(self) -> dict[str, Any]:
        # Not multipleOf, by which many validators would refuse 0.07.
        return super().json_schema() | {"format": "decimal", "description": self.describe()}

    def for_widget(self) -> dict[str, Any]:
        return super().for_widget() | {"places": self.places, "largest": self.largest}

    def to_python(self, value: Any) -> Any:
        return Decimal(self.text(value))

    def text(self, value: Any) -> str:
        return f"{value:.{self.places}f}"

    def simpler(self, value: Any) -> Iterator[Any]:
        yield from (0, 1, *(bound for bound in (self.min, self.max) if bound is not None))
        if value:
            yield from rounder(value)

    def compare(self, ours: Any, theirs: Any, place: Place, comparison: Comparison) -> None:
        if type(ours) not in (float, int) or type(theirs) not in (float, int):
            super().compare(ours, theirs, place, comparison)
        elif abs(theirs) <= self.largest and not self._holds(theirs):
            remark = f", which has over {self.places} places. Round it to {show(self.grain)}"
            comparison.differ(place, ours, theirs, remark=remark)
        elif ours != theirs:
            small = max(abs(ours), abs(theirs)) <= self.largest
            comparison.differ(
                place, ours, theirs, self.nearest(abs(ours - theirs)) if small else None
            )


def _from_decimal(value: Any) -> Any:
    if not isinstance(value, Decimal):
        return from_numpy(value)
    # One with digits that a float would lose is passed on as text, and so is refused.
    exact = value.is_finite() and Decimal(repr(float(value))) == value
    return float(value) if exact else str(value)
