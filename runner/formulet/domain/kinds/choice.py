"""One of a few values of another kind."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic_core import CoreSchema, SchemaValidator, ValidationError
from pydantic_core import core_schema as cs

from formulet.domain.base import Chance, Constants, Domain, Scope, SpecError
from formulet.domain.bounds import Bounded
from formulet.domain.comparison import Comparison
from formulet.domain.places import Place
from formulet.domain.spec import Input, Spec
from formulet.encoding import show


class Choice(Domain):
    kind = "choice"

    def __init__(self, among: Domain, spec: Spec) -> None:
        self._among = among
        self.labels = spec.choice_labels if isinstance(spec, Input) else None
        if among.names_used:
            raise SpecError(
                "choices", "With choices, a bound cannot name an input. Use [[requires]]."
            )
        validate = SchemaValidator(among.schema()).validate_python
        self.choices = []
        for choice in spec.choices or ():
            try:
                valid = validate(choice)
            except ValidationError:
                valid = None
            if valid is None or valid != valid:
                message = (
                    f"The choice {show(choice)} is not of type {among.kind}, or is out of range."
                )
                raise SpecError("choices", message)
            self.choices.append(valid)
        if self.labels is not None and len(self.labels) != len(self.choices):
            raise SpecError(
                "choice_labels", "choice_labels needs one label for each of the choices."
            )
        if isinstance(among, Bounded):
            among.min, among.max = min(self.choices), max(self.choices)

    @property
    def scalar(self) -> Domain:
        return self._among

    def schema(self) -> CoreSchema:
        return cs.chain_schema([self._among.schema(), cs.literal_schema(self.choices)])

    def describe(self) -> str:
        return f"one of {', '.join(show(choice) for choice in self.choices)}"

    def json_schema(self) -> dict[str, Any]:
        return {"type": self._among.json_schema()["type"], "enum": self.choices}

    def for_widget(self) -> dict[str, Any]:
        own = {"choices": self.choices, "labels": self.labels, "among": self._among.for_widget()}
        return super().for_widget() | own

    def to_python(self, value: Any) -> Any:
        return self._among.to_python(value)

    def parse(self, text: str) -> Any:
        return self._among.parse(text)

    def text(self, value: Any) -> str:
        return self._among.text(value)

    def special(self, constants: Constants) -> Sequence[Any]:
        return self.choices

    def draw(self, chance: Chance) -> Any:
        return chance.random.choice(self.choices)

    def enumerate(self, scope: Scope, most: int) -> Sequence[Any]:
        return self.choices

    def simpler(self, value: Any) -> Iterator[Any]:
        return iter(self.choices[:20])

    def complexity(self, value: Any) -> tuple[float, ...]:
        return (0, self.choices.index(value))

    def compare(self, ours: Any, theirs: Any, place: Place, comparison: Comparison) -> None:
        self._among.compare(ours, theirs, place, comparison)
