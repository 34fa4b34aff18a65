"""A double."""

import math
from collections.abc import Iterator
from typing import Any, ClassVar

from pydantic_core import CoreSchema
from pydantic_core import core_schema as cs

from formulet.domain.base import Context, converting, from_numpy
from formulet.domain.comparison import Comparison, Gap
from formulet.domain.numeric import Numeric, to_digits
from formulet.domain.places import Place
from formulet.domain.spec import Spec


class Number(Numeric):
    kind = "number"
    keys: ClassVar[set[str]] = Numeric.keys | {"tolerance", "up_to"}

    def __init__(self, spec: Spec, context: Context) -> None:
        super().__init__(spec, context)
        self.tolerance = context.tolerance

    def nearest(self, value: float) -> Any:
        return float(value) + 0.0

    def inward(self, key: str, bound: Any) -> Any:
        return float(bound)

    def schema(self) -> CoreSchema:
        schema = cs.float_schema(
            strict=True, allow_inf_nan=not self.is_input, ge=self.min, le=self.max
        )
        return converting(schema, (float, int, str), from_numpy) if self.is_input else schema

    def describe(self) -> str:
        bounds = self.describe_range()
        return "a finite number" if self.is_input and not bounds else f"a number{bounds}"

    def simpler(self, value: Any) -> Iterator[Any]:
        yield from (0, 1, -1, *(b for b in (self.min, self.max) if b is not None), abs(value), 0.5)
        if value:
            yield from rounder(value)

    def compare(self, ours: Any, theirs: Any, place: Place, comparison: Comparison) -> None:
        if type(ours) not in (float, int) or type(theirs) not in (float, int):
            super().compare(ours, theirs, place, comparison)
        elif ours != theirs and (ours == ours or theirs == theirs):
            try:
                error, size = float(abs(ours - theirs)), float(abs(theirs))
            except OverflowError:
                error = size = math.inf
            allowed = self.allowed_error(theirs, size)
            # An integer past 2⁵³ may differ from a double by less than a double can tell.
            if error and comparison.is_worth_recording(error, allowed):
                comparison.measure(Gap(place, ours, theirs, error, size, allowed, self.grain == 1))

    def allowed_error(self, theirs: float, size: float) -> float:
        return self.tolerance.atol + self.tolerance.rtol * size


def rounder(value: float) -> Iterator[float]:
    """Numbers like this one, with fewer digits or nearer to 1 in size."""
    mantissa, _, exponent = f"{value:.16e}".partition("e")
    power, sign = int(exponent), math.copysign(1, value)
    one_step = power - 1 if power > 0 else min(power + 1, 0)
    for nearer in dict.fromkeys((0, power // 2, one_step, power, power + 1)):
        yield from (sign * float(f"{digit}e{nearer}") for digit in range(1, 10))
        yield float(f"{mantissa}e{nearer}")
    yield from (to_digits(value, digits) for digits in range(1, 17))
    yield from (value % 1, value % 1 + 1, value % 1 + 2, to_digits(value / 2, 3))
