"""A complex number. It travels as { re, im }, and bounds apply to each part."""

import math
import numbers
from typing import Any, ClassVar

from pydantic_core import CoreSchema

from formulet.domain.base import Context, converting
from formulet.domain.comparison import Comparison, Gap
from formulet.domain.kinds.number import Number
from formulet.domain.kinds.record import Field, Record
from formulet.domain.places import Place
from formulet.domain.spec import Spec
from formulet.encoding import show

PARTS = ("re", "im")


class Complex(Record):
    kind = "complex"
    keys: ClassVar[set[str]] = {"min", "max", "display", "tolerance", "up_to"}

    def __init__(self, spec: Spec, context: Context) -> None:
        self._part = Number(spec, context)
        super().__init__(dict.fromkeys(PARTS, Field(self._part, Spec(type="number"))), "part")

    def schema(self) -> CoreSchema:
        def from_python(value: Any) -> Any:
            return _parts(value) if isinstance(value, complex) else value

        return converting(self.bare_schema(), (dict,), from_python)

    def describe(self) -> str:
        bounds = self._part.describe_range()
        return "a complex number { re, im }" + (f" with parts{bounds}" if bounds else "")

    def for_widget(self) -> dict[str, Any]:
        wanted = self.describe().replace("{ re, im }", "such as 3 + 4i")
        return {"kind": self.kind, "wanted": wanted, "part": self._part.for_widget()}

    def to_python(self, value: Any) -> Any:
        return complex(value["re"], value["im"])

    def from_python(self, value: Any, place: Place) -> Any:
        # NumPy gives real roots and eigenvalues wherever it can.
        return super().from_python(_parts(value), place)

    def parse(self, text: str) -> Any:
        try:
            written = text.replace(" ", "").replace("−", "-")
            return _parts(complex(written[:-1] + "j" if written.endswith("i") else written))
        except ValueError:
            return super().parse(text)

    def text(self, value: Any) -> str:
        return f"{show(value['re'])}{'-' if value['im'] < 0 else '+'}{show(abs(value['im']))}i"

    def compare(self, ours: Any, theirs: Any, place: Place, comparison: Comparison) -> None:
        a, b = _finite(ours), _finite(theirs)
        if a is None or b is None:
            super().compare(ours, theirs, place, comparison)
        elif a != b:
            error, size = math.hypot((a - b).real, (a - b).imag), math.hypot(b.real, b.imag)
            allowed = self._part.allowed_error(size, size)
            comparison.measure(Gap(place, ours, theirs, error, size, allowed))


def _parts(value: Any) -> Any:
    if isinstance(value, bool) or not (
        isinstance(value, numbers.Number) or hasattr(value, "_mpc_")
    ):
        return value
    try:
        number = complex(value)
    except OverflowError:
        return value
    return {"re": number.real, "im": number.imag}


def _finite(value: Any) -> complex | None:
    if not isinstance(value, dict) or value.keys() != set(PARTS):
        return None
    usable = all(type(part) in (int, float) and abs(part) < 1.7e308 for part in value.values())
    return complex(value["re"], value["im"]) if usable else None
