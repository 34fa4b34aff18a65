"""What every kind of value can do. The defaults suit a scalar."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, NamedTuple

from pydantic_core import CoreSchema, ErrorDetails
from pydantic_core import core_schema as cs

from formulet.domain.comparison import Comparison
from formulet.domain.places import Place, replaced
from formulet.domain.python_values import plain
from formulet.domain.spec import Size, Tolerance
from formulet.encoding import show

# Named values as the snippet and JSON have them: an example's inputs, or its results.
Values = dict[str, Any]


class SpecError(Exception):
    """A mistake in a declaration, at this key of the value's own table."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(key, message)
        self.key, self.message = key, message


class TooMany(Exception):
    """A domain is too large to be listed whole."""


@dataclass(frozen=True)
class Context:
    """What a kind may refer to while it is being parsed."""

    is_input: bool
    sizes: dict[str, Size]
    tolerance: Tolerance
    # Whether the tolerance was set on this result or one around it, and not on the example.
    own_tolerance: bool
    # The inputs that a bound or a length may name.
    inputs: dict[str, "Domain"]


@dataclass
class Scope:
    """What rules that span several values refer to."""

    inputs: Values
    # For each size: its length here, and the list that fixed it.
    lengths: dict[str, tuple[int, str]] = field(default_factory=dict)


class Constants(NamedTuple):
    """What is written in a snippet or its reference, and so is worth trying."""

    numbers: Sequence[float] = ()
    strings: Sequence[str] = ()


@dataclass
class Chance:
    """The source of random values, and the plan for the input that is being drawn."""

    random: Random
    constants: Constants
    scope: Scope
    style: str = "uniform"
    pattern: str = "plain"
    # Values drawn for this input so far, by family, for making ties.
    earlier: dict[str, list[Any]] = field(default_factory=dict)
    _special: dict["Domain", Sequence[Any]] = field(default_factory=dict)

    def special(self, domain: "Domain") -> Sequence[Any]:
        if domain not in self._special:
            self._special[domain] = domain.special(self.constants)
        return self._special[domain]


STYLES = ("uniform", "round", "log", "special", "near bound", "echo")


class Leaf(NamedTuple):
    place: Place
    domain: "Domain"
    value: Any


class Domain(ABC):
    # Its name in a declaration's `type`, and in the widget's table of kinds.
    kind: ClassVar[str]
    # The keys of a declaration that it reads.
    keys: ClassVar[set[str]] = set()

    @property
    def scalar(self) -> "Domain":
        """Itself, or what its choices are chosen from."""
        return self

    # Validation

    @abstractmethod
    def schema(self) -> CoreSchema:
        """Holds one value to all the rules that need no other value."""

    @property
    def names_used(self) -> set[str]:
        """The sizes and inputs that it refers to."""
        return set()

    def relation_faults(
        self, value: Any, place: Place, scope: Scope
    ) -> Iterator[tuple[Place, str]]:
        """Where a value that fits the schema breaks a rule that names a size or an input."""
        return iter(())

    def explain(self, error: ErrorDetails, below: Place) -> str:
        """A schema's error in words. `below` leads from this value to the part that is wrong."""
        return f"Expected {self.describe()}, got {show(error['input'])}."

    # Description

    @abstractmethod
    def describe(self) -> str:
        """In words, such as "a number from 0 to 1"."""

    @abstractmethod
    def json_schema(self) -> dict[str, Any]: ...

    def for_widget(self) -> dict[str, Any]:
        """Its node in the tree that the widget's domain.ts describes."""
        return {"kind": self.kind, "wanted": self.describe()}

    # Conversion

    def to_python(self, value: Any) -> Any:
        """As a reference takes it."""
        return value

    def from_python(self, value: Any, place: Place) -> Any:
        """From what a reference gave, which may be of any type."""
        return plain(value, place)

    def parse(self, text: str) -> Any:
        """From a command line. What fits nothing is passed on, for validation to explain."""
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            return text

    def text(self, value: Any) -> str:
        """For a terminal, with every digit."""
        return show(value, None)

    # Generation

    def special(self, constants: Constants) -> Sequence[Any]:
        """The values that must not be left to chance, the most telling first."""
        return ()

    @abstractmethod
    def draw(self, chance: Chance) -> Any: ...

    def near(self, value: Any, chance: Chance) -> Any:
        """A scalar that is a small change away from this one."""
        return self.draw(chance)

    def enumerate(self, scope: Scope, most: int) -> Sequence[Any]:
        """Every value, and perhaps some that validation refuses."""
        raise TooMany

    def fit(self, value: Any, scope: Scope) -> Any:
        """The value, moved as little as will keep the rules after it or another has changed."""
        return value

    # Shrinking

    def leaves(self, value: Any, place: Place) -> Iterator[Leaf]:
        yield Leaf(place, self, value)

    def with_leaf(self, value: Any, place: Place, new: Any) -> Any:
        return replaced(value, place, new)

    def resized(self, value: Any, resize: "Resize") -> Any:
        """With `resize` applied to each list in it, from the outside in."""
        return value

    def simpler(self, value: Any) -> Iterator[Any]:
        return iter(())

    def complexity(self, value: Any) -> tuple[float, ...]:
        """Shrinking ends because this falls at each step."""
        return (0,)

    # Comparison

    def order_key(self, value: Any) -> Any:
        """Equal for equal values, and ordered as a sorted list must be."""
        return value

    def compare(self, ours: Any, theirs: Any, place: Place, comparison: Comparison) -> None:
        """Either side may be of any type, since edited code and references are not validated."""
        if type(ours) is not type(theirs) or ours != theirs:
            comparison.differ(place, ours, theirs)


# Given a list's axis and its items, gives the items to keep.
Resize = Callable[[str, list[Any]], list[Any]]


def converting(
    schema: CoreSchema, usual: tuple[type, ...], convert: Callable[[Any], Any]
) -> CoreSchema:
    """Converts first, but calls into Python only for a value of an unusual type."""
    either = [
        cs.is_instance_schema(usual, cls_repr="usual"),
        cs.no_info_plain_validator_function(convert),
    ]
    return cs.chain_schema([cs.union_schema([*either], mode="left_to_right"), schema])


def from_numpy(value: Any) -> Any:
    """Inputs may come from Python, as tuples or NumPy values."""
    if isinstance(value, tuple):
        return list(value)
    return value.tolist() if hasattr(value, "tolist") else value
