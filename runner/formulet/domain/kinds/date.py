"""A day of the calendar, with no time and no zone. It travels as "2024-01-31"."""

import calendar
import datetime
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from pydantic_core import CoreSchema
from pydantic_core import core_schema as cs

from formulet.domain.base import (
    Chance,
    Constants,
    Scope,
    SpecError,
    TooMany,
    converting,
    from_numpy,
)
from formulet.domain.bounds import Bounded
from formulet.encoding import show

# How far generated dates reach where no bound is declared.
EARLIEST, LATEST = "1900-01-01", "2100-12-31"
# The ends of months and years, leap days, and the days on which clocks changed in 2024.
AWKWARD_DAYS = ["02-29", "02-28", "01-31", "12-31", "01-01", "03-01", "03-31", "01-30", "08-31"]
AWKWARD_DAYS += ["04-30", "03-10", "10-27", "11-03"]
# A leap year, a common one, centuries with and without a leap day, and the ends of Unix time.
AWKWARD_YEARS = [2024, 2023, 2000, 2100, 1900, 1970, 1969, 2038]


class Date(Bounded):
    kind = family = "date"
    keys: ClassVar[set[str]] = {"min", "max", "choices"}

    def constant_bound(self, key: str, written: float | str) -> Any:
        if not isinstance(written, str):
            raise SpecError(key, f"Expected a date such as 2024-01-31, got {show(written)}.")
        return written if is_date(written) else None

    def schema(self) -> CoreSchema:
        def check(text: str) -> str:
            if not is_date(text) or not (self.min or text) <= text <= (self.max or text):
                raise ValueError
            return text

        schema = cs.no_info_after_validator_function(check, cs.str_schema(strict=True))
        return converting(schema, (str,), _from_date)

    def describe(self) -> str:
        return f"a date{self.describe_range('on or after', 'on or before')}, as YYYY-MM-DD"

    def for_widget(self) -> dict[str, Any]:
        return super().for_widget() | {"wanted": self.describe().removesuffix(", as YYYY-MM-DD")}

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string", "format": "date", "description": self.describe()}

    def to_python(self, value: Any) -> Any:
        return datetime.date.fromisoformat(value)

    def parse(self, text: str) -> Any:
        return super().parse(text) if text.startswith('"') else text

    def text(self, value: Any) -> str:
        return str(value)

    def span(self, low: str | None, high: str | None) -> tuple[int, int]:
        century = 36_525
        first = _day(low) if low else min(_day(EARLIEST), _day(high or LATEST) - century)
        last = _day(high) if high else max(_day(LATEST), _day(low or EARLIEST) + century)
        return max(first, 1), min(last, datetime.date.max.toordinal())

    def special(self, constants: Constants) -> Sequence[Any]:
        first, last = self.span(self.min, self.max)
        marks = [first, last, *(_day(text) for text in constants.strings if is_date(text))]
        written = [int(n) for n in constants.numbers if n % 1 == 0 and 1000 <= n <= 9999]
        years = [*AWKWARD_YEARS, *written, *(int(_text(day)[:4]) for day in (first, last))]
        awkward = (f"{year:04}-{day}" for day in AWKWARD_DAYS for year in years)
        days = [mark + step for step in (0, 1, -1) for mark in marks]
        days += [_day(text) for text in awkward if is_date(text)]
        return [_text(day) for day in dict.fromkeys(days) if first <= day <= last]

    def draw(self, chance: Chance) -> Any:
        first, last = self.span(*self.limits(chance.scope))
        random, earlier = chance.random, chance.earlier.setdefault(self.family, [])
        day = anywhere = random.randint(first, max(first, last))
        if chance.style == "special":
            day = _day(random.choice(chance.special(self)))
        elif chance.style == "echo" and earlier:
            day = _day(random.choice(earlier)) + random.choice((0, 0, 1, -1, 30, 31, 365, 366))
        elif chance.style == "near bound":
            gap = random.choice((0, 1, random.randint(2, 400)))
            day = random.choice((first + gap, last - gap))
        elif chance.style == "round":
            date = datetime.date.fromordinal(day)
            length = calendar.monthrange(date.year, date.month)[1]
            day += random.choice((1, length, length, length - 1)) - date.day
        value = _text(day if first <= day <= last else anywhere)
        if len(earlier) < 64:
            earlier.append(value)
        return value

    def enumerate(self, scope: Scope, most: int) -> Sequence[Any]:
        low, high = self.limits(scope)
        if low is None or high is None or _day(high) - _day(low) >= most:
            raise TooMany
        return [_text(day) for day in range(_day(low), _day(high) + 1)]

    def simpler(self, value: Any) -> Iterator[Any]:
        year, month, day = value.split("-")
        years = (2000, 2001, (int(year) + 2000) // 2, int(year) - 4, int(year) - 1, int(year) + 1)
        candidates = [f"{year}-{month}-01", f"{year}-01-{day}"]
        candidates += [f"{other:04}-{month}-{day}" for other in years]
        return filter(is_date, candidates)

    def complexity(self, value: Any) -> tuple[float, ...]:
        year, month, day = map(int, value.split("-"))
        return (0, day, month, abs(year - 2000))


def is_date(text: str) -> bool:
    try:
        return datetime.date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def _day(text: str) -> int:
    return datetime.date.fromisoformat(text).toordinal()


def _text(day: int) -> str:
    return datetime.date.fromordinal(day).isoformat()


def _from_date(value: Any) -> Any:
    value = from_numpy(value)
    return value.isoformat() if isinstance(value, datetime.date) else value
