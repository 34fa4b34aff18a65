"""Single values for an input: ordinary ones, and those at which numeric code breaks."""

import math
from random import Random
from typing import Any

from formulet.format.quantities import Input

STYLES = ("uniform", "round", "log", "special", "near bound", "echo")
# How far generated numbers reach where no bound is declared, and how near they come to zero.
FARTHEST, NEAREST = 1e12, 1e-30
# Signs, ties for rounding, and the edges of exp(), of 32 bits and of exact products.
AWKWARD = [0, 1, 2, 3, 0.5, 1.5, 2.5, 0.25, 0.125, 0.1, 1.005, 9, 10, 100, 710, 746, 1000]
AWKWARD += [1e-7, 1e-12, 1e-17, 2**27 + 1, 2**31 - 1, 2**31, 2**32, 2**32 + 1]
WORDS = ["", "a", "A", "b", "ab", "aa", "10", "9", " a ", "a b", "é", "ß", "𝛆", "constructor"]


class Elements:
    def __init__(self, spec: Input, numbers: list[float], strings: list[str]) -> None:
        self.spec = spec
        self.whole = spec.element == "integer"
        reach = max(FARTHEST, 10 * abs(spec.min or 0), 10 * abs(spec.max or 0))
        reach = min(reach, 2**53 - 1 if self.whole else 1e308)
        self.low = -reach if spec.min is None else spec.min
        self.high = reach if spec.max is None else spec.max
        # Where an end is open, most values stay near the default, as a reader's would.
        near = 10 * max([1, *(abs(x) for x in flatten(spec.default) if spec.numeric)])
        self._usual = (
            max(self.low, min(-near, self.high - near)) if spec.min is None else self.low,
            min(self.high, max(near, self.low + near)) if spec.max is None else self.high,
        )
        self.special = self._special(numbers, strings)

    def _special(self, numbers: list[float], strings: list[str]) -> list[Any]:
        """The most telling values come first."""
        spec = self.spec
        if spec.choices or spec.element == "boolean":
            return spec.choices or [False, True]
        if spec.element == "string":
            return WORDS + strings
        bounds = [bound for bound in (spec.min, spec.max) if bound is not None]
        marks = [*bounds, *numbers, *(-number for number in numbers)]
        values = [*marks, *AWKWARD, *(-value for value in AWKWARD)]
        for mark in marks:
            values += [mark - 1, mark + 1]
            if mark and not self.whole:
                values += [math.nextafter(mark, -math.inf), math.nextafter(mark, math.inf)]
        values += [2.0**power for power in range(-4, 54)]
        inside = (v for v in values if self.low <= v <= self.high and not (self.whole and v % 1))
        return list(dict.fromkeys(map(self.fit, inside)))

    def fit(self, value: float) -> float:
        value = min(max(value, self.low), self.high)
        return round(value) if self.whole else float(value) + 0.0

    def draw(self, random: Random, style: str, earlier: list[float]) -> Any:
        """`earlier` holds numbers drawn for this input so far, for making ties."""
        if self.spec.element == "string" and not self.spec.choices and style != "special":
            return "".join(random.choices(self.special, k=random.randint(1, 4)))
        if style == "special" or self.spec.choices or not self.spec.numeric:
            return random.choice(self.special)
        if style == "echo" and earlier:
            value = random.choice(earlier) * random.choice((1, 1, 1, -1, 2))
        elif style == "log":
            value = self.far(random)
        elif style == "near bound":
            low, high = self._usual
            gap = (high / 2 - low / 2) * 10 ** -random.uniform(0, 6 if self.whole else 15)
            value = random.choice((low + gap, high - gap))
        elif style == "uniform":
            value = self._uniform(random)
        else:
            value = self._round(random)
        return self.fit(value if self.low <= value <= self.high else self._uniform(random))

    def _uniform(self, random: Random) -> float:
        low, high = self._usual
        if self.whole:
            return random.randint(math.ceil(low), math.floor(high))
        share = random.random()
        return low * (1 - share) + high * share

    def _round(self, random: Random) -> float:
        """What people type: small whole numbers, halves, and a digit or two."""
        if random.random() < 0.4:
            return random.randint(-12, 24) / (1 if self.whole else random.choice((1, 1, 2, 4)))
        value = self._uniform(random)
        if random.random() < 0.4 and abs(value) < FARTHEST:
            return round(value * 2) / 2
        return float(f"{value:.{random.randint(1, 3)}g}")

    def far(self, random: Random, least: float = NEAREST) -> float:
        """Every order of magnitude is about as likely as any other."""
        sign = random.choice([s for s, end in ((1, self.high), (-1, -self.low)) if end > 0] or [0])
        nearest, farthest = (self.low, self.high) if sign > 0 else (-self.high, -self.low)
        if not sign:
            return 0
        floor = 1 if self.whole else max(least, min(1, farthest) * random.choice((1e-3, 1e-18, 0)))
        nearest = nearest if nearest > 0 else min(floor, farthest)
        return sign * math.exp(random.uniform(math.log(nearest), math.log(farthest)))


def flatten(value: Any) -> list[Any]:
    return [x for item in value for x in flatten(item)] if isinstance(value, list) else [value]
