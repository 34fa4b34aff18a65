"""Exact validation of inputs and results, with pydantic schemas made from the declaration."""

import contextlib
import math
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from pydantic import BaseModel
from pydantic_core import ErrorDetails, SchemaValidator, ValidationError
from pydantic_core import core_schema as cs

from formulet.encoding import MAX_SAFE_INTEGER, show
from formulet.format.declaration import Declaration
from formulet.format.quantities import Input, Quantity
from formulet.format.schemas import field_schema
from formulet.problems import InvalidValues, suggest

# Wide enough for rounding in a long sum, too narrow for 0.333 + 0.333 + 0.333.
SUM_TOLERANCE = 1e-9
MOST_FIELDS_REPORTED = 20


class Validator:
    """Validates an example's inputs, or its results, as a dict."""

    def __init__(self, declaration: Declaration, specs: Mapping[str, Quantity], noun: str) -> None:
        self._specs = specs
        self._sizes = declaration.sizes
        self._noun = noun
        self._inputs = declaration.inputs
        # pydantic checks fixed lengths by itself. These have rules that span several values.
        self._lists = {
            name: spec
            for name, spec in specs.items()
            if spec.sums_to is not None or any(isinstance(size, str) for size in spec.shape or ())
        }
        fields = {name: cs.typed_dict_field(field_schema(spec)) for name, spec in specs.items()}
        self._schema = cs.typed_dict_schema(fields, extra_behavior="forbid")
        self._validate = SchemaValidator(self._schema).validate_python

    @cached_property
    def _for_many(self) -> SchemaValidator:
        return SchemaValidator(cs.list_schema(self._schema, fail_fast=True))

    def __call__(self, values: Any, input: dict[str, Any] | None = None) -> dict[str, Any]:
        """A result is validated along with its `input`, since the two may share sizes."""
        try:
            valid: dict[str, Any] = self._validate(values)
        except ValidationError as error:
            if isinstance(values, BaseModel):
                return self(values.model_dump(by_alias=True), input)
            details = error.errors(include_url=False, include_context=False)
            raise InvalidValues(dict(map(self._explain, details[:MOST_FIELDS_REPORTED]))) from None
        if self._lists and (fields := dict(self._list_faults(valid, input))):
            raise InvalidValues(fields)
        return valid

    def many(self, each: list[Any]) -> tuple[list[dict[str, Any]], dict[int, InvalidValues]]:
        """Those that are valid, and by its index what is wrong with each of the others."""
        if not self._lists:
            with contextlib.suppress(ValidationError):
                return self._for_many.validate_python(each), {}
        valid, faults = [], {}
        for index, values in enumerate(each):
            try:
                valid.append(self(values))
            except InvalidValues as error:
                faults[index] = error
        return valid, faults

    def _explain(self, detail: ErrorDetails) -> tuple[str, str]:
        got = detail["input"]
        if not detail["loc"]:
            return self._noun, f"Expected an object of named values, got {show(got)}."
        name = str(detail["loc"][0])
        if name not in self._specs:
            return show(name).strip('"'), f"No such {self._noun}. {suggest(name, self._specs)}"
        if detail["type"] == "missing":
            return name, "It is declared but missing."
        spec = self._specs[name]
        indices = detail["loc"][1:]
        path = name + "".join(f"[{index}]" for index in indices)
        if spec.shape and detail["type"] in ("too_short", "too_long"):
            return path, f"Expected {spec.shape[len(indices)]} items, got {len(got)}."
        if len(indices) < spec.depth:
            return path, f"Expected a list, got {show(got)}."
        why = f"Expected {describe(spec)}, got {show(got)}."
        if spec.element == "integer" and type(got) in (int, float) and abs(got) > MAX_SAFE_INTEGER:
            why += " JavaScript numbers are exact only below 2^53."
            why += "" if isinstance(spec, Input) else ' Return a BigInt, or declare a "number".'
        return path, why

    def _list_faults(
        self, values: dict[str, Any], input: dict[str, Any] | None
    ) -> Iterator[tuple[str, str]]:
        """The first fault of each list, in its shape or its sum."""
        lengths: dict[str, tuple[int, str]] = {}
        for name, items in (input or {}).items():
            for size in self._inputs[name].shape or ():
                if isinstance(size, str) and items is not None:
                    lengths.setdefault(size, (len(items), f"input.{name}"))
                items = items[0] if items else None
        for name, spec in self._lists.items():
            for path, level, items in _lists_in(values[name], name, spec.depth):
                why = spec.shape and self._length_fault(spec.shape[level], items, path, lengths)
                if not why and spec.sums_to is not None and level == spec.depth - 1:
                    why = _sum_fault(items, spec.sums_to, sum_slack(spec))
                if why:
                    yield path, why
                    break

    def _length_fault(
        self, wanted: int | str, items: list[Any], path: str, lengths: dict[str, tuple[int, str]]
    ) -> str | None:
        if isinstance(wanted, int):
            return None
        count, size = len(items), self._sizes[wanted]
        if not size.min <= count <= size.max:
            return f"Expected {size.min} to {size.max} items (size {wanted}), got {count}."
        first, owner = lengths.setdefault(wanted, (count, path))
        if count != first:
            return f"Expected {first} items, as {owner} has (size {wanted}), got {count}."
        return None


def _lists_in(
    items: list[Any], path: str, depth: int, level: int = 0
) -> Iterator[tuple[str, int, list[Any]]]:
    yield path, level, items
    if level + 1 < depth:
        for index, row in enumerate(items):
            yield from _lists_in(row, f"{path}[{index}]", depth, level + 1)


def sum_slack(spec: Quantity) -> float:
    """How far a list's sum may be from `sums_to`."""
    return 0 if spec.element == "integer" else SUM_TOLERANCE * (abs(spec.sums_to or 0) or 1)


def _sum_fault(items: list[float], wanted: float, slack: float) -> str | None:
    total = sum(items)
    if math.isclose(total, wanted, rel_tol=0, abs_tol=slack):
        return None
    return f"Expected a sum of {show(wanted)}, got {show(total)}."


def describe(spec: Quantity) -> str:
    """One element's domain, in words."""
    if spec.choices:
        return f"one of {', '.join(show(choice) for choice in spec.choices)}"
    if not spec.numeric:
        return "true or false" if spec.element == "boolean" else "a string"
    noun = "an integer" if spec.element == "integer" else "a number"
    if spec.min is not None and spec.max is not None:
        return f"{noun} from {show(spec.min)} to {show(spec.max)}"
    if spec.min is not None:
        return f"{noun} of at least {show(spec.min)}"
    if spec.max is not None:
        return f"{noun} of at most {show(spec.max)}"
    return "a finite number" if noun == "a number" and isinstance(spec, Input) else noun
