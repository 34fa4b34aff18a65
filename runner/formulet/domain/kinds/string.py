"""Text."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from pydantic_core import CoreSchema
from pydantic_core import core_schema as cs

from formulet.domain.base import Chance, Constants, Context, Domain, converting, from_numpy
from formulet.domain.spec import Spec

WORDS = ["", "a", "A", "b", "ab", "aa", "10", "9", " a ", "a b", "é", "ß", "𝛆", "constructor"]
DIGITS = re.compile(r"[0-9]{1,15}")


class String(Domain):
    kind = "string"
    keys: ClassVar[set[str]] = {"choices"}

    def __init__(self, spec: Spec, context: Context) -> None:
        pass

    def schema(self) -> CoreSchema:
        # Any constraint makes pydantic read the text, and so refuse half a surrogate pair.
        return converting(cs.str_schema(strict=True, min_length=0), (str,), from_numpy)

    def describe(self) -> str:
        return "a string"

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string"}

    def parse(self, text: str) -> Any:
        return super().parse(text) if text.startswith('"') else text

    def special(self, constants: Constants) -> Sequence[Any]:
        return [*WORDS, *constants.strings]

    def draw(self, chance: Chance) -> Any:
        count = 1 if chance.style == "special" else chance.random.randint(1, 4)
        return "".join(chance.random.choices(chance.special(self), k=count))

    def near(self, value: Any, chance: Chance) -> Any:
        random = chance.random

        def another(digits: re.Match[str]) -> str:
            """As wide, and mostly no larger, which keeps a day a day and an hour an hour."""
            number, width = int(digits[0]), len(digits[0])
            anything = random.randint(0, 10**width - 1)
            written = [int(n) for n in chance.constants.numbers if 0 <= n < 10**width]
            options = (number, number, number + 1, 0, random.randint(0, number), anything)
            new = random.choice((*options, random.randint(0, 12), random.choice(written or [1])))
            return f"{new:0{width}}"

        if DIGITS.search(value) and random.random() < 0.7:
            return DIGITS.sub(another, value)
        start = random.randint(0, len(value))
        end = start + random.choice((0, 1, 1, 2))
        part, word = value[start:end], random.choice(chance.special(self))
        if random.random() < 0.3 and (words := list(re.finditer(r"[^\W\d]+", value))):
            start, end = random.choice(words).span()
            part = word
        alike = random.choice([c for c in value if c.isalpha() == part.isalpha()] or [""])
        new = random.choice((word, word, alike, alike, "", part * 2, part[::-1], part.swapcase()))
        return value[:start] + new + value[end:]

    def simpler(self, value: Any) -> Iterator[Any]:
        yield from ("", "a", value[: len(value) // 2], value[1:], value[:-1])

    def complexity(self, value: Any) -> tuple[float, ...]:
        return (len(value), *map(ord, value))
