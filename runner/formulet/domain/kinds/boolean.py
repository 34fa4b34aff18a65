"""True or false."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from pydantic_core import CoreSchema
from pydantic_core import core_schema as cs

from formulet.domain.base import Chance, Constants, Context, Domain, Scope, converting, from_numpy
from formulet.domain.spec import Spec


class Boolean(Domain):
    kind = "boolean"
    keys: ClassVar[set[str]] = {"choices"}

    def __init__(self, spec: Spec, context: Context) -> None:
        pass

    def schema(self) -> CoreSchema:
        return converting(cs.bool_schema(strict=True), (bool,), from_numpy)

    def describe(self) -> str:
        return "true or false"

    def json_schema(self) -> dict[str, Any]:
        return {"type": "boolean"}

    def parse(self, text: str) -> Any:
        return {"true": True, "false": False}.get(text.strip().lower(), super().parse(text))

    def special(self, constants: Constants) -> Sequence[Any]:
        return (False, True)

    def draw(self, chance: Chance) -> Any:
        return chance.random.random() < 0.5

    def enumerate(self, scope: Scope, most: int) -> Sequence[Any]:
        return (False, True)

    def simpler(self, value: Any) -> Iterator[Any]:
        yield False

    def complexity(self, value: Any) -> tuple[float, ...]:
        return (0, value)
