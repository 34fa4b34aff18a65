"""What numbers, integers and decimals share: their range, and the values at which code breaks."""

import math
import re
from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any, ClassVar

from formulet.domain.base import Chance, Constants, Context, Scope, SpecError, TooMany
from formulet.domain.bounds import Bounded
from formulet.domain.places import scalars_in
from formulet.domain.spec import Input, Spec
from formulet.encoding import show

# How far generated numbers reach where no bound is declared, and how near they come to zero.
FARTHEST, NEAREST = 1e12, 1e-30
# Signs, ties for rounding, and the edges of exp(), of 32 bits and of exact products.
AWKWARD = [0, 1, 2, 3, 0.5, 1.5, 2.5, 0.25, 0.125, 0.1, 1.005, 9, 10, 100, 710, 746, 1000]
AWKWARD += [1e-7, 1e-12, 1e-17, 2**27 + 1, 2**31 - 1, 2**31, 2**32, 2**32 + 1]
D3_FORMAT = re.compile(r"(.?[<>=^])?[-+( ]?[$#]?0?\d{0,2},?(\.\d\d?)?~?[bdefgnoprsxX%]?")


class Numeric(Bounded):
    family = "number"
    keys: ClassVar[set[str]] = {"min", "max", "choices", "step", "scale", "display"}
    # The gap between neighbouring values, or 0 for a continuum; and the greatest size.
    grain: float = 0
    largest: float = 1e308

    def __init__(self, spec: Spec, context: Context) -> None:
        super().__init__(spec, context)
        self.display = spec.display
        self.step = spec.step if isinstance(spec, Input) else None
        self.is_log = isinstance(spec, Input) and spec.scale == "log"
        self._default = spec.default if isinstance(spec, Input) else None
        if spec.display is not None and not (spec.display and D3_FORMAT.fullmatch(spec.display)):
            examples = '".1%", ",.2f", "$,.0f" or ".3e"'
            raise SpecError("display", f"{show(spec.display)} is no d3-format, as {examples} are.")
        if self.is_log and (self.min is None or self.max is None or self.min <= 0):
            raise SpecError("scale", "A log scale needs a min above 0, and a max. Give both.")
        if self.is_log and self.step:
            raise SpecError("step", "A log slider has no fixed step. Remove step or scale.")

    @abstractmethod
    def nearest(self, value: float) -> Any:
        """The value of this kind that is nearest to any number."""

    def constant_bound(self, key: str, written: float | str) -> Any:
        return None if isinstance(written, str) else written

    def inward(self, key: str, bound: Any) -> Any:
        near = self.nearest(max(-self.largest, min(bound, self.largest)))
        outside = near < bound if key == "min" else near > bound
        return (
            self.nearest(near + (self.grain if key == "min" else -self.grain)) if outside else near
        )

    def fit(self, value: Any, scope: Scope) -> Any:
        return super().fit(self.nearest(value), scope)

    def json_schema(self) -> dict[str, Any]:
        bounds = {"minimum": self.min, "maximum": self.max}
        return {"type": "number"} | {k: v for k, v in bounds.items() if v is not None}

    def for_widget(self) -> dict[str, Any]:
        return super().for_widget() | {
            "step": self.step,
            "log": self.is_log,
            "display": self.display,
        }

    def parse(self, text: str) -> Any:
        if not isinstance(parsed := super().parse(text), str):
            return parsed
        try:
            return float(text.replace("−", "-"))
        except ValueError:
            return parsed

    def span(self, scope: Scope | None = None) -> tuple[float, float]:
        """How far generated values go."""
        low, high = self.limits(scope) if scope else (self.min, self.max)
        reach = min(max(FARTHEST, 10 * abs(low or 0), 10 * abs(high or 0)), self.largest)
        return -reach if low is None else low, reach if high is None else high

    @cached_property
    def _near(self) -> float:
        numbers = (abs(x) for x in scalars_in(self._default) if type(x) in (int, float))
        return min(10 * max([1, *numbers]), self.largest)

    def _usual(self, low: float, high: float) -> tuple[float, float]:
        """Where an end is open, most values stay near the default, as a reader's would."""
        open_below = self.min is None and not self.min_input
        open_above = self.max is None and not self.max_input
        return (
            max(low, min(-self._near, high - self._near)) if open_below else low,
            min(high, max(self._near, low + self._near)) if open_above else high,
        )

    def special(self, constants: Constants) -> Sequence[Any]:
        bounds = [bound for bound in (self.min, self.max) if bound is not None]
        marks = [*bounds, *constants.numbers, *(-number for number in constants.numbers)]
        values = [*marks, *AWKWARD, *(-value for value in AWKWARD)]
        for mark in marks:
            values += [mark - 1, mark + 1]
            if self.grain:
                values += [mark - self.grain, mark + self.grain]
            elif mark:
                values += [math.nextafter(mark, -math.inf), math.nextafter(mark, math.inf)]
        values += [2.0**power for power in range(-4, 54)]
        low, high = self.span()
        inside = (self.nearest(value) for value in values if low <= value <= high)
        return list(dict.fromkeys(inside))

    def draw(self, chance: Chance) -> Any:
        low, high = self.span(chance.scope)
        if low > high:
            return low  # The inputs that bound it leave it no room. Validation refuses this.
        value = self._in_style(chance, low, high)
        if not low <= value <= high:
            value = self._uniform(chance.random, low, high)
        value = self.nearest(min(max(value, low), high))
        earlier = chance.earlier.setdefault(self.family, [])
        if len(earlier) < 64:
            earlier.append(value)
        return value

    def near(self, value: Any, chance: Chance) -> Any:
        step = chance.random.choice((self.grain or 0.01, 1, 10, abs(value) / 10, abs(value) / 2))
        return self.fit(to_digits(value + chance.random.choice((step, -step)), 15), chance.scope)

    def _in_style(self, chance: Chance, low: float, high: float) -> Any:
        random, style, earlier = chance.random, chance.style, chance.earlier.get(self.family)
        if style == "special":
            if (self.min_input or self.max_input) and random.random() < 0.5:
                return random.choice((low, high, low + self.grain, high - self.grain))
            return random.choice(chance.special(self))
        if style == "echo" and earlier:
            return random.choice(earlier) * random.choice((1, 1, 1, -1, 2))
        if style == "log":
            return self.any_size(random, low, high)
        if style == "near bound":
            low, high = self._usual(low, high)
            gap = (high / 2 - low / 2) * log_uniform(random, 1e-6 if self.grain else 1e-15, 1)
            return random.choice((low + gap, high - gap))
        if style == "uniform":
            return self._uniform(random, low, high)
        return self._round(random, low, high)

    def _uniform(self, random: Random, low: float, high: float) -> float:
        if self.is_log:
            return log_uniform(random, low, high)
        low, high = self._usual(low, high)
        share = random.random()
        # Half a grain beyond each end, so that the ends are as likely as other values.
        return (low - self.grain / 2) * (1 - share) + (high + self.grain / 2) * share

    def _round(self, random: Random, low: float, high: float) -> float:
        """What people type: small whole numbers, halves, and a digit or two."""
        if random.random() < 0.4:
            return random.randint(-12, 24) / (1 if self.grain == 1 else random.choice((1, 1, 2, 4)))
        value = self._uniform(random, low, high)
        if random.random() < 0.4 and abs(value) < FARTHEST:
            return round(value * 2) / 2
        return float(f"{value:.{random.randint(1, 3)}g}")

    def any_size(self, random: Random, low: float, high: float, least: float = NEAREST) -> float:
        """Every order of magnitude is about as likely as any other."""
        sign = random.choice([s for s, end in ((1, high), (-1, -low)) if end > 0] or [0])
        if not sign:
            return 0
        nearest, farthest = (low, high) if sign > 0 else (-high, -low)
        floor = self.grain or max(least, min(1, farthest) * random.choice((1e-3, 1e-18, 0)))
        return sign * log_uniform(
            random, nearest if nearest > 0 else min(floor, farthest), farthest
        )

    def enumerate(self, scope: Scope, most: int) -> Sequence[Any]:
        low, high = self.limits(scope)
        if low is None or high is None:
            raise TooMany
        if low >= high:
            return [low] if low == high else []
        if not self.grain or (steps := round((high - low) / self.grain)) >= most:
            raise TooMany
        return [self.nearest(low + step * self.grain) for step in range(steps + 1)]

    def complexity(self, value: Any) -> tuple[float, ...]:
        if value == 0 or self.grain == 1:
            return (0, abs(value), value < 0)
        exponent = f"{abs(value):.16e}".partition("e")[2]
        digits = len(repr(abs(value)).partition("e")[0].replace(".", "").strip("0"))
        return (digits, abs(int(exponent)), abs(value), value < 0)


def log_uniform(random: Random, low: float, high: float) -> float:
    """Nearly so. exp() and log() differ between machines in their last bits, and these do not."""
    start, end = (
        exponent + 2 * mantissa - 2 for mantissa, exponent in map(math.frexp, (low, high))
    )
    position = random.uniform(start, end)
    exponent = math.floor(position)
    return math.ldexp((1 + position - exponent) / 2, exponent)


def to_digits(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")
