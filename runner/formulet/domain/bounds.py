"""What numbers and dates share: a least and a greatest value, either of which may name an input."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar

from formulet.domain.base import Context, Domain, Scope, SpecError
from formulet.domain.places import Place
from formulet.domain.spec import Spec
from formulet.encoding import show
from formulet.problems import suggest


class Bounded(Domain):
    # Kinds of one family can bound each other.
    family: ClassVar[str]

    def __init__(self, spec: Spec, context: Context) -> None:
        self.is_input = context.is_input
        # Where a bound names an input, `min` or `max` is the furthest that it can reach.
        self.min, self.min_input = self._bound("min", spec.min, context)
        self.max, self.max_input = self._bound("max", spec.max, context)
        if self.min is not None and self.max is not None and self.min > self.max:
            low, high = (self.min_input or show(self.min)), (self.max_input or show(self.max))
            raise SpecError("min", f"min ({low}) is above max ({high}). Swap them.")

    @abstractmethod
    def constant_bound(self, key: str, written: float | str) -> Any:
        """The bound's value, or None if what is written is a name."""

    def inward(self, key: str, bound: Any) -> Any:
        """The nearest value of this kind that lies within a bound of another kind."""
        return bound

    def _bound(self, key: str, written: Any, context: Context) -> tuple[Any, str | None]:
        if written is None:
            return None, None
        if (constant := self.constant_bound(key, written)) is not None:
            return constant, None
        usable = {
            name: bounded
            for name, domain in context.inputs.items()
            if (bounded := as_bounded(domain)) and bounded.family == self.family
        }
        if written not in usable:
            earlier = "earlier " if context.is_input else ""
            raise SpecError(
                key,
                f"Expected a {self.family}, without quotes, or the name of an {earlier}input that "
                f"is one and is never null, got {show(written)}. {suggest(written, usable)}",
            )
        furthest = getattr(usable[written], key)
        return None if furthest is None else self.inward(key, furthest), written

    @property
    def names_used(self) -> set[str]:
        return {name for name in (self.min_input, self.max_input) if name}

    def limits(self, scope: Scope) -> tuple[Any, Any]:
        """The bounds, given the inputs."""
        return (
            self.inward("min", scope.inputs[self.min_input]) if self.min_input else self.min,
            self.inward("max", scope.inputs[self.max_input]) if self.max_input else self.max,
        )

    def relation_faults(
        self, value: Any, place: Place, scope: Scope
    ) -> Iterator[tuple[Place, str]]:
        # A result may be judged without its input.
        low, high = (scope.inputs.get(name or "") for name in (self.min_input, self.max_input))
        if self.min_input and low is not None and not value >= low:
            yield place, f"Expected at least {self.min_input} ({show(low)}), got {show(value)}."
        elif self.max_input and high is not None and not value <= high:
            yield place, f"Expected at most {self.max_input} ({show(high)}), got {show(value)}."

    def fit(self, value: Any, scope: Scope) -> Any:
        low, high = self.limits(scope)
        if high is not None and value > high:
            return high
        return low if low is not None and value < low else value

    def describe_range(self, at_least: str = "of at least", at_most: str = "of at most") -> str:
        low = self.min_input or (None if self.min is None else show(self.min).strip('"'))
        high = self.max_input or (None if self.max is None else show(self.max).strip('"'))
        if low and high:
            return f" from {low} to {high}"
        if low or high:
            return f" {at_least} {low}" if low else f" {at_most} {high}"
        return ""

    def for_widget(self) -> dict[str, Any]:
        named = {"minInput": self.min_input, "maxInput": self.max_input}
        return super().for_widget() | {"min": self.min, "max": self.max} | named


def as_bounded(domain: Domain) -> Bounded | None:
    """A number or a date, seen through its choices if it has them."""
    return domain.scalar if isinstance(domain.scalar, Bounded) else None
