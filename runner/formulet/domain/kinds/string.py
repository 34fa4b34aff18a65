"""Text."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from pydantic_core import CoreSchema
from pydantic_core import core_schema as cs

from formulet.domain.base import Chance, Constants, Context, Domain, converting, from_numpy
from formulet.domain.spec import Spec

WORDS = ["", "a", "A", "b", "ab", "aa", "10", "9", " a ", "a b", "é", "ß", "𝛆", "constructor"]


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

    def simpler(self, value: Any) -> Iterator[Any]:
        yield from ("", "a", value[: len(value) // 2], value[1:], value[:-1])

    def complexity(self, value: Any) -> tuple[float, ...]:
        return (len(value), *map(ord, value))
