"""How long a list may be."""

from dataclasses import dataclass
from typing import Any, Literal

from formulet.domain.base import Context, Scope, SpecError
from formulet.domain.kinds.integer import Integer
from formulet.domain.places import Place, dotted
from formulet.encoding import show
from formulet.problems import suggest


@dataclass(frozen=True)
class Length:
    source: Literal["fixed", "size", "input", "free"]
    # Lists on one axis have one length. It is the name of the size or the input, or else the key
    # of the list in the declaration, which no name can equal since it ends with a null character.
    axis: str
    min: int
    max: int | None

    @classmethod
    def parse(cls, written: Any, own_axis: str, context: Context) -> "Length":
        if written is None:
            return cls("free", own_axis, 0, None)
        if type(written) is int and written >= 0:
            return cls("fixed", own_axis, written, written)
        if not isinstance(written, str):
            raise SpecError("shape", f"{show(written)} in shape is neither a length nor a name.")
        if size := context.sizes.get(written):
            return cls("size", written, size.min, size.max)
        integers = {n: d.scalar for n, d in context.inputs.items() if isinstance(d.scalar, Integer)}
        if not isinstance(integer := integers.get(written), Integer):
            raise SpecError(
                "shape",
                f"No size is called {written!r}, and no integer input. "
                f"{suggest(written, [*context.sizes, *integers])} "
                f"To add it, write {written} = {{ min = 1, max = 10 }} under [sizes].",
            )
        if context.is_input and (integer.min is None or integer.min < 0 or integer.max is None):
            raise SpecError("shape", f"As a length, {written} needs a min of 0 or more, and a max.")
        return cls("input", written, max(integer.min or 0, 0), integer.max)

    @property
    def is_shared(self) -> bool:
        return self.source in ("size", "input")

    def here(self, scope: Scope) -> int | None:
        """The length that it must have, if that is settled."""
        if self.source == "input":
            return int(scope.inputs[self.axis])
        if self.source == "fixed":
            return self.min
        return scope.lengths[self.axis][0] if self.axis in scope.lengths else None

    def fault(self, count: int, place: Place, scope: Scope) -> str | None:
        """Against other values. Its own range is in the list's schema."""
        if self.source == "input" and count != (wanted := scope.inputs.get(self.axis, count)):
            return f"Expected {wanted} items, since {self.axis} is {wanted}, got {count}."
        if self.source != "size":
            return None
        if self.axis not in scope.lengths:
            scope.lengths[self.axis] = count, dotted(place)
        first, owner = scope.lengths[self.axis]
        if count != first:
            return f"Expected {first} items, as {owner} has (size {self.axis}), got {count}."
        return None

    def describe(self) -> str:
        if self.source == "size":
            return f"{self.min} to {self.max} items (size {self.axis})"
        return f"{self.min} items"
